//! A DBM army as it comes to a battle, and how its losses decide the result. An army is a list of
//! commands, each a list of lines of like elements (bases of figures). Strength and losses are
//! counted in element equivalents, since some troops count as a half or as more than one. A command
//! is demoralised, and an army beaten, when its losses reach its break point.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Change, Drill, Grade, Halves, Kind, Morale, Personality, Post, PostedLine, Rank, Refinement,
    Rules, Temper, Trait, Troop, Wing,
};
use crate::dice::Total;
use crate::rules::{Refused, Team, Who};

/// The victory points that each army starts with.
const ARMY_POINTS: u8 = 5;
const BAGGAGE_PER_COMMAND: u16 = 2;

/// One line of an army list: a number of elements of one type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListLine {
    pub who: Who,
    /// The name of the group that it moves with. Empty if it is a group by itself.
    pub group: String,
    pub troop: Troop,
    pub traits: BTreeSet<Trait>,
    pub count: u16,
    /// Whether the command's general rides with the first of these elements.
    pub has_general: bool,
    /// The retreat markers that each element starts with.
    pub markers: u8,
    /// Where its group is drawn up, if the list says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub post: Option<Post>,
    #[serde(default, skip_serializing_if = "Morale::is_ordinary")]
    pub morale: Morale,
}

/// The troops under one general.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub name: String,
    pub general: Who,
    pub rank: Rank,
    pub personality: Personality,
    /// Where it is drawn up, if the list says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wing: Option<Wing>,
    #[serde(rename = "corps")]
    pub lines: Vec<ListLine>,
}

impl ListLine {
    /// The baggage that a command has unless its list says otherwise.
    pub fn baggage() -> Self {
        Self {
            who: Kind::Baggage.to_string().as_str().into(),
            group: String::new(),
            troop: Troop::new(Drill::Irregular, Kind::Baggage, Grade::Ordinary),
            traits: BTreeSet::new(),
            count: BAGGAGE_PER_COMMAND,
            has_general: false,
            markers: 0,
            post: None,
            morale: Morale::default(),
        }
    }

    /// What losing one of these elements counts for. Baggage counts when it is lost, though not
    /// toward the size of its command.
    pub fn loss(&self) -> Halves {
        if self.troop.kind == Kind::Baggage {
            Halves::ONE
        } else {
            self.troop.equivalents()
        }
    }
}

impl Command {
    /// The command's size, in element equivalents.
    pub fn equivalents(&self) -> Halves {
        self.lines
            .iter()
            .map(|line| line.troop.equivalents() * line.count)
            .sum()
    }

    /// The losses at which the command is demoralised: a third of its size.
    pub fn break_point(&self) -> Halves {
        self.equivalents().divided_rounding_up(3)
    }

    /// The PIPs, or points for giving orders, that the command gets for this throw.
    pub fn pips(&self, rules: &Rules, threw: Total) -> u8 {
        let pips = if rules.has(Change::Personalities) {
            self.personality.pips_for(threw)
        } else {
            threw.0
        };
        pips as u8
    }

    /// The temper that its general shows under these rules.
    pub fn temper(&self, rules: &Rules) -> Temper {
        if rules.has(Change::Personalities) && rules.plays(Refinement::Tempers) {
            self.personality.temper
        } else {
            Temper::Steady
        }
    }

    /// Whether its general is one of the army's own regulars, and so may share his PIP die.
    fn has_regular_general(&self) -> bool {
        let is_led_by_regular =
            |line: &ListLine| line.has_general && line.troop.drill == Drill::Regular;
        self.rank != Rank::Ally && self.lines.iter().any(is_led_by_regular)
    }

    /// The post of the group that is made of these lines.
    pub fn post(&self, group: &[usize]) -> Post {
        let lines = group.iter().map(|&index| {
            let ListLine {
                post,
                troop,
                count,
                has_general,
                ..
            } = self.lines[index];
            PostedLine {
                post,
                troop,
                count,
                has_general,
            }
        });
        Post::of_group(lines).unwrap_or(Post::Line)
    }

    /// The name of each group, with the indices of its lines. A line that names no group is a group
    /// by itself, together with any rear ranks that follow it.
    pub fn groups(&self) -> Vec<(String, Vec<usize>)> {
        let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let belongs_with = |lines: &[usize]| {
                if line.group.is_empty() {
                    line.traits.contains(&Trait::Rear) && lines.contains(&index.wrapping_sub(1))
                } else {
                    self.lines[lines[0]].group == line.group
                }
            };

            if let Some((_, lines)) = groups.iter_mut().find(|(_, lines)| belongs_with(lines)) {
                lines.push(index);
            } else {
                let name = if line.group.is_empty() {
                    &line.who.name
                } else {
                    &line.group
                };
                groups.push((name.clone(), vec![index]));
            }
        }
        groups
    }
}

/// One of the two armies in a battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleArmy {
    pub name: String,
    pub commands: Vec<Command>,
}

/// The losses, morale and PIPs of one command during a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CommandState {
    pub lost: Halves,
    pub is_demoralised: bool,
    /// The command's last throw for PIPs.
    pub threw: u8,
    /// The PIPs that it has left to spend in this bound.
    pub pips: u8,
    /// Whether it has lost its general, and has yet to throw to see if that demoralises it.
    pub is_shaken: bool,
    /// Whether its general is lost.
    pub is_leaderless: bool,
    /// What it has been ordered to do since its last throw.
    pub orders: OrdersGiven,
}

/// The kinds of order that a command has been given in one bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OrdersGiven {
    pub any: bool,
    /// A move into contact that was paid for.
    pub charge: bool,
    pub halt: bool,
}

impl CommandState {
    /// Takes the command's throw for PIPs, and returns whether the throw demoralised it. The first
    /// throw after its general is lost does so if it is no more than the command's losses.
    pub(super) fn take_pip_throw(
        &mut self,
        command: &Command,
        rules: &Rules,
        threw: Total,
    ) -> bool {
        self.take_die(command, rules, threw);
        self.orders = OrdersGiven::default();
        let breaks = std::mem::take(&mut self.is_shaken)
            && !self.is_demoralised
            && Halves::ONE * self.threw.into() <= self.lost;
        self.is_demoralised |= breaks;
        breaks
    }

    fn take_die(&mut self, command: &Command, rules: &Rules, threw: Total) {
        self.threw = threw.0 as u8;
        self.pips = command.pips(rules, threw);
    }
}

impl BattleArmy {
    /// The wing on which a command is drawn up.
    pub fn wing(&self, command: usize) -> Wing {
        self.commands[command]
            .wing
            .unwrap_or(Wing::by_order(command))
    }

    /// Whether a command may now exchange its PIP die with another. Its general and the
    /// commander-in-chief must both be regulars and present, and it must have had no order yet.
    pub fn can_share_die(&self, rules: &Rules, states: &[CommandState], command: usize) -> bool {
        let is_well_led = |(command, state): (&Command, &CommandState)| {
            command.has_regular_general() && !state.is_leaderless && !state.is_demoralised
        };
        let commands = || self.commands.iter().zip(states);
        let has_regular_chief = || {
            commands()
                .find(|(command, _)| command.rank == Rank::Chief)
                .is_some_and(is_well_led)
        };

        states.get(command).is_some_and(|state| !state.orders.any)
            && rules.plays(Refinement::SharedDice)
            && commands().nth(command).is_some_and(is_well_led)
            && has_regular_chief()
    }

    /// Exchanges the PIP dice of two commands. Each general's personality then applies to the die
    /// that he has been given.
    pub(super) fn exchange_dice(
        &self,
        rules: &Rules,
        states: &mut [CommandState],
        commands: [usize; 2],
    ) -> Result<(), Refused> {
        let [one, other] = commands;
        let can_share = |command| self.can_share_die(rules, states, command);
        if one == other || !can_share(one) || !can_share(other) {
            return Err(Refused::Illegal(
                "only two regular generals can exchange dice, before either gives an order",
            ));
        }

        let dice = [states[other].threw, states[one].threw];
        for (command, die) in commands.into_iter().zip(dice) {
            states[command].take_die(&self.commands[command], rules, Total(die.into()));
        }
        Ok(())
    }

    /// The losses at which the army is beaten: half of its size.
    pub fn break_point(&self) -> Halves {
        self.commands
            .iter()
            .map(Command::equivalents)
            .sum::<Halves>()
            .divided_rounding_up(2)
    }

    /// The army's losses. The whole of a demoralised command counts as lost.
    pub fn losses(&self, states: &[CommandState]) -> Halves {
        self.commands
            .iter()
            .zip(states)
            .map(|(command, state)| {
                if state.is_demoralised {
                    command.equivalents().max(state.lost)
                } else {
                    state.lost
                }
            })
            .sum()
    }

    pub fn is_broken(&self, states: &[CommandState]) -> bool {
        self.losses(states) >= self.break_point()
    }

    /// The victory points that the army has lost through demoralised commands. Each command is
    /// worth one, except the commander-in-chief's, which is worth the rest of the army's five.
    pub fn points_lost(&self, states: &[CommandState]) -> u8 {
        let chief = self
            .commands
            .iter()
            .position(|command| command.rank == Rank::Chief)
            .unwrap_or(0);
        let other_commands = self.commands.len().saturating_sub(1) as u8;
        let worth = |command: usize| {
            if command == chief {
                ARMY_POINTS.saturating_sub(other_commands)
            } else {
                1
            }
        };

        states
            .iter()
            .enumerate()
            .filter(|(_, state)| state.is_demoralised)
            .map(|(command, _)| worth(command))
            .sum()
    }
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Team>,
    /// The first army's share of the ten victory points.
    pub score: u8,
}

impl Outcome {
    /// The result of a battle that ends with the commands in this state. A winner scores 10, or 9
    /// if any of its own commands is demoralised.
    pub fn of(armies: &[BattleArmy; 2], states: &[Vec<CommandState>; 2]) -> Self {
        let lost = Team::BOTH.map(|team| armies[team].points_lost(&states[team]));
        match Team::BOTH.map(|team| armies[team].is_broken(&states[team])) {
            [true, true] => Self {
                winner: None,
                score: ARMY_POINTS,
            },
            [false, true] => Self {
                winner: Some(Team::First),
                score: 2 * ARMY_POINTS - lost[0].min(1),
            },
            [true, false] => Self {
                winner: Some(Team::Second),
                score: lost[1].min(1),
            },
            [false, false] => Self {
                winner: None,
                score: ARMY_POINTS - lost[0] + lost[1],
            },
        }
    }
}
