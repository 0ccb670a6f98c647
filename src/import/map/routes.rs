//! Adds routes to the map, or brings up to date those that it already has.
//!
//! A table may give a route once, or once in each direction. Those rows are gathered into a
//! [`Link`] for each pair of places and each going, and every link becomes one route.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::builder::Builder;
use super::notes::{Fault, Origin, Remark};
use super::rows::{RouteRow, Way};
use crate::campaign::PlaceId;
use crate::campaign::theatre::{MAX_ROUTES, Route};
use crate::import::place_finder::PlaceFinder;
use crate::rules::operations::Going;

/// All that is said of one route. Its way is from its first end to its second.
struct Link {
    origin: Origin,
    ends: [PlaceId; 2],
    way: Way,
    is_given_both_ways: bool,
}

/// The links so far, by their ends in order and the index of their going.
#[derive(Default)]
pub struct Links(IndexMap<([PlaceId; 2], Option<usize>), Link>);

fn in_order(mut ends: [PlaceId; 2]) -> [PlaceId; 2] {
    ends.sort();
    ends
}

impl Builder<'_> {
    pub fn add_routes(&mut self, rows: &[RouteRow]) {
        // The ends of routes cannot be found among places that could not be read.
        if rows.is_empty()
            || self
                .notes
                .has_faults_in_other_parts_than(rows.iter().map(|row| row.origin))
        {
            return;
        }

        let mut finder = PlaceFinder::new(self.map.places.values());
        for place in self.listed.iter().filter_map(|id| self.map.places.get(id)) {
            finder.prefer(place);
        }
        let makes_places = finder.is_empty() || self.options.adds_unknown_places;
        let earlier_places = self.map.places.len();

        let mut links = Links::default();
        for row in rows {
            let [from, to] =
                [0, 1].map(|end| self.end_called(&row.ends[end], &mut finder, makes_places));
            match from.and_then(|from| Ok([from, to?])) {
                Ok([from, to]) if from == to => self
                    .notes
                    .fault(row.origin, Fault::Loop(row.ends[0].clone())),
                Ok(ends) => self.link(&mut links, row.origin, ends, row.way),
                Err(Fault::TooManyPlaces) => {
                    return self.notes.fault(row.origin, Fault::TooManyPlaces);
                }
                Err(fault) => self.notes.fault(row.origin, fault),
            }
        }

        self.notes.remark_count(
            self.map.places.len() - earlier_places,
            Remark::PlacesFromRoutes,
        );
        self.add_links(links);
    }

    fn end_called(
        &mut self,
        name: &str,
        finder: &mut PlaceFinder,
        makes_places: bool,
    ) -> Result<PlaceId, Fault> {
        if !makes_places || !finder.matches(name).is_empty() {
            return Ok(finder.find(name)?);
        }
        let id = self.new_place(name)?;
        if let Some(place) = self.map.places.get(&id) {
            finder.add(place);
        }
        Ok(id)
    }

    /// Gathers a way between two places into its link.
    pub fn link(&mut self, links: &mut Links, origin: Origin, ends: [PlaceId; 2], way: Way) {
        if way.length.max(way.length_back) > Some(Route::MAX_LENGTH) {
            return self.notes.fault(origin, Fault::TooLong);
        }

        let key = (in_order(ends), way.going.map(|going| going as usize));
        let Some(link) = links.0.get_mut(&key) else {
            links.0.insert(
                key,
                Link {
                    origin,
                    ends,
                    way,
                    is_given_both_ways: false,
                },
            );
            return;
        };

        let is_the_way_back = link.ends != ends;
        link.is_given_both_ways |= is_the_way_back;
        let known = if is_the_way_back {
            &mut link.way.length_back
        } else {
            &mut link.way.length
        };
        if known.is_some() && way.length.is_some() && *known != way.length {
            self.notes.remark(origin, Remark::Repeated);
        }
        *known = known.iter().copied().chain(way.length).min();
    }

    /// Makes each link a route. It takes the place of any on the map that has the same ends and
    /// going, or failing that, of one that also goes by land.
    pub fn add_links(&mut self, links: Links) {
        let mut unmatched: HashMap<[PlaceId; 2], Vec<Route>> = HashMap::new();
        for route in self.map.routes.values() {
            unmatched
                .entry(in_order(route.ends))
                .or_default()
                .push(*route);
        }
        let mut take = |link: &Link, suits: fn(Option<Going>, Going) -> bool| {
            let routes = unmatched.get_mut(&in_order(link.ends))?;
            let index = routes
                .iter()
                .position(|route| suits(link.way.going, route.going))?;
            Some(routes.remove(index))
        };

        let links: Vec<Link> = links.0.into_values().collect();
        let exact: Vec<Option<Route>> = links
            .iter()
            .map(|link| take(link, |given, old| given == Some(old)))
            .collect();
        for (link, exact) in links.iter().zip(exact) {
            let existing = exact.or_else(|| {
                take(link, |given, old| {
                    given.is_none_or(|given| {
                        Going::BY_LAND.contains(&given) && Going::BY_LAND.contains(&old)
                    })
                })
            });
            if existing.is_none() && self.map.routes.len() >= MAX_ROUTES {
                return self.notes.fault(link.origin, Fault::TooManyRoutes);
            }
            self.put_route(link, existing);
        }

        let paired = links.iter().filter(|link| link.is_given_both_ways);
        self.notes.remark_count(paired.count(), Remark::Paired);
    }

    fn put_route(&mut self, link: &Link, existing: Option<Route>) {
        let mut route = existing.unwrap_or(Route::between(link.ends));
        route.going = link.way.going.unwrap_or(route.going);
        if let Some(old) = existing.filter(|old| old.going != route.going) {
            let remark = Remark::GoingChanged(old.going, route.going);
            self.notes.remark(link.origin, remark);
        }

        let out = link.way.length.or(link.way.length_back);
        if let Some(out) = out {
            let mut lengths = [out, link.way.length_back.unwrap_or(out)];
            if route.ends != link.ends {
                lengths.reverse();
            }
            route.length = lengths[0];
            route.length_back = Some(lengths[1]).filter(|&back| back != lengths[0]);
        }

        if existing.is_some() {
            self.map.routes.insert(route.id, route);
        } else {
            route.id = self.map.add_route(route);
            if out.is_none() {
                self.unmeasured.insert(route.id, link.origin);
            }
        }
        self.distances.extend(link.way.km.map(|km| (route.id, km)));
    }
}
