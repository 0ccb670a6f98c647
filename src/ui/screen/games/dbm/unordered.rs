//! Warns the player, before he ends his moves on the drawn DBM field, of the troops that will then
//! move without orders. They are listed in the side panel, and outlined where they will stand.

use iced::Element;
use iced::widget::{Column, column};
use indexmap::IndexMap;

use super::painting;
use crate::play::dbm::words;
use crate::rules::dbm::battle::{Battle, UnorderedMove};
use crate::text::{counted, shortened};
use crate::ui::theme;
use crate::ui::widget::scene::Pen;
use crate::ui::widget::{bold, small};

const LONGEST_NAME: usize = 24;

/// A line for each group that will move, and why. `None` if nobody will.
pub fn list<'a, Message: 'a>(
    battle: &Battle,
    moves: &[UnorderedMove],
) -> Option<Element<'a, Message>> {
    if moves.is_empty() {
        return None;
    }

    let roster = &battle.roster;
    let mut counts: IndexMap<_, usize> = IndexMap::new();
    for planned in moves {
        let group = roster.profiles[planned.element].group;
        *counts
            .entry((group, words::describe_cause(planned.cause)))
            .or_default() += 1;
    }

    let lines = counts.into_iter().map(|((group, cause), count)| {
        let group = &roster.groups[group];
        small(format!(
            "{}, {} ({}): {cause}.",
            shortened(&group.name, LONGEST_NAME),
            shortened(&roster.command(group.members.start).name, LONGEST_NAME),
            counted(count, "element"),
        ))
        .into()
    });
    let title = bold("When you end your moves, these go by themselves").size(theme::DETAIL_SIZE);
    Some(
        column![title, Column::with_children(lines)]
            .spacing(2)
            .into(),
    )
}

/// Outlines each element where it will stand, with a line from where it is.
pub fn draw(pen: &mut Pen, battle: &Battle, moves: &[UnorderedMove]) {
    let [yellow, ..] = pen.palette.field.markers;
    let ends = || {
        moves
            .iter()
            .filter_map(|planned| Some((planned.element, planned.to?)))
    };

    let ways = ends().map(|(element, to)| {
        [
            battle.elements[element].pose.front,
            to.base(battle.depth(element)).centre,
        ]
    });
    pen.stroke(&pen.lines(ways), yellow, 1.2);
    painting::draw_outlines(pen, battle, ends(), pen.palette.table.dark, true);
}
