//! Makes routes of GeoJSON lines. A line is cut at each place that one of its points is at, and
//! each piece is a route of its own length. An end that is near no place makes a junction.

use std::collections::HashMap;

use glam::DVec2;

use super::builder::Builder;
use super::notes::{Fault, Origin, Remark, Spot};
use super::routes::Links;
use super::rows::Way;
use super::shapes::Sorted;
use crate::campaign::PlaceId;
use crate::campaign::theatre::{Coordinates, corners};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::Going;
use crate::text::shortened;

/// How near to a place a line must end to reach it, as a share of the size of the whole map.
const REACH_OF_AN_END: f64 = 0.012;

/// How near it must pass, as a share of that reach.
const REACH_IN_PASSING: f64 = 0.3;

/// The places, filed by the square that each is in, so that those near a point are quick to find.
struct NearbyPlaces {
    reach: f64,
    squares: HashMap<[i64; 2], Vec<(PlaceId, DVec2)>>,
}

impl NearbyPlaces {
    fn square_of(&self, position: DVec2) -> [i64; 2] {
        (position / self.reach).floor().as_i64vec2().to_array()
    }

    fn add(&mut self, place: PlaceId, position: DVec2) {
        let [column, row] = self.square_of(position);
        for across in -1..=1 {
            for down in -1..=1 {
                let square = [column + across, row + down];
                self.squares
                    .entry(square)
                    .or_default()
                    .push((place, position));
            }
        }
    }

    /// The nearest place that is within a share of the reach.
    fn nearest(&self, position: DVec2, share: f64) -> Option<PlaceId> {
        let near = self.squares.get(&self.square_of(position))?.iter();
        near.map(|&(place, at)| (place, at.distance(position)))
            .filter(|&(_, distance)| distance <= self.reach * share)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(place, _)| place)
    }
}

impl Builder<'_> {
    pub fn trace_routes(&mut self, lines: &[Sorted<Going>]) {
        let Some(first) = lines.first().filter(|_| !self.notes.has_faults()) else {
            return;
        };
        if !self.try_use_degrees() {
            return self.notes.fault(first.origin, Fault::NotOnTheGlobe);
        }

        let positions = self.known_positions(Coordinates::Degrees);
        let points = lines
            .iter()
            .flat_map(|line| line.shape.lines.iter().flatten());
        let [least, greatest] =
            corners(points.chain(positions.values()).copied()).unwrap_or_default();
        let mut nearby = NearbyPlaces {
            reach: (least.distance(greatest) * REACH_OF_AN_END).max(1e-6),
            squares: HashMap::new(),
        };
        for (&place, &position) in &positions {
            nearby.add(place, position);
        }

        // The junctions come first, so that a line that passes one is cut there.
        let earlier_places = self.map.places.len();
        for line in lines {
            let ends = line
                .shape
                .lines
                .iter()
                .flat_map(|reach| [reach.first(), reach.last()]);
            for &end in ends.flatten() {
                if let Err(fault) = self.add_junction(end, &mut nearby) {
                    return self.notes.fault(line.origin, fault);
                }
            }
        }
        self.notes
            .remark_count(self.map.places.len() - earlier_places, Remark::Junctions);

        let mut links = Links::default();
        for line in lines {
            self.trace(line, &nearby, &mut links);
        }
        self.add_links(links);
    }

    /// Makes longitude and latitude the import's coordinates. Returns false if the map has places
    /// whose spots on the globe are not known.
    pub fn try_use_degrees(&mut self) -> bool {
        let is_on_the_globe = self.coordinates != Some(Coordinates::Grid)
            && (self.map.places.is_empty()
                || !self.known_positions(Coordinates::Degrees).is_empty());
        if is_on_the_globe {
            self.coordinates = Some(Coordinates::Degrees);
        }
        is_on_the_globe
    }

    /// Adds a place at the end of a line, unless there is one within reach.
    fn add_junction(&mut self, end: DVec2, nearby: &mut NearbyPlaces) -> Result<(), Fault> {
        if nearby.nearest(end, 1.0).is_none() {
            let place = self.new_place(&format!("Junction {}", self.map.places.len() + 1))?;
            self.unplaced.remove(&place);
            self.positions.insert(place, end);
            nearby.add(place, end);
        }
        Ok(())
    }

    /// Links the pieces of a line. They share any length that its properties give.
    fn trace(&mut self, line: &Sorted<Going>, nearby: &NearbyPlaces, links: &mut Links) {
        let origin: Origin = line.origin.at(Spot::Feature(line.shape.feature));
        let given = match line
            .shape
            .length
            .as_deref()
            .map(|text| (text, text.parse::<MarchTime>()))
        {
            None => None,
            Some((_, Ok(length))) if !length.is_zero() => Some(length),
            Some((text, _)) => {
                return self
                    .notes
                    .fault(origin, Fault::NotALength(shortened(text, 30)));
            }
        };

        let pieces: Vec<_> = line
            .shape
            .lines
            .iter()
            .flat_map(|reach| pieces(reach, nearby))
            .collect();
        if pieces.is_empty() {
            self.notes.remark(origin, Remark::TooShort);
        }
        let whole_km: f64 = pieces.iter().map(|&(_, km)| km).sum();
        for (ends, km) in pieces {
            let length = match given {
                Some(whole) => MarchTime::of(km / whole_km, whole),
                None => MarchTime::of_km(km),
            };
            self.link(
                links,
                origin,
                ends,
                Way {
                    length,
                    going: Some(line.kind),
                    ..Way::default()
                },
            );
        }
    }
}

/// The stretches of a line from one place to the next, with their lengths in kilometres.
fn pieces(line: &[DVec2], nearby: &NearbyPlaces) -> Vec<([PlaceId; 2], f64)> {
    let mut pieces = Vec::new();
    let mut start = line.first().and_then(|&end| nearby.nearest(end, 1.0));
    let mut km = 0.0;
    for (index, step) in line.windows(2).enumerate() {
        km += Coordinates::Degrees.distance(step[0], step[1]);
        let is_the_end = index + 2 == line.len();
        let reached = nearby.nearest(step[1], if is_the_end { 1.0 } else { REACH_IN_PASSING });
        if let (Some(from), Some(to)) = (start, reached)
            && from != to
        {
            pieces.push(([from, to], km));
            start = reached;
            km = 0.0;
        }
    }

    // The last place may have been reached a little before the line's end.
    if let Some((_, last_km)) = pieces.last_mut() {
        *last_km += km;
    }
    pieces
}
