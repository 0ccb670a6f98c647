//! Checks a battle that was read from a file against its setup.

use super::{Battle, Event, Order, Phase};
use crate::rules::{Soundness, all_below};

impl Soundness for Battle {
    fn is_sound(&self) -> bool {
        if !self.roster.is_sound(&self.rules, &self.commands) {
            return false;
        }

        let elements = self.roster.profiles.len();
        let mut foes = self.elements.iter().filter_map(|element| element.foe);
        let mut shots = self.volleys.iter().chain(&self.awaiting_answer);

        self.elements.len() == elements
            && (self.bound == 0 || self.deployed.len() == elements)
            && self.bound < u16::MAX
            && foes.all(|(foe, _)| usize::from(foe) < elements)
            && shots.all(|&(one, other)| self.has_elements(&[one, other]))
            && self.is_phase_sound()
    }

    fn could_report(&self, event: &Event) -> bool {
        match *event {
            Event::Bound { .. } | Event::Harassed { .. } => true,
            Event::Pips { team, command, .. } | Event::Demoralised { team, command } => {
                command < self.commands[team].len()
            }
            Event::ExchangedDice { team, commands, .. } => {
                all_below(&commands, self.commands[team].len())
            }
            Event::Moved {
                element,
                order,
                met,
                ..
            } => {
                let target = match order {
                    Order::Engage { target, .. } => target,
                    _ => element,
                };
                self.has_elements(&[element, target]) && self.has_elements(met.as_slice())
            }
            Event::Goaded { element, .. }
            | Event::TurnedToFace { element }
            | Event::FollowedUp { element }
            | Event::FlankerRecoiled { element }
            | Event::Lost { element, .. }
            | Event::Steadied { element } => self.has_elements(&[element]),
            Event::Fought { elements, .. } => self.has_elements(&elements),
            Event::Recoiled {
                element, through, ..
            } => self.has_elements(&[element]) && self.has_elements(through.as_slice()),
            Event::Trampled { element, by } => self.has_elements(&[element, by]),
        }
    }
}

impl Battle {
    fn has_elements(&self, elements: &[usize]) -> bool {
        all_below(elements, self.elements.len())
    }

    fn is_phase_sound(&self) -> bool {
        match &self.phase {
            Phase::Deploying | Phase::Ordering | Phase::Ended(_) => true,
            Phase::Pips(command) => *command < self.commands[self.active].len(),
            Phase::AnsweringFire { targets, by } => {
                !targets.is_empty() && self.has_elements(targets) && self.has_elements(&[*by])
            }
            Phase::Fighting { elements, .. } => self.has_elements(elements),
            Phase::Pursuing { element, .. } => self.has_elements(&[*element]),
        }
    }
}
