//! Measures how fast the computer plays DBM battles, and how well.

use std::time::Duration;

use adjutant::internals::{Rival, armies, army_match, mirror_match, seasoned_against_green};

use crate::Fallible;
use crate::table::{medians_in_turn, report_ratio, report_time, time_once};

const GAMES: u32 = 1_000;
/// The battles for each figure of how well the computer plays.
const GAMES_FOR_A_SHARE: u32 = 400;

pub fn speed() -> Fallible {
    let time_on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        time_once(|| {
            let results = pool.install(|| mirror_match(0, Rival::SameGeneral, GAMES));
            Ok(results.map_err(|error| error.to_string())?)
        })
    };
    let [one, two] = medians_in_turn(3, |index| time_on_threads(index + 1))?;
    report_ratio(
        "1,000 DBM battles, on one thread and on two",
        [one, two],
        0.555,
    );
    report_time("The second of those", two, Duration::from_secs(10));
    Ok(())
}

pub fn strength() -> Fallible {
    twins()?;
    round_robin()
}

/// The share of its battles that the first army won, in hundredths.
fn percent_won([won, lost, drawn]: [usize; 3]) -> f64 {
    100.0 * won as f64 / (won + lost + drawn) as f64
}

/// Prints a name and some percentages. `None` is left blank.
fn print_row(name: &str, percentages: &[Option<f64>]) {
    print!("{name:<24}");
    for percentage in percentages {
        match percentage {
            Some(percentage) => print!("{percentage:>6.0}"),
            None => print!("{:>6}", "–"),
        }
    }
    println!();
}

fn mean(percentages: impl Iterator<Item = Option<f64>> + Clone) -> Option<f64> {
    let known = percentages.flatten();
    Some(known.clone().sum::<f64>() / known.count() as f64)
}

/// Plays each army against a copy of itself.
fn twins() -> Fallible {
    println!(
        "\nPercent won of {GAMES_FOR_A_SHARE} twin battles: against himself, the released general,"
    );
    println!("random moves and marching ahead; then seasoned against green");
    let rivals = [
        Rival::SameGeneral,
        Rival::ReleasedGeneral,
        Rival::RandomOrders,
        Rival::MarchStraightAhead,
    ];

    let mut rows = Vec::new();
    for (army, name) in armies().iter().enumerate() {
        let mut tallies =
            Vec::from(rivals.map(|rival| mirror_match(army, rival, GAMES_FOR_A_SHARE)));
        tallies.push(seasoned_against_green(army, GAMES_FOR_A_SHARE));

        let mut row = Vec::new();
        for tally in tallies {
            row.push(Some(percent_won(tally.map_err(|error| error.to_string())?)));
        }
        print_row(name, &row);
        rows.push(row);
    }

    let means: Vec<_> = (0..=rivals.len())
        .map(|column| mean(rows.iter().map(|row| row[column])))
        .collect();
    print_row("All", &means);
    Ok(())
}

/// Plays each army against each other.
fn round_robin() -> Fallible {
    println!("\nPercent won of {GAMES_FOR_A_SHARE} battles against each army in turn, and in all");
    let names = armies();
    let mut table = vec![vec![None; names.len()]; names.len()];
    let pairs = (0..names.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
    for (first, second) in pairs {
        let tally = army_match([first, second], GAMES_FOR_A_SHARE);
        let [won, lost, drawn] = tally.map_err(|error| error.to_string())?;
        table[first][second] = Some(percent_won([won, lost, drawn]));
        table[second][first] = Some(percent_won([lost, won, drawn]));
    }

    for (name, mut row) in names.iter().zip(table) {
        row.push(mean(row.iter().copied()));
        print_row(name, &row);
    }
    Ok(())
}
