//! Opens, creates, copies and leaves a campaign's file, and writes exports.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::Task;

use super::action::Action;
use super::job::JobOutput;
use super::workspace::{Workspace, is_slow_to_learn};
use super::{App, Message};
use crate::campaign::{Campaign, Knowledge};
use crate::progress::Progress;
use crate::store::{AtPath, Document, files};
use crate::ui::dialog::backups;
use crate::ui::dialog::campaign::NewCampaign;
use crate::ui::effect::Export;

/// Reads a campaign's file. If it cannot be read, the user is offered its backups instead.
pub(super) fn read_campaign(path: PathBuf, progress: &Progress) -> JobOutput {
    match Document::open(&path, progress) {
        Ok(document) => JobOutput::Opened(Box::new(document)),
        Err(error) => JobOutput::Continue(Box::new(move || {
            backups::restore(&path, Some(error.to_string())).map(Action::CreateCampaign)
        })),
    }
}

impl App {
    /// Whether what is open may be closed. If that would lose work, the first call warns the user
    /// and returns false, and the next returns true.
    pub(super) fn may_leave(&mut self) -> bool {
        let unsaved = match (&self.workspace, &self.standalone) {
            (Some(workspace), _) => workspace.unsaved(),
            (None, Some(standalone)) => standalone.games.unsaved(),
            (None, None) => None,
        };

        if let Some(unsaved) = unsaved
            && !self.has_warned_of_loss
        {
            self.has_warned_of_loss = true;
            self.show_error(format!(
                "{unsaved}, and leaving would lose that. To leave anyway, ask a second time"
            ));
            return false;
        }
        self.has_warned_of_loss = false;
        true
    }

    /// Goes back to the welcome screen.
    pub(super) fn leave(&mut self) {
        if self.may_leave() {
            self.workspace = None;
            self.standalone = None;
        }
    }

    pub(super) fn open_campaign(&mut self, path: PathBuf) -> Task<Message> {
        if self.is_open_for_writing(&path) || !self.may_leave() {
            return Task::none();
        }
        self.start_job("Opening the campaign…", |progress| {
            Ok(read_campaign(path, progress))
        })
    }

    fn is_open_for_writing(&self, path: &Path) -> bool {
        let Some(Workspace { document, .. }) = &self.workspace else {
            return false;
        };
        document.read_only_reason().is_none()
            && same_file::is_same_file(document.path(), path).unwrap_or(false)
    }

    pub(super) fn create_campaign(&mut self, new: NewCampaign) -> Task<Message> {
        if !self.may_leave() {
            return Task::none();
        }
        self.write_campaign(new.path, new.campaign, JobOutput::Created)
    }

    pub(super) fn save_copy(&mut self, path: PathBuf) -> Task<Message> {
        let Some(workspace) = &self.workspace else {
            return Task::none();
        };
        let campaign = workspace.document.campaign().clone();
        self.write_campaign(path, campaign, JobOutput::Copied)
    }

    /// Writes a campaign to a new file. `output` says what is to be done with it afterwards.
    fn write_campaign(
        &mut self,
        path: PathBuf,
        campaign: Arc<Campaign>,
        output: fn(Box<Document>) -> JobOutput,
    ) -> Task<Message> {
        self.create_default_folder_for(&path);
        self.start_job("Saving the campaign…", move |_| {
            let document = Document::create(&path, campaign).map_err(|error| error.to_string())?;
            Ok(output(Box::new(document)))
        })
    }

    /// Creates the user's Adjutant folder if the file is to go there. Any other folder that is
    /// missing is more likely a typing mistake, so it is left to be reported.
    fn create_default_folder_for(&self, path: &Path) {
        if files::folder_of(path) == self.home.campaigns {
            fs::create_dir_all(&self.home.campaigns).ok();
        }
    }

    /// Shows a campaign that has just been opened. If it was last shown as one side knows it, it
    /// opens that way again, so that a player does not see the umpire's secrets by accident.
    pub(super) fn show_as_last_viewed(&mut self, document: Box<Document>) -> Task<Message> {
        let Some(viewer) = self.preferences.viewer(document.path()) else {
            return self.show_campaign(*document, None);
        };

        let mut knowledge = Box::new(Knowledge::new(document.campaign(), viewer));
        if !is_slow_to_learn(document.campaign(), &knowledge) {
            return self.show_campaign(*document, Some(*knowledge));
        }
        self.start_job("Opening the campaign…", move |progress| {
            knowledge
                .catch_up(document.campaign(), progress)
                .map_err(|error| error.to_string())?;
            Ok(JobOutput::OpenedAsSide(document, knowledge))
        })
    }

    /// Shows a campaign that has just been made. A solo player sees only what his side knows.
    pub(super) fn show_new_campaign(&mut self, document: Document) -> Task<Message> {
        let campaign = document.campaign();
        let state = campaign.state();
        let soloist = state.current_sides().find(|side| state.plays_solo(side.id));
        let knowledge = soloist.map(|side| Knowledge::of(campaign, side.id));
        self.show_campaign(document, knowledge)
    }

    /// Shows a campaign: as one side knows it if that side's knowledge is given, or else whole.
    pub(super) fn show_campaign(
        &mut self,
        document: Document,
        knowledge: Option<Knowledge>,
    ) -> Task<Message> {
        self.preferences.set_viewer(
            document.path(),
            knowledge.as_ref().map(Knowledge::viewer).cloned(),
        );
        self.add_to_recent(&document);

        self.workspace = Some(Workspace::new(document, knowledge, &self.home));
        self.standalone = None;
        self.dialog = None;
        Task::none()
    }

    /// Carries on in a copy of the open campaign's file, with every screen as it is.
    pub(super) fn switch_to_copy(&mut self, copy: Document) -> Task<Message> {
        self.add_to_recent(&copy);
        self.dialog = None;
        if let Some(workspace) = &mut self.workspace {
            workspace.switch_to_copy(copy);
        }
        Task::none()
    }

    fn add_to_recent(&mut self, document: &Document) {
        self.preferences.add_to_recent(document.path());
        self.preferences.save(&self.home);
    }

    /// Writes an export. A file that is already there is replaced only if the user asks twice.
    pub(super) fn export(
        &mut self,
        Export {
            path,
            make_contents,
        }: Export,
    ) -> Task<Message> {
        let already_warned_of = match &mut self.dialog {
            Some(dialog) => dialog.file_to_replace.replace(path.clone()),
            None => None,
        };
        if path.exists() && already_warned_of.as_ref() != Some(&path) {
            self.show_error(format!(
                "{} is already there. Choose another name, or press again to replace it.",
                path.display()
            ));
            return Task::none();
        }

        self.create_default_folder_for(&path);
        self.start_job("Exporting…", move |progress| {
            let contents =
                make_contents(progress).map_err(|error| format!("{}: {error}", path.display()))?;

            // Reporting progress fails if the user has cancelled, and then nothing is written.
            progress
                .report(1, 1)
                .at(&path)
                .and_then(|()| files::replace(&path, &contents))
                .map_err(|error| error.to_string())?;
            Ok(JobOutput::Exported(path))
        })
    }
}
