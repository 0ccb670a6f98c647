//! The tables that settle a contact, a meeting of hostile forces on the campaign map, when nobody
//! plays it as a game. They are Adjutant's own. `campaign::operations` applies them to a roster.

mod by_throw;
mod by_weight;
mod site;
#[cfg(test)]
mod tests;
mod verdict;

use serde::{Deserialize, Serialize};

pub use by_throw::{Leader, Modifiers, Party, Throw, ThrowTable, Worths};
pub use by_weight::WeightTable;
pub use site::{Country, Site};
pub use verdict::{Chances, LossShare, MedianLosses, Verdict};

use super::Faults;

/// The table by which a campaign settles its contacts. A file tells the kinds apart by their keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a table for resolving contacts")]
pub enum Resolution {
    ByThrow(ThrowTable),
    ByWeight(WeightTable),
}

impl Resolution {
    pub fn check(&self, faults: &mut Faults) {
        match self {
            Self::ByThrow(table) => table.check(faults),
            Self::ByWeight(table) => table.check(faults),
        }
    }
}
