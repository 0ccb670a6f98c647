//! Builds a list of plain points, unit by unit. The readers of army builders' files and of priced
//! text all fill in a [`Draft`], so that they treat commands, discounts and limits alike.

use super::reading::{ImportedList, Severity};
use crate::army::{ArmyList, Line, MAX_LINES, PartId};
use crate::campaign::roster::MAX_NAME;
use crate::import::ReadError;
use crate::rules::dbm::{Edition, Halves};
use crate::text::shortened;

/// A list of plain points that is being read.
pub struct Draft {
    pub reading: ImportedList,
    /// The name of the command that the next unit joins.
    command_name: String,
    /// That command, once it has a unit. A command that never gets one is not added.
    command: Option<PartId>,
    adjustments: Vec<Adjustment>,
}

/// Points that buy no figures, such as a discount or a set of spells.
pub struct Adjustment {
    /// The number of the line of the file that gives it.
    pub line: usize,
    pub name: String,
    pub points: Halves,
}

impl Draft {
    pub fn new(name: &str) -> Self {
        Self {
            reading: ImportedList::without_notes(ArmyList {
                name: shortened(name, MAX_NAME),
                edition: Edition::Plain,
                ..ArmyList::default()
            }),
            command_name: String::new(),
            command: None,
            adjustments: Vec::new(),
        }
    }

    /// Sends the following units to a new command.
    pub fn start_command(&mut self, name: &str) {
        self.command_name = shortened(name, MAX_NAME);
        self.command = None;
    }

    pub fn add_unit(&mut self, unit: Line) -> Result<(), ReadError> {
        let list = &mut self.reading.list;
        if list.lines().count() >= MAX_LINES {
            return Err(ReadError::TooManyLines);
        }

        let command = *self
            .command
            .get_or_insert_with(|| list.add_command(&self.command_name));
        let unit = Line {
            name: shortened(&unit.name, MAX_NAME),
            group: shortened(&unit.group, MAX_NAME),
            ..unit
        };
        list.add_line(command, unit);
        Ok(())
    }

    pub fn add_adjustment(&mut self, adjustment: Adjustment) {
        self.adjustments.push(adjustment);
    }

    /// The points of all the units and adjustments so far.
    pub fn total(&self) -> Halves {
        let units = self.reading.list.totals().points.unwrap_or_default();
        let adjustments = self.adjustments.iter().map(|adjustment| adjustment.points);
        units + adjustments.sum()
    }

    /// Rounds the cost of something to the nearest half, with a warning if that changes it.
    pub fn round(&mut self, line: usize, name: &str, exact: f64) -> Result<Halves, ReadError> {
        let rounded = Halves::try_from((exact * 2.0).round() / 2.0)
            .map_err(|error| ReadError::Damaged(format!("“{name}”: {error}")))?;
        if differs(exact, rounded) {
            let message = format!("the {exact} points of {name} are rounded to {rounded}");
            self.reading.add_note(line, Severity::Warning, message);
        }
        Ok(rounded)
    }

    /// Ends the reading. Only units have costs in a list, so each adjustment goes into the cost of
    /// the dearest unit, where it distorts the least.
    pub fn finish(mut self) -> ImportedList {
        for Adjustment { line, name, points } in self.adjustments {
            let name = shortened(&name, MAX_NAME);
            let start = format!("“{name}” ({points} points) is not a unit");
            match add_to_dearest_unit(&mut self.reading.list, &name, points) {
                Some(unit) => {
                    let message = format!("{start}, so it is counted in the cost of {unit}");
                    self.reading.add_note(line, Severity::Guess, message);
                }
                None => {
                    let message = format!("{start}, and is left out");
                    self.reading.add_note(line, Severity::Warning, message);
                }
            }
        }
        self.reading
    }
}

/// Changes the cost of the dearest unit, says why in its note, and gives its name. `None` if no
/// unit can take the change.
fn add_to_dearest_unit(list: &mut ArmyList, reason: &str, points: Halves) -> Option<String> {
    let units = list.lines().filter(|line| line.count > 0);
    let id = units.max_by_key(|line| line.cost)?.id;
    let unit = list.line_mut(id)?;
    let cost = unit.cost.unwrap_or_default() + points;
    unit.cost = Some(Halves::try_from(cost.as_f64()).ok()?);

    if !unit.note.is_empty() {
        unit.note.push_str("; ");
    }
    unit.note += &format!("cost includes {reason} ({points})");
    Some(unit.label())
}

/// Whether two costs differ by more than the error of floating-point sums.
pub fn differs(exact: f64, rounded: Halves) -> bool {
    const TOLERANCE: f64 = 1e-6;
    (exact - rounded.as_f64()).abs() > TOLERANCE
}
