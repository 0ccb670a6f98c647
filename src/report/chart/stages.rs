//! A chart of each side's mix of experience over time. A side has a band of stacked columns, which
//! shows the share of its units at each stage, from green at the foot to exhausted at the top.

use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;
use strum::VariantArray;

use super::axis::{Axis, MIN_DAYS};
use super::canvas::{At, ChartCanvas, Drawing, Drawn};
use crate::campaign::review::{Subject, spread_dates};
use crate::campaign::{Campaign, Date, DaySummary, Node};
use crate::report::palette::{Palette, Rgb};
use crate::rules::experience::Stage;
use crate::text::shortened;

const NAMES_WIDTH: f64 = 110.0;
const LEGEND_HEIGHT: f64 = 20.0;
const DATES_HEIGHT: f64 = 22.0;

const BAND_GAP: f64 = 6.0;
/// A longer span of days is sampled at this many dates.
const COLUMNS: usize = 60;
const MAX_SIDES: usize = 6;

const MAX_NAME_LENGTH: usize = 16;

/// The number of units at each stage, on one date.
type Mix = [u32; Stage::VARIANTS.len()];

#[derive(Clone, Debug)]
pub struct StageMix {
    span: [Date; 2],
    sides: Vec<Band>,
}

/// One side's name, and its mix on each sampled date.
#[derive(Clone, Debug)]
struct Band {
    name: String,
    mixes: Vec<Mix>,
}

/// A stage's colour. Each is darker than the last, so that the order shows in black and white too.
fn shade(palette: &Palette, stage: Stage) -> Rgb {
    let tint = palette.stage(stage);
    // The five stages run from 15% to 91% of the way to the ink.
    let darkness = 0.15 + 0.19 * f32::from(stage as u8);
    tint.background.mixed_with(tint.ink, darkness)
}

impl StageMix {
    pub fn new(campaign: &Campaign, span: [Date; 2]) -> Self {
        let state = campaign.state();
        let dates = spread_dates(span, COLUMNS);
        // One unit on one day counts 1 toward its own stage, and 0 toward the others.
        let mix_of_one = |day: &DaySummary| -> Mix {
            std::array::from_fn(|stage| u32::from(stage == day.stage as usize))
        };
        let add_mixes = |sum: Mix, more: Mix| std::array::from_fn(|stage| sum[stage] + more[stage]);

        let bands = state.current_sides().filter_map(|side| {
            let units = Subject::Node(Node::Side(side.id)).members(state);
            (!units.is_empty()).then(|| Band {
                name: shortened(&side.name, MAX_NAME_LENGTH),
                mixes: campaign.sum_by_date(&units, &dates, mix_of_one, add_mixes),
            })
        });
        Self {
            span,
            sides: bands.take(MAX_SIDES).collect(),
        }
    }
}

impl Drawing for StageMix {
    fn draw<DB: DrawingBackend>(&self, canvas: &ChartCanvas<DB>) -> Drawn<DB> {
        let [first, last] = self.span;
        let side_axis = Axis {
            values: [0.0, self.sides.len() as f64],
            pixels: [LEGEND_HEIGHT, canvas.height - DATES_HEIGHT],
        };
        let day_axis = Axis {
            values: [0.0, f64::from(last.days_since(first) + 1).max(MIN_DAYS)],
            pixels: [NAMES_WIDTH, canvas.width - 4.0],
        };

        for (band, row) in self.sides.iter().zip(0..) {
            let [top, bottom] = [row, row + 1].map(|edge| side_axis.pixel(edge.into()));
            let name_at = (0.0, (top + bottom) / 2.0);
            canvas.text(&band.name, name_at, canvas.palette.ink, HPos::Left)?;

            let column_axis = Axis {
                values: [0.0, (band.mixes.len() as f64).max(MIN_DAYS)],
                ..day_axis
            };
            for (mix, column) in band.mixes.iter().zip(0..) {
                let [left, right] = [column, column + 1].map(|edge| column_axis.pixel(edge.into()));
                draw_column(canvas, mix, (left, top + BAND_GAP), (right, bottom))?;
            }
        }

        let mut x = 0.0;
        for &stage in Stage::VARIANTS {
            x = canvas.legend_swatch(&stage.to_string(), x, shade(canvas.palette, stage))?;
        }
        day_axis.label_dates(canvas, first, side_axis.pixels[1])
    }
}

/// Fills a rectangle with a block for each stage, as tall as that stage's share of the units.
fn draw_column<DB: DrawingBackend>(
    canvas: &ChartCanvas<DB>,
    mix: &Mix,
    top_left: At,
    bottom_right: At,
) -> Drawn<DB> {
    let (left, top) = top_left;
    let (right, bottom) = bottom_right;
    let unit_axis = Axis {
        values: [0.0, mix.iter().sum::<u32>().into()],
        pixels: [bottom, top],
    };

    let mut units_below = 0;
    for (&stage, &units) in Stage::VARIANTS.iter().zip(mix) {
        if units > 0 {
            let foot = unit_axis.pixel(units_below.into());
            units_below += units;
            let head = unit_axis.pixel(units_below.into());
            canvas.rectangle((left, head), (right, foot), shade(canvas.palette, stage))?;
        }
    }
    Ok(())
}
