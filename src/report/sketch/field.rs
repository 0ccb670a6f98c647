//! Finds smooth outlines from numbers on a grid, such as the edge of the ground that is nearer to
//! one side's places than to any other's.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::bounds::Bounds;
use super::outline::{Outline, edges};

/// Farther than anything on a map.
const FAR: f32 = 1.0e6;

/// A column and a row. It may be just off the grid.
type Cell = (i32, i32);
/// Two neighbouring cells, the first inside an area and the second outside it.
type Crossing = [Cell; 2];

/// Square cells that cover part of a map. A *field* is a number for each cell, row by row.
pub struct Grid {
    corner: Vec2,
    cell_size: f32,
    columns: usize,
    rows: usize,
}

impl Grid {
    /// A grid with so many cells along the longer side of an area.
    pub fn over(area: Bounds, cells: usize) -> Self {
        let cell_size = area.size().max_element().max(1.0) / cells as f32;
        let counts = (area.size() / cell_size).ceil().max(Vec2::ONE);
        Self {
            corner: area.min,
            cell_size,
            columns: counts.x as usize,
            rows: counts.y as usize,
        }
    }

    /// The middle of each cell.
    pub fn centres(&self) -> impl Iterator<Item = Vec2> {
        (0..self.columns * self.rows).map(|index| {
            let cell = Vec2::new((index % self.columns) as f32, (index / self.columns) as f32);
            self.corner + (cell + 0.5) * self.cell_size
        })
    }

    /// The field of distances to the nearest site. Each cell learns of its nearest from its
    /// neighbours, in one sweep down the grid and another back.
    pub fn distances(&self, sites: impl IntoIterator<Item = Vec2>) -> Vec<f32> {
        let centres: Vec<Vec2> = self.centres().collect();
        let mut nearest = vec![Vec2::splat(FAR); centres.len()];
        let mut squares = vec![FAR * FAR; centres.len()];
        let mut offer = |nearest: &mut [Vec2], index: usize, site: Vec2| {
            let across = site.x - centres[index].x;
            let down = site.y - centres[index].y;
            let square = across * across + down * down;
            if square < squares[index] {
                squares[index] = square;
                nearest[index] = site;
            }
        };

        for site in sites {
            let cell = (site - self.corner) / self.cell_size;
            let column = (cell.x as usize).min(self.columns - 1);
            let row = (cell.y as usize).min(self.rows - 1);
            offer(&mut nearest, row * self.columns + column, site);
        }

        // A neighbour that wraps round to another row does no harm, since distances are measured.
        let steps = [1, self.columns - 1, self.columns, self.columns + 1];
        for index in 0..centres.len() {
            for step in steps {
                if let Some(neighbour) = index.checked_sub(step) {
                    let site = nearest[neighbour];
                    offer(&mut nearest, index, site);
                }
            }
        }
        for index in (0..centres.len()).rev() {
            for step in steps {
                if let Some(&site) = nearest.get(index + step) {
                    offer(&mut nearest, index, site);
                }
            }
        }
        squares.into_iter().map(f32::sqrt).collect()
    }

    /// A field in which each cell is the mean of itself and its four neighbours.
    pub fn blurred(&self, field: &[f32]) -> Vec<f32> {
        let mean = |(index, &own): (usize, &f32)| {
            let column = index % self.columns;
            let left = if column > 0 { field[index - 1] } else { own };
            let right = if column + 1 < self.columns {
                field[index + 1]
            } else {
                own
            };
            let above = index
                .checked_sub(self.columns)
                .map_or(own, |above| field[above]);
            let below = field.get(index + self.columns).copied().unwrap_or(own);
            (own + left + right + above + below) / 5.0
        };
        field.iter().enumerate().map(mean).collect()
    }

    /// The edge of the area in which a field is at least `level`, found by marching squares. The
    /// edges of holes run the other way from the rest.
    pub fn outline(&self, field: &[f32], level: f32) -> Outline {
        let height = |(column, row): Cell| {
            let is_on_the_grid =
                (0..self.columns as i32).contains(&column) && (0..self.rows as i32).contains(&row);
            if is_on_the_grid {
                field[row as usize * self.columns + column as usize] - level
            } else {
                -FAR
            }
        };
        let point_of = |[inside, outside]: Crossing| {
            let centre =
                |cell: Cell| self.corner + (IVec2::from(cell).as_vec2() + 0.5) * self.cell_size;
            centre(inside).lerp(
                centre(outside),
                height(inside) / (height(inside) - height(outside)),
            )
        };

        let mut next = self.crossings(|cell| height(cell) >= 0.0);
        let mut outline = Outline::default();
        while let Some((first, mut crossing)) = next.pop_first() {
            let mut ring = vec![point_of(first)];
            while let Some(following) = next.remove(&crossing) {
                ring.push(point_of(crossing));
                crossing = following;
            }
            outline.add_line(rounded_off(&rounded_off(&ring)));
        }
        outline
    }

    /// For each point at which the edge of an area passes between two cells, the next such point.
    fn crossings(&self, is_inside: impl Fn(Cell) -> bool) -> BTreeMap<Crossing, Crossing> {
        let mut next = BTreeMap::new();
        for row in -1..self.rows as i32 {
            for column in -1..self.columns as i32 {
                let square = [
                    (column, row),
                    (column + 1, row),
                    (column + 1, row + 1),
                    (column, row + 1),
                ];
                let are_inside = square.map(&is_inside);

                // Going round the square, each run of cells that are inside has an edge round it.
                for first in
                    (0..4).filter(|&index| are_inside[index] && !are_inside[(index + 3) % 4])
                {
                    let mut last = first;
                    while are_inside[(last + 1) % 4] {
                        last = (last + 1) % 4;
                    }
                    next.insert(
                        [square[first], square[(first + 3) % 4]],
                        [square[last], square[(last + 1) % 4]],
                    );
                }
            }
        }
        next
    }
}

/// A ring with each of its corners cut off.
fn rounded_off(ring: &[Vec2]) -> Vec<Vec2> {
    edges(ring)
        .flat_map(|(from, to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)])
        .collect()
}
