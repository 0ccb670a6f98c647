//! Works out the facts for the throws that are owed on the career tables after a battle.

use super::Composer;
use crate::campaign::Refusal;
use crate::campaign::fact::Fact;
use crate::campaign::roster::OwedThrow;
use crate::dice::{Roller, Total};

impl Composer<'_> {
    /// Throws whatever is still owed, as is done before any day passes.
    pub(super) fn throw_all_owed(&mut self, seed: u64) -> Result<(), Refusal> {
        // A correction replaces one entry, and must not add others before it.
        if self.state().rules.careers.is_none() || self.corrects.is_some() {
            return Ok(());
        }
        let day = self
            .state()
            .date
            .days_since(self.state().start)
            .unsigned_abs();
        let mut roller = Roller::seeded(Roller::seed_of_run(seed.reverse_bits(), day));
        self.take_throws(self.state().roll_all_owed(&mut roller))
    }

    /// Enters each side's throws as one entry. Those of anyone whom an earlier throw has killed are
    /// passed over.
    pub(super) fn take_throws(&mut self, throws: Vec<(OwedThrow, Total)>) -> Result<(), Refusal> {
        let mut trial = self.state().clone();
        let mut results = Vec::new();
        for (owed, threw) in throws {
            if trial.table_for(&owed).is_none() {
                continue;
            }
            if !trial.throws_owed.contains(&owed) {
                return Err(Refusal::NoLongerThere("throw"));
            }
            let result = trial.result_of(&owed, threw);
            let result = result.ok_or(Refusal::Invalid("those dice cannot show that throw"))?;
            trial = trial
                .with_fact(&Fact::Throws(vec![result.clone()]))
                .unwrap_or(trial);
            results.push(result);
        }

        results.sort_by_key(|result| trial.side_of(result.who));
        for results in
            results.chunk_by(|one, next| trial.side_of(one.who) == trial.side_of(next.who))
        {
            self.enter(Fact::Throws(results.to_vec()))?;
        }
        self.appoint_successors()
    }
}
