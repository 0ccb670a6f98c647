//! The `.army` file, which holds one army list as JSON.

use serde::{Deserialize, Serialize};

use super::error::FileFault;
use super::format1::deployment::with_places_guessed;
use super::labelled::{self, FileKind};
use crate::army::{ArmyList, MAX_COUNT, MAX_LINES};

pub const EXTENSION: &str = "army";
const KIND: FileKind = FileKind {
    name: "army",
    format: 2,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ListFile<List> {
    adjutant: String,
    format: u32,
    list: List,
}

/// Whether text is an `.army` file, even a damaged one.
pub fn is_list(text: &str) -> bool {
    serde_json::from_str::<labelled::Label>(text)
        .map_or(KIND.seems_to_start(text.as_bytes()), |label| {
            label.adjutant == KIND.name
        })
}

pub fn encode(list: &ArmyList) -> Result<Vec<u8>, FileFault> {
    serde_json::to_vec_pretty(&ListFile {
        adjutant: KIND.name.to_owned(),
        format: KIND.format,
        list,
    })
    .map_err(|error| FileFault::System(error.to_string()))
}

pub fn decode(bytes: &[u8]) -> Result<ArmyList, FileFault> {
    let ListFile {
        format, mut list, ..
    } = labelled::read::<ListFile<ArmyList>>(bytes, &[KIND], FileFault::NotAList)?;
    if !list.is_within_limits() {
        return Err(FileFault::System(format!(
            "a list can have up to {MAX_LINES} lines of up to {MAX_COUNT}"
        )));
    }
    list.renumber();
    if format == 1 {
        list = with_places_guessed(list);
    }
    Ok(list)
}
