//! The tables that one campaign plays by. They travel in its file.

use serde::{Deserialize, Serialize};

use super::colonial::{Armoury, Deck};
use super::edna::{Board, BoardChoice};
use super::experience::{Aftermath, Condition, Experience, Pace, PaceChoice, Ratings};
use super::operations::Operations;
use super::personal::Gallantry;
use super::{bridge, dbm};
use crate::resources::built_in;

/// The optional rules, all off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// On a critical failure, rabble and militia drop as many rows as the margin.
    pub militia_collapse: bool,
    /// So do green units under fire.
    pub first_fire_collapse: bool,
    /// A critical failure under fire costs a casualty.
    pub critical_casualty: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    pub board: Board,
    pub options: Options,
    pub experience: Experience,
    pub pace: Pace,
    pub aftermath: Aftermath,
    pub ratings: Ratings,
    pub bridge: bridge::Numbers,
    pub personal: Gallantry,
    pub colonial: Armoury,
    pub decks: Vec<Deck>,
    pub operations: Operations,
    pub dbm: dbm::Rules,
}

/// One table, replaced whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleChange {
    Options(Options),
    Pace(Pace),
    Aftermath(Aftermath),
    Ratings(Box<Ratings>),
    Operations(Box<Operations>),
    Dbm(Box<dbm::Rules>),
}

impl Rulebook {
    pub fn new(pace: PaceChoice, board: BoardChoice) -> Self {
        let board = board.board();
        Self {
            options: Options::default(),
            experience: built_in(include_str!("../../resources/rules/experience.json")),
            pace: pace.pace(),
            aftermath: built_in(include_str!("../../resources/rules/aftermath.json")),
            ratings: Ratings::standard(&board),
            board,
            bridge: bridge::Numbers::default(),
            personal: Gallantry::default(),
            colonial: Armoury::default(),
            decks: Deck::standard(),
            operations: Operations::default(),
            dbm: dbm::Rules::default(),
        }
    }

    pub fn change(&mut self, change: RuleChange) {
        match change {
            RuleChange::Options(options) => self.options = options,
            RuleChange::Operations(operations) => self.operations = *operations,
            RuleChange::Dbm(rules) => self.dbm = *rules,
            RuleChange::Pace(pace) => self.pace = pace,
            RuleChange::Aftermath(aftermath) => self.aftermath = aftermath,
            RuleChange::Ratings(ratings) => self.ratings = *ratings,
        }
    }

    /// The condition of an ordinary unit that has not yet fought.
    pub fn recruit(&self) -> Condition {
        Condition::fresh(self.experience.ordinary_edna, &self.board)
    }

    /// The rating under the club's own rules.
    pub fn rating(&self, condition: &Condition) -> String {
        match condition.marker.square() {
            Some(square) => self.ratings.rating(self.stage(condition), self.board.row_index(square)),
            None => self.mood(condition.marker).to_owned(),
        }
    }
}

impl Default for Rulebook {
    fn default() -> Self {
        Self::new(PaceChoice::default(), BoardChoice::default())
    }
}
