//! The EDNA morale test, as a game of one throw. (This is a rule, not a file of unit tests.) A unit
//! passes by throwing its EDNA, its morale number, or less on 2D6. Its marker moves along the
//! morale board by the margin, which is the EDNA less the throw. An even throw is critical, and
//! first moves the marker a row up or down. The marker then follows any snake or ladder.

use std::fmt;

use super::{Board, Edna, Jump, Marker, Square};
use crate::dice::{Dice, Total};
use crate::rules::{Game, Need, NoChoice, Refused};

/// How a throw compares with the EDNA. An even throw is critical either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Even, and at or under.
    CriticalSuccess,
    /// Odd, and at or under.
    Success,
    /// Odd, and over.
    Failure,
    /// Even, and over.
    CriticalFailure,
}

impl Grade {
    /// Grades a throw.
    pub fn of(total: Total, edna: Edna) -> Self {
        match (total.0 <= edna.get().into(), total.0.is_multiple_of(2)) {
            (true, true) => Self::CriticalSuccess,
            (true, false) => Self::Success,
            (false, false) => Self::Failure,
            (false, true) => Self::CriticalFailure,
        }
    }

    /// Whether the unit may do what it tested for.
    pub fn passed(self) -> bool {
        matches!(self, Self::CriticalSuccess | Self::Success)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::CriticalSuccess => "critical success",
            Self::Success => "success",
            Self::Failure => "failure",
            Self::CriticalFailure => "critical failure",
        })
    }
}

/// What a failure costs beyond moving the marker. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stakes {
    /// A failure pins the unit, so that it cannot act, and a critical failure also drains one point
    /// of its EDNA.
    pub under_fire: bool,
    /// A critical failure drops one row for each point by which it failed, instead of one row in
    /// all.
    pub drops_by_margin: bool,
    /// Any failure breaks the unit.
    pub breaks_on_failure: bool,
}

/// Something that happened in a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The dice were thrown.
    Threw(Total, Grade),
    /// The marker was moved, before any jump.
    Moved(Marker),
    /// The marker followed a snake or a ladder.
    Jumped(Jump),
}

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// How the throw compared with the EDNA.
    pub grade: Grade,
    /// Where the marker came to rest.
    pub marker: Marker,
    /// Whether the test pinned the unit.
    pub pinned: bool,
    /// Whether the test drained one EDNA.
    pub drained: bool,
}

/// One EDNA test: a game of a single throw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    board: Board,
    edna: Edna,
    from: Square,
    stakes: Stakes,
    outcome: Option<Outcome>,
}

impl Test {
    /// A test for a marker on the square `from`. `edna` must already include every modifier, that
    /// of the marker's row too.
    pub fn new(board: Board, edna: Edna, from: Square) -> Self {
        Self {
            from: board.nearest(from),
            board,
            edna,
            stakes: Stakes::default(),
            outcome: None,
        }
    }

    /// The same test, with these further costs of failure.
    #[must_use]
    pub fn with_stakes(self, stakes: Stakes) -> Self {
        Self { stakes, ..self }
    }

    /// Where the throw puts the marker, before any snake or ladder.
    fn landing(&self, total: Total, grade: Grade) -> Marker {
        let margin = i32::from(self.edna.get()) - i32::from(total.0);
        let rows = match grade {
            Grade::Failure | Grade::CriticalFailure if self.stakes.breaks_on_failure => {
                return Marker::Broken;
            }
            Grade::CriticalSuccess => 1,
            Grade::Success | Grade::Failure => 0,
            Grade::CriticalFailure if self.stakes.drops_by_margin => margin,
            Grade::CriticalFailure => -1,
        };
        self.board.moved(self.from, rows, margin)
    }
}

impl Game for Test {
    type Choice = NoChoice;
    type Event = Event;
    type Outcome = Outcome;

    fn need(&self) -> Need<Outcome> {
        self.outcome.map_or(Need::Throw(Dice::TWO_D6), Need::Ended)
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        if self.outcome.is_some() {
            return Err(Refused::OutOfTurn);
        }

        let grade = Grade::of(Dice::TWO_D6.check(total)?, self.edna);
        report(Event::Threw(total, grade));
        let mut marker = self.landing(total, grade);
        report(Event::Moved(marker));

        if let Marker::On(square) = marker {
            for jump in self.board.jumps_from(square) {
                report(Event::Jumped(jump));
                marker = Marker::On(jump.to);
            }
        }

        let pinned = self.stakes.under_fire && !grade.passed();
        self.outcome = Some(Outcome {
            grade,
            marker,
            pinned,
            drained: pinned && grade == Grade::CriticalFailure,
        });
        Ok(())
    }

    fn choose(&mut self, choice: NoChoice, _: &mut impl FnMut(Event)) -> Result<(), Refused> {
        match choice {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{NoChoices, exact_odds};

    fn test(edna: i32, from: u16) -> Test {
        Test::new(Board::standard(), Edna::clamped(edna), Square(from))
    }

    fn thrown(mut test: Test, total: u16) -> Outcome {
        test.throw(Total(total), &mut drop).unwrap();
        test.outcome.unwrap()
    }

    #[test]
    fn the_articles_example_goes_back_two_squares_and_loses_no_row() {
        let outcome = thrown(test(7, 38), 9);
        assert_eq!(outcome.grade, Grade::Failure);
        assert_eq!(outcome.marker, Marker::from(36));
    }

    #[test]
    fn the_odds_at_edna_7_are_the_reference_figures() {
        let odds = exact_odds(test(7, 35), &NoChoices)
            .unwrap()
            .map(|outcome| outcome.grade);
        let expected = [
            (Grade::CriticalSuccess, 9.0),
            (Grade::Success, 12.0),
            (Grade::Failure, 6.0),
            (Grade::CriticalFailure, 9.0),
        ];
        for (grade, ways) in expected {
            assert!((odds.chance(&grade) - ways / 36.0).abs() < 1e-6, "{grade}");
        }
    }

    #[test]
    fn a_critical_changes_row_then_moves_then_jumps() {
        assert_eq!(thrown(test(8, 35), 6).marker, Marker::from(48));
        assert_eq!(
            thrown(test(8, 36), 8).marker,
            Marker::from(24),
            "up to 45, then its snake"
        );
        assert_eq!(thrown(test(8, 35), 12).marker, Marker::from(22));
        assert_eq!(thrown(test(7, 35), 10).marker, Marker::from(23));
    }

    #[test]
    fn an_overshoot_stops_on_the_last_square_and_takes_its_snake() {
        assert_eq!(thrown(test(11, 67), 3).marker, Marker::from(52));
    }

    #[test]
    fn rabble_drop_as_many_rows_as_the_margin() {
        let stakes = Stakes {
            drops_by_margin: true,
            ..Stakes::default()
        };
        assert_eq!(
            thrown(test(6, 35).with_stakes(stakes), 8).marker,
            Marker::from(13)
        );
        assert_eq!(
            thrown(test(6, 35).with_stakes(stakes), 10).marker,
            Marker::Broken
        );
    }

    #[test]
    fn under_fire_a_failure_pins_and_a_critical_failure_drains() {
        let under_fire = |total| {
            let outcome = thrown(
                test(7, 35).with_stakes(Stakes {
                    under_fire: true,
                    ..Stakes::default()
                }),
                total,
            );
            (outcome.pinned, outcome.drained)
        };
        assert_eq!(
            [under_fire(7), under_fire(9), under_fire(10)],
            [(false, false), (true, false), (true, true)]
        );
    }

    #[test]
    fn an_impossible_or_second_throw_is_refused() {
        let mut test = test(7, 35);
        assert!(test.throw(Total(13), &mut drop).is_err());
        assert!(test.throw(Total(7), &mut drop).is_ok());
        assert_eq!(test.throw(Total(7), &mut drop), Err(Refused::OutOfTurn));
    }
}
