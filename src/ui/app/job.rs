//! Jobs: slow work that runs on another thread, so that the window stays alive.
//!
//! One job runs at a time. If it lasts long enough to notice, a progress bar with a Cancel button
//! covers the window. If it is quicker, what the user types meanwhile is kept and acted on after.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use iced::futures::channel::oneshot;
use iced::keyboard::key::Named;
use iced::widget::{column, progress_bar, row, space};
use iced::{Element, Fill, Task};

use super::action::Action;
use super::{App, Message};
use crate::campaign::{Campaign, Decision, Knowledge};
use crate::import::army::Source;
use crate::progress::Progress;
use crate::store::Document;
use crate::ui::dialog::review::Review;
use crate::ui::effect::{AfterWork, Effect};
use crate::ui::widget::{KeyPress, bold, modal, secondary_button, small, with_keys};

/// How long a job runs before its progress bar is shown.
const DELAY_BEFORE_PROGRESS_BAR: Duration = Duration::from_millis(120);
/// How often the progress bar is drawn again.
pub const REDRAW_INTERVAL: Duration = Duration::from_millis(80);
/// The most messages that wait for a job. A key that is held down must not run on for long after
/// it is let go.
const MOST_WAITING_MESSAGES: usize = 32;

/// What a job gives when it succeeds.
pub enum JobOutput {
    /// A campaign's file has been read.
    Opened(Box<Document>),
    /// A campaign's file has been read, along with what the side that last viewed it knows.
    OpenedAsSide(Box<Document>, Box<Knowledge>),
    /// A new campaign has been written to its file.
    Created(Box<Document>),
    /// The open campaign has been written to another file.
    Copied(Box<Document>),
    /// A command has been decided, and is ready to commit.
    Decided(Decision),
    /// A change to the past has been tried on a copy of the campaign.
    Reviewed(Box<Review>),
    /// A decision has been committed to this copy of the campaign, which is not yet saved.
    Committed(Arc<Campaign>),
    KnowledgeGathered(Box<Knowledge>),
    /// Something to import has been read. It has no path if it came from the clipboard.
    ReadForImport {
        path: Option<PathBuf>,
        source: Source,
    },
    Exported(PathBuf),
    /// Work that a screen or a dialog asked for is done, and this makes the effect that follows.
    Continue(AfterWork<Action>),
}

/// How a job ended.
pub struct Report {
    /// When the job began, which tells one job from another.
    started: Instant,
    outcome: Result<JobOutput, String>,
}

/// The message of the progress bar's Cancel button.
#[derive(Clone, Copy, Debug)]
pub struct Cancel;

/// A job that is running.
pub struct Job {
    label: &'static str,
    started: Instant,
    progress: Progress,
}

impl Job {
    /// The progress bar, once the job has run long enough to need one.
    pub fn view(&self) -> Option<Element<'_, Cancel>> {
        if self.started.elapsed() <= DELAY_BEFORE_PROGRESS_BAR {
            return None;
        }

        let content = column![
            bold(self.label),
            progress_bar(0.0..=1.0, self.progress.fraction()).girth(8),
            small("Keys and clicks do nothing until this is done."),
            row![space().width(Fill), secondary_button("Cancel", Cancel)]
        ];
        let card = modal(content.spacing(14).padding(20), 360.0);
        let on_key = |press: &KeyPress| (press.named() == Some(Named::Escape)).then_some(Cancel);
        Some(with_keys(card, on_key).capturing_all_keys().into())
    }
}

impl App {
    /// Runs `work` on a new thread. `label` stands over its progress bar.
    pub(super) fn start_job(
        &mut self,
        label: &'static str,
        work: impl FnOnce(&Progress) -> Result<JobOutput, String> + Send + 'static,
    ) -> Task<Message> {
        let started = Instant::now();
        let progress = Progress::default();
        self.job = Some(Job {
            label,
            started,
            progress: progress.clone(),
        });

        // If no thread can start, the sender is dropped and the job fails like any other.
        let (sender, receiver) = oneshot::channel();
        std::thread::Builder::new()
            .spawn(move || sender.send(work(&progress)).ok())
            .ok();

        Task::perform(receiver, move |received| {
            let outcome =
                received.unwrap_or_else(|_| Err("the work stopped unexpectedly".to_owned()));
            Message::JobFinished(Report { started, outcome })
        })
    }

    pub(super) fn cancel_job(&mut self) {
        if let Some(job) = self.job.take() {
            job.progress.cancel();
        }
        self.waiting_messages.clear();
    }

    /// Keeps a message that came during a job, to be acted on when the job is done.
    pub(super) fn keep_until_job_ends(&mut self, message: Message) {
        if self.waiting_messages.len() < MOST_WAITING_MESSAGES {
            self.waiting_messages.push_back(message);
        }
    }

    /// Uses what a job gave, and then acts on the messages that waited for it.
    pub(super) fn finish_job(&mut self, report: Report) -> Task<Message> {
        // A cancelled job may still report, even after another has begun.
        if self
            .job
            .take_if(|job| job.started == report.started)
            .is_none()
        {
            return Task::none();
        }

        let mut tasks = Vec::new();
        match report.outcome {
            Ok(output) => tasks.push(self.use_job_output(output)),
            Err(error) => {
                self.waiting_messages.clear();
                self.show_error(error);
            }
        }

        while self.job.is_none()
            && let Some(message) = self.waiting_messages.pop_front()
        {
            // Once a dialog or an error is up, what was typed for the screen no longer applies.
            // Files that were dropped together go on, so that a map's preview gets them all.
            let is_another_file = matches!(message, Message::Dropped(_)) && self.dialog.is_some();
            if self.shows_a_dialog_or_an_error() && !is_another_file {
                self.waiting_messages.clear();
            } else {
                tasks.push(self.update(message));
            }
        }
        Task::batch(tasks)
    }

    fn shows_a_dialog_or_an_error(&self) -> bool {
        let workspace = self.workspace.as_ref();
        self.dialog.is_some() || workspace.is_some_and(|workspace| workspace.error.is_some())
    }

    pub(super) fn use_job_output(&mut self, output: JobOutput) -> Task<Message> {
        match output {
            JobOutput::Opened(document) => self.show_as_last_viewed(document),
            JobOutput::OpenedAsSide(document, knowledge) => {
                self.show_campaign(*document, Some(*knowledge))
            }
            JobOutput::Created(document) => self.show_new_campaign(*document),
            JobOutput::Copied(document) => self.switch_to_copy(*document),
            JobOutput::Decided(decision) => self.commit(decision),
            JobOutput::Reviewed(review) => self.show_review(*review),
            JobOutput::Committed(campaign) => self.adopt(campaign),
            JobOutput::KnowledgeGathered(knowledge) => {
                let viewer = knowledge.viewer().clone();
                if let Some(workspace) = &mut self.workspace {
                    workspace.keep_knowledge(*knowledge);
                }
                self.see_as(Some(viewer))
            }
            JobOutput::ReadForImport { path, source } => {
                let preview = self.import_preview(path.as_deref(), source);
                self.perform(preview)
            }
            JobOutput::Exported(path) => {
                self.perform(Effect::Status(format!("Exported {}", path.display())))
            }
            JobOutput::Continue(next_effect) => self.perform(next_effect()),
        }
    }
}
