//! Edits to a campaign's rule tables. A `RuleChange` replaces one table, and is what the campaign's
//! journal records. `Rulebook::changes_to` finds the changes between two rulebooks, and
//! `Rulebook::check` says whether a rulebook can be played.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::aftermath::{Aftermath, BattleResult};
use super::{Armoury, Deck, Experience, Options, Pace, Ratings, Rulebook};
use crate::rules::between_battles::{LeagueRule, PurseRule};
use crate::rules::career::CareerTables;
use crate::rules::edna::{Board, Square};
use crate::rules::operations::MapRules;
use crate::rules::personal::PersonalRules;
use crate::rules::{Faults, SetupError, bridge, dbm};

/// A new version of one table of the `Rulebook`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum RuleChange {
    Board {
        board: Board,
        /// For each square of the old board, in order, the square of the new board to which units
        /// on it are moved.
        squares: Vec<Square>,
    },
    Options(Options),
    Experience(Box<Experience>),
    Pace(Pace),
    Aftermath(Aftermath),
    Ratings(Box<Ratings>),
    Bridge(bridge::BridgeRules),
    Personal(Box<PersonalRules>),
    Colonial(Box<Armoury>),
    Decks(Vec<Deck>),
    Operations(Box<MapRules>),
    Dbm(Box<dbm::Rules>),
    Careers(Option<CareerTables>),
    Purse(Option<PurseRule>),
    League(Option<LeagueRule>),
}

impl RuleChange {
    /// The table's name, for use in a sentence.
    pub fn subject(&self) -> &'static str {
        match self {
            Self::Board { .. } => "the morale board",
            Self::Options(_) => "the optional rules",
            Self::Experience(_) => "the stages of experience",
            Self::Pace(_) => "the campaign’s pace",
            Self::Aftermath(_) => "what follows a battle",
            Self::Ratings(_) => "the club’s ratings",
            Self::Bridge(_) => "the bridge game",
            Self::Personal(_) => "the rules of personal combat",
            Self::Colonial(_) => "the colonial weapons and troops",
            Self::Decks(_) => "the colonial decks",
            Self::Operations(_) => "the rules of the map",
            Self::Dbm(_) => "the DBM tables",
            Self::Careers(_) => "the career tables",
            Self::Purse(_) => "the rule of the purse",
            Self::League(_) => "the rules of the league",
        }
    }
}

impl Board {
    /// Maps each square of this board, in order, to a square of `other`. Home goes to home and each
    /// end to that end, and the squares between are spread in proportion.
    pub(crate) fn squares_on(&self, other: &Self) -> Vec<Square> {
        let home = i32::from(self.home().0);
        let new_home = i32::from(other.home().0);
        let new_square = |square: i32| {
            let is_below_home = square < home;
            let end_of = |board: &Self| {
                if is_below_home {
                    1
                } else {
                    i32::from(board.last().0)
                }
            };
            let share =
                f64::from((square - home).abs()) / f64::from((end_of(self) - home).abs().max(1));
            let from_home = (share * f64::from(end_of(other) - new_home)).round() as i32;
            Square((new_home + from_home) as u16)
        };
        (1..=self.last().0.into()).map(new_square).collect()
    }
}

impl Rulebook {
    /// Replaces one table.
    pub fn apply(&mut self, change: RuleChange) {
        match change {
            RuleChange::Board { board, .. } => self.board = board,
            RuleChange::Options(options) => self.options = options,
            RuleChange::Experience(experience) => self.experience = *experience,
            RuleChange::Pace(pace) => self.pace = pace,
            RuleChange::Aftermath(aftermath) => self.aftermath = aftermath,
            RuleChange::Ratings(ratings) => self.ratings = *ratings,
            RuleChange::Bridge(numbers) => self.bridge = numbers,
            RuleChange::Personal(gallantry) => self.personal = *gallantry,
            RuleChange::Colonial(armoury) => self.colonial = *armoury,
            RuleChange::Decks(decks) => self.decks = decks,
            RuleChange::Operations(operations) => self.operations = *operations,
            RuleChange::Dbm(rules) => self.dbm = *rules,
            RuleChange::Careers(tables) => self.careers = tables,
            RuleChange::Purse(rule) => self.purse = rule,
            RuleChange::League(rule) => self.league = rule,
        }
    }

    /// A copy with another morale board. If the number of rows differs, the ratings' words for the
    /// rows go back to the defaults.
    pub fn with_board(&self, board: Board) -> Self {
        let mut ratings = self.ratings.clone();
        if board.plan().rows.len() != self.board.plan().rows.len() {
            ratings = Ratings {
                stages: ratings.stages,
                ..Ratings::standard(&board)
            };
        }

        Self {
            board,
            ratings,
            ..self.clone()
        }
    }

    /// The changes that turn this rulebook into `new`: one for each table that differs.
    pub fn changes_to(&self, new: &Self) -> Vec<RuleChange> {
        let Self {
            board,
            options,
            experience,
            pace,
            aftermath,
            ratings,
            bridge,
            personal,
            colonial,
            decks,
            operations,
            dbm,
            careers,
            purse,
            league,
        } = new.clone();
        [
            (board != self.board).then(|| RuleChange::Board {
                squares: self.board.squares_on(&board),
                board,
            }),
            (options != self.options).then_some(RuleChange::Options(options)),
            (experience != self.experience).then(|| RuleChange::Experience(experience.into())),
            (pace != self.pace).then_some(RuleChange::Pace(pace)),
            (aftermath != self.aftermath).then_some(RuleChange::Aftermath(aftermath)),
            (ratings != self.ratings).then(|| RuleChange::Ratings(ratings.into())),
            (bridge != self.bridge).then_some(RuleChange::Bridge(bridge)),
            (personal != self.personal).then(|| RuleChange::Personal(personal.into())),
            (colonial != self.colonial).then(|| RuleChange::Colonial(colonial.into())),
            (decks != self.decks).then_some(RuleChange::Decks(decks)),
            (operations != self.operations).then(|| RuleChange::Operations(operations.into())),
            (dbm != self.dbm).then(|| RuleChange::Dbm(dbm.into())),
            (careers != self.careers).then_some(RuleChange::Careers(careers)),
            (purse != self.purse).then_some(RuleChange::Purse(purse)),
            (league != self.league).then_some(RuleChange::League(league)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Reports every fault in the tables. The board is left out, since a `Board` is always valid.
    pub fn check(&self) -> Result<(), SetupError> {
        let mut faults = Faults::default();
        self.experience.check(&mut faults);
        for &result in BattleResult::VARIANTS {
            let rule = self.aftermath.rule(result);
            let lost_for_good = u16::from(rule.dead_percent) + u16::from(rule.captured_percent);
            faults.require(
                lost_for_good <= 100,
                format_args!(
                    "the dead and captured of a {} come to {lost_for_good}%",
                    result.to_string().to_lowercase()
                ),
            );
        }

        self.bridge.check(&mut faults);
        self.personal.check(&mut faults);
        self.colonial.check(&mut faults);
        faults.require(!self.decks.is_empty(), format_args!("there is no deck"));
        for deck in &self.decks {
            deck.check(&mut faults);
        }

        self.operations.check(&mut faults);
        self.dbm.tables.check(&mut faults);
        faults.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::contact::Resolution;
    use crate::rules::edna::BoardChoice;
    use crate::rules::experience::{CombatDays, PaceChoice, Stage};

    #[test]
    fn home_and_both_ends_of_a_board_go_to_those_of_the_next() {
        let standard = Board::standard();
        let toy_shop = Board::toy_shop();
        let squares = standard.squares_on(&toy_shop);
        assert_eq!([0, 34, 69].map(|place| squares[place].0), [1, 45, 100]);
        assert!(squares.is_sorted());
        assert!(
            standard
                .squares_on(&Board::plain())
                .iter()
                .zip(1..)
                .all(|(square, number)| square.0 == number)
        );
    }

    #[test]
    fn the_changes_between_two_rulebooks_turn_one_into_the_other() {
        let mut rules = Rulebook::default();
        let mut other = Rulebook::new(PaceChoice::Battles, BoardChoice::ToyShop);
        other.decks.pop();
        let changes = rules.changes_to(&other);
        assert_eq!(changes.len(), 4);
        for change in changes {
            rules.apply(change);
        }
        assert_eq!(rules, other);
    }

    #[test]
    fn every_fault_of_a_rulebook_is_told_at_once() {
        let mut rules = Rulebook::default();
        assert_eq!(rules.check(), Ok(()));
        rules.experience.stages[Stage::Hardened as usize].from = CombatDays(14);
        rules.aftermath.defeat.dead_percent = 90;
        let message = "it cannot be played: Seasoned starts on day 14, so Hardened must start \
                    later; the dead and captured of a defeat come to 115%";
        assert_eq!(rules.check().unwrap_err().to_string(), message);
    }

    #[test]
    fn what_a_form_would_refuse_is_refused_in_a_file_too() {
        let changes: [fn(&mut Rulebook); 4] = [
            |rules| rules.bridge.distance.0 = 0,
            |rules| rules.bridge.clear.0 = 50,
            |rules| rules.operations.delays[0].on_up_to = 12,
            |rules| {
                if let Resolution::ByThrow(table) = &mut rules.operations.resolution {
                    table.margins[0].loser_loses = 101;
                }
            },
        ];
        for change in changes {
            let mut rules = Rulebook::default();
            change(&mut rules);
            assert!(rules.check().is_err());
        }
    }
}
