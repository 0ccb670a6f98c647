//! Two simple ways of giving orders, against which the computer commander is measured. Like him,
//! they are given only a view of the campaign.

use super::reach::Reach;
use crate::campaign::command::ForceCommand;
use crate::campaign::theatre::{Force, Network, Order, Position, Whereabouts};
use crate::campaign::{Command, PlaceId, State};
use crate::dice::Roller;

/// Sends a force that has no orders to any place at all.
pub fn random_order(state: &State, force: &Force, roller: &mut Roller) -> Option<Command> {
    let places = &state.theatre.places;
    if !state.theatre.status_of(force.id).orders.is_empty() {
        return None;
    }
    let goal = *places
        .keys()
        .nth(roller.below(places.len() as u32) as usize)?;
    Some(order_to_take(state, force, goal))
}

/// Sends a force at the nearest enemy in sight or place with points that is not its side's,
/// whatever the odds.
pub fn rush(state: &State, network: &Network, force: &Force) -> Option<Command> {
    let theatre = &state.theatre;
    let has_an_enemy = |place: PlaceId| {
        theatre.sightings.values().any(|sighting| {
            let is_there = match sighting.whereabouts {
                Whereabouts::At(there) => there == place,
                Whereabouts::Between(ends) => ends.contains(&place),
                _ => false,
            };
            is_there && sighting.is_in_sight && theatre.are_hostile(force.side, sighting.owner)
        })
    };
    let is_an_objective = |id: PlaceId| {
        theatre.places.get(&id).is_some_and(|place| {
            let is_decisive = theatre.goal.decisive_place() == Some(id);
            (place.points > 0 || is_decisive)
                && place
                    .owner
                    .is_none_or(|owner| theatre.are_hostile(owner, force.side))
        })
    };

    let position = state.position_of(force);
    let reach = Reach::from(network, position, state.march_times_of(force), |_| false);
    let goal = reach.nearest(|place| {
        is_an_objective(place) || (has_an_enemy(place) && position != Position::At(place))
    })?;
    Some(order_to_take(state, force, goal))
}

fn order_to_take(state: &State, force: &Force, goal: PlaceId) -> Command {
    let order = if state.is_hostile_fortress(goal, force.side) {
        Order::Storm(goal)
    } else {
        Order::March(vec![goal])
    };
    Command::Force(force.id, ForceCommand::ReplaceOrders(vec![order]))
}
