//! Works out what it does to a force to be told something: by its player, by the umpire, or by a
//! rider who has just come in. A force is a body of units that moves on the map as one.

use super::OrderError;
use crate::campaign::fact::ForceEvent;
use crate::campaign::proposal::Proposal;
use crate::campaign::theatre::{Force, Order, OrderChange, QueuedOrder, StandingOrders};
use crate::campaign::{OrderId, State};

impl Proposal {
    /// The events that change a force's orders. It is an error if it could not then carry them all
    /// out. An order that is added takes the `id`, if one is given.
    pub fn events_for(
        &mut self,
        force: &Force,
        change: &OrderChange,
        id: Option<OrderId>,
    ) -> Result<Vec<ForceEvent>, OrderError> {
        let state = &self.state;
        let events = match change {
            OrderChange::Cancel(order) => return cancel_order(state, force, *order),
            OrderChange::Standing(standing) => return set_standing_orders(state, force, *standing),
            OrderChange::Alert(is_alert) => return Ok(vec![ForceEvent::AlertSet(*is_alert)]),
            _ if !state.has_serving_units(force) => {
                return Err(OrderError::Destroyed(state.title_of(force)));
            }
            OrderChange::Add(order) => add_order(state, force, order, id),
            OrderChange::Replace(orders) => replace_orders(state, force, orders),
        };

        let mut status = state.theatre.status_of(force.id).clone();
        for event in &events {
            status.apply(event);
        }
        let network = self.network();
        match self.state.itinerary(&network, force, &status) {
            (_, Some(error)) if !events.is_empty() => Err(error),
            _ => Ok(events),
        }
    }
}

/// Whether other orders are on their way to a force, which even those that it has must override.
fn awaits_a_rider(state: &State, force: &Force) -> bool {
    state.theatre.couriers.riders_to(force.id).next().is_some()
}

/// The events that add an order to a force's queue.
fn add_order(state: &State, force: &Force, order: &Order, id: Option<OrderId>) -> Vec<ForceEvent> {
    let status = state.theatre.status_of(force.id);
    let is_out_scouting =
        status.is_scouting() && status.begins.is_some() && status.orders.len() == 1;

    let mut events = Vec::new();
    if let Some(last) = status.orders.last()
        && (last.order.is_open_ended() || is_out_scouting)
    {
        events.push(ForceEvent::OrderEnded(last.id));
    }
    events.push(ForceEvent::OrderGiven(QueuedOrder {
        id: id.unwrap_or(OrderId(state.theatre.next_id())),
        order: order.clone(),
    }));
    events
}

/// The events that replace a force's queue of orders. There are none if it has those already, so
/// that sending the same orders twice loses no time.
fn replace_orders(state: &State, force: &Force, orders: &[Order]) -> Vec<ForceEvent> {
    let status = state.theatre.status_of(force.id);
    if status.orders.iter().map(|queued| &queued.order).eq(orders) && !awaits_a_rider(state, force)
    {
        return Vec::new();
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
    for (order, number) in orders.iter().cloned().zip(0..) {
        let id = OrderId(state.theatre.next_id().saturating_add(number));
        events.push(ForceEvent::OrderGiven(QueuedOrder { id, order }));
    }
    events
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

/// The event that sets a force's standing orders, unless it has those already.
fn set_standing_orders(
    state: &State,
    force: &Force,
    standing: StandingOrders,
) -> Result<Vec<ForceEvent>, OrderError> {
    let theatre = &state.theatre;
    if standing
        .fall_back_to
        .is_some_and(|place| !theatre.places.contains_key(&place))
    {
        return Err(OrderError::NoSuchPlace);
    }
    let is_new = standing != theatre.status_of(force.id).standing || awaits_a_rider(state, force);
    Ok(Vec::from_iter(
        is_new.then_some(ForceEvent::StandingOrdersSet(standing)),
    ))
}
