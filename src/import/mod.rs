//! Other people's formats, in.

mod archive;
pub mod army;
mod decode;
mod error;
pub mod picture;
pub mod roster;
pub mod table;

pub use error::ReadError;

/// The largest file that is imported.
pub const MAX_BYTES: u64 = 20 << 20;
