//! Works out the exact chance that a run of morale tests breaks a unit, by following every throw. A
//! unit breaks when its marker falls off the bottom of the morale board. The Rules screen uses
//! this to show what a change of rules would do.

use std::collections::HashMap;

use super::{Condition, Situation, Stage};
use crate::dice::{Dice, Total};
use crate::rules::edna::{Edna, Marker};
use crate::rules::rulebook::Rulebook;

/// Everything that the chance of breaking depends on.
#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    edna: Edna,
    stage: Stage,
    marker: Marker,
    drain: u8,
    nervous: bool,
    is_shaken: bool,
    tests: u8,
}

/// Computes a unit's chance of breaking. Results are cached, since many units are alike.
pub struct BreakChance<'a> {
    rules: &'a Rulebook,
    /// Each total of 2D6, with its chance.
    throws: Vec<(Total, f64)>,
    cache: HashMap<CacheKey, f64>,
}

impl<'a> BreakChance<'a> {
    pub fn new(rules: &'a Rulebook) -> Self {
        Self {
            rules,
            throws: Dice::TWO_D6
                .distribution()
                .iter()
                .map(|(&total, chance)| (total, chance))
                .collect(),
            cache: HashMap::new(),
        }
    }

    /// The chance, from 0 to 1, that a unit breaks within this many plain morale tests.
    pub fn within(&mut self, condition: Condition, tests: u8) -> f64 {
        if condition.is_broken() {
            return 1.0;
        }
        if tests == 0 {
            return 0.0;
        }

        let key = CacheKey {
            edna: condition.edna,
            stage: self.rules.stage(&condition),
            marker: condition.marker,
            drain: condition.drain,
            nervous: condition.nervous,
            is_shaken: condition.is_shaken(),
            tests,
        };
        if let Some(&chance) = self.cache.get(&key) {
            return chance;
        }

        let mut break_chance = 0.0;
        for (total, chance) in self.throws.clone() {
            let mut after = condition;
            if let Some(test) = self.rules.test(&condition, &Situation::default(), total) {
                after.apply_test(&test);
            }
            break_chance += chance * self.within(after, tests - 1);
        }
        self.cache.insert(key, break_chance);
        break_chance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_the_first_square_any_failure_breaks() {
        let rules = Rulebook::default();
        let mut green = Rulebook::default().new_unit_condition();
        green.place_marker(1.into());
        // It tests at 8, −1 for being green and −2 for its row.
        assert!((BreakChance::new(&rules).within(green, 1) - 26.0 / 36.0).abs() < 1e-12);
    }
}
