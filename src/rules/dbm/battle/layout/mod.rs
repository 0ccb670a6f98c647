//! The default deployment for a DBM battle.
//!
//! The field is divided into files, each one element (base of figures) wide. `blocks` forms each
//! group up and puts the groups of the main line in order. `frontage` then finds files for them
//! that suit the terrain and the enemy. Screens go in front, and reserves and baggage behind. An
//! army of light horse is drawn up by `massing`, and an ambushed one is strung out on the `march`.
//! Distances are in paces.

mod blocks;
mod frontage;
mod march;
mod massing;

use std::ops::Range;

use self::blocks::{Block, FILES, Stack, blocks_of, main_line, width_of};
use self::frontage::Frontage;

use super::half::Half;
use crate::rules::Team;
use crate::rules::dbm::{BattleRoster, FIELD_SIZE, FRONTAGE, Ground, Kind, Pose, Post};

/// Each army must deploy at least this far from the centre line, except in an ambush.
pub const FROM_CENTRE_LINE: f32 = 200.0;

/// How far behind the centre line the main line stands: on open ground, and in an ambush.
const MAIN_LINE: f32 = 400.0;
const AMBUSH_LINE: f32 = 80.0;
/// The same for an army of light horse.
const MASSED_LINE: f32 = 300.0;

/// The nearest and the farthest that it may stand, to be on a hill.
const HILL_LINES: Range<f32> = 260.0..700.0;
/// A hill is not worth holding if it is farther than this to one side of the middle.
const FARTHEST_HILL: f32 = 900.0;

const SCREEN_AHEAD: f32 = 140.0;
const RESERVE_BEHIND: f32 = 240.0;
const BAGGAGE_LINE: f32 = FIELD_SIZE.y / 2.0 - 2.0 * FRONTAGE;

/// The starting pose of every element of both armies. The `attacker`, who moves first, deploys
/// second and so sees where the defender stands.
pub fn default_poses(roster: &BattleRoster, ground: &Ground, attacker: Team) -> Vec<Pose> {
    let mut poses = vec![Pose::default(); roster.profiles.len()];
    let mut lines = Team::BOTH.map(|team| main_line(roster, team));

    let attackers_width = width_of(&lines[attacker]).min(FILES);
    let mut enemy_files = (FILES - attackers_width) / 2..(FILES + attackers_width) / 2;
    for team in [attacker.other(), attacker] {
        if roster.setup.ambushed == Some(team) {
            march::string_out(roster, team, &mut poses);
            continue;
        }

        let mut army = Deployment::new(roster, ground, team, team == attacker);
        let files = army.place(&mut lines[team], &enemy_files, &mut poses);
        // The other side counts its files from the other end.
        enemy_files = FILES.saturating_sub(files.end)..FILES - files.start;
    }
    poses
}

/// One army that is being drawn up.
struct Deployment<'a> {
    roster: &'a BattleRoster,
    team: Team,
    frontage: Frontage,
    /// How far behind the centre line its main line stands.
    main_line: f32,

    /// How near to the centre line its screen may stand.
    foremost: f32,
    /// How far behind the centre line each file is already occupied.
    occupied: [f32; FILES],
}

impl<'a> Deployment<'a> {
    fn new(roster: &'a BattleRoster, ground: &Ground, team: Team, is_attacker: bool) -> Self {
        let half = Half::of(team);
        let is_in_ambush = roster.setup.ambushed.is_some();
        let would_hold_a_hill = !is_in_ambush && roster.prefers_to_defend(team, is_attacker);
        let hill = half
            .hills(ground)
            .filter(|hill| would_hold_a_hill && hill.right.abs() < FARTHEST_HILL)
            .filter(|hill| HILL_LINES.contains(&hill.forward_slope))
            .min_by(|one, other| one.right.abs().total_cmp(&other.right.abs()));

        let open_line = if is_in_ambush {
            AMBUSH_LINE
        } else if roster.is_light_horse_army(team) {
            MASSED_LINE
        } else {
            MAIN_LINE
        };
        let main_line = hill.map_or(open_line, |hill| hill.forward_slope.round());
        Self {
            roster,
            team,
            frontage: Frontage::survey(ground, half, main_line, hill.map(|hill| hill.right)),
            main_line,

            foremost: if is_in_ambush { 0.0 } else { FROM_CENTRE_LINE },
            occupied: [0.0; FILES],
        }
    }

    /// Gives each stack of the main line its width, and returns the first file of each.
    fn choose_files(&mut self, line: &mut [Stack], enemy: &Range<usize>) -> Vec<usize> {
        if self.roster.is_light_horse_army(self.team) && self.roster.setup.ambushed.is_none() {
            let wanted = massing::mass(
                line,
                &self.frontage,
                self.roster.is_mostly_regular(self.team),
            );
            self.frontage.arrange_near(line, &wanted)
        } else {
            self.frontage.fit(line, enemy);
            self.frontage.arrange(line, enemy)
        }
    }

    /// Places the whole army, and returns the files that its main line covers.
    fn place(
        &mut self,
        line: &mut [Stack],
        enemy: &Range<usize>,
        poses: &mut [Pose],
    ) -> Range<usize> {
        let first_files = self.choose_files(line, enemy);
        let placed: Vec<(&Stack, usize)> = line.iter().zip(first_files).collect();
        let whole_line = files_under(placed.iter()).unwrap_or(FILES / 2..FILES / 2);
        let commands = 0..self.roster.commands[self.team].len();

        let main_line = self.main_line;
        let line_of = |command| {
            let stack = line.iter().find(|stack| stack.command == command);
            main_line + stack.map_or(0.0, |stack| stack.held_back)
        };

        // Each rank of the army takes its ground before those that stand behind it.
        for command in commands.clone() {
            let screen_line = (line_of(command) - SCREEN_AHEAD).max(self.foremost);
            let middle = middle_of_command(&placed, command).unwrap_or(middle_of(&whole_line));
            self.place_side_by_side(command, Post::Screen, middle, screen_line, poses);
        }
        for &(stack, first_file) in &placed {
            for block in &stack.blocks {
                let first_file = first_file + (stack.files - block.files) / 2;
                self.place_block(block, first_file, line_of(stack.command), poses);
            }
        }

        for command in commands {
            let middle = middle_of_command(&placed, command).unwrap_or(middle_of(&whole_line));
            let reserve_line = line_of(command) + RESERVE_BEHIND;
            self.place_side_by_side(command, Post::Reserve, middle, reserve_line, poses);
        }
        self.place_baggage(middle_of(&whole_line), poses);
        whole_line
    }

    /// Places a command's groups that have this post in a row, about the file `middle`.
    fn place_side_by_side(
        &mut self,
        command: usize,
        post: Post,
        middle: usize,
        paces_back: f32,
        poses: &mut [Pose],
    ) {
        let mut blocks = blocks_of(self.roster, self.team, command);
        blocks.retain(|block| block.post == post && block.troop.kind != Kind::Baggage);

        let width: usize = blocks.iter().map(|block| block.files).sum();
        let mut next_file = middle.saturating_sub(width / 2);
        for block in &blocks {
            let first_file = self.frontage.nearest_suitable(block, next_file, paces_back);
            self.place_block(block, first_file, paces_back, poses);
            next_file = first_file + block.files;
        }
    }

    /// Parks all the army's baggage together, at the back edge behind the file `middle`.
    fn place_baggage(&mut self, middle: usize, poses: &mut [Pose]) {
        let commands = 0..self.roster.commands[self.team].len();
        let baggage: Vec<Block> = commands
            .flat_map(|command| blocks_of(self.roster, self.team, command))
            .filter(|block| block.troop.kind == Kind::Baggage)
            .collect();

        let width: usize = baggage.iter().map(|block| block.files).sum();
        let mut next_file = middle
            .saturating_sub(width / 2)
            .min(FILES.saturating_sub(width));
        for block in &baggage {
            self.place_block(block, next_file, BAGGAGE_LINE, poses);
            next_file += block.files;
        }
    }

    /// Places a block so far behind the centre line, or else behind those already in its files.
    fn place_block(
        &mut self,
        block: &Block,
        first_file: usize,
        paces_back: f32,
        poses: &mut [Pose],
    ) {
        let first_file = first_file.min(FILES - block.files);
        let occupied = &mut self.occupied[first_file..first_file + block.files];
        let front = occupied.iter().copied().fold(paces_back, f32::max);
        occupied.fill(front);

        let half = Half::of(self.team);
        for (position, element) in block.in_rank_order(self.roster).into_iter().enumerate() {
            let file = first_file + position % block.files;
            poses[element] = half.pose(frontage::paces_right(file), self.occupied[file]);
            self.occupied[file] += self.roster.profiles[element].depth();
        }
    }
}

/// The files from the first of these stacks to the last. Each is given with its first file.
fn files_under<'a>(
    mut placed: impl DoubleEndedIterator<Item = &'a (&'a Stack, usize)> + Clone,
) -> Option<Range<usize>> {
    let &(_, start) = placed.clone().next()?;
    let &(last, last_start) = placed.next_back()?;
    Some(start..last_start + last.files)
}

fn middle_of(files: &Range<usize>) -> usize {
    files.start.midpoint(files.end)
}

/// The file that a command's screen and reserve are centred on: the middle of its troops in the
/// line, or else of its troops on the flank.
fn middle_of_command(placed: &[(&Stack, usize)], command: usize) -> Option<usize> {
    let own = placed.iter().filter(|(stack, _)| stack.command == command);
    let in_line = own.clone().filter(|(stack, _)| stack.post() == Post::Line);
    let files = files_under(in_line).or(files_under(own))?;
    Some(middle_of(&files))
}
