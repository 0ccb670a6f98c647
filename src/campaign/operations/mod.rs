//! The rules of the campaign map: orders, marches, meetings and what follows a battle.
//!
//! A *force* is a body of units that moves as one, from place to place along routes. Hostile forces
//! that meet are in a *contact* until it is settled by a battle or a withdrawal. `clock` runs each
//! day, from `start_of_day` to `end_of_day`.
//!
//! These rules write entries into a `Proposal`, and change no campaign themselves. Advancing the
//! campaign and forecasting what the orders will lead to are therefore the same code.

mod aftermath;
mod assessment;
mod clock;
#[cfg(test)]
mod contact_tests;
mod dice;
mod end_of_day;
mod forecast;
mod meeting;
mod network;
mod observation;
mod opposed_throw;
mod orders;
mod resolution;
mod situation;
mod spoils;
mod start_of_day;
#[cfg(test)]
pub mod tests;
mod victory;
mod worth;

pub use super::command::{OnContact, Span};
pub use super::refusal::OrderError;
pub use assessment::{Assessment, Contender};
pub use dice::ForceDice;
pub(super) use end_of_day::is_end_of_day;
pub use forecast::{OrdersForecast, forecast_orders};
pub use network::Network;
pub(super) use observation::is_observation;
pub use orders::ItineraryStep;
pub use spoils::strength_shares;
