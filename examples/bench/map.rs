//! A day on a large map, early in a campaign and late.

use std::error::Error;
use std::time::{Duration, Instant};

use adjutant::internals::Manoeuvres;

use crate::table::{median, report, report_time};

const DAYS_TIMED: usize = 21;

fn day(manoeuvres: &mut Manoeuvres) -> Result<Duration, Box<dyn Error>> {
    manoeuvres.give_orders()?;
    let start = Instant::now();
    manoeuvres.run_day()?;
    Ok(start.elapsed())
}

pub fn run() -> Result<(), Box<dyn Error>> {
    let mut early = Manoeuvres::new(5_000, "1 May 1940".parse()?)?;
    let mut late = early.clone();
    (0..10).try_for_each(|_| day(&mut early).map(drop))?;
    (0..1_000).try_for_each(|_| day(&mut late).map(drop))?;
    let times = (0..DAYS_TIMED).map(|_| Ok((day(&mut early)?, day(&mut late)?)));
    let (early, late): (Vec<_>, Vec<_>) = times.collect::<Result<_, Box<dyn Error>>>()?;
    let (early, late) = (median(early), median(late));
    report("A day for 200 forces on 500 places, from day 10 and 1,000", [early, late], 1.1);
    report_time("The slower of those", early.max(late), Duration::from_millis(50));
    Ok(())
}
