//! One field of a form: its label, its place in the layout, and what the user has put in it.

use std::rc::Rc;

use iced::widget::{Id, text_editor};

use crate::campaign::roster::SideColour;
use crate::ui::browse::FileRequest;

/// A field's share of the form's width. The number is in twelfths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Width {
    Twelfth = 1,
    Sixth = 2,
    Quarter = 3,
    Third = 4,
    FiveTwelfths = 5,
    Half = 6,
    TwoThirds = 8,
    ThreeQuarters = 9,
    #[default]
    Whole = 12,
}

/// The kind of control that a field is, with what it holds.
pub enum Content {
    /// One line of text.
    Line { text: String, placeholder: String },
    /// A path, with a button for the system's file chooser.
    Path { text: String, browse: FileRequest },
    /// Several lines of text, in a box of this height in pixels.
    Lines {
        editor: text_editor::Content,
        height: f32,
    },
    /// A drop-down list, and the index of the chosen option.
    Choice { options: Vec<String>, chosen: usize },
    /// A colour, which is clicked or typed. `usual` is shown while the text is empty.
    Colour { text: String, usual: SideColour },
    /// A tick box, and whether it is ticked.
    Tick(bool),
    /// No control: the label is a heading over the fields that follow.
    Heading,
    /// No control: the label names a row of a grid.
    Caption,
    /// No control: the label is a remark on the field above.
    Note,
}

impl Content {
    /// The typed text, trimmed. It is empty for a control that takes no text.
    pub fn text(&self) -> String {
        match self {
            Self::Line { text, .. } | Self::Path { text, .. } | Self::Colour { text, .. } => {
                text.trim().to_owned()
            }
            Self::Lines { editor, .. } => editor.text().trim().to_owned(),
            Self::Choice { .. } | Self::Tick(_) | Self::Heading | Self::Caption | Self::Note => {
                String::new()
            }
        }
    }

    /// The index of the chosen option. A tick box gives 1 if it is ticked.
    pub fn chosen(&self) -> usize {
        match self {
            Self::Choice { chosen, .. } => *chosen,
            Self::Tick(is_ticked) => usize::from(*is_ticked),
            _ => 0,
        }
    }
}

/// Reads a field's content as a `T`, or says what is wrong with it.
pub type ContentReader<T> = Rc<dyn Fn(&Content) -> Result<T, String>>;

pub struct Field {
    pub label: String,
    /// How many earlier fields have the same label. It keeps their ids apart.
    pub earlier_namesakes: usize,
    pub width: Width,
    /// The row of a grid that the field is in, if it is in one.
    pub grid_row: Option<usize>,
    pub content: Content,
    /// Says whether the content can be read.
    pub check: ContentReader<()>,
    /// The error that is shown under the field.
    pub error: Option<String>,
}

impl Field {
    /// The id by which the field is given the caret.
    pub fn id(&self) -> Id {
        Id::from(self.name() + &"'".repeat(self.earlier_namesakes))
    }

    /// The field's label, followed by its row number if it is in a grid.
    pub fn name(&self) -> String {
        match self.grid_row {
            Some(row) => format!("{} {}", self.label, row + 1),
            None => self.label.clone(),
        }
    }
}
