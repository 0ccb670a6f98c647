//! Paints the routes, and over them an arrow for each force that is ordered to march.

use glam::Vec2;

use super::painter::{Highlight, Painter, line_colour};
use super::symbols;
use crate::report::sketch::flags::FlagSubject;
use crate::report::sketch::routes::{March, RouteLine};
use crate::report::sketch::shape::{Figure, Pen, Shape};
use crate::rules::operations::Going;

/// The goings in the order in which they are painted.
pub(super) const GOINGS: [Going; 5] = [
    Going::Sea,
    Going::River,
    Going::Rough,
    Going::Track,
    Going::Road,
];
/// Routes have their full width once places are usually this many pixels apart.
const SPACING_FOR_FULL_WIDTH: f32 = 30.0;
/// With more marches than this, each but the selected one shows only its next stage.
const MOST_WHOLE_MARCHES: usize = 40;
/// An arrow keeps this many pixels to the right, so that two that meet can both be seen.
const KEEP_RIGHT: f32 = 2.5;

impl Painter<'_> {
    fn is_in_reach(&self, line: &RouteLine) -> bool {
        line.bounds.scaled(self.scale()).overlaps(self.reach())
    }

    /// From 1 where there is room, down to a hair's breadth on a crowded map.
    fn line_weight(&self) -> f32 {
        (self.sketch.spacing * self.scale() / SPACING_FOR_FULL_WIDTH).clamp(0.4, 1.0)
    }

    pub(super) fn routes(&self) -> Vec<Shape> {
        let in_reach: Vec<&RouteLine> = self
            .sketch
            .routes
            .iter()
            .filter(|line| self.is_in_reach(line))
            .collect();
        let paths = |wanted: &dyn Fn(&RouteLine) -> bool| {
            let lines = in_reach.iter().filter(|line| wanted(line));
            Figure::Lines(
                lines
                    .map(|line| line.path([0.0, 1.0], self.scale()))
                    .collect(),
            )
        };

        let selected = paths(&|line| self.highlight == Some(Highlight::Route(line.route.id)));
        let mut shapes = vec![selected.stroked(Pen::new(self.palette.map.selection, 9.0))];
        if self.sketch.picture.is_some() {
            let halo = Pen::new(self.palette.map.halo, 5.0 * self.line_weight());
            shapes.push(paths(&|_| true).stroked(halo.faded(0.7)));
        }
        for going in GOINGS {
            let lines = paths(&|line| line.route.going == going);
            shapes.extend(symbols::routes(
                going,
                &lines,
                self.line_weight(),
                &self.palette.map,
            ));
        }
        for line in in_reach.iter().filter(|line| line.route.is_cut) {
            shapes.extend(symbols::cut(line.point(0.5) * self.scale(), self.palette));
        }
        shapes
    }

    pub(super) fn marches(&self) -> Vec<Shape> {
        let marches = &self.sketch.marches;
        let is_selected = |march: &&March| {
            self.highlight == Some(Highlight::Flag(FlagSubject::Force(march.force)))
        };
        let (stages, width) = if marches.len() > MOST_WHOLE_MARCHES {
            (1, 1.5)
        } else {
            (usize::MAX, 1.5 + 2.0 * self.line_weight())
        };

        let mut shapes = Vec::new();
        for march in marches.iter().filter(|march| !is_selected(march)) {
            shapes.extend(self.arrow(march, stages, width, false));
        }
        for march in marches.iter().filter(is_selected) {
            shapes.extend(self.arrow(march, usize::MAX, 4.5, true));
        }
        shapes
    }

    fn arrow(
        &self,
        march: &March,
        most_stages: usize,
        width: f32,
        is_selected: bool,
    ) -> Vec<Shape> {
        let stages = || march.stages.iter().take(most_stages);
        if !stages().any(|stage| self.is_in_reach(&stage.line)) {
            return Vec::new();
        }

        let mut path: Vec<Vec2> = stages()
            .flat_map(|stage| stage.line.path(stage.shares, self.scale()))
            .collect();
        path.dedup_by(|one, other| one.distance(*other) < 0.5);
        let short_of_the_place = 8.0 * self.line_weight();
        let path = kept_right(&symbols::without_its_end(&path, short_of_the_place));

        let colours = &self.palette.map;
        let halo = if is_selected {
            colours.selection
        } else {
            colours.halo
        };
        symbols::arrow(&path, width, line_colour(march.colour, self.palette), halo)
    }
}

fn kept_right(path: &[Vec2]) -> Vec<Vec2> {
    let shifted = |(index, &point): (usize, &Vec2)| {
        let before = path[index.saturating_sub(1)];
        let after = path.get(index + 1).copied().unwrap_or(point);
        point + (after - before).normalize_or_zero().perp() * KEEP_RIGHT
    };
    path.iter().enumerate().map(shifted).collect()
}
