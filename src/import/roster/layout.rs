//! Works out the layout of an order of battle (a table of units): which row holds the headings, and
//! what each column means. The import dialog and the `import` command start from [`Layout::guess`],
//! and let the user correct it.

use std::collections::BTreeMap;

use super::amount::Amount;
use super::quality::Quality;
use super::role::{self, DERIVED, Role};

use crate::campaign::State;
use crate::import::limits::TITLE_ROWS;
use crate::import::place_finder::PlaceFinder;
use crate::import::table::{Row, Sheet, heading_key, is_dash};
use crate::text::{listed, same_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub heading: String,
    pub role: Role,
}

/// Where a sheet's units start, and the role of each of its columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The index in the sheet of the first row below the headings.
    pub first_row: usize,
    pub columns: Vec<Column>,
    /// Whether a blank side or formation may stand for the one above it.
    pub fills_blanks: bool,
    /// Whether the table may be imported although most of its units are on the roster already.
    pub adds_repeats: bool,
    /// What the user has said that some rows are, by their indexes in the sheet.
    pub chosen_kinds: BTreeMap<usize, RowKind>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no column is headed “{wanted}”; the headings are {found}")]
pub struct NoSuchHeading {
    wanted: String,
    found: String,
}

/// Counts the cells of a row that are recognised as headings, or are among the user's `hints`.
fn known_headings(row: &Row, hints: &[&str]) -> usize {
    let known = |cell: &&str| {
        Role::suggested_by(cell).is_some()
            || role::is_arm(cell)
            || hints
                .iter()
                .any(|hint| heading_key(hint) == heading_key(cell))
    };
    row.filled().filter(known).count()
}

fn has_numbers(row: &Row) -> bool {
    row.filled().any(|cell| {
        cell.chars()
            .all(|c| c.is_ascii_digit() || ",. ".contains(c))
    })
}

/// A row that might hold the headings.
struct HeadingRow {
    index: usize,
    known_headings: usize,
}

/// A row with this many known headings is taken for the headings wherever it stands.
const CONVINCING_HEADINGS: usize = 2;

/// Finds the row with the most known headings. A row with too few to be convincing must be wide,
/// and stand above the first row of numbers.
fn heading_row(sheet: &Sheet, hints: &[&str]) -> Option<HeadingRow> {
    let top = &sheet.rows[..sheet.rows.len().min(TITLE_ROWS)];
    let widest = top.iter().map(|row| row.filled().count()).max()?;
    let is_wide = |row: &Row| row.filled().count() * 2 > widest;
    let first_data = top
        .iter()
        .position(|row| is_wide(row) && has_numbers(row))
        .unwrap_or(top.len());

    top.iter()
        .enumerate()
        .map(|(index, row)| HeadingRow {
            index,
            known_headings: known_headings(row, hints),
        })
        .filter(|row| {
            row.known_headings >= CONVINCING_HEADINGS
                || (row.index < first_data && is_wide(&top[row.index]))
        })
        .min_by_key(|row| std::cmp::Reverse(row.known_headings))
}

/// The index of the row that holds the headings, if there is one.
pub fn find_heading_row(sheet: &Sheet, hints: &[&str]) -> Option<usize> {
    heading_row(sheet, hints).map(|row| row.index)
}

/// Whether a sheet has a row of several headings, at least one of which is recognised.
pub fn has_known_headings(sheet: &Sheet) -> bool {
    heading_row(sheet, &[])
        .is_some_and(|row| row.known_headings > 0 && sheet.rows[row.index].filled().count() > 1)
}

/// The index of the first sheet of a workbook that looks most like an order of battle.
pub fn likeliest_sheet(sheets: &[Sheet], hints: &[&str]) -> usize {
    let known = |index: &usize| {
        heading_row(&sheets[*index], hints)
            .map_or(0, |row| row.known_headings.min(CONVINCING_HEADINGS))
    };
    (0..sheets.len()).rev().max_by_key(known).unwrap_or(0)
}

impl Layout {
    /// Guesses the row of headings and the roles. `hints` are headings that the user has named.
    pub fn guess(sheet: &Sheet, state: &State, hints: &[&str]) -> Self {
        Self::with_heading_row(sheet, find_heading_row(sheet, hints), state)
    }

    /// Guesses the roles from the headings in a given row. With `None`, the sheet has no headings.
    pub fn with_heading_row(sheet: &Sheet, heading_row: Option<usize>, state: &State) -> Self {
        let columns = sheet
            .headings(heading_row)
            .into_iter()
            .map(|heading| Column {
                heading,
                role: Role::Ignored,
            });

        let mut layout = Self {
            first_row: heading_row.map_or(0, |index| index + 1),
            columns: columns.collect(),
            fills_blanks: true,
            adds_repeats: false,
            chosen_kinds: BTreeMap::new(),
        };
        let body = sheet.rows.get(layout.first_row..).unwrap_or_default();
        layout.guess_roles(state, body);
        layout.find_whole_strength(body);
        layout.use_smallest_formation_as_name();
        layout.doubt_places(state, body);
        layout.keep_other_columns(body);
        layout
    }

    /// Gives each column the role that its heading suggests. If several suggest a role that only
    /// one can have, the best match gets it.
    fn guess_roles(&mut self, state: &State, body: &[Row]) {
        // In an exported roster, whatever follows the notes is the user's own.
        let position = |heading: &str| {
            self.columns
                .iter()
                .position(|column| column.heading == heading)
        };
        let first_user_column = position(DERIVED[0])
            .and(position(&Role::Notes.to_string()))
            .map_or(usize::MAX, |notes| notes + 1);
        let mut suggestions = Vec::new();

        for (index, column) in self.columns.iter_mut().enumerate() {
            let is_existing_user_column = state
                .columns
                .iter()
                .any(|other| same_name(&other.name, &column.heading));
            let suggestion = Role::suggested_by(&column.heading)
                .filter(|&(role, _)| cells_suit(role, &column.heading, &filled_cells(body, index)));
            match suggestion {
                Some((role, rank)) if index < first_user_column => {
                    suggestions.push((rank, index, role))
                }
                _ if index >= first_user_column || is_existing_user_column => {
                    column.role = Role::Own
                }
                _ => {}
            }
        }
        suggestions.sort_by_key(|&(rank, index, _)| (rank, index));

        for (_, index, role) in suggestions {
            if matches!(role, Role::Formation | Role::Count | Role::Notes) || !self.has(role) {
                self.columns[index].role = role;
            }
        }
    }

    /// Decides which columns add up to a unit's strength. A column headed “Total” gives it alone if
    /// it is the sum of others. Otherwise parts such as officers and men, or bayonets and sabres,
    /// are added up, unless a column surely gives the whole.
    fn find_whole_strength(&mut self, body: &[Row]) {
        let key = |index: usize| heading_key(&self.columns[index].heading);
        let has_numbers = |index: usize| {
            mostly(&filled_cells(body, index), |cell| {
                cell.parse::<Amount>().is_ok()
            })
        };
        let mut parts: Vec<usize> = (0..self.columns.len())
            .filter(|&index| role::is_arm(&key(index)) && has_numbers(index))
            .collect();

        // Beside bayonets and sabres, “men” is the whole. Beside officers alone, it is the other
        // ranks.
        let guessed = self.columns_with(Role::Strength).next();
        let are_only_officers = parts.iter().all(|&index| key(index) == "officers");
        let men = guessed.filter(|&index| key(index) == "men" && are_only_officers);
        parts.extend(men);
        // Beside such parts, a column headed “number” is the regiment's number.
        let is_vague =
            guessed.is_none_or(|index| ["number", "size"].contains(&key(index).as_str()));

        let total = (0..self.columns.len())
            .find(|&index| key(index) == "total" && is_sum_of(body, index, &parts));
        let chosen = match total {
            Some(total) => vec![total],
            None if men.is_some() || (is_vague && !parts.is_empty()) => parts,
            None => return,
        };
        self.clear(Role::Strength);
        for index in chosen {
            self.columns[index].role = Role::Strength;
        }
    }

    /// Makes no forces from a column of locations that are not places on the map, or from players
    /// who are given no places.
    fn doubt_places(&mut self, state: &State, body: &[Row]) {
        let is_doubtful = |index: usize| {
            let finder = PlaceFinder::new(state.theatre.places.values());
            let mut cells = filled_cells(body, index).into_iter();
            heading_key(&self.columns[index].heading) == "location"
                && cells.all(|cell| finder.matches(cell).is_empty())
        };
        if self.columns_with(Role::Place).all(is_doubtful) {
            self.clear(Role::Place);
            self.clear(Role::Player);
        }
    }

    /// Keeps each column that has something in it, and no other use, as a column of the user's own.
    fn keep_other_columns(&mut self, body: &[Row]) {
        for (index, column) in self.columns.iter_mut().enumerate() {
            let is_worth_keeping = !DERIVED.contains(&column.heading.as_str())
                && !filled_cells(body, index).is_empty();
            if column.role == Role::Ignored && is_worth_keeping {
                column.role = Role::Own;
            }
        }
    }

    /// If no column gives a name, takes the battalion, or else the regiment, for the unit itself.
    fn use_smallest_formation_as_name(&mut self) {
        if self.has(Role::Name) {
            return;
        }
        let smallest = self
            .columns
            .iter_mut()
            .filter(|column| {
                ["regiment", "battalion"].contains(&heading_key(&column.heading).as_str())
            })
            .max_by_key(|column| role::echelon(&column.heading));
        if let Some(column) = smallest {
            column.role = Role::Name;
        }
    }

    /// Whether the table already says where everything goes, by having paths or by being a roster
    /// that Adjutant exported. No row of such a table is guessed to be a formation.
    pub fn is_explicit(&self) -> bool {
        self.has(Role::Path) || self.has(Role::Record)
    }

    /// Whether any column has a role.
    pub fn has(&self, role: Role) -> bool {
        self.columns_with(role).next().is_some()
    }

    /// The indexes of the columns with a role.
    pub fn columns_with(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&index| self.columns[index].role == role)
    }

    /// Gives a column a role. If only one column can have that role, the column that had it is
    /// ignored.
    pub fn assign(&mut self, index: usize, role: Role) {
        if !role.allows_several_columns() {
            self.clear(role);
        }
        if let Some(column) = self.columns.get_mut(index) {
            column.role = role;
        }
    }

    /// Ignores every column that has a role.
    pub fn clear(&mut self, role: Role) {
        for column in self.columns.iter_mut().filter(|column| column.role == role) {
            column.role = Role::Ignored;
        }
    }

    /// Finds a column by its heading: exactly if possible, or else ignoring spaces and punctuation.
    pub fn find(&self, heading: &str) -> Result<usize, NoSuchHeading> {
        let exact = self
            .columns
            .iter()
            .position(|column| same_name(&column.heading, heading));
        exact
            .or_else(|| {
                self.columns
                    .iter()
                    .position(|column| heading_key(&column.heading) == heading_key(heading))
            })
            .ok_or_else(|| NoSuchHeading {
                wanted: heading.to_owned(),
                found: listed(self.columns.iter().map(|column| &column.heading)),
            })
    }
}

/// The cells of a column that hold more than a dash.
fn filled_cells(body: &[Row], column: usize) -> Vec<&str> {
    let cells = body.iter().map(|row| row.cell(column));
    cells.filter(|cell| !is_dash(cell)).collect()
}

/// Whether something is true of at least half of some items.
fn mostly<T>(items: &[T], is_true_of: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| is_true_of(item)).count() * 2 >= items.len()
}

fn number_in(cell: &str) -> Option<u64> {
    Some(cell.parse::<Amount>().ok()?.strength?.0.into())
}

/// Whether a column's cells bear out the role that its heading suggests.
fn cells_suit(role: Role, heading: &str, cells: &[&str]) -> bool {
    match role {
        Role::Quality => mostly(cells, |cell| Quality::read(cell).is_ok()),
        Role::Strength if heading_key(heading) == "number" => !is_a_serial_number(cells),
        _ => true,
    }
}

/// Whether the numbers in some cells mostly count up by one.
fn is_a_serial_number(cells: &[&str]) -> bool {
    let numbers: Vec<u64> = cells.iter().filter_map(|cell| number_in(cell)).collect();
    let pairs: Vec<&[u64]> = numbers.windows(2).collect();
    !pairs.is_empty() && mostly(&pairs, |pair| pair[1] == pair[0] + 1)
}

/// Whether one column holds the sum of some others, in most of the rows that fill it.
fn is_sum_of(body: &[Row], total: usize, parts: &[usize]) -> bool {
    let filled: Vec<&Row> = body
        .iter()
        .filter(|row| !is_dash(row.cell(total)))
        .collect();
    let adds_up = |row: &&Row| {
        let sum: u64 = parts
            .iter()
            .filter_map(|&part| number_in(row.cell(part)))
            .sum();
        number_in(row.cell(total)) == Some(sum)
    };
    !filled.is_empty() && mostly(&filled, adds_up)
}

/// What a row is taken to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum RowKind {
    #[strum(to_string = "A unit")]
    Unit,
    #[strum(to_string = "A formation")]
    Formation,
    #[strum(to_string = "Left out")]
    LeftOut,
}
