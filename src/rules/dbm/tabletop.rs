//! Keeps the books of a DBM battle that is played with figures on a real table. The players move
//! and measure, and this tracks each command's PIPs (points for giving orders), each group's
//! markers and the lost elements, and works out each combat. A bound is one side's turn. Elements
//! and groups are named by their index in the roster.

use serde::{Deserialize, Serialize};

use super::{
    BattleRoster, Change, CombatPair, CombatResult, CommandState, ElementCombat, Fate, Outcome,
    Rules, Setup,
};
use crate::dice::{Dice, Total};
use crate::rules::{Fixed, Game, Need, Refused, SetupError, Soundness, Team, all_below};

const MAX_MARKERS: u8 = 9;

/// A standing order, which lasts until the group is ordered otherwise, shoots or fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// The group keeps moving straight ahead at no cost.
    Momentum,
    Halted,
}

/// The markers on one group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Markers {
    /// The number of retreat markers, each of which counts −1 in close combat.
    pub retreat: u8,
    pub stance: Option<Stance>,
}

/// What the players record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Gives a group these markers.
    Mark(usize, Markers),
    /// Marks an element as lost (`true`), or restores it (`false`).
    Lose(usize, bool),
    /// Spends one PIP of this command of the active side.
    Spend(usize),
    /// Exchanges the PIP dice of two commands of the active side.
    ExchangeDice([usize; 2]),
    /// Starts a combat between two elements, the active side's first, in these circumstances.
    Fight([usize; 2], CombatPair),
    NextBound,
    End,
}

/// Something that happened in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A new bound began.
    Bound {
        number: u16,
        team: Team,
    },
    /// A command threw for its PIPs.
    Pips {
        team: Team,
        command: usize,
        total: Total,
        pips: u8,
    },
    Fought {
        elements: [usize; 2],
        pair: CombatPair,
        verdict: CombatResult,
    },
    /// Two commands exchanged their dice, and now have so many PIPs.
    ExchangedDice {
        team: Team,
        commands: [usize; 2],
        pips: [u8; 2],
    },
    /// An element was lost, or restored.
    Lost {
        element: usize,
        is_lost: bool,
    },
    Demoralised {
        team: Team,
        command: usize,
    },
}

/// What the battle is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// The PIP die of this command of the active side.
    Pips(usize),
    Playing,
    Fighting {
        elements: [usize; 2],
        clash: ElementCombat,
    },
    Ended(Outcome),
}

/// A battle in progress on a real table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TabletopBattle {
    #[serde(rename = "cast")]
    pub roster: Fixed<BattleRoster>,
    rules: Fixed<Rules>,
    /// The markers on each group.
    pub markers: Vec<Markers>,
    /// Whether each element is lost.
    pub lost: Vec<bool>,
    /// The state of each side's commands.
    #[serde(rename = "standing")]
    pub commands: [Vec<CommandState>; 2],
    /// The commands that were demoralised by the loss of their general. Restoring other elements
    /// does not rally them.
    leaderless: Vec<(Team, usize)>,
    pub bound: u16,
    /// The side whose bound it is.
    pub active: Team,
    pub phase: Phase,
}

impl TabletopBattle {
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let rules = Fixed::new(setup.rules.clone());
        let roster = Fixed::new(BattleRoster::new(setup));

        // A group starts with the most markers that any of its elements has.
        let markers = roster.groups.iter().map(|group| {
            let marked = group
                .members
                .clone()
                .filter(|&element| rules.takes_markers(roster.profiles[element].troop));
            let most = marked
                .map(|element| roster.line(element).markers)
                .max()
                .unwrap_or(0);
            Markers {
                retreat: most.min(MAX_MARKERS),
                stance: None,
            }
        });

        Ok(Self {
            markers: markers.collect(),
            lost: vec![false; roster.profiles.len()],
            commands: roster.setup.starting_states(),
            leaderless: Vec::new(),
            bound: 1,
            active: roster.setup.moves_first,
            phase: Phase::Pips(0),
            rules,
            roster,
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The result if the battle ended now.
    pub fn outcome(&self) -> Outcome {
        Outcome::of(&self.roster.setup.armies, &self.commands)
    }

    /// Marks an element as lost or restores it, and works out again whether its command is
    /// demoralised.
    fn set_lost(&mut self, element: usize, is_lost: bool, report: &mut impl FnMut(Event)) {
        let profile = self.roster.profiles[element];
        let team = profile.team;
        let command = profile.command;
        self.lost[element] = is_lost;
        report(Event::Lost { element, is_lost });

        let state = &mut self.commands[team][command];
        state.lost = if is_lost {
            state.lost + profile.loss
        } else {
            state.lost - profile.loss
        };
        if profile.is_general {
            state.is_shaken = is_lost;
            state.is_leaderless = is_lost;
            self.leaderless.retain(|&other| other != (team, command));
        }

        let was_demoralised = state.is_demoralised;
        state.is_demoralised = state.lost >= self.roster.command(element).break_point()
            || self.leaderless.contains(&(team, command));
        if state.is_demoralised && !was_demoralised {
            report(Event::Demoralised { team, command });
        }
    }

    /// Takes the throw for one command's PIPs.
    fn throw_pips(&mut self, command: usize, total: Total, report: &mut impl FnMut(Event)) {
        let team = self.active;
        let commands = &self.roster.setup.armies[team].commands;
        let state = &mut self.commands[team][command];
        let breaks = state.take_pip_throw(&commands[command], &self.rules, total);
        report(Event::Pips {
            team,
            command,
            total,
            pips: state.pips,
        });
        if breaks {
            self.leaderless.push((team, command));
            report(Event::Demoralised { team, command });
        }

        self.phase = if command + 1 < commands.len() {
            Phase::Pips(command + 1)
        } else {
            Phase::Playing
        };
    }

    /// Applies a combat's result to the losses and the markers.
    fn apply_result(
        &mut self,
        elements: [usize; 2],
        pair: &CombatPair,
        result: &CombatResult,
        report: &mut impl FnMut(Event),
    ) {
        for (side, element) in elements.into_iter().enumerate() {
            let profile = self.roster.profiles[element];
            let markers = &mut self.markers[profile.group];
            markers.stance = None;
            match result.fates[side] {
                Fate::Destroyed => self.set_lost(element, true, report),
                Fate::Recoils | Fate::Flees if self.rules.takes_markers(profile.troop) => {
                    markers.retreat = MAX_MARKERS.min(markers.retreat + 1)
                }
                _ if result.winner() == Some(side) && !pair.is_shooting() => {
                    markers.retreat = markers.retreat.saturating_sub(1)
                }
                _ => {}
            }
        }
    }

    /// Passes the turn to the other side. Halts and momentum last only under the changes that say
    /// so.
    fn next_bound(&mut self, report: &mut impl FnMut(Event)) {
        self.bound = self.bound.saturating_add(1);
        self.active = self.active.other();
        self.phase = Phase::Pips(0);
        for standing in self.commands.iter_mut().flatten() {
            standing.pips = 0;
        }

        for markers in &mut self.markers {
            markers.stance = markers.stance.filter(|&stance| {
                let lasts_under = match stance {
                    Stance::Halted => Change::Inertia,
                    Stance::Momentum => Change::Momentum,
                };
                self.rules.has(lasts_under)
            });
        }

        report(Event::Bound {
            number: self.bound,
            team: self.active,
        });
    }
}

impl Game for TabletopBattle {
    type Choice = Choice;
    type Event = Event;
    type Outcome = Outcome;

    fn need(&self) -> Need<Outcome> {
        match self.phase {
            Phase::Pips(_) | Phase::Fighting { .. } => Need::Throw(Dice::D6),
            Phase::Playing => Need::Choice,
            Phase::Ended(outcome) => Need::Ended(outcome),
        }
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        self.need().check(total)?;
        match self.phase {
            Phase::Pips(command) => self.throw_pips(command, total, report),
            Phase::Fighting {
                elements,
                ref mut clash,
            } => {
                if let Some(verdict) = clash.take_die(total)? {
                    let pair = clash.pair;
                    report(Event::Fought {
                        elements,
                        pair,
                        verdict,
                    });
                    self.apply_result(elements, &pair, &verdict, report);
                    self.phase = Phase::Playing;
                }
            }
            Phase::Playing | Phase::Ended(_) => return Err(Refused::OutOfTurn),
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        let can_fight_for = |element: usize, team| {
            self.lost.get(element) == Some(&false) && self.roster.profiles[element].team == team
        };
        match choice {
            _ if self.phase != Phase::Playing => return Err(Refused::OutOfTurn),
            Choice::Mark(group, markers) if markers.retreat <= MAX_MARKERS => {
                *self.markers.get_mut(group).ok_or(Refused::OutOfTurn)? = markers
            }
            Choice::Lose(element, is_lost) if self.lost.get(element) == Some(&!is_lost) => {
                self.set_lost(element, is_lost, report)
            }
            Choice::Spend(command) => {
                let state = self.commands[self.active]
                    .get_mut(command)
                    .ok_or(Refused::OutOfTurn)?;
                state.pips = state
                    .pips
                    .checked_sub(1)
                    .ok_or(Refused::Illegal("it has no PIPs left"))?;
                state.orders.any = true;
            }
            Choice::ExchangeDice(commands) => {
                let team = self.active;
                let states = &mut self.commands[team];
                self.roster.setup.armies[team].exchange_dice(&self.rules, states, commands)?;
                let pips = commands.map(|command| states[command].pips);
                report(Event::ExchangedDice {
                    team,
                    commands,
                    pips,
                });
            }
            Choice::Fight(elements, pair)
                if can_fight_for(elements[0], self.active)
                    && can_fight_for(elements[1], self.active.other()) =>
            {
                self.phase = Phase::Fighting {
                    elements,
                    clash: ElementCombat::new(self.rules.clone(), pair),
                };
            }
            Choice::NextBound => self.next_bound(report),
            Choice::End => self.phase = Phase::Ended(self.outcome()),
            Choice::Mark(..) => {
                return Err(Refused::Illegal("a group has up to nine retreat markers"));
            }
            Choice::Lose(..) | Choice::Fight(..) => return Err(Refused::OutOfTurn),
        }
        Ok(())
    }
}

impl Soundness for TabletopBattle {
    fn is_sound(&self) -> bool {
        let is_phase_sound = match &self.phase {
            Phase::Playing | Phase::Ended(_) => true,
            Phase::Pips(command) => *command < self.commands[self.active].len(),
            Phase::Fighting { elements, .. } => all_below(elements, self.lost.len()),
        };

        self.roster.is_sound(&self.rules, &self.commands)
            && self.markers.len() == self.roster.groups.len()
            && self.lost.len() == self.roster.profiles.len()
            && self.bound < u16::MAX
            && is_phase_sound
    }

    fn could_report(&self, event: &Event) -> bool {
        match *event {
            Event::Bound { .. } => true,
            Event::Pips { team, command, .. } | Event::Demoralised { team, command } => {
                command < self.commands[team].len()
            }
            Event::ExchangedDice { team, commands, .. } => {
                all_below(&commands, self.commands[team].len())
            }
            Event::Fought { elements, .. } => all_below(&elements, self.lost.len()),
            Event::Lost { element, .. } => element < self.lost.len(),
        }
    }
}
