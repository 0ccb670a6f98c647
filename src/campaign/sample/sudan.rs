//! An invented advance from the Red Sea coast, played through the real orders and contacts.

use std::sync::Arc;

use serde::Deserialize;

use super::SampleError;
use super::scripted::{MapScript, Sides, muster};
use crate::campaign::fact::{Fact, Stroke};
use crate::campaign::operations::{OnContact, Span, advance};
use crate::campaign::theatre::{Arrival, Audience, Due, Goal, Session};
use crate::campaign::{Campaign, Date, DueId, Header, SessionId};
use crate::dice::Roller;
use crate::progress::Progress;
use crate::resources::built_in;
use crate::rules::edna::BoardChoice;
use crate::rules::experience::PaceChoice;
use crate::rules::rulebook::Rulebook;

const DAYS_BETWEEN_NIGHTS: i32 = 14;

#[derive(Deserialize)]
struct Script {
    name: String,
    start: Date,
    seed: u64,
    sides: Sides,
    map: MapScript,
    goal: Goal,
    /// A force, the place, and the day.
    reinforcements: (String, String, u16),
    sessions: Vec<SessionScript>,
}

#[derive(Deserialize)]
struct SessionScript {
    name: String,
    days: u16,
    /// How many of those have passed.
    passed: u16,
    orders: Vec<(String, String)>,
}

/// Its game nights fall round the real date.
pub fn sudan(today: Date) -> Result<Campaign, SampleError> {
    let script: Script = built_in(include_str!("../../../resources/samples/sudan.json"));
    let rules = Arc::new(Rulebook::new(PaceChoice::Battles, BoardChoice::Standard));
    let mut campaign = Campaign::new(Header { name: script.name, start: script.start, rules: rules.clone() });
    let mut roller = Roller::seeded(script.seed);
    campaign.record(muster(script.sides, &rules).0.into())?;
    campaign.record_all(script.map.facts(campaign.state()))?;
    campaign.record(Fact::plan("Set how the campaign is won", Audience::All, [Stroke::Goal(script.goal)]))?;

    let ((force, place, day), state) = (script.reinforcements, campaign.state());
    if let Some(force) = state.force_called(&force).and_then(|force| state.force(force).ok()) {
        let what = Arrival::Reinforcements { force: force.id, at: state.place_called(&place) };
        let due = Due { id: DueId(state.theatre.next_id()), on: state.start.plus(day), what };
        campaign.record(Fact::plan(
            format!("Due on {}: {}", due.on, state.theatre.due_words(&due)),
            Audience::of(force.side),
            [Stroke::Due(due)],
        ))?;
    }
    let mut from = script.start;
    for (own, place) in script.sessions.iter().zip(-1..) {
        let (id, night, span) = (
            SessionId(campaign.state().theatre.next_id()),
            today.plus(place * DAYS_BETWEEN_NIGHTS),
            [from, from.plus(own.days)],
        );
        let (name, is_played) = (own.name.clone(), own.passed == own.days);
        let session = Session {
            id,
            name,
            night,
            span,
            players: Vec::new(),
            battles: Vec::new(),
            notes: String::new(),
            is_played,
        };
        campaign.record(Fact::plan(
            format!("Planned the session {}", own.name),
            Audience::All,
            [Stroke::Session(session)],
        ))?;
        from = span[1];
    }
    for session in script.sessions {
        for (force, order) in session.orders {
            let state = campaign.state();
            if let Some((force, order)) = state.force_called(&force).zip(state.order_called(&order)) {
                campaign.record(state.ordering(force, order)?)?;
            }
        }
        if session.passed > 0 {
            campaign.record_all(advance(
                campaign.state(),
                Span::Days(session.passed),
                OnContact::Resolve,
                &mut roller,
                &Progress::default(),
            )?)?;
        }
    }
    Ok(campaign)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::operations::try_plan;

    #[test]
    fn the_sample_has_fought_a_battle_and_has_a_contact_due_tomorrow() {
        let campaign = sudan("3 May 2030".parse().unwrap()).unwrap();
        let state = campaign.state();
        assert!(campaign.journal().entries().any(|(_, own)| matches!(own.entry.fact, Fact::Battle(_))));
        assert_eq!((state.theatre.routes.len(), state.theatre.forces.len(), state.theatre.due.len()), (10, 6, 1));
        let trial = try_plan(state, 1, 20, &Progress::default()).unwrap();
        assert_eq!(
            trial.contacts.iter().map(|contact| (contact.title.as_str(), contact.chance)).collect::<Vec<_>>(),
            [("Contact at Tofrek", 1.0)]
        );
    }
}
