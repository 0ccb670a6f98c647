//! Everything that is drawn on a campaign's map, in the map's own units.

use std::sync::Arc;

use glam::Vec2;

use super::bounds::Bounds;
use super::flags::{Flag, FlagStyle, FlagSubject, flag_words, flags};
use super::places::{PlaceMark, place_marks};
use super::routes::{March, RouteLine, Routes};
use super::scale::Scale;
use super::terrain::Terrain;
use super::territory::{Territory, territories};
use crate::campaign::operations::{ItineraryStep, Network};
use crate::campaign::roster::SideColour;
use crate::campaign::theatre::{Landscape, Picture};
use crate::campaign::{ForceId, PlaceId, State};

/// The pixels that are left across and down for names and flags, round the places of a map that is
/// fitted to its room.
pub const FIT_MARGIN: Vec2 = Vec2::new(46.0, 28.0);

/// A map whose places are usually fewer pixels apart than this is crowded.
const CROWDED_SPACING: f32 = 16.0;

#[derive(Default)]
pub struct MapSketch {
    /// The map's width and height.
    pub extent: Vec2,
    pub picture: Option<Picture>,
    pub places: Vec<PlaceMark>,
    pub routes: Vec<RouteLine>,
    pub flags: Vec<Flag>,
    pub(super) marches: Vec<March>,
    /// The name and colour of each side that is to be seen on the map.
    pub(super) sides: Vec<(String, SideColour)>,
    pub(super) scale: Option<Scale>,
    /// The usual distance from a place to its nearest neighbour.
    pub(super) spacing: f32,
    pub(super) terrain: Arc<Terrain>,
    pub(super) territories: Arc<[Territory]>,
    /// What the terrain was made from.
    landscape: Landscape,
}

impl MapSketch {
    pub fn of(state: &State) -> Self {
        Self::default().next(state)
    }

    /// The sketch of another state of the same campaign. It shares whatever has not changed.
    pub fn next(&self, state: &State) -> Self {
        let network = Network::of(&state.theatre);
        let itineraries: Vec<_> = state
            .active_forces()
            .map(|force| {
                let (steps, _) =
                    state.itinerary(&network, force, state.theatre.status_of(force.id));
                (force.id, steps)
            })
            .collect();
        self.next_with(
            state,
            itineraries
                .iter()
                .map(|(force, steps)| (*force, &steps[..])),
        )
    }

    /// As [`Self::next`], for a caller that has already worked out the forces' itineraries.
    pub fn next_with<'a>(
        &self,
        state: &State,
        itineraries: impl Iterator<Item = (ForceId, &'a [ItineraryStep])>,
    ) -> Self {
        let theatre = &state.theatre;
        let routes = Routes::of(state);
        let (mut places, spacing) = place_marks(state);
        let flags = flags(state, &routes);
        for place in flags.iter().filter_map(|flag| flag.place) {
            places[place].is_occupied = true;
        }

        let marches = itineraries.filter_map(|(force, steps)| {
            routes.march(
                state,
                force,
                steps.iter().flat_map(|step| step.through.iter().copied()),
            )
        });

        let mut sketch = Self {
            extent: theatre.extent(),
            picture: theatre.picture.clone(),
            places,
            flags,
            marches: marches.collect(),
            sides: Vec::new(),
            scale: Scale::of(theatre, &routes.lines),
            routes: routes.lines,
            spacing,
            terrain: self.terrain.clone(),
            territories: self.territories.clone(),
            landscape: theatre.landscape.clone(),
        };
        sketch.sides = state
            .current_sides()
            .map(|side| (side.name.clone(), state.side_colour(side.id)))
            .filter(|&(_, colour)| sketch.shows(colour))
            .collect();

        if !sketch.has_the_terrain_of(self) {
            sketch.terrain = Arc::new(Terrain::of(
                theatre,
                &sketch.places,
                &sketch.routes,
                spacing,
            ));
        }
        let holding = |place: &PlaceMark| (place.at, place.owner);
        if !sketch
            .places
            .iter()
            .map(holding)
            .eq(self.places.iter().map(holding))
        {
            sketch.territories = territories(&sketch.places).into();
        }
        sketch
    }

    /// Adds a flag with some words at a place, in the colours of a contact.
    pub fn add_label(&mut self, place: PlaceId, words: String) {
        if let Some(index) = self.places.iter().position(|mark| mark.id == place) {
            self.flags.push(Flag {
                subject: FlagSubject::Label(place),
                style: FlagStyle::Contact,
                at: self.places[index].at,
                place: Some(index),
                label: flag_words(words),
            });
            self.places[index].is_occupied = true;
        }
    }

    fn shows(&self, side: SideColour) -> bool {
        self.places.iter().any(|place| place.owner == Some(side))
            || self
                .flags
                .iter()
                .any(|flag| flag.style.side() == Some(side))
    }

    fn has_the_terrain_of(&self, other: &Self) -> bool {
        let site = |place: &PlaceMark| (place.at, place.country);
        let course = |line: &RouteLine| (line.ends, line.route.going);
        self.extent == other.extent
            && self.picture.is_some() == other.picture.is_some()
            && self.landscape == other.landscape
            && self
                .places
                .iter()
                .map(site)
                .eq(other.places.iter().map(site))
            && self
                .routes
                .iter()
                .map(course)
                .eq(other.routes.iter().map(course))
    }

    /// Whether the places stand too close to tell apart at a glance, at `scale` pixels to a unit.
    pub fn is_crowded(&self, scale: f32) -> bool {
        self.spacing * scale < CROWDED_SPACING
    }

    /// The part of the map that is worth showing whole, which is where its places are. It is all of
    /// a map that has a picture, or too few places to go by.
    pub fn focus(&self) -> Bounds {
        const SMALLEST: Vec2 = Vec2::splat(120.0);

        let places = Bounds::around(self.places.iter().map(|place| place.at));
        match places.filter(|_| self.places.len() > 2 && self.picture.is_none()) {
            Some(places) => Bounds::centred(places.centre(), places.size().max(SMALLEST)),
            None => Bounds::new(Vec2::ZERO, self.extent),
        }
    }
}
