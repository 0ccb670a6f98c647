//! Shows a picture that the program has painted for the screen's own dots, such as the map's key.

use glam::Vec2;
use iced::advanced::image::{self, FilterMethod, Handle, Renderer as _};
use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Widget, layout, renderer};
use iced::{Element, Fill, Length, Rectangle, Renderer, Size, Theme, mouse};

use crate::report::palette::Palette;
use crate::ui::theme;

/// A widget that fills its room with what `paint` gives for its size in pixels. It is asked on
/// every frame, and so should keep its answer. `density` is the screen's dots in one pixel.
pub fn painting<'a, Message>(
    density: f32,
    paint: impl Fn(Size, &'static Palette) -> Option<Handle> + 'a,
) -> Element<'a, Message> {
    Element::new(Painting { density, paint })
}

/// Draws a picture with each of its dots on one of the screen's. `corner` is in dots.
pub(super) fn draw_dot_for_dot(
    renderer: &mut Renderer,
    picture: &Handle,
    corner: Vec2,
    density: f32,
    clip: Rectangle,
) {
    let Handle::Rgba { width, height, .. } = *picture else {
        return;
    };

    // The software renderer rounds a position towards zero, so it must not fall just short.
    let corner = (corner + corner.signum() * 0.01) / density;
    let bounds = Rectangle {
        x: corner.x,
        y: corner.y,
        width: width as f32 / density,
        height: height as f32 / density,
    };
    let picture = image::Image::new(picture)
        .filter_method(FilterMethod::Nearest)
        .snap(true);
    renderer.draw_image(picture, bounds, clip);
}

struct Painting<Paint> {
    density: f32,
    paint: Paint,
}

impl<Message, Paint> Widget<Message, Theme, Renderer> for Painting<Paint>
where
    Paint: Fn(Size, &'static Palette) -> Option<Handle>,
{
    fn size(&self) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, Fill)
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let bounds = layout.bounds();
        if let Some(picture) = (self.paint)(bounds.size(), theme::palette(theme)) {
            let corner = (Vec2::new(bounds.x, bounds.y) * self.density).round();
            draw_dot_for_dot(renderer, &picture, corner, self.density, bounds);
        }
    }
}
