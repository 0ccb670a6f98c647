//! What a forecast of morale assumes: how far it looks ahead, and how often units fight.

use std::num::NonZeroU8;

use crate::campaign::State;
use crate::campaign::fact::Engagement;
use crate::campaign::roster::Unit;
use crate::dice::Roller;
use crate::rules::experience::{BattleResult, Duty, PaceChoice};

/// What a forecast assumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ForecastSettings {
    /// How many days it looks ahead.
    pub days: u16,
    /// A unit in the line fights on one day in this many, on average.
    pub fights_every: NonZeroU8,
}

impl ForecastSettings {
    /// What suits a campaign's pace: a fortnight with a fight on one day in three, or four weeks
    /// with a battle a fortnight.
    pub fn usual_for(state: &State) -> Self {
        let (days, fights_every) = match state.rules.pace.nearest_choice() {
            PaceChoice::Daily => (14, 3),
            PaceChoice::Battles => (28, 14),
        };
        Self {
            days,
            fights_every: NonZeroU8::new(fights_every).unwrap_or(NonZeroU8::MIN),
        }
    }
    /// Throws for whether a unit fights today and, if so, for its result, losses and morale tests.
    pub(super) fn roll_fight(
        self,
        state: &State,
        unit: &Unit,
        roller: &mut Roller,
    ) -> Option<Engagement> {
        let can_fight =
            unit.condition.duty == Duty::Line && unit.is_serving() && !unit.condition.is_broken();
        if !can_fight || roller.below(self.fights_every.get().into()) != 0 {
            return None;
        }

        let result = BattleResult::roll(roller);
        let is_attacking = roller.below(2) == 0;
        let casualties = result.roll_losses(unit.strength, roller);
        let mut engagement = Engagement::thrown(state, unit.id, result, casualties, roller);
        engagement.roll_tests(state, unit, is_attacking, roller);
        Some(engagement)
    }
}
