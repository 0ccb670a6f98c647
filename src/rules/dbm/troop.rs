//! How DBM classifies troops. A type such as `Reg Bd(O)` has a drill (regular), a kind (blades) and
//! a grade (ordinary). An element, or base of figures, may also have traits, such as riding in
//! chariots. Army lists, costs and battles all use these types.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Halves;
use crate::resources::built_in;

/// Whether troops are regular or irregular. Irregulars are harder to manoeuvre.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, VariantArray,
)]
pub enum Drill {
    #[strum(to_string = "Reg")]
    Regular,
    #[strum(to_string = "Irr")]
    Irregular,
}

/// How troops compare with others of their kind.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Superior,
    Ordinary,
    Inferior,
    Fast,
    Exception,
}

impl Grade {
    /// The letter in brackets in a type such as `Bd(O)`.
    pub fn letter(self) -> char {
        ['S', 'O', 'I', 'F', 'X'][self as usize]
    }
}

/// The way that troops fight. The methods rely on the order of the variants: mounted troops, foot,
/// naval, baggage and then fortifications.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, VariantArray,
)]
pub enum Kind {
    Elephants,
    Knights,
    Cavalry,
    #[strum(to_string = "Light horse")]
    LightHorse,
    Camelry,
    Expendables,
    Spears,
    Pikes,
    Blades,
    Warband,
    Auxilia,
    Bowmen,
    Psiloi,
    Artillery,
    #[strum(to_string = "War wagons")]
    WarWagons,
    Hordes,
    Galleys,
    Ships,
    Boats,
    Baggage,
    #[strum(to_string = "Temporary fortifications")]
    Earthworks,
    #[strum(to_string = "Permanent fortifications")]
    Walls,
}

impl Kind {
    /// The abbreviation that army lists use.
    pub fn code(self) -> &'static str {
        const CODES: [&str; Kind::VARIANTS.len()] = [
            "El", "Kn", "Cv", "LH", "Cm", "Exp", "Sp", "Pk", "Bd", "Wb", "Ax", "Bw", "Ps", "Art",
            "WWg", "Hd", "Gal", "Shp", "Bts", "Bg", "TF", "PF",
        ];
        CODES[self as usize]
    }

    /// Whether this is neither baggage nor fortifications, which have no drill or grade and are not
    /// counted as elements.
    pub fn is_troops(self) -> bool {
        self < Self::Baggage
    }

    /// Whether it takes part in a battle. Ships and fortifications do not.
    pub fn takes_the_field(self) -> bool {
        self <= Self::Hordes || self == Self::Baggage
    }

    pub fn is_mounted(self) -> bool {
        self <= Self::Expendables
    }

    pub fn skirmishes(self) -> bool {
        matches!(self, Self::LightHorse | Self::Psiloi)
    }

    pub fn is_light(self) -> bool {
        self.skirmishes() || self == Self::Auxilia
    }

    pub fn is_foot(self) -> bool {
        (Self::Spears..=Self::Hordes).contains(&self)
    }
}

/// A type of troops, such as `Reg Bd(O)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Troop {
    pub kind: Kind,
    pub drill: Drill,
    pub grade: Grade,
}

/// The contents of `equivalents.json`: what an element counts for, by its kind or its exact type.
#[derive(Deserialize)]
struct Equivalents {
    kinds: BTreeMap<String, Halves>,
    troops: BTreeMap<Troop, Halves>,
}

impl Troop {
    /// A type of troops. Baggage and fortifications always get the same drill and grade, so that
    /// each has one type.
    pub fn new(drill: Drill, kind: Kind, grade: Grade) -> Self {
        if kind.is_troops() {
            Self { kind, drill, grade }
        } else {
            Self {
                kind,
                drill: Drill::Irregular,
                grade: Grade::Ordinary,
            }
        }
    }

    /// Every combination of drill, kind and grade, whether or not it has a cost.
    pub fn all() -> impl Iterator<Item = Self> {
        let combinations = Kind::VARIANTS.iter().flat_map(|&kind| {
            Drill::VARIANTS.iter().flat_map(move |&drill| {
                Grade::VARIANTS
                    .iter()
                    .map(move |&grade| Self { kind, drill, grade })
            })
        });
        combinations.filter(|troop| *troop == Self::new(troop.drill, troop.kind, troop.grade))
    }

    /// What one element counts toward the size of its command, and so toward its break point.
    pub fn equivalents(self) -> Halves {
        static TABLE: LazyLock<Equivalents> = LazyLock::new(|| {
            built_in(include_str!(
                "../../../resources/rules/dbm/equivalents.json"
            ))
        });
        TABLE
            .troops
            .get(&self)
            .or_else(|| TABLE.kinds.get(self.kind.code()))
            .copied()
            .unwrap_or(Halves::ONE)
    }
}

impl fmt::Display for Troop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind.is_troops() {
            f.pad(&format!(
                "{} {}({})",
                self.drill,
                self.kind.code(),
                self.grade.letter()
            ))
        } else {
            f.pad(self.kind.code())
        }
    }
}

impl From<Troop> for String {
    fn from(troop: Troop) -> Self {
        troop.to_string()
    }
}

impl TryFrom<String> for Troop {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        static BY_CODE: LazyLock<BTreeMap<String, Troop>> = LazyLock::new(|| {
            Troop::all()
                .map(|troop| (troop.to_string(), troop))
                .collect()
        });
        BY_CODE
            .get(&text)
            .copied()
            .ok_or_else(|| format!("“{text}” is not a type of troops"))
    }
}

/// A property of an element beyond its type. It is displayed as an army list writes it.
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
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Trait {
    Chariot,
    #[strum(to_string = "mounted infantry")]
    Mounted,
    /// The second element of a double base.
    #[strum(to_string = "rear rank")]
    Rear,
    #[strum(to_string = "bow-armed")]
    Bow,
    Velites,
    Hastati,
    Principes,
    Triarii,
    Camp,
    Tower,
    Gateway,
    #[strum(to_string = "gate tower")]
    GateTower,
}

impl Trait {
    /// Whether this is one of the four lines of a Roman manipular legion, which are declared from
    /// front to rear.
    pub fn is_maniple(self) -> bool {
        (Self::Velites..=Self::Triarii).contains(&self)
    }

    /// Whether troops of this kind can have the trait.
    pub fn suits(self, kind: Kind) -> bool {
        match self {
            Self::Chariot => matches!(
                kind,
                Kind::Knights | Kind::Cavalry | Kind::LightHorse | Kind::Expendables
            ),
            Self::Mounted => kind.is_foot(),
            Self::Rear | Self::Bow => kind.is_troops(),
            Self::Velites => kind == Kind::Psiloi,
            Self::Hastati => kind == Kind::Blades,
            Self::Principes => matches!(kind, Kind::Blades | Kind::Spears),
            Self::Triarii => kind == Kind::Spears,
            Self::Camp => kind == Kind::Earthworks,
            Self::Tower | Self::Gateway | Self::GateTower => {
                matches!(kind, Kind::Earthworks | Kind::Walls)
            }
        }
    }
}

/// A general's place in his army.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    #[strum(to_string = "C-in-C")]
    Chief,
    #[strum(to_string = "Sub-general")]
    Sub,
    #[strum(to_string = "Ally-general")]
    Ally,
}
