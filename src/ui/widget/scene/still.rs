//! Keeps the part of a scene that does not follow the pointer, so that it is not drawn afresh for
//! each movement of the mouse.

use std::cell::Cell;

use iced::widget::canvas::{Cache, Geometry};
use iced::{Renderer, Size};

use super::camera::Transform;
use super::pen::Pen;
use crate::report::palette::Palette;

/// A drawing that is kept until it is cleared, or until the view or the theme changes.
#[derive(Default)]
pub struct StillLayer {
    cache: Cache,
    drawn_for: Cell<Option<(Transform, &'static Palette)>>,
}

impl StillLayer {
    /// Has the layer drawn again. Its owner calls this whenever what it shows has changed.
    pub fn clear(&self) {
        self.cache.clear();
    }

    /// The drawing, which `paint` makes if it has not been kept.
    pub(super) fn geometry(
        &self,
        renderer: &Renderer,
        size: Size,
        transform: Transform,
        palette: &'static Palette,
        paint: impl FnOnce(&mut Pen),
    ) -> Geometry {
        let wanted = Some((transform, palette));
        if self.drawn_for.replace(wanted) != wanted {
            self.clear();
        }
        self.cache.draw(renderer, size, |frame| {
            Pen::draw(frame, transform, palette, paint)
        })
    }
}
