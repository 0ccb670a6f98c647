//! DBM, the rules for ancient and medieval battles, in the window.
//!
//! There are three ways to use them: on a drawn field (this module's rule set), beside a real table
//! (`tabletop`), and as a play-test of many battles (`playtest`).

mod commands;
mod controls;
mod dragging;
mod field;
mod framing;
mod painting;
pub mod playtest;
mod selection;
pub mod setup;
mod sharing;
mod tables;
mod tabletop;
mod terrain;
mod unordered;

use iced::Element;
use iced::keyboard::key::Named;

use super::GameContext;
use crate::campaign::State;
use crate::campaign::theatre::Contact;
use crate::play::dbm::muster;
use crate::rules::dbm::Setup;
use crate::rules::dbm::battle::{Battle, Choice, Order, Phase};
use crate::ui::effect::Effect;
use crate::ui::screen::games::Action;
use crate::ui::screen::games::rule_set::{GameInPlay, PlayMessage, RuleSet};
use crate::ui::widget::KeyPress;
use framing::Fit;
use selection::{Input, Selection, WHEEL_STEPS};

impl RuleSet for Battle {
    const NAME: &str = "DBM on a drawn field";
    const SET_UP_LABEL: &str = "Draw up the armies…";
    const DESCRIPTION: &str = "Two ancient or medieval armies under John Murphy’s ten changes, \
        against a friend or the computer.";
    const FILLS_THE_WINDOW: bool = true;

    type Selection = Selection;
    type Input = Input;

    fn set_up(setup: Option<Setup>, context: GameContext) -> Effect<Action> {
        setup::form::<Self>(setup, context, setup::Played::OnADrawnField)
    }

    fn of_contact(state: &State, contact: &Contact) -> Setup {
        muster::of_contact(state, contact)
    }

    fn picture(table: &GameInPlay<Self>) -> Element<'_, PlayMessage<Self>> {
        controls::field_with_armies(table)
    }

    fn controls(table: &GameInPlay<Self>) -> Option<Element<'_, PlayMessage<Self>>> {
        Some(controls::view(table))
    }

    fn throw_details(table: &GameInPlay<Self>) -> Option<Element<'_, PlayMessage<Self>>> {
        controls::combat_factors(table)
    }

    fn main_button(table: &GameInPlay<Self>) -> Option<(String, PlayMessage<Self>)> {
        let (label, message) = match table.game().phase {
            Phase::Deploying => ("Begin", PlayMessage::Choose(Choice::Begin)),
            Phase::Ordering => (
                "End moves",
                PlayMessage::Choose(Choice::EndMoves {
                    harass: !table.selection.holds_fire,
                }),
            ),
            _ => ("Choose for me", PlayMessage::GoOn),
        };
        Some((label.to_owned(), message))
    }

    /// The left and right arrows wheel the selected body, or with nothing selected step the replay.
    fn on_key(table: &GameInPlay<Self>, press: &KeyPress) -> Option<PlayMessage<Self>> {
        let is_fighting = matches!(table.game().phase, Phase::Fighting { .. });
        let has_a_selection = table.selection.body.is_some();
        let wheel = |steps| {
            Input::Order(Order::Advance {
                wheel: steps,
                paces: 0,
            })
        };

        let input = match (press.named(), press.letter()) {
            (_, Some('f')) if is_fighting => return Some(PlayMessage::RollUntilChoice),
            (Some(Named::Escape), _) => Input::Select(None),
            (_, Some('z')) => Input::Fit(Fit::Armies),
            (_, Some('n')) => Input::NextGroup,
            (Some(Named::ArrowLeft), _) if has_a_selection => wheel(-WHEEL_STEPS),
            (Some(Named::ArrowRight), _) if has_a_selection => wheel(WHEEL_STEPS),
            (Some(Named::ArrowLeft), _) => Input::Replay(table.frame().saturating_sub(1)),
            (Some(Named::ArrowRight), _) => Input::Replay(table.frame() + 1),
            (Some(Named::ArrowUp), _) => Input::Order(Order::AHEAD),
            (Some(Named::ArrowDown), _) => Input::Order(Order::About),
            (_, Some('h')) => Input::Order(Order::Halt),
            (_, Some('s')) => Input::Order(Order::Stop),
            (_, Some('b')) => Input::Order(Order::BreakOff),
            (_, Some('r')) => Input::Order(Order::Rally),
            _ => return None,
        };
        Some(PlayMessage::Input(input))
    }

    fn handle_input(table: &mut GameInPlay<Self>, input: Input) -> Result<Option<Choice>, String> {
        table.apply_input(input)
    }

    fn on_game_changed(table: &mut GameInPlay<Self>) {
        table.refresh_selection();
    }
}
