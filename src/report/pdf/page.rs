//! What is put on a page, in points from its top left corner.

use krilla::color::luma;
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::paint::{Fill, Stroke};
use krilla::surface::Surface;
use krilla::text::TextDirection;

use super::type_case::{Style, TypeCase};

pub enum Mark {
    Text { x: f32, baseline: f32, text: String, style: Style },
    Shade { x: f32, y: f32, width: f32, height: f32, grey: u8 },
    Frame { x: f32, y: f32, width: f32, height: f32 },
}

fn fill(grey: u8) -> Option<Fill> {
    Some(Fill { paint: luma::Color::new(grey).into(), ..Fill::default() })
}

fn rectangle(surface: &mut Surface, x: f32, y: f32, width: f32, height: f32) {
    let mut path = PathBuilder::new();
    Rect::from_xywh(x, y, width, height).into_iter().for_each(|rect| path.push_rect(rect));
    path.finish().iter().for_each(|path| surface.draw_path(path));
}

impl Mark {
    pub fn lowered(mut self, by: f32) -> Self {
        let (Self::Text { baseline: y, .. } | Self::Shade { y, .. } | Self::Frame { y, .. }) = &mut self;
        *y += by;
        self
    }

    pub fn draw(&self, surface: &mut Surface, type_case: &TypeCase) {
        surface.set_stroke(None);
        match *self {
            Self::Text { ref text, .. } if text.is_empty() => {}
            Self::Text { x, baseline, ref text, style } => {
                surface.set_fill(fill(if style == Style::Small { 85 } else { 0 }));
                surface.draw_text(
                    Point::from_xy(x, baseline),
                    type_case.font(style),
                    style.size(),
                    text,
                    false,
                    TextDirection::Auto,
                );
            }
            Self::Shade { x, y, width, height, grey } => {
                surface.set_fill(fill(grey));
                rectangle(surface, x, y, width, height);
            }
            Self::Frame { x, y, width, height } => {
                surface.set_fill(None);
                surface.set_stroke(Some(Stroke {
                    paint: luma::Color::new(60).into(),
                    width: 0.6,
                    ..Stroke::default()
                }));
                rectangle(surface, x, y, width, height);
            }
        }
    }
}
