//! The sample campaigns that the welcome screen and the command line offer.
//!
//! The Punic War sample is built here, because it needs the shipped army lists and a game of DBM.
//! The 1815 sample in `waterloo` needs the reader of orders. The others need only a campaign,
//! and are in `campaign::sample`. `start` has the ways in which a user's own campaign can begin.

mod conquest;
pub mod rival;
pub mod start;
#[cfg(test)]
pub mod start_tests;
mod waterloo;

use std::sync::Arc;

use serde::Deserialize;

use crate::campaign::command::{Advance, Command, RosterCommand};
use crate::campaign::fact::{self, ReplacementDraft, Settlement};
use crate::campaign::muster::NewArmy;
use crate::campaign::operations::{OnContact, Span};
use crate::campaign::sample::{self, CampaignScript, SampleError};
use crate::campaign::theatre::Contact;
use crate::campaign::{Campaign, Date, Header, State};
use crate::dice::Roller;
use crate::import::army::shipped;
use crate::play::Playable;
use crate::play::dbm::muster;
use crate::resources::built_in;
use crate::rules::dbm::battle::{Battle, ComputerGeneral};
use crate::rules::edna::BoardChoice;
use crate::rules::experience::PaceChoice;
use crate::rules::rulebook::Rulebook;
use crate::rules::{OddsError, play_out};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Sample {
    #[strum(to_string = "Hannibal")]
    Punic,
    #[strum(to_string = "The Sudan")]
    Sudan,
    #[strum(to_string = "1815")]
    Waterloo,
    Normandy,
}

impl Sample {
    /// Builds the campaign by playing its script. Its game nights are dated round `today`.
    pub fn build(self, today: Date) -> Result<Campaign, SampleError> {
        match self {
            Self::Punic => punic(today),
            Self::Sudan => sample::sudan(today),
            Self::Waterloo => waterloo::build(today),
            Self::Normandy => Ok(sample::normandy()?),
        }
    }
}

/// The contents of `resources/samples/punic.json`.
#[derive(Deserialize)]
struct Script {
    name: String,
    start: Date,
    seed: u64,
    /// The names of the sides, which get the first two shipped army lists.
    sides: [String; 2],
    #[serde(flatten)]
    story: CampaignScript,
}

fn punic(today: Date) -> Result<Campaign, SampleError> {
    let script: Script = built_in(include_str!("../../resources/samples/punic.json"));
    let rules = Arc::new(Rulebook::new(PaceChoice::Battles, BoardChoice::Standard).with_wear());
    let mut campaign = Campaign::new(Header::new(script.name, script.start, rules));
    let mut roller = Roller::seeded(script.seed);
    for (list, side) in shipped::lists().into_iter().zip(script.sides) {
        campaign.perform_as_umpire(NewArmy::new(list, side))?;
    }

    let mut has_fought = false;
    script.story.play(&mut campaign, today, |campaign, days| {
        let until = campaign.state().date.plus(days);
        let march = |campaign: &mut Campaign| {
            campaign.perform_as_umpire(Command::Advance(Advance {
                span: Span::Days(until.days_since(campaign.state().date) as u16),
                on_contact: OnContact::Stop,
                seed: script.seed,
            }))
        };
        march(campaign)?;

        // The second battle is left for the user.
        let contact = campaign
            .state()
            .contacts()
            .next()
            .filter(|_| !has_fought)
            .cloned();
        if let Some(contact) = contact {
            has_fought = true;
            campaign.perform_as_umpire(fight(campaign.state(), &contact, &mut roller)?)?;
            march(campaign)?;
            let drafts = campaign
                .state()
                .current_units()
                .map(ReplacementDraft::to_full_strength)
                .collect();
            campaign.perform_as_umpire(RosterCommand::SendReplacements(drafts))?;
        }
        Ok(())
    })?;
    Ok(campaign)
}

/// Has the computer play both armies of a contact at DBM, and gives the result to be recorded.
fn fight(
    state: &State,
    contact: &Contact,
    roller: &mut Roller,
) -> Result<fact::Battle, SampleError> {
    let setup = muster::of_contact(state, contact);
    let mut game = Battle::new(setup).map_err(OddsError::from)?;
    let mut events = Vec::new();
    play_out(&mut game, roller, &ComputerGeneral, &mut |event| {
        events.push(event)
    })
    .map_err(OddsError::from)?;
    let account = events
        .iter()
        .filter_map(|event| game.describe_event(event))
        .map(|line| line.text);

    let mut battle = game
        .game_result(&events)
        .to_battle(state, game.title(), account.collect());
    for engagement in &mut battle.units {
        if let Some(unit) = state.units.get(engagement.unit) {
            let is_attacker = state.side_of(unit.parent) == Some(contact.attacker);
            engagement.roll_tests(state, unit, is_attacker, roller);
        }
    }
    battle.settles = Some(Settlement::of(contact.id));
    Ok(battle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::fact::Fact;

    #[test]
    fn the_punic_sample_has_fought_one_battle_and_stands_before_cannae() {
        let campaign = punic("3 May 2030".parse().unwrap()).unwrap();
        let state = campaign.state();
        let is_played_battle =
            |fact: &Fact| matches!(fact, Fact::Battle(battle) if battle.account.len() > 100);
        let entries = campaign.journal().entries();
        let battles = entries.filter(|(_, version)| is_played_battle(&version.entry.fact));
        assert_eq!(battles.count(), 1);

        let contact = state.contacts().next().unwrap();
        assert_eq!(state.contact_title(contact), "Contact at Cannae".to_owned());
        assert_eq!(state.date.to_string(), "2 August 216 BC".to_owned());
        assert_eq!(
            muster::of_contact(state, contact)
                .armies
                .map(|army| army.commands.len()),
            [3, 3]
        );
        assert!(
            state
                .characters
                .iter()
                .any(|character| character.profile.name == "Hannibal" && character.is_serving())
        );
    }
}
