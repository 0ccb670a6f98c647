//! The place where hostile forces meet: its kind of ground, and what makes its battlefield its own.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// The terrain at a place, which helps those who defend it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Country {
    #[default]
    Open,
    #[strum(to_string = "Woods or hills")]
    Close,
    Town,
    Fortified,
}

/// What a game needs to lay out the battlefield of a place or a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub country: Country,
    /// Whether the meeting is on a road or a track between two places.
    pub is_on_a_road: bool,
    /// The seed of its terrain, which is the same on each visit.
    pub seed: u64,
}
