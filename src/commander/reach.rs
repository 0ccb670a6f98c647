//! How long it takes to march from one position to each place on the map.

use rustc_hash::FxHashMap;

use crate::campaign::PlaceId;
use crate::campaign::theatre::{Network, Position, Reached};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::MarchTimes;

/// The quickest ways from somewhere.
pub struct Reach {
    nearest_first: Vec<Reached>,
    indices: FxHashMap<PlaceId, usize>,
}

impl Reach {
    /// The ways from a halted position. They may end at a place that `is_barred`, but do not go
    /// through one.
    pub fn from(
        network: &Network,
        position: Position,
        times: MarchTimes,
        is_barred: impl Fn(PlaceId) -> bool,
    ) -> Self {
        let starts = match position {
            Position::At(place) => vec![(place, MarchTime::ZERO)],
            _ => network
                .ways_from(position)
                .into_iter()
                .map(|(way, route)| (way.to, way.time_left(route, times)))
                .collect(),
        };
        let reached = network.spread(starts, |from, route| {
            (position == Position::At(from) || !is_barred(from))
                .then(|| route.time_from(from, times))
        });
        Self::of(reached)
    }

    /// The ways on foot from a place, as far as so much marching goes.
    pub fn around(network: &Network, place: PlaceId, farthest: MarchTime) -> Self {
        let reached = network.spread(vec![(place, MarchTime::ZERO)], |from, route| {
            Some(route.length_from(from))
        });
        Self::of(reached.take_while(|reached| reached.time <= farthest))
    }

    fn of(reached: impl Iterator<Item = Reached>) -> Self {
        let nearest_first: Vec<Reached> = reached.collect();
        let indices = nearest_first
            .iter()
            .map(|reached| reached.place)
            .zip(0..)
            .collect();
        Self {
            nearest_first,
            indices,
        }
    }

    fn get(&self, place: PlaceId) -> Option<&Reached> {
        self.nearest_first.get(*self.indices.get(&place)?)
    }

    /// The days of marching to a place. `None` if it cannot be reached.
    pub fn days_to(&self, place: PlaceId) -> Option<f64> {
        Some(self.get(place)?.time.in_days())
    }

    pub fn nearest(&self, is_wanted: impl Fn(PlaceId) -> bool) -> Option<PlaceId> {
        self.nearest_first
            .iter()
            .map(|reached| reached.place)
            .find(|&place| is_wanted(place))
    }

    /// The places on the way to a goal, in the order in which they are reached. The last is the
    /// goal.
    pub fn way_to(&self, goal: PlaceId) -> Vec<PlaceId> {
        let mut way: Vec<PlaceId> =
            std::iter::successors(Some(goal), |&place| self.get(place)?.from).collect();
        way.reverse();
        way
    }
}
