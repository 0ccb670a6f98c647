//! The meanings that a column can have in a table of places or of routes, and the headings that
//! suggest each.

use strum::VariantArray;

use crate::import::table::heading_key;
use crate::text::folded;

/// What the rows of a table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum TableKind {
    Places,
    Routes,
    #[strum(to_string = "Leave out")]
    LeftOut,
}

/// What a column means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Role {
    #[strum(to_string = "Leave out")]
    Ignored,
    Name,
    /// What a table of routes calls the place.
    Id,
    Longitude,
    Latitude,
    X,
    #[strum(to_string = "Y, downward")]
    Y,
    #[strum(to_string = "Y, upward")]
    Northing,
    Owner,
    #[strum(to_string = "Victory points")]
    Points,
    Base,
    Ground,
    From,
    To,
    Days,
    Hours,
    Miles,
    Km,
    /// A length with its unit in each cell, as in `14 km`.
    #[strum(to_string = "Length with its unit")]
    Length,
    #[strum(to_string = "Days back")]
    DaysBack,
    Going,
}

impl TableKind {
    /// The roles that the columns of such a table can have.
    pub fn roles(self) -> &'static [Role] {
        use Role::*;
        match self {
            Self::Places => &[
                Ignored, Name, Id, Longitude, Latitude, X, Y, Northing, Owner, Points, Base, Ground,
            ],
            Self::Routes => &[
                Ignored, From, To, Days, Hours, Miles, Km, Length, DaysBack, Going,
            ],
            Self::LeftOut => &[Ignored],
        }
    }

    /// The role that a heading suggests in such a table, and how strongly: 0 is surest.
    pub fn role_suggested_by(self, heading: &str) -> Option<(Role, usize)> {
        let without_units = heading.split(['(', '[']).next().unwrap_or(heading);
        let by_heading = |key: String| {
            self.roles().iter().find_map(|&role| {
                let rank = role.headings().split(' ').position(|known| known == key)?;
                (!key.is_empty()).then_some((role, rank))
            })
        };

        let suggestion =
            by_heading(heading_key(heading)).or_else(|| by_heading(heading_key(without_units)));
        match (self, suggestion) {
            (Self::Routes, None | Some((Role::Length, _))) => unit_in(heading).or(suggestion),
            _ => suggestion,
        }
    }
}

/// The unit of length that is a word of a heading, as in `Distance (km)` or `travel_hours`.
fn unit_in(heading: &str) -> Option<(Role, usize)> {
    const AFTER_PLAIN_HEADINGS: usize = 20;

    let heading = folded(heading);
    let words: Vec<&str> = heading.split(|c: char| !c.is_alphanumeric()).collect();
    let is_named = |role: &Role| role.headings().split(' ').any(|unit| words.contains(&unit));
    let mut units = [Role::Days, Role::Hours, Role::Miles, Role::Km]
        .into_iter()
        .filter(is_named);

    // A heading such as “km per day” or “days back” is not the length of the route.
    let is_something_else = ["per", "back", "return"]
        .iter()
        .any(|word| words.contains(word));
    let unit = units
        .next()
        .filter(|_| units.next().is_none() && !is_something_else)?;
    Some((unit, AFTER_PLAIN_HEADINGS))
}

impl Role {
    /// The headings for this role as `heading_key` writes them, the likeliest first.
    fn headings(self) -> &'static str {
        match self {
            Self::Ignored => "",
            Self::Name => {
                "name placename place label town city settlement location title places nom"
            }
            Self::Id => "id placeid nodeid code key ref",
            Self::Longitude => "longitude lon lng long",
            Self::Latitude => "latitude lat",
            Self::X => "x easting eastings",
            Self::Y => "y",
            Self::Northing => "northing northings",
            Self::Owner => "owner heldby side controller control faction",
            Self::Points => "points victorypoints vp vps",
            Self::Base => "base isbase supplybase depot supply",
            Self::Ground => "ground terrain country type kind",
            Self::From => "from source origin start fromid sourceid fromplace place1",
            Self::To => "to target destination end toid targetid toplace place2",
            Self::Days => "days day",
            Self::Hours => "hours hrs hr h hour",
            Self::Miles => "miles mi mile",
            Self::Km => "km kilometres kilometers kms",
            Self::Length => "length distance time duration march",
            Self::DaysBack => "daysback returndays",
            Self::Going => "going surface roadtype routetype mode type kind terrain",
        }
    }

    /// Whether two roles cannot stand in one table, since they give the same thing.
    pub(super) fn is_a_rival_of(self, other: Self) -> bool {
        let axis = |role| match role {
            Self::Longitude | Self::X => Some(0),
            Self::Latitude | Self::Y | Self::Northing => Some(1),
            _ => None,
        };
        self == other || (axis(self).is_some() && axis(self) == axis(other))
    }

    /// The role's name on the command line.
    pub fn key(self) -> &'static str {
        match self {
            Self::Ignored => "ignore",
            _ => self.headings().split(' ').next().unwrap_or_default(),
        }
    }

    /// Finds a role by that name.
    pub fn named(field: &str) -> Option<Self> {
        let field = heading_key(field);
        Self::VARIANTS
            .iter()
            .copied()
            .find(|role| role.key() == field)
    }
}
