//! The 1815 sample: Belgium on the evening of 15 June, for six players with couriers. The armies,
//! the map and the players' first replies come from `resources/samples/waterloo.json`.

use std::sync::Arc;

use serde::Deserialize;

use crate::campaign::command::{Advance, MapCommand, OnContact, Span};
use crate::campaign::fact::{CoverNote, Post};
use crate::campaign::sample::{MapScript, SampleError, Sides, build_armies};
use crate::campaign::theatre::{Goal, Session};
use crate::campaign::{Campaign, Command, Date, Header, Refusal, SessionId, SideId};
use crate::import::orders::OrdersText;
use crate::resources::built_in;
use crate::rules::edna::BoardChoice;
use crate::rules::experience::PaceChoice;
use crate::rules::operations::SightRules;
use crate::rules::rulebook::Rulebook;

/// The real days until the club next meets.
const DAYS_TO_GAME_NIGHT: i32 = 14;

/// The contents of the sample's file.
#[derive(Deserialize)]
struct Script {
    name: String,
    start: Date,
    seed: u64,
    sides: Sides,
    /// Forces see less far than usual, in that country of ridges and tall rye.
    sight: SightRules,
    allies: [SideId; 2],
    map: MapScript,
    goal: Goal,
    /// The lines of all the replies to the first turn.
    replies: Vec<String>,
}

/// Sets the campaign up, and plays its first turn.
pub fn build(today: Date) -> Result<Campaign, SampleError> {
    let script: Script = built_in(include_str!("../../resources/samples/waterloo.json"));
    let mut rules = Rulebook::new(PaceChoice::Battles, BoardChoice::Standard).with_wear();
    rules.operations.couriers.is_on = true;
    rules.operations.sight = Some(script.sight);
    let armies = build_armies(script.sides, &rules).0;

    let mut campaign = Campaign::new(Header::new(script.name, script.start, Arc::new(rules)));
    campaign.perform_as_umpire(armies)?;
    campaign.perform_as_umpire(MapCommand::SetAlliance {
        sides: script.allies,
        are_allied: true,
    })?;
    script.map.draw(&mut campaign)?;
    campaign.perform_as_umpire(MapCommand::SetGoal(script.goal))?;
    campaign.perform_as_umpire(MapCommand::PlanSession(Session {
        id: SessionId(0),
        name: "The road to Brussels".to_owned(),
        night: today.plus(DAYS_TO_GAME_NIGHT),
        span: [script.start, script.goal.last_day.unwrap_or(script.start)],
        players: campaign
            .state()
            .players()
            .into_iter()
            .map(|player| player.name)
            .collect(),
        battles: Vec::new(),
        notes: String::new(),
        is_played: false,
    }))?;

    let sent = campaign.state().players().into_iter().map(|to| {
        Command::Post(Post::Sent {
            to,
            cover: CoverNote::default(),
        })
    });
    campaign.perform_as_umpire(Command::Several(sent.collect()))?;
    let replies = OrdersText::receive(&campaign, &script.replies.join("\n"), None).command();
    campaign.perform_as_umpire(
        replies.ok_or(Refusal::Invalid("the sample’s orders are not understood"))?,
    )?;
    campaign.perform_as_umpire(Command::Advance(Advance {
        span: Span::Days(1),
        on_contact: OnContact::Stop,
        seed: script.seed,
    }))?;
    Ok(campaign)
}
