//! The orders that the DBM computer player considers for a group of elements (bases of figures):
//! to keep the line going forward, to hang back from a bad fight, or to wheel toward an enemy on
//! its flank. Each is suggested with a score, roughly in elements that it expects to gain. The
//! scores are rules of thumb. Distances are in paces, and turns in steps of 5°.

use super::Planner;
use crate::rules::dbm::battle::space::SLACK;
use crate::rules::dbm::battle::{Body, Order};
use crate::rules::dbm::{FRONTAGE, Heading, Kind, Pose, Trait};

/// How far ahead a group looks for its opponents.
const SIGHT: f32 = 1_300.0;
/// Skirmishers that will not fight stand this far from the enemy, and other troops half as far
/// again.
const STAND_OFF: f32 = 170.0;
/// A group considers turning about if the enemy is more than this many steps from dead ahead.
const TURN_ABOUT_BEYOND: i16 = 26;
/// The score of carrying on with momentum, which costs nothing and so comes before paid orders.
const MOMENTUM_SCORE: f32 = 10.0;
/// The score of stopping momentum that leads into a bad fight, which comes before all else.
const URGENT_STOP_SCORE: f32 = 20.0;

/// The scores of the ways to come at an enemy who is not straight ahead, before the group's weight.
const SEEKING_SCORE: f32 = 0.12;
const TURN_ABOUT_SCORE: f32 = 0.1;
const WHEEL_SCORE: f32 = 0.09;
/// The least score of a charge, and the usual scores of closing in and of skirmishers creeping up.
const CHARGE_SCORE: f32 = 0.2;
const CLOSING_SCORE: f32 = 0.16;
const CREEPING_SCORE: f32 = 0.05;
/// The score of halting to rally, for each member that has been pushed back.
const RALLY_SCORE: f32 = 0.05;

/// The fewest paces for which each kind of move is worth a PIP.
const SHORTEST_CHARGE: f32 = 5.0;
const SHORTEST_WHEEL: f32 = 10.0;
const SHORTEST_ADVANCE: f32 = 25.0;
const SHORTEST_CREEP: f32 = 30.0;

/// A group that is being considered.
#[derive(Clone, Copy)]
struct Group<'a> {
    body: Body,
    members: &'a [usize],
    /// The length of its full move.
    full_move: f32,
    /// Scales its scores, so that larger groups are ordered first.
    weight: f32,
}

/// An element of the front rank, and the enemy straight ahead of it.
struct Facing {
    element: usize,
    foe: usize,
    gap: f32,
}

impl Planner<'_> {
    /// Suggests orders for a body of these `members`, the first of which is its anchor.
    pub(super) fn consider_group(&mut self, body: Body, members: &[usize]) {
        let battle = self.battle;
        let anchor = members[0];
        let Some((target, distance)) = self.nearest_target(anchor) else {
            return;
        };

        let group = Group {
            body,
            members,
            full_move: battle.full_move(members),
            weight: (members.len() as f32).sqrt(),
        };
        let extent = battle.extent(members);
        let centre = battle.elements[anchor]
            .pose
            .shifted((extent.left + extent.right) / 2.0, extent.ahead);

        let mut facing = Vec::new();
        for &element in members {
            let pose = battle.elements[element].pose;
            let is_in_front_rank = centre.to_local(pose.front).y > -SLACK;
            if is_in_front_rank && let Some((foe, gap)) = self.enemy_ahead(element, pose, SIGHT) {
                facing.push(Facing { element, foe, gap });
            }
        }

        let gap = facing.iter().map(|pair| pair.gap).fold(f32::MAX, f32::min);
        let is_target_much_nearer = gap > 2.0 * distance + 4.0 * FRONTAGE;
        if facing.is_empty() || is_target_much_nearer {
            self.consider_seeking(group, centre, extent.width(), target);
        } else {
            // The nearest pairs will fight first.
            facing.retain(|pair| pair.gap <= gap + FRONTAGE);
            self.consider_closing(group, &facing, gap);
        }
    }

    /// Considers how a group with no enemy straight ahead can come at its `target`. `centre` is the
    /// middle of its front.
    fn consider_seeking(&mut self, group: Group, centre: Pose, width: f32, target: usize) {
        let target = self.battle.base(target).centre;
        let offset = centre.to_local(target);
        let beyond_flank = (offset.x.abs() - width).max(0.0);
        let is_well_ahead = offset.y > 1.5 * FRONTAGE + beyond_flank / 3.0;
        if is_well_ahead {
            self.consider_advancing(group, SEEKING_SCORE * group.weight);
            return;
        }

        let turn = centre.heading.steps_to(Heading::of(target - centre.front));
        if turn.abs() > TURN_ABOUT_BEYOND {
            self.suggest(group.body, Order::About, TURN_ABOUT_SCORE * group.weight);
        }

        let widest_wheel = (group.full_move / width / Heading::RADIANS_PER_STEP) as i16;
        let wheel = Order::Advance {
            wheel: turn.clamp(-widest_wheel, widest_wheel),
            paces: u16::MAX,
        };
        self.suggest_move(
            group.body,
            wheel,
            WHEEL_SCORE * group.weight,
            SHORTEST_WHEEL,
        );
        self.consider_holding(group, 0.0);
    }

    /// Considers whether a group should charge, approach or keep away from the enemies that it is
    /// `facing`, the nearest of whom is `gap` away.
    fn consider_closing(&mut self, group: Group, facing: &[Facing], gap: f32) {
        let battle = self.battle;
        let Group {
            body,
            members,
            full_move,
            weight,
        } = group;
        let fights = facing.len() as f32;
        let gain_in = |pair: &Facing| {
            let support = battle.support(pair.element, pair.foe).ranks;
            self.expected_gain(pair.element, pair.foe, support, 0)
        };
        let gain = facing.iter().map(gain_in).sum::<f32>() / fights;

        let kind = battle.roster.profiles[members[members.len() / 2]]
            .troop
            .kind;
        let stand_off = if kind.skirmishes() {
            STAND_OFF
        } else {
            1.5 * STAND_OFF
        };
        let reluctance = if kind == Kind::Psiloi { 0.05 } else { 0.0 };
        // A legion's later lines keep close behind its first, whatever lies beyond that.
        let is_later_line =
            |&member: &usize| battle.roster.profiles[member].maniple > Some(Trait::Hastati);
        let is_closing_up = members.iter().any(is_later_line) && gap > FRONTAGE / 4.0;

        if gain >= self.threshold + reluctance && gap <= full_move + 1.0 {
            let score = CHARGE_SCORE + (gain - self.threshold + 0.1) * fights;
            self.suggest_move(body, Order::AHEAD, score, SHORTEST_CHARGE);
        } else if gain >= self.threshold || is_closing_up || gap - full_move > stand_off {
            self.consider_advancing(group, (CLOSING_SCORE + gain.max(-0.05) / 2.0) * weight);
        } else if gap - stand_off > FRONTAGE && kind.skirmishes() {
            let approach = Order::Advance {
                wheel: 0,
                paces: (gap - stand_off) as u16,
            };
            self.suggest_move(body, approach, CREEPING_SCORE * weight, SHORTEST_CREEP);
            self.consider_holding(group, 0.0);
        } else {
            self.consider_holding(group, (self.threshold - gain) * fights);
        }
    }

    /// Suggests a move straight ahead. A full move gets this `score`, and a shorter one less.
    fn consider_advancing(&mut self, group: Group, score: f32) {
        let battle = self.battle;
        let anchor = battle.elements[group.members[0]];
        let advances_unordered = anchor.halt.is_none()
            && group
                .members
                .iter()
                .all(|&member| battle.is_impetuous(member));
        if advances_unordered {
            return;
        }

        let nearly_full = group.full_move - 1.0;
        if anchor.momentum.is_some() && !anchor.this_bound.moved {
            // The groups in front go first, so that those behind have room.
            let tie_break = anchor.pose.forwardness() / 1e4;
            self.suggest_move(
                group.body,
                Order::AHEAD,
                MOMENTUM_SCORE + tie_break,
                nearly_full,
            );
        } else {
            let full_score = if anchor.this_bound.moved {
                score / 3.0
            } else {
                score
            };
            self.suggest_move(group.body, Order::AHEAD, full_score, nearly_full);
            self.suggest_move(group.body, Order::AHEAD, score / 4.0, SHORTEST_ADVANCE);
        }
    }

    /// Suggests the orders that keep a group where it is. `harm` is what going on would cost.
    fn consider_holding(&mut self, group: Group, harm: f32) {
        let battle = self.battle;
        let Group { body, members, .. } = group;
        if battle.elements[members[0]].momentum.is_some() {
            let score = if harm > 0.0 { URGENT_STOP_SCORE } else { 0.001 };
            self.suggest(body, Order::Stop, score);
        }

        let with_markers = members
            .iter()
            .filter(|&&member| battle.elements[member].markers > 0)
            .count();
        let would_rush_in = harm > 0.0 && members.iter().any(|&member| battle.is_impetuous(member));
        if would_rush_in || with_markers > 0 {
            self.suggest_halt(body, harm.min(0.5) + RALLY_SCORE * with_markers as f32);
        }
    }
}
