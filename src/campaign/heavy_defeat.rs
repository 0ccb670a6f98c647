//! Decides which units a battle leaves shaken. A side that is beaten with heavy losses is shaken as
//! a whole, since a rout tells on the units that came through it unhurt.

use std::collections::{BTreeMap, HashSet};

use super::fact::Battle;
use super::{SideId, State, UnitId};
use crate::rules::experience::BattleResult;

/// The units of one side that fought, leaving out baggage and the like.
#[derive(Default)]
struct Army {
    units: Vec<UnitId>,
    strength: f64,
    /// Its casualties, and those who fled.
    lost: f64,
}

fn percent_lost<'a>(armies: impl Iterator<Item = &'a Army> + Clone) -> Option<f64> {
    let strength: f64 = armies.clone().map(|army| army.strength).sum();
    let lost: f64 = armies.map(|army| army.lost).sum();
    (strength > 0.0).then(|| 100.0 * lost / strength)
}

impl State {
    fn armies_in(&self, battle: &Battle) -> BTreeMap<SideId, Army> {
        let mut armies: BTreeMap<SideId, Army> = BTreeMap::new();
        for engagement in &battle.units {
            if let Some(unit) = self.units.get(engagement.unit)
                && let Some(side) = self.side_of(unit.parent)
                && !unit.profile.takes_no_tests
            {
                let army = armies.entry(side).or_default();
                army.units.push(unit.id);
                army.strength += f64::from(unit.strength.0);
                army.lost += f64::from(engagement.lost.total().0);
            }
        }
        armies
    }

    /// The units that the rules would leave shaken, if this battle were recorded now.
    pub fn shaken_by(&self, battle: &Battle) -> HashSet<UnitId> {
        let rule = self.rules.aftermath.heavy_defeat;
        if rule.days == 0 {
            return HashSet::new();
        }

        let armies = self.armies_in(battle);
        let armies_with = |result| {
            let sides = battle
                .sides
                .iter()
                .filter(move |side| side.result == result);
            sides.filter_map(|side| armies.get(&side.side))
        };
        let victors_lost = percent_lost(armies_with(BattleResult::Victory));
        let is_routed = |army: &&Army| {
            percent_lost(std::iter::once(*army))
                .is_some_and(|lost| rule.applies(lost, victors_lost))
        };
        armies_with(BattleResult::Defeat)
            .filter(is_routed)
            .flat_map(|army| army.units.iter().copied())
            .collect()
    }

    /// Writes into a battle how long its units are shaken, wherever the umpire has not said.
    pub(super) fn mark_the_shaken(&self, battle: &mut Battle) {
        let shaken = self.shaken_by(battle);
        for engagement in &mut battle.units {
            if shaken.contains(&engagement.unit) {
                engagement
                    .shaken_days
                    .get_or_insert(self.rules.aftermath.heavy_defeat.days);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Campaign;
    use crate::campaign::fact::{Engagement, Fact, SideResult};
    use crate::campaign::sample::{Size, simulated};
    use crate::dice::Roller;
    use crate::rules::edna::BoardChoice;
    use crate::rules::experience::{PaceChoice, Stage};
    use crate::rules::rulebook::Rulebook;

    const RED: SideId = SideId(1);
    const BLUE: SideId = SideId(2);

    /// Two green armies of 40 units each.
    fn armies(rules: Rulebook) -> Campaign {
        let size = Size { units: 80, days: 0 };
        simulated(size, 1, "1 May 1805".parse().unwrap(), rules).unwrap()
    }

    fn by_battle() -> Rulebook {
        Rulebook::new(PaceChoice::Battles, BoardChoice::Standard)
    }

    /// A victory for Red, in which Red and then Blue lose these percentages.
    fn battle(state: &State, percents: [u32; 2]) -> Battle {
        let results = [(RED, BattleResult::Victory), (BLUE, BattleResult::Defeat)];
        let mut roller = Roller::seeded(1);
        let units = state.current_units().map(|unit| {
            let index = usize::from(state.side_of(unit.parent) == Some(BLUE));
            let lost = unit.strength.share(percents[index], 100);
            let mut engagement = Engagement::proposed(state, unit.id, results[index].1, lost);
            engagement.roll_tests(state, unit, false, &mut roller);
            engagement
        });
        let sides = results.map(|(side, result)| SideResult {
            side,
            result,
            attacking: false,
        });
        Battle {
            units: units.collect(),
            sides: sides.into(),
            ..Battle::named(state, "The rout".to_owned())
        }
    }

    fn ednas(campaign: &Campaign, side: SideId) -> Vec<i32> {
        let state = campaign.state();
        let units = state
            .current_units()
            .filter(|unit| state.side_of(unit.parent) == Some(side));
        units
            .map(|unit| state.rules.effective_edna(&unit.condition).get().into())
            .collect()
    }

    #[test]
    fn a_rout_leaves_every_unit_worse_for_four_weeks_and_then_it_shows_what_it_learned() {
        let mut campaign = armies(by_battle());
        let before = ednas(&campaign, BLUE);
        let total = |ednas: &[i32]| ednas.iter().sum::<i32>();
        campaign
            .perform_as_umpire(battle(campaign.state(), [3, 30]))
            .unwrap();

        for _ in 0..4 {
            let beaten = ednas(&campaign, BLUE);
            assert!(beaten.iter().zip(&before).all(|(now, before)| now < before));
            assert!(total(&beaten) < total(&ednas(&campaign, RED)));
            campaign.record(Fact::Advance { days: 9 }).unwrap();
        }

        assert!(total(&ednas(&campaign, BLUE)) > total(&before));
        let state = campaign.state();
        assert!(
            state
                .current_units()
                .all(|unit| state.rules.stage(&unit.condition) == Stage::Experienced)
        );
    }

    #[test]
    fn a_defeat_is_heavy_if_it_is_costly_or_one_sided() {
        let campaign = armies(by_battle());
        let state = campaign.state();
        let shaken = |percents| state.shaken_by(&battle(state, percents)).len();
        assert_eq!(
            [[30, 15], [10, 14], [3, 9], [0, 7]].map(shaken),
            [40, 0, 40, 0]
        );
    }

    #[test]
    fn nobody_is_shaken_under_old_tables_or_against_the_umpires_word() {
        let shaken_after = |rules, ruling| {
            let mut campaign = armies(rules);
            let mut battle = battle(campaign.state(), [3, 30]);
            for engagement in &mut battle.units {
                engagement.shaken_days = ruling;
            }
            campaign.perform_as_umpire(battle).unwrap();
            campaign
                .state()
                .current_units()
                .filter(|unit| unit.condition.is_shaken())
                .count()
        };
        assert_eq!(shaken_after(by_battle(), None), 40);
        assert_eq!(shaken_after(by_battle(), Some(0)), 0);
        assert_eq!(
            shaken_after(Rulebook::of_format_1(PaceChoice::Battles), None),
            0
        );
    }
}
