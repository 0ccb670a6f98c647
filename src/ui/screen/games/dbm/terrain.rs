//! Draws the DBM field as a wargames table: a green cloth, with contoured hills, clumps of trees,
//! scrub and dirt roads. The edge of each piece is the very one that the rules use, and all its
//! scenery stands inside that edge. Measurements are in paces.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::dice::Roller;
use crate::report::palette::Rgb;
use crate::rules::dbm::{FIELD_SIZE, FRONTAGE, Feature, Terrain};
use crate::ui::widget::scene::Pen;

/// The order in which the kinds are painted, so that a wood can stand on a hill, and a road can be
/// seen where it runs through either.
const BOTTOM_TO_TOP: [Terrain; 4] = [Terrain::Hill, Terrain::Rough, Terrain::Wood, Terrain::Road];
/// The size of each contour of a hill, as a share of the whole.
const CONTOURS: [f32; 4] = [1.0, 0.78, 0.55, 0.3];
/// The way that shadows fall.
const SHADOW: Vec2 = Vec2::new(0.6, 0.8);
const TREE_RADIUS: f32 = 40.0;
const BUSH_RADIUS: f32 = 15.0;
const STONE_RADIUS: f32 = 9.0;
const TUFTS_ON_THE_CLOTH: usize = 260;
/// A large piece has its scenery thinned out to about so many things of each sort.
const MOST_SCENERY: f32 = 70.0;

pub fn draw_table(pen: &mut Pen, features: &[Feature]) {
    let colours = pen.palette.table;
    pen.fill_scene(FIELD_SIZE, colours.cloth);

    let mut scatter = Scatter::seeded(0);
    let tufts: Vec<Vec2> = (0..TUFTS_ON_THE_CLOTH)
        .map(|_| FIELD_SIZE / 2.0 + scatter.offset() * (FIELD_SIZE / 2.0 - BUSH_RADIUS))
        .collect();
    draw_tufts(pen, &tufts, colours.cloth.mixed_with(colours.foliage, 0.4));

    for terrain in BOTTOM_TO_TOP {
        for feature in features.iter().filter(|feature| feature.terrain == terrain) {
            draw_feature(pen, feature);
        }
    }
}

pub fn draw_feature(pen: &mut Pen, feature: &Feature) {
    match feature.terrain {
        Terrain::Hill => draw_hill(pen, Oval::of(feature)),
        Terrain::Rough => draw_rough(pen, Oval::of(feature)),
        Terrain::Wood => draw_wood(pen, Oval::of(feature)),
        Terrain::Road => draw_road(pen, feature.points()),
    }
}

/// What a piece of terrain is, and what it does to troops.
pub fn describe(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Hill => "Hill · those uphill fight better",
        Terrain::Rough => "Scrub · rough going",
        Terrain::Wood => "Wood · difficult going",
        Terrain::Road => "Road",
    }
}

/// The outline of a piece of terrain other than a road.
#[derive(Clone, Copy)]
struct Oval {
    centre: Vec2,
    radii: Vec2,
}

impl Oval {
    fn of(feature: &Feature) -> Self {
        let [one, other] = feature.points();
        Self {
            centre: (one + other) / 2.0,
            radii: ((other - one).abs() / 2.0).max(Vec2::ONE),
        }
    }

    /// Places for things of some radius, about `spacing` apart and wholly inside the oval. They are
    /// the same each time.
    fn places(self, radius: f32, spacing: f32) -> Vec<Vec2> {
        /// The turn from each place to the next, which spreads them as a sunflower's seeds are.
        const GOLDEN_ANGLE: f32 = 2.399_963;

        // An oval that is shrunk in proportion is at least this far from the edge all round.
        let room = self.radii * (1.0 - radius / self.radii.min_element());
        if room.min_element() <= 0.0 {
            return Vec::new();
        }
        let count =
            (PI * self.radii.x * self.radii.y / (spacing * spacing)).clamp(1.0, MOST_SCENERY);
        let mut scatter = Scatter::seeded((self.centre.x + self.centre.y + spacing) as u64);
        let first_angle = scatter.offset().x * PI;

        let place = |index: usize| {
            let direction = Vec2::from_angle(first_angle + index as f32 * GOLDEN_ANGLE);
            let even = direction * ((index as f32 + 0.5) / count).sqrt() * 1.08;
            let uneven = even + scatter.offset() * 0.45 / count.sqrt();
            self.centre + uneven.clamp_length_max(1.0) * room
        };
        (0..count as usize).map(place).collect()
    }
}

/// Numbers that look random, and are the same in each frame.
struct Scatter(Roller);

impl Scatter {
    fn seeded(seed: u64) -> Self {
        Self(Roller::seeded(seed))
    }

    /// A point from −1 to 1 each way.
    fn offset(&mut self) -> Vec2 {
        const STEPS: u32 = 2_000;
        let mut next = || self.0.below(STEPS + 1) as f32 / STEPS as f32 * 2.0 - 1.0;
        Vec2::new(next(), next())
    }
}

fn draw_hill(pen: &mut Pen, oval: Oval) {
    let colours = pen.palette.table;
    for (level, share) in CONTOURS.into_iter().enumerate() {
        let height = (level + 1) as f32 / CONTOURS.len() as f32;
        let colour = colours
            .cloth
            .mixed_with(colours.hilltop, 0.1 + height * 0.9);
        let radii = oval.radii * share;

        // Each step has a shaded side, which lies inside its outline.
        let step = (radii.min_element() * 0.08).min(7.0);
        let outline = pen.oval(oval.centre, radii);
        pen.fill(&outline, colour.mixed_with(colours.dark, 0.22));
        pen.fill(&pen.oval(oval.centre - SHADOW * step, radii - step), colour);
        pen.stroke(&outline, colour.mixed_with(colours.dark, 0.35), 0.8);
    }
}

fn draw_wood(pen: &mut Pen, oval: Oval) {
    let colours = pen.palette.table;
    let outline = pen.oval(oval.centre, oval.radii);
    pen.fill(&outline, colours.cloth.mixed_with(colours.foliage, 0.5));
    pen.stroke(&outline, colours.foliage.mixed_with(colours.dark, 0.2), 1.0);

    let radius = TREE_RADIUS.min(oval.radii.min_element() / 2.0);
    draw_clumps(
        pen,
        &oval.places(radius * 1.2, TREE_RADIUS * 2.0),
        radius,
        colours.foliage,
    );
}

fn draw_rough(pen: &mut Pen, oval: Oval) {
    let colours = pen.palette.table;
    let outline = pen.oval(oval.centre, oval.radii);
    pen.fill(&outline, colours.earth.mixed_with(colours.cloth, 0.3));
    pen.dash(&outline, colours.earth.mixed_with(colours.dark, 0.5), 1.0);

    let scrub = colours.foliage.mixed_with(colours.earth, 0.35);
    draw_tufts(
        pen,
        &oval.places(BUSH_RADIUS, 62.0),
        scrub.mixed_with(colours.dark, 0.2),
    );
    draw_clumps(
        pen,
        &oval.places(STONE_RADIUS * 1.2, 120.0),
        STONE_RADIUS,
        colours.stone,
    );
    draw_clumps(
        pen,
        &oval.places(BUSH_RADIUS * 1.2, 90.0),
        BUSH_RADIUS,
        scrub,
    );
}

/// Draws a road as wide as one element, with two ruts.
fn draw_road(pen: &mut Pen, [start, end]: [Vec2; 2]) {
    const CORNERS_AT_AN_END: u8 = 8;

    let colours = pen.palette.table;
    let across = (end - start).try_normalize().unwrap_or(Vec2::X).perp() * FRONTAGE / 2.0;
    let round_end = |centre: Vec2, from: Vec2| {
        (0..=CORNERS_AT_AN_END).map(move |corner| {
            let turn = Vec2::from_angle(PI * f32::from(corner) / f32::from(CORNERS_AT_AN_END));
            (centre + turn.rotate(from)).clamp(Vec2::ZERO, FIELD_SIZE)
        })
    };
    let outline = pen.polygons([round_end(start, across).chain(round_end(end, -across))]);
    pen.fill(&outline, colours.earth);
    pen.stroke(&outline, colours.earth.mixed_with(colours.dark, 0.25), 1.0);

    let ruts = pen.lines([-0.35, 0.35].map(|share| [start + across * share, end + across * share]));
    pen.stroke(&ruts, colours.earth.mixed_with(colours.dark, 0.16), 1.0);
}

/// Draws trees, bushes or stones as seen from above: each a shadow, a body and a lit top.
fn draw_clumps(pen: &mut Pen, places: &[Vec2], radius: f32, colour: Rgb) {
    let colours = pen.palette.table;
    let layers = [
        (0.2, 1.0, colour.mixed_with(colours.dark, 0.55)),
        (0.0, 1.0, colour),
        (-0.28, 0.52, colour.mixed_with(colours.hilltop, 0.3)),
    ];
    for (shift, size, colour) in layers {
        let clumps = places
            .iter()
            .map(|&place| clump(place, SHADOW * radius * shift, radius * size));
        pen.fill(&pen.polygons(clumps), colour);
    }
}

/// The corners of a lobed outline, whose size and turn depend on its place.
fn clump(place: Vec2, shift: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    const CORNERS: u8 = 28;
    const LOBES: f32 = 7.0;

    let quirk = (place.x + place.y).fract();
    (0..CORNERS).map(move |corner| {
        let angle = f32::from(corner) * TAU / f32::from(CORNERS);
        let reach = (0.84 + 0.16 * (angle * LOBES / 2.0).sin().abs()) * (0.8 + 0.2 * quirk);
        place + shift + Vec2::from_angle(angle + quirk * TAU) * radius * reach
    })
}

/// Draws tufts of grass, each of three blades.
fn draw_tufts(pen: &mut Pen, places: &[Vec2], colour: Rgb) {
    const BLADES: [Vec2; 3] = [
        Vec2::new(-7.0, -8.0),
        Vec2::new(0.0, -12.0),
        Vec2::new(7.0, -8.0),
    ];

    let blades = places
        .iter()
        .flat_map(|&root| BLADES.map(|blade| [root + blade * 0.2, root + blade]));
    pen.stroke(&pen.lines(blades), colour, 0.8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tree_overhangs_the_edge_that_the_rules_use() {
        for size in [
            [600.0, 400.0],
            [900.0, 120.0],
            [90.0, 700.0],
            [3_600.0, 2_400.0],
        ] {
            let wood = Feature::between(Terrain::Wood, [Vec2::ZERO, size.into()]);
            let places = Oval::of(&wood).places(TREE_RADIUS, TREE_RADIUS * 2.0);
            assert!(!places.is_empty());
            for corner in places
                .into_iter()
                .flat_map(|place| clump(place, Vec2::ZERO, TREE_RADIUS))
            {
                assert!(wood.depth_at(corner) > -0.001, "{size:?}");
            }
        }
    }
}
