use clap::Subcommand;
use indexmap::IndexMap;
use serde::Serialize;

use super::error::Error;
use super::json;
use crate::rules::edna::{Board, Edna, Grade, Test};
use crate::rules::{NoChoices, exact_odds};
use crate::text::capitalised;

#[derive(Subcommand)]
pub enum Odds {
    /// One EDNA test
    Test {
        /// The effective EDNA, from 2 to 11
        #[arg(long, value_name = "N")]
        edna: Edna,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Serialize)]
struct Table {
    exact: bool,
    outcomes: serde_json::Map<String, serde_json::Value>,
}

impl Odds {
    pub fn run(self) -> Result<String, Error> {
        let Self::Test { edna, json } = self;
        let board = Board::standard();
        let odds = exact_odds(Test::new(board.clone(), edna, board.home()), &NoChoices)?.map(|outcome| outcome.grade);
        let grades = [Grade::CriticalSuccess, Grade::Success, Grade::Failure, Grade::CriticalFailure];
        print(grades.into_iter().map(|grade| (grade.to_string(), odds.chance(&grade))).collect(), json)
    }
}

fn print(outcomes: IndexMap<String, f64>, as_json: bool) -> Result<String, Error> {
    if as_json {
        let outcomes = outcomes.into_iter().map(|(name, chance)| (name.replace(' ', "_"), chance.into())).collect();
        return json(&Table { exact: true, outcomes });
    }
    Ok(outcomes.iter().map(|(name, chance)| format!("{:<18}{:>6.2}%\n", capitalised(name), chance * 100.0)).collect())
}
