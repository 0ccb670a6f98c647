//! Adds an import's coasts, rivers, woods and hills to the map. They are cut to its edges, and
//! simplified until they are small enough to store and quick to draw.

use glam::DVec2;

use super::builder::{Builder, point_at, share_of};
use super::notes::{Fault, Origin, Remark};
use super::outline::{area, clipped_line, clipped_ring, simplified};
use super::shapes::Sorted;
use crate::campaign::theatre::{Bounds, Feature, FeatureKind, corners};
use crate::import::limits::{LANDSCAPE_POINTS_PER_IMPORT, MAX_LANDSCAPE_POINTS};

/// The least that a point must stray from a line to be kept, as a share of the map.
const FINEST_TOLERANCE: f64 = 0.000_2;

/// A feature whose points are shares of the map's width and height.
struct Outline {
    kind: FeatureKind,
    lines: Vec<Vec<DVec2>>,
}

impl Outline {
    fn clipped(kind: FeatureKind, lines: impl Iterator<Item = Vec<DVec2>>) -> Self {
        let lines = match kind {
            FeatureKind::River => lines.flat_map(clipped_line).collect(),
            _ => lines.map(clipped_ring).collect(),
        };
        Self { kind, lines }
    }

    /// Simplifies the lines, and drops those that are then too small to see.
    fn simplify(&mut self, tolerance: f64) {
        let is_a_river = self.kind == FeatureKind::River;
        let can_be_seen = |line: &Vec<DVec2>| match corners(line.iter().copied()) {
            Some([least, greatest]) if is_a_river => least.distance(greatest) > tolerance,
            _ => area(line) > 4.0 * tolerance * tolerance,
        };

        for line in &mut self.lines {
            *line = simplified(line, tolerance);
        }
        // The holes in an area go with its outline.
        if !is_a_river && !self.lines.first().is_some_and(can_be_seen) {
            self.lines.clear();
        }
        self.lines.retain(can_be_seen);
    }

    fn into_feature(self) -> Feature {
        let as_points = |line: Vec<DVec2>| {
            let mut points: Vec<_> = line.into_iter().map(point_at).collect();
            points.dedup();
            points
        };
        Feature {
            kind: self.kind,
            lines: self.lines.into_iter().map(as_points).collect(),
        }
    }
}

/// Simplifies outlines ever more coarsely, until they have no more than so many points in all.
fn simplified_to(mut outlines: Vec<Outline>, most_points: usize) -> Vec<Feature> {
    let mut tolerance = FINEST_TOLERANCE;
    loop {
        for outline in &mut outlines {
            outline.simplify(tolerance);
        }
        outlines.retain(|outline| !outline.lines.is_empty());

        let lines = outlines.iter().flat_map(|outline| &outline.lines);
        if lines.map(Vec::len).sum::<usize>() <= most_points {
            return outlines.into_iter().map(Outline::into_feature).collect();
        }
        tolerance *= 1.5;
    }
}

impl Builder<'_> {
    pub fn add_landscape(&mut self, shapes: &[Sorted<FeatureKind>]) {
        let (Some(first), Some(bounds)) = (shapes.first(), self.map.frame.bounds) else {
            return;
        };
        if self.notes.has_faults() {
            return;
        }

        // A map that reaches past the 180th meridian also shows what lies a whole turn away.
        let [west, east] = [0.0, 1.0].map(|share| bounds.position_at(DVec2::splat(share)).x);
        let turns = [(0.0, true), (360.0, east > 180.0), (-360.0, west < -180.0)];
        let mut outlines = Vec::new();
        for (turn, _) in turns.into_iter().filter(|&(_, is_shown)| is_shown) {
            let share = |position: &DVec2| bounds.share_of(*position + DVec2::X * turn);
            for sorted in shapes {
                let lines = sorted
                    .shape
                    .lines
                    .iter()
                    .map(|line| line.iter().map(share).collect());
                outlines.push(Outline::clipped(sorted.kind, lines));
            }
        }

        let added = simplified_to(outlines, LANDSCAPE_POINTS_PER_IMPORT);
        if added.is_empty() {
            self.notes.remark(first.origin, Remark::OffTheMap);
        }

        let old: &[Feature] = if self.options.replaces_landscape {
            &[]
        } else {
            &self.map.landscape
        };
        let new = added.into_iter().filter(|feature| !old.contains(feature));
        let features: Vec<Feature> = old.iter().cloned().chain(new).collect();
        let lines = features.iter().flat_map(|feature| &feature.lines);
        if lines.map(Vec::len).sum::<usize>() > MAX_LANDSCAPE_POINTS {
            return self.notes.fault(first.origin, Fault::TooMuchLandscape);
        }
        self.map.landscape = features.into();
    }

    /// Moves the map's landscape to suit new edges.
    pub fn move_landscape(&mut self, old: &Bounds, new: &Bounds) {
        if self.map.landscape.is_empty() {
            return;
        }

        let moved = |point: &_| new.nearest_share_of(old.position_at(share_of(*point)));
        let outlines = self.map.landscape.iter().map(|feature| {
            let lines = feature
                .lines
                .iter()
                .map(|line| line.iter().map(moved).collect());
            Outline::clipped(feature.kind, lines)
        });
        self.map.landscape = simplified_to(outlines.collect(), MAX_LANDSCAPE_POINTS).into();
        if !self.options.replaces_landscape {
            self.notes
                .remark(Origin::default(), Remark::LandscapeRefitted);
        }
    }
}
