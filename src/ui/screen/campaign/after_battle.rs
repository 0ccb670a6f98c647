//! The choices that forces have on the day of a battle, in the Campaign screen's side panel: the
//! beaten choose their way out, and the victors may pursue.

use iced::widget::{Column, button, column, text};

use super::Message;
use super::operation::{ForceOperation, Operation};
use crate::campaign::theatre::Force;
use crate::campaign::{ForceTitles, State};
use crate::ui::widget::{secondary_button, section};

const MOST_FORCES_SHOWN: usize = 12;

/// The button for the choice that a force has today, if it has one.
pub fn choice_button<'a>(state: &State, force: &Force) -> Option<button::Button<'a, Message>> {
    let (label, operation) = if state.field_left_today(force).is_some() {
        ("Choose its way out…", ForceOperation::ChooseRetreat)
    } else {
        state.victory_to_follow_up(force)?;
        ("Pursue", ForceOperation::Pursue)
    };
    Some(secondary_button(
        label,
        Message::Do(Operation::Force(force.id, operation)),
    ))
}

/// Each force that has a choice today, the beaten first. `None` if there are none.
pub fn after_the_battle(state: &State) -> Option<Column<'_, Message>> {
    let theatre = &state.theatre;
    let has_a_choice = |force: &&Force| {
        state.field_left_today(force).is_some() || state.victory_to_follow_up(force).is_some()
    };
    let mut forces: Vec<&Force> = theatre.forces.values().filter(has_a_choice).collect();
    if forces.is_empty() {
        return None;
    }
    forces.sort_by_key(|force| state.field_left_today(force).is_none());

    let titles = ForceTitles::of(state);
    let rows = forces.into_iter().take(MOST_FORCES_SHOWN).map(|force| {
        let status = theatre.status_of(force.id);
        let goal = status
            .first_order()
            .and_then(|order| order.places().last().copied());
        let words = match goal.or(status.position.place()) {
            _ if state.field_left_today(force).is_none() => "holds the field".to_owned(),
            Some(goal) => format!("falls back to {}", theatre.place_name(goal)),
            None => "has left the field".to_owned(),
        };
        column![
            text(format!("{} {words}.", titles.title(force))),
            choice_button(state, force)
        ]
        .spacing(4)
        .into()
    });
    Some(section(
        "After the battle",
        Column::with_children(rows).spacing(8),
    ))
}
