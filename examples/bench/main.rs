//! Measures the program's speed, as ratios taken in one run.
//!
//! `cargo run --release --example bench`

mod frames;

use std::error::Error;
use std::time::Duration;

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// One row of the table: two times, and their ratio against the most that it should be.
fn report(measure: &str, small: Duration, large: Duration, target: f64) {
    let ratio = large.as_secs_f64() / small.as_secs_f64();
    let verdict = if ratio <= target { "met" } else { "MISSED" };
    println!("{measure:<58}{small:>10.2?}{large:>10.2?}{ratio:>7.2}  at most {target}: {verdict}");
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:<58}{:>10}{:>10}{:>7}", "Measure", "Small", "Large", "Ratio");
    frames::run()
}
