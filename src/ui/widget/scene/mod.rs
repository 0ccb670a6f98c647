//! A drawing that the user can zoom, pan and work on with the mouse, such as the campaign map or a
//! game's table.
//!
//! To make one, implement [`Scene`] and pass it to [`scene`]. A scene draws and takes clicks in its
//! own units, such as inches or paces. This module converts those to and from pixels.

mod camera;
mod drawing;
mod layers;
mod pen;
mod still;
mod tiles;

use std::rc::Rc;

use iced::widget::Canvas;
use iced::widget::canvas::{self, Action, Frame, Geometry};
use iced::{Element, Event, Fill, Point, Rectangle, Renderer, Theme, mouse};

pub use camera::{Focus, Roaming};
pub use drawing::{Pointer, Scene};
pub use pen::Pen;
pub use still::StillLayer;
pub use tiles::{Outlook, TILE_SIZE, TileLayer};

use super::wheel_notches;
use crate::ui::theme;
use camera::{Camera, Framing, HeldButton, Transform};

/// A press that moves by more pixels than this is a drag, and not a click.
const DRAG_THRESHOLD: f32 = 4.0;

/// A widget that shows a scene in all the room that there is.
pub fn scene<'a, S: Scene<Message: 'a> + 'a>(scene: S) -> Element<'a, S::Message> {
    let scene = Rc::new(scene);
    Element::new(layers::SceneLayers {
        scene: scene.clone(),
        canvas: Canvas::new(SceneCanvas { scene })
            .width(Fill)
            .height(Fill)
            .into(),
    })
}

/// Adapts a scene to the toolkit's canvas.
struct SceneCanvas<S> {
    scene: Rc<S>,
}

impl<S: Scene> SceneCanvas<S> {
    fn framing(&self, bounds: Rectangle) -> Framing {
        Framing {
            extent: self.scene.extent(),
            focus: self.scene.focus(),
            roaming: self.scene.roaming(),
            size: bounds.size(),
        }
    }
}

fn pointer_at(pixel: Point, camera: &Camera, transform: Transform) -> Pointer {
    let drag = camera.held_button.filter(|held| held.is_drag && !held.pans);
    Pointer {
        at: transform.to_scene(pixel),
        dragged_from: drag.map(|held| transform.to_scene(held.pressed_at)),
        pixel_size: 1.0 / transform.scale,
    }
}

impl<S: Scene> canvas::Program<S::Message> for SceneCanvas<S> {
    type State = Camera;

    fn update(
        &self,
        camera: &mut Camera,
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<Action<S::Message>> {
        camera.reveal(self.scene.point_of_interest(), self.framing(bounds));
        let was_pointed_at = std::mem::replace(&mut camera.is_pointed_at, cursor.is_over(bounds));
        let Event::Mouse(event) = *event else {
            return None;
        };

        // A drag goes on when the pointer leaves the widget.
        let is_ours = camera.held_button.is_some() || cursor.is_over(bounds);
        let Some(pixel) = cursor.position_from(bounds.position()).filter(|_| is_ours) else {
            camera.held_button = None;
            // Any caption must be cleared away when the pointer leaves.
            return was_pointed_at.then(Action::request_redraw);
        };

        let framing = self.framing(bounds);
        let transform = camera.transform(framing);
        let pointer = pointer_at(pixel, camera, transform);

        let message = match (event, &mut camera.held_button) {
            (mouse::Event::WheelScrolled { delta }, _) => {
                camera.zoom_at(pixel, wheel_notches(delta), framing);
                None
            }
            (mouse::Event::ButtonPressed(button), _) => {
                // The other buttons only ever pan.
                let is_left = button == mouse::Button::Left;
                camera.held_button = Some(HeldButton {
                    pressed_at: pixel,
                    last_at: pixel,
                    is_drag: !is_left,
                    pans: !is_left || !self.scene.is_draggable(pointer),
                });
                if is_left {
                    self.scene.pressed(pointer)
                } else {
                    None
                }
            }
            (mouse::Event::CursorMoved { .. }, Some(held)) => {
                let held_point = transform.to_scene(held.last_at);
                held.last_at = pixel;
                held.is_drag |= held.pressed_at.distance(pixel) > DRAG_THRESHOLD;
                if held.pans {
                    camera.pan_to(held_point, pixel, framing);
                }
                None
            }
            (mouse::Event::CursorMoved { .. }, None) => self.scene.hovered(pointer),
            (mouse::Event::ButtonReleased(_), held) => match held.take() {
                Some(HeldButton {
                    is_drag: true,
                    pans: true,
                    ..
                })
                | None => None,
                Some(_) => self.scene.released(pointer),
            },
            _ => return None,
        };
        Some(message.map_or_else(Action::request_redraw, Action::publish))
    }

    fn draw(
        &self,
        camera: &Camera,
        renderer: &Renderer,
        theme: &Theme,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Vec<Geometry> {
        let transform = camera.transform(self.framing(bounds));
        let pointer = cursor
            .position_in(bounds)
            .map(|pixel| pointer_at(pixel, camera, transform));

        let mut frame = Frame::new(renderer, bounds.size());
        Pen::draw(&mut frame, transform, theme::palette(theme), |pen| {
            self.scene.paint(pen, pointer)
        });
        vec![frame.into_geometry()]
    }

    fn mouse_interaction(
        &self,
        camera: &Camera,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> mouse::Interaction {
        let transform = camera.transform(self.framing(bounds));
        let pointer = cursor
            .position_in(bounds)
            .map(|pixel| pointer_at(pixel, camera, transform));

        if pointer.is_some_and(|pointer| self.scene.is_draggable(pointer)) {
            mouse::Interaction::Pointer
        } else {
            mouse::Interaction::None
        }
    }
}
