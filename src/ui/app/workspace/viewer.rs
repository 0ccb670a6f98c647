//! Whose view of the campaign is shown: the umpire's, which is the whole truth, or a side's or a
//! player's.
//!
//! A side's view is a second campaign, made from only the journal entries that the side could know
//! of, and held in its `Knowledge`. The one on screen is brought up to date after every command,
//! and any others when they are next shown.

use std::sync::Arc;

use super::Workspace;
use super::past::ONLY_TODAY;
use crate::campaign::fact::ForceEvent;
use crate::campaign::{Actor, Campaign, Command, Knowledge, Node, SideId, Viewer};
use crate::progress::Progress;

pub const ONLY_THE_UMPIRE: &str = "only the umpire can do that; change “Seen by” in the sidebar";
/// The most replaying of the journal that is done on the window's own thread, counted as one for
/// each unit for each day. More than this would make the window stall, so it becomes a job.
pub const MOST_WORK_WITHOUT_A_JOB: u64 = 1_500_000;
/// The most journal entries that are read into a side's knowledge on the window's own thread.
const MOST_ENTRIES_WITHOUT_A_JOB: usize = 1_000;

/// Whether bringing a side's knowledge up to date would be slow enough to need a progress bar.
pub fn is_slow_to_learn(campaign: &Campaign, knowledge: &Knowledge) -> bool {
    let entries = campaign.entries_in_force().len().max(1);
    let work_per_entry = campaign.total_work() / entries as u64;
    let unread = knowledge.entries_behind(campaign);

    unread > MOST_ENTRIES_WITHOUT_A_JOB || work_per_entry * unread as u64 > MOST_WORK_WITHOUT_A_JOB
}

impl Workspace {
    /// The campaign as it is shown. Every screen, search and export works on this, so none can
    /// reveal what the viewer does not know.
    pub fn campaign(&self) -> &Arc<Campaign> {
        self.past.as_ref().unwrap_or(self.present())
    }

    /// The campaign as the viewer knows it today, even while an earlier day is shown.
    pub(super) fn present(&self) -> &Arc<Campaign> {
        let knowledge = self
            .viewer
            .as_ref()
            .and_then(|viewer| self.knowledge.get(viewer));
        knowledge.map_or(self.document.campaign(), Knowledge::view)
    }

    /// The side whose view is shown, or one of whose players' is. `None` for the umpire's.
    pub fn viewing_side(&self) -> Option<SideId> {
        self.viewer.as_ref().map(Viewer::side)
    }

    /// Whether the viewer plays alone against the computer, and so has to be his own umpire.
    pub(super) fn is_solo(&self) -> bool {
        self.viewing_side()
            .is_some_and(|side| self.document.campaign().state().plays_solo(side))
    }

    /// Whether whoever is looking may run the clock and fight the battles.
    pub(super) fn can_referee(&self) -> bool {
        self.viewer.is_none() || self.is_solo()
    }

    /// The campaign that the Battles screen works on. To record a battle, a solo player needs both
    /// armies.
    pub(super) fn campaign_for_battles(&self) -> &Arc<Campaign> {
        if self.is_solo() && self.battles.recorder.is_some() {
            self.document.campaign()
        } else {
            self.campaign()
        }
    }

    /// Who is giving a command: the umpire, or the side or player whose view is shown.
    pub fn actor_for(&self, command: &Command) -> Actor {
        let would_end_solo_play =
            matches!(command, Command::Undo) && self.has_just_set_the_computer();
        if self.is_solo() && command.is_open_to_a_solo_player() && !would_end_solo_play {
            Actor::Umpire
        } else {
            self.viewer.clone().into()
        }
    }

    /// Whether the latest step gave forces to the computer. A solo player can undo no further.
    fn has_just_set_the_computer(&self) -> bool {
        let step = self.document.campaign().journal().last_step();
        let entries = step.iter().filter_map(|logged| logged.inserts());
        entries
            .flat_map(|entry| entry.fact.force_events())
            .any(|(_, event)| matches!(event, ForceEvent::ComputerSet(_)))
    }

    pub fn is_slow_to_see_as(&self, viewer: &Viewer) -> bool {
        let campaign = self.document.campaign();
        match self.knowledge.get(viewer) {
            Some(knowledge) => is_slow_to_learn(campaign, knowledge),
            None => is_slow_to_learn(campaign, &Knowledge::new(campaign, viewer.clone())),
        }
    }

    /// A command that was made from what is shown, as the true campaign must be given it.
    pub fn in_true_ids(&self, mut command: Command) -> Command {
        if let Some(knowledge) = self
            .viewer
            .as_ref()
            .and_then(|viewer| self.knowledge.get(viewer))
        {
            knowledge.use_true_ids(&mut command);
        }
        command
    }

    pub fn keep_knowledge(&mut self, knowledge: Knowledge) {
        self.knowledge.insert(knowledge.viewer().clone(), knowledge);
    }

    /// Changes the viewer, if his side still exists, and brings his knowledge up to date.
    pub(super) fn set_viewer(&mut self, viewer: Option<Viewer>) {
        let truth = self.document.campaign();
        self.past = None;
        self.viewer = viewer.filter(|viewer| truth.state().is_on_roster(Node::Side(viewer.side())));

        if let Some(viewer) = &self.viewer {
            let knowledge = self
                .knowledge
                .entry(viewer.clone())
                .or_insert_with(|| Knowledge::new(truth, viewer.clone()));
            // Nothing else holds this progress, so nothing can cancel it.
            knowledge.catch_up(truth, &Progress::default()).ok();
        }
    }

    /// Fails if no command can be given just now, because the past is shown or the file is
    /// read-only.
    pub fn require_changeable(&self) -> Result<(), String> {
        if self.past.is_some() {
            return Err(ONLY_TODAY.to_owned());
        }
        self.document
            .require_writable()
            .map_err(|error| error.to_string())
    }
}
