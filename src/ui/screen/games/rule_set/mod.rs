//! The trait that a rule set implements to be played in the window, and the [`GameInPlay`] that
//! holds one of its games in play.
//!
//! A rule set supplies only what is particular to it: a setup dialog, a picture, and the choices
//! that a player has. Typed dice, stepping back, the log, saving and the review of the result are
//! the same for all, and are in `playing.rs`, `panel.rs` and `result.rs`.

mod panel;
mod playing;
mod result;

pub use panel::{odds_bars, typed_text_box};
pub use playing::{begin, begin_raid};

use iced::Element;

use super::open_game::OpenGame;
use super::{GameContext, Message};
use crate::campaign::theatre::Contact;
use crate::campaign::{RouteId, State};
use crate::play::{Controls, GameResult, LogLine, Odds, Prompt};
use crate::play::{GameSession, Playable};
use crate::ui::effect::Effect;
use crate::ui::screen::games::Action;
use crate::ui::widget::KeyPress;

/// A game that can be played in the window. `Playable` gives its rules and its words.
pub trait RuleSet: Playable {
    const NAME: &str;
    /// The label of the rule set's button in the menu.
    const SET_UP_LABEL: &str;
    /// A sentence about the rule set, for the menu.
    const DESCRIPTION: &str;
    /// The height in pixels of the log under the picture.
    const LOG_HEIGHT: f32 = 150.0;
    /// Whether the picture needs all the room that there is. The campaign's sidebar is then folded
    /// away, and the log goes in the side panel.
    const FILLS_THE_WINDOW: bool = false;

    /// What the player has selected or is pointing at. It is not part of the game, and is not
    /// saved.
    type Selection: Default;
    /// Something that the player does in this rule set's own controls, such as clicking a unit.
    type Input: Clone + Send + Sync;

    /// Asks for a setup, starting from an earlier one if there is one.
    fn set_up(setup: Option<Self::Setup>, context: GameContext) -> Effect<Action>;

    /// Asks for a setup again, starting from a game's own.
    fn set_up_again(session: &GameSession<Self>, context: GameContext) -> Effect<Action> {
        Self::set_up(Some(session.game().scenario()), context)
    }

    /// The route that a game in a format 1 file was a raid on. That format did not store it.
    fn raid_in_format_1(_: &Self::Setup, _: &State) -> Option<RouteId> {
        None
    }

    /// A setup with the forces of a contact (a meeting of hostile forces on the map) filled in.
    fn of_contact(state: &State, contact: &Contact) -> Self::Setup;

    /// Reopens a setup that was left unfinished, if the rule set has an editor and not just a
    /// dialog.
    fn editor_for(_: Self::Setup) -> Option<Box<dyn OpenGame>> {
        None
    }

    /// The main picture of the game, such as its table.
    fn picture(table: &GameInPlay<Self>) -> Element<'_, PlayMessage<Self>>;

    /// The controls for the choice that the game is waiting for, which go in the side panel.
    fn controls(_: &GameInPlay<Self>) -> Option<Element<'_, PlayMessage<Self>>> {
        None
    }

    /// The modifiers to the throw that the game is waiting for, which go in the side panel.
    fn throw_details(_: &GameInPlay<Self>) -> Option<Element<'_, PlayMessage<Self>>> {
        None
    }

    /// The label and the message of the main button, and so of Enter, while a choice is wanted.
    fn main_button(_: &GameInPlay<Self>) -> Option<(String, PlayMessage<Self>)> {
        None
    }

    fn on_key(_: &GameInPlay<Self>, _: &KeyPress) -> Option<PlayMessage<Self>> {
        None
    }

    /// Handles an input. Gives the choice in the game that it comes to, if it comes to one.
    fn handle_input(
        _: &mut GameInPlay<Self>,
        _: Self::Input,
    ) -> Result<Option<Self::Choice>, String> {
        Ok(None)
    }

    /// Called after each change to the typed text, which may be a measurement.
    fn on_typing(_: &mut GameInPlay<Self>) {}

    /// Called after the game has moved on or stepped back, to bring the selection up to date.
    fn on_game_changed(_: &mut GameInPlay<Self>) {}
}

/// The messages of a game in play.
#[derive(Clone)]
pub enum PlayMessage<G: RuleSet> {
    /// A character was typed, as part of a throw or a measurement.
    Key(char),
    Backspace,
    /// Use the typed dice, or else do what the main button does.
    Enter,
    /// Have the computer make the next throw or choice.
    GoOn,
    /// Have the computer make every throw until a choice is wanted.
    RollUntilChoice,
    Choose(G::Choice),
    Input(G::Input),
    /// Have the computer play to the end.
    PlayOut,
    /// Change who throws the dice, and which sides the computer plays.
    Controls(Controls),
    /// Take the result to the battle recorder.
    Review,
    SetUpAgain,
    SaveScenario,
    CopyLog,
    /// Change what is shown round a picture that fills the window.
    Surround(Surround),
    /// A message for the games screen, and not for this game.
    ForScreen(Message),
}

/// What is shown round a picture that fills the window.
#[derive(Clone, Copy, Default)]
pub struct Surround {
    shows_sidebar: bool,
    hides_panel: bool,
    /// Whether the foot of the side panel holds the game's settings, in place of its log.
    shows_settings: bool,
}

/// A game in play, with all that the window shows of it.
pub struct GameInPlay<G: RuleSet> {
    /// The game itself, with its history of steps.
    pub session: GameSession<G>,
    pub selection: G::Selection,
    /// A throw or a measurement, as far as it has been typed.
    pub typed: String,
    /// Why the player's last step was refused.
    pub(super) error: Option<String>,
    /// What the game is waiting for, in words, with its odds.
    pub(super) prompt: Prompt,
    /// The odds of how the whole game will end, if its rules can tell.
    pub(super) outlook: Option<Odds>,
    /// What the game cost each unit, once it has ended.
    pub(super) result: Option<GameResult>,
    /// The latest lines of the log, oldest first.
    pub(super) log: Vec<LogLine>,
    surround: Surround,
}
