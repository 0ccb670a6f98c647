//! Forces, which are the bodies of units that move on the campaign map, and how each one stands.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::skill::Skill;
use super::{Order, Position, QueuedOrder, Reaction, StandingOrders};
use crate::campaign::{CharacterId, Date, ForceId, PlaceId, SideId, UnitId};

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

/// How a force came out of a contact with the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won,
    Beaten,
    /// It left the field unbeaten: without a fight, or after attacking to a draw.
    Withdrew,
}

/// A force's part in its latest contact. On that day it may still choose its way out, or pursue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastAction {
    pub on: Date,
    /// Where the force stood.
    pub site: Position,
    pub outcome: Outcome,
}

/// Where a force is, and what it is to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForceStatus {
    pub position: Position,
    /// The place that it last marched from, to which it retreats if it can.
    pub came_from: Option<PlaceId>,

    pub orders: Vec<QueuedOrder>,
    /// The day from which the first order is acted on, after any delay by the commander. `None`
    /// until it is taken up.
    pub begins: Option<Date>,
    pub standing: StandingOrders,

    pub is_alert: bool,
    /// The day since which it has been on alert in hostile country, if it is.
    pub alert_since: Option<Date>,
    /// The days of its own stores that it has eaten since it was last supplied.
    pub stores_eaten: u8,

    pub last_action: Option<LastAction>,
    /// Whether it has pursued, or been pursued, since then.
    pub has_been_in_pursuit: bool,
    /// Whether its player has been placed with it.
    pub is_headquarters: bool,
    /// How well the computer commands it. `None` if a person does.
    pub computer: Option<Skill>,
}

impl ForceStatus {
    pub fn first_order(&self) -> Option<&Order> {
        self.orders.first().map(|queued| &queued.order)
    }

    pub fn is_in_ambush(&self) -> bool {
        matches!(self.first_order(), Some(Order::Ambush(_)))
    }

    pub fn is_scouting(&self) -> bool {
        matches!(self.first_order(), Some(Order::Scout(_)))
    }

    /// Whether it is scouting, and has stopped on the road with the enemy ahead of it.
    pub fn is_keeping_watch(&self, today: Date) -> bool {
        self.is_scouting()
            && self.begins.is_some_and(|begins| begins < today)
            && self
                .position
                .leg()
                .is_some_and(|leg| leg.marching.is_none())
    }

    pub fn is_screening(&self) -> bool {
        matches!(self.first_order(), Some(Order::Screen(_)))
    }

    pub fn is_falling_back(&self) -> bool {
        matches!(self.first_order(), Some(Order::FallBack(_)))
    }

    /// Whether it takes the places that it comes to. Scouts and troops in retreat do not, and an
    /// ambush would give itself away.
    pub fn takes_ground(&self) -> bool {
        !self.is_in_ambush() && !self.is_scouting() && !self.is_falling_back()
    }

    /// What it would do now on meeting the enemy. Scouts and screens are not there to fight.
    pub fn reaction(&self) -> Reaction {
        let by_its_order = match self.first_order() {
            Some(Order::Scout(_)) => Reaction::AvoidBattle,
            Some(Order::Screen(_)) => Reaction::FallBackIfOutnumbered,
            _ => Reaction::Fight,
        };
        self.standing.on_contact.max(by_its_order)
    }

    /// Its part in a contact that ended on this day, if it had one.
    pub fn action_on(&self, date: Date) -> Option<LastAction> {
        self.last_action.filter(|action| action.on == date)
    }

    /// The place at the far end of the road by which it came to where it is.
    pub fn entry_road(&self) -> Option<PlaceId> {
        self.position.leg().map(|leg| leg.from).or(self.came_from)
    }
}
