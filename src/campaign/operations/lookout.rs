//! The ground that one side's forces can see. A force is a body of units that moves on the map as
//! one. It sees along the routes for so many hours' march, but not across the sea, nor past an
//! enemy's screen.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::campaign::theatre::{Force, Leg, Network, Position, Route};
use crate::campaign::{PlaceId, RouteId, SideId, State};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::{Going, SightRules};

/// What one side can see.
pub enum Lookout<'a> {
    ByDistance(Horizon<'a>),
    /// By the tables of the first release, a force sees as far as the next place.
    NextPlace {
        /// The places where its forces stand, and both ends of any road that they are on.
        occupied: FxHashSet<PlaceId>,
        /// Those places, and the places that are one route from where its forces stand.
        near: FxHashSet<PlaceId>,
    },
}

impl<'a> Lookout<'a> {
    /// What a side sees, given all the forces on the map as they stand this evening.
    pub fn of(
        state: &'a State,
        network: &Network,
        side: SideId,
        forces: &[(&Force, Position)],
    ) -> Self {
        if let Some(table) = state.rules.operations.sight {
            return Self::ByDistance(Horizon::new(state, network, side, forces, &table));
        }

        let own = || {
            forces
                .iter()
                .filter(|(force, _)| force.side == side)
                .map(|&(_, position)| position)
        };
        let occupied: FxHashSet<PlaceId> = own().flat_map(Position::places).collect();
        let neighbours = own()
            .filter_map(Position::place)
            .flat_map(|place| network.neighbours(place));
        Self::NextPlace {
            near: neighbours.chain(occupied.iter().copied()).collect(),
            occupied,
        }
    }

    /// Whether a halted position is in sight.
    pub fn sees(&self, position: Position) -> bool {
        match (self, position) {
            (_, Position::Away) => false,
            (Self::ByDistance(horizon), Position::At(place)) => {
                horizon.range_left.contains_key(&place)
            }
            (Self::ByDistance(horizon), Position::Road(leg)) => horizon.sees_on_the_road(leg),
            (Self::NextPlace { near, .. }, Position::At(place)) => near.contains(&place),
            (Self::NextPlace { occupied, .. }, Position::Road(leg)) => {
                occupied.contains(&leg.from) || occupied.contains(&leg.to)
            }
        }
    }

    /// Whether an enemy's screen stands at a position, and hides any others there.
    pub fn is_screened(&self, position: Position) -> bool {
        match (self, position) {
            (Self::ByDistance(horizon), Position::At(place)) => horizon.screens.at.contains(&place),
            (Self::ByDistance(horizon), Position::Road(spot)) => {
                let mut screens = horizon.screens.on.get(&spot.route).into_iter().flatten();
                screens.any(|screen| screen.facing_from(spot.from).done == spot.done)
            }
            _ => false,
        }
    }
}

/// Where the enemy's screens stand.
#[derive(Default)]
struct Screens {
    at: FxHashSet<PlaceId>,
    on: FxHashMap<RouteId, Vec<Leg>>,
}

impl Screens {
    /// Whether a screen stands on a route between a watcher and a spot that lies ahead of him.
    fn stand_between(&self, watcher: Leg, spot: u32) -> bool {
        let mut screens = self.on.get(&watcher.route).into_iter().flatten();
        screens.any(|screen| (watcher.done..spot).contains(&screen.facing_from(watcher.from).done))
    }

    /// The range that a watcher has left at a spot ahead of him on his route. `None` if he cannot
    /// see it.
    fn range_at(
        &self,
        watcher: Leg,
        range: MarchTime,
        spot: u32,
        route: &Route,
    ) -> Option<MarchTime> {
        let distance = route
            .length_from(watcher.from)
            .share(spot.checked_sub(watcher.done)?, Leg::WHOLE);
        let is_past_a_cut = route.is_cut && (watcher.done..spot).contains(&(Leg::WHOLE / 2));
        let is_clear =
            route.going != Going::Sea && !is_past_a_cut && !self.stand_between(watcher, spot);
        (is_clear && distance <= range).then(|| range.saturating_sub(distance))
    }
}

/// How far one side sees from each place, and from each of its forces that is on a road.
pub struct Horizon<'a> {
    state: &'a State,
    screens: Screens,
    /// For each place in sight, how much farther can be seen.
    range_left: FxHashMap<PlaceId, MarchTime>,
    on_roads: FxHashMap<RouteId, Vec<(Leg, MarchTime)>>,
}

impl<'a> Horizon<'a> {
    fn new(
        state: &'a State,
        network: &Network,
        side: SideId,
        forces: &[(&Force, Position)],
        table: &SightRules,
    ) -> Self {
        let theatre = &state.theatre;
        let mut screens = Screens::default();
        for &(force, position) in forces {
            if theatre.are_hostile(side, force.side) && theatre.status_of(force.id).is_screening() {
                screens.at.extend(position.place());
                if let Some(leg) = position.leg() {
                    screens.on.entry(leg.route).or_default().push(leg);
                }
            }
        }

        let mut ranges = Vec::new();
        let mut on_roads: FxHashMap<RouteId, Vec<_>> = FxHashMap::default();
        for &(force, position) in forces.iter().filter(|(force, _)| force.side == side) {
            let range = state.range_of_sight(force, table);
            ranges.extend(position.place().map(|place| (place, range)));

            if let Some(leg) = position.leg()
                && let Some(route) = theatre.routes.get(&leg.route)
            {
                for way in [leg, leg.turned_about()] {
                    on_roads.entry(leg.route).or_default().push((way, range));
                    ranges.extend(
                        screens
                            .range_at(way, range, Leg::WHOLE, route)
                            .map(|left| (way.to, left)),
                    );
                }
            }
        }

        // The search counts up, so a place starts as far along as its range is short of the most.
        let most = ranges
            .iter()
            .map(|&(_, range)| range)
            .max()
            .unwrap_or_default();
        let starts = ranges
            .into_iter()
            .map(|(place, range)| (place, most.saturating_sub(range)));
        let time_over = |from, route: &Route| {
            let is_clear = route.going != Going::Sea
                && !screens.at.contains(&from)
                && !screens.on.contains_key(&route.id);
            is_clear.then(|| route.length_from(from))
        };
        let range_left = network
            .spread(starts.collect(), time_over)
            .take_while(|reached| reached.time <= most)
            .map(|reached| (reached.place, most.saturating_sub(reached.time)))
            .collect();

        Self {
            state,
            screens,
            range_left,
            on_roads,
        }
    }

    fn sees_on_the_road(&self, spot: Leg) -> bool {
        let Some(route) = self.state.theatre.routes.get(&spot.route) else {
            return false;
        };
        let from_the_ends = route
            .ends
            .into_iter()
            .filter(|end| !self.screens.at.contains(end))
            .filter_map(|end| Some((Leg::leaving(end, route), *self.range_left.get(&end)?)));
        let on_the_road = self.on_roads.get(&route.id).into_iter().flatten().copied();

        from_the_ends.chain(on_the_road).any(|(watcher, range)| {
            let spot = spot.facing_from(watcher.from).done;
            self.screens.range_at(watcher, range, spot, route).is_some()
        })
    }
}

impl State {
    /// How far a force sees, as a march on foot.
    pub fn range_of_sight(&self, force: &Force, table: &SightRules) -> MarchTime {
        let range = if self.mounted_strength_of(force).is_zero() {
            table.on_foot
        } else {
            table.mounted
        };
        if self.theatre.status_of(force.id).is_scouting() {
            range + table.scouting
        } else {
            range
        }
    }
}
