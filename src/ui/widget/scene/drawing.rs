//! The [`Scene`] trait, which a drawing implements to be shown, zoomed and worked on with the
//! mouse.

use glam::{IVec2, Vec2};
use iced::advanced::image;

use super::camera::{Focus, Roaming};
use super::pen::Pen;
use super::still::StillLayer;
use super::tiles::{Outlook, TileLayer};

/// Where the mouse pointer is, in the scene's units.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Vec2,
    /// Where the drag began, if something in the scene is being dragged.
    pub dragged_from: Option<Vec2>,
    /// How many units one pixel covers.
    pub pixel_size: f32,
}

/// A drawing in its own units, and what the mouse does to it.
pub trait Scene {
    type Message;

    /// The scene's width and height, in its own units.
    fn extent(&self) -> Vec2;

    /// Draws the scene. `pointer` is `None` while the mouse is elsewhere.
    fn paint(&self, pen: &mut Pen, pointer: Option<Pointer>);

    /// The part of the scene that fills the view until the user zooms or pans. With `None`, it is
    /// the whole.
    fn focus(&self) -> Option<Focus> {
        None
    }

    /// Where to keep what [`Self::paint_still`] draws, if the scene has a still layer.
    fn still_layer(&self) -> Option<&StillLayer> {
        None
    }

    /// Draws what does not follow the pointer, beneath what [`Self::paint`] draws. It is called
    /// again only when the view moves or the still layer is cleared.
    fn paint_still(&self, _: &mut Pen) {}

    /// The words to show beside the pointer while it rests on a point, if any.
    fn caption(&self, _at: Vec2) -> Option<String> {
        None
    }

    /// With `None`, the view keeps inside the scene's edges.
    fn roaming(&self) -> Option<Roaming> {
        None
    }

    /// A point to bring into sight whenever it changes, such as that of the selection.
    fn point_of_interest(&self) -> Option<Vec2> {
        None
    }

    /// Where to keep what [`Self::paint_tiles`] paints, and the screen's dots in one pixel.
    fn tile_layer(&self) -> Option<(&TileLayer, f32)> {
        None
    }

    /// Paints squares of what lies beneath all else. They start at these dots from the scene's top
    /// left corner.
    fn paint_tiles(&self, _corners: &[IVec2], _: Outlook) -> Vec<Option<image::Handle>> {
        Vec::new()
    }

    /// Whether there is something here to drag. A drag from anywhere else pans the view.
    fn is_draggable(&self, _: Pointer) -> bool {
        false
    }

    /// The message for the left button going down.
    fn pressed(&self, _: Pointer) -> Option<Self::Message> {
        None
    }

    /// The message for a click, or for the end of dragging something in the scene.
    fn released(&self, _: Pointer) -> Option<Self::Message> {
        None
    }

    /// The message for the pointer moving with no button held.
    fn hovered(&self, _: Pointer) -> Option<Self::Message> {
        None
    }
}
