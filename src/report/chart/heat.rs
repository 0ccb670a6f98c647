//! A heat map of morale, with units down the side and days across. Each cell is shaded by the
//! unit's effective EDNA (its morale rating, from 2 to 11) on that day.

use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, MIN_DAYS};
use super::canvas::{ChartCanvas, Drawing, Drawn};
use crate::campaign::review::spread_dates;
use crate::campaign::{Campaign, Date, DaySummary, Member, UnitId};
use crate::report::palette::{Palette, Rgb};
use crate::rules::edna::Edna;
use crate::text::shortened;

const NAMES_WIDTH: f64 = 132.0;
const LEGEND_HEIGHT: f64 = 18.0;
const DATES_HEIGHT: f64 = 22.0;
const MAX_ROW_HEIGHT: f64 = 22.0;
/// A longer span of days is sampled at this many dates.
const MAX_COLUMNS: usize = 120;
const MAX_NAME_LENGTH: usize = 20;

#[derive(Clone, Debug)]
pub struct HeatMap {
    /// The date of each column.
    dates: Vec<Date>,
    rows: Vec<Row>,
    /// The selected unit, whose name is set in bold.
    pub chosen: Option<Member>,
}

#[derive(Clone, Debug)]
struct Row {
    unit: UnitId,
    name: String,
    /// The unit's state on each of the dates. `None` if it was not then on the roster.
    days: Vec<Option<DaySummary>>,
}

/// Shades low ratings orange and high ones blue, which colour-blind readers can tell apart.
fn shade(palette: &Palette, edna: Edna) -> Rgb {
    const UNTINTED_EDNA: f32 = 7.0;
    // How far from that a rating must be to get the full colour.
    const POINTS_TO_ORANGE: f32 = 5.0;
    const POINTS_TO_BLUE: f32 = 4.6;

    let excess = f32::from(edna.get()) - UNTINTED_EDNA;
    // It is far enough from the card not to look like a gap.
    let untinted = palette.band.mixed_with(palette.muted, 0.25);
    let blue = palette.side(1);
    if excess < 0.0 {
        untinted.mixed_with(palette.bad, -excess / POINTS_TO_ORANGE)
    } else {
        untinted.mixed_with(blue, excess / POINTS_TO_BLUE)
    }
}

impl HeatMap {
    /// Samples the units' morale from the first date of `span` to the last.
    pub fn new(campaign: &Campaign, units: &[UnitId], span: [Date; 2]) -> Self {
        let dates = spread_dates(span, MAX_COLUMNS);
        let rows = units.iter().map(|&unit| Row {
            unit,
            name: shortened(&campaign.state().name(Member::Unit(unit)), MAX_NAME_LENGTH),
            days: campaign.history_on(Member::Unit(unit), &dates).collect(),
        });
        Self {
            rows: rows.collect(),
            dates,
            chosen: None,
        }
    }

    /// The axis of row numbers, down a chart of the given height.
    fn y_axis(&self, height: f64) -> Axis {
        let rows = self.rows.len() as f64;
        let bottom = (height - DATES_HEIGHT).min(LEGEND_HEIGHT + rows * MAX_ROW_HEIGHT);
        Axis {
            values: [0.0, rows],
            pixels: [LEGEND_HEIGHT, bottom],
        }
    }

    /// The unit whose row is at `y`, in a chart of the given height.
    pub fn unit_at(&self, y: f64, height: f64) -> Option<UnitId> {
        let index = self.y_axis(height).value(y);
        if index < 0.0 {
            return None;
        }
        Some(self.rows.get(index as usize)?.unit)
    }
}

impl Drawing for HeatMap {
    fn draw<DB: DrawingBackend>(&self, canvas: &ChartCanvas<DB>) -> Drawn<DB> {
        let (Some(&first), Some(&last)) = (self.dates.first(), self.dates.last()) else {
            return Ok(());
        };
        let palette = canvas.palette;
        let y_axis = self.y_axis(canvas.height);
        let day_axis = Axis {
            values: [0.0, f64::from(last.days_since(first) + 1).max(MIN_DAYS)],
            pixels: [NAMES_WIDTH, canvas.width - 4.0],
        };
        let column_axis = Axis {
            values: [0.0, (self.dates.len() as f64).max(MIN_DAYS)],
            ..day_axis
        };

        for (row, index) in self.rows.iter().zip(0..) {
            let [top, bottom] = [index, index + 1].map(|edge| y_axis.pixel(edge.into()));
            let name_at = (0.0, (top + bottom) / 2.0);
            if self.chosen == Some(Member::Unit(row.unit)) {
                canvas.bold(&row.name, name_at, 11.0, palette.ink)?;
            } else {
                canvas.text(&row.name, name_at, palette.muted, HPos::Left)?;
            }

            for (day, column) in row.days.iter().zip(0..) {
                let Some(day) = day else { continue };
                let [left, right] = [column, column + 1].map(|edge| column_axis.pixel(edge.into()));
                let colour = if day.condition.is_broken() {
                    palette.ink
                } else {
                    shade(palette, day.edna)
                };
                canvas.rectangle((left, top), (right - 1.0, bottom - 2.0), colour)?;
            }
        }

        draw_legend(canvas)?;
        day_axis.label_dates(canvas, first, y_axis.pixels[1])
    }
}

fn draw_legend<DB: DrawingBackend>(canvas: &ChartCanvas<DB>) -> Drawn<DB> {
    let mut x = canvas.legend_label("EDNA", (NAMES_WIDTH, 7.0))?;
    for edna in [3, 5, 7, 9, 11] {
        let colour = shade(canvas.palette, Edna::clamped(edna));
        x = canvas.legend_swatch(&edna.to_string(), x, colour)?;
    }
    canvas.legend_swatch("Broken", x, canvas.palette.ink)?;
    Ok(())
}
