//! Imports an order of battle: a table with a row for each unit or character.
//!
//! A [`Layout`] says what each column means. A [`Preview`] reads the rows through it, and gives
//! what would be added to the roster, with faults and remarks for the user. If there is any fault,
//! the caller imports nothing.

mod amount;
mod builder;
mod cells;
mod fill_down;
mod formation_size;
pub mod indented;
mod layout;
mod quality;
mod role;
mod side_by_side;
mod structure;
#[cfg(test)]
mod tests;
mod totals;

use std::collections::HashSet;

use indexmap::IndexMap;

pub use builder::Record;
pub use layout::{Layout, NoSuchHeading, RowKind, has_known_headings, likeliest_sheet};
pub use role::{DERIVED, Role};
pub use side_by_side::stack_armies;
pub use structure::Judgement;

use super::limits::MAX_ROWS;
use super::table::{Row, Sheet, heading_key, is_dash};
use crate::campaign::command::NewForce;
use crate::campaign::deployment::Posting;
use crate::campaign::fact::Additions;
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::MAX_FORCES;
use crate::campaign::{Command, Date, IdAllocator, State};

use crate::text::{counted, folded, listed, shortened};
use builder::{Added, Builder};
use cells::{Cells, RowFault, RowResult};
use structure::Clue;

/// Something that stops the import.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("no column gives the {0}")]
    Unmapped(&'static str),
    #[error("there are no rows below the headings")]
    NoRows,
    #[error("it has more than the limit of {MAX_ROWS} rows")]
    TooManyRows,
    #[error(
        "two columns are headed “{0}”, as if two armies stood side by side; give both the same \
         headings, or leave one of those columns out"
    )]
    SideBySide(String),
    #[error(
        "every number under “{0}” ends in three zeros after a mark, which could be thousands or \
         decimals; remove the marks"
    )]
    AmbiguousMarks(String),
    #[error(
        "it would make more than the limit of {MAX_FORCES} forces; leave out the column of places"
    )]
    TooManyForces,
    #[error(
        "most of these units are on the roster already; take out their rows, or choose to add them \
         again"
    )]
    ImportedBefore,
    #[error("line {line}: {fault}")]
    Row { line: usize, fault: RowFault },
}

/// Something that the user should know, though the import can go ahead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Remark {
    #[error("the text is not UTF-8, and was read as {0}; check any accents")]
    Encoding(&'static str),
    #[error(
        "{0} of these have the name and formation of a unit already on the roster, and are added \
         beside it"
    )]
    Repeats(usize),
    #[error("the map has no places yet, so the forces wait off it until their places are imported")]
    NoMapYet,
    #[error("new sides, which hold no places; check their spelling against the map’s: {0}")]
    NewSides(String),
    #[error("strength is the sum of {0}")]
    Summed(String),
    #[error("left out: {0}")]
    LeftOut(String),
    #[error("line {0} is above the headings, and is left out")]
    AboveHeadings(usize),
    #[error("a blank cell under {0} is read as the name above it")]
    FilledDown(String),
    #[error("kept as your own columns: {0}")]
    OwnColumns(String),
    #[error(
        "line {0} has a date or a time for a name, which a spreadsheet may have made of “1/24”"
    )]
    DateAsName(usize),
    #[error("line {0} holds no unit, and is left out")]
    NoUnit(usize),
    #[error("line {0} gives no strength, so its unit has none")]
    NoStrength(usize),
}

/// What a table would add to a campaign, and what is wrong with it or worth knowing.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub additions: Additions,
    /// The forces that the units make, if the table says where they start.
    pub forces: Vec<NewForce>,
    pub faults: Vec<Fault>,
    pub remarks: Vec<Remark>,
    /// The rows that could be read in several ways, in order.
    pub judgements: Vec<Judgement>,
    /// Whether any blank side or formation could stand for the one above it.
    pub has_blanks_to_fill: bool,
    /// Whether most of the units are on the roster already, as if the table had been imported.
    pub is_mostly_repeats: bool,
}

/// The side to suggest for rows that name none: the campaign's only side, if it has just one.
pub fn default_side(state: &State) -> String {
    match state.current_sides().collect::<Vec<_>>()[..] {
        [only] => only.name.clone(),
        _ => "Unassigned".to_owned(),
    }
}

impl Preview {
    /// Reads every row of a sheet. Rows that name no side go to `side`, and new ids come from
    /// `ids`.
    pub fn new(
        sheet: &Sheet,
        layout: &Layout,
        side: &str,
        state: &State,
        ids: IdAllocator,
    ) -> Self {
        let mut preview = Self {
            remarks: layout_remarks(sheet, layout),
            ..Self::default()
        };
        let (indexes, mut rows) = preview.rows_to_read(sheet, layout);
        let filled_columns = fill_down::fill_down(&mut rows, layout);
        preview.has_blanks_to_fill = !filled_columns.is_empty();
        if preview.has_blanks_to_fill && layout.fills_blanks {
            preview
                .remarks
                .push(Remark::FilledDown(listed(filled_columns)));
        }

        let rows: Vec<Cells> = rows.iter().map(|row| Cells { row, layout }).collect();
        preview.faults = layout_faults(layout, &rows);
        if !preview.faults.is_empty() {
            return preview;
        }

        let mut builder = Builder::new(state, ids, side, &rows);
        for index in layout.columns_with(Role::Own) {
            builder.find_or_add_column(&layout.columns[index].heading);
        }

        let chosen_kinds = indexes
            .iter()
            .map(|index| layout.chosen_kinds.get(index).copied());
        let choices: Vec<_> = rows.iter().copied().zip(chosen_kinds).collect();
        let readings = structure::read(&choices, sheet.is_an_indented_list);
        for ((&row, reading), index) in rows.iter().zip(readings).zip(indexes) {
            let kind = if reading.is_formation {
                RowKind::Formation
            } else {
                RowKind::Unit
            };
            if let Some(clue) = reading.clue {
                preview.judge(index, row, clue, kind);
            }
            let headings: Vec<String> = reading
                .within
                .iter()
                .map(|&heading| rows[heading].text(Role::Name))
                .collect();
            let outcome = add_row(&mut builder, row, kind, &headings);
            preview.report(row, outcome, reading.clue.is_some());
        }
        preview.judgements.sort_by_key(|judgement| judgement.index);
        let (additions, postings) = builder.finish();
        preview.additions = additions;
        preview.make_forces(&postings, state);

        let repeats = count_repeats(&preview.additions, state);
        preview.is_mostly_repeats = repeats * 2 > preview.additions.units.len();
        if preview.is_mostly_repeats && !layout.adds_repeats {
            preview.faults.push(Fault::ImportedBefore);
        } else if repeats > 0 {
            preview.remarks.insert(0, Remark::Repeats(repeats));
        }
        preview
    }

    /// Groups the units that have places into forces.
    fn make_forces(&mut self, postings: &[Posting], state: &State) {
        if postings.is_empty() {
            return;
        }
        if let Some(after) = state.with_fact(&self.additions.clone().into()) {
            self.forces = after.forces_for(postings);
        }

        if state.theatre.forces.len() + self.forces.len() > MAX_FORCES {
            self.faults.push(Fault::TooManyForces);
        }
        if state.theatre.places.is_empty() {
            self.remarks.insert(0, Remark::NoMapYet);
        } else if state.current_sides().next().is_some() && !self.additions.sides.is_empty() {
            let names = listed(self.additions.sides.iter().map(|side| &side.name));
            self.remarks
                .insert(0, Remark::NewSides(shortened(&names, 200)));
        }
    }

    /// The command that makes the import, as one step. `source` is the name of the file.
    pub fn command(&self, source: Option<String>) -> Command {
        let additions = Command::from(Additions {
            source,
            ..self.additions.clone()
        });
        if self.forces.is_empty() {
            return additions;
        }
        let forces = self.forces.iter().cloned().map(Command::from);
        Command::Several(std::iter::once(additions).chain(forces).collect())
    }

    /// The rows that are not left out, and the index of each in the sheet.
    fn rows_to_read(&mut self, sheet: &Sheet, layout: &Layout) -> (Vec<usize>, Vec<Row>) {
        let mut kept = Vec::new();
        let mut strengths = Vec::new();
        for (index, row) in sheet.rows.iter().enumerate().skip(layout.first_row) {
            let cells = Cells { row, layout };
            let chosen = layout.chosen_kinds.get(&index).copied();
            let first = Cells {
                row: &sheet.rows[layout.first_row],
                layout,
            };
            let total = totals::clue(cells, first, &strengths);

            if chosen == Some(RowKind::LeftOut) || (chosen.is_none() && total.is_some()) {
                let clue = total.unwrap_or(Clue::Chosen);
                self.judge(index, cells, clue, RowKind::LeftOut);
            } else if holds_no_unit(cells, index == layout.first_row) {
                self.remarks.push(Remark::NoUnit(row.line));
            } else {
                kept.push((index, row.clone()));
                let strength = cells.strength_or_zero();
                if strength > 0 {
                    strengths.push(strength);
                }
            }
        }
        kept.into_iter().unzip()
    }

    fn judge(&mut self, index: usize, cells: Cells, clue: Clue, kind: RowKind) {
        let mut name = cells.text(Role::Name);
        if name.is_empty() {
            name = cells.row.filled().next().unwrap_or_default().to_owned();
        }
        self.judgements.push(Judgement {
            index,
            line: cells.row.line,
            name: shortened(&name, 40),
            clue,
            kind,
        });
    }

    /// Notes what came of adding a row. One that `is_judged` has been mentioned already.
    fn report(&mut self, row: Cells, outcome: RowResult<Added>, is_judged: bool) {
        let line = row.row.line;
        match outcome {
            Err(fault) => self.faults.push(Fault::Row { line, fault }),
            Ok(Added::UnitWithoutStrength) if !is_judged => {
                self.remarks.push(Remark::NoStrength(line))
            }
            Ok(_) if is_a_date_or_time(&row.text(Role::Name)) => {
                self.remarks.push(Remark::DateAsName(line))
            }
            Ok(_) => {}
        }
    }

    /// What would be added, in a line: `159 units, 134,822 men, 232 guns`.
    pub fn summary(&self) -> String {
        const MAX_TOTALS_SHOWN: usize = 5;
        let Additions {
            units, characters, ..
        } = &self.additions;

        let mut totals: IndexMap<String, Headcount> = IndexMap::new();
        for unit in units {
            *totals.entry(unit.profile.measure.to_string()).or_default() += unit.strength;
        }
        for count in units.iter().flat_map(|unit| &unit.counts) {
            *totals.entry(count.name.clone()).or_default() += count.strength;
        }

        let mut parts = vec![counted(units.len(), "unit")];
        if !characters.is_empty() {
            parts.push(counted(characters.len(), "character"));
        }
        for (noun, total) in totals.iter().take(MAX_TOTALS_SHOWN) {
            parts.push(format!("{total} {noun}"));
        }
        if !self.forces.is_empty() {
            parts.push(format!("in {}", counted(self.forces.len(), "force")));
        }
        let players = self
            .forces
            .iter()
            .map(|force| folded(&force.details.player));
        match players
            .filter(|player| !player.is_empty())
            .collect::<HashSet<_>>()
            .len()
        {
            0 => parts.join(", "),
            players => format!("{} for {}", parts.join(", "), counted(players, "player")),
        }
    }
}

fn add_row(
    builder: &mut Builder,
    row: Cells,
    kind: RowKind,
    headings: &[String],
) -> RowResult<Added> {
    let surplus = row.row.cells.len().saturating_sub(row.layout.columns.len());
    if surplus > 0 {
        return Err(RowFault::TooManyCells(counted(surplus, "cell")));
    }
    row.check_formulas()?;

    if kind == RowKind::Formation {
        builder.add_formation(row, headings)
    } else {
        builder.add(row, headings)
    }
}

/// Counts the new units that have the same name and formation as a unit already on the roster.
fn count_repeats(additions: &Additions, state: &State) -> usize {
    let known: HashSet<_> = state
        .current_units()
        .map(|unit| (unit.parent, &unit.profile.name))
        .collect();
    additions
        .units
        .iter()
        .filter(|unit| known.contains(&(unit.parent, &unit.profile.name)))
        .count()
}

/// Remarks on the sheet as a whole: its encoding, and the columns and rows that go unread.
fn layout_remarks(sheet: &Sheet, layout: &Layout) -> Vec<Remark> {
    let heading = |index: usize| layout.columns[index].heading.as_str();
    let mut remarks = Vec::new();
    if let Some(encoding) = sheet.guessed_encoding {
        remarks.push(Remark::Encoding(encoding));
    }

    let strengths: Vec<&str> = layout.columns_with(Role::Strength).map(heading).collect();
    if strengths.len() > 1 {
        remarks.push(Remark::Summed(listed(strengths)));
    }

    let own: Vec<&str> = layout.columns_with(Role::Own).map(heading).collect();
    if !own.is_empty() && !layout.has(Role::Record) {
        remarks.push(Remark::OwnColumns(listed(own)));
    }

    let body = sheet.rows.get(layout.first_row..).unwrap_or_default();
    let has_data = |&index: &usize| body.iter().any(|row| !row.cell(index).is_empty());
    let left_out: Vec<&str> = layout
        .columns_with(Role::Ignored)
        .filter(has_data)
        .map(heading)
        .filter(|heading| !DERIVED.contains(heading))
        .collect();
    if !left_out.is_empty() {
        remarks.push(Remark::LeftOut(listed(left_out)));
    }

    // A title has few cells. A row with more than half of them filled may have been a unit.
    for row in sheet.rows.iter().take(layout.first_row.saturating_sub(1)) {
        if row.filled().count() * 2 > layout.columns.len() {
            remarks.push(Remark::AboveHeadings(row.line));
        }
    }
    remarks
}

/// The faults that stop any row from being read.
fn layout_faults(layout: &Layout, rows: &[Cells]) -> Vec<Fault> {
    let mut faults = Vec::new();
    if !layout.has(Role::Name) {
        faults.push(Fault::Unmapped("name"));
    }
    if !layout.has(Role::Strength) && !layout.has(Role::Establishment) && !are_all_batteries(rows) {
        faults.push(Fault::Unmapped("strength"));
    }
    if rows.is_empty() {
        faults.push(Fault::NoRows);
    }
    if rows.len() > MAX_ROWS {
        faults.push(Fault::TooManyRows);
    }

    for index in layout
        .columns_with(Role::Strength)
        .chain(layout.columns_with(Role::Name))
    {
        let heading = &layout.columns[index].heading;
        let is_twin =
            |other: usize| heading_key(&layout.columns[other].heading) == heading_key(heading);
        if !layout.has(Role::Record) && layout.columns_with(Role::Own).any(is_twin) {
            faults.push(Fault::SideBySide(heading.clone()));
            break;
        }
    }

    for index in layout
        .columns_with(Role::Strength)
        .chain(layout.columns_with(Role::Establishment))
    {
        if has_ambiguous_marks(rows, index) {
            faults.push(Fault::AmbiguousMarks(layout.columns[index].heading.clone()));
        }
    }
    faults
}

/// Whether a table needs no column of strengths: every row has guns or the like, and no other
/// column has numbers that might be its men.
fn are_all_batteries(rows: &[Cells]) -> bool {
    let is_a_battery = |row: &Cells| {
        row.counts().is_ok_and(|counts| !counts.is_empty())
            && row
                .user_values()
                .all(|(_, cell)| cell.parse::<amount::Amount>().is_err())
    };
    !rows.is_empty() && rows.iter().all(is_a_battery)
}

/// Whether a name is what a spreadsheet makes of text that it takes for a date or a time.
fn is_a_date_or_time(name: &str) -> bool {
    let is_only_digits_and =
        |mark: char| name.contains(mark) && name.chars().all(|c| c.is_ascii_digit() || c == mark);
    is_only_digits_and(':') || (is_only_digits_and('-') && name.parse::<Date>().is_ok())
}

/// Whether every number in a column is like `96.000`, which could be 96 or 96 thousand.
fn has_ambiguous_marks(rows: &[Cells], column: usize) -> bool {
    let mut cells = rows
        .iter()
        .map(|cells| cells.row.cell(column))
        .filter(|cell| !cell.is_empty())
        .peekable();
    cells.peek().is_some()
        && cells.all(|cell| cell.ends_with(".000") && cell.matches('.').count() == 1)
}

/// Whether a row is a ruled line, repeated headings, a comment, or a row of units of measure just
/// under the headings.
fn holds_no_unit(cells: Cells, is_first: bool) -> bool {
    let Cells { row, layout } = cells;

    let has_digits = |row: &Row| {
        row.filled()
            .any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
    };
    let repeats_headings = layout
        .columns
        .iter()
        .enumerate()
        .all(|(index, column)| heading_key(row.cell(index)) == heading_key(&column.heading));
    let is_comment = row.cells.len() == 1 && row.cell(0).starts_with("# ");

    row.filled().all(is_dash)
        || repeats_headings
        || is_comment
        || (is_first && cells.names_nothing() && !has_digits(row))
}
