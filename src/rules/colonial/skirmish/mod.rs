//! A whole colonial skirmish, as a `Game`. Cards are turned one at a time. On each, one side gives
//! its units orders to move or fire (`orders`), and a movement card ends with close combat
//! (`close_combat`). Volleys, melees and personal combats are games of their own, which the `Phase`
//! holds while they last. Units are named by their index in `Scenario::troops`.

mod close_combat;
mod event;
mod measure;
mod orders;
mod soundness;

pub use event::{Choice, Event, Shot};

use serde::{Deserialize, Serialize};

use super::{Card, Cover, Melee, Order, Scenario, Spot, UnitSetup, Volley};
use crate::dice::{Dice, Die, Total};
use crate::rules::experience::{GameMorale, TestRequest};
use crate::rules::personal::{Combat, Ending};
use crate::rules::{CombatModifiers, Fixed, Game, Inches, Need, Refused, SetupError, Team};
use close_combat::Task;

/// How a skirmish ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// This side won.
    Won(Team),
    /// Both were beaten at once, or the cards ran out.
    Drawn,
}

/// The present state of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unit {
    pub team: Team,
    pub at: Spot,
    pub figures: u8,
    /// The figures that left the table when the unit broke.
    pub fled: u8,
    pub jammed: bool,
    #[serde(rename = "spirit")]
    pub morale: GameMorale,
    /// Whether the unit has lost figures since its last morale test.
    pub hit: bool,
    /// Whether the unit has yet to act on this card.
    pub ready: bool,
    /// In a game on a real table, the cover that the players last gave for this unit.
    #[serde(rename = "said_cover")]
    pub last_given_cover: Cover,
    /// The surviving figures that have already fought a round of melee on this card.
    committed: u8,
}

/// The present state of one officer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Officer {
    pub unit: usize,
    /// His index among his unit's officers.
    pub place: usize,
    /// What his wounds take off his die in personal combat.
    pub hurt: u8,
    pub mounted: bool,
    /// How he left the game. `None` while he is still with his unit.
    pub gone: Option<Ending>,
}

/// Two units that are in a melee with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Contact {
    /// The attacker, and then the defender.
    pub units: [usize; 2],
    /// The length of the charge that began the melee. `None` once its first round is due.
    charge: Option<Inches>,
}

/// What the skirmish is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// The next card.
    #[serde(rename = "Turning")]
    TurningCard,
    /// An order from the side whose card it is.
    Ordering,
    /// The dice of a morale test. `then` is the order that the unit obeys if it passes.
    Testing {
        unit: usize,
        call: TestRequest,
        then: Option<Choice>,
    },
    /// The dice for this unit's move.
    #[serde(rename = "Pacing")]
    ThrowingForMove(usize),
    /// The choice of where a unit goes with the inches that it threw.
    Moving {
        unit: usize,
        inches: Inches,
    },
    /// The dice to clear this unit's jammed gun.
    Clearing(usize),
    Firing {
        unit: usize,
        target: usize,
        volley: Volley,
    },
    /// An officer's combat against men of the unit `foe`. `officers` gives each fighter's index in
    /// `Skirmish::officers`, except for the orderly who comes last.
    Personal {
        combat: Box<Combat>,
        officers: Vec<usize>,
        foe: usize,
    },
    /// A round of melee between an attacker and a defender.
    Fighting {
        units: [usize; 2],
        melee: Melee,
    },
    Ended(Outcome),
}

/// A skirmish in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Skirmish {
    scenario: Fixed<Scenario>,
    /// How many of each kind of card are still to come.
    pub(crate) pile: Vec<u8>,
    /// The index in `Deck::cards` of the card in play.
    card: Option<usize>,
    /// How many cards have been turned.
    pub(crate) turned: u16,
    pub(crate) units: Vec<Unit>,
    pub(crate) officers: Vec<Officer>,
    pub(crate) contacts: Vec<Contact>,
    /// The steps left of the close combat that ends a movement card, last first. `None` outside it.
    agenda: Option<Vec<Task>>,
    pub(crate) phase: Phase,
}

impl Skirmish {
    /// Checks the scenario and sets out its units.
    pub fn new(scenario: Scenario) -> Result<Self, SetupError> {
        scenario.check()?;
        let units = scenario.troops.iter().map(|troop| Unit {
            team: troop.team,
            at: troop.at,
            figures: troop.figures,
            fled: 0,
            jammed: false,
            morale: GameMorale::of(&scenario.condition(troop)),
            hit: false,
            ready: false,
            last_given_cover: Cover::None,
            committed: 0,
        });

        let officers = scenario
            .troops
            .iter()
            .enumerate()
            .flat_map(|(unit, troop)| {
                let officers = troop.officers.iter().enumerate();
                officers.map(move |(place, fighter)| Officer {
                    unit,
                    place,
                    hurt: fighter.hurt,
                    mounted: fighter.mounted,
                    gone: None,
                })
            });

        Ok(Self {
            pile: scenario.deck.cards.iter().map(|card| card.count).collect(),
            card: None,
            turned: 0,
            units: units.collect(),
            officers: officers.collect(),
            contacts: Vec::new(),
            agenda: None,
            phase: Phase::TurningCard,
            scenario: Fixed::new(scenario),
        })
    }

    /// The scenario that the game began with.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The figures that a side has lost, including those who fled.
    pub fn losses(&self, team: Team) -> u32 {
        let units = self
            .units
            .iter()
            .zip(&self.scenario.troops)
            .filter(|(unit, _)| unit.team == team);
        units
            .map(|(unit, troop)| u32::from(troop.figures - unit.figures))
            .sum()
    }

    /// A unit as the scenario describes it.
    pub(crate) fn unit_setup(&self, unit: usize) -> &UnitSetup {
        &self.scenario.troops[unit]
    }

    /// The part of one of the armoury's tables that applies to a unit, as its morale now stands.
    fn modifiers_from(&self, table: CombatModifiers, unit: usize) -> CombatModifiers {
        if !self.scenario.morale {
            return CombatModifiers::default();
        }
        let at_start = self.scenario.condition(self.unit_setup(unit));
        let condition = self.units[unit].morale.applied_to(&at_start);
        self.scenario
            .snapshot
            .rules
            .combat_modifiers(table, &condition)
    }

    /// What a unit's experience and morale add to its fire.
    pub(crate) fn firing_modifiers(&self, unit: usize) -> CombatModifiers {
        self.modifiers_from(self.scenario.armoury().firing, unit)
    }

    /// What a unit's experience and morale count for in a melee.
    pub(crate) fn melee_modifiers(&self, unit: usize) -> CombatModifiers {
        self.modifiers_from(self.scenario.armoury().melee, unit)
    }

    /// The round of melee that so many figures of an attacker and a defender would fight.
    pub(crate) fn melee(&self, units: [usize; 2], figures: [u8; 2]) -> Melee {
        let sides = [0, 1].map(|side| (figures[side], self.unit_setup(units[side]).kind));
        Melee::with_armoury(self.scenario.armoury(), sides)
            .between(units.map(|unit| self.melee_modifiers(unit)))
    }

    /// The card last turned.
    pub(crate) fn card(&self) -> Option<&Card> {
        self.scenario.deck.cards.get(self.card?)
    }

    /// Turns the card at position `drawn` in the pile, counting from 1.
    fn turn_card(&mut self, drawn: Total, report: &mut impl FnMut(Event)) {
        let mut cards = self
            .pile
            .iter()
            .enumerate()
            .flat_map(|(card, &left)| std::iter::repeat_n(card, left.into()));
        let card = cards.nth(usize::from(drawn.0) - 1).unwrap_or(0);
        self.card = Some(card);
        self.turned += 1;
        self.pile[card] -= 1;

        let deck = &self.scenario.deck;
        let is_pile_empty = self.pile.iter().all(|&left| left == 0);
        if deck.cards[card].order == Order::Shuffle || is_pile_empty {
            self.pile = deck.cards.iter().map(|card| card.count).collect();
        }

        for unit in 0..self.units.len() {
            self.units[unit].ready = self.can_act(unit);
        }
        report(Event::CardTurned {
            card,
            number: self.turned,
            anyone: self.units.iter().any(|unit| unit.ready),
        });
        self.advance_phase(report);
    }

    /// Moves to the next phase once an action is over: the end of the game, another order, close
    /// combat or the next card.
    fn advance_phase(&mut self, report: &mut impl FnMut(Event)) {
        self.contacts.retain(|contact| {
            contact
                .units
                .iter()
                .all(|&unit| self.units[unit].figures > 0)
        });
        for unit in 0..self.units.len() {
            self.units[unit].ready = self.units[unit].ready && self.can_act(unit);
        }

        let is_beaten =
            Team::BOTH.map(|team| self.losses(team) >= self.scenario.breaking_point(team));
        self.phase = match is_beaten {
            [true, true] => Phase::Ended(Outcome::Drawn),
            [true, false] => Phase::Ended(Outcome::Won(Team::Second)),
            [false, true] => Phase::Ended(Outcome::Won(Team::First)),
            _ if self.units.iter().any(|unit| unit.ready) => Phase::Ordering,
            _ => self
                .next_close_combat(report)
                .unwrap_or_else(|| self.end_of_card()),
        };
    }

    fn end_of_card(&self) -> Phase {
        let victory = self.scenario.victory;
        if self.turned < victory.card_limit {
            Phase::TurningCard
        } else {
            Phase::Ended(victory.holds_out.map_or(Outcome::Drawn, Outcome::Won))
        }
    }

    fn lose_figures(&mut self, unit: usize, figures: u8, report: &mut impl FnMut(Event)) {
        let state = &mut self.units[unit];
        let lost = figures.min(state.figures);
        state.figures -= lost;
        state.hit |= lost > 0;
        if lost > 0 {
            report(Event::Lost {
                unit,
                lost,
                left: state.figures,
            });
        }
    }

    /// Applies the result of the volley, melee or personal combat in progress, and moves on. It
    /// does nothing if that has not yet ended.
    fn conclude_fight(&mut self, report: &mut impl FnMut(Event)) {
        match std::mem::replace(&mut self.phase, Phase::TurningCard) {
            Phase::Firing { target, volley, .. } if let Need::Ended(casualties) = volley.need() => {
                self.lose_figures(target, casualties, report);
            }
            Phase::Fighting { units, melee } if let Need::Ended(lost) = melee.need() => {
                self.end_round(units, melee.figures, lost, report);
            }
            Phase::Personal {
                combat, officers, ..
            } if matches!(combat.need(), Need::Ended(_)) => {
                self.end_personal_combat(&combat, &officers);
            }
            unfinished => return self.phase = unfinished,
        }
        self.advance_phase(report);
    }
}

impl Game for Skirmish {
    type Choice = Choice;
    type Event = Event;
    type Outcome = Outcome;

    fn need(&self) -> Need<Outcome> {
        /// The need of a volley, melee or personal combat, as the skirmish's own.
        fn inner_need<T>(need: Need<T>) -> Need<Outcome> {
            if let Need::Throw(dice) = need {
                Need::Throw(dice)
            } else {
                Need::Choice
            }
        }

        match &self.phase {
            Phase::TurningCard => Need::Throw(Dice::new(
                1,
                Die::Card(self.pile.iter().copied().map(u16::from).sum()),
            )),
            Phase::Ordering | Phase::Moving { .. } => Need::Choice,
            Phase::Testing { .. } => Need::Throw(Dice::TWO_D6),
            Phase::ThrowingForMove(unit) => Need::Throw(
                self.scenario
                    .armoury()
                    .troop_dice(self.unit_setup(*unit).kind)
                    .moves,
            ),
            Phase::Clearing(unit) => {
                Need::Throw(self.weapon_rule(*unit).map_or(Dice::D6, |arm| arm.dice))
            }
            Phase::Firing { volley, .. } => inner_need(volley.need()),
            Phase::Personal { combat, .. } => inner_need(combat.need()),
            Phase::Fighting { melee, .. } => inner_need(melee.need()),
            Phase::Ended(outcome) => Need::Ended(*outcome),
        }
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        self.need().check(total)?;
        match &mut self.phase {
            Phase::TurningCard => self.turn_card(total, report),
            &mut Phase::Testing { unit, call, then } => {
                self.take_test(unit, call, then, total, report)
            }
            &mut Phase::ThrowingForMove(unit) => {
                self.phase = Phase::Moving {
                    unit,
                    inches: Inches(total.0),
                };
                report(Event::ThrewForMove { unit, total });
            }
            &mut Phase::Clearing(unit) => {
                let cleared = self
                    .weapon_rule(unit)
                    .and_then(|arm| arm.clears_from)
                    .is_some_and(|from| total >= from);
                self.units[unit].jammed = !cleared;
                report(Event::Clearing {
                    unit,
                    total,
                    cleared,
                });
                self.advance_phase(report);
            }
            &mut Phase::Firing {
                unit,
                ref mut volley,
                ..
            } => {
                volley.throw(total, &mut |firing| {
                    self.units[unit].jammed = matches!(firing, super::Firing::Jammed(_));
                    report(Event::Firing { unit, firing });
                })?;
                self.conclude_fight(report);
            }
            &mut Phase::Fighting {
                units,
                ref mut melee,
            } => {
                melee.throw(total, &mut |pairing| {
                    report(Event::Paired { units, pairing })
                })?;
                self.conclude_fight(report);
            }
            Phase::Personal { .. } => self
                .answer_personal_combat(report, |combat, mut report| {
                    combat.throw(total, &mut report)
                })?,
            Phase::Ordering | Phase::Moving { .. } | Phase::Ended(_) => {
                return Err(Refused::OutOfTurn);
            }
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        match (&self.phase, choice) {
            (Phase::Ordering, _) => self.give_order(choice, report),
            (&Phase::Moving { unit, inches }, _) => self.finish_move(unit, inches, choice, report),
            (Phase::Personal { .. }, Choice::Personal(choice)) => self
                .answer_personal_combat(report, |combat, mut report| {
                    combat.choose(choice, &mut report)
                }),
            _ => Err(Refused::OutOfTurn),
        }
    }
}
