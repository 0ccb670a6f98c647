//! Puts changes to the map into words, for the journal. The words are made from the changes
//! themselves, so a side's view, which holds fewer of them, tells only what that side knows. A
//! contact is a meeting of hostile forces.

use super::phrases::names;
use super::{courier, drawing, force, sightings};
use crate::campaign::fact::{
    ContactEvent, DueEvent, ForceEvent, MapChange, MapUpdate, PlaceDetail, SessionDetail,
    SiegeEvent,
};
use crate::campaign::theatre::{
    CampaignResult, Position, ResultReason, ScheduledEvent, Siege, Sighting, SightingRuling,
};
use crate::campaign::{Node, RouteId, SideId, State};
use crate::rules::march_time::TimeOfDay;
use crate::text::{capitalised, counted, grouped, listed, shortened, signed};

const LONGEST_HEADLINE: usize = 240;

/// Sums up an entry about the map in one line.
pub fn headline(state: &State, update: &MapUpdate) -> String {
    let words = match &update.caption {
        Some(caption) => caption.text.clone(),
        None => {
            summary(state, &update.changes).unwrap_or_else(|| sentences(state, &update.changes))
        }
    };
    let words = shortened(&words, LONGEST_HEADLINE);

    // Whatever is settled in the evening has the hour of nightfall, which is not worth telling.
    match update.at {
        Some(time) if time < TimeOfDay::NIGHTFALL => format!("{words} ({time})"),
        _ => words,
    }
}

/// One sentence for the changes, if they fit a pattern that is told as a whole, such as a meeting
/// or one force's day.
fn summary(state: &State, changes: &[MapChange]) -> Option<String> {
    if let Some(words) = meeting(state, changes) {
        return Some(words);
    }

    match changes {
        _ if let Some(words) = drawing::summary(changes) => Some(words),
        _ if let Some(words) = courier::summary(state, changes) => Some(words),
        [
            MapChange::ForceFormed(force),
            MapChange::Force {
                event: ForceEvent::TakenOver(_),
                ..
            },
            ..,
        ] => Some(format!("{} came under this command", force.name)),
        [
            MapChange::Sighted(Sighting { by, .. }) | MapChange::LostSight { by, .. },
            ..,
        ] => Some(sight_of(state, *by, changes)),
        [first @ MapChange::ForceFormed(_), ..]
        | [
            first @ MapChange::Force {
                event: ForceEvent::BrokenUp { .. } | ForceEvent::PassedOn,
                ..
            },
            ..,
        ]
        | [first @ MapChange::Due { .. }, MapChange::Force { .. }] => sentence(state, first),
        [MapChange::Force { force, .. }, ..] => {
            let events = changes.iter().map(|change| match change {
                MapChange::Force { force: same, event } if same == force => Some(event),
                _ => None,
            });
            Some(force::headline(
                state,
                *force,
                &events.collect::<Option<Vec<_>>>()?,
            ))
        }
        _ => None,
    }
}

/// A sentence for each change, for those that have no summary.
fn sentences(state: &State, changes: &[MapChange]) -> String {
    let mut sentences: Vec<String> = changes
        .iter()
        .filter_map(|change| sentence(state, change))
        .collect();
    sentences.dedup();
    sentences.join(". ")
}

/// Describes forces meeting or joining a contact, as in `Contact at Tofrek: British and Mahdists`.
/// `None` if none did.
fn meeting(state: &State, changes: &[MapChange]) -> Option<String> {
    let mut opening = "More forces joined the contact";
    let mut place = None;
    let mut sides = Vec::new();

    for change in changes {
        match *change {
            MapChange::Contact {
                event: ContactEvent::Began { is_ambush, .. },
                ..
            } => {
                opening = if is_ambush { "Ambush" } else { "Contact" };
            }
            MapChange::Contact {
                site,
                event: ContactEvent::Joined { side, .. },
                ..
            } => {
                place = Some(site);
                if !sides.contains(&side) {
                    sides.push(side);
                }
            }
            _ => {}
        }
    }

    let whereabouts = state.theatre.whereabouts(place?);
    let sides = listed(sides.into_iter().map(|side| state.name(Node::Side(side))));
    Some(format!("{opening} {whereabouts}: {sides}"))
}

/// Says what one side saw, and what it lost sight of.
fn sight_of(state: &State, by: SideId, changes: &[MapChange]) -> String {
    let seen = changes.iter().filter_map(|change| match change {
        MapChange::Sighted(sighting) => Some(sighting),
        _ => None,
    });
    let seen: Vec<&Sighting> = seen.collect();
    sightings::sentence(
        state,
        &state.name(Node::Side(by)),
        &seen,
        changes.len() - seen.len(),
    )
}

/// The sentence for one change. `None` for one that is told only as part of a summary.
fn sentence(state: &State, change: &MapChange) -> Option<String> {
    let theatre = &state.theatre;
    let side_name = |side: &SideId| state.name(Node::Side(*side));
    let victory_points = |points: i16| counted(points.unsigned_abs().into(), "victory point");

    Some(match change {
        MapChange::PictureSet(Some(_)) => "Laid a picture under the map".to_owned(),
        MapChange::PictureSet(None) => "Took the picture from under the map".to_owned(),

        MapChange::FrameSet(_) => "Set the shape and scale of the map".to_owned(),
        MapChange::LandscapeSet(landscape) if landscape.is_empty() => {
            "Cleared the landscape".to_owned()
        }
        MapChange::LandscapeSet(_) => "Drew the landscape".to_owned(),
        MapChange::PlaceAdded(place) => format!("Added the place {}", place.name),
        MapChange::PlaceChanged { place, detail } => {
            let name = theatre.place_name(*place);
            match detail {
                PlaceDetail::At(_) => format!("Moved {name} on the map"),
                PlaceDetail::Owner(Some(side)) => {
                    format!("The umpire gave {name} to {}", side_name(side))
                }
                _ => format!("Changed the place {name}"),
            }
        }
        MapChange::OwnerLearned { by, place, owner } => format!(
            "{} learned that {} is held by {}",
            side_name(by),
            theatre.place_name(*place),
            side_name(owner)
        ),
        MapChange::Siege { siege, event } => siege_sentence(state, siege, *event),
        MapChange::PlaceTaken { place, side, .. } => {
            format!(
                "{} passed to {}",
                theatre.place_name(*place),
                side_name(side)
            )
        }
        MapChange::PlaceRemoved(place) => {
            format!("Removed the place {}", theatre.place_name(*place))
        }

        MapChange::RouteAdded(route) => format!("Added the route {}", theatre.route_name(route)),
        MapChange::RouteChanged { route, .. } => format!("Changed {}", route_words(state, *route)),
        MapChange::RouteCut { route, is_cut } => {
            let status = if *is_cut { "cut" } else { "open again" };
            capitalised(&format!("{} is {status}", route_words(state, *route)))
        }
        MapChange::RouteRemoved(route) => format!("Removed {}", route_words(state, *route)),

        MapChange::ForceFormed(force) => format!("Formed {}", state.title_of(force)),
        MapChange::Force {
            event: ForceEvent::CameOutOfAction(_),
            ..
        } => return None,
        MapChange::Force { force, event } => force::headline(state, *force, &[event]),
        MapChange::Contact { site, event, .. } => contact_sentence(state, *site, *event)?,

        MapChange::Sighted(_) | MapChange::LostSight { .. } => return None,
        MapChange::SightingDropped(sighting) => {
            format!("No longer believed: {}", sighting.words(state))
        }

        MapChange::SightingRuled { by, force, ruling } => {
            let force = state.force_title(*force);
            let side = side_name(by);
            match ruling {
                Some(SightingRuling::Withheld) => format!("The umpire hides {force} from {side}"),
                Some(SightingRuling::Strength(men)) => {
                    format!("The umpire has {force} reported to {side} as about {men}")
                }
                None => format!("The umpire lets {side} see {force} as usual"),
            }
        }

        MapChange::SessionPlanned(session) => format!("Planned the session {}", session.name),
        MapChange::SessionChanged { session, detail } => {
            let name = theatre.session_name(*session);
            match detail {
                SessionDetail::Played(true) => format!("The session {name} is played"),
                SessionDetail::Played(false) => format!("The session {name} is still to play"),
                _ => format!("Changed the session {name}"),
            }
        }
        MapChange::SessionRemoved(session) => {
            format!("Removed the session {}", theatre.session_name(*session))
        }
        MapChange::Due { due, event } => due_sentence(state, due, *event),

        MapChange::Alliance {
            sides: [one, other],
            are_allied,
        } => {
            let status = if *are_allied { "allies" } else { "enemies" };
            format!(
                "{} and {} are now {status}",
                side_name(one),
                side_name(other)
            )
        }
        MapChange::PointsWon { side, points } => {
            format!("{} gained {}", side_name(side), victory_points(*points))
        }
        MapChange::PointsAwarded { side, points } => {
            format!(
                "The umpire gave {} {} in victory points",
                side_name(side),
                signed(*points)
            )
        }
        MapChange::PrisonersTaken { side, men } => {
            let noun = if men.0 == 1 { "prisoner" } else { "prisoners" };
            format!("{} took {} {noun}", side_name(side), grouped(men.0))
        }
        MapChange::GoalSet(_) => "Set how the campaign is won".to_owned(),
        MapChange::Verdict(verdict) => verdict.words(state),
        MapChange::Courier(change) => courier::sentence(state, change),
    })
}

fn route_words(state: &State, id: RouteId) -> String {
    let theatre = &state.theatre;
    match theatre.routes.get(&id).or(theatre.removed.routes.get(&id)) {
        Some(route) => format!("the route {}", theatre.route_name(route)),
        None => "a route that is gone".to_owned(),
    }
}

fn contact_sentence(state: &State, site: Position, event: ContactEvent) -> Option<String> {
    let theatre = &state.theatre;
    let contact = format!("contact {}", theatre.whereabouts(site));

    Some(match event {
        ContactEvent::Began { .. } | ContactEvent::Joined { .. } => return None,
        ContactEvent::Approach(approach) => {
            format!(
                "{} could reach the {contact} by {}",
                state.force_title(approach.force),
                approach.when.time
            )
        }
        ContactEvent::Reopened => format!("Relief has come to the {contact}"),
        ContactEvent::PutOff(None)
            if site.place().is_some_and(|place| state.is_a_fortress(place)) =>
        {
            format!("The {contact} becomes a siege")
        }
        ContactEvent::PutOff(session) => {
            let night = session.map_or("another night", |session| theatre.session_name(session));
            format!("Put off the {contact} to {night}")
        }
        ContactEvent::Withdrew(side) => format!(
            "{} withdrew from the {contact}",
            names(state, [Node::Side(side)])
        ),
        ContactEvent::Ended => format!("The {contact} is over"),
    })
}

fn siege_sentence(state: &State, siege: &Siege, event: SiegeEvent) -> String {
    let side = state.name(Node::Side(siege.by));
    let place = state.theatre.place_name(siege.place);
    match event {
        SiegeEvent::Laid => format!("{side} laid siege to {place}"),
        SiegeEvent::Lifted => format!("The siege of {place} is lifted"),
        SiegeEvent::Starved => format!("{place} was starved out"),
        SiegeEvent::Stormed { threw, needed } => {
            let deed = if threw >= needed {
                "stormed"
            } else {
                "failed to storm"
            };
            format!("{side} {deed} {place}, with a throw of {threw} where {needed} was needed")
        }
    }
}

fn due_sentence(state: &State, due: &ScheduledEvent, event: DueEvent) -> String {
    let what = state.describe_scheduled(due);
    match event {
        DueEvent::Planned => format!("Due on {}: {what}", due.on),
        DueEvent::Changed => format!("Now due on {}: {what}", due.on),
        DueEvent::Cancelled => format!("Cancelled: {what}"),
        DueEvent::HeldUp => format!("{what} are held up, with no open route from a base"),
        DueEvent::Arrived if due.action.is_replacements() => format!("{what} came up"),
        DueEvent::Arrived => what,
        DueEvent::Lapsed => format!("Lapsed: {what}"),
    }
}

impl CampaignResult {
    /// Says who won the campaign, and how.
    pub fn words(&self, state: &State) -> String {
        let how = match &self.reason {
            ResultReason::Written(words) => return words.clone(),
            ResultReason::Capture(place) => {
                format!("by taking {}", state.theatre.place_name(*place))
            }
            ResultReason::LastStanding => "with no enemy left in the field".to_owned(),
            ResultReason::Points(points) => format!("on {points} points"),
        };
        match self.winner {
            Some(side) => format!("{} won the campaign, {how}", state.name(Node::Side(side))),
            None => format!("The campaign ended in a draw, {how}"),
        }
    }
}
