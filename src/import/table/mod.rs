//! Reads any table as rows of text: CSV, TSV, pasted cells, or an Excel or OpenDocument workbook.
//! The importers of rosters and army lists call [`read`], and then decide what the columns mean.

mod delimited;
mod extent;
mod old_excel;
mod workbook;

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::file_kind::OLD_OFFICE;
use super::limits::{MAX_COLUMNS, MAX_ROWS, TITLE_ROWS};
use super::{MAX_BYTES, ReadError, archive, decode};
use crate::text::folded;

/// Text that starts with one of these is a formula to a spreadsheet, unless an apostrophe goes
/// first.
pub const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// A row that has at least one filled cell. Empty cells at its end are dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The row's number as an editor or a spreadsheet shows it, from 1.
    pub line: usize,
    pub cells: Vec<String>,
    /// How many spaces stood before the text of its first filled cell.
    pub indent: usize,
    /// The columns in which a workbook merges its cell with the one above.
    pub merged_with_above: Vec<usize>,
}

/// One sheet of a workbook, or the whole of a text file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// Empty unless the file is a workbook.
    pub name: String,
    pub rows: Vec<Row>,
    /// The encoding of a text file, where it had to be guessed.
    pub guessed_encoding: Option<&'static str>,
    /// Whether it was made from an indented list, whose rows were given headings on a line 0.
    pub is_an_indented_list: bool,
}

impl Row {
    /// The text in a column, or nothing if the row does not reach so far.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn set_cell(&mut self, column: usize, text: String) {
        self.cells
            .resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = text;
    }

    /// Adds a cell at the start, and moves the others along.
    pub fn insert_first_cell(&mut self, text: &str) {
        self.cells.insert(0, text.to_owned());
        for column in &mut self.merged_with_above {
            *column += 1;
        }
    }

    /// A row of only these columns.
    pub fn part(&self, columns: Range<usize>) -> Self {
        let mut cells: Vec<String> = columns
            .clone()
            .map(|column| self.cell(column).to_owned())
            .collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let merged = self
            .merged_with_above
            .iter()
            .filter(|column| columns.contains(column));
        Self {
            line: self.line,
            cells,
            indent: 0,
            merged_with_above: merged.map(|column| column - columns.start).collect(),
        }
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }
}

impl Sheet {
    /// The heading of each column, from the row at this index. A column that has none is called
    /// `Column 3` or the like.
    pub fn headings(&self, heading_row: Option<usize>) -> Vec<String> {
        let headings = heading_row.and_then(|index| self.rows.get(index));
        let widest_row = || self.rows.iter().map(|row| row.cells.len()).max();
        let width = headings.map(|row| row.cells.len()).or_else(widest_row);

        let heading = |index| match headings.map_or("", |row| row.cell(index)) {
            "" => format!("Column {}", index + 1),
            heading => heading.replace('\n', " "),
        };
        (0..width.unwrap_or(0)).map(heading).collect()
    }

    /// Cleans a row's cells and adds the row, unless it is empty.
    pub(super) fn push(
        &mut self,
        line: usize,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), ReadError> {
        let mut indent = None;
        let mut all = cells.into_iter().map(|cell| {
            let cell = cell.as_ref();
            if !cell.trim().is_empty() {
                indent.get_or_insert(leading_spaces(cell));
            }
            cleaned(cell)
        });
        let mut cells: Vec<String> = all.by_ref().take(MAX_COLUMNS).collect();
        if all.any(|cell| !cell.is_empty()) {
            return Err(ReadError::TooManyColumns(line));
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            self.rows.push(Row {
                line,
                cells,
                indent: indent.unwrap_or(0),
                merged_with_above: Vec::new(),
            });
        }
        if self.rows.len() > MAX_ROWS + TITLE_ROWS {
            Err(ReadError::TooManyRows)
        } else {
            Ok(())
        }
    }
}

fn leading_spaces(text: &str) -> usize {
    text.chars()
        .take_while(|&c| c.is_whitespace() && c != '\t')
        .count()
}

/// Removes what cannot be seen in a cell: padding, odd spaces, control codes, and the apostrophe
/// that stops a spreadsheet from taking the text for a formula.
fn cleaned(cell: &str) -> String {
    let visible = cell.nfc().filter_map(|c| match c {
        '\n' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        '\u{200b}' | '\u{feff}' => None,
        _ => (!c.is_control()).then_some(c),
    });
    let text: String = visible.collect();
    let text = text.trim();
    text.strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_STARTS))
        .unwrap_or(text)
        .to_owned()
}

/// The form in which headings are compared: without case, accents, spaces or punctuation.
pub fn heading_key(heading: &str) -> String {
    folded(heading)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

/// Whether a cell is empty, or holds only the dashes that people type to mean "nothing".
pub fn is_dash(cell: &str) -> bool {
    cell.chars().all(|c| "-–—: ".contains(c))
}

/// Whether a cell holds what a spreadsheet shows when its formula fails.
pub fn is_an_error(cell: &str) -> bool {
    const ERRORS: [&str; 10] = [
        "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#DATA!",
        "#ERROR!",
    ];
    ERRORS.contains(&cell)
}

/// Whether a file starts as a spreadsheet's does, in either the zipped or the old Excel format.
pub fn is_workbook(bytes: &[u8]) -> bool {
    archive::is_zip(bytes) || bytes.starts_with(OLD_OFFICE)
}

/// Reads the sheets of a file that have anything in them. The kind of file is recognised from its
/// bytes, not its name.
pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }

    let mut sheets = if archive::is_zip(bytes) {
        archive::check_unpacked_size(bytes)?;
        if let Some(content) = archive::unpack_file(bytes, &["content.xml"])? {
            extent::check(&content)?;
        }
        workbook::read(bytes)?
    } else if is_workbook(bytes) {
        old_excel::check(bytes)?;
        workbook::read(bytes)?
    } else {
        let text = decode::decode(bytes)?;
        vec![Sheet {
            guessed_encoding: text.guessed_encoding,
            ..delimited::read(&text.text)?
        }]
    };
    sheets.retain(|sheet| !sheet.rows.is_empty());

    if sheets.is_empty() {
        Err(ReadError::Empty)
    } else {
        Ok(sheets)
    }
}
