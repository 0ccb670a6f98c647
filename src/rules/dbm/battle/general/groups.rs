//! The orders that the DBM computer player considers for a group of elements (bases of figures):
//! to keep the line going forward, to charge, to hold a hill, or to hang back from a bad fight.
//! Each is suggested with a score, roughly in elements that it expects to gain. Distances are in
//! paces.

use super::front::{Facing, Group};
use super::planner::Planner;
use crate::rules::dbm::battle::{Body, Order};
use crate::rules::dbm::{FRONTAGE, Kind, Post, Trait};

/// Troops that will not charge stand this far beyond the enemy's reach.
const STAND_OFF: f32 = 200.0;
/// A reserve stays this far from the enemy, until it is needed.
const RESERVE_DISTANCE: f32 = 260.0;
/// Shooters come this far inside their range.
const INSIDE_RANGE: f32 = 10.0;
/// Skirmishers stand this far ahead of a line that holds a hill.
const SCREEN_AHEAD: f32 = 140.0;
/// A group that holds its ground turns on an enemy beside it only when he is this near.
const INTRUSION: f32 = 350.0;

/// A line of a legion follows an earlier one that is this near.
const LEGION_DEPTH: f32 = 350.0;

/// The score of closing in, and of moving up to where the group should wait, before its weight.
const CLOSING_SCORE: f32 = 0.15;
const CREEPING_SCORE: f32 = 0.06;
/// The least score of keeping impetuous troops where they should wait.
const RESTRAINT_SCORE: f32 = 0.05;
/// Cavalry withdraw from a fight that falls this far short of being worth a charge.
const CAVALRY_WITHDRAW: f32 = 0.2;

/// The fewest paces for which a move to a place to wait is worth a PIP.
const SHORTEST_CREEP: f32 = 30.0;

impl Planner<'_> {
    /// Suggests orders for a body of these `members`, the first of which is its anchor.
    pub fn consider_group(&mut self, body: Body, members: &[usize]) {
        let group = self.group(body, members);
        let Some((nearest, distance)) = self.nearest_enemy(group.centre.front) else {
            return;
        };
        if let Some(room) = self.room_behind_earlier_line(&group) {
            return self.consider_closing_up(&group, room);
        }
        let mut facing = self.facing(&group);
        if self.consider_dismounting(&group, &facing) {
            return;
        }
        self.consider_wheeling_into_contact(&group, nearest, distance);

        // The nearest pairs will fight first, unless another enemy is much nearer than they are.
        let gap = facing.iter().map(|pair| pair.gap).fold(f32::MAX, f32::min);
        facing.retain(|pair| pair.gap <= gap + FRONTAGE);
        let is_enemy_ahead = gap <= 2.0 * distance + 4.0 * FRONTAGE;
        let advantage = is_enemy_ahead.then(|| self.advantage_of_charge(&group, &facing));

        let evades = match group.kind {
            Kind::LightHorse => advantage.is_none_or(|advantage| advantage < 0.0),
            Kind::Cavalry => advantage.is_some_and(|advantage| advantage < -CAVALRY_WITHDRAW),
            _ => false,
        };
        let can_withdraw = matches!(group.kind, Kind::LightHorse | Kind::Cavalry);

        match advantage {
            _ if can_withdraw && self.is_withdrawing(&group, nearest) => {
                self.consider_riding_on(&group, nearest);
            }
            _ if evades && self.is_way_barred(&group, &facing) => {
                self.consider_harassing(&group, &facing, gap);
            }
            Some(advantage) if !evades => self.consider_closing(&group, &facing, gap, advantage),
            _ if self.plan.line_to_hold(self.battle, group.typical).is_some()
                && distance > INTRUSION =>
            {
                self.consider_waiting(&group, f32::MAX, 0.0);
            }
            _ if group.kind == Kind::LightHorse => self.consider_outflanking(&group, nearest),
            _ => self.consider_seeking(&group, self.battle.base(nearest.element).centre),
        }
    }

    /// For a later line of a legion, how far it is from an earlier line that stands ahead of it.
    fn room_behind_earlier_line(&self, group: &Group) -> Option<f32> {
        let battle = self.battle;
        let line = battle.roster.profiles[group.typical]
            .maniple
            .filter(|&line| line > Trait::Hastati)?;
        let room_behind = |friend: usize| {
            let state = &battle.elements[friend];
            let offset = group.centre.to_local(state.pose.front);
            let is_earlier = battle.roster.profiles[friend]
                .maniple
                .is_some_and(|other| (Trait::Hastati..line).contains(&other));
            let is_ahead = offset.y > 0.0 && offset.x.abs() < group.width / 2.0;
            let is_about_to_move = state.momentum.is_some() && !state.this_bound.moved;
            let its_move = if is_about_to_move {
                group.full_move
            } else {
                0.0
            };
            (is_earlier && is_ahead).then(|| offset.y - battle.depth(friend) + its_move)
        };
        let friends =
            battle.side_near(battle.team(group.typical), group.centre.front, LEGION_DEPTH);
        friends.filter_map(room_behind).min_by(f32::total_cmp)
    }

    /// Suggests that a later line of a legion keep close behind the one ahead, with so much `room`
    /// between them, so that it can relieve that line. It never passes through it.
    fn consider_closing_up(&mut self, group: &Group, room: f32) {
        if room >= group.full_move - 1.0 {
            return self.consider_advancing(group, CLOSING_SCORE * group.weight);
        }
        let order = Order::Advance {
            wheel: 0,
            paces: room as u16,
        };
        self.suggest_move(
            group.body,
            order,
            CREEPING_SCORE * group.weight,
            SHORTEST_CREEP,
        );
        self.consider_holding(group, RESTRAINT_SCORE);
    }

    /// Whether any of those that a group is `facing` are troops who have it to their front.
    fn is_way_barred(&self, group: &Group, facing: &[Facing]) -> bool {
        facing.iter().any(|pair| {
            self.kind(pair.foe.element) != Kind::Baggage
                && pair.foe.pose.to_local(group.centre.front).y > 0.0
        })
    }

    /// Considers whether a group should charge, approach or keep away from the enemies that it is
    /// `facing`. The nearest of them is `gap` away, and a charge would have this `advantage`.
    fn consider_closing(&mut self, group: &Group, facing: &[Facing], gap: f32, advantage: f32) {
        let profile = &self.battle.roster.profiles[group.typical];
        let range = f32::from(profile.range);
        let is_outshot = facing
            .iter()
            .any(|pair| pair.gap <= pair.foe.range && pair.gap > range);
        let is_eager = advantage >= 0.0 || is_outshot;
        let is_defending =
            self.plan.line_to_hold(self.battle, group.typical).is_some() && !is_outshot;

        if is_eager && gap <= group.full_move + 1.0 {
            self.suggest_charge(group, Order::AHEAD, advantage * facing.len() as f32);
        } else if is_eager && !is_defending && range == 0.0 {
            self.consider_advancing(group, CLOSING_SCORE * group.weight);
        } else {
            let enemy_reach = facing.iter().map(|pair| pair.foe.reach).fold(0.0, f32::max);
            let distance_to_wait = match group.post {
                _ if range > 0.0 => range - INSIDE_RANGE,
                Post::Reserve => RESERVE_DISTANCE,
                _ => enemy_reach + STAND_OFF,
            };
            self.consider_waiting(
                group,
                gap - distance_to_wait,
                -advantage * facing.len() as f32,
            );
        }
    }

    /// Suggests that a group go up to so many paces on, though not beyond the line that its army
    /// holds, and wait there. `harm` is what going farther would cost.
    pub fn consider_waiting(&mut self, group: &Group, mut paces: f32, harm: f32) {
        if let Some(line) = self.plan.line_to_hold(self.battle, group.typical) {
            let ahead_of_line = if group.post == Post::Screen {
                SCREEN_AHEAD
            } else {
                0.0
            };
            let behind_line = self.plan.half.paces_back(group.centre.front) - line;
            let room = if group.post == Post::Reserve {
                behind_line - RESERVE_DISTANCE
            } else {
                behind_line + ahead_of_line
            };
            paces = paces.min(room);
        }
        if paces >= group.full_move {
            return self.consider_advancing(group, CLOSING_SCORE * group.weight);
        }

        if paces > SHORTEST_CREEP {
            let order = Order::Advance {
                wheel: 0,
                paces: paces as u16,
            };
            self.suggest_move(
                group.body,
                order,
                CREEPING_SCORE * group.weight,
                SHORTEST_CREEP,
            );
        }
        self.consider_holding(group, harm.max(RESTRAINT_SCORE));
    }
}
