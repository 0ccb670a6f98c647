//! What the journal records of the time between battles: throws on the career tables, and payments
//! into and out of a side's purse.

use serde::{Deserialize, Serialize};

use crate::campaign::{Node, SessionId, SideId};
use crate::dice::Total;
use crate::rules::career::CareerEffect;
use crate::rules::dbm::Halves;

/// A throw on a career table. It holds its result, which stands even if the table is later changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CareerThrow {
    /// A side, a unit or a character.
    pub who: Node,
    pub table: String,
    pub threw: Total,
    pub words: String,
    pub effects: Vec<CareerEffect>,
}

/// Points that went into a side's purse or, if they are negative, came out of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Payment {
    pub side: SideId,
    pub points: Halves,
    /// What it was for, in words that can follow “for”.
    pub purpose: String,
    /// The session that it is the pay for, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<SessionId>,
}
