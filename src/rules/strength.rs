//! The size of a unit, or of a part of it such as its losses. Sums saturate instead of overflowing.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::dice::Roller;
use crate::text::{NumberError, grouped, whole_number};

/// A throw that settles fractions of a man. It is so many hundredths, from 0 to 99, which are added
/// before the fraction is dropped. So 0.35 of a man is one man 35 times in 100, and small units
/// lose, in the long run, the same share as large ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounding(u8);

impl Rounding {
    /// Rounds to the nearest whole number, with no throw.
    pub const NEAREST: Self = Self(50);

    pub fn thrown(roller: &mut Roller) -> Self {
        Self(roller.below(100) as u8)
    }

    /// Every throw that can be made.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..100).map(Self)
    }
}

/// A number of men, figures, elements, guns or the like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Strength(pub u32);

impl Strength {
    pub const ZERO: Self = Self(0);
    /// The greatest strength that one unit can have.
    pub const MAX: Self = Self(10_000_000);

    /// Whether the strength is zero.
    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// `part / whole` of this strength, rounded to the nearest whole number. Zero if `whole` is 0.
    pub fn share(self, part: u32, whole: u32) -> Self {
        self.rounded_share(part, whole, Rounding::NEAREST)
    }

    /// `part / whole` of this strength, with a throw for any fraction. Losses are worked out so.
    pub fn thrown_share(self, part: u32, whole: u32, roller: &mut Roller) -> Self {
        self.rounded_share(part, whole, Rounding::thrown(roller))
    }

    /// `part / whole` of this strength, with any fraction settled by a throw already made.
    pub fn rounded_share(self, part: u32, whole: u32, rounding: Rounding) -> Self {
        let whole = u128::from(whole);
        let exact = 100 * u128::from(self.0) * u128::from(part);
        let share = (exact + u128::from(rounding.0) * whole).checked_div(100 * whole);
        Self(share.map_or(0, |share| share.try_into().unwrap_or(u32::MAX)))
    }
}

impl Add for Strength {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Strength {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Strength {
    fn sum<I: Iterator<Item = Self>>(strengths: I) -> Self {
        strengths.fold(Self::ZERO, Add::add)
    }
}

impl FromStr for Strength {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        whole_number(text, 0..=Self::MAX.0).map(Self)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&grouped(self.0.into()))
    }
}
