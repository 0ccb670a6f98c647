//! Puts into words what a force did or was ordered to do, for the journal. A force is a body of
//! units that moves on the map as one.

use crate::campaign::fact::{Activity, ForceEvent};
use crate::campaign::theatre::{Order, Position};
use crate::campaign::{ForceId, Node, State};
use crate::text::{counted, listed};

/// One sentence for the events of one force in one entry.
pub fn headline(state: &State, force: ForceId, events: &[&ForceEvent]) -> String {
    let name = &state.force_title(force);
    if let Some(words) = new_orders(state, name, events) {
        return words;
    }
    if let Some(words) = events
        .iter()
        .find_map(|event| command_given(state, name, event))
    {
        return words;
    }

    let clauses = clauses(state, events);
    let has_ended_an_order = events
        .iter()
        .any(|event| matches!(event, ForceEvent::OrderEnded(_)));
    if !clauses.is_empty() {
        format!("{name} {}", listed(clauses))
    } else if has_ended_an_order {
        format!("{name} has carried out its order")
    } else {
        format!("{name} goes on as ordered")
    }
}

/// The sentence for the orders that were given, if any were.
fn new_orders(state: &State, name: &str, events: &[&ForceEvent]) -> Option<String> {
    let given = events.iter().filter_map(|event| match event {
        ForceEvent::OrderGiven(queued) => Some(state.theatre.describe_order(&queued.order)),
        _ => None,
    });
    let given: Vec<String> = given.collect();
    (!given.is_empty()).then(|| format!("Ordered {name}: {}", given.join("; ")))
}

/// The words for what a force did. A march through several places is told as one, and a setting out
/// or a halt only if it is the force's last move.
fn clauses(state: &State, events: &[&ForceEvent]) -> Vec<String> {
    let is_an_arrival = |event: &&ForceEvent| matches!(event, ForceEvent::Arrived { .. });
    let last_arrival = events.iter().rposition(is_an_arrival);
    let last_move = events.iter().rposition(|event| event.is_a_move());
    let has_slipped_away = events.iter().any(|event| {
        matches!(
            event,
            ForceEvent::AvoidedBattle(_) | ForceEvent::FoundTheEnemy(_)
        )
    });
    let has_found_the_enemy_at =
        |place| events.contains(&&ForceEvent::FoundTheEnemy(Position::At(place)));

    let mut clauses = Vec::new();
    let mut passed = Vec::new();
    for (index, event) in events.iter().enumerate() {
        match event {
            ForceEvent::Arrived { place, .. } if Some(index) != last_arrival => {
                passed.push(state.theatre.place_name(*place));
            }
            ForceEvent::Arrived { place, .. } if has_found_the_enemy_at(*place) => {
                clauses.extend((!passed.is_empty()).then(|| format!("passed {}", listed(&passed))));
            }
            ForceEvent::Arrived { place, .. } if !passed.is_empty() => {
                let place = state.theatre.place_name(*place);
                clauses.push(format!("reached {place} by way of {}", listed(&passed)));
            }
            ForceEvent::SetOut(_) | ForceEvent::Halted(_)
                if Some(index) != last_move || has_slipped_away => {}
            _ => clauses.extend(clause(state, event)),
        }
    }
    clauses
}

/// The sentence for an event that someone commanded. `None` for one that the force did by itself.
fn command_given(state: &State, name: &str, event: &ForceEvent) -> Option<String> {
    let theatre = &state.theatre;
    Some(match event {
        ForceEvent::PlayerSet(player) if !player.is_empty() => {
            format!("{name} is now played by {player}")
        }
        ForceEvent::HeadquartersSet(true) => format!("{name} is now its player’s headquarters"),
        ForceEvent::HeadquartersSet(false) => format!("Its player left {name}"),
        ForceEvent::ComputerSet(Some(skill)) => {
            format!("The computer commands {name}, at the strength of {skill}")
        }
        ForceEvent::ComputerSet(None) => format!("Took {name} back from the computer"),
        ForceEvent::PassedOn => format!("{name} is another player’s"),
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
        ForceEvent::StandingOrdersSet(standing) => {
            match &theatre.describe_standing(*standing)[..] {
                [] => format!("Standing orders for {name}: Fight"),
                lines => format!("Standing orders for {name}: {}", lines.join("; ")),
            }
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
            let cause = match queued.order {
                Order::Detach(_) => "no longer has those units to spare",
                Order::Follow(_) | Order::Join(_) => "cannot reach that force",
                _ => "finds no open route",
            };
            format!(
                "{cause}, so gives up its order “{}”",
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
        ForceEvent::Retreats { order, .. } => match *order.order.places() {
            [first, .., goal] => format!(
                "began to fall back toward {} by {}",
                theatre.place_name(goal),
                theatre.place_name(first)
            ),
            [goal] => format!("began to fall back toward {}", theatre.place_name(goal)),
            [] => "began to fall back".to_owned(),
        },
        ForceEvent::AvoidedBattle(site) => {
            format!("would not give battle {}", theatre.whereabouts(*site))
        }
        ForceEvent::FoundTheEnemy(site) => {
            format!("found the enemy {}", theatre.whereabouts(*site))
        }
        ForceEvent::MarchesToTheGuns(site) => {
            format!("turns to the guns {}", theatre.whereabouts(*site))
        }
        ForceEvent::Pursues(_) => "pursues the beaten enemy".to_owned(),
        ForceEvent::WasPursued => "is pursued".to_owned(),
        ForceEvent::StoresEaten(0) => "is in supply again".to_owned(),
        ForceEvent::StoresEaten(days) => format!(
            "is out of supply, and has eaten its stores for {}",
            counted((*days).into(), "day")
        ),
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
        Activity::Screens => "forms a screen".to_owned(),
        Activity::LiesInAmbush => "lies in ambush".to_owned(),
    })
}
