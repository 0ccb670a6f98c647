//! Lists the flags of a map: one for each force, each sighting, each contact and each rider.

use std::collections::HashMap;

use glam::Vec2;

use super::routes::Routes;
use super::shape::Words;
use crate::campaign::roster::SideColour;
use crate::campaign::theatre::{Dispatch, Point, Subject, Whereabouts};
use crate::campaign::{ContactId, ForceId, ForceTitles, Node, PlaceId, RiderId, SideId, State};
use crate::text::shortened;

// The most characters of each kind of name that are shown.
const FORCE_NAME_LENGTH: usize = 18;
const SIDE_NAME_LENGTH: usize = 14;

const TEXT_SIZE: f32 = 10.5;

#[derive(Clone, Debug)]
pub struct Flag {
    pub subject: FlagSubject,
    pub style: FlagStyle,
    pub at: Vec2,
    /// The index of the place at which it stands. `None` between places.
    pub place: Option<usize>,
    pub label: Words,
}

/// What a flag stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagSubject {
    Force(ForceId),
    /// A side's report of where it last saw an enemy.
    Sighting(SideId, Subject),
    /// A meeting of enemy forces.
    Contact(ContactId),
    Rider(RiderId),
    /// Words about a place.
    Label(PlaceId),
}

/// How a flag looks. Where there is no room, those that look alike are gathered into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlagStyle {
    Contact,
    Force(SideColour),
    Sighting(SideColour),
    Rider(SideColour),
    /// A gathering of flags that differ.
    Mixed,
}

impl FlagStyle {
    /// The word for one of the things that such a flag stands for.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Contact => "contact",
            Self::Force(_) => "force",
            Self::Sighting(_) => "sighting",
            Self::Rider(_) => "rider",
            Self::Mixed => "flag",
        }
    }

    pub fn side(self) -> Option<SideColour> {
        match self {
            Self::Force(side) | Self::Sighting(side) | Self::Rider(side) => Some(side),
            Self::Contact | Self::Mixed => None,
        }
    }
}

pub fn flag_words(text: impl Into<String>) -> Words {
    Words::new(text, TEXT_SIZE, true)
}

/// The contacts, then the forces side by side, and then the sightings and the riders.
pub fn flags(state: &State, routes: &Routes) -> Vec<Flag> {
    let theatre = &state.theatre;
    let extent = theatre.extent();
    let places: HashMap<Point, usize> = theatre
        .places
        .values()
        .map(|place| place.at)
        .zip(0..)
        .collect();

    let mut flags = Vec::new();
    let mut add = |subject, style, at: Point, whereabouts: &Whereabouts, text: String| {
        flags.push(Flag {
            subject,
            style,
            at: routes.drawn_at(at.on(extent), whereabouts),
            place: places.get(&at).copied(),
            label: flag_words(text),
        });
    };

    for contact in state.contacts() {
        if let Some(at) = theatre.point(contact.site, state.date) {
            let subject = FlagSubject::Contact(contact.id);
            add(
                subject,
                FlagStyle::Contact,
                at,
                &contact.site.into(),
                "Contact".to_owned(),
            );
        }
    }

    let titles = ForceTitles::of(state);
    let mut forces: Vec<_> = state.active_forces().collect();
    forces.sort_by_key(|force| force.side);
    for force in forces {
        let position = theatre.status_of(force.id).position;
        if let Some(at) = theatre.point(position, state.date) {
            let title = titles.short_title(force, FORCE_NAME_LENGTH);
            let text = format!("{title} · {}", state.strength_of(force));
            let style = FlagStyle::Force(state.side_colour(force.side));
            add(
                FlagSubject::Force(force.id),
                style,
                at,
                &position.into(),
                text,
            );
        }
    }

    for sighting in theatre.sightings.values() {
        // Whoever can see the force itself has no need of a sighting of it.
        if matches!(sighting.subject, Subject::Force(id) if theatre.forces.contains_key(&id)) {
            continue;
        }
        let name = match &sighting.identity {
            Some(identity) => shortened(&identity.force, FORCE_NAME_LENGTH),
            None => shortened(&state.name(Node::Side(sighting.owner)), SIDE_NAME_LENGTH),
        };
        let date = sighting.last_seen(state.date).short();
        let text = format!("{name} ~{} · {date}", sighting.rough_strength);
        let subject = FlagSubject::Sighting(sighting.by, sighting.subject);
        let style = FlagStyle::Sighting(state.side_colour(sighting.owner));
        add(subject, style, sighting.at, &sighting.whereabouts, text);
    }

    for rider in theatre.couriers.riders.values() {
        if let Some(at) = theatre.point(rider.position, state.date) {
            let text = match &rider.dispatch {
                Dispatch::Letter { to, .. } => {
                    format!("Letter to {}", shortened(&to.name, SIDE_NAME_LENGTH))
                }
                Dispatch::Report { to } => {
                    format!("Report to {}", shortened(&to.name, SIDE_NAME_LENGTH))
                }
                Dispatch::Orders { force, .. } => format!(
                    "Order to {}",
                    shortened(theatre.force_name(*force), SIDE_NAME_LENGTH)
                ),
            };
            let style = FlagStyle::Rider(state.side_colour(rider.from.side));
            add(
                FlagSubject::Rider(rider.id),
                style,
                at,
                &rider.position.into(),
                text,
            );
        }
    }
    flags
}
