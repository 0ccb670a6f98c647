//! The throws that are owed on the career tables after a battle, and a career in words.
//! `fold::careers` works out who owes what, and applies the results.

use super::fact::CareerThrow;
use super::roster::{Career, OwedThrow};
use super::{CharacterId, Member, Node, SideId, State};
use crate::dice::{Roller, Total};
use crate::rules::career::Table;
use crate::text::signed;

impl OwedThrow {
    pub(super) fn is_settled_by(&self, throw: &CareerThrow) -> bool {
        self.who == throw.who && self.table == throw.table
    }
}

impl State {
    pub fn career(&self, who: Member) -> Option<&Career> {
        match who {
            Member::Unit(id) => Some(&self.units.get(id)?.profile.career),
            Member::Character(id) => Some(&self.characters.get(id)?.profile.career),
        }
    }

    /// The table for an owed throw. `None` if its thrower is lost or the table has gone.
    pub fn table_for(&self, owed: &OwedThrow) -> Option<&Table> {
        let is_lost = match owed.who {
            Node::Character(id) => self.characters.get(id)?.fate.is_final(),
            Node::Unit(id) => self.units.get(id)?.is_destroyed(),
            Node::Side(_) | Node::Formation(_) => false,
        };
        let table = self.rules.careers.as_ref()?.table(&owed.table)?;
        (self.is_on_roster(owed.who) && !is_lost).then_some(table)
    }

    /// The throws that can be made now, each with its table.
    pub fn throws_to_make(&self) -> impl Iterator<Item = (&OwedThrow, &Table)> {
        self.throws_owed
            .iter()
            .filter_map(|owed| Some((owed, self.table_for(owed)?)))
    }

    /// The throws that one side can make now or, with `None`, that any side can.
    pub fn throws_to_make_by(
        &self,
        side: Option<SideId>,
    ) -> impl Iterator<Item = (&OwedThrow, &Table)> {
        self.throws_to_make()
            .filter(move |(owed, _)| side.is_none() || self.side_of(owed.who) == side)
    }

    /// Throws the dice for everything that is owed.
    pub(super) fn roll_all_owed(&self, roller: &mut Roller) -> Vec<(OwedThrow, Total)> {
        self.throws_to_make()
            .map(|(owed, table)| (owed.clone(), roller.roll(table.dice)))
            .collect()
    }

    /// The given throws that are still owed. Each owed throw matches at most one of them.
    pub(super) fn still_owed_among(&self, throws: &[CareerThrow]) -> Vec<CareerThrow> {
        let mut owed = self.throws_owed.clone();
        let mut standing = Vec::new();
        for throw in throws {
            if let Some(position) = owed.iter().position(|owed| owed.is_settled_by(throw)) {
                owed.remove(position);
                standing.push(throw.clone());
            }
        }
        standing
    }

    /// Whether a character is on the roster, but is dead, captured or retired.
    pub fn is_lost_for_good(&self, id: CharacterId) -> bool {
        self.characters
            .get(id)
            .is_some_and(|character| !character.disbanded && character.fate.is_final())
    }

    /// Whether a career table has put a character out of action, and he has not yet come back.
    pub(super) fn is_out_of_action(&self, id: CharacterId) -> bool {
        self.career(Member::Character(id))
            .is_some_and(|career| career.back_on.is_some())
    }

    /// What comes of a throw. `None` if it cannot be made, or its dice cannot show that.
    pub fn result_of(&self, owed: &OwedThrow, threw: Total) -> Option<CareerThrow> {
        let row = self.table_for(owed)?.row_for(threw)?;
        Some(CareerThrow {
            who: owed.who,
            table: owed.table.clone(),
            threw,
            words: row.words.clone(),
            effects: row.effects.clone(),
        })
    }

    /// A career as labelled lines. There are none if it has not begun.
    pub fn career_lines(&self, who: Member) -> Vec<(&'static str, String)> {
        let Some(career) = self.career(who).filter(|career| !career.is_blank()) else {
            return Vec::new();
        };
        let tables = self.rules.careers.as_ref();
        let experience = match tables.and_then(|set| set.next_advance_after(career.experience)) {
            Some(next) => format!("{}, next advance at {next}", career.experience),
            None => career.experience.to_string(),
        };
        let changes: Vec<String> = career
            .changes
            .iter()
            .map(|(name, &by)| format!("{name} {}", signed(by)))
            .collect();
        let unless_zero = |count: u16| (count > 0).then(|| count.to_string());
        let reputation = career
            .renown()
            .map(|word| format!("{word} ({})", signed(career.reputation)));

        let lines = [
            (
                "Battles",
                Some(format!(
                    "{}, of which {} won",
                    career.battles, career.victories
                )),
            ),
            ("Experience", Some(experience)),
            ("Kills", unless_zero(career.kills)),
            ("Objectives", unless_zero(career.objectives)),
            ("Reputation", reputation),
            ("Changes", Some(changes.join(", "))),
            ("Traits", Some(career.traits.join(", "))),
            ("Fit again on", career.back_on.map(|day| day.to_string())),
        ];
        lines
            .into_iter()
            .filter_map(|(label, value)| Some((label, value.filter(|value| !value.is_empty())?)))
            .collect()
    }
}
