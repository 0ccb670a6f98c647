//! Colonial skirmishes, such as British against Dervishes or Zulus, in which a deck of cards says
//! which side may move or fire. The library offers the two kinds of fighting as games of their
//! own: a [`Volley`] of fire, and a round of [`Melee`]. The example finds the chance that six
//! rifles at 12 inches hit nobody.
//!
//! ```
//! use adjutant::rules::colonial::{Cover, Volley, Weapon};
//! use adjutant::rules::{Inches, NoChoices, exact_odds};
//!
//! let odds = exact_odds(Volley::new(Weapon::Rifle, 6, Inches(12), Cover::None), &NoChoices)?;
//! assert!((odds.chance(&0) - 0.56).abs() < 1e-9);
//! # Ok::<(), adjutant::rules::OddsError>(())
//! ```

mod computer;

mod ground;
mod landscape;
mod melee;
mod scenario;
mod skirmish;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod twin_tests;
mod volley;

pub(crate) use super::rulebook::armoury::{Armoury, WeaponRule};
pub use super::rulebook::armoury::{Cover, Kind, Weapon};
pub(crate) use super::rulebook::deck::{Card, Deck, Order};
pub(crate) use computer::Computer;
pub(crate) use ground::{Feature, Ground, Spot, TABLE_SIDES, Terrain, UNIT_RADIUS};
pub use melee::{Melee, Pairing};
pub(crate) use scenario::{MAX_FIGURES, MAX_UNITS, PlayMode, Scenario, UnitSetup, Victory};
pub(crate) use skirmish::{Choice, Event, Outcome, Phase, Shot, Skirmish};
pub use volley::{Firing, Volley};
