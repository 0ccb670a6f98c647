//! The odds of a battle that the tables settle, asked about in round numbers: so many seasoned foot
//! against so many, on some kind of ground.

use super::odds::Odds;
use crate::rules::Team;
use crate::rules::contact::{Chances, Country, Party, Resolution};
use crate::rules::edna::Edna;
use crate::rules::experience::{Condition, Purpose, Situation, Stage};
use crate::rules::rulebook::Rulebook;

/// The most men on a side that may be asked about.
pub const MOST_MEN: u32 = 100_000_000;
/// How many units each side is divided into, which matters to a table that tests each.
const UNITS_A_SIDE: u32 = 10;

/// A battle between two bodies of ordinary seasoned foot. The attackers come first in each pair.
#[derive(Clone, Copy, Debug)]
pub struct PlainContact {
    pub men: [u32; 2],
    /// Their EDNAs (morale ratings), before any modifier for their experience.
    pub ednas: [Edna; 2],
    pub ground: Country,
    /// Whether the attackers spring an ambush.
    pub is_ambush: bool,
}

impl PlainContact {
    /// The exact odds of a win for the attackers, a win for the defenders, and a draw.
    pub fn odds(self, rules: &Rulebook) -> Odds {
        let chances = self.chances(rules);
        let outcomes = [
            ("Attacker", chances.wins[0]),
            ("Defender", chances.wins[1]),
            ("Draw", chances.draw),
        ];
        Odds {
            outcomes: outcomes
                .map(|(name, chance)| (name.to_owned(), chance))
                .into(),

            ..Odds::default()
        }
    }

    pub fn chances(self, rules: &Rulebook) -> Chances {
        let ednas = Team::BOTH.map(|team| {
            let seasoned = Condition::fresh(self.ednas[team], &rules.board)
                .with_days(rules.experience.rule(Stage::Seasoned).from);
            let situation = Situation {
                purpose: Purpose::Battle {
                    attacking: team == Team::First,
                },
                ..Situation::default()
            };
            rules.unclamped_edna(&seasoned, &situation)
        });

        Chances::of(&match &rules.operations.resolution {
            Resolution::ByThrow(table) => {
                table.verdicts(&Team::BOTH.map(|team| self.party(team, ednas[team])))
            }
            Resolution::ByWeight(table) => table.verdicts(
                self.men,
                ednas.map(Edna::clamped),
                UNITS_A_SIDE,
                self.ground,
            ),
        })
    }

    fn party(self, team: Team, edna: i32) -> Party {
        let is_attacking = team == Team::First;
        Party {
            worth: self.men[team].into(),
            edna: edna.into(),
            leader: None,
            is_attacking,
            ground: (!is_attacking && !self.is_ambush).then_some(self.ground),
            is_ambushing: is_attacking && self.is_ambush,
        }
    }
}
