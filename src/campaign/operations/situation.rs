//! What a game takes from the map when it is started there: the ground of a contact (a meeting of
//! hostile forces), who is ambushed in it, and who would raid a route.

use std::cmp::Reverse;

use chrono::{Datelike, NaiveDate};

use super::Network;
use crate::campaign::theatre::{Contact, Force, Position, Route};
use crate::campaign::{Date, SideId, State};
use crate::dice::Roller;
use crate::rules::contact::{Country, Site};
use crate::rules::operations::Going;

impl State {
    /// The ground on which a contact is fought. Each place and route keeps its own seed, and a
    /// contact that is off the map has one to itself. Besiegers who are attacked are in the open.
    pub fn site_of(&self, contact: &Contact) -> Site {
        let site = |id: u32, country, is_on_a_road| Site {
            country,
            is_on_a_road,
            // Campaigns number their places alike, so the day that this one began is mixed in.
            seed: Roller::seed_of_run(days_as_seed(self.start), id),
        };

        match contact.site {
            Position::Away => site(contact.id.0, Country::Open, false),
            Position::At(id) => {
                let is_outside_the_walls = |&side: &SideId| {
                    !self.is_attacking(contact, side) && self.is_hostile_fortress(id, side)
                };
                let place = self.theatre.places.get(&id);
                let place = place.filter(|_| !contact.sides.iter().any(is_outside_the_walls));
                site(
                    id.0,
                    place.map(|place| place.country).unwrap_or_default(),
                    false,
                )
            }
            Position::Road(leg) => {
                match self.theatre.routes.get(&leg.route).map(|route| route.going) {
                    Some(Going::Rough) => site(leg.route.0, Country::Close, false),
                    _ => site(leg.route.0, Country::Open, true),
                }
            }
        }
    }

    /// Describes the ground of a contact, as in `Open, astride a road`.
    pub fn ground_of(&self, contact: &Contact) -> String {
        let site = self.site_of(contact);
        let road = if site.is_on_a_road {
            ", astride a road"
        } else {
            ""
        };
        let ambush = if contact.is_ambush { ". An ambush" } else { "" };
        format!("{}{road}{ambush}", site.country)
    }

    /// Says when and by which road a force comes to a contact, or could.
    pub fn entry_to(&self, contact: &Contact, force: &Force) -> String {
        let approach = contact.approach_of(force.id);
        let road = approach.map_or(self.theatre.status_of(force.id).entry_road(), |approach| {
            approach.by
        });
        let road = road.map_or(String::new(), |place| {
            format!(" from {}", self.theatre.place_name(place))
        });

        match approach.map(|approach| approach.when) {
            Some(when) if !contact.forces.contains(&force.id) => format!("By {}{road}", when.time),
            Some(when) if when.day == contact.on => format!("Comes up at {}{road}", when.time),
            Some(when) => format!("Came up on {}{road}", when.day.short()),
            None if road.is_empty() => "There at the start".to_owned(),
            None => format!("There at the start, having come{road}"),
        }
    }

    /// The force that is likeliest to raid a route: of those that are enemies of its owner, the
    /// nearest. A route is owned by whoever holds its ends. One with no owner is raided by whoever
    /// is there.
    pub fn likely_raider(&self, route: &Route) -> Option<&Force> {
        let theatre = &self.theatre;
        let owners = || {
            route
                .ends
                .iter()
                .filter_map(|end| theatre.places.get(end)?.owner)
        };
        let ends_held_against = |force: &Force| {
            owners()
                .filter(|&owner| theatre.are_hostile(owner, force.side))
                .count()
        };

        let network = Network::of(theatre);
        let time_away = |force: &Force| {
            let position = theatre.status_of(force.id).position.halted(self.date);
            let times = self.march_times_of(force);
            let nearest = network.nearest(position, times, |place| route.ends.contains(&place));
            nearest.map_or(u32::MAX, |reached| reached.time.0)
        };

        self.active_forces()
            .filter(|force| match owners().next() {
                Some(_) => ends_held_against(force) > 0,
                None => self.is_on_route(force, route),
            })
            .min_by_key(|force| (Reverse(ends_held_against(force)), time_away(force)))
    }

    /// Whether an enemy of this side has a force on a route, or at either end of it.
    pub fn is_guarded_against(&self, route: &Route, side: SideId) -> bool {
        self.active_forces().any(|force| {
            self.theatre.are_hostile(force.side, side) && self.is_on_route(force, route)
        })
    }

    /// Whether a force is on a route, or at either end of it.
    fn is_on_route(&self, force: &Force, route: &Route) -> bool {
        match self.theatre.status_of(force.id).position {
            Position::Away => false,
            Position::At(place) => route.ends.contains(&place),
            Position::Road(leg) => leg.route == route.id,
        }
    }
}

fn days_as_seed(date: Date) -> u64 {
    NaiveDate::from(date)
        .num_days_from_ce()
        .cast_unsigned()
        .into()
}
