//! Reads the values in one row of a table of places or routes. A [`TableReader`] holds what is
//! true of a whole column, such as its decimal mark, so that a row can be asked for "the days".

use std::collections::HashMap;
use std::fmt::Display;

use glam::DVec2;

use super::layout::{Layout, filled_cells};
use super::notes::{Fault, Notes, Origin};
use super::number::{self, DecimalMark, MAX_QUOTED, NumberError, number_and_unit};
use super::part::{Part, Table};
use super::role::Role;
use super::words::Meaning;
use crate::campaign::roster::MAX_NAME;
use crate::import::table::{Row, is_an_error, is_dash};
use crate::rules::march_time::{KM_IN_A_DAY, MarchTime};
use crate::text::{folded, shortened};

/// The largest X or Y.
const MAX_COORDINATE: u32 = 1_000_000_000;

/// The columns that may give a route's length. The first that a row fills is taken.
pub const LENGTHS: [Role; 5] = [Role::Days, Role::Hours, Role::Length, Role::Km, Role::Miles];

pub struct TableReader<'a> {
    pub layout: &'a Layout,
    /// The decimal mark of each column.
    marks: Vec<DecimalMark>,
    /// The meaning of each word that is understood, by its folded form.
    meanings: HashMap<String, Meaning>,
}

impl<'a> TableReader<'a> {
    /// Notes whatever is wrong with whole columns. `None` if that stops the rows from being read.
    pub fn new(part: &Part, table: &'a Table, origin: Origin, notes: &mut Notes) -> Option<Self> {
        let layout = &table.layout;
        let body = layout.body(&table.sheet);
        let mut faults = Vec::new();

        let mut marks = Vec::new();
        for (index, column) in layout.columns.iter().enumerate() {
            let is_numeric = LENGTHS.contains(&column.role)
                || matches!(
                    column.role,
                    Role::DaysBack | Role::X | Role::Y | Role::Northing
                );
            let cells = if is_numeric {
                filled_cells(body, index)
            } else {
                Vec::new()
            };

            // No route takes a thousand days, so a comma among days can only mark decimals.
            let is_in_days = matches!(column.role, Role::Days | Role::DaysBack);
            let mark = DecimalMark::of(&cells).or(is_in_days.then_some(DecimalMark::Comma));
            if mark.is_none() {
                faults.push(Fault::AmbiguousCommas(column.heading.clone()));
            }
            marks.push(mark.unwrap_or_default());

            let is_overruled = layout.has(Role::Days) || layout.has(Role::Hours);
            let lacks_units = cells.iter().any(|cell| number_and_unit(cell).1.is_empty());
            if column.role == Role::Length && lacks_units && !is_overruled {
                faults.push(Fault::NoUnit(column.heading.clone()));
            }
        }

        let mut meanings = HashMap::new();
        for reading in part.words() {
            match (reading.meaning, table.column_of_words()) {
                (Some(meaning), _) => meanings.extend([(folded(&reading.word), meaning)]),
                (None, Some(column)) => {
                    let has_it = |row: &&Row| row.cell(column) == reading.word;
                    let first = body.iter().find(has_it).filter(|_| !notes.is_full());
                    let fault = Fault::UnknownWord {
                        heading: layout.columns[column].heading.clone(),
                        word: shortened(&reading.word, MAX_QUOTED),
                    };
                    notes.fault(
                        first.map_or(origin, |row| origin.at(table.spot(row))),
                        fault,
                    );
                }
                (None, None) => {}
            }
            if notes.is_full() {
                break;
            }
        }

        let is_readable = faults.is_empty();
        for fault in faults {
            notes.fault(origin, fault);
        }
        is_readable.then_some(Self {
            layout,
            marks,
            meanings,
        })
    }

    /// Parses the cell with a role, given its column's decimal mark. `None` if it is empty, or no
    /// column has the role.
    pub fn value<T, E: Display>(
        &self,
        row: &Row,
        role: Role,
        read: impl Fn(&str, DecimalMark) -> Result<T, E>,
    ) -> Result<Option<T>, Fault> {
        let Some(index) = self.layout.column_with(role) else {
            return Ok(None);
        };
        let fault = |reason: String| Fault::Cell {
            heading: self.layout.columns[index].heading.clone(),
            reason,
        };
        match row.cell(index) {
            cell if is_dash(cell) => Ok(None),
            cell if is_an_error(cell) => Err(fault(format!(
                "“{cell}” is a spreadsheet’s error; mend its formula"
            ))),
            cell => match read(cell, self.marks[index]) {
                Ok(value) => Ok(Some(value)),
                Err(reason) => Err(fault(reason.to_string())),
            },
        }
    }

    /// The name in a cell, on one line. It is empty if there is none.
    pub fn name(&self, row: &Row, role: Role) -> Result<String, Fault> {
        let name = self.value(row, role, |cell, _| match cell.chars().count() {
            0..=MAX_NAME => Ok(cell.replace('\n', " ")),
            _ => Err(format!(
                "it is longer than the limit of {MAX_NAME} characters"
            )),
        });
        Ok(name?.unwrap_or_default())
    }

    /// The meaning of the word in a cell. `None` if there is none, or it is not understood.
    pub fn meaning(&self, row: &Row, role: Role) -> Option<Meaning> {
        let cell = row.cell(self.layout.column_with(role)?);
        self.meanings.get(&folded(cell)).copied()
    }

    /// A place's two coordinates, if it has them.
    pub fn position(&self, row: &Row) -> Result<Option<DVec2>, Fault> {
        let on_a_grid = |cell: &str, mark: DecimalMark| -> Result<f64, NumberError> {
            number::within(mark.read(cell)?, MAX_COORDINATE, cell)
        };
        let longitude = self.value(row, Role::Longitude, |cell, _| {
            number::degrees(cell, ['E', 'W'], 180)
        })?;
        let latitude = self.value(row, Role::Latitude, |cell, _| {
            number::degrees(cell, ['N', 'S'], 90)
        })?;
        let x = self.value(row, Role::X, on_a_grid)?;
        let y = self.value(row, Role::Y, on_a_grid)?;
        let northing = self.value(row, Role::Northing, on_a_grid)?;

        match (
            longitude.or(x),
            latitude.or(y).or(northing.map(|upward| -upward)),
        ) {
            (Some(x), Some(y)) => Ok(Some(DVec2::new(x, y))),
            (None, None) => Ok(None),
            _ => Err(Fault::HalfAPosition),
        }
    }

    /// The length in the cell with a role. A unit in the cell overrules that of its column.
    pub fn length(&self, row: &Row, role: Role) -> Result<Option<MarchTime>, Fault> {
        self.value(row, role, |cell, mark| {
            let quoted = shortened(cell, MAX_QUOTED);
            let (number, unit) = number_and_unit(cell);
            let number = mark
                .read(number)
                .map_err(|_| format!("“{quoted}” is not a length"))?;
            if number <= 0.0 {
                return Err(format!(
                    "“{quoted}” is not above zero; leave it empty to have it measured"
                ));
            }

            let unit = match (unit, role) {
                ("", Role::Days | Role::DaysBack) => "days",
                ("", Role::Hours) => "hours",
                ("", Role::Km) => "km",
                ("", Role::Miles) => "miles",
                ("", _) => return Err(format!("“{quoted}” has no unit")),
                (written, _) => written,
            };
            format!("{number} {unit}")
                .parse::<MarchTime>()
                .map_err(|advice| format!("“{quoted}” is not a length; {advice}"))
        })
    }

    /// The distance that a row gives in kilometres or miles, if it can be read.
    pub fn km(&self, row: &Row) -> Option<f64> {
        let mut lengths = [Role::Km, Role::Miles].into_iter();
        let length = lengths.find_map(|role| self.length(row, role).ok().flatten())?;
        Some(length.in_days() * KM_IN_A_DAY)
    }
}
