//! The edges of an area such as a wood, or the course of a river, in the map's units. An outline
//! gives up only the part of itself that is in sight, so that a long coast is quick to paint.

use glam::Vec2;

use super::bounds::Bounds;

/// A point that is fewer pixels than this from the one before is not worth drawing.
const FINEST_DETAIL: f32 = 0.9;

#[derive(Clone, Debug, Default)]
pub struct Outline {
    lines: Vec<(Bounds, Vec<Vec2>)>,
}

impl Outline {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn add_line(&mut self, points: Vec<Vec2>) {
        if let Some(bounds) = Bounds::around(points.iter().copied()) {
            self.lines.push((bounds, points));
        }
    }

    /// Adds an area's edge and then the edges of any holes in it. Each is turned to run the way
    /// that the non-zero rule needs, so that areas which overlap are joined.
    pub fn add_area(&mut self, rings: impl IntoIterator<Item = Vec<Vec2>>) {
        for (index, mut ring) in rings.into_iter().enumerate() {
            let twice_area: f32 = edges(&ring)
                .map(|(from, to)| (from - ring[0]).perp_dot(to - ring[0]))
                .sum();
            let is_hole = index > 0;
            if (twice_area < 0.0) != is_hole {
                ring.reverse();
            }
            self.add_line(ring);
        }
    }

    /// The lines in pixels. They are true inside `window`, and take short cuts outside it.
    pub fn in_sight(&self, scale: f32, window: Bounds) -> Vec<Vec<Vec2>> {
        let sight = window.scaled(1.0 / scale);
        self.lines
            .iter()
            .filter(|(bounds, _)| bounds.overlaps(sight))
            .map(|(_, points)| simplified(points, sight, scale))
            .collect()
    }
}

/// Each edge of a closed ring.
pub fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    ring.iter()
        .copied()
        .zip(ring.iter().copied().cycle().skip(1))
}

fn simplified(points: &[Vec2], sight: Bounds, scale: f32) -> Vec<Vec2> {
    // A bit for each edge of the sight that a point is beyond.
    let beyond = |point: Vec2| {
        u8::from(point.x < sight.min.x)
            | u8::from(point.x > sight.max.x) << 1
            | u8::from(point.y < sight.min.y) << 2
            | u8::from(point.y > sight.max.y) << 3
    };
    let finest = FINEST_DETAIL / scale;

    let mut kept = Vec::new();
    let mut last_kept: Option<Vec2> = None;
    for (index, &point) in points.iter().enumerate() {
        if let (Some(last), Some(&next)) = (last_kept, points.get(index + 1)) {
            let is_unseen = beyond(last) & beyond(point) & beyond(next) != 0;
            let is_too_fine = (point.x - last.x).abs() + (point.y - last.y).abs() < finest;
            if is_unseen || is_too_fine {
                continue;
            }
        }
        last_kept = Some(point);
        kept.push(point * scale);
    }
    kept
}
