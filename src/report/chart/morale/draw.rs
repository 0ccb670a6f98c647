//! Draws a morale chart. From back to front, it has bands of colour for the first subject's stages
//! of experience, the forecast's range, the grid, a stepped line for each subject, and marks for
//! battles, hardships and days spent broken.

use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;

use super::{DataPoint, MoraleChart, Query};
use crate::campaign::review::Quantity;
use crate::report::chart::axis::{Axis, MIN_DAYS};
use crate::report::chart::canvas::{At, ChartCanvas, Drawing, Drawn, text_width};
use crate::rules::edna::Edna;
use crate::rules::wear::Hardship;
use crate::text::{grouped, shortened};

const LEGEND_HEIGHT: f64 = 22.0;
/// Room that is added above the highest value, to keep the line clear of the stages' names.
const HEADROOM: f64 = 10.0;
const DATES_HEIGHT: f64 = 24.0;
// The fewest pixels between the labels of each axis.
const X_LABEL_SPACING: f64 = 50.0;
const Y_LABEL_SPACING: f64 = 15.0;
/// Battles are not ringed if they average fewer pixels apart, since rings would hide the line.
const MIN_RING_SPACING: f64 = 7.0;
/// The characters in the legend that the subjects' names share.
const LEGEND_NAMES_LENGTH: usize = 60;
/// The pixels that a name in the legend takes for each letter, and for its line and the gap after
/// it.
const LEGEND_LETTER_WIDTH: f64 = 6.0;
const LEGEND_SIGN_WIDTH: f64 = 42.0;
const BATTLE_LEGEND_WIDTH: f64 = 50.0;
const FORECAST_LEGEND_WIDTH: f64 = 150.0;

/// The dash and gap of each line after the first, so that no line is known by its colour alone.
const DASHES: [[f64; 2]; Query::MAX_SUBJECTS - 1] =
    [[8.0, 4.0], [2.0, 3.0], [14.0, 4.0], [4.0, 7.0]];
/// The colours of those lines, as indexes into the palette's colours for sides.
const COLOURS: [usize; Query::MAX_SUBJECTS - 1] = [4, 1, 3, 0];
const FORECAST_DASH: [f64; 2] = [4.0, 3.0];

impl MoraleChart {
    /// The number of days along the chart before any forecast starts.
    fn days_of_history(&self) -> f64 {
        if self.query.by_combat_days {
            let last_readings = self
                .series
                .iter()
                .filter_map(|series| series.readings.last());
            last_readings.map(|last| last.x + 1.0).fold(0.0, f64::max)
        } else {
            let [first, last] = self.query.span;
            f64::from(last.days_since(first) + 1)
        }
    }

    /// The lowest EDNA on the axis, which is 0 if the chart has to show broken units.
    fn lowest_edna(&self) -> f64 {
        let least = f64::from(Edna::MIN.get());
        let readings = self.series.iter().flat_map(|series| &series.readings);
        let mut values = readings
            .map(|reading| reading.value)
            .chain(self.forecast.iter().map(|&[low, _, _]| low));
        if values.any(|value| value < least) {
            0.0
        } else {
            least
        }
    }

    /// The lowest and highest values on the y axis, with room at the top for the stages' names.
    fn value_range(&self) -> [f64; 2] {
        let readings = self.series.iter().flat_map(|series| &series.readings);
        let values = readings
            .map(|reading| reading.value)
            .chain(self.forecast.iter().map(|&[_, _, high]| high));
        match self.query.quantity {
            Quantity::Edna => [self.lowest_edna() - 0.5, f64::from(Edna::MAX.get()) + 0.95],
            Quantity::Square => [0.0, values.fold(self.last_square.into(), f64::max) * 1.1],
            Quantity::Strength | Quantity::CombatDays => [0.0, values.fold(4.0, f64::max) * 1.15],
        }
    }

    /// The axis of days, along a chart of the given width.
    pub fn x_axis(&self, width: f64) -> Axis {
        let [_, highest] = self.value_range();
        let left = text_width(&grouped(highest as u64)) + 12.0;
        let days = self.days_of_history() + self.forecast.len() as f64;
        Axis {
            values: [0.0, days.max(MIN_DAYS)],
            pixels: [left, (width - 4.0).max(left + 1.0)],
        }
    }
}

impl Drawing for MoraleChart {
    fn draw<DB: DrawingBackend>(&self, canvas: &ChartCanvas<DB>) -> Drawn<DB> {
        let bottom = (canvas.height - DATES_HEIGHT).max(LEGEND_HEIGHT + 1.0);
        let plot = Plot {
            chart: self,
            canvas,
            x_axis: self.x_axis(canvas.width),
            y_axis: Axis {
                values: self.value_range(),
                pixels: [bottom, (LEGEND_HEIGHT + HEADROOM).min(bottom - 1.0)],
            },
            bottom,
        };

        plot.draw_stages()?;
        plot.draw_forecast_range()?;
        plot.draw_axes()?;
        plot.draw_forecast_median()?;
        for (index, series) in self.series.iter().enumerate().rev() {
            let points = series
                .readings
                .iter()
                .map(|reading| (reading.x, reading.value));
            plot.draw_series_line(index, &plot.stepped(points))?;
        }
        let battles = plot.battles_to_ring();
        plot.draw_marks(&battles)?;
        plot.draw_legend(!battles.is_empty())
    }
}

/// A chart with the canvas and the axes on which it is being drawn.
struct Plot<'a, DB: DrawingBackend> {
    chart: &'a MoraleChart,
    canvas: &'a ChartCanvas<DB>,
    x_axis: Axis,
    y_axis: Axis,
    /// The height of the x axis on the canvas.
    bottom: f64,
}

impl<DB: DrawingBackend> Plot<'_, DB> {
    fn point(&self, day: f64, value: f64) -> At {
        (self.x_axis.pixel(day), self.y_axis.pixel(value))
    }

    /// The readings of the first subject, whose stages and battles are marked.
    fn first_readings(&self) -> &[DataPoint] {
        self.chart
            .series
            .first()
            .map_or(&[], |series| &series.readings)
    }

    /// Each day of the forecast, as its place on the x axis and its low, median and high.
    fn forecast(&self) -> impl Iterator<Item = (f64, [f64; 3])> {
        let today = self.chart.days_of_history();
        let days = (0..).map(move |ahead| today + f64::from(ahead));
        days.zip(self.chart.forecast.iter().copied())
    }

    /// The corners of a stepped line through days and values. Its last step is a day long.
    fn stepped(&self, points: impl Iterator<Item = (f64, f64)>) -> Vec<At> {
        let mut corners = Vec::new();
        let mut previous: Option<(f64, f64)> = None;
        for (day, value) in points {
            match previous {
                Some((_, level)) if level == value => {}
                Some((_, level)) => {
                    corners.extend([self.point(day, level), self.point(day, value)])
                }
                None => corners.push(self.point(day, value)),
            }
            previous = Some((day, value));
        }
        if let Some((day, value)) = previous {
            corners.push(self.point(day + 1.0, value));
        }
        corners
    }

    fn draw_stages(&self) -> Drawn<DB> {
        let palette = self.canvas.palette;
        let stage_at = |reading: &DataPoint| self.chart.day(reading.date).map(|day| day.stage);
        let mut bands = self
            .first_readings()
            .chunk_by(|one, other| stage_at(one) == stage_at(other))
            .peekable();

        while let Some(band) = bands.next() {
            let Some(stage) = stage_at(&band[0]) else {
                continue;
            };
            let end = bands
                .peek()
                .map_or(band[band.len() - 1].x + 1.0, |next| next[0].x);
            let left = self.x_axis.pixel(band[0].x);
            let right = self.x_axis.pixel(end);
            let tint = palette.stage(stage);
            let colour = palette.card.mixed_with(tint.background, 0.7);
            self.canvas
                .rectangle((left, LEGEND_HEIGHT), (right, self.bottom), colour)?;

            // The band gets the stage's name, or its first three letters, if they fit in bold.
            let name = stage.to_string();
            let fits = |label: &&str| text_width(label) * 1.08 + 6.0 <= right - left;
            if let Some(label) = [&name[..], &name[..3]].into_iter().find(fits) {
                let at = (left + 4.0, LEGEND_HEIGHT + 9.0);
                self.canvas.bold(label, at, 11.0, tint.ink)?;
            }
        }
        Ok(())
    }

    fn draw_forecast_range(&self) -> Drawn<DB> {
        for (day, [low, _, high]) in self.forecast() {
            let (left, top) = self.point(day, high);
            let (right, bottom) = self.point(day + 1.0, low);
            let colour = self.canvas.palette.border;
            self.canvas
                .rectangle((left, top - 2.0), (right, bottom + 2.0), colour)?;
        }
        Ok(())
    }

    fn draw_axes(&self) -> Drawn<DB> {
        let canvas = self.canvas;
        let palette = canvas.palette;
        let [left, right] = self.x_axis.pixels;
        let grid_colour = palette.card.mixed_with(palette.ink, 0.13);
        for tick in self.y_axis.ticks(Y_LABEL_SPACING) {
            let y = self.y_axis.pixel(tick as f64);
            canvas.line(&[(left, y), (right, y)], grid_colour, 1.0)?;
            canvas.text(&grouped(tick), (left - 8.0, y), palette.muted, HPos::Right)?;
        }

        let query = &self.chart.query;
        if !query.by_combat_days {
            return self.x_axis.label_dates(canvas, query.span[0], self.bottom);
        }
        for tick in self.x_axis.ticks(X_LABEL_SPACING) {
            let day = tick as f64;
            if day < self.x_axis.values[1] {
                let at = (self.x_axis.pixel(day + 0.5), self.bottom + 13.0);
                canvas.text(&grouped(tick), at, palette.muted, HPos::Center)?;
            }
        }
        Ok(())
    }

    /// Draws an upright line at today, and the forecast's median after it.
    fn draw_forecast_median(&self) -> Drawn<DB> {
        if self.chart.forecast.is_empty() {
            return Ok(());
        }
        let palette = self.canvas.palette;
        let x = self.x_axis.pixel(self.chart.days_of_history());
        self.canvas
            .line(&[(x, LEGEND_HEIGHT), (x, self.bottom)], palette.muted, 1.0)?;
        let label_at = (x + 4.0, LEGEND_HEIGHT + 9.0);
        if label_at.0 + text_width("Today") < self.canvas.width {
            self.canvas
                .text("Today", label_at, palette.muted, HPos::Left)?;
        }

        let medians = self.forecast().map(|(day, [_, median, _])| (day, median));
        self.canvas
            .dashed(&self.stepped(medians), palette.accent, FORECAST_DASH)
    }

    /// Draws a line in the style of the series with this index.
    fn draw_series_line(&self, index: usize, points: &[At]) -> Drawn<DB> {
        let palette = self.canvas.palette;
        if index == 0 {
            return self.canvas.line(points, palette.accent, 2.0);
        }
        let style = (index - 1) % DASHES.len();
        self.canvas
            .dashed(points, palette.side(COLOURS[style]), DASHES[style])
    }

    /// The first subject's readings on days of battle, or none if they would crowd the chart.
    fn battles_to_ring(&self) -> Vec<&DataPoint> {
        let fought = |reading: &&DataPoint| {
            self.chart
                .notes
                .get(&reading.date)
                .is_some_and(|notes| notes.fought)
        };
        let battles: Vec<_> = self.first_readings().iter().filter(fought).collect();
        if battles.len() as f64 * MIN_RING_SPACING < self.canvas.width {
            battles
        } else {
            Vec::new()
        }
    }

    /// Rings the battles, and puts a cross under each day on which the first subject was broken.
    fn draw_marks(&self, battles: &[&DataPoint]) -> Drawn<DB> {
        for reading in battles {
            self.canvas
                .ring(self.point(reading.x + 0.5, reading.value))?;
        }
        for reading in self.first_readings() {
            let day = self.chart.day(reading.date);
            if day.is_some_and(|day| day.condition.is_broken()) {
                let at = (self.x_axis.pixel(reading.x + 0.5), self.bottom - 6.0);
                self.canvas.cross(at, self.canvas.palette.bad)?;
            }
            if let Some(hardship) = self
                .chart
                .notes
                .get(&reading.date)
                .and_then(|notes| notes.hardship)
            {
                self.draw_hardship(hardship, self.point(reading.x + 0.5, reading.value))?;
            }
        }
        Ok(())
    }

    /// Marks a test for a hardship: a disc for a forced march, a bar for hunger, a square for a
    /// storm.
    fn draw_hardship(&self, hardship: Hardship, (x, y): At) -> Drawn<DB> {
        let colour = self.canvas.palette.warning.ink;
        match hardship {
            Hardship::ForcedMarch => self.canvas.disc((x, y), 3.5, colour),
            Hardship::Hunger => {
                self.canvas
                    .rectangle((x - 1.0, y - 6.0), (x + 1.0, y + 6.0), colour)
            }
            Hardship::Repulse => {
                self.canvas
                    .rectangle((x - 3.5, y - 3.5), (x + 3.5, y + 3.5), colour)
            }
        }
    }

    fn draw_legend(&self, has_rings: bool) -> Drawn<DB> {
        let Self { chart, canvas, .. } = *self;
        let palette = canvas.palette;
        let y = LEGEND_HEIGHT / 2.0 - 2.0;
        let mut x = self.x_axis.pixels[0];

        if chart.series.len() > 1 {
            let kept_for_battles = if has_rings { BATTLE_LEGEND_WIDTH } else { 0.0 };
            let room = (canvas.width - x - kept_for_battles) / chart.series.len() as f64
                - LEGEND_SIGN_WIDTH;
            let length = ((room / LEGEND_LETTER_WIDTH) as usize)
                .clamp(4, (LEGEND_NAMES_LENGTH / chart.series.len()).max(4));
            for (index, series) in chart.series.iter().enumerate() {
                self.draw_series_line(index, &[(x, y), (x + 22.0, y)])?;
                let name = shortened(&series.name, length);
                x = canvas.legend_label(&name, (x + 26.0, y))?;
            }
        }
        if has_rings {
            canvas.ring((x + 5.0, y))?;
            x = canvas.legend_label("Battle", (x + 14.0, y))?;
        }
        for (hardship, label) in [
            (Hardship::ForcedMarch, "Forced march"),
            (Hardship::Hunger, "Hungry"),
            (Hardship::Repulse, "Failed storm"),
        ] {
            if chart
                .notes
                .values()
                .any(|notes| notes.hardship == Some(hardship))
            {
                self.draw_hardship(hardship, (x + 4.0, y))?;
                x = canvas.legend_label(label, (x + 12.0, y))?;
            }
        }
        if chart.days.iter().any(|day| day.condition.is_broken()) {
            canvas.cross((x + 4.0, y), palette.bad)?;
            x = canvas.legend_label("Broken", (x + 12.0, y))?;
        }
        if !chart.forecast.is_empty() && x + FORECAST_LEGEND_WIDTH < canvas.width {
            canvas.rectangle((x, y - 5.0), (x + 18.0, y + 5.0), palette.border)?;
            canvas.dashed(&[(x, y), (x + 18.0, y)], palette.accent, FORECAST_DASH)?;
            canvas.legend_label("Median and 80% band", (x + 22.0, y))?;
        }
        Ok(())
    }
}
