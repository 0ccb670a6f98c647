//! Dice, seeded throws and exact distributions.
//!
//! ```
//! use adjutant::dice::{Dice, Total};
//!
//! assert_eq!(Dice::TWO_D6.read("3 + 4")?, Total(7));
//! assert!((Dice::TWO_D6.distribution().chance(&Total(7)) - 1.0 / 6.0).abs() < 1e-12);
//! # Ok::<(), adjutant::dice::ThrowError>(())
//! ```

mod distribution;
mod roller;
mod typed;

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use distribution::Distribution;
pub use roller::Roller;
pub use typed::ThrowError;

/// A kind of die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Die {
    /// The common die.
    D6,
    /// Reads 1 to 10.
    D10,
    /// The averaging die, marked 2, 3, 3, 4, 4, 5.
    Average,
}

impl Die {
    /// The faces, lowest first.
    pub const fn faces(self) -> &'static [u16] {
        match self {
            Self::D6 => &[1, 2, 3, 4, 5, 6],
            Self::D10 => &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
            Self::Average => &[2, 3, 3, 4, 4, 5],
        }
    }
}

/// The sum that a throw shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Total(pub u16);

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Dice of one kind, thrown together and added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    count: u8,
    die: Die,
}

impl Dice {
    /// The dice of the EDNA test.
    pub const TWO_D6: Self = Self::new(2, Die::D6);

    /// `count` dice of one kind.
    pub const fn new(count: u8, die: Die) -> Self {
        Self { count, die }
    }

    /// The lowest and highest totals. Every total between them can be thrown.
    pub fn range(self) -> RangeInclusive<Total> {
        let faces = self.die.faces();
        let all = |face: Option<&u16>| Total(face.map_or(0, |face| face * u16::from(self.count)));
        all(faces.first())..=all(faces.last())
    }

    /// Accepts a total only if these dice can show it.
    pub fn check(self, total: Total) -> Result<Total, ThrowError> {
        if self.range().contains(&total) { Ok(total) } else { Err(ThrowError::Impossible { dice: self, total }) }
    }

    /// The exact chance of each total.
    pub fn distribution(self) -> Distribution<Total> {
        let faces = self.die.faces();
        let each = 1.0 / faces.len() as f64;
        (0..self.count).fold(Distribution::certain(Total(0)), |so_far, _| {
            so_far
                .iter()
                .flat_map(|(sum, chance)| faces.iter().map(move |face| (Total(sum.0 + face), chance * each)))
                .collect()
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, self.die) {
            (count, Die::D6) => write!(f, "{count}D6"),
            (count, Die::D10) => write!(f, "{count}D10"),
            (1, Die::Average) => write!(f, "an averaging die"),
            (count, Die::Average) => write!(f, "{count} averaging dice"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_averaging_dice_run_from_4_to_10_and_favour_7() {
        let dice = Dice::new(2, Die::Average);
        assert_eq!(dice.range(), Total(4)..=Total(10));
        assert!((dice.distribution().chance(&Total(7)) - 10.0 / 36.0).abs() < 1e-12);
    }

    #[test]
    fn every_total_in_range_has_a_chance_and_they_add_up_to_one() {
        for die in [Die::D6, Die::D10, Die::Average] {
            let dice = Dice::new(4, die);
            let (totals, range) = (dice.distribution(), dice.range());
            assert_eq!(totals.iter().count(), usize::from(range.end().0 - range.start().0) + 1);
            assert!((totals.chance_that(|_| true) - 1.0).abs() < 1e-12);
        }
    }
}
