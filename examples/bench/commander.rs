//! Measures how well and how quickly the computer commander plays on the campaign map.

use std::ops::Range;
use std::time::Duration;

use adjutant::internals::commanders::{LargeCommand, Method, Skill, play_campaigns, share_won};

use crate::Fallible;
use crate::table::{median_time, report_share, report_time};

/// The seeds of the theatres. The commander's figures were not tuned on these.
const THEATRES: Range<u64> = 5_000..5_250;
const RUNS_FROM_EACH_END: u32 = 2;

pub fn run() -> Fallible {
    let enemies = [
        ("an idle enemy", Method::Idle, Some(0.95)),
        ("random orders", Method::Random, Some(0.9)),
        ("an enemy who rushes", Method::Rush, Some(0.7)),
        (
            "a capable commander",
            Method::Computer(Skill::Capable),
            None,
        ),
        ("a novice", Method::Computer(Skill::Novice), None),
    ];
    for (name, enemy, target) in enemies {
        let share = share_won(Skill::Expert, enemy, THEATRES, RUNS_FROM_EACH_END)?;
        report_share(
            &format!("Campaigns that the expert wins against {name}"),
            share,
            target,
        );
    }

    let command = LargeCommand::new()?;
    let title = format!(
        "A day’s orders for {} forces, on 677 places",
        command.plan()
    );
    report_time(
        &title,
        median_time(9, || Ok(command.plan()))?,
        Duration::from_millis(100),
    );
    report_time(
        "100 campaigns of 60 days, with six forces",
        median_time(3, || play_campaigns(100))?,
        Duration::from_secs(10),
    );
    Ok(())
}
