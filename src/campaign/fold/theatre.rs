//! Applies changes to the theatre, which is the campaign's map with its forces, sightings, sessions
//! and scheduled events. What happens to forces and contacts is in `force`.

use std::collections::HashSet;

use super::{FoldResult, require};
use crate::campaign::fact::{
    DueEvent, ForceEvent, MapChange, PlaceDetail, RouteDetail, SessionDetail, SiegeEvent,
};
use crate::campaign::fault::Fault;
use crate::campaign::theatre::{
    MAX_FORCES, MAX_PLACES, MAX_ROUTES, Place, Position, Route, Session, Theatre,
};
use crate::campaign::{Node, PlaceId, RouteId, SideId, State, UnitId};

impl State {
    pub(super) fn change_map(&mut self, change: &MapChange) -> FoldResult {
        self.require_named_by(change)?;
        self.change_couriers(change)?;
        if let MapChange::SessionRemoved(session) = change {
            self.league.cancel_fixtures_of(*session);
        }
        self.theatre.apply(change)
    }

    /// Checks that the sides and units that a change names are on the roster, or once were.
    fn require_named_by(&self, change: &MapChange) -> FoldResult {
        match change {
            MapChange::ForceFormed(force) => {
                self.require(Node::Side(force.side))?;
                self.require_units(&force.units)
            }
            MapChange::Force {
                event: ForceEvent::UnitsJoined(units),
                ..
            } => self.require_units(units),
            &(MapChange::PointsWon { side, .. }
            | MapChange::PointsAwarded { side, .. }
            | MapChange::PrisonersTaken { side, .. }) => match self.sides.get(side) {
                Some(_) => Ok(()),
                None => Err(Fault::Missing.of(Node::Side(side))),
            },
            _ => Ok(()),
        }
    }

    /// Checks that each unit exists, and that none is listed twice.
    fn require_units(&self, units: &[UnitId]) -> FoldResult {
        let mut seen = HashSet::new();
        for &unit in units {
            if self.units.get(unit).is_none() {
                return Err(Fault::Missing.of(Node::Unit(unit)));
            }
            if !seen.insert(unit) {
                return Err(Fault::AddedTwice.of(Node::Unit(unit)));
            }
        }
        Ok(())
    }
}

impl Theatre {
    /// Applies one change, without looking at the roster.
    pub fn apply(&mut self, change: &MapChange) -> FoldResult {
        if let Some(id) = change.new_id() {
            self.ids.reserve(id);
        }

        match change {
            MapChange::PictureSet(picture) => self.picture.clone_from(picture),

            MapChange::FrameSet(frame) => self.frame = *frame,
            MapChange::LandscapeSet(landscape) => self.landscape.clone_from(landscape),
            MapChange::PlaceAdded(place) => {
                self.places.insert(place.id, place.clone());
            }
            MapChange::PlaceChanged {
                place,
                detail: PlaceDetail::Owner(owner),
            } => {
                self.change_owner(*place, *owner, &[])?;
                self.conquests.remove(place);
            }
            MapChange::PlaceChanged { place, detail } => self.place_mut(*place)?.set(detail),
            MapChange::PlaceTaken {
                place,
                side,
                unaware,
            } => {
                self.change_owner(*place, Some(*side), unaware)?;
                self.conquests.insert(*place);
            }
            &MapChange::OwnerLearned { by, place, .. } => {
                self.supposed_owners.remove(&(place, by));
            }
            MapChange::Siege { siege, event } => match event {
                SiegeEvent::Laid => {
                    self.sieges.insert(siege.place, *siege);
                }
                SiegeEvent::Lifted | SiegeEvent::Starved => {
                    self.sieges.remove(&siege.place);
                }
                SiegeEvent::Stormed { .. } => {}
            },
            MapChange::PlaceRemoved(place) => self.remove_place(*place)?,

            MapChange::RouteAdded(route) => self.put_route(*route)?,
            MapChange::RouteChanged { route, detail } => {
                let changed = self.route_mut(*route)?.with(*detail);
                self.put_route(changed)?;
            }
            MapChange::RouteCut { route, is_cut } => self.route_mut(*route)?.is_cut = *is_cut,
            MapChange::RouteRemoved(route) => {
                self.remove_route(*route);
                self.require_all_on_map()?;
            }

            MapChange::ForceFormed(force) => self.add_force(force),
            MapChange::Force { force, event } => self.apply_to_force(*force, event)?,
            MapChange::Contact {
                contact,
                site,
                event,
            } => self.apply_to_contact(*contact, *site, *event)?,

            MapChange::Sighted(sighting) => {
                self.sightings.insert(sighting.key(), sighting.clone());
            }
            MapChange::LostSight {
                by,
                subject,
                last_seen,
            } => {
                if let Some(sighting) = self.sightings.get_mut(&(*by, *subject)) {
                    sighting.on = *last_seen;
                    sighting.is_in_sight = false;
                }
            }
            MapChange::SightingDropped(sighting) => {
                self.sightings.remove(&sighting.key());
            }

            &MapChange::SightingRuled { by, force, ruling } => {
                match ruling {
                    Some(ruling) => self.rulings.insert((by, force), ruling),
                    None => self.rulings.remove(&(by, force)),
                };
            }

            MapChange::SessionPlanned(session) => {
                self.sessions.insert(session.id, session.clone());
            }
            MapChange::SessionChanged { session, detail } => {
                if let Some(session) = self.sessions.get_mut(session) {
                    session.set(detail);
                }
            }
            MapChange::SessionRemoved(id) => {
                if let Some(session) = self.sessions.remove(id) {
                    self.removed.sessions.insert(*id, session.name);
                }
            }
            MapChange::Due { due, event } => match event {
                DueEvent::Planned => {
                    self.scheduled.insert(due.id, due.clone());
                }
                DueEvent::Changed => {
                    if let Some(scheduled) = self.scheduled.get_mut(&due.id) {
                        scheduled.clone_from(due);
                    }
                }
                DueEvent::Cancelled | DueEvent::Arrived | DueEvent::Lapsed => {
                    self.scheduled.remove(&due.id);
                }
                DueEvent::HeldUp => {}
            },

            &MapChange::Alliance {
                sides: [one, other],
                are_allied,
            } => {
                let pair = (one.min(other), one.max(other));
                if are_allied {
                    self.allies.insert(pair);
                    self.end_contacts_without_enemies();
                } else {
                    self.allies.remove(&pair);
                }
            }
            &(MapChange::PointsWon { side, points }
            | MapChange::PointsAwarded { side, points }) => {
                let total = self.points.entry(side).or_default();
                *total = total.saturating_add(points.into());
            }
            &MapChange::PrisonersTaken { side, men } => {
                *self.prisoners.entry(side).or_default() += men;
            }
            MapChange::GoalSet(goal) => {
                self.goal = *goal;
                self.verdict = None;
            }
            MapChange::Verdict(verdict) => self.verdict = Some(verdict.clone()),
            // This needs the roster, so the state has applied it.
            MapChange::Courier(_) => {}
        }

        self.require_within_limits()
    }

    fn require_within_limits(&self) -> FoldResult {
        let limits = [
            (self.places.len(), MAX_PLACES, "places"),
            (self.routes.len(), MAX_ROUTES, "routes"),
            (self.forces.len(), MAX_FORCES, "forces"),
        ];
        for (count, limit, things) in limits {
            require(count <= limit, Fault::PastLimit(limit, things))?;
        }
        Ok(())
    }

    fn place_mut(&mut self, place: PlaceId) -> FoldResult<&mut Place> {
        Ok(self.places.get_mut(&place).ok_or(Fault::NotOnMap)?)
    }

    fn route_mut(&mut self, route: RouteId) -> FoldResult<&mut Route> {
        Ok(self.routes.get_mut(&route).ok_or(Fault::NotOnMap)?)
    }

    /// Gives a place a new owner, which ends any siege. The sides that are `unaware` go on
    /// believing what they did.
    fn change_owner(
        &mut self,
        place: PlaceId,
        owner: Option<SideId>,
        unaware: &[SideId],
    ) -> FoldResult {
        let beliefs: Vec<_> = unaware
            .iter()
            .map(|&side| (side, self.owner_known_to(side, place)))
            .collect();
        self.place_mut(place)?.owner = owner;
        self.forget_about(place);

        for (side, supposed) in beliefs {
            if supposed != owner {
                self.supposed_owners.insert((place, side), supposed);
            }
        }
        Ok(())
    }

    /// Ends any siege of a place, and any mistaken belief about who holds it.
    fn forget_about(&mut self, place: PlaceId) {
        self.sieges.remove(&place);

        let all_sides = (place, SideId(0))..=(place, SideId(u32::MAX));
        let beliefs: Vec<_> = self
            .supposed_owners
            .range(all_sides)
            .map(|(&key, _)| key)
            .collect();
        for key in beliefs {
            self.supposed_owners.remove(&key);
        }
    }

    fn remove_place(&mut self, id: PlaceId) -> FoldResult {
        self.forget_about(id);
        if let Some(place) = self.places.remove(&id) {
            self.removed.places.insert(id, place.name);
        }

        let routes = self.routes.clone();
        for route in routes.values().filter(|route| route.ends.contains(&id)) {
            self.remove_route(route.id);
        }
        self.require_all_on_map()
    }

    /// Adds a route, or replaces the one with its id.
    fn put_route(&mut self, route: Route) -> FoldResult {
        let joins_two_places = route.ends[0] != route.ends[1]
            && route.ends.iter().all(|end| self.places.contains_key(end));
        require(joins_two_places, Fault::NotOnMap)?;
        require(
            route.length.max(route.length_back.unwrap_or_default()) <= Route::MAX_LENGTH,
            Fault::PastLimit(Route::MAX_DAYS.into(), "days for a route"),
        )?;

        match self.routes.insert(route.id, route) {
            Some(_) => self.require_all_on_map(),
            None => Ok(()),
        }
    }

    fn remove_route(&mut self, id: RouteId) {
        if let Some(route) = self.routes.remove(&id) {
            self.removed.routes.insert(id, route);
        }
    }

    /// Checks that the place or the route of a position exists.
    pub(in crate::campaign) fn require_on_map(&self, position: Position) -> FoldResult {
        let is_on_map = match position {
            Position::Away => true,
            Position::At(place) => self.places.contains_key(&place),
            Position::Road(leg) => self.routes.get(&leg.route).is_some_and(|route| {
                route.ends == [leg.from, leg.to] || route.ends == [leg.to, leg.from]
            }),
        };
        require(is_on_map, Fault::NotOnMap)
    }

    /// Checks that no force has been left on a place or a route that is gone.
    fn require_all_on_map(&self) -> FoldResult {
        let mut positions = self.statuses.values().map(|status| status.position);
        let are_all_on_map = positions.all(|position| self.require_on_map(position).is_ok());
        require(are_all_on_map, Fault::Occupied)
    }
}

impl Place {
    fn set(&mut self, detail: &PlaceDetail) {
        match *detail {
            PlaceDetail::Name(ref name) => self.name.clone_from(name),
            PlaceDetail::At(at) => self.at = at,
            PlaceDetail::Country(country) => self.country = country,
            PlaceDetail::Owner(owner) => self.owner = owner,
            PlaceDetail::Points(points) => self.points = points,
            PlaceDetail::Base(is_base) => self.is_base = is_base,
            PlaceDetail::Code(ref code) => self.code.clone_from(code),
        }
    }
}

impl Route {
    fn with(self, detail: RouteDetail) -> Self {
        match detail {
            RouteDetail::Ends(ends) => Self { ends, ..self },
            RouteDetail::Length(length) => Self { length, ..self },
            RouteDetail::LengthBack(length_back) => Self {
                length_back,
                ..self
            },
            RouteDetail::Going(going) => Self { going, ..self },
        }
    }
}

impl Session {
    fn set(&mut self, detail: &SessionDetail) {
        match detail {
            SessionDetail::Name(name) => self.name.clone_from(name),
            SessionDetail::Night(night) => self.night = *night,
            SessionDetail::Span(span) => self.span = *span,
            SessionDetail::Players(players) => self.players.clone_from(players),
            SessionDetail::Battles(battles) => self.battles.clone_from(battles),
            SessionDetail::Notes(notes) => self.notes.clone_from(notes),
            SessionDetail::Played(is_played) => self.is_played = *is_played,
        }
    }
}
