//! Questions about odds, such as "how many will six rifles hit at 12 inches?". A [`Question`] sets
//! up a small game from a few numbers, and works out the chance of each outcome. The `odds` command
//! and the window's odds calculator both use it.
//!
//! EDNA is a unit's or a man's morale rating.

use super::contact::PlainContact;
use super::dbm::words::pair_odds;
use super::odds::{Odds, SEED};
use crate::dice::Distribution;
use crate::rules::bridge::{self, Bridge};
use crate::rules::colonial::{Cover, Kind, Melee, Volley, Weapon};
use crate::rules::contact::MedianLosses;
use crate::rules::dbm::CombatPair;
use crate::rules::duel::{self, Duel};
use crate::rules::edna::{Board, Edna};
use crate::rules::personal::{self, Combat, Fighter, Gallant};
use crate::rules::rulebook::Rulebook;
use crate::rules::{Game, Inches, NoChoice, NoChoices, OddsError, Team, exact_odds, simulate};

/// The longest range, in inches, that may be asked about.
pub const LONGEST_RANGE: u16 = 200;
/// A melee with more pairings of figures is simulated, since its positions grow as their cube.
const MAX_EXACT_PAIRINGS: u8 = 40;

/// Something to work out the odds of.
#[derive(Clone, Debug)]
pub enum Question {
    /// One morale test.
    Test(Edna),
    /// One runner's dash to blow a bridge.
    Bridge { edna: Edna, distance: Inches },
    /// Single combat, with or without a morale board.
    Duel {
        ednas: [Edna; 2],
        board: Option<Board>,
    },
    /// One volley in the colonial skirmish.
    Fire {
        weapon: Weapon,
        figures: u8,
        range: Inches,
        cover: Cover,
    },
    /// One round of colonial melee: the attackers' number and kind, and then the defenders'.
    Melee([(u8, Kind); 2]),
    /// An officer's personal combat. With no number of enemies, it is thrown for.
    Personal {
        enemies: Option<u8>,
        bonus: i8,
        shots: u8,
        aim: i8,
    },
    /// One DBM combat between two elements.
    Dbm(CombatPair),
    /// A battle on the campaign map that nobody plays.
    Contact(PlainContact),
}

impl Question {
    /// What the winner and the loser are likely to lose, if the question is about a battle.
    pub fn median_losses(&self, rules: &Rulebook) -> Option<MedianLosses> {
        match self {
            Self::Contact(contact) => Some(contact.chances(rules).median_losses),
            _ => None,
        }
    }

    /// Works out the odds: exactly if possible, and otherwise by simulating `runs` games.
    pub fn odds(self, rules: &Rulebook, runs: u32) -> Result<Odds, OddsError> {
        match self {
            Self::Test(edna) => Ok(Odds::test(edna)),
            Self::Bridge { edna, distance } => bridge_odds(bridge::BridgeRules {
                edna,
                distance,
                ..rules.bridge
            }),
            Self::Duel { ednas, board } => duel_odds(ednas, board, runs),
            Self::Fire {
                weapon,
                figures,
                range,
                cover,
            } => {
                let volley = Volley::with_armoury(&rules.colonial, weapon, figures, range, cover);
                Odds::volley(volley, u8::MAX)
            }
            Self::Melee(sides) => melee_odds(Melee::with_armoury(&rules.colonial, sides), runs),
            Self::Personal {
                enemies,
                bonus,
                shots,
                aim,
            } => {
                let fighter = Fighter {
                    bonus,
                    aim,
                    shots: Some(shots),
                    ..Fighter::default()
                };
                personal_odds(fighter, enemies, rules)
            }
            Self::Contact(contact) => Ok(contact.odds(rules)),
            Self::Dbm(pair) => {
                let names = ["First", "Second"].map(String::from);
                Ok(pair_odds(&rules.dbm, pair, &names))
            }
        }
    }
}

fn bridge_odds(numbers: bridge::BridgeRules) -> Result<Odds, OddsError> {
    use bridge::Ending::{Failed, Hero, Posthumous};

    let game = Bridge::new(bridge::Setup::with_rules(numbers))?;
    let outcomes = [
        ("Hero", Hero),
        ("Posthumous", Posthumous),
        ("Failed", Failed),
    ];
    Ok(Odds::among(&exact_odds(game, &NoChoices)?, outcomes))
}

/// A duel on a board has too many positions for exact odds, and is simulated.
fn duel_odds(ednas: [Edna; 2], board: Option<Board>, runs: u32) -> Result<Odds, OddsError> {
    use duel::Outcome::{BothFall, Won};

    let runs = board.is_some().then_some(runs);
    let champions = ednas.map(|edna| duel::Champion::new("", edna));
    let chances = exact_or_simulated(Duel::new(duel::Setup { champions, board })?, runs)?;
    let outcomes = [
        ("First", Won(Team::First)),
        ("Second", Won(Team::Second)),
        ("Both fall", BothFall),
    ];
    Ok(Odds {
        runs,
        ..Odds::among(&chances, outcomes)
    })
}

/// Each outcome is named by the attackers' losses and the defenders', as `2-4`.
fn melee_odds(melee: Melee, runs: u32) -> Result<Odds, OddsError> {
    let runs = (melee.pairings() > MAX_EXACT_PAIRINGS).then_some(runs);
    let chances = exact_or_simulated(melee, runs)?;
    let odds = Odds::of(&chances, |[attackers, defenders]| {
        format!("{attackers}-{defenders}")
    });
    Ok(Odds { runs, ..odds })
}

/// The fighter fires every shot that he has, and then fights to the end.
fn personal_odds(
    fighter: Fighter,
    enemies: Option<u8>,
    rules: &Rulebook,
) -> Result<Odds, OddsError> {
    use personal::Ending::{Killed, Victorious};

    let combat = Combat::new(personal::Setup {
        fighters: vec![fighter],
        enemies,
        ..personal::Setup::with_rules(rules.personal.clone())
    })?;
    let outcomes = [("Victorious", Victorious), ("Killed", Killed)];
    Ok(Odds::among(&exact_odds(combat, &Gallant)?, outcomes))
}

/// Simulates `runs` games, or with `None` works the odds out exactly.
fn exact_or_simulated<G>(game: G, runs: Option<u32>) -> Result<Distribution<G::Outcome>, OddsError>
where
    G: Game<Choice = NoChoice, Outcome: Send> + Sync,
{
    match runs {
        Some(runs) => Ok(simulate(&game, &NoChoices, runs, SEED)?.shares()),
        None => exact_odds(game, &NoChoices),
    }
}
