//! Puts into words what a force is going to do: each of its orders, with when it should end and
//! what it is likely to cost. The forms for orders and the briefings show these lines.

use super::courier;
use crate::campaign::State;
use crate::campaign::operations::{ItineraryStep, Network};
use crate::campaign::theatre::{Force, Order};
use crate::text::{capitalised, listed};

/// More places than this on the way are not named.
const MOST_PLACES_NAMED: usize = 5;

/// A line for each of a force's orders, then its standing orders, and then any that are on their
/// way.
pub fn lines(state: &State, network: &Network, force: &Force) -> Vec<String> {
    let status = state.theatre.status_of(force.id);
    let (steps, error) = state.itinerary(network, force, status);

    let mut lines = Vec::from_iter(state.contact_of(force.id).map(|contact| {
        format!(
            "In contact {}; its orders wait on that.",
            state.theatre.whereabouts(contact.site)
        )
    }));
    for (index, step) in steps.iter().enumerate() {
        let then = if index == 0 { "" } else { "Then: " };
        lines.push(format!("{then}{}", line(state, step)));
    }
    lines.extend(error.map(|error| format!("{}.", capitalised(&error.to_string()))));
    lines.extend(
        state
            .theatre
            .describe_standing(status.standing)
            .into_iter()
            .map(|line| line + "."),
    );
    lines.extend(state.theatre.couriers.riders_to(force.id).map(|rider| {
        format!(
            "Sent by rider on {}, and not yet received: {}",
            rider.sent.short(),
            courier::contents(state, rider)
        )
    }));
    lines
}

/// Describes one step, as in `March to Ligny: arrives 16 Jun, 11:20, through Fleurus.`
pub fn line(state: &State, step: &ItineraryStep) -> String {
    let mut line = state.theatre.describe_order(&step.order);
    match (step.arrival, step.until, &step.order) {
        (_, _, Order::Detach(_)) | (None, None, _) => {}
        (Some(arrival), ..) => line += &format!(": arrives {arrival}"),
        (None, Some(until), _) => line += &format!(", until {}", until.short()),
    }

    let names_its_own_way = step.order.places().len() > 1;
    if let Some((_, on_the_way)) = step.through.split_last()
        && !names_its_own_way
        && (1..=MOST_PLACES_NAMED).contains(&on_the_way.len())
    {
        let names = on_the_way
            .iter()
            .map(|&place| state.theatre.place_name(place));
        line += &format!(", through {}", listed(names));
    }
    if !step.wear.is_none() {
        line += &format!(". Likely to lose {}", step.wear);
    }
    line + "."
}
