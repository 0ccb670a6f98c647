//! A wargames campaign, and the one way to change it.
//!
//! ```text
//! Actor + Command  --decide-->  journal entries  --fold-->  State
//! ```
//!
//! A campaign is stored as a [`Journal`] of entries, each a dated fact such as a battle or an
//! order. The [`State`] is what results from applying, or *folding*, the entries in date order. An
//! entry can later be corrected or struck out, and those that still count are *in force*.
//!
//! To change a campaign, pass a [`Command`] to [`Campaign::decide`], and its [`Decision`] to
//! [`Campaign::commit`]. All that one command does is one *step*, which is saved and undone whole.
//! What one side or player knows is a second campaign, which [`Knowledge`] keeps.

pub mod army;
mod beliefs;
mod calendar;
mod careers;
pub mod command;
mod decide;
pub mod deployment;
pub mod fact;
mod fault;
mod fold;
mod force_title;
mod forces;
pub mod generate;
mod heavy_defeat;
mod history;
mod id;
mod journal;
mod knowledge;
pub mod league;
mod league_draw;
mod limits;
mod moments;
pub mod muster;
pub mod operations;
mod players;
mod proposal;
pub mod purse;
mod refusal;
mod register;
pub mod review;
pub mod roster;
mod roster_commands;
pub mod sample;
mod state;
pub mod story;
#[cfg(test)]
pub mod tests;
pub mod theatre;
mod timeline;
mod tree;
mod viewer;

use std::sync::Arc;

pub use calendar::Date;
pub use command::{Actor, Command};
pub use decide::Decision;
pub use force_title::ForceTitles;
pub use history::DaySummary;
pub use id::{
    CampaignId, CharacterId, ColumnId, ContactId, DueId, EntryId, ForceId, FormationId, Id,
    IdAllocator, Member, Node, OrderId, PlaceId, RiderId, RouteId, SessionId, SideId, UnitId,
};
pub use journal::{Act, EntryStatus, EntryVersion, Journal, LoggedAct, Revision};
pub use knowledge::Knowledge;
pub use limits::{MAX_ADVANCE, MAX_DAYS, MAX_DEPTH};
pub use moments::{Moment, MomentKind};
pub use players::TurnStatus;
pub use refusal::Refusal;
pub use state::State;
pub use timeline::SortKey;
pub use tree::Tree;
pub use viewer::Viewer;

use crate::progress::{Cancelled, Progress};
use crate::rules::rulebook::Rulebook;

use timeline::{FoldError, Timeline, TimelineEntry};

/// What a campaign starts with, before its first entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub id: CampaignId,
    pub name: String,
    pub start: Date,
    pub rules: Arc<Rulebook>,
}

impl Header {
    /// The header of a new campaign, with an id of its own.
    pub fn new(name: impl Into<String>, start: Date, rules: impl Into<Arc<Rulebook>>) -> Self {
        Self {
            id: CampaignId::random(),
            name: name.into(),
            start,
            rules: rules.into(),
        }
    }
}

/// A campaign: its journal, and the state that results from it. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Campaign {
    header: Header,
    journal: Arc<Journal>,
    timeline: Arc<Timeline>,
    /// In a copy made by `as_of`, the earlier state that it shows as its present.
    earlier: Option<State>,
    /// The side or player whose view this is. `None` for the true campaign.
    viewer: Option<Viewer>,
}

impl Campaign {
    pub fn new(header: Header) -> Self {
        Self {
            timeline: Arc::new(Timeline::new(State::new(&header))),
            journal: Arc::default(),
            header,
            earlier: None,
            viewer: None,
        }
    }

    /// Rebuilds a campaign from the acts in its file. If a step is impossible, it returns the
    /// campaign as it was before that step, with the reason.
    pub fn replay(
        header: Header,
        acts: &[LoggedAct],
        progress: &Progress,
    ) -> Result<(Self, Option<Refusal>), Cancelled> {
        if let Some(campaign) = Self::fold_once(header.clone(), acts, progress)? {
            return Ok((campaign, None));
        }

        let mut campaign = Self::new(header);
        for step in journal::steps(acts) {
            progress.report(campaign.journal.acts().len(), acts.len())?;
            if let Err(refusal) = campaign.take_step(step, &Progress::default()) {
                return Ok((campaign, Some(refusal)));
            }
        }
        Ok((campaign, None))
    }

    /// The quick way to replay: works out which entries are in force first, and then folds each
    /// just once. `None` if anything is impossible, and the caller must then go step by step to
    /// find what.
    fn fold_once(
        header: Header,
        acts: &[LoggedAct],
        progress: &Progress,
    ) -> Result<Option<Self>, Cancelled> {
        let mut journal = Journal::default();
        for step in journal::steps(acts) {
            let Ok(revisions) = journal.revisions(&step) else {
                return Ok(None);
            };
            journal.commit(step, revisions);
        }

        let mut in_force: Vec<TimelineEntry> = journal
            .entries()
            .filter_map(|(id, version)| Some(TimelineEntry::new(id, version.in_force()?)))
            .collect();
        in_force.sort_by_key(TimelineEntry::key);
        if timeline::check_dates(&[], &in_force, header.start, EntryId(1)).is_err() {
            return Ok(None);
        }

        let mut campaign = Self::new(header);
        campaign.journal = Arc::new(journal);
        match Arc::make_mut(&mut campaign.timeline).fill(in_force, progress) {
            Ok(()) => {
                campaign.reserve_map_ids();
                Ok(Some(campaign))
            }
            Err(FoldError::Impossible(..)) => Ok(None),
            Err(FoldError::Cancelled(cancelled)) => Err(cancelled),
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The present state.
    pub fn state(&self) -> &State {
        self.earlier.as_ref().unwrap_or(self.timeline.present())
    }

    /// A read-only copy whose state is that at the end of an earlier day. It keeps the whole
    /// journal.
    pub fn as_of(&self, date: Date) -> Result<Self, Refusal> {
        Ok(Self {
            earlier: Some(self.state_on(date)?),
            ..self.clone()
        })
    }

    /// The state at the end of a day that the campaign has reached.
    pub fn state_on(&self, date: Date) -> Result<State, Refusal> {
        self.require_past(date)?;
        Ok(self.timeline.state_before(SortKey::end_of(date)))
    }

    /// The state just before an entry. `None` if there is no such entry.
    pub fn state_before(&self, id: EntryId) -> Option<State> {
        let entry = &self.journal.get(id)?.entry;
        Some(self.timeline.state_before(SortKey::of(id, entry)))
    }

    /// A unit's or character's condition at the end of each day since `from`.
    pub fn daily_history(&self, member: Member, from: Date) -> Vec<DaySummary> {
        self.timeline
            .history()
            .days(member, from, self.state().date)
    }

    /// A unit's or character's condition at the end of each of these dates, which must be in order.
    /// It is `None` for a date on which it was not serving.
    pub fn history_on(
        &self,
        member: Member,
        dates: &[Date],
    ) -> impl Iterator<Item = Option<DaySummary>> {
        self.timeline.history().sampled(member, dates)
    }

    /// The entries in force, in the order in which they happened.
    pub fn entries_in_force(
        &self,
    ) -> impl DoubleEndedIterator<Item = &fact::Entry> + ExactSizeIterator {
        self.timeline.steps().iter().map(|step| &*step.entry)
    }

    /// The entries in force that come after a point, in the order in which they happened.
    pub fn entries_after(&self, key: SortKey) -> impl Iterator<Item = &fact::Entry> {
        let steps = self.timeline.steps();
        let earlier = steps.partition_point(|step| step.key() <= key);
        steps[earlier..].iter().map(|step| &*step.entry)
    }

    /// Decides a command and carries it out, whole or not at all.
    pub fn perform(&mut self, actor: Actor, command: Command) -> Result<(), Refusal> {
        let progress = Progress::default();
        let decision = self.decide(actor, command, &progress)?;
        self.commit(decision, &progress)
    }

    /// Decides and carries out a command that the umpire gives.
    pub fn perform_as_umpire(&mut self, command: impl Into<Command>) -> Result<(), Refusal> {
        self.perform(Actor::Umpire, command.into())
    }

    /// Carries out a decision, whole or not at all. The campaign must not have changed since it was
    /// decided.
    pub fn commit(&mut self, decision: Decision, progress: &Progress) -> Result<(), Refusal> {
        self.take_step(decision.into_acts(), progress)
    }

    /// Estimates the work of committing a decision, so that a slow one can be run in the
    /// background. The measure is one day passing for one unit.
    pub fn work_to_commit(&self, decision: &Decision) -> u64 {
        let revisions = self.journal.revisions(decision.acts());
        revisions.map_or(0, |revisions| self.timeline.work_to_revise(&revisions))
    }

    /// Estimates the work of folding the whole campaign, in the same measure.
    pub fn total_work(&self) -> u64 {
        self.timeline.total_work()
    }

    /// Checks the dates of a step's acts, and then applies them.
    fn take_step(&mut self, step: Vec<Act>, progress: &Progress) -> Result<(), Refusal> {
        let revisions = self.journal.revisions(&step)?;
        // An undo or a redo returns to a position whose dates have already been checked.
        if !matches!(step.first(), Some(Act::Undo | Act::Redo)) {
            self.check_dates(&revisions)?;
        }
        self.fold_in(step, revisions, progress)
    }

    /// Applies a step to the timeline and, if that succeeds, records it in the journal.
    fn fold_in(
        &mut self,
        step: Vec<Act>,
        revisions: Vec<Revision>,
        progress: &Progress,
    ) -> Result<(), Refusal> {
        if let Err(stopped) = Arc::make_mut(&mut self.timeline).revise(&revisions, progress) {
            return Err(self.refusal(stopped, &revisions));
        }
        Arc::make_mut(&mut self.journal).commit(step, revisions);
        self.reserve_map_ids();
        Ok(())
    }

    /// Keeps new things on the map from reusing any id in the journal. Even an entry that is struck
    /// out may be restored.
    fn reserve_map_ids(&mut self) {
        Arc::make_mut(&mut self.timeline).reserve_map_ids(self.journal.last_map_id());
    }

    /// Checks that only advances move the clock, and that every entry falls on a day that has been
    /// reached.
    fn check_dates(&self, revisions: &[Revision]) -> Result<(), Refusal> {
        let mut touched = revisions.iter().flat_map(Revision::entries);

        if touched.any(|entry| entry.fact.passes_days()) {
            let tail = self.timeline.revised_tail(revisions);
            let kept = &self.timeline.steps()[..tail.from];
            return timeline::check_dates(
                kept,
                &tail.steps,
                self.header.start,
                self.journal.id_after(0),
            );
        }
        for entry in revisions.iter().filter_map(Revision::inserts) {
            self.require_past(entry.on)?;
        }
        Ok(())
    }

    /// Checks that a date is between the campaign's first day and its present one.
    pub fn require_past(&self, date: Date) -> Result<(), Refusal> {
        let start = self.header.start;
        let today = self.state().date;
        if (start..=today).contains(&date) {
            Ok(())
        } else {
            Err(Refusal::DateOutOfRange { start, today })
        }
    }

    /// Turns a failure to fold into a refusal for the user. If the entry that failed is not one of
    /// this step's, the refusal names it as being in the way.
    fn refusal(&self, stopped: FoldError, step: &[Revision]) -> Refusal {
        let (placed, impossible) = match stopped {
            FoldError::Impossible(placed, impossible) => (placed, impossible),
            FoldError::Cancelled(cancelled) => return cancelled.into(),
        };
        let who = self.state().subject_of(&impossible);
        let fault = impossible.fault;

        if step.iter().any(|revision| revision.id == placed.id) {
            return Refusal::Impossible { who, fault };
        }
        Refusal::InTheWay {
            entry: placed.id,
            on: placed.entry.on,
            headline: story::headline(self.state(), &placed.entry),
            who,
            fault,
        }
    }
}
