//! A whole map with its key beside it, fitted to a page or a web page.

use glam::Vec2;

use super::bounds::Bounds;
use super::flags::FlagSubject;
use super::layout::Layout;
use super::map_sketch::{FIT_MARGIN, MapSketch};
use super::paint::{KEY_WIDTH, Painter, key};
use super::shape::Shape;
use crate::report::palette::LIGHT;

/// Any lower, and the key would not fit.
const LEAST_HEIGHT: f32 = 420.0;

/// Shapes in pixels, in the light theme's colours.
pub struct Plate {
    /// The part of the map that is shown. Its layers must be cut off at this edge.
    pub window: Bounds,
    /// The pixels in one of the map's units.
    pub scale: f32,
    /// The map, from the ground up.
    pub layers: Vec<Vec<Shape>>,
    /// The key, measured from its own top left corner, which is the map's top right.
    pub key: Vec<Shape>,
    /// Where each flag is that stands for one thing.
    flags: Vec<(FlagSubject, Bounds)>,
}

impl Plate {
    /// Fits a map and its key to a width, and to whatever height suits it up to `room.y`.
    pub fn of(sketch: &MapSketch, room: Vec2) -> Self {
        Self::showing(sketch, sketch.focus(), room)
    }

    /// Does the same for a part of the map, whose bounds are in the map's own units.
    pub fn showing(sketch: &MapSketch, focus: Bounds, room: Vec2) -> Self {
        let width = room.x - KEY_WIDTH;
        let margins = FIT_MARGIN * 2.0;
        let scale = ((Vec2::new(width, room.y) - margins) / focus.size()).min_element();
        let height = (focus.size().y * scale + margins.y)
            .max(LEAST_HEIGHT)
            .min(room.y)
            .ceil();

        let window = Bounds::centred(focus.centre() * scale, Vec2::new(width, height));
        let layout = Layout::of(sketch, scale, window.expanded(-3.0), None);
        let painter = Painter {
            sketch,
            layout: &layout,
            window,
            palette: &LIGHT,
            highlight: None,
        };
        Self {
            window,
            scale,
            layers: painter.layers(),
            flags: layout
                .flags
                .iter()
                .filter_map(|flag| match flag.members[..] {
                    [only] => Some((sketch.flags.get(only)?.subject, flag.area)),
                    _ => None,
                })
                .collect(),
            key: key(sketch, scale, height, &LIGHT),
        }
    }

    /// Where something's flag is, unless it is gathered with others.
    pub fn flag_of(&self, subject: FlagSubject) -> Option<Bounds> {
        self.flags
            .iter()
            .find(|(other, _)| *other == subject)
            .map(|&(_, area)| area)
    }

    /// The width and height of the map and its key together.
    pub fn size(&self) -> Vec2 {
        self.window.size() + Vec2::X * KEY_WIDTH
    }
}
