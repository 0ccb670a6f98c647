//! The rules of each game, and the functions that play them or work out their odds.
//!
//! Every game is a state machine that implements [`Game`]. [`play_out`] plays one with seeded dice,
//! [`simulate`] plays it many times, and [`exact_odds`] follows every possible throw. The example
//! finds the chance of passing a morale test, which is to throw 7 or less on two dice.
//!
//! ```
//! use adjutant::rules::edna::{Board, Edna, Test};
//! use adjutant::rules::{NoChoices, exact_odds};
//!
//! let board = Board::standard();
//! let test = Test::new(board.clone(), Edna::clamped(7), board.home());
//! let passes = exact_odds(test, &NoChoices)?.chance_that(|outcome| outcome.grade.passed());
//! assert!((passes - 21.0 / 36.0).abs() < 1e-9);
//! # Ok::<(), adjutant::rules::OddsError>(())
//! ```

pub(crate) mod between_battles;
pub mod bridge;
pub(crate) mod career;
pub mod colonial;
mod combat_modifiers;
pub(crate) mod contact;
pub(crate) mod couriers;
pub(crate) mod dbm;
pub mod duel;
pub mod edna;
pub(crate) mod experience;
mod faults;
mod fixed;
mod game;
mod inches;
pub(crate) mod march_time;
pub(crate) mod morale_tracker;
mod odds;
pub(crate) mod operations;
mod participants;
pub mod personal;
mod play;
pub(crate) mod rulebook;
pub(crate) mod segment;
mod simulate;
mod soundness;
mod strength;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod toy_game;
pub(crate) mod wear;

pub(crate) use combat_modifiers::CombatModifiers;
pub(crate) use faults::Faults;
pub use faults::SetupError;
pub(crate) use fixed::Fixed;
pub use game::{Game, Need, NoChoice, NoChoices, Player, Refused};
pub use inches::Inches;
pub(crate) use odds::exact_odds_within;
pub use odds::{OddsError, exact_odds};
pub(crate) use participants::RosterLink;
pub use participants::{Team, Who};
pub use play::play_out;
pub use simulate::{Sample, simulate};
pub(crate) use simulate::{run_in_parallel, simulate_with_progress, wilson_interval};
pub(crate) use soundness::{Soundness, all_below};

/// Whether a value is its type's default, and so may be left out of a file.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
