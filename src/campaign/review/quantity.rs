//! The things about a unit that a chart or a forecast can show, and how each is combined over
//! several units. EDNA is a unit's morale number.

use crate::rules::experience::{Condition, Strength};
use crate::rules::rulebook::Rulebook;

/// What a chart or a forecast measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Quantity {
    /// The morale number after experience and the morale board have modified it. It is 0 for a
    /// broken unit, which can pass no test.
    #[default]
    #[strum(to_string = "Effective EDNA")]
    Edna,
    /// The square that the unit is on, on the morale board. Higher is better, and it is 0 for a
    /// broken unit.
    #[strum(to_string = "Board position")]
    Square,
    Strength,
    #[strum(to_string = "Combat days")]
    CombatDays,
}

impl Quantity {
    /// The quantity's value for one unit.
    pub(super) fn of(self, rules: &Rulebook, condition: &Condition, strength: Strength) -> f64 {
        match self {
            Self::Edna if condition.is_broken() => 0.0,
            Self::Edna => rules.effective_edna(condition).get().into(),
            Self::Square => u16::from(condition.marker).into(),
            Self::Strength => strength.0.into(),
            Self::CombatDays => condition.days.0.into(),
        }
    }
}

/// A quantity that is being added up over several units. Strength is totalled, and any other
/// quantity is averaged with each man counting once. A unit with no men, such as a battery of
/// guns, counts as one. Every call for one sum must pass the same quantity.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WeightedSum {
    sum: f64,
    weight: f64,
}

impl WeightedSum {
    /// The sum for one unit, which has this value and strength.
    pub(super) fn of(quantity: Quantity, value: f64, strength: Strength) -> Self {
        let weight = if quantity == Quantity::Strength {
            1.0
        } else {
            strength.0.max(1).into()
        };
        Self {
            sum: value * weight,
            weight,
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            sum: self.sum + other.sum,
            weight: self.weight + other.weight,
        }
    }

    /// The total or the mean. `None` if no unit has been added.
    pub(super) fn value(self, quantity: Quantity) -> Option<f64> {
        let value = if quantity == Quantity::Strength {
            self.sum
        } else {
            self.sum / self.weight
        };
        (self.weight > 0.0).then_some(value)
    }
}
