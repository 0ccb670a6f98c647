//! Finds the places whose longitude and latitude were written the wrong way round, by their being
//! far from every place that their routes lead to. It is a common slip, and one such place would
//! stretch the whole map.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::DVec2;

use super::builder::{Builder, point_at};
use super::notes::{Origin, Remark};
use crate::campaign::PlaceId;
use crate::campaign::theatre::Coordinates;
use crate::text::{listed, shortened};

/// A place is suspect only if all its neighbours are farther off than this.
const FAR_KM: f64 = 300.0;

/// How many times nearer a swap must bring a neighbour, for the swap to be made.
const MUCH_NEARER: f64 = 10.0;

/// It is also swapped if a neighbour is so many times farther than the route there is long, and
/// would then be within that length.
const TOO_FAR_FOR_THE_ROUTE: f64 = 2.0;

/// The other end of a route, and the route's distance if the import gives that.
struct Neighbour {
    place: PlaceId,
    km: Option<f64>,
}

fn turned(position: DVec2) -> DVec2 {
    DVec2::new(position.y, position.x)
}

impl Builder<'_> {
    pub fn mend_swapped_coordinates(&mut self) {
        if self.coordinates == Some(Coordinates::Grid) {
            return;
        }
        let swapped = self.swapped_places();
        if swapped.is_empty() {
            return;
        }

        let places = swapped.keys().filter_map(|id| self.map.places.get(id));
        let names = shortened(&listed(places.map(|place| &place.name)), 200);
        let is_mended = !self.options.keeps_coordinates;
        self.notes
            .remark(Origin::default(), Remark::Swapped { names, is_mended });
        if is_mended {
            self.needs_refitting = swapped.keys().any(|id| !self.positions.contains_key(id));
            self.coordinates = Some(Coordinates::Degrees);
            self.positions.extend(swapped);
        }
    }

    /// The places that look swapped, with their right positions. Only those that the import gives
    /// coordinates or new routes are examined.
    fn swapped_places(&self) -> BTreeMap<PlaceId, DVec2> {
        let mut neighbours: BTreeMap<PlaceId, Vec<Neighbour>> = BTreeMap::new();
        let mut suspects: Vec<PlaceId> = self.positions.keys().copied().collect();
        for route in self.map.routes.values() {
            let km = self.distances.get(&route.id).copied();
            let [one, other] = route.ends;
            neighbours
                .entry(one)
                .or_default()
                .push(Neighbour { place: other, km });
            neighbours
                .entry(other)
                .or_default()
                .push(Neighbour { place: one, km });
            if !self.state.theatre.routes.contains_key(&route.id) {
                suspects.extend(route.ends);
            }
        }

        // The busiest go first, so that a place whose only neighbour is wrong is not blamed.
        suspects.sort_by_key(|place| (Reverse(neighbours.get(place).map_or(0, Vec::len)), *place));
        suspects.dedup();

        let mut positions = self.known_positions(Coordinates::Degrees);
        let mut swapped = BTreeMap::new();
        for place in suspects {
            if let (Some(&given), Some(others)) = (positions.get(&place), neighbours.get(&place))
                && self.looks_swapped(place, given, others, &positions)
            {
                positions.insert(place, turned(given));
                swapped.insert(place, turned(given));
            }
        }
        swapped
    }

    fn looks_swapped(
        &self,
        place: PlaceId,
        given: DVec2,
        neighbours: &[Neighbour],
        positions: &BTreeMap<PlaceId, DVec2>,
    ) -> bool {
        let km_to = |from: DVec2, neighbour: &Neighbour| {
            Some(Coordinates::Degrees.distance(from, *positions.get(&neighbour.place)?))
        };
        let nearest = |from| {
            neighbours
                .iter()
                .filter_map(|other| km_to(from, other))
                .reduce(f64::min)
        };
        let (Some(as_given), Some(if_turned)) = (nearest(given), nearest(turned(given))) else {
            return false;
        };
        if given.x.abs() > 90.0 || as_given <= FAR_KM.max(if_turned) {
            return false;
        }

        let fits_only_if_turned = |other: &Neighbour| {
            other.km.is_some_and(|km| {
                km_to(given, other) > Some(km * TOO_FAR_FOR_THE_ROUTE)
                    && km_to(turned(given), other) <= Some(km)
            })
        };
        as_given > if_turned * MUCH_NEARER
            || neighbours.iter().all(fits_only_if_turned)
            || self.stands_at(place, turned(given))
    }

    /// Whether a place is already at a position on the campaign's map, as an earlier import that
    /// put it right would have left it.
    fn stands_at(&self, place: PlaceId, position: DVec2) -> bool {
        let theatre = &self.state.theatre;
        let (Some(place), Some(bounds)) = (theatre.places.get(&place), theatre.frame.bounds) else {
            return false;
        };
        let point = point_at(bounds.nearest_share_of(position));
        point
            .0
            .abs_diff(place.at.0)
            .max(point.1.abs_diff(place.at.1))
            <= 2
    }
}
