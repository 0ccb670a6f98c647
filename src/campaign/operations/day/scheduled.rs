//! Carries out, in the evening of their day, the reinforcements, replacements and events that the
//! umpire has scheduled.

use super::run::DayRun;
use crate::campaign::fact::{DueEvent, Fact, ForceEvent, MapChange, ReplacementDraft};
use crate::campaign::theatre::{Force, Position, ScheduledAction, ScheduledEvent};
use crate::campaign::{ForceId, Refusal, State};
use crate::rules::experience::Strength;

impl DayRun<'_> {
    /// Carries out all that is due, and returns the columns that it puts on the map.
    pub(super) fn carry_out_scheduled(&mut self) -> Result<Vec<usize>, Refusal> {
        let state = self.state().clone();
        let mut newcomers = Vec::new();

        for due in state
            .theatre
            .scheduled
            .values()
            .filter(|due| due.on <= state.date)
        {
            if let Some(force) = self.carry_out(&state, due)?
                && let Some(index) = self.index_of(force)
            {
                let status = self.state().theatre.status_of(force).clone();
                let column = &mut self.columns[index];
                self.traffic
                    .shift(index, column.status.position, status.position);
                column.status = status;
                column.contact = None;
                newcomers.push(index);
            }
        }

        self.network = self.proposal.network();
        Ok(newcomers)
    }

    /// Carries out a scheduled event that is due, and returns the force that it puts on the map, if
    /// any. Replacements for a force that is cut off wait for a later day.
    fn carry_out(
        &mut self,
        state: &State,
        due: &ScheduledEvent,
    ) -> Result<Option<ForceId>, Refusal> {
        let theatre = &state.theatre;
        let force = due
            .action
            .force()
            .and_then(|force| theatre.forces.get(&force));
        let report = |event| MapChange::Due {
            due: due.clone(),
            event,
        };
        let is_supplied = |force: &Force| {
            self.network
                .is_supplied(theatre, force.side, theatre.status_of(force.id).position)
        };
        let mut newcomer = None;

        match (&due.action, force) {
            (ScheduledAction::Event { cuts, .. }, _) => {
                let cut = cuts.filter(|cut| theatre.routes.contains_key(&cut.route));
                let cut = cut.map(|cut| MapChange::RouteCut {
                    route: cut.route,
                    is_cut: cut.cut,
                });
                self.proposal
                    .change_map([report(DueEvent::Arrived)].into_iter().chain(cut))?;
            }
            (_, None) => self.proposal.change_map([report(DueEvent::Lapsed)])?,
            (ScheduledAction::Reinforcements { at, .. }, Some(force)) => {
                let place = at.filter(|place| theatre.places.contains_key(place));
                let placed = ForceEvent::Placed {
                    position: place.map_or(Position::Away, Position::At),
                    came_from: None,
                };
                self.proposal
                    .change_map([report(DueEvent::Arrived), placed.of(force.id)])?;
                newcomer = Some(force.id);
            }
            (ScheduledAction::Replacements { .. }, Some(force)) if !is_supplied(force) => {
                if due.on == state.date {
                    self.proposal.change_map([report(DueEvent::HeldUp)])?;
                }
                return Ok(None);
            }
            (&ScheduledAction::Replacements { men, .. }, Some(force)) => {
                let arrival = self
                    .proposal
                    .enter(Fact::map([report(DueEvent::Arrived)]))?;
                let drafts = drafts(&self.proposal.state, force, men);
                if !drafts.is_empty() {
                    let replacements = Fact::Replacements(drafts);
                    self.proposal
                        .because_of(arrival, |proposal| proposal.enter(replacements))?;
                }
            }
        }

        self.events.is_notable = true;
        Ok(newcomer)
    }
}

/// The replacements for each unit of a force. A limited number of `men` are shared in proportion to
/// how short each unit is.
fn drafts(state: &State, force: &Force, men: Option<Strength>) -> Vec<ReplacementDraft> {
    let mut drafts: Vec<ReplacementDraft> = state
        .roster_units_of(force)
        .map(ReplacementDraft::to_full_strength)
        .collect();

    if let Some(men) = men {
        let mut total_short: Strength = drafts.iter().map(|draft| draft.men).sum();
        let mut men_left = men.min(total_short);
        for draft in &mut drafts {
            let share = men_left.share(draft.men.0, total_short.0).min(draft.men);
            total_short = total_short.saturating_sub(draft.men);
            men_left = men_left.saturating_sub(share);
            draft.men = share;
            draft.counts.clear();
        }
    }

    drafts.retain(|draft| !draft.is_empty());
    drafts
}
