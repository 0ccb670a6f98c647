//! A unit's or character's experience and morale, and how they change from day to day and when new
//! men join. EDNA is the morale number that two dice must not exceed. The marker is the unit's
//! place on the morale board, which tests move and which drifts back to the home square. Opening a
//! campaign file repeats this arithmetic for every day, so changing any of it takes a new format
//! version.

use serde::{Deserialize, Serialize};
use std::num::NonZeroU8;

use super::{CombatDays, Pace, Stage, Strength, TestResult};
use crate::rules::edna::{Board, Edna, Marker, Square};
use crate::rules::rulebook::Rulebook;

/// What a unit is doing, which decides whether it gains combat days or recovers.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    #[strum(to_string = "In the line")]
    Line,
    #[default]
    #[strum(to_string = "In reserve")]
    Reserve,
    #[strum(to_string = "Marching")]
    March,
    #[strum(to_string = "Resting")]
    Rest,
}

/// The experience and morale of a unit or character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    /// The base EDNA, before any modifier.
    pub edna: Edna,
    /// The combat days that decide its stage of experience.
    pub days: CombatDays,
    /// All its combat days. Unlike `days`, rest takes none off.
    pub lifetime: CombatDays,
    pub marker: Marker,
    pub duty: Duty,
    /// EDNA lost until the next day of rest.
    #[serde(default)]
    pub drain: u8,
    /// Whether it has been kept on alert for too long.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub nervous: bool,
    /// The days until it gets over a heavy defeat.
    #[serde(default, skip_serializing_if = "crate::rules::is_default")]
    pub shaken_days: u8,
    /// Whether it must pass a test to recover before it can act. A pin ends at midnight.
    #[serde(skip)]
    pub pinned: bool,
    #[serde(skip)]
    counters: DayCounters,
}

/// What has happened today, and the days counted toward each change that takes several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct DayCounters {
    tested_today: bool,
    fought_today: bool,
    /// Days without a test since the marker last moved.
    toward_drift: u8,
    /// Days of rest or quiet since a combat day was last taken off.
    toward_day_off: u8,
    /// Days of rest since the unit broke.
    toward_rally: u8,
}

/// Adds a day to `counter`. On reaching `period` it returns true, and the count starts again.
fn count_day(counter: &mut u8, period: u8) -> bool {
    let due = counter.saturating_add(1) >= period;
    *counter = if due { 0 } else { *counter + 1 };
    due
}

impl Condition {
    /// The condition of new troops: no combat days, in reserve, and on the home square.
    pub fn fresh(edna: Edna, board: &Board) -> Self {
        Self {
            edna,
            days: CombatDays(0),
            lifetime: CombatDays(0),
            marker: Marker::On(board.home()),
            duty: Duty::default(),
            drain: 0,
            nervous: false,
            shaken_days: 0,
            pinned: false,
            counters: DayCounters::default(),
        }
    }

    /// A copy without the pin and the day counters, which campaign files do not store.
    pub fn as_stored(self) -> Self {
        Self {
            pinned: false,
            counters: DayCounters::default(),
            ..self
        }
    }

    /// A copy with these combat days, and a lifetime of at least as many.
    pub fn with_days(self, days: CombatDays) -> Self {
        Self {
            days,
            lifetime: self.lifetime.max(days),
            ..self
        }
    }

    pub fn is_broken(&self) -> bool {
        self.marker == Marker::Broken
    }

    /// Whether it has yet to get over a heavy defeat.
    pub fn is_shaken(&self) -> bool {
        self.shaken_days > 0
    }

    fn add_combat_days(&mut self, days: u16) {
        self.days.0 = self.days.0.saturating_add(days);
        self.lifetime.0 = self.lifetime.0.saturating_add(days);
    }

    /// Adds the combat days for a battle. A second battle on one day adds only what it is worth
    /// beyond a day in the line, so that the day is not counted twice.
    pub fn add_battle(&mut self, days: CombatDays, pace: &Pace) {
        let already_counted = if self.counters.fought_today {
            pace.line_days.0
        } else {
            0
        };
        self.add_combat_days(days.0.saturating_sub(already_counted));
        self.counters.fought_today = true;
    }

    /// Moves the marker, and restarts the counts toward drifting and rallying.
    pub fn place_marker(&mut self, marker: Marker) {
        self.marker = marker;
        self.counters.toward_drift = 0;
        self.counters.toward_rally = 0;
    }

    /// Applies the result of a morale test.
    pub fn apply_test(&mut self, test: &TestResult) {
        self.place_marker(test.to);
        self.pinned = test.pinned;
        self.drain = self.drain.saturating_add(test.drained.into());
        self.counters.tested_today = true;
    }

    /// Ends the day: lifts any pin, counts a day in the line, drifts the marker and applies rest.
    pub fn end_day(&mut self, rules: &Rulebook) {
        let fought = std::mem::take(&mut self.counters.fought_today);
        let tested = std::mem::take(&mut self.counters.tested_today);
        let resting = self.duty == Duty::Rest && !fought;
        self.pinned = false;
        self.shaken_days = self.shaken_days.saturating_sub(1);
        if self.duty == Duty::Line && !fought {
            self.add_combat_days(rules.pace.line_days.0);
        }

        if !tested && let Marker::On(square) = self.marker {
            let drift = if resting {
                rules.pace.drift_at_rest
            } else {
                rules.pace.drift
            };
            if count_day(&mut self.counters.toward_drift, drift.every.get()) {
                self.marker = Marker::On(rules.board.toward_home(square, drift.squares));
            }
        }
        if resting {
            self.rest(rules);
        } else if let Some(period) = rules.pace.quiet_per_day_off {
            let has_aged = fought || (self.duty == Duty::Line && rules.pace.line_days.0 > 0);
            if !has_aged {
                self.recover(period, rules);
            }
        }
    }

    /// Counts a day toward taking off a combat day, which happens once in each `period`.
    fn recover(&mut self, period: NonZeroU8, rules: &Rulebook) {
        if self.days > rules.experience.rest_floor
            && count_day(&mut self.counters.toward_day_off, period.get())
        {
            self.days.0 -= 1;
        }
    }

    /// Applies one day of rest, which ends any drain and counts toward losing a combat day and
    /// toward rallying.
    fn rest(&mut self, rules: &Rulebook) {
        self.drain = 0;
        self.recover(rules.pace.rest_per_day_off, rules);

        if self.is_broken()
            && count_day(
                &mut self.counters.toward_rally,
                rules.experience.rest_to_rally,
            )
        {
            self.marker = Marker::On(rules.board.plan().rally);
        }
    }

    /// Merges in other troops: `men` in this condition are joined by `joining` in the `other`.
    /// Combat days and the marker become the weighted means. A broken unit stays broken while any
    /// of its own men are left.
    pub fn merge(&mut self, men: Strength, other: &Self, joining: Strength) {
        let old_men = u64::from(men.0);
        let new_men = u64::from(joining.0);
        if new_men == 0 {
            return;
        }

        let all_men = old_men + new_men;
        let rounded_mean = |old: u16, new: u16| {
            let sum = u64::from(old) * old_men + u64::from(new) * new_men;
            ((2 * sum + all_men) / (2 * all_men)) as u16
        };
        self.days.0 = rounded_mean(self.days.0, other.days.0);
        self.lifetime.0 = rounded_mean(self.lifetime.0, other.lifetime.0);
        self.shaken_days = rounded_mean(self.shaken_days.into(), other.shaken_days.into()) as u8;

        if old_men == 0 {
            self.marker = other.marker;
            self.drain = other.drain;
        } else if let Marker::On(square) = self.marker {
            let mean = rounded_mean(square.0, other.marker.into());
            self.marker = Marker::On(Square(mean.max(1)));
        }
    }

    /// Merges `joining` green men, whose morale is at the home square, into a unit of `men`. If the
    /// pace allows for small drafts, such a draft does not cost a unit a stage on its way up.
    pub fn take_replacements(&mut self, men: Strength, joining: Strength, rules: &Rulebook) {
        let stage = rules.experience.stage(self.days);
        self.merge(men, &Self::fresh(self.edna, &rules.board), joining);

        let all_men = u64::from(men.0) + u64::from(joining.0);
        let is_small =
            u64::from(joining.0) * 100 <= all_men * u64::from(rules.pace.small_draft_percent);
        if is_small {
            let kept = stage.min(Stage::Seasoned);
            *self = self.with_days(self.days.max(rules.experience.rule(kept).from));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Total;
    use crate::rules::experience::{PaceChoice, Situation};

    fn unit(days: u16, square: u16, duty: Duty) -> Condition {
        let fresh = Condition::fresh(Edna::clamped(8), &Board::standard());
        Condition {
            marker: square.into(),
            duty,
            ..fresh.with_days(CombatDays(days))
        }
    }

    fn after(days: usize, mut condition: Condition, rules: &Rulebook) -> Condition {
        for _ in 0..days {
            condition.end_day(rules);
        }
        condition
    }

    #[test]
    fn only_the_line_adds_days() {
        let rules = Rulebook::default();
        let days = [Duty::Line, Duty::Reserve, Duty::March]
            .map(|duty| after(10, unit(3, 35, duty), &rules).days.0);
        assert_eq!(days, [13, 3, 3]);
    }

    #[test]
    fn a_day_in_the_line_with_two_battles_is_one_combat_day() {
        let rules = Rulebook::default();
        let mut condition = unit(0, 35, Duty::Line);
        condition.add_battle(rules.pace.battle_days, &rules.pace);
        condition.add_battle(rules.pace.battle_days, &rules.pace);
        assert_eq!(after(1, condition, &rules).days.0, 1);
    }

    #[test]
    fn by_battle_only_battles_count_and_one_still_tells_a_month_later() {
        let rules = Rulebook {
            pace: PaceChoice::Battles.pace(),
            ..Rulebook::default()
        };
        let mut condition = unit(0, 24, Duty::Line);
        condition.add_battle(rules.pace.battle_days, &rules.pace);
        let later = after(30, condition, &rules);
        assert_eq!(later.days.0, 7);
        assert_eq!(later.marker, Marker::from(30));
    }

    #[test]
    fn two_days_of_rest_take_one_off_but_never_below_14_nor_from_the_lifetime() {
        let rules = Rulebook::default();
        let rested = |days, from| after(days, unit(from, 35, Duty::Rest), &rules);
        assert_eq!(
            [rested(1, 44), rested(2, 44), rested(100, 44), rested(9, 10)].map(|unit| unit.days.0),
            [44, 43, 14, 10]
        );
        assert_eq!(rested(100, 44).lifetime.0, 44);
    }

    #[test]
    fn markers_drift_home_past_jumps_but_not_on_the_day_of_a_test() {
        let rules = Rulebook::default();
        let drifted = |square, duty| u16::from(after(1, unit(0, square, duty), &rules).marker);
        assert_eq!(
            [
                drifted(31, Duty::Line),
                drifted(60, Duty::Rest),
                drifted(36, Duty::Reserve)
            ],
            [33, 55, 35]
        );

        let mut tested = unit(10, 21, Duty::Line);
        tested.apply_test(
            &rules
                .test(&tested, &Situation::default(), Total(7))
                .unwrap(),
        );
        assert_eq!(after(1, tested, &rules).marker, Marker::from(22));
        assert_eq!(after(2, tested, &rules).marker, Marker::from(24));
    }

    #[test]
    fn a_broken_unit_rallies_to_square_11_after_three_days_of_rest() {
        let rules = Rulebook::default();
        assert!(after(30, unit(20, 0, Duty::Reserve), &rules).is_broken());
        assert!(after(2, unit(20, 0, Duty::Rest), &rules).is_broken());
        assert_eq!(
            after(3, unit(20, 0, Duty::Rest), &rules).marker,
            Marker::from(11)
        );
    }

    #[test]
    fn drain_lasts_until_a_day_of_rest() {
        let rules = Rulebook::default();
        let drained = |duty| {
            after(
                1,
                Condition {
                    drain: 2,
                    ..unit(0, 35, duty)
                },
                &rules,
            )
            .drain
        };
        assert_eq!([drained(Duty::Reserve), drained(Duty::Rest)], [2, 0]);
    }

    #[test]
    fn replacements_dilute_days_lifetime_and_marker() {
        let mut condition = Condition {
            lifetime: CombatDays(101),
            ..unit(44, 15, Duty::Line)
        };
        condition.take_replacements(Strength(60), Strength(60), &Rulebook::default());
        assert_eq!(condition.days.0, 22);
        assert_eq!(condition.lifetime.0, 51);
        assert_eq!(condition.marker, Marker::from(25));
    }

    #[test]
    fn replacements_rally_a_broken_unit_only_if_none_of_it_is_left() {
        for (left, marker) in [(1, 0), (0, 35)] {
            let mut condition = unit(44, 0, Duty::Line);
            condition.take_replacements(Strength(left), Strength(100), &Rulebook::default());
            assert_eq!(condition.marker, Marker::from(marker));
        }
    }
}
