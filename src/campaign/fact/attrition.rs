//! The fact for men that units lose on the campaign map outside a battle, and for the return of
//! their stragglers.

use serde::{Deserialize, Serialize};

use crate::campaign::{ForceId, PlaceId, UnitId};
use crate::rules::experience::Strength;
use crate::rules::wear::Conditions;

/// Changes to the strength of a force's units, all for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attrition {
    /// `None` for units that are in no force.
    pub force: Option<ForceId>,
    pub cause: AttritionCause,
    pub units: Vec<UnitAttrition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttritionCause {
    Wear(Conditions),
    /// An attempt to storm this place.
    Storm(PlaceId),
    /// The force was pursued, and those that it lost are prisoners.
    Pursuit,
    /// A day of rest, on which stragglers come back.
    Rest,
}

/// The change to one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitAttrition {
    pub unit: UnitId,
    /// All the men who leave the ranks or, at rest, who come back to them.
    pub men: Strength,
    /// How many of those who leave only straggle.
    #[serde(default, skip_serializing_if = "is_none")]
    pub stragglers: Strength,
}

fn is_none(men: &Strength) -> bool {
    men.is_zero()
}

impl Attrition {
    pub fn men(&self) -> u64 {
        self.units.iter().map(|part| u64::from(part.men.0)).sum()
    }
}
