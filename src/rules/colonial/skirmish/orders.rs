//! The orders that a side gives on its card in a colonial skirmish: to fire, clear a jam, recover
//! or move. An order is checked, may need a morale test, and is then obeyed. Units are named by
//! their index in the scenario.

use super::{Choice, Contact, Event, Phase, Shot, Skirmish};
use crate::dice::Total;
use crate::rules::colonial::{Cover, Order, Volley};
use crate::rules::experience::{Purpose, TestRequest};
use crate::rules::{Inches, Refused};

impl Skirmish {
    /// Checks that an order may be given now, and returns the unit that it is for.
    pub(crate) fn check_order(&self, choice: Choice) -> Result<usize, Refused> {
        let (Choice::Fire { unit, .. }
        | Choice::Clear(unit)
        | Choice::Recover(unit)
        | Choice::Advance(unit)) = choice
        else {
            return Err(Refused::OutOfTurn);
        };
        let (Some(state), Some(card), Phase::Ordering) =
            (self.units.get(unit), self.card(), &self.phase)
        else {
            return Err(Refused::OutOfTurn);
        };

        let reason = match choice {
            _ if state.team != card.team => "this is not its side’s card",
            _ if self.is_engaged(unit) => "it is in a melee",
            _ if !state.ready => "it has nothing more to do on this card",

            Choice::Recover(_) if state.morale.pinned => return Ok(unit),
            Choice::Recover(_) => "it is not pinned",
            _ if state.morale.pinned => "it is pinned, and must recover first",

            Choice::Advance(_) if card.order == Order::Move => return Ok(unit),
            Choice::Advance(_) => "this is not a movement card",
            _ if card.order == Order::Move => "this is not a fire card",

            Choice::Clear(_) if !state.jammed => "it is not jammed",
            Choice::Fire { .. } if state.jammed => "it is jammed",
            Choice::Fire {
                measured: Some(_), ..
            } if self.is_drawn() => "the range is measured on the drawn table",
            Choice::Fire { target, .. } if !self.targets_of(unit).any(|enemy| enemy == target) => {
                "it can fire only on an enemy in range and not in a melee"
            }
            _ => return Ok(unit),
        };
        Err(Refused::Illegal(reason))
    }

    /// Takes an order from the side whose card it is, or ends its card.
    pub(super) fn give_order(
        &mut self,
        choice: Choice,
        report: &mut impl FnMut(Event),
    ) -> Result<(), Refused> {
        if choice == Choice::EndCard {
            for unit in &mut self.units {
                unit.ready = false;
            }
            self.advance_phase(report);
            return Ok(());
        }

        let unit = self.check_order(choice)?;
        self.units[unit].ready = false;
        match self.test_before(unit, choice) {
            Some(call) => {
                self.phase = Phase::Testing {
                    unit,
                    call,
                    then: Some(choice),
                }
            }
            None => self.obey(choice, report),
        }
        Ok(())
    }

    /// The morale test that the unit must pass before it obeys this order, if any.
    pub(crate) fn test_before(&self, unit: usize, choice: Choice) -> Option<TestRequest> {
        let state = &self.units[unit];
        let is_in_cover = || {
            self.enemies_of(unit)
                .any(|enemy| self.shot(enemy, unit).cover != Cover::None)
        };

        let purpose = match choice {
            Choice::Recover(_) => Purpose::Recover,
            _ if !(self.scenario.morale && state.hit) => return None,
            Choice::Advance(_) if state.team == self.scenario.attacker => Purpose::Attack,
            Choice::Advance(_) if is_in_cover() => Purpose::LeaveCover,
            Choice::Advance(_) => Purpose::Move,
            _ => Purpose::Fire,
        };
        Some(TestRequest {
            purpose,
            under_fire: state.hit,
            modifier: 0,
        })
    }

    /// Settles a morale test. A unit that passes obeys its `order`, and one that breaks flees.
    pub(super) fn take_test(
        &mut self,
        unit: usize,
        call: TestRequest,
        order: Option<Choice>,
        total: Total,
        report: &mut impl FnMut(Event),
    ) {
        let condition = self.scenario.condition(self.unit_setup(unit));
        let before = self.units[unit].morale;
        let result =
            self.scenario
                .snapshot
                .test(&condition, &mut self.units[unit].morale, call, total);
        if let Some(test) = result {
            report(Event::Tested {
                unit,
                call,
                was: before,
                test,
            });
            if self.scenario.snapshot.costs_a_casualty(&test) {
                self.lose_figures(unit, 1, report);
            }
        }

        let state = &mut self.units[unit];
        state.hit = false;
        if state.morale.is_broken() && state.figures > 0 {
            state.fled = std::mem::take(&mut state.figures);
            report(Event::Fled {
                unit,
                figures: state.fled,
            });
        }

        let passed = result.is_some_and(|test| test.grade().passed());
        match order {
            Some(order) if passed => self.obey(order, report),
            _ => self.advance_phase(report),
        }
    }

    /// Starts on an order that has been checked, and has passed any test.
    fn obey(&mut self, choice: Choice, report: &mut impl FnMut(Event)) {
        let phase = match choice {
            Choice::Advance(unit) => Some(Phase::ThrowingForMove(unit)),
            Choice::Clear(unit) => Some(Phase::Clearing(unit)),
            Choice::Fire {
                unit,
                target,
                measured,
            } => {
                if let Some(shot) = measured {
                    self.note_measured_shot(unit, target, shot);
                }
                let shot = measured.unwrap_or_else(|| self.shot(unit, target));
                let is_defensive = false;
                self.open_fire(unit, target, shot, is_defensive, report)
            }
            _ => None,
        };

        match phase {
            Some(phase) => self.phase = phase,
            None => self.advance_phase(report),
        }
    }

    /// Updates the program's rough picture of a real table from a shot that was measured on it.
    /// The attacking side is taken to be the one that has moved.
    fn note_measured_shot(&mut self, unit: usize, target: usize, shot: Shot) {
        self.units[target].last_given_cover = shot.cover;
        if self.units[unit].team == self.scenario.attacker {
            self.match_measurement(unit, target, shot.range);
        } else {
            self.match_measurement(target, unit, shot.range);
        }
    }

    /// The volley that the unit would fire. `None` if it has no weapon.
    pub(crate) fn volley(&self, unit: usize, shot: Shot) -> Option<Volley> {
        let weapon = self.unit_setup(unit).weapon?;
        let volley = Volley::with_armoury(
            self.scenario.armoury(),
            weapon,
            self.units[unit].figures,
            shot.range,
            shot.cover,
        );
        Some(volley.reaching_further(self.firing_modifiers(unit).total() as i16))
    }

    /// Reports that the unit is firing, and returns the phase that plays the volley.
    pub(super) fn open_fire(
        &self,
        unit: usize,
        target: usize,
        shot: Shot,
        defensive: bool,
        report: &mut impl FnMut(Event),
    ) -> Option<Phase> {
        let volley = self.volley(unit, shot)?;
        report(Event::Aimed {
            unit,
            target,
            shot,
            defensive,
            modifiers: self.firing_modifiers(unit),
        });
        Some(Phase::Firing {
            unit,
            target,
            volley,
        })
    }

    /// Halts, moves or charges with a unit that has thrown so many `inches` for its move.
    pub(super) fn finish_move(
        &mut self,
        unit: usize,
        inches: Inches,
        choice: Choice,
        report: &mut impl FnMut(Event),
    ) -> Result<(), Refused> {
        let from = self.units[unit].at;
        match choice {
            Choice::Halt => {}
            Choice::MoveTo(to) => {
                self.check_move(unit, inches, to)?;
                self.units[unit].at = to;
                self.units[unit].last_given_cover = Cover::None;
                report(Event::Moved { unit, from, to });
            }
            Choice::Charge { target, measured } => {
                let length = self.move_into_contact(unit, inches, target, measured)?;
                self.contacts.push(Contact {
                    units: [unit, target],
                    charge: Some(length),
                });
                report(Event::Charged {
                    unit,
                    target,
                    from,
                    inches: length,
                });
            }
            _ => return Err(Refused::OutOfTurn),
        }

        self.advance_phase(report);
        Ok(())
    }

    /// Moves a charging unit up to its target, and returns the length of the charge.
    fn move_into_contact(
        &mut self,
        unit: usize,
        inches: Inches,
        target: usize,
        measured: Option<Inches>,
    ) -> Result<Inches, Refused> {
        if !self.enemies_of(unit).any(|enemy| enemy == target) {
            return Err(Refused::Illegal("it can charge only the enemy"));
        }

        match measured {
            Some(_) if self.is_drawn() => Err(Refused::Illegal(
                "the charge is measured on the drawn table",
            )),
            Some(length) if length > inches => {
                Err(Refused::Illegal("its throw does not reach them"))
            }
            Some(length) => {
                self.match_measurement(unit, target, Inches(0));
                Ok(length)
            }
            None => {
                let from = self.units[unit].at;
                let to = self.contact_spot(unit, inches, target)?;
                self.units[unit].at = to;
                Ok(Inches(from.inches().distance(to.inches()).round() as u16))
            }
        }
    }
}
