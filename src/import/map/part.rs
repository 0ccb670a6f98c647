//! Reads a file into the parts of a map that it holds: a table for each sheet, or the points and
//! the other shapes of GeoJSON. A part also keeps the user's choices about how it is read.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::geometry::{Geography, ShapeGroup, is_geojson};
use super::layout::{Layout, filled_cells};
use super::notes::Spot;
use super::role::{Role, TableKind};
use super::words::{Meaning, WordReading};
use crate::import::table::{self, Row, Sheet};
use crate::import::{FileKind, MAX_BYTES, ReadError, decode};
use crate::text::folded;

#[derive(Clone, Debug)]
pub struct Part {
    /// The name of the file, or `pasted cells`.
    pub source: String,
    pub content: Content,
    /// What the user has said that some words mean, by their folded forms.
    meanings: BTreeMap<String, Meaning>,
}

#[derive(Clone, Debug)]
pub enum Content {
    Table(Table),
    /// The lines and polygons of a GeoJSON file.
    Shapes(Arc<[ShapeGroup]>),
}

#[derive(Clone, Debug)]
pub struct Table {
    pub sheet: Arc<Sheet>,
    pub layout: Layout,
    /// Whether it was made of GeoJSON points, so that its rows are features and not lines.
    pub is_of_points: bool,
}

/// Reads a file that the user has said is a map. In a workbook that has any sheet of places or
/// routes, the other sheets start as left out.
pub fn read(bytes: &[u8], source: &str) -> Result<Vec<Part>, ReadError> {
    if let Some(parts) = read_geojson(bytes, source) {
        return parts;
    }
    if let Some(kind) = FileKind::of_bytes(bytes) {
        return Err(kind.into());
    }

    let mut tables: Vec<Table> = table::read(bytes)?.into_iter().map(Table::guess).collect();
    if tables.iter().any(|table| table.layout.is_convincing()) {
        for table in tables
            .iter_mut()
            .filter(|table| !table.layout.is_convincing())
        {
            table.set_kind(TableKind::LeftOut);
        }
    } else if tables
        .iter()
        .any(|table| table.layout.is_an_order_of_battle())
    {
        return Err(ReadError::NotAMap);
    }
    Ok(tables
        .into_iter()
        .map(|table| Part::new(source, Content::Table(table)))
        .collect())
}

/// Reads a file that could be anything. `None` unless it is plainly a map.
pub fn recognise(bytes: &[u8], source: &str) -> Option<Result<Vec<Part>, ReadError>> {
    read_geojson(bytes, source).or_else(|| {
        let parts = read(bytes, source).ok()?;
        let mut tables = parts.iter().filter_map(Part::table);
        tables
            .any(|table| table.layout.is_convincing())
            .then_some(Ok(parts))
    })
}

/// `None` if the file does not look like GeoJSON.
fn read_geojson(bytes: &[u8], source: &str) -> Option<Result<Vec<Part>, ReadError>> {
    if bytes.len() as u64 > MAX_BYTES || table::is_workbook(bytes) {
        return None;
    }
    let text = decode::decode(bytes).ok()?.text;
    let text = decode::without_code_fence(&text);
    is_geojson(text).then(|| parts_of(Geography::read(text, source)?, source))
}

fn parts_of(geography: Geography, source: &str) -> Result<Vec<Part>, ReadError> {
    let mut contents = Vec::new();
    if let Some(sheet) = geography.table_of_points()? {
        contents.push(Content::Table(Table {
            layout: Layout::with_heading_row(&sheet, TableKind::Places, Some(0)),
            sheet: Arc::new(sheet),
            is_of_points: true,
        }));
    }
    if !geography.groups.is_empty() {
        contents.push(Content::Shapes(geography.groups.into_values().collect()));
    }

    if contents.is_empty() {
        return Err(ReadError::Empty);
    }
    Ok(contents
        .into_iter()
        .map(|content| Part::new(source, content))
        .collect())
}

impl Table {
    fn guess(sheet: Sheet) -> Self {
        Self {
            layout: Layout::guess(&sheet),
            sheet: Arc::new(sheet),
            is_of_points: false,
        }
    }

    /// Says what the rows are, and guesses the columns again.
    pub fn set_kind(&mut self, kind: TableKind) {
        self.layout = Layout::of_kind(&self.sheet, kind, &[]);
    }

    /// Where a row is in its file.
    pub(super) fn spot(&self, row: &Row) -> Spot {
        if self.is_of_points {
            Spot::Feature(row.line)
        } else {
            Spot::Line(row.line)
        }
    }

    /// The column of words that need a meaning: the going or the ground.
    pub(super) fn column_of_words(&self) -> Option<usize> {
        let layout = &self.layout;
        layout
            .column_with(Role::Going)
            .or(layout.column_with(Role::Ground))
    }
}

impl Part {
    fn new(source: &str, content: Content) -> Self {
        Self {
            source: source.to_owned(),
            content,
            meanings: BTreeMap::new(),
        }
    }

    pub fn table(&self) -> Option<&Table> {
        match &self.content {
            Content::Table(table) => Some(table),
            Content::Shapes(_) => None,
        }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        match &mut self.content {
            Content::Table(table) => Some(table),
            Content::Shapes(_) => None,
        }
    }

    /// What tells it from the other parts of an import: its file, and its sheet if it has one.
    pub fn name(&self) -> String {
        match self.table().map_or("", |table| &table.sheet.name) {
            "" => self.source.clone(),
            sheet => format!("{}, {sheet}", self.source),
        }
    }

    /// The rows or the points in it, as a measure of the work of reading it.
    pub fn size(&self) -> usize {
        match &self.content {
            Content::Table(table) => table.sheet.rows.len(),
            Content::Shapes(groups) => {
                let shapes = groups.iter().flat_map(|group| &group.shapes);
                shapes.flat_map(|shape| &shape.lines).map(Vec::len).sum()
            }
        }
    }

    /// Says what one of the part's words means.
    pub fn choose(&mut self, word: &str, meaning: Meaning) {
        self.meanings.insert(folded(word), meaning);
    }

    /// Each different word in the part and how it is read. For shapes there is one for each group,
    /// in order.
    pub fn words(&self) -> Vec<WordReading> {
        let reading = |word: &str, count, guess: Option<Meaning>, options: Vec<Meaning>| {
            let chosen = self
                .meanings
                .get(&folded(word))
                .filter(|chosen| options.contains(chosen));
            WordReading {
                word: word.to_owned(),
                count,
                meaning: chosen.copied().or(guess),
                options,
            }
        };

        let table = match &self.content {
            Content::Table(table) => table,
            Content::Shapes(groups) => {
                let of_group = |group: &ShapeGroup| {
                    let options = if group.are_polygons {
                        Meaning::for_polygons()
                    } else {
                        Meaning::for_lines()
                    };
                    reading(&group.label, group.shapes.len(), Some(group.guess), options)
                };
                return groups.iter().map(of_group).collect();
            }
        };

        let mut counts: IndexMap<String, (&str, usize)> = IndexMap::new();
        if let Some(column) = table.column_of_words() {
            let heading = &table.layout.columns[column].heading;
            let cells = filled_cells(table.layout.body(&table.sheet), column);
            for cell in cells.into_iter().filter(|cell| cell != heading) {
                counts.entry(folded(cell)).or_insert((cell, 0)).1 += 1;
            }
        }
        let of_word = |(word, count)| match table.layout.kind {
            TableKind::Routes => {
                reading(word, count, Meaning::of_going(word), Meaning::for_goings())
            }
            _ => reading(
                word,
                count,
                Meaning::of_ground(word),
                Meaning::for_grounds(),
            ),
        };
        counts.into_values().map(of_word).collect()
    }
}
