//! Where the parts of an army list are drawn up in a DBM battle. A command has a wing, which is
//! kept with its general. A group has a post, such as in reserve, which is kept with its lines.

use super::{ArmyList, Command, Line, PartId};
use crate::rules::dbm::{Post, PostedLine, Wing};
use crate::text::folded;

/// The wing that a command's name suggests. It only fills in the field for a new general.
pub fn guess_wing(command_name: &str) -> Option<Wing> {
    folded(command_name)
        .split(|letter: char| !letter.is_alphabetic())
        .find_map(|word| match word {
            "left" => Some(Wing::Left),
            "centre" | "center" => Some(Wing::Centre),
            "right" => Some(Wing::Right),
            _ => None,
        })
}

/// Whether two lines of a command are one line, or are in one group.
fn move_together(one: &Line, other: &Line) -> bool {
    one.id == other.id || (!one.group.is_empty() && one.group == other.group)
}

impl ArmyList {
    /// The wing of a command: the one that its general is given, or else by its place in the list.
    pub fn wing(&self, command: &Command) -> Wing {
        let given = command.general().and_then(|(_, general)| general.wing);
        let position = self
            .commands
            .iter()
            .position(|other| other.id == command.id);
        given.unwrap_or(Wing::by_order(position.unwrap_or(0)))
    }

    /// Gives a wing to the general of the command with this id.
    pub fn set_wing(&mut self, command: PartId, wing: Wing) {
        let commands = self.commands.iter_mut().filter(|other| other.id == command);
        let lines = commands.flat_map(|command| &mut command.lines);
        for general in lines.filter_map(|line| line.general.as_mut()) {
            general.wing = Some(wing);
        }
    }

    /// The post of a line's group. `None` for baggage, and for troops that never take a DBM field.
    pub fn post(&self, command: &Command, line: &Line) -> Option<Post> {
        let takes_the_field = |line: &Line| {
            line.is_troops() && line.troop.is_some_and(|troop| troop.kind.takes_the_field())
        };
        if !self.kind().can_play_dbm() || !takes_the_field(line) {
            return None;
        }

        let group = command
            .lines
            .iter()
            .filter(|other| move_together(line, other));
        Post::of_group(group.filter_map(|line| {
            Some(PostedLine {
                post: line.post,
                troop: line.troop?,
                count: line.count,
                has_general: line.general.is_some(),
            })
        }))
    }

    /// Gives a post to a line and to the rest of its group.
    pub fn set_post(&mut self, id: PartId, post: Option<Post>) {
        let (Some(command), Some(line)) = (self.command(id), self.line(id)) else {
            return;
        };
        let group = command
            .lines
            .iter()
            .filter(|other| move_together(line, other));
        for id in group.map(|line| line.id).collect::<Vec<_>>() {
            if let Some(line) = self.line_mut(id) {
                line.post = post;
            }
        }
    }
}
