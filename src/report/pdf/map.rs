//! Puts the campaign's map and its key on a printed sheet. It is the only part of a sheet that is
//! in colour.

use glam::Vec2;

use super::map_shapes::PrintedMap;
use super::page::Mark;
use super::{MARGIN, Sheet};
use crate::report::sketch::{MapSketch, Plate};

/// The size on paper of one of a map's pixels.
const POINTS_PER_PIXEL: f32 = 0.66;
/// The greatest height of a map, in points.
pub const MAX_MAP_HEIGHT: f32 = 400.0;
/// The gap above and below the map, in points.
const GAP: f32 = 7.0;

impl Sheet {
    pub fn map(&mut self, sketch: &MapSketch) {
        let plate = Plate::of(
            sketch,
            Vec2::new(self.width(), MAX_MAP_HEIGHT) / POINTS_PER_PIXEL,
        );
        let height = plate.size().y * POINTS_PER_PIXEL + 2.0 * GAP;
        self.make_room(height);
        self.page.push(Mark::Map(Box::new(PrintedMap {
            plate,
            jpeg: sketch.picture.as_ref().map(|picture| picture.jpeg.clone()),
            corner: Vec2::new(MARGIN, self.y + GAP),
            points_per_pixel: POINTS_PER_PIXEL,
        })));
        self.y += height;
    }
}
