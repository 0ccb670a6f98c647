//! Applies what befalls riders, under the optional rule of couriers. What that and all else does to
//! the players' beliefs is in `beliefs`. A force is a body of units that moves on the map as one.

use super::{FoldResult, require};
use crate::campaign::fact::{CourierChange, ForceEvent, MapChange, MapUpdate, RiderEvent};
use crate::campaign::fault::Fault;
use crate::campaign::theatre::{
    Beliefs, Dispatch, MAX_RIDERS, OrderChange, OrderKind, Player, Rider,
};
use crate::campaign::{ForceId, RiderId, State};

impl State {
    /// Does what a change to the map means for riders and beliefs, just before it is made.
    pub(super) fn change_couriers(&mut self, change: &MapChange) -> FoldResult {
        match change {
            MapChange::Courier(change) => return self.apply_to_couriers(change),
            MapChange::Force {
                force,
                event: ForceEvent::BrokenUp { .. } | ForceEvent::PassedOn,
            } => {
                let riders = self
                    .theatre
                    .couriers
                    .riders_to(*force)
                    .map(|rider| rider.id);
                for id in Vec::from_iter(riders) {
                    self.take_off_the_road(id);
                }
            }
            _ if self.theatre.couriers.have_parted => self.update_beliefs(change),
            _ => {}
        }
        Ok(())
    }

    fn apply_to_couriers(&mut self, change: &CourierChange) -> FoldResult {
        match change {
            CourierChange::Parted => {
                for player in self.players() {
                    *self.beliefs_mut(&player) = self.beliefs_of(&player);
                }
                self.theatre.couriers.have_parted = self.has_couriers();
            }
            CourierChange::Sent(rider) => {
                if rider.dispatch.is_a_report() {
                    let report = self.report_of(&rider.from);
                    self.theatre.couriers.reports.insert(rider.id, report);
                }
                let riders = &mut self.theatre.couriers.riders;
                riders.insert(rider.id, rider.clone());
                require(
                    riders.len() <= MAX_RIDERS,
                    Fault::PastLimit(MAX_RIDERS, "riders"),
                )?;
            }
            CourierChange::Rider { rider, event } => self.apply_to_rider(*rider, event),
            CourierChange::Observed { by, observation } => {
                self.beliefs_mut(by).observe(observation)
            }
        }

        // A correction may have turned the rule off before this was entered.
        self.reunite_without_couriers();
        Ok(())
    }

    fn apply_to_rider(&mut self, id: RiderId, event: &RiderEvent) {
        let Some(rider) = self.theatre.couriers.riders.get_mut(&id) else {
            return;
        };

        match event {
            RiderEvent::Added(change) => {
                if let Dispatch::Orders { changes, .. } = &mut rider.dispatch {
                    if let OrderChange::Replace(_) = change {
                        changes.retain(|earlier| earlier.kind() != OrderKind::Queue);
                    }
                    changes.push(change.clone());
                }
            }
            RiderEvent::Rode(position) => rider.position = *position,
            RiderEvent::WentAstray { until } | RiderEvent::Held { until } => {
                rider.waits_until = *until
            }
            RiderEvent::Altered(dispatch) => rider.dispatch = dispatch.clone(),
            RiderEvent::Delivered => {
                let rider = rider.clone();
                self.deliver(&rider);
            }
            RiderEvent::CameTooLate | RiderEvent::Lost => self.take_off_the_road(id),
            RiderEvent::Captured { by } => {
                self.read_captured_report(id, by);
                self.take_off_the_road(id);
            }
        }
    }

    fn deliver(&mut self, rider: &Rider) {
        if let Dispatch::Orders { force, changes } = &rider.dispatch {
            for change in changes {
                self.override_orders(*force, change.kind(), |other| other.id < rider.id);
            }
        }

        if let Some(reader) = rider.dispatch.reader()
            && let Some(mut report) = self.theatre.couriers.reports.get(&rider.id).cloned()
        {
            report.change_sightings(|sighting| sighting.by = reader.side);
            let today = self.date;
            self.beliefs_mut(reader).learn_from(&report, today);
        }
        self.take_off_the_road(rider.id);
    }

    /// Tells a captor where a rider's report puts his enemies.
    fn read_captured_report(&mut self, rider: RiderId, captor: &Player) {
        let Some(mut report) = self.theatre.couriers.reports.get(&rider).cloned() else {
            return;
        };
        report.keep_sightings(|sighting| {
            sighting.identity.is_some() && self.theatre.are_hostile(sighting.owner, captor.side)
        });
        report.change_sightings(|sighting| {
            sighting.by = captor.side;
            sighting.identity = None;
        });

        let today = self.date;
        let beliefs = self.beliefs_mut(captor);
        // He learns only the sightings, so the rest of the news is what he already believes.
        let news = Beliefs {
            sightings: report.sightings,
            ..beliefs.clone()
        };
        beliefs.learn_from(&news, today);
    }

    fn take_off_the_road(&mut self, id: RiderId) {
        let theatre = &mut self.theatre;
        theatre.couriers.reports.remove(&id);
        if let Some(rider) = theatre.couriers.riders.remove(&id) {
            theatre.removed.riders.insert(id, rider);
        }
    }

    /// Strikes one kind of order from what the earlier riders carry to a force. One who is left
    /// with nothing goes no farther.
    fn override_orders(
        &mut self,
        force: ForceId,
        kind: OrderKind,
        is_earlier: impl Fn(&Rider) -> bool,
    ) {
        let riders = self
            .theatre
            .couriers
            .riders_to(force)
            .filter(|rider| is_earlier(rider));
        for mut rider in Vec::from_iter(riders.cloned()) {
            if let Dispatch::Orders { changes, .. } = &mut rider.dispatch {
                changes.retain(|change| change.kind() != kind);
                if changes.is_empty() {
                    self.take_off_the_road(rider.id);
                } else {
                    self.theatre.couriers.riders.insert(rider.id, rider);
                }
            }
        }
    }

    /// Has any orders that an update gives in person override those that are on the road.
    pub(super) fn override_riders_with(&mut self, update: &MapUpdate) {
        let is_by_rider = || {
            update
                .changes
                .iter()
                .any(|change| change.of_couriers().is_some())
        };
        if self.theatre.couriers.riders.is_empty() || is_by_rider() {
            return;
        }

        for change in &update.changes {
            let MapChange::Force { force, event } = change else {
                continue;
            };
            let kind = match event {
                ForceEvent::OrderGiven(_) | ForceEvent::OrderCancelled(_) => OrderKind::Queue,
                ForceEvent::StandingOrdersSet(_) => OrderKind::Standing,
                ForceEvent::AlertSet(_) => OrderKind::Alert,
                _ => continue,
            };
            self.override_orders(*force, kind, |_| true);
        }
    }
}
