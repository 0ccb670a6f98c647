//! Finds room for the flags. All lengths are in pixels.
//!
//! The flags at one point stand in a stack, with a line that leads to the point. Where there is no
//! room for that, those of each side are gathered into one that reads `5 forces`, or only `5`. If
//! even that finds no room, they join the nearest flag that did.

use std::cmp::Reverse;

use glam::{IVec2, Vec2};
use indexmap::IndexMap;

use super::room::{Room, Search, spot_bounds};
use crate::report::sketch::bounds::Bounds;
use crate::report::sketch::flags::{Flag, FlagStyle, FlagSubject, flag_words};
use crate::report::sketch::map_sketch::MapSketch;
use crate::report::sketch::shape::Words;
use crate::text::counted;

const HEIGHT: f32 = 15.0;
/// The room on each side of a flag's words.
const PADDING: f32 = 4.5;
const DIGIT_WIDTH: f32 = 7.2;
const GAP_IN_A_STACK: f32 = 1.0;
const TALLEST_STACK: usize = 8;

/// Above the point is best, and then beside it.
const DIRECTIONS: [[f32; 2]; 16] = [
    [0.0, -1.0],
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.7, -1.0],
    [-0.7, -1.0],
    [0.0, 1.0],
    [1.0, -0.6],
    [-1.0, -0.6],
    [1.0, 0.6],
    [-1.0, 0.6],
    [0.7, 1.0],
    [-0.7, 1.0],
    [1.0, -1.0],
    [-1.0, -1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
];
const GAPS: [f32; 10] = [4.0, 10.0, 18.0, 28.0, 40.0, 56.0, 76.0, 100.0, 140.0, 200.0];

/// A map with no more flags than this tries to show them all whole, even if that takes long lines.
const FEW_FLAGS: usize = 24;
/// On any other, the flags in a district of this size are gathered if it has too many.
const DISTRICT: Vec2 = Vec2::new(130.0, 100.0);
const MOST_IN_A_DISTRICT: usize = 3;
/// And no flag is farther from its point than this many of the gaps.
const GAPS_TRIED_IN_A_CROWD: usize = 6;

/// A flag in its position. It stands for one of the sketch's flags, or for several gathered.
pub struct PlacedFlag {
    /// The indices of the sketch's flags, in order.
    pub members: Vec<usize>,
    pub style: FlagStyle,
    pub words: Words,
    pub area: Bounds,
    /// The point that its line leads to. Only one flag in a stack has a line.
    pub leader: Option<Vec2>,
}

/// A flag that is looking for room.
#[derive(Clone)]
struct Row {
    members: Vec<usize>,
    words: Words,
}

struct Placer<'a> {
    sketch: &'a MapSketch,
    scale: f32,
    gaps: &'a [f32],
    room: &'a mut Room,
    placed: Vec<PlacedFlag>,
}

pub fn place(
    sketch: &MapSketch,
    scale: f32,
    selected: Option<FlagSubject>,
    room: &mut Room,
) -> Vec<PlacedFlag> {
    let are_few = sketch.flags.len() <= FEW_FLAGS;
    let gaps = if are_few {
        &GAPS
    } else {
        &GAPS[..GAPS_TRIED_IN_A_CROWD]
    };
    let mut placer = Placer {
        sketch,
        scale,
        gaps,
        room,
        placed: Vec::new(),
    };

    let mut homeless = Vec::new();
    let district_of = |flag: &Flag| {
        if are_few {
            IVec2::ZERO
        } else {
            (flag.at * scale / DISTRICT).as_ivec2()
        }
    };
    let mut districts = placer.grouped(0..sketch.flags.len(), district_of);
    districts.sort_by_key(|district| Reverse(district.len()));
    for district in districts {
        if !are_few && district.len() > MOST_IN_A_DISTRICT {
            homeless.extend(placer.place_gathered(&district));
            continue;
        }
        for stack in placer.grouped(district, |flag| (flag.at * scale).as_ivec2()) {
            let rows: Vec<Row> = stack.iter().map(|&index| placer.row(vec![index])).collect();
            if !placer.place_stack(&rows) {
                homeless.extend(placer.place_gathered(&stack));
            }
        }
    }

    placer.gaps = &GAPS;
    for members in homeless {
        placer.join_the_nearest(members);
    }
    if let Some(index) = sketch
        .flags
        .iter()
        .position(|flag| Some(flag.subject) == selected)
        && !placer.placed.iter().any(|flag| flag.members == [index])
    {
        placer.place_stack(&[placer.row(vec![index])]);
    }
    placer.placed
}

fn size_for(words: &Words) -> Vec2 {
    Vec2::new((words.width + 2.0 * PADDING).ceil(), HEIGHT)
}

impl Placer<'_> {
    /// Sorts flags into groups that have the same key, in the order in which each is first met.
    fn grouped<Key: std::hash::Hash + Eq>(
        &self,
        indices: impl IntoIterator<Item = usize>,
        key: impl Fn(&Flag) -> Key,
    ) -> Vec<Vec<usize>> {
        let mut groups: IndexMap<Key, Vec<usize>> = IndexMap::new();
        for index in indices {
            groups
                .entry(key(&self.sketch.flags[index]))
                .or_default()
                .push(index);
        }
        groups.into_values().collect()
    }

    fn style_of(&self, members: &[usize]) -> FlagStyle {
        let styles = members.iter().map(|&index| self.sketch.flags[index].style);
        let common = styles.reduce(|one, other| if one == other { one } else { FlagStyle::Mixed });
        common.unwrap_or(FlagStyle::Mixed)
    }

    fn row(&self, members: Vec<usize>) -> Row {
        let words = match members[..] {
            [only] => self.sketch.flags[only].label.clone(),
            _ => flag_words(counted(members.len(), self.style_of(&members).noun())),
        };
        Row { members, words }
    }

    /// The one of some flags that stands nearest to the middle of them all.
    fn middle_of<'m>(&self, members: impl Iterator<Item = &'m usize> + Clone) -> Option<&Flag> {
        let flags = members.map(|&index| &self.sketch.flags[index]);
        let middle = flags.clone().map(|flag| flag.at).sum::<Vec2>() / flags.clone().count() as f32;
        flags.min_by(|one, other| {
            one.at
                .distance(middle)
                .total_cmp(&other.at.distance(middle))
        })
    }

    /// Places one flag for each style among the members, and returns those that found no room.
    fn place_gathered(&mut self, members: &[usize]) -> Vec<Vec<usize>> {
        let mut homeless = Vec::new();
        for group in self.grouped(members.iter().copied(), |flag| flag.style) {
            let row = self.row(group);
            if !self.place_stack(std::slice::from_ref(&row)) && !self.place_count(&row.members) {
                homeless.push(row.members);
            }
        }
        homeless
    }

    /// Places a flag that has only the number of its members on it.
    fn place_count(&mut self, members: &[usize]) -> bool {
        self.place_stack(&[Row {
            members: members.to_vec(),
            words: flag_words(members.len().to_string()),
        }])
    }

    /// Places flags one above another. Returns false, and places none, if there is no room.
    fn place_stack(&mut self, rows: &[Row]) -> bool {
        let Some(middle) = self.middle_of(rows.iter().flat_map(|row| &row.members)) else {
            return false;
        };
        let point = middle.at * self.scale;
        let beside = match middle.place {
            Some(place) => self.sketch.places[place].symbol_bounds(self.scale),
            None => spot_bounds(point),
        };

        let pitch = HEIGHT + GAP_IN_A_STACK;
        let width = rows
            .iter()
            .map(|row| size_for(&row.words).x)
            .fold(0.0, f32::max);
        let size = Vec2::new(width, pitch * rows.len() as f32 - GAP_IN_A_STACK);
        let search = Search {
            beside,
            size,
            gaps: self.gaps,
            directions: &DIRECTIONS,
        };
        let Some(stack) = (rows.len() <= TALLEST_STACK)
            .then(|| self.room.find(&search))
            .flatten()
        else {
            return false;
        };

        let leader_start = stack.nearest_to(point);
        let nearest_row = (((leader_start.y - stack.min.y) / pitch) as usize).min(rows.len() - 1);
        self.room.take(stack.expanded(1.5));
        self.room.avoid_line(leader_start, point);
        for (index, row) in rows.iter().enumerate() {
            self.placed.push(PlacedFlag {
                members: row.members.clone(),
                style: self.style_of(&row.members),
                words: row.words.clone(),
                area: Bounds::new(
                    stack.min + Vec2::Y * pitch * index as f32,
                    Vec2::new(width, HEIGHT),
                ),
                leader: (index == nearest_row).then_some(point),
            });
        }
        true
    }

    /// Adds flags to the nearest that has been placed, which keeps its size. One of their own style
    /// that has room for their number is worth going farther for.
    fn join_the_nearest(&mut self, mut members: Vec<usize>) {
        let style = self.style_of(&members);
        let point = self
            .middle_of(members.iter())
            .map_or(Vec2::ZERO, |flag| flag.at * self.scale);
        let remoteness = |host: &PlacedFlag| {
            let digits = (host.members.len() + members.len()).max(1).ilog10() + 1;
            let has_room = digits as f32 * DIGIT_WIDTH + PADDING <= host.area.size().x;
            let suits = has_room && host.style == style;
            host.area.centre().distance(point) * if suits { 1.0 } else { 4.0 }
        };
        let nearest = self
            .placed
            .iter()
            .enumerate()
            .min_by(|(_, one), (_, other)| remoteness(one).total_cmp(&remoteness(other)));
        let Some((index, host)) = nearest else {
            self.place_count(&members);
            return;
        };

        members.extend(&host.members);
        members.sort_unstable();
        let style = self.style_of(&members);
        let Row { members, words } = self.row(members);
        let host = &mut self.placed[index];
        host.words = [words, flag_words(members.len().to_string())]
            .into_iter()
            .find(|words| words.width + PADDING <= host.area.size().x)
            .unwrap_or_else(|| flag_words("+"));
        host.style = style;
        host.members = members;
    }
}
