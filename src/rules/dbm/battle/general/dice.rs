//! How the DBM computer player shares out his regular generals' dice for PIPs, the points that pay
//! for orders: the best die goes to the command that has most to do.

use crate::rules::dbm::battle::{Battle, Choice};

/// An element has something to do if the enemy is within its move and this many paces more.
const BEYOND_ITS_MOVE: f32 = 120.0;
/// An element that is near the enemy counts for this many groups that wait to set off.
const NEAR_THE_ENEMY: usize = 2;

/// The next exchange of dice that the active side should make, if any.
pub fn exchange(battle: &Battle) -> Option<Choice> {
    let army = &battle.roster.setup.armies[battle.active];
    let states = &battle.commands[battle.active];
    if states.iter().any(|state| state.orders.any) {
        return None;
    }

    let mut sharing: Vec<usize> = (0..states.len())
        .filter(|&command| army.can_share_die(&battle.rules, states, command))
        .collect();
    if sharing.len() < 2 {
        return None;
    }

    sharing.sort_by_cached_key(|&command| std::cmp::Reverse(need(battle, command)));
    sharing.iter().enumerate().find_map(|(rank, &command)| {
        let less_needy = sharing[rank + 1..].iter().copied();
        let luckiest = less_needy.max_by_key(|&other| states[other].threw)?;
        let is_better = states[luckiest].threw > states[command].threw;
        is_better.then_some(Choice::ExchangeDice([command, luckiest]))
    })
}

/// A measure of how many orders a command could use.
fn need(battle: &Battle, command: usize) -> usize {
    let profile = &battle.roster.commands[battle.active][command];
    let can_move = |&element: &usize| {
        battle.is_free(element) && battle.roster.profiles[element].good_going_move() > 0
    };
    let is_near_the_enemy = |&element: &usize| {
        let paces = f32::from(battle.roster.profiles[element].good_going_move()) + BEYOND_ITS_MOVE;
        let front = battle.elements[element].pose.front;
        let mut near = battle.side_near(battle.active.other(), front, paces);
        near.any(|enemy| !battle.is_demoralised(enemy))
    };
    let is_waiting = |&group: &usize| {
        let mut members = battle.roster.groups[group].members.clone().filter(can_move);
        members.any(|member| battle.elements[member].momentum.is_none())
    };

    let near = profile
        .elements
        .clone()
        .filter(can_move)
        .filter(is_near_the_enemy);
    NEAR_THE_ENEMY * near.count() + profile.groups.clone().filter(is_waiting).count()
}
