//! De Bellis Multitudinis: its troops, what they cost, and their generals.

mod costs;
mod halves;
mod personality;
mod troop;

pub use costs::{Costs, Edition, Item};
pub use halves::Halves;
pub use personality::Personality;
pub use troop::{Drill, Grade, Kind, Rank, Trait, Troop};
