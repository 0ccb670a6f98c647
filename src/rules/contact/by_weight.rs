//! Settles a battle by weight: each unit takes a morale test, its strength counts for more or less
//! by how it did, and the heavier side cannot lose. Campaigns that were begun with this kind of
//! table keep it until the umpire takes the newer one.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::site::Country;
use super::verdict::{LossShare, Verdict};
use crate::dice::{Dice, Distribution};
use crate::rules::edna::{Edna, Grade};
use crate::rules::{Faults, Team};

/// One row of the table that turns the odds of an unplayed battle into its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OddsRow {
    /// The row applies once the stronger side's weight is this percentage of the weaker's.
    pub from: u16,
    /// Whether the stronger side wins. Otherwise it is a draw.
    pub decides: bool,
    /// The percentage of its strength that the stronger side loses.
    pub stronger_loses: u8,
    /// The percentage of its strength that the weaker side loses.
    pub weaker_loses: u8,
}

/// A table that settles a battle by weight. Each side's weight is its strength, scaled by
/// its morale tests and by the terrain, and the ratio of the weights picks the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeightTable {
    /// The percentage of its strength that a unit counts for, by its morale test: critical success,
    /// success, failure, critical failure.
    pub by_test: [u16; 4],
    /// How many men a gun, a tank or the like is worth.
    pub count_worth: u16,
    /// The percentage of their weight that defenders count for, in each kind of `Country`.
    pub defending: [u16; Country::VARIANTS.len()],
    pub bands: [OddsRow; 4],
}

impl WeightTable {
    /// The percentage of its strength that a unit counts for after a test of this grade.
    pub fn weight(&self, grade: Grade) -> u64 {
        self.by_test[grade as usize].into()
    }

    /// The row for two sides of these weights. Equal weights always draw.
    pub fn row_for(&self, stronger: u64, weaker: u64) -> OddsRow {
        let reached = self
            .bands
            .into_iter()
            .filter(|band| stronger * 100 >= weaker * u64::from(band.from));
        match reached.max_by_key(|band| band.from) {
            Some(band) if stronger > weaker => band,
            _ => OddsRow {
                decides: false,
                ..self.bands[0]
            },
        }
    }

    /// The chance of each verdict between attackers and defenders in `units` equal units a side.
    pub fn verdicts(
        &self,
        men: [u32; 2],
        ednas: [Edna; 2],
        units: u32,
        country: Country,
    ) -> Distribution<Verdict> {
        let percents = [100, self.defending[country as usize]];
        let [attacks, defences] = Team::BOTH.map(|team| {
            let scale = u64::from(men[team]) * u64::from(percents[team]);
            self.summed_weights(ednas[team], units)
                .map(|sum| sum * scale / 100 / u64::from(units.max(1)))
        });

        let mut verdicts = Vec::new();
        for (&attack, attack_chance) in attacks.iter() {
            for (&defence, defence_chance) in defences.iter() {
                verdicts.push((
                    self.verdict(attack, defence),
                    attack_chance * defence_chance,
                ));
            }
        }
        verdicts.into_iter().collect()
    }

    /// The sum of the percentages that some units count for after their tests.
    fn summed_weights(&self, edna: Edna, units: u32) -> Distribution<u64> {
        let one_unit = Dice::TWO_D6
            .distribution()
            .map(|&total| self.weight(Grade::of(total, edna)));
        (0..units).fold(Distribution::certain(0), |sums, _| {
            let with_one_more = sums.iter().flat_map(|(sum, so_far)| {
                let weights = one_unit.iter();
                weights.map(move |(weight, chance)| (sum + weight, so_far * chance))
            });
            with_one_more.collect()
        })
    }

    fn verdict(&self, attack: u64, defence: u64) -> Verdict {
        let stronger = if attack > defence {
            Team::First
        } else {
            Team::Second
        };
        let row = self.row_for(attack.max(defence), attack.min(defence));
        let mut lost = [LossShare::percent(row.weaker_loses); 2];
        lost[stronger] = LossShare::percent(row.stronger_loses);
        Verdict {
            winner: row.decides.then_some(stronger),
            lost,
        }
    }

    pub fn check(&self, faults: &mut Faults) {
        let mut losses = self
            .bands
            .iter()
            .flat_map(|band| [band.stronger_loses, band.weaker_loses]);
        faults.require(
            losses.all(|percent| percent <= 100),
            format_args!("a side can lose up to 100%"),
        );
    }
}

#[cfg(test)]
impl WeightTable {
    /// The table that the first release gave to every campaign.
    pub fn of_first_release() -> Self {
        let row = |from, decides, stronger_loses, weaker_loses| OddsRow {
            from,
            decides,
            stronger_loses,
            weaker_loses,
        };
        Self {
            by_test: [150, 100, 50, 25],
            count_worth: 30,
            defending: [100, 125, 150, 200],
            bands: [
                row(100, false, 10, 10),
                row(125, true, 8, 15),
                row(200, true, 5, 25),
                row(300, true, 2, 35),
            ],
        }
    }
}
