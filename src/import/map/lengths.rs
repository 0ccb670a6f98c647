//! Gives a length to each imported route that has none, from the distance between its ends. Where
//! the map has X and Y, it first finds the map's scale from the routes whose distances are given.

use super::builder::{Builder, median, share_of};
use super::notes::{Fault, Origin, Remark};
use crate::campaign::theatre::{Coordinates, Route};
use crate::rules::march_time::MarchTime;

impl Builder<'_> {
    /// The distance between a route's ends, in the units that the map is drawn in. `None` if
    /// either was only laid out, so that the distance means nothing.
    fn drawn_length(&self, route: &Route) -> Option<f64> {
        let [from, to] = route.ends.map(|end| {
            let place = self
                .map
                .places
                .get(&end)
                .filter(|_| !self.unplaced.contains(&end))?;
            Some(share_of(place.at) * self.extent())
        });
        Some(from?.distance(to?))
    }

    pub fn measure_routes(&mut self) {
        if self.map.frame.bounds.is_some() && self.map.frame.metres_across.is_none() {
            let km_per_unit =
                median(self.distances.iter().filter_map(|(id, km)| {
                    Some(km / self.drawn_length(self.map.routes.get(id)?)?)
                }));
            self.map.frame.metres_across = km_per_unit
                .map(|km| (km * self.extent().x * 1_000.0) as u32)
                .filter(|&metres| metres > 0);
        }

        let (unmeasured, measured): (Vec<Route>, Vec<Route>) = self
            .map
            .routes
            .values()
            .partition(|route| self.unmeasured.contains_key(&route.id));
        let usual_days = median(measured.iter().map(|route| route.length.in_days())).unwrap_or(1.0);
        let days_per_unit = median(
            measured
                .iter()
                .filter_map(|route| Some(route.length.in_days() / self.drawn_length(route)?)),
        )
        .or_else(|| {
            median(
                unmeasured
                    .iter()
                    .filter_map(|route| Some(1.0 / self.drawn_length(route)?)),
            )
        });

        let on_the_globe = self.known_positions(Coordinates::Degrees);
        let mut guessed = 0;
        for route in &unmeasured {
            let drawn = self.drawn_length(route);
            let km = match route.ends.map(|end| on_the_globe.get(&end)) {
                [Some(&from), Some(&to)] => Some(Coordinates::Degrees.distance(from, to)),
                _ => drawn
                    .zip(self.map.frame.metres_across)
                    .map(|(drawn, metres)| drawn / self.extent().x * f64::from(metres) / 1_000.0),
            };
            let length = km.map(MarchTime::of_km).unwrap_or_else(|| {
                guessed += 1;
                let days = drawn.zip(days_per_unit).map(|(drawn, days)| drawn * days);
                MarchTime::of(days.unwrap_or(usual_days), MarchTime::DAY)
            });
            self.set_length(route, length.unwrap_or(MarchTime::MINUTE));
        }

        self.notes
            .remark_count(unmeasured.len() - guessed, Remark::Measured);
        if guessed > 0 {
            let usual = MarchTime::of(usual_days, MarchTime::DAY).unwrap_or(MarchTime::DAY);
            self.notes.remark(
                Origin::default(),
                Remark::NoScale(guessed, usual.to_string()),
            );
        }
    }

    fn set_length(&mut self, route: &Route, length: MarchTime) {
        if length > Route::MAX_LENGTH {
            let origin = self.unmeasured.get(&route.id).copied().unwrap_or_default();
            return self.notes.fault(origin, Fault::TooLong);
        }
        self.map.routes.insert(route.id, Route { length, ..*route });
    }
}
