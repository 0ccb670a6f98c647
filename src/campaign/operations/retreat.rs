//! Finds the way by which a force gets away from the enemy, whether it has been beaten or is
//! avoiding a battle. A force is a body of units that moves on the map as one.

use rustc_hash::FxHashMap;

use crate::campaign::fact::ForceEvent;
use crate::campaign::theatre::{
    Force, ForceStatus, Leg, Network, Order, Position, QueuedOrder, Route,
};
use crate::campaign::{PlaceId, State};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::MarchTimes;

/// How long a force marches in the evening after it leaves a battlefield.
const NIGHT_MARCH: MarchTime = MarchTime::hours(2);

/// A hostile force, as far as it bears on a retreat.
#[derive(Clone, Copy)]
pub struct Enemy {
    position: Position,
    came_from: Option<PlaceId>,
}

impl Enemy {
    pub fn of(status: &ForceStatus) -> Self {
        Self {
            position: status.position,
            came_from: status.came_from,
        }
    }
}

/// A way out, and the places to which the retreat goes, in order.
pub struct Escape {
    pub way: Leg,
    pub places: Vec<PlaceId>,
}

/// The ways by which one force could leave the spot where it has met the enemy.
pub struct Retreat<'a> {
    state: &'a State,
    network: &'a Network,
    force: &'a Force,
    site: Position,
    times: MarchTimes,
    ways: Vec<(Leg, &'a Route)>,
}

impl State {
    /// Whether the beaten take time to go, and can be pursued. By the first release's tables they
    /// do not.
    pub(super) fn retreats_take_time(&self) -> bool {
        self.rules.operations.pursuit.is_some()
    }

    /// The ways out from a site. On a road there is only the way back. No way leads to a place
    /// within a day's march that the enemy stands in, and the roads by which the enemy came are
    /// taken only if there is no other.
    pub(super) fn retreat_from<'a>(
        &'a self,
        network: &'a Network,
        force: &'a Force,
        site: Position,
        enemies: &[Enemy],
    ) -> Retreat<'a> {
        let times = self.march_times_of(force);
        let mut ways = network.ways_from(site);

        ways.retain(|(way, route)| {
            let is_through_the_enemy = site == Position::Road(*way);
            let is_near =
                !self.retreats_take_time() || way.time_left(route, times) <= MarchTime::DAY;
            let is_blocked = is_near
                && enemies
                    .iter()
                    .any(|enemy| enemy.position == Position::At(way.to));
            !is_through_the_enemy && !is_blocked
        });

        let is_clear = |(way, _): &(Leg, &Route)| {
            !enemies
                .iter()
                .any(|enemy| enemy.position == site && enemy.came_from == Some(way.to))
        };
        if ways.iter().any(is_clear) {
            ways.retain(is_clear);
        }
        Retreat {
            state: self,
            network,
            force,
            site,
            times,
            ways,
        }
    }

    /// The ways out for a force that has fought at a site, or is leaving it without a fight.
    pub fn retreat_after_action<'a>(
        &'a self,
        network: &'a Network,
        force: &'a Force,
        site: Position,
    ) -> Retreat<'a> {
        let near: Vec<PlaceId> = site
            .places()
            .flat_map(|place| network.neighbours(place).chain([place]))
            .collect();
        let statuses = self.theatre.statuses.iter();
        let enemies: Vec<Enemy> = statuses
            .filter(|(_, status)| {
                status
                    .position
                    .place()
                    .is_some_and(|place| near.contains(&place))
            })
            .filter(|&(&id, _)| {
                self.force(id).is_ok_and(|other| {
                    self.theatre.are_hostile(force.side, other.side)
                        && self.has_serving_units(other)
                })
            })
            .map(|(_, status)| Enemy::of(status))
            .collect();
        self.retreat_from(network, force, site, &enemies)
    }
}

impl Retreat<'_> {
    /// The way to the place that its standing orders name, unless that leads into the enemy's
    /// ground, or else the best way out.
    pub fn escape(&self, goal: Option<PlaceId>, came_from: Option<PlaceId>) -> Option<Escape> {
        let is_the_enemys = |&place: &PlaceId| {
            Some(place) != came_from
                && self
                    .state
                    .theatre
                    .is_thought_hostile(place, self.force.side)
        };
        goal.and_then(|goal| self.escape_to(goal))
            .filter(|escape| !escape.places.iter().any(is_the_enemys))
            .or_else(|| self.best_escape(came_from))
    }

    /// The way to a neighbouring place: the one that it came from, or else one that is friendly
    /// and near a base.
    fn best_escape(&self, came_from: Option<PlaceId>) -> Option<Escape> {
        let theatre = &self.state.theatre;
        let side = self.force.side;
        let the_way_it_came = self.ways.iter().find(|(way, _)| Some(way.to) == came_from);

        // The drawbacks are listed worst first, and `false` sorts before `true`.
        let drawbacks = |&&(way, route): &&(Leg, &Route)| {
            let supply_line = self
                .network
                .supply_line(theatre, side, Position::At(way.to));
            (
                theatre.is_thought_hostile(way.to, side),
                !route.going.is_by_land(),
                supply_line.is_none(),
                supply_line,
                way.time_left(route, self.times),
            )
        };
        let &(way, _) = the_way_it_came.or_else(|| self.ways.iter().min_by_key(drawbacks))?;
        Some(Escape {
            way,
            places: vec![way.to],
        })
    }

    /// The quickest way to a place that does not lead back through the site.
    pub fn escape_to(&self, goal: PlaceId) -> Option<Escape> {
        let starts = self
            .ways
            .iter()
            .map(|(way, route)| (way.to, way.time_left(route, self.times)));
        let time_over = |from, route: &Route| {
            let is_the_site = self.site.place() == Some(route.other_end(from))
                || self.site.leg().is_some_and(|leg| leg.route == route.id);
            (!is_the_site).then(|| route.time_from(from, self.times))
        };

        let mut reached_from = FxHashMap::default();
        self.network
            .spread(starts.collect(), time_over)
            .find(|reached| {
                reached_from.insert(reached.place, reached.from);
                reached.place == goal
            })?;

        let mut places: Vec<PlaceId> =
            std::iter::successors(Some(goal), |place| *reached_from.get(place)?).collect();
        places.reverse();
        let to_the_first = self
            .ways
            .iter()
            .filter(|(way, _)| Some(&way.to) == places.first());
        let &(way, _) = to_the_first.min_by_key(|(way, route)| way.time_left(route, self.times))?;
        Some(Escape { way, places })
    }

    /// The places that the ways out lead to.
    pub fn nearest_places(&self) -> Vec<PlaceId> {
        self.ways.iter().map(|(way, _)| way.to).collect()
    }

    /// The event that takes the force as far as it gets on the night of a battle, with an order to
    /// go on in the morning.
    pub fn night_march(&self, escape: Escape) -> ForceEvent {
        if !self.state.retreats_take_time() {
            return ForceEvent::FellBack(escape.way.to);
        }

        let route = self.state.theatre.routes.get(&escape.way.route);
        let position = route.map_or(self.site, |route| {
            escape.way.after(NIGHT_MARCH, route, self.times)
        });

        match position {
            Position::At(place) if escape.places == [place] => ForceEvent::FellBack(place),
            _ => ForceEvent::Retreats {
                position,
                order: QueuedOrder::of_its_own(self.force.id, Order::FallBack(escape.places)),
            },
        }
    }
}
