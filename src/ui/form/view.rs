use std::fmt;

use iced::widget::{Column, Id, Row, column, container, row, space, text, text_editor};
use iced::{Element, Fill, FillPortion, padding};

use super::{Field, Form, Message, Value, Width};
use crate::ui::theme;
use crate::ui::widget::{action, choice, complaint, heading, input, muted, small, tick};

/// An option told by its place, since two may read alike.
#[derive(Clone, PartialEq)]
struct Numbered<'a>(usize, &'a str);

impl fmt::Display for Numbered<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.1)
    }
}

impl Form {
    pub fn first_field(&self) -> Option<Id> {
        self.fields
            .all
            .iter()
            .find(|field| matches!(field.value, Value::Line { .. } | Value::Path { .. } | Value::Lines(_)))
            .map(Field::id)
    }

    pub fn view(&self) -> Element<'_, Message> {
        let mut rows: Vec<(u16, Vec<Element<_>>)> = Vec::new();
        for (index, field) in self.fields.all.iter().enumerate() {
            let width = field.width as u16;
            let view = container(field.view(index)).width(FillPortion(width)).into();
            match rows.last_mut() {
                Some((used, row)) if *used + width <= Width::Whole as u16 => {
                    *used += width;
                    row.push(view);
                }
                _ => rows.push((width, vec![view])),
            }
        }
        let rows = rows.into_iter().map(|(used, row)| {
            let rest =
                Some(Width::Whole as u16 - used).filter(|&rest| rest > 0).map(|rest| space().width(FillPortion(rest)));
            Row::with_children(row).push(rest).spacing(10).into()
        });
        let introduction = (!self.introduction.is_empty()).then(|| muted(&self.introduction));
        let explanation =
            self.explain.as_ref().map(|explain| text(explain(&self.fields).unwrap_or_else(|_| " ".to_owned())));
        column![introduction, Column::with_children(rows).spacing(10), explanation].spacing(12).into()
    }
}

impl Field {
    fn view(&self, index: usize) -> Element<'_, Message> {
        let line = |placeholder: &str, text: &str| {
            let field = input(placeholder, text, move |typed| Message::Typed(index, typed));
            field.id(self.id()).on_submit(Message::Submit).style(theme::input(self.error.is_some()))
        };
        let control: Element<_> = match &self.value {
            Value::Heading => return container(heading(self.label.to_uppercase())).padding(padding::top(6)).into(),
            Value::Tick(is_on) => {
                return tick(&self.label, *is_on, move |is_on| Message::Chose(index, is_on.into())).into();
            }
            Value::Line { text, placeholder } => line(placeholder, text).into(),
            Value::Path { text, .. } => {
                row![line("", text), action("Browse…", Message::Browse(index))].spacing(8).into()
            }
            Value::Lines(content) => {
                let editor = text_editor(content).id(self.id()).on_action(move |edit| Message::Edited(index, edit));
                editor.height(52).padding([7, 9]).style(theme::editor).into()
            }
            Value::Choice { options, chosen } => {
                let options: Vec<_> = options.iter().enumerate().map(|(place, name)| Numbered(place, name)).collect();
                let chosen = options.get(*chosen).cloned();
                choice(options, chosen, move |option| Message::Chose(index, option.0)).width(Fill).into()
            }
        };
        column![small(&self.label), control, self.error.as_deref().map(complaint)].spacing(3).into()
    }
}
