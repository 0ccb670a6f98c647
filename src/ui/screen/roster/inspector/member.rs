//! The roster's inspector for one unit or character.
//!
//! It explains the EDNA, which is the number that a morale test on 2D6 must not exceed, and shows
//! the marker on the morale board.

use iced::widget::{Column, column, row, text};
use iced::{Center, Element, Fill};

use super::{Message, Operation, duty_buttons, operation_buttons, record, test_buttons};
use crate::campaign::{Date, Member, Node, State};
use crate::rules::edna::Edna;
use crate::rules::experience::{Condition, ModifierCause, Purpose, Situation, chance_to_pass};
use crate::text::{counted, percent, signed};
use crate::ui::screen::roster::table::status_badge;
use crate::ui::theme;
use crate::ui::widget::board::board;
use crate::ui::widget::{banner, bold, divider, labelled_values, link, muted, section, small};

/// `latest` is what has lately happened to the unit or character, latest first.
pub fn view<'a>(
    state: &'a State,
    who: Member,
    latest: &'a [(Date, String)],
) -> Option<Column<'a, Message>> {
    let node = Node::from(who);
    let condition = state.condition(who)?;
    let is_unit = node.unit().is_some();
    let is_serving = state.is_serving(who);
    let is_on_roster = state.is_on_roster(node);
    let status = status_badge(state, who, condition);
    let name = bold(state.name(node))
        .size(theme::NAME_SIZE)
        .width(Fill)
        .wrapping(text::Wrapping::WordOrGlyph);
    let subtitle = format!(
        "{} · {}",
        state.name(state.parent(node)?),
        state.rules.rating(condition)
    );
    let header = column![
        row![name, status].spacing(8).align_y(Center),
        muted(subtitle)
    ]
    .spacing(2);
    let remove_label = if is_unit { "Disband" } else { "Remove" };
    let buttons = operation_buttons([
        ("Edit…", Operation::Edit, is_on_roster),
        (
            "Replacements…",
            Operation::SendReplacements,
            is_on_roster && is_unit,
        ),
        ("Move…", Operation::Move, is_on_roster),
        ("Split…", Operation::Split, is_on_roster && is_unit),
        ("Duplicate", Operation::Duplicate, is_on_roster),
        ("Note…", Operation::Note, is_on_roster),
        (remove_label, Operation::Disband, is_on_roster),
    ]);
    let has_morale = is_serving && !state.takes_no_tests(who);
    let board_heading = match condition.marker.square() {
        Some(square) => format!("Morale board: square {square}"),
        None => "Morale board: broken".to_owned(),
    };

    Some(column![
        header,
        is_serving.then(|| duty_buttons(Some(condition.duty))),
        warning(state, condition)
            .filter(|_| is_serving)
            .map(|warning| banner(warning, row![], |palette| palette.warning)),
        has_morale.then(|| edna_sum(state, condition)),
        has_morale.then(|| section(
            &board_heading,
            board(&state.rules.board, condition.marker, 19.0)
        )),
        has_morale.then(|| test_buttons(state.can_test(who))),
        buttons,
        section("Latest", history(latest)),
        section("Record", record::view(state, who)),
    ])
}

/// What the umpire should know at once about a unit's morale, if there is anything.
fn warning(state: &State, condition: &Condition) -> Option<String> {
    let experience = &state.rules.experience;
    if condition.is_broken() {
        Some(format!(
            "Broken. It rallies after {} of rest.",
            counted(experience.rest_to_rally.into(), "day")
        ))
    } else if condition.pinned {
        Some("Pinned, until it passes a test to recover or the day ends.".to_owned())
    } else {
        experience
            .rule(state.rules.stage(condition))
            .bolts
            .then(|| "Will break at one failed shock.".to_owned())
    }
}

/// The label for one of the things that change an EDNA.
fn describe_cause(cause: ModifierCause) -> String {
    match cause {
        ModifierCause::Stage(stage, days) => format!("{stage}, {}", counted(days.0.into(), "day")),
        ModifierCause::Row(name) => format!("{name} row"),
        ModifierCause::Shaken(days) => {
            format!("Shaken by defeat, {} more", counted(days.into(), "day"))
        }
        ModifierCause::Drain => "Drained until it rests".to_owned(),
        ModifierCause::Nervous => "Nervous, from too long on alert".to_owned(),
        cause => cause.to_string(),
    }
}

/// The sum that gives the EDNA: the base, each modifier, and the total with its chance to pass.
fn edna_sum<'a>(state: &'a State, condition: &Condition) -> Column<'a, Message> {
    let rules = &state.rules;
    let ordinary_test = Situation::default();
    let edna = rules.effective_edna(condition);

    let mut rows = vec![(text("Base EDNA"), text(condition.edna.to_string()))];
    for factor in rules.factors(condition, &ordinary_test) {
        rows.push((
            text(describe_cause(factor.cause)),
            text(signed(factor.modifier)),
        ));
    }
    let change_by_limits = i32::from(edna.get()) - rules.unclamped_edna(condition, &ordinary_test);
    if change_by_limits != 0 {
        let label = format!("Kept from {} to {}", Edna::MIN, Edna::MAX);
        rows.push((text(label), text(signed(change_by_limits))));
    }
    let chance = percent(chance_to_pass(edna));
    rows.push((
        bold(format!("Passes {chance} of tests")),
        bold(edna.to_string()),
    ));

    // Some tests are harder than that for troops who have grown careful.
    for (label, purpose) in [
        ("To attack", Purpose::Attack),
        ("To fire or leave cover", Purpose::Fire),
    ] {
        let situation = state.situation(purpose);
        let causes: Vec<String> = rules
            .factors(condition, &situation)
            .filter(|factor| {
                matches!(
                    factor.cause,
                    ModifierCause::Caution | ModifierCause::WarWeary | ModifierCause::EndInSight
                )
            })
            .map(|factor| describe_cause(factor.cause))
            .collect();
        if !causes.is_empty() {
            let harder_edna = rules.edna_in(condition, &situation);
            rows.push((
                small(format!("{label}: {}", causes.join(", "))),
                small(harder_edna.to_string()),
            ));
        }
    }

    section(&format!("Why it tests at {edna}"), labelled_values(rows))
}

fn history(latest: &[(Date, String)]) -> Element<'_, Message> {
    let lines = latest.iter().map(|(date, words)| {
        let words = text(words)
            .size(theme::DETAIL_SIZE)
            .width(Fill)
            .wrapping(text::Wrapping::WordOrGlyph);
        column![
            row![
                muted(date.short()).size(theme::DETAIL_SIZE).width(46),
                words
            ]
            .spacing(6)
            .padding([4, 0]),
            divider()
        ]
        .into()
    });
    let links = row![
        link("Morale chart", Message::Do(Operation::ShowChart)),
        link("Whole history", Message::Do(Operation::ShowJournal)),
        link("Print…", Message::Do(Operation::PrintCareers))
    ];
    Column::with_children(lines)
        .push(links.padding([4, 0]))
        .into()
}
