//! The EDNA test and the snakes-and-ladders morale board.

mod board;
mod number;
mod plan;
mod test;

pub(crate) use board::BoardChoice;
pub use board::{Board, Marker, Square};
pub use number::{Edna, EdnaError};
pub(crate) use plan::MAX_SIDE;
pub use plan::{BoardError, BoardPlan, Jump, Row};
pub use test::{Event, Grade, Outcome, Stakes, Test};
