//! Works out what the units in a battle are worth, so that a knight counts for more than a peasant
//! and baggage for nothing. Units with a points value count by it. The others count by their men,
//! guns and so on, at the price that the rest paid for theirs.

use std::collections::HashMap;

use crate::campaign::army::POINTS_COLUMN;
use crate::campaign::roster::{MarchPace, Measure, Unit};
use crate::campaign::{Member, State, UnitId};
use crate::rules::contact::Worths;
use crate::rules::dbm::Halves;
use crate::text::same_name;

/// What the units of one battle are worth, all in one measure.
pub struct Valuation {
    /// Units that cannot fight, such as baggage and the broken, are left out.
    worths: HashMap<UnitId, f64>,
    /// Whether the measure is points. Otherwise it is men on foot.
    pub is_in_points: bool,
}

impl Valuation {
    pub fn of(state: &State, units: &[&Unit], table: Worths) -> Self {
        let listed = listed_points(state, units);
        let fighters = units
            .iter()
            .filter(|unit| state.can_test(Member::Unit(unit.id)));

        let mut worths = HashMap::new();
        let mut unpriced = Vec::new();
        let mut points_paid = 0.0;
        let mut men_paid_for = 0.0;
        for unit in fighters {
            let points = listed.get(&unit.id).copied();
            match points.or_else(|| points_in_column(state, unit)) {
                Some(points) => {
                    worths.insert(unit.id, points.max(0.0));
                    points_paid += points.max(0.0);
                    men_paid_for += worth_in_men(unit, table);
                }
                None => unpriced.push(unit),
            }
        }

        let is_in_points = points_paid > 0.0 && men_paid_for > 0.0;
        let price_of_a_man = if is_in_points {
            points_paid / men_paid_for
        } else {
            1.0
        };
        for unit in unpriced {
            worths.insert(unit.id, worth_in_men(unit, table) * price_of_a_man);
        }
        Self {
            worths,
            is_in_points,
        }
    }

    pub fn worth(&self, unit: &Unit) -> f64 {
        self.worths.get(&unit.id).copied().unwrap_or(0.0)
    }
}

/// The points that each of these units has left by its army list, if it was mustered from one.
fn listed_points(state: &State, units: &[&Unit]) -> HashMap<UnitId, f64> {
    let mut points = HashMap::new();
    for army in state.armies.iter() {
        if !army
            .units()
            .any(|id| units.iter().any(|unit| unit.id == id))
        {
            continue;
        }
        let list = army.present_list(state);
        for line in list.lines() {
            let cost = if line.is_troops() {
                list.points(line)
            } else {
                Some(Halves::ZERO)
            };
            points.extend(army.unit(line.id).zip(cost.map(Halves::as_f64)));
        }
    }
    points
}

/// The points that a unit has left by the roster's Points column, which is for its full strength.
fn points_in_column(state: &State, unit: &Unit) -> Option<f64> {
    let column = state
        .columns
        .iter()
        .find(|column| same_name(&column.name, POINTS_COLUMN))?;
    let points: Halves = unit.profile.values.get(&column.id)?.parse().ok()?;
    let share_left = match unit.establishment.0 {
        0 => 1.0,
        full => f64::from(unit.strength.0) / f64::from(full),
    };
    (points > Halves::ZERO).then(|| points.as_f64() * share_left)
}

/// How many men on foot a unit is worth, with its guns and other counts.
fn worth_in_men(unit: &Unit, table: Worths) -> f64 {
    let each = match unit.profile.measure {
        Measure::Men => 1,
        Measure::Figures => table.figure,
        Measure::Elements => table.element,
    };
    let percent = match unit.profile.pace {
        MarchPace::Mounted => table.mounted_percent,
        _ => 100,
    };
    let counts: f64 = unit
        .counts
        .iter()
        .map(|count| f64::from(count.strength.0))
        .sum();

    f64::from(unit.strength.0) * f64::from(each) * f64::from(percent) / 100.0
        + counts * f64::from(table.count)
}
