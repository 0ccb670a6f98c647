//! The campaign's map as something to draw. The window, the PDF sheets and the web page all take
//! the same three steps, so that they agree:
//!
//! 1. [`MapSketch::of`] lists what is on the map, in the map's own units.
//! 2. [`Layout::of`] finds room for the names and flags at one scale, in pixels.
//! 3. [`Painter`] turns both into plain [`Shape`]s, which each medium draws in its own way.
//!
//! A *flag* is the coloured label of a force, a sighting or a contact.

mod bounds;
mod field;
mod flags;
mod layout;
mod map_sketch;
mod noise;
mod outline;
mod paint;
mod places;
mod plate;
mod routes;
mod scale;
mod shape;
mod terrain;
mod territory;
#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub use flags::{Flag, FlagSubject};
pub use layout::Layout;
pub use map_sketch::{FIT_MARGIN, MapSketch};
pub use paint::{Highlight, KEY_WIDTH, Painter, key};
pub use places::PlaceMark;
pub use plate::Plate;
pub use routes::RouteLine;
pub use shape::{Figure, Lettering, Pen, Shape};
