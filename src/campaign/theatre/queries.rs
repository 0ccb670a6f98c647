//! Queries about the campaign map and the forces on it that need nothing from the roster. Those
//! that do are in `campaign::forces`.

use glam::Vec2;

use super::{Force, ForceStatus, Leg, Point, Position, Rider, Session, StandingOrders, Theatre};
use crate::campaign::{Date, ForceId, PlaceId, RiderId, SideId, UnitId};

/// The width of any map, in the units that it is drawn in.
const WIDTH: f32 = 1_000.0;

/// The status of a force that has never been placed or given an order.
static UNPLACED: ForceStatus = ForceStatus {
    position: Position::Away,
    came_from: None,
    orders: Vec::new(),
    begins: None,
    standing: StandingOrders::USUAL,
    is_alert: false,
    alert_since: None,
    stores_eaten: 0,
    last_action: None,
    has_been_in_pursuit: false,
    is_headquarters: false,
    computer: None,
};

impl Theatre {
    /// The size of the map, in the units that it is drawn in. It has its picture's proportions.
    pub fn extent(&self) -> Vec2 {
        let height = self.picture.as_ref().map(|picture| {
            WIDTH * f32::from(picture.height.max(1)) / f32::from(picture.width.max(1))
        });
        Vec2::new(WIDTH, height.unwrap_or(self.frame.height.max(1).into()))
    }

    /// A force's position and orders.
    pub fn status_of(&self, force: ForceId) -> &ForceStatus {
        self.statuses.get(&force).unwrap_or(&UNPLACED)
    }

    /// The force, whether or not it has since been broken up.
    pub fn force_or_removed(&self, force: ForceId) -> Option<&Force> {
        self.forces.get(&force).or(self.removed.forces.get(&force))
    }

    /// The rider, whether or not he is still on the road.
    pub fn rider_or_removed(&self, rider: RiderId) -> Option<&Rider> {
        self.couriers
            .riders
            .get(&rider)
            .or(self.removed.riders.get(&rider))
    }

    /// The point on the map of a position on a date. `None` if it is off the map.
    pub fn point(&self, position: Position, date: Date) -> Option<Point> {
        let point_of = |place| self.places.get(&place).map(|place| place.at);
        match position {
            Position::Away => None,
            Position::At(place) => point_of(place),
            Position::Road(leg) => {
                let from = point_of(leg.from)?.on(Vec2::ONE);
                let to = point_of(leg.to)?.on(Vec2::ONE);
                let share = leg.done_by(date) as f32 / Leg::WHOLE as f32;
                Some(Point::of(from.lerp(to, share), Vec2::ONE))
            }
        }
    }

    pub fn sessions_in_order(&self) -> Vec<&Session> {
        let mut sessions: Vec<&Session> = self.sessions.values().collect();
        sessions.sort_by_key(|session| (session.night, session.span[0], session.id));
        sessions
    }

    /// The first session that has not been played.
    pub fn next_session(&self) -> Option<&Session> {
        self.sessions_in_order()
            .into_iter()
            .find(|session| !session.is_played)
    }

    /// The force that a unit is in, if any.
    pub fn force_of(&self, unit: UnitId) -> Option<&Force> {
        self.forces
            .values()
            .find(|force| force.units.contains(&unit))
    }

    /// A side's victory points, including those for the places that it holds.
    pub fn victory_points(&self, side: SideId) -> i32 {
        let held = self
            .places
            .values()
            .filter(|place| place.owner == Some(side))
            .map(|place| i32::from(place.points));
        self.points
            .get(&side)
            .copied()
            .unwrap_or(0)
            .saturating_add(held.sum())
    }

    /// Whether an enemy of this side owns the place.
    pub fn is_hostile_ground(&self, place: PlaceId, side: SideId) -> bool {
        self.places
            .get(&place)
            .and_then(|place| place.owner)
            .is_some_and(|owner| self.are_hostile(owner, side))
    }

    /// Who holds a place, as far as this side knows.
    pub fn owner_known_to(&self, side: SideId, place: PlaceId) -> Option<SideId> {
        match self.supposed_owners.get(&(place, side)) {
            Some(&supposed) => supposed,
            None => self.places.get(&place)?.owner,
        }
    }

    /// Whether a force of this side that stood at the place would be inside it, and under siege.
    pub fn is_shut_in(&self, place: PlaceId, side: SideId) -> bool {
        self.sieges.contains_key(&place) && !self.is_hostile_ground(place, side)
    }

    /// Whether the place is a base that this side or an ally owns.
    pub fn is_base_of(&self, place: PlaceId, side: SideId) -> bool {
        self.places.get(&place).is_some_and(|place| {
            place.is_base
                && place
                    .owner
                    .is_some_and(|owner| !self.are_hostile(owner, side))
        })
    }
}
