//! The circumstances of a morale test: what it is for, and whatever else bears on it apart from the
//! unit's own condition.

use crate::rules::wear::Hardship;
use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// An alarming event that forces a morale test. An exhausted unit that fails one breaks.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Shock {
    #[strum(to_string = "Support pulls back")]
    SupportPullsBack,
    #[strum(to_string = "Surprise counter-attack")]
    CounterAttack,
    #[strum(to_string = "Violent bombardment")]
    Bombardment,
    #[strum(to_string = "A close friend killed")]
    FriendKilled,
}

/// What a test is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// A plain test, for no action in particular.
    #[default]
    Morale,
    Fire,
    Move,
    /// To move toward the enemy.
    Attack,
    LeaveCover,
    Manoeuvre,
    /// To recover from being pinned.
    Recover,
    Shock(Shock),
    Hardship(Hardship),
    /// After a battle played under other rules.
    Battle {
        attacking: bool,
    },
}

impl Purpose {
    /// The purposes for which the umpire can call a test at any time, which is all but those
    /// after a battle or a hardship.
    pub fn on_demand() -> Vec<Self> {
        let actions = [
            Self::Morale,
            Self::Fire,
            Self::Move,
            Self::Attack,
            Self::LeaveCover,
            Self::Manoeuvre,
            Self::Recover,
        ];
        actions
            .into_iter()
            .chain(Shock::VARIANTS.iter().copied().map(Self::Shock))
            .collect()
    }

    pub fn is_attack(self) -> bool {
        matches!(self, Self::Attack | Self::Battle { attacking: true })
    }

    /// Whether the action makes the men show themselves, which hardened troops are slow to do.
    pub fn exposes(self) -> bool {
        matches!(self, Self::Fire | Self::LeaveCover)
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Morale => "Morale test",
            Self::Fire => "Test to fire",
            Self::Move => "Test to move",
            Self::Attack => "Test to attack",
            Self::LeaveCover => "Test to leave cover",
            Self::Manoeuvre => "Test to manoeuvre",
            Self::Recover => "Test to recover from being pinned",
            Self::Battle { .. } => "Test after battle",
            Self::Hardship(Hardship::ForcedMarch) => "Test after a forced march",
            Self::Hardship(Hardship::Hunger) => "Test after a hungry day",
            Self::Hardship(Hardship::Repulse) => "Test after a failed storm",
            Self::Shock(shock) => return write!(f, "Shock ({})", shock.to_string().to_lowercase()),
        })
    }
}

/// The circumstances of a test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situation {
    pub purpose: Purpose,
    /// Whether the unit is being shot at, so that a failure pins it.
    pub under_fire: bool,
    /// Whether the umpire has declared the war's end in sight, which discourages attacks.
    pub end_in_sight: bool,
    /// Added to the unit's morale number, for the result of a battle or at the umpire's wish.
    pub modifier: i8,
}
