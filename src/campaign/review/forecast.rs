//! Forecasts how some units' morale or strength will go over the coming days, under each of three
//! plans: staying in the line, taking replacements, or resting. The days are played many times
//! through the campaign's own rules, with random battles. Each playing is one *trial*.

use rayon::prelude::*;

use super::break_risk::BreakRisk;
use super::quantity::{Quantity, WeightedSum};
use super::settings::ForecastSettings;
use super::subject::Subject;
use crate::campaign::roster::{Unit, UnitProfile};
use crate::campaign::{Node, State};
use crate::dice::Roller;
use crate::progress::Progress;
use crate::rules::experience::Duty;
use crate::rules::run_in_parallel;

/// The trials for one unit. For several, this is divided by their number.
const TRIALS_FOR_ONE_UNIT: usize = 10_000;
const FEWEST_TRIALS: usize = 200;
/// How many trials share one stream of dice, and run on one thread.
const BATCH_SIZE: usize = 100;
/// A fixed seed, so that the same units always get the same forecast.
const SEED: u64 = 1;

/// What is done with the units over the days of a forecast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum ForecastPlan {
    /// They stay in the front line.
    #[default]
    Line,
    /// They are brought up to full strength today, and stay in the line.
    Replacements,
    Rest,
}

/// How one plan turns out.
#[derive(Clone, Debug, PartialEq)]
pub struct PlanOutcome {
    /// The chance that a unit is broken at the end. For several, the mean of their chances.
    pub break_chance: f64,
    /// The quantity's 10th, 50th and 90th centiles at the end of each day from tomorrow.
    pub centiles: Vec<[f64; 3]>,
}

/// How each of the plans turns out.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub trials: usize,
    /// One for each plan, in the order that they are declared.
    pub outcomes: [PlanOutcome; 3],
}

/// The results of some trials: the quantity on each day of the first, then on each day of the
/// second, and so on.
type Batch = Vec<f64>;

/// Runs the trials of one forecast.
struct Forecaster<'a> {
    state: &'a State,
    quantity: Quantity,
    settings: ForecastSettings,
}

impl Forecaster<'_> {
    /// Plays the days once, and adds the results to a batch.
    fn run_trial(&self, units: &[Unit], roller: &mut Roller, batch: &mut Batch) {
        let state = self.state;
        let mut sums = vec![WeightedSum::default(); self.settings.days.into()];
        for mut unit in units.iter().cloned() {
            let mut date = state.date;

            for sum in &mut sums {
                date = date.plus(1);
                unit.pass_day(&state.rules, date);
                if let Some(engagement) = self.settings.roll_fight(state, &unit, roller) {
                    // This cannot fail, since the losses are a share of the men that the unit has.
                    unit.apply_engagement(&engagement, 0, date, &state.rules.pace)
                        .ok();
                }

                let value = self
                    .quantity
                    .of(&state.rules, &unit.condition, unit.strength);
                *sum = sum.plus(WeightedSum::of(self.quantity, value, unit.strength));
            }
        }

        let values = sums
            .into_iter()
            .map(|sum| sum.value(self.quantity).unwrap_or_default());
        batch.extend(values);
    }

    /// Runs so many trials of these units in parallel, and sums up the results.
    fn centiles(&self, units: &[Unit], trials: usize) -> Vec<[f64; 3]> {
        let batch_size = BATCH_SIZE.min(trials);
        let batch_count = trials.div_ceil(BATCH_SIZE);
        let batches = run_in_parallel(
            batch_count as u32,
            SEED,
            &Progress::default(),
            |_, roller| {
                let mut batch = Batch::default();
                for _ in 0..batch_size {
                    self.run_trial(units, roller, &mut batch);
                }
                batch
            },
        );

        let days = usize::from(self.settings.days);
        let trials = batch_count * batch_size;
        let centiles_on = |day: usize| {
            let mut values: Vec<f64> = batches
                .iter()
                .flat_map(|batch| batch.iter().skip(day).step_by(days))
                .copied()
                .collect();
            [10, 50, 90].map(|centile| {
                let (_, value, _) =
                    values.select_nth_unstable_by(trials * centile / 100, f64::total_cmp);
                *value
            })
        };

        (0..days).into_par_iter().map(centiles_on).collect()
    }

    /// A copy of a unit as it starts on a plan.
    fn prepare(&self, unit: &Unit, plan: ForecastPlan) -> Unit {
        // It gets a blank profile, so that the threads do not contend for the reference count of
        // the real one.
        let mut unit = Unit {
            profile: UnitProfile {
                takes_no_tests: unit.profile.takes_no_tests,
                ..UnitProfile::default()
            }
            .into(),
            counts: unit.counts.clone(),
            away: unit.away.clone(),
            ..*unit
        };
        unit.condition.duty = if plan == ForecastPlan::Rest {
            Duty::Rest
        } else {
            Duty::Line
        };
        if plan == ForecastPlan::Replacements {
            unit.take_replacements(unit.shortfall(), &self.state.rules);
        }
        unit
    }
}

impl Forecast {
    pub const MAX_UNITS: usize = 100;

    /// Forecasts a quantity for a subject's serving units. `None` if it has none, or more than
    /// [`Self::MAX_UNITS`].
    pub fn of(
        state: &State,
        subject: Subject,
        quantity: Quantity,
        settings: ForecastSettings,
    ) -> Option<Self> {
        let units: Vec<&Unit> = subject
            .members(state)
            .into_iter()
            .filter_map(|member| state.units.get(Node::from(member).unit()?))
            .filter(|unit| unit.is_serving())
            .collect();
        if !(1..=Self::MAX_UNITS).contains(&units.len()) {
            return None;
        }

        let forecaster = Forecaster {
            state,
            quantity,
            settings,
        };
        let trials = (TRIALS_FOR_ONE_UNIT / units.len())
            .max(FEWEST_TRIALS)
            .next_multiple_of(BATCH_SIZE);
        let mut risk = BreakRisk::new(state, settings);
        let outcomes = [
            ForecastPlan::Line,
            ForecastPlan::Replacements,
            ForecastPlan::Rest,
        ]
        .map(|plan| {
            let units: Vec<Unit> = units
                .iter()
                .map(|unit| forecaster.prepare(unit, plan))
                .collect();
            // No dice are thrown at rest, so one trial is enough.
            let trials = if plan == ForecastPlan::Rest {
                1
            } else {
                trials
            };
            PlanOutcome {
                break_chance: risk.mean_of(&units),
                centiles: forecaster.centiles(&units, trials),
            }
        });
        Some(Self { trials, outcomes })
    }
}
