//! Finds the way by which a force gets away from the enemy, whether it has been beaten or is
//! avoiding a battle. A force is a body of units that moves on the map as one.

use rustc_hash::FxHashMap;

use crate::campaign::fact::ForceEvent;
use crate::campaign::theatre::{
    DayAndTime, Force, ForceStatus, Leg, Network, Order, Position, QueuedOrder, Route,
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
    is_in_ambush: bool,
}

impl Enemy {
    pub fn of(status: &ForceStatus, now: DayAndTime) -> Self {
        Self {
            position: status.position.halted_at(now),
            came_from: status.came_from,
            is_in_ambush: status.is_in_ambush(),
        }
    }

    /// How far along a way's route he stands, if he is on it and ahead.
    fn spot_ahead_on(&self, way: Leg) -> Option<u32> {
        let leg = self.position.leg().filter(|leg| leg.route == way.route)?;
        Some(leg.facing_from(way.from).done).filter(|&spot| spot > way.done)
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
    enemies: Vec<Enemy>,
}

impl State {
    /// Whether the beaten take time to go, and can be pursued. By the first release's tables they
    /// do not.
    pub(super) fn retreats_take_time(&self) -> bool {
        self.rules.operations.pursuit.is_some()
    }

    /// The ways out from a site. On a road, where the site faces the enemy, there is only the way
    /// back. No way leads to a place that the enemy is seen to stand in. The roads that he is seen
    /// on, or came by, are taken only if there is no other.
    pub(super) fn retreat_from<'a>(
        &'a self,
        network: &'a Network,
        force: &'a Force,
        site: Position,
        enemies: &[Enemy],
    ) -> Retreat<'a> {
        let times = self.march_times_of(force);
        let mut ways = network.ways_from(site);

        let sight = self.rules.operations.sight;
        let range = sight.map(|table| self.range_of_sight(force, &table));
        let is_known_of = |enemy: &Enemy, way: Leg, spot: u32, route: &Route| {
            let share = spot.saturating_sub(way.done);
            let distance = route.length_from(way.from).share(share, Leg::WHOLE);
            let is_met_tonight =
                route.time_from(way.from, times).share(share, Leg::WHOLE) <= NIGHT_MARCH;
            is_met_tonight || range.is_none_or(|range| distance <= range && !enemy.is_in_ambush)
        };

        ways.retain(|&(way, route)| {
            let is_through_the_enemy = site == Position::Road(way);
            let is_blocked = enemies.iter().any(|enemy| {
                enemy.position == Position::At(way.to) && is_known_of(enemy, way, Leg::WHOLE, route)
            });
            !is_through_the_enemy && !is_blocked
        });

        let is_clear = |&(way, route): &(Leg, &Route)| {
            !enemies.iter().any(|enemy| {
                let came_by_it = enemy.position == site && enemy.came_from == Some(way.to);
                let spot = enemy
                    .spot_ahead_on(way)
                    .filter(|_| self.retreats_take_time());
                came_by_it || spot.is_some_and(|spot| is_known_of(enemy, way, spot, route))
            })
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
            enemies: enemies.to_vec(),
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
            .filter(|(_, status)| status.position.places().any(|place| near.contains(&place)))
            .filter(|&(&id, _)| {
                self.force(id).is_ok_and(|other| {
                    self.theatre.are_hostile(force.side, other.side)
                        && self.has_serving_units(other)
                })
            })
            .map(|(_, status)| Enemy::of(status, DayAndTime::nightfall_on(self.date)))
            .collect();
        self.retreat_from(network, force, site, &enemies)
    }
}

impl Retreat<'_> {
    /// The way to the place that its standing orders name, unless that leads into the enemy's
    /// ground, or else the best way out.
    pub fn escape(&self, goal: Option<PlaceId>, came_from: Option<PlaceId>) -> Option<Escape> {
        let is_the_enemys = |&place: &PlaceId| {
            Some(place) != came_from && self.state.is_thought_hostile(place, self.force)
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
                self.state.is_thought_hostile(way.to, self.force),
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
    /// go on in the morning. It stops short of any enemy on its road.
    pub fn night_march(&self, escape: Escape) -> ForceEvent {
        if !self.state.retreats_take_time() {
            return ForceEvent::FellBack(escape.way.to);
        }

        let route = self.state.theatre.routes.get(&escape.way.route);
        let mut position = route.map_or(self.site, |route| {
            escape.way.after(NIGHT_MARCH, route, self.times)
        });
        let reached = position.leg().map_or(Leg::WHOLE, |leg| leg.done);
        let ahead = self
            .enemies
            .iter()
            .filter_map(|enemy| enemy.spot_ahead_on(escape.way));
        if let Some(spot) = ahead.min().filter(|&spot| spot <= reached) {
            position = Position::Road(Leg {
                done: escape.way.done.midpoint(spot),
                ..escape.way
            });
        }

        match position {
            Position::At(place) if escape.places == [place] => ForceEvent::FellBack(place),
            _ => ForceEvent::Retreats {
                position,
                order: QueuedOrder::of_its_own(self.force.id, Order::FallBack(escape.places)),
            },
        }
    }
}
