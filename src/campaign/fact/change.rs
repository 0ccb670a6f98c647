//! The details of a side, formation, unit or character that an edit can set, and how to find those
//! that differ between two versions. The edit forms use that to record only what the user changed.

use serde::{Deserialize, Serialize};

use crate::campaign::roster::{
    Absence, Character, Colour, Commander, Count, Fate, Fighting, MarchPace, Measure, SkirmishType,
    Unit, Values,
};
use crate::campaign::{ColumnId, Node};
use crate::rules::dbm::Personality;
use crate::rules::edna::{Edna, Marker};
use crate::rules::experience::{CombatDays, Condition, Duty, Strength};

/// One detail that an edit sets. An edit records only the details that changed, so that the others
/// still follow a correction to an earlier entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Change {
    Name {
        was: String,
        now: String,
    },
    Parent(Node),
    Notes(String),
    /// A side's colour. With `None`, it has the usual one.
    Colour(Option<Colour>),
    /// The text in one of the user's own columns. Empty text clears it.
    Value {
        column: ColumnId,
        text: String,
    },

    Duty(Duty),
    /// The base morale number.
    Edna(Edna),
    /// The combat days that decide the stage of experience.
    Days(CombatDays),
    /// The combat days in all, of which rest takes none off.
    Lifetime(CombatDays),
    /// The place on the morale board.
    Marker(Marker),
    /// The morale lost until the next day of rest.
    Drain(u8),
    Nervous(bool),
    /// The days until it gets over a heavy defeat.
    ShakenDays(u8),

    Kind(String),
    Pace(MarchPace),
    SkirmishType(SkirmishType),
    Measure(Measure),
    /// Whether the unit takes no morale tests.
    TakesNoTests(bool),
    Strength(Strength),
    /// The full strength.
    Establishment(Strength),
    Counts(Vec<Count>),
    /// The men who will come back.
    Away(Vec<Absence>),
    /// The men who will come back when the unit rests.
    Stragglers(Strength),
    Commander(Option<Commander>),
    Honours(Vec<String>),
    /// The unit gives up all its men, including those who are away, and all its guns and other
    /// counts.
    Surrendered,

    Rank(String),
    Characteristics(Vec<String>),
    Personality(Personality),
    Weapons(Vec<String>),
    Fighting(Fighting),
    Wounds(Vec<String>),
    Medals(Vec<String>),
    Fate(Fate),
}

/// Wraps the `new` value of a detail, unless it is the same as the `old`.
pub(super) fn if_changed<T: PartialEq + Clone, Detail>(
    old: &T,
    new: &T,
    detail: fn(T) -> Detail,
) -> Option<Detail> {
    (old != new).then(|| detail(new.clone()))
}

impl Change {
    /// The change from one name to another, if they differ.
    pub fn renaming(was: &str, now: &str) -> Option<Self> {
        (was != now).then(|| Self::Name {
            was: was.to_owned(),
            now: now.to_owned(),
        })
    }

    /// The changes that turn one version of a unit into another.
    pub fn between_units(before: &Unit, after: &Unit) -> Vec<Self> {
        let old = &before.profile;
        let new = &after.profile;
        [
            Self::renaming(&old.name, &new.name),
            if_changed(&before.parent, &after.parent, Self::Parent),
            if_changed(&old.kind, &new.kind, Self::Kind),
            if_changed(&old.pace, &new.pace, Self::Pace),
            if_changed(&old.skirmish, &new.skirmish, Self::SkirmishType),
            if_changed(&before.away, &after.away, Self::Away),
            if_changed(&before.stragglers, &after.stragglers, Self::Stragglers),
            if_changed(&old.measure, &new.measure, Self::Measure),
            if_changed(&old.takes_no_tests, &new.takes_no_tests, Self::TakesNoTests),
            if_changed(&before.strength, &after.strength, Self::Strength),
            if_changed(
                &before.establishment,
                &after.establishment,
                Self::Establishment,
            ),
            if_changed(&before.counts, &after.counts, Self::Counts),
            if_changed(&old.commander, &new.commander, Self::Commander),
            if_changed(&old.honours, &new.honours, Self::Honours),
            if_changed(&old.notes, &new.notes, Self::Notes),
        ]
        .into_iter()
        .chain(Self::between_conditions(
            &before.condition,
            &after.condition,
        ))
        .flatten()
        .chain(Self::between_values(&old.values, &new.values))
        .collect()
    }

    /// The changes that turn one version of a character into another.
    pub fn between_characters(before: &Character, after: &Character) -> Vec<Self> {
        let old = &before.profile;
        let new = &after.profile;
        [
            Self::renaming(&old.name, &new.name),
            if_changed(&before.parent, &after.parent, Self::Parent),
            if_changed(&old.rank, &new.rank, Self::Rank),
            if_changed(
                &old.characteristics,
                &new.characteristics,
                Self::Characteristics,
            ),
            if_changed(&old.personality, &new.personality, Self::Personality),
            if_changed(&old.weapons, &new.weapons, Self::Weapons),
            if_changed(&old.fighting, &new.fighting, Self::Fighting),
            if_changed(&old.wounds, &new.wounds, Self::Wounds),
            if_changed(&old.medals, &new.medals, Self::Medals),
            if_changed(&before.fate, &after.fate, Self::Fate),
            if_changed(&old.notes, &new.notes, Self::Notes),
        ]
        .into_iter()
        .chain(Self::between_conditions(
            &before.condition,
            &after.condition,
        ))
        .flatten()
        .chain(Self::between_values(&old.values, &new.values))
        .collect()
    }

    fn between_conditions(old: &Condition, new: &Condition) -> [Option<Self>; 7] {
        [
            if_changed(&old.duty, &new.duty, Self::Duty),
            if_changed(&old.edna, &new.edna, Self::Edna),
            if_changed(&old.days, &new.days, Self::Days),
            // Setting the days also raises the lifetime to match, which needs no change of its own.
            if_changed(&old.lifetime.max(new.days), &new.lifetime, Self::Lifetime),
            if_changed(&old.marker, &new.marker, Self::Marker),
            if_changed(&old.drain, &new.drain, Self::Drain),
            if_changed(&old.shaken_days, &new.shaken_days, Self::ShakenDays),
        ]
    }

    fn between_values<'a>(old: &'a Values, new: &'a Values) -> impl Iterator<Item = Self> + 'a {
        let emptied = old.keys().filter(|column| !new.contains_key(column));
        let filled = new
            .keys()
            .filter(|column| old.get(column) != new.get(column));
        emptied.chain(filled).map(|&column| Self::Value {
            column,
            text: new.get(&column).cloned().unwrap_or_default(),
        })
    }
}
