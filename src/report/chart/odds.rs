//! Odds as bars, with whiskers where they were simulated.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::FontStyle;
use plotters::style::text_anchor::HPos;

use super::draw::{Drawn, colour};
use super::{Drawing, Look, register_fonts};
use crate::play::Odds;
use crate::text::{fine_percent, shortened};

const NAMES: f64 = 150.0;
const FIGURES: f64 = 170.0;
const TALLEST_ROW: f64 = 44.0;

impl Drawing for Odds {
    fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<DB> {
        register_fonts();
        let (width, height) = area.dim_in_pixel();
        let row = (f64::from(height) / look.scale / self.outcomes.len().max(1) as f64).min(TALLEST_ROW);
        let likeliest = self.outcomes.iter().fold(f64::MIN_POSITIVE, |most, (_, chance)| most.max(*chance));
        let span = (f64::from(width) / look.scale - NAMES - FIGURES).max(20.0);
        let at = |chance: f64, y: f64| (look.px(NAMES + span * chance / likeliest), look.px(y));
        let ink = |anchor| look.text(12.5, FontStyle::Normal, look.palette.ink, anchor);
        for ((name, chance), index) in self.outcomes.iter().zip(0..) {
            let (y, half) = ((f64::from(index) + 0.5) * row, row * 0.32);
            area.draw(&Rectangle::new(
                [at(0.0, y - half), at(*chance, y + half)],
                colour(look.palette.accent).filled(),
            ))?;
            area.draw(&Text::new(shortened(name, 21), (look.px(NAMES - 10.0), look.px(y)), ink(HPos::Right)))?;
            let (mut figure, mut end) = (fine_percent(*chance), *chance);
            if let Some((low, high)) = self.interval(*chance).map(|interval| interval.into_inner()) {
                area.draw(&PathElement::new([at(low, y), at(high, y)], colour(look.palette.ink).stroke_width(2)))?;
                (figure, end) = (format!("{figure} ({} to {})", fine_percent(low), fine_percent(high)), high);
            }
            area.draw(&Text::new(figure, (at(end, y).0 + look.px(8.0), look.px(y)), ink(HPos::Left)))?;
        }
        Ok(())
    }
}
