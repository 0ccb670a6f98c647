//! Army lists: what a player brings to a game, with its prices and checks. An [`ArmyList`] is
//! divided into commands (a general's part of the army), each holding [`Line`]s of troops. In DBM a
//! line counts elements, which are bases of figures. Whatever differs between DBM lists and lists
//! of plain points is in `kind`. Lists are read by `import::army`, and printed by `report::army`.

mod battle_army;
mod catalogue;
mod catalogue_check;
mod check;
mod compare;
mod edit;
mod finding;
mod kind;
mod line;
mod list;
mod places;
mod price;
#[cfg(test)]
mod tests;
mod year;

pub use catalogue::{Catalogue, TroopOption};

pub use compare::Difference;
pub use finding::Finding;
pub use kind::{CountedIn, ListKind, kind_of};
pub use line::{General, Line, MAX_COUNT, PartId};
pub use list::{ArmyList, Command, MAX_LINES};
pub use places::guess_wing;
pub use price::Totals;
pub use year::{Year, Years};
