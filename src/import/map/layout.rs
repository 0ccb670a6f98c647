//! Works out the layout of a table of places or routes: which of the two it is, which row holds
//! the headings, and what each column means. The user may change any of these guesses.

use std::cmp::Reverse;

use super::role::{Role, TableKind};
use super::words::Meaning;
use crate::import::limits::TITLE_ROWS;
use crate::import::roster;
use crate::import::table::{Row, Sheet, heading_key, is_dash};

/// Headings that may well be over something else, and so count only if their cells suit them.
const VAGUE_HEADINGS: [&str; 4] = ["country", "type", "kind", "supply"];

/// Headings for a name that can only be a place's.
const PLACE_HEADINGS: [&str; 6] = ["place", "places", "placename", "town", "city", "settlement"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub heading: String,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub kind: TableKind,
    /// The index in the sheet of the first row below the headings.
    pub first_row: usize,
    pub columns: Vec<Column>,
}

/// The row with the most headings that suit a kind of table, or that are among the user's `hints`.
fn heading_row(sheet: &Sheet, kind: TableKind, hints: &[&str]) -> Option<usize> {
    let is_known = |cell: &&str| {
        kind.role_suggested_by(cell).is_some()
            || hints
                .iter()
                .any(|hint| heading_key(hint) == heading_key(cell))
    };
    let rows = sheet.rows.iter().take(TITLE_ROWS).enumerate();
    rows.map(|(index, row)| (index, row.filled().filter(is_known).count()))
        .filter(|&(_, known)| known > 0)
        .min_by_key(|&(_, known)| Reverse(known))
        .map(|(index, _)| index)
}

impl Layout {
    /// Guesses the whole layout. A table that does not name the two ends of routes is of places.
    pub fn guess(sheet: &Sheet) -> Self {
        let routes = Self::of_kind(sheet, TableKind::Routes, &[]);
        if routes.has(Role::From) && routes.has(Role::To) {
            routes
        } else {
            Self::of_kind(sheet, TableKind::Places, &[])
        }
    }

    /// Guesses the layout of a known kind of table. `hints` are headings that the user has named.
    pub fn of_kind(sheet: &Sheet, kind: TableKind, hints: &[&str]) -> Self {
        let headings = heading_row(sheet, kind, hints).or_else(|| {
            let first = sheet.rows.first()?;
            let has_digits = first.filled().any(|cell| cell.contains(char::is_numeric));
            (!has_digits).then_some(0)
        });
        Self::with_heading_row(sheet, kind, headings)
    }

    /// Guesses the roles from the headings in a given row. With `None`, the sheet has no headings.
    pub fn with_heading_row(sheet: &Sheet, kind: TableKind, heading_row: Option<usize>) -> Self {
        let columns = sheet.headings(heading_row).into_iter();
        let mut layout = Self {
            kind,
            first_row: heading_row.map_or(0, |index| index + 1),
            columns: columns
                .map(|heading| Column {
                    heading,
                    role: Role::Ignored,
                })
                .collect(),
        };

        let body = layout.body(sheet);
        let mut suggestions = Vec::new();
        for (index, column) in layout.columns.iter().enumerate() {
            if let Some((role, rank)) = kind.role_suggested_by(&column.heading)
                && cells_suit(role, &column.heading, &filled_cells(body, index))
            {
                let is_in_degrees = matches!(role, Role::Longitude | Role::Latitude);
                suggestions.push((!is_in_degrees, rank, index, role));
            }
        }
        suggestions.sort_by_key(|&(is_later, rank, index, _)| (is_later, rank, index));

        // Going from the least likely to the most lets each take its role from any rival.
        for &(_, _, index, role) in suggestions.iter().rev() {
            layout.assign(index, role);
        }
        layout.read_x_and_y_as_degrees(body);
        layout
    }

    /// Takes X and Y for longitude and latitude if they are in range and finely divided, as the
    /// coordinates of pixels and squares are not.
    fn read_x_and_y_as_degrees(&mut self, body: &[Row]) {
        let (Some(x), Some(y)) = (self.column_with(Role::X), self.column_with(Role::Y)) else {
            return;
        };
        let numbers = |column| -> Vec<f64> {
            let cells = filled_cells(body, column).into_iter();
            cells
                .filter_map(|cell| cell.replace(',', ".").parse().ok())
                .collect()
        };
        let [across, down] = [x, y].map(numbers);

        let all = [across.as_slice(), down.as_slice()].concat();
        let is_fine = |number: &&f64| ((*number * 10.0).round() - *number * 10.0).abs() > 1e-6;
        let are_in_range = across.iter().all(|number| number.abs() <= 180.0)
            && down.iter().all(|number| number.abs() <= 90.0);
        let are_shares = all.iter().all(|number| (0.0..=1.0).contains(number));
        if are_in_range && !are_shares && all.iter().filter(is_fine).count() * 2 > all.len() {
            self.assign(x, Role::Longitude);
            self.assign(y, Role::Latitude);
        }
    }

    /// Whether the headings show that this is a map's table, whatever else it might have been.
    pub fn is_convincing(&self) -> bool {
        let is_a_place_heading = |index: usize| {
            PLACE_HEADINGS.contains(&heading_key(&self.columns[index].heading).as_str())
        };
        let is_headed_owner = |index: usize| heading_key(&self.columns[index].heading) == "owner";
        let has_coordinates = self.has(Role::Longitude) || self.has(Role::X);

        !self.is_an_order_of_battle()
            && match self.kind {
                TableKind::Routes => true,
                TableKind::Places if has_coordinates => self.has(Role::Name) || self.has(Role::Id),
                TableKind::Places => {
                    self.column_with(Role::Name).is_some_and(is_a_place_heading)
                        || (self.has(Role::Name)
                            && (self.has(Role::Ground)
                                || self.column_with(Role::Owner).is_some_and(is_headed_owner)))
                }
                TableKind::LeftOut => false,
            }
    }

    /// Whether a column is headed as only a table of troops would be.
    pub fn is_an_order_of_battle(&self) -> bool {
        let is_about_troops = |column: &Column| {
            let key = heading_key(&column.heading);
            let role = roster::Role::suggested_by(&column.heading).map(|(role, _)| role);
            let is_a_strength =
                role == Some(roster::Role::Strength) && key != "size" && key != "number";
            is_a_strength || ["unit", "unitname", "troops", "bayonets"].contains(&key.as_str())
        };
        self.columns.iter().any(is_about_troops)
    }

    /// The rows below the headings.
    pub fn body<'a>(&self, sheet: &'a Sheet) -> &'a [Row] {
        sheet.rows.get(self.first_row..).unwrap_or_default()
    }

    pub fn has(&self, role: Role) -> bool {
        self.column_with(role).is_some()
    }

    pub fn column_with(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    /// Gives a column a role, and leaves out any other column that had it.
    pub fn assign(&mut self, index: usize, role: Role) {
        for column in &mut self.columns {
            if column.role.is_a_rival_of(role) {
                column.role = Role::Ignored;
            }
        }
        if let Some(column) = self.columns.get_mut(index) {
            column.role = role;
        }
    }

    /// Finds a column by its heading, ignoring case, spaces and punctuation.
    pub fn find(&self, heading: &str) -> Option<usize> {
        let wanted = heading_key(heading);
        self.columns
            .iter()
            .position(|column| heading_key(&column.heading) == wanted)
    }
}

/// The cells of a column that hold more than a dash.
pub fn filled_cells(body: &[Row], column: usize) -> Vec<&str> {
    let cells = body.iter().map(|row| row.cell(column));
    cells.filter(|cell| !is_dash(cell)).collect()
}

/// Whether a column's cells bear out the role that its heading suggests.
fn cells_suit(role: Role, heading: &str, cells: &[&str]) -> bool {
    if role == Role::Going || !VAGUE_HEADINGS.contains(&heading_key(heading).as_str()) {
        return true;
    }
    cells.iter().all(|cell| match role {
        Role::Ground => Meaning::of_ground(cell).is_some(),
        _ => super::words::yes_or_no(cell).is_some(),
    })
}
