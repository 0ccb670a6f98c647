//! The rows of links in the Campaign screen's side panel.

use iced::Element;
use iced::widget::Row;

use super::Message;
use super::operation::Operation;
use crate::ui::widget::link;

pub fn operation_links<'a>(
    links: impl IntoIterator<Item = (String, Operation)>,
) -> Element<'a, Message> {
    Row::with_children(
        links
            .into_iter()
            .map(|(label, operation)| link(label, Message::Do(operation)).into()),
    )
    .wrap()
    .into()
}
