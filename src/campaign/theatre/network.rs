//! The map's open routes as a graph, for finding the quickest march and tracing lines of supply.
//! Build one with `Network::of`, and build it again after a route is cut.
//!
//! A *way* is a [`Leg`] that is not yet being marched: a position on a route, facing one end. What
//! each search finds is kept, so asking again about the same goal costs next to nothing.

use std::cell::RefCell;
use std::rc::Rc;

use imbl::{OrdMap, OrdSet};
use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::{Leg, Place, Position, Route, Theatre};
use crate::campaign::{PlaceId, RouteId, SideId};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::MarchTimes;

/// The marching time between each of some places and somewhere else.
type Times = FxHashMap<PlaceId, MarchTime>;

/// The routes of a map.
pub struct Network {
    routes: OrdMap<RouteId, Route>,
    /// The routes from each place that are not cut.
    exits: FxHashMap<PlaceId, Vec<Route>>,
    searches: RefCell<FxHashMap<(Position, MarchTimes), Rc<Search>>>,
    supply: RefCell<SupplyLines>,
}

/// The times to one goal, from all the places out to some distance.
struct Search {
    times: Times,
    /// Whether it holds every place from which the goal can be reached.
    is_complete: bool,
}

/// How far each place is from each side's bases, for as long as no place changes hands.
#[derive(Default)]
struct SupplyLines {
    places: OrdMap<PlaceId, Place>,
    allies: OrdSet<(SideId, SideId)>,
    has_bases: bool,
    by_side: FxHashMap<SideId, Times>,
}

/// The quickest march to somewhere.
pub struct MarchPlan {
    pub time: MarchTime,
    /// The ways that it takes, in order. There are none if the force is there already.
    pub ways: Vec<Leg>,
}

impl Network {
    pub fn of(theatre: &Theatre) -> Self {
        let mut exits: FxHashMap<PlaceId, Vec<Route>> = FxHashMap::default();
        for route in theatre.routes.values().filter(|route| !route.is_cut) {
            for end in route.ends {
                exits.entry(end).or_default().push(*route);
            }
        }

        Self {
            routes: theatre.routes.clone(),
            exits,
            searches: RefCell::default(),
            supply: RefCell::default(),
        }
    }

    /// Whether this network was built from the routes as they now are.
    pub fn is_of(&self, theatre: &Theatre) -> bool {
        self.routes.ptr_eq(&theatre.routes)
    }

    fn exits(&self, place: PlaceId) -> &[Route] {
        self.exits.get(&place).map_or(&[], Vec::as_slice)
    }

    /// The places that one open route joins to this one.
    pub fn neighbours(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        self.exits(place)
            .iter()
            .map(move |route| route.other_end(place))
    }

    /// The ways by which a halted force can leave its position, each with its route. On a road it
    /// may go on or turn back, but cannot cross a cut, which is taken to be at the middle.
    pub fn ways_from(&self, position: Position) -> Vec<(Leg, &Route)> {
        match position {
            Position::Away => Vec::new(),
            Position::At(place) => {
                let exits = self.exits(place).iter();
                exits
                    .map(|route| (Leg::leaving(place, route), route))
                    .collect()
            }
            Position::Road(leg) => [leg, leg.turned_about()]
                .into_iter()
                .filter_map(|way| Some((way, self.routes.get(&way.route)?)))
                .filter(|(way, route)| !route.is_cut || way.done >= Leg::WHOLE / 2)
                .collect(),
        }
    }

    /// Visits places in order of their time from any of the `starts`, each of which has a time of
    /// its own to begin with. `time_over` gives the time to leave a place by a route, or `None` if
    /// that way is barred. Each item also has the place from which it was reached.
    pub fn spread(
        &self,
        starts: Vec<(PlaceId, MarchTime)>,
        time_over: impl Fn(PlaceId, &Route) -> Option<MarchTime>,
    ) -> impl Iterator<Item = Reached> {
        // The search begins from `None`, which is joined to each of the starts.
        let onward = move |from: &Option<PlaceId>| -> Vec<(Option<PlaceId>, u64)> {
            let step = |(place, time): (PlaceId, MarchTime)| (Some(place), time.0.into());
            let Some(from) = *from else {
                return starts.iter().copied().map(step).collect();
            };
            let exits = self.exits(from).iter();
            exits
                .filter_map(|route| Some((route.other_end(from), time_over(from, route)?)))
                .map(step)
                .collect()
        };

        dijkstra_reach(&None, onward).filter_map(|item| {
            Some(Reached {
                place: item.node?,
                from: item.parent.flatten(),
                time: MarchTime(item.total_cost.try_into().unwrap_or(u32::MAX)),
            })
        })
    }

    /// Visits places in order of the time that it takes to march from them to a goal.
    pub fn toward(&self, goal: Position, times: MarchTimes) -> impl Iterator<Item = Reached> {
        let starts = match goal {
            Position::At(place) => vec![(place, MarchTime::ZERO)],
            _ => self
                .ways_from(goal)
                .into_iter()
                .filter_map(|(way, route)| {
                    let time = time_along(Leg::leaving(way.to, route), goal, route, times)?;
                    Some((way.to, time))
                })
                .collect(),
        };
        self.spread(starts, move |nearer, route| {
            Some(route.time_from(route.other_end(nearer), times))
        })
    }

    /// The times to a goal from at least the places at or beside a position.
    fn search(&self, from: Position, goal: Position, times: MarchTimes) -> Rc<Search> {
        let is_enough = |found: &Times| from.places().all(|place| found.contains_key(&place));
        let mut searches = self.searches.borrow_mut();
        if let Some(search) = searches.get(&(goal, times))
            && (search.is_complete || is_enough(&search.times))
        {
            return search.clone();
        }

        let mut found = Times::default();
        for reached in self.toward(goal, times) {
            found.insert(reached.place, reached.time);
            if is_enough(&found) {
                break;
            }
        }
        let search = Rc::new(Search {
            is_complete: !is_enough(&found),
            times: found,
        });
        searches.insert((goal, times), search.clone());
        search
    }

    /// The first way of the quickest march from a halted position to another, and the time of the
    /// whole march. A force that is on the road to the very place keeps to it.
    pub fn first_way(
        &self,
        from: Position,
        goal: Position,
        times: MarchTimes,
    ) -> Option<(Leg, MarchTime)> {
        let ways = self.ways_from(from);
        if let Some(&(way, route)) = ways.first()
            && from == Position::Road(way)
            && goal == Position::At(way.to)
        {
            return Some((way, way.time_left(route, times)));
        }

        let is_cut = |spot: Leg| {
            self.routes
                .get(&spot.route)
                .is_none_or(|route| route.is_cut)
        };
        if goal.leg().is_some_and(is_cut) {
            return None;
        }

        let search = self.search(from, goal, times);
        let timed = ways.into_iter().filter_map(|(way, route)| {
            let by_its_end = || Some(way.time_left(route, times) + *search.times.get(&way.to)?);
            Some((
                way,
                time_along(way, goal, route, times).or_else(by_its_end)?,
            ))
        });
        timed.min_by_key(|&(_, time)| time)
    }

    /// The quickest march from a halted position to another. `None` if there is no open route.
    pub fn quickest_march(
        &self,
        mut from: Position,
        goal: Position,
        times: MarchTimes,
    ) -> Option<MarchPlan> {
        let mut plan = MarchPlan {
            time: MarchTime::ZERO,
            ways: Vec::new(),
        };

        while from != goal {
            let (way, time) = self.first_way(from, goal, times)?;
            plan.time = plan.time.max(time);
            plan.ways.push(way);

            let route = self.routes.get(&way.route)?;
            let ends_on_this_route = time_along(way, goal, route, times).is_some();
            from = if ends_on_this_route {
                goal
            } else {
                Position::At(way.to)
            };
        }
        Some(plan)
    }

    /// The nearest place to a halted position of those that are wanted, and the time to it.
    pub fn nearest(
        &self,
        from: Position,
        times: MarchTimes,
        is_wanted: impl Fn(PlaceId) -> bool,
    ) -> Option<Reached> {
        let starts = match from {
            Position::At(place) => vec![(place, MarchTime::ZERO)],
            _ => {
                let ways = self.ways_from(from).into_iter();
                ways.map(|(way, route)| (way.to, way.time_left(route, times)))
                    .collect()
            }
        };
        self.spread(starts, |place, route| Some(route.time_from(place, times)))
            .find(|reached| is_wanted(reached.place))
    }

    /// How far supplies must come from a side's nearest base, without crossing a cut or a place
    /// that the enemy owns. `None` if they cannot. Off the map, and on a map that has no bases,
    /// they are always at hand.
    pub fn supply_line(&self, theatre: &Theatre, side: SideId, at: Position) -> Option<MarchTime> {
        let mut lines = self.supply.borrow_mut();
        if !lines.places.ptr_eq(&theatre.places) || lines.allies != theatre.allies {
            *lines = SupplyLines {
                places: theatre.places.clone(),
                allies: theatre.allies.clone(),
                has_bases: theatre.places.values().any(|place| place.is_base),
                by_side: FxHashMap::default(),
            };
        }

        if at
            .place()
            .is_some_and(|place| theatre.is_shut_in(place, side))
        {
            return None;
        }
        if at == Position::Away || !lines.has_bases {
            return Some(MarchTime::ZERO);
        }

        let times = lines
            .by_side
            .entry(side)
            .or_insert_with(|| self.times_from_bases(theatre, side));
        // Supplies reach a force at a hostile place, but do not pass through one.
        let is_open =
            |&end: &PlaceId| at == Position::At(end) || !theatre.is_hostile_ground(end, side);
        at.places()
            .filter(is_open)
            .filter_map(|end| times.get(&end).copied())
            .min()
    }

    fn times_from_bases(&self, theatre: &Theatre, side: SideId) -> Times {
        let bases = theatre
            .places
            .keys()
            .filter(|&&place| theatre.is_base_of(place, side));
        let starts = bases.map(|&base| (base, MarchTime::ZERO)).collect();
        let time_over = |from, route: &Route| {
            (!theatre.is_hostile_ground(from, side)).then(|| route.length_from(from))
        };
        self.spread(starts, time_over)
            .map(|reached| (reached.place, reached.time))
            .collect()
    }

    /// Whether a force of this side has an open route to a base, however long.
    pub fn is_supplied(&self, theatre: &Theatre, side: SideId, at: Position) -> bool {
        self.supply_line(theatre, side, at).is_some()
    }
}

/// A place that a search has come to.
#[derive(Clone, Copy)]
pub struct Reached {
    pub place: PlaceId,
    /// The place that the search came from. `None` for one that it started at.
    pub from: Option<PlaceId>,
    pub time: MarchTime,
}

/// The time along a way to a goal that lies ahead on the same route. `None` for any other goal.
fn time_along(way: Leg, goal: Position, route: &Route, times: MarchTimes) -> Option<MarchTime> {
    let spot = goal.leg().filter(|spot| spot.route == way.route)?;
    let distance = spot.facing_from(way.from).done.checked_sub(way.done)?;
    Some(route.time_from(way.from, times).share(distance, Leg::WHOLE))
}
