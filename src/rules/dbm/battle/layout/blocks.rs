//! Forms a DBM army's groups up for deployment, and puts those of its main line in order from left
//! to right. A file is one element (base of figures) wide.

use std::collections::VecDeque;
use std::ops::Range;

use crate::rules::Team;
use crate::rules::dbm::roster::Group;
use crate::rules::dbm::{BattleRoster, FIELD_SIZE, FRONTAGE, Kind, Post, Trait, Troop, Wing};

/// The number of files across the field.
pub const FILES: usize = (FIELD_SIZE.x / FRONTAGE) as usize - 1;
/// A line leaves some room at each edge of the field, so that troops there can wheel.
const WIDEST_LINE: usize = FILES - 4;
/// A group of fewer elements than this does not give up width for a second rank.
const FEWEST_FOR_TWO_RANKS: usize = 6;

/// A group, formed up on a front of so many files.
#[derive(Clone)]
pub struct Block {
    pub members: Range<usize>,
    /// The type of its middle element.
    pub troop: Troop,
    pub post: Post,
    pub files: usize,
    /// Whether it fights at a penalty in bad going.
    pub needs_good_going: bool,
    /// The depth of one rank, in paces.
    rank_depth: f32,
    /// Its line of a Roman legion, if it belongs to one.
    maniple: Option<Trait>,
    is_double: bool,
}

impl Block {
    fn new(roster: &BattleRoster, group: &Group) -> Self {
        let count = group.members.len();
        let typical = roster.profiles[group.members.start + count / 2];
        let troop = typical.troop;
        let is_large = count >= FEWEST_FOR_TWO_RANKS && typical.maniple.is_none();

        let ranks = match troop.kind {
            _ if group.is_double => 2,
            // A fourth rank of pikes helps only against foot.
            Kind::Pikes if roster.is_mostly_mounted(typical.team.other()) => {
                (count / 3).clamp(1, 3)
            }
            Kind::Pikes => (count / 3).clamp(1, 4),
            Kind::Spears | Kind::Warband | Kind::Bowmen if is_large => 2,
            _ => 1,
        };
        Self {
            members: group.members.clone(),
            troop,
            post: group.post,
            files: count.div_ceil(ranks).min(FILES / 2),
            needs_good_going: roster.setup.rules.tables.needs_good_going(troop),
            rank_depth: typical.depth(),
            maniple: typical.maniple,
            is_double: group.is_double,
        }
    }

    /// The depth of all its ranks, in paces.
    pub fn depth(&self) -> f32 {
        self.members.len().div_ceil(self.files) as f32 * self.rank_depth
    }

    /// The elements, rank by rank from the front. A general takes the middle of the last rank,
    /// since his loss can break the command.
    pub fn in_rank_order(&self, roster: &BattleRoster) -> Vec<usize> {
        let mut members: Vec<usize> = self.members.clone().collect();
        let general = members
            .iter()
            .position(|&member| roster.profiles[member].is_general);

        if let Some(position) = general
            && !self.is_double
        {
            let general = members.remove(position);
            members.insert(members.len() - self.files / 2, general);
        }
        members
    }
}

/// One place in the main line: a block, or the lines of a legion one behind another.
pub struct Stack {
    /// The blocks from front to rear. There is always at least one.
    pub blocks: Vec<Block>,
    pub command: usize,
    pub files: usize,
    /// How far behind the rest of the main line it is held back, in paces.
    pub held_back: f32,
}

impl Stack {
    fn new(blocks: Vec<Block>, command: usize) -> Self {
        let files = blocks.iter().map(|block| block.files).max().unwrap_or(1);
        Self {
            blocks,
            command,
            files,
            held_back: 0.0,
        }
    }

    pub fn front(&self) -> &Block {
        &self.blocks[0]
    }

    pub fn post(&self) -> Post {
        self.front().post
    }

    /// Whether it is light horse who are posted to ride round the enemy's flank.
    pub fn rides_wide(&self) -> bool {
        self.post() == Post::Flank && self.front().troop.kind == Kind::LightHorse
    }

    /// Takes at least one file off its front. It takes more if that fills its rear rank.
    fn narrow(&mut self) {
        let elements = self
            .blocks
            .iter()
            .map(|block| block.members.len())
            .max()
            .unwrap_or(1);
        let ranks = elements.div_ceil(self.files - 1);
        self.files = elements.div_ceil(ranks);
        for block in &mut self.blocks {
            block.files = block.files.min(self.files);
        }
    }
}

/// A block for each of a command's groups.
pub fn blocks_of(roster: &BattleRoster, team: Team, command: usize) -> Vec<Block> {
    roster
        .groups_of(team, command)
        .map(|group| Block::new(roster, &roster.groups[group]))
        .collect()
}

/// A command's stacks for the main line, from the innermost to the outermost. Troops on the flank
/// go outside those in the line, and the faster outside the slower.
fn stacks_of(roster: &BattleRoster, team: Team, command: usize) -> Vec<Stack> {
    let (mut legion, others): (Vec<Block>, Vec<Block>) = blocks_of(roster, team, command)
        .into_iter()
        .filter(|block| matches!(block.post, Post::Line | Post::Flank))
        .filter(|block| block.troop.kind != Kind::Baggage)
        .partition(|block| block.maniple.is_some() && block.post == Post::Line);
    legion.sort_by_key(|block| block.maniple);

    let mut stacks = Vec::new();
    if !legion.is_empty() {
        stacks.push(Stack::new(legion, command));
    }
    stacks.extend(
        others
            .into_iter()
            .map(|block| Stack::new(vec![block], command)),
    );
    stacks.sort_by_key(|stack| {
        let speed = roster.profiles[stack.front().members.end - 1].good_going_move();
        (stack.post() == Post::Flank).then_some(speed)
    });
    stacks
}

/// Puts a command's stacks in order from left to right. A wing grows outward, and the centre to
/// each side in turn. Where there are several bodies of bowmen, they too take each side in turn.
fn left_to_right(stacks: Vec<Stack>, wing: Wing) -> VecDeque<Stack> {
    let are_bowmen = |stack: &Stack| stack.front().troop.kind == Kind::Bowmen;
    let are_bowmen_paired = stacks.iter().filter(|stack| are_bowmen(stack)).count() > 1;

    let mut row = VecDeque::new();
    let mut is_lefts_turn = true;
    for stack in stacks {
        let takes_turns = wing == Wing::Centre || (are_bowmen_paired && are_bowmen(&stack));
        let goes_left = if takes_turns && !row.is_empty() {
            is_lefts_turn = !is_lefts_turn;
            !is_lefts_turn
        } else {
            wing == Wing::Left
        };

        if goes_left {
            row.push_front(stack);
        } else {
            row.push_back(stack);
        }
    }
    row
}

/// An army's main line from left to right, made deeper if it is too wide for the field.
pub fn main_line(roster: &BattleRoster, team: Team) -> Vec<Stack> {
    let army = &roster.setup.armies[team];
    let mut commands: Vec<usize> = (0..army.commands.len()).collect();
    commands.sort_by_key(|&command| army.wing(command));

    let mut line: Vec<Stack> = commands
        .into_iter()
        .flat_map(|command| left_to_right(stacks_of(roster, team, command), army.wing(command)))
        .collect();
    narrow_to(&mut line, WIDEST_LINE, usize::MAX);
    line
}

pub fn width_of(stacks: &[Stack]) -> usize {
    stacks.iter().map(|stack| stack.files).sum()
}

/// Deepens the widest stacks until they all fit in so many files, though none beyond `most_ranks`.
pub fn narrow_to(stacks: &mut [Stack], files: usize, most_ranks: usize) {
    let can_narrow = |stack: &&mut Stack| {
        stack.files > 1 && stack.front().members.len().div_ceil(stack.files - 1) <= most_ranks
    };
    while width_of(stacks) > files
        && let Some(widest) = stacks
            .iter_mut()
            .filter(can_narrow)
            .max_by_key(|stack| stack.files)
    {
        widest.narrow();
    }
}

/// The first file of each stack, if they stand side by side from this file.
pub fn side_by_side(stacks: &[Stack], mut next_file: usize) -> Vec<usize> {
    let mut first_files = Vec::new();
    for stack in stacks {
        first_files.push(next_file);
        next_file += stack.files;
    }
    first_files
}
