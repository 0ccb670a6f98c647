//! Paints a map's shapes as pixels, which the window shows. It keeps the lettering and the picture
//! that it has prepared, since a map is painted a tile at a time.

use std::sync::Arc;

use cosmic_text::{Color, Weight};
use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use tiny_skia::{
    ColorU8, FillRule, FilterQuality, IntSize, LineCap, LineJoin, Mask, Paint, Path, PathBuilder,
    Pixmap, PixmapPaint, Stroke, StrokeDash, Transform,
};

use super::palette::Rgb;
use super::sketch::{Bounds, Figure, Lettering, Shape};
use super::typeset::{Line, Typesetter};
use crate::campaign::theatre::Picture;
use crate::import::picture;

/// When more pieces of lettering than this are kept, they are all forgotten.
const MOST_LETTERING_KEPT: usize = 3_000;

/// All that decides how a piece of lettering looks.
#[derive(PartialEq, Eq, Hash)]
struct LetteringKey {
    text: String,
    /// The bits of its size in the screen's dots.
    size: u32,
    is_bold: bool,
    colour: Rgb,
    halo: Option<Rgb>,
}

pub struct Rasteriser {
    typesetter: Typesetter,
    has_system_fonts: bool,
    /// Each has the middle of its baseline at its own middle.
    lettering: FxHashMap<LetteringKey, Option<Pixmap>>,
    picture: Option<Picture>,
    /// The picture at its full size, then at half, and so on. Empty if it cannot be read.
    picture_sizes: Vec<Arc<Pixmap>>,
}

impl Default for Rasteriser {
    fn default() -> Self {
        Self {
            typesetter: Typesetter::without_system_fonts(),
            has_system_fonts: false,
            lettering: FxHashMap::default(),
            picture: None,
            picture_sizes: Vec::new(),
        }
    }
}

impl Rasteriser {
    /// Sets the picture that [`Shape::Picture`] stands for. It is decoded only if it is new.
    pub fn use_picture(&mut self, picture: Option<&Picture>) {
        if self.picture.as_ref() != picture {
            self.picture = picture.cloned();
            self.picture_sizes = Vec::from_iter(picture.and_then(decoded).map(Arc::new));
        }
    }

    /// Takes up another rasteriser's picture, without decoding it again.
    pub fn share_picture_of(&mut self, other: &Self) {
        if self.picture != other.picture {
            self.picture.clone_from(&other.picture);
            self.picture_sizes.clone_from(&other.picture_sizes);
        }
    }

    /// Paints shapes as rows of red, green, blue and alpha. The result is `size` dots, of which
    /// `density` make one of the shapes' pixels, and starts `corner` dots from their origin. The
    /// shapes must cover it all.
    pub fn paint<'a>(
        &mut self,
        shapes: impl IntoIterator<Item = &'a Shape>,
        corner: IVec2,
        size: UVec2,
        density: f32,
    ) -> Option<Vec<u8>> {
        let mut canvas = Pixmap::new(size.x, size.y)?;
        let transform = Transform::from_scale(density, density)
            .post_translate(-corner.x as f32, -corner.y as f32);
        for shape in shapes {
            self.draw(shape, &mut canvas, transform, None);
        }
        Some(canvas.take())
    }

    /// `None` if there was nothing to draw.
    fn draw(
        &mut self,
        shape: &Shape,
        canvas: &mut Pixmap,
        transform: Transform,
        mask: Option<&Mask>,
    ) -> Option<()> {
        match shape {
            Shape::Fill {
                figure,
                colour,
                opacity,
            } => {
                canvas.fill_path(
                    &path_of(figure)?,
                    &paint_of(*colour, *opacity),
                    FillRule::Winding,
                    transform,
                    mask,
                );
            }
            Shape::Stroke(figure, pen) => {
                let stroke = Stroke {
                    width: pen.width,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    dash: pen
                        .dashes
                        .and_then(|dashes| StrokeDash::new(dashes.into(), 0.0)),
                    ..Stroke::default()
                };
                canvas.stroke_path(
                    &path_of(figure)?,
                    &paint_of(pen.colour, pen.opacity),
                    &stroke,
                    transform,
                    mask,
                );
            }
            Shape::Within(figure, shapes) => {
                let edge = path_of(figure)?;
                let mut inside = mask
                    .cloned()
                    .or_else(|| Mask::new(canvas.width(), canvas.height()))?;
                if mask.is_some() {
                    inside.intersect_path(&edge, FillRule::Winding, true, transform);
                } else {
                    inside.fill_path(&edge, FillRule::Winding, true, transform);
                }

                // Most tiles are wholly inside or outside, and a mask is slow to draw through.
                let is_all = |coverage: u8| inside.data().iter().all(|&dot| dot == coverage);
                if is_all(0) {
                    return None;
                }
                let mask = (!is_all(u8::MAX)).then_some(&inside);
                for shape in shapes {
                    self.draw(shape, canvas, transform, mask);
                }
            }
            Shape::Text(lettering) => {
                let at = (lettering.baseline() * transform.sx).round()
                    + Vec2::new(transform.tx, transform.ty);
                let image = self.lettering(lettering, transform.sx)?;
                let corner = at.as_ivec2() - size_of(image).as_ivec2() / 2;
                canvas.draw_pixmap(
                    corner.x,
                    corner.y,
                    image.as_ref(),
                    &PixmapPaint::default(),
                    Transform::identity(),
                    mask,
                );
            }
            Shape::Picture(area) => self.draw_picture(*area, canvas, transform)?,
        }
        Some(())
    }

    /// Draws from the smallest size of the picture that still has enough detail.
    fn draw_picture(
        &mut self,
        area: Bounds,
        canvas: &mut Pixmap,
        transform: Transform,
    ) -> Option<()> {
        let dots_across = area.size().x * transform.sx;
        let has_detail = |width: u32| width as f32 >= dots_across.max(1.0);
        while let Some(smallest) = self.picture_sizes.last()
            && has_detail(smallest.width() / 2)
        {
            let Some(half) = halved(smallest) else { break };
            self.picture_sizes.push(Arc::new(half));
        }
        let sizes = &self.picture_sizes;
        let source = sizes
            .iter()
            .rfind(|size| has_detail(size.width()))
            .or(sizes.first())?;
        let source: &Pixmap = source;

        let stretch = area.size() / size_of(source).as_vec2();
        let transform = transform
            .pre_translate(area.min.x, area.min.y)
            .pre_scale(stretch.x, stretch.y);
        canvas.draw_pixmap(0, 0, source.as_ref(), &smoothly(), transform, None);
        Some(())
    }

    fn lettering(&mut self, lettering: &Lettering, density: f32) -> Option<&Pixmap> {
        let key = || LetteringKey {
            text: lettering.words.text.clone(),
            size: (lettering.words.size * density).to_bits(),
            is_bold: lettering.words.is_bold,
            colour: lettering.colour,
            halo: lettering.halo,
        };
        if !self.lettering.contains_key(&key()) {
            if self.lettering.len() >= MOST_LETTERING_KEPT {
                self.lettering.clear();
            }
            let image = self.letter(lettering, density);
            self.lettering.insert(key(), image);
        }
        self.lettering.get(&key())?.as_ref()
    }

    /// Lays out a line. The system's fonts are slow to find, and are sought only once one is
    /// needed.
    fn line(&mut self, lettering: &Lettering, density: f32) -> Line {
        let words = &lettering.words;
        let weight = if words.is_bold {
            Weight::BOLD
        } else {
            Weight::NORMAL
        };
        let line = self
            .typesetter
            .line(&words.text, words.size * density, weight);
        if self.has_system_fonts || line.glyphs.iter().all(|glyph| glyph.id != 0) {
            return line;
        }
        self.typesetter = Typesetter::new();
        self.has_system_fonts = true;
        self.line(lettering, density)
    }

    fn letter(&mut self, lettering: &Lettering, density: f32) -> Option<Pixmap> {
        let line = self.line(lettering, density);
        let half_size = (Vec2::new(line.width / 2.0, line.size) + 2.0 * density).ceil();
        let size = half_size.as_uvec2() * 2;
        let origin = Vec2::new((half_size.x - line.width / 2.0).round(), half_size.y);

        let mut letters_in = |colour: Rgb| {
            let mut image = Pixmap::new(size.x, size.y)?;
            let dots = image.pixels_mut();
            let [red, green, blue] = colour.channels();
            self.typesetter
                .paint(&line, origin, Color::rgb(red, green, blue), |at, ink| {
                    let is_inside =
                        (0..size.x as i32).contains(&at.x) && (0..size.y as i32).contains(&at.y);
                    if ink.a() > 0 && is_inside {
                        let dot = &mut dots[at.y as usize * size.x as usize + at.x as usize];
                        let alpha = dot.alpha().saturating_add(ink.a());
                        *dot = ColorU8::from_rgba(ink.r(), ink.g(), ink.b(), alpha).premultiply();
                    }
                });
            Some(image)
        };

        let letters = letters_in(lettering.colour)?;
        let Some(halo) = lettering.halo else {
            return Some(letters);
        };
        let halo = letters_in(halo)?;

        let mut image = Pixmap::new(size.x, size.y)?;
        let mut stamp = |source: &Pixmap, at: IVec2| {
            image.draw_pixmap(
                at.x,
                at.y,
                source.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
        };
        for eighth in 0..8_u8 {
            let outward = Vec2::from_angle(f32::from(eighth) * std::f32::consts::FRAC_PI_4);
            stamp(
                &halo,
                (outward * Lettering::HALO * density).round().as_ivec2(),
            );
        }
        stamp(&letters, IVec2::ZERO);
        Some(image)
    }
}

fn size_of(image: &Pixmap) -> UVec2 {
    UVec2::new(image.width(), image.height())
}

fn smoothly() -> PixmapPaint {
    PixmapPaint {
        quality: FilterQuality::Bilinear,
        ..PixmapPaint::default()
    }
}

fn decoded(picture: &Picture) -> Option<Pixmap> {
    let pixels = picture::pixels(picture).ok()?;
    let size = IntSize::from_wh(pixels.width(), pixels.height())?;
    Pixmap::from_vec(pixels.into_raw(), size)
}

fn halved(image: &Pixmap) -> Option<Pixmap> {
    let mut half = Pixmap::new(image.width() / 2, image.height() / 2)?;
    half.draw_pixmap(
        0,
        0,
        image.as_ref(),
        &smoothly(),
        Transform::from_scale(0.5, 0.5),
        None,
    );
    Some(half)
}

fn paint_of(colour: Rgb, opacity: f32) -> Paint<'static> {
    let [red, green, blue] = colour.channels();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}

/// `None` for a figure with nothing in it.
fn path_of(figure: &Figure) -> Option<Path> {
    let mut path = PathBuilder::new();
    match figure {
        Figure::Circles(circles) => {
            for (centre, radius) in circles {
                path.push_circle(centre.x, centre.y, *radius);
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
