//! Finds room for the names of places and the lengths of routes. All lengths are in pixels.

use std::cmp::Reverse;
use std::collections::HashSet;

use glam::Vec2;

use super::room::{Room, Search, spot_bounds};
use crate::report::sketch::bounds::Bounds;
use crate::report::sketch::map_sketch::MapSketch;
use crate::report::sketch::places::{PlaceMark, Rank};
use crate::report::sketch::routes::RouteLine;
use crate::report::sketch::shape::Words;

/// Below the place is best, and then beside it.
const DIRECTIONS: [[f32; 2]; 12] = [
    [0.0, 1.0],
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, -1.0],
    [0.7, 1.0],
    [-0.7, 1.0],
    [0.7, -1.0],
    [-0.7, -1.0],
    [1.0, 0.5],
    [-1.0, 0.5],
    [1.0, -0.5],
    [-1.0, -0.5],
];
const TOUCHING: [f32; 1] = [1.0];
/// A chief place's name may stand off, with a line that leads to it.
const STANDING_OFF: [f32; 4] = [1.0, 4.0, 14.0, 26.0];

/// One name for this much of the map is placed before the flags.
const AREA_FOR_A_CHIEF_NAME: f32 = 7_000.0;
/// On a crowded map, the places that are named are at least this far apart.
const NAMES_APART: f32 = 40.0;
/// Even on a crowded map, this many names may stand off.
const FIRST_NAMES: usize = 8;
/// A waypoint is named only once places are usually this far apart.
const SPACING_FOR_WAYPOINTS: f32 = 110.0;
const SHORTEST_LABELLED_ROUTE: f32 = 44.0;
/// On a shorter route than this, a label would hide the head of an arrow.
const SHORTEST_LABELLED_MARCH: f32 = 80.0;
/// Routes are labelled only once places are usually this far apart.
const SPACING_FOR_ROUTE_LABELS: f32 = 24.0;
const ROUTE_TEXT_SIZE: f32 = 9.5;

pub struct PlacedName {
    pub kind: NameKind,
    pub words: Words,
    pub area: Bounds,
    /// The point of the place, if the name is far enough off to need a line to it.
    pub leader: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Place,
    RouteLength,
    Cut,
}

pub struct Namer<'a> {
    sketch: &'a MapSketch,
    scale: f32,
    /// The places that have yet to be named, with the most important last.
    waiting: Vec<&'a PlaceMark>,
    named: Vec<Vec2>,
    pub names: Vec<PlacedName>,
}

impl<'a> Namer<'a> {
    pub fn new(sketch: &'a MapSketch, scale: f32) -> Self {
        let names_waypoints = sketch.spacing * scale >= SPACING_FOR_WAYPOINTS;
        let mut waiting: Vec<&PlaceMark> = sketch
            .places
            .iter()
            .filter(|place| names_waypoints || place.importance.rank > Rank::Waypoint)
            .collect();
        waiting.sort_by_key(|place| {
            let is_objective = place.importance.rank == Rank::Objective;
            (
                is_objective,
                place.is_occupied,
                place.importance,
                Reverse(place.id),
            )
        });

        Self {
            sketch,
            scale,
            waiting,
            named: Vec::new(),
            names: Vec::new(),
        }
    }

    fn spacing(&self) -> f32 {
        self.sketch.spacing * self.scale
    }

    pub fn name_the_chief_places(&mut self, room: &mut Room) {
        let size = room.limits().size();
        for _ in 0..(size.x * size.y / AREA_FOR_A_CHIEF_NAME) as usize {
            let Some(place) = self.waiting.pop() else {
                return;
            };
            let may_stand_off = !self.sketch.is_crowded(self.scale)
                || place.importance.rank >= Rank::Town
                || self.names.len() < FIRST_NAMES;
            self.name(
                place,
                if may_stand_off {
                    &STANDING_OFF
                } else {
                    &TOUCHING
                },
                room,
            );
        }
    }

    pub fn name_the_other_places(&mut self, room: &mut Room) {
        while let Some(place) = self.waiting.pop() {
            self.name(place, &TOUCHING, room);
        }
    }

    fn name(&mut self, place: &PlaceMark, gaps: &[f32], room: &mut Room) {
        let at = place.at * self.scale;
        let must_keep_apart =
            self.sketch.is_crowded(self.scale) && place.importance.rank < Rank::Objective;
        if must_keep_apart
            && self
                .named
                .iter()
                .any(|other| other.distance(at) < NAMES_APART)
        {
            return;
        }

        let beside = place.symbol_bounds(self.scale);
        let search = Search {
            beside,
            size: place.label.room(),
            gaps,
            directions: &DIRECTIONS,
        };
        let Some(area) = room.find(&search) else {
            return;
        };

        let leader = (!beside.expanded(6.0).overlaps(area)).then_some(at);
        if leader.is_some() {
            room.avoid_line(at, area.nearest_to(at));
        }
        room.take(area);
        self.named.push(at);
        self.names.push(PlacedName {
            kind: NameKind::Place,
            words: place.label.clone(),
            area,
            leader,
        });
    }

    /// Writes `cut` beside the cross on each cut route, and each other's length on it.
    pub fn label_the_routes(&mut self, room: &mut Room) {
        if self.spacing() < SPACING_FOR_ROUTE_LABELS {
            return;
        }
        let last_stages = self
            .sketch
            .marches
            .iter()
            .filter_map(|march| march.stages.last());
        let with_arrowheads: HashSet<_> = last_stages.map(|stage| stage.line.route.id).collect();
        for line in &self.sketch.routes {
            let shortest = if with_arrowheads.contains(&line.route.id) {
                SHORTEST_LABELLED_MARCH
            } else {
                SHORTEST_LABELLED_ROUTE
            };
            if line.length() * self.scale >= shortest
                && let Some(label) = self.route_label(line, room)
            {
                room.take(label.area);
                self.names.push(label);
            }
        }
    }

    fn route_label(&self, line: &RouteLine, room: &Room) -> Option<PlacedName> {
        let point = |share| line.point(share) * self.scale;
        if line.route.is_cut {
            let words = Words::new("cut", ROUTE_TEXT_SIZE, true);
            let search = Search {
                beside: spot_bounds(point(0.5)),
                size: words.room(),
                gaps: &TOUCHING,
                directions: &DIRECTIONS,
            };
            return Some(PlacedName {
                kind: NameKind::Cut,
                area: room.find(&search)?,
                words,
                leader: None,
            });
        }

        let words = Words::new(line.route.length.short(), ROUTE_TEXT_SIZE, false);
        let area = [0.5, 0.38, 0.62]
            .into_iter()
            .map(|share| Bounds::centred(point(share), words.room() + Vec2::X * 2.0))
            .find(|area| room.is_free(area.expanded(2.0)))?;
        Some(PlacedName {
            kind: NameKind::RouteLength,
            words,
            area,
            leader: None,
        })
    }
}
