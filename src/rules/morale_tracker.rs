//! Keeps track of morale during a game that is played on the table under other rules. The umpire
//! calls for a unit's morale test, or pins or frees a unit, and this records where each unit's
//! morale stands. A pinned unit cannot act until it passes a test to recover. Units are named by
//! their index in `Setup::units`.

use serde::{Deserialize, Serialize};

use super::experience::{Condition, GameMorale, Purpose, RulesSnapshot, TestRequest, TestResult};
use super::{Faults, Fixed, Game, Need, Refused, SetupError, Soundness, Who};
use crate::dice::{Dice, Total};

pub const MAX_UNITS: usize = 300;

/// A unit that takes part in the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackedUnit {
    pub who: Who,
    /// The name of its side.
    pub side: String,
    /// Its experience and morale when the game began.
    pub condition: Condition,
}

/// The units of the game, and the rules that they test by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub name: String,
    pub units: Vec<TrackedUnit>,
    #[serde(rename = "backdrop")]
    pub snapshot: RulesSnapshot,
}

/// What the umpire does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Calls for this unit to take a morale test.
    Test(usize, TestRequest),
    /// Pins this unit (`true`) or frees it (`false`).
    Pin(usize, bool),
    End,
}

/// Something that happened to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// The unit took a morale test. `was` is its morale beforehand.
    Tested {
        unit: usize,
        call: TestRequest,
        was: GameMorale,
        test: TestResult,
    },
    /// The umpire pinned the unit (`true`) or freed it (`false`).
    Pinned(usize, bool),
}

/// The morale of every unit in a game in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoraleTracker {
    setup: Fixed<Setup>,
    /// Each unit's present morale.
    #[serde(rename = "spirits")]
    pub morale: Vec<GameMorale>,
    /// The unit and the test whose dice are awaited, if any.
    pub testing: Option<(usize, TestRequest)>,
    ended: bool,
}

impl MoraleTracker {
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        let mut faults = Faults::default();
        faults.require(
            (1..=MAX_UNITS).contains(&setup.units.len()),
            format_args!("it takes 1 to {MAX_UNITS} units"),
        );
        faults.require_distinct(setup.units.iter().take(MAX_UNITS).map(|unit| &unit.who));
        faults.finish()?;
        let morale = setup
            .units
            .iter()
            .map(|unit| GameMorale::of(&unit.condition))
            .collect();

        Ok(Self {
            setup: Fixed::new(setup),
            morale,
            testing: None,
            ended: false,
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Checks that the unit may take a test for this purpose.
    pub fn check_test(&self, unit: usize, purpose: Purpose) -> Result<(), Refused> {
        let morale = self.morale.get(unit).ok_or(Refused::OutOfTurn)?;
        let reason = match purpose {
            _ if morale.is_broken() => "it is broken, and takes no more tests",
            Purpose::Recover if !morale.pinned => "it is not pinned",
            Purpose::Recover | Purpose::Morale | Purpose::Shock(_) => return Ok(()),
            _ if morale.pinned => "it is pinned, and must recover first",
            _ => return Ok(()),
        };
        Err(Refused::Illegal(reason))
    }
}

impl Game for MoraleTracker {
    type Choice = Choice;
    type Event = Event;
    type Outcome = ();

    fn need(&self) -> Need<()> {
        match self.testing {
            _ if self.ended => Need::Ended(()),
            Some(_) => Need::Throw(Dice::TWO_D6),
            None => Need::Choice,
        }
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        self.need().check(total)?;
        let (unit, call) = self.testing.take().ok_or(Refused::OutOfTurn)?;
        let before = self.morale[unit];
        let test = self.setup.snapshot.test(
            &self.setup.units[unit].condition,
            &mut self.morale[unit],
            call,
            total,
        );

        if let Some(test) = test {
            report(Event::Tested {
                unit,
                call,
                was: before,
                test,
            });
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        match choice {
            _ if self.need() != Need::Choice => return Err(Refused::OutOfTurn),
            Choice::Test(unit, call) => {
                self.check_test(unit, call.purpose)?;
                self.testing = Some((unit, call));
            }
            Choice::Pin(unit, pinned) => {
                self.check_test(unit, Purpose::Morale)?;
                self.morale[unit].pinned = pinned;
                report(Event::Pinned(unit, pinned));
            }
            Choice::End => self.ended = true,
        }
        Ok(())
    }
}

impl Soundness for MoraleTracker {
    fn is_sound(&self) -> bool {
        let units = self.setup.units.len();

        Self::new(self.setup().clone()).is_ok()
            && self.morale.len() == units
            && self.testing.is_none_or(|(unit, _)| unit < units)
    }

    fn could_report(&self, event: &Event) -> bool {
        let (Event::Tested { unit, .. } | Event::Pinned(unit, _)) = *event;
        unit < self.morale.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_under_fire_pins_and_drains_until_the_unit_recovers() {
        let snapshot = RulesSnapshot::default();
        let units = vec![TrackedUnit {
            who: "Able".into(),
            side: String::new(),
            condition: snapshot.rules.new_unit_condition(),
        }];
        let mut game = MoraleTracker::new(Setup {
            name: String::new(),
            units,
            snapshot,
        })
        .unwrap();

        let mut test = |purpose, total| {
            game.choose(
                Choice::Test(
                    0,
                    TestRequest {
                        purpose,
                        under_fire: true,
                        modifier: 0,
                    },
                ),
                &mut drop,
            )?;
            game.throw(Total(total), &mut drop)
                .map(|()| (game.morale[0].pinned, game.morale[0].drain))
        };

        assert_eq!(test(Purpose::Fire, 8), Ok((true, 1)));
        assert_eq!(
            test(Purpose::Move, 2),
            Err(Refused::Illegal("it is pinned, and must recover first"))
        );
        assert_eq!(test(Purpose::Recover, 3), Ok((false, 1)));
    }
}
