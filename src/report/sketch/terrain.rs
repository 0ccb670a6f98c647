//! The land under a map's places and routes, as outlines to paint.
//!
//! It comes from the campaign's landscape. What that lacks is made up from the places and routes,
//! so that a map that was pasted as two tables still looks like country: there are hills and woods
//! round the places that have them, hills along rough routes, and sea wherever ships sail.

use std::f32::consts::TAU;

use glam::Vec2;

use super::bounds::Bounds;
use super::field::Grid;
use super::noise::{chance, rolling};
use super::outline::Outline;
use super::places::PlaceMark;
use super::routes::RouteLine;
use crate::campaign::theatre::{FeatureKind, Theatre};
use crate::rules::operations::{Country, Going};

/// The heights, from 0 to 1, above each of which the ground is shaded a little darker.
const RELIEF_LEVELS: [f32; 4] = [0.42, 0.52, 0.62, 0.72];
/// How far the relief goes on beyond the edges of a map that has no frame drawn round it.
const RELIEF_BEYOND_THE_EDGE: f32 = 900.0;
const LARGEST_MADE_UP_WOOD: f32 = 62.0;

#[derive(Default)]
pub struct Terrain {
    /// Whether the map ends at its edges. Country that is all made up goes on beyond them.
    pub is_framed: bool,
    /// If there is any, all that lies outside it is sea.
    pub land: Outline,
    /// Gentle rises, from the lowest to the highest. They are only ornament.
    pub relief: Vec<Outline>,
    pub hills: Outline,
    pub woods: Outline,
    pub lakes: Outline,
    pub rivers: Outline,
}

impl Terrain {
    /// `spacing` is the usual distance between neighbouring places.
    pub fn of(theatre: &Theatre, places: &[PlaceMark], routes: &[RouteLine], spacing: f32) -> Self {
        let mut terrain = Self::from_landscape(theatre);
        if theatre.picture.is_some() {
            terrain.is_framed = true;
            return terrain;
        }

        let sheet = Bounds::new(Vec2::ZERO, theatre.extent());
        if terrain.land.is_empty() && terrain.lakes.is_empty() {
            terrain.land = land_among_sea_routes(sheet, places, routes, spacing);
        }
        terrain.is_framed = !theatre.landscape.is_empty() || !terrain.land.is_empty();

        if terrain.hills.is_empty() && terrain.woods.is_empty() {
            terrain.make_up_hills_and_woods(places, routes, spacing.min(LARGEST_MADE_UP_WOOD));
        }
        terrain.relief = relief(sheet, terrain.is_framed);
        terrain
    }

    fn from_landscape(theatre: &Theatre) -> Self {
        let extent = theatre.extent();
        let mut terrain = Self::default();
        for feature in theatre.landscape.iter() {
            let lines = feature
                .lines
                .iter()
                .map(|line| line.iter().map(|point| point.on(extent)).collect());
            match feature.kind {
                FeatureKind::Land => terrain.land.add_area(lines),
                FeatureKind::Hills => terrain.hills.add_area(lines),
                FeatureKind::Woods => terrain.woods.add_area(lines),
                FeatureKind::Water => terrain.lakes.add_area(lines),
                FeatureKind::River => {
                    for line in lines {
                        terrain.rivers.add_line(line);
                    }
                }
            }
        }
        terrain
    }

    fn make_up_hills_and_woods(&mut self, places: &[PlaceMark], routes: &[RouteLine], radius: f32) {
        for place in places
            .iter()
            .filter(|place| place.country == Country::Close)
        {
            let aside = Vec2::from_angle(chance(place.at.as_ivec2(), 0) * TAU) * radius * 0.7;
            self.hills.add_area([patch(place.at - aside, radius)]);
            self.woods.add_area([patch(place.at + aside, radius)]);
        }
        for line in routes
            .iter()
            .filter(|line| line.route.going == Going::Rough)
        {
            let radius = radius.min(line.length() * 0.22);
            for share in [0.32, 0.5, 0.68] {
                self.hills.add_area([patch(line.point(share), radius)]);
            }
        }
    }
}

/// An irregular ring round a point.
fn patch(centre: Vec2, radius: f32) -> Vec<Vec2> {
    const CORNERS: u8 = 36;
    let corner = |index: u8| {
        let outward = Vec2::from_angle(f32::from(index) * TAU / f32::from(CORNERS));
        centre + outward * radius * (0.6 + 0.7 * rolling(centre + outward * 1.3, 0))
    };
    (0..CORNERS).map(corner).collect()
}

/// The ground that is nearer to a place or a road than to a sea route. It is empty if there are no
/// sea routes.
fn land_among_sea_routes(
    sheet: Bounds,
    places: &[PlaceMark],
    routes: &[RouteLine],
    spacing: f32,
) -> Outline {
    const STEP: f32 = 5.0;
    /// A port has land for this share of the usual spacing of places round it.
    const HINTERLAND: f32 = 0.55;
    /// The sea reaches no farther than this from a sea route.
    const WIDEST_SEA: f32 = 75.0;
    /// Below 1, this keeps the coast nearer to the sea routes than to the roads.
    const SEAWARD: f32 = 0.78;
    const BLURS: usize = 4;

    let points_along = |is_by_sea: bool| {
        let lines = routes
            .iter()
            .filter(move |line| (line.route.going == Going::Sea) == is_by_sea);
        lines.flat_map(|line| {
            let steps = (line.length() / STEP).clamp(2.0, 100.0) as u8;
            (1..steps).map(move |step| line.point(f32::from(step) / f32::from(steps)))
        })
    };
    if points_along(true).next().is_none() {
        return Outline::default();
    }

    let grid = Grid::over(sheet.expanded(20.0), 230);
    let to_sea = grid.distances(points_along(true));
    let to_land = grid.distances(points_along(false).chain(places.iter().map(|place| place.at)));

    // Above 0 is land. Blurring rounds off the sharp inlets that lie between two ports.
    let heights = to_sea
        .iter()
        .zip(&to_land)
        .map(|(sea, land)| sea - (land * SEAWARD).min(WIDEST_SEA));
    let mut heights: Vec<f32> = heights.collect();
    for _ in 0..BLURS {
        heights = grid.blurred(&heights);
    }
    for ((height, at), to_land) in heights.iter_mut().zip(grid.centres()).zip(to_land) {
        let ragged = *height + (rolling(at / 13.0, 4) - 0.5) * 5.0;
        *height = ragged.max(spacing.min(WIDEST_SEA) * HINTERLAND - to_land);
    }
    grid.outline(&heights, 0.0)
}

fn relief(sheet: Bounds, is_framed: bool) -> Vec<Outline> {
    let area = sheet.expanded(if is_framed {
        30.0
    } else {
        RELIEF_BEYOND_THE_EDGE
    });
    let grid = Grid::over(area, if is_framed { 60 } else { 120 });
    let height = |at: Vec2| {
        let from_the_edge = (at - area.min).min(area.max - at).min_element();
        let fading = if is_framed {
            1.0
        } else {
            (from_the_edge / 300.0).min(1.0)
        };
        (0.68 * rolling(at / 230.0, 1) + 0.32 * rolling(at / 85.0, 2)) * fading
    };
    let heights: Vec<f32> = grid.centres().map(height).collect();
    RELIEF_LEVELS
        .iter()
        .map(|&level| grid.outline(&heights, level))
        .collect()
}
