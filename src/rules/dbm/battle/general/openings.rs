//! Finds the attack that an element (base of figures) of the DBM computer player should work toward
//! over the next few bounds, or turns. An opening is an enemy edge that has room for an attacker.
//! Its promise is the gain from attacking it, which is less the farther off it is. Distances are
//! in paces.

use glam::Vec2;

use super::danger::is_in_view;
use super::planner::Planner;
use crate::rules::dbm::battle::matchups::Approach;
use crate::rules::dbm::{FRONTAGE, Face, Pose};

/// The share of a gain that counts if the attack can be made in the next bound.
const NEXT_BOUND: f32 = 0.24;
/// How fast promise falls with each further move that is needed.
const DISCOUNT: f32 = 0.76;
/// An element looks this many moves away for an opening.
const MOVES_AHEAD: f32 = 3.0;
/// How wide of an enemy an element goes, to get round him.
const BERTH: f32 = 150.0;

#[derive(Clone, Copy)]
pub struct Opening {
    /// Where the enemy stands.
    target: Pose,
    face: Face,
    /// Where an attacker would stand.
    pub contact: Pose,
    gain: f32,
}

impl Opening {
    /// The point to make for from a pose: the place of contact if there is a straight way to it,
    /// or else a point from which there is.
    pub fn waypoint(&self, from: Pose) -> Vec2 {
        if is_in_view(self.face, self.target, from) {
            return self.contact.front;
        }
        let side = self.target.to_local(from.front).x.signum();
        match self.face {
            Face::Rear => self.target.point(side * BERTH, -BERTH),
            Face::Front => self.target.point(side * BERTH, BERTH),
            Face::Left | Face::Right => self.contact.point(0.0, -BERTH),
        }
    }

    /// The promise of the opening for an element of this speed at a pose.
    pub fn promise(&self, from: Pose, speed: f32) -> f32 {
        let waypoint = self.waypoint(from);
        let paces = from.front.distance(waypoint) + waypoint.distance(self.contact.front);
        let further_moves = (paces / speed - 1.0).max(0.0);
        let is_one_move_away = further_moves == 0.0 && waypoint == self.contact.front;

        let share = if is_one_move_away {
            NEXT_BOUND
        } else {
            NEXT_BOUND * DISCOUNT / (1.0 + further_moves)
        };
        self.gain * share
    }
}

impl Planner<'_> {
    /// The opening that has most promise for an element, if any has some.
    pub fn best_opening(&self, element: usize) -> Option<Opening> {
        let battle = self.battle;
        let pose = battle.elements[element].pose;
        let speed = self.speed(element);
        let farthest = MOVES_AHEAD * speed + FRONTAGE;

        let mut best = None;
        let mut most_promise = 0.0;
        for enemy in &self.enemies {
            if enemy.pose.front.distance_squared(pose.front) > farthest * farthest {
                continue;
            }
            let target = enemy.element;
            let worth = self.worth(target);

            for face in Face::ALL {
                let contact = enemy.pose.facing_edge(face, battle.depth(target));
                let mut opening = Opening {
                    target: enemy.pose,
                    face,
                    contact,
                    gain: worth,
                };
                // The way to the rear of a line lies round its end.
                let is_masked = || {
                    face == Face::Rear
                        && !is_in_view(face, enemy.pose, pose)
                        && !self.is_open(target, Face::Left, element)
                        && !self.is_open(target, Face::Right, element)
                };
                if opening.promise(pose, speed) <= most_promise
                    || !self.is_open(target, face, element)
                    || is_masked()
                {
                    continue;
                }

                let attacker = self.alone(element, contact);
                let gain = if face == Face::Front {
                    self.gain(Approach::Charge, attacker, self.supported(target, element))
                } else {
                    self.gain_from_flank(attacker, self.alone(target, enemy.pose))
                };
                opening.gain = gain - self.plan.threshold;

                let promise = opening.promise(pose, speed);
                if promise > most_promise {
                    best = Some(opening);
                    most_promise = promise;
                }
            }
        }
        best
    }
}
