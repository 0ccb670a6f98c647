//! Works out the facts that make the campaign's map into a draft of it. All the drawing is one
//! entry, and each force that is moved has an entry of its own.

use std::collections::HashMap;

use super::Composer;
use crate::campaign::command::ForceCommand;
use crate::campaign::fact::MapChange;
use crate::campaign::theatre::{MapDraft, Place, Position, Route, Theatre};
use crate::campaign::{PlaceId, Refusal, RouteId};

impl Composer<'_> {
    pub(super) fn redraw(&mut self, draft: &MapDraft) -> Result<(), Refusal> {
        let mut changes = removals(&self.state().theatre, draft);
        if !changes.is_empty() {
            self.take_all_forces_off_the_map()?;
        }

        let (drawn, lasting_ids) = drawing(&self.state().theatre, draft);
        changes.extend(drawn);
        self.proposal.change_map(changes)?;

        for (force, place) in &draft.deployments {
            let place = *lasting_ids.get(place).unwrap_or(place);
            self.compose_for_force(*force, ForceCommand::Place(Position::At(place)))?;
        }
        Ok(())
    }

    /// Takes the forces off the map, and cancels their orders, which may name places that go.
    fn take_all_forces_off_the_map(&mut self) -> Result<(), Refusal> {
        for (force, status) in self.state().theatre.statuses.clone() {
            for queued in status.orders.iter().rev() {
                self.compose_for_force(force, ForceCommand::CancelOrder(queued.id))?;
            }
            if status.position != Position::Away {
                self.compose_for_force(force, ForceCommand::Place(Position::Away))?;
            }
        }
        Ok(())
    }
}

/// The changes that remove whatever the draft lacks.
fn removals(theatre: &Theatre, draft: &MapDraft) -> Vec<MapChange> {
    let routes = theatre.routes.keys().copied();
    let places = theatre.places.keys().copied();
    let routes = routes.filter(|id| !draft.routes.contains_key(id));
    let places = places.filter(|id| !draft.places.contains_key(id));
    routes
        .map(MapChange::RouteRemoved)
        .chain(places.map(MapChange::PlaceRemoved))
        .collect()
}

/// The changes that add or alter whatever differs in the draft, and the ids that its new places
/// are given.
fn drawing(theatre: &Theatre, draft: &MapDraft) -> (Vec<MapChange>, HashMap<PlaceId, PlaceId>) {
    let mut changes = Vec::new();
    if draft.frame != theatre.frame {
        changes.push(MapChange::FrameSet(draft.frame));
    }
    if draft.landscape != theatre.landscape {
        changes.push(MapChange::LandscapeSet(draft.landscape.clone()));
    }

    let mut next_id = theatre.next_id();
    let mut new_id = || {
        let id = next_id;
        next_id = id.saturating_add(1);
        id
    };

    let mut lasting_ids = HashMap::new();
    for place in draft.places.values() {
        if let Some(old) = theatre.places.get(&place.id) {
            changes.extend(old.changes_to(place));
            continue;
        }
        let id = PlaceId(new_id());
        lasting_ids.insert(place.id, id);
        changes.push(MapChange::PlaceAdded(Place {
            id,
            ..place.clone()
        }));
    }

    for route in draft.routes.values() {
        let ends = route.ends.map(|end| *lasting_ids.get(&end).unwrap_or(&end));
        let route = Route { ends, ..*route };
        match theatre.routes.get(&route.id) {
            Some(old) => changes.extend(old.changes_to(&route)),
            None => changes.push(MapChange::RouteAdded(Route {
                id: RouteId(new_id()),
                ..route
            })),
        }
    }
    (changes, lasting_ids)
}
