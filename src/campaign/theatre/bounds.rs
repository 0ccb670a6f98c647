//! Ties a campaign map to the coordinates that it was imported in, so that places and coasts that
//! are imported later land in the right spots.
//!
//! Longitude and latitude are projected onto a plain grid, on which a degree of longitude has the
//! width that it has at the middle of the map. That is the equirectangular projection.

use glam::DVec2;
use serde::{Deserialize, Serialize};

const MILLION: f64 = 1e6;
const EARTH_RADIUS_KM: f64 = 6_371.0;

/// The blank border round what a map is fitted to, as a share of its longer side.
const MARGIN: f64 = 0.07;

/// The least and the greatest height of a fitted map, as a share of its width.
const SHAPES: [f64; 2] = [0.45, 0.8];

/// What a pair of coordinates measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Coordinates {
    /// Degrees of longitude to the east, and of latitude to the north.
    Degrees,
    /// X to the right and Y downward, in any unit.
    Grid,
}

impl Coordinates {
    /// The straight distance between two positions: in kilometres over the globe for degrees, and
    /// otherwise in the grid's own unit.
    pub fn distance(self, from: DVec2, to: DVec2) -> f64 {
        if self == Self::Grid {
            return from.distance(to);
        }

        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let narrowing = from.y.to_radians().cos() * to.y.to_radians().cos();
        let chord = haversine(to.y - from.y) + narrowing * haversine(to.x - from.x);
        2.0 * EARTH_RADIUS_KM * chord.clamp(0.0, 1.0).sqrt().asin()
    }

    /// The length of one step in X at some Y, as a share of one step in Y.
    fn narrowing(self, y: f64) -> f64 {
        match self {
            Self::Degrees => y.to_radians().cos().max(0.05),
            Self::Grid => 1.0,
        }
    }
}

/// The coordinates of a map's edges, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    pub coordinates: Coordinates,
    pub least: [i64; 2],
    /// On a map that crosses the 180th meridian, the longitude here is over 180 degrees.
    pub greatest: [i64; 2],
}

/// The least and the greatest coordinates among some positions. `None` if there are none.
pub fn corners(positions: impl Iterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    positions
        .map(|position| [position; 2])
        .reduce(|[least, greatest], [next, _]| [least.min(next), greatest.max(next)])
}

impl Bounds {
    pub fn between(coordinates: Coordinates, least: DVec2, greatest: DVec2) -> Self {
        let millionths = |corner: DVec2| (corner * MILLION).round().as_i64vec2().to_array();
        Self {
            coordinates,
            least: millionths(least),
            greatest: millionths(greatest),
        }
    }

    /// Bounds that hold some positions with a margin. `shape` is the height that the map must have,
    /// as a share of its width, if that is fixed. `None` if there are no positions.
    pub fn around(
        coordinates: Coordinates,
        positions: &[DVec2],
        shape: Option<f64>,
    ) -> Option<Self> {
        let [mut least, mut greatest] = corners(positions.iter().copied())?;
        if coordinates == Coordinates::Degrees {
            let eastward = |position: &DVec2| DVec2::new(position.x.rem_euclid(360.0), position.y);
            let [west, east] = corners(positions.iter().map(eastward))?;
            let spans_the_pacific = east.x - west.x < (greatest.x - least.x).min(180.0) - 1.0;
            if spans_the_pacific {
                least = west;
                greatest = east;
            }
        }

        let centre = least.lerp(greatest, 0.5);
        let stretch = DVec2::new(coordinates.narrowing(centre.y), 1.0);
        let mut size = (greatest - least) * stretch;
        if size.max_element() < 1e-3 {
            size = DVec2::ONE;
        }
        size += 2.0 * MARGIN * size.max_element();

        let [flattest, tallest] = shape.map_or(SHAPES, |shape| [shape; 2]);
        let size = size.max(DVec2::new(size.y / tallest, size.x * flattest));
        let half = size / stretch / 2.0;
        Some(Self::between(coordinates, centre - half, centre + half))
    }

    fn origin(&self) -> DVec2 {
        DVec2::from_array(self.least.map(|millionths| millionths as f64)) / MILLION
    }

    /// The map's width and height, in its coordinates.
    pub fn size(&self) -> DVec2 {
        let greatest = DVec2::from_array(self.greatest.map(|millionths| millionths as f64));
        (greatest / MILLION - self.origin()).max(DVec2::splat(1.0 / MILLION))
    }

    /// The map's width on the ground, in the unit of its Y.
    fn true_width(&self) -> f64 {
        let middle = self.origin().y + self.size().y / 2.0;
        self.size().x * self.coordinates.narrowing(middle)
    }

    /// The map's height, as a share of its width.
    pub fn shape(&self) -> f64 {
        self.size().y / self.true_width()
    }

    /// The distance across the middle of the map. `None` for a grid, whose unit is not known.
    pub fn metres_across(&self) -> Option<u32> {
        let metres = self.true_width().to_radians() * EARTH_RADIUS_KM * 1_000.0;
        (self.coordinates == Coordinates::Degrees).then_some(metres.round() as u32)
    }

    /// Latitude counts upward, and a map's points downward.
    fn flipped(&self, share: DVec2) -> DVec2 {
        match self.coordinates {
            Coordinates::Degrees => DVec2::new(share.x, 1.0 - share.y),
            Coordinates::Grid => share,
        }
    }

    /// How far across and down the map a position is. Each is from 0 to 1 if it is on the map.
    pub fn share_of(&self, position: DVec2) -> DVec2 {
        self.flipped((position - self.origin()) / self.size())
    }

    /// The same, but going round the globe by whichever way comes nearer to the map.
    pub fn nearest_share_of(&self, mut position: DVec2) -> DVec2 {
        if self.coordinates == Coordinates::Degrees {
            let middle = self.origin().x + self.size().x / 2.0;
            position.x -= ((position.x - middle) / 360.0).round() * 360.0;
        }
        self.share_of(position)
    }

    /// The position that is so far across and down the map.
    pub fn position_at(&self, share: DVec2) -> DVec2 {
        self.origin() + self.flipped(share) * self.size()
    }
}
