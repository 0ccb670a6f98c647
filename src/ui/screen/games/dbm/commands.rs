//! The strip along an army's edge of the drawn DBM field. It gives the army's losses, and for each
//! command the colour and stripes of its bases, its losses and its PIPs (the points that pay for
//! moves).

use iced::widget::{Row, column, container, responsive, row, space};
use iced::{Center, Element, Fill, Shrink};

use super::painting::stripes_of;
use super::tables::{army_losses, command_losses};
use crate::report::palette::{Palette, Tint};
use crate::rules::Team;
use crate::rules::dbm::battle::{Battle, Phase};
use crate::text::counted;
use crate::ui::theme;
use crate::ui::widget::{bold, coloured, one_line, small, team_mark};

/// A card that is narrower than this many pixels takes two lines.
const NARROWEST_IN_ONE_LINE: f32 = 215.0;

pub fn strip<'a, Message: 'a>(battle: &'a Battle, team: Team) -> Element<'a, Message> {
    // The army's own name takes as much room as a command.
    let cells = battle.commands[team].len() as f32 + 1.0;
    responsive(move |room| cards(battle, team, room.width / cells >= NARROWEST_IN_ONE_LINE))
        .height(Shrink)
        .into()
}

/// A name and its figures, side by side if there is room, and otherwise one above the other.
fn name_and_figures<'a, Message: 'a>(
    name: Row<'a, Message>,
    figures: Row<'a, Message>,
    is_one_line: bool,
) -> Element<'a, Message> {
    let name = name.spacing(6).align_y(Center);
    let figures = figures.spacing(8).align_y(Center);
    if is_one_line {
        name.push(figures).into()
    } else {
        column![name, figures].into()
    }
}

fn cards<'a, Message: 'a>(
    battle: &'a Battle,
    team: Team,
    is_one_line: bool,
) -> Element<'a, Message> {
    let army = &battle.roster.setup.armies[team];
    let name = row![
        team_mark(team),
        one_line(bold(&army.name).size(theme::DETAIL_SIZE), Fill)
    ];
    let losses = row![small(army_losses(army, &battle.commands[team]))];
    let name = container(name_and_figures(name, losses, is_one_line));
    let cards =
        (0..army.commands.len()).map(|command| command_card(battle, team, command, is_one_line));

    row![name.padding([0, 6]).width(Fill)]
        .extend(cards)
        .spacing(6)
        .align_y(Center)
        .into()
}

fn command_card<'a, Message: 'a>(
    battle: &'a Battle,
    team: Team,
    command: usize,
    is_one_line: bool,
) -> Element<'a, Message> {
    let army = &battle.roster.setup.armies[team];
    let states = &battle.commands[team];
    let state = states[command];

    let is_moving = battle.active == team && battle.phase == Phase::Ordering;
    let pips = (is_moving && state.threw > 0).then(|| {
        let pips = bold(counted(state.pips.into(), "PIP")).size(theme::DETAIL_SIZE);
        coloured(pips, |palette| palette.accent)
    });
    let name = row![
        sample_base(team, command),
        one_line(
            bold(&army.commands[command].name).size(theme::DETAIL_SIZE),
            Fill
        )
    ];
    let figures = row![small(command_losses(army, states, command)), pips];

    container(name_and_figures(name, figures, is_one_line))
        .padding([3, 6])
        .width(Fill)
        .style(theme::card)
        .into()
}

/// A small base in a command's colour, with its stripes.
fn sample_base<'a, Message: 'a>(team: Team, command: usize) -> Element<'a, Message> {
    let stripes = |count: usize| {
        let stripe = |_| {
            container(space())
                .width(2)
                .height(Fill)
                .style(theme::filled(|palette| palette.table.light))
                .into()
        };
        Row::with_children((0..count).map(stripe)).spacing(1)
    };
    let [left, right] = stripes_of(command).map(stripes);
    let tint = move |palette: &Palette| Tint {
        background: palette.table.command(team, command),
        ink: palette.table.light,
    };
    container(row![left, space().width(Fill), right])
        .padding([3, 3])
        .width(26)
        .height(14)
        .style(theme::tinted(2.0, tint))
        .into()
}
