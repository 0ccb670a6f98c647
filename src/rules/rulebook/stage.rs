//! The stages of combat experience. As its days in combat add up, a unit improves from green to
//! seasoned, and then wears out. Each stage modifies the unit's EDNA, the morale number that two
//! dice must not exceed. The defaults are in `resources/rules/experience.json`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::rules::Faults;
use crate::rules::edna::Edna;
use crate::text::{NumberError, whole_number};

/// A count of days spent in combat, as opposed to days of the calendar.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct CombatDays(pub u16);

impl FromStr for CombatDays {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        whole_number(text, 0..=u16::MAX).map(Self)
    }
}

impl fmt::Display for CombatDays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How experienced or worn a unit is, in the order that the stages are reached.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Green,
    Experienced,
    Seasoned,
    Hardened,
    Exhausted,
}

/// When one stage begins, and what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StageRule {
    /// The combat days at which the stage begins.
    pub from: CombatDays,
    /// Added to the unit's EDNA in every test.
    pub modifier: i8,
    /// Also added in tests to fire or to leave cover.
    #[serde(default)]
    pub caution: i8,
    /// Whether the unit counts as under fire for the first time, for the optional rule that makes
    /// such units collapse.
    #[serde(default)]
    pub raw: bool,
    /// Whether the unit breaks outright when it fails a test for a shock.
    #[serde(default)]
    pub bolts: bool,
}

/// The numbers for experience that do not depend on the campaign's pace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Experience {
    /// The base EDNA of an ordinary unit.
    pub ordinary_edna: Edna,
    /// Units with this base EDNA or less are militia or rabble.
    pub militia_edna: Edna,
    pub stages: [StageRule; Stage::VARIANTS.len()],
    /// Rest never takes a unit below this many combat days.
    pub rest_floor: CombatDays,
    /// The days of rest after which a broken unit rallies.
    pub rest_to_rally: u8,
    /// The lifetime combat days from which a unit is war-weary.
    pub weary_from: CombatDays,
    /// Added to a war-weary unit's tests to attack.
    pub weary_modifier: i8,
    /// Added to every test to attack once the umpire has declared the war's end in sight.
    pub end_in_sight_modifier: i8,
}

impl Experience {
    /// The stage of a unit with this many combat days.
    pub fn stage(&self, days: CombatDays) -> Stage {
        Stage::VARIANTS
            .iter()
            .copied()
            .rfind(|&stage| self.rule(stage).from <= days)
            .unwrap_or(Stage::Green)
    }

    pub fn rule(&self, stage: Stage) -> StageRule {
        self.stages[stage as usize]
    }

    pub fn check(&self, faults: &mut Faults) {
        faults.require(
            self.rule(Stage::Green).from.0 == 0,
            format_args!("Green must start on day 0"),
        );
        for &stage in Stage::VARIANTS {
            let Some((next, starts)) = self.next(stage) else {
                continue;
            };
            let from = self.rule(stage).from;
            faults.require(
                from < starts,
                format_args!("{stage} starts on day {from}, so {next} must start later"),
            );
        }
    }

    /// The stage after this one, and when it starts.
    pub fn next(&self, stage: Stage) -> Option<(Stage, CombatDays)> {
        Stage::VARIANTS
            .get(stage as usize + 1)
            .map(|&next| (next, self.rule(next).from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::rulebook::Rulebook;

    #[test]
    fn stages_change_on_the_articles_weeks() {
        let experience = Rulebook::default().experience;
        let spans = [(0, 6), (7, 13), (14, 27), (28, 41), (42, 9999)];
        for (&stage, (first, last)) in Stage::VARIANTS.iter().zip(spans) {
            assert_eq!(experience.stage(CombatDays(first)), stage);
            assert_eq!(experience.stage(CombatDays(last)), stage);
        }
    }
}
