//! Paints a map as plain shapes, in pixels from its top left corner. Only what reaches into a
//! window is painted, so a map that is zoomed far in can be painted a piece at a time.

mod ground;
mod key;
mod labels;
mod painter;
mod symbols;
mod ways;

use super::shape::Shape;
pub use key::{KEY_WIDTH, key};
pub use painter::{Highlight, Painter};

impl Painter<'_> {
    /// The map's shapes, from the ground up. They are in layers, of which most stay the same from
    /// one day to the next.
    pub fn layers(&self) -> Vec<Vec<Shape>> {
        vec![
            self.ground(),
            self.territories(),
            self.waters_and_frame(),
            self.routes(),
            self.marches(),
            self.leaders_and_spots(),
            self.places(),
            self.names(),
            self.flags(),
        ]
    }
}
