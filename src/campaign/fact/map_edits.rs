//! Finds the changes between two versions of a place, route, session or force. When the user edits
//! one, the journal records only the details that differ.

use super::change::if_changed;
use super::force::ForceEvent;
use super::map::{MapChange, PlaceDetail, RouteDetail, SessionDetail};
use crate::campaign::theatre::{Force, Place, Route, Session};

impl Place {
    /// The changes that would make this place into another.
    pub fn changes_to(&self, edited: &Self) -> Vec<MapChange> {
        let details = [
            if_changed(&self.name, &edited.name, PlaceDetail::Name),
            if_changed(&self.at, &edited.at, PlaceDetail::At),
            if_changed(&self.country, &edited.country, PlaceDetail::Country),
            if_changed(&self.owner, &edited.owner, PlaceDetail::Owner),
            if_changed(&self.points, &edited.points, PlaceDetail::Points),
            if_changed(&self.is_base, &edited.is_base, PlaceDetail::Base),
            if_changed(&self.code, &edited.code, PlaceDetail::Code),
        ];
        let place = self.id;

        details
            .into_iter()
            .flatten()
            .map(|detail| MapChange::PlaceChanged { place, detail })
            .collect()
    }
}

impl Route {
    /// The changes that would make this route into another.
    pub fn changes_to(&self, edited: &Self) -> Vec<MapChange> {
        let details = [
            if_changed(&self.ends, &edited.ends, RouteDetail::Ends),
            if_changed(&self.length, &edited.length, RouteDetail::Length),
            if_changed(
                &self.length_back,
                &edited.length_back,
                RouteDetail::LengthBack,
            ),
            if_changed(&self.going, &edited.going, RouteDetail::Going),
        ];
        let route = self.id;
        let cut = (self.is_cut != edited.is_cut).then_some(MapChange::RouteCut {
            route,
            is_cut: edited.is_cut,
        });

        details
            .into_iter()
            .flatten()
            .map(|detail| MapChange::RouteChanged { route, detail })
            .chain(cut)
            .collect()
    }
}

impl Session {
    /// The changes that would make this session into another.
    pub fn changes_to(&self, edited: &Self) -> Vec<MapChange> {
        let details = [
            if_changed(&self.name, &edited.name, SessionDetail::Name),
            if_changed(&self.night, &edited.night, SessionDetail::Night),
            if_changed(&self.span, &edited.span, SessionDetail::Span),
            if_changed(&self.players, &edited.players, SessionDetail::Players),
            if_changed(&self.battles, &edited.battles, SessionDetail::Battles),
            if_changed(&self.notes, &edited.notes, SessionDetail::Notes),
            if_changed(&self.is_played, &edited.is_played, SessionDetail::Played),
        ];
        let session = self.id;

        details
            .into_iter()
            .flatten()
            .map(|detail| MapChange::SessionChanged { session, detail })
            .collect()
    }
}

impl Force {
    /// The changes that would give this force another's name, player, commander and units.
    pub fn changes_to(&self, edited: &Self) -> Vec<MapChange> {
        let only_in = |one: &Self, other: &Self| {
            let units = one.units.iter().filter(|unit| !other.units.contains(unit));
            Some(units.copied().collect::<Vec<_>>()).filter(|units| !units.is_empty())
        };
        let events = [
            if_changed(&self.name, &edited.name, ForceEvent::Renamed),
            if_changed(&self.player, &edited.player, ForceEvent::PlayerSet),
            if_changed(&self.commander, &edited.commander, ForceEvent::CommanderSet),
            only_in(self, edited).map(ForceEvent::UnitsLeft),
            only_in(edited, self).map(ForceEvent::UnitsJoined),
        ];

        events
            .into_iter()
            .flatten()
            .map(|event| event.of(self.id))
            .collect()
    }
}
