//! Gives commands to the open campaign.
//!
//! A command takes two steps. The campaign first *decides* it, which checks it and works out the
//! journal entries that it leads to. The document then *commits* that decision, which applies the
//! entries and saves them. Either step runs on another thread if it may be slow. A command that
//! changes the past is shown to the umpire for review before it is kept.

use std::sync::Arc;

use iced::Task;

use super::action::Action;
use super::job::JobOutput;
use super::workspace::{MOST_WORK_WITHOUT_A_JOB, ONLY_THE_UMPIRE};
use super::{App, Message};
use crate::campaign::command::MapCommand;
use crate::campaign::command::{AmendmentKind, RosterCommand};
use crate::campaign::{Campaign, Command, Decision, EntryId, Knowledge, Refusal, Viewer};
use crate::commander;
use crate::progress::Progress;
use crate::ui::dialog::review::Review;
use crate::ui::effect::{Dialog, Effect};

impl App {
    /// Gives the campaign a command. If the open dialog corrects a journal entry, the command
    /// replaces that entry.
    pub(super) fn give_command(&mut self, command: Command) -> Task<Message> {
        let command = match self.entry_being_corrected() {
            // An edit that is corrected to change nothing is no edit at all.
            Some(entry) if is_an_empty_edit(&command) => {
                Command::amend(entry, AmendmentKind::Strike)
            }
            None if is_an_empty_edit(&command) => return self.close_dialog(),
            Some(entry) if !matches!(command, Command::Amend(_)) => command.in_place_of(entry),
            _ => command,
        };

        let Some(workspace) = &self.workspace else {
            return Task::none();
        };
        if let Err(error) = workspace.require_changeable() {
            return self.perform(Effect::Error(error));
        }
        let actor = workspace.actor_for(&command);
        let command = workspace.in_true_ids(command);
        let campaign = workspace.document.campaign().clone();

        match command {
            Command::Amend(_) | Command::Rewind { .. } => {
                self.start_job("Working out what follows…", move |progress| {
                    let review =
                        Review::of(&campaign, actor, command, progress).map_err(refusal_text)?;
                    Ok(JobOutput::Reviewed(Box::new(review)))
                })
            }
            Command::Advance(_)
            | Command::BackDated(..)
            | Command::Map(MapCommand::RuleOnSighting { .. }) => {
                self.start_job("Working through the days…", move |progress| {
                    let decision = commander::decide(&campaign, actor, command, progress);
                    decision.map(JobOutput::Decided).map_err(refusal_text)
                })
            }
            _ => {
                let decision = campaign.decide(actor, command, &Progress::default());
                // While this second handle lasts, committing would have to copy the whole campaign.
                drop(campaign);

                match decision {
                    Ok(decision) => self.commit(decision),
                    Err(Refusal::NoChange) => self.close_dialog(),
                    Err(refusal) => self.perform(Effect::Error(refusal_text(refusal))),
                }
            }
        }
    }

    fn entry_being_corrected(&self) -> Option<EntryId> {
        self.dialog.as_ref()?.corrects
    }

    /// Applies and saves a decision.
    pub(super) fn commit(&mut self, decision: Decision) -> Task<Message> {
        let Some(workspace) = &mut self.workspace else {
            return Task::none();
        };

        let campaign = workspace.document.campaign();
        if campaign.work_to_commit(&decision) > MOST_WORK_WITHOUT_A_JOB {
            let campaign = campaign.clone();
            return self.start_job("Working through the days…", move |progress| {
                let mut campaign = Arc::unwrap_or_clone(campaign);
                campaign.commit(decision, progress).map_err(refusal_text)?;
                Ok(JobOutput::Committed(Arc::new(campaign)))
            });
        }

        match workspace.document.commit(decision) {
            Ok(()) => {
                workspace.show_latest_step();
                self.close_dialog()
            }
            Err(error) => {
                workspace.refresh();
                self.perform(Effect::error(error))
            }
        }
    }

    /// Saves a copy of the campaign that has had a step added, and carries on with that copy.
    pub(super) fn adopt(&mut self, campaign: Arc<Campaign>) -> Task<Message> {
        let Some(workspace) = &mut self.workspace else {
            return Task::none();
        };
        workspace.document.adopt(campaign);
        workspace.show_latest_step();
        self.close_dialog()
    }

    /// Shows what a change to the past would do. One with no further effects is simply kept.
    pub(super) fn show_review(&mut self, review: Review) -> Task<Message> {
        if let Some(campaign) = review.campaign_if_nothing_to_review() {
            return self.adopt(campaign);
        }

        let mut dialog = Dialog::new(review).map(Action::from);
        dialog.previous = self.dialog.take().map(Box::new);
        self.perform(Effect::Open(dialog))
    }

    /// Shows the campaign as a side or a player knows it, or with `None` as the umpire does.
    pub(super) fn see_as(&mut self, viewer: Option<Viewer>) -> Task<Message> {
        let Some(workspace) = &mut self.workspace else {
            return Task::none();
        };

        if workspace.is_recording_a_battle() {
            return self.perform(Effect::error("record or discard the battle first"));
        }
        if let Some(slow) = viewer
            .clone()
            .filter(|viewer| workspace.is_slow_to_see_as(viewer))
        {
            let campaign = workspace.document.campaign().clone();
            return self.start_job("Gathering what is known…", move |progress| {
                let mut knowledge = Knowledge::new(&campaign, slow);
                knowledge
                    .catch_up(&campaign, progress)
                    .map_err(|error| error.to_string())?;
                Ok(JobOutput::KnowledgeGathered(Box::new(knowledge)))
            });
        }

        self.preferences
            .set_viewer(workspace.document.path(), viewer.clone());
        self.preferences.save(&self.home);
        workspace.change_viewer(viewer, &self.home);
        Task::none()
    }
}

/// Whether a command comes from an edit form that was confirmed with nothing changed.
fn is_an_empty_edit(command: &Command) -> bool {
    matches!(command, Command::Roster(RosterCommand::Edit { changes, .. }) if changes.is_empty())
}

/// Words a refusal for the window, which can say where to change whose view is shown.
fn refusal_text(refusal: Refusal) -> String {
    match refusal {
        Refusal::OnlyTheUmpire => ONLY_THE_UMPIRE.to_owned(),
        refusal => refusal.to_string(),
    }
}
