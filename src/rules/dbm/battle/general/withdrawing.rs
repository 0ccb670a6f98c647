//! How the DBM computer player handles light horse and cavalry who face troops that they should not
//! charge. They harass the enemy from outside his reach and his bowshot. When he comes on they turn
//! away and ride off, and when he stops they turn to face him again. Distances are in paces.

use super::front::{Facing, Group};
use super::planner::{Enemy, Planner};
use crate::rules::dbm::battle::Order;
use crate::rules::dbm::battle::matchups::Approach;
use crate::rules::dbm::{FIELD_SIZE, FRONTAGE, Face, Heading};

/// They withdraw from an enemy who could gain this much by charging one of them, at the start of a
/// battle.
const WITHDRAWAL_THRESHOLD: f32 = 0.04;
/// How far withdrawing troops keep outside such an enemy's reach, and inside their own range.
const MARGIN: f32 = 20.0;
/// Turning about takes a whole move, so they allow an advancing enemy this many more of his own.
const MOVES_TO_TURN: f32 = 0.81;
/// The nearest that troops withdraw to their own edge of the field.
const FROM_OWN_EDGE: f32 = 250.0;
/// How many of his moves beyond the safe distance an enemy is, when troops turn back toward him.
const MOVES_TO_BE_LEFT_ALONE: f32 = 4.0;
/// The score of turning away from danger, and of riding on from it, before the group's weight.
const WITHDRAWING_SCORE: f32 = 0.06;

impl Planner<'_> {
    /// How far from an enemy the group must be, to be safe from him in his next bound (turn).
    /// `None` if he could do it little harm.
    fn safe_distance(&self, group: &Group, enemy: Enemy) -> Option<f32> {
        let battle = self.battle;
        let state = &battle.elements[enemy.element];
        let is_advancing = state.momentum.is_some()
            || (battle.is_impetuous(enemy.element) && state.halt.is_none());
        let his_move = if is_advancing { enemy.reach } else { 0.0 };
        if enemy.range > 0.0 {
            return Some(enemy.range + his_move + MARGIN);
        }

        let riders = self.alone(group.typical, group.centre);
        let attacker = self.alone(enemy.element, group.centre.facing_edge(Face::Front, 0.0));
        let his_gain = self.gain(Approach::Charge, attacker, riders);
        (his_gain > WITHDRAWAL_THRESHOLD - self.plan.threshold)
            .then_some(enemy.reach + MOVES_TO_TURN * his_move + MARGIN)
    }

    /// Whether the group could make another full move toward its own edge.
    fn has_room_to_withdraw(&self, group: &Group) -> bool {
        let paces_back = self.plan.half.paces_back(group.centre.front);
        paces_back + group.full_move < FIELD_SIZE.y / 2.0 - FROM_OWN_EDGE
    }

    /// Suggests that a group come up to harassing range of the enemy, who is `gap` away, but no
    /// nearer than is safe. If he is already too near for that, it turns away.
    pub fn consider_harassing(&mut self, group: &Group, facing: &[Facing], gap: f32) {
        let harassing_range = f32::from(self.battle.rules.tables.distances.harassing);
        let mut paces = gap - harassing_range + MARGIN;
        let mut is_too_near = false;
        for pair in facing {
            if let Some(safe_distance) = self.safe_distance(group, pair.foe) {
                let spare = pair.gap - safe_distance;
                paces = paces.min(spare);
                is_too_near |= spare < -MARGIN && pair.foe.reach < group.full_move;
            }
        }

        // It is worse to be caught with its back turned than to stand.
        let would_be_caught = facing.iter().any(|pair| pair.gap <= pair.foe.reach);
        if is_too_near && !would_be_caught && self.has_room_to_withdraw(group) {
            self.suggest(group.body, Order::About, WITHDRAWING_SCORE * group.weight);
        }
        self.consider_waiting(group, paces, WITHDRAWING_SCORE);
    }

    /// Whether a group faces its own edge, with the `nearest` enemy behind it.
    pub fn is_withdrawing(&self, group: &Group, nearest: Enemy) -> bool {
        let forward = self.plan.half.pose(0.0, 0.0).heading;
        group.centre.heading == forward.turned(Heading::HALF_TURN)
            && group.centre.to_local(nearest.pose.front).y < 0.0
    }

    /// Suggests that a group with its back to the `nearest` enemy ride on, wait, or turn to face
    /// him again.
    pub fn consider_riding_on(&mut self, group: &Group, nearest: Enemy) {
        let gap = group.centre.front.distance(nearest.pose.front) - 2.0 * FRONTAGE;
        let spare = self.safe_distance(group, nearest).map(|safe| gap - safe);
        let is_pressed = spare.is_some_and(|spare| spare < 0.0);
        let is_left_alone =
            spare.is_none_or(|spare| spare > MOVES_TO_BE_LEFT_ALONE * nearest.reach);

        let score = WITHDRAWING_SCORE * group.weight;
        if is_pressed && self.has_room_to_withdraw(group) {
            return self.consider_advancing(group, score);
        }
        if is_pressed || is_left_alone {
            self.suggest(group.body, Order::About, score);
        }
        self.consider_holding(group, WITHDRAWING_SCORE);
    }
}
