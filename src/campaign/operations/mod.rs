//! The rules of the campaign map: orders, marches, meetings and what follows a battle.
//!
//! A *force* is a body of units that moves as one, from place to place along routes. Hostile forces
//! that meet are in a *contact* until it is settled by a battle or a withdrawal. `clock` runs each
//! day, which is the work of `day`.
//!
//! These rules write entries into a `Proposal`, and change no campaign themselves. Advancing the
//! campaign and forecasting what the orders will lead to are therefore the same code.

mod after_action;
mod aftermath;
mod assessment;
mod clock;
#[cfg(test)]
mod contact_tests;

mod day;
mod dice;
mod forecast;
mod journey;
mod likely_wear;
mod lookout;
#[cfg(test)]
pub mod march_tests;
mod observation;
mod opposed_throw;
mod ordering;
mod orders;
mod reported_battle;
mod resolution;
mod retreat;
mod riders;
mod situation;
mod spoils;
mod supply;
#[cfg(test)]
pub mod tests;
mod victory;
mod worth;

pub use super::command::{OnContact, Span};
pub use super::refusal::OrderError;
pub use super::theatre::Network;
pub use assessment::{Assessment, Contender};
pub use day::is_a_day_to_stop;
pub(super) use day::is_end_of_day;
pub use dice::ForceDice;
pub use forecast::{OrdersForecast, forecast_orders};
pub(super) use observation::is_observation;
pub use orders::ItineraryStep;
pub use spoils::strength_shares;
