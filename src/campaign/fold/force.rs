//! Applies what happens to forces, and to the contacts between them. A force is a body of units
//! that moves on the map as one. A contact is a meeting of hostile forces, and ends by itself once
//! no enemies are left in it.

use std::collections::HashSet;

use super::{FoldResult, require};
use crate::campaign::fact::{ContactEvent, ForceEvent};
use crate::campaign::fault::Fault;
use crate::campaign::theatre::{
    Contact, Force, ForceStatus, MAX_ORDERS, Position, QueuedOrder, Theatre, Whereabouts,
};
use crate::campaign::{ContactId, ForceId, OrderId, SideId, UnitId};
use crate::text::folded;

impl Theatre {
    pub(super) fn add_force(&mut self, force: &Force) {
        self.take_from_forces(&force.units);
        self.forces.insert(force.id, force.clone());
    }

    /// Puts a unit that has been split off into the same force as the unit that it came from.
    pub fn keep_together(&mut self, unit: UnitId, part: UnitId) {
        let force = self.force_of(unit).map(|force| force.id);
        if let Some(force) = force.and_then(|id| self.forces.get_mut(&id)) {
            force.add_units(&[part]);
        }
    }

    /// Takes these units out of whichever forces they are in.
    fn take_from_forces(&mut self, units: &[UnitId]) {
        let taken: HashSet<UnitId> = units.iter().copied().collect();
        for (id, mut force) in self.forces.clone() {
            if force.units.iter().any(|unit| taken.contains(unit)) {
                force.remove_units(units);
                self.forces.insert(id, force);
            }
        }
    }

    fn force_mut(&mut self, id: ForceId) -> FoldResult<&mut Force> {
        Ok(self.forces.get_mut(&id).ok_or(Fault::NoSuchForce)?)
    }

    /// Applies an event to a force, which must exist.
    pub(super) fn apply_to_force(&mut self, id: ForceId, event: &ForceEvent) -> FoldResult {
        require(self.forces.contains_key(&id), Fault::NoSuchForce)?;

        match event {
            ForceEvent::Renamed(name) => self.force_mut(id)?.name.clone_from(name),
            ForceEvent::PlayerSet(player) => self.force_mut(id)?.player.clone_from(player),
            ForceEvent::CommanderSet(commander) => self.force_mut(id)?.commander = *commander,
            ForceEvent::UnitsJoined(units) => {
                self.take_from_forces(units);
                self.force_mut(id)?.add_units(units);
            }
            ForceEvent::UnitsLeft(units) => self.force_mut(id)?.remove_units(units),
            ForceEvent::BrokenUp { .. } | ForceEvent::PassedOn => {
                self.leave_contacts(id);
                self.pass_on_headquarters(id, event);
                self.statuses.remove(&id);
                if let Some(force) = self.forces.remove(&id) {
                    self.removed.forces.insert(id, force);
                }
            }
            ForceEvent::LeftContact => self.leave_contacts(id),
            _ => self.change_status(id, event)?,
        }
        Ok(())
    }

    /// Keeps a player with his troops, when the force that he is with joins another of his.
    fn pass_on_headquarters(&mut self, id: ForceId, event: &ForceEvent) {
        let player_of = |force| self.forces.get(&force).map(|force| folded(&force.player));
        if let ForceEvent::BrokenUp { into: Some(into) } = *event
            && self.status_of(id).is_headquarters
            && player_of(id) == player_of(into)
        {
            self.statuses.entry(into).or_default().is_headquarters = true;
        }
    }

    /// Applies an event that changes where a force is or what it is to do.
    fn change_status(&mut self, id: ForceId, event: &ForceEvent) -> FoldResult {
        let mut status = self.status_of(id).clone();
        status.apply(event);
        require(
            status.orders.len() <= MAX_ORDERS,
            Fault::PastLimit(MAX_ORDERS, "orders for a force"),
        )?;
        self.require_on_map(status.position)?;
        self.statuses.insert(id, status);

        // However a force comes to leave a spot, it leaves any contact there too.
        match *event {
            ForceEvent::Halted(site) | ForceEvent::FoundInContact(site) => self
                .leave_contacts_where(id, |contact| {
                    Whereabouts::from(contact.site) != Whereabouts::from(site)
                }),
            _ if event.is_a_move() => self.leave_contacts(id),
            _ => {}
        }
        Ok(())
    }

    /// Applies an event to a contact. A correction may have ended the contact earlier, and the
    /// event then does nothing.
    pub(super) fn apply_to_contact(
        &mut self,
        id: ContactId,
        site: Position,
        event: ContactEvent,
    ) -> FoldResult {
        match event {
            ContactEvent::Began {
                on,
                at,
                attacker,
                is_ambush,
            } => {
                let contact = Contact {
                    id,
                    on,
                    at,
                    site,
                    attacker,
                    is_ambush,
                    sides: vec![attacker],
                    forces: Vec::new(),
                    approaches: Vec::new(),
                    is_put_off: false,
                    session: None,
                };
                self.contacts.insert(id, contact);
            }
            ContactEvent::Joined { side, force } => {
                let is_known = force.is_none_or(|force| self.forces.contains_key(&force));
                require(is_known, Fault::NoSuchForce)?;
                if let Some(contact) = self.contacts.get_mut(&id) {
                    contact.add_party(side, force);
                }
            }
            ContactEvent::Approach(approach) => {
                if let Some(contact) = self.contacts.get_mut(&id) {
                    contact
                        .approaches
                        .retain(|other| other.force != approach.force);
                    contact.approaches.push(approach);
                }
            }
            ContactEvent::Reopened => {
                if let Some(contact) = self.contacts.get_mut(&id) {
                    contact.is_put_off = false;
                }
            }
            ContactEvent::PutOff(session) => {
                if let Some(contact) = self.contacts.get_mut(&id) {
                    contact.is_put_off = true;
                    contact.session = session;
                }
            }
            ContactEvent::Withdrew(side) => {
                if let Some(contact) = self.contacts.get_mut(&id) {
                    let is_of_side = |force: &ForceId| {
                        self.forces
                            .get(force)
                            .is_some_and(|force| force.side == side)
                    };
                    contact.forces.retain(|force| !is_of_side(force));
                    contact.sides.retain(|&other| other != side);
                }
                self.end_contacts_without_enemies();
            }
            ContactEvent::Ended => {
                self.contacts.remove(&id);
            }
        }
        Ok(())
    }

    fn leave_contacts(&mut self, force: ForceId) {
        self.leave_contacts_where(force, |_| true);
    }

    /// Takes a force out of each contact for which `leaves` is true. Its side leaves too if it has
    /// no other force there.
    fn leave_contacts_where(&mut self, force: ForceId, leaves: impl Fn(&Contact) -> bool) {
        let side_of = |force: &ForceId| self.forces.get(force).map(|force| force.side);
        let side = side_of(&force);
        let left: Vec<Contact> = self
            .contacts
            .values()
            .filter(|contact| contact.forces.contains(&force) && leaves(contact))
            .cloned()
            .collect();

        for mut contact in left {
            contact.forces.retain(|&other| other != force);
            contact
                .approaches
                .retain(|approach| approach.force != force);
            if contact.forces.iter().all(|other| side_of(other) != side) {
                contact.sides.retain(|&other| Some(other) != side);
            }

            if self.holds_enemies(&contact) {
                self.contacts.insert(contact.id, contact);
            } else {
                self.contacts.remove(&contact.id);
            }
        }
    }

    fn holds_enemies(&self, contact: &Contact) -> bool {
        !contact.forces.is_empty() && self.any_are_hostile(&contact.sides)
    }

    pub(super) fn end_contacts_without_enemies(&mut self) {
        for (id, contact) in self.contacts.clone() {
            if !self.holds_enemies(&contact) {
                self.contacts.remove(&id);
            }
        }
    }
}

impl Force {
    fn add_units(&mut self, units: &[UnitId]) {
        self.units = self.units.iter().chain(units).copied().collect();
    }

    fn remove_units(&mut self, units: &[UnitId]) {
        let removed: HashSet<&UnitId> = units.iter().collect();
        let kept = self.units.iter().filter(|unit| !removed.contains(unit));
        self.units = kept.copied().collect();
    }
}

impl Contact {
    fn add_party(&mut self, side: SideId, force: Option<ForceId>) {
        if !self.sides.contains(&side) {
            self.sides.push(side);
        }
        if let Some(force) = force.filter(|force| !self.forces.contains(force)) {
            self.forces.push(force);
        }
    }
}

impl ForceStatus {
    /// Applies an event that bears on the force's position or orders. Any other does nothing.
    pub fn apply(&mut self, event: &ForceEvent) {
        match *event {
            ForceEvent::OrderGiven(ref order) => self.orders.push(order.clone()),
            ForceEvent::OrderCancelled(ref order) | ForceEvent::OrderAbandoned(ref order) => {
                self.drop_order(order.id);
            }
            ForceEvent::OrderEnded(order) => self.drop_order(order),
            ForceEvent::OrderBegun { order, from, .. } if self.is_first(order) => {
                self.begins = Some(from);
            }
            ForceEvent::WaypointPassed { order, place } => {
                if let Some(march) = self.orders.iter_mut().find(|queued| queued.id == order) {
                    march.order.pass(place);
                }
            }
            ForceEvent::StandingOrdersSet(standing) => self.standing = standing,

            ForceEvent::SetOut(leg) => self.position = Position::Road(leg),
            ForceEvent::Halted(position) | ForceEvent::FoundInContact(position) => {
                self.position = position
            }
            ForceEvent::Arrived { place, from } => {
                self.position = Position::At(place);
                self.came_from = Some(from);
            }
            ForceEvent::Placed {
                position,
                came_from,
            } => {
                self.position = position;
                self.came_from = came_from;
            }
            ForceEvent::FellBack(place) => self.retreat_to(Position::At(place)),
            ForceEvent::Retreats {
                position,
                ref order,
            } => {
                self.retreat_to(position);
                self.replace_orders(order);
            }
            ForceEvent::GaveUpOrders(position) => self.retreat_to(position),

            ForceEvent::CameOutOfAction(action) => {
                self.last_action = Some(action);
                self.has_been_in_pursuit = false;
            }
            ForceEvent::Pursues(ref order) => {
                self.has_been_in_pursuit = true;
                if let Some(order) = order {
                    self.replace_orders(order);
                }
            }
            ForceEvent::WasPursued => self.has_been_in_pursuit = true,
            ForceEvent::HeadquartersSet(is_headquarters) => self.is_headquarters = is_headquarters,
            ForceEvent::ComputerSet(skill) => self.computer = skill,
            ForceEvent::TakenOver(ref status) => self.clone_from(status),
            ForceEvent::StoresEaten(days) => self.stores_eaten = days,

            ForceEvent::AlertSet(is_alert) => self.is_alert = is_alert,
            ForceEvent::AlertSince(since) => self.alert_since = since,
            _ => {}
        }
    }

    /// Whether this order is the one that the force is acting on.
    fn is_first(&self, order: OrderId) -> bool {
        self.orders.first().is_some_and(|first| first.id == order)
    }

    fn drop_order(&mut self, order: OrderId) {
        if self.is_first(order) {
            self.begins = None;
        }
        self.orders.retain(|queued| queued.id != order);
    }

    fn replace_orders(&mut self, order: &QueuedOrder) {
        self.orders = vec![order.clone()];
        self.begins = None;
    }

    fn retreat_to(&mut self, position: Position) {
        self.position = position;
        self.came_from = None;
        self.orders.clear();
        self.begins = None;
    }
}
