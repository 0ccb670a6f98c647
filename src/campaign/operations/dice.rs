//! The dice for the campaign map. Each force has a stream of its own for each day. If all shared
//! one, a player who knew the seed could tell from his own throws how many the enemy had made.

use std::collections::HashMap;

use crate::campaign::theatre::Force;
use crate::campaign::{Date, ForceId, State};
use crate::dice::{Dice, Roller, Total};

/// A seeded stream of dice for each force.
pub struct ForceDice {
    seed: u64,
    /// The streams in use, which start afresh with each day that is run.
    streams: HashMap<ForceId, Roller>,
    /// Each force's position among the forces of its side.
    positions: HashMap<ForceId, u32>,
    /// The date at the end of the day that is being run, if one has started.
    day: Option<Date>,
}

impl ForceDice {
    pub fn seeded(seed: u64) -> Self {
        Self {
            seed,
            streams: HashMap::new(),
            positions: HashMap::new(),
            day: None,
        }
    }

    pub fn unpredictable() -> Self {
        Self::seeded(rand::random())
    }

    /// Starts new streams for the day that ends on a date, so that a seed gives the same dice
    /// whether the days are run together or one at a time.
    pub fn start_day(&mut self, ends_on: Date) {
        self.day = Some(ends_on);
        self.streams.clear();
        self.positions.clear();
    }

    /// Throws dice from this force's stream.
    pub fn roll(&mut self, state: &State, force: &Force, dice: Dice) -> Total {
        self.stream_of(state, force).roll(dice)
    }

    /// Throws dice for something that is the same for all, such as the day's weather.
    pub fn roll_for_all(&self, state: &State, dice: Dice) -> Total {
        Roller::seeded(Roller::seed_of_run(self.seed, self.day_number(state))).roll(dice)
    }

    fn day_number(&self, state: &State) -> u32 {
        let day = self.day.unwrap_or(state.date);
        day.days_since(state.start).cast_unsigned()
    }

    /// This force's stream for the day.
    pub fn stream_of(&mut self, state: &State, force: &Force) -> &mut Roller {
        let seed = self.seed_of(state, force);
        self.streams
            .entry(force.id)
            .or_insert_with(|| Roller::seeded(seed))
    }

    /// A second stream, for the fractions of a man that a force loses to attrition. Its other dice
    /// then do not depend on how many units it has.
    pub fn for_attrition(&mut self, state: &State, force: &Force) -> Roller {
        Roller::seeded(Roller::seed_of_run(self.seed_of(state, force), 0))
    }

    /// A force's seed for the day. It goes by the force's position among its own side's forces,
    /// since its id depends on how many the enemy has.
    fn seed_of(&mut self, state: &State, force: &Force) -> u64 {
        if !self.positions.contains_key(&force.id) {
            self.positions = positions_in_their_sides(state);
        }

        let position = self.positions.get(&force.id).copied().unwrap_or_default();
        let parts = [force.side.0, position, self.day_number(state)];
        parts.into_iter().fold(self.seed, Roller::seed_of_run)
    }
}

/// Numbers each side's forces from 0.
fn positions_in_their_sides(state: &State) -> HashMap<ForceId, u32> {
    let mut counts = HashMap::new();
    let mut positions = HashMap::new();
    for force in state.theatre.forces.values() {
        let count = counts.entry(force.side).or_insert(0);
        positions.insert(force.id, *count);
        *count += 1;
    }
    positions
}
