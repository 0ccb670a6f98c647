//! Where enemies face each other on the campaign map: a contact between forces, or the siege of a
//! fortified place. A force is a body of units that moves as one.

use serde::{Deserialize, Serialize};

use super::{DayAndTime, Position};
use crate::campaign::{ContactId, Date, ForceId, PlaceId, SessionId, SideId};
use crate::rules::march_time::TimeOfDay;

/// A meeting of hostile forces. They neither march nor rest until it is settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact {
    pub id: ContactId,
    pub on: Date,
    /// The hour at which the forces met. `None` if the umpire brought them together.
    pub at: Option<TimeOfDay>,
    pub site: Position,

    pub attacker: SideId,
    /// Whether the attackers lay in ambush, and their enemies walked into it.
    pub is_ambush: bool,
    pub sides: Vec<SideId>,
    pub forces: Vec<ForceId>,
    /// The forces that came up after it began, and those that could if they marched to the guns.
    pub approaches: Vec<Approach>,

    /// Whether it has been postponed, so that days may pass before it is settled.
    pub is_put_off: bool,
    /// The session that it has been postponed to, if any.
    pub session: Option<SessionId>,
}

/// When and by which road a force comes up to a contact, or could.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Approach {
    pub force: ForceId,
    pub when: DayAndTime,
    /// The place at the far end of the road by which it comes.
    pub by: Option<PlaceId>,
}

impl Contact {
    pub fn approach_of(&self, force: ForceId) -> Option<Approach> {
        self.approaches
            .iter()
            .copied()
            .find(|approach| approach.force == force)
    }

    /// Says when the forces met: `16 June 1815, at 11:20`.
    pub fn when(&self) -> String {
        match self.at {
            Some(time) => format!("{}, at {time}", self.on),
            None => self.on.to_string(),
        }
    }
}

/// The siege of a fortified place, which lasts while an enemy of its owner stands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Siege {
    pub place: PlaceId,
    pub by: SideId,
    pub since: Date,
}
