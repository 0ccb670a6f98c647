//! Keeps track of the retreats that change when a battle is corrected or struck out, while the days
//! since are worked out again.
//!
//! A retreat takes days, but it needs no dice. The marches of one that no longer follows from the
//! battle therefore lapse, and one that now does is marched afresh. That ends as soon as the force
//! does anything else, since all else that it has done stands.

use std::collections::{BTreeMap, BTreeSet};

use crate::campaign::fact::{Entry, Fact, ForceEvent, MapChange};
use crate::campaign::theatre::QueuedOrder;
use crate::campaign::{ForceId, OrderId, State};

/// What is to be done with a later entry.
pub enum Ruling {
    Stands,
    /// It belongs to a retreat or a pursuit that did not happen.
    Lapses,
    /// It stands, and these changes then end the retreats that it cuts short.
    CutsShort(Vec<MapChange>),
}

/// The forces that come out of a battle otherwise than they did.
#[derive(Default)]
pub struct ChangedRetreats {
    /// For each, whether the later entries are still those of its old retreat or pursuit.
    is_on_its_old_way: BTreeMap<ForceId, bool>,
}

/// What some facts say of how each force left a battlefield.
fn departures<'a>(
    facts: impl IntoIterator<Item = &'a Fact>,
) -> BTreeMap<ForceId, Vec<&'a ForceEvent>> {
    let mut departures: BTreeMap<ForceId, Vec<&ForceEvent>> = BTreeMap::new();
    for (force, event) in facts.into_iter().flat_map(Fact::force_events) {
        departures.entry(force).or_default().push(event);
    }
    departures
}

fn starts_a_march(event: &ForceEvent) -> bool {
    matches!(
        event,
        ForceEvent::Retreats { .. } | ForceEvent::Pursues(Some(_))
    )
}

fn ends_order(event: &ForceEvent, id: OrderId) -> bool {
    match event {
        ForceEvent::OrderEnded(ended) => *ended == id,
        ForceEvent::OrderAbandoned(order) | ForceEvent::OrderCancelled(order) => order.id == id,
        _ => false,
    }
}

impl ChangedRetreats {
    /// Compares a battle's old consequences with its new ones.
    pub fn between(old: &[&Fact], new: &[Fact]) -> Self {
        let old = departures(old.iter().copied());
        let new = departures(new);
        let forces: BTreeSet<ForceId> = old.keys().chain(new.keys()).copied().collect();

        let changed = forces
            .into_iter()
            .filter(|force| old.get(force) != new.get(force));
        let had_a_march = |force| {
            old.get(&force)
                .into_iter()
                .flatten()
                .any(|event| starts_a_march(event))
        };
        Self {
            is_on_its_old_way: changed.map(|force| (force, had_a_march(force))).collect(),
        }
    }

    /// The forces that have still to carry out a retreat or a pursuit that is new.
    pub fn still_to_march(&self, state: &State) -> Vec<ForceId> {
        let forces = self.is_on_its_old_way.keys().copied();
        forces
            .filter(|&force| {
                is_retreating_or_pursuing(state, force) && state.contact_of(force).is_none()
            })
            .collect()
    }

    /// Rules on the next entry, given the state before it.
    pub fn rule_on(&mut self, state: &State, entry: &Entry) -> Ruling {
        if self.is_on_its_old_way.is_empty() {
            return Ruling::Stands;
        }
        if self.lapse_if_choice_is_closed(state, entry) || self.lapse_if_on_old_way(entry) {
            return Ruling::Lapses;
        }

        let fact = &entry.fact;
        let is_a_deed = |event: &ForceEvent| event.is_a_move() || starts_a_march(event);
        let moved = fact
            .force_events()
            .filter(|(_, event)| is_a_deed(event))
            .map(|(force, _)| force);
        let met = fact.forces_meeting().map(|(force, _)| force);
        let mut changes = Vec::new();

        for force in moved.chain(met) {
            let events = || {
                fact.force_events()
                    .filter(|&(of, _)| of == force)
                    .map(|(_, event)| event)
            };
            if self.is_on_its_old_way.remove(&force).is_some()
                && is_retreating_or_pursuing(state, force)
                && !events().any(starts_a_march)
            {
                // An order that the entry takes up was not yet the first, and is taken up again.
                let begun = events().filter(|event| matches!(event, ForceEvent::OrderBegun { .. }));
                changes.push(ForceEvent::OrderEnded(QueuedOrder::own_id(force)).of(force));
                changes.extend(begun.map(|event| event.clone().of(force)));
            }
        }
        if changes.is_empty() {
            Ruling::Stands
        } else {
            Ruling::CutsShort(changes)
        }
    }

    /// Whether an entry chooses a way out, or to pursue, for a force that now has no such choice.
    /// If so, it notes whether the marches that follow are on the way that was chosen.
    fn lapse_if_choice_is_closed(&mut self, state: &State, entry: &Entry) -> bool {
        let Some((id, event)) = entry
            .fact
            .force_events()
            .next()
            .filter(|_| entry.cause.is_none())
        else {
            return false;
        };
        let Some((force, is_on_its_old_way)) = state
            .force(id)
            .ok()
            .zip(self.is_on_its_old_way.get_mut(&id))
        else {
            return false;
        };

        let is_closed = match event {
            ForceEvent::Retreats { .. } | ForceEvent::FellBack(_) => {
                state.field_left_today(force).is_none()
            }
            ForceEvent::Pursues(_) => state.victory_to_follow_up(force).is_none(),
            _ => false,
        };
        if is_closed {
            *is_on_its_old_way = starts_a_march(event);
        }
        is_closed
    }

    /// Whether an entry is nothing but a force's marching on its old retreat or pursuit. If the
    /// entry ends that march, it notes that the force is no longer on its old way.
    fn lapse_if_on_old_way(&mut self, entry: &Entry) -> bool {
        let events: Vec<(ForceId, &ForceEvent)> = entry.fact.force_events().collect();
        let Some(&(force, _)) = events.first() else {
            return false;
        };
        let Some(is_on_its_old_way @ true) = self.is_on_its_old_way.get_mut(&force) else {
            return false;
        };

        let own_order = QueuedOrder::own_id(force);
        let any = |test: &dyn Fn(&ForceEvent) -> bool| events.iter().any(|(_, event)| test(event));
        let ends_the_march = any(&|event| ends_order(event, own_order));
        if ends_the_march {
            *is_on_its_old_way = false;
        }

        let is_a_consequence = entry.cause.is_some();
        let concerns_only_this_force = events.len() == entry.fact.map_changes().len()
            && events.iter().all(|&(of, _)| of == force);
        let continues_the_march = ends_the_march || any(&ForceEvent::is_a_move);
        let starts_something_new =
            any(&|event| starts_a_march(event) || matches!(event, ForceEvent::MarchesToTheGuns(_)));
        is_a_consequence && concerns_only_this_force && continues_the_march && !starts_something_new
    }
}

fn is_retreating_or_pursuing(state: &State, force: ForceId) -> bool {
    let first = state.theatre.status_of(force).orders.first();
    first.is_some_and(|order| order.id == QueuedOrder::own_id(force))
}
