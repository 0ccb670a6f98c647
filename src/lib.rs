//! Adjutant is a desktop campaign and army manager for tabletop wargamers.
//!
//! As a library it offers the [`dice`] and the [`rules`]: each game is a state machine that can
//! be played with typed or seeded dice, or walked for its exact odds.

mod army;
mod campaign;
mod cli;
mod commander;
pub mod dice;
mod import;
mod play;
mod progress;
mod report;
mod resources;
pub mod rules;
mod samples;
mod store;
mod text;
mod ui;

#[doc(hidden)]
pub mod internals;
