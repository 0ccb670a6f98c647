//! One force, as it is followed through the hours of a day.

use crate::campaign::fact::ForceEvent;
use crate::campaign::theatre::{DayAndTime, Force, ForceStatus, Position, Speed};
use crate::campaign::{ContactId, State};
use crate::rules::experience::Duty;
use crate::rules::march_time::{MarchTime, TimeOfDay};
use crate::rules::operations::MarchTimes;

/// A body of units that moves as one, and what it has done so far today.
pub struct Column {
    pub force: Force,
    /// Its position and orders, with all its events applied.
    pub status: ForceStatus,
    pub times: MarchTimes,
    /// The events that have yet to be entered in the journal, and the time of the last.
    pub pending_events: Vec<ForceEvent>,
    pub last_event_at: TimeOfDay,

    /// The meeting with the enemy that it is in, if any.
    pub contact: Option<ContactId>,
    /// The site of a battle that it has turned toward.
    pub battle_site: Option<Position>,
    /// The duty that its orders give it while it stays where it is.
    pub duty: Duty,

    /// The time before which it cannot set out.
    pub ready_at: TimeOfDay,
    /// Whether it has reached a place today.
    pub has_arrived: bool,
    /// Whether it has slipped away from an enemy today. It cannot do so twice.
    pub has_evaded: bool,
    /// Whether it has become part of another force.
    pub is_gone: bool,

    /// The time that it has marched by land today, up to `counted_until`.
    marched: MarchTime,
    counted_until: DayAndTime,
}

impl Column {
    pub fn new(state: &State, force: &Force, now: DayAndTime) -> Self {
        Self {
            force: force.clone(),
            status: state.theatre.status_of(force.id).clone(),
            times: state.march_times_of(force),
            pending_events: Vec::new(),
            last_event_at: now.time,
            contact: None,
            battle_site: None,
            duty: Duty::Reserve,
            ready_at: TimeOfDay::MORNING,
            has_arrived: false,
            has_evaded: false,
            is_gone: false,
            marched: MarchTime::ZERO,
            counted_until: now,
        }
    }

    /// Makes a detachment's day so far the same as its parent's, which has just halted.
    pub fn share_the_day_of(&mut self, parent: &Self) {
        self.marched = parent.marched;
        self.ready_at = parent.ready_at;
        self.has_arrived = parent.has_arrived;
        self.has_evaded = parent.has_evaded;
    }

    /// Whether it can act on its orders.
    pub fn is_free(&self) -> bool {
        self.contact.is_none() && !self.is_gone
    }

    /// How it marches now. To get away from an enemy, or to reach a battle, it goes on until dark.
    pub fn speed(&self) -> Speed {
        let is_ordered_to = self
            .status
            .first_order()
            .is_some_and(|order| order.is_forced());
        Speed {
            times: self.times,
            is_forced: is_ordered_to || self.has_evaded || self.battle_site.is_some(),
        }
    }

    /// Brings up to date the time that it has marched by land today, and returns that.
    pub fn count_march(&mut self, state: &State, now: DayAndTime) -> MarchTime {
        if let Some(leg) = self.status.position.leg()
            && let Some(marching) = leg.marching
            && state
                .theatre
                .routes
                .get(&leg.route)
                .is_some_and(|route| route.going.is_by_land())
        {
            let earlier = marching.time_spent_by(self.counted_until);
            self.marched = self.marched + marching.time_spent_by(now).saturating_sub(earlier);
        }
        self.counted_until = now;
        self.marched
    }
}
