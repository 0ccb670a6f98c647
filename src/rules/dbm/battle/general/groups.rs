//! The orders that the DBM computer player considers for a group of elements (bases of figures):
//! to keep the line going forward, to charge, to hold a hill or hang back from a bad fight, to
//! dismount, or to wheel toward the enemy. Each is suggested with a score, roughly in elements that
//! it expects to gain. Distances are in paces, and turns in steps of 5°.

use super::appraisal::Fighter;
use super::front::{Facing, Group};
use super::planner::Planner;
use crate::rules::dbm::battle::matchups::Approach;
use crate::rules::dbm::battle::{Body, Order};
use crate::rules::dbm::{FRONTAGE, Face, Kind, Post, Trait, Troop};

/// Troops that will not charge stand this far beyond the enemy's reach.
const STAND_OFF: f32 = 60.0;
/// A reserve stays this far from the enemy, until it is needed.
const RESERVE_DISTANCE: f32 = 300.0;
/// Skirmishers stand this far ahead of a line that holds a hill.
const SCREEN_AHEAD: f32 = 140.0;

/// The least score of a charge, and the usual score of closing in.
const CHARGE_SCORE: f32 = 0.2;
const CLOSING_SCORE: f32 = 0.16;
/// The score of moving up to where the group should wait.
const CREEPING_SCORE: f32 = 0.06;

/// What each kind of troops must expect to gain beyond the threshold, before it charges.
const PSILOI_RELUCTANCE: f32 = 0.05;
const SHOOTERS_RELUCTANCE: f32 = 0.15;
const DEFENDERS_RELUCTANCE: f32 = 0.2;
/// Knights dismount if they would gain this much more on foot, and would lose on horseback.
const DISMOUNTING_MARGIN: f32 = 0.15;
const DISMOUNTING_SCORE: f32 = 30.0;

/// The fewest paces for which a charge, or a move to a place to wait, is worth a PIP.
const SHORTEST_CHARGE: f32 = 5.0;
const SHORTEST_CREEP: f32 = 30.0;

impl Planner<'_> {
    /// Suggests orders for a body of these `members`, the first of which is its anchor.
    pub fn consider_group(&mut self, body: Body, members: &[usize]) {
        let group = self.group(body, members);
        let Some((nearest, distance)) = self.nearest_enemy(group.centre.front) else {
            return;
        };

        let mut facing = self.facing(&group);
        let gap = facing.iter().map(|pair| pair.gap).fold(f32::MAX, f32::min);
        if self.consider_dismounting(&group, &facing) {
            return;
        }
        // The nearest pairs will fight first.
        facing.retain(|pair| pair.gap <= gap + FRONTAGE);

        let is_enemy_ahead = !facing.is_empty() && gap <= 2.0 * distance + 4.0 * FRONTAGE;
        let gain = self.gain_from_charge(&facing);
        if group.kind == Kind::LightHorse && !(is_enemy_ahead && gain >= self.plan.threshold) {
            self.consider_skirmishing(&group, &facing, nearest);
        } else if is_enemy_ahead {
            self.consider_closing(&group, &facing, gap, gain);
        } else if self.room_before_line_to_hold(&group).is_some() && distance > RESERVE_DISTANCE {
            self.consider_waiting(&group, f32::MAX, 0.0);
        } else {
            self.consider_seeking(&group, self.battle.base(nearest.element).centre);
        }
    }

    /// What each element of a front rank would gain by charging, on average.
    fn gain_from_charge(&self, facing: &[Facing]) -> f32 {
        let gains = facing.iter().map(|pair| self.gain_as(pair, None));
        gains.sum::<f32>() / facing.len().max(1) as f32
    }

    /// What an element would gain by charging the enemy ahead, mounted or else `on_foot`.
    fn gain_as(&self, pair: &Facing, on_foot: Option<Troop>) -> f32 {
        let foe = pair.foe.element;
        let supported = self.supported(pair.element, foe);
        let attacker = Fighter {
            troop: on_foot.unwrap_or(supported.troop),
            pose: pair.foe.pose.facing_edge(Face::Front, 0.0),
            ..supported
        };
        self.gain(
            Approach::Charge,
            attacker,
            self.supported(foe, pair.element),
        )
    }

    /// Suggests that knights dismount, if that suits the enemy ahead. Returns whether it did so.
    fn consider_dismounting(&mut self, group: &Group, facing: &[Facing]) -> bool {
        let battle = self.battle;
        let mut mounted = 0.0;
        let mut on_foot = 0.0;
        for pair in facing {
            if let Some(troop) = battle.on_foot(pair.element) {
                mounted += self.gain_as(pair, None);
                on_foot += self.gain_as(pair, Some(troop));
            }
        }

        let margin = DISMOUNTING_MARGIN * facing.len() as f32;
        let dismounts = mounted < 0.0
            && on_foot - mounted > margin
            && battle.plan(group.body, Order::Dismount).is_ok();
        if dismounts {
            self.suggest(group.body, Order::Dismount, DISMOUNTING_SCORE);
        }
        dismounts
    }

    /// How far a group may advance before it reaches the line that its army means to hold. `None`
    /// if the army holds none.
    fn room_before_line_to_hold(&self, group: &Group) -> Option<f32> {
        let ahead_of_line = if group.post == Post::Screen {
            SCREEN_AHEAD
        } else {
            0.0
        };
        let line = self.plan.line_to_hold? - ahead_of_line;
        Some(self.plan.half.paces_back(group.centre.front) - line)
    }

    /// Considers whether a group should charge, approach or keep away from the enemies that it is
    /// `facing`. The nearest of them is `gap` away, and a charge would have this `gain`.
    fn consider_closing(&mut self, group: &Group, facing: &[Facing], gap: f32, gain: f32) {
        let battle = self.battle;
        let range = f32::from(battle.roster.profiles[group.typical].range);
        let is_outshot = facing
            .iter()
            .any(|pair| pair.gap <= pair.foe.range && pair.gap > range);
        let is_defending = self.plan.line_to_hold.is_some() && !is_outshot;

        let reluctance = match group.kind {
            _ if is_defending => DEFENDERS_RELUCTANCE,
            _ if range > 0.0 => SHOOTERS_RELUCTANCE,
            Kind::Psiloi => PSILOI_RELUCTANCE,
            _ => 0.0,
        };
        let advantage = gain - self.plan.threshold - reluctance;
        let is_eager = advantage >= 0.0 || is_outshot;
        let fights = facing.len() as f32;

        // A legion's later lines keep close behind its first, whatever lies beyond that.
        let is_later_line = battle.roster.profiles[group.typical].maniple > Some(Trait::Hastati);
        let is_closing_up = is_later_line && gap > FRONTAGE / 4.0 && !is_defending;

        let enemy_reach = facing.iter().map(|pair| pair.foe.reach).fold(0.0, f32::max);
        let distance_to_wait = match group.post {
            _ if range > 0.0 => range - 10.0,
            Post::Reserve if !is_eager => RESERVE_DISTANCE,
            _ => enemy_reach + STAND_OFF,
        };

        if is_eager && gap <= group.full_move + 1.0 {
            let score = CHARGE_SCORE + (advantage.max(0.0) + 0.1) * fights;
            self.suggest_move(group.body, Order::AHEAD, score, SHORTEST_CHARGE);
        } else if (is_eager && !is_defending && range == 0.0) || is_closing_up {
            self.consider_advancing(
                group,
                (CLOSING_SCORE + gain.max(-0.05) / 2.0) * group.weight,
            );
        } else {
            self.consider_waiting(group, gap - distance_to_wait, -advantage * fights);
        }
    }

    /// Suggests that a group go up to so many paces on, though not beyond the line that its army
    /// holds, and wait there. `harm` is what going farther would cost.
    pub fn consider_waiting(&mut self, group: &Group, paces: f32, harm: f32) {
        let paces = self
            .room_before_line_to_hold(group)
            .map_or(paces, |room| room.min(paces));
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
        self.consider_holding(group, harm.max(0.05));
    }
}
