//! Wear, an optional rule of the campaign map: the men that a force loses to sickness and
//! straggling, by how hard it marches, whether it is fed, the season and the weather.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Faults;
use super::march_time::MarchTime;
use crate::resources::built_in;
use crate::text::listed;

/// A hardship of the campaign that forces a morale test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hardship {
    ForcedMarch,
    Hunger,
    /// An attempt to storm a fortress has been thrown back.
    Repulse,
}

/// A share of a unit's men, in hundredths of one per cent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WearRate(pub u16);

impl WearRate {
    pub const WHOLE: Self = Self(10_000);

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE.0)
    }
}

/// Writes the rate as a percentage with no sign, such as `0.35`.
impl fmt::Display for WearRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.0) / 100.0).fmt(f)
    }
}

impl std::str::FromStr for WearRate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().trim_end_matches('%').trim().parse::<f64>() {
            Ok(percent @ 0.0..=100.0) => Ok(Self((percent * 100.0).round() as u16)),
            _ => Err("write a percentage, such as 0.3"),
        }
    }
}

/// A season of the year, as it falls north of the equator.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

impl Season {
    /// The season of a month, of which January is 1.
    pub fn of_month(month: u32) -> Self {
        match month {
            3..=5 => Self::Spring,
            6..=8 => Self::Summer,
            9..=11 => Self::Autumn,
            _ => Self::Winter,
        }
    }
}

/// How hard a force marched on one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    Halted,
    March,
    ForcedMarch,
}

impl Effort {
    /// The effort of so much marching in one day.
    pub fn of(marched: MarchTime) -> Self {
        if marched > MarchTime::DAY {
            Self::ForcedMarch
        } else if marched > MarchTime::ZERO {
            Self::March
        } else {
            Self::Halted
        }
    }
}

/// All that bears on one force's wear on one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conditions {
    pub effort: Effort,
    pub is_hungry: bool,
    pub season: Season,
    pub is_weather_foul: bool,
}

impl Conditions {
    /// What the force must test its morale for, if anything.
    pub fn hardship(self) -> Option<Hardship> {
        if self.is_hungry {
            Some(Hardship::Hunger)
        } else {
            (self.effort == Effort::ForcedMarch).then_some(Hardship::ForcedMarch)
        }
    }
}

/// Names the causes, as in `a forced march, hunger and foul weather in winter`.
impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let effort = match self.effort {
            Effort::Halted => None,
            Effort::March => Some("the march"),
            Effort::ForcedMarch => Some("a forced march"),
        };
        let causes = [
            effort,
            self.is_hungry.then_some("hunger"),
            self.is_weather_foul.then_some("foul weather"),
        ];
        let season = self.season.to_string().to_lowercase();
        write!(f, "{} in {season}", listed(causes.into_iter().flatten()))
    }
}

/// What one season adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeasonRule {
    pub extra: WearRate,
    /// The day's weather is foul if a D6 shows this or less.
    pub foul_on_up_to: u8,
}

/// The table for wear. Each rate is for one day, and those that apply are added together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WearRules {
    pub is_on: bool,
    pub march: WearRate,
    /// Added to `march` for a forced march.
    pub forced: WearRate,
    pub hunger: WearRate,
    pub foul_weather: WearRate,
    pub seasons: [SeasonRule; Season::VARIANTS.len()],
    /// The most that one day can cost.
    pub most: WearRate,

    /// The share of the loss who only straggle, and can come back.
    pub straggler_percent: u8,
    /// The share of its stragglers who come back to a unit on each day of rest.
    pub rejoin_percent: u8,

    /// The days for which a force can live on what it carries.
    pub days_of_stores: u8,
    /// The days' march from a base beyond which no supplies come up.
    pub supply_reach_days: u16,
}

impl Default for WearRules {
    fn default() -> Self {
        built_in(include_str!("../../resources/rules/wear.json"))
    }
}

impl WearRules {
    pub fn season(&self, season: Season) -> SeasonRule {
        self.seasons[season as usize]
    }

    pub fn supply_reach(&self) -> MarchTime {
        MarchTime::days(self.supply_reach_days.into())
    }

    /// The share of its men that a force loses in a day. One that is halted and fed loses none.
    pub fn rate(&self, conditions: Conditions) -> WearRate {
        let is_marching = conditions.effort != Effort::Halted;
        if !is_marching && !conditions.is_hungry {
            return WearRate(0);
        }

        let parts = [
            (is_marching, self.march),
            (conditions.effort == Effort::ForcedMarch, self.forced),
            (conditions.is_hungry, self.hunger),
            (conditions.is_weather_foul, self.foul_weather),
            (true, self.season(conditions.season).extra),
        ];
        let total = parts
            .into_iter()
            .filter(|&(applies, _)| applies)
            .fold(0, |total: u16, (_, rate)| total.saturating_add(rate.0));
        WearRate(total).min(self.most).min(WearRate::WHOLE)
    }

    /// The mean of [`Self::rate`] over the weather of the season, as a fraction.
    pub fn mean_rate(&self, conditions: Conditions) -> f64 {
        let in_weather = |is_weather_foul| {
            let conditions = Conditions {
                is_weather_foul,
                ..conditions
            };
            self.rate(conditions).fraction()
        };
        let chance_of_foul = f64::from(self.season(conditions.season).foul_on_up_to) / 6.0;
        in_weather(true) * chance_of_foul + in_weather(false) * (1.0 - chance_of_foul)
    }

    pub fn check(&self, faults: &mut Faults) {
        faults.require(
            self.seasons.iter().all(|season| season.foul_on_up_to <= 6),
            format_args!("the weather is thrown on a D6"),
        );
        faults.require(
            self.straggler_percent <= 100 && self.rejoin_percent <= 100,
            format_args!("a share of stragglers is at most 100%"),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::operations::MapRules;

    #[test]
    fn a_march_costs_under_half_a_per_cent_and_a_hardship_one_or_two_in_any_weather() {
        let table = MapRules::default().wear_table();
        let cases = [
            (Effort::Halted, false, 0..=0),
            (Effort::March, false, 20..=50),
            (Effort::ForcedMarch, false, 100..=200),
            (Effort::Halted, true, 100..=200),
            (Effort::March, true, 100..=200),
            (Effort::ForcedMarch, true, 100..=200),
        ];

        for (effort, is_hungry, expected) in cases {
            for &season in Season::VARIANTS {
                for is_weather_foul in [false, true] {
                    let conditions = Conditions {
                        effort,
                        is_hungry,
                        season,
                        is_weather_foul,
                    };
                    assert!(expected.contains(&table.rate(conditions).0), "{conditions}");
                    assert_eq!(conditions.hardship().is_some(), *expected.start() == 100);
                }
            }
        }
    }
}
