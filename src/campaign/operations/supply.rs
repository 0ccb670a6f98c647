//! Whether a force is fed, under the optional rule of wear. One that is within reach of a base
//! fills its stores. Any other eats them a day at a time, and then goes hungry.

use crate::campaign::theatre::{Force, Network, Position};
use crate::campaign::{SideId, State};
use crate::rules::wear::WearRules;
use crate::text::counted;

/// How a force has eaten on one day.
#[derive(Clone, Copy)]
pub struct Rations {
    /// The days of its own stores that it has now eaten.
    pub stores_eaten: u8,
    pub is_hungry: bool,
}

impl Rations {
    pub fn for_a_day(stores_eaten: u8, is_within_supply: bool, table: &WearRules) -> Self {
        if is_within_supply {
            return Self {
                stores_eaten: 0,
                is_hungry: false,
            };
        }
        Self {
            stores_eaten: stores_eaten.saturating_add(1).min(table.days_of_stores),
            is_hungry: stores_eaten >= table.days_of_stores,
        }
    }
}

impl State {
    /// Whether supplies reach a position: by an open route, and from no farther than the rule of
    /// wear allows.
    pub fn is_within_supply(&self, network: &Network, side: SideId, at: Position) -> bool {
        let table = self.rules.operations.wear_in_force();
        let reach = table.map(|table| table.supply_reach());
        network
            .supply_line(&self.theatre, side, at)
            .is_some_and(|length| reach.is_none_or(|reach| length <= reach))
    }

    /// Says how a force stands for supplies. `None` if all is well and there is no rule of wear.
    pub fn describe_supply(&self, network: &Network, force: &Force) -> Option<String> {
        let status = self.theatre.status_of(force.id);
        let is_cut_off = !network.is_supplied(&self.theatre, force.side, status.position);
        let Some(table) = self.rules.operations.wear_in_force() else {
            return is_cut_off.then(|| "Cut off: no rest or replacements".to_owned());
        };

        let line = if is_cut_off {
            "Cut off"
        } else if self.is_within_supply(network, force.side, status.position) {
            "In supply"
        } else {
            "Too far from a base"
        };
        Some(
            match table.days_of_stores.saturating_sub(status.stores_eaten) {
                0 => format!("{line}, with no stores"),
                days => format!("{line}, with stores for {}", counted(days.into(), "day")),
            },
        )
    }
}
