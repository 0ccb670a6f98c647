//! One side's half of a DBM field, as that side sees it. A place is so many paces right of the
//! middle of the field, and so many back from the centre line. Deployment and the computer general
//! use it to treat both sides alike.

use glam::Vec2;

use crate::rules::Team;
use crate::rules::dbm::{FIELD_SIZE, Ground, Heading, Pose, Terrain};

/// Troops hold a hill with their front this share of the way from its top to its foot.
const DOWN_THE_SLOPE: f32 = 0.45;

/// The middle of the field, facing as one side does at the start.
#[derive(Clone, Copy)]
pub struct Half(Pose);

/// A hill, as one side sees it.
#[derive(Clone, Copy)]
pub struct Hill {
    /// How far right of the middle its top is.
    pub right: f32,
    pub half_width: f32,
    /// How far back from the centre line troops stand to be uphill of an attacker.
    pub forward_slope: f32,
}

impl Half {
    pub fn of(team: Team) -> Self {
        Self(Pose {
            front: FIELD_SIZE / 2.0,
            heading: Heading::from([0, Heading::HALF_TURN][team]),
        })
    }

    /// A pose that faces the enemy's edge.
    pub fn pose(self, right: f32, back: f32) -> Pose {
        self.0.shifted(right, -back)
    }

    pub fn paces_right(self, point: Vec2) -> f32 {
        self.0.to_local(point).x
    }

    /// How far behind the centre line a point is. It is negative in the enemy's half.
    pub fn paces_back(self, point: Vec2) -> f32 {
        -self.0.to_local(point).y
    }

    /// Every hill on the field.
    pub fn hills(self, ground: &Ground) -> impl Iterator<Item = Hill> {
        let hills = ground
            .0
            .iter()
            .filter(|feature| feature.terrain == Terrain::Hill);
        hills.map(move |hill| {
            let [corner, opposite] = hill.points();
            let top = corner.lerp(opposite, 0.5);
            let radii = (opposite - corner).abs() / 2.0;
            Hill {
                right: self.paces_right(top),
                half_width: radii.x,
                forward_slope: self.paces_back(top) - DOWN_THE_SLOPE * radii.y,
            }
        })
    }
}
