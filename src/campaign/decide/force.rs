//! Works out the facts for commands about forces: forming them, changing them and giving them
//! orders. A force is a body of units that moves on the map as one, and a contact is a meeting of
//! hostile forces that has yet to be settled.

use super::Composer;
use crate::campaign::command::{ForceCommand, ForceDetails, NewForce, Start};
use crate::campaign::fact::{ContactEvent, Fact, ForceEvent, MapChange};
use crate::campaign::operations::OrderError;
use crate::campaign::proposal::Proposal;
use crate::campaign::theatre::{Force, Order, QueuedOrder, StandingOrders};
use crate::campaign::{
    ContactId, ForceId, IdAllocator, Node, OrderId, Refusal, SideId, State, UnitId,
};
use crate::progress::Progress;

impl Composer<'_> {
    /// Enters the changes that a command makes to one force.
    pub(super) fn compose_for_force(
        &mut self,
        id: ForceId,
        command: ForceCommand,
    ) -> Result<(), Refusal> {
        let state = &self.state().clone();
        let force = state.force(id)?;
        let of_force =
            |events: Vec<ForceEvent>| events.into_iter().map(|event| event.of(id)).collect();

        let changes: Vec<MapChange> = match command {
            ForceCommand::GiveOrder(order) => of_force(self.give_order(force, order)?),
            ForceCommand::CancelOrder(order) => of_force(cancel_order(state, force, order)?),
            ForceCommand::ReplaceOrders(orders) => of_force(self.replace_orders(force, orders)?),
            ForceCommand::SetStandingOrders(standing) => {
                return self.set_standing_orders(force, standing);
            }
            ForceCommand::MarchToTheGuns => return self.proposal.march_to_the_guns(force),
            ForceCommand::ChooseRetreat(place) => {
                return self.proposal.choose_retreat(force, place);
            }
            ForceCommand::Pursue => return self.proposal.pursue(force),
            ForceCommand::SetAlert(is_alert) => vec![ForceEvent::AlertSet(is_alert).of(id)],
            ForceCommand::SetDetails(details) => {
                force.changes_to(&with_details(force.clone(), details))
            }
            ForceCommand::SetUnits(units) => {
                if !units.is_empty() && side_of_all(state, &units)? != force.side {
                    return Err(ONE_SIDE);
                }
                force.changes_to(&Force {
                    units: units.into(),
                    ..force.clone()
                })
            }
            ForceCommand::Absorb(other) => absorb(force, state.force(other)?)?,
            ForceCommand::BreakUp => vec![ForceEvent::BrokenUp { into: None }.of(id)],
            ForceCommand::Place(position) => vec![
                ForceEvent::Placed {
                    position,
                    came_from: None,
                }
                .of(id),
            ],
            ForceCommand::Attack(defender) => attack(state, force, state.force(defender)?)?,
        };
        self.proposal.change_map(changes)
    }

    /// The changes that create a force and put it on the map. One that is detached from another
    /// starts where that one is, and as alert.
    pub(super) fn form_force(&self, new: NewForce) -> Result<Vec<MapChange>, Refusal> {
        let state = self.state();
        let id = ForceId(state.theatre.next_id());
        let blank = Force {
            id,
            name: String::new(),
            side: side_of_all(state, &new.units)?,
            player: String::new(),
            commander: None,
            units: new.units.into(),
        };

        let mut events = Vec::new();
        match new.start {
            Start::At(position) => events.push(ForceEvent::Placed {
                position,
                came_from: None,
            }),
            Start::DetachedFrom(parent) => {
                events = state.start_of_detachment(state.force(parent)?.id)
            }
        }

        let formed = MapChange::ForceFormed(with_details(blank, new.details));
        let placed = events.into_iter().map(|event| event.of(id));
        Ok([formed].into_iter().chain(placed).collect())
    }

    /// The events that add an order to a force's queue. It is refused if it, or any order before
    /// it, cannot be carried out.
    fn give_order(&mut self, force: &Force, order: Order) -> Result<Vec<ForceEvent>, OrderError> {
        let state = self.state();
        if !state.has_serving_units(force) {
            return Err(OrderError::Destroyed(self.state().title_of(force)));
        }

        let status = state.theatre.status_of(force.id);
        let is_out_scouting =
            status.is_scouting() && status.begins.is_some() && status.orders.len() == 1;
        let mut events = Vec::new();
        if let Some(last) = status.orders.last()
            && (last.order.is_open_ended() || is_out_scouting)
        {
            events.push(ForceEvent::OrderEnded(last.id));
        }
        // A corrected order keeps its id, which later entries use.
        let corrected = self.corrects.and_then(Fact::order_given);
        let id = corrected.map_or(OrderId(state.theatre.next_id()), |(_, queued)| queued.id);
        events.push(ForceEvent::OrderGiven(QueuedOrder { id, order }));

        self.if_possible(force, events)
    }

    /// The events that replace a force's queue of orders. There are none if it has those already,
    /// so that sending the same orders twice loses no time.
    fn replace_orders(
        &mut self,
        force: &Force,
        orders: Vec<Order>,
    ) -> Result<Vec<ForceEvent>, OrderError> {
        let state = self.state();
        if !state.has_serving_units(force) {
            return Err(OrderError::Destroyed(self.state().title_of(force)));
        }
        let status = state.theatre.status_of(force.id);
        if status.orders.iter().map(|queued| &queued.order).eq(&orders) {
            return Ok(Vec::new());
        }

        let mut events: Vec<ForceEvent> = status
            .orders
            .iter()
            .cloned()
            .map(ForceEvent::OrderCancelled)
            .collect();
        if status.position.is_marching() {
            events.push(ForceEvent::Halted(status.position.halted(state.date)));
        }
        for (order, number) in orders.into_iter().zip(0..) {
            let id = OrderId(state.theatre.next_id().saturating_add(number));
            events.push(ForceEvent::OrderGiven(QueuedOrder { id, order }));
        }
        self.if_possible(force, events)
    }

    /// Gives back these events, if the force could then carry out all its orders.
    fn if_possible(
        &mut self,
        force: &Force,
        events: Vec<ForceEvent>,
    ) -> Result<Vec<ForceEvent>, OrderError> {
        let network = self.proposal.network();
        let mut status = self.state().theatre.status_of(force.id).clone();
        for event in &events {
            status.apply(event);
        }

        match self.state().itinerary(&network, force, &status) {
            (_, Some(error)) => Err(error),
            (_, None) => Ok(events),
        }
    }

    fn set_standing_orders(
        &mut self,
        force: &Force,
        standing: StandingOrders,
    ) -> Result<(), Refusal> {
        let theatre = &self.state().theatre;
        if standing
            .fall_back_to
            .is_some_and(|place| !theatre.places.contains_key(&place))
        {
            return Err(OrderError::NoSuchPlace.into());
        }
        if standing != theatre.status_of(force.id).standing {
            self.proposal
                .change_map([ForceEvent::StandingOrdersSet(standing).of(force.id)])?;
        }

        if standing.marches_to_the_guns && self.state().battle_within_reach(force.id).is_some() {
            self.proposal.march_to_the_guns(force)?;
        }
        Ok(())
    }
}

impl State {
    /// The state as it would be if a force were given these commands, for showing what they would
    /// lead to before they are given.
    pub fn after_commands(
        &self,
        force: ForceId,
        commands: Vec<ForceCommand>,
    ) -> Result<Self, Refusal> {
        let mut composer = Composer {
            proposal: Proposal::scratch(self),
            ids: IdAllocator::default(),
            corrects: None,
            progress: &Progress::default(),
        };
        for command in commands {
            composer.compose_for_force(force, command)?;
        }
        Ok(composer.proposal.state)
    }
}

const ONE_SIDE: Refusal = Refusal::Invalid("a force is of one side; untick the others");

/// The side that all these units belong to, or a refusal if there is not just one.
fn side_of_all(state: &State, units: &[UnitId]) -> Result<SideId, Refusal> {
    let mut sides = units.iter().map(|&unit| state.side_of(Node::Unit(unit)));
    let first = sides
        .next()
        .flatten()
        .ok_or(Refusal::Invalid("a force needs a unit"))?;
    if sides.all(|side| side == Some(first)) {
        Ok(first)
    } else {
        Err(ONE_SIDE)
    }
}

fn with_details(force: Force, details: ForceDetails) -> Force {
    Force {
        name: details.name,
        player: details.player,
        commander: details.commander,
        ..force
    }
}

/// The events that cancel an order. If the force is acting on it, it halts where it is.
fn cancel_order(state: &State, force: &Force, id: OrderId) -> Result<Vec<ForceEvent>, OrderError> {
    let status = state.theatre.status_of(force.id);
    let position = status.orders.iter().position(|queued| queued.id == id);
    let position = position.ok_or(OrderError::NoSuchOrder)?;

    let mut events = vec![ForceEvent::OrderCancelled(status.orders[position].clone())];
    let halted = status.position.halted(state.date);
    if position == 0 && halted != status.position {
        events.push(ForceEvent::Halted(halted));
    }
    Ok(events)
}

/// The changes by which `force` takes in all the units of `other`.
fn absorb(force: &Force, other: &Force) -> Result<Vec<MapChange>, Refusal> {
    if force.side != other.side || force.id == other.id {
        return Err(Refusal::Invalid(
            "a force can only take in another of its own side",
        ));
    }
    Ok(vec![
        ForceEvent::BrokenUp {
            into: Some(force.id),
        }
        .of(other.id),
        ForceEvent::UnitsJoined(other.units.to_vec()).of(force.id),
    ])
}

/// The changes that put the attacker where the defender is, and bring them into contact. If the
/// defender is in a contact already, the attacker joins it.
fn attack(state: &State, attacker: &Force, defender: &Force) -> Result<Vec<MapChange>, Refusal> {
    let theatre = &state.theatre;
    if !theatre.are_hostile(attacker.side, defender.side) {
        return Err(Refusal::Invalid("a force can only attack an enemy"));
    }
    let existing = state.contact_of(defender.id);
    if existing.is_some_and(|contact| contact.forces.contains(&attacker.id)) {
        return Err(Refusal::Invalid("those forces are already in contact"));
    }

    let site = theatre.status_of(defender.id).position.halted(state.date);
    let contact = existing.map_or(ContactId(theatre.next_id()), |contact| contact.id);
    let in_contact = |event| MapChange::Contact {
        contact,
        site,
        event,
    };
    let brought = ForceEvent::Placed {
        position: site,
        came_from: theatre.status_of(attacker.id).came_from,
    };

    let mut changes = vec![
        brought.of(attacker.id),
        ForceEvent::Halted(site).of(defender.id),
    ];
    if existing.is_none() {
        changes.push(in_contact(ContactEvent::Began {
            on: state.date,
            at: None,
            attacker: attacker.side,
            is_ambush: false,
        }));
    }
    changes.push(in_contact(ContactEvent::joined_by(attacker)));
    if existing.is_none() {
        changes.push(in_contact(ContactEvent::joined_by(defender)));
    }
    Ok(changes)
}
