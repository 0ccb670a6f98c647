//! Places the towns of a generated theatre, and decides which of them are joined.
//!
//! The country is cut like a cake into a *sector* for each side. Towns are placed in the first
//! sector, which is the western one, and are turned about the centre into the others. Positions are
//! measured from the centre.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::campaign::theatre::Point;

/// The index of each sector's base.
pub const BASE: usize = 1;

/// The town in the centre, which is its own twin.
pub const CENTRE: Town = Town {
    index: 0,
    sector: 0,
};

/// How many spots are tried for each town. The one that is farthest from the others is taken.
const CANDIDATES: usize = 14;

/// The chance of a track between neighbours that no main road joins.
const CHANCE_OF_A_TRACK: f64 = 0.75;

/// One town. Its twins have the same index in the other sectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Town {
    pub index: usize,
    pub sector: usize,
}

/// A way between two towns, which stands for its twins too.
pub struct Link {
    pub ends: [Town; 2],
    pub is_a_main_road: bool,
}

pub struct Sectors {
    pub count: usize,
    /// The size of the map.
    pub extent: Vec2,
    /// The usual distance between neighbouring towns.
    pub spacing: f32,
    /// The position of each index's town in the first sector.
    spots: Vec<Vec2>,
}

/// A step in any direction, of up to some length.
pub fn offset(random: &mut ChaCha8Rng, longest: f32) -> Vec2 {
    Vec2::from_angle(random.random_range(0.0..TAU)) * longest * random.random::<f32>()
}

impl Sectors {
    pub fn new(count: usize, towns_each: usize, random: &mut ChaCha8Rng) -> Self {
        let extent = Vec2::new(1_000.0, if count == 2 { 620.0 } else { 900.0 });
        let reach = if count == 2 { 425.0 } else { 385.0 };
        let base = Vec2::from_angle(PI + random.random_range(-0.3..0.3)) * reach;
        let area = if count == 2 {
            880.0 * 520.0
        } else {
            PI * 400.0 * 400.0
        };
        let mut sectors = Self {
            count,
            extent,
            spacing: (area / (count * towns_each) as f32).sqrt() * 1.1,
            spots: vec![Vec2::ZERO, base],
        };

        while sectors.spots.len() <= towns_each {
            let candidates = (0..CANDIDATES).map(|_| {
                let spot = sectors.random_spot(random);
                (spot, sectors.room_around(spot))
            });
            let roomiest = candidates.max_by(|one, other| one.1.total_cmp(&other.1));
            sectors.spots.extend(roomiest.map(|(spot, _)| spot));
        }
        sectors
    }

    /// Any spot in the first sector that is clear of the map's edge.
    pub fn random_spot(&self, random: &mut ChaCha8Rng) -> Vec2 {
        if self.count == 2 {
            return Vec2::new(
                random.random_range(-430.0..0.0),
                random.random_range(-250.0..250.0),
            );
        }
        let angle = PI + random.random_range(-1.0..1.0) * PI / self.count as f32;
        Vec2::from_angle(angle) * 390.0 * random.random::<f32>().sqrt()
    }

    /// The distance from a spot to the nearest town, or to its own twin if that is nearer.
    fn room_around(&self, spot: Vec2) -> f32 {
        self.towns()
            .map(|town| self.position(town).distance(spot))
            .fold(self.turned(spot, 1).distance(spot), f32::min)
    }

    /// The twin of a spot, so many sectors on.
    pub fn turned(&self, spot: Vec2, sectors: usize) -> Vec2 {
        Vec2::from_angle(TAU * sectors as f32 / self.count as f32).rotate(spot)
    }

    pub fn position(&self, town: Town) -> Vec2 {
        self.turned(self.spots[town.index], town.sector)
    }

    /// The point on the map of a position.
    pub fn point(&self, position: Vec2) -> Point {
        Point::of(position + self.extent / 2.0, self.extent)
    }

    /// The centre, and then each sector's towns in turn.
    pub fn towns(&self) -> impl Iterator<Item = Town> {
        let end = self.spots.len();
        let in_sector = move |sector| (BASE..end).map(move |index| Town { index, sector });
        std::iter::once(CENTRE).chain((0..self.count).flat_map(in_sector))
    }

    /// A town's twin, so many sectors on.
    pub fn twin(&self, town: Town, sectors: usize) -> Town {
        match town {
            CENTRE => CENTRE,
            _ => Town {
                sector: (town.sector + sectors) % self.count,
                ..town
            },
        }
    }

    /// A pair of towns and all its twins, each once and in order.
    pub fn twins_of(&self, ends: [Town; 2]) -> Vec<[Town; 2]> {
        let turned = |sectors| {
            let mut twins = ends.map(|town| self.twin(town, sectors));
            twins.sort();
            twins
        };
        let mut pairs: Vec<[Town; 2]> = (0..self.count).map(turned).collect();
        pairs.sort();
        pairs.dedup();
        pairs
    }

    /// Whether a town is so much nearer to its sector's base than to any other that it starts in
    /// that side's hands.
    pub fn is_homeland(&self, town: Town) -> bool {
        let to_base =
            |sector| self.spots[town.index].distance(self.turned(self.spots[BASE], sector));
        (1..self.count).all(|other| to_base(0) < 0.7 * to_base(other))
    }

    /// The ways between neighbours, with one standing for each set of twins.
    ///
    /// A main road joins two towns if no third is nearer to both of them than they are to each
    /// other. That is the relative neighbourhood graph, which joins all the towns and never crosses
    /// itself. A track may join two if no third lies in the circle between them.
    pub fn links(&self, random: &mut ChaCha8Rng) -> Vec<Link> {
        let towns: Vec<(Town, Vec2)> = self
            .towns()
            .map(|town| (town, self.position(town)))
            .collect();

        let mut links = Vec::new();
        for &(one, from) in towns.iter().filter(|(town, _)| town.sector == 0) {
            for &(other, to) in towns.iter().filter(|(other, _)| one < *other) {
                let ends = [one, other];
                let length = from.distance(to);
                let others = towns.iter().filter(|(town, _)| !ends.contains(town));
                let mut others = others.map(|&(_, at)| at);

                let is_nearer = |at: Vec2| at.distance(from).max(at.distance(to)) < length * 0.999;
                let is_between = |at: Vec2| at.distance(from.lerp(to, 0.5)) < length * 0.51;
                let is_a_main_road = !others.clone().any(is_nearer);
                let are_neighbours = is_a_main_road || !others.any(is_between);
                if !are_neighbours || self.twins_of(ends)[0] != ends {
                    continue;
                }

                let serves_a_base = one.index == BASE || other.index == BASE;
                if is_a_main_road || serves_a_base || random.random_bool(CHANCE_OF_A_TRACK) {
                    links.push(Link {
                        ends,
                        is_a_main_road,
                    });
                }
            }
        }
        links
    }
}
