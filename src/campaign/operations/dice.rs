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
    /// The date at the end of the day that is being run, if one has started.
    day: Option<Date>,
}

impl ForceDice {
    pub fn seeded(seed: u64) -> Self {
        Self {
            seed,
            streams: HashMap::new(),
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
    }

    /// Throws dice from this force's stream.
    pub fn roll(&mut self, state: &State, force: &Force, dice: Dice) -> Total {
        self.stream_of(state, force).roll(dice)
    }

    /// This force's stream for the day.
    pub fn stream_of(&mut self, state: &State, force: &Force) -> &mut Roller {
        let day = self.day.unwrap_or(state.date);
        let stream = self.streams.entry(force.id);
        stream.or_insert_with(|| new_stream(self.seed, day, state, force))
    }
}

/// Seeds a force's stream for a day. It goes by the force's position among its own side's forces,
/// since its id depends on how many the enemy has.
fn new_stream(seed: u64, day: Date, state: &State, force: &Force) -> Roller {
    let earlier_forces = state.theatre.forces.range(..force.id);
    let position = earlier_forces
        .filter(|(_, other)| other.side == force.side)
        .count();
    let day = day.days_since(state.start).cast_unsigned();

    let parts = [force.side.0, position as u32, day];
    Roller::seeded(parts.into_iter().fold(seed, Roller::seed_of_run))
}
