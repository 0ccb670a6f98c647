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

/// An order that scores less than this is not worth giving.
const LEAST_SCORE: f32 = 0.005;

/// An order that might be given.
#[derive(Clone, Copy)]
struct Candidate {
    body: Body,
    order: Order,
    score: f32,
    /// What it is thought to cost. It is at least 1.
    pips: u8,
    /// The order is dropped if the move would be shorter than this, and meet no enemy.
    least_paces: f32,
}

impl Candidate {
    fn score_per_pip(&self) -> f32 {
        self.score / f32::from(self.pips)
    }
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

/// The best attack that an enemy could make in his next bound, and the best on any other target.
#[derive(Clone, Copy, Default)]
pub struct Threat {
    pub gain: f32,
    pub target: Option<usize>,
    pub next_best: f32,
}

/// The candidates for one decision, and what is known about the field.
pub struct Planner<'a> {
    pub battle: &'a Battle,
    pub plan: Plan,
    pub enemies: Vec<Enemy>,
    /// The base of every element on the field.
    bases: OnceCell<Vec<(usize, Base)>>,
    /// For each element, what stands against each of its edges.
    blockers: Vec<[OnceCell<Option<usize>>; Face::ALL.len()]>,
    /// For each enemy, the best attacks that it could make as things stand.
    pub threats: Vec<OnceCell<Threat>>,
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
            blockers: vec![Default::default(); battle.elements.len()],
            threats: vec![OnceCell::new(); battle.elements.len()],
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

    /// The element that stands against this edge of an element at `pose`, where an attacker would
    /// have to be. It tests one point, which is much quicker than the rules' own test and nearly
    /// always agrees with it.
    pub fn blocker(&self, element: usize, pose: Pose, face: Face) -> Option<usize> {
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
        let (blocker, _) = bases.iter().find(|(other, base)| {
            base.centre.distance_squared(point) < FRONTAGE * FRONTAGE
                && *other != element
                && base.contains(point)
        })?;
        Some(*blocker)
    }

    /// Whether an edge of an element, where it now stands, has room for this `mover`.
    pub fn is_open(&self, element: usize, face: Face, mover: usize) -> bool {
        let blocker = self.blockers[element][face as usize]
            .get_or_init(|| self.blocker(element, self.battle.elements[element].pose, face));
        blocker.is_none_or(|blocker| blocker == mover)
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
        let pips = if costs_double { 2 } else { 1 };
        if score >= LEAST_SCORE {
            self.candidates.push(Candidate {
                body,
                order,
                score,
                pips,
                least_paces,
            });
        }
    }

    /// The best score so far of any order to one of these elements by itself.
    pub fn best_score_alone(&self, members: &[usize]) -> f32 {
        self.candidates
            .iter()
            .filter(|candidate| {
                members
                    .iter()
                    .any(|&member| candidate.body == Body::Element(member))
            })
            .map(|candidate| candidate.score)
            .fold(0.0, f32::max)
    }

    /// Adds the candidate of halting a body, or of rallying it if it is already halted.
    pub fn suggest_halt(&mut self, body: Body, score: f32) {
        let is_halted = self.battle.elements[body.anchor()].halt.is_some();
        let order = if is_halted { Order::Rally } else { Order::Halt };
        self.suggest(body, order, score);
    }

    /// Takes the best candidate that is allowed, goes far enough, and scores at least `least` for
    /// each PIP. Any better ones that are not allowed are dropped.
    pub fn take_best_above(&mut self, least: f32) -> Option<Choice> {
        let candidates = &mut self.candidates;
        candidates.sort_by(|one, other| one.score_per_pip().total_cmp(&other.score_per_pip()));

        while let Some(mut best) = candidates.pop_if(|best| best.score_per_pip() >= least) {
            let Ok(planned) = self.battle.plan(best.body, best.order) else {
                continue;
            };
            if planned.path.paces < best.least_paces && planned.path.met.is_none() {
                continue;
            }
            if planned.pips() <= best.pips {
                return Some(Choice::Order(best.body, best.order));
            }

            // It costs more than was thought, and must take its place again.
            best.pips = planned.pips();
            let place =
                candidates.partition_point(|other| other.score_per_pip() <= best.score_per_pip());
            candidates.insert(place, best);
        }
        None
    }

    pub fn take_best(&mut self) -> Option<Choice> {
        self.take_best_above(0.0)
    }
}
