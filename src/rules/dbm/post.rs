//! Where troops stand when a DBM army is drawn up: the wing that each command takes, and the post
//! of each group within its command. Army lists hold both as fields, and deployment reads them.

use serde::{Deserialize, Serialize};

use super::{Kind, Troop};

/// A command's place in its army's line, as its own troops see it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Wing {
    #[strum(to_string = "left wing")]
    Left,
    #[strum(to_string = "centre")]
    Centre,
    #[strum(to_string = "right wing")]
    Right,
}

impl Wing {
    /// The wing of a command that was given none, by its place in the list: the centre, the left
    /// and the right in turn.
    pub fn by_order(command: usize) -> Self {
        [Self::Centre, Self::Left, Self::Right][command % 3]
    }
}

/// A group's place within its command.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Post {
    /// Ahead of the main line.
    #[strum(to_string = "in the screen")]
    Screen,
    #[strum(to_string = "in the line")]
    Line,
    /// Level with the main line, at its outer end.
    #[strum(to_string = "on the flank")]
    Flank,
    /// Behind the main line.
    #[strum(to_string = "in reserve")]
    Reserve,
}

/// What one line of an army list contributes to deciding its group's post.
#[derive(Clone, Copy)]
pub struct PostedLine {
    pub post: Option<Post>,
    pub troop: Troop,
    pub count: u16,
    pub has_general: bool,
}

impl Post {
    /// The post of a group: the first that any of its lines is given, or else the usual one for the
    /// troops of its largest line. `None` if it has no lines.
    pub fn of_group(lines: impl Iterator<Item = PostedLine> + Clone) -> Option<Self> {
        let largest = lines.clone().max_by_key(|line| line.count)?;
        let is_lone_general =
            largest.has_general && largest.count == 1 && lines.clone().count() == 1;
        let usual = match largest.troop.kind {
            Kind::Psiloi => Self::Screen,
            Kind::Hordes | Kind::Baggage => Self::Reserve,
            _ if is_lone_general => Self::Reserve,
            Kind::Knights | Kind::Cavalry | Kind::LightHorse | Kind::Camelry => Self::Flank,
            _ => Self::Line,
        };
        lines.clone().find_map(|line| line.post).or(Some(usual))
    }
}
