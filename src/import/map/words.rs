//! Guesses what the words in an imported map mean: a route's going, a place's ground, and the kind
//! of a GeoJSON line or polygon. The preview shows each guess, and the user may change it.

use std::fmt;

use strum::VariantArray;

use crate::campaign::theatre::FeatureKind;
use crate::import::table::heading_key;
use crate::rules::operations::{Country, Going};
use crate::text::folded;

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Going(Going),
    Ground(Country),
    Landscape(FeatureKind),
    LeftOut,
}

const GOINGS: [(Going, &str); 5] = [
    (
        Going::Sea,
        "sea ocean coastal overseas slowcoast slowover ferry ship sail sailing strait maritime",
    ),
    (
        Going::River,
        "river upstream downstream fastup fastdown canal barge waterway boat lake",
    ),
    (
        Going::Rough,
        "rough crosscountry mountain pass desert marsh swamp bog hill forest wood difficult",
    ),
    (
        Going::Track,
        "track trail path lane minor dirt unpaved secondary tertiary bridleway poor",
    ),
    (
        Going::Road,
        "road highway paved main major turnpike chaussee primary trunk bridge good",
    ),
];

const GROUNDS: [(Country, &str); 4] = [
    (
        Country::Fortified,
        "fortified fort fortress castle citadel walled stronghold",
    ),
    (Country::Town, "town city village urban port"),
    (
        Country::Close,
        "close wood wooded woodland forest hill hilly mountain rough marsh swamp jungle",
    ),
    (
        Country::Open,
        "open plain clear field farmland flat desert steppe crossroad",
    ),
];

const AREAS: [(FeatureKind, &str); 4] = [
    (FeatureKind::Woods, "wood woodland forest jungle tree"),
    (
        FeatureKind::Hills,
        "hill mountain mtn range ridge upland highland plateau",
    ),
    (
        FeatureKind::Water,
        "water lake sea ocean reservoir river riverbank bay lagoon",
    ),
    (
        FeatureKind::Land,
        "land island coast coastline continent country",
    ),
];

const RIVERS: &str = "river stream brook canal waterway centerline";

/// Lines that are neither rivers nor ways to march.
const OTHER_LINES: &str = "coast coastline border boundary contour graticule";

/// Whether any word of some text, or its singular, is in a list.
fn mentions(text: &str, list: &str) -> bool {
    let text = folded(text);
    let whole = heading_key(&text);
    let mut words = text
        .split(|c: char| !c.is_alphabetic())
        .chain([whole.as_str()]);
    words.any(|word| {
        list.split(' ')
            .any(|known| known == word || word.strip_suffix('s') == Some(known))
    })
}

fn first_mentioned<T: Copy>(text: &str, lists: &[(T, &str)]) -> Option<T> {
    let (found, _) = lists.iter().find(|(_, list)| mentions(text, list))?;
    Some(*found)
}

impl Meaning {
    /// The last word that is known decides, so that a `coastal road` is a road.
    pub fn of_going(text: &str) -> Option<Self> {
        let by_word = text
            .rsplit(' ')
            .find_map(|word| first_mentioned(word, &GOINGS));
        by_word
            .or_else(|| first_mentioned(text, &GOINGS))
            .map(Self::Going)
    }

    pub fn of_ground(text: &str) -> Option<Self> {
        first_mentioned(text, &GROUNDS).map(Self::Ground)
    }

    pub fn of_polygon(text: &str) -> Option<Self> {
        first_mentioned(text, &AREAS).map(Self::Landscape)
    }

    pub fn of_line(text: &str) -> Option<Self> {
        if mentions(text, OTHER_LINES) {
            Some(Self::LeftOut)
        } else if mentions(text, RIVERS) {
            Some(Self::Landscape(FeatureKind::River))
        } else {
            Self::of_going(text)
        }
    }

    pub fn for_goings() -> Vec<Self> {
        Going::VARIANTS.iter().copied().map(Self::Going).collect()
    }

    pub fn for_grounds() -> Vec<Self> {
        Country::VARIANTS
            .iter()
            .copied()
            .map(Self::Ground)
            .collect()
    }

    pub fn for_polygons() -> Vec<Self> {
        let kinds = AREAS.iter().rev().map(|&(kind, _)| Self::Landscape(kind));
        kinds.chain([Self::LeftOut]).collect()
    }

    pub fn for_lines() -> Vec<Self> {
        let others = vec![Self::Landscape(FeatureKind::River), Self::LeftOut];
        [Self::for_goings(), others].concat()
    }

    /// The word for it on the command line.
    pub fn key(self) -> &'static str {
        match self {
            Self::Going(Going::Road) => "road",
            Self::Going(Going::Track) => "track",
            Self::Going(Going::Rough) => "rough",
            Self::Going(Going::River) => "river",
            Self::Going(Going::Sea) => "sea",
            Self::Ground(Country::Open) => "open",
            Self::Ground(Country::Close) => "close",
            Self::Ground(Country::Town) => "town",
            Self::Ground(Country::Fortified) => "fortified",
            Self::Landscape(FeatureKind::Land) => "land",
            Self::Landscape(FeatureKind::Hills) => "hills",
            Self::Landscape(FeatureKind::Woods) => "woods",
            Self::Landscape(FeatureKind::Water) => "water",
            Self::Landscape(FeatureKind::River) => "drawn-river",
            Self::LeftOut => "skip",
        }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Going(Going::River) => f.pad("Route by river"),
            Self::Going(Going::Sea) => f.pad("Route by sea"),
            Self::Going(going) => going.fmt(f),
            Self::Ground(ground) => ground.fmt(f),
            Self::Landscape(FeatureKind::Land) => f.pad("Land"),
            Self::Landscape(FeatureKind::Hills) => f.pad("Hills"),
            Self::Landscape(FeatureKind::Woods) => f.pad("Woods"),
            Self::Landscape(FeatureKind::Water) => f.pad("Water"),
            Self::Landscape(FeatureKind::River) => f.pad("River, only drawn"),
            Self::LeftOut => f.pad("Leave out"),
        }
    }
}

/// One of the different words in a part, and how it is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordReading {
    /// The word as it is first written. For GeoJSON it is followed by the shape: `river lines`.
    pub word: String,
    /// How many rows or shapes have it.
    pub count: usize,
    /// `None` if it is not understood, and the user must choose.
    pub meaning: Option<Meaning>,
    pub options: Vec<Meaning>,
}

/// Reads a cell that says whether something is so.
pub fn yes_or_no(cell: &str) -> Option<bool> {
    match folded(cell).as_str() {
        "yes" | "y" | "true" | "1" | "x" | "✓" | "✔" | "base" | "oui" | "ja" | "wahr" | "vrai" => {
            Some(true)
        }
        "no" | "n" | "false" | "0" | "non" | "nein" | "falsch" | "faux" => Some(false),
        _ => None,
    }
}
