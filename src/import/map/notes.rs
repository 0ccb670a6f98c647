//! The faults that stop the import of a map, and the remarks that do not. Each says where it was
//! found.

use std::collections::HashSet;
use std::fmt;

use super::role::Role;
use crate::campaign::theatre::{MAX_PLACES, MAX_ROUTES, Route};
use crate::import::limits::{MAX_LANDSCAPE_POINTS, MAX_NEW_SIDES};
use crate::import::place_finder::PlaceError;
use crate::rules::operations::Going;
use crate::text::counted;

/// The most faults, and the most remarks, that are kept.
const MOST_NOTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("no column is read as “{0}”")]
    Unmapped(Role),
    #[error("there are no rows below the headings")]
    NoRows,
    #[error("{heading}: {reason}")]
    Cell { heading: String, reason: String },
    #[error(
        "it has more cells than the headings do; put quotation marks round any text, or any \
         number with a decimal comma, that holds the separator"
    )]
    TooManyCells,
    #[error("it has no name")]
    Nameless,
    #[error("it does not name both ends of the route")]
    MissingEnd,
    #[error("it has only one of its two coordinates")]
    HalfAPosition,
    #[error("the id “{0}” is used twice")]
    RepeatedCode(String),
    #[error("the numbers under “{0}” have no unit")]
    NoUnit(String),
    #[error(
        "the commas under “{0}” could mark thousands or decimals; write the decimals with a \
         point, or leave out the commas"
    )]
    AmbiguousCommas(String),
    #[error("“{word}” under “{heading}” is not understood")]
    UnknownWord { heading: String, word: String },
    #[error(transparent)]
    Place(#[from] PlaceError),
    #[error("“{0}” is not a length")]
    NotALength(String),
    #[error("a route cannot join {0} to itself")]
    Loop(String),
    #[error("the route takes more than the limit of {} days", Route::MAX_DAYS)]
    TooLong,
    #[error(
        "some places have longitude and latitude, and others X and Y; a map takes one or the other"
    )]
    MixedCoordinates,
    #[error(
        "the map’s places have no longitude and latitude, so this cannot be put in the right \
         spot; import those first"
    )]
    NotOnTheGlobe,
    #[error("the map would have more than the limit of {MAX_PLACES} places")]
    TooManyPlaces,
    #[error("the map would have more than the limit of {MAX_ROUTES} routes")]
    TooManyRoutes,
    #[error("its owners would add more than the limit of {MAX_NEW_SIDES} sides")]
    TooManySides,
    #[error(
        "the landscape would have more than the limit of {MAX_LANDSCAPE_POINTS} points; replace \
         the map’s landscape instead of adding to it"
    )]
    TooMuchLandscape,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Remark {
    #[error("the text is not UTF-8, and was read as {0}; check any accents")]
    Encoding(&'static str),
    #[error("left out: {0}")]
    LeftOut(String),
    #[error("the sheet “{0}” is left out")]
    SheetLeftOut(String),
    #[error("this row holds no place or route, and is left out")]
    RowLeftOut,
    #[error("“{0}” and “{1}” are read as longitude and latitude")]
    ReadAsDegrees(String, String),
    #[error("X and Y are read as pixels of the map’s picture, which is {0} by {1}")]
    ReadAsPixels(u16, u16),
    #[error("these are read as: {0}")]
    Shapes(String),
    #[error("new sides: {0}")]
    NewSides(String),
    #[error("{0} has been taken in play, and stays with its conqueror")]
    Conquered(String),
    #[error("{count} places are called “{name}”, so other tables must name them by their ids")]
    Namesakes { name: String, count: usize },
    #[error("{} made from the ends of the routes", counted_are(*.0, "place"))]
    PlacesFromRoutes(usize),
    #[error("{} made where lines end far from any place", counted_are(*.0, "junction"))]
    Junctions(usize),
    #[error(
        "{} laid out from the routes, having no coordinates; drag any that look wrong",
        counted_are(*.0, "place")
    )]
    LaidOut(usize),
    #[error(
        "{} set out in rows, having no coordinates; they will be laid out when the routes come",
        counted_are(*.0, "place")
    )]
    InRows(usize),
    #[error(
        "the longitude and latitude of {names} look swapped, since all the routes from there go \
         far away; they are {}",
        if *is_mended { "put right" } else { "left so" }
    )]
    Swapped { names: String, is_mended: bool },
    #[error("the places are fitted to the shape of the map’s picture, but may not line up with it")]
    NotOnThePicture,
    #[error("{} given once in each direction", counted_are(*.0, "route"))]
    Paired(usize),
    #[error(
        "this changes a route on the map from “{0}” to “{1}”; to have both, give a row for each"
    )]
    GoingChanged(Going, Going),
    #[error("this route is given again with another length, and the shorter is taken")]
    Repeated,
    #[error("{} measured in a straight line", counted_are(*.0, "route"))]
    Measured(usize),
    #[error(
        "{} given no length, and the map has no scale, so a usual route takes {}",
        counted_are(*.0, "route"), .1
    )]
    NoScale(usize, String),
    #[error("this line does not join two different places, and is left out")]
    TooShort,
    #[error("the map is fitted again to hold all the places")]
    Refitted,
    #[error(
        "the landscape was cut to the old edges of the map; import it again in place of the old"
    )]
    LandscapeRefitted,
    #[error("{} left where drawn, having no coordinates of this kind", counted_are(*.0, "place"))]
    LeftWhereDrawn(usize),
    #[error("none of its landscape lies on the map")]
    OffTheMap,
    #[error("{} put at the places that the roster gave", counted_are(*.0, "force"))]
    Deployed(usize),
    #[error("{0} stays off the map: {1}")]
    NotDeployed(String, PlaceError),
}

/// Writes `1 place is` or `3 places are`.
fn counted_are(count: usize, noun: &str) -> String {
    format!(
        "{} {}",
        counted(count, noun),
        if count == 1 { "is" } else { "are" }
    )
}

/// Where in a file something is, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Line(usize),
    Feature(usize),
}

/// What a note is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The index of the part, or `None` for the import as a whole.
    pub part: Option<usize>,
    pub spot: Option<Spot>,
}

impl Origin {
    pub fn of_part(index: usize) -> Self {
        Self {
            part: Some(index),
            spot: None,
        }
    }

    pub fn at(self, spot: Spot) -> Self {
        Self {
            spot: Some(spot),
            ..self
        }
    }
}

/// A fault or a remark, and where it was found. It is displayed without the name of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note<T> {
    pub origin: Origin,
    pub what: T,
}

impl<T: fmt::Display> fmt::Display for Note<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin.spot {
            Some(Spot::Line(line)) => write!(f, "line {line}: {}", self.what),
            Some(Spot::Feature(number)) => write!(f, "feature {number}: {}", self.what),
            None => self.what.fmt(f),
        }
    }
}

/// Collects the notes of one import.
#[derive(Default)]
pub struct Notes {
    faults: Vec<Note<Fault>>,
    remarks: Vec<Note<Remark>>,
}

impl Notes {
    pub fn fault(&mut self, origin: Origin, what: Fault) {
        if !self.is_full() {
            self.faults.push(Note { origin, what });
        }
    }

    pub fn remark(&mut self, origin: Origin, what: Remark) {
        if self.remarks.len() < MOST_NOTES {
            self.remarks.push(Note { origin, what });
        }
    }

    /// Remarks on how many things were treated in some way, unless none was.
    pub fn remark_count(&mut self, count: usize, remark: fn(usize) -> Remark) {
        if count > 0 {
            self.remark(Origin::default(), remark(count));
        }
    }

    /// Whether there are so many faults that no more would be kept.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= MOST_NOTES
    }

    /// Whether any part has a fault, apart from those that these come from.
    pub fn has_faults_in_other_parts_than(&self, origins: impl Iterator<Item = Origin>) -> bool {
        let parts: HashSet<Option<usize>> = origins.map(|origin| origin.part).collect();
        self.faults
            .iter()
            .any(|fault| !parts.contains(&fault.origin.part))
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    pub fn finish(self) -> (Vec<Note<Fault>>, Vec<Note<Remark>>) {
        (self.faults, self.remarks)
    }
}
