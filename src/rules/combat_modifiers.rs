//! What experience and morale add in a fight. One type serves both as a game's table, with a figure
//! for every state that troops can be in, and as the part of that table which applies to one unit
//! or man. `Rulebook::combat_modifiers` picks out that part. Each game says what the sum does.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Faults;
use crate::text::signed;

/// A modifier for each stage of experience, and one for morale. By default all are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CombatModifiers {
    pub green: i8,
    pub experienced: i8,
    pub seasoned: i8,
    pub hardened: i8,
    pub exhausted: i8,
    /// In a table, this is for troops who are shaken: those on a row of the morale board that
    /// hinders their tests, and those who are not yet over a heavy defeat.
    pub morale: i8,
}

impl CombatModifiers {
    /// No figure of a table is further from 0 than this.
    pub const LIMIT: i8 = 6;

    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// Each modifier that is not 0, with the word for its cause.
    pub fn iter(self) -> impl Iterator<Item = (&'static str, i8)> {
        let mood = if self.morale > 0 {
            "in good heart"
        } else {
            "shaken"
        };
        let named = [
            ("green", self.green),
            ("experienced", self.experienced),
            ("seasoned", self.seasoned),
            ("hardened", self.hardened),
            ("exhausted", self.exhausted),
            (mood, self.morale),
        ];
        named.into_iter().filter(|&(_, modifier)| modifier != 0)
    }

    pub fn total(self) -> i32 {
        self.iter().map(|(_, modifier)| i32::from(modifier)).sum()
    }

    /// The modifiers in brackets, to follow a name or a number: ` (+1 seasoned)`. It is empty if
    /// there are none.
    pub fn in_brackets(self) -> String {
        if self.is_none() {
            String::new()
        } else {
            format!(" ({self})")
        }
    }

    pub fn check(self, faults: &mut Faults) {
        faults.require(
            self.iter()
                .all(|(_, modifier)| (-Self::LIMIT..=Self::LIMIT).contains(&modifier)),
            format_args!("experience and morale add or take up to {}", Self::LIMIT),
        );
    }
}

/// Lists the modifiers: `−1 green, −1 shaken`.
impl fmt::Display for CombatModifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self
            .iter()
            .map(|(cause, modifier)| format!("{} {cause}", signed(modifier)));
        f.write_str(&each.collect::<Vec<_>>().join(", "))
    }
}
