//! Holds a map while an import builds it. The steps are methods in the other files of this folder,
//! and `Preview::new` calls them in order.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::notes::{Notes, Origin, Remark};
use crate::campaign::roster::Side;
use crate::campaign::theatre::{Coordinates, MapDraft, Point, ScheduledAction};
use crate::campaign::{ForceId, IdAllocator, PlaceId, RouteId, State};
use crate::import::place_finder::PlaceFinder;

/// The user's choices about an import as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether an unknown name at the end of a route makes a place, even on a map that has others.
    pub adds_unknown_places: bool,
    /// Whether coordinates that look swapped are taken as they are.
    pub keeps_coordinates: bool,
    /// Whether the map's landscape is cleared first.
    pub replaces_landscape: bool,
}

pub struct Builder<'a> {
    pub state: &'a State,
    pub ids: IdAllocator,
    pub options: Options,
    pub map: MapDraft,
    pub new_sides: Vec<Side>,
    pub notes: Notes,
    /// The places that the import's tables list, in order.
    pub listed: Vec<PlaceId>,
    /// The kind of coordinates that the import gives, if it gives any.
    pub coordinates: Option<Coordinates>,
    /// The coordinates that it gives.
    pub positions: BTreeMap<PlaceId, DVec2>,
    /// The new places that have no coordinates, and so must be laid out.
    pub unplaced: BTreeSet<PlaceId>,
    /// The new routes that have no length, and where each was given.
    pub unmeasured: BTreeMap<RouteId, Origin>,
    /// The distances that the import gives, in kilometres.
    pub distances: BTreeMap<RouteId, f64>,
    /// Whether the map must be fitted to its places again, even if it holds them all.
    pub needs_refitting: bool,
}

/// How far across and down the map a point is, each from 0 to 1.
pub fn share_of(point: Point) -> DVec2 {
    DVec2::new(point.0.into(), point.1.into()) / 10_000.0
}

/// The point that is so far across and down the map, or the nearest on its edge.
pub fn point_at(share: DVec2) -> Point {
    let scaled = (share.clamp(DVec2::ZERO, DVec2::ONE) * 10_000.0).round();
    Point(scaled.x as u16, scaled.y as u16)
}

/// The middle one of some numbers, or `None` if there are none.
pub fn median(numbers: impl Iterator<Item = f64>) -> Option<f64> {
    let mut numbers: Vec<f64> = numbers.filter(|number| number.is_finite()).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}

impl<'a> Builder<'a> {
    pub fn new(state: &'a State, ids: IdAllocator, options: Options) -> Self {
        Self {
            state,
            ids,
            options,
            map: MapDraft::of(&state.theatre),
            new_sides: Vec::new(),
            notes: Notes::default(),
            listed: Vec::new(),
            coordinates: None,
            positions: BTreeMap::new(),
            unplaced: BTreeSet::new(),
            unmeasured: BTreeMap::new(),
            distances: BTreeMap::new(),
            needs_refitting: false,
        }
    }

    /// The size of the map, in the units that it is drawn in.
    pub fn extent(&self) -> DVec2 {
        let theatre = &self.state.theatre;
        match theatre.picture {
            Some(_) => theatre.extent().as_dvec2(),
            None => self.map.extent().as_dvec2(),
        }
    }

    /// The coordinates of every place that has some of this kind: from the import, or else from
    /// where it stands on the map.
    pub fn known_positions(&self, coordinates: Coordinates) -> BTreeMap<PlaceId, DVec2> {
        let theatre = &self.state.theatre;
        let mut positions = BTreeMap::new();
        if let Some(bounds) = theatre
            .frame
            .bounds
            .filter(|old| old.coordinates == coordinates)
        {
            let places = theatre.places.values();
            positions
                .extend(places.map(|place| (place.id, bounds.position_at(share_of(place.at)))));
        }
        if self.coordinates == Some(coordinates) {
            positions.extend(&self.positions);
        }
        positions
    }

    /// Puts on the map the forces of a roster that came first, if this import brings their places.
    /// Those that are due to arrive as reinforcements stay off it.
    pub fn deploy_waiting_forces(&mut self) {
        let theatre = &self.state.theatre;
        let is_new = |place: &PlaceId| {
            let name = self.map.places.get(place).map(|place| &place.name);
            theatre.places.get(place).map(|old| &old.name) != name
        };
        if !self.map.places.keys().any(is_new) {
            return;
        }

        let is_due = |id: ForceId| {
            theatre.scheduled.values().any(|due| {
                matches!(due.action, ScheduledAction::Reinforcements { force, .. } if force == id)
            })
        };
        let finder = PlaceFinder::new(self.map.places.values());
        let mut deployments = Vec::new();
        for force in theatre.forces.values().filter(|force| !is_due(force.id)) {
            match self
                .state
                .awaited_place(force)
                .map(|name| finder.find(name))
            {
                Some(Ok(place)) if is_new(&place) => deployments.push((force.id, place)),
                Some(Err(error)) => {
                    let remark = Remark::NotDeployed(force.name.clone(), error);
                    self.notes.remark(Origin::default(), remark);
                }
                _ => {}
            }
        }
        self.notes.remark_count(deployments.len(), Remark::Deployed);
        self.map.deployments = deployments;
    }
}
