//! What passes between the umpire and the players of a campaign that is played by post.

use serde::{Deserialize, Serialize};

use crate::campaign::{Date, SideId};
use crate::text::same_name;

/// Somebody who commands some of one side's forces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: String,
    pub side: SideId,
}

impl Player {
    /// Whether they are the same player, however the names were typed.
    pub fn is(&self, other: &Self) -> bool {
        self.side == other.side && same_name(&self.name, &other.name)
    }
}

/// One thing that was sent or received.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Post {
    /// A player was sent his briefing for the turn.
    Sent { to: Player, cover: CoverNote },
    /// A player sent his orders, in these words.
    Reply { from: Player, words: String },
    /// A letter, which its reader finds in his next briefing. With no writer, it is the umpire's.
    Letter {
        from: Option<Player>,
        to: Player,
        text: String,
    },
}

/// What the umpire adds to a briefing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoverNote {
    pub note: String,
    /// The real date by which orders are due.
    pub deadline: Option<Date>,
}

impl Post {
    /// Whether a player of this side sent it or received it.
    pub fn concerns(&self, side: SideId) -> bool {
        match self {
            Self::Sent { to: player, .. } | Self::Reply { from: player, .. } => player.side == side,
            Self::Letter { from, to, .. } => {
                to.side == side || from.as_ref().is_some_and(|from| from.side == side)
            }
        }
    }

    /// Whether it shows that a player has had a briefing: it was sent to him, or he answered it.
    pub fn marks_a_turn_of(&self, player: &Player) -> bool {
        match self {
            Self::Sent { to: whose, .. } | Self::Reply { from: whose, .. } => whose.is(player),
            Self::Letter { .. } => false,
        }
    }
}
