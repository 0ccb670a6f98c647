//! Puts the journal into words, for the window, the command line and printed reports. Entries hold
//! only data, so their sentences are made when they are shown, and things go by their present
//! names.

mod attrition;
pub mod between_battles;
mod change;
mod combat;
pub mod courier;
pub mod digest;
mod drawing;
mod entry;
mod force;
mod impact;
mod kind;
mod map;
mod nesting;
mod phrases;
pub mod plan;
pub mod post;
mod sightings;
mod step;

pub use combat::{battle_result, describe_test, describe_test_taken, outcome};
pub use entry::{describe_moment, details, headline, member_line};
pub use impact::Impact;
pub use kind::{EntryKind, concerns};
pub use nesting::{Nested, nested};
pub use phrases::{count_by_kind, names};
pub use step::describe_step;
