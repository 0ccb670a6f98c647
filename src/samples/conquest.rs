//! The opening position of 1066, ready to be played. William has landed, and Harold has just come
//! south from Stamford Bridge. It is in `resources/templates/1066.json`.

use serde::Deserialize;

use crate::campaign::command::MapCommand;
use crate::campaign::fact::Payment;
use crate::campaign::muster::NewArmy;
use crate::campaign::sample::MapScript;
use crate::campaign::theatre::{Goal, Landscape};
use crate::campaign::{Campaign, Command, Date, Header, Refusal};
use crate::import::army::shipped;
use crate::resources::built_in;

#[derive(Deserialize)]
struct Script {
    start: Date,
    /// The name of each side, and of the shipped list that is its army.
    armies: Vec<(String, String)>,
    /// What each side starts with, under the rule of the purse.
    purse: i16,
    map: MapScript,
    landscape: Landscape,
    goal: Goal,
}

fn script() -> Script {
    built_in(include_str!("../../resources/templates/1066.json"))
}

pub fn first_day() -> Date {
    script().start
}

pub fn begin(header: Header) -> Result<Campaign, Refusal> {
    let script = script();
    let mut campaign = Campaign::new(Header {
        start: script.start,
        ..header
    });

    for (side, name) in script.armies {
        for list in shipped::lists()
            .into_iter()
            .filter(|list| list.name == name)
        {
            campaign.perform_as_umpire(NewArmy::new(list, &side))?;
        }
    }
    script.map.draw(&mut campaign)?;
    campaign.perform_as_umpire(MapCommand::SetLandscape(script.landscape))?;
    campaign.perform_as_umpire(MapCommand::SetGoal(script.goal))?;

    let state = campaign.state().clone();
    for side in state
        .current_sides()
        .filter(|_| state.rules.purse.is_some())
    {
        let purpose = "its war chest".to_owned();
        campaign.perform_as_umpire(Command::Pay(Payment {
            side: side.id,
            points: script.purse.into(),
            purpose,
            session: None,
        }))?;
    }
    Ok(campaign)
}
