//! The map's places and open routes as a graph, for finding the quickest march and checking lines
//! of supply. Build one with `Network::of`, and build it again after a route is cut.

use std::collections::HashMap;

use petgraph::algo::astar;
use petgraph::graph::{EdgeReference, NodeIndex, UnGraph};
use petgraph::visit::EdgeFiltered;

use crate::campaign::theatre::{Leg, Marching, Position, Route, Theatre};
use crate::campaign::{Date, PlaceId, SideId};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::MarchTimes;

/// The routes that are not cut.
pub struct Network {
    graph: UnGraph<PlaceId, Route>,
    nodes: HashMap<PlaceId, NodeIndex>,
}

/// The quickest march to somewhere.
pub struct MarchPlan {
    pub days: u32,
    /// The first leg of the march. `None` if the force is there already.
    pub first: Option<Leg>,
    /// The places that it reaches, in order.
    pub places: Vec<PlaceId>,
}

/// The millionths of a route that are covered in a day.
fn pace(route: &Route, slowness: MarchTimes) -> u32 {
    Leg::WHOLE.div_ceil(days(route, slowness))
}

fn days(route: &Route, slowness: MarchTimes) -> u32 {
    slowness
        .time(route.length, route.going)
        .0
        .div_ceil(MarchTime::DAY.0)
}

impl Network {
    pub fn of(theatre: &Theatre) -> Self {
        let mut graph = UnGraph::default();
        let nodes: HashMap<_, _> = theatre
            .places
            .keys()
            .map(|&place| (place, graph.add_node(place)))
            .collect();

        for route in theatre.routes.values().filter(|route| !route.is_cut) {
            if let [Some(&one), Some(&other)] = route.ends.map(|end| nodes.get(&end)) {
                graph.add_edge(one, other, *route);
            }
        }
        Self { graph, nodes }
    }

    /// The places that one open route joins to this one.
    pub fn neighbours(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        self.nodes
            .get(&place)
            .into_iter()
            .flat_map(|&node| self.graph.neighbors(node))
            .map(|node| self.graph[node])
    }

    /// The quickest march from a place to the nearest goal, starting on `date`.
    fn quickest_from_place(
        &self,
        from: PlaceId,
        date: Date,
        slowness: MarchTimes,
        is_goal: &impl Fn(PlaceId) -> bool,
    ) -> Option<MarchPlan> {
        let days_for = |route: &Route| days(route, slowness);
        let start = *self.nodes.get(&from)?;
        // With no estimate of the distance left, A* is Dijkstra's algorithm.
        let (days, path) = astar(
            &self.graph,
            start,
            |node| is_goal(self.graph[node]),
            |edge| days_for(edge.weight()),
            |_| 0,
        )?;

        let first = path.get(1).and_then(|&next| {
            let route = self
                .graph
                .edges_connecting(start, next)
                .map(|edge| edge.weight())
                .min_by_key(|route| days_for(route))?;
            let marching = Marching {
                since: date,
                pace: pace(route, slowness),
            };

            Some(Leg {
                route: route.id,
                from,
                to: self.graph[next],
                done: 0,
                marching: Some(marching),
            })
        });
        let places = path
            .into_iter()
            .skip(1)
            .map(|node| self.graph[node])
            .collect();
        Some(MarchPlan {
            days,
            first,
            places,
        })
    }

    /// The quickest march from a position to the nearest goal, starting on `date`. A force on a
    /// road may go on or turn back, but cannot cross a cut, which is taken to be at the middle.
    pub fn quickest_march(
        &self,
        theatre: &Theatre,
        from: Position,
        date: Date,
        slowness: MarchTimes,
        is_goal: impl Fn(PlaceId) -> bool,
    ) -> Option<MarchPlan> {
        let leg = match from {
            Position::Away => return None,
            Position::At(place) => {
                return self.quickest_from_place(place, date, slowness, &is_goal);
            }
            Position::Road(leg) => leg,
        };
        let route = theatre.routes.get(&leg.route)?;
        let directions = [leg.halted(date), leg.turned_about(date)]
            .into_iter()
            .filter(|leg| !route.is_cut || leg.done >= Leg::WHOLE / 2);
        let marches = directions.filter_map(|leg| {
            let rest = self.quickest_from_place(leg.to, date, slowness, &is_goal)?;
            let pace = pace(route, slowness);
            let days = (Leg::WHOLE - leg.done).div_ceil(pace).max(1) + rest.days;
            Some(MarchPlan {
                days,
                first: Some(Leg {
                    marching: Some(Marching { since: date, pace }),
                    ..leg
                }),
                places: [vec![leg.to], rest.places].concat(),
            })
        });
        marches.min_by_key(|way| way.days)
    }

    /// Whether a force of this side can reach a base without crossing a cut or a place that the
    /// enemy owns. It is always true off the map, and on a map that has no bases.
    pub fn is_supplied(&self, theatre: &Theatre, side: SideId, at: Position) -> bool {
        if at == Position::Away {
            return true;
        }

        let is_passable =
            |place: PlaceId| at == Position::At(place) || !theatre.is_hostile_ground(place, side);
        let is_open = |edge: EdgeReference<Route>| edge.weight().ends.into_iter().all(is_passable);
        let open_routes = EdgeFiltered::from_fn(&self.graph, is_open);
        let is_base = |node: NodeIndex| theatre.is_base_of(self.graph[node], side);
        let reaches_a_base = at
            .places()
            .filter_map(|place| self.nodes.get(&place))
            .any(|&start| astar(&open_routes, start, is_base, |_| 1, |_| 0).is_some());

        reaches_a_base || !theatre.places.values().any(|place| place.is_base)
    }
}
