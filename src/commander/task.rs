//! What the computer commander has decided that a force is to do, with all that goes into his
//! reason.

use super::intelligence::Opposition;
use super::objectives::{Objective, Purpose};
use super::odds::Posture;
use crate::campaign::{ForceId, PlaceId};

#[derive(Clone, Debug)]
pub enum Task {
    /// Take or guard an objective.
    Operation(Operation),
    /// Rest at a place, since this share of its men is broken or likely to break.
    Rest {
        at: PlaceId,
        at_risk: f64,
    },
    /// Go back to where supplies come.
    Resupply(PlaceId),
    /// Look for the enemy.
    Scout(PlaceId),
    /// Go to a friend, for want of anything that it can do alone.
    Support {
        friend: ForceId,
        at: PlaceId,
    },
    Wait,
}

/// One or more forces' move on an objective.
#[derive(Clone, Debug)]
pub struct Operation {
    pub objective: Objective,
    pub forces: Vec<ForceId>,
    /// The days of marching until the last of them is there.
    pub days: f64,
    pub posture: Posture,
    pub opposition: Opposition,
    /// Their chance of winning if they meet that opposition, and whether it is good enough.
    pub chance_to_win: f64,
    pub will_fight: bool,
    /// What it should gain, in victory points, for the time and the forces that it takes.
    pub merit: f64,
}

impl Operation {
    /// Whether they are to fight whomever they meet, since they expect an enemy whom they can beat.
    pub fn is_looking_for_battle(&self) -> bool {
        self.will_fight && self.opposition.is_likely()
    }

    /// Whether both have the same objective, or need the same force.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.objective.place == other.objective.place
            || self.forces.iter().any(|force| other.forces.contains(force))
    }

    /// Whether this operation, which has begun, is to go on although a new one has more merit. It
    /// gives way only to its own reinforcement, to a likely battle, or to the campaign's decision.
    pub fn keeps_priority_over(&self, new: &Self) -> bool {
        if new.objective.place == self.objective.place {
            return !self.forces.iter().all(|force| new.forces.contains(force));
        }
        let new_is_urgent =
            new.is_looking_for_battle() || new.objective.purpose == Purpose::WinsTheCampaign;
        let this_is_decisive =
            self.objective.purpose == Purpose::WinsTheCampaign && !new.objective.is_held;
        self.clashes_with(new) && (this_is_decisive || !new_is_urgent)
    }
}
