//! The dialogs of the Campaign screen. The theatre is the campaign's map with all that is on it:
//! places, routes, and forces (groups of units that march together).

pub mod computer;
mod draft_view;
mod drafting;
pub mod fairness;
pub mod force;
pub mod generate;
pub mod hexes;
pub mod import;
pub mod make_forces;
pub mod map;
pub mod order;
pub mod players;
pub mod preview;
pub mod print;
pub mod resolve;
pub mod rider;
pub mod schedule;
pub mod sighting;

pub mod typed_orders;
pub mod victory;

use crate::campaign::theatre::Force;
use crate::campaign::{ForceId, ForceTitles, PlaceId, SideId, State};
use crate::text::shortened;

/// The options of a drop-down list: each a label and a value.
type Options<T> = Vec<(String, T)>;

fn side_options(state: &State) -> Options<SideId> {
    state
        .current_sides()
        .map(|side| (shortened(&side.name, 30), side.id))
        .collect()
}

/// The map's places, in alphabetical order.
pub(super) fn place_options(state: &State) -> Options<PlaceId> {
    let mut places: Options<_> = state
        .theatre
        .places
        .values()
        .map(|place| (shortened(&place.name, 30), place.id))
        .collect();
    places.sort_by(|one, other| alphanumeric_sort::compare_str(&one.0, &other.0));
    places
}

/// The forces that `wanted` allows.
fn force_options(state: &State, wanted: impl Fn(&Force) -> bool) -> Options<ForceId> {
    let titles = ForceTitles::of(state);
    state
        .theatre
        .forces
        .values()
        .filter(|force| wanted(force))
        .map(|force| (titles.short_title(force, 30), force.id))
        .collect()
}
