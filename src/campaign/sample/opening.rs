//! Reads the opening position of a sample or a template from its JSON: the armies and the map.
//! The files refer to things by name, and this gives them ids and turns them into commands.

use serde::Deserialize;

use crate::campaign::command::{ForceDetails, MapCommand, NewForce, Start};
use crate::campaign::fact::Additions;
use crate::campaign::roster::{
    Character, CharacterProfile, Commander, Count, Formation, Side, Unit, UnitProfile,
};
use crate::campaign::theatre::{Order, Place, Point, Position, Route};
use crate::campaign::{
    Campaign, ForceId, IdAllocator, Node, PlaceId, Refusal, SideId, State, UnitId,
};
use crate::rules::edna::Edna;
use crate::rules::experience::{CombatDays, Condition, Strength};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::{Country, Going};
use crate::rules::rulebook::Rulebook;

/// A side or a formation, and what it holds.
#[derive(Deserialize)]
pub struct Group<T> {
    name: String,
    #[serde(default = "Vec::new")]
    holds: Vec<T>,
}

/// A unit, as a file gives it.
#[derive(Deserialize)]
pub struct UnitScript {
    name: String,
    kind: String,
    men: Strength,
    edna: Edna,
    /// The combat days that it has behind it.
    #[serde(default)]
    days: CombatDays,
    /// The day on which it first goes into the line.
    #[serde(default)]
    arrives: u16,
    #[serde(default)]
    counts: Vec<Count>,
    commander: Option<CharacterProfile>,
}

/// The sides, each a list of formations of units.
pub type Sides = Vec<Group<Group<UnitScript>>>;

/// The armies as additions to an empty roster, and the day on which each unit goes into the
/// line.
pub fn build_armies(sides: Sides, rules: &Rulebook) -> (Additions, Vec<(UnitId, u16)>) {
    let mut ids = IdAllocator::default();
    let mut armies = Additions::default();
    let mut arrivals = Vec::new();
    for side in sides {
        let side_id = ids.side();
        armies.sides.push(Side::new(side_id, &side.name));

        for formation in side.holds {
            let formation_id = ids.formation();
            armies.formations.push(Formation::new(
                formation_id,
                &formation.name,
                Node::Side(side_id),
            ));
            let group_names = format!("{}; {}", side.name, formation.name);

            for script in formation.holds {
                let id = ids.unit();
                let condition = Condition::fresh(script.edna, &rules.board).with_days(script.days);

                let officer = script.commander.map(|profile| {
                    Character::new(
                        ids.character(),
                        Node::Unit(id),
                        profile.with_guesses(),
                        condition,
                    )
                });
                let profile = UnitProfile {
                    name: script.name,
                    kind: script.kind,
                    commander: officer
                        .as_ref()
                        .map(|officer| Commander::Character(officer.id)),
                    ..UnitProfile::default()
                };
                let profile = profile.with_guesses(&rules.operations, &group_names);

                let parent = Node::Formation(formation_id);
                armies.units.push(Unit {
                    counts: script.counts,
                    ..Unit::new(id, parent, profile, script.men, condition)
                });
                armies.characters.extend(officer);
                arrivals.push((id, script.arrives));
            }
        }
    }
    (armies, arrivals)
}

/// A place, as a file gives it.
#[derive(Deserialize)]
struct PlaceScript {
    name: String,
    at: Point,
    #[serde(default)]
    country: Country,
    /// The index of the side that owns it.
    owner: Option<usize>,
    #[serde(default)]
    points: u16,
    #[serde(default)]
    base: bool,
}

/// A formation that is to be made a force, and the place where it starts.
#[derive(Deserialize)]
struct ForceScript {
    formation: String,
    at: Option<String>,
    #[serde(default)]
    player: String,
}

/// The length of a route, as a file gives it.
#[derive(Deserialize)]
#[serde(untagged)]
enum LengthScript {
    Days(u16),
    Distance { km: f64 },
}

/// A map, and the forces on it.
#[derive(Deserialize)]
pub struct MapScript {
    places: Vec<PlaceScript>,
    /// Each route's two places, its length and its going.
    routes: Vec<(String, String, LengthScript, Going)>,
    #[serde(default)]
    forces: Vec<ForceScript>,
}

impl State {
    pub(super) fn place_named(&self, name: &str) -> Option<PlaceId> {
        self.theatre
            .places
            .values()
            .find(|place| place.name == name)
            .map(|place| place.id)
    }

    pub(super) fn force_named(&self, name: &str) -> Option<ForceId> {
        self.theatre
            .forces
            .values()
            .find(|force| force.name == name)
            .map(|force| force.id)
    }

    /// Reads an order such as `rest 3` or `ambush`. Anything else is the name of a place to march
    /// to.
    pub(super) fn read_order(&self, words: &str) -> Option<Order> {
        let (verb, days) = words
            .split_once(' ')
            .map_or((words, None), |(verb, days)| (verb, days.parse().ok()));
        match verb {
            "hold" => Some(Order::Hold(days)),
            "rest" => Some(Order::Rest(days)),
            "ambush" => Some(Order::Ambush(days)),
            _ => self
                .place_named(words)
                .map(|place| Order::March(vec![place])),
        }
    }
}

impl MapScript {
    /// Draws the map, and forms each force on it.
    pub fn draw(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        let sides: Vec<SideId> = campaign.state().sides.iter().map(|side| side.id).collect();
        let places: Vec<Place> = (1..)
            .zip(self.places)
            .map(|(id, script)| Place {
                id: PlaceId(id),
                name: script.name,
                at: script.at,
                country: script.country,
                owner: script.owner.and_then(|side| sides.get(side).copied()),
                points: script.points,
                is_base: script.base,
                code: String::new(),
            })
            .collect();

        let id_of = |name: &str| {
            places
                .iter()
                .find(|place| place.name == name)
                .map(|place| place.id)
        };
        let routes = self
            .routes
            .into_iter()
            .filter_map(|(one, other, length, going)| {
                Some(Route {
                    length: match length {
                        LengthScript::Days(days) => MarchTime::days(days.into()),
                        LengthScript::Distance { km } => MarchTime::of_km(km)?,
                    },
                    going,
                    ..Route::between([id_of(&one)?, id_of(&other)?])
                })
            });
        let routes = routes.collect();
        campaign.perform_as_umpire(MapCommand::Draw { places, routes })?;

        for script in self.forces {
            if let Some(force) = script.new_force(campaign.state()) {
                campaign.perform_as_umpire(force)?;
            }
        }
        Ok(())
    }
}

impl ForceScript {
    /// The force of all the formation's units, led by its first character. `None` if there is no
    /// such formation.
    fn new_force(self, state: &State) -> Option<NewForce> {
        let formation = state
            .formations
            .iter()
            .find(|formation| formation.name == self.formation)?;
        let node = Node::Formation(formation.id);
        let commander = state
            .characters
            .iter()
            .find(|character| state.lineage(character.parent).any(|above| above == node));
        let place = self.at.and_then(|name| state.place_named(&name));

        Some(NewForce {
            details: ForceDetails {
                name: self.formation,
                player: self.player,
                commander: commander.map(|character| character.id),
            },
            units: state
                .units_under(&[node])
                .into_iter()
                .map(|unit| unit.id)
                .collect(),
            start: Start::At(place.map_or(Position::Away, Position::At)),
        })
    }
}
