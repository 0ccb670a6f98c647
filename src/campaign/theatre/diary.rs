//! The campaign's diary: the club's sessions of play, the events that are scheduled for later
//! campaign days, and how the campaign is won.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Audience;
use crate::campaign::{Date, DueId, ForceId, PlaceId, RouteId, SessionId, SideId};
use crate::rules::experience::Strength;

/// One evening of play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Session {
    pub id: SessionId,
    pub name: String,
    /// Its date in the real calendar, by which sessions are ordered.
    pub night: Date,
    /// The first and last campaign days that it covers.
    pub span: [Date; 2],
    #[serde(default)]
    pub players: Vec<String>,
    /// The battles that are planned for it. Only the umpire sees these and the notes.
    #[serde(default)]
    pub battles: Vec<String>,
    #[serde(default)]
    pub notes: String,
    #[serde(rename = "played", default, skip_serializing_if = "Not::not")]
    pub is_played: bool,
}

/// What happens when a scheduled event falls due.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ScheduledAction {
    /// A force comes into play at a place. With `None`, it has no place on the map.
    Reinforcements { force: ForceId, at: Option<PlaceId> },
    /// A force gets this many replacements in all or, with `None`, enough to fill every unit.
    Replacements {
        force: ForceId,
        men: Option<Strength>,
    },
    /// Something that the umpire has written, which is `told` to some sides. It may cut a route or
    /// open one again.
    Event {
        text: String,
        told: Audience,
        cuts: Option<Cut>,
    },
}

/// The cutting or reopening of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    pub route: RouteId,
    /// Whether the route is cut. Otherwise it is opened again.
    pub cut: bool,
}

impl ScheduledAction {
    pub fn is_replacements(&self) -> bool {
        matches!(self, Self::Replacements { .. })
    }

    /// The force that it is for, if any.
    pub fn force(&self) -> Option<ForceId> {
        match *self {
            Self::Reinforcements { force, .. } | Self::Replacements { force, .. } => Some(force),
            Self::Event { .. } => None,
        }
    }
}

/// Something that is to happen on a later day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScheduledEvent {
    pub id: DueId,
    pub on: Date,
    #[serde(rename = "what")]
    pub action: ScheduledAction,
}

/// A way to win: this side wins by holding this place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Capture {
    pub side: SideId,
    pub place: PlaceId,
}

/// The ways in which the campaign can be won. Whichever comes first ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    /// A side wins on reaching this many victory points.
    pub points: Option<u16>,
    /// On this day, the side with most points wins.
    pub last_day: Option<Date>,
    pub capture: Option<Capture>,
    /// Whether a side wins once no hostile force is left.
    pub last_standing: bool,
}

impl Goal {
    /// The place whose capture wins the campaign, if there is one.
    pub fn decisive_place(&self) -> Option<PlaceId> {
        self.capture.map(|capture| capture.place)
    }
}

/// How the campaign ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignResult {
    /// `None` for a draw.
    pub winner: Option<SideId>,
    pub reason: ResultReason,
}

/// Which of the goals ended the campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ResultReason {
    Capture(PlaceId),
    LastStanding,
    /// The points were reached, or the last day came. This is the highest score.
    Points(i32),
    /// The sentence that a campaign file from the first release holds instead of a reason.
    Written(String),
}
