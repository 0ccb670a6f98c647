//! What can happen to a force, to a contact and to a siege, as the journal records it. A *force* is
//! a body of units that moves as one, and a *contact* is a meeting of hostile forces that has yet
//! to be settled.
//!
//! These types are saved in campaign files, so a variant's stored name must not change once it has
//! been released.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::campaign::theatre::{
    Approach, Force, ForceStatus, LastAction, Leg, Position, QueuedOrder, Skill, StandingOrders,
};
use crate::campaign::{CharacterId, Date, ForceId, OrderId, PlaceId, SessionId, SideId, UnitId};
use crate::dice::Total;
use crate::rules::march_time::TimeOfDay;

/// Something that happened to one force.
///
/// An event that names an order does nothing once that order has been struck out. An event that
/// moves the force says where it then was, so the force ends up there even if an earlier entry is
/// corrected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ForceEvent {
    Renamed(String),
    PlayerSet(String),
    CommanderSet(Option<CharacterId>),
    /// Its player was placed with it, or with another of his forces.
    HeadquartersSet(bool),
    /// The force was given to the computer to command or, with `None`, taken back.
    ComputerSet(Option<Skill>),
    /// The force came under a player, just as it stands. Only that player's own view holds this.
    TakenOver(Box<ForceStatus>),
    /// The force passed to another player. Only the view of the player who had it holds this.
    PassedOn,
    /// The units joined this force, and left any other.
    UnitsJoined(Vec<UnitId>),
    UnitsLeft(Vec<UnitId>),
    /// The force ceased to exist. Its units joined the force `into`, or belong to none.
    BrokenUp {
        into: Option<ForceId>,
    },

    OrderGiven(QueuedOrder),
    OrderCancelled(QueuedOrder),
    StandingOrdersSet(StandingOrders),
    /// The force takes up its first order, and acts on it from the day given.
    OrderBegun {
        order: OrderId,
        from: Date,
        activity: Activity,
    },
    /// The order was carried out, or gave way to the next.
    OrderEnded(OrderId),
    /// The order could not be carried out, most often for want of an open route.
    OrderAbandoned(QueuedOrder),
    /// A march has passed one of the places that it was to go through.
    WaypointPassed {
        order: OrderId,
        place: PlaceId,
    },

    /// The force began to march along a route.
    SetOut(Leg),
    Halted(Position),
    /// A correction left the force elsewhere, but it has since met the enemy here, and that stands.
    FoundInContact(Position),
    Arrived {
        place: PlaceId,
        from: PlaceId,
    },
    /// The force was put down somewhere, with no march.
    Placed {
        position: Position,
        came_from: Option<PlaceId>,
    },
    /// The force retreats to a place, and drops all its orders.
    FellBack(PlaceId),
    /// The force retreats as far as this position, and has no orders but the one to go on.
    Retreats {
        position: Position,
        order: QueuedOrder,
    },
    /// The force had to retreat but had no place to go to. It drops all its orders.
    GaveUpOrders(Position),
    /// The force surrendered. This changes nothing by itself, and the next entry takes its men
    /// away.
    Surrendered,
    LeftContact,
    /// A contact that the force was in has ended.
    CameOutOfAction(LastAction),
    /// The force pursues those that it has beaten, and has no orders but this one, if there is one.
    Pursues(Option<QueuedOrder>),
    WasPursued,

    /// The force met the enemy here, and would not fight. This and the next two only explain the
    /// moves that go with them.
    AvoidedBattle(Position),
    /// The force was scouting, and came upon the enemy here.
    FoundTheEnemy(Position),
    MarchesToTheGuns(Position),

    /// The days of its own stores that the force has eaten since it was last supplied.
    StoresEaten(u8),

    AlertSet(bool),
    /// The day since which the force has been on alert in hostile country, or `None` when that
    /// ends.
    AlertSince(Option<Date>),
}

/// What a force does on taking up an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Activity {
    Marches,
    /// It is to march, and its commander threw to see whether he delays.
    CommanderThrew {
        commander: CharacterId,
        threw: Total,
        days_lost: u8,
    },
    Holds,
    Rests,
    /// It was to rest, but has no open route to a base.
    CannotRest,
    LiesInAmbush,
    Screens,
}

/// Something that happened to a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ContactEvent {
    /// The contact starts with nobody in it. Those who met join it in the same entry.
    Began {
        on: Date,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<TimeOfDay>,
        attacker: SideId,
        #[serde(default, skip_serializing_if = "Not::not")]
        is_ambush: bool,
    },
    /// A side joined the contact. `force` is `None` in another side's view, which is not told of
    /// it.
    Joined {
        side: SideId,
        force: Option<ForceId>,
    },
    /// A force came up after the contact began, or could come up if it marched to the guns.
    Approach(Approach),
    /// A force came to relieve a siege, so the contact is no longer postponed.
    Reopened,
    /// The contact was postponed, perhaps to a session.
    PutOff(Option<SessionId>),
    Withdrew(SideId),
    Ended,
}

/// Something that happened in the siege of a fortified place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum SiegeEvent {
    Laid,
    Lifted,
    /// The place gave in. Its capture is a change of its own, as it is after a storm.
    Starved,
    /// The besiegers threw a D6 to storm it, and succeeded if they threw at least what they needed.
    Stormed {
        threw: Total,
        needed: Total,
    },
}

impl ContactEvent {
    pub fn joined_by(force: &Force) -> Self {
        Self::Joined {
            side: force.side,
            force: Some(force.id),
        }
    }
}

impl ForceEvent {
    /// Whether the event says where the force is.
    pub fn is_a_move(&self) -> bool {
        matches!(
            self,
            Self::SetOut(_)
                | Self::Halted(_)
                | Self::FoundInContact(_)
                | Self::Arrived { .. }
                | Self::Placed { .. }
                | Self::FellBack(_)
                | Self::Retreats { .. }
                | Self::GaveUpOrders(_)
        )
    }
}
