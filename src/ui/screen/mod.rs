//! The screens. Each owns its state and messages, and hands the root an action.

pub mod battles;
pub mod campaign;
pub mod games;
pub mod journal;
pub mod lists;
pub mod morale;
pub mod roster;
pub mod rules;
pub mod welcome;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::preferences::ShownColumns;
use crate::campaign::{Campaign, SideId, State};

/// What every screen of an open campaign can see.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub campaign: &'a Arc<Campaign>,
    /// The side whose view that is, unless it is the umpire's.
    pub viewer: Option<SideId>,
    /// Where the campaign's file is, and so where exports go by default.
    pub folder: &'a Path,
    pub columns: &'a ShownColumns,
}

/// One side or all of them, as a filter offers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideFilter(Option<SideId>, String);

impl SideFilter {
    /// The options, and the one for `chosen`.
    fn options(state: &State, chosen: Option<SideId>) -> (Vec<Self>, Option<Self>) {
        let sides = state.standing_sides().map(|side| Self(Some(side.id), crate::text::shortened(&side.name, 16)));
        let options: Vec<Self> = std::iter::once(Self(None, "All sides".to_owned())).chain(sides).collect();
        let chosen = options.iter().find(|option| option.0 == chosen).cloned();
        (options, chosen)
    }
}

impl fmt::Display for SideFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}
