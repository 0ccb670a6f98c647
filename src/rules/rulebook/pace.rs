//! The table for how quickly a campaign wears its units out. Units gain combat days, which take
//! them from green through seasoned to exhausted, and rest takes some off. Between tests, a unit's
//! marker on the morale board drifts back toward the home square, where it began.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::stage::CombatDays;
use crate::resources::built_in;

/// How quickly units gain combat days, and how quickly they recover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    /// The combat days gained for a day in the front line.
    pub line_days: CombatDays,
    /// The combat days gained for a battle.
    pub battle_days: CombatDays,
    /// The days of rest that take off one combat day.
    pub rest_per_day_off: NonZeroU8,
    /// The days on any other duty that take off one combat day, if they add none themselves. With
    /// `None`, only rest takes days off.
    #[serde(default)]
    pub quiet_per_day_off: Option<NonZeroU8>,
    /// Replacements who make up no more than this percentage of a unit do not cost it a stage.
    #[serde(default)]
    pub small_draft_percent: u8,
    /// How morale drifts while a unit is not resting.
    pub drift: Drift,
    pub drift_at_rest: Drift,
}

impl Pace {
    /// The ready-made pace that this one is most like.
    pub fn nearest_choice(&self) -> PaceChoice {
        if self.line_days.0 == 0 {
            PaceChoice::Battles
        } else {
            PaceChoice::Daily
        }
    }
}

/// A rate of drift: the marker moves `squares` toward home for each `every` days without a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drift {
    pub squares: u16,
    pub every: NonZeroU8,
}

/// The ready-made paces that a new campaign can start with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum PaceChoice {
    #[default]
    #[strum(to_string = "Daily: every day in the line ages a unit")]
    Daily,
    #[strum(to_string = "By battle: only battles age a unit")]
    Battles,
}

impl PaceChoice {
    pub fn pace(self) -> Pace {
        built_in(match self {
            Self::Daily => include_str!("../../../resources/rules/paces/daily.json"),
            Self::Battles => include_str!("../../../resources/rules/paces/battles.json"),
        })
    }
}
