//! How the DBM computer player puts troops back in order once they are out of the fighting. An
//! element (base of figures) that has been pushed back sheds its retreat markers by halting to
//! rally, and the stragglers of a group re-form so that it can move as one again. Distances are in
//! paces.

use super::planner::Planner;
use crate::rules::dbm::battle::{Body, Order};
use crate::rules::dbm::{Change, FRONTAGE, Face};

/// The score of halting to rally, for each marker.
const RALLY_SCORE: f32 = 0.04;
/// The score of keeping one impetuous element on its hill.
const RESTRAINING_SCORE: f32 = 0.12;
/// The score of bringing back a group's last straggler, for each element of the group.
const REFORMING_SCORE: f32 = 0.02;
/// A group with more stragglers than this is left to fight as single elements.
const MOST_STRAGGLERS: usize = 3;
/// A group waits for its stragglers if the enemy is farther off than this.
const AT_LEISURE_BEYOND: f32 = 300.0;

impl Planner<'_> {
    /// Suggests that an element rally, if the enemy cannot get at its front. That is so for a line
    /// of a legion that has been relieved, however near he is.
    pub fn consider_rallying(&mut self, element: usize) {
        let state = &self.battle.elements[element];
        if state.markers == 0 {
            return;
        }

        let is_covered = !self.is_open(element, Face::Front, element);
        let is_out_of_reach = self
            .nearest_enemy(state.pose.front)
            .is_none_or(|(enemy, distance)| distance > enemy.reach.max(enemy.range));
        if is_covered || is_out_of_reach {
            self.suggest_halt(
                Body::Element(element),
                RALLY_SCORE * f32::from(state.markers),
            );
        }
    }

    /// Suggests halting an impetuous element that would otherwise rush down from the hill it holds.
    pub fn consider_restraining(&mut self, element: usize) {
        let battle = self.battle;
        let would_rush_down = battle.is_impetuous(element)
            && battle.elements[element].halt.is_none()
            && self.plan.line_to_hold(battle, element).is_some();
        if would_rush_down {
            self.suggest(Body::Element(element), Order::Halt, RESTRAINING_SCORE);
        }
    }

    /// Suggests that stragglers rejoin their groups. The `strays` are the elements that cannot now
    /// move with a group, in the order of the roster. Returns those that should wait for their
    /// group to re-form, and not go on alone.
    pub fn consider_reforming(&mut self, strays: &[usize]) -> Vec<usize> {
        let battle = self.battle;
        if !battle.rules.has(Change::FixedGroups) {
            return Vec::new();
        }
        let mut waiting = Vec::new();

        let profiles = &battle.roster.profiles;
        for strays in strays.chunk_by(|&one, &other| profiles[one].group == profiles[other].group) {
            let group: Vec<usize> = battle.group_of(strays[0]).collect();
            if group
                .iter()
                .any(|&member| battle.elements[member].is_engaged())
            {
                continue;
            }

            let main_body = self.largest_part(&group);
            let stragglers = group.len() - main_body.len();
            if stragglers > MOST_STRAGGLERS || main_body.len() < stragglers {
                continue;
            }
            let score = REFORMING_SCORE * group.len() as f32 / stragglers.max(1) as f32;
            let mut rejoining = 0;
            for &stray in strays.iter().filter(|stray| !main_body.contains(stray)) {
                rejoining += usize::from(self.suggest_rejoining(stray, &main_body, score));
            }

            let front = battle.elements[strays[0]].pose.front;
            let is_at_leisure = self
                .nearest_enemy(front)
                .is_none_or(|(_, paces)| paces > AT_LEISURE_BEYOND);
            if rejoining == stragglers && group.len() > 1 && is_at_leisure {
                waiting.extend(main_body);
            }
        }
        waiting
    }

    /// The most elements of a group that are in touch with one another.
    fn largest_part(&self, group: &[usize]) -> Vec<usize> {
        let mut unreached = group.to_vec();
        let mut largest = Vec::new();
        while unreached.len() > largest.len()
            && let Some(anchor) = unreached.pop()
        {
            let part = self.battle.take_those_in_touch(anchor, &mut unreached);
            if part.len() > largest.len() {
                largest = part;
            }
        }
        largest
    }

    /// Suggests a move to each safe place beside or behind the main body that a straggler can
    /// reach. Returns whether there is one.
    fn suggest_rejoining(&mut self, stray: usize, main_body: &[usize], score: f32) -> bool {
        let battle = self.battle;
        let mut can_rejoin = false;
        let front = battle.elements[stray].pose.front;
        for &member in main_body {
            let pose = battle.elements[member].pose;
            let places = [
                (Face::Left, pose.shifted(-FRONTAGE, 0.0), score),
                (Face::Right, pose.shifted(FRONTAGE, 0.0), score),
                (
                    Face::Rear,
                    pose.shifted(0.0, -battle.depth(member)),
                    score / 2.0,
                ),
            ];
            for (face, place, score) in places {
                let is_free = place.front.distance(front) <= self.speed(stray)
                    && self.is_open(member, face, stray);
                if is_free {
                    let score = score - self.danger_at(stray, place);
                    self.suggest(Body::Element(stray), Order::To(place), score);
                    can_rejoin = true;
                }
            }
        }
        can_rejoin
    }
}
