//! Sets out a skirmish that is fought at a place on the campaign map. Its terrain suits the place's
//! kind of ground, and comes from the place's own seed, so that it is the same on each visit. The
//! defenders hold the top of the table, unless they are ambushed in the middle of it. Distances are
//! in inches.

use glam::Vec2;

use super::ground::{Feature, Ground, Spot, Terrain};
use super::scenario::Scenario;
use crate::dice::Roller;
use crate::rules::contact::{Country, Site};

/// How far from the defenders' edge their walls run.
const WALL_LINE: f32 = 10.0;
/// How far from their edge the defenders stand, which is near enough to line the walls.
const FRONT_LINE: f32 = 8.0;
/// How far from their edge the attackers start.
const ATTACKERS_LINE: f32 = 4.0;
/// The distance between the centres of units in a column, or of one row from the next.
const SPACING: f32 = 4.5;
/// The distance between the centres of units in a line of battle.
const LINE_SPACING: f32 = 7.0;
/// How far from the middle of an ambushed column its enemies lie, on either hand.
const AMBUSH_RANGE: f32 = 11.0;
/// How many places are tried for a patch of terrain, before it is left out.
const TRIES: usize = 20;

impl Ground {
    /// The terrain of a place, on a table of the usual size. Every place has some cover on each
    /// side of the way across its middle, where an ambush can be laid.
    pub(crate) fn of_site(site: Site) -> Self {
        let mut roller = Roller::seeded(site.seed);
        let mut ground = Self::default();
        for side in [-1.0, 1.0] {
            let offset = Vec2::new(roller.below(5) as f32 - 2.0, AMBUSH_RANGE * side);
            let half_size = Vec2::new(8.0 + roller.below(4) as f32, 2.0);
            ground.features.push(area(
                Terrain::Scrub,
                ground.ambush_centre() + offset,
                half_size,
            ));
        }

        let patches: &[Terrain] = match site.country {
            Country::Open | Country::Fortified => &[Terrain::Rough],
            Country::Town => &[Terrain::Scrub, Terrain::Rough],
            Country::Close => &[
                Terrain::Boulders,
                Terrain::Scrub,
                Terrain::Rough,
                Terrain::Boulders,
                Terrain::Scrub,
                Terrain::Scrub,
            ],
        };
        match site.country {
            Country::Town => ground.build(Terrain::Barricade, 3.0),
            Country::Fortified => ground.build(Terrain::Wall, 0.0),
            Country::Open | Country::Close => {}
        }
        for &terrain in patches {
            ground.scatter(terrain, &mut roller);
        }
        ground
    }

    /// The middle of an ambushed column. It is clear of the defenders' walls.
    fn ambush_centre(&self) -> Vec2 {
        Vec2::new(self.size().x / 2.0, WALL_LINE + 3.0 + AMBUSH_RANGE)
    }

    /// Builds a line of works across the defenders' front, in three lengths with gaps between.
    fn build(&mut self, terrain: Terrain, gap: f32) {
        const LENGTH: f32 = 14.0;

        for length in [-1.0, 0.0, 1.0] {
            let middle = Vec2::new(self.size().x / 2.0 + length * LENGTH, WALL_LINE);
            self.features
                .push(area(terrain, middle, Vec2::X * (LENGTH - gap) / 2.0));
        }
    }

    /// Lays a patch clear of the other terrain, and of the way along which a column marches.
    fn scatter(&mut self, terrain: Terrain, roller: &mut Roller) {
        const HALF_WAY_WIDTH: f32 = 2.0;

        for _ in 0..TRIES {
            let half_size = Vec2::new(3.0 + roller.below(3) as f32, 2.0 + roller.below(2) as f32);
            let room = self.size() - half_size * 2.0;
            let corner = Vec2::new(
                roller.below(room.x as u32) as f32,
                roller.below(room.y as u32) as f32,
            );
            let centre = corner + half_size;

            let is_off_the_way =
                (centre.y - self.ambush_centre().y).abs() >= half_size.y + HALF_WAY_WIDTH;
            let is_clear_of = |other: &Feature| {
                (other.nearest(centre) - centre)
                    .abs()
                    .cmpgt(half_size)
                    .any()
            };
            if is_off_the_way && self.features.iter().all(is_clear_of) {
                self.features.push(area(terrain, centre, half_size));
                return;
            }
        }
    }
}

fn area(terrain: Terrain, centre: Vec2, half_size: Vec2) -> Feature {
    Feature {
        terrain,
        from: Spot::at(centre - half_size),
        to: Spot::at(centre + half_size),
    }
}

impl Scenario {
    /// Puts the defenders in line along the top of the table, and the attackers along the bottom.
    pub(crate) fn set_out_battle(&mut self) {
        let depth = self.ground.size().y;
        let defenders = self.spots_along(&[FRONT_LINE], LINE_SPACING);
        let attackers = self.spots_along(&[depth - ATTACKERS_LINE], LINE_SPACING);
        self.set_out(attackers, defenders);
    }

    /// Strings the defenders out in a column across the table, with the attackers on both its
    /// flanks.
    pub(crate) fn set_out_ambush(&mut self) {
        let way = self.ground.ambush_centre().y;
        let column = self.spots_along(&[way], SPACING);
        let flanks = self.spots_along(&[way + AMBUSH_RANGE, way - AMBUSH_RANGE], SPACING);
        self.set_out(flanks, column);
    }

    /// Spots along some lines across the table, the best first: from the middle outward, and then
    /// in further rows on either side of the lines.
    fn spots_along(&self, lines: &[f32], spacing: f32) -> Vec<Spot> {
        let size = self.ground.size();
        let mut spots = Vec::new();
        for row in outward((size.y / SPACING) as u16 * 2) {
            for file in outward((size.x / spacing) as u16) {
                for line in lines {
                    let point = Vec2::new(size.x / 2.0 + file * spacing, line + row * SPACING);
                    spots.push(Spot::at(point));
                }
            }
        }
        spots.retain(|&spot| self.ground.confine(spot.inches()) == spot);
        spots
    }

    /// Moves each unit to the first of its side's spots that is still free.
    fn set_out(&mut self, attackers: Vec<Spot>, defenders: Vec<Spot>) {
        let mut taken: Vec<Spot> = Vec::new();
        for troop in &mut self.troops {
            let spots = if troop.team == self.attacker {
                &attackers
            } else {
                &defenders
            };
            let is_free = |spot: &&Spot| taken.iter().all(|other| other.gap(**spot) > 0.0);
            if let Some(&spot) = spots.iter().find(is_free) {
                troop.at = spot;
                taken.push(spot);
            }
        }
    }
}

/// The first `count` of the steps 0, −1, 1, −2, 2 and so on.
fn outward(count: u16) -> impl Iterator<Item = f32> {
    (0..count).map(|index| {
        let steps = f32::from(index.div_ceil(2));
        if index.is_multiple_of(2) {
            steps
        } else {
            -steps
        }
    })
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::rules::colonial::{Cover, MAX_UNITS};

    fn sudan_at(country: Country, seed: u64) -> Scenario {
        let ground = Ground::of_site(Site {
            country,
            is_on_a_road: false,
            seed,
        });
        Scenario {
            ground,
            ..Scenario::sudan()
        }
    }

    /// The cover that the first unit of the attackers or the defenders has from the enemy's first.
    fn cover(scenario: &Scenario, is_attacker: bool) -> Cover {
        let first = |is_attacker| {
            let mut troops = scenario.troops.iter();
            troops
                .find(|troop| (troop.team == scenario.attacker) == is_attacker)
                .unwrap()
                .at
        };
        scenario
            .ground
            .cover(first(is_attacker), first(!is_attacker))
    }

    #[test]
    fn defenders_line_their_walls_and_the_ambushed_are_caught_in_the_open() {
        for seed in 0..20 {
            let mut scenario = sudan_at(Country::Fortified, seed);
            scenario.set_out_battle();
            assert_eq!(cover(&scenario, false), Cover::Loopholed);

            scenario.set_out_ambush();
            assert_eq!(cover(&scenario, false), Cover::None);
            assert_eq!(cover(&scenario, true), Cover::Soft);
        }
    }

    #[test]
    fn a_full_table_has_room_for_everyone_on_any_ground() {
        for &country in Country::VARIANTS {
            let mut scenario = sudan_at(country, 1);
            let model = scenario.troops[1].clone();
            while scenario.troops.len() < MAX_UNITS {
                scenario.troops.push(model.clone());
            }

            scenario.set_out_battle();
            assert_eq!(scenario.check(), Ok(()));
            scenario.set_out_ambush();
            assert_eq!(scenario.check(), Ok(()));
        }
    }
}
