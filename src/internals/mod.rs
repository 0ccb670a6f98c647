//! Not for use: the way in for this package's own program and benchmark. It may change at any time.

mod generals;

use std::error::Error;
use std::path::Path;

pub use crate::campaign::sample::Manoeuvres;
pub use crate::cli::run;
pub use crate::ui::{Exhibit, WINDOW_SIZE, settings};
pub use generals::{Rival, armies, mirror_match};

use crate::campaign::sample::{self, Size};
use crate::rules::rulebook::Rulebook;

/// Writes a simulated campaign, the same on every run.
pub fn write_simulated(path: &Path, units: u32, days: u16) -> Result<(), Box<dyn Error>> {
    let campaign = sample::simulated(Size { units, days }, 1, "1 May 1940".parse()?, Rulebook::default())?;
    Ok(crate::store::write_new(path, &campaign)?)
}
