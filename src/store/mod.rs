//! Reads and writes the program's own files, so that no saved work is lost or half written.
//!
//! A campaign's file is a log that only grows: `format` defines its lines, and a [`Document`] keeps
//! an open campaign and its file in step. `backup` keeps copies beside it. Army lists, rule sets
//! and games have small JSON files of their own, in `list_file`, `rules_file` and `game_file`.

pub mod backup;
mod disk;
mod document;
pub mod draft_file;
mod error;
pub mod files;
mod format;
mod format1;
pub mod game_file;
mod labelled;
mod lines;
pub mod list_file;
mod lock;
pub mod rules_file;
pub mod spare_copy;
#[cfg(test)]
pub mod tests;
mod writer;

pub use document::{Document, Notice, read_campaign, read_with_edits, write_new};
pub use error::{AtPath, FileError, FileFault};
pub use format::{Decoded, EXTENSION, Edits, Ending, decode, encode_acts};
pub use lines::with_checksum;
