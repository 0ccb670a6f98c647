//! Works out what befalls one rider in one of a day's two rides, under the optional rule of
//! couriers. He takes the quickest way to wherever his goal then is.

use super::Network;
use crate::campaign::State;
use crate::campaign::fact::RiderEvent;
use crate::campaign::theatre::{Dispatch, Force, Leg, Player, Position, Rider};
use crate::dice::{Dice, Roller};
use crate::rules::couriers::{CourierRules, Mishap};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::MarchTimes;

/// One of a day's two rides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ride {
    ByNight,
    ByDay,
}

impl State {
    /// Where a dispatch has to be taken. `None` if nobody is left to take it.
    fn goal_of(&self, dispatch: &Dispatch) -> Option<Position> {
        let force = match dispatch {
            Dispatch::Letter { to, .. } | Dispatch::Report { to } => self.headquarters_of(to)?,
            Dispatch::Orders { force, .. } => self
                .force(*force)
                .ok()
                .filter(|force| self.has_serving_units(force))?,
        };
        Some(self.position_of(force))
    }
}

/// Whether a message passes from one position to another with no ride, as it does off the map.
pub fn are_together(one: Position, other: Position) -> bool {
    match (one, other) {
        (Position::Away, _) | (_, Position::Away) => true,
        (Position::Road(one), Position::Road(other)) => {
            one.route == other.route && one.done == other.facing_from(one.from).done
        }
        _ => one == other,
    }
}

/// One rider's part in one ride.
pub struct Journey<'a> {
    pub state: &'a State,
    pub network: &'a Network,
    pub table: CourierRules,
    pub ride: Ride,
    pub rider: &'a Rider,
    pub roller: Roller,
}

impl Journey<'_> {
    /// What befalls the rider. Nothing does if he is waiting, or has no open route.
    pub fn events(mut self) -> Vec<RiderEvent> {
        let today = self.state.date;
        let rider = self.rider;
        let is_waiting = match self.ride {
            Ride::ByNight => rider.waits_until > today,
            Ride::ByDay => rider.waits_until >= today,
        };
        if is_waiting && self.table.is_on {
            return Vec::new();
        }

        let Some(goal) = self.state.goal_of(&rider.dispatch) else {
            return vec![RiderEvent::Lost];
        };
        let is_stranded = self.state.theatre.require_on_map(rider.position).is_err();
        if are_together(rider.position, goal) || is_stranded || !self.table.is_on {
            return vec![RiderEvent::Delivered];
        }

        if self.ride == Ride::ByNight && rider.sent == today {
            match self.table.mishap(self.roller.roll(Dice::TWO_D6)) {
                Some(Mishap::Lost) => return vec![RiderEvent::Lost],
                Some(Mishap::Astray) => {
                    return vec![RiderEvent::WentAstray {
                        until: today.plus(1),
                    }];
                }
                None => {}
            }
        }
        self.ride_toward(goal).unwrap_or_default()
    }

    fn ride_toward(&mut self, goal: Position) -> Option<Vec<RiderEvent>> {
        let pace = MarchTimes(self.table.percent);
        let plan = self
            .network
            .quickest_march(self.rider.position, goal, pace)?;
        let mut time_left = match self.ride {
            Ride::ByNight => self.table.by_night,
            Ride::ByDay => MarchTime::DAY,
        };

        let mut position = self.rider.position;
        for way in plan.ways {
            let route = self.state.theatre.routes.get(&way.route)?;
            position = way.after(time_left, route, pace);
            if lies_along(way, position, goal) {
                position = goal;
            }

            if let Some((captor, site)) = self.captor_along(way, position, goal) {
                return Some(vec![
                    RiderEvent::Rode(site),
                    RiderEvent::Captured { by: captor },
                ]);
            }
            if position == goal {
                return Some(vec![RiderEvent::Delivered]);
            }
            if position != Position::At(way.to) {
                break;
            }
            time_left = time_left.saturating_sub(way.time_left(route, pace));
            if time_left.is_zero() {
                break;
            }
        }
        Some(vec![RiderEvent::Rode(position)])
    }

    /// Throws once for each spot at which the rider passes the enemy on a stretch of road. It gives
    /// the player who takes him, and where. At his goal he is among friends.
    fn captor_along(
        &mut self,
        way: Leg,
        end: Position,
        goal: Position,
    ) -> Option<(Player, Position)> {
        let state = self.state;
        let is_a_screen = |force: &Force| {
            let status = state.theatre.status_of(force.id);
            status.is_screening() || status.is_in_ambush()
        };

        let mut passed: Vec<(&Force, Position)> = state
            .active_forces()
            .filter(|force| state.theatre.are_hostile(force.side, self.rider.from.side))
            .map(|force| (force, state.position_of(force)))
            .filter(|&(_, spot)| lies_along(way, end, spot) && !are_together(spot, goal))
            .collect();
        passed.sort_by_key(|&(force, spot)| (distance_along(way, spot), !is_a_screen(force)));
        passed.dedup_by_key(|&mut (_, spot)| distance_along(way, spot));

        let (captor, site) = passed.into_iter().find(|(force, _)| {
            let needed = if is_a_screen(force) {
                self.table.captured_by_a_screen_on_up_to
            } else {
                self.table.captured_on_up_to
            };
            self.roller.roll(Dice::D6).0 <= needed.into()
        })?;
        Some((state.player_of(captor), site))
    }
}

/// How far a spot is along the route of a way, in millionths. `None` if it is not on that route or
/// at its far end.
fn distance_along(way: Leg, spot: Position) -> Option<u32> {
    match spot {
        Position::At(place) if place == way.to => Some(Leg::WHOLE),
        Position::Road(leg) if leg.route == way.route => Some(leg.facing_from(way.from).done),
        _ => None,
    }
}

/// Whether a spot is passed or reached in going along a way as far as `end`.
fn lies_along(way: Leg, end: Position, spot: Position) -> bool {
    let distances = distance_along(way, spot).zip(distance_along(way, end));
    distances.is_some_and(|(spot, end)| way.done < spot && spot <= end)
}
