//! The rule tables that one campaign plays by. A new campaign copies the defaults from
//! `resources/rules`, keeps them in its file, and lets the umpire edit them. The tables for morale,
//! experience and the colonial game are defined in this folder, and the code that applies them is
//! in `experience` and `colonial`. EDNA is a unit's morale number, which two dice must not exceed
//! for it to pass a test.

pub(super) mod aftermath;
pub(super) mod armoury;
mod change;
pub(super) mod deck;
mod newer_defaults;
pub(super) mod pace;
pub(super) mod ratings;
pub(super) mod stage;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::aftermath::Aftermath;
use self::armoury::Armoury;
use self::deck::Deck;
use self::pace::{Pace, PaceChoice};
use self::ratings::Ratings;
use self::stage::Experience;
use super::edna::{Board, BoardChoice};
pub use change::RuleChange;
pub use newer_defaults::NewerTable;

use super::between_battles::{LeagueRule, PurseRule};
use super::career::CareerTables;
use super::operations::MapRules;
use super::personal::PersonalRules;
use super::{bridge, dbm};
use crate::resources::built_in;

/// The optional rules, all off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// On a critical failure, rabble and militia drop one row of the morale board for each point by
    /// which they failed, instead of just one row.
    pub militia_collapse: bool,
    /// Green units under fire drop rows in the same way.
    pub first_fire_collapse: bool,
    /// A critical failure under fire costs a casualty.
    pub critical_casualty: bool,
}

/// Every rule table of one campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    /// The snakes-and-ladders board on which morale is tracked.
    pub board: Board,
    pub options: Options,
    /// The stages that units pass through as their days in combat add up.
    pub experience: Experience,
    /// How quickly units gain those days, and how quickly they recover.
    pub pace: Pace,
    /// What a battle costs in morale tests and in men.
    pub aftermath: Aftermath,
    /// The words that the club's own rules use for experience and morale.
    pub ratings: Ratings,
    pub bridge: bridge::BridgeRules,
    /// The numbers of personal combat.
    pub personal: PersonalRules,
    /// The weapons and troops of the colonial skirmish.
    pub colonial: Armoury,
    /// The decks of cards that a colonial skirmish can use.
    pub decks: Vec<Deck>,
    /// The tables for the campaign map.
    pub operations: MapRules,
    /// The tables and switches for battles under the De Bellis Multitudinis rules.
    pub dbm: dbm::Rules,
    /// The three rules for the time between battles. Each is `None` while it is off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub careers: Option<CareerTables>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub purse: Option<PurseRule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub league: Option<LeagueRule>,
}

impl Rulebook {
    /// The default tables, with the chosen pace and board.
    pub fn new(pace: PaceChoice, board: BoardChoice) -> Self {
        let board = board.board();
        Self {
            options: Options::default(),
            experience: built_in(include_str!("../../../resources/rules/experience.json")),
            pace: pace.pace(),
            aftermath: built_in(include_str!("../../../resources/rules/aftermath.json")),
            ratings: Ratings::standard(&board),
            board,
            bridge: bridge::BridgeRules::default(),
            personal: PersonalRules::default(),
            colonial: Armoury::default(),
            decks: Deck::standard(),
            operations: MapRules::default(),
            dbm: dbm::Rules::default(),
            careers: None,
            purse: None,
            league: None,
        }
    }

    /// The same tables, with the optional rule of wear turned on.
    pub fn with_wear(mut self) -> Self {
        self.operations.set_wear(true);
        self
    }

    /// The default tables, with the pace and the board that are most like this one's, and with wear
    /// and couriers on if they are on here. The rules for between battles have no default, and
    /// stay.
    pub fn nearest_default(&self) -> Self {
        let pace = self.pace.nearest_choice();
        let board = BoardChoice::VARIANTS
            .iter()
            .copied()
            .find(|choice| choice.board() == self.board);
        let mut rules = Self::new(pace, board.unwrap_or_default());
        rules
            .operations
            .set_wear(self.operations.wear_in_force().is_some());
        rules.operations.couriers.is_on = self.operations.couriers.is_on;
        Self {
            careers: self.careers.clone(),
            purse: self.purse,
            league: self.league,
            ..rules
        }
    }
}

impl Default for Rulebook {
    fn default() -> Self {
        Self::new(PaceChoice::default(), BoardChoice::default())
    }
}
