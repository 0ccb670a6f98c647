//! A player, who commands some of one side's forces. He is known by his name.

use serde::{Deserialize, Serialize};

use crate::campaign::SideId;
use crate::text::{folded, same_name};

/// Somebody who commands some of one side's forces.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: String,
    pub side: SideId,
}

/// Stands for one player in a collection, however his name was typed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerKey {
    pub side: SideId,
    pub folded_name: String,
}

impl Player {
    /// Whether they are the same player, however the names were typed.
    pub fn is(&self, other: &Self) -> bool {
        self.side == other.side && (self.name == other.name || same_name(&self.name, &other.name))
    }

    pub fn key(&self) -> PlayerKey {
        PlayerKey {
            side: self.side,
            folded_name: folded(self.name.trim()),
        }
    }
}
