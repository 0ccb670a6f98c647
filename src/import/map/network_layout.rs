//! Lays out places from nothing but the routes between them, so that the distance between any two
//! on the map is as near as can be to the length of the march.
//!
//! Each place is tied to its neighbours, and to a number of *landmarks* spread over the network.
//! The ties are then pulled to their lengths one at a time, in random order and ever more gently.
//! That is stress minimisation by stochastic gradient descent.

use glam::DVec2;
use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::campaign::theatre::corners;

/// About how many ties to landmarks there are at most. In a small network, every place is one.
const MOST_TIES: usize = 40_000;

const ROUNDS: i32 = 40;

/// The wanted distance between two places, which are given by their indexes.
#[derive(Clone, Copy)]
pub struct Tie {
    pub ends: [usize; 2],
    pub length: f64,
}

/// Positions for so many places, about the origin and with the longer spread from left to right.
/// The same routes always give the same positions.
pub fn lay_out(count: usize, routes: &[Tie]) -> Vec<DVec2> {
    let mut ties = ties_to_landmarks(count, routes);
    ties.extend(routes);
    let shortest = ties.iter().map(|tie| tie.length).fold(f64::MAX, f64::min);
    let longest = ties.iter().map(|tie| tie.length).fold(shortest, f64::max);

    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut positions: Vec<DVec2> = (0..count)
        .map(|_| DVec2::new(random.random(), random.random()) * longest)
        .collect();

    // At first every tie is pulled all the way. At the end even the shortest is barely moved.
    let first_pull = longest * longest;
    let easing = (0.1 * shortest * shortest / first_pull).powf(1.0 / f64::from(ROUNDS - 1));
    for round in 0..ROUNDS {
        let pull = first_pull * easing.powi(round);
        ties.shuffle(&mut random);
        for &Tie {
            ends: [one, other],
            length,
        } in &ties
        {
            let apart = positions[one] - positions[other];
            let excess = apart - apart.normalize_or_zero() * length;
            let shift = excess * (pull / (length * length)).min(1.0) / 2.0;
            positions[one] -= shift;
            positions[other] += shift;
        }
    }
    levelled(positions)
}

/// Ties every place to each landmark by the length of the march between them. Each landmark is
/// the place that is farthest from those before it.
fn ties_to_landmarks(count: usize, routes: &[Tie]) -> Vec<Tie> {
    let mut graph = UnGraph::<(), f64>::default();
    let nodes: Vec<NodeIndex> = (0..count).map(|_| graph.add_node(())).collect();
    for route in routes {
        graph.add_edge(nodes[route.ends[0]], nodes[route.ends[1]], route.length);
    }

    let mut to_landmarks = vec![f64::INFINITY; count];
    let mut ties = Vec::new();
    for _ in 0..count.min(MOST_TIES / count.max(1)) {
        let farthest =
            (0..count).max_by(|&one, &other| to_landmarks[one].total_cmp(&to_landmarks[other]));
        let landmark = farthest.unwrap_or(0);
        let marches = dijkstra(&graph, nodes[landmark], None, |route| *route.weight());
        for (place, nearest) in to_landmarks.iter_mut().enumerate() {
            let length = marches.get(&nodes[place]).copied().unwrap_or(f64::INFINITY);
            *nearest = nearest.min(length);
            if place != landmark {
                ties.push(Tie {
                    ends: [landmark, place],
                    length,
                });
            }
        }
    }

    // Places with no way between them are kept about as far apart as the longest march.
    let finite = ties
        .iter()
        .map(|tie| tie.length)
        .filter(|length| length.is_finite());
    let longest = finite.reduce(f64::max).unwrap_or(1.0);
    for tie in &mut ties {
        tie.length = tie.length.min(longest);
    }
    ties
}

/// Turns and moves positions so that they are about the origin, and spread most from left to right.
fn levelled(positions: Vec<DVec2>) -> Vec<DVec2> {
    let mean = positions.iter().sum::<DVec2>() / positions.len().max(1) as f64;

    // Squaring an offset as a complex number doubles its angle, so opposite offsets add up.
    let doubled: DVec2 = positions
        .iter()
        .map(|&at| (at - mean).rotate(at - mean))
        .sum();
    let turn = DVec2::from_angle(-doubled.y.atan2(doubled.x) / 2.0);
    let turned: Vec<DVec2> = positions.iter().map(|&at| turn.rotate(at - mean)).collect();

    let [least, greatest] = corners(turned.iter().copied()).unwrap_or_default();
    turned
        .iter()
        .map(|&at| at - least.lerp(greatest, 0.5))
        .collect()
}
