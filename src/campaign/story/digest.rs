//! Short summaries of where a campaign stands, for the overview screen and the players' briefings:
//! the latest news, what is expected next, and how the campaign is won. A session is one evening of
//! play.

use std::collections::BTreeMap;

use super::entry::headline;
use crate::campaign::fact::{
    CourierChange, DueEvent, Fact, ForceEvent, MapChange, Post, RiderEvent,
};
use crate::campaign::operations::{Network, forecast_orders};
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{Audience, Capture, ScheduledAction, ScheduledEvent};
use crate::campaign::{Campaign, Date, ForceTitles, Node, SideId, State};
use crate::progress::Progress;
use crate::text::listed;

/// Only this many of the latest entries are searched for news, so that a long campaign is no
/// slower.
const ENTRIES_SEARCHED: usize = 3_000;
/// Meetings of forces are predicted by running their orders for this many days.
const FORECAST_DAYS: u16 = 14;
/// With more forces than this, that would be too slow to do after every change.
const MAX_FORCES_FORECAST: usize = 20;

/// Whether an entry belongs in a briefing's news and in the chronicle.
pub fn is_news(fact: &Fact) -> bool {
    let is_news = |change: &MapChange| {
        matches!(
            change,
            MapChange::PlaceTaken { .. }
                | MapChange::Siege { .. }
                | MapChange::RouteCut { .. }
                | MapChange::Verdict(_)
                | MapChange::Alliance { .. }
                | MapChange::PrisonersTaken { .. }
                | MapChange::Due {
                    event: DueEvent::Arrived,
                    ..
                }
                | MapChange::PointsWon { .. }
                | MapChange::PointsAwarded { .. }
                | MapChange::Force {
                    event: ForceEvent::FellBack(_)
                        | ForceEvent::Retreats { .. }
                        | ForceEvent::FoundTheEnemy(_)
                        | ForceEvent::Pursues(_)
                        | ForceEvent::Surrendered,
                    ..
                }
        )
    };
    matches!(
        fact,
        Fact::Battle(_) | Fact::Throws(_) | Fact::Note { .. } | Fact::EndInSight(_)
    ) || fact.map_changes().iter().any(is_news)
}

/// Whether a force's own commander would want to be told of something that is not news to others.
pub fn is_news_to_its_commander(event: &ForceEvent) -> bool {
    matches!(
        event,
        ForceEvent::Arrived { .. }
            | ForceEvent::OrderAbandoned(_)
            | ForceEvent::MarchesToTheGuns(_)
    )
}

/// Whether a fact in a player's view tells him that he has taken over, or that a rider has reached
/// one of his forces.
pub fn is_news_of_the_post(fact: &Fact) -> bool {
    let mut changes = fact.map_changes().iter().filter_map(MapChange::of_couriers);
    matches!(fact.post(), Some(Post::HandedOver { .. }))
        || changes.any(|change| {
            matches!(
                change,
                CourierChange::Rider {
                    event: RiderEvent::Delivered | RiderEvent::CameTooLate,
                    ..
                }
            )
        })
}

/// Up to `most` battles, captures and events since the last played session began, latest first.
pub fn news(campaign: &Campaign, most: usize) -> Vec<(Date, String)> {
    let state = campaign.state();
    let since = state
        .theatre
        .sessions_in_order()
        .into_iter()
        .rfind(|session| session.is_played)
        .map_or(state.start, |session| session.span[0]);
    let entries = campaign.entries_in_force().rev().take(ENTRIES_SEARCHED);
    let news =
        entries.filter(|entry| (since..=state.date).contains(&entry.on) && is_news(&entry.fact));
    news.take(most)
        .map(|entry| (entry.on, headline(state, entry)))
        .collect()
}

/// Up to `most` things that are expected to happen, soonest first.
pub fn due_next(state: &State, most: usize) -> Vec<(Date, String)> {
    let theatre = &state.theatre;
    let mut due: Vec<(Date, String)> = theatre
        .scheduled
        .values()
        .map(|due| (due.on, state.describe_scheduled(due)))
        .collect();
    due.extend(expected_arrivals(state));
    due.extend(expected_contacts(state));
    due.extend(expected_returns(state));
    if let Some(last_day) = theatre.goal.last_day {
        due.push((last_day, "The campaign’s last day".to_owned()));
    }

    due.sort_by_key(|&(date, _)| date);
    due.truncate(most);
    due
}

/// Says who is told of a scheduled event, and what it does. `None` for troops that are to arrive,
/// whose description says it all.
pub fn effects_of(state: &State, due: &ScheduledEvent) -> Option<String> {
    let ScheduledAction::Event { told, cuts, .. } = &due.action else {
        return None;
    };
    let told = match told {
        Audience::All => "Everyone is told.".to_owned(),
        Audience::Sides(sides) if sides.is_empty() => "Only the umpire is told.".to_owned(),
        Audience::Sides(sides) => format!(
            "Told only to {}.",
            listed(sides.iter().map(|&side| state.name(Node::Side(side))))
        ),
    };

    let cut = cuts.and_then(|cut| Some((cut.cut, state.theatre.routes.get(&cut.route)?)));
    let effect = cut.map_or(
        "It changes nothing on the map.".to_owned(),
        |(is_cut, route)| {
            let verb = if is_cut { "cuts" } else { "opens" };
            format!("It {verb} the route {}.", state.theatre.route_name(route))
        },
    );
    Some(format!("{told} {effect}"))
}

/// The end of the next march of each force that is free to move, soonest first.
fn expected_arrivals(state: &State) -> Vec<(Date, String)> {
    let theatre = &state.theatre;
    let network = Network::of(theatre);
    let titles = ForceTitles::of(state);
    let mut arrivals = Vec::new();
    for force in state
        .active_forces()
        .filter(|force| state.contact_of(force.id).is_none())
    {
        let (steps, _) = state.itinerary(&network, force, theatre.status_of(force.id));
        let march = steps.iter().find(|step| step.arrival.is_some());

        if let Some(march) = march
            && let Some(arrival) = march.arrival
            && let Some(&place) = march.through.last()
        {
            arrivals.push((
                arrival,
                format!(
                    "{} should reach {} at {}",
                    titles.title(force),
                    theatre.place_name(place),
                    arrival.time
                ),
            ));
        }
    }
    arrivals.sort();
    arrivals
        .into_iter()
        .map(|(arrival, words)| (arrival.day, words))
        .collect()
}

/// The meetings of hostile forces that one run of the present orders leads to.
fn expected_contacts(state: &State) -> Vec<(Date, String)> {
    if !(2..=MAX_FORCES_FORECAST).contains(&state.theatre.forces.len()) {
        return Vec::new();
    }

    let forecast =
        forecast_orders(state, FORECAST_DAYS, 1, &Progress::default()).unwrap_or_default();
    forecast
        .contacts
        .into_iter()
        .map(|contact| {
            let words = format!("{} expected: {}", contact.title, contact.parties);
            (contact.dates[0], words)
        })
        .collect()
}

/// The wounded and fled who come back to each side on each day.
fn expected_returns(state: &State) -> Vec<(Date, String)> {
    let mut returning: BTreeMap<(Date, SideId), Headcount> = BTreeMap::new();
    for unit in state.current_units() {
        for absence in &unit.away {
            if let Some(side) = state.side_of(unit.parent) {
                *returning.entry((absence.back, side)).or_default() += absence.men;
            }
        }
    }

    returning
        .into_iter()
        .map(|((date, side), men)| {
            let side = state.name(Node::Side(side));
            (date, format!("{side}: {men} back in the ranks"))
        })
        .collect()
}

/// How the campaign is won, a sentence for each way.
pub fn goals(state: &State) -> Vec<String> {
    let goal = state.theatre.goal;
    let ways = [
        goal.points
            .map(|points| format!("The first side to {points} points wins.")),
        goal.last_day
            .map(|last| format!("On {last}, the side with most points wins.")),
        goal.capture.map(|Capture { side, place }| {
            format!(
                "{} win by taking {}.",
                state.name(Node::Side(side)),
                state.theatre.place_name(place)
            )
        }),
        goal.last_standing
            .then(|| "A side wins when no enemy is left in the field.".to_owned()),
    ];
    ways.into_iter().flatten().collect()
}
