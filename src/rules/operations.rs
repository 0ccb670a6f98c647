//! The rule tables for the campaign map: how fast troops march, how long commanders delay their
//! orders, what staying on alert costs, how far forces see, sieges, pursuit, and how
//! a battle is settled without playing it.
//! `campaign::operations` applies them. The numbers are Adjutant's own, not from a published
//! article, and the defaults are in `resources/rules/operations.json`.

use std::num::NonZeroU8;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

pub use super::contact::Country;
use super::contact::Resolution;
use super::couriers::CourierRules;
use super::edna::Edna;
use super::march_time::MarchTime;
use super::wear::WearRules;
use super::{Faults, is_default};
use crate::dice::Total;
use crate::resources::built_in;
use crate::text::{has_any_phrase, has_phrase, same_name};

/// The surface of a route between two places.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Going {
    #[default]
    Road,
    Track,
    #[strum(to_string = "Rough country")]
    Rough,
    River,
    Sea,
}

impl Going {
    /// The goings over which troops march. On the others they are carried by boat.
    pub const BY_LAND: [Self; 3] = [Self::Road, Self::Track, Self::Rough];

    pub fn is_by_land(self) -> bool {
        Self::BY_LAND.contains(&self)
    }
}

/// The time that a march takes over each going by land, as a percentage of the route's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MarchTimes(pub [u16; Going::BY_LAND.len()]);

impl MarchTimes {
    /// Marches every route in just its stated length.
    pub const STANDARD: Self = Self([100; Going::BY_LAND.len()]);

    /// The time needed for a route of this length. By water, all troops take the same.
    pub fn time(self, length: MarchTime, going: Going) -> MarchTime {
        let percent = self.0.get(going as usize).copied().unwrap_or(100);
        length.share(percent.into(), 100).max(MarchTime::MINUTE)
    }

    pub fn is_quicker_than_foot(self) -> bool {
        let road = Going::Road as usize;
        self.0[road] < Self::STANDARD.0[road]
    }

    /// The slower of the two over each going, which is the speed of troops who march together.
    pub fn slower(self, other: Self) -> Self {
        Self(std::array::from_fn(|going| {
            self.0[going].max(other.0[going])
        }))
    }
}

/// A class of marching speed, such as "Foot" or "Guns and wagons".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gait {
    pub name: String,
    /// A new unit gets this gait if its kind contains one of these words. The first gait with no
    /// words is the default.
    pub words: Vec<String>,
    pub percent: MarchTimes,
}

/// How a commander of some personality is slow to act on his orders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Delay {
    pub personality: String,
    /// He delays if a D6 shows this or less.
    pub on_up_to: u8,
    /// The length of the delay.
    pub days: u8,
}

/// The effects of keeping a column of troops on alert, or of standing it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Readiness {
    /// The days running on alert after which a column becomes nervous.
    pub nervous_after: u8,
    /// Added to the morale tests of nervous troops.
    pub nervous: i8,
    /// Added to the morale test of a column that is ambushed while stood down.
    pub surprised: i8,
}

/// How a raid on a route is set up as a game of the bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaidRules {
    /// A raider runs at his own EDNA, up to this. From 10, he could hardly fail.
    pub highest_edna: Edna,
    /// The run's length as a percentage of the usual one, if the enemy has a force on the route or
    /// at either end.
    pub guarded_percent: u16,
}

/// How far a force sees, as a march on foot, and how well it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightRules {
    pub on_foot: MarchTime,
    /// For a force that has any mounted unit.
    pub mounted: MarchTime,
    /// Added for a force that is scouting.
    pub scouting: MarchTime,
    /// A report of an enemy's number is wrong if a D6 shows this or less.
    pub wrong_on_up_to: u8,
}

/// How a fortified place is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiegeRules {
    pub days_to_starve: u16,
    /// A storm of a place that holds no force succeeds if a D6 shows this or more.
    pub storm_on: u8,
    /// The throw gains 1 for each time that the siege has lasted so many days.
    pub days_for_a_breach: NonZeroU8,
    /// The share of its men that a force loses in a storm. It loses twice this if it fails.
    pub storm_loss_percent: u8,
}

impl SiegeRules {
    /// The least that a D6 must show to storm a place that has been under siege for so many days.
    pub fn needed_to_storm(&self, days: i32) -> Total {
        let breaches = days.max(0) / i32::from(self.days_for_a_breach.get());
        Total((i32::from(self.storm_on) - breaches).max(1) as u16)
    }
}

/// The share of a beaten force's men that a pursuit takes prisoner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PursuitRules {
    /// If the pursuer has more mounted men than the beaten force.
    pub with_more_horse_percent: u8,
    pub otherwise_percent: u8,
}

/// All the tables for the campaign map. Those that are optional are missing from a campaign that
/// was begun in the first release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapRules {
    pub gaits: Vec<Gait>,
    pub delays: Vec<Delay>,
    pub readiness: Readiness,
    pub resolution: Resolution,
    /// With none, a raider runs the usual distance at his own EDNA.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raid: Option<RaidRules>,
    /// With none, a force sees as far as the next place, and every capture is known to all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sight: Option<SightRules>,
    /// With none, a fortified place is taken as any other is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub siege: Option<SiegeRules>,
    /// With none, there is no pursuit, and the beaten reach the next place at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pursuit: Option<PursuitRules>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wear: Option<WearRules>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub couriers: CourierRules,
    /// The points for winning a battle that began with forces meeting on the map.
    pub victory_points: u8,
}

static BUILT_IN: LazyLock<MapRules> = LazyLock::new(MapRules::default);

impl Default for MapRules {
    fn default() -> Self {
        Self {
            wear: Some(WearRules::default()),
            ..built_in(include_str!("../../resources/rules/operations.json"))
        }
    }
}

impl MapRules {
    /// Guesses a new unit's gait from whole words of its kind, or of its name if it has no kind.
    ///
    /// A row named Foot, Guns and wagons, or Mounted or motorised also answers to the usual words
    /// for such troops, whichever words it lists.
    pub fn guess_gait(&self, kind: &str, name: &str) -> Option<&Gait> {
        let text = if kind.trim().is_empty() { name } else { kind };
        let is_listed =
            |gait: &&Gait| same_name(&gait.name, text) || has_any_phrase(text, &gait.words);
        let by_usual_words = || {
            let built_in_gait = BUILT_IN.gaits.iter().find(is_listed)?;
            self.gaits
                .iter()
                .find(|gait| gait.name == built_in_gait.name)
        };
        let default_gait = self.gaits.iter().find(|gait| gait.words.is_empty());

        if has_phrase(text, "dismounted") {
            return default_gait;
        }
        self.gaits
            .iter()
            .find(is_listed)
            .or_else(by_usual_words)
            .or(default_gait)
    }

    pub fn check(&self, faults: &mut Faults) {
        let mut percents = self.gaits.iter().flat_map(|gait| gait.percent.0);
        faults.require(
            percents.all(|percent| (10..=1_000).contains(&percent)),
            format_args!("a gait takes 10% to 1,000% of a route’s days"),
        );
        faults.require(
            self.delays.iter().all(|delay| delay.on_up_to <= 6),
            format_args!("a delay is on a D6"),
        );

        let percents = [
            self.siege.map(|siege| siege.storm_loss_percent),
            self.pursuit.map(|pursuit| pursuit.with_more_horse_percent),
            self.pursuit.map(|pursuit| pursuit.otherwise_percent),
        ];
        faults.require(
            percents.into_iter().flatten().all(|percent| percent <= 50),
            format_args!("a storm or a pursuit costs at most 50%"),
        );

        self.wear_table().check(faults);
        self.couriers.check(faults);
        self.resolution.check(faults);
    }

    /// The table for wear, whether or not the rule is on. It is the usual one if there is none.
    pub fn wear_table(&self) -> WearRules {
        self.wear.unwrap_or_default()
    }

    /// The table for wear, if the rule is on.
    pub fn wear_in_force(&self) -> Option<WearRules> {
        self.wear.filter(|wear| wear.is_on)
    }

    /// Turns the rule of wear on or off.
    pub fn set_wear(&mut self, is_on: bool) {
        self.wear = Some(WearRules {
            is_on,
            ..self.wear_table()
        });
    }

    /// The quickest that any troops go over each going.
    pub fn quickest_times(&self) -> MarchTimes {
        MarchTimes(std::array::from_fn(|going| {
            let percents = self.gaits.iter().map(|gait| gait.percent.0[going]);
            percents.fold(MarchTimes::STANDARD.0[going], u16::min)
        }))
    }

    /// The delay of a commander with this personality. `None` if he acts at once.
    pub fn delay(&self, personality: &str) -> Option<&Delay> {
        self.delays
            .iter()
            .find(|delay| same_name(&delay.personality, personality))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gait_is_guessed_from_a_whole_phrase_in_any_case() {
        let mut operations = MapRules::default();
        operations.gaits[1].words = ["Light Horse", ""].map(String::from).into();
        let gait = |kind| {
            operations
                .gaits
                .iter()
                .position(|gait| Some(gait) == operations.guess_gait(kind, ""))
        };
        assert_eq!(
            ["Numidian light horsemen", "Slight horse", "Infantry"].map(gait),
            [1, 2, 0].map(Some)
        );
    }
}
