//! The ids by which a campaign refers to things, since names can repeat and change. The roster is a
//! tree, in which sides hold formations, formations hold units, and any of these can hold
//! characters. A `Node` is the id of anything in that tree.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An id that can index a `Register`.
pub trait Id: Copy {
    fn index(self) -> usize;
}

/// Defines each name as a numeric id type.
macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl Id for $name {
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids!(SideId, FormationId, UnitId, CharacterId, ColumnId, EntryId);
ids!(
    PlaceId, RouteId, ForceId, ContactId, SessionId, DueId, OrderId, RiderId
);

/// The id of anything on the roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Node {
    Side(SideId),
    Formation(FormationId),
    Unit(UnitId),
    Character(CharacterId),
}

/// The id of a unit or a character. Only these gain experience and take morale tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Member {
    Unit(UnitId),
    Character(CharacterId),
}

impl Node {
    pub fn member(self) -> Option<Member> {
        match self {
            Self::Unit(id) => Some(Member::Unit(id)),
            Self::Character(id) => Some(Member::Character(id)),
            Self::Side(_) | Self::Formation(_) => None,
        }
    }

    pub fn unit(self) -> Option<UnitId> {
        if let Self::Unit(id) = self {
            Some(id)
        } else {
            None
        }
    }

    /// Whether it is a side or a formation.
    pub fn is_group(self) -> bool {
        self.member().is_none()
    }

    /// Whether this can be the parent of `child`. Sides and formations hold anything but a side,
    /// and units hold characters.
    pub fn can_hold(self, child: Self) -> bool {
        match child {
            Self::Side(_) => false,
            Self::Formation(_) | Self::Unit(_) => self.is_group(),
            Self::Character(_) => !matches!(self, Self::Character(_)),
        }
    }

    /// The word for this kind of thing, for messages.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Side(_) => "side",
            Self::Formation(_) => "formation",
            Self::Unit(_) => "unit",
            Self::Character(_) => "character",
        }
    }
}

impl From<Member> for Node {
    fn from(member: Member) -> Self {
        match member {
            Member::Unit(id) => Self::Unit(id),
            Member::Character(id) => Self::Character(id),
        }
    }
}

/// Hands out roster ids that no entry has used, not even one since undone or struck out. Each field
/// is the last id used.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdAllocator {
    side: u32,
    formation: u32,
    unit: u32,
    character: u32,
    column: u32,
}

fn next(last: &mut u32) -> u32 {
    *last = last.saturating_add(1);
    *last
}

impl IdAllocator {
    pub fn side(&mut self) -> SideId {
        SideId(next(&mut self.side))
    }

    pub fn formation(&mut self) -> FormationId {
        FormationId(next(&mut self.formation))
    }

    pub fn unit(&mut self) -> UnitId {
        UnitId(next(&mut self.unit))
    }

    pub fn character(&mut self) -> CharacterId {
        CharacterId(next(&mut self.character))
    }

    pub fn column(&mut self) -> ColumnId {
        ColumnId(next(&mut self.column))
    }

    /// A copy that hands out this side's id next. It is for correcting the entry that added the
    /// side.
    pub fn with_next_side(self, side: SideId) -> Self {
        Self {
            side: side.0.saturating_sub(1),
            ..self
        }
    }

    /// Makes sure that a node's id is not handed out again.
    pub(super) fn reserve(&mut self, node: Node) {
        let (last, used) = match node {
            Node::Side(id) => (&mut self.side, id.0),
            Node::Formation(id) => (&mut self.formation, id.0),
            Node::Unit(id) => (&mut self.unit, id.0),
            Node::Character(id) => (&mut self.character, id.0),
        };
        *last = used.max(*last);
    }

    /// Makes sure that a column's id is not handed out again.
    pub(super) fn reserve_column(&mut self, column: ColumnId) {
        self.column = self.column.max(column.0);
    }
}

/// Tells one campaign from another of the same name. Copies and backups of a campaign share its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct CampaignId(pub u64);

impl CampaignId {
    pub fn random() -> Self {
        Self(rand::random())
    }
}

impl From<CampaignId> for String {
    fn from(id: CampaignId) -> Self {
        format!("{:016x}", id.0)
    }
}

impl TryFrom<String> for CampaignId {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}
