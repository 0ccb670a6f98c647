//! Says from whose point of view a campaign is seen, when that is not the umpire's.

use serde::{Deserialize, Serialize};

use super::theatre::Player;
use super::{Node, SideId, State};

/// Someone who knows only part of what is so.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Viewer {
    /// All the players of a side together.
    Side(SideId),
    /// One player. He has only his own letters and, under the rule of couriers, his own forces.
    Player(Player),
}

impl Viewer {
    pub fn side(&self) -> SideId {
        match self {
            Self::Side(side) => *side,
            Self::Player(player) => player.side,
        }
    }

    pub fn name(&self, state: &State) -> String {
        match self {
            Self::Side(side) => state.name(Node::Side(*side)).into_owned(),
            Self::Player(player) => player.name.clone(),
        }
    }
}

impl From<SideId> for Viewer {
    fn from(side: SideId) -> Self {
        Self::Side(side)
    }
}

impl From<Player> for Viewer {
    fn from(player: Player) -> Self {
        Self::Player(player)
    }
}
