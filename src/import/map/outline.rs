//! Cuts lines and polygons to the edges of the map, and simplifies them. For that, positions are
//! shares of the map's width and height, so the map is the square from 0 to 1.

use std::cmp::Reverse;

use glam::DVec2;

/// A long line is simplified in stretches of this many points, which bounds the time that it takes.
const STRETCH: usize = 256;

/// One edge of the map.
#[derive(Clone, Copy)]
struct Edge {
    axis: usize,
    at: f64,
}

const EDGES: [Edge; 4] = [
    Edge { axis: 0, at: 0.0 },
    Edge { axis: 0, at: 1.0 },
    Edge { axis: 1, at: 0.0 },
    Edge { axis: 1, at: 1.0 },
];

impl Edge {
    fn has_inside(self, point: DVec2) -> bool {
        if self.at == 0.0 {
            point[self.axis] >= 0.0
        } else {
            point[self.axis] <= 1.0
        }
    }

    /// Where a step crosses the edge, if it does.
    fn crossing(self, from: DVec2, to: DVec2) -> Option<DVec2> {
        let share = (self.at - from[self.axis]) / (to[self.axis] - from[self.axis]);
        (self.has_inside(from) != self.has_inside(to)).then(|| from.lerp(to, share))
    }
}

/// The part of a polygon that is on the map, by Sutherland and Hodgman's method.
pub fn clipped_ring(mut ring: Vec<DVec2>) -> Vec<DVec2> {
    for edge in EDGES {
        let mut kept = Vec::new();
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            kept.extend(edge.has_inside(from).then_some(from));
            kept.extend(edge.crossing(from, to));
        }
        ring = kept;
    }
    ring
}

/// The reaches of a line that are on the map.
pub fn clipped_line(line: Vec<DVec2>) -> Vec<Vec<DVec2>> {
    let mut reaches = vec![line];
    for edge in EDGES {
        let mut kept = Vec::new();
        for line in reaches {
            let mut reach = Vec::from_iter(
                line.first()
                    .copied()
                    .filter(|&start| edge.has_inside(start)),
            );
            for step in line.windows(2) {
                reach.extend(edge.crossing(step[0], step[1]));
                if edge.has_inside(step[1]) {
                    reach.push(step[1]);
                } else if !reach.is_empty() {
                    kept.push(std::mem::take(&mut reach));
                }
            }
            kept.push(reach);
        }
        kept.retain(|reach| reach.len() > 1);
        reaches = kept;
    }
    reaches
}

/// Mends a polygon in longitude and latitude, as web maps write them: its outline may not come
/// before its holes, and may leap from one edge of the world to the other.
pub fn polygon(mut rings: Vec<Vec<DVec2>>) -> Vec<Vec<DVec2>> {
    for ring in &mut rings {
        carry_across_the_date_line(ring);
    }
    rings.sort_by_cached_key(|ring| Reverse(area(ring).to_bits()));
    rings
}

/// Lets the longitudes of a ring run on past 180 degrees. A ring round a pole is left as it is.
fn carry_across_the_date_line(ring: &mut [DVec2]) {
    const LONGEST_STEP: f64 = 300.0;

    let turn_at = |step: &[DVec2]| {
        let leap = step[0].x - step[1].x;
        let is_along_an_edge = leap.abs() >= 360.0 && step[0].y == step[1].y;
        if leap.abs() > LONGEST_STEP && !is_along_an_edge {
            leap.signum() * 360.0
        } else {
            0.0
        }
    };
    let turns: Vec<f64> = ring.windows(2).map(turn_at).collect();
    if turns.iter().sum::<f64>() != 0.0 {
        return;
    }

    let mut carried = 0.0;
    for (point, turn) in ring.iter_mut().skip(1).zip(turns) {
        carried += turn;
        point.x += carried;
    }
    let middle = ring.iter().map(|point| point.x).sum::<f64>() / ring.len() as f64;
    for point in ring {
        point.x -= (middle / 360.0).round() * 360.0;
    }
}

/// The area within a ring.
pub fn area(ring: &[DVec2]) -> f64 {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    sides
        .map(|(from, to)| from.perp_dot(*to))
        .sum::<f64>()
        .abs()
        / 2.0
}

/// A line without the points that stray less than `tolerance` from it, by Douglas and Peucker's
/// method.
pub fn simplified(line: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let mut kept = Vec::from_iter(line.first().copied());
    for start in (0..line.len().saturating_sub(1)).step_by(STRETCH) {
        let end = (start + STRETCH).min(line.len() - 1);
        keep_after_first(&line[start..=end], tolerance, &mut kept);
    }
    kept
}

fn keep_after_first(line: &[DVec2], tolerance: f64, kept: &mut Vec<DVec2>) {
    let [first, between @ .., last] = line else {
        return;
    };
    let chord = *last - *first;
    let straying = |point: DVec2| {
        let along = (point - *first).dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
        point.distance(*first + chord * along.clamp(0.0, 1.0))
    };

    let strays = between.iter().map(|&point| straying(point)).zip(1..);
    match strays.max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((distance, index)) if distance > tolerance => {
            keep_after_first(&line[..=index], tolerance, kept);
            keep_after_first(&line[index..], tolerance, kept);
        }
        _ => kept.push(*last),
    }
}
