//! Makes a club's campaign, whose turns the benchmark writes.

use std::error::Error;

use crate::campaign::Campaign;
use crate::campaign::command::{Advance, Command, ForceCommand, ForceDetails, OnContact, Span};
use crate::campaign::sample::crowded;
use crate::report::turn;
use crate::rules::rulebook::RuleChange;

const PLAYERS_A_SIDE: usize = 6;

/// Twelve players with three forces each, on a map of 677 places.
pub struct Club(Campaign);

impl Club {
    pub fn of_twelve() -> Result<Self, Box<dyn Error>> {
        let mut campaign = crowded(677, 36, 1, "1 May 1815".parse()?)?;
        let state = campaign.state().clone();

        for side in state.current_sides() {
            let forces = state.active_forces().filter(|force| force.side == side.id);
            for (index, force) in forces.enumerate() {
                let details = ForceDetails {
                    player: format!("{} {}", side.name, index % PLAYERS_A_SIDE),
                    ..ForceDetails::of(force)
                };
                campaign.perform_as_umpire(Command::Force(
                    force.id,
                    ForceCommand::SetDetails(details),
                ))?;
            }
        }
        Ok(Self(campaign))
    }

    /// The same club after a week under the rule of couriers.
    pub fn with_couriers(mut self) -> Result<Self, Box<dyn Error>> {
        let mut tables = self.0.state().rules.operations.clone();
        tables.couriers.is_on = true;
        self.0
            .perform_as_umpire(Command::ChangeRules(vec![RuleChange::Operations(
                Box::new(tables),
            )]))?;
        self.0.perform_as_umpire(Command::Advance(Advance {
            span: Span::Days(7),
            on_contact: OnContact::Resolve,
            seed: 1,
        }))?;
        Ok(self)
    }

    pub fn players(&self) -> usize {
        self.0.state().players().len()
    }

    /// Makes every player's page and text, and returns the size of the largest in bytes.
    pub fn write_the_turn(&self) -> Result<usize, Box<dyn Error>> {
        let files = turn::files(&turn::briefings(&self.0))?;
        Ok(files.iter().map(|(_, text)| text.len()).max().unwrap_or(0))
    }
}
