//! Time on the campaign map. A [`MarchTime`] is how long some marching takes, and a [`TimeOfDay`]
//! is a time by the clock. A day's march is eight hours, which start at eight in the morning.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::{counted, decimal};

const MINUTES_IN_AN_HOUR: u32 = 60;

/// The distance that men on foot march along a road in a day, which is about 17 miles.
pub const KM_IN_A_DAY: f64 = 28.0;
pub const KM_IN_A_MILE: f64 = 1.609_344;

/// A length of marching, in minutes. The nights between days of marching are not counted.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct MarchTime(pub u32);

impl MarchTime {
    pub const ZERO: Self = Self(0);
    pub const MINUTE: Self = Self(1);
    pub const HOUR: Self = Self::hours(1);
    /// An ordinary day's march.
    pub const DAY: Self = Self::hours(8);
    /// A day's forced march, which lasts until nightfall.
    pub const FORCED_DAY: Self = Self::hours(11);

    pub const fn hours(hours: u32) -> Self {
        Self(hours.saturating_mul(MINUTES_IN_AN_HOUR))
    }

    pub const fn days(days: u32) -> Self {
        Self(days.saturating_mul(Self::DAY.0))
    }

    /// So many of some unit of time, to the nearest minute. `None` unless the number is above zero.
    pub fn of(number: f64, unit: Self) -> Option<Self> {
        let minutes = (number * f64::from(unit.0)).round().max(1.0);
        (number.is_finite() && number > 0.0).then_some(Self(minutes as u32))
    }

    /// The time that men on foot take over so much road. `None` unless it is above zero.
    pub fn of_km(km: f64) -> Option<Self> {
        Self::of(km / KM_IN_A_DAY, Self::DAY)
    }

    pub fn in_days(self) -> f64 {
        f64::from(self.0) / f64::from(Self::DAY.0)
    }

    pub fn in_hours(self) -> f64 {
        f64::from(self.0) / f64::from(MINUTES_IN_AN_HOUR)
    }

    pub fn is_zero(&self) -> bool {
        self.0 == 0
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// This time multiplied by `part / whole`, rounded up to a minute.
    pub fn share(self, part: u32, whole: u32) -> Self {
        let minutes = (u64::from(self.0) * u64::from(part)).div_ceil(whole.max(1).into());
        Self(u32::try_from(minutes).unwrap_or(u32::MAX))
    }

    /// A rough form for a label on the map: `3h` or `2.5d`.
    pub fn short(self) -> String {
        let to_a_half = |number: f64| decimal(((number * 2.0).round() / 2.0).max(0.5));
        if self < Self::DAY {
            format!("{}h", to_a_half(self.in_hours()))
        } else {
            format!("{}d", to_a_half(self.in_days()))
        }
    }
}

impl Add for MarchTime {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sum for MarchTime {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

/// Writes `2 days 3 hours 20 minutes`, leaving out the parts that are zero.
impl fmt::Display for MarchTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.0 / Self::DAY.0, "day"),
            (self.0 % Self::DAY.0 / MINUTES_IN_AN_HOUR, "hour"),
            (self.0 % MINUTES_IN_AN_HOUR, "minute"),
        ];
        let words: Vec<String> = parts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, unit)| counted(count as usize, unit))
            .collect();

        if words.is_empty() {
            f.pad("0 hours")
        } else {
            f.pad(&words.join(" "))
        }
    }
}

/// The error for text that is not a length of march.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a number and its unit, such as “2 days”, “5 hours”, “14 km” or “9 miles”")]
pub struct MarchTimeError;

/// The minutes in one of a unit of time or distance. A number with no unit is in days.
fn minutes_in(unit: &str) -> Option<f64> {
    let day = f64::from(MarchTime::DAY.0);
    Some(match unit {
        "" | "d" | "day" | "days" => day,
        "h" | "hr" | "hrs" | "hour" | "hours" => MINUTES_IN_AN_HOUR.into(),
        "min" | "mins" | "minute" | "minutes" => 1.0,
        "km" | "kilometre" | "kilometres" | "kilometer" | "kilometers" => day / KM_IN_A_DAY,
        "mi" | "mile" | "miles" => day / KM_IN_A_DAY * KM_IN_A_MILE,
        _ => return None,
    })
}

/// Reads `2`, `1.5 days`, `1 day 3 hours`, `14 km` or `9 miles`. A bare number is in days.
impl FromStr for MarchTime {
    type Err = MarchTimeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase();
        let mut rest = text.trim();
        let mut minutes = 0.0;

        loop {
            let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            let number = &rest[..rest.len() - after_number.len()];
            let from_unit = after_number.trim_start();
            let after_unit = from_unit.trim_start_matches(char::is_alphabetic);
            let unit = &from_unit[..from_unit.len() - after_unit.len()];
            rest = after_unit.trim_start();

            let is_bare_number_among_others =
                unit.is_empty() && (minutes > 0.0 || !rest.is_empty());
            if is_bare_number_among_others {
                return Err(MarchTimeError);
            }
            let number: f64 = number.parse().map_err(|_| MarchTimeError)?;
            minutes += number * minutes_in(unit).ok_or(MarchTimeError)?;

            if rest.is_empty() {
                return Ok(Self::of(minutes, Self::MINUTE).unwrap_or_default());
            }
        }
    }
}

/// A time by the clock, held as the marching time since the day's marches began.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct TimeOfDay(pub MarchTime);

impl TimeOfDay {
    /// The hour by the clock at which marches begin.
    const FIRST_HOUR: u32 = 8;

    pub const MORNING: Self = Self(MarchTime::ZERO);
    /// The end of a forced march, after which nothing moves.
    pub const NIGHTFALL: Self = Self(MarchTime::FORCED_DAY);

    pub fn plus(self, time: MarchTime) -> Self {
        Self(self.0 + time)
    }
}

/// Writes `14:35`, to the nearest five minutes.
impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = self.0.0.saturating_add(2) / 5 * 5;
        let hour = Self::FIRST_HOUR + minutes / MINUTES_IN_AN_HOUR;
        write!(f, "{hour:02}:{:02}", minutes % MINUTES_IN_AN_HOUR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_read_in_any_unit() {
        let cases = [
            ("2", 960),
            ("1.5 Days", 720),
            ("1 day 3 hours 5 minutes", 665),
            ("5h", 300),
            ("14 km", 240),
            ("10 miles", 276),
        ];
        for (text, minutes) in cases {
            assert_eq!(text.parse(), Ok(MarchTime(minutes)), "{text}");
        }
    }

    #[test]
    fn a_length_that_could_mean_two_things_is_refused() {
        for text in ["", "far", "2 3", "1 day 3", "1,500 km", "-2", "3 m"] {
            assert_eq!(text.parse::<MarchTime>(), Err(MarchTimeError), "{text}");
        }
    }

    #[test]
    fn a_length_reads_back_as_it_is_written() {
        for minutes in [0, 1, 60, 481, 665, 175_200] {
            let time = MarchTime(minutes);
            assert_eq!(time.to_string().parse(), Ok(time));
        }
    }

    #[test]
    fn the_clock_starts_at_eight_and_is_told_to_five_minutes() {
        assert_eq!(TimeOfDay::MORNING.to_string(), "08:00");
        assert_eq!(TimeOfDay(MarchTime(238)).to_string(), "12:00");
        assert_eq!(TimeOfDay::NIGHTFALL.to_string(), "19:00");
    }
}
