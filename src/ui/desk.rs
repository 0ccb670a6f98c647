//! The army lists with no campaign open.

use iced::widget::{column, container};
use iced::{Element, Fill};

use super::screen::lists::{Lists, Message};
use super::widget::{banner, keys, rule, small, status_line};
use crate::text::capitalised;

pub struct Desk {
    pub lists: Lists,
    pub complaint: Option<String>,
}

impl Desk {
    pub fn view(&self) -> Element<'_, Message> {
        let (can_undo, can_redo) = self.lists.can_undo_and_redo();
        let complaint = self.complaint.as_ref().map(|why| {
            container(banner(format!("{}.", capitalised(why)), iced::widget::row![], |palette| palette.danger))
                .padding(8)
        });
        let status = status_line(
            &self.lists.status,
            can_undo.then_some(Message::Undo),
            can_redo.then_some(Message::Redo),
            small("All changes saved"),
        );
        keys(column![container(self.lists.view(None)).height(Fill), container(complaint), rule(), status], |_| None)
            .tabs()
            .into()
    }
}
