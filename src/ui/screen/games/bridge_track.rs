//! Draws the bridge game: a track from left to right with a lane for each runner, ending at the
//! charge on a bridge over a river.
//!
//! The drawing is 100 units wide whatever the distance to run, so inches are scaled to fit.

use glam::Vec2;

use super::rule_set::{GameInPlay, PlayMessage};

use crate::report::palette::Rgb;
use crate::rules::Inches;
use crate::rules::bridge::{Bridge, Event, Order, Step};
use crate::text::{counted, shortened};
use crate::ui::widget::scene::{Pen, Pointer, Scene};

const EXTENT: Vec2 = Vec2::new(100.0, 62.0);
const START_X: f32 = 8.0;
const CHARGE_X: f32 = 86.0;
const NEAR_BANK_X: f32 = CHARGE_X + 2.0;
const FAR_BANK_X: f32 = CHARGE_X + 11.0;
const BRIDGE_LENGTH: f32 = 13.0;
/// How much of the bridge is left at each end after it has blown.
const STUMP_LENGTH: f32 = 3.0;

pub struct Track<'a> {
    pub table: &'a GameInPlay<Bridge>,
}

impl Scene for Track<'_> {
    type Message = PlayMessage<Bridge>;

    fn extent(&self) -> Vec2 {
        EXTENT
    }

    fn paint(&self, pen: &mut Pen, _: Option<Pointer>) {
        pen.fill_background(EXTENT);
        self.draw_river_and_bridge(pen);
        self.draw_distance_marks(pen);
        for runner in 0..self.table.game().runs().len() {
            self.draw_runner(pen, runner);
        }
    }
}

/// Fills a strip from the top of the drawing to the bottom.
fn fill_strip(pen: &mut Pen, left: f32, right: f32, colour: Rgb) {
    pen.fill(
        &pen.rectangle(Vec2::new(left, 0.0), Vec2::new(right, EXTENT.y), 0.0),
        colour,
    );
}

impl Track<'_> {
    /// How far across the drawing a point on the track is.
    fn x_of(&self, from_start: Inches) -> f32 {
        let share = f32::from(from_start.0) / f32::from(self.table.game().setup().distance.0);
        START_X + (CHARGE_X - START_X) * share
    }

    fn draw_river_and_bridge(&self, pen: &mut Pen) {
        let setup = self.table.game().setup();
        let palette = pen.palette;
        let edge_of_blast = Inches(setup.distance.0.saturating_sub(setup.numbers.clear.0));
        fill_strip(
            pen,
            self.x_of(edge_of_blast),
            NEAR_BANK_X,
            palette.danger.background,
        );
        fill_strip(pen, NEAR_BANK_X, FAR_BANK_X, palette.field.water);

        // The bridge is drawn from each end, and the halves meet unless it has blown.
        let has_blown = self
            .table
            .session
            .events()
            .iter()
            .any(|event| matches!(event, Event::Blew { .. }));
        let half_length = if has_blown {
            STUMP_LENGTH
        } else {
            BRIDGE_LENGTH / 2.0
        };
        for left in [CHARGE_X, CHARGE_X + BRIDGE_LENGTH - half_length] {
            let half = pen.rectangle(
                Vec2::new(left, 26.0),
                Vec2::new(left + half_length, 36.0),
                0.0,
            );
            pen.fill(&half, palette.field.timber);
        }

        let name = if has_blown {
            "Blown".to_owned()
        } else {
            shortened(&setup.objective, 14)
        };
        pen.bold_label(
            name,
            Vec2::new(CHARGE_X + BRIDGE_LENGTH / 2.0, 23.0),
            11.5,
            palette.ink,
        );
    }

    /// Draws a line at every ten inches, or at wider steps on a long track, and at the charge.
    fn draw_distance_marks(&self, pen: &mut Pen) {
        let distance = self.table.game().setup().distance.0;
        let step = usize::from(distance.div_ceil(120)) * 10;
        let is_clear_of_the_last = |inches: &u16| inches * 15 < distance * 14;
        let marks = (0..distance)
            .step_by(step)
            .filter(is_clear_of_the_last)
            .chain([distance]);

        for inches in marks.map(Inches) {
            let x = self.x_of(inches);
            let line = pen.lines([[Vec2::new(x, 2.0), Vec2::new(x, EXTENT.y - 5.0)]]);
            pen.dash(&line, pen.palette.field.rule, 1.0);
            pen.label(
                inches.to_string(),
                Vec2::new(x, EXTENT.y - 2.5),
                11.0,
                pen.palette.muted,
            );
        }
    }

    /// Draws the runner at this index, with a dot for each of his throws, red if it wounded him.
    fn draw_runner(&self, pen: &mut Pen, index: usize) {
        let game = self.table.game();
        let palette = pen.palette;
        let run = game.runs()[index];
        let lane_y = 2.0 + (EXTENT.y - 6.0) * (index as f32 + 0.5) / game.runs().len() as f32;

        let mut at = Vec2::new(self.x_of(run.at), lane_y);
        let mut wounds = 0;
        for event in self.table.session.events() {
            match *event {
                Event::Threw {
                    runner,
                    now,
                    wounded,
                    ..
                } if runner == index => {
                    wounds += usize::from(wounded);
                    let dot = pen.circle(Vec2::new(self.x_of(now.at), lane_y), 0.45);
                    pen.fill(&dot, if wounded { palette.bad } else { palette.muted });
                }
                Event::Fell {
                    runner,
                    at: fell_at,
                } if runner == index => at.x = self.x_of(fell_at),
                _ => {}
            }
        }

        let is_dead = run.edna == 0;
        if is_dead {
            let arms = [Vec2::new(1.3, 1.3), Vec2::new(1.3, -1.3)];
            pen.stroke(
                &pen.lines(arms.map(|arm| [at - arm, at + arm])),
                palette.bad,
                3.0,
            );
        } else {
            if index == game.turn() && game.runs().len() > 1 {
                pen.stroke(&pen.circle(at, 2.6), palette.ink, 1.5);
            }
            pen.fill(&pen.circle(at, 2.1), palette.side(index));
            pen.bold_label(run.edna.to_string(), at, 13.0, palette.on_side);
        }

        // The caption stays between the left edge and the charge.
        let caption = self.caption(index, wounds);
        let half_width = pen.pixels(caption.chars().count() as f32 * 3.0);
        let x = at.x.max(half_width + 1.0).min(CHARGE_X - half_width - 0.5);
        pen.label(caption, Vec2::new(x, lane_y + 4.0), 11.0, palette.ink);
    }

    /// A runner's name, what he is doing, and his wounds.
    fn caption(&self, index: usize, wounds: usize) -> String {
        let game = self.table.game();
        let run = game.runs()[index];
        let is_waiting = game.setup().order == Order::Relay && index != game.turn();
        let activity = match run.step {
            _ if run.edna == 0 => Some("dead"),
            _ if self.table.session.outcome().is_some() => None,
            Some(Step::Dash) if is_waiting => Some("waiting"),
            Some(Step::Cigar) => Some("finding a light"),
            Some(Step::Fuse) => Some("lighting the fuse"),
            Some(Step::Escape | Step::Blast) => Some("fuse lit"),
            Some(Step::Dash) | None => None,
        };

        let mut parts = vec![shortened(&game.setup().runners[index].who.name, 20)];
        parts.extend(activity.map(str::to_owned));
        if wounds > 0 {
            parts.push(counted(wounds, "wound"));
        }
        parts.join(" · ")
    }
}
