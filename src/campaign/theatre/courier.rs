//! What the map holds under the optional rule of couriers: the riders on its roads, what they
//! carry, and what each player believes. A force is a body of units that moves as one.

use imbl::{OrdMap, OrdSet};
use serde::{Deserialize, Serialize};

use super::order::{Order, StandingOrders};
use super::player::{Player, PlayerKey};
use super::position::Position;
use super::sighting::{Sighting, Subject};
use crate::campaign::{Date, ForceId, OrderId, PlaceId, RiderId, SideId};

/// The most riders on the roads at once.
pub const MAX_RIDERS: usize = 2_000;

/// The riders, and all that the players have been told by them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Couriers {
    pub riders: OrdMap<RiderId, Rider>,
    /// What each rider who carries a report will tell.
    pub reports: OrdMap<RiderId, Beliefs>,
    /// Whether the players have parted, which they do on the first day under the rule. Until then,
    /// those of a side share what they know, and `beliefs` is empty.
    pub have_parted: bool,
    pub beliefs: OrdMap<PlayerKey, Beliefs>,
    /// The latest thing that has happened since they parted, and the latest battle.
    pub latest_news: NewsNumber,
    pub latest_battle: Option<NewsNumber>,
}

/// Numbers captures and battles in the order in which they happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NewsNumber(pub u32);

/// What one player takes to be so, apart from his own forces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Beliefs {
    /// Where he last saw or heard of each other force, whether friend or enemy.
    pub sightings: OrdMap<Subject, Sighting>,
    /// The places that have changed hands without his knowing.
    pub supposed_owners: OrdMap<PlaceId, SupposedOwner>,
    /// The battles that he has fought in or heard of.
    pub battles: OrdSet<NewsNumber>,
    /// The day on which each friend wrote the latest list of his forces that has come here.
    pub heard_from: OrdMap<PlayerKey, Date>,
}

/// Who held a place when a player last knew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SupposedOwner {
    pub owner: Option<SideId>,
    /// The capture that made it untrue.
    pub until: NewsNumber,
}

/// A courier on his way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rider {
    pub id: RiderId,
    pub from: Player,
    pub sent: Date,
    pub dispatch: Dispatch,
    pub position: Position,
    /// He goes no farther until the evening of this day.
    pub waits_until: Date,
}

/// What a rider carries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Dispatch {
    Letter {
        to: Player,
        text: String,
    },
    /// Where the writer's forces were, and all that he knew, on the evening when it was sent.
    Report {
        to: Player,
    },
    /// Orders to one of the writer's own forces.
    Orders {
        force: ForceId,
        changes: Vec<OrderChange>,
    },
}

/// Something that a force can be told from afar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OrderChange {
    /// Adds an order to its queue. If the last order there has no end, this one replaces it.
    Add(Order),
    Cancel(OrderId),
    /// Cancels all its orders, and gives it these.
    Replace(Vec<Order>),
    Standing(StandingOrders),
    Alert(bool),
}

/// Which of a force's orders are changed. A change overrides any earlier one of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderKind {
    Queue,
    Standing,
    Alert,
}

impl OrderChange {
    pub fn kind(&self) -> OrderKind {
        match self {
            Self::Add(_) | Self::Cancel(_) | Self::Replace(_) => OrderKind::Queue,
            Self::Standing(_) => OrderKind::Standing,
            Self::Alert(_) => OrderKind::Alert,
        }
    }
}

impl Dispatch {
    /// The player to whom it is addressed, unless it is for a force.
    pub fn reader(&self) -> Option<&Player> {
        match self {
            Self::Letter { to, .. } | Self::Report { to } => Some(to),
            Self::Orders { .. } => None,
        }
    }

    /// The force to which it is addressed, unless it is for a player.
    pub fn force(&self) -> Option<ForceId> {
        match *self {
            Self::Orders { force, .. } => Some(force),
            Self::Letter { .. } | Self::Report { .. } => None,
        }
    }

    pub fn is_a_report(&self) -> bool {
        matches!(self, Self::Report { .. })
    }
}

impl Couriers {
    /// The riders who carry orders to a force, the earliest first.
    pub fn riders_to(&self, force: ForceId) -> impl Iterator<Item = &Rider> {
        self.riders
            .values()
            .filter(move |rider| rider.dispatch.force() == Some(force))
    }
}

impl Beliefs {
    /// Takes from another player's beliefs whatever is fresher than these.
    pub fn learn_from(&mut self, other: &Self, today: Date) {
        for sighting in other.sightings.values() {
            let known = self.sightings.get(&sighting.subject);
            let is_fresher = known
                .is_none_or(|known| !known.is_in_sight && known.on < sighting.last_seen(today));
            if is_fresher {
                self.sightings.insert(sighting.subject, sighting.clone());
            }
        }

        // A place that the other is not mistaken about is one whose true owner he knows.
        for (place, own) in self.supposed_owners.clone() {
            match other.supposed_owners.get(&place) {
                None => self.supposed_owners.remove(&place),
                Some(&his) if his.until > own.until => self.supposed_owners.insert(place, his),
                Some(_) => None,
            };
        }

        self.battles.extend(other.battles.iter().copied());
        for (friend, &date) in &other.heard_from {
            let latest = self.heard_from.entry(friend.clone()).or_insert(date);
            *latest = date.max(*latest);
        }

        // A friend's force that is missing from a later list of his is no more.
        let heard_from = self.heard_from.clone();
        self.keep_sightings(|sighting| {
            let listed_on = sighting
                .player()
                .and_then(|friend| heard_from.get(&friend.key()));
            listed_on.is_none_or(|&date| date <= sighting.last_seen(today))
        });
    }

    pub fn keep_sightings(&mut self, is_kept: impl Fn(&Sighting) -> bool) {
        for (subject, sighting) in self.sightings.clone() {
            if !is_kept(&sighting) {
                self.sightings.remove(&subject);
            }
        }
    }

    pub fn change_sightings(&mut self, change: impl Fn(&mut Sighting)) {
        for (subject, mut sighting) in self.sightings.clone() {
            change(&mut sighting);
            self.sightings.insert(subject, sighting);
        }
    }
}
