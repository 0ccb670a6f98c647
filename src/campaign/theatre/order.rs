//! The orders that a force can be given. It works through a queue of [`Order`]s one at a time, and
//! its [`StandingOrders`] say what it does whenever it meets the enemy. A force is a body of units
//! that moves on the map as one.

use std::slice;

use serde::{Deserialize, Serialize};

use crate::campaign::{ForceId, OrderId, PlaceId, UnitId};

/// Something for a force to do. An order with no number of days lasts until another is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Marches to each of these places in turn, by the quickest way.
    March(Vec<PlaceId>),
    /// The same, but on until nightfall each day.
    ForcedMarch(Vec<PlaceId>),
    /// The same as a march, but away from the enemy, so that no commander delays it.
    FallBack(Vec<PlaceId>),
    /// Marches to the nearest friendly base.
    Withdraw,
    /// Goes toward a place to see what is there, avoids battle, and stays to watch.
    Scout(PlaceId),
    /// Marches to a fortified place and tries to take it by assault.
    Storm(PlaceId),

    /// Goes wherever another force of its side goes.
    Follow(ForceId),
    /// Goes to another force of its side, and becomes part of it.
    Join(ForceId),
    Detach(Box<Detachment>),

    Hold(Option<u16>),
    Rest(Option<u16>),
    Ambush(Option<u16>),
    /// Stands so as to hide what is behind it, and gives way to a stronger enemy.
    Screen(Option<u16>),
}

/// Units that are to leave their force and make a new one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Detachment {
    pub name: String,
    pub units: Vec<UnitId>,
    /// The orders with which the new force starts.
    pub orders: Vec<Order>,
    pub standing: StandingOrders,
}

impl Order {
    /// Whether the order has no end of its own, and lasts until another is given.
    pub fn is_open_ended(&self) -> bool {
        matches!(
            self,
            Self::Hold(None)
                | Self::Rest(None)
                | Self::Ambush(None)
                | Self::Screen(None)
                | Self::Follow(_)
        )
    }

    /// The days for which the force is to stay where it is, if the order gives a number.
    pub fn days(&self) -> Option<u16> {
        match *self {
            Self::Hold(days) | Self::Rest(days) | Self::Ambush(days) | Self::Screen(days) => days,
            _ => None,
        }
    }

    /// The places that the order names, in the order in which they are to be reached.
    pub fn places(&self) -> &[PlaceId] {
        match self {
            Self::March(places) | Self::ForcedMarch(places) | Self::FallBack(places) => places,
            Self::Scout(place) | Self::Storm(place) => slice::from_ref(place),
            _ => &[],
        }
    }

    /// Ticks off the first of the places that a march is to go through, if it is this one.
    pub fn pass(&mut self, place: PlaceId) {
        if let Self::March(places) | Self::ForcedMarch(places) | Self::FallBack(places) = self
            && places.first() == Some(&place)
        {
            places.remove(0);
        }
    }

    /// The force that is to be followed or joined.
    pub fn leader(&self) -> Option<ForceId> {
        match *self {
            Self::Follow(leader) | Self::Join(leader) => Some(leader),
            _ => None,
        }
    }

    pub fn is_forced(&self) -> bool {
        matches!(self, Self::ForcedMarch(_))
    }

    /// Whether a slow commander may put off starting on it.
    pub fn can_be_delayed(&self) -> bool {
        matches!(
            self,
            Self::March(_) | Self::ForcedMarch(_) | Self::Scout(_) | Self::Storm(_)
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

impl QueuedOrder {
    /// An order that a force gives itself, to retreat or to pursue.
    pub fn of_its_own(force: ForceId, order: Order) -> Self {
        Self {
            id: Self::own_id(force),
            order,
        }
    }

    /// The id of any order that a force gives itself. It is the force's own number, which no other
    /// order can have, so it stays the same when a battle is worked out again.
    pub fn own_id(force: ForceId) -> OrderId {
        OrderId(force.0)
    }
}

/// What a force does on meeting the enemy. The later ones are the more timid.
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
pub enum Reaction {
    #[default]
    Fight,
    #[strum(to_string = "Fall back if outnumbered")]
    FallBackIfOutnumbered,
    #[strum(to_string = "Avoid battle")]
    AvoidBattle,
}

/// The orders that hold whatever else a force is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StandingOrders {
    pub on_contact: Reaction,
    /// Where it goes if it falls back or is beaten. With none, it goes back the way it came.
    pub fall_back_to: Option<PlaceId>,
    /// Whether it turns aside to any friend's battle that it can reach by nightfall.
    pub marches_to_the_guns: bool,
    /// Whether it pursues after a victory.
    pub pursues: bool,
}

impl StandingOrders {
    pub const USUAL: Self = Self {
        on_contact: Reaction::Fight,
        fall_back_to: None,
        marches_to_the_guns: false,
        pursues: false,
    };
}
