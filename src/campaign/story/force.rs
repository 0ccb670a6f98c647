//! Puts into words what a force did or was ordered to do, for the journal. A force is a body of
//! units that moves on the map as one.

use crate::campaign::fact::{Activity, ForceEvent};
use crate::campaign::{ForceId, Node, State};
use crate::text::counted;

/// One sentence for the events of one force in one entry.
pub fn headline(state: &State, force: ForceId, events: &[&ForceEvent]) -> String {
    let name = &state.force_title(force);
    if let Some(words) = events
        .iter()
        .find_map(|event| command_given(state, name, event))
    {
        return words;
    }

    let clauses: Vec<String> = events
        .iter()
        .filter_map(|event| clause(state, event))
        .collect();
    let has_ended_an_order = events
        .iter()
        .any(|event| matches!(event, ForceEvent::OrderEnded(_)));
    if !clauses.is_empty() {
        format!("{name} {}", clauses.join(", and "))
    } else if has_ended_an_order {
        format!("{name} has carried out its order")
    } else {
        format!("{name} goes on as ordered")
    }
}

/// The sentence for an event that someone commanded. `None` for one that the force did by itself.
fn command_given(state: &State, name: &str, event: &ForceEvent) -> Option<String> {
    let theatre = &state.theatre;
    Some(match event {
        ForceEvent::Renamed(_) | ForceEvent::PlayerSet(_) | ForceEvent::CommanderSet(_) => {
            format!("Changed {name}")
        }
        ForceEvent::UnitsJoined(_) | ForceEvent::UnitsLeft(_) => {
            format!("Changed the units of {name}")
        }
        ForceEvent::BrokenUp { into: None } => format!("Broke up {name}"),
        ForceEvent::BrokenUp { into: Some(other) } => {
            format!("{name} joined {}", state.force_title(*other))
        }
        ForceEvent::OrderGiven(queued) => {
            format!("Ordered {name}: {}", theatre.describe_order(&queued.order))
        }
        ForceEvent::OrderCancelled(queued) => format!(
            "Cancelled for {name}: {}",
            theatre.describe_order(&queued.order)
        ),
        ForceEvent::Placed { position, .. } => {
            format!("The umpire put {name} {}", theatre.whereabouts(*position))
        }
        _ => return None,
    })
}

/// The words that follow the force's name. `None` for an event that is not worth telling.
fn clause(state: &State, event: &ForceEvent) -> Option<String> {
    let theatre = &state.theatre;
    Some(match event {
        ForceEvent::OrderBegun { activity, .. } => activity_clause(state, *activity)?,
        ForceEvent::OrderAbandoned(queued) => {
            format!(
                "finds no open route, and gives up its order “{}”",
                theatre.describe_order(&queued.order)
            )
        }
        ForceEvent::SetOut(leg) => format!("marches for {}", theatre.place_name(leg.to)),
        ForceEvent::Halted(position) => format!("halts {}", theatre.whereabouts(*position)),
        ForceEvent::FoundInContact(site) => format!(
            "was in that contact, and so is {}",
            theatre.whereabouts(*site)
        ),
        ForceEvent::Arrived { place, .. } => format!("reached {}", theatre.place_name(*place)),
        ForceEvent::FellBack(place) => format!("fell back to {}", theatre.place_name(*place)),
        ForceEvent::GaveUpOrders(_) => "gave up its orders".to_owned(),
        ForceEvent::Surrendered => "had nowhere to go, and surrendered".to_owned(),
        ForceEvent::LeftContact => "left the contact".to_owned(),
        ForceEvent::AlertSet(true) => "is put on alert".to_owned(),
        ForceEvent::AlertSet(false) => "stands down".to_owned(),
        ForceEvent::AlertSince(Some(_)) => "is on alert in hostile country".to_owned(),
        ForceEvent::AlertSince(None) => "relaxes".to_owned(),
        _ => return None,
    })
}

/// The words for how a force takes up an order. `None` for a plain march, which its setting out
/// tells.
fn activity_clause(state: &State, activity: Activity) -> Option<String> {
    Some(match activity {
        Activity::Marches => return None,
        Activity::CommanderThrew {
            commander,
            threw,
            days_lost,
        } => {
            let outcome = match days_lost {
                0 => "is not delayed".to_owned(),
                days => format!("waits {}", counted(days.into(), "day")),
            };
            format!(
                "{outcome}, as {} threw {threw} for delay",
                state.name(Node::Character(commander))
            )
        }
        Activity::Holds => "holds its ground".to_owned(),
        Activity::Rests => "rests".to_owned(),
        Activity::CannotRest => "cannot rest, with no open route to a base".to_owned(),
        Activity::LiesInAmbush => "lies in ambush".to_owned(),
    })
}
