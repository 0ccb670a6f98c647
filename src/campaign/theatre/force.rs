//! Forces, which are the bodies of units that move on the campaign map, with their positions and
//! orders and the contacts between them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::{
    CharacterId, ContactId, Date, ForceId, OrderId, PlaceId, RouteId, SessionId, SideId, UnitId,
};

/// Units that move and fight together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub id: ForceId,
    pub name: String,
    pub side: SideId,
    /// The name of the player who commands it, if any.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub player: String,
    pub commander: Option<CharacterId>,
    pub units: Arc<[UnitId]>,
}

/// A position part of the way along a route, facing from one end to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    pub route: RouteId,
    pub from: PlaceId,
    pub to: PlaceId,
    /// How far along it is, in millionths of the route. For a force that is marching, this is where
    /// it started.
    pub done: u32,
    /// Set while the force is marching. Its position on any day follows from this, so a day's march
    /// needs no journal entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marching: Option<Marching>,
}

/// When a march along a route began, and how fast it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marching {
    pub since: Date,
    /// The millionths of the route that it covers in a day.
    pub pace: u32,
}

impl Leg {
    /// The value of `done` at the end of the route.
    pub const WHOLE: u32 = 1_000_000;

    /// How far along the route the force is on a date.
    pub fn done_by(&self, date: Date) -> u32 {
        let marched = self.marching.map_or(0, |Marching { since, pace }| {
            pace.saturating_mul(date.days_since(since).max(0).cast_unsigned())
        });
        self.done.saturating_add(marched).min(Self::WHOLE)
    }

    /// The position of the force if it stops on a date.
    pub fn halted(self, date: Date) -> Self {
        Self {
            done: self.done_by(date),
            marching: None,
            ..self
        }
    }

    /// The same, but facing back the way it came.
    pub fn turned_about(self, date: Date) -> Self {
        Self {
            from: self.to,
            to: self.from,
            done: Self::WHOLE - self.done_by(date),
            marching: None,
            ..self
        }
    }
}

/// Where a force is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    /// Off the map, or in a campaign that has none.
    #[default]
    Away,
    At(PlaceId),
    Road(Leg),
}

impl Position {
    /// The place, or both ends of the road.
    pub fn places(self) -> impl Iterator<Item = PlaceId> {
        let places = match self {
            Self::Away => [None, None],
            Self::At(place) => [Some(place), None],
            Self::Road(leg) => [Some(leg.from), Some(leg.to)],
        };
        places.into_iter().flatten()
    }

    /// The position of the force if it stops marching on a date.
    pub fn halted(self, date: Date) -> Self {
        if let Self::Road(leg) = self {
            Self::Road(leg.halted(date))
        } else {
            self
        }
    }
}

/// Something for a force to do. An order with no number of days lasts until another is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Marches to each of these places in turn, by the quickest way.
    March(Vec<PlaceId>),
    Hold(Option<u16>),
    Rest(Option<u16>),
    Ambush(Option<u16>),
    /// Marches to the nearest friendly base.
    Withdraw,
}

impl Order {
    /// Whether the order has no end of its own, and lasts until another is given.
    pub fn is_open_ended(&self) -> bool {
        matches!(
            self,
            Self::Hold(None) | Self::Rest(None) | Self::Ambush(None)
        )
    }
}

/// An order in a force's queue. Later entries name it by its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QueuedOrder {
    pub id: OrderId,
    pub order: Order,
}

/// Where a force is, and what it is to do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ForceStatus {
    pub position: Position,
    /// The place that it last marched from, to which it retreats if it can.
    pub came_from: Option<PlaceId>,
    pub orders: Vec<QueuedOrder>,
    /// The day from which the first order is acted on, after any delay by the commander. `None`
    /// until it is taken up.
    pub begins: Option<Date>,
    pub is_alert: bool,
    /// The day since which it has been on alert in hostile country, if it is.
    pub alert_since: Option<Date>,
}

impl ForceStatus {
    pub fn first_order(&self) -> Option<&Order> {
        self.orders.first().map(|queued| &queued.order)
    }

    pub fn is_in_ambush(&self) -> bool {
        matches!(self.first_order(), Some(Order::Ambush(_)))
    }
}

/// A meeting of hostile forces. They neither march nor rest until it is settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact {
    pub id: ContactId,
    pub on: Date,
    pub site: Position,
    pub attacker: SideId,
    /// Whether the attackers lay in ambush, and their enemies walked into it.
    pub is_ambush: bool,
    pub sides: Vec<SideId>,
    pub forces: Vec<ForceId>,
    /// Whether it has been postponed, so that days may pass before it is settled.
    pub is_put_off: bool,
    /// The session that it has been postponed to, if any.
    pub session: Option<SessionId>,
}
