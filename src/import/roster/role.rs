//! The meanings that a column can have in an order of battle (a table of units), and the headings
//! that suggest each. The importer guesses a [`Role`] for every column, and the user may change it.

use strum::VariantArray;

use super::amount::COUNTED_THINGS;
use crate::import::table::heading_key;

/// What a column means. A role is displayed as the heading under which it is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Role {
    #[strum(to_string = "Leave out")]
    Ignored,
    Name,
    Strength,
    Establishment,
    Side,
    Formation,
    /// All the formations above a unit in one cell: `Division.Regiment` or `Division > Regiment`.
    #[strum(to_string = "Formation path")]
    Path,
    Kind,
    Pace,
    Commander,
    /// Where the unit starts on the map. A table with this column makes forces.
    Place,
    /// Who plays the unit's force.
    Player,
    /// The unit's morale rating.
    #[strum(to_string = "EDNA")]
    Edna,
    #[strum(to_string = "Combat days")]
    Days,
    Stage,
    /// A word such as "Veteran", which stands for a stage of experience and a base EDNA.
    Quality,
    Duty,
    /// A number of something other than men, which the column's heading names.
    #[strum(to_string = "A count (guns, tanks)")]
    Count,
    /// One of the user's own roster columns, kept as text.
    #[strum(to_string = "A column of my own")]
    Own,
    Notes,
    #[strum(to_string = "Battle honours")]
    Honours,
    #[strum(to_string = "Counted in")]
    Measure,
    /// Several counts in one cell, as they are exported.
    #[strum(to_string = "Other counts")]
    Counts,
    #[strum(to_string = "Lifetime days")]
    Lifetime,
    #[strum(to_string = "Men to return")]
    Away,
    #[strum(to_string = "In a skirmish")]
    Skirmish,
    /// `no` for baggage and the like, and otherwise `yes` or empty.
    #[strum(to_string = "Takes morale tests")]
    TakesTests,
    /// The square of the morale board on which the unit's marker stands.
    Square,
    Drained,
    #[strum(to_string = "Unit or character")]
    Record,
    Rank,
    #[strum(to_string = "With unit")]
    WithUnit,
    Characteristics,
    Personality,
    Weapons,
    #[strum(to_string = "In a fight")]
    Fighting,
    Wounds,
    Medals,
    Fate,
}

/// Headings that name a formation, largest first.
const ECHELONS: [&str; 11] = [
    "army",
    "force",
    "forceid",
    "corps",
    "wing",
    "division",
    "command",
    "brigade",
    "regiment",
    "battalion",
    "formation",
];
/// Parts of a unit's strength, which are added up where no column gives the whole.
const ARMS: [&str; 6] = [
    "bayonets",
    "sabres",
    "sabers",
    "gunners",
    "officers",
    "otherranks",
];
/// The headings of columns that are exported for people to read, and ignored on import, because
/// they are worked out from the others.
pub const DERIVED: [&str; 2] = ["Effective EDNA", "Club rating"];

/// The place of a formation column among the others: 0 for an army, and more for smaller ones. A
/// heading that is not known comes last.
pub fn echelon(heading: &str) -> usize {
    let key = heading_key(heading);
    ECHELONS
        .iter()
        .position(|echelon| *echelon == key)
        .unwrap_or(ECHELONS.len())
}

/// Whether a heading names one part of a unit's strength, such as its bayonets or sabres.
pub fn is_arm(heading: &str) -> bool {
    ARMS.contains(&heading_key(heading).as_str())
}

impl Role {
    /// Other headings for this role, the likeliest first.
    fn synonyms(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["unitname", "unit", "units", "designation", "title", "nom"],
            Self::Strength => &[
                "currentstrength",
                "men",
                "figures",
                "elements",
                "bases",
                "stands",
                "models",
                "effectives",
                "allranks",
                "totalstrength",
                "totalmen",
                "str",
                "size",
                "number",
            ],
            Self::Establishment => &[
                "fullstrength",
                "maxstrength",
                "paperstrength",
                "authorised",
                "authorized",
                "estab",
                "est",
                "max",
            ],
            Self::Side => &["faction", "allegiance"],
            Self::Formation => &["parent", "parentformation", "group"],
            Self::Path => &["path"],
            Self::Kind => &["type", "unittype", "trooptype", "arm"],
            Self::Commander => &[
                "commandername",
                "commandingofficer",
                "leader",
                "officer",
                "co",
            ],
            Self::Place => &["startsat", "startingplace", "location"],
            Self::Edna => &["baseedna"],
            Self::Days => &["daysincombat", "days"],
            Self::Stage => &["experience"],
            Self::Quality => &["troopquality", "grade", "class", "rating", "training"],
            Self::Count => &COUNTED_THINGS,
            Self::Notes => &[
                "note",
                "remarks",
                "comments",
                "comment",
                "description",
                "descr",
            ],
            Self::Honours => &["battlehonors", "honours", "honors"],
            Self::Ignored => &["ignore"],
            Self::Own => &["own"],
            _ => &[],
        }
    }

    /// Whether several columns can have this role. Their numbers are added up, and formations
    /// nested.
    pub fn allows_several_columns(self) -> bool {
        matches!(
            self,
            Self::Ignored
                | Self::Strength
                | Self::Establishment
                | Self::Formation
                | Self::Count
                | Self::Own
                | Self::Notes
        )
    }

    /// The role that a heading suggests, and how strongly: 0 is surest.
    pub fn suggested_by(heading: &str) -> Option<(Self, usize)> {
        let without_units = heading.split(['(', '[']).next().unwrap_or(heading);
        let key = heading_key(without_units);
        if ECHELONS.contains(&key.as_str())
            || key
                .strip_prefix("formation")
                .is_some_and(|level| level.parse::<u8>().is_ok())
        {
            return Some((Self::Formation, 0));
        }
        Self::VARIANTS
            .iter()
            .filter(|role| !matches!(role, Self::Ignored | Self::Own))
            .find_map(|&role| Some((role, role.rank_of(&key)?)))
    }

    /// How well a heading's key matches this role: 0 for the role's own name, and then 1, 2 and so
    /// on for its synonyms.
    fn rank_of(self, heading: &str) -> Option<usize> {
        if heading_key(&self.to_string()) == heading {
            return Some(0);
        }
        let index = self
            .synonyms()
            .iter()
            .position(|synonym| *synonym == heading)?;
        Some(index + 1)
    }

    /// Finds a role by the name that it is given on the command line.
    pub fn named(field: &str) -> Option<Self> {
        let field = heading_key(field);
        let is_variant_name = |role: &Self| heading_key(&format!("{role:?}")) == field;
        Self::VARIANTS
            .iter()
            .copied()
            .find(|role| is_variant_name(role) || role.rank_of(&field).is_some())
    }
}
