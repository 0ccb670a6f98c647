//! Draws the troops of a DBM battle: the elements (bases of figures, known by their indexes), and
//! their markers. All measurements are in paces.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec2;
use iced::widget::canvas::Path;

use crate::report::palette::Rgb;
use crate::rules::Team;
use crate::rules::dbm::battle::{Battle, Presence};
use crate::rules::dbm::{FRONTAGE, Pose};
use crate::ui::widget::scene::Pen;

/// An element that is narrower than this many pixels has no room for its troop type.
const NARROWEST_LABELLED: f32 = 17.0;
/// One that is this many pixels wide has room for its grade too.
const NARROWEST_GRADED: f32 = 54.0;
/// The most stripes at one end of a base.
const STRIPES_AT_AN_END: usize = 3;
/// The distance from one stripe to the next, and from the end of the base to the first.
const STRIPE_PITCH: f32 = 6.4;
const STRIPE_WIDTH: f32 = 3.2;
/// The thickness of the line along the front of a base.
const FRONT_EDGE: f32 = 4.5;

/// Outlines some elements, each at the pose that is given for it.
pub fn draw_outlines(
    pen: &mut Pen,
    battle: &Battle,
    placed: impl Iterator<Item = (usize, Pose)>,
    rgb: Rgb,
    is_dashed: bool,
) {
    let path =
        pen.polygons(placed.map(|(element, pose)| pose.base(battle.depth(element)).corners()));
    if is_dashed {
        pen.dash(&path, rgb, 1.3)
    } else {
        pen.stroke(&path, pen.palette.table.dark, 4.2);
        pen.stroke(&path, rgb, 2.2)
    }
}

/// How an element is drawn. All that look alike are painted as one path, which is quicker.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    team: Team,
    /// Each command has a colour, and a number of stripes.
    command: usize,
    /// The elements of a demoralised command are grey.
    is_demoralised: bool,
    /// Skirmishers are pale, with a coloured border.
    is_pale: bool,
}

/// The stripes at the left and the right end of a command's bases: one for the first command, two
/// for the second, and so on.
pub fn stripes_of(command: usize) -> [usize; 2] {
    let left = (command + 1).min(STRIPES_AT_AN_END);
    [left, command + 1 - left]
}

/// Draws every element on the field, with its markers.
pub fn draw_elements(pen: &mut Pen, battle: &Battle) {
    let elements = || Team::BOTH.into_iter().flat_map(|team| battle.side(team));

    let mut by_look: BTreeMap<Look, Vec<usize>> = BTreeMap::new();
    for element in elements() {
        let profile = &battle.roster.profiles[element];
        let look = Look {
            team: profile.team,
            command: profile.command,
            is_demoralised: battle.command_state(element).is_demoralised,
            is_pale: profile.troop.kind.skirmishes(),
        };
        by_look.entry(look).or_default().push(element);
    }

    let colours = pen.palette.table;
    let drop = Vec2::new(pen.pixels(1.0), pen.pixels(1.5));
    let shadows =
        elements().map(|element| battle.base(element).corners().map(|corner| corner + drop));
    pen.fill(
        &pen.polygons(shadows),
        colours.cloth.mixed_with(colours.dark, 0.5),
    );

    for (look, alike) in by_look {
        draw_alike(pen, battle, &alike, look);
    }
    for general in elements().filter(|&element| battle.roster.profiles[element].is_general) {
        draw_general(pen, battle, general);
    }
    draw_markers(pen, battle);
}

/// Draws some elements of one look. Each has its command's stripes and a heavy front edge, which is
/// black for the second army and not for the first. Mounted troops are halved from corner to
/// corner, as on a battle map.
fn draw_alike(pen: &mut Pen, battle: &Battle, elements: &[usize], look: Look) {
    let colours = pen.palette.table;
    let colour = if look.is_demoralised {
        colours.demoralised
    } else {
        colours.command(look.team, look.command)
    };
    let fill = if look.is_pale { colours.light } else { colour };
    let ink = if look.is_pale { colour } else { colours.light };

    let bases = pen.polygons(
        elements
            .iter()
            .map(|&element| battle.base(element).corners()),
    );
    pen.fill(&bases, fill);

    let is_mounted = |element: &&usize| battle.roster.profiles[**element].troop.kind.is_mounted();
    let halves = elements.iter().filter(is_mounted).map(|&element| {
        let pose = battle.elements[element].pose;
        let rear = -battle.depth(element);
        [
            pose.point(FRONTAGE / 2.0, 0.0),
            pose.point(FRONTAGE / 2.0, rear),
            pose.point(-FRONTAGE / 2.0, rear),
        ]
    });
    let shade = if look.is_pale {
        fill.mixed_with(colour, 0.25)
    } else {
        fill.mixed_with(colours.dark, 0.42)
    };
    pen.fill(&pen.polygons(halves), shade);

    let stripes = elements
        .iter()
        .flat_map(|&element| stripes(battle, element, look.command));
    pen.fill(&pen.polygons(stripes), ink.mixed_with(fill, 0.2));
    pen.stroke(
        &bases,
        colour.mixed_with(colours.dark, if look.is_pale { 0.0 } else { 0.7 }),
        1.0,
    );

    let front_edges = elements.iter().map(|&element| {
        let pose = battle.elements[element].pose;
        let corners = [(-1.0, 0.0), (1.0, 0.0), (1.0, -1.0), (-1.0, -1.0)];
        corners.map(|(across, back)| pose.point(across * FRONTAGE * 0.48, back * FRONT_EDGE))
    });
    pen.fill(&pen.polygons(front_edges), [ink, colours.dark][look.team]);

    for &element in elements {
        draw_troop_type(pen, battle, element, ink);
    }
}

/// The corners of each of a command's stripes on an element.
fn stripes(battle: &Battle, element: usize, command: usize) -> impl Iterator<Item = [Vec2; 4]> {
    let pose = battle.elements[element].pose;
    let middle = -battle.depth(element) / 2.0;
    let half_length = (battle.depth(element) * 0.26).min(12.0);

    // The stripes are on the left as the player sees them, whichever way the army started facing.
    let to_the_left = [-1.0, 1.0][battle.team(element)];
    let [left, right] = stripes_of(command);
    let ends = [(left, to_the_left), (right, -to_the_left)];
    ends.into_iter().flat_map(move |(count, end)| {
        (1..=count).map(move |stripe| {
            let across = (FRONTAGE / 2.0 - stripe as f32 * STRIPE_PITCH) * end;
            let [one_side, other_side] = [across - STRIPE_WIDTH / 2.0, across + STRIPE_WIDTH / 2.0];
            [
                pose.point(one_side, middle - half_length),
                pose.point(other_side, middle - half_length),
                pose.point(other_side, middle + half_length),
                pose.point(one_side, middle + half_length),
            ]
        })
    })
}

/// Writes an element's troop type on it, clear of its stripes, if there is room.
fn draw_troop_type(pen: &mut Pen, battle: &Battle, element: usize, ink: Rgb) {
    let width = FRONTAGE / pen.pixels(1.0);
    if width < NARROWEST_LABELLED {
        return;
    }
    let profile = &battle.roster.profiles[element];
    let troop = profile.troop;
    let label = if width >= NARROWEST_GRADED && troop.kind.is_troops() {
        format!("{}({})", troop.kind.code(), troop.grade.letter())
    } else {
        troop.kind.code().to_owned()
    };

    let size_to_fit_across = width / (label.len() as f32 * 0.75 + 1.0);
    let size = size_to_fit_across
        .min((profile.depth() - FRONT_EDGE / 2.0) / pen.pixels(1.0))
        .clamp(7.0, 20.0);
    let [left, right] = stripes_of(profile.command);
    let aside = (left - right) as f32 * STRIPE_PITCH / 2.0 * [1.0, -1.0][profile.team];
    let centre = battle.elements[element]
        .pose
        .point(aside, -(profile.depth() + FRONT_EDGE) / 2.0);
    pen.bold_label(label, centre, size, ink);
}

/// Edges a general's element in gold, and puts a star at its rear.
fn draw_general(pen: &mut Pen, battle: &Battle, element: usize) {
    const POINTS: u8 = 5;

    let colours = pen.palette.table;
    pen.stroke(
        &pen.polygons([battle.base(element).corners()]),
        colours.gold,
        1.6,
    );

    let radius = pen.pixels(6.5).max(16.0);
    let centre = battle.elements[element]
        .pose
        .point(0.0, -battle.depth(element) - radius * 0.3);
    let corners = (0..2 * POINTS).map(|corner| {
        let reach = if corner.is_multiple_of(2) {
            radius
        } else {
            radius * 0.45
        };
        centre + Vec2::from_angle(f32::from(corner) * PI / f32::from(POINTS) - PI / 2.0) * reach
    });
    draw_marker(pen, &pen.polygons([corners]), colours.gold);
}

/// Draws the markers behind each element: a yellow triangle for each retreat, up to three, and a
/// green disc for momentum or a red square for a halt. An element that must charge gets a "!".
fn draw_markers(pen: &mut Pen, battle: &Battle) {
    let [yellow, green, red] = pen.palette.field.markers;
    let size = pen.pixels(3.6).max(9.0);
    // Elements that moved or halted together share one marker, which is drawn only once.
    let mut shared_markers_drawn = Vec::new();

    for index in Team::BOTH.into_iter().flat_map(|team| battle.side(team)) {
        let element = battle.elements[index];
        let rear = -battle.depth(index);

        for retreat in 0..element.markers.min(3) {
            let at = element
                .pose
                .point(f32::from(retreat) * size * 1.5 - FRONTAGE * 0.32, rear);
            let corners = [
                Vec2::new(0.0, -1.1),
                Vec2::new(1.1, 0.9),
                Vec2::new(-1.1, 0.9),
            ];
            draw_marker(
                pen,
                &pen.polygons([corners.map(|corner| at + corner * size)]),
                yellow,
            );
        }

        if let Some(marker) = element.momentum.or(element.halt)
            && !shared_markers_drawn.contains(&marker)
        {
            shared_markers_drawn.push(marker);
            let at = element.pose.point(FRONTAGE * 0.4, rear);
            if element.momentum.is_some() {
                // A pale ring sets the green off from the cloth.
                pen.fill(&pen.circle(at, size * 1.55), pen.palette.table.light);
                draw_marker(pen, &pen.circle(at, size * 1.15), green);
            } else {
                draw_marker(pen, &pen.rectangle(at - size, at + size, 0.0), red);
            }
        }

        if element.is_goaded {
            pen.bold_label(
                "!",
                element.pose.point(0.0, pen.pixels(7.0)),
                11.0,
                pen.palette.table.dark,
            );
        }
    }
}

fn draw_marker(pen: &mut Pen, shape: &Path, colour: Rgb) {
    pen.fill(shape, colour);
    pen.stroke(shape, pen.palette.table.dark, 1.0);
}

/// Draws a line from where each element was at an earlier moment, and a cross where any has since
/// been destroyed.
pub fn draw_changes(pen: &mut Pen, earlier: &Battle, battle: &Battle) {
    let colours = pen.palette.table;
    let [_, _, red] = pen.palette.field.markers;
    let before_and_after = || {
        earlier
            .elements
            .iter()
            .zip(&battle.elements)
            .filter(|(before, _)| before.is_on_field())
    };
    let moved = before_and_after().filter(|(before, after)| {
        after.is_on_field() && before.pose.front.distance(after.pose.front) > FRONTAGE / 2.0
    });
    pen.stroke(
        &pen.lines(moved.map(|(before, after)| [before.pose.front, after.pose.front])),
        colours.cloth.mixed_with(colours.light, 0.5),
        1.4,
    );
    let fallen = before_and_after()
        .filter(|(_, after)| after.presence == Presence::Destroyed)
        .map(|(_, after)| after.pose.point(0.0, -15.0));
    let crosses = fallen
        .flat_map(|at| [Vec2::splat(14.0), Vec2::new(14.0, -14.0)].map(|arm| [at - arm, at + arm]));
    pen.stroke(&pen.lines(crosses), red, 2.0);
}
