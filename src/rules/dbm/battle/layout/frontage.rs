//! Chooses the files in which a DBM army's main line stands. A file is a strip of the field that is
//! one element (base of figures) wide, and an army counts them from its own left.
//!
//! Each place in the line has a cost for the ground that it would stand on and advance over, for
//! being far from where it is wanted, and for any gap beside it. The cheapest whole line is taken.

use std::ops::Range;

use super::blocks::{Block, FILES, Stack, narrow_to, side_by_side, width_of};
use crate::rules::dbm::battle::half::Half;
use crate::rules::dbm::{FRONTAGE, Ground, Post};

/// How far apart the rows are at which the going is tested, and how many rows there are from the
/// centre line to the back edge.
const ROW_SPACING: f32 = 40.0;
const ROWS: usize = 30;
/// The fewest rows that a block is taken to cover, since others may stand close behind it.
const ROWS_UNDER_A_BLOCK: usize = 3;

// The costs, each for one file.
const STANDING_IN_BAD_GOING: f32 = 200.0;
const ADVANCING_INTO_BAD_GOING: f32 = 3.0;
const GAP_IN_THE_LINE: f32 = 6.0;
const GAP_ON_THE_FLANK: f32 = 0.1;
const OUT_OF_PLACE: f32 = 0.3;

/// The files by which light horse on a flank try to stand clear of the enemy's end.
const CLEARANCE: usize = 2;
/// No body is made deeper than this many ranks to suit the ground or the enemy.
pub const DEEPEST_COLUMN: usize = 4;

/// How far right of the middle of the field a file is. Both sides' files are on one grid, so that
/// lines which march straight meet corner to corner.
pub fn paces_right(file: usize) -> f32 {
    (file as f32 + 0.5 - FILES as f32 / 2.0) * FRONTAGE
}

/// The ground on which one army deploys.
pub struct Frontage {
    /// For each file, whether the going is bad at each row back from the centre line.
    bad_going: [[bool; ROWS]; FILES],
    /// How far behind the centre line the main line stands, in paces.
    main_line: f32,
    /// The file on which the army would centre itself to hold a hill.
    hill: Option<usize>,
}

impl Frontage {
    /// Looks over one half of the field. `hill` is how far right of the middle, in paces, the hill
    /// that the army means to hold is.
    pub fn survey(ground: &Ground, half: Half, main_line: f32, hill: Option<f32>) -> Self {
        let is_bad = |file, row: usize| {
            let pose = half.pose(paces_right(file), row as f32 * ROW_SPACING);
            ground.going(&pose.base(ROW_SPACING)).is_bad()
        };
        Self {
            bad_going: std::array::from_fn(|file| std::array::from_fn(|row| is_bad(file, row))),
            main_line,
            hill: hill.map(|right| (right / FRONTAGE + FILES as f32 / 2.0).round() as usize),
        }
    }

    /// How many of these files have bad going anywhere from the main line forward.
    pub fn bad_files(&self, files: Range<usize>) -> usize {
        let rows = (self.main_line / ROW_SPACING) as usize + ROWS_UNDER_A_BLOCK;
        let is_bad = |going: &&[bool; ROWS]| going.iter().take(rows).any(|&is_bad| is_bad);
        self.bad_going[files].iter().filter(is_bad).count()
    }

    /// The cost of the ground to a block in one file, so far behind the centre line.
    fn cost_of_file(&self, block: &Block, file: usize, paces_back: f32) -> f32 {
        if !block.needs_good_going {
            return 0.0;
        }
        let row = ((paces_back / ROW_SPACING) as usize).min(ROWS);
        let (ahead, rest) = self.bad_going[file].split_at(row);
        let rows = ROWS_UNDER_A_BLOCK.max(1 + (block.depth() / ROW_SPACING).ceil() as usize);
        if rest.iter().take(rows).any(|&is_bad| is_bad) {
            STANDING_IN_BAD_GOING
        } else if ahead.contains(&true) {
            ADVANCING_INTO_BAD_GOING
        } else {
            0.0
        }
    }

    /// The cost of each first file that a block could have, if it is `wanted` at one of them.
    fn costs(&self, block: &Block, files: usize, wanted: usize, paces_back: f32) -> Vec<f32> {
        let ground: [f32; FILES] =
            std::array::from_fn(|file| self.cost_of_file(block, file, paces_back));
        ground
            .windows(files)
            .enumerate()
            .map(|(first_file, under)| {
                let out_of_place = (first_file.abs_diff(wanted) * files) as f32;
                under.iter().sum::<f32>() + OUT_OF_PLACE * out_of_place
            })
            .collect()
    }

    /// The first file for a block outside the main line: the one `wanted`, or another near it on
    /// better ground.
    pub fn nearest_suitable(&self, block: &Block, wanted: usize, paces_back: f32) -> usize {
        cheapest(&self.costs(block, block.files, wanted, paces_back))
    }

    /// The first file that each stack would take on open ground. The line is centred on its hill or
    /// on the `enemy`, and light horse at either end move out beyond his flank.
    fn wanted_files(&self, line: &[Stack], enemy: &Range<usize>) -> Vec<usize> {
        let width = width_of(line);
        let middle = self.hill.unwrap_or(enemy.start.midpoint(enemy.end));
        let spare_files = FILES.saturating_sub(width);
        let first_file = middle.saturating_sub(width / 2).min(spare_files);
        let mut wanted = side_by_side(line, first_file);

        let [left_riders, right_riders] = riders_at_ends(line);

        if left_riders > 0 {
            let inner_edge = wanted[left_riders] + CLEARANCE;
            let shift = inner_edge
                .saturating_sub(enemy.start)
                .min(wanted[0].saturating_sub(1));
            for file in &mut wanted[..left_riders] {
                *file -= shift;
            }
        }
        if right_riders > 0 {
            let first_rider = line.len() - right_riders;
            let shift = (enemy.end + CLEARANCE).saturating_sub(wanted[first_rider]);
            for file in &mut wanted[first_rider..] {
                *file += shift.min((spare_files - first_file).saturating_sub(1));
            }
        }
        wanted
    }

    /// Deepens the main line so that it fits the open ground, and so that light horse at its ends
    /// fit between the `enemy` and the edges of the field.
    pub fn fit(&self, line: &mut [Stack], enemy: &Range<usize>) {
        let [left_riders, right_riders] = riders_at_ends(line);
        let first_right_rider = line.len() - right_riders;
        for (riders, room) in [
            (0..left_riders, enemy.start),
            (
                first_right_rider..line.len(),
                FILES.saturating_sub(enemy.end),
            ),
        ] {
            if room > CLEARANCE {
                narrow_to(&mut line[riders], room - 1, DEEPEST_COLUMN);
            }
        }

        while width_of(line) <= FILES && self.has_troops_in_bad_going(line, enemy) {
            let width = width_of(line);
            narrow_to(line, width - 1, DEEPEST_COLUMN);
            if width_of(line) == width {
                break;
            }
        }
    }

    /// Whether the best arrangement of a line leaves any of it in going that does not suit it.
    fn has_troops_in_bad_going(&self, line: &[Stack], enemy: &Range<usize>) -> bool {
        let first_files = self.arrange(line, enemy);
        line.iter().zip(first_files).any(|(stack, first_file)| {
            let mut files = first_file..first_file + stack.files;
            files.any(|file| {
                self.cost_of_file(stack.front(), file, self.main_line) >= STANDING_IN_BAD_GOING
            })
        })
    }

    /// The first file of each stack of the main line. `enemy` is the files that he covers.
    pub fn arrange(&self, line: &[Stack], enemy: &Range<usize>) -> Vec<usize> {
        self.arrange_near(line, &self.wanted_files(line, enemy))
    }

    /// The first file of each stack of the main line, as near to the `wanted` ones as the ground
    /// allows.
    pub fn arrange_near(&self, line: &[Stack], wanted: &[usize]) -> Vec<usize> {
        if width_of(line) > FILES {
            // There are more stacks than files, so some must stand behind others.
            return (0..line.len()).map(|stack| stack % FILES).collect();
        }

        // For each stack and each first file, the least cost of the line up to that stack.
        let mut totals: Vec<Vec<f32>> = Vec::new();
        for (index, &wanted) in wanted.iter().enumerate() {
            let stack = &line[index];
            let mut costs = self.costs(
                stack.front(),
                stack.files,
                wanted,
                self.main_line + stack.held_back,
            );
            if let Some(to_the_left) = totals.last() {
                for (first_file, cost) in costs.iter_mut().enumerate() {
                    let ways = ways_to_reach(to_the_left, &line[index - 1], stack, first_file);
                    *cost += ways.fold(f32::INFINITY, f32::min);
                }
            }
            totals.push(costs);
        }

        // Work back from the right-hand end, along the cheapest way.
        let mut first_files = vec![0; line.len()];
        for index in (0..line.len()).rev() {
            first_files[index] = match line.get(index + 1) {
                Some(next) => {
                    let ways =
                        ways_to_reach(&totals[index], &line[index], next, first_files[index + 1]);
                    cheapest(&ways.collect::<Vec<_>>())
                }
                None => cheapest(&totals[index]),
            };
        }
        first_files
    }
}

/// For each first file of the stack on the `left` that leaves room for the one on the `right` at
/// `first_file`, the cost of the line so far with the gap between the two. The gap shrinks as the
/// left stack's file grows.
fn ways_to_reach(
    left_totals: &[f32],
    left: &Stack,
    right: &Stack,
    first_file: usize,
) -> impl Iterator<Item = f32> {
    let is_in_line = left.post() == Post::Line && right.post() == Post::Line;
    let gap_cost = if is_in_line {
        GAP_IN_THE_LINE
    } else {
        GAP_ON_THE_FLANK
    };
    let gaps = (0..(first_file + 1).saturating_sub(left.files)).rev();
    left_totals
        .iter()
        .zip(gaps)
        .map(move |(total, gap)| total + gap_cost * gap as f32)
}

/// How many stacks at the left end of a line, and how many at the right, ride wide.
fn riders_at_ends(line: &[Stack]) -> [usize; 2] {
    let half = line.len() / 2;
    let from_left = line.iter().take(half);
    let from_right = line.iter().rev().take(half);
    [
        from_left.take_while(|stack| stack.rides_wide()).count(),
        from_right.take_while(|stack| stack.rides_wide()).count(),
    ]
}

/// The index of the least of some costs.
fn cheapest(costs: &[f32]) -> usize {
    (0..costs.len())
        .min_by(|&one, &other| costs[one].total_cmp(&costs[other]))
        .unwrap_or(0)
}
