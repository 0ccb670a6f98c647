//! The benchmark's timers, and the table of results that it prints.

use std::time::{Duration, Instant};

use crate::Fallible;

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// Times one run of some work. Its result is dropped only after the clock has stopped.
pub fn time_once<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<Duration> {
    let start = Instant::now();
    work().map(|_kept| start.elapsed())
}

/// The median time of several runs of some work.
pub fn median_time<T>(times: usize, mut work: impl FnMut() -> Fallible<T>) -> Fallible<Duration> {
    Ok(median(
        (0..times)
            .map(|_| time_once(&mut work))
            .collect::<Result<_, _>>()?,
    ))
}

/// The median times of `N` things, each timed `times` times. `time` is given the index of the one
/// to time. They take turns, so that whatever else the machine is doing slows all alike.
pub fn medians_in_turn<const N: usize>(
    times: usize,
    mut time: impl FnMut(usize) -> Fallible<Duration>,
) -> Fallible<[Duration; N]> {
    let mut taken = [const { Vec::new() }; N];
    for which in (0..N).cycle().take(times * N) {
        taken[which].push(time(which)?);
    }
    Ok(taken.map(median))
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

pub fn print_headings() {
    println!(
        "{:<62}{:>10}{:>10}{:>7}",
        "Measure", "First", "Second", "Ratio"
    );
}

/// Prints two times, and whether the ratio of the second to the first is within the target.
pub fn report_ratio(measure: &str, times: [Duration; 2], target: f64) {
    let [first, second] = times;
    let ratio = second.as_secs_f64() / first.as_secs_f64();
    println!(
        "{measure:<62}{first:>10.2?}{second:>10.2?}{ratio:>7.2}  at most {target}: {}",
        verdict(ratio <= target)
    );
}

pub fn report_time(measure: &str, time: Duration, target: Duration) {
    println!(
        "{measure:<72}{time:>10.2?}{:7}  at most {target:?}: {}",
        "",
        verdict(time <= target)
    );
}

pub fn report_figure(measure: &str, figure: f64, target: Option<f64>) {
    let target = target.map(|target| format!("  at most {target}: {}", verdict(figure <= target)));
    println!(
        "{measure:<72}{figure:>10.1}{:7}{}",
        "",
        target.unwrap_or_default()
    );
}

/// Prints a share as a percentage, and whether it reaches any target.
pub fn report_share(measure: &str, share: f64, target: Option<f64>) {
    let target = target.map(|target| {
        format!(
            "  at least {}%: {}",
            target * 100.0,
            verdict(share >= target)
        )
    });
    println!(
        "{measure:<72}{:>9.1}%{:7}{}",
        share * 100.0,
        "",
        target.unwrap_or_default()
    );
}
