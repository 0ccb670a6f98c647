//! Works out the facts for the sessions that pay the purses, and for the rounds of a league.

use super::Composer;
use crate::campaign::command::MapCommand;
use crate::campaign::fact::{Fact, Round};
use crate::campaign::theatre::Session;
use crate::campaign::{Refusal, SideId};

impl Composer<'_> {
    /// Changes a session. If that marks it as played the sides are paid for it, and if it takes the
    /// mark away they pay back what they had.
    pub(super) fn change_session(&mut self, edited: Session) -> Result<(), Refusal> {
        let state = self.state();
        let session = state.theatre.sessions.get(&edited.id);
        let was_played = session.is_some_and(|session| session.is_played);
        let payments = match (was_played, edited.is_played) {
            (false, true) => state.income_from(&edited),
            (true, false) => state.repayments_for(&edited),
            _ => Vec::new(),
        };

        self.compose_for_map(MapCommand::ChangeSession(edited))?;
        if !payments.is_empty() && self.corrects.is_none() {
            self.enter(Fact::Payments(payments))?;
        }
        Ok(())
    }

    /// Plans a session, and enters its fixtures. They are drawn, unless the `only` one is given.
    pub(super) fn draw_round(
        &mut self,
        session: Session,
        only: Option<[SideId; 2]>,
    ) -> Result<(), Refusal> {
        let rule = self
            .state()
            .rules
            .league
            .ok_or(Refusal::Invalid("this campaign has no league"))?;
        if self.state().current_sides().count() < 2 {
            return Err(Refusal::Invalid(
                "a round needs two sides; muster an army list for each player",
            ));
        }

        self.compose_for_map(MapCommand::PlanSession(session))?;
        let newest = self.state().theatre.sessions.keys().max().copied();
        let session = newest.ok_or(Refusal::NoLongerThere("session"))?;
        let round = match only {
            Some(sides) => Round {
                session,
                fixtures: vec![sides],
                byes: Vec::new(),
                is_solo: true,
            },
            None => self.state().draw_round(rule, session),
        };
        self.enter(Fact::Round(Box::new(round)))
    }
}
