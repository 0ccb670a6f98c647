//! Stories of a unit's career at the pace by battle, where only battles add combat days.

use super::{CombatDays, Condition, Duty, PaceChoice, Stage, Strength};
use crate::rules::edna::BoardChoice;
use crate::rules::rulebook::Rulebook;

const WEEK: u16 = 7;
const MONTH: u16 = 30;

/// A unit whose story is being told.
struct Career {
    rules: Rulebook,
    unit: Condition,
}

impl Career {
    fn under(rules: Rulebook) -> Self {
        let unit = rules.new_unit_condition();
        Self { rules, unit }
    }

    fn begin() -> Self {
        Self::under(Rulebook::new(PaceChoice::Battles, BoardChoice::Standard))
    }

    fn stage(&self) -> Stage {
        self.rules.stage(&self.unit)
    }

    fn spend(&mut self, days: u16, duty: Duty) -> Stage {
        self.unit.duty = duty;
        for _ in 0..days {
            self.unit.end_day(&self.rules);
        }
        self.stage()
    }

    /// Fights so many battles, each followed by `gap` days of marching. It gives the stage on the
    /// evening of each.
    fn fight(&mut self, battles: usize, gap: u16) -> Vec<Stage> {
        let mut stages = Vec::new();
        for _ in 0..battles {
            self.unit
                .add_battle(self.rules.pace.battle_days, &self.rules.pace);
            stages.push(self.stage());
            self.spend(gap, Duty::March);
        }
        stages
    }

    fn take_draft(&mut self, men: u32, joining: u32) -> Stage {
        self.unit
            .take_replacements(Strength(men), Strength(joining), &self.rules);
        self.stage()
    }
}

#[test]
fn a_battle_a_month_keeps_an_army_at_its_best_for_season_after_season() {
    let mut career = Career::begin();
    assert_eq!(career.fight(1, MONTH), [Stage::Experienced]);
    for _ in 0..5 {
        assert_eq!(career.fight(6, MONTH), [Stage::Seasoned; 6]);
        career.spend(4 * MONTH, Duty::Rest);
    }
    assert!(career.rules.is_war_weary(&career.unit));
}

#[test]
fn a_battle_a_week_exhausts_it_in_two_months_and_winter_quarters_restore_it() {
    let mut career = Career::begin();
    let stages = career.fight(8, WEEK);
    assert_eq!(stages[4], Stage::Hardened);
    assert_eq!(career.stage(), Stage::Exhausted);
    assert_eq!(career.spend(3 * MONTH, Duty::Rest), Stage::Seasoned);
}

#[test]
fn a_battle_a_month_with_no_winter_quarters_exhausts_it_in_two_years() {
    let stages = Career::begin().fight(24, MONTH);
    assert_eq!(stages[11], Stage::Hardened);
    assert_eq!(stages[23], Stage::Exhausted);
}

#[test]
fn the_exhausted_recover_in_reserve_and_never_forget_what_they_learned() {
    let mut career = Career::begin();
    career.unit = career.unit.with_days(CombatDays(49));
    assert_eq!(career.spend(4 * MONTH, Duty::Reserve), Stage::Seasoned);
    assert_eq!(career.spend(60 * MONTH, Duty::Reserve), Stage::Seasoned);
}

#[test]
fn a_small_draft_costs_no_stage_and_a_large_one_does() {
    for (battles, stage) in [(1, Stage::Experienced), (2, Stage::Seasoned)] {
        let mut career = Career::begin();
        career.fight(battles, MONTH);
        assert_eq!(career.take_draft(90, 10), stage);
        assert_eq!(career.take_draft(75, 25), stage);
        assert!(career.take_draft(60, 40) < stage);
    }
}

#[test]
fn the_tables_of_format_1_keep_their_own_arithmetic() {
    let mut career = Career::under(Rulebook::of_format_1(PaceChoice::Battles));
    career.fight(2, MONTH);
    assert_eq!(career.take_draft(90, 10), Stage::Experienced);
    career.fight(5, MONTH);
    assert_eq!(career.spend(60 * MONTH, Duty::Reserve), Stage::Exhausted);
}
