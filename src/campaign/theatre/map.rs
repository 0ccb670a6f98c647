//! The campaign map: places, the routes between them, and the picture that is drawn beneath.

use std::fmt;
use std::ops::Not;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::campaign::{PlaceId, RouteId, SideId};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::{Country, Going, MarchTimes};

/// A point on the map, in ten-thousandths of its width and height. A picture of another size
/// therefore leaves the places in proportion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u16; 2]")]
pub struct Point(pub u16, pub u16);

impl TryFrom<[u16; 2]> for Point {
    type Error = &'static str;

    fn try_from([x, y]: [u16; 2]) -> Result<Self, Self::Error> {
        if f32::from(x.max(y)) <= Self::WHOLE {
            Ok(Self(x, y))
        } else {
            Err("a point on the map is from 0 to 10000 each way")
        }
    }
}

impl Point {
    const WHOLE: f32 = 10_000.0;

    /// The point at these coordinates on a map of this size.
    pub fn of(at: Vec2, extent: Vec2) -> Self {
        let share = (at / extent).clamp(Vec2::ZERO, Vec2::ONE) * Self::WHOLE;
        Self(share.x.round() as u16, share.y.round() as u16)
    }

    /// The point's coordinates on a map of this size.
    pub fn on(self, extent: Vec2) -> Vec2 {
        Vec2::new(self.0.into(), self.1.into()) / Self::WHOLE * extent
    }
}

/// A town or other spot at which forces can stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub id: PlaceId,
    pub name: String,
    pub at: Point,
    #[serde(default)]
    pub country: Country,
    #[serde(default)]
    pub owner: Option<SideId>,
    /// The victory points that it is worth to its owner.
    #[serde(default)]
    pub points: u16,
    /// Whether it supplies its owner and his allies.
    #[serde(rename = "base", default, skip_serializing_if = "Not::not")]
    pub is_base: bool,
    /// Its id in the table that it was imported from, by which a table of routes may name it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
}

impl Place {
    /// A place in open country that nobody owns. It gets its id when it is added to the map.
    pub fn new(name: impl Into<String>, at: Point) -> Self {
        Self {
            id: PlaceId(0),
            name: name.into(),
            at,
            country: Country::Open,
            owner: None,
            points: 0,
            is_base: false,
            code: String::new(),
        }
    }
}

/// A road or other way between two places, which can be used in both directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub id: RouteId,
    pub ends: [PlaceId; 2],
    /// The time that it would take men on foot if it were a road, or that a boat takes.
    #[serde(rename = "minutes")]
    pub length: MarchTime,
    /// Its length from the second end to the first, if that differs, as it does up a river.
    #[serde(
        rename = "minutes_back",
        default,
        skip_serializing_if = "Option::is_none"
    )]
    pub length_back: Option<MarchTime>,
    #[serde(default)]
    pub going: Going,
    /// Whether it is blocked, to both marches and supply.
    #[serde(rename = "cut", default, skip_serializing_if = "Not::not")]
    pub is_cut: bool,
}

impl Route {
    pub const MAX_DAYS: u16 = 365;
    pub const MAX_LENGTH: MarchTime = MarchTime::days(Self::MAX_DAYS as u32);

    /// A road of one day's march. It gets its id when it is added to the map.
    pub fn between(ends: [PlaceId; 2]) -> Self {
        Self {
            id: RouteId(0),
            ends,
            length: MarchTime::DAY,
            length_back: None,
            going: Going::Road,
            is_cut: false,
        }
    }

    pub fn other_end(&self, end: PlaceId) -> PlaceId {
        if end == self.ends[0] {
            self.ends[1]
        } else {
            self.ends[0]
        }
    }

    /// Its length for those who start from this end.
    pub fn length_from(&self, start: PlaceId) -> MarchTime {
        let back = self.length_back.filter(|_| start == self.ends[1]);
        back.unwrap_or(self.length)
    }

    /// The time that troops of some pace take over it, starting from this end.
    pub fn time_from(&self, start: PlaceId, times: MarchTimes) -> MarchTime {
        times.time(self.length_from(start), self.going)
    }
}

/// A JPEG that lies under the map.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    pub width: u16,
    pub height: u16,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub jpeg: Arc<[u8]>,
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Picture({} by {}, {} bytes)",
            self.width,
            self.height,
            self.jpeg.len()
        )
    }
}

fn to_base64<S: Serializer>(bytes: &Arc<[u8]>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&STANDARD.encode(bytes))
}

pub fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[u8]>, D::Error> {
    STANDARD
        .decode(String::deserialize(deserializer)?)
        .map(Arc::from)
        .map_err(serde::de::Error::custom)
}
