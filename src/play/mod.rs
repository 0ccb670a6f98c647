//! The layer between the rules of each game and the people who play it.
//!
//! `rules` holds each game as a bare state machine. This module adds what a player needs:
//! [`Playable`] sets a game up from a campaign and describes it in words, [`GameSession`] runs it
//! with undo and saving, and [`GameResult`] turns its outcome into a battle for the campaign's
//! journal. The Games screen and the `odds` command are built on these.
//!
//! To add a game, implement [`Playable`] for it in a module here.

#[cfg(test)]
mod altered_position_tests;
mod bridge;
pub mod colonial;
pub mod contact;
pub mod dbm;
mod duel;
pub mod effect;
mod morale_tracker;
pub mod odds;
pub mod personal;
pub mod question;
mod result;
pub mod roster_link;
mod session;
mod summary;
#[cfg(test)]
pub mod tests;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use odds::Odds;
pub use result::{GameResult, Participant};
pub use session::{Controls, DiceMode, GameRecord, GameSession};

use crate::campaign::State;
use crate::rules::{Game, Player, SetupError, Soundness, Team};

/// Describes the throw or choice that a game is waiting for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prompt {
    pub heading: String,
    pub detail: String,
    /// The chances of what the next throw may do. Empty if a choice is wanted.
    pub odds: Odds,
}

/// A line of a game's log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub text: String,
    pub is_heading: bool,
}

impl LogLine {
    fn heading(words: String) -> Self {
        Self {
            is_heading: true,
            ..words.into()
        }
    }
}

impl From<String> for LogLine {
    fn from(words: String) -> Self {
        Self {
            text: crate::text::capitalised(&words),
            is_heading: false,
        }
    }
}

/// A game that people can play in the window.
pub trait Playable:
    Game<
        Choice: Copy + Debug + Serialize + DeserializeOwned + Send + Sync,
        Outcome: Send,
        Event: Serialize + DeserializeOwned,
    > + Soundness
    + Serialize
    + DeserializeOwned
    + Send
    + Sync
    + 'static
{
    type Setup: Clone + Debug + Serialize + DeserializeOwned + Send + Sync;

    /// The name of the rule set in saved files. It must never change.
    const KEY: &str;
    /// Whether players only ever throw dice. If so, a player's throw waits for a click even when
    /// the program rolls it, or the game would play itself.
    const HAS_NO_CHOICES: bool = false;

    fn start(setup: Self::Setup) -> Result<Self, SetupError>;

    /// Refuses a setup that could not even be shown for editing. One that passes may still be unfit
    /// to start.
    fn check_draft(setup: &Self::Setup) -> Result<(), SetupError> {
        Self::start(setup.clone()).map(drop)
    }

    fn setup(&self) -> &Self::Setup;

    /// The setup to save as a scenario, with whatever the players arranged before play began.
    fn scenario(&self) -> Self::Setup {
        self.setup().clone()
    }

    /// Links the names in a setup from elsewhere to this campaign's roster, or unlinks them if
    /// there is no campaign.
    fn link_to_campaign(setup: &mut Self::Setup, state: Option<&State>);

    fn title(&self) -> String;

    /// The names of the sides that the computer can play. Empty if it can play none.
    fn side_names(&self) -> Vec<String>;

    /// The side whose throw or choice it is. `None` if it is no one side's, and then the game waits
    /// for a person.
    fn side_to_act(&self) -> Option<Team>;

    /// Whether a person should see the odds of the next throw before the program rolls it.
    fn pauses_to_show_odds(&self) -> bool {
        false
    }

    /// The choice that the computer would make now.
    fn computer_choice(&self) -> Option<Self::Choice>;

    /// Describes what the game is waiting for.
    fn prompt(&self) -> Prompt;

    /// Writes an event for the log, or gives `None` to leave it out. This may read the setup but
    /// not the position, which may have moved on since the event.
    fn describe_event(&self, event: &Self::Event) -> Option<LogLine>;

    fn outcome_name(&self, outcome: &Self::Outcome) -> String;

    /// The chances of each way that the game may end, if they are quick to work out.
    fn final_odds(&self) -> Option<Odds> {
        None
    }

    /// Who won and what each participant lost, given all of the game's events.
    fn game_result(&self, events: &[Self::Event]) -> GameResult;
}

/// A player that makes the computer's choice for every side of any game.
pub struct ComputerPlayer;

impl<G: Playable> Player<G> for ComputerPlayer {
    fn choose(&self, game: &G) -> Option<G::Choice> {
        game.computer_choice()
    }
}
