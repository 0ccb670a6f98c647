//! The ground that each side holds, which is tinted in its colour. It is the ground that lies near
//! one of the side's places, and nearer to that than to any place that the side does not own.

use super::bounds::Bounds;
use super::field::Grid;
use super::outline::Outline;
use super::places::PlaceMark;
use crate::campaign::roster::SideColour;

/// Any further sides are told only by the colours of their places.
const MOST_SIDES_TINTED: usize = 16;
/// The farthest that a place's ground reaches, in the map's units.
const GREATEST_REACH: f32 = 150.0;

pub struct Territory {
    pub owner: SideColour,
    pub outline: Outline,
}

pub fn territories(places: &[PlaceMark]) -> Vec<Territory> {
    let Some(bounds) = Bounds::around(places.iter().map(|place| place.at)) else {
        return Vec::new();
    };
    let count = places.len() as f32;
    let size = bounds.size();
    let share_of_the_map = (size.x * size.y / count)
        .sqrt()
        .max(size.max_element() / count);
    let reach = share_of_the_map.clamp(20.0, GREATEST_REACH);
    let grid = Grid::over(
        bounds.expanded(reach * 1.2),
        (count.sqrt() * 12.0).clamp(56.0, 170.0) as usize,
    );

    let mut owners = Vec::new();
    for owner in places.iter().filter_map(|place| place.owner) {
        if !owners.contains(&owner) && owners.len() < MOST_SIDES_TINTED {
            owners.push(owner);
        }
    }

    let territory = |owner| {
        let distances = |are_owned: bool| {
            let sites = places
                .iter()
                .filter(|place| (place.owner == Some(owner)) == are_owned);
            grid.distances(sites.map(|place| place.at))
        };
        let depths: Vec<f32> = distances(true)
            .into_iter()
            .zip(distances(false))
            .map(|(own, other)| other.min(reach) - own)
            .collect();
        Territory {
            owner,
            outline: grid.outline(&depths, 0.0),
        }
    };
    owners.into_iter().map(territory).collect()
}
