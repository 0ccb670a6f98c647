//! Puts into words what a side or a player has seen of other forces on the map.

use crate::campaign::theatre::Sighting;
use crate::campaign::{Node, State};
use crate::text::counted;

/// Says what someone saw, and how many forces he lost sight of.
pub(super) fn sentence(state: &State, by: &str, seen: &[&Sighting], lost: usize) -> String {
    let forces_lost = counted(lost, "force");
    let is_hearsay = state.has_couriers() && seen.iter().all(|sighting| !sighting.is_in_sight);
    let seen_by = if is_hearsay { "Reported to" } else { "Seen by" };
    let report = match seen.len() {
        0 => return format!("{by} lost sight of {forces_lost}"),
        1 | 2 => {
            let words: Vec<String> = seen.iter().map(|sighting| sighting.words(state)).collect();
            format!("{seen_by} {by}: {}", words.join("; "))
        }
        count => format!("{seen_by} {by}: {}", counted(count, "other force")),
    };
    if lost == 0 {
        report
    } else {
        format!("{report}. Lost sight of {forces_lost}")
    }
}

impl Sighting {
    /// Describes the sighting, as in `Mahdists, about 300, at Hashin`.
    pub fn words(&self, state: &State) -> String {
        let who = match &self.identity {
            Some(identity) => format!("{} ({})", identity.force, identity.player),
            None => state.name(Node::Side(self.owner)).into_owned(),
        };
        let whereabouts = state.theatre.whereabouts(self.whereabouts.clone());
        format!("{who}, about {}, {whereabouts}", self.rough_strength)
    }
}
