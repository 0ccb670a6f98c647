//! How a campaign's experience and morale tell in a DBM combat. This is a house rule.
//!
//! A whole point on every throw would decide almost any battle, so each state of mind changes only
//! some throws of the troops' own combat die.

use serde::{Deserialize, Serialize};

use crate::dice::Total;

/// A state of mind that changes how troops fight.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Spirit {
    Green,
    Seasoned,
    Exhausted,
    Shaken,
}

/// The state in which troops come from a campaign. The default is that of troops from no campaign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Morale {
    /// Whether they are green, seasoned or exhausted. `None` in the stages between those.
    pub experience: Option<Spirit>,
    pub is_shaken: bool,
}

impl Morale {
    /// Whether the troops fight as if there were no campaign.
    pub fn is_ordinary(&self) -> bool {
        *self == Self::default()
    }

    pub fn has(self, spirit: Spirit) -> bool {
        self.experience == Some(spirit) || (self.is_shaken && spirit == Spirit::Shaken)
    }

    /// Each state of mind that the troops are in.
    pub fn spirits(self) -> impl Iterator<Item = Spirit> {
        let shaken = self.is_shaken.then_some(Spirit::Shaken);
        self.experience.into_iter().chain(shaken)
    }
}

/// What one state of mind adds to a combat die that shows from `lowest` to `highest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpiritRow {
    pub spirit: Spirit,
    pub lowest: u8,
    pub highest: u8,
    pub modifier: i8,
}

impl SpiritRow {
    pub fn applies_to(&self, threw: Total) -> bool {
        (u16::from(self.lowest)..=u16::from(self.highest)).contains(&threw.0)
    }

    /// When the row applies, in words: `green, on a 6` or `shaken, on 1 to 3`.
    pub fn reason(&self) -> String {
        if self.lowest == self.highest {
            format!("{}, on a {}", self.spirit, self.lowest)
        } else {
            format!("{}, on {} to {}", self.spirit, self.lowest, self.highest)
        }
    }
}
