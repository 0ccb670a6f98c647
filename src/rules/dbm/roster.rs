//! The numbered list of every element (base of figures) in a DBM battle, with its type, group and
//! command. It is built from the two army lists, and changes only when troops dismount. The rest of
//! the game names an element by its index in this list.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::tables::RearRank;
use super::{
    Command, CommandState, Drill, Halves, Kind, ListLine, Morale, Post, Rank, Rules, Setup, Temper,
    Trait, Troop,
};
use crate::rules::Team;

// The depths of bases that the tables do not give, in paces.
const CHARIOT_DEPTH: u16 = 80;
const MOUNTED_INFANTRY_DEPTH: u16 = 60;
const DEFAULT_DEPTH: u16 = 80;

/// The fixed facts about one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ElementProfile {
    pub team: Team,
    /// The index of its command in its army.
    pub command: usize,
    /// The index of its line of the army list, within its command.
    #[serde(rename = "corps")]
    pub line: usize,
    /// Its index in the roster's `groups`.
    pub group: usize,
    pub troop: Troop,
    /// Its line of a Roman manipular legion, if it belongs to one.
    pub maniple: Option<Trait>,
    pub is_general: bool,
    pub has_bows: bool,
    /// Whether it is the rear element of a double base.
    pub is_double_based: bool,
    pub morale: Morale,
    /// Whether its type advances without orders unless it is halted.
    pub is_impetuous: bool,
    /// What losing it counts toward its command's break point.
    pub loss: Halves,
    /// Its move in paces, indexed by `Going`.
    pub moves: [u16; 4],
    /// Its shooting range in paces. It is 0 for troops that cannot shoot.
    pub range: u16,
    depth: u16,
}

impl ElementProfile {
    /// The depth of its base, in paces.
    pub fn depth(&self) -> f32 {
        self.depth.into()
    }

    /// What decides whether it supports an element in front of it.
    pub fn as_rear_rank(&self) -> RearRank {
        RearRank {
            troop: self.troop,
            has_bows: self.has_bows,
            is_double_based: self.is_double_based,
        }
    }

    /// Its move in good going, in paces.
    pub fn good_going_move(&self) -> u16 {
        self.moves[super::Going::Good as usize]
    }
}

/// Elements that the army list puts together, to move as one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub members: Range<usize>,
    /// Whether it includes the rear ranks of double-based elements.
    pub is_double: bool,
    pub post: Post,
}

/// The fixed facts about one command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CommandProfile {
    /// The indices of its groups in the roster's `groups`.
    pub groups: Range<usize>,
    pub elements: Range<usize>,
    /// Its general's element.
    pub general: Option<usize>,
    /// The losses at which it is demoralised.
    pub break_point: Halves,
}

/// Every element of both armies. Those of one group, command or side have consecutive indices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleRoster {
    pub setup: Setup,
    #[serde(rename = "pieces")]
    pub profiles: Vec<ElementProfile>,
    pub groups: Vec<Group>,
    /// The elements of each side.
    pub sides: [Range<usize>; 2],
    /// Each side's commands.
    pub commands: [Vec<CommandProfile>; 2],
}

impl BattleRoster {
    pub fn new(setup: Setup) -> Self {
        let mut roster = Self {
            setup: setup.clone(),
            profiles: Vec::new(),
            groups: Vec::new(),
            sides: [0..0, 0..0],
            commands: [Vec::new(), Vec::new()],
        };

        for team in Team::BOTH {
            let first = roster.profiles.len();
            for command in &setup.armies[team].commands {
                roster.add_command(team, command);
            }
            roster.sides[team] = first..roster.profiles.len();
        }
        roster
    }

    /// Whether a roster from a file numbers its elements, groups and commands as its setup does,
    /// and a game's own copy of the rules and its states of the commands go with it.
    pub(super) fn is_sound(&self, rules: &Rules, states: &[Vec<CommandState>; 2]) -> bool {
        if self.setup.check().is_err() || *rules != self.setup.rules {
            return false;
        }

        let start = Self::new(self.setup.clone());
        let places = |roster: &Self| -> Vec<_> {
            let profiles = roster.profiles.iter();
            profiles
                .map(|profile| (profile.team, profile.command, profile.line, profile.group))
                .collect()
        };
        let has_a_state_for_each_command =
            |team: Team| states[team].len() == start.commands[team].len();

        places(self) == places(&start)
            && self.groups == start.groups
            && self.sides == start.sides
            && self.commands == start.commands
            && Team::BOTH.into_iter().all(has_a_state_for_each_command)
    }

    /// Adds a command's groups and their elements.
    fn add_command(&mut self, team: Team, command: &Command) {
        let first_group = self.groups.len();
        let first_element = self.profiles.len();
        for (name, lines) in command.groups() {
            let start = self.profiles.len();
            for &line in &lines {
                self.add_line(team, &command.lines[line], line);
            }

            let is_double = lines
                .iter()
                .any(|&line| command.lines[line].traits.contains(&Trait::Rear));
            self.groups.push(Group {
                name,
                members: start..self.profiles.len(),
                is_double,
                post: command.post(&lines),
            });
        }

        let general =
            (first_element..self.profiles.len()).find(|&element| self.profiles[element].is_general);
        self.commands[team].push(CommandProfile {
            groups: first_group..self.groups.len(),
            elements: first_element..self.profiles.len(),
            general,
            break_point: command.break_point(),
        });
    }

    /// Adds a line's elements to the group and the command that are being built.
    fn add_line(&mut self, team: Team, line: &ListLine, line_index: usize) {
        let tables = &self.setup.rules.tables;
        let troop = line.troop;
        let depth = if line.traits.contains(&Trait::Chariot) {
            CHARIOT_DEPTH
        } else if line.traits.contains(&Trait::Mounted) {
            MOUNTED_INFANTRY_DEPTH
        } else {
            tables.row(troop).map_or(DEFAULT_DEPTH, |row| row.depth)
        };

        let profile = ElementProfile {
            team,
            command: self.commands[team].len(),
            line: line_index,
            group: self.groups.len(),
            troop,
            maniple: line
                .traits
                .iter()
                .copied()
                .find(|feature| feature.is_maniple()),
            is_general: false,
            has_bows: troop.kind == Kind::Bowmen || line.traits.contains(&Trait::Bow),
            is_double_based: line.traits.contains(&Trait::Rear),
            morale: line.morale,
            is_impetuous: tables.impetuous.contains(troop),
            loss: line.loss(),
            moves: tables.moves(troop),
            range: tables.range(troop),
            depth,
        };
        for number in 0..line.count {
            self.profiles.push(ElementProfile {
                is_general: line.has_general && number == 0,
                ..profile
            });
        }
    }

    /// The type that an element would be on foot. `None` if it cannot dismount.
    pub fn on_foot(&self, element: usize) -> Option<Troop> {
        let on_foot = self
            .setup
            .rules
            .tables
            .on_foot(self.profiles[element].troop)?;
        let has_chariots = self.line(element).traits.contains(&Trait::Chariot);
        (!has_chariots).then_some(on_foot)
    }

    /// Makes an element one of another type, with that type's base and moves.
    pub(super) fn change_type(&mut self, element: usize, troop: Troop) {
        let tables = &self.setup.rules.tables;
        let profile = &mut self.profiles[element];
        profile.troop = troop;
        profile.is_impetuous = tables.impetuous.contains(troop);
        profile.moves = tables.moves(troop);
        profile.range = tables.range(troop);
        profile.depth = tables.row(troop).map_or(profile.depth, |row| row.depth);
    }

    /// The elements of each line of the two army lists.
    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let lines = self
            .profiles
            .chunk_by(|one, other| (one.group, one.line) == (other.group, other.line));
        lines.scan(0, |end, line| {
            let start = *end;
            *end += line.len();
            Some(start..*end)
        })
    }

    /// The indices in `groups` of a command's groups.
    pub fn groups_of(&self, team: Team, command: usize) -> Range<usize> {
        self.commands[team][command].groups.clone()
    }

    /// The element of the general who commands this element, if he has one.
    pub fn general_of(&self, element: usize) -> Option<usize> {
        let profile = &self.profiles[element];
        self.commands[profile.team][profile.command].general
    }

    /// The share of a side's fighting elements that are of the kinds that pass a test.
    fn share_of(&self, team: Team, is_counted: impl Fn(Kind) -> bool) -> f32 {
        let profiles = &self.profiles[self.sides[team].clone()];
        let kinds = profiles
            .iter()
            .map(|profile| profile.troop.kind)
            .filter(|kind| kind.is_troops());
        kinds.clone().filter(|&kind| is_counted(kind)).count() as f32 / kinds.count() as f32
    }

    pub fn is_mostly_mounted(&self, team: Team) -> bool {
        self.share_of(team, Kind::is_mounted) > 0.5
    }

    /// Whether a side relies on its light horse: they are two fifths of it, and most of it is
    /// mounted.
    pub fn is_light_horse_army(&self, team: Team) -> bool {
        self.share_of(team, |kind| kind == Kind::LightHorse) >= 0.4 && self.is_mostly_mounted(team)
    }

    /// Whether most of a side's elements are regulars.
    pub fn is_mostly_regular(&self, team: Team) -> bool {
        let profiles = &self.profiles[self.sides[team].clone()];
        let regulars = profiles
            .iter()
            .filter(|profile| profile.troop.drill == Drill::Regular);
        2 * regulars.count() > profiles.len()
    }

    /// Whether a side would rather wait on good ground than advance. An army of foot does if it is
    /// attacked and its commander-in-chief is not rash, or at any time if he is cautious.
    pub fn prefers_to_defend(&self, team: Team, is_attacker: bool) -> bool {
        let commands = &self.setup.armies[team].commands;
        let chief = commands.iter().find(|command| command.rank == Rank::Chief);
        let is_inclined =
            match chief.map_or(Temper::Steady, |chief| chief.temper(&self.setup.rules)) {
                Temper::Steady => !is_attacker,
                Temper::Rash => false,
                Temper::Cautious => true,
            };
        is_inclined && !self.is_mostly_mounted(team)
    }

    /// The command that an element belongs to.
    pub fn command(&self, element: usize) -> &Command {
        let profile = &self.profiles[element];
        &self.setup.armies[profile.team].commands[profile.command]
    }

    /// The line of the army list that an element comes from.
    pub fn line(&self, element: usize) -> &ListLine {
        &self.command(element).lines[self.profiles[element].line]
    }
}
