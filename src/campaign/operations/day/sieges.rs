//! Carries on the sieges of fortified places, each evening. A siege lasts while an enemy of the
//! owner stands before the place, and ends when it is stormed or starved. If the owner has a force
//! inside, the two are in a *contact*, and to fight that is to storm the place.

use std::collections::BTreeSet;

use super::run::DayRun;
use crate::campaign::fact::{
    AttritionCause, ContactEvent, Fact, ForceEvent, MapChange, SiegeEvent,
};
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{Order, Position, Siege};
use crate::campaign::{PlaceId, Refusal, SideId};
use crate::dice::Dice;
use crate::rules::experience::Purpose;
use crate::rules::operations::SiegeRules;
use crate::rules::wear::Hardship;
use crate::rules::wear::WearRate;

impl DayRun<'_> {
    pub(super) fn press_sieges(&mut self) -> Result<(), Refusal> {
        let besieged = self.state().theatre.sieges.keys();
        let places: BTreeSet<PlaceId> = besieged
            .chain(self.traffic.at_place.keys())
            .copied()
            .collect();

        for place in places {
            let besiegers = self.besiegers(place);
            if let Some(siege) = self.lay_or_lift(place, &besiegers)?
                && let Some(table) = self.state().rules.operations.siege
            {
                self.press(siege, &besiegers, &table)?;
            }
        }
        Ok(())
    }

    fn besiegers(&self, place: PlaceId) -> Vec<usize> {
        let mut columns = self.traffic.at(place).to_vec();
        columns.retain(|&index| {
            self.columns[index].status.takes_ground()
                && !self.is_marching_past(index, place)
                && self.state().is_hostile_fortress(place, self.side(index))
        });
        columns.sort();
        columns
    }

    /// Whether a column has only stopped before a place for the night, on its way to another.
    fn is_marching_past(&self, index: usize, place: PlaceId) -> bool {
        let order = self.columns[index].status.first_order();
        let leader = order
            .and_then(Order::leader)
            .and_then(|leader| self.index_of(leader));
        let head = &self.columns[leader.unwrap_or(index)].status;
        let goes_farther = match head.first_order() {
            _ if head.position != Position::At(place) => true,
            Some(Order::Withdraw) => true,
            Some(order) => order.places().last().is_some_and(|&goal| goal != place),
            None => false,
        };
        self.columns[index].is_free() && goes_farther
    }

    /// Starts or ends a siege to suit those who stand before a place, and returns it if it goes on.
    fn lay_or_lift(
        &mut self,
        place: PlaceId,
        besiegers: &[usize],
    ) -> Result<Option<Siege>, Refusal> {
        if let Some(&siege) = self.state().theatre.sieges.get(&place) {
            let theatre = &self.state().theatre;
            if besiegers
                .iter()
                .any(|&index| !theatre.are_hostile(self.side(index), siege.by))
            {
                return Ok(Some(siege));
            }
            self.enter([MapChange::Siege {
                siege,
                event: SiegeEvent::Lifted,
            }])?;
        }

        let Some(&first) = besiegers.first() else {
            return Ok(None);
        };
        let siege = Siege {
            place,
            by: self.side(first),
            since: self.now.day,
        };
        self.enter([MapChange::Siege {
            siege,
            event: SiegeEvent::Laid,
        }])?;
        self.events.is_notable = true;
        Ok(Some(siege))
    }

    fn press(
        &mut self,
        siege: Siege,
        besiegers: &[usize],
        table: &SiegeRules,
    ) -> Result<(), Refusal> {
        let days = self.now.day.days_since(siege.since);
        let contact = besiegers
            .iter()
            .find_map(|&index| self.columns[index].contact);
        let contact = contact.and_then(|id| self.state().theatre.contacts.get(&id));
        if contact.is_some_and(|contact| !contact.is_put_off) {
            return Ok(());
        }
        if days >= table.days_to_starve.into() {
            return self.starve(siege);
        }

        let is_to_storm = |&&index: &&usize| {
            let column = &self.columns[index];
            column.is_free() && column.status.first_order() == Some(&Order::Storm(siege.place))
        };
        match besiegers.iter().find(is_to_storm) {
            Some(&index) => self.storm(siege, index, table),
            None => Ok(()),
        }
    }

    /// Has a place give in, with any forces that are inside it.
    fn starve(&mut self, siege: Siege) -> Result<(), Refusal> {
        let state = self.state().clone();
        let starved = MapChange::Siege {
            siege,
            event: SiegeEvent::Starved,
        };
        let cause = self
            .proposal
            .enter(Fact::map_at(self.now.time, [starved]))?;
        self.events.is_notable = true;

        let mut garrison = self.traffic.at(siege.place).to_vec();
        garrison.retain(|&index| {
            !state
                .theatre
                .is_hostile_ground(siege.place, self.side(index))
        });
        let witnesses: Vec<SideId> = garrison.iter().map(|&index| self.side(index)).collect();

        let mut changes = Vec::new();
        let contact = garrison
            .iter()
            .find_map(|&index| self.columns[index].contact);
        if let Some(contact) = contact.and_then(|id| state.theatre.contacts.get(&id)) {
            changes.push(contact.change(ContactEvent::Ended));
        }
        let mut men = Headcount::default();
        for index in garrison {
            let force = &self.columns[index].force;
            men += self
                .proposal
                .because_of(cause, |proposal| proposal.surrender(force))?;
        }

        changes.insert(0, state.capture(siege.place, siege.by, &witnesses));
        if !men.is_zero() {
            changes.push(MapChange::PrisonersTaken {
                side: siege.by,
                men,
            });
        }
        self.enter(changes)
    }

    /// Has a column assault a place that holds no force, only its own garrison.
    fn storm(&mut self, siege: Siege, index: usize, table: &SiegeRules) -> Result<(), Refusal> {
        let state = &self.proposal.state;
        let needed = table.needed_to_storm(self.now.day.days_since(siege.since));
        let threw = self.dice.roll(state, &self.columns[index].force, Dice::D6);
        let has_succeeded = threw >= needed;

        let mut changes = vec![MapChange::Siege {
            siege,
            event: SiegeEvent::Stormed { threw, needed },
        }];
        if has_succeeded {
            changes.push(state.capture(siege.place, self.side(index), &[]));
        }
        self.enter(changes)?;
        self.events.is_notable = true;

        if let Some(order) = self.columns[index].status.orders.first() {
            self.record(index, ForceEvent::OrderEnded(order.id));
            self.enter_events(index)?;
        }

        let percent = u16::from(table.storm_loss_percent) * if has_succeeded { 1 } else { 2 };
        self.enter_losses(
            index,
            AttritionCause::Storm(siege.place),
            WearRate(percent * 100),
            0,
        )?;
        if !has_succeeded {
            self.enter_tests(index, Purpose::Hardship(Hardship::Repulse), 0)?;
        }
        Ok(())
    }
}
