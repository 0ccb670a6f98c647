//! A dialog: a card over the window, which takes every key and click until it closes.
//!
//! Each kind of dialog implements [`DialogContent`]. A [`Dialog`] holds any one of them, with what
//! all dialogs share: a Cancel button, a place for an error, and perhaps an entry to correct.

use std::any::Any;
use std::path::PathBuf;

use iced::Element;
use iced::widget::{Container, Id, container};

use super::Effect;
use super::import_input::ImportInput;
use crate::campaign::EntryId;
use crate::ui::any_message::AnyMessage;

/// What one kind of dialog shows and does.
pub trait DialogContent: 'static {
    type Message: Any + Clone + Send + Sync;
    /// What the dialog gives to whoever opened it.
    type Action: 'static;

    fn update(&mut self, message: Self::Message) -> Effect<Self::Action>;

    fn page(&self) -> DialogPage<'_, Self::Message>;

    /// The field that has the caret when the dialog opens.
    fn first_field(&self) -> Option<Id> {
        None
    }

    /// Takes the path that the user chose after an [`Effect::Browse`].
    fn file_chosen(&mut self, _path: PathBuf) -> Effect<Self::Action> {
        Effect::None
    }

    /// Whether a file may be dropped on the window, to be imported, while this dialog is open.
    fn accepts_dropped_files(&self) -> bool {
        false
    }

    /// Takes a dropped file or pasted text, to add to what the dialog shows. With `None` the app
    /// reads it, and opens whichever preview suits it.
    fn add_import(&self, _input: &ImportInput) -> Option<Effect<Self::Action>> {
        None
    }
}

/// The parts of a dialog that differ from one kind to another.
pub struct DialogPage<'a, Message> {
    pub(super) title: String,
    /// The greatest width of the card, in pixels.
    pub(super) width: f32,
    pub(super) body: Element<'a, Message>,
    pub(super) main_button: Option<MainButton<Message>>,
    pub(super) cancel_label: &'static str,
}

/// The button that confirms a dialog.
pub struct MainButton<Message> {
    pub label: &'static str,
    /// `None` disables the button.
    pub on_press: Option<Message>,
}

impl<'a, Message> DialogPage<'a, Message> {
    /// A page whose only button is Cancel.
    pub fn new(
        title: impl Into<String>,
        width: f32,
        body: impl Into<Element<'a, Message>>,
    ) -> Self {
        Self {
            title: title.into(),
            width,
            body: body.into(),
            main_button: None,
            cancel_label: "Cancel",
        }
    }

    /// Adds the button that confirms the dialog. Without a message it is disabled.
    pub fn main_button(self, label: &'static str, on_press: Option<Message>) -> Self {
        Self {
            main_button: Some(MainButton { label, on_press }),
            ..self
        }
    }

    /// Labels the Cancel button "Close", for a dialog that is only read.
    pub fn read_only(self) -> Self {
        Self {
            cancel_label: "Close",
            ..self
        }
    }
}

/// Gives a dialog's body the usual margins.
pub fn padded<'a, Message: 'a>(body: impl Into<Element<'a, Message>>) -> Container<'a, Message> {
    container(body).padding([14, 20])
}

#[derive(Clone, Debug)]
pub enum DialogMessage {
    /// A message of the content's own type.
    Content(AnyMessage),
    Cancel,
}

type BoxedContent<Action> = Box<dyn DialogContent<Message = AnyMessage, Action = Action>>;

/// An open dialog of any kind.
pub struct Dialog<Action> {
    pub(super) content: BoxedContent<Action>,
    /// The journal entry that the dialog's command replaces, if the dialog is a correction.
    pub corrects: Option<EntryId>,
    /// Why the last thing that the dialog asked for was not done.
    pub error: Option<String>,
    /// The file that the user has been warned an export would replace. Asking again replaces it.
    pub file_to_replace: Option<PathBuf>,
    /// The dialog to go back to if this one is cancelled.
    pub previous: Option<Box<Self>>,
}

impl<Action: 'static> Dialog<Action> {
    pub fn new(content: impl DialogContent<Action = Action>) -> Self {
        Self {
            content: Box::new(WithAnyMessage(content)),
            corrects: None,
            error: None,
            file_to_replace: None,
            previous: None,
        }
    }

    /// Converts the action that the dialog will give.
    pub fn map<Parent: 'static>(self, convert: fn(Action) -> Parent) -> Dialog<Parent> {
        Dialog {
            content: Box::new(WithMappedAction {
                content: self.content,
                convert,
            }),
            corrects: self.corrects,
            error: self.error,
            file_to_replace: self.file_to_replace,
            previous: self.previous.map(|dialog| Box::new(dialog.map(convert))),
        }
    }

    pub fn update(&mut self, message: DialogMessage) -> Effect<Action> {
        self.error = None;
        match message {
            DialogMessage::Content(message) => self.content.update(message),
            DialogMessage::Cancel => match self.previous.take() {
                Some(previous) => Effect::Open(*previous),
                None => Effect::Close,
            },
        }
    }

    pub fn first_field(&self) -> Option<Id> {
        self.content.first_field()
    }

    pub fn file_chosen(&mut self, path: PathBuf) -> Effect<Action> {
        self.content.file_chosen(path)
    }

    pub fn add_import(&self, input: &ImportInput) -> Option<Effect<Action>> {
        self.content.add_import(input)
    }

    pub fn accepts_dropped_files(&self) -> bool {
        self.content.accepts_dropped_files()
    }
}

/// Hides the type of some content's messages, so that every kind of content fits one box.
struct WithAnyMessage<Content>(Content);

impl<Content: DialogContent> DialogContent for WithAnyMessage<Content> {
    type Message = AnyMessage;
    type Action = Content::Action;

    fn update(&mut self, message: AnyMessage) -> Effect<Self::Action> {
        match message.downcast() {
            Some(message) => self.0.update(message),
            None => Effect::None,
        }
    }

    fn page(&self) -> DialogPage<'_, AnyMessage> {
        let page = self.0.page();
        let main_button = page.main_button.map(|button| MainButton {
            label: button.label,
            on_press: button.on_press.map(AnyMessage::new),
        });

        DialogPage {
            title: page.title,
            width: page.width,
            body: page.body.map(AnyMessage::new),
            main_button,
            cancel_label: page.cancel_label,
        }
    }

    fn first_field(&self) -> Option<Id> {
        self.0.first_field()
    }

    fn file_chosen(&mut self, path: PathBuf) -> Effect<Self::Action> {
        self.0.file_chosen(path)
    }

    fn accepts_dropped_files(&self) -> bool {
        self.0.accepts_dropped_files()
    }

    fn add_import(&self, input: &ImportInput) -> Option<Effect<Self::Action>> {
        self.0.add_import(input)
    }
}

/// Converts the actions that some content gives into those of its opener's parent.
struct WithMappedAction<Action, Parent> {
    content: BoxedContent<Action>,
    convert: fn(Action) -> Parent,
}

impl<Action: 'static, Parent: 'static> DialogContent for WithMappedAction<Action, Parent> {
    type Message = AnyMessage;
    type Action = Parent;

    fn update(&mut self, message: AnyMessage) -> Effect<Parent> {
        self.content.update(message).map(self.convert)
    }

    fn page(&self) -> DialogPage<'_, AnyMessage> {
        self.content.page()
    }

    fn first_field(&self) -> Option<Id> {
        self.content.first_field()
    }

    fn file_chosen(&mut self, path: PathBuf) -> Effect<Parent> {
        self.content.file_chosen(path).map(self.convert)
    }

    fn add_import(&self, input: &ImportInput) -> Option<Effect<Parent>> {
        Some(self.content.add_import(input)?.map(self.convert))
    }

    fn accepts_dropped_files(&self) -> bool {
        self.content.accepts_dropped_files()
    }
}
