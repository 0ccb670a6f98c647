//! Changes to an army list, as the editor, the importers and the checks' remedies make them. Each
//! change keeps ids unique, keeps the lines of a group together, and keeps double bases whole. A
//! double base is two elements fixed one behind the other, and is listed as a line of front ranks
//! followed by an equal line of rear ranks.

use super::MAX_LINES;
use super::places::guess_wing;
use super::{ArmyList, Command, Line, MAX_COUNT, PartId};
use crate::rules::dbm::Halves;
use crate::text::same_name;

impl ArmyList {
    /// Whether the list is small enough to work with. One read from a file might not be.
    pub fn is_within_limits(&self) -> bool {
        self.parts().count() <= 2 * MAX_LINES && self.lines().all(|line| line.count <= MAX_COUNT)
    }

    fn next_id(&self) -> PartId {
        PartId(
            self.parts()
                .map(|id| id.0)
                .max()
                .unwrap_or(0)
                .saturating_add(1),
        )
    }

    /// Gives the commands and lines the ids 1, 2, 3 and so on, in order.
    pub fn renumber(&mut self) {
        let mut last_id = 0;
        let mut next_id = || {
            last_id += 1;
            PartId(last_id)
        };
        for command in &mut self.commands {
            command.id = next_id();
            for line in &mut command.lines {
                line.id = next_id();
            }
        }
    }

    /// The command of that name, added if there is none.
    pub fn find_or_add_command(&mut self, name: &str) -> PartId {
        self.commands
            .iter()
            .find(|command| same_name(&command.name, name))
            .map(|command| command.id)
            .unwrap_or_else(|| self.add_command(name))
    }

    /// Adds an empty command. A name that is empty or already taken gets a number.
    pub fn add_command(&mut self, name: &str) -> PartId {
        let name = self.unused_command_name(name);
        let id = self.next_id();
        self.commands.push(Command {
            id,
            name,
            lines: Vec::new(),
        });
        id
    }

    fn unused_command_name(&self, wanted: &str) -> String {
        let is_free = |name: &str| {
            self.commands
                .iter()
                .all(|command| !same_name(&command.name, name))
        };
        let numbered = |stem: &str, first: usize| {
            (first..)
                .map(|number| format!("{stem} {number}"))
                .find(|name| is_free(name))
                .unwrap_or_default()
        };

        if wanted.is_empty() {
            numbered("Command", self.commands.len() + 1)
        } else if is_free(wanted) {
            wanted.to_owned()
        } else {
            numbered(wanted, 2)
        }
    }

    /// Adds a line to a command, and returns the new id that it is given.
    pub fn add_line(&mut self, command: PartId, line: Line) -> PartId {
        let id = self.next_id();
        self.insert(command, Line { id, ..line });
        id
    }

    /// Puts a line after the others of its group, or else at the end of the command. A general who
    /// has no wing is given the one that the command's name suggests.
    fn insert(&mut self, command: PartId, mut line: Line) {
        let has_wings = self.kind().can_play_dbm();
        if let Some(Command { name, lines, .. }) =
            self.commands.iter_mut().find(|listed| listed.id == command)
        {
            if has_wings && let Some(general) = &mut line.general {
                general.wing = general.wing.or(guess_wing(name));
            }
            let last_of_group = lines
                .iter()
                .rposition(|other| !line.group.is_empty() && other.group == line.group);
            lines.insert(last_of_group.map_or(lines.len(), |last| last + 1), line);
        }
    }

    pub fn line_mut(&mut self, id: PartId) -> Option<&mut Line> {
        self.commands
            .iter_mut()
            .flat_map(|command| &mut command.lines)
            .find(|line| line.id == id)
    }

    /// Removes a line, or a command with all its lines.
    pub fn remove(&mut self, id: PartId) {
        self.commands.retain(|command| command.id != id);
        for command in &mut self.commands {
            command.lines.retain(|line| line.id != id);
        }
    }

    /// The ids of both ranks of a line's double base, front first; or else just the line's own id.
    pub fn double_base_ranks(&self, id: PartId) -> Vec<PartId> {
        let lines = self.command(id).map_or(&[][..], |command| &command.lines);
        for [front, rear] in lines.array_windows() {
            let is_double_base =
                !front.is_rear_rank() && rear.is_rear_rank() && front.count == rear.count;
            if is_double_base && (front.id == id || rear.id == id) {
                return vec![front.id, rear.id];
            }
        }
        vec![id]
    }

    /// Sets a line's count, and that of the other rank of its double base.
    pub fn set_count(&mut self, id: PartId, count: u16) {
        for rank in self.double_base_ranks(id) {
            if let Some(line) = self.line_mut(rank) {
                line.count = count.min(MAX_COUNT);
            }
        }
    }

    /// Moves up to `count` of a line's elements to a group of a command. A line that is moved whole
    /// keeps its id; otherwise its general stays behind.
    pub fn transfer(&mut self, id: PartId, count: u16, command: PartId, group: &str) {
        for rank in self.double_base_ranks(id) {
            let changes_command = self.command(rank).is_some_and(|old| old.id != command);
            let Some(line) = self.line_mut(rank) else {
                continue;
            };
            let mut moved = Line {
                group: group.to_owned(),
                post: line.post.filter(|_| line.group == group),
                ..line.clone()
            };
            if changes_command && let Some(general) = &mut moved.general {
                general.wing = None;
            }

            if count < line.count {
                line.count -= count;
                line.available = line
                    .available
                    .map(|available| available.saturating_sub(count));
                self.add_line(
                    command,
                    Line {
                        count,
                        general: None,
                        available: moved.available.map(|_| count),
                        ..moved
                    },
                );
            } else {
                self.remove(rank);
                self.insert(command, moved);
            }
        }
    }

    /// Leaves out troops, evenly from all lines, until the list is within its points limit.
    /// Generals keep their own elements.
    pub fn fit_to_limit(&mut self) {
        let full_counts: Vec<u16> = self
            .lines()
            .map(|line| line.available.unwrap_or(line.count).max(1))
            .collect();

        let mut cuts = Vec::new();
        while self.is_over_limit()
            && let Some(line) = self.fullest_line(&full_counts)
        {
            let Line { id, count, .. } = *line;
            // A tenth at a time keeps a huge line from taking thousands of turns.
            let cut = if self.kind().can_split_lines() {
                count.div_ceil(10)
            } else {
                count
            };
            self.set_count(id, count - cut);
            cuts.push((id, cut));
        }

        // A late cut may have made room to undo an earlier one.
        for (id, cut) in cuts.into_iter().rev() {
            let count = self.line(id).map_or(0, |line| line.count);
            self.set_count(id, count + cut);
            if self.is_over_limit() {
                self.set_count(id, count);
            }
        }
    }

    fn is_over_limit(&self) -> bool {
        self.limit
            .is_some_and(|limit| self.totals().points > Some(limit))
    }

    /// Finds the line to cut next: of those that could be cut, the one with the largest share of
    /// its full count left. `full_counts` has a count for each line, in order.
    fn fullest_line(&self, full_counts: &[u16]) -> Option<&Line> {
        let (line, _) = self
            .lines()
            .zip(full_counts)
            .filter(|(line, _)| self.can_save_points_on(line))
            .max_by_key(|&(line, &full)| {
                let thousandths_left = u32::from(line.count) * 1000 / u32::from(full);
                (thousandths_left, line.count)
            })?;
        Some(line)
    }

    fn can_save_points_on(&self, line: &Line) -> bool {
        let has_general = self
            .double_base_ranks(line.id)
            .into_iter()
            .any(|rank| self.line(rank).is_some_and(|line| line.general.is_some()));
        let fewest = u16::from(has_general);
        line.count > fewest && self.points(line) > Some(Halves::ZERO)
    }
}
