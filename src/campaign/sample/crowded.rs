//! A made-up campaign whose places are scattered in clumps, as real ones are, with forces heaped on
//! some of them. The benchmark and the tests draw its map.

use glam::Vec2;

use super::{SampleError, Size, simulated};
use crate::campaign::command::{ForceDetails, MapCommand, NewForce, Start};
use crate::campaign::theatre::{Order, Place, Point, Position, Route};
use crate::campaign::{Campaign, Command, Date, PlaceId, SideId};
use crate::dice::Roller;
use crate::rules::operations::{Country, Going};
use crate::rules::rulebook::Rulebook;

const SYLLABLES: [&str; 8] = ["al", "ber", "cas", "dun", "ia", "mont", "or", "um"];
const COUNTRIES: [Country; 6] = [
    Country::Open,
    Country::Open,
    Country::Open,
    Country::Close,
    Country::Town,
    Country::Fortified,
];
const GOINGS: [Going; 6] = [
    Going::Road,
    Going::Road,
    Going::Road,
    Going::Track,
    Going::River,
    Going::Sea,
];
/// The forces that are ordered to march.
const FORCES_MARCHING: usize = 12;

/// A campaign with so many places and forces. Each place is joined to one or two near it, which
/// makes about 1,100 routes for 677 places.
pub fn crowded(places: u32, forces: u32, seed: u64, start: Date) -> Result<Campaign, SampleError> {
    let mut roller = Roller::seeded(seed);
    let mut campaign = simulated(
        Size {
            units: forces.max(2),
            days: 0,
        },
        seed,
        start,
        Rulebook::default(),
    )?;
    let sides: Vec<SideId> = campaign.state().sides.iter().map(|side| side.id).collect();

    let mut drawn = Vec::new();
    let mut routes = Vec::new();
    for number in 1..=places {
        let place = random_place(PlaceId(number), &drawn, &sides, &mut roller);
        routes.extend(routes_to(&place, &drawn, &mut roller));
        drawn.push(place);
    }
    campaign.perform_as_umpire(MapCommand::Draw {
        places: drawn,
        routes,
    })?;

    let state = campaign.state().clone();
    let ids: Vec<PlaceId> = state.theatre.places.keys().copied().collect();
    let mut any_place = || {
        let among = 1 + roller.below(places);
        ids[roller.below(among) as usize]
    };
    let formed = state.current_units().take(forces as usize).map(|unit| {
        Command::from(NewForce {
            details: ForceDetails {
                name: format!("Brigade {}", unit.id),
                ..ForceDetails::default()
            },
            units: vec![unit.id],
            start: Start::At(Position::At(any_place())),
        })
    });
    campaign.perform_as_umpire(Command::Several(formed.collect()))?;

    let marching = campaign.state().theatre.forces.keys().take(FORCES_MARCHING);
    let orders = marching.map(|&force| Command::give_order(force, Order::March(vec![any_place()])));
    campaign.perform_as_umpire(Command::Several(orders.collect()))?;
    Ok(campaign)
}

fn one_of<T: Copy>(choices: &[T], roller: &mut Roller) -> T {
    choices[roller.below(choices.len() as u32) as usize]
}

/// Half of all places are put near an earlier one. One side owns the west, and the other the east.
fn random_place(id: PlaceId, earlier: &[Place], sides: &[SideId], roller: &mut Roller) -> Place {
    let mut at = Vec2::new(roller.below(1_001) as f32, roller.below(1_001) as f32) / 1_000.0;
    if let Some(neighbour) = earlier.get(roller.below(2 * id.0) as usize) {
        at = neighbour.at.on(Vec2::ONE) + (at - 0.5) * 0.06;
    }
    let name: String = (0..2 + roller.below(3))
        .map(|_| one_of(&SYLLABLES, roller))
        .collect();

    Place {
        id,
        country: one_of(&COUNTRIES, roller),
        owner: sides.get(usize::from(at.x > 0.5)).copied(),
        points: u16::from(roller.below(30) == 0),
        is_base: roller.below(50) == 0,
        ..Place::new(crate::text::capitalised(&name), Point::of(at, Vec2::ONE))
    }
}

fn routes_to(place: &Place, earlier: &[Place], roller: &mut Roller) -> Vec<Route> {
    let mut nearest: Vec<&Place> = earlier.iter().collect();
    nearest.sort_by_cached_key(|other| {
        u32::from(other.at.0.abs_diff(place.at.0)) + u32::from(other.at.1.abs_diff(place.at.1))
    });
    nearest.truncate(if roller.below(8) < 5 { 2 } else { 1 });

    let route = |other: &Place| Route {
        going: one_of(&GOINGS, roller),
        ..Route::between([other.id, place.id])
    };
    nearest.into_iter().map(route).collect()
}
