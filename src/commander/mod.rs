//! The computer commander, who gives orders to forces on the campaign map. A force is a body of
//! units that moves as one.
//!
//! He is fair by construction. [`advise`] is given only a side's or a player's view of the
//! campaign, and returns the commands that a player would give. Each evening he works in three
//! steps:
//!
//! 1. `intelligence` makes an estimate of the enemy from the view's sightings.
//! 2. `objectives` lists the places that are worth taking or guarding, and `plan` shares his forces
//!    out among them by their `merit`, after setting aside those that must `recover`.
//! 3. `orders` turns each force's task into commands, with the reason for them in a sentence.
//!
//! In a `contact` he decides whether to fight, and `spending` empties his purse.
//! `turns` has him play his part while days pass, and `autoplay` has him play whole campaigns.

pub mod autoplay;
mod baselines;
mod contact;
mod intelligence;
mod merit;
mod objectives;
mod odds;
mod orders;
mod plan;
mod planner;
mod reach;
mod recover;
mod spending;
mod task;
#[cfg(test)]
pub mod tests;
mod troops;
mod turns;

pub use orders::Advice;
pub use turns::{decide, suggest};

use crate::campaign::Campaign;
use crate::campaign::theatre::{Force, Network, Position, Skill};
use intelligence::Intelligence;
use troops::Troops;

/// Plans the next day for some forces of one side. `campaign` is their commander's view of
/// it. The `seed` decides his whims, which stay the same for as long as it does.
fn advise(campaign: &Campaign, forces: &[&Force], skill: Skill, seed: u64) -> Vec<Advice> {
    let Some(side) = forces.first().map(|force| force.side) else {
        return Vec::new();
    };
    let state = campaign.state();
    let network = Network::of(&state.theatre);
    let intelligence = Intelligence::of(campaign, &network, side, skill);

    let is_free = |force: &&&Force| {
        state.position_of(force) != Position::Away
            && state.contact_of(force.id).is_none()
            && state.field_left_today(force).is_none()
    };
    let troops = forces
        .iter()
        .filter(is_free)
        .map(|force| Troops::of(state, &network, &intelligence, force, seed));
    let troops: Vec<Troops> = troops.collect();

    let planner = planner::Planner {
        state,
        network: &network,
        intelligence: &intelligence,
        side,
        skill,
    };
    let tasks = planner.tasks_for(&troops);
    troops
        .iter()
        .zip(tasks)
        .map(|(troops, task)| {
            Advice::new(
                state,
                &network,
                troops,
                &task,
                planner.reaction(troops, &task),
                skill,
            )
        })
        .collect()
}
