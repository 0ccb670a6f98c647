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
    /// contact that is off the map has one to itself.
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
                let place = self.theatre.places.get(&id);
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
        let days_away = |force: &Force| {
            let position = theatre.status_of(force.id).position;
            let times = self.march_times_of(force);
            let march = network.quickest_march(theatre, position, self.date, times, |place| {
                route.ends.contains(&place)
            });
            march.map_or(u32::MAX, |march| march.days)
        };

        self.active_forces()
            .filter(|force| match owners().next() {
                Some(_) => ends_held_against(force) > 0,
                None => self.is_on_route(force, route),
            })
            .min_by_key(|force| (Reverse(ends_held_against(force)), days_away(force)))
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
