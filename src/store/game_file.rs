//! The `.scenario` and `.game` files, which hold a game's setup or a game in progress as JSON.
//!
//! A file has a [`Heading`] that names its rule set, and a body whose type depends on that rule
//! set. A reader therefore calls [`heading`] first, and then [`body`] with the right type.

use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::error::FileFault;
use super::format1::deployment;
use super::labelled::{self, FileKind};
use super::lines::{is_sealed, push_sealed, without_byte_order_mark};
use crate::campaign::CampaignId;

pub const SCENARIO_EXTENSION: &str = "scenario";
pub const GAME_EXTENSION: &str = "game";
pub const MAX_BYTES: u64 = 20 << 20;

const SCENARIO: FileKind = FileKind {
    name: "scenario",
    format: 2,
};
const GAME: FileKind = FileKind {
    name: "game",
    format: 2,
};
const DRAFT: FileKind = FileKind {
    name: "draft",
    format: 2,
};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contents {
    /// A setup, to play again or to send to a friend.
    Scenario,
    /// A game in progress.
    Game,
    /// A setup that is still being laid out on the table, or other work that is half done.
    Draft,
}

/// All that a file says of itself, apart from its body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub contents: Contents,
    /// The key of the file's rule set, such as `dbm`.
    pub rules: String,
    /// The campaign in which the game is played. A one-off game has none, nor has a file in format
    /// 1.
    pub campaign: Option<CampaignId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile<Body> {
    adjutant: Contents,
    format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    campaign: Option<CampaignId>,
    rules: String,
    body: Body,
    #[serde(rename = "sum", skip_serializing)]
    _sum: Option<IgnoredAny>,
}

/// The folder in which a campaign's unfinished games are kept.
pub fn folder_beside(campaign: &Path) -> PathBuf {
    campaign.with_added_extension("games")
}

/// Where format 1 kept a campaign's one unfinished game.
pub fn format_1_file_beside(campaign: &Path) -> PathBuf {
    campaign.with_added_extension(GAME_EXTENSION)
}

/// Encodes a file. A scenario is indented for people to read and edit; anything else is one line
/// with a checksum.
pub fn encode(heading: Heading, body: &impl Serialize) -> Result<Vec<u8>, FileFault> {
    let kind = match heading.contents {
        Contents::Scenario => SCENARIO,
        Contents::Game => GAME,
        Contents::Draft => DRAFT,
    };
    let file = GameFile {
        adjutant: heading.contents,
        format: kind.format,
        campaign: heading.campaign,
        rules: heading.rules,
        body,
        _sum: None,
    };

    if heading.contents == Contents::Scenario {
        return serde_json::to_vec_pretty(&file)
            .map_err(|error| FileFault::System(error.to_string()));
    }
    let mut bytes = Vec::new();
    push_sealed(&mut bytes, &file).map(|()| bytes)
}

fn read<Body: DeserializeOwned>(bytes: &[u8]) -> Result<GameFile<Body>, FileFault> {
    let file: GameFile<Body> =
        labelled::read(bytes, &[SCENARIO, GAME, DRAFT], FileFault::NotAScenario)?;
    let has_checksum = file.format > 1 && file.adjutant != Contents::Scenario;
    if has_checksum && !is_sealed(without_byte_order_mark(bytes).trim_ascii()) {
        return Err(FileFault::Altered { first: 1, last: 1 });
    }
    Ok(file)
}

pub fn heading(bytes: &[u8]) -> Result<Heading, FileFault> {
    let file = read::<IgnoredAny>(bytes)?;
    Ok(Heading {
        contents: file.adjutant,
        rules: file.rules,
        campaign: file.campaign,
    })
}

/// Reads the body of a file. A DBM battle in format 1 is given the deployment that it began with.
pub fn body<Body: DeserializeOwned>(bytes: &[u8]) -> Result<Body, FileFault> {
    let label = read::<IgnoredAny>(bytes)?;
    if label.format > 1 || label.adjutant != Contents::Game || label.rules != "dbm" {
        return read(bytes).map(|file| file.body);
    }

    // Reading the file as it is first gives any error its line.
    read::<Body>(bytes)?;
    let mut body = read(bytes)?.body;
    deployment::add_poses(&mut body);
    serde_json::from_value(body).map_err(|error| labelled::damage(1, &error))
}
