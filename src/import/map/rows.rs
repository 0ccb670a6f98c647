//! Turns the tables of an import into plain rows of places and routes, noting what is wrong with
//! any. The rows still name things in words, which the builder then looks up.

use glam::DVec2;

use super::cells::{LENGTHS, TableReader};
use super::layout::{Layout, filled_cells};
use super::notes::{Fault, Notes, Origin, Remark, Spot};
use super::number::MAX_QUOTED;
use super::part::{Part, Table};
use super::role::{Role, TableKind};
use super::words::{Meaning, yes_or_no};
use crate::campaign::theatre::{Coordinates, MAX_PLACES, MAX_ROUTES};
use crate::import::table::{Row, heading_key, is_dash};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::{Country, Going};
use crate::text::{listed, shortened, whole_number};

/// A place. A detail is `None` if the table has no column for it, and is then left as it is.
pub struct PlaceRow {
    pub origin: Origin,
    pub name: String,
    pub code: String,
    pub position: Option<(Coordinates, DVec2)>,
    /// It is empty for a place that nobody owns.
    pub owner: Option<String>,
    pub points: Option<u16>,
    pub is_base: Option<bool>,
    pub ground: Option<Country>,
}

/// What is said of a route in one direction.
#[derive(Clone, Copy, Default)]
pub struct Way {
    pub length: Option<MarchTime>,
    pub length_back: Option<MarchTime>,
    /// Its distance, if that is given, from which the map's scale can be found.
    pub km: Option<f64>,
    pub going: Option<Going>,
}

pub struct RouteRow {
    pub origin: Origin,
    pub ends: [String; 2],
    pub way: Way,
}

#[derive(Default)]
pub struct Rows {
    /// The places of each table.
    pub places: Vec<Vec<PlaceRow>>,
    pub routes: Vec<RouteRow>,
}

pub fn read_all(parts: &[Part], notes: &mut Notes) -> Rows {
    let mut rows = Rows::default();
    for (index, part) in parts.iter().enumerate() {
        let Some(table) = part.table() else {
            continue;
        };
        let origin = Origin::of_part(index);
        match table.layout.kind {
            TableKind::Places => rows.places.push(read(part, table, origin, notes, place)),
            TableKind::Routes => rows.routes.extend(read(part, table, origin, notes, route)),
            TableKind::LeftOut if table.sheet.name.is_empty() => {}
            TableKind::LeftOut => {
                notes.remark(origin, Remark::SheetLeftOut(table.sheet.name.clone()))
            }
        }
    }
    rows
}

fn read<T>(
    part: &Part,
    table: &Table,
    origin: Origin,
    notes: &mut Notes,
    read_row: fn(&TableReader, &Row, Origin) -> Result<T, Fault>,
) -> Vec<T> {
    if let Some(fault) = layout_fault(table) {
        notes.fault(origin, fault);
        return Vec::new();
    }
    for remark in layout_remarks(table) {
        notes.remark(origin, remark);
    }
    let Some(reader) = TableReader::new(part, table, origin, notes) else {
        return Vec::new();
    };

    let layout = &table.layout;
    let body = layout.body(&table.sheet);
    let mut values = Vec::new();
    for (index, row) in body.iter().enumerate() {
        let origin = origin.at(table.spot(row));
        if holds_nothing(row, layout, index + 1 == body.len()) {
            notes.remark(origin, Remark::RowLeftOut);
        } else if row.cells.len() > layout.columns.len() {
            notes.fault(origin, Fault::TooManyCells);
        } else {
            match read_row(&reader, row, origin) {
                Ok(value) => values.push(value),
                Err(fault) => notes.fault(origin, fault),
            }
        }
    }
    values
}

/// The fault, if any, that stops every row from being read.
fn layout_fault(table: &Table) -> Option<Fault> {
    let layout = &table.layout;
    let has = |role| layout.has(role);
    let has_y = has(Role::Y) || has(Role::Northing);
    let rows = layout.body(&table.sheet).len();

    Some(match layout.kind {
        TableKind::Routes if !has(Role::From) => Fault::Unmapped(Role::From),
        TableKind::Routes if !has(Role::To) => Fault::Unmapped(Role::To),
        TableKind::Places if !has(Role::Name) && !has(Role::Id) && !table.is_of_points => {
            Fault::Unmapped(Role::Name)
        }
        _ if has(Role::Longitude) && !has(Role::Latitude) => Fault::Unmapped(Role::Latitude),
        _ if has(Role::Latitude) && !has(Role::Longitude) => Fault::Unmapped(Role::Longitude),
        _ if has(Role::X) && !has_y => Fault::Unmapped(Role::Y),
        _ if has_y && !has(Role::X) => Fault::Unmapped(Role::X),
        _ if rows == 0 => Fault::NoRows,
        // These allow for rows that are left out, and for routes that are given in each direction.
        TableKind::Places if rows > 2 * MAX_PLACES => Fault::TooManyPlaces,
        TableKind::Routes if rows > 3 * MAX_ROUTES => Fault::TooManyRoutes,
        _ => return None,
    })
}

/// Remarks on the table as a whole: its encoding, its coordinates, and the columns that go unread.
fn layout_remarks(table: &Table) -> Vec<Remark> {
    let layout = &table.layout;
    let mut remarks = Vec::from_iter(table.sheet.guessed_encoding.map(Remark::Encoding));

    let heading_of = |role| Some(layout.columns[layout.column_with(role)?].heading.clone());
    if let (Some(x), Some(y)) = (heading_of(Role::Longitude), heading_of(Role::Latitude))
        && heading_key(&x) == "x"
    {
        remarks.push(Remark::ReadAsDegrees(x, y));
    }

    let body = layout.body(&table.sheet);
    let columns = layout.columns.iter().enumerate();
    let left_out = columns
        .filter(|&(index, column)| {
            column.role == Role::Ignored && !filled_cells(body, index).is_empty()
        })
        .map(|(_, column)| &column.heading);
    match listed(left_out) {
        headings if headings.is_empty() => {}
        headings => remarks.push(Remark::LeftOut(shortened(&headings, 200))),
    }
    remarks
}

/// Whether a row is a ruled line, repeated headings, a comment, or a total at the end.
fn holds_nothing(row: &Row, layout: &Layout, is_last: bool) -> bool {
    let mut columns = layout.columns.iter().enumerate();
    let repeats_headings =
        columns.all(|(index, column)| heading_key(row.cell(index)) == heading_key(&column.heading));
    let first = row.filled().next().unwrap_or_default();
    let is_comment = row.cells.len() == 1 && first.starts_with("# ");
    let is_total = is_last && ["total", "totals"].contains(&heading_key(first).as_str());
    row.filled().all(is_dash) || repeats_headings || is_comment || is_total
}

fn place(reader: &TableReader, row: &Row, origin: Origin) -> Result<PlaceRow, Fault> {
    let layout = reader.layout;
    let code = reader.name(row, Role::Id)?;
    let mut name = reader.name(row, Role::Name)?;
    if name.is_empty() {
        name = match origin.spot {
            _ if !code.is_empty() => code.clone(),
            Some(Spot::Feature(number)) => format!("Point {number}"),
            _ => return Err(Fault::Nameless),
        };
    }

    let coordinates = if layout.has(Role::Longitude) {
        Coordinates::Degrees
    } else {
        Coordinates::Grid
    };
    let owner = reader.name(row, Role::Owner)?;
    let points = reader.value(row, Role::Points, |cell, _| whole_number(cell, 0..=999_u16))?;
    let is_base = reader.value(row, Role::Base, |cell, _| {
        yes_or_no(cell).ok_or(format!(
            "“{}” is not yes or no",
            shortened(cell, MAX_QUOTED)
        ))
    })?;
    let ground = match reader.meaning(row, Role::Ground) {
        Some(Meaning::Ground(ground)) => ground,
        _ => Country::Open,
    };

    Ok(PlaceRow {
        origin,
        name,
        code,
        position: reader
            .position(row)?
            .map(|position| (coordinates, position)),
        owner: layout.has(Role::Owner).then_some(owner),
        points: layout.has(Role::Points).then(|| points.unwrap_or(0)),
        is_base: layout.has(Role::Base).then(|| is_base.unwrap_or(false)),
        ground: layout.has(Role::Ground).then_some(ground),
    })
}

fn route(reader: &TableReader, row: &Row, origin: Origin) -> Result<RouteRow, Fault> {
    let ends = [reader.name(row, Role::From)?, reader.name(row, Role::To)?];
    if ends.iter().any(String::is_empty) {
        return Err(Fault::MissingEnd);
    }

    let mut lengths = LENGTHS.into_iter();
    let length = lengths.find_map(|role| reader.length(row, role).transpose());
    let going = match reader.meaning(row, Role::Going) {
        Some(Meaning::Going(going)) => Some(going),
        _ => None,
    };
    let way = Way {
        length: length.transpose()?,
        length_back: reader.length(row, Role::DaysBack)?,
        km: reader.km(row),
        going,
    };
    Ok(RouteRow { origin, ends, way })
}
