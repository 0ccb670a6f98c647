//! Measures a day of marching on a large map, and an order given in one side's view. Each is timed
//! early in a campaign and late, to show that a long history does not slow them. It also
//! measures what ten times the forces cost.

use std::time::Duration;

use adjutant::internals::{Manoeuvres, SideView};

use crate::Fallible;
use crate::table::{medians_in_turn, report_ratio, report_time, time_once};

const DAYS_TIMED: usize = 21;
const MONTHS_TIMED: usize = 5;
const ORDERS_TIMED: usize = 101;
const FRAME: Duration = Duration::from_millis(16);

/// Gives every force its orders, and times the day that follows.
fn time_a_day(manoeuvres: &mut Manoeuvres) -> Fallible<Duration> {
    manoeuvres.give_orders()?;
    time_once(|| Ok(manoeuvres.run_day()?))
}

/// Times 30 days on the largest map, with 100 forces and with 1,000.
fn compare_numbers_of_forces() -> Fallible {
    let mut campaigns = Vec::new();
    for forces in [100, 1_000] {
        let mut manoeuvres = Manoeuvres::on_the_largest_map(forces, "1 May 1940".parse()?)?;
        manoeuvres.give_orders()?;
        campaigns.push(manoeuvres);
    }

    let times = medians_in_turn(MONTHS_TIMED, |which| {
        let mut manoeuvres = campaigns[which].clone();
        time_once(|| Ok(manoeuvres.run_days(30)?))
    })?;
    report_ratio(
        "30 days on 2,000 places, with 100 forces and 1,000",
        times,
        15.0,
    );
    Ok(())
}

pub fn run() -> Fallible {
    compare_numbers_of_forces()?;

    let mut early = Manoeuvres::new(5_000, "1 May 1940".parse()?)?;
    let mut late = early.clone();
    for _ in 0..10 {
        time_a_day(&mut early)?;
    }
    for _ in 0..1_000 {
        time_a_day(&mut late)?;
    }
    let [early_day, late_day] = medians_in_turn(DAYS_TIMED, |which| {
        time_a_day(if which == 0 { &mut early } else { &mut late })
    })?;
    report_ratio(
        "A day for 200 forces on 500 places, from day 10 and 1,000",
        [early_day, late_day],
        1.1,
    );
    report_time(
        "The slower of those",
        early_day.max(late_day),
        Duration::from_millis(50),
    );

    let mut views = [early, late].map(SideView::of);
    let orders = medians_in_turn(ORDERS_TIMED, |which| {
        time_once(|| views[which].give_an_order())
    })?;
    report_ratio("An order in a side's view, on those days", orders, 2.0);
    report_time("The slower of those", orders[0].max(orders[1]), FRAME);
    Ok(())
}
