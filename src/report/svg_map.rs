//! Writes maps as SVG for web pages. A campaign's maps have most of their layers in
//! common, so each different layer is written once, in an [`Atlas`], and the maps refer to it.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{IVec2, Vec2};
use indexmap::IndexSet;
use maud::{Markup, PreEscaped, html};

use crate::campaign::theatre::Picture;
use crate::report::palette::Rgb;
use crate::report::sketch::{Figure, Lettering, MapSketch, Plate, Shape};

/// The width of a map with its key, and its greatest height, in pixels.
const ROOM: Vec2 = Vec2::new(800.0, 600.0);

/// The parts of all the maps on a page. Each has an id made of a letter and its index.
#[derive(Default)]
pub struct Atlas {
    layers: IndexSet<String>,
    /// The outlines that shapes are cut off at.
    clips: IndexSet<String>,
    pictures: Vec<Picture>,
    bytes: usize,
}

impl Atlas {
    /// The styles that a page with maps needs.
    pub const STYLE: &str = include_str!("svg_map.css");

    /// Adds a whole map's parts, and returns the drawing that shows them.
    pub fn add(&mut self, sketch: &MapSketch, description: &str) -> Markup {
        self.add_plate(&Plate::of(sketch, ROOM), sketch, description)
    }

    /// Does the same for a map that has already been fitted to the page.
    pub fn add_plate(&mut self, plate: &Plate, sketch: &MapSketch, description: &str) -> Markup {
        let picture = sketch.picture.as_ref();
        let layers: Vec<usize> = plate
            .layers
            .iter()
            .map(|shapes| self.add_layer(shapes, picture))
            .collect();
        let key = self.add_layer(&plate.key, None);

        let size = plate.size();
        let window = plate.window;
        let view = [window.min.x, window.min.y, size.x, size.y]
            .map(number)
            .join(" ");
        html! {
            svg.map viewBox=(view) role="img" aria-label=(description) {
                @for layer in layers { use href={ "#l" (layer) } {} }
                use href={ "#l" (key) } x=(number(window.max.x)) y=(number(window.min.y)) {}
            }
        }
    }

    /// About how much has been written so far, without the pictures.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The parts, which must be somewhere on the page but show nothing by themselves.
    pub fn definitions(&self) -> Markup {
        html! {
            svg.atlas aria-hidden="true" { defs {
                @for (index, picture) in self.pictures.iter().enumerate() {
                    image id={ "p" (index) } width="1" height="1" preserveAspectRatio="none"
                        href={ "data:image/jpeg;base64," (BASE64_STANDARD.encode(&picture.jpeg)) } {}
                }
                @for (index, outline) in self.clips.iter().enumerate() {
                    clipPath id={ "k" (index) } { path d=(outline) {} }
                }
                @for (index, layer) in self.layers.iter().enumerate() {
                    g id={ "l" (index) } { (PreEscaped(layer)) } "\n"
                }
            } }
        }
    }

    fn add_layer(&mut self, shapes: &[Shape], picture: Option<&Picture>) -> usize {
        let layer = self.shapes(shapes, picture).into_string();
        let length = layer.len();
        let (index, is_new) = self.layers.insert_full(layer);
        if is_new {
            self.bytes += length;
        }
        index
    }

    fn shapes(&mut self, shapes: &[Shape], picture: Option<&Picture>) -> Markup {
        html! { @for shape in shapes { (self.shape(shape, picture)) } }
    }

    fn shape(&mut self, shape: &Shape, picture: Option<&Picture>) -> Markup {
        let unless_solid = |opacity: f32| (opacity < 1.0).then(|| format!("{opacity:.2}"));
        match shape {
            Shape::Fill { figure, .. } | Shape::Stroke(figure, _) | Shape::Within(figure, _)
                if figure.is_empty() =>
            {
                html! {}
            }
            Shape::Fill {
                figure,
                colour,
                opacity,
            } => html! {
                path d=(outline(figure)) fill=(hex(*colour)) opacity=[unless_solid(*opacity)] {}
            },
            Shape::Stroke(figure, pen) => html! {
                path d=(outline(figure)) stroke=(hex(pen.colour)) stroke-width=(number(pen.width))
                    stroke-dasharray=[pen.dashes.map(|dashes| dashes.map(number).join(" "))]
                    opacity=[unless_solid(pen.opacity)] {}
            },
            Shape::Text(lettering) => text(lettering),
            Shape::Within(figure, shapes) => {
                let (clip, is_new) = self.clips.insert_full(outline(figure));
                if is_new {
                    self.bytes += self.clips[clip].len();
                }
                html! { g clip-path={ "url(#k" (clip) ")" } { (self.shapes(shapes, picture)) } }
            }
            Shape::Picture(area) => {
                let Some(picture) = picture else {
                    return html! {};
                };
                let index = self
                    .pictures
                    .iter()
                    .position(|known| known == picture)
                    .unwrap_or_else(|| {
                        self.pictures.push(picture.clone());
                        self.pictures.len() - 1
                    });
                let matrix = [
                    area.size().x,
                    0.0,
                    0.0,
                    area.size().y,
                    area.min.x,
                    area.min.y,
                ]
                .map(number);
                html! { use href={ "#p" (index) } transform={ "matrix(" (matrix.join(" ")) ")" } {} }
            }
        }
    }
}

/// The browser may lack the program's font, so it is told how wide the words must be.
fn text(lettering: &Lettering) -> Markup {
    let words = &lettering.words;
    let at = lettering.baseline();
    html! {
        @if !words.text.is_empty() {
            text x=(number(at.x)) y=(number(at.y)) font-size=(number(words.size))
                font-weight=[words.is_bold.then_some("700")] textLength=(number(words.width))
                lengthAdjust="spacingAndGlyphs" fill=(hex(lettering.colour))
                stroke=[lettering.halo.map(hex)] { (words.text) }
        }
    }
}

fn hex(colour: Rgb) -> String {
    let [red, green, blue] = colour.channels();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A length to a tenth of a pixel.
fn number(length: f32) -> String {
    ((length * 10.0).round() / 10.0).to_string()
}

/// A figure as the data of an SVG path.
fn outline(figure: &Figure) -> String {
    let pair = |point: Vec2| format!("{} {}", number(point.x), number(point.y));
    match figure {
        Figure::Circles(circles) => circles
            .iter()
            .map(|&(centre, radius)| {
                let start = pair(centre - Vec2::X * radius);
                let [radius, across] = [radius, 2.0 * radius].map(number);
                format!(
                    "M{start}a{radius} {radius} 0 0 0 {across} 0a{radius} {radius} 0 0 0-{across} 0"
                )
            })
            .collect(),
        Figure::Rings(lines) | Figure::Lines(lines) => {
            let end = if matches!(figure, Figure::Rings(_)) {
                "z"
            } else {
                ""
            };
            lines
                .iter()
                .filter(|line| !line.is_empty())
                .map(|line| steps_along(line) + end)
                .collect()
        }
    }
}

/// A line as its first point and then the step to each of the others, which is shorter to write.
/// A long line, such as a coast, does without any step that is too small to see.
fn steps_along(line: &[Vec2]) -> String {
    const LONG_LINE: usize = 60;
    const SMALLEST_STEP: f32 = 2.0;

    let mut points = line.to_vec();
    if points.len() > LONG_LINE {
        points.dedup_by(|next, last| next.distance(*last) < SMALLEST_STEP);
        points.extend(line.last());
    }

    // The points are rounded before the steps are taken, so that errors do not add up.
    let in_tenths = points
        .iter()
        .map(|&point| (point * 10.0).round().as_ivec2());
    let mut data = String::new();
    let mut last = IVec2::ZERO;
    for (index, point) in in_tenths.enumerate() {
        let command = ["M", "l"].get(index).unwrap_or(&" ");
        let step = point.saturating_sub(last).as_vec2() / 10.0;
        data += &format!("{command}{} {}", number(step.x), number(step.y));
        last = point;
    }

    // SVG needs no space before a minus sign, and no zero before a point.
    data.replace(" -", "-")
        .replace(" 0.", " .")
        .replace("-0.", "-.")
}
