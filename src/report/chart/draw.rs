use std::sync::Once;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontStyle, register_font};

use super::MoraleChart;
use crate::report::palette::{Palette, Rgb};
use crate::resources::{FONT_BOLD, FONT_NAME, FONT_REGULAR};
use crate::rules::edna::Edna;

const LEFT: f64 = 30.0;
const RIGHT: f64 = 24.0;
const BOTTOM: f64 = 28.0;
/// Room above the highest EDNA for the names of the stages.
const TOP_EDNA: f64 = Edna::MAX.get() as f64 + 1.0;
const BOTTOM_EDNA: f64 = Edna::MIN.get() as f64 - 0.5;
/// A short history is not stretched across the whole chart.
const FEWEST_DAYS: usize = 7;
const DAYS_BETWEEN_LABELS: [usize; 12] = [1, 2, 7, 14, 28, 56, 91, 182, 365, 730, 1826, 7305];

pub type Drawn<DB> = Result<(), DrawingAreaErrorKind<<DB as DrawingBackend>::ErrorType>>;

pub trait Drawing {
    fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<DB>;
}

impl Drawing for MoraleChart {
    fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<DB> {
        self.draw(area, look)
    }
}

/// plotters needs its own copy of the font, even to draw in the window.
pub fn register_fonts() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for (style, bytes) in [(FontStyle::Normal, FONT_REGULAR), (FontStyle::Bold, FONT_BOLD)] {
            register_font(FONT_NAME, style, bytes).ok();
        }
    });
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub palette: &'static Palette,
    /// Device pixels to a pixel of the design.
    pub scale: f64,
    /// Backends disagree on what a font's size measures.
    pub font_scale: f64,
}

pub(super) fn colour(rgb: Rgb) -> RGBColor {
    let [red, green, blue] = rgb.channels();
    RGBColor(red, green, blue)
}

impl Look {
    pub(super) fn px(self, design: f64) -> i32 {
        (design * self.scale).round() as i32
    }

    pub(super) fn text(self, size: f64, style: FontStyle, ink: Rgb, anchor: HPos) -> TextStyle<'static> {
        let font = FontDesc::new(FontFamily::Name(FONT_NAME), size * self.scale * self.font_scale, style);
        font.color(&colour(ink)).pos(Pos::new(anchor, VPos::Center))
    }

    /// The mark of a battle: a ring, so that it does not rest on colour.
    pub(super) fn ring<C: Clone>(self, at: C) -> [Circle<C, i32>; 2] {
        let disc = |radius, fill| Circle::new(at.clone(), self.px(radius), colour(fill).filled());
        [disc(5.0, self.palette.ink), disc(3.0, self.palette.card)]
    }
}

/// Where the days fall across a chart of some width, in pixels of the design.
#[derive(Clone, Copy, Debug)]
pub struct Plot {
    day_width: f64,
    days: usize,
}

impl Plot {
    pub fn day_at(self, x: f32) -> Option<usize> {
        let day = (f64::from(x) - LEFT) / self.day_width;
        (day >= 0.0 && (day as usize) < self.days).then_some(day as usize)
    }

    pub fn middle_of(self, day: usize) -> f32 {
        (LEFT + (day as f64 + 0.5) * self.day_width) as f32
    }

    pub fn axis_height(self) -> f32 {
        BOTTOM as f32
    }
}

impl MoraleChart {
    fn span(&self) -> f64 {
        self.days.len().max(FEWEST_DAYS) as f64
    }

    pub fn plot(&self, width: f32) -> Plot {
        Plot { day_width: (f64::from(width) - LEFT - RIGHT).max(1.0) / self.span(), days: self.days.len() }
    }

    pub fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<DB> {
        register_fonts();
        let palette = look.palette;
        let plot = self.plot((f64::from(area.dim_in_pixel().0) / look.scale) as f32);
        let mut chart = ChartBuilder::on(area)
            .margin_left(look.px(LEFT))
            .margin_right(look.px(RIGHT))
            .margin_bottom(look.px(BOTTOM))
            .build_cartesian_2d(0.0..self.span(), BOTTOM_EDNA..TOP_EDNA)?;
        let base = area.get_base_pixel();
        let mut labels = Vec::new();

        let mut start = 0.0;
        for band in self.days.chunk_by(|one, other| one.stage == other.stage) {
            let (stage, end) = (band[0].stage, start + band.len() as f64);
            let tint = palette.stage(stage);
            chart.draw_series([Rectangle::new(
                [(start, TOP_EDNA), (end, BOTTOM_EDNA)],
                colour(tint.ground).mix(0.7).filled(),
            )])?;
            let name = fitted(&stage.to_string(), band.len() as f64 * plot.day_width);
            labels.push((name, (start, TOP_EDNA), (5.0, 12.0), look.text(11.0, FontStyle::Bold, tint.ink, HPos::Left)));
            start = end;
        }

        for edna in Edna::MIN.get()..=Edna::MAX.get() {
            let (level, line) = (f64::from(edna), colour(palette.ink).mix(0.09).stroke_width(look.px(1.0) as u32));
            chart.draw_series([PathElement::new([(0.0, level), (self.span(), level)], line)])?;
            labels.push((
                edna.to_string(),
                (0.0, level),
                (-10.0, 0.0),
                look.text(11.0, FontStyle::Normal, palette.muted, HPos::Right),
            ));
        }

        let with_years = self.days.len() > 366;
        let room = if with_years { 110.0 } else { 60.0 };
        let every =
            DAYS_BETWEEN_LABELS.into_iter().find(|&days| days as f64 * plot.day_width >= room).unwrap_or(usize::MAX);
        for (index, day) in self.days.iter().enumerate().step_by(every) {
            let (date, anchor) =
                if with_years { (day.date.medium(), HPos::Left) } else { (day.date.short(), HPos::Center) };
            let x = index as f64 + 0.5;
            chart.draw_series([PathElement::new(
                [(x, BOTTOM_EDNA), (x, BOTTOM_EDNA + 0.12)],
                colour(palette.muted).stroke_width(look.px(1.0) as u32),
            )])?;
            if !with_years || (self.span() - x) * plot.day_width > room - RIGHT {
                labels.push((
                    date,
                    (x, BOTTOM_EDNA),
                    (0.0, 14.0),
                    look.text(11.0, FontStyle::Normal, palette.muted, anchor),
                ));
            }
        }

        // Each stroke is a path of its own, because plotters' bitmaps mitre sharp corners badly.
        let line = colour(palette.accent).stroke_width(look.px(2.0) as u32);
        chart.draw_series(self.corners().windows(2).map(|stroke| PathElement::new(stroke, line)))?;
        let days =
            || self.days.iter().enumerate().map(|(index, day)| ((index as f64 + 0.5, f64::from(day.edna.get())), day));
        let battles = days().filter(|(_, day)| self.notes.get(&day.date).is_some_and(|notes| notes.fought));
        chart.draw_series(battles.flat_map(|(at, _)| look.ring(at)))?;
        let broken = days().filter(|(_, day)| day.condition.is_broken());
        let cross = colour(palette.bad).stroke_width(look.px(2.0) as u32);
        chart.draw_series(broken.map(|((x, _), _)| Cross::new((x, BOTTOM_EDNA + 0.25), look.px(3.0), cross)))?;

        labels.into_iter().try_for_each(|(text, at, (right, down), style)| {
            let (x, y) = chart.backend_coord(&at);
            area.draw_text(&text, &style, (x - base.0 + look.px(right), y - base.1 + look.px(down)))
        })
    }

    /// The corners of the stepped line.
    fn corners(&self) -> Vec<(f64, f64)> {
        let mut x = 0.0;
        let runs = self.days.chunk_by(|one, other| one.edna == other.edna).flat_map(|run| {
            let (from, level) = (x, f64::from(run[0].edna.get()));
            x += run.len() as f64;
            [(from, level), (x, level)]
        });
        runs.collect()
    }
}

/// A stage's name, its first three letters, or nothing, as the width allows.
fn fitted(name: &str, width: f64) -> String {
    let fits = |letters: usize| letters as f64 * 6.3 + 6.0 <= width;
    let letters = [name.len(), 3].into_iter().find(|&letters| fits(letters)).unwrap_or(0);
    name.chars().take(letters).collect()
}
