//! How the DBM computer player handles a group of light horse that has no frontal fight worth
//! having. With a clear way ahead it rides round the enemy's flank, so that its elements (bases of
//! figures) can fall on his rear one by one. Otherwise it harasses him from outside his reach, and
//! withdraws before troops that could destroy it. Distances are in paces.

use super::front::{Facing, Group};
use super::planner::{Enemy, Planner};
use crate::rules::dbm::battle::Order;
use crate::rules::dbm::battle::matchups::Approach;
use crate::rules::dbm::{FIELD_SIZE, FRONTAGE, Face, Heading, Kind};

/// Light horse that ride round a flank make for a point this far behind the enemy.
const BEHIND_THE_ENEMY: f32 = 150.0;
/// They stop when an enemy is this near, and leave the attack to their single elements.
const STRIKING_DISTANCE: f32 = 170.0;
/// They withdraw from an enemy who could gain this much by coming at one of them.
const WITHDRAW_FROM: f32 = 0.2;
/// They keep this far outside such an enemy's reach.
const SAFETY_MARGIN: f32 = 20.0;
/// They withdraw no nearer than this to their own edge of the field.
const FROM_OWN_EDGE: f32 = 200.0;
/// The score of turning away from danger, and of riding on from it, before the group's weight.
const WITHDRAWING_SCORE: f32 = 0.2;

impl Planner<'_> {
    /// Suggests orders for a group of light horse, given those that it is `facing` and the
    /// `nearest` enemy.
    pub fn consider_skirmishing(&mut self, group: &Group, facing: &[Facing], nearest: Enemy) {
        let toward_own_edge = self
            .plan
            .half
            .pose(0.0, 0.0)
            .heading
            .turned(Heading::HALF_TURN);
        let enemy_offset = group.centre.to_local(nearest.pose.front);
        let is_withdrawing = group.centre.heading == toward_own_edge && enemy_offset.y < 0.0;
        let troops_ahead = facing
            .iter()
            .filter(|pair| self.kind(pair.foe.element) != Kind::Baggage)
            .min_by(|one, other| one.gap.total_cmp(&other.gap));

        match troops_ahead {
            _ if is_withdrawing => self.consider_riding_on(group, nearest, -enemy_offset.y),
            Some(pair) if pair.foe.pose.to_local(group.centre.front).y > 0.0 => {
                self.consider_harassing(group, facing, pair.gap);
            }
            _ => self.consider_outflanking(group, nearest),
        }
    }

    /// How far from an enemy the group must be, to be safe from him in his next bound. It is 0 if
    /// he could do it little harm.
    fn unsafe_distance(&self, group: &Group, enemy: Enemy) -> f32 {
        let riders = self.alone(group.typical, group.centre);
        let attacker = self.alone(enemy.element, group.centre.facing_edge(Face::Front, 0.0));
        if enemy.range > 0.0 {
            enemy.range + enemy.reach + SAFETY_MARGIN
        } else if self.gain(Approach::Charge, attacker, riders)
            > WITHDRAW_FROM - self.plan.threshold
        {
            enemy.reach + SAFETY_MARGIN
        } else {
            0.0
        }
    }

    /// How far the group can still go toward its own edge.
    fn room_to_withdraw(&self, group: &Group) -> f32 {
        FIELD_SIZE.y / 2.0 - FROM_OWN_EDGE - self.plan.half.paces_back(group.centre.front)
    }

    /// Suggests that a group come up to harassing range of the enemy, who is `gap` away, but no
    /// nearer than is safe. If he is already too near for that, it turns away.
    fn consider_harassing(&mut self, group: &Group, facing: &[Facing], gap: f32) {
        let harassing_range = f32::from(self.battle.rules.tables.distances.harassing);
        let mut paces = gap - harassing_range + SAFETY_MARGIN;
        let mut must_turn = false;
        let mut can_turn = self.room_to_withdraw(group) > group.full_move;
        for pair in facing {
            let unsafe_distance = self.unsafe_distance(group, pair.foe);
            if unsafe_distance > 0.0 {
                // Turning about takes a whole move, in which he comes on.
                let spare = pair.gap - unsafe_distance - pair.foe.reach;
                paces = paces.min(spare);
                must_turn |= spare < -SAFETY_MARGIN && pair.foe.reach < group.full_move;
            }
            can_turn &= pair.gap > pair.foe.reach;
        }

        if must_turn && can_turn {
            self.suggest(group.body, Order::About, WITHDRAWING_SCORE * group.weight);
        }
        self.consider_waiting(group, paces, WITHDRAW_FROM);
    }

    /// Suggests that a group with its back to the enemy, who is `gap` behind its front, ride on,
    /// wait, or turn to face him again.
    fn consider_riding_on(&mut self, group: &Group, nearest: Enemy, gap: f32) {
        let unsafe_distance = self.unsafe_distance(group, nearest);
        let room = self.room_to_withdraw(group);
        let is_pressed = gap < unsafe_distance + nearest.reach + FRONTAGE;
        let is_left_alone = gap > unsafe_distance + 3.0 * nearest.reach + group.full_move;

        if unsafe_distance == 0.0 || is_left_alone || (is_pressed && room < group.full_move) {
            self.suggest(group.body, Order::About, WITHDRAWING_SCORE * group.weight);
            self.consider_holding(group, WITHDRAW_FROM);
        } else if is_pressed {
            self.consider_advancing(group, WITHDRAWING_SCORE * group.weight);
        } else {
            self.consider_holding(group, WITHDRAW_FROM);
        }
    }

    /// Suggests that a group ride past the `nearest` enemy, and wheel in behind him.
    fn consider_outflanking(&mut self, group: &Group, nearest: Enemy) {
        let is_in_striking_distance = |&member: &usize| {
            let front = self.battle.elements[member].pose.front;
            front.distance(nearest.pose.front) < STRIKING_DISTANCE
                && nearest.pose.to_local(front).y < 0.0
        };
        if group.members.iter().any(is_in_striking_distance) {
            return self.consider_holding(group, WITHDRAW_FROM);
        }

        let objective = nearest.pose.point(0.0, -BEHIND_THE_ENEMY);
        self.consider_seeking(group, objective);
    }
}
