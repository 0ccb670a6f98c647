//! Not for use: the way in for this package's own program and benchmark. It may change at any time.

pub use crate::cli::run;
