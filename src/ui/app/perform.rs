//! Carrying out actions, and taking in the results of jobs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::Task;
use iced::advanced::widget::{operate, operation::focusable};

use super::job::{Done, Job, Report};
use super::{App, Message};
use crate::campaign::Campaign;

use crate::progress::Progress;
use crate::store::{At, Document, files};
use crate::ui::action::{Action, Place};

use crate::ui::desk::Desk;
use crate::ui::dialog::backups;
use crate::ui::screen::games;
use crate::ui::screen::lists::{self, Lists};
use crate::ui::widget::focus;
use crate::ui::workspace::Workspace;

impl App {
    pub(super) fn perform(&mut self, action: Action) -> Task<Message> {
        match action {
            Action::None => {}
            Action::Record(fact) => return self.record(fact),
            Action::RecordAll(facts) => return self.record_all(facts),
            Action::Advance(span) => return self.advance(span),
            Action::Say(status) => {
                self.desk
                    .iter_mut()
                    .for_each(|desk| (desk.lists.status, desk.games.status) = (status.clone(), status.clone()));
                self.workspace.iter_mut().for_each(|workspace| workspace.say(status.clone()));
                return self.dismiss();
            }
            Action::SeeAs(viewer) => {
                if let Some(workspace) = &mut self.workspace {
                    self.preferences.see(workspace.document.path(), viewer);
                    self.preferences.save(&self.home);
                    workspace.change_viewer(viewer, &self.home);
                }
            }
            Action::Act(act) => return self.act(act),
            Action::Open(dialog) => {
                return self.dialog.insert(dialog).first_field().map_or_else(|| operate(focusable::unfocus()), focus);
            }
            Action::Dismiss => return self.dismiss(),
            Action::Go(Place::Lists) => {
                self.show_lists();
                return self.dismiss();
            }
            Action::Go(place) => {
                self.dialog = None;
                let next = self.workspace.as_mut().map_or(Action::None, |workspace| workspace.go(place));
                return self.perform(next);
            }
            Action::Focus(field) => return focus(field),
            Action::Complain(why) => self.complain(why),
            Action::Browse(browse) => return Task::perform(browse.ask(), Message::Browsed),
            Action::Paste => return iced::clipboard::read().map(Message::Pasted),
            Action::ReadFile(path) => return self.read_file(path),
            Action::Copy(text) => return iced::clipboard::write(text),
            Action::Caret(field) => return iced::widget::operation::focus(field),
            Action::Lists(request) => {
                self.show_lists();
                let next = self.lists().map_or(Action::None, |(lists, campaign)| lists.grant(*request, campaign));
                return self.perform(next);
            }
            Action::Games(request) => return self.play(request),
            Action::Work(label, work) => return self.start(label, move |progress| work(progress).map(Done::Worked)),
            Action::Export(path, _)
                if path.exists() && self.to_replace.replace(path.clone()).as_ref() != Some(&path) =>
            {
                self.complain(format!(
                    "{} is already there. Choose another name, or press again to replace it.",
                    path.display()
                ));
            }
            Action::Export(path, make) => {
                self.to_replace = None;
                self.make_home_for(&path);
                return self.start("Exporting…", move |progress| {
                    let bytes = make().map_err(|why| format!("{}: {why}", path.display()))?;
                    progress
                        .report(1, 2)
                        .at(&path)
                        .and_then(|()| files::replace(&path, &bytes))
                        .map_err(|why| why.to_string())?;
                    Ok(Done::Exported(path))
                });
            }
            Action::ShowColumns(shown) => {
                self.dialog = None;
                self.preferences.columns.extend(shown);
                self.preferences.save(&self.home);
            }
            Action::Run(command) => return self.run(command),
            Action::OpenCampaign(path) if !self.is_open(&path) && self.may_leave() => {
                return self.start("Opening the campaign…", |progress| Ok(open(path, progress)));
            }
            Action::CreateCampaign(path, campaign) => return self.create(path, campaign),
            Action::CloseCampaign if self.may_leave() => (self.workspace, self.desk) = (None, None),
            Action::OpenCampaign(_) | Action::CloseCampaign => {}
        }
        Task::none()
    }

    /// Puts the words beside whatever the user is looking at.
    fn complain(&mut self, why: String) {
        match (&mut self.dialog, &mut self.workspace, &mut self.desk) {
            (Some(dialog), ..) => dialog.error = Some(why),
            (None, Some(workspace), _) => workspace.complaint = Some(why),
            (None, None, Some(desk)) => desk.complaint = Some(why),
            (None, None, None) => self.welcome.error = Some(why),
        }
    }

    pub(super) fn lists(&mut self) -> Option<(&mut Lists, Option<&Campaign>)> {
        match &mut self.workspace {
            Some(workspace) if workspace.viewer().is_some() => None,
            Some(Workspace { lists, document, .. }) => Some((lists, Some(document.campaign()))),
            None => self.desk.as_mut().map(|desk| (&mut desk.lists, None)),
        }
    }

    fn show_lists(&mut self) {
        match &mut self.workspace {
            Some(workspace) => drop(workspace.go(Place::Lists)),
            None => {
                let desk = self.desk.get_or_insert_with(|| Desk::new(&self.home));
                desk.games.hide();
                desk.lists.refresh(None);
            }
        }
    }

    /// A dialog that asked for this stays open only if it is refused.
    fn play(&mut self, request: games::Request) -> Task<Message> {
        let next = match &mut self.workspace {
            Some(workspace) => workspace.play(request),
            None => {
                let (games, venue) = self.desk.get_or_insert_with(|| Desk::new(&self.home)).games();
                games.grant(request, venue)
            }
        };
        self.perform(if matches!(next, Action::None) { Action::Dismiss } else { next })
    }

    /// Closes any dialog. In the list editor the caret goes back to the entry line, so that typing can go on.
    fn dismiss(&mut self) -> Task<Message> {
        self.dialog = None;
        let is_on_lists = self
            .workspace
            .as_ref()
            .map_or(self.desk.as_ref().is_some_and(|desk| !desk.games.is_showing()), Workspace::shows_lists);
        self.perform(if is_on_lists { Action::Caret(lists::ENTRY.into()) } else { Action::None })
    }

    /// Warns the first time that leaving would lose work.
    pub(super) fn may_leave(&mut self) -> bool {
        let Some(loss) = self.workspace.as_ref().and_then(Workspace::unsaved).filter(|_| !self.warned) else {
            self.warned = false;
            return true;
        };
        self.warned = true;
        self.complain(format!("{loss}, and leaving would lose that. To leave anyway, ask a second time"));
        false
    }

    fn is_open(&self, path: &Path) -> bool {
        let documents = self.workspace.iter().map(|workspace| &workspace.document);
        documents
            .filter(|document| document.read_only().is_none())
            .any(|document| same_file::is_same_file(document.path(), path).unwrap_or(false))
    }

    pub(super) fn start(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&Progress) -> Result<Done, String> + Send + 'static,
    ) -> Task<Message> {
        let (job, task) = Job::start(label, work);
        self.job = Some(job);
        task.map(Message::Reported)
    }

    /// Any other folder that is missing is more likely a slip of the keys.
    fn make_home_for(&self, path: &Path) {
        if files::folder_of(path) == self.home.campaigns {
            fs::create_dir_all(&self.home.campaigns).ok();
        }
    }

    fn create(&mut self, path: PathBuf, campaign: Arc<Campaign>) -> Task<Message> {
        self.make_home_for(&path);
        self.start("Saving the campaign…", move |_| opened(Document::create(&path, campaign)))
    }

    pub(super) fn finish(&mut self, report: Report) -> Task<Message> {
        if self.job.take_if(|job| job.made(&report)).is_none() {
            return Task::none();
        }
        self.take_up(report.outcome)
    }

    /// The window's first frame then shows the campaign, and not the welcome screen on the way to it.
    pub(super) fn open_at_once(&mut self, path: PathBuf) -> Task<Message> {
        self.take_up(Ok(open(path, &Progress::default())))
    }

    fn take_up(&mut self, outcome: Result<Done, String>) -> Task<Message> {
        match (outcome, &mut self.workspace) {
            (Err(why), _) => self.complain(why),
            (Ok(Done::Opened(document)), _) => {
                self.preferences.opened(document.path());
                self.preferences.save(&self.home);
                let viewer = self.preferences.viewer(document.path());
                (self.workspace, self.desk, self.dialog) =
                    (Some(Workspace::new(*document, viewer, &self.home)), None, None);
            }
            (Ok(Done::Acted(campaign)), Some(workspace)) => {
                workspace.document.adopt(campaign);
                return self.acted();
            }
            (Ok(Done::Worked(then)), _) => return self.perform(then()),
            (Ok(Done::Read(path, source)), _) => {
                let preview = self.preview(path.as_deref(), source);
                return self.perform(preview);
            }
            (Ok(Done::Exported(path)), _) => return self.perform(Action::Say(format!("Exported {}", path.display()))),
            (Ok(_), None) => {}
        }
        Task::none()
    }
}

/// One that cannot be opened is offered its backups.
fn open(path: PathBuf, progress: &Progress) -> Done {
    opened(Document::open(&path, progress))
        .unwrap_or_else(|why| Done::Worked(Box::new(move || backups::restore(&path, Some(why)))))
}

fn opened(document: Result<Document, crate::store::FileError>) -> Result<Done, String> {
    document.map(|document| Done::Opened(Box::new(document))).map_err(|why| why.to_string())
}
