//! Finds hostile forces whose marches cross on a route, a minute at a time. Forces do not meet at
//! sea.

use super::run::{DayRun, Meeting};
use crate::campaign::fact::ForceEvent;
use crate::campaign::theatre::{DayAndTime, Leg, Position, Route};
use crate::campaign::{Refusal, RouteId};
use crate::rules::march_time::{MarchTime, TimeOfDay};
use crate::rules::operations::Going;

/// Where a column was on a route a minute ago, and where it is now. Both are in millionths of the
/// route from its first end, so that forces going opposite ways can be compared.
#[derive(Clone, Copy)]
struct Step {
    index: usize,
    before: u32,
    after: u32,
}

impl Step {
    fn has_moved(self) -> bool {
        self.before != self.after
    }

    /// The spot at which two columns have come together in this minute. `None` if they have not, or
    /// have only at a place, where they meet instead.
    fn crossing(self, other: Self, is_nightfall: bool) -> Option<u32> {
        let were_apart = self.before != other.before;
        let have_crossed =
            were_apart && self.before.cmp(&other.before) != self.after.cmp(&other.after);
        let are_together = self.after == other.after;
        let are_at_a_place = are_together && matches!(self.after, 0 | Leg::WHOLE);
        if are_at_a_place || !(have_crossed || (are_together && is_nightfall)) {
            return None;
        }

        let spot = match (self.has_moved(), other.has_moved()) {
            (false, _) => self.after,
            (_, false) => other.after,
            _ => self.after.midpoint(other.after),
        };
        Some(spot.clamp(1, Leg::WHOLE - 1))
    }
}

impl DayRun<'_> {
    /// Halts the hostile forces whose marches cross in this minute, and has them meet.
    pub(super) fn meet_on_the_roads(&mut self) -> Result<(), Refusal> {
        for id in self.traffic.watched.clone() {
            let Some(route) = self.contested_route(id) else {
                self.traffic.watched.remove(&id);
                continue;
            };

            // Each meeting halts those in it, which may then be in the way of others.
            let mut have_met = Vec::new();
            while let Some(meeting) = self.halt_those_crossing(&route, &have_met) {
                have_met.extend(&meeting.columns);
                self.meet(meeting)?;
            }
        }
        Ok(())
    }

    fn contested_route(&self, id: RouteId) -> Option<Route> {
        let route = self.state().theatre.routes.get(&id)?;
        (route.going != Going::Sea && self.is_contested(self.traffic.on(id))).then_some(*route)
    }

    fn step(&self, index: usize, route: &Route) -> Option<Step> {
        let leg = self.columns[index].status.position.leg()?;
        let distance_at = |when| leg.halted_at(when).facing_from(route.ends[0]).done;
        let a_minute_ago = DayAndTime {
            time: TimeOfDay(self.now.time.0.saturating_sub(MarchTime::MINUTE)),
            ..self.now
        };
        Some(Step {
            index,
            before: distance_at(a_minute_ago),
            after: distance_at(self.now),
        })
    }

    /// Finds two enemies that cross on a route, and halts them face to face, with any others that
    /// are marching beside them. At least one of the two is free, and has not just met another.
    fn halt_those_crossing(&mut self, route: &Route, have_met: &[usize]) -> Option<Meeting> {
        let on_the_route = self.traffic.on(route.id).iter();
        let steps: Vec<Step> = on_the_route
            .filter_map(|&index| self.step(index, route))
            .collect();
        let is_nightfall = self.now.time == TimeOfDay::NIGHTFALL;

        let can_meet =
            |step: &&Step| self.columns[step.index].is_free() && !have_met.contains(&step.index);
        let (pair, spot) = steps.iter().filter(can_meet).find_map(|&one| {
            steps.iter().find_map(|&other| {
                let spot = one.crossing(other, is_nightfall)?;
                self.are_hostile(one.index, other.index)
                    .then_some(([one, other], spot))
            })
        })?;

        let facing_the_far_end = Leg {
            done: spot,
            ..Leg::leaving(route.ends[0], route)
        };
        let mut meeting = Meeting {
            site: Position::Road(facing_the_far_end),
            columns: Vec::new(),
            movers: Vec::new(),
        };
        for step in steps {
            let is_beside = |one: Step| one.before == step.before && one.after == step.after;
            let enemy = match pair {
                [one, other] if is_beside(one) => other,
                [one, other] if is_beside(other) => one,
                _ => continue,
            };

            meeting.columns.push(step.index);
            if step.has_moved() {
                meeting.movers.push(step.index);
            }
            if self.columns[step.index].is_free() {
                let leg = if step.before <= enemy.before {
                    facing_the_far_end
                } else {
                    facing_the_far_end.turned_about()
                };
                self.record(step.index, ForceEvent::Halted(Position::Road(leg)));
            }
        }

        meeting.site = self.position(*meeting.movers.first().unwrap_or(&pair[0].index));
        Some(meeting)
    }
}
