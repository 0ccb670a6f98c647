//! Sends riders and moves them over the map, under the optional rule of couriers. A force is a body
//! of units that moves as one, and a player's *headquarters* is the force that he is with.
//!
//! Each day has two rides. The one by night comes before the forces take up their orders, so orders
//! that it brings lose no time. The one by day is settled in the evening, once the forces have
//! marched.

use super::journey::{Journey, Ride, are_together};
use super::{ForceDice, Network};
use crate::campaign::fact::{CourierChange, Fact, ForceEvent, MapChange, RiderEvent};
use crate::campaign::proposal::Proposal;
use crate::campaign::theatre::{Dispatch, Force, MAX_RIDERS, OrderChange, Player, Position, Rider};
use crate::campaign::{Refusal, RiderId, State};
use crate::rules::march_time::{MarchTime, TimeOfDay};
use crate::rules::operations::MarchTimes;

/// A player reports to no more friends than this. They are those who follow him in the list.
const MOST_FRIENDS: usize = 12;

impl State {
    /// Whether a player's orders to this force of his have to go by rider.
    pub fn needs_a_rider(&self, force: &Force) -> bool {
        self.has_couriers()
            && !are_together(
                self.whereabouts_of(&self.player_of(force)),
                self.position_of(force),
            )
    }

    /// The days of marching that a force loses while its player's orders ride to it, if nothing
    /// goes wrong. `None` if there is no open route.
    pub fn days_for_orders_to_reach(&self, network: &Network, force: &Force) -> Option<u16> {
        if !self.needs_a_rider(force) {
            return Some(0);
        }
        let table = self.rules.operations.couriers;
        let from = self.whereabouts_of(&self.player_of(force));
        let ride =
            network.quickest_march(from, self.position_of(force), MarchTimes(table.percent))?;

        let after_the_first_night = ride.time.saturating_sub(table.by_night);
        let day_and_night = MarchTime::DAY + table.by_night;
        after_the_first_night
            .0
            .div_ceil(day_and_night.0)
            .try_into()
            .ok()
    }

    /// Where a player is this evening.
    fn whereabouts_of(&self, player: &Player) -> Position {
        self.headquarters_of(player)
            .map_or(Position::Away, |force| self.position_of(force))
    }

    /// A rider who is ready to leave a player's headquarters this evening.
    fn new_rider(&self, from: Player, dispatch: Dispatch) -> Rider {
        Rider {
            id: RiderId(self.theatre.next_id()),
            position: self.whereabouts_of(&from),
            from,
            sent: self.date,
            dispatch,
            waits_until: self.date,
        }
    }

    /// The reports that set out this evening: one from each player to each of his friends, unless
    /// the last is still on the road, or there is no way between them.
    fn reports_to_send(&self, network: &Network, pace: MarchTimes) -> Vec<Rider> {
        let riders = &self.theatre.couriers.riders;
        let is_on_the_road = |from: &Player, to: &Player| {
            let mut reports = riders.values().filter(|rider| rider.dispatch.is_a_report());
            reports.any(|rider| {
                rider.from.is(from) && rider.dispatch.reader().is_some_and(|reader| reader.is(to))
            })
        };
        let has_a_way = |from, to| {
            self.theatre.places.is_empty()
                || (from != Position::Away && network.quickest_march(from, to, pace).is_some())
        };

        let players = self.players();
        let players: Vec<_> = players
            .iter()
            .map(|player| (player, self.whereabouts_of(player)))
            .collect();
        let mut reports = Vec::new();
        for (index, &(from, start)) in players.iter().enumerate() {
            let others = players[index + 1..].iter().chain(&players[..index]);
            let friends = others.filter(|(to, _)| !self.theatre.are_hostile(from.side, to.side));
            for &(to, goal) in friends.take(MOST_FRIENDS) {
                // Half of the room on the roads is kept for letters and orders.
                let has_room = riders.len() + reports.len() < MAX_RIDERS / 2;
                if has_room && !is_on_the_road(from, to) && has_a_way(start, goal) {
                    let mut rider =
                        self.new_rider(from.clone(), Dispatch::Report { to: to.clone() });
                    rider.id.0 = rider.id.0.saturating_add(reports.len() as u32);
                    reports.push(rider);
                }
            }
        }
        reports
    }
}

impl Proposal {
    /// Sends a rider with an order. He also takes any others for that force on the same evening.
    pub fn send_orders(&mut self, force: &Force, change: OrderChange) -> Result<(), Refusal> {
        let state = &self.state;
        let latest = state.theatre.couriers.riders_to(force.id).last();
        if let Some(rider) = latest.filter(|rider| rider.sent == state.date) {
            return self.change_map([RiderEvent::Added(change).of(rider.id)]);
        }

        let orders = Dispatch::Orders {
            force: force.id,
            changes: vec![change],
        };
        self.send_rider(state.player_of(force), orders)
    }

    pub fn send_rider(&mut self, from: Player, dispatch: Dispatch) -> Result<(), Refusal> {
        let rider = self.state.new_rider(from, dispatch);
        self.change_map([CourierChange::Sent(rider).into()])
    }

    /// Sends the evening's reports, after parting the players if this is the rule's first day.
    pub(super) fn send_reports(&mut self) -> Result<(), Refusal> {
        let table = self.state.rules.operations.couriers;
        if !table.is_on {
            return Ok(());
        }
        if !self.state.theatre.couriers.have_parted {
            self.change_map([CourierChange::Parted.into()])?;
        }

        // Each player stays with the force that he is with, whichever others he gains.
        let state = &self.state;
        let players = state.players();
        let headquarters = players
            .iter()
            .filter_map(|player| state.headquarters_of(player));
        let unmarked = headquarters.filter(|force| {
            !state.theatre.status_of(force.id).is_headquarters
                && state.position_of(force) != Position::Away
        });
        let marks: Vec<MapChange> = unmarked
            .map(|force| ForceEvent::HeadquartersSet(true).of(force.id))
            .collect();
        self.change_map(marks)?;

        let network = self.network();
        let reports = self
            .state
            .reports_to_send(&network, MarchTimes(table.percent));
        self.change_map(
            reports
                .into_iter()
                .map(|rider| CourierChange::Sent(rider).into()),
        )
    }

    /// Moves every rider. If the rule has been turned off, they all arrive. The reports share one
    /// entry, unless they are captured. It returns whether any other rider ended his journey.
    pub(super) fn ride(&mut self, ride: Ride, dice: &ForceDice) -> Result<bool, Refusal> {
        let network = self.network();
        let mut of_reports = Vec::new();
        let mut is_notable = false;

        for id in Vec::from_iter(self.state.theatre.couriers.riders.keys().copied()) {
            // He is gone if a later rider has overtaken him.
            let Some(rider) = self.state.theatre.couriers.riders.get(&id).cloned() else {
                continue;
            };
            let journey = Journey {
                state: &self.state,
                network: &network,
                table: self.state.rules.operations.couriers,
                ride,
                rider: &rider,
                roller: dice.for_rider(&self.state, &rider, ride as u32),
            };
            let events = journey.events();

            let is_captured = matches!(events.last(), Some(RiderEvent::Captured { .. }));
            let changes = match events[..] {
                [RiderEvent::Delivered] => self.delivery_by(&rider),
                _ => events.into_iter().map(|event| event.of(id)).collect(),
            };
            if rider.dispatch.is_a_report() && !is_captured {
                of_reports.extend(changes);
            } else {
                self.enter_ride(ride, changes)?;
                is_notable |= !self.state.theatre.couriers.riders.contains_key(&id);
            }
        }

        self.enter_ride(ride, of_reports)?;
        Ok(is_notable)
    }

    fn enter_ride(&mut self, ride: Ride, changes: Vec<MapChange>) -> Result<(), Refusal> {
        match ride {
            Ride::ByDay if !changes.is_empty() => self
                .enter(Fact::map_at(TimeOfDay::NIGHTFALL, changes))
                .map(drop),
            _ => self.change_map(changes),
        }
    }

    /// The changes by which a rider hands over what he carries. Orders are taken whole or not at
    /// all.
    pub fn delivery_by(&self, rider: &Rider) -> Vec<MapChange> {
        let mut delivery = vec![RiderEvent::Delivered.of(rider.id)];
        if let Dispatch::Orders { force, changes } = &rider.dispatch {
            let mut trial = Self::scratch(&self.state);
            trial.state.theatre.couriers.riders.clear();
            let taken = changes.iter().try_for_each(|change| {
                let force = trial.state.force(*force)?.clone();
                let events = trial.events_for(&force, change, None)?;
                trial.change_map(events.into_iter().map(|event| event.of(force.id)))
            });
            if taken.is_err() {
                return vec![RiderEvent::CameTooLate.of(rider.id)];
            }
            for fact in trial.into_facts() {
                delivery.extend_from_slice(fact.map_changes());
            }
        }
        delivery
    }
}
