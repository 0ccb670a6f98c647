//! The `autoplay` command, which has the computer play a campaign to its end many times, and says
//! who wins. It changes no file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{Args, value_parser};

use serde::Serialize;

use super::error::{Error, InFile};
use super::{find, open};
use crate::campaign::theatre::Skill;
use crate::campaign::{MAX_ADVANCE, Node, State};
use crate::commander::autoplay::{self, MAX_RUNS, Method, Results};
use crate::progress::Progress;

#[derive(Args)]
pub struct Autoplay {
    campaign: PathBuf,
    /// If nobody has won after so many days, the side with most points wins
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_ADVANCE)))]
    days: u16,
    /// How many times to play it
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_RUNS)))]
    runs: u32,
    /// Decides the dice
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Who plays a side: computer, capable, novice, idle, random or rush [default: computer]
    #[arg(long, value_name = "SIDE=WHO", value_parser = read_commander)]
    commander: Vec<(String, Method)>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn read_commander(text: &str) -> Result<(String, Method), &'static str> {
    const ADVICE: &str = "write a side, “=”, and computer, capable, novice, idle, random or rush";
    let (side, method) = text.rsplit_once('=').ok_or(ADVICE)?;
    let method = match method.trim().to_lowercase().as_str() {
        "computer" | "expert" => Method::Computer(Skill::Expert),
        "capable" => Method::Computer(Skill::Capable),
        "novice" => Method::Computer(Skill::Novice),
        "idle" => Method::Idle,
        "random" => Method::Random,
        "rush" => Method::Rush,
        _ => return Err(ADVICE),
    };
    Ok((side.to_owned(), method))
}

/// The results, as the JSON gives them.
#[derive(Serialize)]
struct Listing {
    runs: u32,
    wins: BTreeMap<String, u32>,
    drawn: u32,
    mean_battles: f64,
    mean_days: f64,
    mean_game_nights: f64,
    battles_at: Vec<Battlefield>,
}

#[derive(Serialize)]
struct Battlefield {
    place: String,
    battles: u32,
}

impl Autoplay {
    pub fn run(self) -> Result<String, Error> {
        let campaign = open::to_read(&self.campaign)?;
        let state = campaign.state();
        let mut methods = BTreeMap::new();
        for (name, method) in &self.commander {
            methods.insert(find::side(state, name).in_file(&self.campaign)?, *method);
        }

        let autoplay = autoplay::Autoplay {
            days: self.days,
            runs: self.runs,
            seed: self.seed,
            methods,
        };
        let results = autoplay
            .run(&campaign, &Progress::default())
            .in_file(&self.campaign)?;
        if self.json {
            return serde_json::to_string_pretty(&listing(state, &results)).in_file(&self.campaign);
        }
        Ok([
            results.wins_in_words(state),
            results.length_in_words(),
            results.battlefields_in_words(state),
        ]
        .join("\n"))
    }
}

fn listing(state: &State, results: &Results) -> Listing {
    let mut wins = BTreeMap::new();
    for (&side, count) in &results.wins {
        *wins
            .entry(state.name(Node::Side(side)).into_owned())
            .or_default() += count;
    }
    let battlefields = results
        .battlefields()
        .into_iter()
        .map(|(place, battles)| Battlefield {
            place: state.theatre.place_name(place).to_owned(),
            battles,
        });
    Listing {
        runs: results.runs,
        wins,
        drawn: results.drawn,
        mean_battles: results.mean_battles,
        mean_days: results.mean_days,
        mean_game_nights: results.mean_game_nights,
        battles_at: battlefields.collect(),
    }
}
