//! Keeps a scene that is slow to paint as square pictures, so that panning only moves them and
//! paints the few that come into sight.

use std::cell::{Cell, RefCell};

use glam::{IVec2, Vec2};
use iced::advanced::image::Handle;
use iced::{Rectangle, Renderer, Size};
use rustc_hash::FxHashMap;

use super::camera::Transform;
use crate::report::palette::Palette;
use crate::ui::widget::painting::draw_dot_for_dot;

/// The width and height of a tile, in the screen's dots.
pub const TILE_SIZE: u32 = 192;
/// A tile is forgotten once it is this many tiles out of sight.
const TILES_KEPT_BEYOND: i32 = 3;

/// All that decides how a scene's tiles look, apart from what is in the scene.
#[derive(Clone, Copy, PartialEq)]
pub struct Outlook {
    /// The pixels in one of the scene's units.
    pub scale: f32,
    /// The screen's dots in one pixel.
    pub density: f32,
    /// The size of the widget, in pixels.
    pub size: Size,
    pub palette: &'static Palette,
}

#[derive(Default)]
pub struct TileLayer {
    /// Each by its column and row, counted from the scene's top left corner.
    tiles: RefCell<FxHashMap<IVec2, Option<Handle>>>,
    outlook: Cell<Option<Outlook>>,
}

impl TileLayer {
    /// Has the tiles painted again. Their owner calls this whenever what they show has changed.
    pub fn clear(&self) {
        self.tiles.borrow_mut().clear();
    }

    /// How the scene was last shown. `None` until it has been.
    pub fn outlook(&self) -> Option<Outlook> {
        self.outlook.get()
    }

    /// Draws the tiles that are in sight. `paint` makes those that are missing, given the dots
    /// from the scene's top left corner to each one's own.
    pub(super) fn draw(
        &self,
        renderer: &mut Renderer,
        bounds: Rectangle,
        transform: Transform,
        outlook: Outlook,
        paint: impl Fn(&[IVec2]) -> Vec<Option<Handle>>,
    ) {
        if self.outlook.replace(Some(outlook)) != Some(outlook) {
            self.clear();
        }

        let top_left = Vec2::new(bounds.x, bounds.y);
        let origin = transform.to_pixel(Vec2::ZERO);
        let origin = ((top_left + Vec2::new(origin.x, origin.y)) * outlook.density).round();
        let tile_at = |pixel: Vec2| {
            ((pixel * outlook.density - origin) / TILE_SIZE as f32)
                .floor()
                .as_ivec2()
        };
        let first = tile_at(top_left);
        let last = tile_at(top_left + Vec2::new(bounds.width, bounds.height));

        let mut tiles = self.tiles.borrow_mut();
        tiles.retain(|&tile, _| (first - tile).max(tile - last).max_element() <= TILES_KEPT_BEYOND);

        let rows = first.y..=last.y;
        let in_sight =
            rows.flat_map(|row| (first.x..=last.x).map(move |column| IVec2::new(column, row)));
        let corner_of = |tile: IVec2| tile * TILE_SIZE as i32;
        let missing: Vec<IVec2> = in_sight
            .clone()
            .filter(|tile| !tiles.contains_key(tile))
            .collect();
        if !missing.is_empty() {
            let corners: Vec<IVec2> = missing.iter().copied().map(corner_of).collect();
            tiles.extend(missing.into_iter().zip(paint(&corners)));
        }

        for tile in in_sight {
            if let Some(Some(image)) = tiles.get(&tile) {
                draw_dot_for_dot(
                    renderer,
                    image,
                    origin + corner_of(tile).as_vec2(),
                    outlook.density,
                    bounds,
                );
            }
        }
    }
}
