//! Fits the map to the coordinates of an import, and puts each place at its spot.
//!
//! A map that already has coordinates keeps its edges if it holds all the new places. Otherwise it
//! is fitted again, and everything on it is moved to suit.

use glam::DVec2;

use super::builder::{Builder, point_at};
use super::notes::{Fault, Origin, Remark};
use super::shapes::Sorted;
use crate::campaign::theatre::{Bounds, Coordinates, FeatureKind, Frame, corners};

/// A map of only landscape is fitted again to its first places, if they take up less than this
/// share of it.
const SMALL_SHARE: f64 = 0.4;

impl Builder<'_> {
    /// Sets the map's frame, and the spot of each place that has coordinates.
    pub fn fit_frame(&mut self, landscape: &[Sorted<FeatureKind>]) {
        if let Some(first) = landscape.first()
            && !self.try_use_degrees()
        {
            self.notes.fault(first.origin, Fault::NotOnTheGlobe);
        }
        let Some(coordinates) = self.coordinates else {
            return;
        };

        let positions = self.known_positions(coordinates);
        let mut to_hold: Vec<DVec2> = positions.values().copied().collect();
        let old = self
            .map
            .frame
            .bounds
            .filter(|old| old.coordinates == coordinates);
        if to_hold.is_empty() && old.is_none() {
            to_hold.extend(
                landscape
                    .iter()
                    .flat_map(|area| area.shape.lines.iter().flatten()),
            );
        }

        let kept = old.filter(|old| self.still_suits(old, &to_hold));
        let Some(bounds) = kept.or_else(|| self.new_bounds(coordinates, &to_hold)) else {
            return;
        };
        if kept.is_none() {
            self.reframe(old, bounds, positions.len());
        }

        for (id, &position) in &positions {
            if let Some(place) = self.map.places.get_mut(id) {
                place.at = point_at(bounds.nearest_share_of(position));
            }
        }
    }

    /// Whether the map's present edges will do for these positions.
    fn still_suits(&self, old: &Bounds, positions: &[DVec2]) -> bool {
        const ROUNDING: f64 = 1e-6;

        let shares = positions
            .iter()
            .map(|&position| old.nearest_share_of(position));
        let Some([least, greatest]) = corners(shares) else {
            return true;
        };
        let holds_them =
            least.min_element() >= -ROUNDING && greatest.max_element() <= 1.0 + ROUNDING;
        let is_far_too_large = self.state.theatre.places.is_empty()
            && self.state.theatre.picture.is_none()
            && (greatest - least).max_element() < SMALL_SHARE;
        holds_them && !is_far_too_large && !self.needs_refitting
    }

    /// The edges for a map of these positions. X and Y that fit the map's picture are its pixels.
    fn new_bounds(&mut self, coordinates: Coordinates, positions: &[DVec2]) -> Option<Bounds> {
        let Some(picture) = &self.state.theatre.picture else {
            return Bounds::around(coordinates, positions, None);
        };

        let size = DVec2::new(picture.width.into(), picture.height.into()).max(DVec2::ONE);
        let is_a_pixel = |at: &DVec2| at.min_element() >= 0.0 && at.cmple(size).all();
        if coordinates == Coordinates::Grid && positions.iter().all(is_a_pixel) {
            let remark = Remark::ReadAsPixels(picture.width, picture.height);
            self.notes.remark(Origin::default(), remark);
            return Some(Bounds::between(coordinates, DVec2::ZERO, size));
        }
        self.notes
            .remark(Origin::default(), Remark::NotOnThePicture);
        Bounds::around(coordinates, positions, Some(size.y / size.x))
    }

    /// Gives the map new edges. `positioned` is the number of places that have coordinates.
    fn reframe(&mut self, old: Option<Bounds>, bounds: Bounds, positioned: usize) {
        let rescaled = old
            .zip(self.map.frame.metres_across)
            .map(|(old, metres)| (f64::from(metres) * bounds.size().x / old.size().x) as u32);
        self.map.frame = Frame {
            height: ((bounds.shape() * 1_000.0).round() as u16).max(1),
            metres_across: bounds.metres_across().or(rescaled),
            bounds: Some(bounds),
        };

        let drawn = self
            .map
            .places
            .len()
            .saturating_sub(positioned + self.unplaced.len());
        self.notes.remark_count(drawn, Remark::LeftWhereDrawn);
        if let Some(old) = old {
            self.notes.remark(Origin::default(), Remark::Refitted);
            self.move_landscape(&old, &bounds);
        }
    }
}
