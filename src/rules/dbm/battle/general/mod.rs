//! The computer player for a DBM battle.
//!
//! He first shares out his `dice`. Then, a command at a time, he lists the orders that its `groups`
//! and `singles` (single elements, or bases of figures) might take, and gives the one with the best
//! score for its PIPs. A score is roughly the number of elements that the order is expected to
//! gain, as `appraisal` works it out. His `plan` says how bold to be, and whether to hold a hill.
//!
//! The numbers in these modules are rules of thumb, and no part of the rules. He sees nothing that
//! a player could not. Distances are in paces.

mod appraisal;
mod attacks;
mod baselines;
mod charges;
mod danger;
mod dice;
mod front;
mod groups;
mod openings;
mod outflanking;
mod plan;
mod planner;
mod pursuit;
mod recovery;
mod released;
mod singles;
mod withdrawing;

pub use baselines::{MarchStraightAhead, Opponents, RandomOrders};
pub use released::ReleasedGeneral;

use super::{Battle, Body, Choice, Phase};
use crate::rules::Player;
use planner::Planner;
use pursuit::least_pursuit;

/// Plays either side of a battle.
#[derive(Clone, Copy, Debug)]
pub struct ComputerGeneral;

impl Player<Battle> for ComputerGeneral {
    fn choose(&self, battle: &Battle) -> Option<Choice> {
        Some(match battle.phase {
            Phase::Deploying => Choice::Begin,
            Phase::Ordering => dice::exchange(battle)
                .or_else(|| next_order(battle))
                .unwrap_or(Choice::EndMoves { harass: true }),
            Phase::AnsweringFire { ref targets, by } => {
                let &target = targets.first()?;
                let charges = Planner::for_element(battle, target).charges_shooter(target, by);
                Choice::Answer { charges }
            }
            Phase::Pursuing { element, paces } => {
                let mut planner = Planner::for_element(battle, element);
                planner.consider_attacks(element, paces.into(), false);
                let attack = planner.take_best();
                let manoeuvre = || {
                    planner.consider_manoeuvres(element, paces.into(), false);
                    planner.take_best()
                };
                attack
                    .or_else(manoeuvre)
                    .unwrap_or_else(|| least_pursuit(battle, element))
            }
            _ => return None,
        })
    }
}

/// The next order for the active side. Its commands take their turns in order.
fn next_order(battle: &Battle) -> Option<Choice> {
    let states = &battle.commands[battle.active];
    let current = states
        .iter()
        .rposition(|state| state.orders.any)
        .unwrap_or(0);

    // A person may have left PIPs unspent in an earlier command, before asking for an order.
    let is_untouched = |&command: &usize| !states[command].orders.any && states[command].pips > 0;
    (current..states.len())
        .chain((0..current).filter(is_untouched))
        .find_map(|command| order_for(battle, command))
}

/// The best order for one command of the active side, if it has any worth giving.
fn order_for(battle: &Battle, command: usize) -> Option<Choice> {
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
    let elements = battle.roster.commands[battle.active][command]
        .elements
        .clone();
    if !has_pips && !elements.clone().any(|element| can_act(&element)) {
        return None;
    }

    let mut planner = Planner::new(battle, battle.active, command);
    let mut strays = Vec::new();
    let mut in_groups = Vec::new();
    for group in battle.roster.groups_of(battle.active, command) {
        // A group may have come apart, and each of its parts is considered in turn.
        let members = battle.roster.groups[group].members.clone();
        let mut waiting: Vec<usize> = members.filter(can_act).collect();
        // Once a part cannot move as a group, the rest are taken singly.
        let mut may_be_whole = true;
        while let Some(&anchor) = waiting.first() {
            let body = may_be_whole
                .then(|| battle.members(Body::Group(anchor)).ok())
                .flatten();
            may_be_whole = body.is_some();
            let members = body.unwrap_or_else(|| vec![anchor]);
            waiting.retain(|element| !members.contains(element));

            let is_group = members.len() > 1;
            if has_pips {
                for &member in &members {
                    planner.consider_single(member, is_group);
                }
                let list = if is_group {
                    &mut in_groups
                } else {
                    &mut strays
                };
                list.extend(&members);
            }
            if is_group {
                planner.consider_group(Body::Group(anchor), &members);
            } else if battle.elements[anchor].momentum.is_some() {
                planner.consider_group(Body::Element(anchor), &members);
            }
        }
    }

    if has_pips {
        for element in elements {
            planner.consider_breaking_off(element);
        }
    }
    planner.take_best_or_manoeuvre(&strays, &in_groups)
}
