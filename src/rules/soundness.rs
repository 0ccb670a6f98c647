//! The check that a game which was read from a file can safely be played on.
//!
//! A game names its units, fighters and cards by their indices, and trusts those that it made
//! itself. One from a file may have been altered, so it is checked once, as it is read.

use super::Game;

/// A game whose position and events can be checked against its own setup.
pub trait Soundness: Game {
    /// Whether the setup is valid, and everything that the position names is in it.
    fn is_sound(&self) -> bool;

    /// Whether everything that an event names is in the setup of this game, which is sound.
    fn could_report(&self, event: &Self::Event) -> bool;
}

/// Whether every index is that of one of `count` things.
pub fn all_below<'a>(indices: impl IntoIterator<Item = &'a usize>, count: usize) -> bool {
    indices.into_iter().all(|&index| index < count)
}
