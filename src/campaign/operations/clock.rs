//! Letting the days run, with every force's orders carried out together.

use super::{Draft, Hitch, Network};
use crate::campaign::fact::Fact;
use crate::campaign::{ContactId, ForceId, State};
use crate::dice::Roller;
use crate::progress::Progress;

/// With nothing in view, "the next event" is no farther off than this.
const LONGEST_WAIT: u16 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Days(u16),
    ToNextEvent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnContact {
    Stop,
    Resolve,
}

/// What one day brought.
#[derive(Default)]
pub(super) struct News {
    pub contacts: Vec<ContactId>,
    /// Those that reached the end of a march.
    pub arrived: Vec<ForceId>,
    /// Something else that the umpire would want to stop for.
    pub is_notable: bool,
}

pub(super) struct Day<'a> {
    pub draft: &'a mut Draft,
    pub roller: &'a mut Roller,
    pub network: Network,
    pub news: News,
}

impl Draft {
    pub(super) fn run_day(&mut self, roller: &mut Roller) -> Result<News, Hitch> {
        let mut day = Day { network: Network::of(&self.state.theatre), draft: self, roller, news: News::default() };
        day.dawn()?;
        day.draft.pass(1)?;
        day.evening()?;
        Ok(day.news)
    }

    fn waiting(&self) -> Option<ContactId> {
        self.state.contacts().find(|contact| !contact.is_put_off).map(|contact| contact.id)
    }

    fn resolve_waiting(&mut self, roller: &mut Roller) -> Result<(), Hitch> {
        while let Some(contact) = self.waiting().and_then(|id| self.state.theatre.contacts.get(&id)).cloned() {
            let battle = self.state.resolving(&contact, roller);
            self.state.settling(&contact, battle)?.into_iter().try_for_each(|fact| self.enter(fact))?;
        }
        Ok(())
    }
}

/// The facts of the days that pass. They stop short at a contact, or when the campaign is won.
pub fn advance(
    state: &State,
    span: Span,
    on_contact: OnContact,
    roller: &mut Roller,
    progress: &Progress,
) -> Result<Vec<Fact>, Hitch> {
    let (mut draft, theatre) = (Draft::of(state), &state.theatre);
    if theatre.verdict.is_some() {
        return Err(Hitch::Ended);
    }
    if let (Span::Days(days), true) =
        (span, theatre.forces.is_empty() && theatre.due.is_empty() && theatre.goal == Default::default())
    {
        return Ok(vec![Fact::Advance { days }]);
    }
    match (on_contact, draft.waiting().and_then(|id| theatre.contacts.get(&id))) {
        (OnContact::Stop, Some(contact)) => {
            return Err(Hitch::Waiting(format!("the contact {}", theatre.whereabouts(contact.site))));
        }
        _ => draft.resolve_waiting(roller)?,
    }
    let days = if let Span::Days(days) = span { days } else { LONGEST_WAIT };
    for day in 0..days {
        progress.report(day.into(), days.into())?;
        let news = draft.run_day(roller)?;
        if on_contact == OnContact::Resolve {
            draft.resolve_waiting(roller)?;
        }
        let is_event = news.is_notable || !news.arrived.is_empty() || !news.contacts.is_empty();
        if draft.waiting().is_some() || draft.state.theatre.verdict.is_some() || (span == Span::ToNextEvent && is_event)
        {
            break;
        }
    }
    draft.scout(&Network::of(&draft.state.theatre), true)?;
    Ok(draft.facts)
}
