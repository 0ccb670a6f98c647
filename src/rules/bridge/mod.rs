//! The bridge game: a dash under fire to light the fuse of a demolition charge and get clear.
//!
//! A runner has an EDNA (Ever Decreasing Number Allocation), which is both the inches that he runs
//! in a turn and the life that he has left. He throws a D10 each turn, and high throws wear his
//! EDNA down. [`Step`] lists what he must do.
//!
//! ```
//! use adjutant::rules::bridge::{Bridge, Ending, Setup};
//! use adjutant::rules::{NoChoices, exact_odds};
//!
//! let odds = exact_odds(Bridge::new(Setup::default())?, &NoChoices)?;
//! assert!((odds.chance(&Ending::Hero) - 0.306950).abs() < 1e-6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod setup;
#[cfg(test)]
mod tests;

pub(crate) use setup::{BridgeRules, DISTANCES, MAX_RUNNERS, WIDEST_BLAST};
pub use setup::{Order, Runner, Setup};

use serde::{Deserialize, Serialize};

use super::{Fixed, Game, Inches, Need, NoChoice, Refused, SetupError};
use crate::dice::{Dice, Total};
use crate::rules::Soundness;

const WOUNDING_THROW: Total = Total(10);

/// The five steps that a runner goes through, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    /// Running for the objective.
    Dash,
    /// Picking up the dead sergeant's cigar to light the fuse with, which takes an odd throw.
    Cigar,
    /// Lighting the fuse, which takes a throw of his EDNA or less.
    Fuse,
    /// Running from the blast.
    Escape,
    /// Waiting to see whether the charge explodes. If not, he goes back for the cigar.
    Blast,
}

/// How the game ended.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, Serialize, Deserialize,
)]
pub enum Ending {
    /// The charge exploded, and the man who lit it is alive.
    Hero,
    /// The charge exploded, and the man who lit it is dead.
    Posthumous,
    /// Every runner is dead, and the objective still stands.
    Failed,
}

/// One runner's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The EDNA that he has left. It is 0 once he is dead.
    pub edna: u8,
    /// His distance from the start line. It is 0 for a dead man with no step left; [`Event::Fell`]
    /// says where he fell.
    pub at: Inches,
    /// His next step, if he has one.
    pub step: Option<Step>,
}

/// Something that happened to a runner, who is named by his index in [`Setup::runners`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum Event {
    /// He threw the die. `was` and `now` are his progress before and after. He is `wounded` by a
    /// 10, except when throwing for the blast.
    #[non_exhaustive]
    Threw {
        runner: usize,
        total: Total,
        was: Run,
        now: Run,
        wounded: bool,
    },
    /// He died, at this distance from the start line.
    #[non_exhaustive]
    Fell { runner: usize, at: Inches },
    /// His fuse blew the charge.
    #[non_exhaustive]
    Blew { runner: usize, total: Total },
}

/// A game in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bridge {
    setup: Fixed<Setup>,
    runs: Vec<Run>,
    turn: usize,
    ending: Option<Ending>,
}

impl Bridge {
    /// Puts the runners on the start line.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let start = |runner: &Runner| Run {
            edna: runner.edna.get(),
            at: Inches(0),
            step: Some(Step::Dash),
        };
        Ok(Self {
            runs: setup.runners.iter().map(start).collect(),
            setup: Fixed::new(setup),
            turn: 0,
            ending: None,
        })
    }

    /// The setup that the game began with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Each runner's progress.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The index of the runner who throws next.
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// Whether a runner would survive the blast. On a short course a man who flees may run on past
    /// the start line, and those who have not left the line are in cover.
    pub(crate) fn is_clear(&self, run: Run) -> bool {
        let from_charge = match run.step {
            Some(Step::Blast) => run.edna.into(),
            Some(Step::Dash) if run.at.0 == 0 => return true,
            _ => self.setup.distance.0.abs_diff(run.at.0),
        };
        from_charge >= self.setup.numbers.clear.0
    }

    /// A runner's progress after throwing `total` at this step, unless the throw explodes the
    /// charge.
    fn run_after(&self, run: Run, step: Step, total: Total) -> Run {
        let edna_lost = match step {
            // A running man loses whatever he throws over his EDNA.
            Step::Dash | Step::Escape => (total.0 as u8).saturating_sub(run.edna),
            Step::Cigar | Step::Fuse => u8::from(total == WOUNDING_THROW),
            Step::Blast => 0,
        };
        let edna = run.edna.saturating_sub(edna_lost);

        let charge = self.setup.distance;
        let stride = u16::from(edna);
        let lights_fuse = total != WOUNDING_THROW && total.0 <= edna.into();
        let (at, next) = match step {
            Step::Dash if run.at.0 + stride < charge.0 => (Inches(run.at.0 + stride), Step::Dash),
            Step::Dash | Step::Blast => (charge, Step::Cigar),
            Step::Cigar if total.0.is_multiple_of(2) => (charge, Step::Cigar),
            Step::Fuse if lights_fuse => (charge, Step::Escape),
            Step::Cigar | Step::Fuse => (charge, Step::Fuse),
            Step::Escape => (Inches(charge.0.saturating_sub(stride)), Step::Blast),
        };

        // A dead man has no next step, except that a lit fuse burns on without him.
        Run {
            edna,
            at,
            step: (edna > 0 || next == Step::Blast).then_some(next),
        }
    }

    /// Sets off the charge, which kills every runner who is not clear and ends the game.
    fn explode(&mut self, total: Total, report: &mut impl FnMut(Event)) {
        report(Event::Blew {
            runner: self.turn,
            total,
        });

        for runner in 0..self.runs.len() {
            let run = self.runs[runner];
            if run.edna > 0 && !self.is_clear(run) {
                report(Event::Fell { runner, at: run.at });
                self.runs[runner].edna = 0;
            }
        }

        self.ending = Some(if self.runs[self.turn].edna > 0 {
            Ending::Hero
        } else {
            Ending::Posthumous
        });
    }

    /// Finds who throws next: the next runner in a race, and in a relay the same one while he
    /// lasts.
    fn pass_the_turn(&mut self) {
        let from = self.turn + usize::from(self.setup.order == Order::Race);
        let mut turns = (from..from + self.runs.len()).map(|turn| turn % self.runs.len());
        match turns.find(|&turn| self.runs[turn].step.is_some()) {
            Some(turn) => self.turn = turn,
            None => self.ending = Some(Ending::Failed),
        }
    }
}

impl Game for Bridge {
    type Choice = NoChoice;
    type Event = Event;
    type Outcome = Ending;

    fn need(&self) -> Need<Ending> {
        self.ending.map_or(Need::Throw(Dice::D10), Need::Ended)
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        let runner = self.turn;
        let before = self.runs[self.turn];
        let (Some(step), None) = (before.step, self.ending) else {
            return Err(Refused::OutOfTurn);
        };
        if Dice::D10.check(total)? >= self.setup.numbers.blows_from && step == Step::Blast {
            self.explode(total, report);
            return Ok(());
        }

        let after = self.run_after(before, step, total);
        report(Event::Threw {
            runner,
            total,
            was: before,
            now: after,
            wounded: total == WOUNDING_THROW && step != Step::Blast,
        });

        if before.edna > 0 && after.edna == 0 {
            report(Event::Fell {
                runner,
                at: after.at,
            });
        }

        // Where he fell changes nothing that follows, and would multiply the states of a relay.
        self.runs[runner] = if after.step.is_some() {
            after
        } else {
            Run {
                at: Inches(0),
                ..after
            }
        };
        self.pass_the_turn();
        Ok(())
    }

    fn choose(&mut self, choice: NoChoice, _: &mut impl FnMut(Event)) -> Result<(), Refused> {
        match choice {}
    }
}

impl Soundness for Bridge {
    fn is_sound(&self) -> bool {
        let is_on_the_course = |run: &Run| run.at <= self.setup.distance;
        let runner = self.runs.get(self.turn);

        self.setup.check().is_ok()
            && self.runs.len() == self.setup.runners.len()
            && self.runs.iter().all(is_on_the_course)
            && runner.is_some_and(|run| run.step.is_some() || self.ending.is_some())
    }

    fn could_report(&self, event: &Event) -> bool {
        match *event {
            Event::Threw { runner, .. }
            | Event::Fell { runner, .. }
            | Event::Blew { runner, .. } => runner < self.runs.len(),
        }
    }
}
