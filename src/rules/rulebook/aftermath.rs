//! The table for what a recorded battle costs a unit: how many morale tests it takes afterwards,
//! and how its casualties divide into dead, captured and wounded. The defaults are in
//! `resources/rules/aftermath.json`.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Roller};
use crate::rules::strength::{Rounding, Strength};

/// How a battle went for one side.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum BattleResult {
    Victory,
    #[default]
    Draw,
    Defeat,
}

impl BattleResult {
    /// Decides a battle that nobody plays: each side throws a D6, and the higher wins.
    pub fn roll(roller: &mut Roller) -> Self {
        match roller.roll(Dice::D6).cmp(&roller.roll(Dice::D6)) {
            Ordering::Greater => Self::Victory,
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Defeat,
        }
    }

    /// Throws for a unit's losses in a battle that nobody plays: 2D6 per cent of its strength, or
    /// half as much again in a defeat.
    pub fn roll_losses(self, strength: Strength, roller: &mut Roller) -> Strength {
        let percent = u32::from(roller.roll(Dice::TWO_D6).0);
        let halves = if self == Self::Defeat { 3 } else { 2 };
        strength.thrown_share(percent * halves, 2 * 100, roller)
    }

    /// The same battle's result for the other side.
    pub fn opposite(self) -> Self {
        match self {
            Self::Victory => Self::Defeat,
            Self::Draw => Self::Draw,
            Self::Defeat => Self::Victory,
        }
    }
}

/// What became of the men whom a unit lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Losses {
    #[serde(skip_serializing_if = "Strength::is_zero")]
    pub dead: Strength,
    #[serde(skip_serializing_if = "Strength::is_zero")]
    pub captured: Strength,
    /// The wounded, who return to the unit later.
    #[serde(skip_serializing_if = "Strength::is_zero")]
    pub wounded: Strength,
    /// Those who ran away. They return too, and sooner than the wounded.
    #[serde(skip_serializing_if = "Strength::is_zero")]
    pub fled: Strength,
}

impl Losses {
    /// All the losses except those who fled.
    pub fn casualties(&self) -> Strength {
        self.dead + self.captured + self.wounded
    }

    pub fn total(&self) -> Strength {
        self.casualties() + self.fled
    }
}

/// The effects of one result: victory, draw or defeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResultRule {
    /// Added to the unit's morale number in its tests after the battle.
    pub modifier: i8,
    /// The percentage of its casualties who are dead.
    pub dead_percent: u8,
    /// The percentage of its casualties who are captured.
    pub captured_percent: u8,
}

/// When a defeat is heavy, and what it then does. The beaten units are *shaken*: they test as green
/// troops at best, and no row of the morale board helps them. The default is to have no such rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeavyDefeat {
    /// A defeat is heavy if the side lost this percentage of those who fought.
    pub from_percent: u8,
    /// This percentage is enough if it is [`Self::ONE_SIDED`] times the share that the victors
    /// lost.
    pub one_sided_from_percent: u8,
    /// The days for which its units are shaken.
    pub days: u8,
    /// Added to their EDNA for that time.
    pub modifier: i8,
}

impl HeavyDefeat {
    pub const ONE_SIDED: f64 = 3.0;

    /// Whether it is a heavy defeat to lose this percentage, when the victors lost theirs. That is
    /// `None` if their losses were not recorded.
    pub fn applies(&self, lost_percent: f64, victors_percent: Option<f64>) -> bool {
        let is_one_sided =
            victors_percent.is_some_and(|victors| lost_percent >= victors * Self::ONE_SIDED);
        lost_percent >= self.from_percent.into()
            || (is_one_sided && lost_percent >= self.one_sided_from_percent.into())
    }
}

/// What follows a battle, for each unit that fought in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aftermath {
    /// A unit that loses this percentage of its men takes a second morale test.
    pub heavy_loss_percent: u8,
    /// The days until the wounded return.
    pub wounded_return_in: u16,
    /// The days until those who fled return.
    pub fled_return_in: u16,
    pub victory: ResultRule,
    pub draw: ResultRule,
    pub defeat: ResultRule,
    #[serde(default)]
    pub heavy_defeat: HeavyDefeat,
}

impl Aftermath {
    pub fn rule(&self, result: BattleResult) -> ResultRule {
        match result {
            BattleResult::Victory => self.victory,
            BattleResult::Draw => self.draw,
            BattleResult::Defeat => self.defeat,
        }
    }

    pub fn rule_mut(&mut self, result: BattleResult) -> &mut ResultRule {
        match result {
            BattleResult::Victory => &mut self.victory,
            BattleResult::Draw => &mut self.draw,
            BattleResult::Defeat => &mut self.defeat,
        }
    }

    /// How many morale tests, 1 or 2, a unit takes after a battle that it began with this
    /// `strength`, and in which it `lost` so many men.
    pub fn tests_owed(&self, strength: Strength, lost: Strength) -> u8 {
        let is_heavy_loss = !lost.is_zero()
            && u64::from(lost.0) * 100
                >= u64::from(strength.0) * u64::from(self.heavy_loss_percent);
        1 + u8::from(is_heavy_loss)
    }

    /// Divides casualties into dead, captured and wounded. The wounded are the remainder, so
    /// rounding loses nobody.
    pub fn split(&self, casualties: Strength, result: BattleResult, rounding: Rounding) -> Losses {
        let rule = self.rule(result);
        let share = |percent: u32| casualties.rounded_share(percent.min(100), 100, rounding);
        let dead = share(rule.dead_percent.into());
        let dead_or_captured =
            share(u32::from(rule.dead_percent) + u32::from(rule.captured_percent));
        Losses {
            dead,
            captured: dead_or_captured.saturating_sub(dead),
            wounded: casualties.saturating_sub(dead_or_captured),
            fled: Strength::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::rules::rulebook::Rulebook;

    #[test]
    fn losing_a_quarter_costs_a_second_test() {
        let aftermath = Rulebook::default().aftermath;
        let owed = |men, lost| aftermath.tests_owed(Strength(men), Strength(lost));
        assert_eq!([owed(120, 29), owed(120, 30), owed(0, 0)], [1, 2, 1]);
    }

    #[test]
    fn a_lone_casualty_dies_as_often_as_one_of_a_hundred() {
        let aftermath = Rulebook::default().aftermath;
        let one_man = |rounding| aftermath.split(Strength(1), BattleResult::Victory, rounding);
        let dead: Strength = Rounding::all().map(|rounding| one_man(rounding).dead).sum();
        assert_eq!(dead, Strength(35));
    }

    #[test]
    fn a_lone_man_is_hit_as_often_as_one_of_a_hundred() {
        let mut roller = Roller::seeded(1);
        let hit: Strength = (0..10_000)
            .map(|_| BattleResult::Victory.roll_losses(Strength(1), &mut roller))
            .sum();
        // Two dice average 7%.
        assert!((620..780).contains(&hit.0), "{hit}");
    }

    #[test]
    fn a_split_accounts_for_every_man() {
        let aftermath = Rulebook::default().aftermath;
        for &result in BattleResult::VARIANTS {
            for lost in (0..200).map(Strength) {
                for rounding in Rounding::all() {
                    assert_eq!(aftermath.split(lost, result, rounding).total(), lost);
                }
            }
        }
        let split = aftermath.split(Strength(100), BattleResult::Defeat, Rounding::NEAREST);
        assert_eq!(
            [split.dead, split.captured, split.wounded],
            [40, 25, 35].map(Strength)
        );
    }
}
