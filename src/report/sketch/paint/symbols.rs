//! The map's signs for places, routes, marches, flags, trees and hills. The map and its key both
//! draw them from here. All lengths are in pixels.

use glam::Vec2;

use super::painter::line_colour;
use crate::report::palette::{MapColours, Palette, Rgb, Tint};
use crate::report::sketch::bounds::Bounds;
use crate::report::sketch::flags::FlagStyle;
use crate::report::sketch::layout::SPOT_RADIUS;
use crate::report::sketch::places::PENNANT_HEIGHT;
use crate::report::sketch::shape::{Figure, Pen, Shape, Words};
use crate::rules::operations::{Country, Going};

/// A place with a smaller radius than this is a circle, whatever its ground.
const LEAST_SIGN_RADIUS: f32 = 3.9;

/// Two gabled houses and a steeple.
const TOWN: [[f32; 2]; 11] = [
    [-1.0, 0.8],
    [-1.0, -0.05],
    [-0.64, -0.45],
    [-0.28, -0.05],
    [-0.28, -0.45],
    [0.0, -1.0],
    [0.28, -0.45],
    [0.28, -0.05],
    [0.64, -0.45],
    [1.0, -0.05],
    [1.0, 0.8],
];
/// A tower with battlements and a gate.
const CASTLE: [[f32; 2]; 21] = [
    [-0.72, 0.85],
    [-0.72, -0.1],
    [-0.9, -0.25],
    [-0.9, -0.85],
    [-0.52, -0.85],
    [-0.52, -0.5],
    [-0.19, -0.5],
    [-0.19, -0.85],
    [0.19, -0.85],
    [0.19, -0.5],
    [0.52, -0.5],
    [0.52, -0.85],
    [0.9, -0.85],
    [0.9, -0.25],
    [0.72, -0.1],
    [0.72, 0.85],
    [0.25, 0.85],
    [0.25, 0.35],
    [0.0, 0.15],
    [-0.25, 0.35],
    [-0.25, 0.85],
];
/// Two peaks.
const HILLS: [[f32; 2]; 5] = [
    [-1.0, 0.75],
    [-0.25, -0.95],
    [0.2, -0.05],
    [0.5, -0.45],
    [1.0, 0.75],
];

fn outline_at(centre: Vec2, radius: f32, corners: &[[f32; 2]]) -> Vec<Vec2> {
    corners
        .iter()
        .map(|&corner| centre + Vec2::from(corner) * radius)
        .collect()
}

pub fn place(country: Country, centre: Vec2, radius: f32, fill: Rgb, ink: Rgb) -> [Shape; 2] {
    let figure = match country {
        _ if radius < LEAST_SIGN_RADIUS => Figure::circle(centre, radius),
        Country::Open => Figure::circle(centre, radius),
        Country::Close => Figure::Rings(vec![outline_at(centre, radius, &HILLS)]),
        Country::Town => Figure::Rings(vec![outline_at(centre, radius, &TOWN)]),
        Country::Fortified => Figure::Rings(vec![outline_at(centre, radius, &CASTLE)]),
    };
    [figure.filled(fill), figure.stroked(Pen::new(ink, 1.1))]
}

/// The pennant that stands over a base. `top` is the top of the base's own symbol.
pub fn pennant(top: Vec2, fill: Rgb, ink: Rgb) -> [Shape; 3] {
    let head = top - Vec2::Y * PENNANT_HEIGHT;
    let cloth = Figure::Rings(vec![vec![
        head,
        head + Vec2::new(8.0, 3.0),
        head + Vec2::Y * 6.0,
    ]]);
    let pen = Pen::new(ink, 1.0);
    [
        cloth.filled(fill),
        cloth.stroked(pen),
        Figure::Lines(vec![vec![head, top + Vec2::Y * 2.0]]).stroked(pen),
    ]
}

/// Routes of one going. `weight` is 1, or less on a crowded map.
pub fn routes(going: Going, lines: &Figure, weight: f32, colours: &MapColours) -> Vec<Shape> {
    let pens = match going {
        Going::Road if weight < 0.7 => vec![Pen::new(colours.road_edge, 2.0 * weight)],
        Going::Road => vec![
            Pen::new(colours.road_edge, 3.8 * weight),
            Pen::new(colours.road, 2.0 * weight),
        ],
        Going::Track => vec![Pen::new(colours.road_edge, 1.5 * weight).dashed(5.0, 3.5)],
        Going::Rough => vec![Pen::new(colours.road_edge, 2.0 * weight).dashed(0.3, 4.5)],
        Going::River if weight < 0.7 => vec![Pen::new(colours.river, 3.0 * weight)],
        Going::River => vec![
            Pen::new(colours.river, 4.0 * weight),
            Pen::new(colours.shallows, 1.0).dashed(2.0, 5.0),
        ],
        Going::Sea => vec![
            Pen::new(colours.sea_route, 1.2 * weight)
                .dashed(4.0, 3.5)
                .faded(0.25 + weight * 0.55),
        ],
    };
    pens.into_iter().map(|pen| lines.stroked(pen)).collect()
}

/// The cross on a route that is cut.
pub fn cut(centre: Vec2, palette: &Palette) -> [Shape; 2] {
    let arm = |way: Vec2| {
        vec![
            centre - way * (SPOT_RADIUS - 1.0),
            centre + way * (SPOT_RADIUS - 1.0),
        ]
    };
    let cross = Figure::Lines(vec![arm(Vec2::ONE), arm(Vec2::ONE.perp())]);
    [
        cross.stroked(Pen::new(palette.map.halo, 4.5)),
        cross.stroked(Pen::new(palette.bad, 2.2)),
    ]
}

/// An arrow along a path, with its point at the path's end.
pub fn arrow(path: &[Vec2], width: f32, colour: Rgb, halo: Rgb) -> Vec<Shape> {
    let head_length = 4.0 + width * 2.0;
    let shaft = without_its_end(path, head_length);
    let (Some(&neck), Some(&tip)) = (shaft.last(), path.last()) else {
        return Vec::new();
    };
    let across = (tip - neck).normalize_or_zero().perp() * head_length * 0.55;
    let head = Figure::Rings(vec![vec![tip, neck + across, neck - across]]);
    let shaft = Figure::Lines(vec![shaft]);
    vec![
        shaft.stroked(Pen::new(halo, width + 1.8)),
        head.stroked(Pen::new(halo, 1.8)),
        shaft.stroked(Pen::new(colour, width)),
        head.filled(colour),
    ]
}

/// A path that is shorter by some length. A path that is shorter than that keeps only its start.
pub fn without_its_end(path: &[Vec2], mut length: f32) -> Vec<Vec2> {
    let mut path = path.to_vec();
    while let [.., before, last] = path[..] {
        path.pop();
        let piece = before.distance(last);
        if piece > length {
            path.push(last.lerp(before, length / piece));
            break;
        }
        length -= piece;
    }
    path
}

/// A force's flag is solid, a sighting's is hollow and dashed, and a contact's is edged in red.
pub fn flag(style: FlagStyle, area: Bounds, words: &Words, palette: &Palette) -> [Shape; 3] {
    let plain = Tint {
        background: palette.card,
        ink: palette.ink,
    };
    let (tint, edge) = match style {
        FlagStyle::Force(side) => {
            let tint = palette.side_tint(side);
            (
                tint,
                Pen::new(tint.background.mixed_with(palette.ink, 0.55), 1.0),
            )
        }
        FlagStyle::Sighting(side) => (
            plain,
            Pen::new(line_colour(side, palette), 1.5).dashed(3.5, 3.0),
        ),
        FlagStyle::Rider(side) => (plain, Pen::new(line_colour(side, palette), 1.0)),
        FlagStyle::Contact => (palette.danger, Pen::new(palette.bad, 2.0)),
        FlagStyle::Mixed => (plain, Pen::new(palette.muted, 1.0)),
    };
    let cloth = Figure::rounded(area.expanded(-0.5), 2.5);
    [
        cloth.filled(tint.background),
        cloth.stroked(edge),
        words.at(area.centre(), tint.ink, None),
    ]
}

pub fn trees(points: &[Vec2], colours: &MapColours) -> [Shape; 3] {
    let trunks = Figure::Lines(
        points
            .iter()
            .map(|&at| vec![at, at + Vec2::Y * 4.6])
            .collect(),
    );
    let crowns = Figure::Circles(points.iter().map(|&at| (at, 2.8)).collect());
    let pen = Pen::new(colours.tree_line, 0.8);
    [
        trunks.stroked(pen),
        crowns.filled(colours.tree),
        crowns.stroked(pen),
    ]
}

pub fn hills(points: &[Vec2], colours: &MapColours) -> [Shape; 2] {
    const SKYLINE: [[f32; 2]; 6] = [
        [-1.0, 0.45],
        [-0.5, -0.05],
        [-0.15, -0.45],
        [0.1, -0.45],
        [0.5, 0.0],
        [1.0, 0.45],
    ];
    const SHADOW: [[f32; 2]; 4] = [[0.05, -0.45], [0.5, 0.0], [1.0, 0.45], [0.2, 0.45]];
    let each = |corners: &[[f32; 2]]| {
        points
            .iter()
            .map(|&at| outline_at(at, 7.5, corners))
            .collect()
    };
    [
        Figure::Rings(each(&SHADOW)).tinted(colours.hill_line, 0.35),
        Figure::Lines(each(&SKYLINE)).stroked(Pen::new(colours.hill_line, 1.0)),
    ]
}

pub fn tufts(points: &[Vec2], colours: &MapColours) -> [Shape; 1] {
    const BLADES: [[[f32; 2]; 2]; 3] = [
        [[-0.5, 0.0], [-0.9, -0.7]],
        [[0.0, 0.0], [0.0, -1.0]],
        [[0.5, 0.0], [0.9, -0.7]],
    ];
    let blades = points
        .iter()
        .flat_map(|&at| BLADES.map(|blade| outline_at(at, 3.6, &blade)));
    [Figure::Lines(blades.collect()).stroked(Pen::new(colours.tree_line, 0.8).faded(0.5))]
}
