//! The odds of each game, named for people. The commands and the window both ask here.

use std::ops::RangeInclusive;

use super::{Automatic, Playable};
use crate::dice::{Dice, Distribution};
use crate::progress::Progress;
use crate::rules::bridge::{self, Bridge};
use crate::rules::colonial::{Cover, Kind, Melee, Volley, Weapon};
use crate::rules::dbm::Pair;
use crate::rules::duel::{self, Duel};
use crate::rules::edna::{Board, Edna, Grade};
use crate::rules::personal::{self, Combat, Fighter, Gallant};
use crate::rules::rulebook::Rulebook;
use crate::rules::{
    Game, Inches, Need, NoChoices, OddsError, Team, exact_odds, exact_odds_within, interval, simulate, simulate_watched,
};
use crate::text::{capitalised, grouped};

/// The same question always gets the same answer.
const SEED: u64 = 1;
const QUICK_STATES: usize = 6_000;
const QUICK_RUNS: u32 = 4_000;
pub const LONGEST_RANGE: u16 = 200;
/// The states of a melee grow as the cube of its pairings.
const MOST_EXACT_PAIRINGS: u8 = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odds {
    pub outcomes: Vec<(String, f64)>,
    /// How many games were played, if it is not exact.
    pub runs: Option<u32>,
    pub mean: Option<f64>,
}

impl Odds {
    pub fn of<T: Ord>(odds: &Distribution<T>, name: impl Fn(&T) -> String) -> Self {
        Self { outcomes: odds.iter().map(|(outcome, chance)| (name(outcome), chance)).collect(), ..Self::default() }
    }

    /// What the throw that is wanted may come to, by the first of its events that has a gist.
    pub fn of_throw<G: Game>(game: &G, gist: impl Fn(&G::Event) -> Option<String>) -> Self {
        let Need::Throw(dice) = game.need() else { return Self::default() };
        let mut outcomes = indexmap::IndexMap::new();
        for (&total, chance) in dice.distribution().iter() {
            let mut found = None;
            game.clone().throw(total, &mut |event| found = found.take().or_else(|| gist(&event))).ok();
            found.into_iter().for_each(|name| *outcomes.entry(name).or_insert(0.0) += chance);
        }
        Self { outcomes: outcomes.into_iter().collect(), ..Self::default() }
    }

    /// Exact if that can be had between two keystrokes, and otherwise from a few thousand games.
    pub fn quick<G: Playable>(game: &G) -> Option<Self> {
        match exact_odds_within(game.clone(), &Automatic, QUICK_STATES) {
            Ok(odds) => Some(Self::of(&odds, |outcome| game.outcome_name(outcome))),
            Err(_) => Self::simulated(game, QUICK_RUNS, &Progress::default()).ok(),
        }
    }

    pub fn simulated<G: Playable>(game: &G, runs: u32, progress: &Progress) -> Result<Self, OddsError> {
        let sample = simulate_watched(game, &Automatic, runs, SEED, progress)?;
        Ok(Self { runs: Some(sample.runs()), ..Self::of(&sample.shares(), |outcome| game.outcome_name(outcome)) })
    }

    pub fn test(edna: Edna) -> Self {
        let grades = Dice::TWO_D6.distribution().map(|&total| Grade::of(total, edna));
        let all = [Grade::CriticalSuccess, Grade::Success, Grade::Failure, Grade::CriticalFailure];
        Self {
            outcomes: all.map(|grade| (capitalised(&grade.to_string()), grades.chance(&grade))).into(),
            ..Self::default()
        }
    }

    /// Each number of casualties, from none to the most, among so many men.
    pub fn volley(volley: Volley, among: u8) -> Result<Self, OddsError> {
        let odds = exact_odds(volley, &NoChoices)?.map(|&lost| lost.min(among));
        let most = odds.iter().map(|(&lost, _)| lost).max().unwrap_or(0);
        Ok(Self {
            outcomes: (0..=most).map(|lost| (lost.to_string(), odds.chance(&lost))).collect(),
            runs: None,
            mean: Some(odds.iter().map(|(&lost, chance)| f64::from(lost) * chance).sum()),
        })
    }

    pub fn interval(&self, chance: f64) -> Option<RangeInclusive<f64>> {
        self.runs.map(|runs| interval(chance, runs))
    }

    pub fn method(&self) -> String {
        self.runs.map_or("Exact".to_owned(), |runs| format!("From {} games, with 95% intervals", grouped(runs.into())))
    }

    /// The likeliest outcomes, in their own order, and the rest as one.
    pub fn likeliest(mut self, most: usize) -> Self {
        if self.outcomes.len() > most {
            let mut chances: Vec<f64> = self.outcomes.iter().map(|(_, chance)| *chance).collect();
            chances.sort_by(|one, other| other.total_cmp(one));
            let rest = self.outcomes.extract_if(.., |(_, chance)| *chance <= chances[most - 1]);
            let rest = rest.map(|(_, chance)| chance).sum();
            self.outcomes.push(("Others".to_owned(), rest));
        }
        self
    }
}

/// Something to work out the odds of.
#[derive(Clone, Debug)]
pub enum Question {
    Test(Edna),
    Bridge { edna: Edna, distance: Inches },
    Duel { ednas: [Edna; 2], board: Option<Board> },
    Fire { weapon: Weapon, figures: u8, range: Inches, cover: Cover },
    Melee([(u8, Kind); 2]),
    Personal { enemies: Option<u8>, bonus: i8, shots: u8, aim: i8 },
    Dbm(Pair),
}

impl Odds {
    /// Each of these outcomes, even one that cannot happen.
    fn among<T: Ord, const N: usize>(odds: &Distribution<T>, outcomes: [(&str, T); N]) -> Self {
        Self {
            outcomes: outcomes.map(|(name, outcome)| (name.to_owned(), odds.chance(&outcome))).into(),
            ..Self::default()
        }
    }
}

impl Question {
    /// `runs` is for a game too large to walk.
    pub fn odds(self, rules: &Rulebook, runs: u32) -> Result<Odds, OddsError> {
        Ok(match self {
            Self::Test(edna) => Odds::test(edna),
            Self::Dbm(pair) => super::dbm::words::pair_odds(&rules.dbm, pair, &["First", "Second"].map(String::from)),
            Self::Fire { weapon, figures, range, cover } => {
                Odds::volley(Volley::by(&rules.colonial, weapon, figures, range, cover), u8::MAX)?
            }
            Self::Bridge { edna, distance } => {
                use bridge::Ending::{Failed, Hero, Posthumous};
                let setup = bridge::Setup::by(bridge::Numbers { edna, distance, ..rules.bridge });
                Odds::among(
                    &exact_odds(Bridge::new(setup)?, &NoChoices)?,
                    [("Hero", Hero), ("Posthumous", Posthumous), ("Failed", Failed)],
                )
            }
            Self::Duel { ednas, board } => {
                use duel::Outcome::{BothFall, Won};
                let runs = board.as_ref().map(|_| runs);
                let champions = ednas.map(|edna| duel::Champion { who: Default::default(), edna });
                let odds = walked_or_played(Duel::new(duel::Setup { champions, board })?, runs)?;
                Odds {
                    runs,
                    ..Odds::among(
                        &odds,
                        [("First", Won(Team::First)), ("Second", Won(Team::Second)), ("Both fall", BothFall)],
                    )
                }
            }
            Self::Melee(bands) => {
                let melee = Melee::by(&rules.colonial, bands);
                let runs = (melee.pairings() > MOST_EXACT_PAIRINGS).then_some(runs);
                Odds {
                    runs,
                    ..Odds::of(&walked_or_played(melee, runs)?, |[attackers, defenders]| {
                        format!("{attackers}-{defenders}")
                    })
                }
            }
            Self::Personal { enemies, bonus, shots, aim } => {
                use personal::Ending::{Killed, Victorious};
                let fighters = vec![Fighter { bonus, aim, shots: Some(shots), ..Fighter::default() }];
                let combat =
                    Combat::new(personal::Setup { fighters, enemies, ..personal::Setup::by(rules.personal.clone()) })?;
                Odds::among(&exact_odds(combat, &Gallant)?, [("Victorious", Victorious), ("Killed", Killed)])
            }
        })
    }
}

fn walked_or_played<G>(game: G, runs: Option<u32>) -> Result<Distribution<G::Outcome>, OddsError>
where
    G: Game<Choice = crate::rules::NoChoice, Outcome: Send> + Sync,
{
    match runs {
        Some(runs) => Ok(simulate(&game, &NoChoices, runs, SEED)?.shares()),
        None => exact_odds(game, &NoChoices),
    }
}
