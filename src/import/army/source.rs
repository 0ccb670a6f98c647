//! Recognises what kind of army list a file holds, from its bytes and not its name, and passes it
//! to the right reader. Every import of a list starts with [`Source::recognise`].

use super::dba::DbaText;
use super::markup::{self, Element, XmlDocument};
use super::priced::PricedText;
use super::reading::ImportedList;
use super::setting::Setting;
use super::spelling::mentions;
use super::token::{LONGEST_LINE, TextLine, numbered_lines, tokenise};
use super::typed::{self, read_typed};
use super::{battlescribe, catalogue, list_editor, old_world, sheet};
use crate::army::Catalogue;
use crate::import::limits::{MAX_BYTES, MAX_TYPED_LINES};
use crate::import::roster::{self, indented};
use crate::import::table::{self, Sheet};
use crate::import::{FileKind, ReadError, archive, decode};
use crate::store::list_file;

/// What a file turned out to hold.
#[derive(Clone, Debug)]
pub enum Source {
    /// A typed list, kept as text so that the user can correct it and have it read again.
    Typed(String),
    /// Lists in any other form, already read.
    Lists(Vec<ImportedList>),
    /// The text of a catalogue, the menu of troops from which a list is chosen.
    Catalogue(String),
    /// A table with no DBM troops in it, which may be an order of battle for the roster.
    Table(Vec<Sheet>),
}

impl Source {
    /// Recognises a file. `catalogues` are those that a list in it may name.
    pub fn recognise(bytes: &[u8], catalogues: &[Catalogue]) -> Result<Self, ReadError> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        if let Some(kind) = FileKind::of_bytes(bytes) {
            return Err(kind.into());
        }

        let zipped_roster = if archive::is_zip(bytes) {
            archive::unpack_file(bytes, &[".ros", ".json"])?
        } else {
            None
        };
        if zipped_roster.is_none() && table::is_workbook(bytes) {
            return Self::from_sheets(table::read(bytes)?, catalogues);
        }

        let text = decode::decode(zipped_roster.as_deref().unwrap_or(bytes))?.text;
        let body = decode::without_code_fence(&text);
        match body.chars().next() {
            None => Err(ReadError::Empty),
            Some('<') => Self::from_xml(body, catalogues),
            Some('{') => Self::from_json(body),
            Some('[') if body[1..].trim_start().starts_with('{') => Self::from_json(body),
            _ if catalogue::is_catalogue(&text) => Ok(Self::Catalogue(text)),
            _ => Self::from_text(text, table::read(bytes), catalogues),
        }
    }

    fn from_xml(text: &str, catalogues: &[Catalogue]) -> Result<Self, ReadError> {
        if let Some(kind) = FileKind::of_markup(text) {
            return Err(kind.into());
        }

        let document = XmlDocument::parse(text)?;
        match document.root_name() {
            "roster" => Ok(Self::Lists(vec![battlescribe::read(document.root())?])),
            "army" => read_lines(list_editor::to_typed_lines(document.root()), catalogues)
                .map(Self::Lists),
            _ => Err(ReadError::UnknownMarkup("XML")),
        }
    }

    fn from_json(text: &str) -> Result<Self, ReadError> {
        if list_file::is_list(text) {
            let list = list_file::decode(text.as_bytes())?;
            return Ok(Self::Lists(vec![ImportedList::without_notes(list)]));
        }
        // A campaign is a series of JSON values, which would not parse as one.
        let first_field = text.trim_start_matches(|c: char| c == '{' || c.is_whitespace());
        if first_field.starts_with("\"adjutant\"") {
            return Err(FileKind::OwnFile.into());
        }

        let json = markup::parse_json(text)?;
        if let Some(roster) = json.get("roster") {
            return Ok(Self::Lists(vec![battlescribe::read(Element::Json(
                roster,
            ))?]));
        }
        // Old World Builder's backup is an array of lists.
        let lists = json
            .as_array()
            .map_or(std::slice::from_ref(&json), Vec::as_slice);
        if lists.iter().all(old_world::is_list) {
            let readings: Result<_, _> = lists.iter().map(old_world::read).collect();
            return readings.map(Self::Lists);
        }
        Err(FileKind::of_json(&json).map_or(ReadError::UnknownMarkup("JSON"), ReadError::from))
    }

    fn from_sheet(sheet: &Sheet, catalogues: &[Catalogue]) -> Result<Self, ReadError> {
        let sheet::TypedSheet { lines, notes } = sheet::to_typed_lines(sheet);
        let mut readings = read_lines(lines, catalogues)?;
        if let Some(first) = readings.first_mut() {
            first.notes.extend(notes);
        }
        Ok(Self::Lists(readings))
    }

    /// Reads the first sheet with a list's headings, or else the first with typed troops in it.
    fn from_sheets(sheets: Vec<Sheet>, catalogues: &[Catalogue]) -> Result<Self, ReadError> {
        let is_typed = |sheet: &&Sheet| {
            let lines = sheet::to_typed_lines(sheet).lines;
            has_many_troop_types(lines.iter().map(|line| line.text.as_str()))
        };
        let list = sheets
            .iter()
            .find(|sheet| sheet::is_list(sheet))
            .or_else(|| sheets.iter().find(is_typed));
        match list {
            Some(sheet) => Self::from_sheet(sheet, catalogues),
            None => Ok(Self::Table(sheets)),
        }
    }

    /// Decides between a typed list and CSV. `as_table` is the result of reading the text as CSV.
    fn from_text(
        text: String,
        as_table: Result<Vec<Sheet>, ReadError>,
        catalogues: &[Catalogue],
    ) -> Result<Self, ReadError> {
        let is_typed =
            has_many_troop_types(text.lines()) || names_its_rules(&text) || is_priced_or_dba(&text);
        let has_headings = is_a_table_with_headings(&as_table);
        if !is_typed
            && !has_headings
            && !mentions_points(&text)
            && let Some(sheet) = indented::read(&text)?
        {
            return Ok(Self::Table(vec![sheet]));
        }
        match as_table {
            Ok(sheets) if sheets.iter().any(sheet::is_list) => {
                Self::from_sheets(sheets, catalogues)
            }
            Ok(sheets) if !is_typed && (has_headings || sheets.iter().any(is_mostly_columns)) => {
                Ok(Self::Table(sheets))
            }
            Err(error) if !is_typed => Err(error),
            _ if text.lines().count() > MAX_TYPED_LINES => Err(ReadError::TooLong),
            _ => Ok(Self::Typed(text)),
        }
    }

    /// The armies in the file. It is an error if none of them has any troops.
    pub fn into_armies(self, catalogues: &[Catalogue]) -> Result<Vec<ImportedList>, ReadError> {
        let readings = match self {
            Self::Typed(text) => read_typed(&text, catalogues),
            Self::Lists(readings) => readings,
            Self::Catalogue(_) | Self::Table(_) => return Err(ReadError::NoArmy),
        };
        if readings
            .iter()
            .any(|reading| reading.list.lines().next().is_some())
        {
            return Ok(readings);
        }

        let first_note = readings.iter().find_map(|reading| reading.notes.first());
        Err(first_note.map_or(ReadError::NoArmy, |note| {
            ReadError::NothingRead(note.to_string())
        }))
    }
}

/// Whether text, read as CSV, has a heading such as “Unit” or “Men” over several columns.
fn is_a_table_with_headings(as_table: &Result<Vec<Sheet>, ReadError>) -> bool {
    as_table.iter().flatten().any(roster::has_known_headings)
}

/// Whether text prices anything, as an army list does and an order of battle does not.
fn mentions_points(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    text.contains('@')
        || words.any(|word| ["pts", "points", "pt"].contains(&word.to_lowercase().as_str()))
}

/// Reads the typed lines that a spreadsheet or an XML file was rewritten as.
fn read_lines(
    lines: Vec<TextLine>,
    catalogues: &[Catalogue],
) -> Result<Vec<ImportedList>, ReadError> {
    if lines.len() > MAX_TYPED_LINES {
        return Err(ReadError::TooLong);
    }
    Ok(typed::read_lines(lines, catalogues))
}

/// Whether a text is a priced list or a DBA army, even if its commas make it look like CSV. A true
/// table has headings, though its cells may mention points.
fn is_priced_or_dba(text: &str) -> bool {
    const TOP_LINES: usize = 10;
    const HEADINGS: [&str; 8] = [
        "name",
        "unit",
        "strength",
        "men",
        "side",
        "formation",
        "points",
        "notes",
    ];

    let is_row_of_headings = |line: &str| {
        let keys: Vec<String> = line
            .split([',', ';', '\t'])
            .map(table::heading_key)
            .collect();
        keys.len() > 1 && keys.iter().any(|key| HEADINGS.contains(&key.as_str()))
    };
    if text.lines().take(TOP_LINES).any(is_row_of_headings) || starts_as_a_grid(text) {
        return false;
    }

    let lines: Vec<TextLine> = numbered_lines(text).take(MAX_TYPED_LINES).collect();
    PricedText::recognise(&lines).is_some() || DbaText::recognise(&lines).is_some()
}

/// Whether a text starts with a row of three or more cells of words, over a row of as many cells.
fn starts_as_a_grid(text: &str) -> bool {
    const FEWEST_COLUMNS: usize = 3;

    let mut lines = text.lines();
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else {
        return false;
    };
    let has_equal_rows = |separator: char| {
        let columns = first.split(separator).count();
        columns >= FEWEST_COLUMNS && columns == second.split(separator).count()
    };
    !first.contains(char::is_numeric) && [',', ';', '\t'].into_iter().any(has_equal_rows)
}

/// Whether more than half of a sheet's rows have several cells.
fn is_mostly_columns(sheet: &Sheet) -> bool {
    sheet.rows.iter().filter(|row| row.cells.len() > 1).count() * 2 > sheet.rows.len()
}

/// Whether a line near the top is a setting such as `Rules: plain points`.
fn names_its_rules(text: &str) -> bool {
    const TOP_LINES: usize = 10;
    text.lines()
        .take(TOP_LINES)
        .any(|line| matches!(Setting::read(line), Some((Setting::Rules, _))))
}

/// Whether at least a quarter of the first lines hold a well-spelt troop type with its grade.
fn has_many_troop_types<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    const SAMPLE_LINES: usize = 200;

    let sample: Vec<&str> = lines
        .filter(|line| !line.trim().is_empty() && line.len() < LONGEST_LINE)
        .take(SAMPLE_LINES)
        .collect();
    let has_troop_type = |line: &str| {
        mentions(&tokenise(line))
            .iter()
            .any(|mention| mention.grade.is_some() && !mention.misspelt)
    };
    let with_troops = sample.iter().filter(|line| has_troop_type(line)).count();
    with_troops * 4 >= sample.len().max(1)
}
