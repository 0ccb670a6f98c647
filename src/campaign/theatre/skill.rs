//! How well the computer commands a force that has been given to it.

use serde::{Deserialize, Serialize};

/// The computer commander's three strengths. None of them knows more than a player would.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// Sends each force off by itself, never withdraws, and soon forgets what he has seen.
    Novice,
    /// Gathers his forces for a battle, and remembers.
    #[default]
    Capable,
    /// Also lays ambushes, marches to the guns, and keeps an eye on the places that he holds.
    Expert,
}
