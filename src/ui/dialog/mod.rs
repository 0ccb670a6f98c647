//! The dialogs that the screens open, with a file for each subject.
//!
//! Most are functions that build a `Form`, which gives back a typed value: usually a `Command` for
//! the campaign, or an `Export`. One that takes several steps, or may have to refuse before it
//! opens, returns an `Effect` instead. The few that are more than a form implement `DialogContent`.
//! No dialog knows which screen opened it.

pub mod backups;
pub mod campaign;
pub mod careers;
pub mod character;
pub mod chronicle;
pub mod columns;
pub mod export;
pub mod journal_entry;
pub mod odds_report;

pub mod edit_several;
pub mod league;
pub mod list;
pub mod member;
pub mod morale_test;
pub mod new_campaign;
pub mod organise;
pub mod palette;
mod pick;
pub mod purse;
pub mod review;
pub mod roster_import;
pub mod rules;
pub mod shortcuts;
pub mod strength;
mod table_preview;
pub mod theatre;
pub mod unit;

pub use pick::PickDialog;

use crate::campaign::{Campaign, IdAllocator, State};

/// The campaign as a dialog sees it: as it is today, or as it was just before the entry that the
/// dialog corrects.
#[derive(Clone)]
pub struct DialogContext {
    pub state: State,
    /// Hands out the ids of whatever the dialog adds.
    pub ids: IdAllocator,
    /// The name of the side that was added along with the entry being corrected, or empty if none
    /// was.
    pub side_added_with_entry: String,
}

impl DialogContext {
    pub fn today(campaign: &Campaign) -> Self {
        Self {
            state: campaign.state().clone(),
            ids: campaign.journal().ids(),
            side_added_with_entry: String::new(),
        }
    }
}
