//! Draws a colonial skirmish's table, its terrain and its units, both in the editor and in play.
//! All measurements are in inches.

use glam::Vec2;

use crate::resources::{Weight, letter_width};
use crate::rules::Team;
use crate::rules::colonial::{Feature, Ground, Terrain, UNIT_RADIUS};
use crate::text::shortened;
use crate::ui::widget::draw_counter;
use crate::ui::widget::scene::Pen;

/// The inches between the lines of the grid.
const GRID_SPACING: u16 = 12;

const NAME_SIZE: f32 = 10.0;
/// A unit's name goes on to a new line before it passes this many letters.
const LETTERS_IN_LINE: usize = 15;
/// Only a name that is longer than this is cut short.
const LONGEST_NAME: usize = 60;

/// Draws the table with its grid and its terrain. Walls are drawn last, so that areas do not hide
/// them.
pub fn draw_ground(pen: &mut Pen, ground: &Ground) {
    let size = ground.size();
    let field = pen.palette.field;
    pen.fill_background(size);
    let feet = |length: u16| {
        (GRID_SPACING..length)
            .step_by(GRID_SPACING.into())
            .map(f32::from)
    };
    let down = feet(ground.width.0).map(|x| [Vec2::new(x, 0.0), Vec2::new(x, size.y)]);
    let across = feet(ground.depth.0).map(|y| [Vec2::new(0.0, y), Vec2::new(size.x, y)]);
    pen.stroke(&pen.lines(down.chain(across)), field.rule, 0.6);
    let (lines, areas): (Vec<_>, Vec<_>) = ground
        .features
        .iter()
        .partition(|feature| feature.terrain.is_line());
    for piece in areas.into_iter().chain(lines) {
        draw_feature(pen, piece);
    }
    pen.label(
        "Squares of 12″",
        Vec2::new(pen.pixels(46.0), size.y - pen.pixels(10.0)),
        10.0,
        pen.palette.muted,
    );
}

pub fn draw_feature(pen: &mut Pen, feature: &Feature) {
    let field = pen.palette.field;
    let (top_left, bottom_right) = feature.corners();
    let line = pen.lines([[feature.from.inches(), feature.to.inches()]]);
    let colour = match feature.terrain {
        Terrain::Barricade => return pen.dash(&line, field.timber, 5.0),
        Terrain::Wall => return pen.stroke(&line, pen.palette.muted, 5.0),
        Terrain::Scrub => field.scrub,
        Terrain::Rough => field.rough,
        Terrain::Boulders => field.rock,
    };
    pen.fill(&pen.rectangle(top_left, bottom_right, 0.8), colour);

    // The name goes in a corner, since units tend to stand in the middle.
    let label_x = f32::max(
        (top_left.x + bottom_right.x) / 2.0,
        bottom_right.x - pen.pixels(26.0),
    );
    pen.label(
        feature.terrain.to_string(),
        Vec2::new(label_x, top_left.y + pen.pixels(9.0)),
        10.0,
        pen.palette.muted,
    );
}

/// Breaks a label into short lines, between its words. A lone sign, such as an officer's star,
/// stays with the word before it.
fn wrapped(label: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in label.split_whitespace() {
        let letters = word.chars().count();
        match lines.last_mut() {
            Some(line) if letters == 1 || line.chars().count() + letters < LETTERS_IN_LINE => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Draws units one after another, and keeps each name clear of every counter and of the text before
/// it.
pub struct UnitPainter {
    table_size: Vec2,
    /// The boxes that are already occupied, each as its centre and half its size.
    taken: Vec<[Vec2; 2]>,
}

impl UnitPainter {
    /// Starts with a counter's room reserved at each of these positions.
    pub fn standing_at(ground: &Ground, places: impl Iterator<Item = Vec2>) -> Self {
        Self {
            table_size: ground.size(),
            taken: places.map(|at| [at, Vec2::splat(UNIT_RADIUS)]).collect(),
        }
    }

    /// Writes the number of figures that a unit has just lost.
    pub fn draw_loss(&mut self, pen: &mut Pen, at: Vec2, lost: u32) {
        self.taken
            .push([at, Vec2::new(10.0, 6.0) * pen.pixels(1.0)]);
        pen.bold_label(format!("−{lost}"), at, 12.0, pen.palette.bad);
    }

    /// Draws a unit's counter with its number of figures, and nearby its name followed by `marks`.
    pub fn draw(
        &mut self,
        pen: &mut Pen,
        team: Team,
        at: Vec2,
        figures: u8,
        name: &str,
        marks: &str,
    ) {
        draw_counter(pen, team, at, UNIT_RADIUS, &figures.to_string());
        let lines = wrapped(&(shortened(name, LONGEST_NAME) + marks));
        let line_height = pen.pixels(11.0);
        let width_of = |line: &String| -> f32 {
            line.chars()
                .map(|letter| letter_width(letter, Weight::Regular))
                .sum()
        };
        let widest = lines.iter().map(width_of).fold(0.0, f32::max);
        let half_size = Vec2::new(
            pen.pixels(widest * NAME_SIZE / 2.0 + 2.0),
            line_height * (lines.len() as f32 / 2.0 - 0.05),
        );
        let label_at = self.place_for_name(team, at, half_size, line_height);
        self.taken.push([label_at, half_size]);

        let mut line_at = label_at - Vec2::Y * line_height * (lines.len() as f32 - 1.0) / 2.0;
        for line in lines {
            pen.label(line, line_at, NAME_SIZE, pen.palette.ink);
            line_at.y += line_height;
        }
    }

    /// Finds room for a name near a counter. It tries behind the unit first, away from any melee,
    /// then in front and to each side, and then further out.
    fn place_for_name(&self, team: Team, at: Vec2, half_size: Vec2, line_height: f32) -> Vec2 {
        let behind = Vec2::Y * [1.0, -1.0][team];
        let place = |direction: Vec2, lines: u8| {
            let reach = half_size + UNIT_RADIUS * 1.22 + line_height * (0.25 + f32::from(lines));
            (at + direction * reach)
                .min(self.table_size - half_size)
                .max(half_size)
        };
        let is_free = |place: &Vec2| {
            self.taken
                .iter()
                .all(|&[other, reach]| (other - *place).abs().cmpgt(half_size + reach).any())
        };
        let mut places = (0..3).flat_map(|lines| {
            [behind, -behind, Vec2::X, -Vec2::X].map(|direction| place(direction, lines))
        });
        places.find(is_free).unwrap_or(place(behind, 0))
    }
}

/// Rings a unit: solid if it is chosen, and dashed if it could be.
pub fn draw_ring(pen: &mut Pen, at: Vec2, is_chosen: bool) {
    let ring = pen.circle(at, UNIT_RADIUS * 1.22 + pen.pixels(1.0));
    if is_chosen {
        pen.stroke(&ring, pen.palette.ink, 2.2)
    } else {
        pen.dash(&ring, pen.palette.ink, 1.2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_is_written_whole_on_several_lines() {
        assert_eq!(
            wrapped("A Company, Royal Berkshires ★ · pinned"),
            ["A Company,", "Royal", "Berkshires ★ ·", "pinned"]
        );
    }

    #[test]
    fn a_name_stays_on_the_table_and_goes_beside_a_unit_that_is_hemmed_in() {
        let half = Vec2::new(3.0, 0.5);
        let table = Vec2::new(60.0, 40.0);
        let file = (0..5_u8).map(|rank| {
            [
                Vec2::new(30.0, 40.0 - UNIT_RADIUS * f32::from(1 + 2 * rank)),
                Vec2::splat(UNIT_RADIUS),
            ]
        });
        let units = UnitPainter {
            table_size: table,
            taken: file.collect(),
        };
        let at = units.taken[0][0];
        let place = units.place_for_name(Team::First, at, half, 1.0);
        assert_eq!(place.y, at.y);
        assert!(place.x - half.x > at.x + UNIT_RADIUS);
    }
}
