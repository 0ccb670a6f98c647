//! The `.rules` file, which holds a campaign's house rules as JSON, so that they can be taken to
//! another campaign.

use serde::{Deserialize, Serialize};

use super::error::FileFault;
use super::labelled::{self, FileKind};
use crate::rules::rulebook::Rulebook;

pub const EXTENSION: &str = "rules";
const KIND: FileKind = FileKind {
    name: "rules",
    format: 2,
};
pub const MAX_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    adjutant: String,
    format: u32,
    rules: Rulebook,
}

pub fn encode(rules: Rulebook) -> Result<Vec<u8>, FileFault> {
    serde_json::to_vec_pretty(&RulesFile {
        adjutant: KIND.name.to_owned(),
        format: KIND.format,
        rules,
    })
    .map_err(|error| FileFault::System(error.to_string()))
}

pub fn decode(bytes: &[u8]) -> Result<Rulebook, FileFault> {
    let RulesFile { rules, .. } = labelled::read(bytes, &[KIND], FileFault::NotRules)?;
    rules.check().map_err(FileFault::Unplayable)?;
    Ok(rules)
}
