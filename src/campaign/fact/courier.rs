//! Facts of the optional rule of couriers: what befalls each rider, and what each player sees for
//! himself. These types are saved in campaign files.

use serde::{Deserialize, Serialize};

use crate::campaign::theatre::{Dispatch, OrderChange, Player, Position, Rider, Sighting, Subject};
use crate::campaign::{Date, PlaceId, RiderId};

/// One change to the riders, or to what the players believe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum CourierChange {
    /// The players of each side stopped sharing what they know.
    Parted,
    Sent(Rider),
    /// Something befell a rider. It does nothing if his sending has been struck out.
    Rider {
        rider: RiderId,
        event: RiderEvent,
    },
    /// A player's own forces saw something.
    Observed {
        by: Player,
        observation: Observation,
    },
}

/// Something that befell one rider.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum RiderEvent {
    /// His player gave him another order to carry, before he left.
    Added(OrderChange),
    Rode(Position),
    /// He lost his way, and goes on from the evening of this day.
    WentAstray {
        until: Date,
    },
    /// The umpire held him until the evening of this day.
    Held {
        until: Date,
    },
    /// The umpire changed what he carries.
    Altered(Dispatch),
    Delivered,
    /// He reached the force, which could no longer do as it was told.
    CameTooLate,
    Lost,
    /// An enemy took him, and read what he carried.
    Captured {
        by: Player,
    },
}

/// What someone has newly seen, or ceased to see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Observation {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seen: Vec<Sighting>,
    /// What has gone from sight, each with the day on which it was last seen.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lost: Vec<(Subject, Date)>,
    /// The places that were found to have changed hands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<PlaceId>,
}
