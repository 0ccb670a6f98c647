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

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Fact;
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{
    Audience, CampaignResult, Contact, Force, Frame, Goal, Landscape, Leg, Picture, Place, Point,
    Position, QueuedOrder, Route, ScheduledEvent, Session, Sighting, Subject,
};
use crate::campaign::{
    CharacterId, ContactId, Date, ForceId, OrderId, PlaceId, RouteId, SessionId, SideId, UnitId,
};
use crate::dice::Total;

use crate::rules::march_time::MarchTime;
use crate::rules::operations::{Country, Going};

/// Changes to the map that happened together, and make one entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapUpdate {
    pub changes: Vec<MapChange>,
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

/// Something that happened to one force.
///
/// An event that names an order does nothing once that order has been struck out. An event that
/// moves the force says where it then was, so the force ends up there even if an earlier entry is
/// corrected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ForceEvent {
    Renamed(String),
    PlayerSet(String),
    CommanderSet(Option<CharacterId>),
    /// The units joined this force, and left any other.
    UnitsJoined(Vec<UnitId>),
    UnitsLeft(Vec<UnitId>),
    /// The force ceased to exist. Its units joined the force `into`, or belong to none.
    BrokenUp {
        into: Option<ForceId>,
    },

    OrderGiven(QueuedOrder),
    OrderCancelled(QueuedOrder),
    /// The force takes up its first order, and acts on it from the day given.
    OrderBegun {
        order: OrderId,
        from: Date,
        activity: Activity,
    },
    /// The order was carried out, or gave way to the next.
    OrderEnded(OrderId),
    /// The order could not be carried out, for want of an open route.
    OrderAbandoned(QueuedOrder),
    /// A march has passed one of the places that it was to go through.
    WaypointPassed {
        order: OrderId,
        place: PlaceId,
    },

    /// The force began to march along a route.
    SetOut(Leg),
    Halted(Position),
    /// A correction left the force elsewhere, but it has since met the enemy here, and that stands.
    FoundInContact(Position),
    Arrived {
        place: PlaceId,
        from: PlaceId,
    },
    /// The force was put down somewhere, with no march.
    Placed {
        position: Position,
        came_from: Option<PlaceId>,
    },
    /// The force retreats to a place, and drops all its orders.
    FellBack(PlaceId),
    /// The force had to retreat but had no place to go to. It drops all its orders.
    GaveUpOrders(Position),
    /// The force surrendered. This changes nothing by itself, and the next entry takes its men
    /// away.
    Surrendered,
    LeftContact,

    AlertSet(bool),
    /// The day since which the force has been on alert in hostile country, or `None` when that
    /// ends.
    AlertSince(Option<Date>),
}

/// What a force does on taking up an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Activity {
    Marches,
    /// It is to march, and its commander threw to see whether he delays.
    CommanderThrew {
        commander: CharacterId,
        threw: Total,
        days_lost: u8,
    },
    Holds,
    Rests,
    /// It was to rest, but has no open route to a base.
    CannotRest,
    LiesInAmbush,
}

/// Something that happened to a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ContactEvent {
    /// The contact starts with nobody in it. Those who met join it in the same entry.
    Began {
        on: Date,
        attacker: SideId,
        #[serde(default, skip_serializing_if = "Not::not")]
        is_ambush: bool,
    },
    /// A side joined the contact. `force` is `None` in another side's view, which is not told of
    /// it.
    Joined {
        side: SideId,
        force: Option<ForceId>,
    },
    /// The contact was postponed, perhaps to a session.
    PutOff(Option<SessionId>),
    Withdrew(SideId),
    Ended,
}

/// Something that happened to a scheduled event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DueEvent {
    Planned,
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
            caption: None,
        }))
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

    /// Whether this fact is a battle that settles a contact, or a withdrawal from one.
    pub fn ends_a_contact(&self) -> bool {
        matches!(self, Self::Battle(battle) if battle.settles.is_some())
            || self.withdrawal().is_some()
    }

    /// Whether the fact has an aftermath: changes to the map that follow from it by rule, with no
    /// dice.
    pub fn has_an_aftermath(&self) -> bool {
        matches!(self, Self::Battle(battle) if battle.cuts.is_some()) || self.ends_a_contact()
    }

    /// Whether the fact tells what a side sees, or how the campaign ended. Both are worked out from
    /// the map with no dice, and neither shares a fact with other changes.
    pub fn is_a_sighting_or_verdict(&self) -> bool {
        matches!(
            self.map_changes().first(),
            Some(MapChange::Sighted(_) | MapChange::LostSight { .. } | MapChange::Verdict(_))
        )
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

impl ContactEvent {
    pub fn joined_by(force: &Force) -> Self {
        Self::Joined {
            side: force.side,
            force: Some(force.id),
        }
    }
}

impl ForceEvent {
    /// The map change for this event happening to a force.
    pub fn of(self, force: ForceId) -> MapChange {
        MapChange::Force { force, event: self }
    }

    /// Whether the event says where the force is.
    pub fn is_a_move(&self) -> bool {
        matches!(
            self,
            Self::SetOut(_)
                | Self::Halted(_)
                | Self::FoundInContact(_)
                | Self::Arrived { .. }
                | Self::Placed { .. }
                | Self::FellBack(_)
                | Self::GaveUpOrders(_)
        )
    }
}

impl MapChange {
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
            Self::Sighted(sighting) if let Subject::Report(id) = sighting.subject => Some(id),
            _ => None,
        }
    }
}
