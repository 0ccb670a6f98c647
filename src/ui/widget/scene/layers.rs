//! The widget that holds a scene's canvas. It clips the canvas to its bounds, and draws any
//! tiles and still layer beneath it.
//!
//! Within one layer the toolkit paints pictures over shapes and text over both, so each of the
//! three is given a layer of its own.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec2;
use iced::advanced::graphics::geometry::Renderer as _;

use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, renderer};
use iced::{Element, Event, Fill, Length, Point, Rectangle, Renderer, Size, Theme, Vector, mouse};

use super::camera::{Camera, Framing, Transform};
use super::drawing::Scene;
use super::pen::{Pen, tag_size};
use super::tiles::Outlook;
use crate::ui::theme;
use iced::widget::canvas::Frame;

pub struct SceneLayers<'a, S: Scene> {
    pub scene: Rc<S>,
    pub canvas: Element<'a, S::Message>,
}

impl<S: Scene> Widget<S::Message, Theme, Renderer> for SceneLayers<'_, S> {
    fn size(&self) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.canvas)]
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<FrameCount>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(FrameCount::default())
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(std::slice::from_ref(&self.canvas));
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        self.canvas
            .as_widget_mut()
            .layout(&mut tree.children[0], renderer, limits)
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, S::Message>,
        viewport: &Rectangle,
    ) {
        self.canvas.as_widget_mut().update(
            &mut tree.children[0],
            event,
            layout,
            cursor,
            renderer,
            clipboard,
            shell,
            viewport,
        );
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        self.canvas.as_widget().mouse_interaction(
            &tree.children[0],
            layout,
            cursor,
            viewport,
            renderer,
        )
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let bounds = layout.bounds();
        let canvas = &tree.children[0];
        let camera = canvas.state.downcast_ref::<Camera>();
        let transform = camera.transform(Framing {
            extent: self.scene.extent(),
            focus: self.scene.focus(),
            roaming: self.scene.roaming(),
            size: bounds.size(),
        });

        if let Some((tiles, density)) = self.scene.tile_layer() {
            let outlook = Outlook {
                scale: transform.scale,
                density,
                size: bounds.size(),
                palette: theme::palette(theme),
            };
            renderer.with_layer(bounds, |renderer| {
                tiles.draw(renderer, bounds, transform, outlook, |corners| {
                    self.scene.paint_tiles(corners, outlook)
                });
            });
        }

        // What is drawn over a still layer is small, and is best repainted in patches.
        let mut canvas_bounds = bounds;
        if let Some(layer) = self.scene.still_layer() {
            let palette = theme::palette(theme);
            let still = layer.geometry(renderer, bounds.size(), transform, palette, |pen| {
                self.scene.paint_still(pen)
            });
            renderer.with_layer(bounds, |renderer| {
                renderer.with_translation(Vector::new(bounds.x, bounds.y), |renderer| {
                    renderer.draw_geometry(still)
                });
            });
        } else {
            canvas_bounds = tree.state.downcast_ref::<FrameCount>().nudged(bounds);
        }

        renderer.with_layer(canvas_bounds, |renderer| {
            self.canvas
                .as_widget()
                .draw(canvas, renderer, theme, style, layout, cursor, viewport)
        });

        let is_dragging = camera.held_button.is_some_and(|held| held.is_drag);
        if let Some(pixel) = cursor.position_in(bounds).filter(|_| !is_dragging)
            && let Some(caption) = self.scene.caption(transform.to_scene(pixel))
        {
            draw_caption(renderer, theme, caption, pixel, bounds);
        } else {
            // The renderer compares layers in order, so an empty one keeps the caption's place.
            renderer.with_layer(Rectangle::new(bounds.position(), Size::ZERO), |_| {});
        }
    }
}

/// Draws a caption below the pointer, which is at `pixel` within the scene's `bounds`. Its layer is
/// no larger than it is, so that the software renderer repaints little when it moves.
fn draw_caption(
    renderer: &mut Renderer,
    theme: &Theme,
    caption: String,
    pixel: Point,
    bounds: Rectangle,
) {
    const BELOW_THE_POINTER: f32 = 20.0;

    let size = tag_size(&caption).ceil();
    let wanted = Vec2::new(pixel.x - size.x / 2.0, pixel.y + BELOW_THE_POINTER);
    let furthest = Vec2::new(bounds.width, bounds.height) - size;
    let corner = (Vec2::new(bounds.x, bounds.y) + wanted.min(furthest).max(Vec2::ZERO)).round();
    let patch = Rectangle::new(Point::new(corner.x, corner.y), Size::new(size.x, size.y));

    let palette = theme::palette(theme);
    let mut frame = Frame::new(renderer, patch.size());
    Pen::draw(&mut frame, Transform::IDENTITY, palette, |pen| {
        pen.tag(caption, size / 2.0, palette.sidebar_chosen)
    });
    renderer.with_layer(patch, |renderer| {
        renderer.with_translation(Vector::new(corner.x, corner.y), |renderer| {
            renderer.draw_geometry(frame.into_geometry())
        });
    });
}

/// Counts the frames that have been drawn, from 0 to 7 and round again.
#[derive(Default)]
struct FrameCount(Cell<u8>);

impl FrameCount {
    /// The bounds with their edges moved, by too little to see and differently in each frame. The
    /// software renderer then repaints the layer in one piece. Otherwise it would repaint the whole
    /// picture again for every shape.
    fn nudged(&self, bounds: Rectangle) -> Rectangle {
        self.0.update(|frames| (frames + 1) % 8);
        bounds.shrink(f32::from(self.0.get()) / 1_000.0)
    }
}
