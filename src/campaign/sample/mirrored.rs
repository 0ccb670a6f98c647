//! A war between two equal armies on a generated theatre that is the same from both ends. The
//! computer commander is measured on it.

use strum::VariantArray;

use super::SampleError;
use crate::campaign::command::{ForceDetails, NewForce, Start};
use crate::campaign::fact::Additions;
use crate::campaign::generate::{Terrain, TheatrePlan};
use crate::campaign::roster::{Side, Unit, UnitProfile};
use crate::campaign::theatre::Position;
use crate::campaign::{Campaign, Date, Header, Node, SideId};
use crate::rules::edna::BoardChoice;
use crate::rules::experience::{PaceChoice, Strength};
use crate::rules::rulebook::Rulebook;

const FORCES_A_SIDE: usize = 3;
const UNITS_IN_A_FORCE: usize = 3;

/// The theatre's size, its terrain, the pace and whether there is wear all vary with the seed. Half
/// of the seeds start the forces at their base, and half in different towns.
pub fn mirrored(seed: u64, start: Date) -> Result<Campaign, SampleError> {
    let choice = |among: u64| (seed % among) as usize;
    let mut rules = Rulebook::new(
        [PaceChoice::Battles, PaceChoice::Daily, PaceChoice::Battles][choice(3)],
        BoardChoice::Standard,
    );
    rules.operations.set_wear(choice(7) < 3);
    let mut campaign = Campaign::new(Header::new("A fair fight", start, rules));

    let sides = [Side::new(SideId(1), "Red"), Side::new(SideId(2), "Blue")];
    campaign.perform_as_umpire(Additions {
        sides: sides.to_vec(),
        ..Additions::default()
    })?;
    let plan = TheatrePlan {
        towns_each: [8, 10, 12, 16, 20][choice(5)],
        terrain: Terrain::VARIANTS[(seed / 2) as usize % Terrain::VARIANTS.len()],
        ..TheatrePlan::new(seed, sides.iter().map(|side| side.id).collect())
    };
    let generated = plan.generate();
    campaign.perform_as_umpire(generated.map.clone())?;

    for (side, share) in sides.iter().zip(&generated.shares) {
        for number in 0..FORCES_A_SIDE {
            let town = generated.map.places.get(&share[number * choice(2)]);
            let place = town.and_then(|town| campaign.state().place_named(&town.name));
            raise(
                &mut campaign,
                side.id,
                format!("{} {}", side.name, number + 1),
                place.map_or(Position::Away, Position::At),
            )?;
        }
    }
    Ok(campaign)
}

fn raise(
    campaign: &mut Campaign,
    side: SideId,
    name: String,
    position: Position,
) -> Result<(), SampleError> {
    let mut ids = campaign.journal().ids();
    let condition = campaign.state().rules.new_unit_condition();
    let units: Vec<Unit> = (1..=UNITS_IN_A_FORCE)
        .map(|number| {
            let profile = UnitProfile {
                name: format!("{name}, regiment {number}"),
                ..UnitProfile::default()
            };
            Unit::new(
                ids.unit(),
                Node::Side(side),
                profile,
                Strength(1_000),
                condition,
            )
        })
        .collect();

    let force = NewForce {
        details: ForceDetails {
            name,
            ..ForceDetails::default()
        },
        units: units.iter().map(|unit| unit.id).collect(),
        start: Start::At(position),
    };
    campaign.perform_as_umpire(Additions {
        units,
        ..Additions::default()
    })?;
    Ok(campaign.perform_as_umpire(force)?)
}
