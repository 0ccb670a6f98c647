//! The dates of a campaign, and how they are read and written. The Gregorian calendar is used for
//! all periods, including those before Christ.

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, Month, NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};

use crate::rules::wear::Season;

const MAX_YEAR: i32 = 9999;

/// 9999 BC, as chrono numbers it. Its year 0 is 1 BC.
const FIRST_YEAR: i32 = 1 - MAX_YEAR;

/// A day from 9999 BC to AD 9999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "NaiveDate")]
pub struct Date(NaiveDate);

/// Why text could not be read as a date.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error("write the date as 21 July 1944, 1944-07-21 or 2 August 216 BC")]
    Unreadable,
    #[error("day and month could be either way round: name the month, as in 2 August 1914")]
    NumericMonth,
    #[error("write the year {0} in full, or add AD or BC")]
    ShortYear(u32),
    #[error("the calendar has no such day")]
    NoSuchDay,
    #[error("years run from {MAX_YEAR} BC to AD {MAX_YEAR}, with no year 0")]
    NoSuchYear,
}

impl TryFrom<NaiveDate> for Date {
    type Error = DateError;

    fn try_from(date: NaiveDate) -> Result<Self, DateError> {
        if (FIRST_YEAR..=MAX_YEAR).contains(&date.year()) {
            Ok(Self(date))
        } else {
            Err(DateError::NoSuchYear)
        }
    }
}

impl From<Date> for NaiveDate {
    fn from(date: Date) -> Self {
        date.0
    }
}

impl Date {
    /// Today's date, by the computer's clock.
    pub fn real_today() -> Self {
        Self(chrono::Local::now().date_naive())
    }

    /// The date so many days later, or earlier if negative. It stops at either end of the calendar.
    pub fn plus(self, days: impl Into<i32>) -> Self {
        let days = days.into();
        let moved = self.0.checked_add_signed(TimeDelta::days(days.into()));
        if let Some(date) = moved.and_then(|date| date.try_into().ok()) {
            return date;
        }

        let end = if days < 0 {
            NaiveDate::from_ymd_opt(FIRST_YEAR, 1, 1)
        } else {
            NaiveDate::from_ymd_opt(MAX_YEAR, 12, 31)
        };
        end.map_or(self, Self)
    }

    pub fn days_since(self, earlier: Self) -> i32 {
        self.0.num_days_from_ce() - earlier.0.num_days_from_ce()
    }

    pub fn season(self) -> Season {
        Season::of_month(self.0.month())
    }

    /// Writes the date as `1944-07-21`. As in ISO 8601, the year 0 is 1 BC.
    pub fn iso(self) -> String {
        self.0.to_string()
    }

    /// Writes the date as `21 Jul`.
    pub fn short(self) -> String {
        format!("{} {}", self.0.day(), &self.month()[..3])
    }

    /// Writes a date that follows `earlier` in a row of dates: `21`, or `21 Jul` if it starts the
    /// row or a month.
    pub fn short_after(self, earlier: Option<Self>) -> String {
        if earlier.is_some_and(|earlier| earlier.month() == self.month()) {
            self.0.day().to_string()
        } else {
            self.short()
        }
    }

    /// Writes the date as `21 Jul 1944`.
    pub fn medium(self) -> String {
        format!("{} {}", self.short(), self.year())
    }

    fn month(self) -> &'static str {
        Month::try_from(self.0.month() as u8)
            .unwrap_or(Month::January)
            .name()
    }

    /// Writes the year, with BC, or with AD if it is under 100.
    fn year(self) -> String {
        match self.0.year_ce() {
            (false, year) => format!("{year} BC"),
            (true, year @ ..100) => format!("AD {year}"),
            (true, year) => year.to_string(),
        }
    }

    /// Reads a date such as `21st July 1944`, `Aug 2, 216 B.C.` or `1944/7/21`.
    fn from_words(text: &str) -> Result<Self, DateError> {
        let DateParts {
            numbers,
            month,
            before_christ,
        } = DateParts::read(text)?;

        // A minus sign would otherwise be taken for a separator, and the year read as AD.
        let (day, month, year) = match (&numbers[..], month) {
            _ if text.contains(" -") => return Err(DateError::Unreadable),
            (&[day, year], Some(month)) => (day, month.number_from_month(), year),
            (&[year @ (100..), month, day], None) if !text.starts_with('-') => (day, month, year),
            (&[_, _, _], None) => return Err(DateError::NumericMonth),
            _ => return Err(DateError::Unreadable),
        };
        let year = match (before_christ, i32::try_from(year)) {
            (None, Ok(1..100)) => return Err(DateError::ShortYear(year)),
            (Some(true), Ok(year @ 1..=MAX_YEAR)) => 1 - year,
            (_, Ok(year @ 1..=MAX_YEAR)) => year,
            _ => return Err(DateError::NoSuchYear),
        };
        NaiveDate::from_ymd_opt(year, month, day)
            .map(Self)
            .ok_or(DateError::NoSuchDay)
    }
}

/// What was found in a written date.
#[derive(Default)]
struct DateParts {
    numbers: Vec<u32>,
    /// The month, if it was named.
    month: Option<Month>,
    /// Whether the era was BC, if one was given.
    before_christ: Option<bool>,
}

impl DateParts {
    /// Picks out the numbers, the month and the era, in whatever order they come.
    fn read(text: &str) -> Result<Self, DateError> {
        let text = text
            .to_lowercase()
            .replace("b.c", "bc")
            .replace("a.d", "ad")
            .replace("c.e", "ce");

        let mut parts = Self::default();
        for word in text.split(|c: char| !c.is_alphanumeric()) {
            let digits_end = word
                .find(|c: char| !c.is_ascii_digit())
                .unwrap_or(word.len());
            let (digits, letters) = word.split_at(digits_end);
            if !digits.is_empty() {
                parts
                    .numbers
                    .push(digits.parse().map_err(|_| DateError::NoSuchYear)?);
            }

            match letters {
                "" | "st" | "nd" | "rd" | "th" | "of" => {}
                "bc" | "bce" if parts.before_christ.is_none() => parts.before_christ = Some(true),
                "ad" | "ce" if parts.before_christ.is_none() => parts.before_christ = Some(false),
                "sept" if parts.month.is_none() => parts.month = Some(Month::September),
                name if parts.month.is_none() => {
                    parts.month = Some(name.parse().map_err(|_| DateError::Unreadable)?);
                }
                _ => return Err(DateError::Unreadable),
            }
        }
        Ok(parts)
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let text = text.trim();
        // chrono would take `21-07-19` as the year 21.
        let has_full_year = text
            .trim_start_matches('-')
            .find('-')
            .is_some_and(|digits| digits >= 4);
        match text.parse::<NaiveDate>() {
            Ok(date) if has_full_year => date.try_into(),
            _ => Self::from_words(text),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.0.day(), self.month(), self.year())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn date(text: &str) -> Date {
        text.parse().unwrap()
    }

    #[test]
    fn dates_are_read_as_people_write_them() {
        for text in [
            "1944-07-21",
            "21 July 1944",
            "21st jul. 1944",
            "July 21, 1944",
            "1944/7/21",
            "21-Jul-1944",
        ] {
            assert_eq!(date(text).iso(), "1944-07-21", "{text}");
        }
        for text in [
            "2 August 216 BC",
            "2 Aug 216BC",
            "2 August 216 B.C.",
            "2 August 216 B.C.E.",
            "-0215-08-02",
        ] {
            assert_eq!(date(text).to_string(), "2 August 216 BC", "{text}");
        }
    }

    #[test]
    fn doubtful_dates_are_refused_with_the_reason() {
        let refused = |text: &str| text.parse::<Date>().unwrap_err();
        assert_eq!(refused("01/02/1944"), DateError::NumericMonth);
        assert_eq!(refused("21-07-19"), DateError::NumericMonth);
        assert_eq!(refused("14 October 06"), DateError::ShortYear(6));
        assert_eq!(refused("29 February 1943"), DateError::NoSuchDay);
        assert_eq!(refused("1 May 0 BC"), DateError::NoSuchYear);
        assert_eq!(refused("2 August -216"), DateError::Unreadable);
        assert_eq!(refused("tomorrow"), DateError::Unreadable);
    }

    #[test]
    fn one_bc_is_followed_by_ad_1() {
        assert_eq!(
            date("31 December 1 BC").plus(1).to_string(),
            "1 January AD 1"
        );
    }

    #[test]
    fn every_way_of_writing_a_date_reads_back() {
        for days in (0..7_400_000).step_by(9_973) {
            let day = date("1 January 9999 BC").plus(days);
            assert_eq!(
                [day.to_string(), day.iso(), day.medium()].map(|text| date(&text)),
                [day; 3]
            );
        }
    }
}
