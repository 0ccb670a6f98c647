//! How units and characters age with combat, and what that does to their tests.

mod aftermath;
mod condition;
mod pace;
mod peril;
mod ratings;
mod reckoning;
mod situation;
mod spirit;
mod stage;
mod strength;
mod tested;

pub use aftermath::{Aftermath, BattleResult, Losses};
pub use condition::{Condition, Duty};
pub use pace::{Drift, Pace, PaceChoice};
pub use peril::Peril;
pub use ratings::Ratings;
pub use reckoning::{Cause, chance_to_pass};
pub use situation::{Purpose, Shock, Situation};
pub use spirit::{Backdrop, Call, Spirit};
pub use stage::{CombatDays, Experience, Stage};
pub use strength::Strength;
pub use tested::Tested;
