//! Couriers, an optional rule of the campaign map: how fast a rider goes, and how often he is late,
//! lost or captured. The numbers are Adjutant's own. `campaign::operations` applies them.

use serde::{Deserialize, Serialize};

use super::Faults;
use super::march_time::MarchTime;
use crate::dice::Total;

/// The table for couriers, and whether the rule is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CourierRules {
    pub is_on: bool,
    /// A rider's time over a road, a track and rough country, as a percentage of the time on foot.
    pub percent: [u16; 3],
    /// How long he rides on the evening before each day. By day he rides for a day's march.
    pub by_night: MarchTime,
    /// He throws two dice as he sets out, and is never seen again if they show this or less.
    pub lost_on_up_to: u8,
    /// Failing that, he loses a day if they show this or less.
    pub astray_on_up_to: u8,
    /// He throws a D6 wherever he passes the enemy, and is captured if it shows this or less.
    pub captured_on_up_to: u8,
    /// The same, where the enemy is screening or lies in ambush.
    pub captured_by_a_screen_on_up_to: u8,
}

/// What befalls a rider on his way, other than the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Lost,
    Astray,
}

impl Default for CourierRules {
    fn default() -> Self {
        Self {
            is_on: false,
            percent: [30, 40, 60],
            by_night: MarchTime::hours(3),
            lost_on_up_to: 2,
            astray_on_up_to: 4,
            captured_on_up_to: 2,
            captured_by_a_screen_on_up_to: 4,
        }
    }
}

impl CourierRules {
    /// What comes of the two dice that a rider throws as he sets out.
    pub fn mishap(&self, threw: Total) -> Option<Mishap> {
        if threw.0 <= self.lost_on_up_to.into() {
            Some(Mishap::Lost)
        } else {
            (threw.0 <= self.astray_on_up_to.into()).then_some(Mishap::Astray)
        }
    }

    pub fn check(&self, faults: &mut Faults) {
        faults.require(
            self.percent
                .iter()
                .all(|percent| (10..=1_000).contains(percent)),
            format_args!("a courier takes 10% to 1,000% of a route’s days"),
        );
        faults.require(
            self.by_night <= MarchTime::DAY,
            format_args!("a courier rides for at most 8 hours by night"),
        );
    }
}
