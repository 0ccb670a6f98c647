//! The computer general of version 0.1, which the benchmark keeps as an opponent to measure the
//! present one against. Nobody plays against him in the window, and he is not to be improved.
//!
//! For each command he lists the orders that its groups and single elements (bases of figures)
//! might take, gives each a score, and picks the best that the rules allow. A score is roughly the
//! number of elements that the order is expected to gain. Distances are in paces.

mod groups;
mod singles;

use super::pursuit::least_pursuit;
use crate::rules::Player;
use crate::rules::dbm::battle::matchups::{Approach, BadThrows, Fight};
use crate::rules::dbm::battle::space::SLACK;
use crate::rules::dbm::battle::{Battle, Body, Choice, Order, Phase};
use crate::rules::dbm::{Change, Drill, FRONTAGE, Kind, Pose};

/// The least expected gain at which the computer attacks, at the start of a battle.
const STARTING_THRESHOLD: f32 = -0.02;
/// The threshold falls by this much in each bound (turn), so that the armies meet in the end.
const IMPATIENCE: f32 = 0.006;
/// Taken off the score of any fight that risks a general.
const GENERALS_CAUTION: f32 = 0.22;
/// Scales the score of an order to irregulars, where it costs them an extra PIP (order point).
const IRREGULAR_DISCOUNT: f32 = 0.7;
/// Troops that are shot at choose to charge if they expect to gain more than this.
const CHARGE_SHOOTERS_ABOVE: f32 = 0.05;

/// What a recoil and a flight are taken to cost, in elements.
const RECOIL_HARM: f32 = 0.12;
const FLIGHT_HARM: f32 = 0.3;
/// A greater advantage in combat modifiers is taken as this.
const MAX_LEAD: i32 = 5;

/// Plays either side of a battle.
#[derive(Clone, Copy, Debug)]
pub struct ReleasedGeneral;

/// An order that might be given.
#[derive(Clone, Copy)]
struct Candidate {
    body: Body,
    order: Order,
    score: f32,
    /// The order is dropped if the move would be shorter than this, and meet no enemy.
    least_paces: f32,
}

/// Gathers the candidates for one decision.
struct Planner<'a> {
    battle: &'a Battle,
    /// The least expected gain at which it attacks.
    threshold: f32,
    candidates: Vec<Candidate>,
}

impl<'a> Planner<'a> {
    fn new(battle: &'a Battle) -> Self {
        Self {
            battle,
            threshold: STARTING_THRESHOLD - IMPATIENCE * f32::from(battle.bound),
            candidates: Vec::new(),
        }
    }

    /// Adds a candidate order.
    fn suggest(&mut self, body: Body, order: Order, score: f32) {
        self.suggest_move(body, order, score, 0.0);
    }

    /// Adds a candidate move that is worth making only if it goes `least_paces` or meets the enemy.
    fn suggest_move(&mut self, body: Body, order: Order, score: f32, least_paces: f32) {
        let costs_extra = self.battle.roster.profiles[body.anchor()].troop.drill
            == Drill::Irregular
            && self.battle.rules.has(Change::Momentum);
        let score = if costs_extra {
            score * IRREGULAR_DISCOUNT
        } else {
            score
        };
        self.candidates.push(Candidate {
            body,
            order,
            score,
            least_paces,
        });
    }

    /// Adds the candidate of halting a body, or of rallying it if it is already halted.
    fn suggest_halt(&mut self, body: Body, score: f32) {
        let is_halted = self.battle.elements[body.anchor()].halt.is_some();
        self.suggest(
            body,
            if is_halted { Order::Rally } else { Order::Halt },
            score,
        );
    }

    /// What an element can expect to gain from a frontal fight, in elements. It has so many ranks
    /// in `support`, and so many more `overlaps` than the enemy.
    fn expected_gain(&self, element: usize, foe: usize, support: u8, overlaps: i32) -> f32 {
        let battle = self.battle;
        let profiles = &battle.roster.profiles;
        // A rough total of one side's combat modifiers, for a fight where the foe now stands.
        let modifiers = |one: usize, other: usize| {
            let troop = profiles[one].troop;
            let needs_good_going =
                troop.kind.is_mounted() || battle.rules.tables.close_order.contains(troop);
            let is_disordered = needs_good_going && battle.going(foe).is_bad();
            i32::from(profiles[one].is_general) + i32::from(battle.is_uphill(one, other))
                - i32::from(battle.elements[one].markers) * 2 / 3
                - 2 * i32::from(is_disordered || battle.is_demoralised(one))
        };

        let ours = modifiers(element, foe) + i32::from(support) + overlaps;
        let theirs = modifiers(foe, element) + i32::from(battle.support(foe, element).ranks);
        self.gain_with_lead(element, foe, ours - theirs) - self.caution(element)
    }

    /// The harm that an element can expect to do to an enemy, less what it can expect to take. The
    /// `lead` is its net advantage in modifiers, which is split between the two.
    fn gain_with_lead(&self, element: usize, foe: usize, lead: i32) -> f32 {
        let battle = self.battle;
        let lead = lead.clamp(-MAX_LEAD, MAX_LEAD);
        let fight = Fight {
            troops: [element, foe].map(|side| battle.roster.profiles[side].troop),
            approach: Approach::Standing,
            is_in_bad_going: false,
            modifiers: [
                lead.min(0) / 2 + (lead.max(0) + 1) / 2,
                -(lead.max(0) / 2) - (lead.min(0) - 1) / 2,
            ],
            markers: [0, 0],
        };
        let [taken, done] = battle
            .matchups
            .bad_throws(&battle.rules, fight)
            .map(|throws| {
                RECOIL_HARM * f32::from(throws.recoils)
                    + FLIGHT_HARM * f32::from(throws.flees)
                    + f32::from(throws.destroyed)
            });
        (done - taken) / BadThrows::OUT_OF
    }

    /// What is taken off the score of a fight for the risk to a general.
    fn caution(&self, element: usize) -> f32 {
        if self.battle.roster.profiles[element].is_general {
            GENERALS_CAUTION
        } else {
            0.0
        }
    }

    /// The nearest enemy that is neither demoralised nor baggage, and its distance.
    fn nearest_target(&self, element: usize) -> Option<(usize, f32)> {
        let battle = self.battle;
        battle.nearest_enemy(element, |enemy| {
            !battle.is_demoralised(enemy)
                && battle.roster.profiles[enemy].troop.kind != Kind::Baggage
        })
    }

    /// The enemy that an element at this pose would walk into within so many paces, and its
    /// distance.
    fn enemy_ahead(&self, element: usize, pose: Pose, paces: f32) -> Option<(usize, f32)> {
        let battle = self.battle;
        battle
            .side_near(battle.team(element).other(), pose.front, paces)
            .filter_map(|enemy| {
                let offset = pose.to_local(battle.elements[enemy].pose.front);
                let is_ahead = offset.x.abs() < 0.8 * FRONTAGE && offset.y > -SLACK;
                (is_ahead && !battle.is_demoralised(enemy)).then_some((enemy, offset.y))
            })
            .min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// Empties the candidates, and returns the best that is allowed and goes far enough.
    fn take_best(&mut self) -> Option<Choice> {
        let battle = self.battle;
        let is_worthwhile = |candidate: &Candidate| {
            battle
                .plan(candidate.body, candidate.order)
                .is_ok_and(|planned| {
                    planned.path.paces >= candidate.least_paces || planned.path.met.is_some()
                })
        };

        self.candidates
            .sort_by(|one, other| other.score.total_cmp(&one.score));
        let best = self.candidates.drain(..).find(is_worthwhile)?;
        Some(Choice::Order(best.body, best.order))
    }

    /// The best order for one command of the active side, if it has any worth giving.
    fn order_for(&mut self, command: usize) -> Option<Choice> {
        let battle = self.battle;
        let state = battle.commands[battle.active][command];
        if state.is_demoralised {
            return None;
        }

        // With no PIPs left, only troops with momentum have anything to decide.
        let has_pips = state.pips > 0;
        let can_act = |&element: &usize| {
            battle.is_free(element)
                && battle.roster.profiles[element].good_going_move() > 0
                && (has_pips || battle.elements[element].momentum.is_some())
        };

        for group in battle.roster.groups_of(battle.active, command) {
            // A group may have come apart, and each of its parts is considered in turn.
            let mut waiting: Vec<usize> = battle.roster.groups[group]
                .members
                .clone()
                .filter(can_act)
                .collect();

            while let Some(&anchor) = waiting.first() {
                let members = battle
                    .members(Body::Group(anchor))
                    .unwrap_or_else(|_| vec![anchor]);
                let is_group = members.len() > 1;

                if is_group {
                    self.consider_group(Body::Group(anchor), &members);
                } else if battle.elements[anchor].momentum.is_some() {
                    self.consider_group(Body::Element(anchor), &members);
                }

                if has_pips {
                    for &member in &members {
                        self.consider_single(member, is_group);
                    }
                }
                waiting.retain(|element| !members.contains(element));
            }
        }
        self.take_best()
    }
}

impl Player<Battle> for ReleasedGeneral {
    fn choose(&self, battle: &Battle) -> Option<Choice> {
        let mut planner = Planner::new(battle);
        Some(match battle.phase {
            Phase::Deploying => Choice::Begin,
            Phase::Ordering => (0..battle.commands[battle.active].len())
                .find_map(|command| planner.order_for(command))
                .unwrap_or(Choice::EndMoves { harass: true }),
            Phase::AnsweringFire { ref targets, by } => {
                let &target = targets.first()?;
                // Troops who take no retreat marker lose nothing by giving ground.
                let charges = battle
                    .rules
                    .takes_markers(battle.roster.profiles[target].troop)
                    || planner.expected_gain(target, by, 0, 0) > CHARGE_SHOOTERS_ABOVE;
                Choice::Answer { charges }
            }
            Phase::Pursuing { element, paces } => {
                planner.consider_attacks(element, paces.into(), false);
                planner
                    .take_best()
                    .unwrap_or_else(|| least_pursuit(battle, element))
            }
            _ => return None,
        })
    }
}
