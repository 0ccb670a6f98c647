//! What leaves the campaign for a screen, a printer or a spreadsheet.

pub mod army;
pub mod calendar;
pub mod cards;
pub mod chart;
pub mod chronicle;
mod csv_text;
pub mod palette;
pub mod papers;
pub mod pdf;
pub mod roster;
pub mod sketch;
#[cfg(test)]
mod tests;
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
