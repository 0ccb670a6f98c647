//! An exact number that can end in a half. DBM counts both points costs and the strength of a
//! command this way.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

/// The largest value that is accepted from a file or a user.
const LARGEST: f64 = 1_000_000.0;

/// A whole number or a half. The field is the number of halves, so that 2 means one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub struct Halves(i64);

/// The error for a number that is not a whole number or a half, or is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("points are a whole number or a half, up to 1,000,000")]
pub struct HalvesError;

impl Halves {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(2);

    /// The most that can be typed or stored.
    pub const MAX: Self = Self(2 * LARGEST as i64);

    /// Divides, rounding up to the next half.
    pub fn divided_rounding_up(self, by: i64) -> Self {
        Self((self.0 + by - 1).div_euclid(by))
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 2.0
    }

    /// The number written as `21.5`, for files and text fields.
    pub fn decimal(self) -> String {
        self.as_f64().to_string()
    }
}

impl From<i16> for Halves {
    fn from(whole: i16) -> Self {
        Self(2 * i64::from(whole))
    }
}

impl TryFrom<f64> for Halves {
    type Error = HalvesError;

    fn try_from(number: f64) -> Result<Self, HalvesError> {
        let halves = number * 2.0;
        if number.abs() <= LARGEST && halves.fract() == 0.0 {
            Ok(Self(halves as i64))
        } else {
            Err(HalvesError)
        }
    }
}

impl FromStr for Halves {
    type Err = HalvesError;

    fn from_str(text: &str) -> Result<Self, HalvesError> {
        let whole = crate::text::whole_number(text, i32::MIN..=i32::MAX).map(f64::from);
        let decimal = || {
            text.trim()
                .replace('½', ".5")
                .replace(',', ".")
                .replace('−', "-")
                .parse()
        };
        whole
            .or_else(|_| decimal())
            .map_err(|_| HalvesError)?
            .try_into()
    }
}

impl Serialize for Halves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 2 == 0 {
            serializer.serialize_i64(self.0 / 2)
        } else {
            serializer.serialize_f64(self.as_f64())
        }
    }
}

/// Writes the number as `21½`.
impl fmt::Display for Halves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.0.unsigned_abs() / 2;
        let half = if self.0 % 2 == 0 { "" } else { "½" };
        let digits = if whole == 0 && !half.is_empty() {
            String::new()
        } else {
            whole.to_string()
        };
        f.pad(&format!(
            "{}{digits}{half}",
            if self.0 < 0 { "−" } else { "" }
        ))
    }
}

impl Add for Halves {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Halves {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u16> for Halves {
    type Output = Self;

    fn mul(self, count: u16) -> Self {
        Self(self.0 * i64::from(count))
    }
}

impl Sum for Halves {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_read_and_written_exactly() {
        for (typed, shown) in [
            ("4.5", "4½"),
            ("4,5", "4½"),
            ("½", "½"),
            ("−2", "−2"),
            ("2,044", "2044"),
        ] {
            assert_eq!(typed.parse::<Halves>().unwrap().to_string(), shown);
        }
        assert!(
            ["4.25", "NaN", "1e9", ""]
                .iter()
                .all(|typed| typed.parse::<Halves>().is_err())
        );
    }
}
