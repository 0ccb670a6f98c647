//! The screens, and what they share.
//!
//! Each screen owns its state, and has its own `Message` and `Action` types. Its `update` takes a
//! message and returns an `Effect`, which may carry one of its actions for the app to carry out.
//! Its `refresh` works out whatever is too slow to do in `view`, and is called after the campaign
//! changes. No screen knows the app, or what another screen's actions are.

pub mod battle_draft;
pub mod battles;
pub mod campaign;
pub mod games;
pub mod journal;
pub mod lists;
pub mod morale;
pub mod roster;
pub mod rules;
pub mod turn;
pub mod welcome;

use std::path::Path;
use std::sync::Arc;

use super::preferences::ShownColumns;
use super::widget::MenuOption;
use crate::campaign::{Campaign, SideId, State};

/// What every screen of an open campaign can see.
#[derive(Clone, Copy)]
pub struct ScreenContext<'a> {
    /// The campaign as it is shown, which may be only what one side knows of it.
    pub campaign: &'a Arc<Campaign>,
    /// The side whose view is shown, or `None` for the umpire's.
    pub viewer: Option<SideId>,
    /// The whole campaign, if the viewer plays alone against the computer. It is only for fighting
    /// his contacts.
    pub solo: Option<&'a Arc<Campaign>>,
    /// Where the campaign's file is, and so where exports go by default.
    pub folder: &'a Path,
    /// The roster columns that the user has chosen to show or hide.
    pub columns: &'a ShownColumns,
    /// The screen's dots in one pixel, for what is painted dot by dot.
    pub density: f32,
}

/// One side, or none in particular, as an option in a drop-down list.
pub type SideOption = MenuOption<Option<SideId>>;

/// The options for choosing a side, and the one among them for `chosen`. The first option is for no
/// side, and has the label `no_side`.
pub fn side_options(
    state: &State,
    no_side: &str,
    chosen: Option<SideId>,
) -> (Vec<SideOption>, Option<SideOption>) {
    let sides = state
        .current_sides()
        .map(|side| MenuOption::new(Some(side.id), crate::text::shortened(&side.name, 16)));
    let options: Vec<_> = std::iter::once(MenuOption::new(None, no_side.to_owned()))
        .chain(sides)
        .collect();
    let chosen = options
        .iter()
        .find(|option| option.value == chosen)
        .cloned();
    (options, chosen)
}

impl ScreenContext<'_> {
    /// Whether whoever is looking may run the clock and settle contacts.
    pub fn can_referee(&self) -> bool {
        self.viewer.is_none() || self.solo.is_some()
    }
}
