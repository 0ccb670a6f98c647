//! The games: exact odds, and play by the computer.

use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use adjutant::dice::Roller;
use adjutant::rules::colonial::{Computer, Scenario, Skirmish};
use adjutant::rules::play_out;
use serde_json::Value;

use crate::child::spawn;
use crate::table::{report_time, timed};

/// The Sudan scenario with copies of its first units, to make eight a side.
fn eight_a_side() -> Result<Skirmish, Box<dyn Error>> {
    let mut scenario = serde_json::to_value(Scenario::sudan())?;
    let troops = scenario["troops"].as_array_mut().ok_or("the scenario has no troops")?;
    for (like, x, y) in [(1, 60, 350), (1, 120, 350), (1, 550, 350), (5, 50, 30), (5, 165, 25)] {
        let mut copy = troops[like].clone();
        copy["at"] = Value::from([x, y]);
        troops.push(copy);
    }
    Ok(Skirmish::new(serde_json::from_value(scenario)?)?)
}

pub fn run() -> Result<(), Box<dyn Error>> {
    let command = timed(50, || spawn(&[&"odds", &"bridge"]))?;
    report_time("The whole command `odds bridge`", command, Duration::from_millis(20));

    let (skirmish, mut roller) = (eight_a_side()?, Roller::seeded(1));
    let game = timed(2_000, || Ok(_ = black_box(play_out(&mut skirmish.clone(), &mut roller, &Computer, &mut drop)?)))?;
    report_time("A skirmish of 8 units a side, played out", game, Duration::from_millis(1));
    Ok(())
}
