//! Works out the facts for the sessions that pay the purses, and for the rounds of a league.

use super::Composer;
use crate::campaign::command::MapCommand;
use crate::campaign::fact::{Fact, Round};
use crate::campaign::theatre::Session;
use crate::campaign::{Refusal, SideId, State};

impl Composer<'_> {
    /// Plans, changes or removes a session. If that leaves one newly played the sides are paid for
    /// it, and if it leaves one no longer played they pay back what they had.
    pub(super) fn compose_for_session(&mut self, command: MapCommand) -> Result<(), Refusal> {
        let before = self.state().clone();
        self.compose_for_map(command)?;
        // A correction replaces one entry, and must not add others.
        if self.corrects.is_some() {
            return Ok(());
        }

        let after = self.state();
        let mut payments = Vec::new();
        for session in played_only_in(after, &before) {
            payments.extend(after.income_from(session));
        }
        for session in played_only_in(&before, after) {
            payments.extend(after.repayments_for(session));
        }
        if payments.is_empty() {
            return Ok(());
        }
        self.enter(Fact::Payments(payments))
    }

    /// Plans a session, and enters its fixtures. They are drawn, unless the `only` one is given,
    /// which is of a solo player and then his rival.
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
        if only.is_none() && self.state().regular_sides().count() < 2 {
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

/// The sessions that are marked as played in one state, and not in another.
fn played_only_in<'a>(state: &'a State, other: &'a State) -> impl Iterator<Item = &'a Session> {
    state.theatre.sessions.values().filter(|session| {
        let in_the_other = other.theatre.sessions.get(&session.id);
        session.is_played && !in_the_other.is_some_and(|session| session.is_played)
    })
}
