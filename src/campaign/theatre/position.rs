//! Where a force is on the campaign map: at a place, or part of the way along a route. The position
//! of a marching force at any hour follows from when it set out, so a day's march along one route
//! needs no journal entry.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Route;
use crate::campaign::{Date, PlaceId, RouteId};
use crate::rules::march_time::{MarchTime, TimeOfDay};
use crate::rules::operations::MarchTimes;

/// An hour of a campaign day. A campaign always stands at the evening of its date, so the next
/// marches are made on the day after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DayAndTime {
    pub day: Date,
    pub time: TimeOfDay,
}

impl DayAndTime {
    pub fn morning_after(date: Date) -> Self {
        Self {
            day: date.plus(1),
            time: TimeOfDay::MORNING,
        }
    }

    pub fn nightfall_on(day: Date) -> Self {
        Self {
            day,
            time: TimeOfDay::NIGHTFALL,
        }
    }

    /// The date of the evening before.
    pub fn eve(self) -> Date {
        self.day.plus(-1)
    }
}

/// Writes `16 Jun, 14:35`.
impl fmt::Display for DayAndTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.day.short(), self.time)
    }
}

/// How fast a force goes, and for how many hours in a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    pub times: MarchTimes,
    pub is_forced: bool,
}

impl Speed {
    /// The time at which the day's march ends.
    pub fn halts_at(self) -> TimeOfDay {
        TimeOfDay(hours_in_a_day(self.is_forced))
    }
}

fn hours_in_a_day(is_forced: bool) -> MarchTime {
    if is_forced {
        MarchTime::FORCED_DAY
    } else {
        MarchTime::DAY
    }
}

/// When a march along a route began, and how fast it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marching {
    /// The evening before its first day.
    pub since: Date,
    /// The time on its first day at which it began.
    #[serde(default)]
    pub start: TimeOfDay,
    /// The millionths of the route that it covers in an ordinary day's march.
    pub pace: u32,
    #[serde(rename = "forced", default, skip_serializing_if = "Not::not")]
    pub is_forced: bool,
}

impl Marching {
    /// The time that has been spent on the march by some hour.
    pub fn time_spent_by(self, when: DayAndTime) -> MarchTime {
        let day = hours_in_a_day(self.is_forced);
        let Ok(whole_days) = u32::try_from(when.day.days_since(self.since) - 1) else {
            return MarchTime::ZERO;
        };
        (day.share(whole_days, 1) + when.time.0.min(day)).saturating_sub(self.start.0)
    }
}

/// A position part of the way along a route, facing from one end to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    pub route: RouteId,
    pub from: PlaceId,
    pub to: PlaceId,
    /// How far along it is, in millionths of the route. For a force that is marching, this is where
    /// it started.
    pub done: u32,
    /// Set while the force is marching.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marching: Option<Marching>,
}

impl Leg {
    /// The value of `done` at the end of the route.
    pub const WHOLE: u32 = 1_000_000;

    /// The start of a route, at one of its ends.
    pub fn leaving(from: PlaceId, route: &Route) -> Self {
        Self {
            route: route.id,
            from,
            to: route.other_end(from),
            done: 0,
            marching: None,
        }
    }

    /// The same position, for a force that sets out from it at some hour.
    pub fn set_out(self, route: &Route, speed: Speed, when: DayAndTime) -> Self {
        let time = route.time_from(self.from, speed.times);
        let marching = Marching {
            since: when.eve(),
            start: when.time,
            pace: (Self::WHOLE * MarchTime::DAY.0).div_ceil(time.0),
            is_forced: speed.is_forced,
        };
        Self {
            marching: Some(marching),
            ..self
        }
    }

    /// How far along the route the force is at some hour.
    pub fn done_at(&self, when: DayAndTime) -> u32 {
        let marched = self.marching.map_or(0, |marching| {
            let minutes = u64::from(marching.time_spent_by(when).0);
            u64::from(marching.pace) * minutes / u64::from(MarchTime::DAY.0)
        });
        (u64::from(self.done) + marched).min(Self::WHOLE.into()) as u32
    }

    /// How far along the route the force is on the evening of a date.
    pub fn done_by(&self, date: Date) -> u32 {
        self.done_at(DayAndTime::nightfall_on(date))
    }

    /// When a marching force reaches the end of the route.
    pub fn arrival(&self) -> Option<DayAndTime> {
        let marching = self.marching?;
        let left = Self::WHOLE.saturating_sub(self.done);
        let needed = MarchTime::DAY
            .share(left, marching.pace)
            .max(MarchTime::MINUTE);
        let total = (marching.start.0 + needed).0;

        let day = hours_in_a_day(marching.is_forced).0;
        let whole_days = (total - 1) / day;
        Some(DayAndTime {
            day: marching.since.plus(whole_days.cast_signed() + 1),
            time: TimeOfDay(MarchTime(total - whole_days * day)),
        })
    }

    /// The position of the force if it stops at some hour.
    pub fn halted_at(self, when: DayAndTime) -> Self {
        Self {
            done: self.done_at(when),
            marching: None,
            ..self
        }
    }

    /// A halted position, facing the other way.
    pub fn turned_about(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            done: Self::WHOLE.saturating_sub(self.done),
            marching: None,
            ..self
        }
    }

    /// A halted position, facing away from one end of the route.
    pub fn facing_from(self, end: PlaceId) -> Self {
        if self.from == end {
            self
        } else {
            self.turned_about()
        }
    }

    /// The time that it takes from here to the end that it faces.
    pub fn time_left(&self, route: &Route, times: MarchTimes) -> MarchTime {
        let left = Self::WHOLE.saturating_sub(self.done);
        route.time_from(self.from, times).share(left, Self::WHOLE)
    }

    /// A halted position so much marching farther on, or at the end of the route if that is nearer.
    pub fn after(self, marched: MarchTime, route: &Route, times: MarchTimes) -> Position {
        if marched >= self.time_left(route, times) {
            return Position::At(self.to);
        }
        let whole_time = route.time_from(self.from, times);
        let distance = u64::from(Self::WHOLE) * u64::from(marched.0) / u64::from(whole_time.0);
        Position::Road(Self {
            done: self.done + distance as u32,
            marching: None,
            ..self
        })
    }
}

/// Where a force is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    /// Off the map, or in a campaign that has none.
    #[default]
    Away,
    At(PlaceId),
    Road(Leg),
}

impl Position {
    /// The place, or both ends of the road.
    pub fn places(self) -> impl Iterator<Item = PlaceId> {
        let places = match self {
            Self::Away => [None, None],
            Self::At(place) => [Some(place), None],
            Self::Road(leg) => [Some(leg.from), Some(leg.to)],
        };
        places.into_iter().flatten()
    }

    pub fn place(self) -> Option<PlaceId> {
        match self {
            Self::At(place) => Some(place),
            Self::Away | Self::Road(_) => None,
        }
    }

    pub fn leg(self) -> Option<Leg> {
        match self {
            Self::Road(leg) => Some(leg),
            Self::Away | Self::At(_) => None,
        }
    }

    /// The place that a force is at, or is facing.
    pub fn heading(self) -> Option<PlaceId> {
        self.places().last()
    }

    pub fn is_marching(self) -> bool {
        self.leg().is_some_and(|leg| leg.marching.is_some())
    }

    /// The position of the force if it stops marching at some hour.
    pub fn halted_at(self, when: DayAndTime) -> Self {
        self.leg()
            .map_or(self, |leg| Self::Road(leg.halted_at(when)))
    }

    /// The position of the force if it stops marching on the evening of a date.
    pub fn halted(self, date: Date) -> Self {
        self.halted_at(DayAndTime::nightfall_on(date))
    }
}
