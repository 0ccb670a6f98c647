//! The Sudan sample: an invented advance from the Red Sea coast. The armies, the map and the orders
//! come from `resources/samples/sudan.json`, and its battles are settled by the rule tables.

use std::sync::Arc;

use serde::Deserialize;

use super::opening::{Sides, build_armies};
use super::{CampaignScript, SampleError};
use crate::campaign::command::{Advance, Command};
use crate::campaign::operations::{OnContact, Span};
use crate::campaign::{Campaign, Date, Header};

use crate::resources::built_in;
use crate::rules::edna::BoardChoice;
use crate::rules::experience::PaceChoice;
use crate::rules::rulebook::Rulebook;

/// The contents of the sample's file.
#[derive(Deserialize)]
struct Script {
    name: String,
    start: Date,
    seed: u64,
    sides: Sides,
    #[serde(flatten)]
    campaign: CampaignScript,
}

/// Plays the sample. Its sessions are dated round `today` in the real calendar.
pub fn sudan(today: Date) -> Result<Campaign, SampleError> {
    let script: Script = built_in(include_str!("../../../resources/samples/sudan.json"));
    let rules = Arc::new(Rulebook::new(PaceChoice::Battles, BoardChoice::Standard).with_wear());
    let mut campaign = Campaign::new(Header::new(script.name, script.start, rules.clone()));
    campaign.perform_as_umpire(build_armies(script.sides, &rules).0)?;
    script
        .campaign
        .play(&mut campaign, today, |campaign, days| {
            let advance = Advance {
                span: Span::Days(days),
                on_contact: OnContact::Resolve,
                seed: script.seed,
            };
            Ok(campaign.perform_as_umpire(Command::Advance(advance))?)
        })?;
    Ok(campaign)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::fact::Fact;
    use crate::campaign::operations::forecast_orders;
    use crate::progress::Progress;

    #[test]
    fn the_sample_has_fought_a_battle_and_has_a_contact_due_tomorrow() {
        let campaign = sudan("3 May 2030".parse().unwrap()).unwrap();
        let state = campaign.state();
        assert!(
            campaign
                .journal()
                .entries()
                .any(|(_, version)| matches!(version.entry.fact, Fact::Battle(_)))
        );
        assert_eq!(state.theatre.routes.len(), 10);
        assert_eq!(state.theatre.forces.len(), 6);
        assert_eq!(state.theatre.scheduled.len(), 1);

        let trial = forecast_orders(state, 1, 20, &Progress::default()).unwrap();
        assert_eq!(
            trial
                .contacts
                .iter()
                .map(|contact| (contact.title.as_str(), contact.chance))
                .collect::<Vec<_>>(),
            [("Contact at Tofrek", 1.0)]
        );
    }
}
