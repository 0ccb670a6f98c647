//! Works out from the odds how likely a unit is to be broken in some days. The forecast and
//! the list of units that need attention both take their figure from here, so they always agree.
//!
//! Apart from its marker, a unit's future depends only on which days it fights. So the chances are
//! found for every square of the board at once, and are shared by units that are otherwise alike.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::settings::ForecastSettings;
use crate::campaign::State;
use crate::campaign::roster::Unit;
use crate::dice::{Dice, Total};
use crate::rules::edna::{Edna, Marker};
use crate::rules::experience::{
    BattleResult, CombatDays, Condition, Duty, Purpose, Situation, Stage,
};
use crate::rules::rulebook::Rulebook;

/// The chance of each result when each side throws a D6, as they do in a forecast's fights.
const RESULTS: [(BattleResult, f64); 3] = [
    (BattleResult::Victory, 15.0 / 36.0),
    (BattleResult::Draw, 6.0 / 36.0),
    (BattleResult::Defeat, 15.0 / 36.0),
];

/// A value for each place of a marker, with broken at index 0 and then each square.
type BySquare<T> = Rc<[T]>;
/// Each place where a fight's test can leave a marker, with its chance.
type Landings = Vec<(usize, f64)>;

/// Everything but the marker that a test depends on.
#[derive(PartialEq, Eq, Hash)]
struct Tester {
    edna: Edna,
    stage: Stage,
    drain: u8,
    is_nervous: bool,
    is_shaken: bool,
    is_war_weary: bool,
}

/// Computes units' chances of breaking under one forecast's settings. Results are cached.
pub(super) struct BreakRisk<'a> {
    state: &'a State,
    settings: ForecastSettings,
    /// The campaign's rules without the recovery in quiet days, which `recover_in_line` does.
    line_rules: Rc<Rulebook>,
    landings: HashMap<Tester, BySquare<Landings>>,
    /// The chances of breaking, by a unit's condition and the days that are left.
    chances: HashMap<(Condition, u16), BySquare<f64>>,
}

fn index_of(marker: Marker) -> usize {
    u16::from(marker).into()
}

impl<'a> BreakRisk<'a> {
    pub fn new(state: &'a State, settings: ForecastSettings) -> Self {
        let mut line_rules = Rulebook::clone(&state.rules);
        line_rules.pace.quiet_per_day_off = None;
        Self {
            state,
            settings,
            line_rules: Rc::new(line_rules),
            landings: HashMap::new(),
            chances: HashMap::new(),
        }
    }

    /// The mean chance of those units that take tests, if each stays on its present duty.
    pub fn mean_of(&mut self, units: &[Unit]) -> f64 {
        let tested = units.iter().filter(|unit| !unit.profile.takes_no_tests);
        let chances: Vec<f64> = tested.map(|unit| self.of(unit.condition)).collect();
        chances.iter().sum::<f64>() / chances.len().max(1) as f64
    }

    /// The chance for a unit that stays on its present duty. Only those in the line fight.
    pub fn of(&mut self, mut unit: Condition) -> f64 {
        if unit.duty != Duty::Line {
            for _ in 0..self.settings.days {
                unit.end_day(&self.state.rules);
            }
            return if unit.is_broken() { 1.0 } else { 0.0 };
        }
        let chances = self.chances_in_line(unit, self.settings.days);
        chances.get(index_of(unit.marker)).copied().unwrap_or(0.0)
    }

    /// Copies of a unit with its marker in each place, starting with broken.
    fn on_each_square(&self, unit: Condition) -> impl Iterator<Item = Condition> + use<> {
        (0..=self.state.rules.board.last().0).map(move |square| {
            let mut placed = unit;
            placed.marker = square.into();
            placed
        })
    }

    /// The chance that a unit breaks in so many days in the line, from each square.
    fn chances_in_line(&mut self, mut unit: Condition, days: u16) -> BySquare<f64> {
        let rules = &*self.line_rules.clone();
        if days == 0 {
            let broken = self
                .on_each_square(unit)
                .map(|unit| u8::from(unit.is_broken()));
            return broken.map(f64::from).collect();
        }

        // Differences that hardly matter are dropped, so that more units share their chances.
        unit.marker = Marker::On(rules.board.home());
        unit.lifetime = CombatDays(if rules.is_war_weary(&unit) {
            u16::MAX
        } else {
            0
        });
        unit.shaken_days = unit
            .shaken_days
            .min(u8::try_from(days + 1).unwrap_or(u8::MAX));
        self.recover_in_line(&mut unit, days);
        if let Some(known) = self.chances.get(&(unit, days)) {
            return known.clone();
        }

        let mut tomorrow = unit;
        tomorrow.end_day(rules);
        let landings = self.landings_of(tomorrow);
        let after_quiet = self.chances_in_line(tomorrow, days - 1);
        let after_fight = self.chances_in_line(self.having_fought(tomorrow), days - 1);

        let fight_chance = 1.0 / f64::from(self.settings.fights_every.get());
        let chance_from = |mut placed: Condition| {
            placed.end_day(rules);
            let square = index_of(placed.marker);
            let if_it_fights: f64 = landings[square]
                .iter()
                .map(|&(landing, chance)| chance * after_fight[landing])
                .sum();
            fight_chance * if_it_fights + (1.0 - fight_chance) * after_quiet[square]
        };
        let chances: BySquare<f64> = self.on_each_square(unit).map(chance_from).collect();
        self.chances.insert((unit, days), chances.clone());
        chances
    }

    /// Takes combat days off a unit in the line, at a pace where quiet days do that. All units
    /// recover on the same days, which is at most a few days out for any of them. Counting for each
    /// would multiply the work.
    fn recover_in_line(&self, unit: &mut Condition, days_left: u16) {
        let Rulebook {
            pace, experience, ..
        } = &*self.state.rules;
        let mut still_to_come = 0;
        if let Some(period) = pace.quiet_per_day_off.filter(|_| pace.line_days.0 == 0) {
            let period = u16::from(period.get());
            still_to_come = days_left / period;
            if days_left.is_multiple_of(period) && unit.days > experience.rest_floor {
                unit.days.0 -= 1;
            }
        }

        // Those who will stay exhausted to the end are all alike.
        let exhausted = experience.rule(Stage::Exhausted).from;
        unit.days = unit
            .days
            .min(CombatDays(exhausted.0.saturating_add(still_to_come)));
    }

    /// A unit after a fight and its test. Where the test leaves the marker is of no account.
    fn having_fought(&self, mut unit: Condition) -> Condition {
        const ANY_THROW: Total = Total(7);

        let rules = &self.state.rules;
        if let Some(test) = rules.test(&unit, &Situation::default(), ANY_THROW) {
            unit.apply_test(&test);
        }
        unit.add_battle(rules.pace.battle_days, &rules.pace);
        unit
    }

    /// Where a fight leaves a unit's marker, from each square.
    fn landings_of(&mut self, unit: Condition) -> BySquare<Landings> {
        let rules = &self.state.rules;
        let tester = Tester {
            edna: unit.edna,
            stage: rules.stage(&unit),
            drain: unit.drain,
            is_nervous: unit.nervous,
            is_shaken: unit.is_shaken(),
            is_war_weary: rules.is_war_weary(&unit),
        };
        let state = self.state;
        let placed = self.on_each_square(unit);
        let work_out = || placed.map(|unit| landings_from(state, &unit)).collect();
        self.landings.entry(tester).or_insert_with(work_out).clone()
    }
}

/// Follows every result and throw of a fight, in which the unit is as likely to attack as defend.
fn landings_from(state: &State, unit: &Condition) -> Landings {
    let throws = Dice::TWO_D6.distribution();
    let mut landings = BTreeMap::new();
    for (result, result_chance) in RESULTS {
        for attacking in [true, false] {
            let situation = Situation {
                modifier: state.rules.aftermath.rule(result).modifier,
                ..state.situation(Purpose::Battle { attacking })
            };
            for (&threw, throw_chance) in throws.iter() {
                let test = state.rules.test(unit, &situation, threw);
                let landing = index_of(test.map_or(Marker::Broken, |test| test.to));
                *landings.entry(landing).or_default() += result_chance * throw_chance / 2.0;
            }
        }
    }
    landings.into_iter().collect()
}
