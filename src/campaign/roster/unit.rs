//! A unit on the roster: a body of troops that fights, gains experience and tests its morale as
//! one. Its *establishment* is its full strength.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Career, Count, Headcount, MarchPace, SkirmishType, Values};
use crate::campaign::{CharacterId, Date, MAX_ADVANCE, Node, UnitId};
use crate::rules::experience::{Condition, Strength};

use crate::text::{items, shortened, whole_number};

/// What a unit's main strength counts.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Measure {
    #[default]
    Men,
    Figures,
    Elements,
}

impl Measure {
    /// Writes a strength with its noun, such as `1 man` or `1,250 men`.
    pub fn of(self, strength: impl Into<Headcount>) -> String {
        let strength = strength.into();
        match (strength.0, self) {
            (1, Self::Men) => "1 man".to_owned(),
            (1, Self::Figures) => "1 figure".to_owned(),
            (1, Self::Elements) => "1 element".to_owned(),
            _ => format!("{strength} {self}"),
        }
    }
}

/// Who commands a unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Commander {
    Character(CharacterId),
    /// Someone who has a name, but is not a character on the roster.
    Named(String),
}

/// Wounded or fled men, and the day on which they come back to their unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Absence {
    pub back: Date,
    pub men: Strength,
}

/// The error for text that could not be read as an absence. It holds that text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write “{0}” as a number of men and of days, such as “11 in 14 days”")]
pub struct AbsenceError(String);

impl Absence {
    /// Writes `11 in 14 days; 3 in 1 day`. Counting in days lets it be read into another campaign.
    pub fn write_all(absences: &[Self], today: Date) -> String {
        let written = absences.iter().map(|absence| {
            let days = absence.back.days_since(today).max(1);
            format!(
                "{} in {days} {}",
                absence.men.0,
                if days == 1 { "day" } else { "days" }
            )
        });
        written.collect::<Vec<_>>().join("; ")
    }

    /// Reads what [`Self::write_all`] writes.
    pub fn read_all(text: &str, today: Date) -> Result<Vec<Self>, AbsenceError> {
        let read = |item: &str| {
            let item = item.to_lowercase();
            let (men, days) = item.split_once(" in ")?;
            let days = days.strip_suffix("days").or(days.strip_suffix("day"))?;
            Some(Self {
                back: today.plus(whole_number(days, 1..=MAX_ADVANCE).ok()?),
                men: men.parse().ok()?,
            })
        };
        items(text)
            .iter()
            .map(|item| read(item).ok_or_else(|| AbsenceError(shortened(item, 40))))
            .collect()
    }
}

/// A unit's name and description. They seldom change, so snapshots of the campaign share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UnitProfile {
    pub name: String,
    /// What sort of troops it is, in the user's own words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub kind: String,
    pub pace: MarchPace,
    #[serde(skip_serializing_if = "SkirmishType::is_default")]
    pub skirmish: SkirmishType,
    pub measure: Measure,
    /// Whether it has no morale to test, as baggage and fortifications have none.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub takes_no_tests: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commander: Option<Commander>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub notes: String,
    /// The battles that it has won as honours.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub honours: Vec<String>,
    /// Its text in the user's own columns.
    #[serde(skip_serializing_if = "Values::is_empty")]
    pub values: Values,
    #[serde(skip_serializing_if = "Career::is_blank")]
    pub career: Career,
}

/// A unit, as it stands at one moment of the campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub id: UnitId,
    pub parent: Node,
    pub profile: Arc<UnitProfile>,
    /// The men who are with it now.
    pub strength: Strength,
    /// Its full strength.
    pub establishment: Strength,
    /// Its guns, tanks or the like.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<Count>,
    /// Its experience and morale.
    pub condition: Condition,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub away: Vec<Absence>,
    /// The men who fell out on the march, and come back when it rests.
    #[serde(default, skip_serializing_if = "is_none")]
    pub stragglers: Strength,
    #[serde(skip)]
    pub disbanded: bool,
}

fn is_none(men: &Strength) -> bool {
    men.is_zero()
}

impl Unit {
    /// A unit at full strength.
    pub fn new(
        id: UnitId,
        parent: Node,
        profile: UnitProfile,
        strength: Strength,
        condition: Condition,
    ) -> Self {
        Self {
            id,
            parent,
            profile: Arc::new(profile),
            strength,
            establishment: strength,
            counts: Vec::new(),
            condition,
            away: Vec::new(),
            stragglers: Strength::ZERO,
            disbanded: false,
        }
    }

    /// The profile for editing. It is copied first if a snapshot shares it.
    pub fn profile_mut(&mut self) -> &mut UnitProfile {
        Arc::make_mut(&mut self.profile)
    }

    /// Whether the unit has lost all that it had. A headquarters that never had men is not
    /// destroyed.
    pub fn is_destroyed(&self) -> bool {
        let has_nothing =
            self.strength.is_zero() && self.counts.iter().all(|count| count.strength.is_zero());
        let should_have_something = || {
            !self.establishment.is_zero()
                || self
                    .counts
                    .iter()
                    .any(|count| !count.establishment.is_zero())
        };
        has_nothing && should_have_something()
    }

    pub fn is_serving(&self) -> bool {
        !self.disbanded && !self.is_destroyed()
    }

    /// The wounded, the fled and the stragglers, who will all come back.
    pub fn men_away(&self) -> Strength {
        let absent = self.away.iter().map(|absence| absence.men);
        absent.chain([self.stragglers]).sum()
    }

    /// All its men but one, which is the most that anything but a battle can take.
    pub fn men_to_spare(&self) -> Strength {
        self.strength.saturating_sub(Strength(1))
    }

    /// The replacements that would fill the unit once its absent men are back.
    pub fn shortfall(&self) -> Strength {
        self.establishment
            .saturating_sub(self.strength + self.men_away())
    }

    pub fn count(&self, name: &str) -> Option<&Count> {
        self.counts.iter().find(|count| count.name == name)
    }
}
