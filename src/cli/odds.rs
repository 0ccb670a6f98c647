//! The `odds` command, which prints the chances of each outcome of one test, volley, melee or other
//! small game, under the standard rules.

use clap::{Args, Subcommand, ValueEnum, value_parser};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::error::Error;
use super::output;
use crate::play;
use crate::play::contact::{MOST_MEN, PlainContact};
use crate::play::question::{LONGEST_RANGE, Question};
use crate::rules::Inches;
use crate::rules::bridge::DISTANCES;
use crate::rules::colonial::{Cover, Kind, MAX_FIGURES, Weapon};
use crate::rules::contact::{Country, MedianLosses};
use crate::rules::dbm::{Changes, CombatPair, Combatant, Troop};
use crate::rules::edna::{Board, Edna};
use crate::rules::personal::{BONUS_RANGE, MAX_ENEMIES, MAX_SHOTS};
use crate::rules::rulebook::Rulebook;
use crate::text::{same_name, whole_number};

/// How many games are simulated where exact odds would take too long.
const RUNS: u32 = 200_000;
/// The results of a DBM combat. The JSON has a key for each, even if it cannot happen.
const DBM_OUTCOMES: [&str; 7] = [
    "first_destroyed",
    "first_fled",
    "first_recoiled",
    "no_result",
    "second_destroyed",
    "second_fled",
    "second_recoiled",
];

#[derive(Args)]
pub struct Odds {
    #[command(subcommand)]
    game: Game,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum BoardName {
    None,
    Standard,
    Plain,
    ToyShop,
}

#[derive(Clone, Copy, ValueEnum)]
enum GroundName {
    Open,
    Close,
    Town,
    Fortified,
}

impl From<GroundName> for Country {
    fn from(name: GroundName) -> Self {
        match name {
            GroundName::Open => Self::Open,
            GroundName::Close => Self::Close,
            GroundName::Town => Self::Town,
            GroundName::Fortified => Self::Fortified,
        }
    }
}

#[derive(Subcommand)]
enum Game {
    /// One EDNA test
    Test {
        /// The effective EDNA, from 2 to 11
        #[arg(long, value_name = "N")]
        edna: Edna,
    },
    /// One runner's dash for the bridge
    Bridge {
        /// His EDNA [default: 8]
        #[arg(long, value_name = "N")]
        edna: Option<Edna>,
        /// How far he must run [default: 60]
        #[arg(long, value_name = "INCHES")]
        #[arg(value_parser = |text: &str| whole_number(text, DISTANCES))]
        distance: Option<u16>,
    },
    /// Single combat
    Duel {
        /// The first fighter's EDNA
        #[arg(long, value_name = "N")]
        edna: Edna,
        /// The second's
        #[arg(long, value_name = "N")]
        against: Edna,
        /// On a board the odds are simulated
        #[arg(long, default_value = "standard")]
        board: BoardName,
    },
    /// The casualties of one colonial volley
    Fire {
        /// rifle, pistol, firearm, spear, gatling or breechloader
        #[arg(long, value_parser = parse_variant::<Weapon>)]
        weapon: Weapon,
        /// A fraction counts as the next whole inch
        #[arg(long, value_name = "INCHES", value_parser = parse_range)]
        range: Inches,
        /// How many fire
        #[arg(long, value_name = "N", default_value_t = 1)]
        #[arg(value_parser = value_parser!(u8).range(1..=i64::from(MAX_FIGURES)))]
        figures: u8,
        /// none, soft, hard or loopholed
        #[arg(long, default_value = "none", value_parser = parse_variant::<Cover>)]
        cover: Cover,
    },
    /// One round of colonial melee: attackers lost, then defenders lost
    Melee {
        /// Such as 12:dervish; the kinds are regulars (or british), dervish, zulu and cavalry
        #[arg(long, value_name = "N:KIND", value_parser = parse_figures_and_kind)]
        attackers: (u8, Kind),
        /// Such as 6:british
        #[arg(long, value_name = "N:KIND", value_parser = parse_figures_and_kind)]
        defenders: (u8, Kind),
    },
    /// One DBM close combat in good going, in the first element's bound
    Dbm {
        /// Such as "Reg Bd(O)"
        first: Troop,
        /// Such as "Wb(F)"
        second: Troop,
        /// The supporting ranks of each, as 0,1
        #[arg(long, value_name = "N,N", default_value = "0,0", value_parser = parse_pair)]
        support: [u8; 2],
        /// How often each is overlapped
        #[arg(long, value_name = "N,N", default_value = "0,0", value_parser = parse_pair)]
        overlaps: [u8; 2],
        /// The retreat markers of each
        #[arg(long, value_name = "N,N", default_value = "0,0", value_parser = parse_pair)]
        markers: [u8; 2],
        /// Which of Murphy's changes are on: all, none, or numbers such as 2,9
        #[arg(long, default_value = "all")]
        changes: Changes,
    },
    /// A battle on the map that nobody plays, between ordinary seasoned foot
    Contact {
        /// How many attack
        #[arg(long, value_name = "MEN")]
        #[arg(value_parser = |text: &str| whole_number(text, 1..=MOST_MEN))]
        attackers: u32,
        /// How many defend
        #[arg(long, value_name = "MEN")]
        #[arg(value_parser = |text: &str| whole_number(text, 1..=MOST_MEN))]
        defenders: u32,
        /// What the defenders hold; close is woods or hills
        #[arg(long, default_value = "open")]
        ground: GroundName,
        /// The EDNA of the attackers and of the defenders
        #[arg(long, value_name = "N,N", default_value = "8,8", value_parser = parse_ednas)]
        edna: [Edna; 2],
    },
    /// Personal combat: he fires every shot, then fights to the end
    #[command(allow_negative_numbers = true)]
    Personal {
        /// How many he faces [default: a D6]
        #[arg(long, value_name = "N")]
        #[arg(value_parser = value_parser!(u8).range(1..=i64::from(MAX_ENEMIES)))]
        enemies: Option<u8>,
        /// Added to his die in each round
        #[arg(long, value_name = "N", default_value_t = 0)]
        #[arg(value_parser = |text: &str| whole_number(text, BONUS_RANGE))]
        bonus: i8,
        /// Revolver shots
        #[arg(long, value_name = "N", default_value_t = 0)]
        #[arg(value_parser = value_parser!(u8).range(..=i64::from(MAX_SHOTS)))]
        shots: u8,
        /// Added to each shot
        #[arg(long, value_name = "N", default_value_t = 0)]
        #[arg(value_parser = |text: &str| whole_number(text, BONUS_RANGE))]
        aim: i8,
    },
}

fn parse_variant<T: strum::VariantArray + ToString + Copy>(text: &str) -> Result<T, String> {
    let names = || {
        T::VARIANTS
            .iter()
            .map(|variant| variant.to_string().to_lowercase())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let found = T::VARIANTS
        .iter()
        .copied()
        .find(|variant| same_name(&variant.to_string(), text));
    found.ok_or_else(|| format!("choose from {}", names()))
}

fn parse_figures_and_kind(text: &str) -> Result<(u8, Kind), String> {
    let (figures, kind) = text.split_once(':').ok_or("write it as 12:dervish")?;
    Ok((
        whole_number(figures, 1..=MAX_FIGURES).map_err(|error| error.to_string())?,
        Kind::called(kind).map_or_else(|| parse_variant(kind), Ok)?,
    ))
}

fn parse_pair(text: &str) -> Result<[u8; 2], String> {
    let (first, second) = text
        .split_once(',')
        .ok_or("write a number for each element, as 0,1")?;
    let read = |text| whole_number(text, 0..=9).map_err(|error| error.to_string());
    Ok([read(first)?, read(second)?])
}

fn parse_ednas(text: &str) -> Result<[Edna; 2], String> {
    let (first, second) = text
        .split_once(',')
        .ok_or("write an EDNA for each side, as 8,7")?;
    let read = |text: &str| text.parse::<Edna>().map_err(|error| error.to_string());
    Ok([read(first)?, read(second)?])
}

fn parse_range(text: &str) -> Result<Inches, String> {
    let inches = text
        .parse::<f32>()
        .ok()
        .filter(|inches| (0.0..=LONGEST_RANGE.into()).contains(inches));
    inches
        .map(|inches| Inches(inches.ceil() as u16))
        .ok_or(format!("a range is from 0 to {LONGEST_RANGE} inches"))
}

/// What `--json` prints.
#[derive(Serialize)]
struct JsonOdds {
    exact: bool,
    outcomes: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    median_losses: Option<MedianLosses>,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<u32>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    intervals: Map<String, Value>,
}

impl Game {
    /// The question that the arguments ask. It also sets any rules that they choose.
    fn question(self, rules: &mut Rulebook) -> Question {
        match self {
            Self::Test { edna } => Question::Test(edna),
            Self::Dbm {
                first,
                second,
                support,
                overlaps,
                markers,
                changes,
            } => {
                rules.dbm.changes = changes;
                Question::Dbm(CombatPair([0, 1].map(|side| Combatant {
                    support: support[side],
                    overlaps: overlaps[side],
                    markers: markers[side],
                    has_charged: side == 0,
                    ..Combatant::of([first, second][side])
                })))
            }
            Self::Bridge { edna, distance } => Question::Bridge {
                edna: edna.unwrap_or(rules.bridge.edna),
                distance: distance.map_or(rules.bridge.distance, Inches),
            },
            Self::Duel {
                edna,
                against,
                board,
            } => {
                let board = match board {
                    BoardName::None => None,
                    BoardName::Standard => Some(Board::standard()),
                    BoardName::Plain => Some(Board::plain()),
                    BoardName::ToyShop => Some(Board::toy_shop()),
                };
                Question::Duel {
                    ednas: [edna, against],
                    board,
                }
            }
            Self::Fire {
                weapon,
                range,
                figures,
                cover,
            } => Question::Fire {
                weapon,
                figures,
                range,
                cover,
            },
            Self::Melee {
                attackers,
                defenders,
            } => Question::Melee([attackers, defenders]),
            Self::Contact {
                attackers,
                defenders,
                ground,
                edna,
            } => Question::Contact(PlainContact {
                men: [attackers, defenders],
                ednas: edna,
                ground: ground.into(),
                is_ambush: false,
            }),
            Self::Personal {
                enemies,
                bonus,
                shots,
                aim,
            } => Question::Personal {
                enemies,
                bonus,
                shots,
                aim,
            },
        }
    }
}

impl Odds {
    pub fn run(self) -> Result<String, Error> {
        let required_keys: &[&str] = match self.game {
            Game::Dbm { .. } => &DBM_OUTCOMES,
            _ => &[],
        };
        let mut rules = Rulebook::default();
        let question = self.game.question(&mut rules);
        let losses = question.median_losses(&rules);
        let odds = question.odds(&rules, RUNS)?;
        if self.json {
            as_json(&odds, losses, required_keys)
        } else {
            Ok(as_text(&odds, losses))
        }
    }
}

/// Writes odds as JSON. Any of the `required_keys` that is not an outcome gets a chance of 0.
fn as_json(
    odds: &play::Odds,
    median_losses: Option<MedianLosses>,
    required_keys: &[&str],
) -> Result<String, Error> {
    let mut outcomes: Map<String, Value> = required_keys
        .iter()
        .map(|&key| (key.to_owned(), json!(0.0)))
        .collect();
    let mut intervals = Map::new();
    for (name, chance) in &odds.outcomes {
        let key = name.to_lowercase().replace(' ', "_");
        if let Some(interval) = odds.interval(*chance) {
            intervals.insert(key.clone(), json!(interval.into_inner()));
        }
        outcomes.insert(key, json!(chance));
    }

    output::json(&JsonOdds {
        exact: odds.runs.is_none(),
        outcomes,
        mean: odds.mean,
        median_losses,
        runs: odds.runs,
        intervals,
    })
}

fn as_text(odds: &play::Odds, median_losses: Option<MedianLosses>) -> String {
    let mut lines = Vec::new();
    for (name, chance) in &odds.outcomes {
        let mut line = format!("{name:<18}{:>6.2}%", chance * 100.0);
        if let Some(interval) = odds.interval(*chance) {
            let (low, high) = interval.into_inner();
            line += &format!("  ({:.2} to {:.2})", low * 100.0, high * 100.0);
        }
        lines.push(line);
    }
    if let Some(mean) = odds.mean {
        lines.push(format!("{:<18}{mean:>6.2}", "Mean"));
    }
    if let Some(losses) = median_losses {
        for (name, share) in [
            ("Winner loses", losses.winner),
            ("Loser loses", losses.loser),
        ] {
            lines.push(format!("{name:<18}{:>6.2}%  (median)", share * 100.0));
        }
    }
    if odds.runs.is_some() {
        lines.push(odds.method());
    }
    lines.join("\n")
}
