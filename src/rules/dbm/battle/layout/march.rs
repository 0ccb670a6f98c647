//! Sets out a DBM army that is ambushed. It is caught in column of march, passing across the
//! enemy's front, with its groups in the order of its list. Distances are in paces.

use std::ops::Range;

use crate::rules::Team;
use crate::rules::dbm::battle::half::Half;
use crate::rules::dbm::{BattleRoster, FIELD_SIZE, FRONTAGE, Heading, Pose};

/// How far from the centre line the near side of the column is.
const FROM_CENTRE_LINE: f32 = 100.0;
const BETWEEN_GROUPS: f32 = 20.0;
/// The column is two elements wide, or wider if it would otherwise be longer than this.
const LONGEST_COLUMN: f32 = FIELD_SIZE.x - 6.0 * FRONTAGE;
const FILES: Range<usize> = 2..13;

/// Gives each of a side's elements its pose in the column.
pub fn string_out(roster: &BattleRoster, team: Team, poses: &mut [Pose]) {
    let groups = || {
        let all = roster.groups.iter();
        all.filter(|group| roster.profiles[group.members.start].team == team)
    };
    let length_of = |members: &Range<usize>, files: usize| {
        let depths = members
            .clone()
            .map(|member| roster.profiles[member].depth());
        depths.fold(0.0, f32::max) * members.len().div_ceil(files) as f32 + BETWEEN_GROUPS
    };
    let length = |files| -> f32 { groups().map(|group| length_of(&group.members, files)).sum() };
    let files = FILES
        .clone()
        .find(|&files| length(files) <= LONGEST_COLUMN)
        .unwrap_or(FILES.end);

    let head = Half::of(team).pose(length(files) / 2.0, FROM_CENTRE_LINE + FRONTAGE / 2.0);
    let mut next_group = Pose {
        heading: head.heading.turned(Heading::QUARTER),
        ..head
    };
    for group in groups() {
        let mut depths = vec![0.0; files];
        for (position, member) in group.members.clone().enumerate() {
            let file = position % files;
            poses[member] = next_group.shifted(file as f32 * FRONTAGE, -depths[file]);
            depths[file] += roster.profiles[member].depth();
        }
        next_group = next_group.shifted(0.0, -length_of(&group.members, files));
    }
}
