//! What every computer player in a DBM battle does with a pursuit that it has no use for.

use crate::rules::dbm::battle::{Battle, Body, Choice, Order};

/// Declines a winner's further move if the rules allow that, and otherwise goes straight ahead.
pub fn least_pursuit(battle: &Battle, element: usize) -> Choice {
    if battle.may_stay(element).is_ok() {
        Choice::Stay
    } else {
        Choice::Order(Body::Element(element), Order::AHEAD)
    }
}
