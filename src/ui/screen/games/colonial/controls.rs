//! The text and buttons of a colonial skirmish in play: the score, the list of units that stands in
//! for the drawn table beside real miniatures, and the side panel's controls.

use iced::widget::{Column, Row, button, column, progress_bar, row, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::selection::Input;
use crate::play::Playable;
use crate::play::colonial::words;
use crate::rules::Team;
use crate::rules::colonial::{Choice, Cover, Order, Phase, Skirmish};
use crate::text::shortened;
use crate::ui::form::text_or_empty;
use crate::ui::screen::games::rule_set::{GameInPlay, PlayMessage, odds_bars, typed_text_box};
use crate::ui::theme;
use crate::ui::widget::Segment;
use crate::ui::widget::{
    bold, card, muted, one_line, right_aligned, scrolling, secondary_button, section,
    segmented_choice, small, team_mark,
};

type View<'a> = Element<'a, PlayMessage<Skirmish>>;

/// A side's losses, against the number at which it is beaten.
pub fn score(game: &Skirmish, team: Team) -> View<'_> {
    let lost = game.losses(team);
    let beaten = game.scenario().breaking_point(team);
    let bar = progress_bar(0.0..=beaten as f32, lost as f32)
        .length(56)
        .girth(6)
        .style(theme::bar(true));
    let words = small(format!("Lost {lost}; beaten at {beaten}"));
    card(
        row![
            team_mark(team),
            column![one_line(bold(&game.scenario().sides[team]), Fill), words].width(Fill),
            bar
        ]
        .spacing(8)
        .padding([3, 10])
        .align_y(Center),
    )
    .width(Fill)
    .into()
}

/// What follows a unit's name: a star if an officer is with it, and its troubles, as in " ★ ·
/// jammed".
pub fn marks(game: &Skirmish, index: usize) -> String {
    let unit = game.units[index];
    let has_an_officer = game
        .officers
        .iter()
        .any(|officer| officer.unit == index && officer.gone.is_none());
    let marks = [
        (has_an_officer, " ★"),
        (unit.jammed, " · jammed"),
        (unit.morale.pinned, " · pinned"),
        (unit.fled > 0, " · fled"),
    ];
    marks
        .into_iter()
        .filter_map(|(applies, mark)| applies.then_some(mark))
        .collect()
}

/// A button for every unit, in a column for each side. It is shown in place of the drawn table.
pub fn unit_lists(table: &GameInPlay<Skirmish>) -> View<'_> {
    let game = table.game();
    let targets = table.targets();
    let sides = Team::BOTH.map(|team| {
        let units = (0..game.units.len()).filter(|&unit| game.units[unit].team == team);
        let buttons = units.map(|unit| unit_button(table, unit, targets.contains(&unit)));
        Column::with_children(buttons).spacing(4).width(Fill).into()
    });
    scrolling(Row::with_children(sides).spacing(10)).into()
}

fn unit_button(table: &GameInPlay<Skirmish>, index: usize, can_be_attacked: bool) -> View<'_> {
    let game = table.game();
    let troop = game.unit_setup(index);
    let unit = game.units[index];

    let melee = if game.is_engaged(index) {
        " · in melee"
    } else {
        ""
    };
    let label = row![
        one_line(
            text(format!("{}{}{melee}", troop.who, marks(game, index))),
            Fill
        ),
        small(text_or_empty(troop.weapon)),
        right_aligned(bold(format!("{} / {}", unit.figures, troop.figures)), 60.0)
    ];
    let input = if unit.ready && game.phase == Phase::Ordering {
        Some(Input::Select(index))
    } else {
        can_be_attacked.then_some(Input::Aim(index))
    };

    // Only a unit with no figures left is greyed out, though others too cannot be clicked.
    let is_selected = [table.selection.unit, table.selection.target].contains(&Some(index));
    let style = move |theme: &_, status| match status {
        _ if is_selected => theme::chosen(theme, button::Status::Active),
        button::Status::Disabled if unit.figures > 0 => {
            theme::secondary(theme, button::Status::Active)
        }
        _ => theme::secondary(theme, status),
    };
    button(label.spacing(6).align_y(Center))
        .padding([7, 10])
        .style(style)
        .on_press_maybe(input.map(PlayMessage::Input))
        .into()
}

/// Whether the selected unit is on a side that the computer plays.
fn is_computers_unit(table: &GameInPlay<Skirmish>) -> bool {
    table
        .selection
        .unit
        .is_some_and(|unit| table.session.record().controls.computer[table.game().units[unit].team])
}

/// The choice that ends a move without a charge. Beside a real table the computer still keeps a
/// rough idea of where its own units are, so those move in that too.
pub fn end_of_move(table: &GameInPlay<Skirmish>) -> Choice {
    let planned = table
        .game()
        .computer_choice()
        .filter(|choice| matches!(choice, Choice::MoveTo(_)));
    planned
        .filter(|_| !table.game().is_drawn() && is_computers_unit(table))
        .unwrap_or(Choice::Halt)
}

/// Says in a sentence what the selected unit is about to do.
fn describe_intention(table: &GameInPlay<Skirmish>) -> Option<String> {
    let game = table.game();
    let name_of = |unit: usize| shortened(&game.unit_setup(unit).who.name, 40);
    let unit = table.selection.unit?;
    let choice = table.intention().ok()?;
    let deed = match choice {
        Some(Choice::Fire { target, .. }) => {
            format!(
                "fire on {} at {}{}",
                name_of(target),
                words::describe_shot(table.shot(unit, target).ok()?),
                game.firing_modifiers(unit).in_brackets()
            )
        }
        Some(Choice::Charge { target, .. }) => {
            let [own, enemys] = [unit, target].map(|unit| game.melee_modifiers(unit).in_brackets());
            format!("charge{own} {}{enemys}", name_of(target))
        }
        Some(Choice::Recover(_)) => "try to recover from being pinned".to_owned(),
        Some(Choice::Clear(_)) => "try to clear the jam".to_owned(),
        Some(_) => "throw to move".to_owned(),
        None => {
            let Choice::MoveTo(to) = end_of_move(table) else {
                return None;
            };
            let nearest = game
                .enemies_of(unit)
                .min_by_key(|&enemy| to.range(game.units[enemy].at))?;
            format!(
                "move {:.1}″ toward {}",
                to.inches().distance(game.units[unit].at.inches()),
                name_of(nearest)
            )
        }
    };
    let must_test = game.phase == Phase::Ordering
        && !game.units[unit].morale.pinned
        && choice
            .and_then(|choice| game.test_before(unit, choice))
            .is_some();
    let condition = if must_test {
        ", if it passes a test for having been hit"
    } else {
        ""
    };

    if is_computers_unit(table) {
        Some(format!(
            "The computer has {} {deed}{condition}.",
            name_of(unit)
        ))
    } else {
        Some(format!("{} will {deed}{condition}.", name_of(unit)))
    }
}

/// The side panel's controls while the game waits for a choice.
pub fn view(table: &GameInPlay<Skirmish>) -> View<'_> {
    let game = table.game();
    let selection = &table.selection;
    if matches!(game.phase, Phase::Personal { .. }) {
        return selection
            .personal
            .view(|choice| PlayMessage::Choose(Choice::Personal(choice)));
    }

    let is_moving = matches!(game.phase, Phase::Moving { .. });
    let finish = match (is_moving, game.is_drawn()) {
        (true, true) => secondary_button("Stay here", PlayMessage::Choose(Choice::Halt)),
        (true, false) => secondary_button("No charge", PlayMessage::Choose(end_of_move(table))),
        (false, _) => secondary_button("End the card", PlayMessage::Choose(Choice::EndCard)),
    };
    let has_a_target = selection.unit.is_some() && selection.target.is_some();
    let odds_heading = if is_moving {
        "The first pairing of the melee"
    } else {
        "The odds"
    };

    column![
        muted(advice(table, is_moving)),
        describe_intention(table).map(text),
        measurement_controls(table, is_moving),
        row![finish, small("or Esc")].spacing(8).align_y(Center),
        has_a_target.then(|| section(odds_heading, odds_bars(&selection.odds))),
    ]
    .spacing(10)
    .into()
}

/// Says what the player is to do next.
fn advice(table: &GameInPlay<Skirmish>, is_moving: bool) -> &'static str {
    let game = table.game();
    let is_a_move_card = game.card().is_some_and(|card| card.order == Order::Move);

    if game.is_drawn() {
        if is_moving {
            "Drag it, or click where it is to go. Drop it on a ringed enemy to charge."
        } else if is_a_move_card {
            "Take hold of a ringed unit to throw for its move."
        } else {
            "Click a ringed unit, and then its target."
        }
    } else if is_moving {
        "Move the figures. If they charge, click the enemy and type the inches that they ran."
    } else if is_a_move_card {
        "Click the unit that is to move."
    } else if table.selection.unit.is_none() {
        "By the computer’s rough picture, nobody is in range. If you measure otherwise, click \
         the unit."
    } else {
        "Click a unit and its target, give the cover, and type the range."
    }
}

/// Beside a real table: the box for the measured distance, and for a shot the choice of cover.
fn measurement_controls(table: &GameInPlay<Skirmish>, is_moving: bool) -> Option<View<'_>> {
    let game = table.game();
    let unit = table.selection.unit?;
    let target = table.selection.target?;
    if game.is_drawn() {
        return None;
    }
    if is_moving {
        return Some(typed_text_box(
            &table.typed,
            "Type the inches charged".to_owned(),
        ));
    }

    let placeholder = format!("Type the range, if not {}", game.shot(unit, target).range);
    let chosen = table
        .shot(unit, target)
        .map(|shot| shot.cover)
        .unwrap_or_default();
    let covers = Cover::VARIANTS.iter().map(|&cover| {
        Segment::new(
            cover,
            cover == chosen,
            PlayMessage::Input(Input::Cover(cover)),
        )
    });
    Some(
        column![
            typed_text_box(&table.typed, placeholder),
            segmented_choice(covers)
        ]
        .spacing(6)
        .into(),
    )
}
