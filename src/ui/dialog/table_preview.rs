//! The parts that the dialogs for importing a roster and a map have in common: where the table
//! comes from, where its headings are, what each column holds, and what is wrong with it.

use std::fmt;

use iced::widget::{Column, Row, Text, column, container, row};
use iced::{Center, Element, Fill};

use crate::import::table::{self, Sheet};
use crate::text::{counted, shortened};
use crate::ui::widget::{
    bold, divider, drop_down, muted, one_line, scrolling, secondary_button, small, text_field,
};

pub const PATH_FIELD: &str = "import-path";

const MOST_NOTES_SHOWN: usize = 50;

/// What the user did in the row that says where a table comes from.
#[derive(Clone, Debug)]
pub enum SourceMessage {
    Path(String),
    /// Read the file whose path has been typed.
    Read,
    Browse,
    Paste,
}

/// A field for a path, and the buttons that read a file or the clipboard.
pub fn source_row<'a>(placeholder: &str, path: &str) -> Element<'a, SourceMessage> {
    let path = text_field(placeholder, path, SourceMessage::Path)
        .id(PATH_FIELD)
        .on_submit(SourceMessage::Read);
    row![
        path,
        secondary_button("Read", SourceMessage::Read),
        secondary_button("Browse…", SourceMessage::Browse),
        secondary_button("Paste cells", SourceMessage::Paste)
    ]
    .spacing(8)
    .into()
}

/// Which row of the sheet holds the headings, as an option in a drop-down list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Headings {
    None,
    /// `index` counts the rows that have something in them, and `line` is as the user counts.
    Row {
        index: usize,
        line: usize,
    },
}

impl Headings {
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Row { index, .. } => Some(index),
            Self::None => None,
        }
    }
}

impl fmt::Display for Headings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row { line, .. } => write!(f, "Headings on line {line}"),
            Self::None => write!(f, "No headings"),
        }
    }
}

/// The choice of where the headings are. `first_row` is the index of the row below them.
pub fn headings_choice<'a, Message: Clone + 'a>(
    sheet: &Sheet,
    first_row: usize,
    on_choose: fn(Headings) -> Message,
) -> Element<'a, Message> {
    let mut options = vec![Headings::None];
    for (index, row) in sheet.rows.iter().take(first_row.max(10)).enumerate() {
        options.push(Headings::Row {
            index,
            line: row.line,
        });
    }
    let chosen = options.get(first_row).copied();
    drop_down(options, chosen, on_choose).into()
}

/// A few of a column's cells, to show what it holds.
pub fn examples(body: &[table::Row], column: usize) -> String {
    let cells = body.iter().take(200).map(|row| row.cell(column));
    let cells = cells
        .filter(|cell| !cell.is_empty() && *cell != "0")
        .take(3);
    shortened(&cells.collect::<Vec<_>>().join(", "), 40)
}

/// A row that names something in the table, with a line about it and a choice of what it means.
pub fn choice_row<'a, Message: 'a>(
    name: String,
    about: String,
    is_left_out: bool,
    choice: impl Into<Element<'a, Message>>,
) -> Element<'a, Message> {
    let name = if is_left_out { muted(name) } else { bold(name) };
    let about = column![one_line(name, Fill), one_line(small(about), Fill)];
    let cells: Row<_> = row![about.width(Fill), container(choice).width(178)];
    column![
        cells
            .spacing(8)
            .padding(iced::padding::all(4).left(10).right(14))
            .align_y(Center),
        divider()
    ]
    .into()
}

/// The heading of a preview: what would be added, or how many faults stop that.
pub fn headline<'a>(summary: String, faults: usize) -> Text<'a> {
    match faults {
        0 => bold(summary),
        count => bold(format!(
            "{} to mend first; nothing is imported until then",
            counted(count, "thing")
        )),
    }
}

/// The first faults and remarks, which scroll if there are many.
pub fn notes<'a, Message: 'a>(notes: impl Iterator<Item = Text<'a>>) -> Element<'a, Message> {
    let notes = Column::with_children(notes.take(MOST_NOTES_SHOWN).map(Element::from));
    container(scrolling(notes.spacing(3).width(Fill)))
        .max_height(110)
        .into()
}
