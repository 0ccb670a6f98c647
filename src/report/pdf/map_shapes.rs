//! Draws a map's shapes on a page of a PDF, with `krilla`.

use std::sync::Arc;

use glam::Vec2;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Size, Transform};
use krilla::image::Image;
use krilla::num::NormalizedF32;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;

use super::fonts::Fonts;
use crate::report::palette::{LIGHT, Rgb};
use crate::report::sketch::{Bounds, Figure, Lettering, Pen, Plate, Shape};

/// A map in its position on a page.
pub struct PrintedMap {
    pub plate: Plate,
    /// The user's own picture, if there is one.
    pub jpeg: Option<Arc<[u8]>>,
    /// The top left corner, in points.
    pub corner: Vec2,
    pub points_per_pixel: f32,
}

impl PrintedMap {
    pub fn draw(&self, surface: &mut Surface, fonts: &mut Fonts) {
        let window = self.plate.window;
        let scale = self.points_per_pixel;
        surface.push_transform(&Transform::from_row(
            scale,
            0.0,
            0.0,
            scale,
            self.corner.x,
            self.corner.y,
        ));

        surface.push_transform(&Transform::from_translate(window.size().x, 0.0));
        for shape in &self.plate.key {
            self.draw_shape(shape, surface, fonts);
        }
        surface.pop();

        surface.push_transform(&Transform::from_translate(-window.min.x, -window.min.y));
        self.draw_within(
            &Figure::rectangle(window),
            self.plate.layers.iter().flatten(),
            surface,
            fonts,
        );
        surface.pop();

        let frame = Figure::rectangle(Bounds::new(Vec2::ZERO, self.plate.size()));
        self.draw_shape(&frame.stroked(Pen::new(LIGHT.ink, 1.2)), surface, fonts);
        surface.pop();
    }

    fn draw_within<'a>(
        &self,
        figure: &Figure,
        shapes: impl IntoIterator<Item = &'a Shape>,
        surface: &mut Surface,
        fonts: &mut Fonts,
    ) {
        let Some(edge) = path_of(figure) else { return };
        surface.push_clip_path(&edge, &FillRule::NonZero);
        for shape in shapes {
            self.draw_shape(shape, surface, fonts);
        }
        surface.pop();
    }

    fn draw_shape(&self, shape: &Shape, surface: &mut Surface, fonts: &mut Fonts) {
        match shape {
            Shape::Fill {
                figure,
                colour,
                opacity,
            } => {
                use_fill(surface, *colour, *opacity);
                draw_figure(surface, figure);
            }
            Shape::Stroke(figure, pen) => {
                use_pen(surface, *pen);
                draw_figure(surface, figure);
            }
            Shape::Text(lettering) => draw_lettering(lettering, surface, fonts),
            Shape::Within(figure, shapes) => self.draw_within(figure, shapes, surface, fonts),
            Shape::Picture(area) => {
                // A picture that cannot be read leaves plain land, as it does in the window.
                if let Some(jpeg) = &self.jpeg
                    && let Ok(image) = Image::from_jpeg(jpeg.to_vec().into(), true)
                    && let Some(size) = Size::from_wh(area.size().x, area.size().y)
                {
                    surface.push_transform(&Transform::from_translate(area.min.x, area.min.y));
                    surface.draw_image(image, size);
                    surface.pop();
                }
            }
        }
    }
}

/// A halo is a pale patch here, since stroked letters would be copied and searched twice.
fn draw_lettering(lettering: &Lettering, surface: &mut Surface, fonts: &mut Fonts) {
    let words = &lettering.words;
    let line = fonts.line_of_size(&words.text, words.size, words.is_bold);
    if let Some(halo) = lettering.halo {
        use_fill(surface, halo, 0.6);
        draw_figure(
            surface,
            &Figure::rounded(Bounds::centred(lettering.centre, words.room()), 3.0),
        );
    }
    let baseline = lettering.baseline();
    use_fill(surface, lettering.colour, 1.0);
    fonts.print(&line, baseline.x - line.width / 2.0, baseline.y, surface);
}

fn colour_of(colour: Rgb) -> rgb::Color {
    let [red, green, blue] = colour.channels();
    rgb::Color::new(red, green, blue)
}

fn use_fill(surface: &mut Surface, colour: Rgb, opacity: f32) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill {
        paint: colour_of(colour).into(),
        opacity: NormalizedF32::new(opacity).unwrap_or(NormalizedF32::ONE),
        rule: FillRule::NonZero,
    }));
}

fn use_pen(surface: &mut Surface, pen: Pen) {
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke {
        paint: colour_of(pen.colour).into(),
        width: pen.width,
        opacity: NormalizedF32::new(pen.opacity).unwrap_or(NormalizedF32::ONE),
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: pen.dashes.map(|dashes| StrokeDash {
            array: dashes.into(),
            offset: 0.0,
        }),
        ..Stroke::default()
    }));
}

fn draw_figure(surface: &mut Surface, figure: &Figure) {
    if let Some(path) = path_of(figure) {
        surface.draw_path(&path);
    }
}

/// `None` for a figure with nothing in it.
fn path_of(figure: &Figure) -> Option<Path> {
    let mut path = PathBuilder::new();
    match figure {
        Figure::Circles(circles) => {
            for &(centre, radius) in circles {
                add_circle(&mut path, centre, radius);
            }
        }
        Figure::Rings(lines) | Figure::Lines(lines) => {
            for line in lines {
                let [first, rest @ ..] = &line[..] else {
                    continue;
                };
                path.move_to(first.x, first.y);
                for point in rest {
                    path.line_to(point.x, point.y);
                }
                if matches!(figure, Figure::Rings(_)) {
                    path.close();
                }
            }
        }
    }
    path.finish()
}

/// A PDF has no circles, so this is four curves.
fn add_circle(path: &mut PathBuilder, centre: Vec2, radius: f32) {
    /// How far a curve's control points are from its ends, as a share of the radius.
    const PULL: f32 = 0.552_3;

    let mut outward = Vec2::X * radius;
    path.move_to(centre.x + radius, centre.y);
    for _ in 0..4 {
        let next = outward.perp();
        let [one, two, end] =
            [outward + next * PULL, next + outward * PULL, next].map(|point| centre + point);
        path.cubic_to(one.x, one.y, two.x, two.y, end.x, end.y);
        outward = next;
    }
    path.close();
}
