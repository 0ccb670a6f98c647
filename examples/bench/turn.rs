//! Measures how long a club's turn takes to write, on a large map.

use std::time::Duration;

use adjutant::internals::Club;

use crate::Fallible;
use crate::table::{medians_in_turn, report_time, time_once};

pub fn run() -> Fallible {
    time_the_turn(&Club::of_twelve()?, "")?;
    time_the_turn(
        &Club::of_twelve()?.with_couriers()?,
        ", after a week with couriers",
    )
}

fn time_the_turn(club: &Club, circumstances: &str) -> Fallible {
    let [time] = medians_in_turn(5, |_| time_once(|| club.write_the_turn()))?;

    let title = format!(
        "The pages and texts of {} players, on 677 places{circumstances}",
        club.players()
    );
    report_time(&title, time, Duration::from_secs(1));
    println!("The largest page is {} kB.", club.write_the_turn()? / 1_000);
    Ok(())
}
