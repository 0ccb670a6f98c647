//! Gathers the orders that the DBM computer player might give to one command, and picks the best.
//! The modules beside this one add the methods that suggest each kind of order.
//!
//! A score is roughly the number of elements (bases of figures) that an order is expected to gain.
//! PIPs are the points that pay for orders, and distances are in paces.

use std::cell::OnceCell;

use glam::Vec2;

use super::plan::Plan;
use crate::rules::Team;
use crate::rules::dbm::battle::space::SLACK;
use crate::rules::dbm::battle::{Battle, Body, Choice, Order};
use crate::rules::dbm::{Base, Change, Drill, FRONTAGE, Face, Kind, Pose};

/// An order that scores less than this for each PIP is not worth giving.
const LEAST_SCORE: f32 = 0.005;

/// An order that might be given.
#[derive(Clone, Copy)]
struct Candidate {
    body: Body,
    order: Order,
    /// The score for each PIP that it is likely to cost.
    score: f32,
    /// The order is dropped if the move would be shorter than this, and meet no enemy.
    least_paces: f32,
}

/// An enemy element that is on the field and not demoralised.
#[derive(Clone, Copy)]
pub struct Enemy {
    pub element: usize,
    pub pose: Pose,
    /// How far it can move in its next bound (turn). It is 0 if it is fighting.
    pub reach: f32,
    /// How far it can shoot. It is 0 if it is fighting, or has no such weapons.
    pub range: f32,
}

/// The candidates for one decision, and what is known about the field.
pub struct Planner<'a> {
    pub battle: &'a Battle,
    pub plan: Plan,
    pub enemies: Vec<Enemy>,
    /// The base of every element on the field.
    bases: OnceCell<Vec<(usize, Base)>>,
    /// For each element, whether each of its edges has room for an attacker, in the order of
    /// `Face::ALL`.
    open_faces: Vec<OnceCell<[bool; 4]>>,
    candidates: Vec<Candidate>,
}

impl<'a> Planner<'a> {
    pub fn new(battle: &'a Battle, team: Team, command: usize) -> Self {
        let enemy = |element: usize| {
            let state = &battle.elements[element];
            let profile = &battle.roster.profiles[element];
            let if_free = |paces: u16| {
                if state.is_engaged() {
                    0.0
                } else {
                    paces.into()
                }
            };
            Enemy {
                element,
                pose: state.pose,
                reach: if_free(profile.good_going_move()),
                range: if_free(profile.range),
            }
        };
        let enemies = battle
            .side(team.other())
            .filter(|&element| !battle.is_demoralised(element));

        Self {
            battle,
            plan: Plan::new(battle, team, command),
            enemies: enemies.map(enemy).collect(),
            bases: OnceCell::new(),
            open_faces: vec![OnceCell::new(); battle.elements.len()],
            candidates: Vec::new(),
        }
    }

    /// A planner for the command that an element belongs to.
    pub fn for_element(battle: &'a Battle, element: usize) -> Self {
        let profile = &battle.roster.profiles[element];
        Self::new(battle, profile.team, profile.command)
    }

    pub fn kind(&self, element: usize) -> Kind {
        self.battle.roster.profiles[element].troop.kind
    }

    /// An element's move in good going.
    pub fn speed(&self, element: usize) -> f32 {
        self.battle.roster.profiles[element]
            .good_going_move()
            .into()
    }

    /// The nearest enemy troops to a point, and their distance. Baggage is not counted.
    pub fn nearest_enemy(&self, point: Vec2) -> Option<(Enemy, f32)> {
        let mut nearest = None;
        let mut least = f32::MAX;
        for enemy in &self.enemies {
            let squared = enemy.pose.front.distance_squared(point);
            if squared < least && self.kind(enemy.element) != Kind::Baggage {
                nearest = Some(enemy);
                least = squared;
            }
        }
        nearest.map(|&enemy| (enemy, least.sqrt()))
    }

    /// The enemy that an element at this pose would walk into within so many paces, and its
    /// distance.
    pub fn enemy_ahead(&self, pose: Pose, paces: f32) -> Option<(Enemy, f32)> {
        self.enemies
            .iter()
            .filter_map(|&enemy| {
                let offset = pose.to_local(enemy.pose.front);
                let is_ahead =
                    offset.x.abs() < 0.8 * FRONTAGE && (-SLACK..paces).contains(&offset.y);
                is_ahead.then_some((enemy, offset.y))
            })
            .min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// Whether an attacker would have room against this edge of an element at `pose`. It tests one
    /// point, which is much quicker than the rules' own test and nearly always agrees with it.
    pub fn is_open(&self, element: usize, pose: Pose, face: Face) -> bool {
        /// The point is this far outside the edge.
        const PROBE: f32 = 15.0;

        let battle = self.battle;
        let depth = battle.depth(element);
        let point = match face {
            Face::Front => pose.point(0.0, PROBE),
            Face::Rear => pose.point(0.0, -depth - PROBE),
            Face::Left => pose.point(-FRONTAGE / 2.0 - PROBE, -PROBE),
            Face::Right => pose.point(FRONTAGE / 2.0 + PROBE, -PROBE),
        };
        let bases = self.bases.get_or_init(|| {
            let everyone = Team::BOTH.into_iter().flat_map(|team| battle.side(team));
            everyone.map(|other| (other, battle.base(other))).collect()
        });
        !bases.iter().any(|(other, base)| {
            base.centre.distance_squared(point) < FRONTAGE * FRONTAGE
                && *other != element
                && base.contains(point)
        })
    }

    /// The edges of an element, where it now stands, that have room for an attacker.
    pub fn open_faces(&self, element: usize) -> impl Iterator<Item = Face> + use<> {
        let pose = self.battle.elements[element].pose;
        let are_open = *self.open_faces[element]
            .get_or_init(|| Face::ALL.map(|face| self.is_open(element, pose, face)));
        Face::ALL
            .into_iter()
            .zip(are_open)
            .filter_map(|(face, is_open)| is_open.then_some(face))
    }

    /// Adds a candidate order.
    pub fn suggest(&mut self, body: Body, order: Order, score: f32) {
        self.suggest_move(body, order, score, 0.0);
    }

    /// Adds a candidate move that is worth making only if it goes `least_paces` or meets the enemy.
    pub fn suggest_move(&mut self, body: Body, order: Order, score: f32, least_paces: f32) {
        let battle = self.battle;
        let costs_double = battle.roster.profiles[body.anchor()].troop.drill == Drill::Irregular
            && battle.rules.has(Change::Momentum)
            && order != Order::Rally;
        let score = if costs_double { score / 2.0 } else { score };
        if score >= LEAST_SCORE {
            self.candidates.push(Candidate {
                body,
                order,
                score,
                least_paces,
            });
        }
    }

    /// Adds the candidate of halting a body, or of rallying it if it is already halted.
    pub fn suggest_halt(&mut self, body: Body, score: f32) {
        let is_halted = self.battle.elements[body.anchor()].halt.is_some();
        let order = if is_halted { Order::Rally } else { Order::Halt };
        self.suggest(body, order, score);
    }

    /// Takes the best candidate that is allowed, goes far enough, and scores at least `least`.
    /// Any better ones that are not allowed are dropped.
    pub fn take_best_above(&mut self, least: f32) -> Option<Choice> {
        self.candidates
            .sort_by(|one, other| one.score.total_cmp(&other.score));
        while let Some(best) = self.candidates.pop_if(|candidate| candidate.score >= least) {
            let is_worthwhile = self
                .battle
                .plan(best.body, best.order)
                .is_ok_and(|planned| {
                    planned.path.paces >= best.least_paces || planned.path.met.is_some()
                });
            if is_worthwhile {
                return Some(Choice::Order(best.body, best.order));
            }
        }
        None
    }

    pub fn take_best(&mut self) -> Option<Choice> {
        self.take_best_above(LEAST_SCORE)
    }
}
