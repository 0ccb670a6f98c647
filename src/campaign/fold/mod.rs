//! Applies the journal's facts to a `State`, which is called folding. It throws no dice and plays
//! no game, so the same facts always give the same state. It also checks each fact, since a file
//! may be damaged and a correction may make a later entry impossible. After an error the state may
//! be half changed, and must be thrown away.

mod beliefs;
mod careers;
mod combat;
mod couriers;
mod edit;
mod force;
mod organise;
mod theatre;

use std::sync::Arc;

use super::fact::Fact;
use super::fault::{Fault, ImpossibleFact};
use super::roster::{Character, MAX_NAME, Unit};
use super::{CharacterId, Date, MAX_DAYS, Member, Node, State, UnitId};
use crate::rules::edna::Marker;
use crate::rules::experience::{Condition, Strength};
use crate::rules::rulebook::{RuleChange, Rulebook};

/// The result of applying a fact, or part of one.
type FoldResult<T = ()> = Result<T, ImpossibleFact>;

fn require_short(name: &str) -> FoldResult {
    let is_short = name.chars().nth(MAX_NAME).is_none();
    require(is_short, Fault::PastLimit(MAX_NAME, "characters in a name"))
}

fn require(holds: bool, otherwise: Fault) -> FoldResult {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

impl State {
    /// Lets the days pass up to `date`. `on_return` is called for each unit whose absent men come
    /// back, with the day.
    pub(super) fn pass_days(
        &mut self,
        date: Date,
        mut on_return: impl FnMut(&Unit, Date),
    ) -> FoldResult {
        if date.days_since(self.start) > MAX_DAYS {
            return Err(Fault::TooLong.into());
        }

        let from = self.date;
        let days = date.days_since(self.date);
        // Even iterating mutably over a register copies what it shares with the snapshots.
        if days <= 0 {
            return Ok(());
        }

        for unit in self.units.iter_mut() {
            for new_day in (1..=days).map(|day| from.plus(day)) {
                if unit.pass_day(&self.rules, new_day) {
                    on_return(unit, new_day);
                }
            }
        }

        for character in self
            .characters
            .iter_mut()
            .filter(|character| character.is_serving())
        {
            for _ in 0..days {
                character.condition.end_day(&self.rules);
            }
        }
        self.date = date;
        Ok(())
    }

    /// A copy of the state with a fact applied, for previews. `None` if the fact is impossible.
    pub fn with_fact(&self, fact: &Fact) -> Option<Self> {
        let mut after = self.clone();
        after.apply(fact).ok().map(|()| after)
    }

    /// Applies a fact, on the day that the state has reached.
    pub(super) fn apply(&mut self, fact: &Fact) -> FoldResult {
        match fact {
            Fact::Advance { .. } | Fact::Note { .. } | Fact::Post(_) | Fact::Reason { .. } => {}
            Fact::Add(additions) => self.add(additions)?,
            Fact::Joined(additions) => self.add_newcomers(additions)?,
            Fact::Edit { who, changes } => {
                for &node in who {
                    for change in changes {
                        self.edit(node, change)?;
                    }
                }
            }
            Fact::Disband(nodes) | Fact::Left(nodes) => self.disband(nodes)?,
            Fact::Muster(muster) => self.muster(muster)?,
            Fact::Split(split) => self.split(split)?,
            Fact::Merge { into, from } => {
                for &unit in from {
                    self.merge(*into, unit)?;
                }
            }
            Fact::Replacements(drafts) => {
                for draft in drafts {
                    self.apply_replacements(draft)?;
                }
            }
            Fact::Tests(tests) => {
                for taken in &tests.taken {
                    self.apply_test(taken)?;
                }
            }
            Fact::Battle(battle) => {
                self.note_battle(battle);
                self.apply_battle(battle)?;
                self.award_experience(battle)?;
                if self.rules.league.is_some() {
                    let results = battle.sides.iter().map(|entry| (entry.side, entry.result));
                    self.league.record(&Vec::from_iter(results));
                }
            }
            Fact::Throws(throws) => {
                for throw in throws {
                    self.apply_throw(throw)?;
                }
            }
            Fact::Recovered(character) => self.recover(*character)?,
            Fact::Succession(character) => self.require(Node::Character(*character))?,
            Fact::Round(round) => self.league.add(round),
            Fact::Payments(payments) => {
                for payment in payments {
                    self.require(Node::Side(payment.side))?;
                    self.apply_payment(payment);
                }
            }
            Fact::Attrition(attrition) => self.apply_attrition(attrition)?,
            Fact::Map(update) => {
                self.override_riders_with(update);
                for change in &update.changes {
                    self.change_map(change)?;
                }
            }
            Fact::EndInSight(declared) => self.end_in_sight = *declared,
            Fact::Rules(change) => self.change_rules(change)?,
            Fact::RenameCampaign(name) => self.name.clone_from(name),
            Fact::RenameColumn { column, now, .. } => {
                let column = self.columns.get_mut(*column).ok_or(Fault::NoSuchColumn)?;
                column.name.clone_from(now);
            }
            Fact::RemoveColumn { column, .. } => {
                self.columns.remove(*column).ok_or(Fault::NoSuchColumn)?;
            }
        }
        Ok(())
    }

    /// Replaces one rule table. A new morale board moves every marker to its matching square.
    fn change_rules(&mut self, change: &RuleChange) -> FoldResult {
        Arc::make_mut(&mut self.rules).apply(change.clone());
        self.rules.check().map_err(Fault::Unplayable)?;
        self.reunite_without_couriers();
        if self.rules.careers.is_none() {
            self.throws_owed.clear();
        }
        let RuleChange::Board { board, squares } = change else {
            return Ok(());
        };

        let units = self.units.iter_mut().map(|unit| &mut unit.condition);
        let characters = self
            .characters
            .iter_mut()
            .map(|character| &mut character.condition);
        for condition in units.chain(characters) {
            if let Marker::On(square) = condition.marker {
                let index = usize::from(square.0.saturating_sub(1));
                let new_square = squares.get(index).copied().unwrap_or(square);
                condition.marker = Marker::On(board.nearest(new_square));
            }
        }
        Ok(())
    }

    /// Checks that a node is on the roster.
    fn require(&self, node: Node) -> FoldResult {
        if self.is_on_roster(node) {
            Ok(())
        } else {
            Err(Fault::Missing.of(node))
        }
    }

    fn unit_mut(&mut self, id: UnitId) -> FoldResult<&mut Unit> {
        self.units
            .get_mut(id)
            .filter(|unit| !unit.disbanded)
            .ok_or(Fault::Missing.of(Node::Unit(id)))
    }

    fn character_mut(&mut self, id: CharacterId) -> FoldResult<&mut Character> {
        self.characters
            .get_mut(id)
            .filter(|character| !character.disbanded)
            .ok_or(Fault::Missing.of(Node::Character(id)))
    }

    fn condition_mut(&mut self, member: Member) -> FoldResult<&mut Condition> {
        match member {
            Member::Unit(id) => self.unit_mut(id).map(|unit| &mut unit.condition),
            Member::Character(id) => self
                .character_mut(id)
                .map(|character| &mut character.condition),
        }
    }

    /// Checks that the morale board has the square that this marker is on.
    fn require_on_board(&self, node: impl Into<Node>, marker: Marker) -> FoldResult {
        match marker {
            Marker::On(square) if square > self.rules.board.last() => {
                Err(Fault::OffBoard(square).of(node))
            }
            _ => Ok(()),
        }
    }
}

impl Unit {
    /// Ends the unit's day and starts `date`. Returns whether any absent men came back.
    pub(super) fn pass_day(&mut self, rules: &Rulebook, date: Date) -> bool {
        if self.is_serving() {
            self.condition.end_day(rules);
        }

        // On most days nobody is due, and looking is cheaper than extracting.
        if self.away.iter().all(|absence| absence.back > date) {
            return false;
        }

        let back: Strength = self
            .away
            .extract_if(.., |absence| absence.back <= date)
            .map(|absence| absence.men)
            .sum();
        self.strength += back;
        !back.is_zero()
    }

    fn lose(&mut self, lost: Strength) -> FoldResult {
        let too_few = || Fault::TooFew {
            lost,
            available: self.strength,
            noun: self.profile.measure.to_string(),
        };
        self.strength = self
            .strength
            .checked_sub(lost)
            .ok_or_else(|| too_few().of(Node::Unit(self.id)))?;
        Ok(())
    }

    /// Takes away some of the unit's guns, or whatever else it counts under this name.
    fn lose_count(&mut self, name: &str, lost: Strength) -> FoldResult {
        let available = self
            .count(name)
            .map_or(Strength::ZERO, |count| count.strength);
        let too_few = || {
            Fault::TooFew {
                lost,
                available,
                noun: name.to_owned(),
            }
            .of(Node::Unit(self.id))
        };

        let left = available.checked_sub(lost).ok_or_else(too_few)?;
        for count in self.counts.iter_mut().filter(|count| count.name == name) {
            count.strength = left;
        }
        Ok(())
    }

    fn require_within_limit(&self) -> FoldResult {
        let mut numbers = self
            .counts
            .iter()
            .flat_map(|count| [count.strength, count.establishment])
            .chain([self.strength + self.men_away(), self.establishment]);
        if numbers.all(|number| number <= Strength::MAX) {
            Ok(())
        } else {
            Err(Fault::TooStrong.of(Node::Unit(self.id)))
        }
    }
}
