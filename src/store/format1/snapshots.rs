//! Converts format 1's edits to the map, which are snapshots of whole forces and places, into the
//! small changes that the current format stores.
//!
//! The entries are walked in the order in which a campaign replays them, and each snapshot is
//! compared with the map as it then stood. Replaying the changes therefore gives the map that the
//! snapshots gave.

use std::collections::{HashMap, HashSet};

use super::map::{self, Contact, MapEdit};
use super::{ActKind, OldAct, OldEntry, convert_all, id_at};
use crate::campaign::fact::{
    Activity, ContactEvent, DueEvent, Fact, ForceEvent, MapChange, PlaceDetail,
};
use crate::campaign::theatre::{
    Force, ForceStatus, Order, Place, Position, QueuedOrder, Route, Session, Theatre,
};
use crate::campaign::{Date, EntryId, ForceId, OrderId, PlaceId};

/// An act that affects the map. The fields are in the order that sorts acts for replay.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MapAct {
    date: Date,
    entry: EntryId,
    /// Whether this version of the entry still counts at the end of the file.
    is_in_force: bool,
    index: usize,
}

/// Works out the changes of every entry about the map.
pub fn turn_into_changes(acts: &mut [OldAct]) {
    let versions = FinalVersions::of(acts);
    let mut map_acts = Vec::new();
    for (index, act) in acts.iter().enumerate() {
        if let Some(old) = &act.entry
            && matches!(old.entry.fact, Fact::Map(_) | Fact::Split(_))
        {
            let entry = match act.kind {
                ActKind::Correct(target) => target,
                _ => id_at(index),
            };
            map_acts.push(MapAct {
                date: old.entry.on,
                entry,
                is_in_force: versions.in_force.contains(&index),
                index,
            });
        }
    }
    map_acts.sort();

    let last_in_force = map_acts.iter().rposition(|act| act.is_in_force);
    let mut converter = Converter::default();
    for (position, act) in map_acts.into_iter().enumerate() {
        let before = converter.theatre.clone();
        if let Some(old) = &mut acts[act.index].entry {
            converter.convert(old);
        }

        // An entry that does not count leaves the map as it was. The exception is those undone at
        // the end, which build on each other so that they can be redone.
        let can_be_redone = Some(position) > last_in_force && versions.undone.contains(&act.index);
        if !act.is_in_force && !can_be_redone {
            converter.theatre = before;
        }
    }
}

/// The indexes of the acts whose entries count at the end of the file, and of those that are undone
/// and could be redone.
struct FinalVersions {
    in_force: HashSet<usize>,
    undone: HashSet<usize>,
}

/// An act's effect on one entry: the index of the act whose version is in force, before and after.
#[derive(Clone, Copy)]
struct Effect {
    id: EntryId,
    before: Option<usize>,
    after: Option<usize>,
}

impl FinalVersions {
    fn of(acts: &[OldAct]) -> Self {
        let mut versions: HashMap<EntryId, Option<usize>> = HashMap::new();
        let mut done: Vec<Effect> = Vec::new();
        let mut undone: Vec<Effect> = Vec::new();

        for (index, act) in acts.iter().enumerate() {
            let (id, after) = match act.kind {
                ActKind::Enter | ActKind::Follow => (id_at(index), Some(index)),
                ActKind::Correct(target) => (target, Some(index)),
                ActKind::Strike(target) => (target, None),
                ActKind::Undo => {
                    if let Some(effect) = done.pop() {
                        versions.insert(effect.id, effect.before);
                        undone.push(effect);
                    }
                    continue;
                }
                ActKind::Redo => {
                    if let Some(effect) = undone.pop() {
                        versions.insert(effect.id, effect.after);
                        done.push(effect);
                    }
                    continue;
                }
            };
            let before = versions.insert(id, after).flatten();
            done.push(Effect { id, before, after });
            undone.clear();
        }

        Self {
            in_force: versions.into_values().flatten().collect(),
            undone: undone
                .into_iter()
                .filter_map(|effect| effect.after)
                .collect(),
        }
    }
}

/// Compares each snapshot with the map so far.
#[derive(Default)]
struct Converter {
    /// The map after the changes so far.
    theatre: Theatre,
    orders_given: u32,
    /// The changes of the entry that is being converted.
    changes: Vec<MapChange>,
}

/// What the rest of an entry says about how to read its map_edits.
#[derive(Clone, Copy)]
struct Hints {
    has_a_cause: bool,
    is_a_retreat: bool,
    is_an_ambush: bool,
    has_lapsed: bool,
}

impl Converter {
    fn convert(&mut self, old: &mut OldEntry) {
        let hints = Hints {
            has_a_cause: old.entry.cause.is_some(),
            is_a_retreat: old.is_a_retreat(),
            is_an_ambush: old.caption().starts_with("Ambush "),
            has_lapsed: old.caption().starts_with("Lapsed: "),
        };
        for edit in std::mem::take(&mut old.map_edits) {
            self.convert_edit(edit, hints);
        }

        match &mut old.entry.fact {
            Fact::Map(update) => update.changes = std::mem::take(&mut self.changes),
            Fact::Split(split) => self.theatre.keep_together(split.unit, split.new),
            _ => {}
        }
    }

    /// Applies changes to the map, and adds them to the entry. An impossible one is kept too, so
    /// that replaying the campaign reports its line as damaged.
    fn add(&mut self, changes: impl IntoIterator<Item = MapChange>) {
        for change in changes {
            self.theatre.apply(&change).ok();
            self.changes.push(change);
        }
    }

    fn convert_edit(&mut self, edit: MapEdit, hints: Hints) {
        let theatre = &self.theatre;
        let changes = match edit {
            MapEdit::Picture(picture) => vec![MapChange::PictureSet(picture.map(Into::into))],
            MapEdit::Place(place) => {
                let after = Place::from(place);
                match theatre.places.get(&after.id) {
                    Some(before) => before.changes_to(&after),
                    None => vec![MapChange::PlaceAdded(after)],
                }
            }
            MapEdit::Owner {
                place,
                side: Some(side),
            } => vec![MapChange::PlaceTaken {
                place,
                side,
                unaware: Vec::new(),
            }],
            MapEdit::Owner { place, side: None } => vec![MapChange::PlaceChanged {
                place,
                detail: PlaceDetail::Owner(None),
            }],
            MapEdit::NoPlace(place) => vec![MapChange::PlaceRemoved(place)],
            MapEdit::Route(route) => {
                let after = Route::from(route);
                match theatre.routes.get(&after.id) {
                    Some(before) => before.changes_to(&after),
                    None => vec![MapChange::RouteAdded(after)],
                }
            }
            MapEdit::Cut { route, cut } => vec![MapChange::RouteCut { route, is_cut: cut }],
            MapEdit::NoRoute(route) => vec![MapChange::RouteRemoved(route)],

            MapEdit::Force(force) => {
                let after = Force::from(force);
                match theatre.forces.get(&after.id) {
                    Some(before) => before.changes_to(&after),
                    None => vec![MapChange::ForceFormed(after)],
                }
            }
            MapEdit::Course { force, status } => return self.convert_status(force, status, hints),
            MapEdit::NoForce(force) => self.if_there(force, ForceEvent::BrokenUp { into: None }),
            MapEdit::Disengage(force) => self.if_there(force, ForceEvent::LeftContact),
            MapEdit::Contact(contact) => self.contact_changes(contact, hints),
            MapEdit::NoContact(id) => Vec::from_iter(
                theatre
                    .contacts
                    .get(&id)
                    .map(|contact| contact.change(ContactEvent::Ended)),
            ),

            MapEdit::Sighting(sighting) => vec![MapChange::Sighted(sighting.into())],
            MapEdit::NoSighting { by, subject } => {
                let sighting = theatre.sightings.get(&(by, subject.into()));
                Vec::from_iter(sighting.cloned().map(MapChange::SightingDropped))
            }
            MapEdit::Session(session) => {
                let after = Session::from(session);
                match theatre.sessions.get(&after.id) {
                    Some(before) => before.changes_to(&after),
                    None => vec![MapChange::SessionPlanned(after)],
                }
            }
            MapEdit::NoSession(session) => vec![MapChange::SessionRemoved(session)],
            MapEdit::Due(due) => vec![MapChange::Due {
                due: due.into(),
                event: DueEvent::Planned,
            }],
            MapEdit::NoDue(id) => {
                let event = match hints {
                    Hints {
                        has_a_cause: false, ..
                    } => DueEvent::Cancelled,
                    Hints {
                        has_lapsed: true, ..
                    } => DueEvent::Lapsed,
                    _ => DueEvent::Arrived,
                };
                Vec::from_iter(
                    theatre
                        .scheduled
                        .get(&id)
                        .cloned()
                        .map(|due| MapChange::Due { due, event }),
                )
            }

            MapEdit::Alliance { sides, allied } => vec![MapChange::Alliance {
                sides,
                are_allied: allied,
            }],
            MapEdit::Points { side, gained } if hints.has_a_cause => vec![MapChange::PointsWon {
                side,
                points: gained,
            }],
            MapEdit::Points { side, gained } => vec![MapChange::PointsAwarded {
                side,
                points: gained,
            }],
            MapEdit::Prisoners { side, taken } => vec![MapChange::PrisonersTaken {
                side,
                men: taken.into(),
            }],
            MapEdit::Goal(goal) => vec![MapChange::GoalSet(goal.into())],
            MapEdit::Verdict(verdict) => vec![MapChange::Verdict(verdict.into())],
        };
        self.add(changes);
    }

    /// The event as a change, or nothing if the force is not on the map. Format 1 let such a force
    /// be removed or disengaged.
    fn if_there(&self, force: ForceId, event: ForceEvent) -> Vec<MapChange> {
        Vec::from_iter(
            self.theatre
                .forces
                .contains_key(&force)
                .then(|| event.of(force)),
        )
    }

    fn contact_changes(&self, after: Contact, hints: Hints) -> Vec<MapChange> {
        let before = self.theatre.contacts.get(&after.id);
        let mut events = Vec::new();
        if before.is_none() {
            events.push(ContactEvent::Began {
                on: after.on,
                at: None,
                attacker: after.attacker,
                is_ambush: hints.is_an_ambush,
            });
        }

        for side in after
            .sides
            .into_iter()
            .filter(|side| before.is_none_or(|before| !before.sides.contains(side)))
        {
            events.push(ContactEvent::Joined { side, force: None });
        }
        for id in after
            .forces
            .into_iter()
            .filter(|id| before.is_none_or(|before| !before.forces.contains(id)))
        {
            let side = self
                .theatre
                .forces
                .get(&id)
                .map_or(after.attacker, |force| force.side);
            events.push(ContactEvent::Joined {
                side,
                force: Some(id),
            });
        }
        if after.put_off
            && before.is_none_or(|before| !before.is_put_off || before.session != after.session)
        {
            events.push(ContactEvent::PutOff(after.session));
        }

        let site = after.site.into();
        events
            .into_iter()
            .map(|event| MapChange::Contact {
                contact: after.id,
                site,
                event,
            })
            .collect()
    }

    fn convert_status(&mut self, force: ForceId, after: map::ForceStatus, hints: Hints) {
        let position = Position::from(after.position);
        if hints.is_a_retreat {
            let retreat = match position {
                Position::At(place) if position != self.theatre.status_of(force).position => {
                    ForceEvent::FellBack(place)
                }
                _ => ForceEvent::GaveUpOrders(position),
            };
            self.add([retreat.of(force)]);
        }

        let before = self.theatre.status_of(force).clone();
        let mut events = Vec::from_iter(movement(&before, position, after.came_from));
        events.extend(self.order_events(
            &before,
            convert_all(after.orders),
            after.begins.is_some(),
            hints,
        ));
        if after.alert != before.is_alert {
            events.push(ForceEvent::AlertSet(after.alert));
        }
        if after.alert_since != before.alert_since {
            events.push(ForceEvent::AlertSince(after.alert_since));
        }
        self.add(events.into_iter().map(|event| event.of(force)));

        let status = self.theatre.status_of(force);
        if let (Some(from), Some(first)) = (after.begins, status.orders.first())
            && status.begins != after.begins
        {
            let activity = match first.order {
                Order::Hold(_) => Activity::Holds,
                Order::Rest(_) => Activity::Rests,
                Order::Ambush(_) => Activity::LiesInAmbush,
                _ => Activity::Marches,
            };
            self.add([ForceEvent::OrderBegun {
                order: first.id,
                from,
                activity,
            }
            .of(force)]);
        }
    }

    /// The events that turn a force's old orders into its new ones. Old orders that start the new
    /// list are kept, the other old ones end, and the remaining new ones are given.
    fn order_events(
        &mut self,
        before: &ForceStatus,
        after: Vec<Order>,
        has_begun: bool,
        hints: Hints,
    ) -> Vec<ForceEvent> {
        let mut after = after.into_iter().peekable();
        let mut events = Vec::new();
        let mut dropped = Vec::new();

        for (index, queued) in before.orders.iter().enumerate() {
            let has_ended = index == 0 && before.begins.is_some() && !has_begun;
            let passed = after
                .peek()
                .filter(|_| !has_ended)
                .and_then(|next| places_passed(&queued.order, next));
            match passed {
                Some(places) => {
                    let order = queued.id;
                    events.extend(
                        places
                            .iter()
                            .map(|&place| ForceEvent::WaypointPassed { order, place }),
                    );
                    after.next();
                }
                None => dropped.push(queued.clone()),
            }
        }

        let is_cancelled = !hints.has_a_cause && after.peek().is_none();
        for queued in dropped {
            events.push(if is_cancelled {
                ForceEvent::OrderCancelled(queued)
            } else {
                ForceEvent::OrderEnded(queued.id)
            });
        }
        for order in after {
            self.orders_given += 1;
            events.push(ForceEvent::OrderGiven(QueuedOrder {
                id: OrderId(self.orders_given),
                order,
            }));
        }
        events
    }
}

/// If the later order is what is left of the earlier, gives the places of a march that it has
/// passed.
fn places_passed<'a>(earlier: &'a Order, later: &Order) -> Option<&'a [PlaceId]> {
    match (earlier, later) {
        (Order::March(all), Order::March(left)) => all.strip_suffix(&left[..]),
        _ => (earlier == later).then_some(&[]),
    }
}

/// The event that takes a force from where it was to where a snapshot has it.
fn movement(
    before: &ForceStatus,
    position: Position,
    came_from: Option<PlaceId>,
) -> Option<ForceEvent> {
    let came_the_same_way = came_from == before.came_from;
    Some(match (before.position, position) {
        _ if position == before.position && came_the_same_way => return None,
        (_, Position::Road(leg)) if came_the_same_way && leg.marching.is_some() => {
            ForceEvent::SetOut(leg)
        }
        (Position::Road(old), Position::Road(leg))
            if came_the_same_way && old.route == leg.route =>
        {
            ForceEvent::Halted(position)
        }
        (Position::Road(leg), Position::At(place))
            if place == leg.to && came_from == Some(leg.from) =>
        {
            ForceEvent::Arrived {
                place,
                from: leg.from,
            }
        }
        _ => ForceEvent::Placed {
            position,
            came_from,
        },
    })
}
