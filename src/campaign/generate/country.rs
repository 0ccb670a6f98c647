//! The hills, woods and rivers of a generated theatre. They are planned once, in the first sector,
//! and that plan decides the ground and the going. Each sector's copy is then drawn with an outline
//! of its own.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::sectors::{BASE, CENTRE, Sectors, Town, offset};
use crate::campaign::theatre::{Feature, FeatureKind, Point};

/// The corners in the outline of a wood or a range of hills.
const CORNERS: u8 = 56;

/// How much of a theatre is hills and woods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Terrain {
    Plains,
    Farmland,
    Forest,
    #[strum(to_string = "Hill country")]
    Hills,
}

impl Terrain {
    /// The ranges of hills and the woods on a whole map.
    fn hills_and_woods(self) -> [usize; 2] {
        match self {
            Self::Plains => [2, 6],
            Self::Farmland => [4, 16],
            Self::Forest => [4, 40],
            Self::Hills => [12, 12],
        }
    }
}

/// An oval of hills or woods.
struct Patch {
    kind: FeatureKind,
    centre: Vec2,
    radii: Vec2,
    /// The direction of its length.
    heading: Vec2,
}

impl Patch {
    fn holds(&self, spot: Vec2) -> bool {
        let from_centre = spot - self.centre;
        let along = Vec2::new(
            from_centre.dot(self.heading),
            from_centre.perp_dot(self.heading),
        );
        (along / self.radii).length() < 1.0
    }

    /// A ragged outline, made by adding ever finer ripples to the oval.
    fn outline(&self, random: &mut ChaCha8Rng) -> Vec<Vec2> {
        let ripples = [3.0_f32, 4.0, 5.0, 7.0, 11.0, 16.0].map(|waves| {
            let height = random.random_range(0.15..0.45) / waves;
            (waves, height, random.random_range(0.0..TAU))
        });
        let corner = |index: u8| {
            let angle = f32::from(index) / f32::from(CORNERS) * TAU;
            let swell: f32 = ripples
                .iter()
                .map(|(waves, height, phase)| height * (waves * angle + phase).sin())
                .sum();
            self.centre
                + self
                    .heading
                    .rotate(Vec2::from_angle(angle) * self.radii * (1.05 + swell))
        };
        (0..CORNERS).map(corner).collect()
    }
}

pub struct Scenery {
    patches: Vec<Patch>,
    /// The towns on the river that runs out from the centre between the first two sectors.
    river_towns: Vec<Town>,
    /// The direction in which that river runs.
    frontier: Vec2,
}

impl Scenery {
    pub fn new(sectors: &Sectors, terrain: Terrain, random: &mut ChaCha8Rng) -> Self {
        let frontier = Vec2::from_angle(PI + PI / sectors.count as f32);
        let mut scenery = Self {
            patches: Vec::new(),
            river_towns: river_towns(sectors, frontier),
            frontier,
        };

        let [hills, woods] = terrain
            .hills_and_woods()
            .map(|all| all.div_ceil(sectors.count));
        for _ in 0..hills {
            let radii = Vec2::new(
                random.random_range(75.0..135.0),
                random.random_range(34.0..52.0),
            );
            scenery.add_patch(FeatureKind::Hills, radii, sectors, random);
        }
        for _ in 0..woods {
            let length = 22.0 + 52.0 * random.random::<f32>().powi(2);
            let radii = Vec2::new(length, length * random.random_range(0.55..0.85));
            scenery.add_patch(FeatureKind::Woods, radii, sectors, random);
        }
        scenery
    }

    /// Adds a patch at the roomiest of a few spots. Hills keep clear of the rivers too.
    fn add_patch(
        &mut self,
        kind: FeatureKind,
        radii: Vec2,
        sectors: &Sectors,
        random: &mut ChaCha8Rng,
    ) {
        let room = |spot: Vec2| {
            let twins = (0..sectors.count).map(|sector| sectors.turned(spot, sector));
            let room_at = |twin: Vec2| {
                let to_river = twin.distance(self.frontier * twin.dot(self.frontier).max(0.0));
                let start = if kind == FeatureKind::Hills {
                    to_river * 0.8
                } else {
                    f32::MAX
                };
                let others = self.patches.iter().filter(|patch| patch.kind == kind);
                others
                    .map(|patch| patch.centre.distance(twin))
                    .fold(start, f32::min)
            };
            twins.map(room_at).fold(f32::MAX, f32::min)
        };

        let tries = if kind == FeatureKind::Hills { 6 } else { 2 };
        let centre = (0..tries)
            .map(|_| sectors.random_spot(random) * 1.1)
            .max_by(|&one, &other| room(one).total_cmp(&room(other)))
            .unwrap_or_default();
        let heading = Vec2::from_angle(random.random_range(0.0..TAU));
        self.patches.push(Patch {
            kind,
            centre,
            radii,
            heading,
        });
    }

    fn patches_at(&self, sectors: &Sectors, spot: Vec2) -> impl Iterator<Item = &Patch> {
        self.patches.iter().filter(move |patch| {
            (0..sectors.count).any(|sector| patch.holds(sectors.turned(spot, sector)))
        })
    }

    pub fn is_close_country(&self, sectors: &Sectors, spot: Vec2) -> bool {
        self.patches_at(sectors, spot).next().is_some()
    }

    pub fn is_hilly(&self, sectors: &Sectors, spot: Vec2) -> bool {
        self.patches_at(sectors, spot)
            .any(|patch| patch.kind == FeatureKind::Hills)
    }

    /// Whether two towns are next to each other on a river.
    pub fn is_along_the_river(&self, sectors: &Sectors, ends: [Town; 2]) -> bool {
        let twins = sectors.twins_of(ends);
        self.river_towns
            .windows(2)
            .any(|reach| sectors.twins_of([reach[0], reach[1]]) == twins)
    }

    /// Draws every sector's hills, woods and rivers. `drawn_at` says where each town is drawn.
    pub fn draw(
        &self,
        sectors: &Sectors,
        drawn_at: &[(Town, Vec2)],
        random: &mut ChaCha8Rng,
    ) -> Vec<Feature> {
        let courses: Vec<Vec<Vec2>> = (0..sectors.count)
            .map(|sector| meandering(self.river_course(sectors, sector, drawn_at), 3, random))
            .collect();

        let mut lines = Vec::new();
        for sector in 0..sectors.count {
            for patch in &self.patches {
                let outline = patch.outline(random);
                let turned = outline.into_iter().map(|spot| sectors.turned(spot, sector));
                lines.push((patch.kind, turned.collect()));
            }

            // A stream rises in each of the first ranges of hills, and runs to the nearest river.
            let hills = self
                .patches
                .iter()
                .filter(|patch| patch.kind == FeatureKind::Hills);
            for range in hills.take(if sectors.count == 2 { 2 } else { 1 }) {
                let source = sectors.turned(range.centre, sector);
                let distance = |spot: &Vec2| spot.distance(source) + 0.2 * spot.length();
                let mouth = courses
                    .iter()
                    .flatten()
                    .min_by(|one, other| distance(one).total_cmp(&distance(other)));
                if let Some(&mouth) = mouth {
                    lines.push((
                        FeatureKind::River,
                        meandering(vec![source, mouth], 4, random),
                    ));
                }
            }
        }
        lines.extend(
            courses
                .into_iter()
                .map(|course| (FeatureKind::River, course)),
        );

        let features = lines.into_iter().map(|(kind, line): (_, Vec<Vec2>)| {
            let mut points: Vec<Point> = line.into_iter().map(|at| sectors.point(at)).collect();
            if kind == FeatureKind::River {
                let is_on_the_edge =
                    |at: &Point| at.0.is_multiple_of(10_000) || at.1.is_multiple_of(10_000);
                let edge = points.iter().position(is_on_the_edge);
                points.truncate(
                    edge.filter(|&edge| edge > 0)
                        .map_or(usize::MAX, |edge| edge + 1),
                );
            }
            points.dedup();
            Feature {
                kind,
                lines: vec![points],
            }
        });
        features.collect()
    }

    /// The spots that a sector's river passes: beside each of its towns, and then off the map.
    fn river_course(
        &self,
        sectors: &Sectors,
        sector: usize,
        drawn_at: &[(Town, Vec2)],
    ) -> Vec<Vec2> {
        const BESIDE_THE_TOWN: Vec2 = Vec2::new(7.0, 4.0);

        let spot_of = |&town: &Town| {
            let twin = sectors.twin(town, sector);
            let (_, at) = drawn_at.iter().find(|(drawn, _)| *drawn == twin)?;
            Some(*at + BESIDE_THE_TOWN)
        };
        let mut course: Vec<Vec2> = self.river_towns.iter().filter_map(spot_of).collect();
        let last = course.last().copied().unwrap_or_default();
        let outward = sectors.turned(self.frontier, sector);
        course.extend([1.0, 2.0, 3.0, 4.0].map(|steps| last + outward * steps * 180.0));
        course
    }
}

/// The centre, and then the towns that lie near the frontier, each well beyond the last.
fn river_towns(sectors: &Sectors, frontier: Vec2) -> Vec<Town> {
    let outward = |town: Town| sectors.position(town).dot(frontier);
    let is_near = |&town: &Town| {
        let aside = sectors.position(town).perp_dot(frontier).abs();
        town.index > BASE && aside < (sectors.spacing * 0.55).min(outward(town) * 0.5)
    };
    let mut near: Vec<Town> = sectors.towns().filter(is_near).collect();
    near.sort_by(|&one, &other| outward(one).total_cmp(&outward(other)));

    let mut towns = vec![CENTRE];
    let mut reached = 0.0;
    for town in near {
        if outward(town) > reached + sectors.spacing * 0.6 {
            reached = outward(town);
            towns.push(town);
        }
    }
    towns
}

/// Bends a line by moving the middle of each stretch aside, so many times over, and then rounds
/// its corners.
fn meandering(mut line: Vec<Vec2>, bendings: usize, random: &mut ChaCha8Rng) -> Vec<Vec2> {
    for _ in 0..bendings {
        line = between_the_ends(&line, |from, to| {
            [
                from,
                from.lerp(to, 0.5) + offset(random, from.distance(to) * 0.3),
            ]
        });
    }
    for _ in 0..2 {
        line = between_the_ends(&line, |from, to| [from.lerp(to, 0.25), from.lerp(to, 0.75)]);
    }
    line
}

/// A line with the same ends, in which each stretch is replaced by two spots.
fn between_the_ends(line: &[Vec2], mut spots: impl FnMut(Vec2, Vec2) -> [Vec2; 2]) -> Vec<Vec2> {
    let mut finer: Vec<Vec2> = line.first().copied().into_iter().collect();
    finer.extend(
        line.windows(2)
            .flat_map(|stretch| spots(stretch[0], stretch[1])),
    );
    finer.extend(line.last());
    finer.dedup();
    finer
}
