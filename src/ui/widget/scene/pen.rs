//! The [`Pen`] with which a scene draws itself.
//!
//! Positions and radii are in the scene's own units, so they grow as the user zooms in. The widths
//! of lines and the sizes of text are in pixels, and do not. Some methods make a `Path`, which
//! `fill`, `stroke` or `dash` then paints.

use glam::Vec2;
use iced::widget::canvas::{Frame, LineCap, LineDash, Path, Stroke, Text};
use iced::widget::text::{Alignment, Shaping};
use iced::{Point, Rectangle, Size, alignment};

use super::camera::Transform;
use crate::report::palette::{Palette, Rgb, Tint};
use crate::resources::{Weight, letter_width};
use crate::ui::theme::{BOLD, REGULAR, colour};

const TAG_TEXT_SIZE: f32 = 12.0;
const ARROW_WIDTH: f32 = 1.4;
const GROUND_ROUNDING: f32 = 8.0;
/// The lengths of a dash and of the gap after it.
const DASHES: [f32; 2] = [5.0, 4.0];
/// Text that is centred more pixels than this outside the view cannot reach into it, and is not
/// drawn.
const TEXT_REACH: f32 = 120.0;

pub struct Pen<'a> {
    frame: &'a mut Frame,
    transform: Transform,
    /// The text so far. The toolkit paints all text over all shapes, so text is held back until the
    /// end, and is dropped if a later shape is meant to hide it.
    texts: Vec<Text>,
    pub palette: &'static Palette,
}

/// The width and height in pixels of the patch that [`Pen::tag`] draws for some text.
pub(super) fn tag_size(text: &str) -> Vec2 {
    let widths = text
        .chars()
        .map(|letter| letter_width(letter, Weight::Regular));
    Vec2::new(widths.sum::<f32>() * TAG_TEXT_SIZE + 14.0, 20.0)
}

impl Pen<'_> {
    /// Lets `paint` draw on a frame, and then writes the text that it left.
    pub(super) fn draw(
        frame: &mut Frame,
        transform: Transform,
        palette: &'static Palette,
        paint: impl FnOnce(&mut Pen),
    ) {
        let mut pen = Pen {
            frame,
            transform,
            texts: Vec::new(),
            palette,
        };
        paint(&mut pen);
        for text in pen.texts {
            pen.frame.fill_text(text);
        }
    }

    /// Converts a length in pixels to the scene's units.
    pub fn pixels(&self, pixels: f32) -> f32 {
        pixels / self.transform.scale
    }

    pub fn circle(&self, centre: Vec2, radius: f32) -> Path {
        Path::circle(
            self.transform.to_pixel(centre),
            radius * self.transform.scale,
        )
    }

    /// A rectangle with rounded corners.
    pub fn rectangle(&self, top_left: Vec2, bottom_right: Vec2, rounding: f32) -> Path {
        let size = (bottom_right - top_left) * self.transform.scale;
        let rounding = (rounding * self.transform.scale).min(size.min_element() / 2.0);
        Path::rounded_rectangle(
            self.transform.to_pixel(top_left),
            Size::new(size.x, size.y),
            rounding.into(),
        )
    }

    /// Several closed shapes, each through its corners.
    pub fn polygons(
        &self,
        shapes: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>,
    ) -> Path {
        self.path_through(shapes, true)
    }

    pub fn oval(&self, centre: Vec2, radii: Vec2) -> Path {
        const CORNERS: u8 = 48;
        let corner = |index: u8| {
            let angle = f32::from(index) * std::f32::consts::TAU / f32::from(CORNERS);
            centre + Vec2::from_angle(angle) * radii
        };
        self.polygons([(0..CORNERS).map(corner)])
    }

    /// Several separate lines, each through its points.
    pub fn lines(&self, strokes: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>) -> Path {
        self.path_through(strokes, false)
    }

    fn path_through(
        &self,
        strokes: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>,
        is_closed: bool,
    ) -> Path {
        Path::new(|path| {
            for stroke in strokes {
                let mut points = stroke
                    .into_iter()
                    .map(|point| self.transform.to_pixel(point));
                if let Some(first) = points.next() {
                    path.move_to(first);
                }
                for point in points {
                    path.line_to(point);
                }
                if is_closed {
                    path.close();
                }
            }
        })
    }

    pub fn fill(&mut self, path: &Path, rgb: Rgb) {
        self.frame.fill(path, colour(rgb));
    }

    /// Fills the whole scene with the colour of open country.
    pub fn fill_background(&mut self, extent: Vec2) {
        self.fill_scene(extent, self.palette.field.open);
    }

    /// Fills the whole scene with a colour. The fill stops just inside the view, since the software
    /// renderer is slow to clip one.
    pub fn fill_scene(&mut self, extent: Vec2, rgb: Rgb) {
        let view = Rectangle::with_size(self.frame.size()).shrink(0.05);
        let top_left = self.transform.to_scene(view.position()).max(Vec2::ZERO);
        let bottom_right = self
            .transform
            .to_scene(view.position() + view.size().into())
            .min(extent);
        self.fill(
            &self.rectangle(
                top_left,
                bottom_right.max(top_left),
                self.pixels(GROUND_ROUNDING),
            ),
            rgb,
        );
    }

    pub fn stroke(&mut self, path: &Path, rgb: Rgb, width: f32) {
        self.frame.stroke(
            path,
            Stroke::default()
                .with_color(colour(rgb))
                .with_width(width)
                .with_line_cap(LineCap::Round),
        );
    }

    /// Draws a path as a dashed line.
    pub fn dash(&mut self, path: &Path, rgb: Rgb, width: f32) {
        let solid = Stroke::default().with_color(colour(rgb)).with_width(width);
        self.frame.stroke(
            path,
            Stroke {
                line_dash: LineDash {
                    segments: &DASHES,
                    offset: 0,
                },
                ..solid
            },
        );
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, rgb: Rgb) {
        let shaft = self.lines([[from, to]]);
        self.stroke(&shaft, rgb, ARROW_WIDTH);
        self.arrowhead(from, to, rgb);
    }

    pub fn dashed_arrow(&mut self, from: Vec2, to: Vec2, rgb: Rgb) {
        let shaft = self.lines([[from, to]]);
        self.dash(&shaft, rgb, ARROW_WIDTH);
        self.arrowhead(from, to, rgb);
    }

    fn arrowhead(&mut self, from: Vec2, to: Vec2, rgb: Rgb) {
        let back = (from - to).normalize_or_zero() * self.pixels(7.0);
        let head = self.lines([[
            to + back + back.perp() * 0.55,
            to,
            to + back - back.perp() * 0.55,
        ]]);
        self.stroke(&head, rgb, ARROW_WIDTH);
    }

    /// Writes text centred on a point.
    pub fn label(&mut self, text: impl Into<String>, centre: Vec2, size: f32, rgb: Rgb) {
        self.write(text.into(), centre, size, rgb, REGULAR);
    }

    pub fn bold_label(&mut self, text: impl Into<String>, centre: Vec2, size: f32, rgb: Rgb) {
        self.write(text.into(), centre, size, rgb, BOLD);
    }

    /// Writes text on a coloured patch, moved if need be to stay in the view. It hides any text
    /// under it.
    pub fn tag(&mut self, text: String, centre: Vec2, tint: Tint) {
        if text.is_empty() {
            return;
        }
        let half_size = tag_size(&text) * self.pixels(0.5);

        let transform = self.transform;
        let view_top_left = transform.to_scene(Point::ORIGIN);
        let view_bottom_right =
            transform.to_scene(Point::new(self.frame.width(), self.frame.height()));
        let centre = centre
            .min(view_bottom_right - half_size)
            .max(view_top_left + half_size);

        let clearance = half_size + self.pixels(5.0);
        self.texts.retain(|other| {
            let distance = (transform.to_scene(other.position) - centre).abs();
            distance.x > clearance.x || distance.y > clearance.y
        });

        let patch = self.rectangle(centre - half_size, centre + half_size, self.pixels(4.0));
        self.fill(&patch, tint.background);
        self.label(text, centre, TAG_TEXT_SIZE, tint.ink);
    }

    fn write(&mut self, content: String, centre: Vec2, size: f32, rgb: Rgb, font: iced::Font) {
        let position = self.transform.to_pixel(centre);
        if Rectangle::with_size(self.frame.size())
            .expand(TEXT_REACH)
            .contains(position)
        {
            self.texts.push(Text {
                content,
                position,
                color: colour(rgb),
                size: size.max(1.0).round().into(),
                font,
                align_x: Alignment::Center,
                align_y: alignment::Vertical::Center,
                shaping: Shaping::Auto,
                ..Text::default()
            });
        }
    }
}
