//! The data from which a page's script lets a player tap out his orders. Every march that he is
//! likely to want is worked out here, so the script holds no rule. `orders.js` describes the same
//! types.

use std::collections::HashMap;

use glam::Vec2;
use serde::Serialize;

use super::briefing::Briefing;
use crate::campaign::operations::Network;
use crate::campaign::story::plan;
use crate::campaign::theatre::{
    Force, ForceStatus, Leg, Order, Player, Position, QueuedOrder, Sighting,
};
use crate::campaign::{PlaceId, State};
use crate::report::sketch::{FlagSubject, MapSketch, Plate};
use crate::rules::experience::Strength;
use crate::text::{folded, same_name};

/// Marches are worked out to this many of the places nearest to a force.
const MOST_GOALS_FOR_A_FORCE: usize = 60;
/// A player with many forces has fewer for each, to keep his page small.
const MOST_GOALS_ON_A_PAGE: usize = 180;

#[derive(Serialize)]
pub struct OrderPad {
    heading: String,
    places: Vec<PadPlace>,
    forces: Vec<PadForce>,
    /// Those to whom he is offered a letter: the friends that he knows of.
    readers: Vec<String>,
    contacts: Vec<PadContact>,
}

/// A contact that he is asked about.
#[derive(Serialize)]
struct PadContact {
    title: String,
    units: Vec<PadUnit>,
}

#[derive(Serialize)]
struct PadUnit {
    /// Its name, as a line of losses should give it.
    name: String,
    strength: Strength,
}

#[derive(Serialize)]
struct PadPlace {
    name: String,
    /// Where it is on the page's map, in pixels.
    at: [f32; 2],
}

#[derive(Serialize)]
struct PadForce {
    /// Its name, as a line of orders should give it.
    name: String,
    at: Option<[f32; 2]>,
    /// The top left and bottom right corners of its flag, if it has one to itself.
    flag: Option<[[f32; 2]; 2]>,
    /// The marches that it could make to the places nearest to it.
    marches: Vec<PadMarch>,
}

#[derive(Serialize)]
struct PadMarch {
    to: String,
    /// Where the places on its way are on the page's map.
    way: Vec<[f32; 2]>,
    /// When it would arrive and what it would cost, by an ordinary march and by a forced one.
    ordinary: String,
    forced: String,
}

/// The places nearest to a force, nearest first.
pub fn places_near(state: &State, network: &Network, force: &Force, most: usize) -> Vec<PlaceId> {
    let position = state.position_of(force);
    let reached = network.toward(position, state.march_times_of(force));
    reached.take(most).map(|reached| reached.place).collect()
}

/// Turns places and forces into what the script needs to know of them.
struct PadBuilder<'a> {
    state: &'a State,
    network: &'a Network,
    /// Where each place is on the page's map.
    spots: HashMap<PlaceId, Vec2>,
}

impl OrderPad {
    pub fn new(briefing: &Briefing, network: &Network, sketch: &MapSketch, plate: &Plate) -> Self {
        let state = briefing.state();
        let spots = sketch.places.iter();
        let builder = PadBuilder {
            state,
            network,
            spots: spots
                .map(|place| (place.id, (place.at * plate.scale).round()))
                .collect(),
        };

        let forces: Vec<&Force> = briefing.forces().collect();
        let goals = (MOST_GOALS_ON_A_PAGE / forces.len().max(1)).min(MOST_GOALS_FOR_A_FORCE);
        Self {
            heading: briefing.heading_of_orders(),
            places: builder.places(),
            forces: forces
                .iter()
                .map(|force| PadForce {
                    name: name_in_orders(state, force, &forces),
                    at: builder.spot_of(force),
                    flag: plate
                        .flag_of(FlagSubject::Force(force.id))
                        .map(|area| [area.min, area.max].map(|corner| corner.round().to_array())),
                    marches: builder.marches(force, goals),
                })
                .collect(),
            readers: readers(state, &briefing.player),
            contacts: contacts(state, &briefing.player),
        }
    }
}

/// The names of a player's friends. An allied side whose players he does not know goes by its own.
fn readers(state: &State, player: &Player) -> Vec<String> {
    let mut friends = state.players();
    friends.extend(
        state
            .theatre
            .sightings
            .values()
            .filter_map(Sighting::player),
    );
    for side in state.current_sides() {
        if friends.iter().all(|friend| friend.side != side.id) {
            friends.push(state.player_called_after(side.id));
        }
    }

    friends.retain(|friend| {
        !friend.is(player) && !state.theatre.are_hostile(friend.side, player.side)
    });
    friends.sort_by_cached_key(Player::key);
    friends.dedup_by(|one, other| one.is(other));
    friends.into_iter().map(|friend| friend.name).collect()
}

fn contacts(state: &State, player: &Player) -> Vec<PadContact> {
    let units = state.units_in_contact(player);
    let contacts = state.contacts_of(player).map(|contact| PadContact {
        title: state.contact_title(contact),
        units: units
            .iter()
            .filter(|listed| listed.contact == contact.id)
            .map(|listed| PadUnit {
                name: listed.label.clone(),
                strength: listed.unit.strength,
            })
            .collect(),
    });
    contacts.collect()
}

/// A force's name, and where it is if the player has another of that name.
fn name_in_orders(state: &State, force: &Force, his_forces: &[&Force]) -> String {
    let is_a_namesake =
        |other: &&Force| other.id != force.id && same_name(&other.name, &force.name);
    if his_forces.iter().any(is_a_namesake) {
        let position = state.theatre.status_of(force.id).position;
        format!("{} {}", force.name, state.theatre.whereabouts(position))
    } else {
        force.name.clone()
    }
}

impl PadBuilder<'_> {
    fn spot(&self, place: PlaceId) -> Option<[f32; 2]> {
        self.spots.get(&place).map(Vec2::to_array)
    }

    fn spot_of(&self, force: &Force) -> Option<[f32; 2]> {
        match self.state.position_of(force) {
            Position::Away => None,
            Position::At(place) => self.spot(place),
            Position::Road(leg) => {
                let share = leg.done as f32 / Leg::WHOLE as f32;
                let spot = self
                    .spots
                    .get(&leg.from)?
                    .lerp(*self.spots.get(&leg.to)?, share);
                Some(spot.round().to_array())
            }
        }
    }

    /// The places that an order can name, in the order of the alphabet. One that shares its name
    /// cannot be told from the other.
    fn places(&self) -> Vec<PadPlace> {
        let mut places: Vec<_> = self.state.theatre.places.values().collect();
        places.sort_by_cached_key(|place| folded(&place.name));

        let namesakes = places.chunk_by(|one, other| same_name(&one.name, &other.name));
        namesakes
            .filter_map(|namesakes| match namesakes {
                [place] => Some(PadPlace {
                    name: place.name.clone(),
                    at: self.spot(place.id)?,
                }),
                _ => None,
            })
            .collect()
    }

    fn marches(&self, force: &Force, most: usize) -> Vec<PadMarch> {
        let goals = places_near(self.state, self.network, force, most).into_iter();
        goals
            .filter_map(|goal| {
                let (way, ordinary) = self.try_out(force, Order::March(vec![goal]))?;
                let (_, forced) = self.try_out(force, Order::ForcedMarch(vec![goal]))?;
                Some(PadMarch {
                    to: self.state.theatre.place_name(goal).to_owned(),
                    way: way
                        .into_iter()
                        .filter_map(|place| self.spot(place))
                        .collect(),
                    ordinary,
                    forced,
                })
            })
            .collect()
    }

    /// The places that a force would go through if this were its only order, and its plan in words.
    fn try_out(&self, force: &Force, order: Order) -> Option<(Vec<PlaceId>, String)> {
        let days_late = self.state.days_for_orders_to_reach(self.network, force)?;
        let status = ForceStatus {
            orders: vec![QueuedOrder::of_its_own(force.id, order)],
            begins: (days_late > 0).then(|| self.state.date.plus(days_late)),
            ..self.state.theatre.status_of(force.id).clone()
        };
        let (steps, _) = self.state.itinerary(self.network, force, &status);
        let step = steps.into_iter().next()?;
        let words = plan::line(self.state, &step);
        Some((step.through, words))
    }
}
