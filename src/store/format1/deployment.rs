//! Where DBM troops stood in format 1, which had no fields for it and went by their names.
//!
//! A list from that format has those fields filled in as its names suggested. A saved battle holds
//! only its armies and the answers given since, so it is set out here exactly as it was then.
//! The field is divided into files, each one element (base of figures) wide, and distances are in
//! paces. Nothing in this file may change where an element stands.

use serde::Deserialize;

use crate::army::{ArmyList, guess_wing};
use crate::rules::Team;
use crate::rules::dbm::{
    BattleRoster, FIELD_SIZE, FRONTAGE, Group, Heading, Kind, Pose, Post, Setup,
};
use crate::text::folded;

/// How far behind the centre of the field the main line stands.
const MAIN_LINE: f32 = 400.0;
const SCREEN_AHEAD: f32 = 140.0;
const RESERVE_BEHIND: f32 = 240.0;
const BAGGAGE_BEHIND: f32 = FIELD_SIZE.y / 2.0 - MAIN_LINE - 2.0 * FRONTAGE;
/// The number of files across the field.
const FILES: usize = (FIELD_SIZE.x / FRONTAGE) as usize - 1;

/// Where a group belongs in the line. Groups are placed in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// Skirmishers, in front of the main line.
    Screen,
    /// The lines of a Roman legion, one behind another.
    Maniple,
    Foot,
    Horse,
    Reserve,
    Baggage,
}

/// A group, formed up on a front of so many files.
#[derive(Clone, Copy)]
struct Block<'a> {
    group: &'a Group,
    role: Role,
    files: usize,
}

impl<'a> Block<'a> {
    /// Chooses a group's role and depth from the type of its middle element.
    fn new(roster: &BattleRoster, group: &'a Group) -> Self {
        let count = group.members.len();
        let typical = roster.profiles[group.members.start + count / 2];
        let is_lone_general = count == 1 && typical.is_general;
        let role = match typical.troop.kind {
            Kind::Baggage => Role::Baggage,
            Kind::Psiloi => Role::Screen,
            _ if typical.maniple.is_some() => Role::Maniple,
            Kind::Hordes => Role::Reserve,
            _ if is_named_as_reserve(&group.name) || is_lone_general => Role::Reserve,
            kind if kind.is_mounted() && kind != Kind::Elephants => Role::Horse,
            _ => Role::Foot,
        };

        let ranks = match typical.troop.kind {
            _ if group.is_double => 2,
            Kind::Pikes => (count / 3).clamp(1, 4),
            Kind::Spears | Kind::Warband | Kind::Bowmen if role != Role::Maniple && count >= 6 => 2,
            _ => 1,
        };
        Self {
            group,
            role,
            files: count.div_ceil(ranks).min(FILES / 3),
        }
    }
}

/// A block, with its leftmost file and how far it stands behind the main line.
struct PlacedBlock<'a> {
    block: Block<'a>,
    first_file: usize,
    paces_back: f32,
}

/// One command's blocks, and the files that each part of its line needs.
struct CommandLayout<'a> {
    blocks: Vec<Block<'a>>,
    legion: usize,
    foot: usize,
    horse: usize,
    screen: usize,
    width: usize,
}

impl<'a> CommandLayout<'a> {
    fn new(roster: &'a BattleRoster, team: Team, command: usize) -> Self {
        let mut blocks: Vec<Block> = roster
            .groups_of(team, command)
            .map(|group| Block::new(roster, &roster.groups[group]))
            .collect();
        blocks.sort_by_key(|block| {
            (
                block.role,
                roster.profiles[block.group.members.start].maniple,
            )
        });

        let widths = |role| {
            blocks
                .iter()
                .filter(move |block| block.role == role)
                .map(|block| block.files)
        };
        let legion = widths(Role::Maniple).max().unwrap_or(0);
        let foot = widths(Role::Foot).sum();
        let horse = widths(Role::Horse).sum();
        let screen = widths(Role::Screen).sum();
        let widest_other = widths(Role::Screen)
            .chain(widths(Role::Reserve))
            .max()
            .unwrap_or(1);
        let width = widest_other.max(legion + foot + horse);
        Self {
            blocks,
            legion,
            foot,
            horse,
            screen,
            width,
        }
    }

    /// Places the blocks from file `left` onward. Horse take the outer flank, and a legion the
    /// inner.
    fn place(&self, left: usize, is_left_wing: bool, placed: &mut Vec<PlacedBlock<'a>>) {
        let Self {
            legion,
            foot,
            horse,
            ..
        } = *self;
        let offsets = if is_left_wing {
            [horse + foot, horse, 0]
        } else {
            [0, legion, legion + foot]
        };
        let [legion_start, mut next_foot, mut next_horse] = offsets.map(|offset| left + offset);

        // The screen and the reserves are centred on the infantry. The centre is counted in half
        // files.
        let centre = if legion + foot == 0 {
            2 * left + self.width
        } else {
            2 * legion_start.min(next_foot) + legion + foot
        };
        let centred = |files: usize| centre.saturating_sub(files) / 2;
        let mut next_screen = centred(self.screen);

        for &block in &self.blocks {
            let take_files = |next: &mut usize| std::mem::replace(next, *next + block.files);
            let (first_file, paces_back) = match block.role {
                Role::Screen => (take_files(&mut next_screen), -SCREEN_AHEAD),
                Role::Maniple => (legion_start + (legion - block.files) / 2, 0.0),
                Role::Foot => (take_files(&mut next_foot), 0.0),
                Role::Horse => (take_files(&mut next_horse), 0.0),
                Role::Reserve => (centred(block.files), RESERVE_BEHIND),
                Role::Baggage => (centred(block.files), BAGGAGE_BEHIND),
            };

            placed.push(PlacedBlock {
                block,
                first_file,
                paces_back,
            });
        }
    }
}

/// The indices of an army's commands from left to right, going by their names. Commands whose names
/// do not say take the centre, the left and the right in turn.
fn left_to_right(roster: &BattleRoster, team: Team) -> Vec<usize> {
    let commands = &roster.setup.armies[team].commands;
    let wing = |command: usize| match folded(&commands[command].name) {
        name if name.contains("left") => 0,
        name if name.contains("right") => 2,
        name if name.contains("cent") => 1,
        _ => [1, 0, 2][command % 3],
    };

    let mut order: Vec<usize> = (0..commands.len()).collect();
    order.sort_by_key(|&command| wing(command));
    order
}

/// Places all of one army's blocks, in the order that they should take their ground.
fn place_army(roster: &BattleRoster, team: Team) -> Vec<PlacedBlock<'_>> {
    let commands: Vec<_> = left_to_right(roster, team)
        .into_iter()
        .map(|command| CommandLayout::new(roster, team, command))
        .collect();
    let total_width: usize = commands.iter().map(|command| command.width).sum();

    let mut left = FILES.saturating_sub(total_width) / 2;
    let mut placed = Vec::new();
    for (index, command) in commands.iter().enumerate() {
        let is_left_wing = 2 * index + 1 < commands.len();
        command.place(left, is_left_wing, &mut placed);
        // The commands of an army that is wider than the field are squeezed together.
        left += command.width * FILES.min(total_width) / total_width;
    }

    // A screen may be wider than its command, and must stand before its neighbours too.
    placed.sort_by_key(|placed| placed.block.role);
    placed
}

/// A block's elements, rank by rank from the front. A general takes the middle of the last rank,
/// since his loss can break the command.
fn in_rank_order(roster: &BattleRoster, block: Block) -> Vec<usize> {
    let mut members: Vec<usize> = block.group.members.clone().collect();
    let general = members
        .iter()
        .position(|&member| roster.profiles[member].is_general);
    if let Some(position) = general
        && !block.group.is_double
    {
        let general = members.remove(position);
        members.insert(members.len() - block.files / 2, general);
    }
    members
}

/// The starting pose of every element of both armies.
fn default_poses(roster: &BattleRoster) -> Vec<Pose> {
    let mut poses = vec![Pose::default(); roster.profiles.len()];
    for team in Team::BOTH {
        // Both sides' files are on one grid, so that lines which march straight meet corner to
        // corner.
        let centre = Pose {
            front: FIELD_SIZE / 2.0,
            heading: Heading::from([0, Heading::HALF_TURN][team]),
        };
        // How far behind the main line each file is already occupied.
        let mut depths = [f32::MIN; FILES];

        for placed in place_army(roster, team) {
            let files = placed.block.files;
            let first_file = placed.first_file.min(FILES - files);
            let occupied = &mut depths[first_file..first_file + files];
            let front = occupied.iter().copied().fold(placed.paces_back, f32::max);
            occupied.fill(front);

            for (position, element) in in_rank_order(roster, placed.block).into_iter().enumerate() {
                let file = first_file + position % files;
                let right = (file as f32 + 0.5 - FILES as f32 / 2.0) * FRONTAGE;
                poses[element] = centre.shifted(right, -MAIN_LINE - depths[file]);
                depths[file] += roster.profiles[element].depth();
            }
        }
    }
    poses
}

fn is_named_as_reserve(name: &str) -> bool {
    folded(name).contains("reserve")
}

/// A list with each command's wing, and each reserve, filled in from its name.
pub fn with_places_guessed(mut list: ArmyList) -> ArmyList {
    if !list.kind().can_play_dbm() {
        return list;
    }

    for command in &mut list.commands {
        for line in &mut command.lines {
            let group = if line.group.is_empty() {
                &line.name
            } else {
                &line.group
            };
            line.post = is_named_as_reserve(group).then_some(Post::Reserve);
            if let Some(general) = &mut line.general {
                general.wing = guess_wing(&command.name);
            }
        }
    }
    list
}

/// Writes the starting poses into the body of a saved battle, if it has none. A body that cannot
/// be read is left for its reader to refuse.
pub fn add_poses(body: &mut serde_json::Value) {
    let Some(stored) = body.get_mut("setup") else {
        return;
    };
    if let Ok(setup) = Setup::deserialize(&*stored)
        && setup.poses.is_empty()
        && setup.check().is_ok()
    {
        stored["poses"] = serde_json::json!(default_poses(&BattleRoster::new(setup)));
    }
}
