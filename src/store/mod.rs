//! The campaign file, and the care taken of it.

pub mod backup;
mod disk;
mod document;
mod error;
pub mod files;
mod format;
pub mod game_file;
mod labelled;
pub mod list_file;
pub mod rules_file;
#[cfg(test)]
pub mod tests;
mod writer;

pub use document::{Document, Notice, peek, write_new};
pub use error::{At, Cause, FileError};
pub use format::{EXTENSION, Ending, decode};
