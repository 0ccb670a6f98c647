//! How a campaign's units and characters gain experience and wear out, and how they test morale.
//!
//! Each has a `Condition`: its days in combat, its EDNA (the morale number that two dice must not
//! exceed) and its marker on the morale board. `Rulebook::test` takes a test for a condition in a
//! `Situation`, and `Condition::end_day` moves it on by a day. The tables that these read belong
//! to the rulebook, and are re-exported here.

mod break_chance;
mod condition;
mod game_morale;
mod in_combat;
mod modifiers;
mod morale_test;
#[cfg(test)]
mod pace_tests;
mod situation;
mod test_result;

pub use break_chance::BreakChance;
pub use condition::{Condition, Duty};
pub use game_morale::{GameMorale, RulesSnapshot, TestRequest};
pub use modifiers::{ModifierCause, chance_to_pass};
pub use situation::{Purpose, Shock, Situation};
pub use test_result::TestResult;

pub use super::rulebook::aftermath::{BattleResult, HeavyDefeat, Losses};
pub use super::rulebook::pace::{Drift, Pace, PaceChoice};
pub use super::rulebook::ratings::Ratings;
pub use super::rulebook::stage::{CombatDays, Stage};
pub use super::strength::{Rounding, Strength};
