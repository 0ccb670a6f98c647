//! The routes of a map as they are drawn, and the marches that are ordered along them. A route
//! winds a little, so that it looks like a road and not a ruled line.

use std::collections::HashMap;
use std::f32::consts::PI;

use glam::Vec2;

use super::bounds::Bounds;
use super::noise::chance;
use crate::campaign::roster::SideColour;
use crate::campaign::theatre::{Point, Position, Route, Whereabouts};
use crate::campaign::{ForceId, PlaceId, State};
use crate::rules::operations::Going;
use crate::rules::segment::share_along;

/// A route is drawn in straight pieces of about this many pixels.
const PIECE_LENGTH: f32 = 9.0;
const MOST_PIECES: f32 = 40.0;

#[derive(Clone, Copy, Debug)]
pub struct RouteLine {
    pub route: Route,
    pub ends: [Vec2; 2],
    /// The sizes of one, two and three bends along it, as shares of its length.
    bends: [f32; 3],
    pub(super) bounds: Bounds,
}

/// The way that a force will go, if its orders are carried out.
#[derive(Clone, Debug)]
pub struct March {
    pub force: ForceId,
    pub colour: SideColour,
    pub stages: Vec<Stage>,
}

/// A march along all or part of one route.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub line: RouteLine,
    /// How far along the route it starts and ends, from 0 to 1.
    pub shares: [f32; 2],
}

impl RouteLine {
    fn new(route: Route, ends: [Vec2; 2]) -> Self {
        let most = match route.going {
            Going::Road => [0.045, 0.022, 0.008],
            Going::Track | Going::Rough | Going::River => [0.05, 0.03, 0.018],
            Going::Sea => [0.05, 0.0, 0.0],
        };
        let cell = (ends[0] * 3.0 + ends[1]).as_ivec2();
        let bends = [0, 1, 2].map(|bend| most[bend] * (2.0 * chance(cell, bend as u32) - 1.0));

        let swerve = ends[0].distance(ends[1]) * most.iter().sum::<f32>();
        let bounds = Bounds::around(ends).unwrap_or_default().expanded(swerve);
        Self {
            route,
            ends,
            bends,
            bounds,
        }
    }

    /// The distance between its ends.
    pub fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// The point that is a share of the way along, from 0 to 1.
    pub fn point(&self, share: f32) -> Vec2 {
        let [from, to] = self.ends;
        let [one, two, three] = self.bends;
        let angle = share * PI;
        let swerve = one * angle.sin() + two * (2.0 * angle).sin() + three * (3.0 * angle).sin();
        from.lerp(to, share) + (to - from).perp() * swerve
    }

    /// How far along the route a point lies, from 0 to 1.
    pub fn share_at(&self, point: Vec2) -> f32 {
        share_along(self.ends[0], self.ends[1], point)
    }

    /// The line in pixels from one share of the way to another.
    pub(super) fn path(&self, [from, to]: [f32; 2], scale: f32) -> Vec<Vec2> {
        let pixels = self.length() * scale * (to - from).abs();
        let pieces = (pixels / PIECE_LENGTH).ceil().clamp(1.0, MOST_PIECES);
        (0..=pieces as u8)
            .map(|piece| self.point(from + (to - from) * f32::from(piece) / pieces) * scale)
            .collect()
    }
}

/// All of a map's routes, which can be found by their ends.
#[derive(Default)]
pub struct Routes {
    pub lines: Vec<RouteLine>,
    /// The index of the line between two places, the lower id first.
    by_ends: HashMap<[PlaceId; 2], usize>,
}

fn in_order([one, other]: [PlaceId; 2]) -> [PlaceId; 2] {
    [one.min(other), one.max(other)]
}

impl Routes {
    pub fn of(state: &State) -> Self {
        let theatre = &state.theatre;
        let extent = theatre.extent();
        let mut routes = Self::default();
        for &route in theatre.routes.values() {
            if let [Some(from), Some(to)] = route.ends.map(|end| theatre.places.get(&end)) {
                routes
                    .by_ends
                    .entry(in_order(route.ends))
                    .or_insert(routes.lines.len());
                routes.lines.push(RouteLine::new(
                    route,
                    [from.at.on(extent), to.at.on(extent)],
                ));
            }
        }
        routes
    }

    fn between(&self, ends: [PlaceId; 2]) -> Option<RouteLine> {
        self.by_ends
            .get(&in_order(ends))
            .map(|&index| self.lines[index])
    }

    /// Where to draw something that is at a point. Between two places, that is on the winding road.
    pub fn drawn_at(&self, at: Vec2, whereabouts: &Whereabouts) -> Vec2 {
        let Whereabouts::Between(ends) = *whereabouts else {
            return at;
        };
        self.between(ends)
            .map_or(at, |line| line.point(line.share_at(at)))
    }

    /// A force's march through these places in turn. `None` if it goes nowhere.
    pub fn march(
        &self,
        state: &State,
        force: ForceId,
        through: impl IntoIterator<Item = PlaceId>,
    ) -> Option<March> {
        let theatre = &state.theatre;
        let position = theatre.status_of(force).position;
        let start: Point = theatre.point(position, state.date)?;
        let end_share = |line: RouteLine, place| f32::from(line.route.ends[1] == place);

        let mut stages = Vec::new();
        let mut last_place = if let Position::At(place) = position {
            Some(place)
        } else {
            None
        };
        for place in through {
            match (last_place, Whereabouts::from(position)) {
                (Some(last), _) => stages.extend(self.between([last, place]).map(|line| Stage {
                    line,
                    shares: [end_share(line, last), end_share(line, place)],
                })),
                (None, Whereabouts::Between(ends)) => {
                    stages.extend(self.between(ends).map(|line| Stage {
                        line,
                        shares: [
                            line.share_at(start.on(theatre.extent())),
                            end_share(line, place),
                        ],
                    }))
                }
                (None, _) => {}
            }
            last_place = Some(place);
        }

        let colour = state.side_colour(theatre.forces.get(&force)?.side);
        (!stages.is_empty()).then_some(March {
            force,
            colour,
            stages,
        })
    }
}
