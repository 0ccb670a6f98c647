//! The optional rules for the time between battles: each side's purse, and a league or ladder.

use serde::{Deserialize, Serialize};

/// What is paid into each side's purse. It is counted in the points of the army lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PurseRule {
    /// Paid each week, for each victory point of the places that the side holds.
    pub weekly_for_a_point: u16,
    /// Paid when a session is marked as played.
    pub for_a_session: u16,
}

impl PurseRule {
    pub const FROM_PLACES: Self = Self {
        weekly_for_a_point: 2,
        for_a_session: 0,
    };
    pub const BY_SESSION: Self = Self {
        weekly_for_a_point: 0,
        for_a_session: 20,
    };
}

/// How the sides are paired, and what their games score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeagueRule {
    pub pairing: Pairing,
    pub for_a_win: u8,
    pub for_a_draw: u8,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Pairing {
    /// Everyone plays everyone in turn.
    League,
    /// Each plays his neighbour in the standings.
    Ladder,
}

impl LeagueRule {
    pub fn usual(pairing: Pairing) -> Self {
        Self {
            pairing,
            for_a_win: 3,
            for_a_draw: 1,
        }
    }
}
