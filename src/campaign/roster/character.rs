//! A character: an officer or other person whom the campaign follows by name.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Career, Fighting, Values};
use crate::campaign::{CharacterId, Node};
use crate::rules::dbm::Personality;
use crate::rules::experience::Condition;
use crate::text::same_name;

/// Whether a character is still serving and, if not, why.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    #[default]
    Serving,
    #[strum(to_string = "In hospital")]
    InHospital,
    #[strum(to_string = "Broken down")]
    BrokenDown,
    Captured,
    Missing,
    Killed,
    Retired,
}

impl Fate {
    /// Whether the character is not expected back.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Captured | Self::Killed | Self::Retired)
    }
}

/// A character's name and description. They seldom change, so snapshots of the campaign share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CharacterProfile {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rank: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characteristics: Vec<String>,
    #[serde(skip_serializing_if = "Personality::is_none")]
    pub personality: Personality,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<String>,
    #[serde(skip_serializing_if = "Fighting::is_default")]
    pub fighting: Fighting,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wounds: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub medals: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub notes: String,
    /// His text in the user's own columns.
    #[serde(skip_serializing_if = "Values::is_empty")]
    pub values: Values,
    #[serde(skip_serializing_if = "Career::is_blank")]
    pub career: Career,
}

/// A named person on the roster, who gains experience and tests his morale as a unit does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    pub id: CharacterId,
    /// The unit, formation or side with which the character serves.
    pub parent: Node,
    pub profile: Arc<CharacterProfile>,
    pub fate: Fate,
    /// His experience and morale.
    pub condition: Condition,
    #[serde(skip)]
    pub disbanded: bool,
}

impl Character {
    pub fn new(
        id: CharacterId,
        parent: Node,
        profile: CharacterProfile,
        condition: Condition,
    ) -> Self {
        Self {
            id,
            parent,
            profile: Arc::new(profile),
            fate: Fate::Serving,
            condition,
            disbanded: false,
        }
    }

    /// The profile for editing. It is copied first if a snapshot shares it.
    pub fn profile_mut(&mut self) -> &mut CharacterProfile {
        Arc::make_mut(&mut self.profile)
    }

    /// His rank and name, such as "Major Smith".
    pub fn title(&self) -> String {
        format!("{} {}", self.profile.rank, self.profile.name)
            .trim()
            .to_owned()
    }

    /// Whether this is his name, with his rank or without.
    pub fn is_called(&self, name: &str) -> bool {
        same_name(&self.title(), name) || same_name(&self.profile.name, name)
    }

    pub fn is_serving(&self) -> bool {
        !self.disbanded && self.fate == Fate::Serving
    }
}
