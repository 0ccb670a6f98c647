//! How the DBM computer player moves a single element (base of figures) that is not attacking:
//! toward an opening, out of danger, or round to face a threat. Each move is suggested with a
//! score, roughly in elements that it expects to gain. Distances are in paces, and turns in steps
//! of 5°.

use glam::Vec2;

use super::openings::Opening;
use super::planner::{Enemy, Planner};
use crate::rules::dbm::battle::{Body, Choice, Order, Phase};
use crate::rules::dbm::{FRONTAGE, Face, Heading, Kind, Pose};

/// An order that scores this much is given without looking for a manoeuvre, which is slow.
const GOOD_ENOUGH: f32 = 0.08;
/// An element may leave its group to manoeuvre if the enemy is this near.
const LEAVES_GROUP_WITHIN: f32 = 500.0;
/// The directions that a move tries, in steps from the direct line.
const DIRECTIONS: [i16; 5] = [0, 7, -7, 14, -14];
/// A move toward an opening stops this far short of it.
const SHORT_OF_CONTACT: f32 = 20.0;
/// An element keeps its heading if the enemy is within this many steps of dead ahead.
const KEEP_HEADING_WITHIN: i16 = 7;
/// An element does not move to escape less danger than this.
const LEAST_DANGER: f32 = 0.04;
/// The score of coming up from far off, for an element that has no opening in sight.
const COMING_UP: f32 = 0.03;
/// Such an element stops this far from the enemy.
const WAITING_DISTANCE: f32 = 240.0;
/// A general with no opening stays this far from the enemy.
const GENERALS_DISTANCE: f32 = 490.0;
/// Taken off the score of a move into bad going, for troops that fight badly there.
const BAD_GOING: f32 = 0.05;
/// Taken off the score of a paid move by impetuous troops, who would advance for nothing.
const FREE_ADVANCE: f32 = 0.1;
/// Taken off the score of any manoeuvre, so that elements do not shuffle for nothing.
const RESTLESSNESS: f32 = 0.01;

impl Planner<'_> {
    /// Suggests the attacks that an element could make now, and the help that it could give.
    pub fn consider_single(&mut self, element: usize, is_in_group: bool) {
        let front = self.battle.elements[element].pose.front;
        let speed = self.speed(element);
        let reach = speed + 1.5 * FRONTAGE;
        let is_near = |enemy: &Enemy| enemy.pose.front.distance_squared(front) < reach * reach;
        if !self.enemies.iter().any(is_near) {
            return;
        }

        self.consider_attacks(element, speed, is_in_group);
        if !is_in_group && !self.is_supporting(element) {
            self.consider_helping(element, speed);
        }
    }

    /// Whether an element gives rear support to troops of its own kind, against the enemy that
    /// they face.
    pub fn is_supporting(&self, element: usize) -> bool {
        let battle = self.battle;
        let ranks_ahead =
            std::iter::successors(battle.in_front(element), |&rank| battle.in_front(rank));
        let Some((ranks_back, leader)) = (1..).zip(ranks_ahead).last() else {
            return false;
        };

        self.kind(leader) == self.kind(element)
            && self
                .enemy_ahead(battle.elements[leader].pose, WAITING_DISTANCE)
                .is_some_and(|(foe, _)| battle.support(leader, foe.element).ranks >= ranks_back)
    }

    /// The best order for the command. Unless an attack or a group's move is clearly best, the
    /// manoeuvres of the `strays`, the elements that are in no group, are weighed too.
    pub fn take_best_or_manoeuvre(
        &mut self,
        strays: &[usize],
        in_groups: &[usize],
    ) -> Option<Choice> {
        if let Some(choice) = self.take_best_above(GOOD_ENOUGH) {
            return Some(choice);
        }
        let reforming = self.consider_reforming(strays);
        for &element in strays {
            if !self.is_supporting(element) {
                if !reforming.contains(&element) {
                    self.consider_manoeuvres(element, self.speed(element), false);
                }
                self.consider_rallying(element);
                self.consider_restraining(element);
            }
        }
        for &element in in_groups {
            if self.may_leave_group(element) {
                self.consider_manoeuvres(element, self.speed(element), true);
            }
        }
        self.take_best()
    }

    /// Whether an element might manoeuvre out of its group. A general always may. Any other must be
    /// nimble, at one end of a group that is standing still, and near the enemy.
    fn may_leave_group(&self, element: usize) -> bool {
        if self.battle.roster.profiles[element].is_general {
            return true;
        }

        let state = &self.battle.elements[element];
        let kind = self.kind(element);
        let is_nimble = kind.is_light() || kind == Kind::Cavalry;
        let is_near_the_enemy = || {
            self.nearest_enemy(state.pose.front)
                .is_some_and(|(_, paces)| paces < LEAVES_GROUP_WITHIN)
        };
        let is_at_an_end = || {
            [Face::Left, Face::Right]
                .into_iter()
                .any(|face| self.is_open(element, face, element))
        };
        is_nimble && state.momentum.is_none() && is_near_the_enemy() && is_at_an_end()
    }

    /// Suggests moves of up to `full_move` paces that make an element's next attack likelier, or
    /// its danger less.
    pub fn consider_manoeuvres(&mut self, element: usize, full_move: f32, is_in_group: bool) {
        let battle = self.battle;
        let state = &battle.elements[element];
        let pose = state.pose;
        let Some((nearest, distance)) = self.nearest_enemy(pose.front) else {
            return;
        };

        let is_waiting =
            self.plan.line_to_hold(self.battle, element).is_some() && distance > WAITING_DISTANCE;
        if is_waiting {
            return;
        }

        let speed = self.speed(element);
        let opening = self.best_opening(element);
        let promise = opening.map_or(0.0, |opening| opening.promise(pose, speed));
        let to_beat = promise
            + self.cost_of_leaving(element, is_in_group)
            + RESTLESSNESS
            + if battle.is_impetuous(element) && battle.phase == Phase::Ordering {
                FREE_ADVANCE
            } else {
                0.0
            };

        if let Some(opening) = opening {
            let waypoint = opening.waypoint(pose);
            let is_straight = waypoint == opening.contact.front;
            let stop_short = if is_straight { SHORT_OF_CONTACT } else { 0.0 };
            let paces = full_move.min(pose.front.distance(waypoint) - stop_short);
            if paces > FRONTAGE / 4.0 {
                self.suggest_moves(
                    element,
                    waypoint - pose.front,
                    paces,
                    Some(opening),
                    to_beat,
                );
            }
        } else {
            let is_general = battle.roster.profiles[element].is_general;
            let stand_off = if is_general {
                GENERALS_DISTANCE
            } else {
                WAITING_DISTANCE
            };
            if distance > stand_off + FRONTAGE {
                let paces = full_move.min(distance - stand_off);
                let toward = nearest.pose.front - pose.front;
                self.suggest_moves(
                    element,
                    toward,
                    paces,
                    None,
                    to_beat - RESTLESSNESS - COMING_UP,
                );
            }
        }

        if self.danger_at(element, pose) > LEAST_DANGER {
            self.suggest_moves(
                element,
                pose.front - nearest.pose.front,
                full_move,
                opening,
                to_beat,
            );
            let centre = battle.base(element).centre;
            let heading = Heading::of(nearest.pose.front - centre);
            let front = centre + heading.ahead() * battle.depth(element) / 2.0;
            self.suggest_pose(element, Pose { front, heading }, opening, to_beat);
        }
    }

    /// Suggests moves of so many paces in and around a direction, each ending faced to the enemy.
    fn suggest_moves(
        &mut self,
        element: usize,
        direction: Vec2,
        paces: f32,
        opening: Option<Opening>,
        to_beat: f32,
    ) {
        let pose = self.battle.elements[element].pose;
        let direction = Heading::of(direction);
        for steps in DIRECTIONS {
            let front = pose.front + direction.turned(steps).ahead() * paces;
            let Some((nearest, _)) = self.nearest_enemy(front) else {
                return;
            };
            let toward_enemy = Heading::of(nearest.pose.front - front);
            let is_ahead = pose.heading.steps_to(toward_enemy).abs() <= KEEP_HEADING_WITHIN;
            let heading = if is_ahead { pose.heading } else { toward_enemy };

            // Of moves that are otherwise as good, the straightest is preferred.
            let to_beat = to_beat + f32::from(steps.abs()) / 1e4;
            self.suggest_pose(element, Pose { front, heading }, opening, to_beat);
        }
    }

    /// Suggests a move to a pose, scored by how far its promise less its danger exceeds `to_beat`.
    fn suggest_pose(&mut self, element: usize, to: Pose, opening: Option<Opening>, to_beat: f32) {
        let battle = self.battle;
        let mut score =
            opening.map_or(0.0, |opening| opening.promise(to, self.speed(element))) - to_beat;
        if score <= 0.0 {
            return;
        }

        let troop = battle.roster.profiles[element].troop;
        if battle.rules.tables.needs_good_going(troop)
            && battle
                .ground
                .going(&to.base(battle.depth(element)))
                .is_bad()
        {
            score -= BAD_GOING;
        }
        score -= self.danger_at(element, to);
        self.suggest(Body::Element(element), Order::To(to), score);
    }
}
