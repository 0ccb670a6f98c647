//! Finds room for a map's names and flags at one scale, so that none hides a place or another.
//!
//! They are placed in order of importance: the chief names, the flags, the other names, and then
//! the lengths of routes. Each takes the best free position near its point. A name that finds none
//! is left out, and flags that find none are gathered into one.

mod flags;
mod names;
mod room;

use super::bounds::Bounds;
use super::flags::FlagSubject;
use super::map_sketch::MapSketch;
pub use flags::PlacedFlag;
pub use names::{NameKind, PlacedName};
use room::Room;
pub use room::SPOT_RADIUS;

/// Where everything is written, in pixels from the map's top left corner.
#[derive(Default)]
pub struct Layout {
    /// The pixels in one of the map's units.
    pub scale: f32,
    pub names: Vec<PlacedName>,
    pub flags: Vec<PlacedFlag>,
}

impl Layout {
    /// Lays out a map inside some `limits`, in pixels. If the `selected` flag is gathered with
    /// others, it is shown by itself as well.
    pub fn of(
        sketch: &MapSketch,
        scale: f32,
        limits: Bounds,
        selected: Option<FlagSubject>,
    ) -> Self {
        let mut room = Room::on(sketch, scale, limits);
        let mut namer = names::Namer::new(sketch, scale);

        namer.name_the_chief_places(&mut room);
        let flags = flags::place(sketch, scale, selected, &mut room);
        namer.name_the_other_places(&mut room);
        namer.label_the_routes(&mut room);

        Self {
            scale,
            names: namer.names,
            flags,
        }
    }
}
