//! Draws a form: its fields in rows, each with its label and any error, and its explanation.

use iced::widget::{Column, Id, Row, button, column, container, row, space, text, text_editor};
use iced::{Center, Element, Fill, FillPortion, padding};

use super::field::{Content, Field, Width};
use super::{Form, Message};
use crate::campaign::roster::{Colour, SideColour};
use crate::text::folded;
use crate::ui::theme;
use crate::ui::widget::{KeyPress, MenuOption, with_keys};
use crate::ui::widget::{
    colour_patch, drop_down, error_text, heading, muted, scrolling, secondary_button, section,
    small, text_field, tick_box,
};
use iced::keyboard::{Key, key::Named};

const SIDE_EXPLANATION_WIDTH: f32 = 290.0;
const CONTROL_HEIGHT: f32 = 31.0;

/// The pixels above and below the text of a box of several lines.
const EDITOR_PADDING: f32 = 7.0;

impl<Value> Form<Value> {
    /// The first field that can be typed in, which has the caret when the form opens.
    pub fn first_text_field(&self) -> Option<Id> {
        let takes_text = |field: &&Field| {
            matches!(
                field.content,
                Content::Line { .. }
                    | Content::Path { .. }
                    | Content::Lines { .. }
                    | Content::Colour { .. }
            )
        };
        self.fields.all.iter().find(takes_text).map(Field::id)
    }

    /// The width in pixels of a dialog that holds the form.
    pub fn dialog_width(&self) -> f32 {
        match self.side_explanation() {
            Some(_) => 760.0 + SIDE_EXPLANATION_WIDTH,
            None if self.is_wide => 860.0,
            None => 620.0,
        }
    }

    /// The form as a dialog shows it: the fields scroll, and an explanation beside them does not.
    pub fn scrolling_view(&self) -> Element<'_, Message> {
        let fields = scrolling(container(self.view()).padding([14, 20])).width(Fill);
        let explanation = self.side_explanation().map(|(heading, explanation)| {
            let lines = explanation
                .lines()
                .map(|line| text(line).size(theme::DETAIL_SIZE).into());
            container(section(heading, Column::with_children(lines).spacing(5)))
                .width(SIDE_EXPLANATION_WIDTH)
                .padding(padding::all(14).left(6))
        });
        row![fields, explanation].into()
    }

    /// The introduction, the fields, and any explanation that stands below them.
    pub fn view(&self) -> Element<'_, Message> {
        let introduction = (!self.introduction.is_empty()).then(|| muted(&self.introduction));
        let explanation = self
            .explanation
            .as_ref()
            .filter(|explanation| explanation.side_heading.is_none())
            .map(|explanation| text(&explanation.text));
        column![introduction, self.field_rows(), explanation]
            .spacing(12)
            .into()
    }

    /// The heading and text of the explanation, if it stands beside the fields.
    fn side_explanation(&self) -> Option<(&str, &str)> {
        let explanation = self.explanation.as_ref()?;
        Some((explanation.side_heading?, &explanation.text))
    }

    /// Lays the fields out from left to right, starting a new row when the next would not fit.
    fn field_rows(&self) -> Column<'_, Message> {
        let mut rows: Vec<FieldRow> = Vec::new();
        for (index, field) in self.fields.all.iter().enumerate() {
            let twelfths = field.width as u16;
            let view = container(field.view(index))
                .width(FillPortion(twelfths))
                .into();
            match rows.last_mut() {
                Some(row) if twelfths <= row.twelfths_left => {
                    row.twelfths_left -= twelfths;
                    row.fields.push(view);
                }
                _ => rows.push(FieldRow {
                    twelfths_left: Width::Whole as u16 - twelfths,
                    fields: vec![view],
                }),
            }
        }

        let rows = rows.into_iter().map(|row| {
            let filler =
                (row.twelfths_left > 0).then(|| space().width(FillPortion(row.twelfths_left)));
            Row::with_children(row.fields)
                .push(filler)
                .spacing(10)
                .into()
        });
        Column::with_children(rows).spacing(10)
    }
}

/// One row of fields while the form is being laid out.
struct FieldRow<'a> {
    twelfths_left: u16,
    fields: Vec<Element<'a, Message>>,
}

/// Makes a control that is not a text field reachable by Tab. While it has the keyboard, Enter
/// submits the form and other keys go to `on_key`.
fn tab_stop<'a>(
    control: impl Into<Element<'a, Message>>,
    on_key: impl Fn(&KeyPress) -> Option<Message> + 'a,
) -> Element<'a, Message> {
    let on_key = move |press: &KeyPress| {
        if press.named() == Some(Named::Enter) {
            Some(Message::Submit)
        } else {
            on_key(press)
        }
    };
    with_keys(control, move |press| {
        on_key(press).filter(|_| press.is_in_a_field)
    })
    .tab_stop()
    .into()
}

/// The option that a key chooses in a drop-down list. The arrows step through the options, and a
/// letter goes to the next that starts with it.
fn option_for_key(press: &KeyPress, options: &[String], chosen: usize) -> Option<usize> {
    let last = options.len().checked_sub(1)?;
    let Key::Character(letter) = press.key else {
        return Some(chosen.saturating_add_signed(press.row_step()?).min(last));
    };

    let letter = folded(letter);
    let mut from_the_next = (chosen + 1..=last).chain(0..=chosen.min(last));
    from_the_next.find(|&index| folded(&options[index]).starts_with(&letter))
}

impl Field {
    /// Draws the field with its label and any error. `index` is its place in the form.
    fn view(&self, index: usize) -> Element<'_, Message> {
        let control: Element<_> = match &self.content {
            Content::Heading => {
                let heading = heading(self.label.to_uppercase());
                return container(heading).padding(padding::top(6)).into();
            }
            Content::Note => {
                return container(small(&self.label))
                    .padding(padding::bottom(8))
                    .into();
            }
            // Outside a grid, a tick box has its label beside it and not above.
            Content::Tick(is_ticked) if self.grid_row.is_none() => {
                return tick_control(&self.label, *is_ticked, index);
            }
            Content::Tick(is_ticked) => container(tick_control("", *is_ticked, index))
                .center_y(CONTROL_HEIGHT)
                .into(),
            Content::Caption => container(text(&self.label)).center_y(CONTROL_HEIGHT).into(),
            Content::Line { text, placeholder } => self.text_control(placeholder, text, index),
            Content::Path { text, .. } => {
                let browse = secondary_button("Browse…", Message::Browse(index));
                row![self.text_control("", text, index), browse]
                    .spacing(8)
                    .into()
            }
            Content::Lines { editor, height } => text_editor(editor)
                .id(self.id())
                .on_action(move |edit| Message::Edited(index, edit))
                .height(whole_lines(*height))
                .padding([EDITOR_PADDING, 9.0])
                .style(theme::editor)
                .into(),
            Content::Colour { text, usual } => self.colour_control(text, *usual, index),
            Content::Choice { options, chosen } => choice_control(options, *chosen, index),
        };

        // A blank label keeps a caption level with the fields beside it.
        let label = if matches!(self.content, Content::Caption) {
            " "
        } else {
            &self.label
        };
        let shows_label = matches!(self.grid_row, None | Some(0));
        column![
            shows_label.then(|| small(label)),
            control,
            self.error.as_deref().map(error_text)
        ]
        .spacing(3)
        .into()
    }

    /// The colour as it stands, its name or digits, and a row of colours to click.
    fn colour_control(&self, text: &str, usual: SideColour, index: usize) -> Element<'_, Message> {
        let shown = text.parse().map_or(usual, SideColour::Picked);
        let swatches = Colour::NAMED.map(|(name, colour)| {
            button(colour_patch(SideColour::Picked(colour), 22.0, 4.0))
                .padding(3)
                .style(theme::link)
                .on_press(Message::Typed(index, name.to_owned()))
                .into()
        });
        row![
            colour_patch(shown, CONTROL_HEIGHT, 6.0),
            self.text_control("The usual", text, index),
            Row::with_children(swatches)
        ]
        .spacing(8)
        .align_y(Center)
        .into()
    }

    fn text_control(&self, placeholder: &str, text: &str, index: usize) -> Element<'_, Message> {
        text_field(placeholder, text, move |typed| Message::Typed(index, typed))
            .id(self.id())
            .on_submit(Message::Submit)
            .style(theme::input(self.error.is_some()))
            .into()
    }
}

fn tick_control(label: &str, is_ticked: bool, index: usize) -> Element<'_, Message> {
    let set = move |is_ticked: bool| Message::Chose(index, is_ticked.into());
    let on_key =
        move |press: &KeyPress| (press.named() == Some(Named::Space)).then(|| set(!is_ticked));
    tab_stop(tick_box(label, is_ticked, set), on_key)
}

fn choice_control(labels: &[String], chosen: usize, index: usize) -> Element<'_, Message> {
    let options: Vec<_> = labels
        .iter()
        .enumerate()
        .map(|(option, label)| MenuOption::new(option, label))
        .collect();
    let shown = options.get(chosen).cloned();
    let list = drop_down(options, shown, move |option| {
        Message::Chose(index, option.value)
    });

    let on_key = move |press: &KeyPress| {
        Some(Message::Chose(
            index,
            option_for_key(press, labels, chosen)?,
        ))
    };
    tab_stop(list.width(Fill), on_key)
}

/// The nearest height to this at which a box of text ends between two lines. The software renderer
/// would draw a last half line over its border.
fn whole_lines(height: f32) -> f32 {
    let line = text::LineHeight::default()
        .to_absolute(theme::TEXT_SIZE.into())
        .0;
    let lines = ((height - 2.0 * EDITOR_PADDING) / line).round();
    (lines * line).floor() + 2.0 * EDITOR_PADDING
}
