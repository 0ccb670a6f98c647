//! The theatre of war, which is all of a campaign's state beyond its roster: the map, the forces on
//! it, what each side has seen, the sessions of play and the scheduled events. A *force* is a body
//! of units that moves as one, and a *contact* is a meeting of hostile forces that has yet to be
//! settled.

mod audience;
mod bounds;
mod contact;
mod courier;
mod diary;
mod draft;
mod force;
mod landscape;
mod map;
mod network;
mod order;
mod player;
mod position;
mod queries;
mod sighting;
mod skill;
mod words;

use imbl::{OrdMap, OrdSet};

pub use audience::Audience;
pub use bounds::{Bounds, Coordinates, corners};
pub use contact::{Approach, Contact, Siege};
pub use courier::{
    Beliefs, Couriers, Dispatch, MAX_RIDERS, NewsNumber, OrderChange, OrderKind, Rider,
    SupposedOwner,
};
pub use diary::{
    CampaignResult, Capture, Cut, Goal, ResultReason, ScheduledAction, ScheduledEvent, Session,
};
pub use draft::MapDraft;
pub use force::{Force, ForceStatus, LastAction, Outcome};
pub use landscape::{Feature, FeatureKind, Frame, Landscape};
pub use map::{Picture, Place, Point, Route, from_base64};
pub use network::{MarchPlan, Network, Reached};
pub use order::{Detachment, Order, QueuedOrder, Reaction, StandingOrders};
pub use player::{Player, PlayerKey};
pub use position::{DayAndTime, Leg, Marching, Position, Speed};
pub use sighting::{Identity, Sighting, SightingRuling, Subject, Whereabouts};
pub use skill::Skill;

use super::roster::Headcount;
use super::{ContactId, DueId, ForceId, PlaceId, RiderId, RouteId, SessionId, SideId};

pub const MAX_PLACES: usize = 2_000;
pub const MAX_ROUTES: usize = 6_000;
pub const MAX_FORCES: usize = 1_000;
/// The most orders in one force's queue.
pub const MAX_ORDERS: usize = 50;

/// Everything on the map and in the diary. Clones share whatever neither has changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theatre {
    pub picture: Option<Picture>,
    pub frame: Frame,
    pub landscape: Landscape,
    pub places: OrdMap<PlaceId, Place>,
    pub routes: OrdMap<RouteId, Route>,
    pub forces: OrdMap<ForceId, Force>,
    /// Each force's position and orders.
    pub statuses: OrdMap<ForceId, ForceStatus>,
    pub contacts: OrdMap<ContactId, Contact>,
    pub sieges: OrdMap<PlaceId, Siege>,
    /// What each side has seen, by that side and what it saw.
    pub sightings: OrdMap<(SideId, Subject), Sighting>,
    /// What the umpire has ruled that a side is to be told of a force.
    pub rulings: OrdMap<(SideId, ForceId), SightingRuling>,
    /// Whom a side takes to hold a place that has changed hands without its knowing.
    pub supposed_owners: OrdMap<(PlaceId, SideId), Option<SideId>>,
    /// The places whose present owners took them in play.
    pub conquests: OrdSet<PlaceId>,
    pub couriers: Couriers,
    pub sessions: OrdMap<SessionId, Session>,
    /// The events that are scheduled for later days.
    pub scheduled: OrdMap<DueId, ScheduledEvent>,
    /// The pairs of allied sides, each with its lower id first. All other sides are hostile.
    pub allies: OrdSet<(SideId, SideId)>,
    /// The victory points that each side has won in battle or been awarded. Those for places held
    /// are not included.
    pub points: OrdMap<SideId, i32>,
    /// The prisoners that each side holds.
    pub prisoners: OrdMap<SideId, Headcount>,
    pub goal: Goal,
    /// How the campaign ended. `None` while it goes on.
    pub verdict: Option<CampaignResult>,
    pub removed: Removed,
    pub(super) ids: MapIds,
}

/// What has been taken off the map, kept so that the journal can still name it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Removed {
    pub places: OrdMap<PlaceId, String>,
    pub routes: OrdMap<RouteId, Route>,
    pub forces: OrdMap<ForceId, Force>,
    pub sessions: OrdMap<SessionId, String>,
    /// The riders who are no longer on the road, each as he last was.
    pub riders: OrdMap<RiderId, Rider>,
}

/// The last id that was handed out. An undo does not take it back, so it is ignored when two
/// theatres are compared.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MapIds(u32);

impl PartialEq for MapIds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl MapIds {
    pub(super) fn reserve(&mut self, used: u32) {
        self.0 = self.0.max(used);
    }
}

impl Theatre {
    /// The id for the next new thing. Places, routes, forces and the rest all share one sequence.
    pub fn next_id(&self) -> u32 {
        self.ids.0.saturating_add(1)
    }

    /// Whether days that pass must be run one by one, because something on the map could happen in
    /// them.
    pub fn needs_daily_run(&self) -> bool {
        !self.forces.is_empty() || !self.scheduled.is_empty() || self.goal != Goal::default()
    }

    pub fn any_are_hostile(&self, sides: &[SideId]) -> bool {
        let mut sides = sides.to_vec();
        sides.sort();
        sides.dedup();

        let has_an_enemy = |one| sides.iter().any(|&other| self.are_hostile(one, other));
        sides.iter().copied().any(has_an_enemy)
    }

    /// Groups sides so that all in a group are allies. A side that could join two groups joins the
    /// first.
    pub fn coalitions(&self, sides: impl IntoIterator<Item = SideId>) -> Vec<Vec<SideId>> {
        let mut coalitions: Vec<Vec<SideId>> = Vec::new();
        for side in sides {
            let friendly = coalitions.iter_mut().find(|coalition| {
                coalition
                    .iter()
                    .all(|&other| !self.are_hostile(side, other))
            });
            match friendly {
                Some(coalition) => coalition.push(side),
                None => coalitions.push(vec![side]),
            }
        }
        coalitions
    }

    pub fn are_hostile(&self, one: SideId, other: SideId) -> bool {
        one != other && !self.allies.contains(&(one.min(other), one.max(other)))
    }
}
