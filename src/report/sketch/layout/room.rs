//! Keeps track of which parts of a map are taken, and searches for free room beside a point. All
//! lengths are in pixels.

use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::report::sketch::bounds::Bounds;
use crate::report::sketch::map_sketch::MapSketch;

/// The radius of the spot that marks a force between places, and of the cross on a cut route.
pub const SPOT_RADIUS: f32 = 4.5;

/// What is taken is filed in square cells of this size, so that a search looks only nearby.
const FILING_CELL: f32 = 48.0;
/// Lines that are better not covered are remembered as the cells of this size that they cross.
const LINE_CELL: f32 = 6.0;
/// The most road that the layout tries to keep clear of. More would be too slow.
const MOST_ROAD_AVOIDED: f32 = 12_000.0;
const MOST_ARROWS_AVOIDED: usize = 40;
/// The least gap between any two things.
const CLEARANCE: f32 = 0.5;

// The costs of a position, as the distance that it is worth going to avoid each.
const COST_OF_COVERING_A_LINE: f32 = 3.6;
const COST_OF_COVERING_AN_ARROW: f32 = 9.0;
const COST_OF_CROSSING: f32 = 9.0;

/// A search for room.
pub struct Search<'a> {
    /// The symbol that the label belongs to.
    pub beside: Bounds,
    pub size: Vec2,
    /// The distances from the symbol to try, from the nearest.
    pub gaps: &'a [f32],
    /// The directions to try, from the best. Each is a point on a square round the origin.
    pub directions: &'a [[f32; 2]],
}

pub struct Room {
    limits: Bounds,
    taken: FxHashMap<(i32, i32), Vec<Bounds>>,
    /// The cost of covering each cell that a line crosses.
    lines: FxHashMap<(i32, i32), f32>,
}

fn cell_of(point: Vec2, size: f32) -> (i32, i32) {
    (
        (point.x / size).floor() as i32,
        (point.y / size).floor() as i32,
    )
}

fn cells_under(area: Bounds, size: f32) -> impl Iterator<Item = (i32, i32)> {
    let (left, top) = cell_of(area.min, size);
    let (right, bottom) = cell_of(area.max, size);
    (top..=bottom).flat_map(move |row| (left..=right).map(move |column| (column, row)))
}

/// Points along a line, about `step` apart, without its ends.
fn points_between(from: Vec2, to: Vec2, step: f32) -> impl Iterator<Item = Vec2> {
    let steps = (from.distance(to) / step).ceil() as u16;
    (1..steps).map(move |index| from.lerp(to, f32::from(index) / f32::from(steps)))
}

/// The pixels that the spot at a point covers.
pub fn spot_bounds(at: Vec2) -> Bounds {
    Bounds::new(at, Vec2::ZERO).expanded(SPOT_RADIUS + 1.0)
}

impl Room {
    /// The room that a map's symbols leave.
    pub fn on(sketch: &MapSketch, scale: f32, limits: Bounds) -> Self {
        let mut room = Self {
            limits,
            taken: FxHashMap::default(),
            lines: FxHashMap::default(),
        };
        for place in &sketch.places {
            room.take(place.symbol_bounds(scale));
        }
        for flag in sketch.flags.iter().filter(|flag| flag.place.is_none()) {
            room.take(spot_bounds(flag.at * scale));
        }
        for line in sketch.routes.iter().filter(|line| line.route.is_cut) {
            room.take(spot_bounds(line.point(0.5) * scale));
        }

        let road: f32 = sketch.routes.iter().map(|line| line.length() * scale).sum();
        if road <= MOST_ROAD_AVOIDED {
            for line in &sketch.routes {
                room.avoid(&line.path([0.0, 1.0], scale), COST_OF_COVERING_A_LINE);
            }
            for stage in sketch
                .marches
                .iter()
                .take(MOST_ARROWS_AVOIDED)
                .flat_map(|march| &march.stages)
            {
                room.avoid(
                    &stage.line.path(stage.shares, scale),
                    COST_OF_COVERING_AN_ARROW,
                );
            }
        }
        room
    }

    pub fn limits(&self) -> Bounds {
        self.limits
    }

    pub fn take(&mut self, area: Bounds) {
        let area = area.expanded(CLEARANCE);
        for cell in cells_under(area, FILING_CELL) {
            self.taken.entry(cell).or_default().push(area);
        }
    }

    /// Has later labels keep off a line, if they easily can.
    pub fn avoid_line(&mut self, from: Vec2, to: Vec2) {
        self.avoid(&[from, to], COST_OF_COVERING_A_LINE);
    }

    fn avoid(&mut self, path: &[Vec2], cost: f32) {
        for piece in path.windows(2) {
            for point in points_between(piece[0], piece[1], LINE_CELL / 2.0).chain([piece[1]]) {
                let cell_cost = self.lines.entry(cell_of(point, LINE_CELL)).or_default();
                *cell_cost = cell_cost.max(cost);
            }
        }
    }

    pub fn is_free(&self, area: Bounds) -> bool {
        self.limits.holds(area) && !self.is_taken(area)
    }

    fn is_taken(&self, area: Bounds) -> bool {
        cells_under(area, FILING_CELL)
            .filter_map(|cell| self.taken.get(&cell))
            .any(|taken| taken.iter().any(|other| other.overlaps(area)))
    }

    /// The best free position, which is near the symbol, in a good direction and off the roads.
    pub fn find(&self, search: &Search) -> Option<Bounds> {
        let mut best: Option<(f32, Bounds)> = None;
        for &gap in search.gaps {
            let reach = (search.beside.size() + search.size) / 2.0 + gap;
            for (rank, &direction) in search.directions.iter().enumerate() {
                let least_cost = gap + rank as f32 * 0.7;
                if best.is_some_and(|(cost, _)| cost <= least_cost) {
                    break;
                }
                let area = Bounds::centred(
                    search.beside.centre() + Vec2::from(direction) * reach,
                    search.size,
                );
                let area = self.brought_inside(area);
                if !self.is_free(area) {
                    continue;
                }
                let cost = least_cost + self.cost_of(area, search.beside);
                if best.is_none_or(|(best_cost, _)| cost < best_cost) {
                    best = Some((cost, area));
                }
            }
        }
        best.map(|(_, area)| area)
    }

    /// An area moved by as little as will bring it inside the limits. One that is wholly outside
    /// them is left there.
    fn brought_inside(&self, area: Bounds) -> Bounds {
        let inside = self.limits.expanded(-CLEARANCE);
        let corner = area.min.min(inside.max - area.size()).max(inside.min);
        if area.overlaps(inside) {
            Bounds::new(corner, area.size())
        } else {
            area
        }
    }

    /// What counts against a position: the lines under it, and what its leader would cross.
    fn cost_of(&self, area: Bounds, symbol: Bounds) -> f32 {
        let covered: f32 = if self.lines.is_empty() {
            0.0
        } else {
            cells_under(area.expanded(-2.0), LINE_CELL)
                .filter_map(|cell| self.lines.get(&cell))
                .sum()
        };
        let end = area.nearest_to(symbol.centre());
        let crossed = points_between(symbol.expanded(1.0).nearest_to(end), end, 7.0)
            .filter(|&point| self.is_taken(Bounds::centred(point, Vec2::splat(0.1))))
            .count();
        covered + crossed as f32 * COST_OF_CROSSING
    }
}
