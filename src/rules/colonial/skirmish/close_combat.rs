//! The close combat at the end of each movement card of a colonial skirmish. Charged units fire,
//! officers fight their personal combats, each melee has one round, and units that were hit test
//! their morale. These are listed as `Task`s on an agenda, and played one at a time.

use serde::{Deserialize, Serialize};

use super::{Contact, Event, Phase, Shot, Skirmish};
use crate::rules::colonial::{Cover, Order};
use crate::rules::experience::{Purpose, TestRequest};
use crate::rules::personal::{self, Combat, Ending, Fighter};
use crate::rules::{CombatModifiers, Inches, Refused};

/// One step of close combat. A pair of units is the attacker and then the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Task {
    /// The defender fires at an attacker who charged this far.
    DefensiveFire([usize; 2], Inches),
    /// An officer fights men of the enemy unit `foe`.
    Personal {
        officer: usize,
        foe: usize,
        charging: bool,
    },
    /// A round of melee.
    Round([usize; 2]),
    /// This unit tests its morale, if it has been hit and is still in a melee.
    #[serde(rename = "Steady")]
    MoraleTest(usize),
}

impl Skirmish {
    /// Starts the next step of close combat. `None` if there is no more on this card.
    pub(super) fn next_close_combat(&mut self, report: &mut impl FnMut(Event)) -> Option<Phase> {
        if self.card()?.order != Order::Move {
            return None;
        }

        let mut agenda = self.agenda.take().unwrap_or_else(|| self.draw_up_agenda());
        while let Some(task) = agenda.pop() {
            if let Some(phase) = self.begin_task(task, &agenda, report) {
                self.agenda = Some(agenda);
                return Some(phase);
            }
        }
        None
    }

    /// Lists the tasks of this card, last first. Only the first charge on a unit draws its fire
    /// and sets its officers fighting.
    fn draw_up_agenda(&mut self) -> Vec<Task> {
        let mut fire = Vec::new();
        let mut personal = Vec::new();
        for (index, contact) in self.contacts.iter().enumerate() {
            let Contact {
                units: [attacker, defender],
                charge: Some(inches),
            } = *contact
            else {
                continue;
            };

            let is_first_charge = !self.contacts[..index]
                .iter()
                .any(|earlier| earlier.units.contains(&defender));
            if is_first_charge {
                fire.push(Task::DefensiveFire(contact.units, inches));
            }
            for (officer, state) in self.officers.iter().enumerate() {
                if state.unit == attacker {
                    personal.push(Task::Personal {
                        officer,
                        foe: defender,
                        charging: true,
                    });
                } else if state.unit == defender && is_first_charge {
                    personal.push(Task::Personal {
                        officer,
                        foe: attacker,
                        charging: false,
                    });
                }
            }
        }

        for contact in &mut self.contacts {
            contact.charge = None;
        }
        for unit in &mut self.units {
            unit.committed = 0;
        }

        let rounds = self
            .contacts
            .iter()
            .map(|contact| Task::Round(contact.units));
        let tests = (0..self.units.len())
            .filter(|&unit| self.scenario.morale && self.is_engaged(unit))
            .map(Task::MoraleTest);
        fire.into_iter()
            .chain(personal)
            .chain(rounds)
            .chain(tests)
            .rev()
            .collect()
    }

    fn both_have_figures(&self, units: [usize; 2]) -> bool {
        units.iter().all(|&unit| self.units[unit].figures > 0)
    }

    /// The phase that plays a task. `None` if earlier tasks have left nothing to do in it.
    fn begin_task(
        &self,
        task: Task,
        later: &[Task],
        report: &mut impl FnMut(Event),
    ) -> Option<Phase> {
        match task {
            Task::DefensiveFire(units, charge) => self.begin_defensive_fire(units, charge, report),
            Task::Personal {
                officer,
                foe,
                charging,
            } => {
                let state = self.officers[officer];
                let can_fight = self.both_have_figures([state.unit, foe]) && state.gone.is_none();
                can_fight.then(|| self.begin_personal_combat(officer, foe, charging))
            }
            Task::Round(units) => self.begin_round(units, later, report),
            Task::MoraleTest(unit) => {
                let call = TestRequest {
                    purpose: Purpose::Morale,
                    under_fire: true,
                    modifier: 0,
                };
                let must_test = self.units[unit].hit && self.is_engaged(unit);
                must_test.then_some(Phase::Testing {
                    unit,
                    call,
                    then: None,
                })
            }
        }
    }

    /// The longer the charge, the shorter the range at which the defender fires.
    fn begin_defensive_fire(
        &self,
        units: [usize; 2],
        charge: Inches,
        report: &mut impl FnMut(Event),
    ) -> Option<Phase> {
        let [attacker, defender] = units;
        let range = Inches(
            self.scenario
                .armoury()
                .defensive_range
                .0
                .saturating_sub(charge.0),
        );
        let can_fire = !self.units[defender].jammed && range <= self.weapon_rule(defender)?.reach();
        if !can_fire || !self.both_have_figures(units) {
            return None;
        }

        let shot = Shot {
            range,
            cover: Cover::None,
        };
        let is_defensive = true;
        self.open_fire(defender, attacker, shot, is_defensive, report)
    }

    /// A unit that is fighting several enemies shares its figures between this round and its
    /// `later` ones.
    fn begin_round(
        &self,
        units: [usize; 2],
        later: &[Task],
        report: &mut impl FnMut(Event),
    ) -> Option<Phase> {
        let figures = units.map(|unit| {
            let is_its_round = |task: &&Task| match task {
                Task::Round(pair) => pair.contains(&unit) && self.both_have_figures(*pair),
                _ => false,
            };
            let rounds_left = later.iter().filter(is_its_round).count() as u8 + 1;
            let state = &self.units[unit];
            state
                .figures
                .saturating_sub(state.committed)
                .div_ceil(rounds_left)
        });
        if figures.contains(&0) {
            return None;
        }

        report(Event::Engaged {
            units,
            figures,
            modifiers: units.map(|unit| self.melee_modifiers(unit)),
        });
        Some(Phase::Fighting {
            units,
            melee: self.melee(units, figures),
        })
    }

    /// Applies the losses of a round, in which each unit fought with so many `figures`.
    pub(super) fn end_round(
        &mut self,
        units: [usize; 2],
        figures: [u8; 2],
        lost: [u8; 2],
        report: &mut impl FnMut(Event),
    ) {
        for side in [0, 1] {
            self.units[units[side]].committed += figures[side] - lost[side];
            self.lose_figures(units[side], lost[side], report);
        }
    }

    /// Sets up an officer's personal combat. His unit's other officers and an orderly are at hand
    /// to rescue him, and every firearm is loaded.
    fn begin_personal_combat(&self, officer: usize, foe: usize, charging: bool) -> Phase {
        let unit = self.officers[officer].unit;
        let is_at_hand = |&other: &usize| {
            other != officer
                && self.officers[other].unit == unit
                && self.officers[other].gone.is_none()
        };
        let mut officers = vec![officer];
        officers.extend((0..self.officers.len()).filter(is_at_hand));

        let fighters = officers.iter().map(|&officer| {
            let state = self.officers[officer];
            let fighter = self.unit_setup(unit).officers[state.place].clone();
            Fighter {
                hurt: state.hurt,
                mounted: state.mounted,
                charging,
                for_condition: if self.scenario.morale {
                    fighter.for_condition
                } else {
                    CombatModifiers::default()
                },
                ..fighter
            }
        });
        let combat = Combat::new_unchecked(personal::Setup {
            fighters: fighters.chain([Fighter::orderly()]).collect(),
            foe: self.unit_setup(foe).who.clone(),
            enemies: None,
            spears: self.scenario.spears,
            correspondent: self.scenario.correspondent,
            most_enemies: self.units[foe].figures,
            table: self.scenario.snapshot.rules.personal.clone(),
        });
        Phase::Personal {
            combat: Box::new(combat),
            officers,
            foe,
        }
    }

    /// Lets `answer` pass a throw or a choice to the personal combat in progress. The enemy unit
    /// loses a figure for each man that the officer fells.
    pub(super) fn answer_personal_combat(
        &mut self,
        report: &mut impl FnMut(Event),
        answer: impl FnOnce(&mut Combat, &mut dyn FnMut(personal::Event)) -> Result<(), Refused>,
    ) -> Result<(), Refused> {
        let Phase::Personal {
            combat,
            officers,
            foe,
        } = &mut self.phase
        else {
            return Err(Refused::OutOfTurn);
        };

        let setup = combat.shared_setup();
        let foe = *foe;
        let enemies_before = combat.enemies;
        answer(combat, &mut |event| {
            report(Event::Personal {
                setup: setup.clone(),
                officers: officers.clone(),
                event,
            })
        })?;

        let felled = enemies_before.saturating_sub(combat.enemies);
        self.lose_figures(foe, felled, report);
        self.conclude_fight(report);
        Ok(())
    }

    /// Copies each officer's wounds and fate from a finished combat.
    pub(super) fn end_personal_combat(&mut self, combat: &Combat, officers: &[usize]) {
        for (&officer, standing) in officers.iter().zip(&combat.standing) {
            let state = &mut self.officers[officer];
            state.hurt = standing.hurt;
            state.mounted = standing.mounted;
            state.gone = standing
                .ending
                .filter(|&ending| ending != Ending::Victorious);
        }
    }
}
