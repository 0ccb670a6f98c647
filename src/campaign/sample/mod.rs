//! Builds the sample campaigns, the templates for new ones, and large campaigns for benchmarks.
//! Each is played through the real commands and rules with seeded dice, so it is a campaign that a
//! user could have made.

mod auto_umpire;
mod crowded;
mod manoeuvres;
mod mirrored;
mod normandy;
mod opening;
mod sessions;
mod simulated;
mod sudan;
mod template;

pub use crowded::crowded;
pub use manoeuvres::Manoeuvres;
pub use mirrored::mirrored;
pub use normandy::normandy;
pub use opening::{MapScript, Sides, build_armies};
pub use sessions::CampaignScript;
pub use simulated::{MAX_SIMULATED_UNIT_DAYS, MAX_SIMULATED_UNITS, Size, simulated};
pub use sudan::sudan;
pub use template::Template;

use super::command::RosterCommand;
use super::fact::Change;
use super::{Command, Node, Refusal, UnitId};
use crate::rules::experience::Strength;

/// Why a sample could not be built.
#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    #[error(transparent)]
    Refused(#[from] Refusal),

    #[error(transparent)]
    Game(#[from] crate::rules::OddsError),
}

/// The smallest change that can be made to any sample, for the benchmark to time.
pub fn an_edit() -> Command {
    RosterCommand::Edit {
        who: vec![Node::Unit(UnitId(1))],
        changes: vec![Change::Establishment(Strength(999))],
    }
    .into()
}
