//! Finds the computer's forces that must rest or be fed before they do anything else.

use super::planner::Planner;
use super::task::Task;
use super::troops::Troops;

use crate::campaign::theatre::{Order, Position};
use crate::rules::experience::BreakChance;

/// A unit's chance of breaking is forecast over so many morale tests.
const TESTS_FORECAST: u8 = 3;
/// Nobody is sent to the rear when the campaign has no more days than this to run.
const LAST_DAYS: i32 = 3;

/// A force goes to rest when this share of its men is likely to break, and rests until the second
/// is.
const WORN_OUT: f64 = 0.5;
const RESTED: f64 = 0.3;
/// The greatest chance of meeting the enemy at a place where a force would choose to rest.
const SLIGHT_DANGER: f64 = 0.35;
/// Any danger short of certainty, which it accepts if there is no such place.
const ANY_DANGER: f64 = 1.0;

impl Planner<'_> {
    pub(super) fn recovery_for(&self, troops: &Troops, forecast: &mut BreakChance) -> Option<Task> {
        if self.days_left() <= f64::from(LAST_DAYS) && troops.can_fight() {
            return None;
        }
        if self.guards_what_must_be_held(troops) {
            return self.resupply(troops);
        }
        self.resupply(troops)
            .or_else(|| self.rest(troops, forecast))
    }

    /// Whether a force stands in the place whose capture would give the enemy the campaign. However
    /// worn it is, it does not leave to rest.
    fn guards_what_must_be_held(&self, troops: &Troops) -> bool {
        let theatre = &self.state.theatre;
        theatre.goal.capture.is_some_and(|capture| {
            theatre.are_hostile(capture.side, self.side)
                && troops.position == Position::At(capture.place)
        })
    }

    fn is_fed_at(&self, position: Position) -> bool {
        self.state
            .is_within_supply(self.network, self.side, position)
    }

    /// A force turns back while it still has the stores for the way, unless it is making for the
    /// place that would win the campaign.
    fn resupply(&self, troops: &Troops) -> Option<Task> {
        let table = self.state.rules.operations.wear_in_force()?;
        let capture = self.state.theatre.goal.capture;
        let is_out_to_win = capture.is_some_and(|capture| {
            capture.side == self.side && troops.goal() == Some(capture.place)
        });
        if is_out_to_win || self.is_fed_at(troops.position) {
            return None;
        }

        let place = troops.reach.nearest(|place| {
            self.is_fed_at(Position::At(place)) && self.intelligence.men_at(place) == 0.0
        })?;
        let eaten = self.state.theatre.status_of(troops.force.id).stores_eaten;
        let days_of_stores = f64::from(table.days_of_stores.saturating_sub(eaten));
        (days_of_stores <= troops.reach.days_to(place)?).then_some(Task::Resupply(place))
    }

    /// A force that has begun to rest goes on until it is well clear of the danger.
    fn rest(&self, troops: &Troops, forecast: &mut BreakChance) -> Option<Task> {
        let mut men = 0.0;
        let mut men_at_risk = 0.0;
        for unit in self
            .state
            .units_of(troops.force)
            .filter(|unit| !unit.profile.takes_no_tests)
        {
            let strength = f64::from(unit.strength.0);
            men += strength;
            men_at_risk += strength * forecast.within(unit.condition, TESTS_FORECAST);
        }
        let at_risk = men_at_risk / f64::max(men, 1.0);

        let is_resting = matches!(troops.orders.last(), Some(Order::Rest(_)));
        let limit = if is_resting { RESTED } else { WORN_OUT };
        if at_risk < limit {
            return None;
        }

        let is_a_refuge = |place, most_danger| {
            !self.state.theatre.is_hostile_ground(place, self.side)
                && self.is_fed_at(Position::At(place))
                && self.intelligence.opposition(place, 0.0).chance < most_danger
        };
        let present_refuge = troops
            .goal()
            .filter(|&place| is_resting && is_a_refuge(place, ANY_DANGER));
        let nearest = |most_danger| {
            troops
                .reach
                .nearest(|place| is_a_refuge(place, most_danger))
        };
        let refuge = present_refuge
            .or_else(|| nearest(SLIGHT_DANGER))
            .or_else(|| nearest(ANY_DANGER));
        let at = refuge.or_else(|| troops.reach.nearest(|_| true))?;
        Some(Task::Rest { at, at_risk })
    }
}
