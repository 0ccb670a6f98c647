//! A whole map as it is to be: imported, generated or laid out as a grid.
//!
//! A [`MapDraft`] starts blank, or as a copy of the campaign's map. The command
//! `MapCommand::Redraw` then records whatever differs between it and the campaign's map.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{Frame, Landscape, Picture, Place, Route, Theatre};
use crate::campaign::{ForceId, PlaceId, RouteId};

/// The ids of new places and routes start here, far above those of any on a map. They get their
/// lasting ids when the draft is drawn.
const FIRST_NEW_ID: u32 = 1 << 31;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapDraft {
    pub frame: Frame,
    pub landscape: Landscape,
    pub places: BTreeMap<PlaceId, Place>,
    pub routes: BTreeMap<RouteId, Route>,
    /// The forces that are to be put at places. If the draft removes any place or route, all other
    /// forces are taken off the map.
    pub deployments: Vec<(ForceId, PlaceId)>,
}

fn id_after(last: Option<u32>) -> u32 {
    last.unwrap_or(0).saturating_add(1).max(FIRST_NEW_ID)
}

impl MapDraft {
    /// A copy of a campaign's map.
    pub fn of(theatre: &Theatre) -> Self {
        Self {
            frame: theatre.frame,
            landscape: theatre.landscape.clone(),
            places: theatre.places.clone().into_iter().collect(),
            routes: theatre.routes.clone().into_iter().collect(),
            deployments: Vec::new(),
        }
    }

    /// The size of the map if it has no picture, in the units that it is drawn in.
    pub fn extent(&self) -> Vec2 {
        Vec2::new(1_000.0, self.frame.height.max(1).into())
    }

    /// Adds a place, and returns the id by which the draft's routes can name it.
    pub fn add_place(&mut self, place: Place) -> PlaceId {
        let id = PlaceId(id_after(self.places.keys().next_back().map(|id| id.0)));
        self.places.insert(id, Place { id, ..place });
        id
    }

    pub fn add_route(&mut self, route: Route) -> RouteId {
        let id = RouteId(id_after(self.routes.keys().next_back().map(|id| id.0)));
        self.routes.insert(id, Route { id, ..route });
        id
    }
}

impl Theatre {
    /// A theatre with nothing in it but a draft and any picture, so that the draft can be drawn.
    pub fn showing(draft: &MapDraft, picture: Option<Picture>) -> Self {
        Self {
            picture,
            frame: draft.frame,
            landscape: draft.landscape.clone(),
            places: draft.places.clone().into_iter().collect(),
            routes: draft.routes.clone().into_iter().collect(),
            ..Self::default()
        }
    }
}
