//! An index of the forces at each place and on each route, so that finding who meets whom does not
//! mean comparing every force with every other. Each force is named by its index among the day's
//! columns.

use std::collections::{BTreeMap, BTreeSet};

use crate::campaign::theatre::Position;
use crate::campaign::{PlaceId, RouteId};

#[derive(Default)]
pub struct Traffic {
    pub at_place: BTreeMap<PlaceId, Vec<usize>>,
    pub on_route: BTreeMap<RouteId, Vec<usize>>,
    /// The routes that may have enemies on them.
    pub watched: BTreeSet<RouteId>,
}

impl Traffic {
    fn list_for(&mut self, position: Position) -> Option<&mut Vec<usize>> {
        match position {
            Position::Away => None,
            Position::At(place) => Some(self.at_place.entry(place).or_default()),
            Position::Road(leg) => Some(self.on_route.entry(leg.route).or_default()),
        }
    }

    /// Notes that a force has moved from one position to another.
    pub fn shift(&mut self, index: usize, from: Position, to: Position) {
        if let Some(list) = self.list_for(from) {
            list.retain(|&other| other != index);
        }
        if let Some(list) = self.list_for(to) {
            list.push(index);
        }
        self.watched.extend(to.leg().map(|leg| leg.route));
    }

    pub fn at(&self, place: PlaceId) -> &[usize] {
        self.at_place.get(&place).map_or(&[], Vec::as_slice)
    }

    pub fn on(&self, route: RouteId) -> &[usize] {
        self.on_route.get(&route).map_or(&[], Vec::as_slice)
    }
}
