//! Measures the program's speed, as ratios taken in one run.
//!
//! `cargo run --release --example bench [PART]`

mod dbm;
mod frames;
mod games;
mod map;

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

type Part = fn() -> Result<(), Box<dyn Error>>;

const PARTS: [(&str, Part); 5] = [
    ("frames", frames::run),
    ("games", games::run),
    ("map", map::run),
    ("dbm", dbm::speed),
    ("general", dbm::strength),
];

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

fn timed(times: usize, mut work: impl FnMut() -> Result<(), Box<dyn Error>>) -> Result<Duration, Box<dyn Error>> {
    let times = (0..times).map(|_| {
        let start = Instant::now();
        work().map(|()| start.elapsed())
    });
    Ok(median(times.collect::<Result<_, _>>()?))
}

fn report_time(measure: &str, time: Duration, target: Duration) {
    let verdict = if time <= target { "met" } else { "MISSED" };
    println!("{measure:<68}{time:>10.2?}{:7}  at most {target:?}: {verdict}", "");
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    // Given anything but the name of a part, it is the program itself, so that a whole command can be timed.
    let wanted = std::env::args().nth(1);
    let is_wanted = |name: &str| wanted.as_ref().is_none_or(|wanted| wanted == name);
    if !PARTS.iter().any(|(name, _)| is_wanted(name)) {
        return Ok(adjutant::internals::run());
    }
    println!("{:<58}{:>10}{:>10}{:>7}", "Measure", "Small", "Large", "Ratio");
    PARTS.iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, run)| run())?;
    Ok(ExitCode::SUCCESS)
}
