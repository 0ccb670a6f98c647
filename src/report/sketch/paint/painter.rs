//! What is needed to paint a map. The other files of this folder each paint some of its layers.

use crate::campaign::roster::SideColour;
use crate::campaign::{PlaceId, RouteId};
use crate::report::palette::{Palette, Rgb};
use crate::report::sketch::bounds::Bounds;
use crate::report::sketch::flags::FlagSubject;
use crate::report::sketch::layout::Layout;
use crate::report::sketch::map_sketch::MapSketch;

/// Nothing is drawn farther than this many pixels from its own point, line or area.
const OVERHANG: f32 = 20.0;

pub struct Painter<'a> {
    pub sketch: &'a MapSketch,
    pub layout: &'a Layout,
    /// The pixels that are wanted. Shapes may reach beyond them.
    pub window: Bounds,
    pub palette: &'a Palette,
    pub highlight: Option<Highlight>,
}

/// The one thing that the user has selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Place(PlaceId),
    Route(RouteId),
    Flag(FlagSubject),
}

impl Painter<'_> {
    /// The pixels in one of the map's units.
    pub(super) fn scale(&self) -> f32 {
        self.layout.scale
    }

    /// The pixels from which something could reach into the window.
    pub(super) fn reach(&self) -> Bounds {
        self.window.expanded(OVERHANG)
    }
}

/// A side's colour for lines and tints, made darker or lighter if it would be lost on the land.
pub(super) fn line_colour(side: SideColour, palette: &Palette) -> Rgb {
    const LEAST_CONTRAST: f32 = 2.2;

    let colour = palette.side_tint(side).background;
    [0.0, 0.15, 0.3, 0.45]
        .into_iter()
        .map(|share| colour.mixed_with(palette.ink, share))
        .find(|colour| colour.contrast_with(palette.map.land) >= LEAST_CONTRAST)
        .unwrap_or(palette.muted)
}
