//! A group of elements (bases of figures) as the DBM computer player sees it, and the plain moves
//! that he can suggest for one: to advance, to make for a point, or to stay. Distances are in
//! paces, and turns in steps of 5°.

use glam::Vec2;

use super::planner::{Enemy, Planner};
use crate::rules::dbm::battle::space::SLACK;
use crate::rules::dbm::battle::{Body, Order};
use crate::rules::dbm::{FRONTAGE, Face, Heading, Kind, Pose, Post};

/// How far ahead a group looks for its opponents.
const SIGHT: f32 = 1_300.0;
/// A group considers turning about if its objective is more than this many steps from dead ahead.
const TURN_ABOUT_BEYOND: i16 = 26;

/// The score of carrying on with momentum, which costs nothing and so comes before paid orders.
const MOMENTUM_SCORE: f32 = 10.0;
/// The score of stopping momentum that leads into harm, which comes before all else.
const URGENT_STOP_SCORE: f32 = 20.0;
/// The score of stopping momentum that leads nowhere, which comes after any useful order.
const LAST_STOP_SCORE: f32 = 0.011;
/// The scores of the ways to make for a point, before the group's weight.
const SEEKING_SCORE: f32 = 0.13;
const TURN_ABOUT_SCORE: f32 = 0.15;
const WHEEL_SCORE: f32 = 0.04;
/// The score of halting to rally, for each member that has been pushed back.
const GROUP_RALLY_SCORE: f32 = 0.05;

/// The share of the danger to its flanks that counts against a group's move.
const GROUP_WARINESS: f32 = 1.72;

/// A group does not move on while one of its elements has an attack that scores this much.
const DECISIVE: f32 = 0.38;
/// The fewest paces for which each kind of move is worth a PIP.
const SHORTEST_WHEEL: f32 = 10.0;
const SHORTEST_ADVANCE: f32 = 25.0;

/// A group that is being considered.
pub struct Group<'a> {
    pub body: Body,
    pub members: &'a [usize],
    /// An element that stands for them all, and its kind.
    pub typical: usize,
    pub kind: Kind,
    pub post: Post,
    /// The middle of its front.
    pub centre: Pose,
    pub width: f32,
    /// The length of its full move.
    pub full_move: f32,
    /// Scales its scores, so that larger groups are ordered first.
    pub weight: f32,
}

/// An element of the front rank, and the enemy straight ahead of it.
#[derive(Clone, Copy)]
pub struct Facing {
    pub element: usize,
    pub foe: Enemy,
    pub gap: f32,
}

impl Planner<'_> {
    pub fn group<'a>(&self, body: Body, members: &'a [usize]) -> Group<'a> {
        let battle = self.battle;
        let extent = battle.extent(members);
        let typical = members.iter().copied().max().unwrap_or(body.anchor());
        Group {
            body,
            members,
            typical,
            kind: self.kind(typical),
            post: battle.roster.groups[battle.roster.profiles[typical].group].post,
            centre: battle.elements[body.anchor()]
                .pose
                .shifted(extent.left.midpoint(extent.right), extent.ahead),
            width: extent.width(),
            full_move: battle.full_move(members),
            weight: (members.len() as f32).sqrt(),
        }
    }

    /// Each element of a group's front rank that has an enemy ahead.
    pub fn facing(&self, group: &Group) -> Vec<Facing> {
        let mut facing = Vec::new();
        for &element in group.members {
            let pose = self.battle.elements[element].pose;
            let is_in_front_rank = group.centre.to_local(pose.front).y > -SLACK;
            if is_in_front_rank && let Some((foe, gap)) = self.enemy_ahead(pose, SIGHT) {
                facing.push(Facing { element, foe, gap });
            }
        }
        facing
    }

    /// Considers how a group can make for a point: straight on until it is nearly level, and then
    /// by wheeling or turning about.
    pub fn consider_seeking(&mut self, group: &Group, objective: Vec2) {
        let offset = group.centre.to_local(objective);
        let beyond_flank = (offset.x.abs() - group.width).max(0.0);
        if offset.y > 1.5 * FRONTAGE + beyond_flank / 3.0 {
            self.consider_advancing(group, SEEKING_SCORE * group.weight);
        } else {
            self.consider_turning_toward(group, objective);
        }
    }

    /// Suggests that a group wheel or turn about, toward a point.
    pub fn consider_turning_toward(&mut self, group: &Group, point: Vec2) {
        let turn = group
            .centre
            .heading
            .steps_to(Heading::of(point - group.centre.front));
        if turn.abs() > TURN_ABOUT_BEYOND {
            self.suggest(group.body, Order::About, TURN_ABOUT_SCORE * group.weight);
        }

        self.suggest_wheel(group, turn, WHEEL_SCORE);
    }

    /// Suggests that a group wheel as much of a turn as it can, and go on with the rest of its
    /// move.
    pub fn suggest_wheel(&mut self, group: &Group, turn: i16, score: f32) {
        let widest_wheel = (group.full_move / group.width / Heading::RADIANS_PER_STEP) as i16;
        let wheel = Order::Advance {
            wheel: turn.clamp(-widest_wheel, widest_wheel),
            paces: u16::MAX,
        };
        self.suggest_move(group.body, wheel, score * group.weight, SHORTEST_WHEEL);
        // If there is no room for that, a slight wheel and a short move may make some.
        let slight = Order::Advance {
            wheel: turn.signum(),
            paces: (group.full_move / 2.0) as u16,
        };
        self.suggest_move(
            group.body,
            slight,
            score * group.weight / 3.0,
            SHORTEST_ADVANCE,
        );
        self.consider_holding(group, 0.0);
    }

    /// The danger that a group's two flanks would run into, if it went so many paces ahead.
    pub fn exposure(&self, group: &Group, paces: f32) -> f32 {
        let to_end = (group.width - FRONTAGE) / 2.0;
        let added = |(sideways, face): (f32, Face)| {
            let danger = |ahead| {
                self.danger_to_flank(group.typical, group.centre.shifted(sideways, ahead), face)
            };
            danger(paces) - danger(0.0)
        };
        self.plan.wariness
            * GROUP_WARINESS
            * [(-to_end, Face::Left), (to_end, Face::Right)]
                .map(added)
                .iter()
                .sum::<f32>()
    }

    /// Suggests a move straight ahead. A full move gets this `score`, and a shorter one less.
    pub fn consider_advancing(&mut self, group: &Group, score: f32) {
        let battle = self.battle;
        let anchor = battle.elements[group.body.anchor()];
        let advances_unordered = anchor.halt.is_none()
            && group
                .members
                .iter()
                .all(|&member| battle.is_impetuous(member));
        if advances_unordered {
            return;
        }

        let harm = self.exposure(group, group.full_move);
        if harm > score {
            return self.consider_holding(group, harm - score);
        }

        let nearly_full = group.full_move - 1.0;
        if anchor.momentum.is_some() && !anchor.this_bound.moved {
            if self.best_score_alone(group.members) > DECISIVE {
                return;
            }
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
    pub fn consider_holding(&mut self, group: &Group, harm: f32) {
        let battle = self.battle;
        if battle.elements[group.body.anchor()].momentum.is_some() {
            let score = if harm > 0.0 {
                URGENT_STOP_SCORE
            } else {
                LAST_STOP_SCORE
            };
            self.suggest(group.body, Order::Stop, score);
        }

        let members = || group.members.iter().copied();
        let with_markers = members()
            .filter(|&member| battle.elements[member].markers > 0)
            .count();
        let would_rush_in = harm > 0.0 && members().any(|member| battle.is_impetuous(member));
        let for_restraint = if would_rush_in { harm.min(0.5) } else { 0.0 };
        self.suggest_halt(
            group.body,
            for_restraint + GROUP_RALLY_SCORE * with_markers as f32,
        );
    }
}
