//! The figures that are shown both on the drawn DBM field and beside a real table: how each command
//! stands, and the factors of a combat.
//!
//! Each `CommandState` holds the losses of one of an army's commands.

use iced::Fill;
use iced::widget::{Column, column, row, space, text};
use indexmap::IndexMap;

use crate::rules::dbm::{BattleArmy, CombatPair, CommandState, Rules};
use crate::text::{capitalised, signed};
use crate::ui::theme;
use crate::ui::widget::{bold, divider, heading, one_line, right_aligned};

/// A command's losses against its break point, in words.
pub fn command_losses(army: &BattleArmy, states: &[CommandState], command: usize) -> String {
    match states[command] {
        standing_of_command if standing_of_command.is_demoralised => "Demoralised".to_owned(),
        standing_of_command => format!(
            "Lost {} of {}",
            standing_of_command.lost,
            army.commands[command].break_point()
        ),
    }
}

/// An army's losses against its break point, in words.
pub fn army_losses(army: &BattleArmy, states: &[CommandState]) -> String {
    if army.is_broken(states) {
        "Broken".to_owned()
    } else {
        format!("Lost {} of {}", army.losses(states), army.break_point())
    }
}

/// The table of a combat, with a column for each side. First comes what is added to each die, and
/// its total. Under that are the adjustments that depend on its throw, or on which side
/// scores more.
pub fn factors<'a, Message: 'a>(pair: &CombatPair, rules: &Rules) -> Column<'a, Message> {
    let mut rows: IndexMap<String, [String; 2]> = IndexMap::new();
    for side in [0, 1] {
        for (reason, modifier) in pair.factors(rules, side) {
            rows.entry(reason.into()).or_default()[side] = signed(modifier);
        }
    }
    rows.insert("total".into(), pair.net_factors(rules).map(signed));
    for side in [0, 1] {
        for row in pair.spirit_rows(rules, side) {
            rows.entry(row.reason()).or_default()[side] = signed(row.modifier);
        }
        for (reason, _, modifier) in pair.adjustments(rules, side) {
            rows.entry(reason.into()).or_default()[side] = signed(modifier);
        }
    }
    let types = pair.0.map(|combatant| {
        right_aligned(
            heading(format!(
                "{}({})",
                combatant.troop.kind.code(),
                combatant.troop.grade.letter()
            )),
            48.0,
        )
        .into()
    });
    let rows = rows.into_iter().map(|(reason, figures)| {
        let style = |content: String| {
            if reason == "total" {
                bold(content)
            } else {
                text(content)
            }
            .size(theme::DETAIL_SIZE)
        };
        column![
            divider(),
            row![one_line(style(capitalised(&reason)), Fill)]
                .extend(figures.map(|modifier| right_aligned(style(modifier), 48.0).into()))
                .padding([3, 0])
        ]
        .into()
    });
    column![row![space().width(Fill)].extend(types)].extend(rows)
}
