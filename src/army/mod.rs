//! Army lists: commands, groups, costs and checks.

mod catalogue;
mod check;
mod compare;
mod edit;
mod host;
mod list;
mod price;
#[cfg(test)]
mod tests;
mod year;

pub use catalogue::{Catalogue, TroopOption};
pub use check::Finding;
pub use compare::Difference;
pub use list::{ArmyList, Command, General, Line, MAX_COUNT, MAX_LINES, PartId};
pub use price::Totals;
pub use year::{Year, Years};
