//! Exports a campaign's sessions (the evenings on which the club plays) as an iCalendar file, which
//! any calendar program can import.

use chrono::NaiveDate;
use icalendar::{Calendar, Component, Event, EventLike};

use crate::campaign::Campaign;
use crate::campaign::theatre::Session;
use crate::text::listed;

/// A calendar must hold at least one event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are no game nights to export; plan a session first")]
pub struct NoSessions;

/// The bytes of an `.ics` file. It is meant for the players, so it leaves out the umpire's notes
/// and planned battles.
pub fn ics(campaign: &Campaign) -> Result<Vec<u8>, NoSessions> {
    let sessions = campaign.state().theatre.sessions_in_order();
    if sessions.is_empty() {
        return Err(NoSessions);
    }

    let calendar: Calendar = sessions
        .into_iter()
        .map(|session| event(campaign, session))
        .collect();
    Ok(calendar.to_string().into_bytes())
}

fn event(campaign: &Campaign, session: &Session) -> Event {
    let [first_day, last_day] = session.span;
    let mut description = format!("{first_day} to {last_day} in the campaign.");
    if !session.players.is_empty() {
        description += &format!(" With {}.", listed(&session.players));
    }

    Event::new()
        .uid(&event_id(campaign, session))
        .summary(&format!("{}: {}", campaign.state().name, session.name))
        .description(&description)
        .starts(NaiveDate::from(session.night))
        .ends(NaiveDate::from(session.night.plus(1)))
        .done()
}

/// An id that is the same in every export, whatever the campaign is called by then, so that a
/// calendar moves a postponed session and does not add it again.
fn event_id(campaign: &Campaign, session: &Session) -> String {
    format!("{}-{:016x}@adjutant", session.id, campaign.header().id.0)
}
