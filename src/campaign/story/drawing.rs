//! Sums up, for the journal, an entry that draws much of the map at once.

use std::collections::HashSet;

use crate::campaign::fact::MapChange;
use crate::campaign::{PlaceId, RouteId};
use crate::text::{capitalised, counted, listed};

/// Counts what was drawn, changed and removed, as in `Drew 17 places and 25 routes`. `None` if the
/// changes do not start with drawing, or are few enough to be told one by one.
pub fn summary(changes: &[MapChange]) -> Option<String> {
    let mut added = [0, 0];
    let mut removed = [0, 0];
    let mut changed_places = HashSet::<&PlaceId>::new();
    let mut changed_routes = HashSet::<&RouteId>::new();
    let mut has_landscape = false;
    for change in changes {
        match change {
            MapChange::PlaceAdded(_) => added[0] += 1,
            MapChange::RouteAdded(_) => added[1] += 1,
            MapChange::PlaceRemoved(_) => removed[0] += 1,
            MapChange::RouteRemoved(_) => removed[1] += 1,
            MapChange::PlaceChanged { place, .. } => changed_places.extend([place]),
            MapChange::RouteChanged { route, .. } => changed_routes.extend([route]),
            MapChange::LandscapeSet(landscape) => has_landscape = !landscape.is_empty(),
            MapChange::FrameSet(_) => {}
            _ if added == [0, 0] => return None,
            _ => {}
        }
    }

    let changed = [changed_places.len(), changed_routes.len()];
    if [added, changed, removed]
        .as_flattened()
        .iter()
        .sum::<usize>()
        < 2
    {
        return None;
    }

    let mut drawn = places_and_routes(added);
    drawn.extend(has_landscape.then(|| "the landscape".to_owned()));
    let clauses = [
        ("drew", drawn),
        ("changed", places_and_routes(changed)),
        ("removed", places_and_routes(removed)),
    ];
    let clauses: Vec<String> = clauses
        .into_iter()
        .filter(|(_, things)| !things.is_empty())
        .map(|(verb, things)| format!("{verb} {}", listed(things)))
        .collect();
    Some(capitalised(&clauses.join("; ")))
}

fn places_and_routes(counts: [usize; 2]) -> Vec<String> {
    let nouns = counts.into_iter().zip(["place", "route"]);
    nouns
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect()
}
