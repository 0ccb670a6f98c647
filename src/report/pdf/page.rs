//! The marks that make up a page of a PDF, and how each is drawn with `krilla`. Lengths are in
//! points from the page's top left corner. All but maps are in greys, from 0 (black) to 255
//! (white).

use glam::Vec2;
use krilla::color::luma;
use krilla::geom::{PathBuilder, Rect};

use krilla::paint::{Fill, LineCap, Stroke};
use krilla::surface::Surface;

use super::fonts::{Fonts, Style};
use super::map_shapes::PrintedMap;
use crate::report::typeset::Line;

const BLACK: u8 = 0;
const SMALL_TEXT_GREY: u8 = 85;
const OUTLINE_GREY: u8 = 60;
const FRAME_WIDTH: f32 = 0.6;

/// A rectangle on the page.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self {
            x: corner.x,
            y: corner.y,
            width: size.x,
            height: size.y,
        }
    }
}

pub enum Mark {
    Text {
        x: f32,
        baseline: f32,
        line: Line,
        style: Style,
    },
    /// A rectangle filled with a grey.
    Shade(Area, u8),
    /// The outline of a rectangle.
    Frame(Area),

    /// A line of a chart, with round ends.
    Stroke {
        points: Vec<Vec2>,
        width: f32,
        grey: u8,
    },
    Map(Box<PrintedMap>),
}

impl Mark {
    /// The same mark, further down the page.
    pub fn moved_down(mut self, distance: f32) -> Self {
        match &mut self {
            Self::Text { baseline, .. } => *baseline += distance,
            Self::Shade(area, _) | Self::Frame(area) => area.y += distance,
            Self::Map(map) => map.corner.y += distance,
            Self::Stroke { points, .. } => move_down(points, distance),
        }
        self
    }

    pub fn draw(&self, surface: &mut Surface, fonts: &mut Fonts) {
        match *self {
            Self::Text {
                x,
                baseline,
                ref line,
                style,
            } => {
                let grey = if style == Style::Small {
                    SMALL_TEXT_GREY
                } else {
                    BLACK
                };
                use_fill(surface, grey);
                fonts.print(line, x, baseline, surface);
            }
            Self::Shade(area, grey) => {
                use_fill(surface, grey);
                draw_rectangle(surface, area);
            }
            Self::Frame(area) => {
                use_stroke(surface, pen(OUTLINE_GREY, FRAME_WIDTH));
                draw_rectangle(surface, area);
            }
            Self::Stroke {
                ref points,
                width,
                grey,
            } => {
                let mut stroke = pen(grey, width);
                stroke.line_cap = LineCap::Round;
                use_stroke(surface, stroke);
                draw_line(surface, points);
            }
            Self::Map(ref map) => map.draw(surface, fonts),
        }
    }
}

fn move_down(points: &mut [Vec2], distance: f32) {
    for point in points {
        point.y += distance;
    }
}

fn pen(grey: u8, width: f32) -> Stroke {
    Stroke {
        paint: luma::Color::new(grey).into(),
        width,
        ..Stroke::default()
    }
}

fn use_fill(surface: &mut Surface, grey: u8) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill {
        paint: luma::Color::new(grey).into(),
        ..Fill::default()
    }));
}

fn use_stroke(surface: &mut Surface, stroke: Stroke) {
    surface.set_fill(None);
    surface.set_stroke(Some(stroke));
}

fn draw_rectangle(surface: &mut Surface, area: Area) {
    let mut path = PathBuilder::new();
    if let Some(rect) = Rect::from_xywh(area.x, area.y, area.width, area.height) {
        path.push_rect(rect);
    }
    if let Some(path) = path.finish() {
        surface.draw_path(&path);
    }
}

fn draw_line(surface: &mut Surface, points: &[Vec2]) {
    let [first, rest @ ..] = points else { return };
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    for point in rest {
        path.line_to(point.x, point.y);
    }
    if let Some(path) = path.finish() {
        surface.draw_path(&path);
    }
}
