//! A chronicle as a sequence of blocks, such as headings, tables and maps, which the `html` and
//! `pdf` modules each lay out in their own way.

use crate::campaign::{Campaign, State};
use crate::report::ReportError;
use crate::report::chart::MoraleChart;
use crate::report::sketch::MapSketch;
use crate::text::grouped;

/// The most rows in all of a chronicle's tables, which would fill about 30,000 pages.
const MAX_ROWS: usize = 1_000_000;

pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
    row_count: usize,
}

pub enum Block {
    /// The title of a chapter.
    Chapter(String),
    /// A heading inside a chapter, with a remark set to its right.
    Heading {
        title: String,
        remark: String,
    },
    Paragraph(String),
    Table(Vec<Row>),
    Map(Box<MapSketch>),
    /// The campaign's map on each of its days, to step through. Only a web page can show it.
    Days(Box<Campaign>),
    Chart(Box<MoraleChart>),
}

/// A row of a table: a short label, such as a date or a name, and what there is to say about it.
pub struct Row {
    pub label: String,
    pub text: String,
}

impl Row {
    pub fn new(label: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            text: text.into(),
        }
    }
}

impl Document {
    pub fn new(title: String) -> Self {
        Self {
            title,
            blocks: Vec::new(),
            row_count: 0,
        }
    }

    /// Fails if the document has grown past the limit.
    pub fn require_within_limit(&self) -> Result<(), ReportError> {
        if self.row_count > MAX_ROWS {
            let limit = grouped(MAX_ROWS as u64);
            return Err(ReportError::new(format!(
                "it has more than the limit of {limit} rows; leave out the unit histories, or the \
                 details of the battles"
            )));
        }
        Ok(())
    }

    pub fn add_chapter(&mut self, title: impl Into<String>) {
        self.blocks.push(Block::Chapter(title.into()));
    }

    pub fn add_heading(&mut self, title: String, remark: String) {
        self.blocks.push(Block::Heading { title, remark });
    }

    pub fn add_paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    /// Adds the map as it stood in some state. It shares what it can with the map before it.
    pub fn add_map(&mut self, state: &State) {
        let earlier = self.blocks.iter().rev().find_map(|block| match block {
            Block::Map(sketch) => Some(sketch),
            _ => None,
        });
        let sketch = earlier.map_or_else(|| MapSketch::of(state), |earlier| earlier.next(state));
        self.blocks.push(Block::Map(Box::new(sketch)));
    }

    /// Adds a table, unless it has no rows.
    pub fn add_table(&mut self, rows: impl IntoIterator<Item = Row>) {
        let rows: Vec<Row> = rows.into_iter().collect();
        self.row_count += rows.len();
        if !rows.is_empty() {
            self.blocks.push(Block::Table(rows));
        }
    }
}
