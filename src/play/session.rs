//! Runs one game for the people playing it. A [`GameSession`] takes their throws and choices, lets
//! the computer play its sides, and records every answer, so that the game can be rebuilt at any
//! point for undo or from a file.
//!
//! An answer is one throw or one choice. A step is one action by a person, with all the answers
//! that followed by themselves.
//!
//! A saved game also holds its position and its events. If a later change to a rule means that the
//! answers no longer lead there, the game goes on from that position.

use serde::{Deserialize, Serialize};

use super::{LogLine, Playable};
use crate::campaign::RouteId;
use crate::dice::{Die, Roller, Total};
use crate::rules::{Need, Refused, SetupError};

/// Whose dice are thrown on a real table and typed in. The program rolls the rest.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum DiceMode {
    #[default]
    #[strum(to_string = "Dice: rolled for me")]
    None,
    #[strum(to_string = "Dice: I type mine")]
    Players,
    #[strum(to_string = "Dice: I type them all")]
    All,
}

/// Who plays each side, and who throws the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Controls {
    /// For each side, whether the computer plays it.
    pub computer: [bool; 2],
    pub typing: DiceMode,
}

/// A reply to what a game was waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer<Choice> {
    Threw(Total),
    Chose(Choice),
}

/// A game as it is saved: how it began, and every answer since.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct GameRecord<G: Playable> {
    pub setup: G::Setup,
    pub seed: u64,
    pub controls: Controls,
    /// The answers in each step.
    pub steps: Vec<Vec<Answer<G::Choice>>>,
    /// The route on the campaign's map that the game is a raid on, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raid: Option<RouteId>,
    /// Where the game stood when it was saved. A file in format 1 has none. It is kept as JSON, so
    /// that a position that can no longer be read does not stop the answers from being replayed.
    #[serde(default, skip_serializing)]
    pub position: Option<serde_json::Value>,
}

/// A game as it stands, and the events that brought it there.
#[derive(Serialize, Deserialize)]
struct Position<Game, Events> {
    game: Game,
    events: Events,
}

impl<G: Playable> Position<G, Vec<G::Event>> {
    fn is_sound(&self) -> bool {
        self.game.is_sound()
            && self
                .events
                .iter()
                .all(|event| self.game.could_report(event))
    }
}

/// A record as it is written, with the current position.
#[derive(Serialize)]
#[serde(bound = "")]
struct Saved<'a, G: Playable> {
    #[serde(flatten)]
    record: &'a GameRecord<G>,
    position: Position<&'a G, &'a [G::Event]>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResumeError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("step {step} of the game cannot be played again: {reason}")]
    Step { step: usize, reason: Refused },
}

/// A game in play.
pub struct GameSession<G: Playable> {
    record: GameRecord<G>,
    /// The position from which the recorded answers start.
    start: G,
    /// How many events had happened before that position.
    events_at_start: usize,
    game: G,
    events: Vec<G::Event>,
    /// The program's dice. They are rolled for every throw, even a typed one, so that their state
    /// depends only on the answers so far.
    roller: Roller,
}

impl<G: Playable> GameSession<G> {
    pub fn new(setup: G::Setup, seed: u64, controls: Controls) -> Result<Self, SetupError> {
        let mut session = Self::unplayed(GameRecord {
            setup,
            seed,
            controls,
            steps: Vec::new(),
            raid: None,
            position: None,
        })?;
        session.set_controls(controls);
        Ok(session)
    }

    fn unplayed(record: GameRecord<G>) -> Result<Self, SetupError> {
        let start = G::start(record.setup.clone())?;
        Ok(Self {
            game: start.clone(),
            start,
            events_at_start: 0,
            events: Vec::new(),
            roller: Roller::seeded(record.seed),
            record,
        })
    }

    /// Continues a saved game by replaying its answers, or else from its saved position. A position
    /// that does not fit its own setup is ignored.
    pub fn resume(mut record: GameRecord<G>) -> Result<Self, ResumeError> {
        let saved = record
            .position
            .take()
            .and_then(|position| serde_json::from_value(position).ok())
            .filter(Position::is_sound);
        let replayed = Self::unplayed(record.clone())
            .map_err(ResumeError::from)
            .and_then(|mut session| {
                session.replay()?;
                Ok(session)
            });

        match (replayed, saved) {
            (Ok(session), Some(Position { game, .. })) if session.game == game => Ok(session),
            (_, Some(position)) => Ok(Self::from_position(position, record)),
            (replayed, None) => replayed,
        }
    }

    /// Starts a new record at a saved position, past which the game cannot be undone. It gets a new
    /// seed, or the game's first throws would come up again.
    fn from_position(position: Position<G, Vec<G::Event>>, record: GameRecord<G>) -> Self {
        let seed = Roller::seed_of_run(record.seed, position.events.len() as u32);
        Self {
            record: GameRecord {
                seed,
                steps: Vec::new(),
                ..record
            },
            start: position.game.clone(),
            events_at_start: position.events.len(),
            game: position.game,
            events: position.events,
            roller: Roller::seeded(seed),
        }
    }

    /// The game in the form in which it is stored. It reads back as a [`GameRecord`].
    pub fn saved(&self) -> impl Serialize {
        Saved {
            record: &self.record,
            position: Position {
                game: &self.game,
                events: &self.events[..],
            },
        }
    }

    pub fn set_raid(&mut self, route: Option<RouteId>) {
        self.record.raid = route;
    }

    pub fn record(&self) -> &GameRecord<G> {
        &self.record
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// The game so far, in words.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = LogLine> {
        self.events
            .iter()
            .filter_map(|event| self.game.describe_event(event))
    }

    pub fn outcome(&self) -> Option<G::Outcome> {
        if let Need::Ended(outcome) = self.game.need() {
            Some(outcome)
        } else {
            None
        }
    }

    pub fn is_computers_turn(&self) -> bool {
        self.game
            .side_to_act()
            .is_some_and(|team| self.record.controls.computer[team])
    }

    /// Rebuilds the game from its start and the recorded answers.
    fn replay(&mut self) -> Result<(), ResumeError> {
        self.game = self.start.clone();
        self.roller = Roller::seeded(self.record.seed);
        self.events.truncate(self.events_at_start);

        // Giving an answer records it again.
        for (answers, step) in std::mem::take(&mut self.record.steps).into_iter().zip(1..) {
            self.record.steps.push(Vec::new());
            for answer in answers {
                self.answer(Some(answer))
                    .map_err(|reason| ResumeError::Step { step, reason })?;
            }
        }
        Ok(())
    }

    /// Gives the game one answer, and records it. With `None`, the program rolls or the computer
    /// chooses.
    fn answer(&mut self, answer: Option<Answer<G::Choice>>) -> Result<(), Refused> {
        let answer = match self.game.need() {
            Need::Throw(dice) => {
                let rolled = self.roller.roll(dice);
                answer.unwrap_or(Answer::Threw(rolled))
            }
            _ => answer
                .or_else(|| self.game.computer_choice().map(Answer::Chose))
                .ok_or(Refused::OutOfTurn)?,
        };
        let report = &mut |event| self.events.push(event);
        match answer {
            Answer::Threw(total) => self.game.throw(total, report)?,
            Answer::Chose(choice) => self.game.choose(choice, report)?,
        }
        if let Some(step) = self.record.steps.last_mut() {
            step.push(answer);
        }
        Ok(())
    }

    /// Whether the program should give the next answer without waiting for a person.
    fn can_continue_alone(&self) -> bool {
        match (self.game.need(), self.record.controls.typing) {
            (Need::Ended(_), _) => false,
            _ if self.game.side_to_act().is_none() => false,
            _ if self.game.pauses_to_show_odds() && self.record.controls.computer != [true; 2] => {
                false
            }
            (Need::Choice, _) | (Need::Throw(_), DiceMode::Players) => self.is_computers_turn(),
            (Need::Throw(_), DiceMode::None) => self.is_computers_turn() || !G::HAS_NO_CHOICES,
            (Need::Throw(_), DiceMode::All) => false,
        }
    }

    fn continue_alone(&mut self) -> Result<(), Refused> {
        while self.can_continue_alone() {
            self.answer(None)?;
        }
        Ok(())
    }

    /// Does what a person asked for, and all that follows by itself, as one step. If any of it is
    /// refused, the game is left as it was.
    fn step(&mut self, act: impl FnOnce(&mut Self) -> Result<(), Refused>) -> Result<(), Refused> {
        self.record.steps.push(Vec::new());
        let result = act(self).and_then(|()| self.continue_alone());
        if result.is_err() {
            self.step_back();
        } else {
            self.record.steps.pop_if(|step| step.is_empty());
        }
        result
    }

    pub fn choose(&mut self, choice: G::Choice) -> Result<(), Refused> {
        self.step(|session| session.answer(Some(Answer::Chose(choice))))
    }

    /// Rolls the throw that is wanted, or makes the choice that the computer would.
    pub fn answer_automatically(&mut self) -> Result<(), Refused> {
        self.step(|session| session.answer(None))
    }

    /// Takes a throw that was made on a real table and typed in. Where single dice are wanted one
    /// after another, several can be typed at once.
    pub fn enter_throw(&mut self, text: &str) -> Result<(), Refused> {
        self.step(|session| {
            let Need::Throw(wanted) = session.game.need() else {
                return Err(Refused::OutOfTurn);
            };
            let is_single = wanted.count() == 1 && !matches!(wanted.die(), Die::Saving(_));
            let throws = if is_single {
                text.split([' ', ','])
                    .filter(|part| !part.is_empty())
                    .collect()
            } else {
                vec![text]
            };
            for (index, throw) in throws.into_iter().enumerate() {
                if index > 0 {
                    session.continue_alone()?;
                }
                if !matches!(session.game.need(), Need::Throw(dice) if dice == wanted) {
                    return Err(Refused::Illegal("that is more dice than are wanted"));
                }
                session.answer(Some(Answer::Threw(wanted.read(throw)?)))?;
            }
            Ok(())
        })
    }

    /// Rolls every throw until a person has something to choose.
    pub fn roll_until_choice(&mut self) -> Result<(), Refused> {
        self.step(|session| {
            while matches!(session.game.need(), Need::Throw(_)) || session.can_continue_alone() {
                session.answer(None)?;
            }
            Ok(())
        })
    }

    /// Replays the game, and collects its position after each answer that `is_wanted` picks. That
    /// is given the position before the answer and the one after.
    pub fn positions_where(&self, is_wanted: impl Fn(&G, &G) -> bool) -> Vec<G> {
        let mut game = self.start.clone();
        let mut positions = Vec::new();
        for &answer in self.record.steps.iter().flatten() {
            let before = game.clone();
            let result = match answer {
                Answer::Threw(total) => game.throw(total, &mut drop),
                Answer::Chose(choice) => game.choose(choice, &mut drop),
            };
            if result.is_ok() && is_wanted(&before, &game) {
                positions.push(game.clone());
            }
        }
        positions
    }

    /// Lets the computer play every side to the end, as one step.
    pub fn play_out(&mut self) -> Result<(), Refused> {
        self.step(|session| {
            while session.outcome().is_none() {
                session.answer(None)?;
            }
            Ok(())
        })
    }

    /// Changes who plays and who throws. The computer at once makes any moves that are now its own.
    pub fn set_controls(&mut self, controls: Controls) {
        self.record.controls = controls;
        // The computer's own choices are never refused.
        self.step(|_| Ok(())).ok();
    }

    pub fn can_step_back(&self) -> bool {
        !self.record.steps.is_empty()
    }

    /// Undoes the last step.
    pub fn step_back(&mut self) {
        self.record.steps.pop();
        let replayed = self.replay();
        debug_assert!(replayed.is_ok(), "these answers were taken before");
    }
}
