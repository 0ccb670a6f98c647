//! The setup of a DBM battle: the two armies, the rules and the terrain. A battle on the drawn
//! field and one on a real table both start from it.

use serde::{Deserialize, Serialize};

use super::{BattleArmy, Command, CommandState, Ground, Halves, MAX_FEATURES, Pose, Rules};
use crate::rules::{Faults, SetupError, Team};

/// The most elements (bases of figures) in one army.
pub const MAX_ELEMENTS: usize = 200;

pub const MAX_COMMANDS: usize = 6;

pub const BOUND_LIMITS: std::ops::RangeInclusive<u16> = 2..=400;

/// Everything that is needed to start a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub name: String,
    #[serde(rename = "hosts")]
    pub armies: [BattleArmy; 2],
    pub rules: Rules,
    pub moves_first: Team,
    /// The battle is a draw after this many bounds, or turns, counting both sides'.
    pub bound_limit: u16,
    pub ground: Ground,
    /// Where each element starts. If it is empty, the armies take the default deployment.
    pub poses: Vec<Pose>,
    /// The army that is caught on the march, if the battle is an ambush.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ambushed: Option<Team>,
}

impl Setup {
    pub fn new(armies: [BattleArmy; 2], rules: Rules) -> Self {
        let name = format!("{} against {}", armies[0].name, armies[1].name);
        Self {
            name,
            armies,
            rules,
            moves_first: Team::First,
            bound_limit: 120,
            ground: Ground::default(),
            poses: Vec::new(),
            ambushed: None,
        }
    }

    /// The state of each side's commands before the battle begins.
    pub fn starting_states(&self) -> [Vec<CommandState>; 2] {
        self.armies
            .each_ref()
            .map(|army| vec![CommandState::default(); army.commands.len()])
    }

    /// Checks that the battle can be played, and reports every fault.
    pub fn check(&self) -> Result<(), SetupError> {
        let mut faults = Faults::default();
        for army in &self.armies {
            self.check_army(army, &mut faults);
        }

        let lines = self
            .armies
            .iter()
            .flat_map(|army| &army.commands)
            .flat_map(|command| &command.lines);
        faults.require_distinct(lines.take(2 * MAX_ELEMENTS).map(|line| &line.who));
        faults.require(
            BOUND_LIMITS.contains(&self.bound_limit),
            format_args!("a battle lasts 2 to {} bounds", BOUND_LIMITS.end()),
        );
        faults.require(
            self.ground.0.len() <= MAX_FEATURES,
            format_args!("a field has up to {MAX_FEATURES} pieces of terrain"),
        );
        self.rules.tables.check(&mut faults);
        faults.finish()
    }

    fn check_army(&self, army: &BattleArmy, faults: &mut Faults) {
        let BattleArmy { name, commands } = army;
        let lines = || commands.iter().flat_map(|command| &command.lines);
        let elements: usize = lines().map(|line| usize::from(line.count)).sum();
        let can_fight = |command: &Command| command.equivalents() > Halves::ZERO;

        faults.require(
            (1..=MAX_COMMANDS).contains(&commands.len()),
            format_args!("{name} needs 1 to {MAX_COMMANDS} commands"),
        );
        faults.require(
            elements <= MAX_ELEMENTS,
            format_args!("{name} has more than the limit of {MAX_ELEMENTS} elements"),
        );
        faults.require(
            lines().all(|line| line.count > 0),
            format_args!("{name} has a line with no elements"),
        );
        faults.require(
            lines().all(|line| self.rules.tables.row(line.troop).is_some()),
            format_args!("{name} has troops that the tables lack"),
        );
        faults.require(
            commands.iter().all(can_fight),
            format_args!("{name} has a command with no fighting troops"),
        );
    }
}
