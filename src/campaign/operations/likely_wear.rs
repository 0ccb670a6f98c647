//! Reckons what a force's orders are likely to cost it under the rule of wear, from how it would
//! spend each day. The weather is taken at its mean for the season.

use std::collections::HashMap;
use std::fmt;

use super::supply::Rations;
use crate::campaign::roster::Headcount;
use crate::campaign::{OrderId, State};
use crate::rules::march_time::MarchTime;
use crate::rules::wear::{Conditions, Effort};
use crate::text::{counted, fine_percent, grouped};

/// How a force would spend one day.
#[derive(Clone, Copy)]
pub struct PlannedDay {
    pub order: OrderId,
    pub effort: Effort,
    /// How far its supplies have to come. `None` if it is cut off.
    pub supply_line: Option<MarchTime>,
    /// Its strength, before any wear.
    pub strength: Headcount,
}

/// What an order is likely to cost, under the rule of wear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LikelyWear {
    pub men: f64,
    /// Those men as a share of the force's present strength.
    pub share: f64,
    /// The days on which it will test its morale.
    pub tests: u16,
    pub hungry_days: u16,
}

impl LikelyWear {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

/// Writes `about 120 (1.4%), and 1 morale test`.
impl fmt::Display for LikelyWear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "about {} ({})",
            grouped(self.men.round() as u64),
            fine_percent(self.share)
        )?;
        if self.hungry_days > 0 {
            write!(f, ", {}", counted(self.hungry_days.into(), "hungry day"))?;
        }
        if self.tests > 0 {
            write!(f, ", and {}", counted(self.tests.into(), "morale test"))?;
        }
        Ok(())
    }
}

/// The wear of each order, given the days from tomorrow on.
pub fn wear_by_order(
    state: &State,
    mut stores_eaten: u8,
    days: &[PlannedDay],
) -> HashMap<OrderId, LikelyWear> {
    let mut by_order: HashMap<OrderId, LikelyWear> = HashMap::new();
    let Some(table) = state.rules.operations.wear_in_force() else {
        return by_order;
    };
    let mut share_left = 1.0;

    for (day, number) in days.iter().zip(1..) {
        let is_fed = day
            .supply_line
            .is_some_and(|length| length <= table.supply_reach());
        let rations = Rations::for_a_day(stores_eaten, is_fed, &table);
        stores_eaten = rations.stores_eaten;

        let conditions = Conditions {
            effort: day.effort,
            is_hungry: rations.is_hungry,
            season: state.date.plus(number).season(),
            is_weather_foul: false,
        };
        let lost = share_left * table.mean_rate(conditions);
        share_left -= lost;

        let wear = by_order.entry(day.order).or_default();
        wear.share += lost;
        wear.men += lost * day.strength.0 as f64;
        wear.tests += u16::from(conditions.hardship().is_some());
        wear.hungry_days += u16::from(rations.is_hungry);
    }
    by_order
}
