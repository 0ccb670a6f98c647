//! Paints what lies under the routes: sea and land, hills and woods, the ground that each side
//! holds, and then lakes, rivers and the map's frame.

use glam::{IVec2, Vec2};

use super::painter::{Painter, line_colour};
use super::symbols;
use crate::report::sketch::bounds::Bounds;
use crate::report::sketch::noise::{chance, rolling};
use crate::report::sketch::outline::{Outline, edges};
use crate::report::sketch::shape::{Figure, Pen, Shape};

// The pixels across and down from one scattered symbol to the next.
const TREE_PITCH: Vec2 = Vec2::new(10.0, 8.0);
const HILL_PITCH: Vec2 = Vec2::new(21.0, 12.0);
const TUFT_PITCH: Vec2 = Vec2::new(34.0, 26.0);

/// The pixels across from one line of hatching to the next.
const HATCH_PITCH: f32 = 8.0;

impl Painter<'_> {
    fn sheet(&self) -> Bounds {
        Bounds::new(Vec2::ZERO, self.sketch.extent * self.scale())
    }

    fn in_sight(&self, outline: &Outline) -> Vec<Vec<Vec2>> {
        outline.in_sight(self.scale(), self.reach().expanded(HILL_PITCH.x))
    }

    /// Keeps shapes out of the sea, if there is one.
    fn on_land(&self, shapes: Vec<Shape>) -> Vec<Shape> {
        let land = &self.sketch.terrain.land;
        if land.is_empty() || shapes.is_empty() {
            return shapes;
        }
        vec![Shape::Within(Figure::Rings(self.in_sight(land)), shapes)]
    }

    pub(super) fn ground(&self) -> Vec<Shape> {
        let colours = &self.palette.map;
        let terrain = &self.sketch.terrain;
        let everything = Figure::rectangle(self.reach());
        let land = Figure::Rings(self.in_sight(&terrain.land));

        let mut shapes = if self.sketch.picture.is_some() {
            vec![
                everything.filled(colours.land),
                Shape::Picture(self.sheet()),
            ]
        } else if terrain.land.is_empty() {
            vec![everything.filled(colours.land)]
        } else {
            vec![
                everything.filled(colours.sea),
                land.stroked(Pen::new(colours.shallows, 8.0)),
                land.stroked(Pen::new(colours.water_line, 1.8)),
                land.filled(colours.land),
            ]
        };
        shapes.extend(self.on_land(self.country()));
        shapes
    }

    /// The relief, the grass, the hills and the woods.
    fn country(&self) -> Vec<Shape> {
        let colours = &self.palette.map;
        let terrain = &self.sketch.terrain;
        let mut shapes = Vec::new();

        for level in &terrain.relief {
            let rise = Figure::Rings(self.in_sight(level));
            shapes.push(rise.tinted(colours.hills, if terrain.is_framed { 0.07 } else { 0.12 }));
            if !terrain.is_framed {
                shapes.push(rise.stroked(Pen::new(colours.hill_line, 0.7).faded(0.25)));
            }
        }
        if !terrain.is_framed {
            shapes.extend(symbols::tufts(&self.meadows(), colours));
        }

        let hills = self.in_sight(&terrain.hills);
        let peaks = self.scattered_in(&hills, HILL_PITCH);
        shapes.push(Figure::Rings(hills).tinted(colours.hills, 0.6));
        shapes.extend(symbols::hills(&peaks, colours));

        let woods = self.in_sight(&terrain.woods);
        let trees = self.scattered_in(&woods, TREE_PITCH);
        shapes.push(Figure::Rings(woods).tinted(colours.woods, 0.85));
        shapes.extend(symbols::trees(&trees, colours));
        shapes
    }

    /// Points for tufts of grass, which grow in patches.
    fn meadows(&self) -> Vec<Vec2> {
        let mut tufts =
            self.scattered_in(&[self.reach().expanded(TUFT_PITCH.x).corners()], TUFT_PITCH);
        tufts.retain(|&at| rolling(at / self.scale() / 140.0, 3) > 0.5);
        tufts
    }

    /// Points inside some rings, in staggered rows, each a little out of line.
    fn scattered_in(&self, rings: &[Vec<Vec2>], pitch: Vec2) -> Vec<Vec2> {
        let reach = self.reach();
        let first = (reach.min / pitch).floor().as_ivec2();
        let last = (reach.max / pitch).ceil().as_ivec2();

        let mut points = Vec::new();
        for row in first.y..=last.y {
            let y = row as f32 * pitch.y;
            let crossings = crossings(rings, y);
            if crossings.is_empty() {
                continue;
            }
            for column in first.x..=last.x {
                let x = (column as f32 + row.rem_euclid(2) as f32 / 2.0) * pitch.x;
                let winding: i32 = crossings
                    .iter()
                    .filter(|(at, _)| *at < x)
                    .map(|(_, turn)| turn)
                    .sum();
                if winding != 0 {
                    let cell = IVec2::new(column, row);
                    let stray = Vec2::new(chance(cell, 1), chance(cell, 2)) - 0.5;
                    points.push(Vec2::new(x, y) + stray * pitch * 0.5);
                }
            }
        }
        points
    }

    /// Each side's ground is hatched as well as tinted, so that blue ground is not taken for water.
    pub(super) fn territories(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for territory in self.sketch.territories.iter() {
            let ground = Figure::Rings(self.in_sight(&territory.outline));
            let tint = self
                .palette
                .side_tint(territory.owner)
                .background
                .brightened();
            let line = line_colour(territory.owner, self.palette);
            let side = self
                .sketch
                .sides
                .iter()
                .position(|(_, colour)| *colour == territory.owner);
            let hatching = self.hatching(if side.unwrap_or(0).is_multiple_of(2) {
                -1.0
            } else {
                1.0
            });

            shapes.push(ground.tinted(tint, 0.09));
            shapes.push(Shape::Within(
                ground.clone(),
                vec![hatching.stroked(Pen::new(line, 1.0).faded(0.13))],
            ));
            shapes.push(ground.stroked(Pen::new(line, 1.0).faded(0.4)));
        }
        self.on_land(shapes)
    }

    /// Slanting lines across the window, which go `lean` pixels to the right for each pixel down.
    fn hatching(&self, lean: f32) -> Figure {
        let reach = self.reach();
        let starts = reach
            .corners()
            .into_iter()
            .map(|corner| ((corner.x - corner.y * lean) / HATCH_PITCH) as i32);
        let (first, last) = starts.fold((i32::MAX, i32::MIN), |(first, last), start| {
            (first.min(start), last.max(start))
        });
        let line = |index: i32| {
            [reach.min.y, reach.max.y]
                .map(|y| Vec2::new(index as f32 * HATCH_PITCH + y * lean, y))
                .into()
        };
        Figure::Lines((first..=last).map(line).collect())
    }

    pub(super) fn waters_and_frame(&self) -> Vec<Shape> {
        let colours = &self.palette.map;
        let terrain = &self.sketch.terrain;
        let rivers = Figure::Lines(self.in_sight(&terrain.rivers));
        let lakes = Figure::Rings(self.in_sight(&terrain.lakes));

        let mut shapes =
            self.on_land(vec![rivers.stroked(Pen::new(
                colours.river,
                (1.0 + self.scale() * 1.3).min(4.0),
            ))]);
        shapes.push(lakes.stroked(Pen::new(colours.water_line, 1.8)));
        shapes.push(lakes.filled(colours.sea));

        let sheet = self.sheet();
        if terrain.is_framed && !sheet.holds(self.reach()) {
            // The frame is cut down to the window, since a long line is slow to draw.
            let near = self.reach();
            let sheet = Bounds {
                min: near.nearest_to(sheet.min),
                max: near.nearest_to(sheet.max),
            };
            let hole = sheet.corners().into_iter().rev().collect();
            shapes.push(Figure::Rings(vec![near.corners(), hole]).filled(colours.margin));
            shapes.push(Figure::rectangle(sheet).stroked(Pen::new(colours.road_edge, 1.0)));
        }
        shapes
    }
}

/// Where the edges of some rings cross a level line, each with 1 if it runs down and -1 if up.
fn crossings(rings: &[Vec<Vec2>], y: f32) -> Vec<(f32, i32)> {
    let all_edges = rings.iter().flat_map(|ring| edges(ring));
    all_edges
        .filter(|(from, to)| (from.y <= y) != (to.y <= y))
        .map(|(from, to)| {
            let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            (x, if to.y > from.y { 1 } else { -1 })
        })
        .collect()
}
