//! Reads files made by people and by other programs: army lists, orders of battle (tables of a
//! campaign's units), maps and map pictures.
//!
//! The window and the command line pass in a file's bytes, and nothing here touches the disk. Every
//! reader stays within the sizes in `limits`, so that no file can exhaust the memory.

mod archive;
pub mod army;
mod decode;
mod error;
mod file_kind;
mod limits;
pub mod map;
pub mod orders;
pub mod picture;
pub mod place_finder;
pub mod roster;
pub mod table;

pub use error::ReadError;
pub use file_kind::FileKind;
pub use limits::MAX_BYTES;
