//! The sizes beyond which an imported file is refused. Each has its message in `ReadError`.

pub const MEGABYTE: u64 = 1 << 20;

/// The largest file that is imported.
pub const MAX_BYTES: u64 = 20 * MEGABYTE;
/// The most bytes that a zip file may unpack to.
pub const MAX_UNPACKED: u64 = 100 * MEGABYTE;

/// The most filled rows below the headings of a table.
pub const MAX_ROWS: usize = 50_000;
/// How many rows at the top of a sheet may be titles and headings.
pub const TITLE_ROWS: usize = 30;
pub const MAX_COLUMNS: usize = 200;
/// The most cells in an `.ods` or `.xls` file, counting up to the last filled one of each sheet.
pub const MAX_CELLS: u64 = 2_000_000;
/// The longest line of a CSV file.
pub const MAX_LINE_BYTES: usize = MEGABYTE as usize;

/// The deepest that the elements of an XML file may nest.
pub const MAX_NESTING: usize = 100;
/// The most elements in an XML file, or values in a JSON file.
pub const MAX_ELEMENTS: usize = 500_000;

/// The most lines of text in a typed army list. Real lists are far shorter.
pub const MAX_TYPED_LINES: usize = 5_000;

/// The most features in a GeoJSON file.
pub const MAX_FEATURES: usize = 50_000;

/// The most pairs of coordinates in a GeoJSON file. Reading each takes about 250 bytes.
pub const MAX_COORDINATES: usize = 1_000_000;

/// The points to which the landscape of one import is simplified.
pub const LANDSCAPE_POINTS_PER_IMPORT: usize = 15_000;

/// The most points in a map's whole landscape.
pub const MAX_LANDSCAPE_POINTS: usize = 60_000;

/// The most sides that the owners in one import of places can add.
pub const MAX_NEW_SIDES: usize = 100;
