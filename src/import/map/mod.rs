//! Imports a map: tables of places and routes, and GeoJSON.
//!
//! Each file gives one or more [`Part`]s, which the user may adjust. A [`Preview`] reads all the
//! parts together, in whatever order they came, and gives the map as it would be, with faults and
//! remarks. If there is any fault, the caller imports nothing.
//!
//! A place or route that the map already has is brought up to date, and is not added again.

mod arrange;
mod builder;
mod cells;
mod fit;
mod geometry;
mod landscape;
mod layout;
mod lengths;
mod network_layout;
mod notes;
mod number;
mod outline;
mod part;
mod places;
mod role;
mod routes;
mod rows;
mod shapes;
mod swapped;
#[cfg(test)]
pub mod tests;
mod tracing;
mod words;

pub use builder::Options;
pub use layout::Layout;
pub use notes::{Fault, Note, Remark};
pub use part::{Part, Table, read, recognise};
pub use role::{Role, TableKind};
pub use words::{Meaning, WordReading};

use crate::campaign::fact::Additions;
use crate::campaign::roster::Side;
use crate::campaign::theatre::{MapDraft, Theatre};
use crate::campaign::{Command, IdAllocator, State};
use crate::text::{capitalised, counted, listed};
use builder::Builder;

/// What some parts would make of a campaign's map, and what is wrong with them or worth knowing.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub map: MapDraft,
    /// The owners that are not yet sides.
    pub new_sides: Vec<Side>,
    pub faults: Vec<Note<Fault>>,
    pub remarks: Vec<Note<Remark>>,
}

impl Preview {
    /// Reads the parts. The ids of any new sides come from `ids`.
    pub fn new(parts: &[Part], options: Options, state: &State, ids: IdAllocator) -> Self {
        let mut builder = Builder::new(state, ids, options);
        let mut rows = rows::read_all(parts, &mut builder.notes);
        let shapes = shapes::sort(parts, &mut builder.notes);

        for table in std::mem::take(&mut rows.places) {
            builder.add_places(table);
        }
        builder.add_routes(&rows.routes);
        builder.trace_routes(&shapes.routes);

        builder.mend_swapped_coordinates();
        builder.fit_frame(&shapes.landscape);
        builder.arrange_places();
        builder.measure_routes();
        builder.add_landscape(&shapes.landscape);
        builder.deploy_waiting_forces();

        let (faults, remarks) = builder.notes.finish();
        Self {
            map: builder.map,
            new_sides: builder.new_sides,
            faults,
            remarks,
        }
    }

    /// Whether the import would leave this map as it is.
    pub fn changes_nothing(&self, theatre: &Theatre) -> bool {
        self.map == MapDraft::of(theatre)
    }

    /// The command that makes the import, as one step.
    pub fn command(&self) -> Command {
        if self.new_sides.is_empty() {
            return self.map.clone().into();
        }
        let sides = Additions {
            sides: self.new_sides.clone(),
            ..Additions::default()
        };
        Command::Several(vec![sides.into(), self.map.clone().into()])
    }

    /// What would be added and changed, in a line: `17 places, 25 routes and 3 sides`.
    pub fn summary(&self, theatre: &Theatre) -> String {
        let map = &self.map;
        let old_places = theatre.places.values();
        let changed_places = old_places.filter(|old| map.places.get(&old.id) != Some(old));
        let old_routes = theatre.routes.values();
        let changed_routes = old_routes.filter(|old| map.routes.get(&old.id) != Some(old));
        let new_features = if map.landscape == theatre.landscape {
            0
        } else {
            map.landscape.len()
        };

        let counts = [
            (
                "",
                map.places.len().saturating_sub(theatre.places.len()),
                "place",
            ),
            (
                "",
                map.routes.len().saturating_sub(theatre.routes.len()),
                "route",
            ),
            ("", self.new_sides.len(), "side"),
            ("a landscape of ", new_features, "feature"),
            ("changes to ", changed_places.count(), "place"),
            ("changes to ", changed_routes.count(), "route"),
        ];
        let parts = counts
            .into_iter()
            .filter(|&(_, count, _)| count > 0)
            .map(|(opening, count, noun)| format!("{opening}{}", counted(count, noun)));
        match listed(parts) {
            words if words.is_empty() => "nothing that the map does not have".to_owned(),
            words => words,
        }
    }

    /// The same, as a heading.
    pub fn headline(&self, theatre: &Theatre) -> String {
        capitalised(&self.summary(theatre))
    }
}
