//! A DBM battle on a drawn field, as a `Game`.
//!
//! After deployment the sides take turns, called bounds. In each, the active side throws a die for
//! each command's PIPs (points for orders) and spends them in `orders`. Then come the moves that
//! nobody orders (`unordered`), `shooting`, and close `combat`. The computer player is in
//! `general`.
//!
//! An element is one base of figures, and is named by its index in the roster. Distances are in
//! paces.

mod body;
mod combat;
mod deploy;
mod dismounting;
mod event;
mod flanks;
mod general;
mod half;
mod layout;
mod matchups;
mod moving;
mod orders;
mod pip_costs;
mod retreat;
mod shooting;
mod soundness;
mod space;
#[cfg(test)]
mod tests;
mod unordered;

pub use body::Body;
pub use event::{Cause, Choice, Event, Order};
pub use general::{ComputerGeneral, MarchStraightAhead, Opponents, RandomOrders, ReleasedGeneral};
pub use orders::PlannedOrder;
pub use unordered::UnorderedMove;

use serde::{Deserialize, Serialize};

use super::{
    BattleRoster, Change, CommandState, ElementCombat, Face, Ground, Outcome, Pose, Rules, Setup,
};
use crate::dice::{Dice, Total};
use crate::rules::{Fixed, Game, Need, Refused, SetupError, Team};
use matchups::Matchups;

/// Whether an element is still on the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Here,
    Destroyed,
    /// It has run off the field.
    Fled,
}

/// What an element has done in this bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BoundActivity {
    pub moved: bool,
    /// Whether each of its moves kept clear of the enemy, so that it may march again.
    marching: bool,
    pub halted: bool,
    /// Whether it was ordered to rally, to lose a retreat marker at the end of the bound.
    rallying: bool,
    /// Whether it has shot, been shot at or fought.
    involved: bool,
    /// Whether its close combat is still to be fought.
    #[serde(rename = "due")]
    has_combat_due: bool,
}

/// The present state of one element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Element {
    pub pose: Pose,
    pub presence: Presence,
    /// Its retreat markers, each of which counts −1 in close combat.
    pub markers: u8,
    /// Set while it keeps moving straight ahead without new orders. The value identifies the order
    /// that started it, and is shared by all who took that order.
    pub momentum: Option<u16>,
    /// Set while it is halted. The value identifies the order in the same way.
    pub halt: Option<u16>,
    /// Whether it chose to become impetuous when it was shot at.
    pub is_goaded: bool,
    /// Whether it is impetuous because enemy baggage or demoralised troops are near.
    is_tempted: bool,
    /// Whether it moved into the combat that it is in.
    has_charged: bool,
    /// The enemy that its front edge is against, and which of that enemy's edges it touches.
    pub foe: Option<(u16, Face)>,
    /// How many enemies have their front edge against it.
    #[serde(rename = "beset")]
    attackers: u8,
    #[serde(rename = "doings")]
    pub this_bound: BoundActivity,
}

impl Element {
    pub fn is_on_field(&self) -> bool {
        self.presence == Presence::Here
    }

    /// Whether it is in close combat.
    pub fn is_engaged(&self) -> bool {
        self.foe.is_some() || self.attackers > 0
    }
}

/// What the battle is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// The players to lay terrain and deploy.
    #[serde(rename = "SettingOut")]
    Deploying,
    /// The PIP die of this command of the active side.
    Pips(usize),
    /// An order from the active side, or the end of its moves.
    Ordering,
    /// The choice of whether these elements of one group recoil or become impetuous, after being
    /// shot at `by` an enemy.
    #[serde(rename = "Galled")]
    AnsweringFire {
        targets: Vec<usize>,
        by: usize,
    },
    /// The dice of a close combat or of shooting.
    Fighting {
        elements: [usize; 2],
        clash: ElementCombat,
    },
    /// The further move of up to so many paces that an element earns by destroying or routing its
    /// enemy.
    Pursuing {
        element: usize,
        paces: u16,
    },
    Ended(Outcome),
}

/// A battle in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Battle {
    #[serde(rename = "cast")]
    pub roster: Fixed<BattleRoster>,
    rules: Fixed<Rules>,
    matchups: Fixed<Matchups>,
    pub ground: Ground,
    pub elements: Vec<Element>,
    /// The state of each side's commands.
    #[serde(rename = "standing")]
    pub commands: [Vec<CommandState>; 2],
    /// The number of the bound, counted from 1. It is 0 during deployment.
    pub bound: u16,
    /// The side whose bound it is.
    pub active: Team,
    pub phase: Phase,
    /// Where each element stood when the first bound began.
    deployed: Fixed<Vec<Pose>>,
    /// Whether the commander-in-chief has used this bound's discount for moving with his troops.
    chief_has_led: bool,
    /// Whether each command has used the one move a bound that it gets when demoralised.
    #[serde(rename = "has_strayed")]
    has_moved_demoralised: [bool; super::setup::MAX_COMMANDS],
    /// The last value that was given out for `Element::momentum` or `Element::halt`.
    #[serde(rename = "last_marker")]
    last_order_id: u16,
    /// The shots still to be settled in this bound, each as (shooter, target).
    volleys: Vec<(usize, usize)>,
    /// The elements that have yet to answer being shot at, each as (target, shooter).
    #[serde(rename = "galled")]
    awaiting_answer: Vec<(usize, usize)>,
    /// Whether this bound's close combats have been marked as due.
    is_combat_begun: bool,
}

impl Battle {
    /// Checks the setup and deploys the armies.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let rules = Fixed::new(setup.rules.clone());
        let roster = Fixed::new(BattleRoster::new(setup));
        let starting_markers = |element: usize| {
            if rules.takes_markers(roster.profiles[element].troop) {
                roster.line(element).markers
            } else {
                0
            }
        };

        let mut battle = Self {
            elements: (0..roster.profiles.len())
                .map(|element| Element {
                    markers: starting_markers(element),
                    ..Element::default()
                })
                .collect(),
            commands: roster.setup.starting_states(),
            ground: roster.setup.ground.clone(),
            bound: 0,
            active: roster.setup.moves_first,
            phase: Phase::Deploying,
            deployed: Fixed::new(Vec::new()),
            chief_has_led: false,
            has_moved_demoralised: Default::default(),
            last_order_id: 0,
            volleys: Vec::new(),
            awaiting_answer: Vec::new(),
            is_combat_begun: false,
            matchups: Fixed::new(Matchups::new(&rules, &roster.profiles)),
            rules,
            roster,
        };
        battle.deploy()?;
        Ok(battle)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A copy with its own `Rules`, for another thread. Each combat clones the pointer to the
    /// rules, and threads that share one pointer wait on its reference count.
    pub(super) fn unshared(&self) -> Self {
        Self {
            rules: Fixed::new(self.rules().clone()),
            ..self.clone()
        }
    }

    /// The setup, with the terrain and the deployment as the players made them.
    pub fn deployed_setup(&self) -> Setup {
        let poses = if self.bound == 0 {
            self.elements.iter().map(|element| element.pose).collect()
        } else {
            self.deployed.to_vec()
        };
        Setup {
            ground: self.ground.clone(),
            poses,
            ..self.roster.setup.clone()
        }
    }

    /// The side whose throw or choice it is. `None` during deployment and after the end.
    pub fn side_to_act(&self) -> Option<Team> {
        match &self.phase {
            Phase::Deploying | Phase::Ended(_) => None,
            Phase::Pips(_) | Phase::Ordering => Some(self.active),
            Phase::AnsweringFire { targets, .. } => {
                targets.first().map(|&target| self.team(target))
            }
            Phase::Fighting { elements, clash } => {
                Some(self.team(elements[usize::from(clash.thrown.is_some())]))
            }
            Phase::Pursuing { element, .. } => Some(self.team(*element)),
        }
    }

    /// The state of the command that an element belongs to.
    pub fn command_state(&self, element: usize) -> &CommandState {
        &self.commands[self.roster.profiles[element].team][self.roster.profiles[element].command]
    }

    fn is_demoralised(&self, element: usize) -> bool {
        self.command_state(element).is_demoralised
    }

    /// Passes the turn to the next side, and clears what lasts for only one bound.
    fn begin_bound(&mut self, report: &mut impl FnMut(Event)) {
        if self.bound > 0 {
            self.active = self.active.other();
        }
        self.bound += 1;
        self.phase = Phase::Pips(0);
        self.chief_has_led = false;
        self.has_moved_demoralised = Default::default();
        self.is_combat_begun = false;

        let halts_last = self.rules.has(Change::Inertia);
        for element in &mut self.elements {
            element.this_bound = BoundActivity::default();
            element.has_charged &= element.is_engaged();
            if !halts_last {
                element.halt = None;
            }
        }
        for command in self.commands.iter_mut().flatten() {
            command.pips = 0;
        }

        report(Event::Bound {
            number: self.bound,
            team: self.active,
        });
        self.tempt();
    }

    /// Takes the throw for one command's PIPs, and goes on to the next command or to the orders.
    fn throw_pips(&mut self, command: usize, total: Total, report: &mut impl FnMut(Event)) {
        let team = self.active;
        let standing = &mut self.commands[self.active][command];
        let breaks = standing.take_pip_throw(
            &self.roster.setup.armies[team].commands[command],
            &self.rules,
            total,
        );
        report(Event::Pips {
            team,
            command,
            total,
            pips: standing.pips,
        });

        if breaks {
            report(Event::Demoralised { team, command });
        }
        self.phase = if command + 1 < self.commands[team].len() {
            Phase::Pips(command + 1)
        } else {
            Phase::Ordering
        };
    }

    fn exchange_dice(
        &mut self,
        commands: [usize; 2],
        report: &mut impl FnMut(Event),
    ) -> Result<(), Refused> {
        let team = self.active;
        let states = &mut self.commands[team];
        self.roster.setup.armies[team].exchange_dice(&self.rules, states, commands)?;
        let pips = commands.map(|command| states[command].pips);
        report(Event::ExchangedDice {
            team,
            commands,
            pips,
        });
        Ok(())
    }

    /// Goes on to the next thing that follows the moves: shooting, the answers to it, close combat,
    /// and then the end of the bound.
    fn advance_phase(&mut self, report: &mut impl FnMut(Event)) {
        let next = self
            .next_volley()
            .or_else(|| self.next_answer_to_fire())
            .or_else(|| self.next_combat(report));
        match next {
            Some(phase) => self.phase = phase,
            None => self.end_bound(report),
        }
    }

    /// Takes a retreat marker off those who rallied undisturbed, and starts the next bound unless
    /// the battle is over.
    fn end_bound(&mut self, report: &mut impl FnMut(Event)) {
        for (element, state) in self.elements.iter_mut().enumerate() {
            if state.this_bound.rallying && !state.this_bound.involved && state.markers > 0 {
                state.markers -= 1;
                report(Event::Steadied { element });
            }
        }

        let setup = &self.roster.setup;
        let is_beaten = |team: Team| setup.armies[team].is_broken(&self.commands[team]);
        if Team::BOTH.into_iter().any(is_beaten) || self.bound >= setup.bound_limit {
            self.phase = Phase::Ended(Outcome::of(&setup.armies, &self.commands));
        } else {
            self.begin_bound(report);
        }
    }
}

impl Game for Battle {
    type Choice = Choice;
    type Event = Event;
    type Outcome = Outcome;

    fn need(&self) -> Need<Outcome> {
        match self.phase {
            Phase::Pips(_) | Phase::Fighting { .. } => Need::Throw(Dice::D6),
            Phase::Ended(outcome) => Need::Ended(outcome),
            Phase::Deploying
            | Phase::Ordering
            | Phase::AnsweringFire { .. }
            | Phase::Pursuing { .. } => Need::Choice,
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
                    match self.apply_result(elements, &pair, &verdict, report) {
                        Some(pursuit) => self.phase = pursuit,
                        None => self.advance_phase(report),
                    }
                }
            }
            _ => return Err(Refused::OutOfTurn),
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        match (&self.phase, choice) {
            (Phase::Deploying, Choice::Begin) => {
                self.deployed =
                    Fixed::new(self.elements.iter().map(|element| element.pose).collect());
                self.begin_bound(report);
                return Ok(());
            }
            (Phase::Deploying, _) => return self.change_deployment(choice),
            (Phase::Ordering, Choice::ExchangeDice(commands)) => {
                return self.exchange_dice(commands, report);
            }
            (Phase::Ordering, Choice::Order(body, order)) => {
                let planned = self.plan(body, order)?;
                self.carry_out(&planned, report);
                return Ok(());
            }
            (Phase::Ordering, Choice::EndMoves { harass }) => {
                self.make_unordered_moves(report);
                self.take_aim(harass, report);
            }
            (Phase::AnsweringFire { targets, .. }, Choice::Answer { charges }) => {
                self.answer_fire(&targets.clone(), charges, report)
            }
            (&Phase::Pursuing { element, .. }, Choice::Order(body, order))
                if body == Body::Element(element) =>
            {
                let planned = self.plan(body, order)?;
                self.carry_out(&planned, report);
            }
            (&Phase::Pursuing { element, .. }, Choice::Stay) => self.may_stay(element)?,
            _ => return Err(Refused::OutOfTurn),
        }
        self.advance_phase(report);
        Ok(())
    }
}
