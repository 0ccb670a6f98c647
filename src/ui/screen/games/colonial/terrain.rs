//! The table and what stands on it, drawn alike for setting out and for play.

use glam::Vec2;

use crate::rules::Team;
use crate::rules::colonial::{Feature, Ground, RADIUS, Terrain};
use crate::text::shortened;
use crate::ui::widget::counter;
use crate::ui::widget::scene::Pen;

/// Inches between the lines of the grid.
const FOOT: u16 = 12;

pub fn ground(pen: &mut Pen, ground: &Ground) {
    let (size, field) = (ground.size(), pen.palette.field);
    pen.ground(size);
    let feet = |length: u16| (FOOT..length).step_by(FOOT.into()).map(f32::from);
    let down = feet(ground.width.0).map(|x| [Vec2::new(x, 0.0), Vec2::new(x, size.y)]);
    let across = feet(ground.depth.0).map(|y| [Vec2::new(0.0, y), Vec2::new(size.x, y)]);
    pen.stroke(&pen.lines(down.chain(across)), field.rule, 0.6);
    let (lines, areas): (Vec<_>, Vec<_>) = ground.features.iter().partition(|own| own.terrain.is_line());
    areas.into_iter().chain(lines).for_each(|own| feature(pen, own));
    pen.label("Squares of 12″", Vec2::new(pen.pixels(46.0), size.y - pen.pixels(10.0)), 10.0, pen.palette.muted);
}

pub fn feature(pen: &mut Pen, feature: &Feature) {
    let (field, (least, most)) = (pen.palette.field, feature.corners());
    let line = pen.lines([[feature.from.inches(), feature.to.inches()]]);
    let ground = match feature.terrain {
        Terrain::Barricade => return pen.dash(&line, field.timber, 5.0),
        Terrain::Wall => return pen.stroke(&line, pen.palette.muted, 5.0),
        Terrain::Scrub => field.scrub,
        Terrain::Rough => field.rough,
        Terrain::Boulders => field.rock,
    };
    pen.fill(&pen.block(least, most, 0.8), ground);
    pen.label(
        feature.terrain.to_string(),
        Vec2::new((least.x + most.x) / 2.0, least.y + pen.pixels(9.0)),
        10.0,
        pen.palette.muted,
    );
}

/// Draws units one after another, keeping each name clear of every counter and of the names before it.
pub struct Units {
    /// The centre and half the size of each.
    taken: Vec<[Vec2; 2]>,
}

impl Units {
    pub fn standing_at(places: impl Iterator<Item = Vec2>) -> Self {
        Self { taken: places.map(|at| [at, Vec2::splat(RADIUS)]).collect() }
    }

    pub fn draw(&mut self, pen: &mut Pen, team: Team, at: Vec2, figures: u8, name: &str, marks: &str) {
        counter(pen, team, at, RADIUS, &figures.to_string());
        let words = shortened(name, 14) + marks;
        let line = pen.pixels(11.0);
        let half = Vec2::new(pen.pixels(words.chars().count() as f32 * 2.8 + 3.0), line * 0.45);
        // Each side's names stand behind it, away from any melee, or failing that in front.
        let place = |(way, lines): (f32, u8)| {
            let aside = way * [1.0, -1.0][team] * (RADIUS * 1.22 + line * (0.7 + f32::from(lines)));
            (at + Vec2::Y * aside).max(half)
        };
        let is_free =
            |place: &Vec2| self.taken.iter().all(|&[other, reach]| (other - *place).abs().cmpgt(half + reach).any());
        let mut places = (0..3).flat_map(|lines| [(1.0, lines), (-1.0, lines)]).map(place);
        let place = places.find(is_free).unwrap_or(place((1.0, 0)));
        self.taken.push([place, half]);
        pen.label(words, place, 10.0, pen.palette.ink);
    }
}

pub fn ring(pen: &mut Pen, at: Vec2, is_chosen: bool) {
    let ring = pen.circle(at, RADIUS * 1.22 + pen.pixels(1.0));
    if is_chosen { pen.stroke(&ring, pen.palette.ink, 2.2) } else { pen.dash(&ring, pen.palette.ink, 1.2) }
}
