//! The orders with which the DBM computer player has a single element (base of figures) join the
//! fighting or leave it: to attack, to overlap or support a friend, or to break off. Each is
//! suggested with a score, roughly in elements that it expects to gain. Distances are in paces.

use super::appraisal::Fighter;
use super::danger::is_in_view;
use super::planner::Planner;
use crate::rules::dbm::battle::matchups::Approach;
use crate::rules::dbm::battle::{Body, Order};
use crate::rules::dbm::{FRONTAGE, Face, Pose};

/// Taken off the score of a move that takes an element out of a group that can still move as one.
const LEAVING_GROUP: f32 = 0.07;
/// Taken off the score of a move that takes an element down from the hill that the army holds.
const LEAVING_HILL: f32 = 0.1;
/// Taken off the score of a move by a rank that supports the one in front of it.
const LEAVING_RANK: f32 = 0.2;
/// A frontal combat goes on, so its first round counts for this many.
const ROUNDS_OF_COMBAT: f32 = 1.8;
/// The same for an overlap, or for rear support.
const ROUNDS_OF_HELP: f32 = 0.92;
/// Added to the score of any attack that is worth making.
const INITIATIVE: f32 = 0.07;
/// The share of an enemy's own best attack that counts for destroying him first.
const FORESTALLING: f32 = 0.9;
/// The share of the danger at the place of contact that counts against an attack.
const EXPOSURE: f32 = 0.39;
/// Taken off the score of a general's attack, since his orders cost more while he fights.
const GENERAL_BUSY: f32 = 0.23;
/// The share of its present danger that an element is taken to escape by moving.
const ESCAPING: f32 = 0.88;
/// The harm of leaving a gap in the line by breaking off.
const LEAVING_A_GAP: f32 = 0.09;
/// An enemy within this many paces ahead is as good as touching.
const TOUCHING: f32 = 4.0;

impl<'a> Planner<'a> {
    /// What an element gives up by leaving its place.
    pub fn cost_of_leaving(&self, element: usize, is_in_group: bool) -> f32 {
        let battle = self.battle;
        let pose = battle.elements[element].pose;
        let holds_its_ground = self.plan.line_to_hold(self.battle, element).is_some()
            && battle.ground.height(pose.front) > 0.0;

        let group = if is_in_group { LEAVING_GROUP } else { 0.0 };
        let hill = if holds_its_ground { LEAVING_HILL } else { 0.0 };
        let support = if self.is_supporting(element) {
            LEAVING_RANK
        } else {
            0.0
        };
        group + hill + support + self.help_given_at(element, pose)
            - ESCAPING * self.danger_at(element, pose)
    }

    /// Suggests each promising attack on an enemy edge within so many `paces`.
    pub fn consider_attacks(&mut self, element: usize, paces: f32, is_in_group: bool) {
        let battle = self.battle;
        let pose = battle.elements[element].pose;
        let mut cost_of_leaving = None;

        for index in 0..self.enemies.len() {
            let enemy = self.enemies[index];
            let target = enemy.element;
            if enemy.pose.front.distance_squared(pose.front) > (paces + FRONTAGE).powi(2) {
                continue;
            }

            for face in Face::ALL {
                let to = enemy.pose.facing_edge(face, battle.depth(target));
                let can_reach = to.front.distance(pose.front) <= paces + 1.0
                    && (face != Face::Front || is_in_view(face, enemy.pose, pose))
                    && self.is_open(target, face, element);
                if !can_reach {
                    continue;
                }
                let Some(gain) = self.gain_from_attack(element, target, face, to) else {
                    continue;
                };
                // An enemy who is destroyed makes no attack of his own.
                let chance_of_kill = (gain / self.worth(target)).clamp(0.0, 1.0);
                let forestalled = FORESTALLING * chance_of_kill * self.threat(&enemy).gain;
                let gain = gain + forestalled - self.plan.threshold;
                if gain <= 0.0 {
                    continue;
                }

                let leaving = *cost_of_leaving
                    .get_or_insert_with(|| self.cost_of_leaving(element, is_in_group));
                let exposure = EXPOSURE
                    * self.danger(
                        element,
                        to,
                        (face == Face::Front).then_some(target),
                        Some(target),
                    );
                let distraction = if battle.roster.profiles[element].is_general {
                    GENERAL_BUSY
                } else {
                    0.0
                };
                let merit = gain - leaving - exposure - distraction;
                if merit > 0.0 {
                    self.suggest(
                        Body::Element(element),
                        Order::Engage { target, face },
                        merit + INITIATIVE,
                    );
                }
            }
        }
    }

    /// What an element would gain by attacking this edge of a target, from the pose `to`. `None` if
    /// it would only spoil or repeat an attack that is already being made.
    pub fn gain_from_attack(
        &self,
        element: usize,
        target: usize,
        face: Face,
        to: Pose,
    ) -> Option<f32> {
        let battle = self.battle;
        let attacker = self.alone(element, to);
        let state = &battle.elements[target];
        let defender = self.alone(target, state.pose);

        if face == Face::Front {
            // He would fight better with an enemy at his front than with one on his flank alone.
            if state.is_engaged() {
                return None;
            }
            let others = |overlappers: [Option<usize>; 2]| {
                let overlappers = overlappers.into_iter().flatten();
                overlappers.filter(|&other| other != element).count()
            };
            let attacker = Fighter {
                overlaps: others(battle.overlappers(element, to)),
                ..attacker
            };
            let defender = Fighter {
                overlaps: others(battle.overlappers(target, state.pose)),
                ..self.supported(target, element)
            };
            return Some(ROUNDS_OF_COMBAT * self.gain(Approach::Charge, attacker, defender));
        }

        let front_rank = battle.rank_that_fights_for(target);
        match battle.frontal_foe(front_rank) {
            _ if battle.flankers_of(front_rank).next().is_some() => None,
            Some(friend) => Some(self.gain_from_surrounding(
                self.in_combat(friend, front_rank),
                self.in_combat(front_rank, friend),
            )),
            None => Some(self.gain_from_flank(attacker, defender)),
        }
    }

    /// The places beside and behind a friend in frontal combat from which an element would help
    /// him, each with what that would gain. Any help that it gives now is not counted twice.
    fn places_of_help(&self, element: usize, friend: usize, foe: usize) -> [(Pose, f32); 3] {
        let battle = self.battle;
        let pose = battle.elements[friend].pose;
        let mut ours = self.in_combat(friend, foe);
        let mut theirs = self.in_combat(foe, friend);
        if battle
            .overlappers(foe, theirs.pose)
            .contains(&Some(element))
        {
            theirs.overlaps -= 1;
        }
        if battle.behind(friend) == Some(element) {
            ours.support = Default::default();
        }

        let unaided = self.gain(Approach::Standing, ours, theirs);
        let with_help =
            |ours, theirs| ROUNDS_OF_HELP * (self.gain(Approach::Standing, ours, theirs) - unaided);
        let overlap = with_help(
            ours,
            Fighter {
                overlaps: theirs.overlaps + 1,
                ..theirs
            },
        );

        let rank = battle.roster.profiles[element].as_rear_rank();
        let support = battle
            .rules
            .tables
            .support(ours.troop, theirs.troop, std::iter::once(rank));
        let rear_support = if support.ranks > ours.support.ranks {
            with_help(Fighter { support, ..ours }, theirs)
        } else {
            0.0
        };
        [
            (pose.shifted(-FRONTAGE, 0.0), overlap),
            (pose.shifted(FRONTAGE, 0.0), overlap),
            (pose.shifted(0.0, -battle.depth(friend)), rear_support),
        ]
    }

    /// The friends in frontal combat within so many paces of a pose, each with his foe.
    fn fights_near(
        &self,
        element: usize,
        pose: Pose,
        paces: f32,
    ) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        let battle = self.battle;
        battle
            .side_near(battle.team(element), pose.front, paces)
            .filter_map(|friend| Some((friend, battle.frontal_foe(friend)?)))
    }

    /// What an element gains for its friends by standing at a pose.
    fn help_given_at(&self, element: usize, pose: Pose) -> f32 {
        self.fights_near(element, pose, FRONTAGE + TOUCHING)
            .flat_map(|(friend, foe)| self.places_of_help(element, friend, foe))
            .filter(|(place, _)| place.is_at(pose))
            .map(|(_, gain)| gain)
            .sum()
    }

    /// Suggests each move of up to so many `paces` that would overlap an enemy or support a friend.
    pub fn consider_helping(&mut self, element: usize, paces: f32) {
        let pose = self.battle.elements[element].pose;
        let mut cost_of_leaving = None;

        for (friend, foe) in self.fights_near(element, pose, paces + FRONTAGE) {
            for (place, gain) in self.places_of_help(element, friend, foe) {
                // An enemy straight ahead of the place would make it a fight, and not an overlap.
                let is_useful = gain > 0.0
                    && place.front.distance(pose.front) <= paces
                    && !place.is_at(pose)
                    && self.battle.has_room(element, place, &[])
                    && self.enemy_ahead(place, TOUCHING).is_none();
                if is_useful {
                    let leaving = *cost_of_leaving
                        .get_or_insert_with(|| self.cost_of_leaving(element, false));
                    let score = gain - leaving - self.danger_at(element, place);
                    self.suggest(Body::Element(element), Order::To(place), score);
                }
            }
        }
    }

    /// Suggests that an element leave a frontal combat that it is losing, if it is the faster.
    pub fn consider_breaking_off(&mut self, element: usize) {
        let battle = self.battle;
        let Some(foe) = battle
            .frontal_foe(element)
            .filter(|_| battle.elements[element].is_on_field())
        else {
            return;
        };
        if self.speed(element) <= self.speed(foe) || battle.elements[element].this_bound.moved {
            return;
        }

        let gain = self.gain(
            Approach::Standing,
            self.in_combat(element, foe),
            self.in_combat(foe, element),
        );
        let score = self.plan.threshold - ROUNDS_OF_COMBAT * gain - LEAVING_A_GAP;
        self.suggest(Body::Element(element), Order::BreakOff, score);
    }

    /// Whether troops who are shot at should become impetuous, and not recoil.
    pub fn charges_shooter(&self, target: usize, shooter: usize) -> bool {
        let battle = self.battle;
        let profile = &battle.roster.profiles[target];
        let pose = battle.elements[target].pose;
        let gain = self.gain(
            Approach::Charge,
            self.alone(target, pose),
            self.supported(shooter, target),
        );
        let holds_its_ground = self.plan.line_to_hold(self.battle, target).is_some();

        // Troops who take no retreat marker lose nothing by giving ground.
        let loses_by_recoiling = battle.rules.takes_markers(profile.troop) && !holds_its_ground;
        profile.is_impetuous || gain > 0.0 || (loses_by_recoiling && !profile.is_general)
    }
}
