//! A battle that is already filled in, on its way from a game or the map to the battle recorder,
//! where the umpire looks it over before it goes into the journal.

use serde::{Deserialize, Serialize};

use crate::campaign::fact::Battle;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BattleDraft {
    pub battle: Box<Battle>,
    /// Whether its units have still to take their morale tests for the battle.
    pub owes_tests: bool,
    pub origin: Origin,
}

/// Where a battle draft came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A game that was played on screen.
    Game,
    /// A contact on the map that was resolved automatically.
    Resolved,
    /// A contact that was played at the table under other rules, and has no result yet.
    Unfought,
    /// A contact that the players have fought by themselves, and reported.
    Reported,
}
