//! Draws the rows of an army list: a heading for each command, and under it a row for each line of
//! troops, with buttons that change its count. A mustered army is shown as it stands today, with
//! each line's establishment (its full strength) after its count.

use iced::widget::{Row, button, column, container, row, text};
use iced::{Center, Element, Fill, FillPortion, Shrink};

use super::{Message, OpenList};
use crate::army::{ArmyList, Command, Line, PartId};
use crate::rules::dbm::{Halves, Wing};
use crate::text::{shortened, signed};
use crate::ui::form::text_or_empty;
use crate::ui::theme;
use crate::ui::widget::{
    ListRow, bold, card, coloured, list_row, muted, one_line, right_aligned, small,
};

/// Some points as text, or a question mark if they are not known.
pub fn points_text(points: Option<Halves>) -> String {
    points.map_or("?".to_owned(), |points| points.to_string())
}

/// The row of the line or command that has this id. `is_wide` adds the price of each element.
pub fn view(open: &OpenList, id: PartId, is_wide: bool) -> ListRow<'_, Message> {
    let list = open.as_it_stands();
    match (list.command(id), list.line(id)) {
        (Some(command), Some(line)) => list_row(line_cells(open, command, line, is_wide)),
        (Some(command), None) => list_row(command_cells(list, command)).heading(true),
        (None, _) => list_row(row![]),
    }
}

fn command_cells<'a>(list: &ArmyList, command: &'a Command) -> Row<'a, Message> {
    let mut commander = String::new();
    if let Some((line, general)) = list.kind().commander(command) {
        let personality = &general.personality;
        commander = format!("{} · ", line.general_name().unwrap_or_default());
        if !personality.name.is_empty() {
            commander += &format!("{}, ", personality.description().to_lowercase());
        }
        commander += &format!("PIP {}", signed(personality.modifier()));
    }

    if list.kind().can_play_dbm() {
        let wing = match list.wing(command) {
            Wing::Left => "On the left",
            Wing::Centre => "In the centre",
            Wing::Right => "On the right",
        };
        commander = format!("{wing} · {commander}")
            .trim_end_matches([' ', '·'])
            .to_owned();
    }

    let totals = list.command_totals(command);
    row![
        one_line(bold(shortened(&command.name, 30)), Shrink),
        one_line(muted(commander), Fill),
        text(list.summary(totals)),
        right_aligned(bold(text_or_empty(totals.points)), 48.0)
    ]
}

fn line_cells<'a>(
    open: &'a OpenList,
    command: &Command,
    line: &'a Line,
    is_wide: bool,
) -> Row<'a, Message> {
    let list = open.as_it_stands();

    // Every line names its group, so that one with none cannot be taken for more of the last.
    let has_groups = command.lines.iter().any(|other| !other.group.is_empty());
    let group = if line.group.is_empty() && has_groups {
        "No group"
    } else {
        &line.group
    };

    let post = list
        .post(command, line)
        .map(|post| one_line(small(post.to_string()).size(10).line_height(1.1), Fill));

    // With no troop types to show, the name takes most of their room.
    let name_share = if list.kind().has_troop_types() { 5 } else { 14 };
    let price_each = list
        .price_each(line)
        .map(|price| format!("@ {price}"))
        .unwrap_or_default();
    let has_a_price = list.kind().has_cost_table() || line.cost.is_some();
    let total = if has_a_price {
        points_text(list.points(line))
    } else {
        String::new()
    };

    row![
        column![one_line(muted(group).line_height(1.15), Fill), post].width(FillPortion(4)),
        count_stepper(line),
        establishment(open, line),
        column![name(open, line), remarks(line)].width(FillPortion(name_share)),
        one_line(
            text(list.describe(line)),
            FillPortion(if is_wide { 4 } else { 3 })
        ),
        is_wide.then(|| right_aligned(muted(price_each), 44.0)),
        right_aligned(text(total), 48.0),
    ]
}

/// A line's count, between a minus and a plus button.
fn count_stepper(line: &Line) -> Element<'_, Message> {
    let step = |sign, by| {
        button(text(sign))
            .padding([2, 7])
            .style(theme::link)
            .on_press(Message::Count(line.id, by))
    };
    let count = container(bold(line.count.to_string())).center_x(26);
    card(row![step("−", -1), count, step("+", 1)].align_y(Center)).into()
}

/// `of 7`, for a mustered line that is under or over its establishment. Other lines of a mustered
/// army have a gap of the same width.
fn establishment<'a>(open: &OpenList, line: &Line) -> Option<Element<'a, Message>> {
    const WIDTH: f32 = 34.0;

    open.today.as_ref()?;
    let full_count = open.list.line(line.id)?.count;
    let words = if full_count == line.count {
        String::new()
    } else {
        format!("of {full_count}")
    };
    Some(one_line(muted(words), WIDTH).into())
}

/// A line's name, with a star if it has a general and a warning sign if it has a fault.
fn name<'a>(open: &OpenList, line: &Line) -> Element<'a, Message> {
    let star = if line.general.is_some() { "★ " } else { "" };
    let name = format!("{star}{}", line.label());

    let has_a_fault = open
        .findings
        .iter()
        .any(|finding| finding.part == Some(line.id));
    let name = if has_a_fault {
        coloured(text(format!("⚠ {name}")), |palette| palette.warning.ink)
    } else {
        text(name)
    };
    one_line(name.line_height(1.15), Fill).into()
}

/// The small print under a line's name: how many it was picked from, and its note.
fn remarks<'a>(line: &Line) -> Option<Element<'a, Message>> {
    let mut remarks = Vec::new();
    if let Some(available) = line.available
        && available != line.count
    {
        remarks.push(format!("{available} available"));
    }
    if !line.note.is_empty() {
        remarks.push(line.note.clone());
    }

    if remarks.is_empty() {
        return None;
    }
    Some(one_line(small(remarks.join(" · ")).size(10).line_height(1.1), Fill).into())
}
