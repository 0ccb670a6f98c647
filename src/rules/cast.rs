//! What the setups of all games have in common.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// One of a game's two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// The side that is named first.
    #[default]
    First,
    /// Its enemy.
    Second,
}

impl Team {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The enemy.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl<T> Index<Team> for [T; 2] {
    type Output = T;

    fn index(&self, team: Team) -> &T {
        &self[team as usize]
    }
}

impl<T> IndexMut<Team> for [T; 2] {
    fn index_mut(&mut self, team: Team) -> &mut T {
        &mut self[team as usize]
    }
}

/// A distance on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Inches(pub u16);

impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}″", self.0)
    }
}

/// The id in a campaign of someone in a game. The rules carry it and never read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Link {
    Unit(u32),
    Character(u32),
}

/// Someone who takes part in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Who {
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) link: Option<Link>,
}

impl From<&str> for Who {
    fn from(name: &str) -> Self {
        Self { name: name.to_owned(), link: None }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// Everything that stops a setup from being played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it cannot be played: {}", .0.join("; "))]
pub struct SetupError(Vec<String>);

/// Gathers the faults of a setup, so that all are reported at once.
#[derive(Default)]
pub struct Faults(Vec<String>);

impl Faults {
    const MOST_TOLD: usize = 8;

    pub fn require(&mut self, holds: bool, otherwise: fmt::Arguments) {
        if !holds && self.0.len() < Self::MOST_TOLD {
            self.0.push(otherwise.to_string());
        }
    }

    /// Nobody from a campaign can be in two places at once.
    pub fn require_distinct<'a>(&mut self, cast: impl Iterator<Item = &'a Who>) {
        let mut seen = Vec::new();
        for (link, who) in cast.filter_map(|who| Some((who.link?, who))) {
            self.require(!seen.contains(&link), format_args!("{who} takes part twice"));
            seen.push(link);
        }
    }

    pub fn finish(self) -> Result<(), SetupError> {
        if self.0.is_empty() { Ok(()) } else { Err(SetupError(self.0)) }
    }
}

/// What every state of one game shares. Hashing it would tell none of them apart.
#[derive(Debug, PartialEq, Eq)]
pub struct Fixed<T: Eq>(Arc<T>);

impl<T: Eq> Fixed<T> {
    pub fn new(shared: T) -> Self {
        Self(Arc::new(shared))
    }
}

impl<T: Eq> Clone for Fixed<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Eq> Hash for Fixed<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T: Eq> Deref for Fixed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
