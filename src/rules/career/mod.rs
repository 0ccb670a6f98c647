//! The optional rule of careers: what earns experience, and the tables that are thrown on after a
//! battle for advances, injuries, loot and events. The user writes them as text, which `text` reads
//! and writes. They are also stored as that text.

mod effect;
#[cfg(test)]
mod tests;
mod text;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use effect::CareerEffect;

use crate::dice::{Dice, Total};

/// A set of tables, with the experience that leads to them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CareerTables {
    pub earnings: Earnings,
    /// The totals of experience that each earn an advance, lowest first.
    pub advances_at: Vec<u16>,
    pub tables: Vec<Table>,
}

/// The experience for each thing that a unit or a character can do in a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Earnings {
    pub battle: u8,
    pub victory: u8,
    pub kill: u8,
    pub objective: u8,
    /// For a unit's battle honour, or a character's medal.
    pub honour: u8,
}

/// What a unit or a character did in one battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feats {
    pub kills: u8,
    pub objectives: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub name: String,
    pub thrower: Thrower,
    pub occasion: Occasion,
    pub dice: Dice,
    /// Every throw of the dice is in exactly one row.
    pub rows: Vec<Row>,
}

/// Who throws on a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Thrower {
    Character,
    Unit,
    Side,
}

/// When a table is thrown on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Occasion {
    /// After every battle.
    Battle,
    Victory,
    /// After a defeat that is not a rout.
    Defeat,
    /// After a defeat so heavy that it leaves the army shaken.
    Rout,
    /// For a character who was wounded, or a unit that had casualties.
    Wounded,
    /// On reaching one of the totals of experience.
    Advance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub throws: RangeInclusive<Total>,
    /// What happens, in the user's words.
    pub words: String,
    pub effects: Vec<CareerEffect>,
}

/// The sets of tables that come with the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum ShippedTables {
    Warbands,
    Generals,
}

impl ShippedTables {
    pub fn tables(self) -> CareerTables {
        let text = match self {
            Self::Warbands => include_str!("../../../resources/careers/warbands.txt"),
            Self::Generals => include_str!("../../../resources/careers/generals.txt"),
        };
        // A test reads both.
        text.parse().unwrap_or_default()
    }
}

impl Occasion {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Battle => "after any battle",
            Self::Victory => "after a victory",
            Self::Defeat => "after a defeat",
            Self::Rout => "after a rout",
            Self::Wounded => "when wounded",
            Self::Advance => "for each advance",
        }
    }
}

impl Feats {
    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }
}

impl CareerTables {
    /// The experience for one battle.
    pub fn experience_for(&self, feats: Feats, has_won: bool, has_an_honour: bool) -> u16 {
        let earnings = self.earnings;
        let deeds = [
            (earnings.battle, 1),
            (earnings.victory, has_won.into()),
            (earnings.kill, feats.kills),
            (earnings.objective, feats.objectives),
            (earnings.honour, has_an_honour.into()),
        ];
        deeds
            .into_iter()
            .map(|(each, count)| u16::from(each) * u16::from(count))
            .fold(0, u16::saturating_add)
    }

    /// How many advances so much experience has earned.
    pub fn advances_for(&self, experience: u16) -> usize {
        self.advances_at
            .partition_point(|&needed| needed <= experience)
    }

    /// The experience that the next advance needs. `None` if there are no more.
    pub fn next_advance_after(&self, experience: u16) -> Option<u16> {
        self.advances_at.get(self.advances_for(experience)).copied()
    }

    pub fn thrown_by(&self, thrower: Thrower, occasion: Occasion) -> impl Iterator<Item = &Table> {
        self.tables
            .iter()
            .filter(move |table| table.thrower == thrower && table.occasion == occasion)
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name == name)
    }
}

impl Table {
    /// The row for a throw. `None` if the table's dice cannot throw that.
    pub fn row_for(&self, threw: Total) -> Option<&Row> {
        self.rows.iter().find(|row| row.throws.contains(&threw))
    }
}
