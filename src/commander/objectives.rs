//! Lists the places that matter to the computer commander, and what each is worth to him, in
//! victory points. A place that is taken from the enemy counts twice, since he gains what the enemy
//! loses.

use std::collections::BTreeMap;

use super::intelligence::Intelligence;
use super::reach::Reach;
use super::troops::Troops;
use crate::campaign::theatre::{Network, Position};
use crate::campaign::{PlaceId, SideId, State};
use crate::rules::operations::MarchTimes;

/// What a place is worth if holding it wins the campaign, and if it is a base.
const DECISIVE: f64 = 40.0;
const BASE: f64 = 2.0;
/// What it is worth to open a force's line of supply, and to cut an enemy's.
const OWN_SUPPLY: f64 = 3.0;
const ENEMYS_SUPPLY: f64 = 1.0;

/// Why a place matters. The later reasons are the weightier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// It matters only for the enemy who is there.
    Battle,
    CutsTheirSupply,
    Base,
    Points(u16),
    OpensOurSupply,
    WinsTheCampaign,
}

#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub place: PlaceId,
    /// Whether his side or an ally holds it.
    pub is_held: bool,
    pub worth: f64,
    pub purpose: Purpose,
}

impl Objective {
    /// Whether the place is his, and losing it would decide the campaign.
    pub fn must_be_held(&self) -> bool {
        self.purpose == Purpose::WinsTheCampaign && self.is_held
    }
}

pub fn objectives(
    state: &State,
    network: &Network,
    intelligence: &Intelligence,
    side: SideId,
    troops: &[Troops],
) -> Vec<Objective> {
    let theatre = &state.theatre;
    let is_held = |place| {
        theatre
            .places
            .get(&place)
            .and_then(|place| place.owner)
            .is_some_and(|owner| !theatre.are_hostile(owner, side))
    };

    let mut found: BTreeMap<PlaceId, Objective> = BTreeMap::new();
    let mut add = |place, worth, purpose| {
        let objective = found.entry(place).or_insert(Objective {
            place,
            is_held: is_held(place),
            worth: 0.0,
            purpose,
        });
        objective.worth += worth;
        objective.purpose = objective.purpose.max(purpose);
    };

    for place in theatre.places.values() {
        if place.points > 0 {
            let times_counted = if place.owner.is_some() { 2.0 } else { 1.0 };
            add(
                place.id,
                f64::from(place.points) * times_counted,
                Purpose::Points(place.points),
            );
        }
        if place.is_base {
            add(place.id, BASE, Purpose::Base);
        }
    }

    // He must take the place himself, or keep his enemy out of it.
    if let Some(capture) = theatre.goal.capture
        && (capture.side == side || theatre.are_hostile(capture.side, side))
    {
        add(capture.place, DECISIVE, Purpose::WinsTheCampaign);
    }

    for troops in troops
        .iter()
        .filter(|troops| !network.is_supplied(theatre, side, troops.position))
    {
        let way = way_to_a_base(state, network, side, troops.position);
        if let Some(block) = way
            .into_iter()
            .find(|&place| theatre.is_hostile_ground(place, side))
        {
            add(block, OWN_SUPPLY, Purpose::OpensOurSupply);
        }
    }

    for enemy in intelligence
        .enemies
        .iter()
        .filter(|enemy| enemy.is_likely_there())
    {
        add(enemy.place, 0.0, Purpose::Battle);

        let base = enemy
            .reach
            .nearest(|place| theatre.is_base_of(place, enemy.side));
        let behind_him = base.and_then(|base| enemy.reach.way_to(base).get(1).copied());
        if let Some(place) = behind_him
            .filter(|&place| !is_held(place) && state.rules.operations.wear_in_force().is_some())
        {
            add(place, ENEMYS_SUPPLY, Purpose::CutsTheirSupply);
        }
    }
    found.into_values().collect()
}

/// The places on the quickest way to a side's nearest base, whoever holds them.
fn way_to_a_base(state: &State, network: &Network, side: SideId, from: Position) -> Vec<PlaceId> {
    let reach = Reach::from(network, from, MarchTimes::STANDARD, |_| false);
    let base = reach.nearest(|place| state.theatre.is_base_of(place, side));
    base.map_or(Vec::new(), |base| reach.way_to(base))
}
