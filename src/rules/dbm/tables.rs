//! The editable tables of DBM: combat factors, moves, ranges, rear support and combat outcomes. In
//! each list, the first row that matches is the one that counts. The defaults are in
//! `resources/rules/dbm/tables.json`. An element is one base of figures, and distances are in
//! paces.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Change, Changes, Grade, Kind, Refinement, Spirit, SpiritRow, Troop, TroopSet};
use crate::resources::built_in;
use crate::rules::Faults;

/// The ground under an element, from the easiest to the hardest.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Going {
    Road,
    #[default]
    Good,
    Rough,
    Difficult,
}

impl Going {
    pub fn is_bad(self) -> bool {
        self > Self::Good
    }
}

/// What a combat does to an element.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Fate {
    Stands,
    Recoils,
    Flees,
    #[strum(to_string = "is destroyed")]
    Destroyed,
}

/// The combat factors, moves and base depth of some troop types.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypeRow {
    pub troops: TroopSet,
    /// The combat factor against foot, and then against mounted troops.
    pub factors: [i8; 2],
    /// The move in paces, indexed by `Going`.
    pub moves: [u16; 4],
    pub depth: u16,
}

/// The shooting range of some troop types.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RangeRow {
    pub troops: TroopSet,
    pub paces: u16,
}

/// Which troops `behind` give rear support to which troops in `front`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SupportRow {
    pub front: TroopSet,
    pub behind: TroopSet,
    /// The enemies against whom the second rank gives +1, then those for the third rank, and so on.
    pub against: Vec<TroopSet>,
    /// Whether the ranks behind must be of the front rank's grade.
    #[serde(default)]
    pub same_grade: bool,
    #[serde(default)]
    pub needs_bows: bool,
    /// Whether the rank behind must be the rear element of a double base.
    #[serde(default)]
    pub double_based: bool,
    /// Whether the second rank is destroyed with the first.
    #[serde(default)]
    pub dies: bool,
}

/// An element that stands behind another, and might support it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RearRank {
    pub troop: Troop,
    pub has_bows: bool,
    pub is_double_based: bool,
}

/// The grade that `troops` graded Exception count as `against` certain enemies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExceptionRow {
    pub troops: TroopSet,
    pub against: TroopSet,
    pub counts_as: Grade,
}

/// The rear support that an element has in one combat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Support {
    /// The ranks behind it that each give +1.
    pub ranks: u8,
    /// Whether the second rank is destroyed if the element is.
    pub second_rank_dies: bool,
}

/// The circumstance of the loser in which an `OutcomeRow` applies.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum When {
    Always,
    #[strum(to_string = "In contact")]
    Contact,
    #[strum(to_string = "Shot at")]
    Shot,
    #[strum(to_string = "In good going")]
    Good,
    #[strum(to_string = "In difficult going")]
    Difficult,
    #[strum(to_string = "Just charged")]
    Charging,
}

/// The `fate` of a `loser` that is beaten `by` certain troops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutcomeRow {
    pub loser: TroopSet,
    pub by: TroopSet,
    pub when: When,
    pub fate: Fate,
}

/// What is added to an element's combat die in each circumstance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifiers {
    pub general: i8,
    pub uphill: i8,
    /// For each enemy that overlaps it, touches its flank or rear, or helps to shoot at it.
    pub overlap: i8,
    pub bad_going: i8,
    pub demoralised: i8,
    pub skirmishing: i8,
    /// The factor that artillery uses when it shoots, in place of its usual one.
    pub artillery_shooting: i8,
}

/// The distances that the rules mention, in paces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Distances {
    /// Added to the moves of troops graded Fast.
    pub fast: u16,
    /// Troops can make repeated march moves while they stay this far from the enemy.
    pub march: u16,
    /// Orders cost extra for troops farther than this from their general.
    pub command: u16,
    /// They also cost extra beyond this distance, if a wood or a hill hides him. 0 for no such
    /// rule.
    #[serde(default)]
    pub command_unseen: u16,
    /// Troops who break off must get this far, or make a full move if that is less.
    #[serde(default)]
    pub breaking_off: u16,
    /// The range of skirmishers' harassing fire.
    pub harassing: u16,
    /// Enemy baggage or demoralised troops this near make troops impetuous.
    pub temptation: u16,
    /// The least flight of troops who flee through their own ranks.
    pub flight_through: u16,
}

/// All the tables of the base game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub types: Vec<TypeRow>,
    pub ranges: Vec<RangeRow>,
    pub support: Vec<SupportRow>,
    /// The outcomes for an element that scores less than its enemy. If no row matches, it recoils.
    pub beaten: Vec<OutcomeRow>,
    /// The outcomes for one that scores half as much or less. If no row matches, it is destroyed.
    pub doubled: Vec<OutcomeRow>,
    /// The troops who advance without orders unless they are halted.
    pub impetuous: TroopSet,
    /// The foot who fight at a penalty in bad going.
    pub close_order: TroopSet,
    pub modifiers: Modifiers,
    pub distances: Distances,
    #[serde(default)]
    pub refinements: BTreeSet<Refinement>,
    /// What the grade Exception means. With no row that matches, it counts as Ordinary.
    #[serde(default)]
    pub exceptions: Vec<ExceptionRow>,
    /// The mounted troops who may dismount, to fight as blades of their own drill and grade.
    #[serde(default)]
    pub dismounting: TroopSet,
    /// What a campaign's experience and morale add to combat dice.
    #[serde(default)]
    pub spirit: Vec<SpiritRow>,
}

impl Default for Tables {
    fn default() -> Self {
        built_in(include_str!("../../../resources/rules/dbm/tables.json"))
    }
}

impl Tables {
    pub const DEPTHS: std::ops::RangeInclusive<u16> = 20..=160;
    pub const LONGEST_MOVE: u16 = 1_000;

    /// The row for these troops. `None` for ships and fortifications, which do not fight.
    pub fn row(&self, troop: Troop) -> Option<&TypeRow> {
        self.types.iter().find(|row| row.troops.contains(troop))
    }

    pub fn factor(&self, troop: Troop, against: Troop) -> i8 {
        self.row(troop)
            .map_or(0, |row| row.factors[usize::from(against.kind.is_mounted())])
    }

    /// Whether troops fight at a penalty in bad going.
    pub fn needs_good_going(&self, troop: Troop) -> bool {
        troop.kind.is_mounted() || self.close_order.contains(troop)
    }

    /// The grade that troops count as in a combat with this enemy.
    pub fn grade(&self, troop: Troop, foe: Troop) -> Grade {
        if troop.grade != Grade::Exception {
            return troop.grade;
        }
        self.exceptions
            .iter()
            .find(|row| row.troops.contains(troop) && row.against.contains(foe))
            .map_or(Grade::Ordinary, |row| row.counts_as)
    }

    /// The row for a state of mind, to edit. If there is none, one that does nothing is added.
    pub fn spirit_row_mut(&mut self, spirit: Spirit) -> &mut SpiritRow {
        let index = self
            .spirit
            .iter()
            .position(|row| row.spirit == spirit)
            .unwrap_or_else(|| {
                self.spirit.push(SpiritRow {
                    spirit,
                    lowest: 1,
                    highest: 1,
                    modifier: 0,
                });
                self.spirit.len() - 1
            });
        &mut self.spirit[index]
    }

    /// The type that mounted troops become on foot. `None` if they cannot dismount.
    pub fn on_foot(&self, troop: Troop) -> Option<Troop> {
        if !troop.kind.is_mounted() || !self.dismounting.contains(troop) {
            return None;
        }
        let blades = Troop::new(troop.drill, Kind::Blades, troop.grade);
        self.row(blades).map(|_| blades)
    }

    /// The troops' move in paces, indexed by `Going`. It is 0 where they cannot go.
    pub fn moves(&self, troop: Troop) -> [u16; 4] {
        let extra = if troop.grade == Grade::Fast && troop.kind != Kind::Artillery {
            self.distances.fast
        } else {
            0
        };
        self.row(troop).map_or([0; 4], |row| {
            row.moves.map(|paces| {
                if paces > 0 {
                    paces.saturating_add(extra)
                } else {
                    0
                }
            })
        })
    }

    /// The troops' shooting range. It is 0 if they cannot shoot.
    pub fn range(&self, troop: Troop) -> u16 {
        self.ranges
            .iter()
            .find(|row| row.troops.contains(troop))
            .map_or(0, |row| row.paces)
    }

    /// The rear support that `front` gets against `foe`. `behind` gives each rank behind it,
    /// nearest first.
    pub fn support(
        &self,
        front: Troop,
        foe: Troop,
        behind: impl Iterator<Item = RearRank> + Clone,
    ) -> Support {
        for row in self.support.iter().filter(|row| row.front.contains(front)) {
            let mut ranks = 0;
            for (rank, against) in behind.clone().zip(&row.against) {
                let helps = row.behind.contains(rank.troop)
                    && against.contains(foe)
                    && (!row.same_grade || rank.troop.grade == front.grade)
                    && (rank.has_bows || !row.needs_bows)
                    && (rank.is_double_based || !row.double_based);
                if !helps {
                    break;
                }
                ranks += 1;
            }

            if ranks > 0 {
                return Support {
                    ranks,
                    second_rank_dies: row.dies,
                };
            }
        }
        Support::default()
    }

    pub fn check(&self, faults: &mut Faults) {
        for row in &self.types {
            let is_valid = Self::DEPTHS.contains(&row.depth)
                && row.moves.iter().all(|&paces| paces <= Self::LONGEST_MOVE);
            faults.require(
                is_valid,
                format_args!("the depth or the moves of {} are out of range", row.troops),
            );
        }
        faults.require(
            self.distances.fast.max(self.distances.flight_through) <= Self::LONGEST_MOVE,
            format_args!("a distance is out of range"),
        );
    }
}

/// The rules of one battle: the tables, and which of John Murphy's changes are in force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub changes: Changes,
    /// Whether light horse and psiloi take retreat markers too. Murphy's article exempts them.
    pub skirmishers_retreat: bool,
    pub tables: Tables,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            changes: Changes::ALL,
            skirmishers_retreat: false,
            tables: Tables::default(),
        }
    }
}

impl Rules {
    pub fn has(&self, change: Change) -> bool {
        self.changes.has(change)
    }

    pub fn plays(&self, refinement: Refinement) -> bool {
        self.tables.refinements.contains(&refinement)
    }

    /// Whether these troops take a retreat marker when they recoil or flee.
    pub fn takes_markers(&self, troop: Troop) -> bool {
        self.has(Change::Retreat) && (self.skirmishers_retreat || !troop.kind.skirmishes())
    }
}
