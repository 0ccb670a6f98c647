//! Turns an army list into the army that the DBM game plays with.
//!
//! A `Who` is a name that may be linked to a campaign's unit or character.

use super::line::Line;
use super::list::{self, ArmyList};
use crate::rules::Who;
use crate::rules::dbm::{BattleArmy, Command, Halves, Kind, ListLine, Morale, Rank, Wing};

impl ArmyList {
    /// The army as it takes the field. Ships, fortifications and troops of no known type stay
    /// behind, with any command that has nothing else. If the list names no baggage, each command
    /// gets the usual amount.
    ///
    /// `adjust` is called for each line that could go, with the command's general if he rides with
    /// it. A campaign uses it to say who they are, or to leave a line out by setting its count to
    /// 0.
    pub fn to_host_with(
        &self,
        adjust: impl Fn(&Line, &mut ListLine, Option<&mut Who>),
    ) -> BattleArmy {
        let commands = self
            .commands
            .iter()
            .map(|command| field_command(command, self.wing(command), &adjust))
            .filter(|command| command.equivalents() > Halves::ZERO);
        let mut army = BattleArmy {
            name: self.name.clone(),
            commands: commands.collect(),
        };

        let lists_baggage = self
            .lines()
            .filter_map(|line| line.troop)
            .any(|troop| troop.kind == Kind::Baggage);
        if !lists_baggage {
            for command in &mut army.commands {
                command.lines.push(ListLine::baggage());
            }
        }
        army
    }

    /// The army as it takes the field in a game that belongs to no campaign.
    pub fn to_battle_army(&self) -> BattleArmy {
        self.to_host_with(|_, _, _| {})
    }
}

fn field_command(
    command: &list::Command,
    wing: Wing,
    adjust: &impl Fn(&Line, &mut ListLine, Option<&mut Who>),
) -> Command {
    let (generals_line, general) = command.general().unzip();
    let generals_name = generals_line
        .and_then(Line::general_name)
        .unwrap_or_default();
    let mut leader = Who::from(generals_name.as_str());

    let mut list_lines = Vec::new();
    for line in &command.lines {
        let Some(troop) = line.troop else {
            continue;
        };
        if !troop.kind.takes_the_field() {
            continue;
        }
        let has_general = generals_line.is_some_and(|led| led.id == line.id);
        let mut list_line = ListLine {
            who: line.label().as_str().into(),
            group: line.group.clone(),
            troop,
            traits: line.traits.clone(),
            count: line.count,
            has_general,
            markers: 0,
            post: line.post,
            morale: Morale::default(),
        };
        adjust(line, &mut list_line, has_general.then_some(&mut leader));
        if list_line.count > 0 {
            list_lines.push(list_line);
        }
    }

    // If his own line is gone, the general joins the first that is left.
    let is_general_alone =
        general.is_some() && list_lines.iter().all(|list_line| !list_line.has_general);
    if is_general_alone && let Some(first) = list_lines.first_mut() {
        first.has_general = true;
    }

    Command {
        name: command.name.clone(),
        general: leader,
        rank: general.map_or(Rank::Sub, |general| general.rank),
        personality: general
            .map(|general| general.personality.clone())
            .unwrap_or_default(),
        wing: Some(wing),
        lines: list_lines,
    }
}
