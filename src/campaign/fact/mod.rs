//! What the entries of a campaign's journal say. Each holds one `Fact`: plain data about something
//! that happened, with any dice already thrown. `decide` makes facts from commands, `fold` applies
//! them to the state, and `story` puts them into words. These types are the campaign file's format,
//! so their keys must not change.

mod additions;
mod attrition;
mod battle;
mod between_battles;
mod change;
mod courier;
mod force;
mod map;
mod map_edits;
mod muster;
mod post;

use std::ops::Not;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

pub use super::league::Round;
pub use additions::Additions;
pub use attrition::{Attrition, AttritionCause, UnitAttrition};
pub use battle::{Battle, CharacterPart, Engagement, Settlement, Share, SideResult};
pub use between_battles::{CareerThrow, Payment};
pub use change::Change;
pub use courier::{CourierChange, Observation, RiderEvent};
pub use force::{Activity, ContactEvent, ForceEvent, SiegeEvent};
pub use map::{Caption, DueEvent, MapChange, MapUpdate, PlaceDetail, RouteDetail, SessionDetail};
pub use muster::{Edit, Muster};
pub use post::{Answer, ContactReply, CoverNote, Post};

use super::roster::CountChange;
use super::{CharacterId, ColumnId, Date, EntryId, ForceId, IdAllocator, Member, Node, UnitId};
use crate::rules::experience::{Purpose, Strength, TestResult};
use crate::rules::rulebook::RuleChange;

/// A fact, and the campaign day on which it happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub on: Date,
    pub fact: Fact,
    /// The entry that this one followed from, such as the battle behind a retreat or the advance
    /// behind a march.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<EntryId>,
    /// The entry of the same day that this one comes after. A day's entries normally go in the
    /// order of their ids, but one that is added by a correction has a late id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<EntryId>,
}

impl Entry {
    /// An entry that the user made directly.
    pub fn new(on: Date, fact: Fact) -> Self {
        Self {
            on,
            fact,
            cause: None,
            after: None,
        }
    }
}

/// Something that happened in a campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Fact {
    /// Days passed. The entry is dated the last of them. Folding runs the clock up to every entry's
    /// date, so other entries can fall within these days.
    Advance {
        days: u16,
    },
    Add(Box<Additions>),
    Edit {
        who: Vec<Node>,
        changes: Vec<Change>,
    },
    Disband(Vec<Node>),
    /// These went over to another side. Only their old side's own view holds this fact.
    Left(Vec<Node>),
    /// These came over from another side, exactly as they stand. Only their new side's own view
    /// holds this fact.
    Joined(Box<Additions>),
    /// An army list was put on the roster, or edited.
    Muster(Box<Muster>),
    Split(Box<Split>),
    Merge {
        into: UnitId,
        from: Vec<UnitId>,
    },
    Replacements(Vec<ReplacementDraft>),
    Tests(Tests),
    Battle(Box<Battle>),
    Attrition(Box<Attrition>),
    Throws(Vec<CareerThrow>),
    /// A character's days out of action have ended.
    Recovered(CharacterId),
    /// A commander who is dead, captured or retired gives up his posts. The entries that fill them
    /// name this one as their cause.
    Succession(CharacterId),
    Payments(Vec<Payment>),
    Round(Box<Round>),
    Map(Box<MapUpdate>),
    /// The umpire declared that the war is nearly over, or took that back.
    EndInSight(bool),
    Rules(RuleChange),
    Note {
        text: String,
        about: Vec<Node>,
    },
    Post(Box<Post>),
    /// Why the computer gave a force the orders that follow from this entry, in a sentence.
    Reason {
        force: ForceId,
        text: String,
    },
    RenameCampaign(String),
    RenameColumn {
        column: ColumnId,
        was: String,
        now: String,
    },
    RemoveColumn {
        column: ColumnId,
        was: String,
    },
}

/// The splitting of part of a unit into a new one, which has the same experience and morale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Split {
    pub unit: UnitId,
    pub new: UnitId,
    pub name: String,
    pub men: Strength,
    /// The new unit's full strength, which is taken from the old unit's.
    pub establishment: Strength,
    pub counts: Vec<CountChange>,
}

/// Replacements for one unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplacementDraft {
    pub unit: UnitId,
    pub men: Strength,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<CountChange>,
}

/// Morale tests that were taken together, for one purpose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tests {
    pub purpose: Purpose,
    pub under_fire: bool,
    pub modifier: i8,
    pub taken: Vec<TestTaken>,
}

/// One unit's or character's morale test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestTaken {
    pub who: Member,
    pub test: TestResult,
    /// Whether the test cost a unit one of its strength, or made a character break down.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub casualty: bool,
}

impl From<Additions> for Fact {
    fn from(additions: Additions) -> Self {
        Self::Add(Box::new(additions))
    }
}

impl From<Muster> for Fact {
    fn from(muster: Muster) -> Self {
        Self::Muster(Box::new(muster))
    }
}

impl Fact {
    /// What passed between the umpire and a player, if that is what it records.
    pub fn post(&self) -> Option<&Post> {
        match self {
            Self::Post(post) => Some(post),
            _ => None,
        }
    }

    /// What the fact adds to the roster, if it holds `Additions`.
    pub fn additions(&self) -> Option<&Additions> {
        match self {
            Self::Add(additions) | Self::Joined(additions) => Some(additions),
            Self::Muster(muster) => Some(&muster.added),
            _ => None,
        }
    }

    /// Makes sure that the roster ids of whatever the fact adds are not handed out again.
    pub(super) fn reserve_ids(&self, ids: &mut IdAllocator) {
        if let Some(additions) = self.additions() {
            for node in additions.nodes() {
                ids.reserve(node);
            }
            for column in &additions.columns {
                ids.reserve_column(column.id);
            }
        }
        if let Self::Split(split) = self {
            ids.reserve(Node::Unit(split.new));
        }
    }

    /// Everything on the roster that the fact is about. It changes the strength or condition of
    /// nothing else, except that a new morale board moves every marker.
    pub fn nodes(&self) -> Box<dyn Iterator<Item = Node> + '_> {
        match self {
            Self::Add(additions) | Self::Joined(additions) => Box::new(additions.nodes()),
            Self::Edit { who, .. }
            | Self::Disband(who)
            | Self::Left(who)
            | Self::Note { about: who, .. } => Box::new(who.iter().copied()),
            Self::Muster(muster) => Box::new(muster.nodes()),
            Self::Split(split) => Box::new([split.unit, split.new].into_iter().map(Node::Unit)),
            Self::Merge { into, from } => {
                Box::new(std::iter::once(into).chain(from).copied().map(Node::Unit))
            }
            Self::Replacements(drafts) => {
                Box::new(drafts.iter().map(|draft| Node::Unit(draft.unit)))
            }
            Self::Tests(tests) => Box::new(tests.taken.iter().map(|taken| taken.who.into())),
            Self::Battle(battle) => Box::new(battle.nodes()),
            Self::Throws(throws) => {
                let throwers: IndexSet<Node> = throws.iter().map(|throw| throw.who).collect();
                Box::new(throwers.into_iter())
            }
            Self::Recovered(character) | Self::Succession(character) => {
                Box::new(std::iter::once(Node::Character(*character)))
            }
            Self::Payments(payments) => {
                Box::new(payments.iter().map(|payment| Node::Side(payment.side)))
            }
            Self::Attrition(attrition) => {
                Box::new(attrition.units.iter().map(|part| Node::Unit(part.unit)))
            }

            Self::Advance { .. }
            | Self::Map(_)
            | Self::EndInSight(_)
            | Self::Rules(_)
            | Self::Post(_)
            | Self::Reason { .. }
            | Self::Round(_)
            | Self::RenameCampaign(_)
            | Self::RenameColumn { .. }
            | Self::RemoveColumn { .. } => Box::new(std::iter::empty()),
        }
    }

    pub fn passes_days(&self) -> bool {
        matches!(self, Self::Advance { .. })
    }
}
