//! The places of a map as they are drawn: how much each matters, and how large its symbol is.

use std::collections::HashMap;

use glam::Vec2;

use super::bounds::Bounds;
use super::shape::Words;
use crate::campaign::roster::SideColour;
use crate::campaign::theatre::Place;
use crate::campaign::{PlaceId, State};
use crate::rules::operations::Country;
use crate::text::shortened;

/// The most characters of a name that are shown.
const NAME_LENGTH: usize = 22;
/// A name that this many places have tells the reader nothing.
const COMMON_NAME: usize = 4;
/// How far a base's pennant stands above its symbol, in pixels.
pub const PENNANT_HEIGHT: f32 = 9.0;

#[derive(Clone, Debug)]
pub struct PlaceMark {
    pub id: PlaceId,
    pub at: Vec2,
    /// The place's name, and any victory points after a star.
    pub label: Words,
    pub owner: Option<SideColour>,
    pub country: Country,
    pub is_base: bool,
    /// Whether any flag stands there, which is shown by a ring.
    pub is_occupied: bool,
    pub importance: Importance,
    /// The distance to the nearest other place, or the map's usual such distance if that is less.
    pub(super) room: f32,
}

/// How much a place matters. Where there is not room for all names, the greatest are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Importance {
    pub rank: Rank,
    pub points: u16,
    /// How many routes meet there.
    routes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Open country with a name that many others have, such as a road junction.
    Waypoint,
    Village,
    /// A town or a fortress.
    Town,
    /// A base, or a place that is worth victory points.
    Objective,
}

impl PlaceMark {
    /// The radius of the symbol in pixels. It shrinks where places are crowded.
    pub fn radius(&self, scale: f32) -> f32 {
        let greatest: f32 = match (self.importance.rank, self.country) {
            (Rank::Waypoint, _) => 2.0,
            (Rank::Objective, Country::Open) => 5.0,
            (_, Country::Open) => 4.0,
            (_, Country::Close) => 6.5,
            (_, Country::Town) => 7.0,
            (_, Country::Fortified) => 7.5,
        };
        let least = match self.importance.rank {
            Rank::Waypoint => 1.0,
            Rank::Village => 1.5,
            Rank::Town => 2.5,
            Rank::Objective => 4.5,
        };
        (self.room * scale * 0.4).min(greatest).max(least)
    }

    /// The radius in pixels of the ring round a place that is occupied.
    pub fn ring_radius(&self, scale: f32) -> f32 {
        self.radius(scale) * 1.25 + 1.3
    }

    /// The pixels that the symbol covers, with its outline and any ring or pennant.
    pub fn symbol_bounds(&self, scale: f32) -> Bounds {
        let radius = if self.is_occupied {
            self.ring_radius(scale)
        } else {
            self.radius(scale)
        };
        let mut bounds = Bounds::new(self.at * scale, Vec2::ZERO).expanded(radius + 0.8);
        if self.is_base {
            bounds.min.y = self.at.y * scale - self.radius(scale) - PENNANT_HEIGHT - 1.0;
            bounds.max.x = bounds.max.x.max(self.at.x * scale + PENNANT_HEIGHT);
        }
        bounds
    }
}

/// The marks of all the places, and the usual distance from one to its nearest neighbour.
pub fn place_marks(state: &State) -> (Vec<PlaceMark>, f32) {
    let theatre = &state.theatre;
    let extent = theatre.extent();

    let mut routes: HashMap<PlaceId, usize> = HashMap::new();
    for end in theatre.routes.values().flat_map(|route| route.ends) {
        *routes.entry(end).or_default() += 1;
    }
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    for place in theatre.places.values() {
        *namesakes.entry(&place.name).or_default() += 1;
    }

    let points: Vec<Vec2> = theatre
        .places
        .values()
        .map(|place| place.at.on(extent))
        .collect();
    let rooms = distances_to_nearest(&points, extent.x);
    let spacing = median(rooms.clone()).unwrap_or(extent.x).max(1.0);

    let marks = theatre.places.values().zip(rooms).map(|(place, room)| {
        let rank = rank_of(place, namesakes[place.name.as_str()]);
        PlaceMark {
            id: place.id,
            at: place.at.on(extent),
            label: label_of(place, rank),
            owner: place.owner.map(|owner| state.side_colour(owner)),
            country: place.country,
            is_base: place.is_base,
            is_occupied: false,
            importance: Importance {
                rank,
                points: place.points,
                routes: routes.get(&place.id).copied().unwrap_or(0),
            },
            room: room.min(spacing),
        }
    });
    (marks.collect(), spacing)
}

pub fn median(mut numbers: Vec<f32>) -> Option<f32> {
    numbers.sort_by(f32::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}

fn rank_of(place: &Place, namesakes: usize) -> Rank {
    match place.country {
        _ if place.is_base || place.points > 0 => Rank::Objective,
        Country::Town | Country::Fortified => Rank::Town,
        Country::Open if namesakes >= COMMON_NAME => Rank::Waypoint,
        Country::Open | Country::Close => Rank::Village,
    }
}

fn label_of(place: &Place, rank: Rank) -> Words {
    let mut text = shortened(&place.name, NAME_LENGTH);
    if place.points > 0 {
        text += &format!(" ★{}", place.points);
    }
    let is_notable = rank >= Rank::Town;
    Words::new(text, if is_notable { 11.0 } else { 10.5 }, is_notable)
}

/// The distance from each point to the nearest other, up to `most`.
fn distances_to_nearest(points: &[Vec2], most: f32) -> Vec<f32> {
    let mut from_the_left: Vec<usize> = (0..points.len()).collect();
    from_the_left.sort_by(|&one, &other| points[one].x.total_cmp(&points[other].x));

    let mut distances = vec![most; points.len()];
    for (position, &index) in from_the_left.iter().enumerate() {
        let point = points[index];
        let mut search = |others: &mut dyn Iterator<Item = &usize>| {
            for &other in others {
                if (points[other].x - point.x).abs() >= distances[index] {
                    break;
                }
                distances[index] = distances[index].min(points[other].distance(point));
            }
        };
        search(&mut from_the_left[position + 1..].iter());
        search(&mut from_the_left[..position].iter().rev());
    }
    distances
}
