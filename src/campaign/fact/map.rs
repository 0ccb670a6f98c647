//! Facts about the map, the forces on it, and the sessions of play.
//!
//! Each is the smallest change that makes sense by itself, so that striking one out takes back only
//! what it did. A whole force or place is held only by the change that creates it. None holds a
//! sentence, since `story` makes the words when they are shown.
//!
//! A *force* is a body of units that moves as one. A *contact* is a meeting of hostile forces that
//! has yet to be settled.
//!
//! These types are saved in campaign files, so a variant's stored name must not change once it has
//! been released. See `docs/file-formats.md`.

use serde::{Deserialize, Serialize};

use super::courier::{CourierChange, RiderEvent};
use super::{ContactEvent, Fact, ForceEvent, SiegeEvent};
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{
    Audience, CampaignResult, Contact, Force, Frame, Goal, Landscape, Picture, Place, Point,
    Position, QueuedOrder, Route, ScheduledEvent, Session, Siege, Sighting, SightingRuling,
    Subject,
};
use crate::campaign::{ContactId, Date, ForceId, PlaceId, RiderId, RouteId, SessionId, SideId};
use crate::rules::march_time::{MarchTime, TimeOfDay};
use crate::rules::operations::{Country, Going};

/// Changes to the map that happened together, and make one entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapUpdate {
    pub changes: Vec<MapChange>,
    /// The hour, for what happened in the course of a day's marching.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<TimeOfDay>,
    /// The sentence that came with the entry, if it was read from a file in format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caption: Option<Caption>,
}

/// A stored sentence, and who may read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caption {
    pub text: String,
    #[serde(rename = "told")]
    pub audience: Audience,
}

/// One change to the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum MapChange {
    PictureSet(Option<Picture>),
    FrameSet(Frame),
    LandscapeSet(Landscape),

    PlaceAdded(Place),
    PlaceChanged {
        place: PlaceId,
        detail: PlaceDetail,
    },
    /// A side won the place in battle, or stood in it unopposed.
    PlaceTaken {
        place: PlaceId,
        side: SideId,
        /// The sides that do not hear of it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        unaware: Vec<SideId>,
    },
    /// The side `by` came near enough to find that a place had changed hands.
    OwnerLearned {
        by: SideId,
        place: PlaceId,
        owner: SideId,
    },
    Siege {
        siege: Siege,
        event: SiegeEvent,
    },
    /// A place was removed, with all its routes.
    PlaceRemoved(PlaceId),

    RouteAdded(Route),
    RouteChanged {
        route: RouteId,
        detail: RouteDetail,
    },
    RouteCut {
        route: RouteId,
        is_cut: bool,
    },
    RouteRemoved(RouteId),

    /// A force was formed. Its units leave any other force.
    ForceFormed(Force),
    Force {
        force: ForceId,
        event: ForceEvent,
    },
    Contact {
        contact: ContactId,
        site: Position,
        event: ContactEvent,
    },

    /// A side saw another side's force, or was told of one.
    Sighted(Sighting),
    LostSight {
        by: SideId,
        subject: Subject,
        last_seen: Date,
    },
    /// The umpire took a sighting off a side's map.
    SightingDropped(Sighting),
    /// The umpire ruled on what the side `by` is told of a force, or with `None` lifted his ruling.
    SightingRuled {
        by: SideId,
        force: ForceId,
        ruling: Option<SightingRuling>,
    },

    SessionPlanned(Session),
    SessionChanged {
        session: SessionId,
        detail: SessionDetail,
    },
    SessionRemoved(SessionId),
    /// Something happened to a scheduled event.
    Due {
        due: ScheduledEvent,
        event: DueEvent,
    },

    Alliance {
        sides: [SideId; 2],
        are_allied: bool,
    },
    /// A side won victory points in battle.
    PointsWon {
        side: SideId,
        points: i16,
    },
    /// The umpire gave a side victory points, or took some away.
    PointsAwarded {
        side: SideId,
        points: i16,
    },
    PrisonersTaken {
        side: SideId,
        men: Headcount,
    },
    /// The way to win was set. This reopens a campaign that had ended.
    GoalSet(Goal),
    /// The campaign ended.
    Verdict(CampaignResult),
    Courier(Box<CourierChange>),
}

/// A new value for one field of a `Place`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlaceDetail {
    Name(String),
    At(Point),
    Country(Country),
    Owner(Option<SideId>),
    Points(u16),
    Base(bool),
    Code(String),
}

/// A new value for one field of a `Route`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RouteDetail {
    Ends([PlaceId; 2]),
    Length(MarchTime),
    LengthBack(Option<MarchTime>),
    Going(Going),
}

/// A new value for one field of a `Session`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SessionDetail {
    Name(String),
    /// The real date of the game night.
    Night(Date),
    /// The first and last campaign days that it covers.
    Span([Date; 2]),
    Players(Vec<String>),
    Battles(Vec<String>),
    Notes(String),
    Played(bool),
}

/// Something that happened to a scheduled event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DueEvent {
    Planned,
    Changed,
    Cancelled,
    /// Replacements are waiting for an open route.
    HeldUp,
    Arrived,
    /// The force that it was for has been broken up.
    Lapsed,
}

impl Fact {
    /// The fact for changes to the map that happen together.
    pub fn map(changes: impl IntoIterator<Item = MapChange>) -> Self {
        Self::Map(Box::new(MapUpdate {
            changes: changes.into_iter().collect(),
            at: None,
            caption: None,
        }))
    }

    /// The fact for changes that happen together at some hour of a day's marching.
    pub fn map_at(time: TimeOfDay, changes: impl IntoIterator<Item = MapChange>) -> Self {
        Self::Map(Box::new(MapUpdate {
            changes: changes.into_iter().collect(),
            at: Some(time),
            caption: None,
        }))
    }

    /// The hour at which it happened, if it was in the course of a day's marching.
    pub fn time(&self) -> Option<TimeOfDay> {
        match self {
            Self::Map(update) => update.at,
            _ => None,
        }
    }

    /// The contact and the side, if this fact is a side's withdrawal from one. The command
    /// to withdraw makes a fact with only that change.
    pub fn withdrawal(&self) -> Option<(ContactId, SideId)> {
        match *self.map_changes().first()? {
            MapChange::Contact {
                contact,
                event: ContactEvent::Withdrew(side),
                ..
            } => Some((contact, side)),
            _ => None,
        }
    }

    /// The contact, if this fact is a battle that settles one or a withdrawal from one.
    pub fn contact_ended(&self) -> Option<ContactId> {
        match self {
            Self::Battle(battle) => battle.settles.as_ref().map(|settlement| settlement.contact),
            _ => self.withdrawal().map(|(contact, _)| contact),
        }
    }

    pub fn ends_a_contact(&self) -> bool {
        self.contact_ended().is_some()
    }

    /// Whether the fact has an aftermath: changes to the map that follow from it by rule, with no
    /// dice.
    pub fn has_an_aftermath(&self) -> bool {
        matches!(self, Self::Battle(battle) if battle.cuts.is_some()) || self.ends_a_contact()
    }

    /// Whether the fact tells what a side sees, or how the campaign ended. Both are worked out from
    /// the map with no dice, and neither shares a fact with other changes. What forces see when
    /// they meet on the march is not counted.
    pub fn is_a_sighting_or_verdict(&self) -> bool {
        let Some(first) = self.map_changes().first().filter(|_| self.time().is_none()) else {
            return false;
        };
        matches!(
            first,
            MapChange::Sighted(_)
                | MapChange::OwnerLearned { .. }
                | MapChange::LostSight { .. }
                | MapChange::Verdict(_)
        ) || matches!(first.of_couriers(), Some(CourierChange::Observed { .. }))
    }

    /// What this fact says happened to forces, each with its force.
    pub fn force_events(&self) -> impl Iterator<Item = (ForceId, &ForceEvent)> {
        self.map_changes().iter().filter_map(|change| match change {
            MapChange::Force { force, event } => Some((*force, event)),
            _ => None,
        })
    }

    /// The forces that this fact brings into a contact, each with where that is.
    pub fn forces_meeting(&self) -> impl Iterator<Item = (ForceId, Position)> {
        self.map_changes()
            .iter()
            .filter_map(|change| match *change {
                MapChange::Contact {
                    site,
                    event: ContactEvent::Joined { force, .. },
                    ..
                } => Some((force?, site)),
                _ => None,
            })
    }

    /// The force and the order, if this fact does no more than give an order. It may first end
    /// an open-ended order that the new one replaces.
    pub fn order_given(&self) -> Option<(ForceId, &QueuedOrder)> {
        match self.map_changes() {
            [
                MapChange::Force {
                    force,
                    event: ForceEvent::OrderGiven(order),
                },
            ]
            | [
                MapChange::Force {
                    event: ForceEvent::OrderEnded(_),
                    ..
                },
                MapChange::Force {
                    force,
                    event: ForceEvent::OrderGiven(order),
                },
            ] => Some((*force, order)),
            _ => None,
        }
    }

    /// The changes that this fact makes to the map, if any.
    pub fn map_changes(&self) -> &[MapChange] {
        match self {
            Self::Map(update) => &update.changes,
            _ => &[],
        }
    }
}

impl Contact {
    /// The map change for an event of this contact.
    pub fn change(&self, event: ContactEvent) -> MapChange {
        MapChange::Contact {
            contact: self.id,
            site: self.site,
            event,
        }
    }
}

impl ForceEvent {
    /// The map change for this event happening to a force.
    pub fn of(self, force: ForceId) -> MapChange {
        MapChange::Force { force, event: self }
    }
}

impl RiderEvent {
    /// The map change for this event befalling a rider.
    pub fn of(self, rider: RiderId) -> MapChange {
        CourierChange::Rider { rider, event: self }.into()
    }
}

impl From<CourierChange> for MapChange {
    fn from(change: CourierChange) -> Self {
        Self::Courier(Box::new(change))
    }
}

impl MapChange {
    /// The change to the riders or to the players' beliefs, if it is one.
    pub fn of_couriers(&self) -> Option<&CourierChange> {
        match self {
            Self::Courier(change) => Some(change),
            _ => None,
        }
    }

    /// The id of whatever the change creates, if anything.
    pub(in crate::campaign) fn new_id(&self) -> Option<u32> {
        match self {
            Self::PlaceAdded(place) => Some(place.id.0),
            Self::RouteAdded(route) => Some(route.id.0),
            Self::ForceFormed(force) => Some(force.id.0),
            Self::Force {
                event: ForceEvent::OrderGiven(order),
                ..
            } => Some(order.id.0),
            Self::Contact { contact, .. } => Some(contact.0),
            Self::SessionPlanned(session) => Some(session.id.0),
            Self::Due { due, .. } => Some(due.id.0),
            Self::Courier(change) if let CourierChange::Sent(rider) = &**change => Some(rider.id.0),
            Self::Sighted(sighting) if let Subject::Report(id) = sighting.subject => Some(id),
            _ => None,
        }
    }
}
