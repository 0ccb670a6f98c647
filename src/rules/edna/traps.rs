//! Finds the snakes and ladders that turn a test's result upside down for a unit on the home
//! square, where most units stand. The board's editor warns of them.

use super::{Board, Edna, Event, Grade, Jump, Marker, Test};
use crate::dice::{Dice, Total};
use crate::rules::Game;

/// Units with less EDNA than this are rare, and no board can be kind to all of them.
const LOWEST_USUAL_EDNA: u8 = 6;
const DOUBLE_SIX: Total = Total(12);

/// What is perverse about a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrapKind {
    /// A success leaves the marker below home.
    PunishedSuccess,
    /// A failure leaves the marker above home.
    RewardedFailure,
    /// A plain failure leaves the marker lower than a double six does.
    WorseThanDoubleSix,
}

/// A snake or ladder that is one throw from home, with an example of such a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    pub jump: Jump,
    pub kind: TrapKind,
    pub edna: Edna,
    pub threw: Total,
}

/// Where a throw takes a marker.
struct Landing {
    marker: Marker,
    first_jump: Option<Jump>,
}

impl Board {
    fn landing_from_home(&self, edna: Edna, threw: Total) -> Landing {
        let mut landing = Landing {
            marker: Marker::On(self.home()),
            first_jump: None,
        };
        let mut follow = |event| match event {
            Event::Moved(marker) => landing.marker = marker,
            Event::Jumped(jump) => {
                landing.first_jump.get_or_insert(jump);
                landing.marker = Marker::On(jump.to);
            }
            Event::Threw(..) => {}
        };
        Test::new(self.clone(), edna, self.home())
            .throw(threw, &mut follow)
            .ok();
        landing
    }

    fn trap_at(&self, edna: Edna, threw: Total) -> Option<Trap> {
        let Landing { marker, first_jump } = self.landing_from_home(edna, threw);
        let jump = first_jump?;
        let square = u16::from(marker);
        let after_double_six = u16::from(self.landing_from_home(edna, DOUBLE_SIX).marker);

        let grade = Grade::of(threw, edna);
        let kind = if grade.passed() {
            (square < self.home().0).then_some(TrapKind::PunishedSuccess)?
        } else if square > self.home().0 {
            TrapKind::RewardedFailure
        } else if grade == Grade::Failure && jump.is_snake() && square < after_double_six {
            TrapKind::WorseThanDoubleSix
        } else {
            return None;
        };
        Some(Trap {
            jump,
            kind,
            edna,
            threw,
        })
    }

    /// Every trap on the board, each with the likeliest throw that springs it.
    pub(crate) fn traps(&self) -> Vec<Trap> {
        let throws = Dice::TWO_D6.distribution();
        let mut traps = Vec::new();
        for edna in (LOWEST_USUAL_EDNA..=Edna::MAX.get()).map(|edna| Edna::clamped(edna.into())) {
            traps.extend(
                throws
                    .iter()
                    .filter_map(|(&threw, _)| self.trap_at(edna, threw)),
            );
        }

        traps.sort_by(|one, other| {
            let by_chance = throws
                .chance(&other.threw)
                .total_cmp(&throws.chance(&one.threw));
            one.jump.from.cmp(&other.jump.from).then(by_chance)
        });
        traps.dedup_by_key(|trap| trap.jump);
        traps
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::edna::Square;

    #[test]
    fn no_snake_of_the_standard_board_is_one_throw_from_home() {
        let board = Board::standard();
        assert_eq!(board.traps(), []);
        for edna in (6..=11).map(Edna::clamped) {
            let mut jumps =
                (2..=12).filter_map(|threw| board.landing_from_home(edna, Total(threw)).first_jump);
            assert!(!jumps.any(Jump::is_snake), "{edna}");
        }
    }

    #[test]
    fn each_kind_of_trap_is_found() {
        let mut plan = Board::plain().plan().clone();
        for (from, to) in [(46, 24), (33, 12), (22, 50), (39, 36)] {
            plan.jumps.push(Jump {
                from: Square(from),
                to: Square(to),
            });
        }

        let traps = Board::try_from(plan).unwrap().traps();

        assert_eq!(
            Vec::from_iter(traps.iter().map(|trap| (trap.jump.from.0, trap.kind))),
            [
                (22, TrapKind::RewardedFailure),
                (33, TrapKind::WorseThanDoubleSix),
                (46, TrapKind::PunishedSuccess),
            ]
        );
    }
}
