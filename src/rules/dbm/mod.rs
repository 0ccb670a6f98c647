//! De Bellis Multitudinis (DBM), the rules for ancient and medieval battles, with the ten changes
//! that John Murphy proposed for them.
//!
//! An army is made of *elements*, each one base of figures, which are divided among *commands*
//! under generals. The sides take turns, called *bounds*. In its bound each command throws a die
//! for *PIPs* (player initiative points), which it spends on moves. A command that loses a third of
//! its strength is *demoralised*, and an army that loses half is beaten. Distances are in *paces*.
//!
//! `battle` plays on a drawn field, `tabletop` keeps the books of a game on a real table, and
//! `playtest` has the computer fight many battles. The other modules hold what these share: the
//! troop types, their costs, the tables and the working of one combat.

mod army;
pub mod battle;
mod changes;
mod combat;
mod costs;
mod ground;
mod halves;
mod landscape;
mod personality;
pub mod playtest;
mod pose;
mod post;
mod refinement;
mod roster;
mod setup;
mod spirit;
mod tables;
pub mod tabletop;
mod troop;
mod troop_set;

pub use army::{BattleArmy, Command, CommandState, ListLine, Outcome};
pub use changes::{Change, Changes};
pub use combat::{Attacked, CombatPair, CombatResult, Combatant, ElementCombat};
pub use costs::{CostItem, Costs, Edition};
pub use ground::{FIELD_SIZE, Feature, Ground, MAX_FEATURES, Terrain};
pub use halves::Halves;
pub use personality::{Personality, Temper};
pub use pose::{Base, FRONTAGE, Face, Heading, Pose};
pub use post::{Post, PostedLine, Wing};
pub use refinement::Refinement;
pub use roster::{BattleRoster, Group};
pub use setup::{BOUND_LIMITS, Setup};
pub use spirit::{Morale, Spirit, SpiritRow};
pub use tables::{Fate, Going, OutcomeRow, Rules, Tables, When};
pub use troop::{Drill, Grade, Kind, Rank, Trait, Troop};
pub use troop_set::TroopSet;
