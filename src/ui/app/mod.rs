//! The root of the window. The [`App`] passes each message to the screen or dialog that it is
//! for, and carries out the effect that comes back.
//!
//! It shows one of three things: the welcome screen, an open campaign (`workspace`), or army lists
//! and games without a campaign (`standalone`). A dialog or a progress bar may lie over that.

mod action;
mod benchmark;
mod commanding;
mod files;
mod importing;
mod job;
mod launch;
pub mod named_actions;
mod perform;
mod shortcuts;
mod standalone;
mod window;
pub mod workspace;

use std::collections::VecDeque;
use std::path::PathBuf;

use iced::widget::stack;
use iced::{Element, Event, Size, Subscription, Task, Theme, event, time};

pub use benchmark::BenchmarkWindow;
pub use launch::Launch;
pub use window::{WindowError, run};

use super::effect::{Dialog, DialogMessage, Effect};
use super::geometry::Geometry;
use super::preferences::{Preferences, UserFolders};
use super::screen::welcome::{self, Welcome};
use super::theme;
use super::widget::{KeyPress, whole_repaint, with_keys, with_tooltips};
use crate::text::shortened;
use action::Action;
use job::Job;
use named_actions::Target;
use standalone::Standalone;
use workspace::Workspace;

pub enum Message {
    Welcome(welcome::Message),
    Workspace(workspace::Message),
    Standalone(standalone::Message),
    Dialog(DialogMessage),
    /// The system's file chooser has closed, with a path unless the user cancelled it.
    FileChosen {
        /// Whether a dialog opened the chooser. If none did, the welcome screen did.
        is_for_dialog: bool,
        path: Option<PathBuf>,
    },
    /// The text on the clipboard, which is to be imported.
    Pasted(Option<String>),
    /// A file was dropped on the window, or named on the command line.
    Dropped(PathBuf),
    JobFinished(job::Report),
    /// A shortcut was pressed that works on every screen.
    Run(Target),
    Resized(Size),
    Opened(iced::window::Id),
    /// The window is on a monitor of this size.
    OnMonitor(iced::window::Id, Size),
    /// The screen has this many dots in one of the desktop's pixels.
    Rescaled(f32),
    CancelJob,
    /// Time has passed, so a job's progress bar is to be drawn again.
    Tick,
    Quit,
}

pub struct App {
    home: UserFolders,
    preferences: Preferences,
    theme: Theme,
    welcome: Welcome,
    /// The open campaign and its screens.
    pub workspace: Option<Workspace>,
    /// The army lists and games, while they are in use with no campaign open.
    standalone: Option<Standalone>,
    dialog: Option<Dialog<Action>>,
    /// The slow work that is running on another thread.
    job: Option<Job>,
    /// What the user did during a job that was too short to show a progress bar, in order.
    waiting_messages: VecDeque<Message>,
    /// Whether the user has been told that leaving would lose work. Asking again then leaves.
    has_warned_of_loss: bool,
}

impl App {
    /// Makes the app, and opens any file that the program was started with.
    pub fn new(home: UserFolders, launch: Launch) -> (Self, Task<Message>) {
        let preferences = Preferences::load(&home);
        let mut app = Self {
            home,
            theme: theme::theme(preferences.dark),
            preferences,
            welcome: Welcome::default(),
            workspace: None,
            standalone: None,
            dialog: None,
            job: None,
            waiting_messages: VecDeque::new(),
            has_warned_of_loss: false,
        };

        let task = match (launch.opened, launch.file) {
            (Some(opened), _) => app.use_job_output(opened),
            (None, Some(path)) => app.update(Message::Dropped(path)),
            (None, None) => Task::none(),
        };
        (app, task)
    }

    pub fn title(&self) -> String {
        let Some(workspace) = &self.workspace else {
            return "Adjutant".to_owned();
        };
        let name = &workspace.document.campaign().state().name;
        format!("{} – Adjutant", shortened(name, 80))
    }

    pub fn theme(&self) -> Theme {
        self.theme.clone()
    }

    pub fn geometry(&self) -> Geometry {
        self.preferences.window
    }

    pub fn subscription(&self) -> Subscription<Message> {
        use iced::window::Event::{CloseRequested, FileDropped, Opened, Rescaled, Resized};

        let window_events = event::listen_with(|event, _, window| match event {
            Event::Window(Opened { .. }) => Some(Message::Opened(window)),
            Event::Window(Rescaled(density)) => Some(Message::Rescaled(density)),
            Event::Window(FileDropped(path)) => Some(Message::Dropped(path)),
            Event::Window(Resized(size)) => Some(Message::Resized(size)),
            Event::Window(CloseRequested) => Some(Message::Quit),
            _ => None,
        });
        let ticks = match self.job {
            Some(_) => time::every(job::REDRAW_INTERVAL).map(|_| Message::Tick),
            None => Subscription::none(),
        };
        Subscription::batch([window_events, ticks])
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        let task = self.handle(message);
        if let Some(workspace) = &mut self.workspace {
            workspace.save_loose_work();
        }
        task
    }

    fn handle(&mut self, message: Message) -> Task<Message> {
        let effect = match message {
            Message::JobFinished(report) => return self.finish_job(report),
            Message::CancelJob => {
                self.cancel_job();
                Effect::None
            }
            Message::Resized(size) => {
                self.preferences.window.resized(size);
                Effect::None
            }
            Message::Opened(window) => {
                return window::ask_about_the_monitor(window);
            }
            Message::OnMonitor(window, monitor) => {
                return window::fit_to_monitor(window, self.geometry(), monitor);
            }
            Message::Rescaled(density) => {
                self.preferences.window.desktop_density = density;
                Effect::None
            }
            Message::Quit if self.may_leave() => {
                self.preferences.save(&self.home);
                return iced::exit();
            }
            Message::Quit | Message::Tick => Effect::None,

            // A job works on the campaign as it was when the job began, so all else must wait.
            message if self.job.is_some() => {
                self.keep_until_job_ends(message);
                Effect::None
            }

            Message::Run(target) => return self.run_named_action(target),
            Message::Welcome(message) => {
                let effect = self.welcome.update(message, &self.home.campaigns);
                effect.map(Action::from)
            }
            Message::Workspace(message) => self.update_workspace(message),
            Message::Standalone(message) => self.update_standalone(message),
            Message::Dialog(message) => match &mut self.dialog {
                Some(dialog) => dialog.update(message),
                None => Effect::None,
            },
            Message::FileChosen {
                is_for_dialog,
                path,
            } => match (path, &mut self.dialog) {
                (Some(path), Some(dialog)) if is_for_dialog => dialog.file_chosen(path),
                (Some(path), None) if !is_for_dialog => Effect::Action(Action::OpenCampaign(path)),
                _ => Effect::None,
            },
            Message::Pasted(text) => return self.import_text(text.unwrap_or_default()),
            Message::Dropped(path) => self.effect_of_dropping(path),
        };
        self.perform(effect)
    }

    fn update_workspace(&mut self, message: workspace::Message) -> Effect<Action> {
        let effect = match &mut self.workspace {
            Some(workspace) => workspace.update(message, &self.preferences),
            None => Effect::None,
        };
        self.forget_warning_unless_leaving(&effect);
        effect
    }

    fn update_standalone(&mut self, message: standalone::Message) -> Effect<Action> {
        let effect = match &mut self.standalone {
            Some(standalone) => standalone.update(message),
            None => Effect::None,
        };
        self.forget_warning_unless_leaving(&effect);
        effect
    }

    /// A user who goes on working after a warning of lost work must be warned again next time.
    fn forget_warning_unless_leaving(&mut self, effect: &Effect<Action>) {
        if !matches!(effect, Effect::Action(Action::Leave)) {
            self.has_warned_of_loss = false;
        }
    }

    pub fn view(&self) -> Element<'_, Message> {
        let palette = theme::palette(&self.theme);
        let screen = match (&self.workspace, &self.standalone) {
            (Some(workspace), _) => workspace
                .view(&self.preferences, palette)
                .map(Message::Workspace),
            (None, Some(standalone)) => standalone.view(palette).map(Message::Standalone),
            (None, None) => self
                .welcome
                .view(&self.preferences.recent)
                .map(Message::Welcome),
        };

        let mut layers = stack![with_tooltips(screen)];
        if let Some(dialog) = &self.dialog {
            layers = layers.push(with_tooltips(dialog.view().map(Message::Dialog)));
        }
        if let Some(progress) = self.job.as_ref().and_then(Job::view) {
            layers = layers.push(progress.map(|job::Cancel| Message::CancelJob));
        }

        let on_key = |press: &KeyPress| {
            let command = shortcuts::window_command(press, self.dialog.is_some())?;
            Some(Message::Run(Target::Window(command)))
        };
        stack![with_keys(layers, on_key), whole_repaint()].into()
    }
}
