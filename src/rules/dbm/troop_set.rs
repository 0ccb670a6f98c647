//! Sets of DBM troop types, as the rule tables write them. For example, `Wb, Irr Kn(S/O/F), foot`
//! is all warband, irregular knights of three grades, and all foot. Each part between commas is an
//! optional drill, a kind, and optional grades in brackets.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Drill, Grade, Kind, Troop};

/// A set of troop types. It keeps the text that it was read from, for display and storage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TroopSet {
    words: Arc<str>,
    /// For each kind, a bit for each drill and grade.
    members: [u16; Kind::VARIANTS.len()],
}

/// The error for text that is not a set of troop types. It holds the part that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{0}” is not a type of troops; write them as Wb, Irr Kn(S/O/F), mounted, foot or any")]
pub struct TroopSetError(String);

/// The bit for a drill and grade in one kind's entry of `TroopSet::members`.
fn bit(drill: Drill, grade: Grade) -> u16 {
    1 << (drill as usize * Grade::VARIANTS.len() + grade as usize)
}

/// Reads grades that are written as `s/o/f`.
fn read_grades(letters: &str) -> Option<Vec<Grade>> {
    let read = |letter: &str| {
        Grade::VARIANTS.iter().copied().find(|grade| {
            letter
                .trim()
                .eq_ignore_ascii_case(&grade.letter().to_string())
        })
    };
    letters.split('/').map(read).collect()
}

/// The kinds that a lower-case word stands for: a kind's code or name, or a class of them.
fn kinds_named(name: &str) -> Vec<Kind> {
    let is_named = |kind: &Kind| match name {
        "any" => true,
        "mounted" => kind.is_mounted(),
        "foot" => kind.is_foot(),
        _ => kind.code().eq_ignore_ascii_case(name) || kind.to_string().eq_ignore_ascii_case(name),
    };
    Kind::VARIANTS.iter().copied().filter(is_named).collect()
}

impl TroopSet {
    pub fn contains(&self, troop: Troop) -> bool {
        self.members[troop.kind as usize] & bit(troop.drill, troop.grade) != 0
    }

    /// The set's most usual type, preferring ordinary and then regular. `None` unless all are of
    /// one kind.
    fn typical(&self) -> Option<Troop> {
        let troops: Vec<Troop> = Troop::all().filter(|&troop| self.contains(troop)).collect();
        let of_one_kind = troops.iter().all(|troop| troop.kind == troops[0].kind);
        troops
            .into_iter()
            .filter(|_| of_one_kind)
            .min_by_key(|troop| (troop.grade != Grade::Ordinary, troop.drill))
    }

    /// Adds the types that one part names, such as `Irr Kn(S/O/F)`. `None` if it cannot be read.
    fn add(&mut self, part: &str) -> Option<()> {
        let part = part.to_lowercase();
        let named_drill = Drill::VARIANTS
            .iter()
            .find(|drill| part.starts_with(&drill.to_string().to_lowercase()));
        let (drills, rest) = match named_drill {
            Some(drill) => (
                std::slice::from_ref(drill),
                part.split_once(' ')?.1.trim_start(),
            ),
            None => (Drill::VARIANTS, part.as_str()),
        };
        let (name, grades) = match rest.split_once('(') {
            Some((name, letters)) => (name.trim(), read_grades(letters.strip_suffix(')')?)?),
            None => (rest, Grade::VARIANTS.to_vec()),
        };

        let kinds = kinds_named(name);
        for &kind in &kinds {
            for &drill in drills {
                for &grade in &grades {
                    self.members[kind as usize] |= bit(drill, grade);
                }
            }
        }
        (!kinds.is_empty()).then_some(())
    }
}

impl FromStr for TroopSet {
    type Err = TroopSetError;

    fn from_str(text: &str) -> Result<Self, TroopSetError> {
        let mut set = Self {
            words: text.trim().into(),
            members: Default::default(),
        };

        for part in text
            .split(',')
            .map(str::trim)
            .filter(|part| !part.is_empty())
        {
            set.add(part)
                .ok_or_else(|| TroopSetError(crate::text::shortened(part, 30)))?;
        }
        Ok(set)
    }
}

impl TryFrom<String> for TroopSet {
    type Error = TroopSetError;

    fn try_from(text: String) -> Result<Self, TroopSetError> {
        text.parse()
    }
}

impl From<TroopSet> for String {
    fn from(set: TroopSet) -> Self {
        set.to_string()
    }
}

impl fmt::Display for TroopSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl FromStr for Troop {
    type Err = String;

    /// Reads one type of land troops. A drill or grade that is left out is taken as regular or
    /// ordinary.
    fn from_str(text: &str) -> Result<Self, String> {
        let troop = text
            .parse::<TroopSet>()
            .ok()
            .and_then(|set| set.typical())
            .filter(|troop| troop.kind.takes_the_field());
        troop.ok_or_else(|| {
            format!(
                "“{}” is not one type of land troops, such as Reg Bd(O) or Wb(F)",
                crate::text::shortened(text, 30)
            )
        })
    }
}
