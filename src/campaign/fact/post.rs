//! What passes between the umpire and the players of a campaign that is played by post. A contact
//! is a meeting of hostile forces that has yet to be settled.

use serde::{Deserialize, Serialize};

use crate::campaign::theatre::Player;
use crate::campaign::{ContactId, Date, UnitId};
use crate::rules::experience::{BattleResult, Strength};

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
    /// A player answered for his forces in a contact. It changes nothing until the umpire acts.
    Answer { from: Player, reply: ContactReply },
    /// A player took another's place, and knows all that he knew.
    HandedOver { from: Player, to: Player },
    /// A rider brought a letter, or was captured with something. Only its reader's view holds this.
    Arrived {
        to: Player,
        heading: String,
        /// Whether it came in the course of the day, and so before that evening's briefing.
        came_by_day: bool,
        text: String,
    },
}

/// What the umpire adds to a briefing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CoverNote {
    /// What he tells every player.
    pub note: String,
    /// What he tells this player alone.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub private_note: String,
    /// The real date by which orders are due.
    pub deadline: Option<Date>,
    /// The campaign day to which he means to advance once the orders are in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs_to: Option<Date>,
}

/// What a player says of a contact that his forces are in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContactReply {
    pub contact: ContactId,
    pub answer: Answer,
    /// The casualties of his units, if he has fought.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub losses: Vec<(UnitId, Strength)>,
}

/// Whether a player will fight, or how he fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Fight,
    Withdraw,
    Fought(BattleResult),
}

impl ContactReply {
    /// Adds the losses that an earlier report gave for units that this one leaves out.
    pub fn add_earlier_losses(&mut self, earlier: &Self) {
        for &(unit, men) in &earlier.losses {
            let is_given = self.losses.iter().any(|&(other, _)| other == unit);
            if matches!(self.answer, Answer::Fought(_)) && !is_given {
                self.losses.push((unit, men));
            }
        }
    }
}

impl Post {
    /// The players who sent it and received it.
    pub fn parties(&self) -> impl Iterator<Item = &Player> {
        let (one, other) = match self {
            Self::Sent { to: player, .. }
            | Self::Arrived { to: player, .. }
            | Self::Reply { from: player, .. }
            | Self::Answer { from: player, .. } => (player, None),
            Self::Letter { from, to, .. } => (to, from.as_ref()),
            Self::HandedOver { from, to } => (to, Some(from)),
        };
        std::iter::once(one).chain(other)
    }

    /// Whether it shows that a player has had a briefing: it was sent to him, or he answered it.
    pub fn marks_a_turn_of(&self, player: &Player) -> bool {
        match self {
            Self::Sent { to: whose, .. } | Self::Reply { from: whose, .. } => whose.is(player),
            _ => false,
        }
    }
}
