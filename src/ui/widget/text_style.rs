//! Text in the few styles that the window uses, and ways to fit it into a column.

use iced::widget::text::{IntoFragment, Wrapping};
use iced::widget::{Column, Container, Text, column, container, text};
use iced::{Fill, Length, Right};

use super::elided::elided;
use crate::resources::{Weight, letter_width};
use crate::text::capitalised;
use crate::ui::theme::{self, BOLD, PickColour, SMALL_SIZE};

/// Room for one line of text at the usual size, in pixels.
const LINE_HEIGHT: f32 = 20.0;

/// Gives text a colour from the palette.
pub fn coloured(content: Text<'_>, pick_colour: PickColour) -> Text<'_> {
    content.style(move |theme| text::Style {
        color: Some(theme::colour(pick_colour(theme::palette(theme)))),
    })
}

pub fn bold<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    text(content).font(BOLD)
}

/// The title of a screen or a dialog.
pub fn title<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    bold(content).size(17)
}

/// Grey text, for what matters less.
pub fn muted<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    coloured(text(content), |palette| palette.muted)
}

/// Small grey text, for labels and asides.
pub fn small<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    muted(content).size(SMALL_SIZE)
}

/// Small bold text, to stand over a column or a section.
pub fn heading<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    small(content).font(BOLD)
}

/// An error in red, to stand beside its cause.
pub fn error_text<'a>(content: &str) -> Text<'a> {
    coloured(text(capitalised(content)), |palette| palette.bad)
        .size(theme::DETAIL_SIZE)
        .wrapping(Wrapping::WordOrGlyph)
}

/// Shortens a name to fit a width in pixels, at the usual text size. The middle is cut out, since
/// the names of copies and detachments differ only at the end.
pub fn shortened_to_fit(name: &str, width: f32) -> String {
    const HALF_AN_ELLIPSIS: f32 = 8.0;

    let letters: Vec<char> = name.chars().collect();
    if letters_that_fit(letters.iter(), width) == letters.len() {
        return name.to_owned();
    }

    let head = letters_that_fit(letters.iter(), width * 0.6 - HALF_AN_ELLIPSIS);
    let tail = letters_that_fit(letters.iter().rev(), width * 0.4 - HALF_AN_ELLIPSIS);
    letters[..head]
        .iter()
        .chain(&['…'])
        .chain(&letters[letters.len() - tail..])
        .collect()
}

fn letters_that_fit<'a>(letters: impl Iterator<Item = &'a char>, width: f32) -> usize {
    let mut used = 0.0;
    let mut count = 0;
    for &letter in letters {
        used += letter_width(letter, Weight::Regular) * theme::TEXT_SIZE;
        if used > width {
            break;
        }
        count += 1;
    }
    count
}

/// Keeps text to one line of a given width, cutting off its end with an ellipsis if it is too long.
pub fn one_line<'a, Message: 'a>(
    content: Text<'a>,
    width: impl Into<Length>,
) -> Container<'a, Message> {
    container(elided(content))
        .width(width)
        .max_height(LINE_HEIGHT)
        .clip(true)
}

/// Sets text, usually a number, to the right of a column of a given width.
pub fn right_aligned<'a, Message: 'a>(content: Text<'a>, width: f32) -> Container<'a, Message> {
    one_line(content.width(Fill).align_x(Right), width)
}

/// A name in bold with a detail beneath it, set close enough to fit in one row of a list.
pub fn name_over_detail<'a, Message: 'a>(name: String, detail: String) -> Column<'a, Message> {
    const CLOSE: f32 = 1.12;

    column![
        one_line(bold(name).line_height(CLOSE), Fill),
        one_line(small(detail).line_height(CLOSE), Fill)
    ]
}
