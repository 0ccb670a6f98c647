//! What each of Murphy's changes does to a play-test: a dot and its interval, against the play-test as set.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::FontStyle;
use plotters::style::text_anchor::HPos;

use super::draw::{Drawn, colour};
use super::{Drawing, Look, register_fonts};
use crate::play::dbm::playtest::Effects;
use crate::rules::interval;
use crate::text::percent;

const NAMES: f64 = 190.0;
const FIGURES: f64 = 130.0;
const HEAD: f64 = 22.0;

impl Drawing for Effects {
    fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<DB> {
        register_fonts();
        let (palette, [width, height]) =
            (look.palette, <[u32; 2]>::from(area.dim_in_pixel()).map(|own| f64::from(own) / look.scale));
        let (row, span) = ((height - HEAD) / self.rows.len().max(1) as f64, (width - NAMES - FIGURES).max(20.0));
        let at = |share: f64, y: f64| (look.px(NAMES + span * share), look.px(y));
        let write = |words: String, x: f64, y: f64, ink, anchor| {
            area.draw_text(&words, &look.text(12.0, FontStyle::Normal, ink, anchor), (look.px(x), look.px(y)))
        };
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            area.draw(&PathElement::new([at(share, HEAD), at(share, height)], colour(palette.border)))?;
            write(percent(share), NAMES + span * share, 9.0, palette.muted, HPos::Center)?;
        }
        write("Wins".to_owned(), width - 66.0, 9.0, palette.muted, HPos::Right)?;
        write("Bounds".to_owned(), width - 4.0, 9.0, palette.muted, HPos::Right)?;
        let Some(as_set) = self.rows.first().map(|own| own.share) else { return Ok(()) };
        area.draw(&PathElement::new([at(as_set, HEAD), at(as_set, height)], colour(palette.muted)))?;
        for (effect, place) in self.rows.iter().zip(0..) {
            let (y, (low, high)) =
                (HEAD + (f64::from(place) + 0.5) * row, interval(effect.share, self.runs).into_inner());
            area.draw(&PathElement::new([at(low, y), at(high, y)], colour(palette.accent).stroke_width(2)))?;
            area.draw(&Circle::new(at(effect.share, y), look.px(4.0), colour(palette.accent).filled()))?;
            write(effect.name.clone(), 0.0, y, palette.ink, HPos::Left)?;
            write(percent(effect.share), width - 66.0, y, palette.ink, HPos::Right)?;
            write(format!("{:.1}", effect.bounds), width - 4.0, y, palette.ink, HPos::Right)?;
        }
        Ok(())
    }
}
