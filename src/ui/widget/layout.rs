//! The frame that every screen shares, and the boxes, rows and banners that go inside it.
//!
//! A screen has a toolbar along the top, a work area, and often an inspector: a panel on the right
//! that shows whatever is selected.

use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::text::{IntoFragment, Wrapping};
use iced::widget::{
    Column, Container, Row, Scrollable, center, column, container, opaque, row, scrollable, space,
    text,
};
use iced::{Center, Color, Element, Fill, Padding, Right, padding};

use super::clipped::clipped;
use super::{heading, link, muted, one_line, small, title};
use crate::report::palette::{Palette, Tint};
use crate::ui::theme::{self, ROW_HEIGHT};

const INSPECTOR_WIDTH: f32 = 320.0;
/// The padding of a row in a list. It is wider on the right, to clear the scroll bar.
const ROW_PADDING: Padding = Padding {
    top: 0.0,
    right: 14.0,
    bottom: 0.0,
    left: 10.0,
};

/// A thin horizontal line.
pub fn divider<'a, Message: 'a>() -> Element<'a, Message> {
    container(space())
        .width(Fill)
        .height(1)
        .style(theme::filled(|palette| palette.border))
        .into()
}

/// A bordered box that stands out from the page.
pub fn card<'a, Message: 'a>(content: impl Into<Element<'a, Message>>) -> Container<'a, Message> {
    container(content).padding(1).style(theme::card)
}

/// Lets content scroll up and down.
pub fn scrolling<'a, Message: 'a>(
    content: impl Into<Element<'a, Message>>,
) -> Scrollable<'a, Message> {
    scrollable(clipped(content))
        .direction(Direction::Vertical(
            Scrollbar::new().width(6).scroller_width(6).margin(3),
        ))
        .style(theme::scroll)
}

/// Starts a screen's toolbar with its title. The caller adds the controls.
pub fn toolbar<'a, Message: 'a>(name: impl IntoFragment<'a>) -> Row<'a, Message> {
    row![container(title(name)).padding(padding::right(8))]
}

/// Lays out a screen: the toolbar, the work area below it, and any inspector on the right.
pub fn screen_layout<'a, Message: 'a>(
    toolbar: Row<'a, Message>,
    work_area: impl Into<Element<'a, Message>>,
    inspector: Option<Element<'a, Message>>,
) -> Element<'a, Message> {
    edge_to_edge_layout(
        toolbar,
        container(work_area)
            .padding([14, 20])
            .width(Fill)
            .height(Fill),
        inspector,
    )
}

/// Lays out a screen whose work area has no margins.
pub fn edge_to_edge_layout<'a, Message: 'a>(
    toolbar: Row<'a, Message>,
    work_area: impl Into<Element<'a, Message>>,
    inspector: Option<Element<'a, Message>>,
) -> Element<'a, Message> {
    let inspector = inspector.map(|inspector| {
        let edge = container(space())
            .width(1)
            .height(Fill)
            .style(theme::filled(|palette| palette.border));
        row![
            edge,
            container(inspector)
                .width(INSPECTOR_WIDTH)
                .height(Fill)
                .style(theme::filled(|palette| palette.card))
        ]
    });
    let toolbar = toolbar
        .spacing(8)
        .padding([0, 20])
        .height(56)
        .align_y(Center);
    column![
        toolbar,
        divider(),
        row![container(work_area).width(Fill).height(Fill), inspector]
    ]
    .into()
}

/// The line at the foot of the window: the last thing done, Undo, Redo, and whether all is saved.
pub fn status_line<'a, Message: Clone + 'a>(
    status: &str,
    undo: Option<Message>,
    redo: Option<Message>,
    saved: text::Text<'a>,
) -> Element<'a, Message> {
    let status = one_line(
        small(crate::text::shortened(status, 200)).size(theme::DETAIL_SIZE),
        Fill,
    );
    row![
        status,
        link("Undo", undo),
        link("Redo", redo),
        space().width(8),
        saved
    ]
    .spacing(4)
    .padding([0, 20])
    .height(28)
    .align_y(Center)
    .into()
}

/// The scrolling contents of the panel on the right of a screen.
pub fn inspector<'a, Message: 'a>(sections: Column<'a, Message>) -> Element<'a, Message> {
    scrolling(sections.spacing(14).padding(16).width(Fill)).into()
}

/// Some content under a small heading in capitals.
pub fn section<'a, Message: 'a>(
    name: &str,
    content: impl Into<Element<'a, Message>>,
) -> Column<'a, Message> {
    column![heading(name.to_uppercase()), content.into()].spacing(6)
}

/// A table of labels on the left and their values on the right, with a line under each.
pub fn labelled_values<'a, Message: 'a>(
    pairs: impl IntoIterator<Item = (text::Text<'a>, text::Text<'a>)>,
) -> Column<'a, Message> {
    Column::with_children(pairs.into_iter().map(|(label, value)| {
        let value = value
            .width(Fill)
            .align_x(Right)
            .wrapping(Wrapping::WordOrGlyph);
        column![row![label, value].spacing(12).padding([4, 0]), divider()].into()
    }))
}

/// One row of a [`List`](super::List), with a line under it.
pub struct ListRow<'a, Message> {
    cells: Row<'a, Message>,
    is_selected: bool,
    is_heading: bool,
}

pub fn list_row<Message>(cells: Row<'_, Message>) -> ListRow<'_, Message> {
    ListRow {
        cells,
        is_selected: false,
        is_heading: false,
    }
}

impl<Message> ListRow<'_, Message> {
    pub fn selected(self, is_selected: bool) -> Self {
        Self {
            is_selected,
            ..self
        }
    }

    /// Shades the row, as one that heads the rows below it.
    pub fn heading(self, is_heading: bool) -> Self {
        Self { is_heading, ..self }
    }
}

impl<'a, Message: 'a> From<ListRow<'a, Message>> for Element<'a, Message> {
    fn from(row: ListRow<'a, Message>) -> Self {
        let mut body = container(row.cells.spacing(8).align_y(Center))
            .padding(ROW_PADDING)
            .width(Fill)
            .center_y(ROW_HEIGHT - 1.0);
        if row.is_selected {
            body = body.style(theme::filled(|palette| palette.selected));
        } else if row.is_heading {
            body = body.style(theme::filled(|palette| palette.band));
        }
        column![body, divider()].into()
    }
}

/// A coloured strip with a message on the left and buttons on the right.
pub fn banner<'a, Message: 'a>(
    message: String,
    buttons: Row<'a, Message>,
    tint: fn(&Palette) -> Tint,
) -> Container<'a, Message> {
    let message = text(message).width(Fill).wrapping(Wrapping::WordOrGlyph);
    container(
        row![message, buttons.spacing(6)]
            .spacing(12)
            .align_y(Center),
    )
    .padding([7, 12])
    .width(Fill)
    .style(theme::tinted(6.0, tint))
}

/// A red banner that shows an error as a sentence.
pub fn error_banner<'a, Message: 'a>(
    error: &str,
    buttons: Row<'a, Message>,
) -> Container<'a, Message> {
    banner(
        format!("{}.", crate::text::capitalised(error)),
        buttons,
        |palette| palette.danger,
    )
}

/// What a screen shows when it has nothing yet: a headline, advice on what to do first, and
/// buttons.
pub fn empty_state<'a, Message: 'a>(
    headline: &'a str,
    advice: &'a str,
    buttons: Row<'a, Message>,
) -> Element<'a, Message> {
    center(
        column![
            title(headline),
            muted(advice).align_x(Center),
            buttons.spacing(8)
        ]
        .spacing(12)
        .max_width(420)
        .align_x(Center),
    )
    .padding(16)
    .into()
}

/// A card over a dimmed window. A click outside it does nothing, so that a stray one loses no
/// typing.
pub fn modal<'a, Message: 'a>(
    content: impl Into<Element<'a, Message>>,
    width: f32,
) -> Element<'a, Message> {
    let dimmed = |_: &_| container::background(Color::BLACK.scale_alpha(0.45));
    opaque(
        center(card(content).width(Fill).max_width(width))
            .padding(20)
            .style(dimmed),
    )
}
