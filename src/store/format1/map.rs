//! The types in which format 1 stored facts about the map, with their conversions to the current
//! types (imported as `live`). They mirror released files, so their keys and variant names must
//! never change.

use std::sync::Arc;

use serde::Deserialize;

use crate::campaign::theatre::{self as live, Point};
use crate::campaign::{
    CharacterId, ContactId, Date, DueId, ForceId, PlaceId, RouteId, SessionId, SideId, UnitId,
};
use crate::rules::experience::Strength;
use crate::rules::march_time::{MarchTime, TimeOfDay};
use crate::rules::operations::{Country, Going};

/// One entry's changes to the map, with its caption (`what`) and the sides that are `told` of it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapUpdate {
    pub what: String,
    pub told: Audience,
    pub strokes: Vec<MapEdit>,
}

/// One change to the map. Points and prisoners are added to a total. Every other variant is a
/// snapshot of how a whole thing now stands, and one that starts with `No` removes the thing.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum MapEdit {
    Picture(Option<Picture>),
    Place(Place),
    Owner {
        place: PlaceId,
        side: Option<SideId>,
    },
    NoPlace(PlaceId),
    Route(Route),
    Cut {
        route: RouteId,
        cut: bool,
    },
    NoRoute(RouteId),
    Force(Force),
    Course {
        force: ForceId,
        #[serde(rename = "course")]
        status: ForceStatus,
    },
    NoForce(ForceId),
    Contact(Contact),
    Disengage(ForceId),
    NoContact(ContactId),
    Sighting(Sighting),
    NoSighting {
        by: SideId,
        subject: Subject,
    },
    Session(Session),
    NoSession(SessionId),
    Due(Due),
    NoDue(DueId),
    Alliance {
        sides: [SideId; 2],
        allied: bool,
    },
    Points {
        side: SideId,
        gained: i16,
    },
    Prisoners {
        side: SideId,
        taken: Strength,
    },
    Goal(Goal),
    Verdict(Verdict),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    All,
    Sides(Vec<SideId>),
}

impl From<Audience> for live::Audience {
    fn from(old: Audience) -> Self {
        match old {
            Audience::All => Self::All,
            Audience::Sides(sides) => Self::Sides(sides),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    width: u16,
    height: u16,
    #[serde(deserialize_with = "live::from_base64")]
    jpeg: Arc<[u8]>,
}

impl From<Picture> for live::Picture {
    fn from(old: Picture) -> Self {
        Self {
            width: old.width,
            height: old.height,
            jpeg: old.jpeg,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    id: PlaceId,
    name: String,
    at: Point,
    #[serde(default)]
    country: Country,
    #[serde(default)]
    owner: Option<SideId>,
    #[serde(default)]
    points: u16,
    #[serde(default)]
    base: bool,
}

impl From<Place> for live::Place {
    fn from(old: Place) -> Self {
        Self {
            id: old.id,
            name: old.name,
            at: old.at,
            country: old.country,
            owner: old.owner,
            points: old.points,
            is_base: old.base,
            code: String::new(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    id: RouteId,
    ends: [PlaceId; 2],
    days: u16,
    #[serde(default)]
    going: Going,
    #[serde(default)]
    cut: bool,
}

impl From<Route> for live::Route {
    fn from(old: Route) -> Self {
        Self {
            id: old.id,
            ends: old.ends,
            length: MarchTime::days(old.days.into()),
            length_back: None,
            going: old.going,
            is_cut: old.cut,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    id: ForceId,
    name: String,
    side: SideId,
    #[serde(default)]
    player: String,
    commander: Option<CharacterId>,
    units: Arc<[UnitId]>,
}

impl From<Force> for live::Force {
    fn from(old: Force) -> Self {
        Self {
            id: old.id,
            name: old.name,
            side: old.side,
            player: old.player,
            commander: old.commander,
            units: old.units,
        }
    }
}

/// Where a force is, and what its orders are.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ForceStatus {
    pub position: Position,
    pub came_from: Option<PlaceId>,
    pub orders: Vec<Order>,
    pub begins: Option<Date>,
    pub alert: bool,
    pub alert_since: Option<Date>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    #[default]
    Away,
    At(PlaceId),
    Road(Leg),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    route: RouteId,
    from: PlaceId,
    to: PlaceId,
    done: u32,
    #[serde(default)]
    marching: Option<Marching>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Marching {
    since: Date,
    pace: u32,
}

impl From<Position> for live::Position {
    fn from(old: Position) -> Self {
        match old {
            Position::Away => Self::Away,
            Position::At(place) => Self::At(place),
            Position::Road(Leg {
                route,
                from,
                to,
                done,
                marching,
            }) => {
                let marching = marching.map(|Marching { since, pace }| live::Marching {
                    since,
                    start: TimeOfDay::MORNING,
                    pace,
                    is_forced: false,
                });
                Self::Road(live::Leg {
                    route,
                    from,
                    to,
                    done,
                    marching,
                })
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    March(Vec<PlaceId>),
    Hold(Option<u16>),
    Rest(Option<u16>),
    Ambush(Option<u16>),
    Withdraw,
}

impl From<Order> for live::Order {
    fn from(old: Order) -> Self {
        match old {
            Order::March(places) => Self::March(places),
            Order::Hold(days) => Self::Hold(days),
            Order::Rest(days) => Self::Rest(days),
            Order::Ambush(days) => Self::Ambush(days),
            Order::Withdraw => Self::Withdraw,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contact {
    pub id: ContactId,
    pub on: Date,
    pub site: Position,
    pub attacker: SideId,
    pub sides: Vec<SideId>,
    pub forces: Vec<ForceId>,
    #[serde(default)]
    pub put_off: bool,
    #[serde(default)]
    pub session: Option<SessionId>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Force(ForceId),
    Rumour(u32),
}

impl From<Subject> for live::Subject {
    fn from(old: Subject) -> Self {
        match old {
            Subject::Force(force) => Self::Force(force),
            Subject::Rumour(id) => Self::Report(id),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    by: SideId,
    subject: Subject,
    of: SideId,
    on: Date,
    at: Point,
    whereabouts: String,
    about: Strength,
}

impl From<Sighting> for live::Sighting {
    fn from(old: Sighting) -> Self {
        Self {
            by: old.by,
            subject: old.subject.into(),
            owner: old.of,
            on: old.on,
            at: old.at,
            whereabouts: live::Whereabouts::Written(old.whereabouts),
            rough_strength: old.about.into(),
            is_in_sight: false,
            identity: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Session {
    id: SessionId,
    name: String,
    night: Date,
    span: [Date; 2],
    #[serde(default)]
    players: Vec<String>,
    #[serde(default)]
    battles: Vec<String>,
    #[serde(default)]
    notes: String,
    #[serde(default)]
    played: bool,
}

impl From<Session> for live::Session {
    fn from(old: Session) -> Self {
        Self {
            id: old.id,
            name: old.name,
            night: old.night,
            span: old.span,
            players: old.players,
            battles: old.battles,
            notes: old.notes,
            is_played: old.played,
        }
    }
}

/// Something scheduled for a future date.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Due {
    id: DueId,
    on: Date,
    what: Arrival,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Arrival {
    Reinforcements {
        force: ForceId,
        at: Option<PlaceId>,
    },
    Replacements {
        force: ForceId,
        men: Option<Strength>,
    },
    Event {
        text: String,
        told: Audience,
        cuts: Option<Cut>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cut {
    route: RouteId,
    cut: bool,
}

impl From<Due> for live::ScheduledEvent {
    fn from(old: Due) -> Self {
        let what = match old.what {
            Arrival::Reinforcements { force, at } => {
                live::ScheduledAction::Reinforcements { force, at }
            }
            Arrival::Replacements { force, men } => {
                live::ScheduledAction::Replacements { force, men }
            }
            Arrival::Event { text, told, cuts } => live::ScheduledAction::Event {
                text,
                told: told.into(),
                cuts: cuts.map(|Cut { route, cut }| live::Cut { route, cut }),
            },
        };
        Self {
            id: old.id,
            on: old.on,
            action: what,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    points: Option<u16>,
    last_day: Option<Date>,
    capture: Option<Capture>,
    last_standing: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Capture {
    side: SideId,
    place: PlaceId,
}

impl From<Goal> for live::Goal {
    fn from(old: Goal) -> Self {
        Self {
            points: old.points,
            last_day: old.last_day,
            capture: old
                .capture
                .map(|Capture { side, place }| live::Capture { side, place }),
            last_standing: old.last_standing,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    winner: Option<SideId>,
    words: String,
}

impl From<Verdict> for live::CampaignResult {
    fn from(old: Verdict) -> Self {
        Self {
            winner: old.winner,
            reason: live::ResultReason::Written(old.words),
        }
    }
}
