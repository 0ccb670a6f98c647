//! Checks a skirmish that was read from a file against its scenario.

use super::close_combat::Task;
use super::{Choice, Event, Phase, Skirmish};
use crate::rules::{Soundness, all_below};

impl Soundness for Skirmish {
    fn is_sound(&self) -> bool {
        let Ok(start) = Self::new(self.scenario().clone()) else {
            return false;
        };

        self.has_the_troops_of(&start)
            && self.pile.len() == start.pile.len()
            && self.pile.iter().any(|&left| left > 0)
            && all_below(&self.card, self.pile.len())
            && self.turned <= self.scenario.victory.card_limit
            && self
                .contacts
                .iter()
                .all(|contact| self.has_units(&contact.units))
            && self
                .agenda
                .iter()
                .flatten()
                .all(|task| self.is_task_sound(task))
            && self.is_phase_sound()
    }

    fn could_report(&self, event: &Event) -> bool {
        match event {
            Event::CardTurned { card, .. } => *card < self.pile.len(),
            Event::Tested { unit, .. }
            | Event::Fled { unit, .. }
            | Event::ThrewForMove { unit, .. }
            | Event::Moved { unit, .. }
            | Event::Firing { unit, .. }
            | Event::Clearing { unit, .. }
            | Event::Lost { unit, .. } => self.has_units(&[*unit]),
            Event::Charged { unit, target, .. } | Event::Aimed { unit, target, .. } => {
                self.has_units(&[*unit, *target])
            }
            Event::Engaged { units, .. } | Event::Paired { units, .. } => self.has_units(units),
            Event::Personal {
                setup,
                officers,
                event,
            } => {
                all_below(officers, self.officers.len())
                    && event.names_only_the_first(setup.fighters.len())
            }
        }
    }
}

impl Skirmish {
    fn has_units(&self, units: &[usize]) -> bool {
        all_below(units, self.units.len())
    }

    /// Whether it has the units and officers that it started with, and no unit has grown.
    fn has_the_troops_of(&self, start: &Self) -> bool {
        let posts = |game: &Self| -> Vec<(usize, usize)> {
            let officers = game.officers.iter();
            officers
                .map(|officer| (officer.unit, officer.place))
                .collect()
        };
        let no_unit_has_grown = self.units.iter().zip(&start.units).all(|(now, then)| {
            let accounted_for = u16::from(now.figures) + u16::from(now.fled);
            now.team == then.team && accounted_for <= then.figures.into()
        });

        self.units.len() == start.units.len() && no_unit_has_grown && posts(self) == posts(start)
    }

    fn is_task_sound(&self, task: &Task) -> bool {
        match *task {
            Task::DefensiveFire(units, _) | Task::Round(units) => self.has_units(&units),
            Task::Personal { officer, foe, .. } => {
                officer < self.officers.len() && self.has_units(&[foe])
            }
            Task::MoraleTest(unit) => self.has_units(&[unit]),
        }
    }

    fn is_order_sound(&self, order: Choice) -> bool {
        match order {
            Choice::Fire { unit, target, .. } => self.has_units(&[unit, target]),
            Choice::Clear(unit)
            | Choice::Recover(unit)
            | Choice::Advance(unit)
            | Choice::Charge { target: unit, .. } => self.has_units(&[unit]),
            Choice::MoveTo(_) | Choice::Halt | Choice::EndCard | Choice::Personal(_) => true,
        }
    }

    fn is_phase_sound(&self) -> bool {
        match &self.phase {
            Phase::TurningCard | Phase::Ordering | Phase::Ended(_) => true,
            Phase::Testing { unit, then, .. } => {
                self.has_units(&[*unit]) && then.is_none_or(|order| self.is_order_sound(order))
            }
            Phase::ThrowingForMove(unit) | Phase::Moving { unit, .. } | Phase::Clearing(unit) => {
                self.has_units(&[*unit])
            }
            Phase::Firing { unit, target, .. } => self.has_units(&[*unit, *target]),
            Phase::Fighting { units, melee } => self.has_units(units) && melee.is_sound(),
            Phase::Personal {
                combat,
                officers,
                foe,
            } => {
                combat.has_a_sound_position()
                    && combat.setup().table == self.scenario.snapshot.rules.personal
                    && (1..=combat.standing.len()).contains(&officers.len())
                    && all_below(officers, self.officers.len())
                    && self.has_units(&[*foe])
            }
        }
    }
}
