//! The things on a campaign's roster. It is a tree, in which sides hold formations, formations hold
//! units and other formations, and any of these can hold characters. Each thing names its `parent`.
//! Whatever is disbanded is only marked so, since the journal must still be able to name it.

mod career;
mod character;
mod colour;
mod counts;
mod fighting;
mod guess;
mod headcount;
mod pace;
pub mod typed_losses;
mod unit;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use career::{Career, OwedThrow};
pub use character::{Character, CharacterProfile, Fate};
pub use colour::{Colour, SideColour};
pub use counts::{Count, CountChange};
pub use fighting::{Aim, Fighting, SkirmishType};
pub use headcount::Headcount;
pub use pace::MarchPace;
pub use unit::{Absence, Commander, Measure, Unit, UnitProfile};

use super::{ColumnId, FormationId, Node, SideId};

/// The longest name, in characters.
pub const MAX_NAME: usize = 200;

/// One of the armies or nations in the campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub id: SideId,
    pub name: String,
    /// The colour that the user has picked for it, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    #[serde(skip)]
    pub disbanded: bool,
}

/// A group of units, such as a brigade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formation {
    pub id: FormationId,
    pub name: String,
    pub parent: Node,
    #[serde(skip)]
    pub disbanded: bool,
}

/// A column that the user added to the roster, for free text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    pub id: ColumnId,
    pub name: String,
}

/// The text that one unit or character has in each of the user's columns.
pub type Values = BTreeMap<ColumnId, String>;

impl Side {
    pub fn new(id: SideId, name: impl Into<String>) -> Self {
        Self {
            id,
            name: name.into(),
            colour: None,
            disbanded: false,
        }
    }
}

impl Formation {
    pub fn new(id: FormationId, name: impl Into<String>, parent: Node) -> Self {
        Self {
            id,
            name: name.into(),
            parent,
            disbanded: false,
        }
    }
}
