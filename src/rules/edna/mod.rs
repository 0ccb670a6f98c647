//! The EDNA morale test, and the snakes-and-ladders board on which morale is tracked. EDNA (Ever
//! Decreasing Number Allocation) is a unit's morale number. The unit passes a [`Test`] by throwing
//! its [`Edna`] or less on two dice. Its [`Marker`] then moves along the [`Board`], forward on a
//! success and back on a failure. Higher rows improve later tests, and a unit whose marker falls
//! off the bottom is broken.

mod board;
mod number;
mod plan;
mod square;
mod test;
mod traps;

pub use board::Board;
pub(crate) use board::BoardChoice;
pub use number::{Edna, EdnaError};
pub(crate) use plan::MAX_SIDE;
pub use plan::{BoardError, BoardPlan, Jump, Row};
pub use square::{Marker, Square};
pub use test::{Event, Grade, Outcome, Stakes, Test};
pub(crate) use traps::{Trap, TrapKind};
