//! Changes to the map, the forces and the diary. Each says how a thing now stands.

use serde::{Deserialize, Serialize};

use super::Fact;
use crate::campaign::theatre::{
    Audience, Contact, Course, Due, Force, Goal, Picture, Place, Route, Session, Sighting, Subject, Verdict,
};
use crate::campaign::{ContactId, DueId, ForceId, PlaceId, RouteId, SessionId, SideId};
use crate::rules::experience::Strength;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// It must say nothing that its audience may not know.
    pub what: String,
    pub told: Audience,
    pub strokes: Vec<Stroke>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Stroke {
    Picture(Option<Picture>),
    Place(Place),
    Owner(PlaceId, Option<SideId>),
    /// Its routes go with it.
    NoPlace(PlaceId),
    Route(Route),
    Cut(RouteId, bool),
    NoRoute(RouteId),
    /// Its units leave any other force.
    Force(Force),
    Course(ForceId, Course),
    NoForce(ForceId),
    Contact(Contact),
    Disengage(ForceId),
    NoContact(ContactId),
    Sighting(Sighting),
    NoSighting(SideId, Subject),
    Session(Session),
    NoSession(SessionId),
    Due(Due),
    NoDue(DueId),
    Alliance([SideId; 2], bool),
    Points(SideId, i16),
    Prisoners(SideId, Strength),
    /// It reopens a campaign that had ended.
    Goal(Goal),
    Verdict(Verdict),
}

impl Fact {
    pub fn plan(what: impl Into<String>, told: Audience, strokes: impl IntoIterator<Item = Stroke>) -> Self {
        Self::Plan(Box::new(Plan { what: what.into(), told, strokes: strokes.into_iter().collect() }))
    }
}
