//! The fields of a form, and the methods that add each kind of field. Each method appends a field
//! and returns an [`Input`], which later reads the user's answer as a typed value. Fields fill the
//! form from left to right, and wrap when a line is full.

use std::convert::Infallible;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::rc::Rc;
use std::str::FromStr;

use iced::widget::text_editor;
use strum::VariantArray;

use super::field::{Content, ContentReader, Field, Width};
use crate::campaign::roster::{Colour, MAX_NAME, SideColour};
use crate::text::{items, whole_number};
use crate::ui::browse::{FileRequest, typed_path};

/// The fields of one form, in order.
#[derive(Default)]
pub struct Fields {
    pub(super) all: Vec<Field>,
    /// The width that the next field will have.
    width: Width,
    /// The row of a grid that the next field will be in.
    row: Option<usize>,
}

/// Reads the answer in one field.
#[derive(Clone)]
pub struct Input<T> {
    field_index: usize,
    read: ContentReader<T>,
}

/// What is wrong with an answer, and which field to show that under.
pub struct FieldError {
    pub(super) field_index: usize,
    pub(super) message: String,
}

/// Builds a `T` from the answers in a form's fields.
pub type ReadAnswers<T> = Box<dyn Fn(&Fields) -> Result<T, FieldError>>;

impl<T> Input<T> {
    /// Reads this field's answer. `answers` must be the fields that made this input.
    pub fn get(&self, answers: &Fields) -> Result<T, FieldError> {
        let content = &answers.all[self.field_index].content;
        (self.read)(content).map_err(|message| self.error(message))
    }

    /// Makes an error that will be shown under this field.
    pub fn error(&self, message: impl Display) -> FieldError {
        FieldError {
            field_index: self.field_index,
            message: message.to_string(),
        }
    }
}

/// Wraps a reader of text, so that an empty field is read as `None`.
pub fn optional<T, E>(
    read: impl Fn(&str) -> Result<T, E>,
) -> impl Fn(&str) -> Result<Option<T>, E> {
    move |text| {
        if text.is_empty() {
            Ok(None)
        } else {
            read(text).map(Some)
        }
    }
}

/// Puts an option for "none of these", with the given label, before some labelled options.
pub fn or_none<T>(
    none_label: &str,
    options: impl IntoIterator<Item = (String, T)>,
) -> Vec<(String, Option<T>)> {
    let options = options
        .into_iter()
        .map(|(label, value)| (label, Some(value)));
    std::iter::once((none_label.to_owned(), None))
        .chain(options)
        .collect()
}

/// Every variant of an enum with its label, as the options of a choice.
pub fn variants<T: VariantArray + Display + Copy>() -> impl Iterator<Item = (String, T)> {
    T::VARIANTS
        .iter()
        .map(|&variant| (variant.to_string(), variant))
}

/// The text that an optional field starts with: the value, or nothing.
pub fn text_or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Fields {
    /// Reads the answers, and puts the field's label before any error.
    pub(super) fn read<T>(&self, read: &ReadAnswers<T>) -> Result<T, String> {
        read(self).map_err(|error| {
            let field = &self.all[error.field_index];
            format!("{}: {}", field.name(), error.message)
        })
    }

    /// Sets the width of the fields that follow.
    pub fn width(&mut self, width: Width) -> &mut Self {
        self.width = width;
        self
    }

    /// Puts the fields that follow in a row of a grid, or with `None` ends the grid. Only row 0
    /// shows the labels.
    pub fn grid_row(&mut self, row: Option<usize>) -> &mut Self {
        self.row = row;
        self
    }

    /// Adds text that names a row of a grid.
    pub fn caption(&mut self, text: &str) {
        self.push(text, Content::Caption, |_| Ok(()));
    }

    /// Adds a remark in small print, on a line of its own.
    pub fn note(&mut self, text: &str) {
        self.width(Width::Whole)
            .push(text, Content::Note, |_| Ok(()));
    }

    fn push<T: 'static>(
        &mut self,
        label: &str,
        content: Content,
        read: impl Fn(&Content) -> Result<T, String> + 'static,
    ) -> Input<T> {
        let read = Rc::new(read);
        let read_to_check = read.clone();
        let is_namesake = |other: &&Field| other.label == label && other.grid_row == self.row;

        self.all.push(Field {
            label: label.to_owned(),
            earlier_namesakes: self.all.iter().filter(is_namesake).count(),
            width: self.width,
            grid_row: self.row,
            content,
            check: Rc::new(move |content| read_to_check(content).map(drop)),
            error: None,
        });

        Input {
            field_index: self.all.len() - 1,
            read,
        }
    }

    /// Adds a heading on a line of its own. The fields after it are full width until that is set
    /// again.
    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.width(Width::Whole)
            .push(text, Content::Heading, |_| Ok(()));
        self
    }

    /// Adds a one-line field that starts with `text`, and whose answer `read` parses.
    pub fn parsed<T: 'static, E: Display>(
        &mut self,
        label: &str,
        text: impl Display,
        placeholder: &str,
        read: impl Fn(&str) -> Result<T, E> + 'static,
    ) -> Input<T> {
        let content = Content::Line {
            text: text.to_string(),
            placeholder: placeholder.to_owned(),
        };
        self.push(label, content, move |content| {
            read(&content.text()).map_err(|error| error.to_string())
        })
    }

    /// Adds a one-line field that takes any text.
    pub fn text(&mut self, label: &str, text: &str, placeholder: &str) -> Input<String> {
        self.parsed(label, text, placeholder, |text| {
            Ok::<_, Infallible>(text.to_owned())
        })
    }

    /// Adds a field for a name, which may be neither empty nor too long.
    pub fn name(&mut self, label: &str, name: &str) -> Input<String> {
        self.parsed(label, name, "", |name| match name.chars().count() {
            0 => Err("a name is needed".to_owned()),
            1..=MAX_NAME => Ok(name.to_owned()),
            _ => Err(format!("a name can have up to {MAX_NAME} characters")),
        })
    }

    /// Adds a one-line field for a list whose items are separated by semicolons. A list that is not
    /// edited comes back as it was.
    pub fn list(&mut self, label: &str, list: &[String], placeholder: &str) -> Input<Vec<String>> {
        let unchanged = list.to_vec();
        let text = list.join("; ");
        self.parsed(label, text.clone(), placeholder, move |typed| {
            Ok::<_, Infallible>(if typed == text {
                unchanged.clone()
            } else {
                items(typed)
            })
        })
    }

    /// Adds a one-line field for any value that can be printed and parsed.
    pub fn value<T: FromStr<Err: Display> + Display + 'static>(
        &mut self,
        label: &str,
        value: T,
    ) -> Input<T> {
        self.parsed(label, value, "", T::from_str)
    }

    /// Adds a field for a whole number within a range.
    pub fn number<T>(&mut self, label: &str, number: T, range: RangeInclusive<T>) -> Input<T>
    where
        T: TryFrom<i64> + Into<i64> + Copy + PartialOrd + Display + 'static,
    {
        self.parsed(label, number, "", move |text| {
            whole_number(text, range.clone())
        })
    }

    /// Adds a small box for several lines of any text.
    pub fn notes(&mut self, label: &str, text: &str) -> Input<String> {
        self.text_box(label, text, 52.0, str::parse)
    }

    /// Adds a box of several lines, `height` pixels high, whose text `read` parses.
    pub fn text_box<T: 'static, E: Display + 'static>(
        &mut self,
        label: &str,
        text: &str,
        height: f32,
        read: impl Fn(&str) -> Result<T, E> + 'static,
    ) -> Input<T> {
        let content = Content::Lines {
            editor: text_editor::Content::with_text(text),
            height,
        };
        self.push(label, content, move |content| {
            read(&content.text()).map_err(|error| error.to_string())
        })
    }

    /// Adds a choice of colour. Left empty it is read as `None`, which stands for `usual`.
    pub fn colour(
        &mut self,
        label: &str,
        colour: Option<Colour>,
        usual: SideColour,
    ) -> Input<Option<Colour>> {
        let text = text_or_empty(colour);
        self.push(label, Content::Colour { text, usual }, |content| {
            optional(Colour::from_str)(&content.text()).map_err(|error| error.to_string())
        })
    }

    /// Adds a tick box.
    pub fn tick_box(&mut self, label: &str, is_ticked: bool) -> Input<bool> {
        self.push(label, Content::Tick(is_ticked), |content| {
            Ok(content.chosen() > 0)
        })
    }

    /// Adds a drop-down list of labelled options. It starts on `chosen`, or on the first if that is
    /// not among them.
    pub fn choice<T: Clone + PartialEq + 'static>(
        &mut self,
        label: &str,
        options: Vec<(String, T)>,
        chosen: &T,
    ) -> Input<T> {
        let (names, options): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        let chosen = options
            .iter()
            .position(|option| option == chosen)
            .unwrap_or(0);
        self.push(
            label,
            Content::Choice {
                options: names,
                chosen,
            },
            move |content| {
                options
                    .get(content.chosen())
                    .cloned()
                    .ok_or("choose one".to_owned())
            },
        )
    }

    /// Adds a drop-down list of every variant of an enum.
    pub fn variant<T: VariantArray + Display + Copy + PartialEq>(
        &mut self,
        label: &str,
        chosen: T,
    ) -> Input<T> {
        self.choice(label, variants().collect(), &chosen)
    }

    /// Adds a field for a path, which is typed or chosen in the system's file chooser.
    pub fn path(&mut self, label: &str, browse: FileRequest) -> Input<PathBuf> {
        let folder = browse.folder().to_owned();
        let content = Content::Path {
            text: browse.suggested_path.display().to_string(),
            browse: browse.clone(),
        };

        self.push(label, content, move |content| {
            let path = typed_path(&content.text());
            if path.file_name().is_none() {
                return Err("a path is needed".to_owned());
            }
            // A relative path starts from the folder that was offered, since a window has no
            // working folder that its user would know of.
            Ok(browse.with_extension(folder.join(path)))
        })
    }
}
