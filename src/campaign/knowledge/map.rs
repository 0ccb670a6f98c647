//! Decides what a side is told of changes to the map, for its own view of the campaign.
//!
//! Places, routes, alliances, points and sessions are known to all. Forces, sightings, prisoners
//! and arrivals are known to their own side. A contact, or meeting of hostile forces, is known to
//! the sides in it. A capture is known to those who made it or saw it, and their allies.
//! A player who relies on couriers knows less; see `one_player`.

use super::Knowledge;
use crate::campaign::ForceId;
use crate::campaign::fact::{
    Activity, ContactEvent, DueEvent, Fact, ForceEvent, MapChange, MapUpdate, SessionDetail,
};
use crate::campaign::theatre::{
    Contact, Force, Order, Position, QueuedOrder, ScheduledAction, Session, Siege, Sighting,
};

impl Knowledge {
    /// The side's report of an update that has just been applied to the true state. `None` if it
    /// learns nothing.
    pub(super) fn map_report(&mut self, update: &MapUpdate) -> Option<Fact> {
        let mut changes: Vec<MapChange> = update
            .changes
            .iter()
            .filter_map(|change| self.change_report(change))
            .collect();
        // Forces that are lost to sight go by the view's ids, since the true order is a secret.
        changes.sort_by_key(|change| match change {
            MapChange::LostSight { subject, .. } => Some(*subject),
            _ => None,
        });
        changes.extend(self.contacts_joined(update));

        let caption = update
            .caption
            .clone()
            .filter(|caption| caption.audience.includes(self.side));
        let is_news = caption.is_some() || !changes.is_empty();
        is_news.then(|| {
            Fact::Map(Box::new(MapUpdate {
                changes,
                at: update.at,
                caption,
            }))
        })
    }

    pub(super) fn is_own_force(&self, force: ForceId) -> bool {
        let force = self.truth.theatre.force_or_removed(force);
        force.is_some_and(|force| self.commands(force))
    }

    /// One change as the side learns of it, with its own ids and without secrets. `None` if it is
    /// not told.
    fn change_report(&mut self, change: &MapChange) -> Option<MapChange> {
        let is_known = match change {
            MapChange::ForceFormed(force) if self.commands(force) => {
                return Some(MapChange::ForceFormed(self.force_as_known(force)));
            }
            MapChange::Courier(change) => return self.orders_by_rider(change),
            // A player who relies on couriers has these from his own beliefs.
            MapChange::Sighted(_)
            | MapChange::SightingDropped(_)
            | MapChange::LostSight { .. }
            | MapChange::PlaceTaken { .. }
            | MapChange::OwnerLearned { .. }
                if self.relies_on_couriers() =>
            {
                false
            }
            MapChange::Force { force, event } if self.is_own_force(*force) => {
                return Some(self.force_event_report(event).of(*force));
            }
            MapChange::Sighted(sighting) if sighting.by == self.side => {
                return Some(MapChange::Sighted(self.sighting_report(sighting)));
            }
            MapChange::SightingDropped(sighting) if sighting.by == self.side => {
                return Some(MapChange::SightingDropped(self.sighting_report(sighting)));
            }
            &MapChange::LostSight {
                by,
                subject,
                last_seen,
            } if by == self.side => {
                let subject = self.numbering.subject(subject);
                return Some(MapChange::LostSight {
                    by,
                    subject,
                    last_seen,
                });
            }
            &MapChange::PlaceTaken {
                place,
                side,
                ref unaware,
            } if !unaware.contains(&self.side) => {
                return Some(MapChange::PlaceTaken {
                    place,
                    side,
                    unaware: Vec::new(),
                });
            }
            &MapChange::OwnerLearned { by, place, owner } if by == self.side => {
                return Some(MapChange::PlaceTaken {
                    place,
                    side: owner,
                    unaware: Vec::new(),
                });
            }
            MapChange::Siege { siege, .. } => self.knows_of(siege),
            MapChange::SessionPlanned(session) => {
                return Some(MapChange::SessionPlanned(Session {
                    battles: Vec::new(),
                    notes: String::new(),
                    ..session.clone()
                }));
            }
            MapChange::ForceFormed(_)
            | MapChange::Force { .. }
            | MapChange::Sighted(_)
            | MapChange::SightingDropped(_)
            | MapChange::SightingRuled { .. }
            | MapChange::PlaceTaken { .. }
            | MapChange::OwnerLearned { .. }
            | MapChange::LostSight { .. } => false,

            // These are reported by `contacts_joined`.
            MapChange::Contact {
                event:
                    ContactEvent::Began { .. } | ContactEvent::Joined { .. } | ContactEvent::Approach(_),
                ..
            } => false,
            MapChange::Contact { contact, .. } => {
                self.view.state().theatre.contacts.contains_key(contact)
            }
            MapChange::SessionChanged { detail, .. } => {
                !matches!(detail, SessionDetail::Battles(_) | SessionDetail::Notes(_))
            }
            MapChange::Due { due, event } => match &due.action {
                ScheduledAction::Event { told, .. } => {
                    *event == DueEvent::Arrived && told.includes(self.side)
                }
                ScheduledAction::Reinforcements { force, .. }
                | ScheduledAction::Replacements { force, .. } => self.is_own_force(*force),
            },
            MapChange::PrisonersTaken { side, .. } => *side == self.side,

            MapChange::PictureSet(_)
            | MapChange::FrameSet(_)
            | MapChange::LandscapeSet(_)
            | MapChange::PlaceAdded(_)
            | MapChange::PlaceChanged { .. }
            | MapChange::PlaceRemoved(_)
            | MapChange::RouteAdded(_)
            | MapChange::RouteChanged { .. }
            | MapChange::RouteCut { .. }
            | MapChange::RouteRemoved(_)
            | MapChange::SessionRemoved(_)
            | MapChange::Alliance { .. }
            | MapChange::PointsWon { .. }
            | MapChange::PointsAwarded { .. }
            | MapChange::GoalSet(_)
            | MapChange::Verdict(_) => true,
        };
        is_known.then(|| change.clone())
    }

    /// Whether the side has a force at a besieged place, or it or an ally lays the siege. A player
    /// who relies on couriers hears only of the end of a siege that he knew of.
    fn knows_of(&self, siege: &Siege) -> bool {
        let theatre = &self.truth.theatre;
        let is_there = |force: &Force| {
            self.commands(force)
                && theatre.status_of(force.id).position == Position::At(siege.place)
        };
        let is_told = if self.relies_on_couriers() {
            self.view.state().theatre.sieges.contains_key(&siege.place)
        } else {
            !theatre.are_hostile(siege.by, self.side)
        };
        is_told || self.truth.active_forces().any(is_there)
    }

    pub(super) fn force_as_known(&self, force: &Force) -> Force {
        Force {
            units: self.numbering.units(&force.units).into(),
            commander: force.commander.and_then(|id| self.numbering.character(id)),
            ..force.clone()
        }
    }

    pub(super) fn order_report(&self, queued: &QueuedOrder) -> QueuedOrder {
        QueuedOrder {
            id: queued.id,
            order: self.order_as_known(&queued.order),
        }
    }

    /// An order with the view's ids for any units that it names.
    pub(super) fn order_as_known(&self, order: &Order) -> Order {
        let mut report = order.clone();
        if let Order::Detach(detachment) = &mut report {
            detachment.units = self.numbering.units(&detachment.units);
        }
        report
    }

    pub(super) fn sighting_report(&mut self, sighting: &Sighting) -> Sighting {
        Sighting {
            subject: self.numbering.subject(sighting.subject),
            ..sighting.clone()
        }
    }

    /// An event of one of the side's own forces, with the view's ids for units and characters.
    fn force_event_report(&self, event: &ForceEvent) -> ForceEvent {
        let numbering = &self.numbering;
        match *event {
            ForceEvent::UnitsJoined(ref units) => ForceEvent::UnitsJoined(numbering.units(units)),
            ForceEvent::UnitsLeft(ref units) => ForceEvent::UnitsLeft(numbering.units(units)),
            ForceEvent::OrderGiven(ref order) => ForceEvent::OrderGiven(self.order_report(order)),
            ForceEvent::OrderCancelled(ref order) => {
                ForceEvent::OrderCancelled(self.order_report(order))
            }
            ForceEvent::OrderAbandoned(ref order) => {
                ForceEvent::OrderAbandoned(self.order_report(order))
            }
            ForceEvent::BrokenUp { into } => ForceEvent::BrokenUp {
                into: into.filter(|&other| self.is_own_force(other)),
            },
            ForceEvent::CommanderSet(commander) => {
                ForceEvent::CommanderSet(commander.and_then(|id| numbering.character(id)))
            }
            ForceEvent::OrderBegun {
                order,
                from,
                activity:
                    Activity::CommanderThrew {
                        commander,
                        threw,
                        days_lost,
                    },
            } => {
                let activity = match numbering.character(commander) {
                    Some(commander) => Activity::CommanderThrew {
                        commander,
                        threw,
                        days_lost,
                    },
                    None => Activity::Marches,
                };
                ForceEvent::OrderBegun {
                    order,
                    from,
                    activity,
                }
            }
            _ => event.clone(),
        }
    }

    /// The true contacts that this side has a force in.
    fn own_contacts(&self) -> impl Iterator<Item = &Contact> {
        let contacts = self.truth.contacts();
        contacts.filter(|contact| contact.forces.iter().any(|&force| self.is_own_force(force)))
    }

    /// The changes that tell the side of each contact that it has come into, and of each other side
    /// or own force that has joined one.
    fn contacts_joined(&self, update: &MapUpdate) -> Vec<MapChange> {
        let mut changes = Vec::new();
        for contact in self.own_contacts() {
            let known = self.view.state().theatre.contacts.get(&contact.id);
            if known.is_none() {
                changes.push(contact.change(ContactEvent::Began {
                    on: self.truth.date,
                    at: contact.at.filter(|_| contact.on == self.truth.date),
                    attacker: contact.attacker,
                    is_ambush: update.changes.iter().any(begins_an_ambush),
                }));
            }

            for &side in &contact.sides {
                if known.is_none_or(|known| !known.sides.contains(&side)) {
                    changes.push(contact.change(ContactEvent::Joined { side, force: None }));
                }
            }
            for force in self
                .truth
                .forces_in(contact)
                .filter(|force| self.commands(force))
            {
                if known.is_none_or(|known| !known.forces.contains(&force.id)) {
                    changes.push(contact.change(ContactEvent::joined_by(force)));
                }
            }

            for approach in &contact.approaches {
                if self.is_own_force(approach.force)
                    && known.is_none_or(|known| !known.approaches.contains(approach))
                {
                    changes.push(contact.change(ContactEvent::Approach(*approach)));
                }
            }

            if known.is_none() && contact.is_put_off {
                changes.push(contact.change(ContactEvent::PutOff(contact.session)));
            }
        }
        changes
    }

    /// The report that contacts are over, or that another side has left one, where the reason is a
    /// secret.
    pub(super) fn contacts_left(&self) -> Option<Fact> {
        let mut changes = Vec::new();
        for known in self.view.state().theatre.contacts.values() {
            match self.own_contacts().find(|contact| contact.id == known.id) {
                None => changes.push(known.change(ContactEvent::Ended)),
                Some(contact) => {
                    let gone = known
                        .sides
                        .iter()
                        .filter(|side| !contact.sides.contains(side));
                    changes.extend(gone.map(|&side| known.change(ContactEvent::Withdrew(side))));
                }
            }
        }
        (!changes.is_empty()).then(|| Fact::map(changes))
    }
}

fn begins_an_ambush(change: &MapChange) -> bool {
    matches!(
        change,
        MapChange::Contact {
            event: ContactEvent::Began {
                is_ambush: true,
                ..
            },
            ..
        }
    )
}
