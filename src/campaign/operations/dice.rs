//! The dice for the campaign map. Each force has a stream of its own for each day. If all shared
//! one, a player who knew the seed could tell from his own throws how many the enemy had made.

use std::collections::HashMap;

use crate::campaign::theatre::{Dispatch, Force, Rider};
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

    /// A rider's dice for one of the day's rides. They go by who sent him, when and to whom, since
    /// his id depends on how many others there are.
    pub fn for_rider(&self, state: &State, rider: &Rider, ride: u32) -> Roller {
        let reader = match &rider.dispatch {
            Dispatch::Letter { to, .. } => format!("letter to {}", to.name),
            Dispatch::Report { to } => format!("report to {}", to.name),
            Dispatch::Orders { force, .. } => state.theatre.force_name(*force).to_owned(),
        };
        let days =
            [rider.sent, state.date].map(|date| date.days_since(state.start).cast_unsigned());
        let letters = rider.from.name.chars().chain(reader.chars()).map(u32::from);
        let parts = letters.chain(days).chain([rider.from.side.0, ride]);
        Roller::seeded(parts.fold(self.seed, Roller::seed_of_run))
    }

    /// A force's seed for the day. It goes by the force's position among those that its player
    /// knows of, since its id depends on how many others there are.
    fn seed_of(&mut self, state: &State, force: &Force) -> u64 {
        if !self.positions.contains_key(&force.id) {
            self.positions = positions_in_their_sides(state);
        }

        let position = self.positions.get(&force.id).copied().unwrap_or_default();
        let parts = [force.side.0, position, self.day_number(state)];
        let player = player_apart(state, force);
        let letters = player.chars().map(u32::from);
        parts
            .into_iter()
            .chain(letters)
            .fold(self.seed, Roller::seed_of_run)
    }
}

/// The name of a force's player, if he knows only his own forces. It is empty if he knows all his
/// side's.
fn player_apart(state: &State, force: &Force) -> String {
    if state.has_couriers() {
        state.player_of(force).key().folded_name
    } else {
        String::new()
    }
}

/// Numbers each side's forces from 0 or, under the rule of couriers, each player's.
fn positions_in_their_sides(state: &State) -> HashMap<ForceId, u32> {
    let mut counts = HashMap::new();
    let mut positions = HashMap::new();
    for force in state.theatre.forces.values() {
        let count = counts
            .entry((force.side, player_apart(state, force)))
            .or_insert(0);
        positions.insert(force.id, *count);
        *count += 1;
    }
    positions
}
