//! Forms: labelled fields that the user fills in, and that give back one typed value.
//!
//! A form is declared in two steps. First each field is added to a [`Fields`], which hands back an
//! [`Input`] that can read that field. Then [`Form::new`] takes the fields, and a closure that
//! builds the value from those inputs:
//!
//! ```text
//! let mut fields = Fields::default();
//! let name = fields.name("Name", "");
//! Form::new("Rename the campaign", "Rename", fields, move |answers| {
//!     Ok(Command::RenameCampaign(name.get(answers)?))
//! })
//! ```
//!
//! The closure's `answers` are the same fields, as the user has filled them in.

mod editor;
mod field;
mod fields;
mod view;

use std::path::Path;

use iced::widget::{Id, text_editor};

pub use editor::BoundFields;
pub use field::Width;
pub use fields::{
    FieldError, Fields, Input, ReadAnswers, optional, or_none, text_or_empty, variants,
};

use crate::ui::browse::FileRequest;
use field::Content;

/// What the user did. Each `usize` that comes first is the index of a field.
#[derive(Clone, Debug)]
pub enum Message {
    /// The new text of a one-line field.
    Typed(usize, String),
    /// An edit to a field of several lines.
    Edited(usize, text_editor::Action),
    /// The index of the chosen option. For a tick box, 1 is ticked and 0 is not.
    Chose(usize, usize),
    Browse(usize),
    Submit,
}

/// What came of a message to a form.
pub enum Outcome<Value> {
    StillEditing,
    /// The user wants the system's file chooser. Its answer goes to [`Form::set_path`].
    Browse(FileRequest),
    /// The form was submitted with errors, which it shows. This is the first field that has one.
    Invalid(Id),
    Submitted(Value),
}

/// Text that says what the answers will do, and follows them as they are typed.
struct Explanation {
    explain: ReadAnswers<String>,
    /// The latest text. It is kept, since working it out may be slow.
    text: String,
    /// With a heading, the text stands beside the fields and stays in sight. Without, it is below.
    side_heading: Option<&'static str>,
}

/// A form that gives a `Value` when it is submitted with no errors.
pub struct Form<Value> {
    pub title: String,
    /// The label of the button that submits the form.
    pub submit_label: &'static str,
    /// Text that stands above the fields. It may be empty.
    introduction: String,
    fields: Fields,
    explanation: Option<Explanation>,
    read_value: ReadAnswers<Value>,
    /// Whether its dialog is wider than usual, to hold a grid of fields.
    is_wide: bool,
}

impl<Value: 'static> Form<Value> {
    pub fn new(
        title: impl Into<String>,
        submit_label: &'static str,
        fields: Fields,
        read_value: impl Fn(&Fields) -> Result<Value, FieldError> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            submit_label,
            introduction: String::new(),
            fields,
            explanation: None,
            read_value: Box::new(read_value),
            is_wide: false,
        }
    }

    /// A form that is part of a screen. It has no title or button, and is read with
    /// [`Self::value`].
    pub fn inline(fields: Fields, read_value: ReadAnswers<Value>) -> Self {
        Self::new("", "", fields, read_value)
    }

    /// Puts some text above the fields.
    pub fn with_introduction(self, introduction: impl Into<String>) -> Self {
        Self {
            introduction: introduction.into(),
            ..self
        }
    }

    /// Makes room for a grid of fields.
    pub fn widened(self) -> Self {
        Self {
            is_wide: true,
            ..self
        }
    }

    /// Says under the fields what the answers will do.
    pub fn with_preview(
        self,
        explain: impl Fn(&Fields) -> Result<String, FieldError> + 'static,
    ) -> Self {
        self.explained_by(None, Box::new(explain))
    }

    /// Says beside the fields, under a heading, what the answers will do or what is wrong with
    /// them.
    pub fn with_side_preview(
        self,
        heading: &'static str,
        explain: impl Fn(&Fields) -> Result<String, FieldError> + 'static,
    ) -> Self {
        self.explained_by(Some(heading), Box::new(explain))
    }

    fn explained_by(
        mut self,
        side_heading: Option<&'static str>,
        explain: ReadAnswers<String>,
    ) -> Self {
        self.explanation = Some(Explanation {
            explain,
            text: String::new(),
            side_heading,
        });
        self.refresh_explanation();
        self
    }

    /// Converts the value that the form will give.
    pub fn map<Other>(self, convert: impl Fn(Value) -> Other + 'static) -> Form<Other> {
        let read_value = self.read_value;
        Form {
            title: self.title,
            submit_label: self.submit_label,
            introduction: self.introduction,
            fields: self.fields,
            explanation: self.explanation,
            is_wide: self.is_wide,
            read_value: Box::new(move |answers| read_value(answers).map(&convert)),
        }
    }

    /// The value as the fields stand now, or an error that begins with its field's label.
    pub fn value(&self) -> Result<Value, String> {
        self.fields.read(&self.read_value)
    }

    pub fn update(&mut self, message: Message) -> Outcome<Value> {
        let index = match message {
            Message::Submit => return self.submit(),
            Message::Typed(index, _)
            | Message::Edited(index, _)
            | Message::Chose(index, _)
            | Message::Browse(index) => index,
        };
        let Some(field) = self.fields.all.get_mut(index) else {
            return Outcome::StillEditing;
        };

        field.error = None;
        match (message, &mut field.content) {
            (
                Message::Typed(_, typed),
                Content::Line { text, .. }
                | Content::Path { text, .. }
                | Content::Colour { text, .. },
            ) => {
                *text = typed;
            }
            (Message::Edited(_, edit), Content::Lines { editor, .. }) => editor.perform(edit),
            (Message::Chose(_, option), Content::Choice { chosen, .. }) => *chosen = option,
            (Message::Chose(_, option), Content::Tick(is_ticked)) => *is_ticked = option > 0,
            (Message::Browse(_), Content::Path { browse, .. }) => {
                return Outcome::Browse(browse.clone());
            }
            _ => {}
        }

        self.refresh_explanation();
        Outcome::StillEditing
    }

    /// Fills in the form's path field, if it has one.
    pub fn set_path(&mut self, path: &Path) {
        let mut fields = self.fields.all.iter();
        if let Some(index) = fields.position(|field| matches!(field.content, Content::Path { .. }))
        {
            self.update(Message::Typed(index, path.display().to_string()));
        }
    }

    fn refresh_explanation(&mut self) {
        let Some(explanation) = &mut self.explanation else {
            return;
        };

        explanation.text = match self.fields.read(&explanation.explain) {
            Ok(text) => text,
            Err(error) if explanation.side_heading.is_some() => error,
            // A blank line keeps the dialog from changing height.
            Err(_) => " ".to_owned(),
        };
    }

    /// Checks every field by itself, so that all their errors show at once, and then reads the
    /// value.
    fn submit(&mut self) -> Outcome<Value> {
        for field in &mut self.fields.all {
            field.error = (field.check)(&field.content).err();
        }
        if let Some(invalid) = self.fields.all.iter().find(|field| field.error.is_some()) {
            return Outcome::Invalid(invalid.id());
        }

        match (self.read_value)(&self.fields) {
            Ok(value) => Outcome::Submitted(value),
            Err(error) => {
                let field = &mut self.fields.all[error.field_index];
                field.error = Some(error.message);
                Outcome::Invalid(field.id())
            }
        }
    }
}
