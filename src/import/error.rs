//! The reasons for which an importer refuses a whole file. Each message is written to follow the
//! file's name, so "it" is the file. Faults in single lines are reported by each importer in its
//! own way.

use super::file_kind::FileKind;
use super::limits::{
    MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_COORDINATES, MAX_FEATURES, MAX_LINE_BYTES, MAX_NESTING,
    MAX_ROWS, MAX_TYPED_LINES, MAX_UNPACKED, MEGABYTE,
};
use crate::campaign::theatre::MAX_PLACES;

/// Why a file could not be read at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it is empty")]
    Empty,
    #[error("it is neither text nor a spreadsheet; if it is meant to be text, save it as UTF-8")]
    NotText,
    #[error("line {0}: the text is UTF-8, but is damaged here")]
    BadText(usize),
    #[error(
        "line {0}: it holds control codes, such as a terminal’s colours; save it as plain UTF-8 \
         text"
    )]
    ControlCodes(usize),
    #[error("it is larger than the limit of {} MB", MAX_BYTES / MEGABYTE)]
    TooLarge,
    #[error("it unpacks to more than the limit of {} MB", MAX_UNPACKED / MEGABYTE)]
    UnpacksTooLarge,
    #[error("it has more than the limit of {MAX_ROWS} rows")]
    TooManyRows,
    #[error(
        "it reaches over more than the limit of {MAX_CELLS} cells; delete any stray cell far \
         from the table"
    )]
    TooManyCells,
    #[error("line {0}: it has more than the limit of {MAX_COLUMNS} columns")]
    TooManyColumns(usize),
    #[error(
        "line {0}: it is longer than the limit of {megabytes} MB",
        megabytes = MAX_LINE_BYTES as u64 / MEGABYTE
    )]
    LongLine(usize),
    #[error("line {0}: a quotation mark is opened and never closed")]
    OpenQuote(usize),
    #[error("it is nested deeper than the limit of {}", MAX_NESTING)]
    TooDeep,
    #[error("it has more than the limit of {0} elements")]
    TooManyElements(usize),
    #[error(
        "it has more than the limit of {} lines of troops",
        crate::army::MAX_LINES
    )]
    TooManyLines,
    #[error("it has more than the limit of {MAX_TYPED_LINES} lines of text")]
    TooLong,
    #[error(
        "no army list is found in it: one needs a count and a type of troops on each line, as in \
         “4 Reg Bd(O)”"
    )]
    NoArmy,
    #[error("nothing in it is understood; {0}")]
    NothingRead(String),
    #[error("it is {0}")]
    WrongKind(#[from] FileKind),
    #[error(
        "it is {0} of a kind that is not known; rosters from BattleScribe and New Recruit can be \
         imported, and lists from Old World Builder and DBM Army List Editor"
    )]
    UnknownMarkup(&'static str),
    #[error("it has more than the limit of {MAX_FEATURES} features")]
    TooManyFeatures,
    #[error("it has more than the limit of {MAX_COORDINATES} pairs of coordinates")]
    TooManyCoordinates,
    #[error("it has more points than the limit of {MAX_PLACES} places")]
    TooManyPoints,
    #[error("it is not sound GeoJSON: {0}")]
    NotGeoJson(String),
    #[error(
        "feature {0}: its coordinates are not longitude and latitude; save it as WGS 84 \
         (EPSG:4326)"
    )]
    NotDegrees(usize),
    #[error("it is an order of battle, and not a map; import it by itself, once the map is in")]
    NotAMap,
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// One of the program's own files could not be read.
    #[error(transparent)]
    Stored(#[from] crate::store::FileFault),
}

impl ReadError {
    pub(super) fn damaged(error: impl ToString) -> Self {
        Self::Damaged(error.to_string())
    }
}
