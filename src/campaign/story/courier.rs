//! Puts into words what riders carry and what befalls them, under the optional rule of couriers.

use crate::campaign::State;
use crate::campaign::fact::{CourierChange, MapChange, RiderEvent};
use crate::campaign::theatre::{Dispatch, Force, Network, Rider};
use crate::text::{capitalised, counted, listed};

/// Says what a rider carries, as in `a letter from Ney to Napoleon`.
pub fn title(state: &State, rider: &Rider) -> String {
    let from = &rider.from.name;
    match &rider.dispatch {
        Dispatch::Letter { to, .. } => format!("a letter from {from} to {}", to.name),
        Dispatch::Report { to } => format!("a report from {from} to {}", to.name),
        Dispatch::Orders { force, .. } => format!(
            "an order from {from} to {}",
            state.theatre.force_name(*force)
        ),
    }
}

/// The words of what a rider carries.
pub fn contents(state: &State, rider: &Rider) -> String {
    match &rider.dispatch {
        Dispatch::Letter { text, .. } => text.clone(),
        Dispatch::Report { .. } => {
            "It says where the writer’s forces and his friends were.".to_owned()
        }
        Dispatch::Orders { force, changes } => {
            state.theatre.describe_order_changes(*force, changes) + "."
        }
    }
}

/// Says where a rider is, and whether he is waiting.
pub fn progress(state: &State, rider: &Rider) -> String {
    let mut words = format!(
        "Sent {}, and now {}.",
        rider.sent.short(),
        state.theatre.whereabouts(rider.position)
    );
    if rider.waits_until > state.date {
        words += &format!(
            " He goes on in the evening of {}.",
            rider.waits_until.short()
        );
    }
    words
}

/// Says how long a player's orders should take to reach a force. `None` if he is with it.
pub fn delay_of_orders(state: &State, network: &Network, force: &Force) -> Option<String> {
    state
        .needs_a_rider(force)
        .then(|| match state.days_for_orders_to_reach(network, force) {
            Some(0) => "Orders go to it by rider, who should be there by morning.".to_owned(),
            Some(days) => format!(
                "Orders go to it by rider, and it should act on them {} late.",
                counted(days.into(), "day")
            ),
            None => "No rider can reach it, for want of an open route.".to_owned(),
        })
}

/// Sums up changes that begin with one to the couriers. `None` for any others.
pub(super) fn summary(state: &State, changes: &[MapChange]) -> Option<String> {
    changes.first()?.of_couriers()?;
    let changes: Vec<&CourierChange> = changes.iter().filter_map(MapChange::of_couriers).collect();

    match changes[..] {
        [only]
        | [
            _,
            only @ CourierChange::Rider {
                event: RiderEvent::Captured { .. },
                ..
            },
        ] => Some(sentence(state, only)),
        [CourierChange::Sent(_), ..] => {
            Some(format!("{} set out", counted(changes.len(), "report")))
        }
        _ => Some(count_reports(&changes)),
    }
}

/// Says what became of several reports, as in `Reports: 4 delivered and 1 lost`.
fn count_reports(changes: &[&CourierChange]) -> String {
    let fate = |change: &CourierChange| match change {
        CourierChange::Rider {
            event: RiderEvent::Delivered,
            ..
        } => "delivered",
        CourierChange::Rider {
            event: RiderEvent::Lost,
            ..
        } => "lost",
        CourierChange::Rider {
            event: RiderEvent::WentAstray { .. },
            ..
        } => "astray",
        _ => "on the road",
    };
    let counts = ["delivered", "on the road", "astray", "lost"]
        .into_iter()
        .filter_map(|words| {
            let count = changes
                .iter()
                .filter(|change| fate(change) == words)
                .count();
            (count > 0).then(|| format!("{count} {words}"))
        });
    format!("Reports: {}", listed(counts))
}

pub(super) fn sentence(state: &State, change: &CourierChange) -> String {
    match change {
        CourierChange::Parted => "From now on, each player knows only what reaches him".to_owned(),
        CourierChange::Sent(rider) if rider.dispatch.is_a_report() => {
            format!("A rider left with {}", title(state, rider))
        }
        CourierChange::Sent(rider) => format!(
            "A rider left with {}: {}",
            title(state, rider),
            contents(state, rider)
        ),
        CourierChange::Rider { rider, event } => match state.theatre.rider_or_removed(*rider) {
            Some(rider) => rider_sentence(state, rider, event),
            None => "News of a rider whose sending has been struck out".to_owned(),
        },
        CourierChange::Observed { by, observation } if !observation.places.is_empty() => {
            let places = observation
                .places
                .iter()
                .map(|&place| state.theatre.place_name(place));
            format!("{} learned who holds {}", by.name, listed(places))
        }
        CourierChange::Observed { by, observation } => {
            let seen: Vec<_> = observation.seen.iter().collect();
            super::sightings::sentence(state, &by.name, &seen, observation.lost.len())
        }
    }
}

fn rider_sentence(state: &State, rider: &Rider, event: &RiderEvent) -> String {
    let what = title(state, rider);
    let words = match event {
        RiderEvent::Added(change) => {
            let order = rider.dispatch.force().map(|force| {
                state
                    .theatre
                    .describe_order_changes(force, std::slice::from_ref(change))
            });
            format!("added to {what}: {}", order.unwrap_or_default())
        }
        RiderEvent::Rode(position) => format!("{what} is {}", state.theatre.whereabouts(*position)),
        RiderEvent::WentAstray { .. } => format!("{what} went astray, and loses a day"),
        RiderEvent::Held { until } => format!(
            "the umpire held {what} until the evening of {}",
            until.short()
        ),
        RiderEvent::Altered(_) => format!("the umpire altered {what}"),
        RiderEvent::Delivered => format!("{what}, written {}, was delivered", rider.sent.short()),
        RiderEvent::CameTooLate => format!(
            "{what}, written {}, could no longer be carried out",
            rider.sent.short()
        ),
        RiderEvent::Lost => format!("{what} was lost on the road"),
        RiderEvent::Captured { by } => format!(
            "{} captured {what} {}",
            by.name,
            state.theatre.whereabouts(rider.position)
        ),
    };
    capitalised(&words)
}
