use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::CombatDays;
use crate::resources::built_in;

/// How quickly a campaign ages its units, and how quickly they recover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub line_days: CombatDays,
    pub battle_days: CombatDays,
    pub rest_per_day_off: NonZeroU8,
    pub drift: Drift,
    pub drift_at_rest: Drift,
}

/// So many squares toward home for every so many days without a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drift {
    pub squares: u16,
    pub every: NonZeroU8,
}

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
