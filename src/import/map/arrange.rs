//! Finds spots for the imported places that have no coordinates.
//!
//! If no place has a spot, the whole map is laid out from its routes. With no routes either, the
//! places wait in rows until the routes are imported. A few new places on a finished map are put
//! among their neighbours.

use std::collections::{BTreeMap, HashMap};

use glam::DVec2;

use super::builder::{Builder, median, point_at, share_of};
use super::network_layout::{Tie, lay_out};
use super::notes::Remark;
use crate::campaign::PlaceId;
use crate::campaign::theatre::{Point, corners};

/// The share of the map's width and height that a layout fills.
const FILLED: f64 = 0.86;

/// The spot of the place at an index, among so many that wait in rows.
fn spot_in_rows(index: usize, count: usize) -> Point {
    let columns = (count * 3 / 2).isqrt().max(1);
    let size = DVec2::new(columns as f64, count.div_ceil(columns) as f64);
    point_at((DVec2::new((index % columns) as f64, (index / columns) as f64) + 0.5) / size)
}

impl Builder<'_> {
    pub fn arrange_places(&mut self) {
        let has_routes = !self.map.routes.is_empty();
        if self.are_all_waiting_in_rows()
            && self.positions.is_empty()
            && (has_routes || !self.unplaced.is_empty())
        {
            self.unplaced = self.map.places.keys().copied().collect();
        }

        let count = self.unplaced.len();
        if count < self.map.places.len() {
            self.put_among_neighbours();
            self.notes.remark_count(count, Remark::LaidOut);
        } else if has_routes {
            self.lay_out_all();
            self.notes.remark_count(count, Remark::LaidOut);
        } else {
            for (index, place) in self.map.places.values_mut().enumerate() {
                place.at = spot_in_rows(index, count);
            }
            self.notes.remark_count(count, Remark::InRows);
        }
    }

    /// Whether the campaign's places are just where an earlier import left them to wait.
    fn are_all_waiting_in_rows(&self) -> bool {
        let theatre = &self.state.theatre;
        let mut places = theatre.places.values().enumerate();
        theatre.routes.is_empty()
            && places.all(|(index, place)| place.at == spot_in_rows(index, theatre.places.len()))
    }

    fn lay_out_all(&mut self) {
        let indexes: HashMap<PlaceId, usize> = self.map.places.keys().copied().zip(0..).collect();
        let routes = self.map.routes.values();

        // A very short route would crowd its places, and a very long one would crowd all the rest.
        let usual = median(routes.clone().map(|route| route.length.in_days()))
            .unwrap_or(1.0)
            .max(1e-3);
        let ties: Vec<Tie> = routes
            .filter_map(|route| {
                let [one, other] = route.ends.map(|end| indexes.get(&end).copied());
                let length = (route.length.in_days() / usual).clamp(0.5, 4.0);
                Some(Tie {
                    ends: [one?, other?],
                    length,
                })
            })
            .collect();
        let positions = lay_out(indexes.len(), &ties);

        let [least, greatest] = corners(positions.iter().copied()).unwrap_or_default();
        let extent = self.extent();
        let scale = (extent / (greatest - least).max(DVec2::splat(1e-9))).min_element() * FILLED;
        for (place, position) in self.map.places.values_mut().zip(positions) {
            place.at = point_at(position * scale / extent + 0.5);
        }
    }

    /// Puts each place that has no spot near its neighbours that have one, working outward. Those
    /// that no route leads to go along the top of the map.
    fn put_among_neighbours(&mut self) {
        const GOLDEN_ANGLE: f64 = 2.399_963;
        const SPOTS_IN_A_ROW: usize = 12;

        let mut neighbours: BTreeMap<PlaceId, Vec<PlaceId>> = BTreeMap::new();
        for route in self.map.routes.values() {
            let [one, other] = route.ends;
            neighbours.entry(one).or_default().push(other);
            neighbours.entry(other).or_default().push(one);
        }
        let step = 0.5 / (self.map.places.len().max(25) as f64).sqrt();

        let mut waiting = self.unplaced.clone();
        let mut strays = 0;
        while let Some(&first) = waiting.first() {
            let has_a_spot = |place: &&PlaceId| !waiting.contains(place);
            let settled_around = |place: &PlaceId| {
                neighbours
                    .get(place)
                    .into_iter()
                    .flatten()
                    .filter(has_a_spot)
            };
            let next = waiting
                .iter()
                .find(|place| settled_around(place).next().is_some());
            let id = next.copied().unwrap_or(first);
            let around: Vec<DVec2> = settled_around(&id)
                .filter_map(|other| Some(share_of(self.map.places.get(other)?.at)))
                .collect();

            let share = if around.is_empty() {
                let spot = DVec2::new(
                    (strays % SPOTS_IN_A_ROW) as f64,
                    (strays / SPOTS_IN_A_ROW % 20) as f64,
                );
                strays += 1;
                (spot + 0.6) * DVec2::new(0.08, 0.045)
            } else {
                let aside = DVec2::from_angle(waiting.len() as f64 * GOLDEN_ANGLE) * step;
                (around.iter().sum::<DVec2>() + aside) / around.len() as f64
            };
            if let Some(place) = self.map.places.get_mut(&id) {
                place.at = point_at(share.clamp(DVec2::splat(0.02), DVec2::splat(0.98)));
            }
            waiting.remove(&id);
        }
    }
}
