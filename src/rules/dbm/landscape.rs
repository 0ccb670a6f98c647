//! The battlefield of a place on the campaign map. Its terrain suits the place's kind of ground,
//! and comes from the place's own seed, so that it is the same on each visit. The defenders hold
//! the top of the field. Distances are in paces.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::ground::{FIELD_SIZE, Feature, Ground, Terrain};
use super::pose::FRONTAGE;
use crate::dice::Roller;
use crate::rules::contact::{Country, Site};

/// How many places are tried for a piece of terrain, before it is left out.
const TRIES: usize = 20;

/// The part of the field in which the centre of a piece may lie.
struct Zone {
    /// How far it may be to the left or the right of the middle.
    from_middle: RangeInclusive<u32>,
    /// How far it may be from the defenders' edge.
    from_top: RangeInclusive<u32>,
}

const ANYWHERE: Zone = Zone {
    from_middle: 0..=1_500,
    from_top: 450..=1_950,
};
const ON_A_FLANK: Zone = Zone {
    from_middle: 1_100..=1_550,
    from_top: 350..=2_050,
};
const BETWEEN_THE_ARMIES: Zone = Zone {
    from_middle: 450..=1_200,
    from_top: 1_100..=1_300,
};
const UNDER_THE_DEFENDERS: Zone = Zone {
    from_middle: 0..=120,
    from_top: 600..=680,
};
const BEFORE_THE_DEFENDERS: Zone = Zone {
    from_middle: 300..=900,
    from_top: 1_050..=1_150,
};

/// The half width and half depth that a piece may have.
struct Radii {
    across: RangeInclusive<u32>,
    deep: RangeInclusive<u32>,
}

const SMALL: Radii = Radii {
    across: 140..=220,
    deep: 110..=170,
};
const LARGE: Radii = Radii {
    across: 220..=340,
    deep: 160..=260,
};
const RIDGE: Radii = Radii {
    across: 650..=850,
    deep: 260..=320,
};
const DITCH: Radii = Radii {
    across: 260..=340,
    deep: 60..=80,
};

/// Lays out one field.
struct Surveyor {
    roller: Roller,
    features: Vec<Feature>,
}

impl Ground {
    /// The terrain of a place. Open ground has its few obstacles on the flanks, and close country
    /// has woods and hills all over. A town has a crossroads and enclosed fields before it, and a
    /// fortified place a ridge behind ditches.
    pub fn of_site(site: Site) -> Self {
        let mut surveyor = Surveyor {
            roller: Roller::seeded(site.seed),
            features: Vec::new(),
        };
        match site.country {
            Country::Open => {
                surveyor.scatter(1..=2, Terrain::Hill, &LARGE, &ANYWHERE);
                surveyor.scatter(1..=1, Terrain::Wood, &SMALL, &ON_A_FLANK);
                surveyor.scatter(0..=1, Terrain::Rough, &LARGE, &ON_A_FLANK);
            }
            Country::Close => {
                surveyor.scatter(1..=1, Terrain::Wood, &SMALL, &BETWEEN_THE_ARMIES);
                surveyor.scatter(2..=3, Terrain::Wood, &LARGE, &ON_A_FLANK);
                surveyor.scatter(2..=3, Terrain::Hill, &LARGE, &ANYWHERE);
                surveyor.scatter(1..=2, Terrain::Rough, &SMALL, &BETWEEN_THE_ARMIES);
            }
            Country::Town => {
                surveyor.scatter(3..=3, Terrain::Rough, &SMALL, &BEFORE_THE_DEFENDERS);
                surveyor.scatter(1..=2, Terrain::Wood, &SMALL, &ON_A_FLANK);
                surveyor.scatter(0..=1, Terrain::Hill, &LARGE, &ANYWHERE);
                surveyor.lay_road_across();
            }
            Country::Fortified => {
                surveyor.scatter(1..=1, Terrain::Hill, &RIDGE, &UNDER_THE_DEFENDERS);
                surveyor.scatter(3..=3, Terrain::Rough, &DITCH, &BEFORE_THE_DEFENDERS);
                surveyor.scatter(1..=2, Terrain::Wood, &SMALL, &ON_A_FLANK);
            }
        }
        if site.is_on_a_road || site.country == Country::Town {
            surveyor.lay_road_down();
        }
        Self(surveyor.features)
    }
}

impl Surveyor {
    fn within(&mut self, range: &RangeInclusive<u32>) -> f32 {
        (range.start() + self.roller.below(range.end() - range.start() + 1)) as f32
    }

    /// Lays a number of pieces, each clear of all the others.
    fn scatter(
        &mut self,
        count: RangeInclusive<u32>,
        terrain: Terrain,
        radii: &Radii,
        zone: &Zone,
    ) {
        for _ in 0..self.within(&count) as usize {
            for _ in 0..TRIES {
                let piece = self.piece(terrain, radii, zone);
                if self.features.iter().all(|other| are_apart(&piece, other)) {
                    self.features.push(piece);
                    break;
                }
            }
        }
    }

    fn piece(&mut self, terrain: Terrain, radii: &Radii, zone: &Zone) -> Feature {
        let left_or_right = self.within(&(0..=1)) * 2.0 - 1.0;
        let x = FIELD_SIZE.x / 2.0 + self.within(&zone.from_middle) * left_or_right;
        let centre = Vec2::new(x, self.within(&zone.from_top));
        let radii = Vec2::new(self.within(&radii.across), self.within(&radii.deep));
        Feature::between(terrain, [centre - radii, centre + radii])
    }

    /// Lays a road from the defenders' edge to the attackers', near the middle.
    fn lay_road_down(&mut self) {
        let x = FIELD_SIZE.x / 2.0 + (self.within(&(0..=5)) - 2.5) * FRONTAGE;
        let ends = [Vec2::new(x, 0.0), Vec2::new(x, FIELD_SIZE.y)];
        self.features.push(Feature::between(Terrain::Road, ends));
    }

    /// Lays a road from flank to flank, behind the defenders.
    fn lay_road_across(&mut self) {
        let y = self.within(&(200..=300));
        let ends = [Vec2::new(0.0, y), Vec2::new(FIELD_SIZE.x, y)];
        self.features.push(Feature::between(Terrain::Road, ends));
    }
}

/// Whether the boxes round two pieces do not overlap.
fn are_apart(one: &Feature, other: &Feature) -> bool {
    let [least, most] = one.points();
    let [others_least, others_most] = other.points();
    most.cmplt(others_least).any() || others_most.cmplt(least).any()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ground(country: Country, seed: u64) -> Ground {
        Ground::of_site(Site {
            country,
            is_on_a_road: false,
            seed,
        })
    }

    fn count(ground: &Ground, terrain: Terrain) -> usize {
        ground
            .0
            .iter()
            .filter(|feature| feature.terrain == terrain)
            .count()
    }

    #[test]
    fn the_terrain_suits_the_kind_of_ground() {
        let defenders_centre = Vec2::new(FIELD_SIZE.x / 2.0, 700.0);
        for seed in 0..50 {
            let woods = |country| count(&ground(country, seed), Terrain::Wood);
            assert!(
                woods(Country::Open) <= 1 && woods(Country::Close) >= 3,
                "{seed}"
            );
            assert_eq!(count(&ground(Country::Town, seed), Terrain::Road), 2);
            assert!(ground(Country::Fortified, seed).height(defenders_centre) > 0.5);
        }
    }
}
