//! What a unit or a character has earned and suffered under the rule of careers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::campaign::{Date, Node};
use crate::rules::career::Feats;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Career {
    pub battles: u16,
    pub victories: u16,
    pub kills: u16,
    pub objectives: u16,
    pub experience: u16,
    pub reputation: i8,
    pub traits: Vec<String>,
    /// What has been added to each characteristic of the user's own rules.
    pub changes: BTreeMap<String, i8>,
    /// The day on which a character who is out of action will be fit again.
    pub back_on: Option<Date>,
}

impl Career {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub fn add_battle(&mut self, feats: Feats, has_won: bool, experience: u16) {
        self.battles = self.battles.saturating_add(1);
        self.victories = self.victories.saturating_add(has_won.into());
        self.kills = self.kills.saturating_add(feats.kills.into());
        self.objectives = self.objectives.saturating_add(feats.objectives.into());
        self.experience = self.experience.saturating_add(experience);
    }

    /// What the army thinks of him. `None` if it has no opinion yet.
    pub fn renown(&self) -> Option<&'static str> {
        Some(match self.reputation {
            ..=-4 => "Disgraced",
            -3..=-1 => "Doubted",
            0 => return None,
            1..=2 => "Respected",
            3..=5 => "Admired",
            6.. => "Famous",
        })
    }
}

/// A throw that a side, a unit or a character has yet to make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwedThrow {
    pub who: Node,
    /// The name of the table.
    pub table: String,
}
