//! Groups units into forces, for a roster that says where each unit starts.
//!
//! The units that share a side, an outermost formation, a player and a place make one force. If a
//! roster comes before the map, its places are kept in a column of the user's own, called Place.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::command::{ForceDetails, NewForce, Start};
use super::roster::{MAX_NAME, Unit};
use super::theatre::{Force, Position};
use super::{CharacterId, Node, PlaceId, SideId, State, UnitId};
use crate::text::{folded, same_name, shortened};

/// The roster column that holds the name of the place where a unit is to start.
pub const PLACE_COLUMN: &str = "Place";

/// The roster column that holds the name of a unit's player.
pub const PLAYER_COLUMN: &str = "Player";

/// Where one unit starts, and who plays it.
#[derive(Clone, Debug)]
pub struct Posting {
    pub unit: UnitId,
    pub player: String,
    /// The place as the user wrote it.
    pub place_name: String,
    /// `None` if the map has no such place yet.
    pub place: Option<PlaceId>,
}

/// What the units of one force have in common.
#[derive(PartialEq, Eq, Hash)]
struct ForceKey {
    /// Their outermost formation, or their side if they are in none.
    formation: Node,
    player: String,
    /// The place, or its folded name if it is not on the map.
    place: Result<PlaceId, String>,
}

impl State {
    /// The forces that these units make. One whose place is not on the map starts off it.
    pub fn forces_for(&self, postings: &[Posting]) -> Vec<NewForce> {
        let mut groups: IndexMap<ForceKey, Vec<&Posting>> = IndexMap::new();
        for posting in postings {
            let key = ForceKey {
                formation: self.outermost_formation(posting.unit),
                player: folded(&posting.player),
                place: posting.place.ok_or_else(|| folded(&posting.place_name)),
            };
            groups.entry(key).or_default().push(posting);
        }

        let mut parts: HashMap<Node, usize> = HashMap::new();
        for key in groups.keys() {
            *parts.entry(key.formation).or_default() += 1;
        }

        let mut led = HashSet::new();
        let forces = groups.iter().map(|(key, postings)| {
            let is_whole = parts.get(&key.formation) == Some(&1);
            let is_first_part = led.insert(key.formation);
            let details = ForceDetails {
                name: self.name_for_force(key.formation, postings, is_whole),
                player: postings[0].player.clone(),
                commander: self.leader_of(key.formation).filter(|_| is_first_part),
            };
            NewForce {
                details,
                units: postings.iter().map(|posting| posting.unit).collect(),
                start: Start::At(postings[0].place.map_or(Position::Away, Position::At)),
            }
        });
        forces.collect()
    }

    fn outermost_formation(&self, unit: UnitId) -> Node {
        let above: Vec<Node> = self.lineage(Node::Unit(unit)).skip(1).collect();
        // The last of the lineage is the side.
        match above[..] {
            [.., formation, _] | [formation] => formation,
            [] => Node::Unit(unit),
        }
    }

    /// The first character who serves with a formation itself, and not with one of its parts, and
    /// who commands no force yet.
    fn leader_of(&self, formation: Node) -> Option<CharacterId> {
        let mut serving = self
            .characters
            .iter()
            .filter(|character| character.is_serving());
        let leader = serving.find(|character| {
            character.parent == formation && !self.commands_a_force(character.id)
        })?;
        Some(leader.id)
    }

    /// A force takes its formation's name. A part of one adds its player and place, as in
    /// `I Corps (Ney, Thuin)`, unless it is a single unit, which keeps its own name.
    fn name_for_force(&self, formation: Node, postings: &[&Posting], is_whole: bool) -> String {
        let name = self.name(formation);
        match postings {
            _ if is_whole && matches!(formation, Node::Formation(_)) => name.into_owned(),
            [only] => self.name(Node::Unit(only.unit)).into_owned(),
            [first, ..] if !is_whole => {
                let mut marks = vec![first.player.as_str(), first.place_name.as_str()];
                marks.retain(|mark| !mark.is_empty());
                if marks.is_empty() {
                    return name.into_owned();
                }
                shortened(&format!("{name} ({})", marks.join(", ")), MAX_NAME)
            }
            _ => name.into_owned(),
        }
    }

    /// The serving units that are in no force.
    pub fn units_in_no_force(&self) -> impl Iterator<Item = &Unit> {
        let forces = self.theatre.forces.values();
        let taken: HashSet<UnitId> = forces
            .flat_map(|force| force.units.iter().copied())
            .collect();
        self.units
            .iter()
            .filter(move |unit| unit.is_serving() && !taken.contains(&unit.id))
    }

    /// What a unit has in one of the user's own columns. It is empty if there is no such column.
    fn own_value<'a>(&self, unit: &'a Unit, heading: &str) -> &'a str {
        let column = self
            .columns
            .iter()
            .find(|column| same_name(&column.name, heading));
        column
            .and_then(|column| unit.profile.values.get(&column.id))
            .map_or("", String::as_str)
    }

    /// The forces that the units in no force would make. Each starts where its units' Place column
    /// says, or else at a base of its side.
    pub fn suggested_forces(&self) -> Vec<NewForce> {
        let places = self.theatre.places.values();
        let by_name: HashMap<String, PlaceId> = places
            .map(|place| (folded(&place.name), place.id))
            .collect();
        let bases: HashMap<SideId, PlaceId> = self
            .current_sides()
            .filter_map(|side| Some((side.id, self.home_of(side.id)?)))
            .collect();

        let postings = self.units_in_no_force().map(|unit| {
            let place_name = self.own_value(unit, PLACE_COLUMN);
            let base = || bases.get(&self.side_of(unit.parent)?);
            Posting {
                unit: unit.id,
                player: self.own_value(unit, PLAYER_COLUMN).to_owned(),
                place_name: place_name.to_owned(),
                place: by_name.get(&folded(place_name)).or_else(base).copied(),
            }
        });
        self.forces_for(&postings.collect::<Vec<_>>())
    }

    /// A side's own base, or else any place that it holds.
    fn home_of(&self, side: SideId) -> Option<PlaceId> {
        let held = self
            .theatre
            .places
            .values()
            .filter(|place| place.owner == Some(side));
        held.min_by_key(|place| !place.is_base)
            .map(|place| place.id)
    }

    /// The name of the place that a force is waiting for: it is off the map, and its units' Place
    /// column names one.
    pub fn awaited_place<'a>(&'a self, force: &'a Force) -> Option<&'a str> {
        if self.theatre.status_of(force.id).position != Position::Away {
            return None;
        }
        self.units_of(force)
            .map(|unit| self.own_value(unit, PLACE_COLUMN))
            .find(|name| !name.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use crate::samples::start::WayOfPlaying;
    use crate::samples::start_tests::begin;

    #[test]
    fn a_general_who_has_a_force_is_not_proposed_for_a_second() {
        let campaign = begin(WayOfPlaying::Solo);
        let state = campaign.state();
        for force in state.active_forces() {
            let general = state.characters.get(force.commander.unwrap()).unwrap();
            assert_ne!(state.leader_of(general.parent), Some(general.id));
        }
    }
}
