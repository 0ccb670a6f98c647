//! Everything that the program writes for people to read or print: PDF sheets, charts, the
//! chronicle and the players' turns as web pages, CSV tables and calendars.
//!
//! Each report takes a campaign or an army list and returns bytes, which the window or the command
//! line then saves. The charts, the map's `sketch` and the `palette` of colours are also drawn in
//! the window, so that screen and paper agree.

pub mod army;
pub mod calendar;
pub mod cards;
pub mod career_cards;
pub mod chart;
pub mod chronicle;
mod csv_text;
pub mod game_pack;
pub mod palette;
pub mod papers;
pub mod pdf;
pub mod raster;
pub mod roster;
pub mod sketch;
mod svg_map;
#[cfg(test)]
mod tests;
pub mod turn;
mod typeset;

/// Why a report could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it could not be drawn up: {0}")]
pub struct ReportError(String);

impl ReportError {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl From<crate::progress::Cancelled> for ReportError {
    fn from(cancelled: crate::progress::Cancelled) -> Self {
        Self::new(cancelled)
    }
}
