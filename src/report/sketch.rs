//! The campaign's map reduced to things to draw: lines for routes, marks for places, and flags for
//! forces, sightings and contacts. The window, the PDF sheets and the web page each draw the same
//! [`MapSketch`] in their own way.

use std::collections::HashMap;

use glam::Vec2;

use crate::campaign::theatre::{Place, Point, Route, Subject};
use crate::campaign::{ContactId, ForceId, Node, PlaceId, SideId, State};
use crate::text::shortened;

// The most characters of each kind of name that are shown.
const PLACE_NAME_LENGTH: usize = 22;
const FORCE_NAME_LENGTH: usize = 18;
const SIDE_NAME_LENGTH: usize = 14;

#[derive(Default)]
pub struct MapSketch {
    /// The map's width and height, in the same units as every position in the sketch.
    pub extent: Vec2,
    pub routes: Vec<RouteLine>,
    pub places: Vec<PlaceMark>,
    pub flags: Vec<Flag>,
}

pub struct RouteLine {
    pub route: Route,
    pub ends: [Vec2; 2],
    /// The days that the route takes on foot, or `cut`.
    pub label: String,
}

pub struct PlaceMark {
    pub id: PlaceId,
    pub at: Vec2,
    /// The place's name, and any victory points in brackets.
    pub label: String,
    /// The index of the side that owns the place, which picks its colour.
    pub side: Option<usize>,
    pub is_base: bool,
}

/// A label that stands over a point, on top of any others there.
pub struct Flag {
    pub subject: FlagSubject,
    pub at: Vec2,
    /// The flag's height in the stack at its point, from 1.
    pub tier: u16,
    pub label: String,
    /// The index of the side whose colour the flag has.
    pub side: usize,
}

/// What a flag stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagSubject {
    Force(ForceId),
    /// A side's report of where it last saw an enemy.
    Sighting(SideId, Subject),
    /// A meeting of enemy forces.
    Contact(ContactId),
}

impl MapSketch {
    pub fn of(state: &State) -> Self {
        let theatre = &state.theatre;
        let extent = theatre.extent();
        let routes = theatre
            .routes
            .values()
            .filter_map(|&route| route_line(state, route, extent));
        let places = theatre
            .places
            .values()
            .map(|place| place_mark(state, place, extent));

        Self {
            extent,
            routes: routes.collect(),
            places: places.collect(),
            flags: flags(state, extent),
        }
    }
}

fn route_line(state: &State, route: Route, extent: Vec2) -> Option<RouteLine> {
    let [from, to] = route.ends.map(|end| state.theatre.places.get(&end));
    let label = if route.is_cut {
        "cut".to_owned()
    } else {
        route.length.short()
    };
    Some(RouteLine {
        route,
        ends: [from?.at.on(extent), to?.at.on(extent)],
        label,
    })
}

fn place_mark(state: &State, place: &Place, extent: Vec2) -> PlaceMark {
    let mut label = shortened(&place.name, PLACE_NAME_LENGTH);
    if place.points > 0 {
        label += &format!(" ({})", place.points);
    }
    PlaceMark {
        id: place.id,
        at: place.at.on(extent),
        label,
        side: place.owner.map(|owner| state.side_index(owner)),
        is_base: place.is_base,
    }
}

fn flags(state: &State, extent: Vec2) -> Vec<Flag> {
    let theatre = &state.theatre;
    let mut flags = Vec::new();
    let mut stack_heights: HashMap<Point, u16> = HashMap::new();
    let mut add_flag = |of: FlagSubject, at: Point, words: String, side: SideId| {
        // Points are rounded to a coarse grid, so that flags that would overlap are stacked too.
        let grid_square = Point((at.0 + 5) / 100, (at.1 + 5) / 100);
        let tier = stack_heights.entry(grid_square).or_default();
        *tier = tier.saturating_add(1);
        flags.push(Flag {
            subject: of,
            at: at.on(extent),
            tier: *tier,
            label: words,
            side: state.side_index(side),
        });
    };

    for force in state.active_forces() {
        if let Some(at) = theatre.point(theatre.status_of(force.id).position, state.date) {
            let name = shortened(&force.name, FORCE_NAME_LENGTH);
            let label = format!("{name} · {}", state.strength_of(force));
            add_flag(FlagSubject::Force(force.id), at, label, force.side);
        }
    }

    for sighting in theatre.sightings.values() {
        // Whoever can see the force itself has no need of a sighting of it.
        if matches!(sighting.subject, Subject::Force(id) if theatre.forces.contains_key(&id)) {
            continue;
        }
        let name = shortened(&state.name(Node::Side(sighting.owner)), SIDE_NAME_LENGTH);
        let date = sighting.last_seen(state.date).short();
        let label = format!("{name} ~{} · {date}", sighting.rough_strength);
        let subject = FlagSubject::Sighting(sighting.by, sighting.subject);
        add_flag(subject, sighting.at, label, sighting.owner);
    }

    for contact in state.contacts() {
        if let Some(at) = theatre.point(contact.site, state.date) {
            let subject = FlagSubject::Contact(contact.id);
            add_flag(subject, at, "Contact".to_owned(), contact.attacker);
        }
    }
    flags
}
