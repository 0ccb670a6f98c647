//! The rules, each a state machine, and the drivers that play them or work out their odds.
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

mod amendment;
pub mod bridge;
mod cast;
pub mod colonial;
pub(crate) mod dbm;
pub mod duel;
pub mod edna;
pub(crate) mod experience;
mod faults;
mod fixed;
mod game;
mod odds;
pub(crate) mod operations;
pub mod personal;
mod play;
pub(crate) mod rulebook;
pub(crate) mod segment;
mod simulate;
pub(crate) mod tally;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod toy;

pub(crate) use cast::Link;
pub use cast::{Inches, Team, Who};
pub(crate) use faults::Faults;
pub use faults::SetupError;
pub(crate) use fixed::Fixed;
pub use game::{Game, Need, NoChoice, NoChoices, Player, Refused};
pub(crate) use odds::exact_odds_within;
pub use odds::{OddsError, exact_odds};
pub use play::play_out;
pub use simulate::{Sample, simulate};
pub(crate) use simulate::{each_run, interval, simulate_watched};
