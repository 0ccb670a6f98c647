//! What a screen or a dialog gives back when it has handled a message.
//!
//! Screens and dialogs never reach outside themselves. They return an [`Effect`], and the app
//! carries it out. Most effects are services that any screen may want, such as opening a dialog or
//! showing an error. What only one screen asks for is in that screen's own `Action` type, which the
//! effect carries without knowing it. [`Effect::map`] turns a child's action into its parent's, as
//! `Element::map` does for messages.

mod dialog;
mod export;
mod form;
mod frame;
mod import_input;

use std::convert::Infallible;
use std::fmt::Display;
use std::path::PathBuf;

use iced::widget::Id;

pub use dialog::{Dialog, DialogContent, DialogMessage, DialogPage, padded};
pub use export::Export;
pub use import_input::ImportInput;

use crate::campaign::command::{MapCommand, RosterCommand};
use crate::campaign::{Command, EntryId};
use crate::progress::Progress;
use crate::ui::browse::FileRequest;

/// Something for the app to do, which may lead to an `Action` of the screen that asked.
pub enum Effect<Action> {
    None,
    Action(Action),
    /// Open a dialog, in place of any that is open.
    Open(Dialog<Action>),
    /// Close the dialog.
    Close,
    /// Say why something was not done, in the dialog if one is open, or else under the screen.
    Error(String),
    /// Put this text in the status line, and close any dialog.
    Status(String),
    /// Put the caret in a field, and select its text.
    Focus(Id),
    /// Open the system's file chooser.
    Browse(FileRequest),
    /// Put this text on the clipboard.
    Copy(String),
    /// Read a roster, a map or an army list, and open the preview that suits what it turns out to
    /// be.
    Import(ImportSource),
    Export(Export),
    /// Do slow work on another thread, behind a progress bar with this label.
    Background {
        label: &'static str,
        work: BackgroundWork<Action>,
    },
}

/// Where something is imported from.
pub enum ImportSource {
    Clipboard,
    File(PathBuf),
}

/// Slow work, which gives what to do next or the text of an error.
pub type BackgroundWork<Action> =
    Box<dyn FnOnce(&Progress) -> Result<AfterWork<Action>, String> + Send>;

/// Makes the effect that follows slow work. It is called on the window's thread, since an effect
/// may hold a dialog, and a dialog cannot be sent between threads.
pub type AfterWork<Action> = Box<dyn FnOnce() -> Effect<Action> + Send>;

impl<Action: 'static> Effect<Action> {
    pub fn error(error: impl Display) -> Self {
        Self::Error(error.to_string())
    }

    /// Opens a dialog with this content.
    pub fn open(content: impl DialogContent<Action = Action>) -> Self {
        Self::Open(Dialog::new(content))
    }

    /// Opens a dialog that is only for reading, and so never gives an action.
    pub fn show(content: impl DialogContent<Action = Infallible>) -> Self {
        Effect::open(content).map(|never| match never {})
    }

    /// Runs `work` on another thread. The closure that it returns makes the next effect.
    pub fn background<After: FnOnce() -> Self + Send + 'static>(
        label: &'static str,
        work: impl FnOnce(&Progress) -> Result<After, String> + Send + 'static,
    ) -> Self {
        let work: BackgroundWork<Action> = Box::new(|progress| Ok(Box::new(work(progress)?)));
        Self::Background { label, work }
    }

    /// Marks a dialog that is being opened as a correction of this journal entry.
    pub fn correcting(mut self, entry: EntryId) -> Self {
        if let Self::Open(dialog) = &mut self {
            dialog.corrects = Some(entry);
        }
        self
    }

    /// Converts the action, whether it is given now, or later by a dialog or by slow work.
    pub fn map<Parent: 'static>(self, convert: fn(Action) -> Parent) -> Effect<Parent> {
        match self {
            Self::None => Effect::None,
            Self::Action(action) => Effect::Action(convert(action)),
            Self::Open(dialog) => Effect::Open(dialog.map(convert)),
            Self::Close => Effect::Close,
            Self::Error(error) => Effect::Error(error),
            Self::Status(status) => Effect::Status(status),
            Self::Focus(field) => Effect::Focus(field),
            Self::Browse(request) => Effect::Browse(request),
            Self::Copy(text) => Effect::Copy(text),
            Self::Import(source) => Effect::Import(source),
            Self::Export(export) => Effect::Export(export),
            Self::Background { label, work } => Effect::background(label, move |progress| {
                let after = work(progress)?;
                Ok(move || after().map(convert))
            }),
        }
    }
}

impl<Action> From<Export> for Effect<Action> {
    fn from(export: Export) -> Self {
        Self::Export(export)
    }
}

impl<Action: From<Command>> From<Command> for Effect<Action> {
    fn from(command: Command) -> Self {
        Self::Action(command.into())
    }
}

impl<Action: From<Command>> From<RosterCommand> for Effect<Action> {
    fn from(command: RosterCommand) -> Self {
        Command::from(command).into()
    }
}

impl<Action: From<Command>> From<MapCommand> for Effect<Action> {
    fn from(command: MapCommand) -> Self {
        Command::from(command).into()
    }
}

/// A failure is shown as an error.
impl<Action, Value: Into<Self>> From<Result<Value, String>> for Effect<Action> {
    fn from(result: Result<Value, String>) -> Self {
        result.map_or_else(Self::Error, Value::into)
    }
}

/// A form that gives `None` has nothing to do, so its dialog just closes.
impl<Action, Value: Into<Self>> From<Option<Value>> for Effect<Action> {
    fn from(value: Option<Value>) -> Self {
        value.map_or(Self::Close, Value::into)
    }
}
