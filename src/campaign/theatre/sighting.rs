//! What one side has seen of another's forces on the campaign map. A sighting gives only a side, a
//! position and a rough strength, and stays on the map after the force has gone from view.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::player::Player;
use super::{Point, Position};
use crate::campaign::roster::Headcount;
use crate::campaign::{Date, ForceId, PlaceId, SideId};

/// What a sighting is of. A later sighting of the same subject takes its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Force(ForceId),
    /// A sighting that the umpire made up. A side's own view has only these, so that it cannot tell
    /// the true from the false.
    Report(u32),
}

impl Subject {
    /// The least and the greatest subject, for taking a range of one side's sightings.
    pub const FIRST: Self = Self::Force(ForceId(0));
    pub const LAST: Self = Self::Report(u32::MAX);
}

/// Where something is, as a report would say it: with no direction of march or distance along a
/// road.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whereabouts {
    Away,
    At(PlaceId),
    Between([PlaceId; 2]),
    /// The words that a file in format 1 holds instead of a position.
    Written(String),
}

impl From<Position> for Whereabouts {
    fn from(position: Position) -> Self {
        match position {
            Position::Away => Self::Away,
            Position::At(place) => Self::At(place),
            Position::Road(leg) => Self::Between([leg.from.min(leg.to), leg.from.max(leg.to)]),
        }
    }
}

/// The umpire's ruling on what a side is told of a force that it could see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SightingRuling {
    Withheld,
    /// It is reported to be of this strength.
    Strength(Headcount),
}

/// A report to the side `by` that it has seen troops `of` another side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    pub by: SideId,
    pub subject: Subject,
    #[serde(rename = "of")]
    pub owner: SideId,
    /// The day on which it was last seen or, while it is in sight, first seen like this.
    pub on: Date,
    pub at: Point,
    pub whereabouts: Whereabouts,
    /// Its rough strength.
    #[serde(rename = "about")]
    pub rough_strength: Headcount,
    /// Whether it is still being watched. It then needs no new entry until it moves or changes.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_in_sight: bool,
    /// Which force it is. Only a friend's is known, and only under the rule of couriers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity: Option<Identity>,
}

/// The names of a friendly force and of its player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    pub force: String,
    pub player: String,
}

impl Sighting {
    /// A strength as an onlooker would judge it: to one significant figure.
    pub fn rough(strength: Headcount) -> Headcount {
        let step = 10_u64.pow(strength.0.checked_ilog10().unwrap_or(0));
        Headcount((strength.0 + step / 2) / step * step)
    }

    /// The sighting's key in `Theatre::sightings`.
    pub fn key(&self) -> (SideId, Subject) {
        (self.by, self.subject)
    }

    /// What can be seen of it, for sorting. The order of the enemy's own list of forces is a
    /// secret.
    pub fn appearance(&self) -> impl Ord + use<> {
        (self.owner, self.at.0, self.at.1, self.rough_strength)
    }

    /// The player of the force, if that is known.
    pub fn player(&self) -> Option<Player> {
        Some(Player {
            name: self.identity.as_ref()?.player.clone(),
            side: self.owner,
        })
    }

    pub fn last_seen(&self, today: Date) -> Date {
        if self.is_in_sight { today } else { self.on }
    }
}
