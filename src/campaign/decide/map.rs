//! Works out the facts for commands about the map: places, routes, contacts between forces,
//! sightings, sessions of play and scheduled events.

use std::collections::HashMap;

use super::Composer;
use crate::campaign::command::MapCommand;
use crate::campaign::fact::{ContactEvent, DueEvent, Fact, MapChange};
use crate::campaign::theatre::{
    Contact, Place, Route, ScheduledEvent, Session, Sighting, Subject, Theatre,
};
use crate::campaign::{ContactId, DueId, PlaceId, Refusal, RouteId, SessionId};

impl Composer<'_> {
    pub(super) fn compose_for_map(&mut self, command: MapCommand) -> Result<(), Refusal> {
        let changes = self.map_changes(command)?;
        if changes.is_empty() {
            return Ok(());
        }
        self.enter(Fact::map(changes))
    }

    /// The changes that a command makes. It is empty for an edit that changes nothing, and for a
    /// command that enters its own.
    fn map_changes(&mut self, command: MapCommand) -> Result<Vec<MapChange>, Refusal> {
        let state = self.state();
        let theatre = &state.theatre;
        let new_id = theatre.next_id();

        let change = match command {
            MapCommand::SetPicture(picture) => MapChange::PictureSet(picture),

            MapCommand::SetLandscape(landscape) => MapChange::LandscapeSet(landscape),
            MapCommand::Draw { places, routes } => return Ok(draw(new_id, places, routes)),
            MapCommand::Redraw(draft) => return self.redraw(&draft).map(|()| Vec::new()),
            MapCommand::ChangePlace(edited) => {
                return Ok(theatre.place(edited.id)?.changes_to(&edited));
            }
            MapCommand::RemovePlace(id) => MapChange::PlaceRemoved(theatre.place(id)?.id),
            MapCommand::ChangeRoute(edited) => {
                return Ok(theatre.route(edited.id)?.changes_to(&edited));
            }
            MapCommand::CutRoute { route, is_cut } => MapChange::RouteCut { route, is_cut },
            MapCommand::RemoveRoute(id) => MapChange::RouteRemoved(theatre.route(id)?.id),

            MapCommand::FormForce(new) => return self.form_force(*new),
            MapCommand::PutOff { contact, session } => theatre
                .contact(contact)?
                .change(ContactEvent::PutOff(session)),
            MapCommand::Withdraw { contact, side } => {
                let contact = theatre.contact(contact)?;
                if !contact.sides.contains(&side) {
                    return Err(Refusal::Invalid("that side is not in the contact"));
                }
                contact.change(ContactEvent::Withdrew(side))
            }

            MapCommand::ReportSighting {
                to,
                of,
                position,
                about,
            } => MapChange::Sighted(Sighting {
                by: to,
                subject: Subject::Report(new_id),
                owner: of,
                on: state.date,
                at: theatre
                    .point(position, state.date)
                    .ok_or(Refusal::NoLongerThere("place"))?,
                whereabouts: position.into(),
                rough_strength: about.into(),
                is_in_sight: false,
                identity: None,
            }),
            MapCommand::DropSighting { by, subject } => {
                let sighting = theatre
                    .sightings
                    .get(&(by, subject))
                    .ok_or(Refusal::NoLongerThere("sighting"))?;
                MapChange::SightingDropped(sighting.clone())
            }

            MapCommand::RuleOnSighting { by, force, ruling } => {
                MapChange::SightingRuled { by, force, ruling }
            }

            MapCommand::PlanSession(session) => MapChange::SessionPlanned(Session {
                id: SessionId(new_id),
                ..session
            }),
            MapCommand::ChangeSession(edited) => {
                return Ok(theatre.session(edited.id)?.changes_to(&edited));
            }
            MapCommand::SwapSessions([one, other]) => {
                return Ok(swap(theatre.session(one)?, theatre.session(other)?));
            }
            MapCommand::RemoveSession(id) => MapChange::SessionRemoved(theatre.session(id)?.id),
            MapCommand::Schedule { on, .. } | MapCommand::ChangeDue(ScheduledEvent { on, .. })
                if on <= state.date =>
            {
                return Err(Refusal::Invalid(
                    "something to come needs a day that has not yet passed",
                ));
            }
            MapCommand::Schedule { on, what } => MapChange::Due {
                due: ScheduledEvent {
                    id: DueId(new_id),
                    on,
                    action: what,
                },
                event: DueEvent::Planned,
            },
            MapCommand::ChangeDue(due) if !theatre.scheduled.contains_key(&due.id) => {
                return Err(Refusal::NoLongerThere("arrival"));
            }
            MapCommand::ChangeDue(due) => MapChange::Due {
                due,
                event: DueEvent::Changed,
            },
            MapCommand::CancelDue(id) => MapChange::Due {
                due: theatre
                    .scheduled
                    .get(&id)
                    .ok_or(Refusal::NoLongerThere("arrival"))?
                    .clone(),
                event: DueEvent::Cancelled,
            },

            MapCommand::SetAlliance {
                sides: [one, other],
                ..
            } if one == other => {
                return Err(Refusal::Invalid("choose two different sides"));
            }
            MapCommand::SetAlliance { sides, are_allied } => {
                MapChange::Alliance { sides, are_allied }
            }
            MapCommand::AwardPoints { side, points } => MapChange::PointsAwarded { side, points },
            MapCommand::SetGoal(goal) => MapChange::GoalSet(goal),
        };
        Ok(vec![change])
    }
}

/// Look-ups that refuse the command if the thing is no longer there.
impl Theatre {
    fn place(&self, id: PlaceId) -> Result<&Place, Refusal> {
        self.places.get(&id).ok_or(Refusal::NoLongerThere("place"))
    }

    fn route(&self, id: RouteId) -> Result<&Route, Refusal> {
        self.routes.get(&id).ok_or(Refusal::NoLongerThere("route"))
    }

    fn contact(&self, id: ContactId) -> Result<&Contact, Refusal> {
        self.contacts
            .get(&id)
            .ok_or(Refusal::NoLongerThere("contact"))
    }

    fn session(&self, id: SessionId) -> Result<&Session, Refusal> {
        self.sessions
            .get(&id)
            .ok_or(Refusal::NoLongerThere("session"))
    }
}

/// The changes that add places and routes, with new ids from `first_id` on. A route's end that is
/// none of these places is taken to be a place already on the map.
fn draw(first_id: u32, places: Vec<Place>, routes: Vec<Route>) -> Vec<MapChange> {
    let mut next_id = first_id;
    let mut new_id = || {
        let id = next_id;
        next_id = id.saturating_add(1);
        id
    };
    let mut renumbered = HashMap::new();
    let mut changes = Vec::new();

    for place in places {
        let id = PlaceId(new_id());
        renumbered.insert(place.id, id);
        changes.push(MapChange::PlaceAdded(Place { id, ..place }));
    }
    for route in routes {
        changes.push(MapChange::RouteAdded(Route {
            id: RouteId(new_id()),
            ends: route
                .ends
                .map(|end| renumbered.get(&end).copied().unwrap_or(end)),
            ..route
        }));
    }
    changes
}

/// The changes that exchange two sessions' real dates and campaign days.
fn swap(one: &Session, other: &Session) -> Vec<MapChange> {
    let move_to = |session: &Session, slot: &Session| {
        session.changes_to(&Session {
            night: slot.night,
            span: slot.span,
            ..session.clone()
        })
    };
    [move_to(one, other), move_to(other, one)].concat()
}
