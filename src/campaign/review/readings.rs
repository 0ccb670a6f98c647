//! Reads the past of one or many units from the campaign's history, for drawing as a chart. A
//! member is a unit or a character.

use rayon::prelude::*;

use super::quantity::{Quantity, WeightedSum};
use super::subject::Subject;
use crate::campaign::{Campaign, Date, DaySummary, Member};

/// A chart of many units reads them on fewer days, so that it makes about this many readings.
const MAX_READINGS: usize = 300_000;
/// However many units there are, a long enough span is read on at least this many days.
const FEWEST_DATES: usize = 100;
/// How many members one thread adds up at a time.
const BATCH_SIZE: usize = 64;

/// Up to `most` days of a span, evenly spread, and always including its last.
pub fn spread_dates(span: [Date; 2], most: usize) -> Vec<Date> {
    let [from, until] = span;
    let days = until.days_since(from).max(0);
    let gaps = days.min(most.max(2) as i32 - 1);
    (0..=gaps)
        .map(|index| {
            let offset = i64::from(days) * i64::from(index) / i64::from(gaps.max(1));
            from.plus(offset as i32)
        })
        .collect()
}

impl Campaign {
    /// For each date, reads a value from every member that was serving, and adds the values up. It
    /// runs on all cores.
    pub fn sum_by_date<T: Copy + Default + Send + Sync>(
        &self,
        members: &[Member],
        dates: &[Date],
        read: impl Fn(&DaySummary) -> T + Sync,
        add: impl Fn(T, T) -> T + Sync,
    ) -> Vec<T> {
        let sum_batch = |batch: &[Member]| {
            let mut sums = vec![T::default(); dates.len()];
            for &member in batch {
                for (sum, day) in sums.iter_mut().zip(self.history_on(member, dates)) {
                    if let Some(day) = day {
                        *sum = add(*sum, read(&day));
                    }
                }
            }
            sums
        };

        // The batches are fixed, so that the sums round alike on any number of cores.
        let batches: Vec<Vec<T>> = members.par_chunks(BATCH_SIZE).map(sum_batch).collect();
        (0..dates.len())
            .map(|index| {
                batches
                    .iter()
                    .fold(T::default(), |sum, batch| add(sum, batch[index]))
            })
            .collect()
    }

    /// The points of a chart. Each is a date on which the subject was serving, with the quantity's
    /// value and then the subject's lifetime combat days.
    pub fn readings(
        &self,
        subject: Subject,
        quantity: Quantity,
        span: [Date; 2],
    ) -> Vec<(Date, [f64; 2])> {
        let members = subject.members(self.state());
        let dates = spread_dates(
            span,
            (MAX_READINGS / members.len().max(1)).max(FEWEST_DATES),
        );

        let read = |day: &DaySummary| {
            // A day's morale number was worked out under the rules of that day.
            let value = if quantity == Quantity::Edna && !day.condition.is_broken() {
                day.edna.get().into()
            } else {
                quantity.of(&self.state().rules, &day.condition, day.strength)
            };
            let lifetime = day.condition.lifetime.0.into();
            [
                WeightedSum::of(quantity, value, day.strength),
                WeightedSum::of(Quantity::CombatDays, lifetime, day.strength),
            ]
        };
        let add = |one: [WeightedSum; 2], other: [WeightedSum; 2]| {
            [one[0].plus(other[0]), one[1].plus(other[1])]
        };
        let sums = self.sum_by_date(&members, &dates, read, add);

        dates
            .into_iter()
            .zip(sums)
            .filter_map(|(date, [value, lifetime])| {
                let value = value.value(quantity)?;
                let lifetime = lifetime.value(Quantity::CombatDays)?;
                Some((date, [value, lifetime]))
            })
            .collect()
    }
}
