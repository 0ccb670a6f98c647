//! Paints a map's key and scale, which stand in a column of their own so that they hide nothing.
//! The key has only the signs that the map uses. All lengths are in pixels.

use glam::Vec2;

use super::symbols;
use super::ways::GOINGS;
use crate::campaign::roster::SideColour;
use crate::report::palette::Palette;
use crate::report::sketch::bounds::Bounds;
use crate::report::sketch::flags::FlagStyle;
use crate::report::sketch::map_sketch::MapSketch;
use crate::report::sketch::scale::ScaleBar;
use crate::report::sketch::shape::{Figure, Pen, Shape, Words};
use crate::rules::operations::{Country, Going};
use crate::text::shortened;

pub const KEY_WIDTH: f32 = 122.0;

const PADDING: f32 = 9.0;
const SIGN_WIDTH: f32 = 20.0;
const TEXT_LEFT: f32 = PADDING + SIGN_WIDTH + 6.0;
const TEXT_SIZE: f32 = 10.5;
/// Rows close up from the first of these to the second, and after that the last are left out.
const ROW_HEIGHTS: [f32; 2] = [19.0, 13.5];
const BAR_HEIGHT: f32 = 23.0;
const MOST_SIDES: usize = 8;

#[derive(Clone, Copy)]
enum Sign {
    Side(SideColour),
    Place(Country),
    Base,
    Points,
    Route(Going),
    Cut,
    March,
    Sighting,
    Woods,
    Hills,
}

/// The key of a map that is drawn at `scale` pixels to a unit, in a column that is `height` high.
pub fn key(sketch: &MapSketch, scale: f32, height: f32, palette: &Palette) -> Vec<Shape> {
    let column = Bounds::new(Vec2::ZERO, Vec2::new(KEY_WIDTH, height));
    let mut shapes = vec![Figure::rectangle(column.expanded(1.0)).filled(palette.card)];

    let bars = sketch.scale.map_or(Vec::new(), |units| {
        units.bars(scale, KEY_WIDTH - 2.0 * PADDING)
    });
    let bars_top = height - PADDING / 2.0 - BAR_HEIGHT * bars.len() as f32;
    for (index, bar) in bars.iter().enumerate() {
        shapes.extend(scale_bar(
            bar,
            bars_top + BAR_HEIGHT * index as f32,
            palette,
        ));
    }

    let entries = entries(sketch);
    let room = bars_top - PADDING;
    let [roomy, tight] = ROW_HEIGHTS;
    let row_height = (room / entries.len().max(1) as f32).clamp(tight, roomy);
    for (index, (sign, meaning)) in entries
        .iter()
        .take((room / row_height + 0.01) as usize)
        .enumerate()
    {
        let y = PADDING / 2.0 + row_height * (index as f32 + 0.5);
        shapes.extend(sign.shapes(Vec2::new(PADDING + SIGN_WIDTH / 2.0, y), palette));
        shapes.push(text(meaning, Vec2::new(TEXT_LEFT, y), palette));
    }
    shapes
}

/// Text that starts at a point, and is shortened if need be to stay in the column.
fn text(text: &str, start: Vec2, palette: &Palette) -> Shape {
    let words = (4..=24)
        .rev()
        .map(|length| Words::new(shortened(text, length), TEXT_SIZE, false))
        .find(|words| start.x + words.width <= KEY_WIDTH - 3.0)
        .unwrap_or_else(|| Words::new("…", TEXT_SIZE, false));
    words.at(start + Vec2::X * words.width / 2.0, palette.ink, None)
}

fn scale_bar(bar: &ScaleBar, top: f32, palette: &Palette) -> [Shape; 3] {
    let corner = Vec2::new(PADDING, top + 15.0);
    let part =
        |share: f32| Figure::rectangle(Bounds::new(corner, Vec2::new(bar.pixels * share, 4.0)));
    [
        text(&bar.label, Vec2::new(PADDING, top + 7.0), palette),
        part(0.5).filled(palette.ink),
        part(1.0).stroked(Pen::new(palette.ink, 0.9)),
    ]
}

/// Each sign that the map uses, with its meaning.
fn entries(sketch: &MapSketch) -> Vec<(Sign, String)> {
    let places = || sketch.places.iter();
    let routes = || sketch.routes.iter().map(|line| line.route);
    let sides = sketch.sides.iter().take(MOST_SIDES);
    let mut entries: Vec<_> = sides
        .map(|(name, colour)| (Sign::Side(*colour), name.clone()))
        .collect();
    let mut add_if = |is_used: bool, sign, meaning: &str| {
        if is_used {
            entries.push((sign, meaning.to_owned()));
        }
    };

    for country in [
        Country::Fortified,
        Country::Town,
        Country::Close,
        Country::Open,
    ] {
        add_if(
            places().any(|place| place.country == country),
            Sign::Place(country),
            &country.to_string(),
        );
    }
    add_if(places().any(|place| place.is_base), Sign::Base, "Base");
    add_if(
        places().any(|place| place.importance.points > 0),
        Sign::Points,
        "Victory points",
    );
    for going in GOINGS.into_iter().rev() {
        let meaning = match going {
            Going::River => "By river".to_owned(),
            Going::Sea => "By sea".to_owned(),
            _ => going.to_string(),
        };
        add_if(
            routes().any(|route| route.going == going),
            Sign::Route(going),
            &meaning,
        );
    }
    add_if(routes().any(|route| route.is_cut), Sign::Cut, "Cut");
    add_if(!sketch.marches.is_empty(), Sign::March, "Ordered march");
    add_if(
        sketch
            .flags
            .iter()
            .any(|flag| matches!(flag.style, FlagStyle::Sighting(_))),
        Sign::Sighting,
        "Sighting",
    );
    add_if(!sketch.terrain.woods.is_empty(), Sign::Woods, "Woods");
    add_if(!sketch.terrain.hills.is_empty(), Sign::Hills, "Hills");
    entries
}

impl Sign {
    fn shapes(self, centre: Vec2, palette: &Palette) -> Vec<Shape> {
        let along = Vec2::X * SIGN_WIDTH / 2.0;
        let line = vec![centre - along, centre + along];
        let patch = Bounds::centred(centre, Vec2::new(SIGN_WIDTH, 11.0));
        let no_words = Words::new("", TEXT_SIZE, false);

        match self {
            Self::Side(side) => {
                symbols::flag(FlagStyle::Force(side), patch, &no_words, palette).into()
            }
            Self::Place(country) => {
                let radius = if country == Country::Open { 4.0 } else { 6.5 };
                symbols::place(country, centre, radius, palette.card, palette.ink).into()
            }
            Self::Base => {
                symbols::pennant(centre + Vec2::new(-3.0, 3.5), palette.card, palette.ink).into()
            }
            Self::Points => vec![Words::new("★", 11.0, true).at(centre, palette.ink, None)],
            Self::Route(going) => {
                symbols::routes(going, &Figure::Lines(vec![line]), 1.0, &palette.map)
            }
            Self::Cut => symbols::cut(centre, palette).into(),
            Self::March => symbols::arrow(&line, 3.0, palette.muted, palette.card),
            Self::Sighting => {
                let edge = Pen::new(palette.muted, 1.5).dashed(3.5, 3.0);
                vec![Figure::rounded(patch, 2.5).stroked(edge)]
            }
            Self::Woods => symbols::trees(
                &[centre - along * 0.4, centre + along * 0.4 - Vec2::Y * 2.0],
                &palette.map,
            )
            .into(),
            Self::Hills => symbols::hills(&[centre], &palette.map).into(),
        }
    }
}
