//! Lays a grid of hexes over the map, with a place in each hex and a route across each hexside.
//! The places are numbered as on a board game's map, by column and then by row: `0304`.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::campaign::PlaceId;
use crate::campaign::theatre::{MAX_PLACES, MapDraft, Place, Point, Route};
use crate::rules::march_time::MarchTime;

/// The distance between lines of hexes, as a share of that between neighbours in a line.
const LINE_SPACING: f32 = 0.866_025_4;

/// Which way the hexes line up, and which lines are set back by half a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Grain {
    #[strum(to_string = "In columns, the second lower")]
    Columns,
    #[strum(to_string = "In columns, the first lower")]
    ColumnsFirstLower,
    #[strum(to_string = "In rows, the second indented")]
    Rows,
    #[strum(to_string = "In rows, the first indented")]
    RowsFirstIndented,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HexGrid {
    pub columns: u16,
    /// With `None`, there are as many rows as keep the hexes regular.
    pub rows: Option<u16>,
    pub grain: Grain,
    /// The top left and bottom right corners of the part of the map that the grid covers.
    pub area: [Vec2; 2],
    /// The length of the route from one hex to the next.
    pub march: MarchTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that makes {0} hexes, and a map can have {MAX_PLACES} places")]
pub struct TooManyHexes(usize);

/// One hex of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hex {
    pub column: u16,
    pub row: u16,
    pub centre: Vec2,
    pub corners: [Vec2; 6],
}

impl HexGrid {
    fn is_in_columns(&self) -> bool {
        matches!(self.grain, Grain::Columns | Grain::ColumnsFirstLower)
    }

    /// Whether a line of hexes is set back by half a hex.
    fn is_set_back(&self, line: u16) -> bool {
        line.is_multiple_of(2) != matches!(self.grain, Grain::Columns | Grain::Rows)
    }

    /// Turns an offset across and along the lines of hexes into one across and down the map.
    fn oriented(&self, across: f32, along: f32) -> Vec2 {
        if self.is_in_columns() {
            Vec2::new(across, along)
        } else {
            Vec2::new(along, across)
        }
    }

    /// The number of rows, and the distance from one column to the next and one row to the next.
    fn spacing(&self) -> (u16, Vec2) {
        let size = (self.area[1] - self.area[0]).max(Vec2::ONE);

        // The points of the outer hexes, and the lines that are set back, need some extra room.
        let extra = self.oriented(1.0 / 3.0, 0.5);
        let regular = self.oriented(LINE_SPACING, 1.0);
        let across = size.x / (f32::from(self.columns.max(1)) + extra.x);
        match self.rows {
            Some(rows) => (
                rows,
                Vec2::new(across, size.y / (f32::from(rows) + extra.y)),
            ),
            None => {
                let down = across * regular.y / regular.x;
                let rows = (size.y / down - extra.y + 0.01).max(1.0);
                (rows as u16, Vec2::new(across, down))
            }
        }
    }

    pub fn hexes(&self) -> Result<Vec<Hex>, TooManyHexes> {
        const THIRD: f32 = 1.0 / 3.0;
        const CORNERS: [(f32, f32); 6] = [
            (-2.0 * THIRD, 0.0),
            (-THIRD, -0.5),
            (THIRD, -0.5),
            (2.0 * THIRD, 0.0),
            (THIRD, 0.5),
            (-THIRD, 0.5),
        ];

        let (rows, step) = self.spacing();
        let count = usize::from(self.columns) * usize::from(rows);
        if count > MAX_PLACES {
            return Err(TooManyHexes(count));
        }

        let mut hexes = Vec::new();
        for column in 0..self.columns {
            for row in 0..rows {
                let line = if self.is_in_columns() { column } else { row };
                let set_back = if self.is_set_back(line) { 1.0 } else { 0.5 };
                let steps =
                    Vec2::new(column.into(), row.into()) + self.oriented(2.0 * THIRD, set_back);
                let centre = self.area[0] + steps * step;
                let corners =
                    CORNERS.map(|(across, along)| centre + self.oriented(across, along) * step);
                hexes.push(Hex {
                    column,
                    row,
                    centre,
                    corners,
                });
            }
        }
        Ok(hexes)
    }

    /// Adds some of the grid's hexes to a map of this size, with routes between those that touch.
    pub fn draw(&self, hexes: &[Hex], extent: Vec2, map: &mut MapDraft) {
        let mut places: BTreeMap<(u16, u16), PlaceId> = BTreeMap::new();
        for &Hex {
            column,
            row,
            centre,
            ..
        } in hexes
        {
            let name = format!("{:02}{:02}", column + 1, row + 1);
            let key = if self.is_in_columns() {
                (column, row)
            } else {
                (row, column)
            };
            places.insert(
                key,
                map.add_place(Place::new(name, Point::of(centre, extent))),
            );
        }

        for (&(line, position), &from) in &places {
            let aslant = if self.is_set_back(line) {
                position + 1
            } else {
                position.wrapping_sub(1)
            };
            let neighbours = [
                (line, position + 1),
                (line + 1, position),
                (line + 1, aslant),
            ];
            for &to in neighbours.iter().filter_map(|key| places.get(key)) {
                map.add_route(Route {
                    length: self.march,
                    ..Route::between([from, to])
                });
            }
        }
    }
}
