//! Makes whole maps by rule: a theatre of war from a seed, or a grid of hexes.
//!
//! A generated theatre is fair. One side's share of the country is made up, and is then turned
//! about the centre to give each of the others'. Every town therefore has a *twin* for each other
//! side, with the same ground and points, and with routes of the same lengths. Only the names and
//! the drawing differ, so that the map does not look like a pattern.

mod country;
pub mod hexes;
mod names;
mod sectors;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use glam::Vec2;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub use country::Terrain;
pub use names::Language;

use super::theatre::{Frame, MapDraft, Place, Route};
use super::{PlaceId, SideId};
use crate::rules::march_time::{KM_IN_A_DAY, MarchTime};
use crate::rules::operations::{Country, Going};
use country::Scenery;
use sectors::{BASE, CENTRE, Link, Sectors, Town};

/// How many sides a theatre can be made for.
pub const SIDES: RangeInclusive<usize> = 2..=6;

/// How many towns can be made for each side.
pub const TOWNS_EACH: RangeInclusive<u16> = 3..=60;

/// How far a town is drawn from its true spot, at most, as a share of the distance between towns.
const SCATTER: f32 = 0.13;

/// Lengths are rounded to this.
const HALF_AN_HOUR: MarchTime = MarchTime(30);

/// The choices from which a theatre is made. The same choices always give the same theatre.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TheatrePlan {
    pub seed: u64,
    /// The sides that get a share of the country. Any after the sixth are ignored.
    pub sides: Vec<SideId>,
    /// The towns in each side's share. There is one more in the centre.
    pub towns_each: u16,
    pub terrain: Terrain,
    pub language: Language,
    /// The usual length of a route.
    pub march: MarchTime,
}

/// A generated theatre.
#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    pub map: MapDraft,
    /// The places in each side's share, starting with its base. Those at one index are twins.
    pub shares: Vec<Vec<PlaceId>>,
    pub centre: PlaceId,
}

impl TheatrePlan {
    /// A plan for two dozen English towns or so, a day's march apart.
    pub fn new(seed: u64, sides: Vec<SideId>) -> Self {
        Self {
            seed,
            sides,
            towns_each: 12,
            terrain: Terrain::Farmland,
            language: Language::English,
            march: MarchTime::DAY,
        }
    }

    pub fn generate(&self) -> Generated {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let count = self.sides.len().clamp(*SIDES.start(), *SIDES.end());
        let towns_each = self
            .towns_each
            .clamp(*TOWNS_EACH.start(), *TOWNS_EACH.end());
        let sectors = Sectors::new(count, towns_each.into(), &mut random);
        let links = sectors.links(&mut random);
        let scenery = Scenery::new(&sectors, self.terrain, &mut random);

        let scatter = sectors.spacing * SCATTER;
        let drawn_at: Vec<(Town, Vec2)> = sectors
            .towns()
            .map(|town| {
                (
                    town,
                    sectors.position(town) + sectors::offset(&mut random, scatter),
                )
            })
            .collect();

        let km_across = f64::from(sectors.extent.x / sectors.spacing) * self.march.in_days();
        let mut map = MapDraft {
            frame: Frame {
                height: sectors.extent.y as u16,
                metres_across: Some((km_across * KM_IN_A_DAY * 1_000.0) as u32),
                bounds: None,
            },
            landscape: scenery.draw(&sectors, &drawn_at, &mut random).into(),
            ..MapDraft::default()
        };

        let names = self.language.names(drawn_at.len(), &mut random);
        let mut shares = vec![Vec::new(); count];
        let mut centre = PlaceId(0);
        for (&(town, at), name) in drawn_at.iter().zip(names) {
            let place = Place::new(name, sectors.point(at));
            let id = map.add_place(self.endowed(place, town, &sectors, &scenery));
            match town {
                CENTRE => centre = id,
                _ => shares[town.sector].push(id),
            }
        }

        let id_of = |town: Town| match town {
            CENTRE => centre,
            _ => shares[town.sector][town.index - BASE],
        };
        for link in &links {
            let route = self.route(link, &sectors, &scenery);
            for ends in sectors.twins_of(link.ends) {
                map.add_route(Route {
                    ends: ends.map(id_of),
                    ..route
                });
            }
        }
        Generated {
            map,
            shares,
            centre,
        }
    }

    /// Gives a place its ground, points and owner. The first two depend only on its index, which
    /// it shares with its twins.
    fn endowed(&self, place: Place, town: Town, sectors: &Sectors, scenery: &Scenery) -> Place {
        let spot = sectors.position(Town { sector: 0, ..town });
        let (country, points) = match town.index {
            _ if town == CENTRE => (Country::Town, 3),
            BASE => (Country::Fortified, 5),
            index if index % 8 == 2 => (Country::Town, 2),
            _ if scenery.is_close_country(sectors, spot) => (Country::Close, 0),
            index if index % 3 == 0 => (Country::Town, 1),
            _ => (Country::Open, 0),
        };
        let owner = sectors
            .is_homeland(town)
            .then(|| self.sides.get(town.sector));
        Place {
            country,
            points,
            owner: owner.flatten().copied(),
            is_base: town.index == BASE,
            ..place
        }
    }

    /// The length and going that a link and its twins all have.
    fn route(&self, link: &Link, sectors: &Sectors, scenery: &Scenery) -> Route {
        let [from, to] = link.ends.map(|town| sectors.position(town));
        let is_hilly = scenery.is_hilly(sectors, from.lerp(to, 0.5));
        let (going, winding) = match (link.is_a_main_road, is_hilly) {
            (true, true) => (Going::Road, 1.25),
            (true, false) => (Going::Road, 1.0),
            (false, true) => (Going::Rough, 1.0),
            (false, false) if scenery.is_along_the_river(sectors, link.ends) => (Going::River, 0.6),
            (false, false) => (Going::Track, 1.0),
        };

        let marches = from.distance(to) / sectors.spacing * winding;
        let halves = (marches * self.march.0 as f32 / HALF_AN_HOUR.0 as f32).round();
        let length = MarchTime::of(halves.into(), HALF_AN_HOUR).unwrap_or(HALF_AN_HOUR);
        Route {
            length: length.min(Route::MAX_LENGTH),
            going,
            ..Route::between([PlaceId(0); 2])
        }
    }
}
