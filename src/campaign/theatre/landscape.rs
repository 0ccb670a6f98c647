//! The land that lies under the campaign map's places and routes: its shape and scale, and its
//! coasts, rivers, woods and hills. It is only drawn. No rule reads it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Bounds, Point};

/// The shape and scale of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// Its height, if its width is 1,000. A picture's own shape takes the place of this.
    pub height: u16,
    /// The distance from its left edge to its right, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metres_across: Option<u32>,
    /// The coordinates of its edges, if it was imported with coordinates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            height: 640,
            metres_across: None,
            bounds: None,
        }
    }
}

/// What a feature of the landscape is. They are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FeatureKind {
    /// If a map has any land, all that lies outside it is sea.
    Land,
    Hills,
    Woods,
    /// A lake or a sea.
    Water,
    /// The only kind that is a line, and not an area.
    River,
}

/// One coast, river, wood or the like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub kind: FeatureKind,
    /// An area's outline and then the outlines of any holes in it, or the reaches of a river.
    pub lines: Vec<Vec<Point>>,
}

/// All the features of a map.
pub type Landscape = Arc<[Feature]>;
