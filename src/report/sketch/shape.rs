//! The plain shapes that a map is painted with. Their lengths are in pixels.

use glam::Vec2;

use super::bounds::Bounds;
use crate::report::palette::Rgb;
use crate::resources::{Weight, letter_width};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Fills by the non-zero rule, so that rings which run the same way join, and one that runs the
    /// other way is a hole.
    Fill {
        figure: Figure,
        colour: Rgb,
        opacity: f32,
    },
    Stroke(Figure, Pen),
    Text(Lettering),
    /// Shapes that show only inside a figure.
    Within(Figure, Vec<Shape>),
    /// The user's own picture, stretched to fill a rectangle.
    Picture(Bounds),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// Closed shapes, each through its corners.
    Rings(Vec<Vec<Vec2>>),
    Lines(Vec<Vec<Vec2>>),
    /// Each a centre and a radius.
    Circles(Vec<(Vec2, f32)>),
}

/// How a line is drawn. Its ends and corners are round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Rgb,
    pub width: f32,
    pub opacity: f32,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

/// A piece of text, measured so that room can be found for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    pub text: String,
    pub size: f32,
    pub is_bold: bool,
    pub width: f32,
}

/// Words at their place on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Lettering {
    pub words: Words,
    pub centre: Vec2,
    pub colour: Rgb,
    /// The colour of a rim that sets the letters off from whatever is under them.
    pub halo: Option<Rgb>,
}

impl Words {
    pub fn new(text: impl Into<String>, size: f32, is_bold: bool) -> Self {
        let text = text.into().replace(char::is_control, " ");
        let weight = if is_bold {
            Weight::Bold
        } else {
            Weight::Regular
        };
        let width = text
            .chars()
            .map(|letter| letter_width(letter, weight))
            .sum::<f32>()
            * size;
        Self {
            text,
            size,
            is_bold,
            width,
        }
    }

    /// The room that the words take, with their halo.
    pub fn room(&self) -> Vec2 {
        Vec2::new(self.width + 2.0, self.size + 2.0)
    }

    pub fn at(&self, centre: Vec2, colour: Rgb, halo: Option<Rgb>) -> Shape {
        Shape::Text(Lettering {
            words: self.clone(),
            centre,
            colour,
            halo,
        })
    }
}

impl Lettering {
    /// How far a halo reaches beyond the letters.
    pub const HALO: f32 = 1.3;

    /// The middle of the line on which the letters stand.
    pub fn baseline(&self) -> Vec2 {
        self.centre + Vec2::Y * self.words.size * 0.35
    }
}

impl Pen {
    pub fn new(colour: Rgb, width: f32) -> Self {
        Self {
            colour,
            width,
            opacity: 1.0,
            dashes: None,
        }
    }

    pub fn dashed(self, dash: f32, gap: f32) -> Self {
        Self {
            dashes: Some([dash, gap]),
            ..self
        }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

impl Figure {
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        Self::Circles(vec![(centre, radius)])
    }

    pub fn rectangle(bounds: Bounds) -> Self {
        Self::Rings(vec![bounds.corners()])
    }

    /// A rectangle with its corners rounded off.
    pub fn rounded(bounds: Bounds, radius: f32) -> Self {
        let mut points = Vec::new();
        let mut outward = Vec2::NEG_X;
        for centre in bounds.expanded(-radius).corners() {
            let next = outward.perp();
            points.extend(
                [outward, (outward + next).normalize(), next].map(|way| centre + way * radius),
            );
            outward = next;
        }
        Self::Rings(vec![points])
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Rings(lines) | Self::Lines(lines) => lines.is_empty(),
            Self::Circles(circles) => circles.is_empty(),
        }
    }

    pub fn filled(&self, colour: Rgb) -> Shape {
        self.tinted(colour, 1.0)
    }

    pub fn tinted(&self, colour: Rgb, opacity: f32) -> Shape {
        Shape::Fill {
            figure: self.clone(),
            colour,
            opacity,
        }
    }

    pub fn stroked(&self, pen: Pen) -> Shape {
        Shape::Stroke(self.clone(), pen)
    }
}
