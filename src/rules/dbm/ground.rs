//! The battlefield of a DBM game and its terrain: hills, rough ground, woods and roads. Distances
//! are in paces from the top left corner. The going is how hard the ground is to cross.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Base, FRONTAGE, Going, Pose};
use crate::dice::Roller;
use crate::rules::segment::nearest_on;

/// The width and depth of the field in paces. It is a table of six feet by four, for 15 mm figures.
pub const FIELD_SIZE: Vec2 = Vec2::new(3_600.0, 2_400.0);
pub const MAX_FEATURES: usize = 24;

/// A kind of terrain feature.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    Hill,
    Rough,
    Wood,
    Road,
}

/// A piece of terrain: a road between two points, or an oval that fills the box with those corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub terrain: Terrain,
    pub ends: [[i16; 2]; 2],
}

impl Feature {
    /// A feature between two points, which are first brought within the field.
    pub fn between(terrain: Terrain, ends: [Vec2; 2]) -> Self {
        Self {
            terrain,
            ends: ends.map(|end| {
                end.clamp(Vec2::ZERO, FIELD_SIZE)
                    .to_array()
                    .map(|coordinate| coordinate as i16)
            }),
        }
    }

    /// The two ends as vectors.
    pub fn points(&self) -> [Vec2; 2] {
        self.ends.map(|end| Vec2::from(end.map(f32::from)))
    }

    /// How far inside the feature a point is: 1 at its middle, 0 at its edge, and negative outside.
    pub fn depth_at(&self, point: Vec2) -> f32 {
        let [start, end] = self.points();
        if self.terrain == Terrain::Road {
            // A road is as wide as one element.
            let distance = nearest_on(start, end, point).distance(point);
            return 1.0 - distance / FRONTAGE * 2.0;
        }

        let centre = (start + end) / 2.0;
        let radii = ((end - start).abs() / 2.0).max(Vec2::ONE);
        1.0 - ((point - centre) / radii).length_squared()
    }
}

/// All the terrain on the field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ground(pub Vec<Feature>);

impl Ground {
    /// Random terrain: up to five areas, and a road one time in three. Only hills come near the
    /// middle of the field.
    pub fn generated(roller: &mut Roller) -> Self {
        const TERRAINS: [Terrain; 4] =
            [Terrain::Hill, Terrain::Hill, Terrain::Rough, Terrain::Wood];
        /// The least distance between the centres of two areas.
        const SPACING: f32 = 520.0;

        let mut between = |least: u32, most: u32| (least + roller.below(most - least + 1)) as f32;
        let mut features: Vec<Feature> = Vec::new();
        for _ in 0..between(2, 5) as usize {
            let terrain = TERRAINS[between(0, 3) as usize];
            let least_offset = if terrain == Terrain::Hill { 0 } else { 900 };
            let offset = between(least_offset, 1_600);
            let left_or_right = between(0, 1) * 2.0 - 1.0;
            let centre = Vec2::new(
                FIELD_SIZE.x / 2.0 + offset * left_or_right,
                between(500, 1_900),
            );
            let radii = Vec2::new(between(150, 320), between(120, 260));

            let is_clear_of = |other: &Feature| {
                let [start, end] = other.points();
                start.lerp(end, 0.5).distance(centre) > SPACING
            };
            if features.iter().all(is_clear_of) {
                features.push(Feature::between(terrain, [centre - radii, centre + radii]));
            }
        }

        let road_x = between(4, 40) * FRONTAGE + FRONTAGE / 2.0;
        if between(1, 3) == 1.0 {
            let ends = [Vec2::new(road_x, 0.0), Vec2::new(road_x, FIELD_SIZE.y)];
            features.push(Feature::between(Terrain::Road, ends));
        }
        Self(features)
    }

    /// The same terrain turned half round, so that the sides change ends.
    pub fn turned(&self) -> Self {
        Self(
            self.0
                .iter()
                .map(|feature| {
                    Feature::between(
                        feature.terrain,
                        feature.points().map(|end| FIELD_SIZE - end),
                    )
                })
                .collect(),
        )
    }

    /// The first two features, each also turned half round, so that neither side has the better
    /// ground.
    pub fn mirrored(mut self) -> Self {
        self.0.truncate(2);
        Self([self.turned().0, self.0].concat())
    }

    /// The worst going under the corners or the centre of a base.
    pub fn going(&self, base: &Base) -> Going {
        /// A base whose centre is this far outside a feature cannot touch it.
        const FAR_OUTSIDE: f32 = -3.0;

        let mut worst = Going::Good;
        for feature in &self.0 {
            let going = match feature.terrain {
                Terrain::Rough => Going::Rough,
                Terrain::Wood => Going::Difficult,
                Terrain::Hill | Terrain::Road => continue,
            };
            let is_inside = |point| feature.depth_at(point) > 0.0;
            if feature.depth_at(base.centre) > FAR_OUTSIDE
                && (base.corners().into_iter().any(is_inside) || is_inside(base.centre))
            {
                worst = worst.max(going);
            }
        }
        worst
    }

    /// The height of the ground, from 0 on the flat to 1 at the top of a hill.
    pub fn height(&self, point: Vec2) -> f32 {
        self.0
            .iter()
            .filter(|feature| feature.terrain == Terrain::Hill)
            .map(|hill| hill.depth_at(point))
            .fold(0.0, f32::max)
    }

    /// Which of two points is uphill of the other, if either is.
    pub fn uphill_of(&self, points: [Vec2; 2]) -> Option<usize> {
        /// The higher must be so by this share of a hill's height.
        const UPHILL_BY: f32 = 0.04;

        let heights = points.map(|point| self.height(point));
        [0, 1]
            .into_iter()
            .find(|&side| heights[side] > heights[1 - side] + UPHILL_BY)
    }

    /// Whether a wood, or the crest of a hill, lies between two points.
    pub fn blocks_sight(&self, from: Vec2, to: Vec2) -> bool {
        /// The line of sight is divided into so many parts, and tested between them.
        const PARTS: u8 = 12;

        let eye_level = self.height(from).max(self.height(to));
        let is_wooded = |point| {
            self.0
                .iter()
                .any(|wood| wood.terrain == Terrain::Wood && wood.depth_at(point) > 0.0)
        };
        (1..PARTS)
            .map(|part| from.lerp(to, f32::from(part) / f32::from(PARTS)))
            .any(|point| self.height(point) > eye_level || is_wooded(point))
    }

    /// Whether one road runs under both ends of a move.
    pub fn is_along_a_road(&self, from: Pose, to: Pose) -> bool {
        self.0.iter().any(|road| {
            road.terrain == Terrain::Road
                && [from, to]
                    .iter()
                    .all(|pose| road.depth_at(pose.front) > 0.0)
        })
    }
}
