//! Advances the campaign by running its days one at a time, with every force's orders carried out
//! together. A force is a body of units that moves on the map as one. An advance stops early when
//! hostile forces meet in a *contact*, or when the campaign is won.

use super::ForceDice;
use crate::campaign::command::{Advance, OnContact, Span};
use crate::campaign::fact::Fact;
use crate::campaign::proposal::Proposal;
use crate::campaign::theatre::Contact;
use crate::campaign::{CharacterId, Refusal};
use crate::progress::Progress;

impl Proposal {
    /// Enters an advance, and all that happens on its days as its consequences.
    pub fn advance(&mut self, advance: Advance, progress: &Progress) -> Result<(), Refusal> {
        if self.state.theatre.verdict.is_some() {
            return Err(Refusal::Ended);
        }
        if advance.on_contact == OnContact::Stop
            && let Some(contact) = self.waiting_contact()
        {
            return Err(Refusal::ContactWaiting(
                self.state.theatre.whereabouts(contact.site),
            ));
        }

        // A contact that was already waiting is fought today, whatever becomes of the days to
        // follow.
        let mut dice = ForceDice::seeded(advance.seed);
        self.resolve_waiting_contacts(&mut dice)?;

        // The entry must come first to be named as a cause, but its days are known only at the end.
        let first_day = self.state.date;
        let id = self.enter(Fact::Advance { days: 0 })?;
        let days = self.because_of(id, |proposal| {
            proposal.run_days(advance, &mut dice, progress)
        })?;

        let last_day = first_day.plus(days);
        if last_day.days_since(first_day) != i32::from(days) {
            return Err(Refusal::CalendarEnds);
        }
        if let Some(entry) = self.entry_mut(id) {
            entry.on = last_day;
            entry.fact = Fact::Advance { days };
        }
        Ok(())
    }

    /// Runs the days of an advance, and returns how many passed.
    fn run_days(
        &mut self,
        advance: Advance,
        dice: &mut ForceDice,
        progress: &Progress,
    ) -> Result<u16, Refusal> {
        let most_days = advance.span.most_days();
        let needs_daily_run = self.state.theatre.needs_daily_run()
            || self.state.rules.careers.is_some()
            || self.state.rules.purse.is_some();
        if advance.span != Span::ToNextEvent && !needs_daily_run {
            self.pass_to(self.state.date.plus(most_days))?;
            return Ok(most_days);
        }

        for day in 1..=most_days {
            progress.report(day.into(), most_days.into())?;
            let news = self.run_day(dice)?;
            self.pay_income()?;
            self.bring_back_the_fit()?;
            if advance.on_contact == OnContact::Resolve {
                self.resolve_waiting_contacts(dice)?;
            }

            let must_stop =
                self.waiting_contact().is_some() || self.state.theatre.verdict.is_some();
            if must_stop || (advance.span == Span::ToNextEvent && news.is_an_event()) {
                return Ok(day);
            }
        }
        Ok(most_days)
    }

    /// Pays the day's income into the purses.
    fn pay_income(&mut self) -> Result<(), Refusal> {
        let income = self.state.income_from_places();
        if !income.is_empty() {
            self.enter(Fact::Payments(income))?;
        }
        Ok(())
    }

    /// Brings back the characters whose days out of action have ended.
    fn bring_back_the_fit(&mut self) -> Result<(), Refusal> {
        let today = self.state.date;
        let fit: Vec<CharacterId> = self
            .state
            .characters
            .iter()
            .filter(|character| {
                !character.disbanded
                    && !character.fate.is_final()
                    && character
                        .profile
                        .career
                        .back_on
                        .is_some_and(|day| day <= today)
            })
            .map(|character| character.id)
            .collect();
        for character in fit {
            self.enter(Fact::Recovered(character))?;
        }
        Ok(())
    }

    /// A contact that has been neither settled nor postponed.
    fn waiting_contact(&self) -> Option<&Contact> {
        self.state.contacts().find(|contact| !contact.is_put_off)
    }

    /// Settles every waiting contact by the rule tables.
    fn resolve_waiting_contacts(&mut self, dice: &mut ForceDice) -> Result<(), Refusal> {
        while let Some(contact) = self.waiting_contact() {
            let battle = self.state.resolved_battle(contact, dice);
            self.record_battle(battle)?;
        }
        Ok(())
    }
}
