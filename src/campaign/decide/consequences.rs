//! Works out again what followed from an entry, after the past has been changed.
//!
//! The entries from the change onward are folded (applied to the state) once more. On the way, two
//! kinds of consequence are decided afresh, since they need no dice:
//!
//! - the *aftermath* of the changed entry, such as the retreats and prisoners after a battle, with
//!   the marches of those retreats;
//! - every later *observation*: who holds a place, who sees whom, and who has won.
//!
//! A throw on a career table stands only while it is owed, and a succession while the commander is
//! still lost.
//! Other marches, meetings of forces, battles and dice stand as they were entered. A consequence
//! that comes out the same is kept, one that no longer follows *lapses*, and a new one is entered
//! in its place in the day.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::retreats::{ChangedRetreats, Ruling};
use crate::campaign::fact::{CareerThrow, Entry, Fact, ForceEvent, MapChange};
use crate::campaign::fault::{Fault, ImpossibleFact};
use crate::campaign::operations::{is_end_of_day, is_observation};
use crate::campaign::proposal::Proposal;
use crate::campaign::timeline::{FoldError, SortKey, TimelineEntry};
use crate::campaign::{
    Act, Campaign, Date, EntryId, EntryStatus, ForceId, Node, Refusal, Revision, State, UnitId,
};
use crate::progress::Progress;

/// Identifies the consequences of one entry on one day, which are decided together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Group {
    cause: EntryId,
    date: Date,
}

impl Group {
    /// The group that an entry belongs to, if it has a cause.
    fn of(entry: &Entry) -> Option<Self> {
        Some(Self {
            cause: entry.cause?,
            date: entry.on,
        })
    }

    /// The group of an entry's own consequences, on its own day.
    fn caused_by(step: &TimelineEntry) -> Self {
        Self {
            cause: step.id,
            date: step.entry.on,
        }
    }
}

/// Something to do on the way through the later days.
enum Task {
    Fold(TimelineEntry),
    /// Fold the changed entry, and work out its aftermath.
    FoldWithAftermath(TimelineEntry),
    /// Fold a later meeting, and move to it any of its forces that are now elsewhere.
    FoldMeeting(TimelineEntry),
    /// March, on a day of an advance, the retreats that the change has led to.
    MarchOnRetreats(Group),
    /// Work out the observations at the end of a day of an advance.
    ObserveAtEndOfDay(Group),
    /// Work out the observations after a later battle or withdrawal.
    ObserveAfterFight(Group),
}

/// One pass through the days after a change.
struct Rework<'a> {
    campaign: &'a Campaign,
    /// What the change itself does, before any consequence is decided again.
    revisions: Vec<Revision>,
    /// The state that the pass has reached.
    state: State,
    /// The old consequences that are being decided again, and have not yet been found to stand.
    in_doubt: HashMap<Group, Vec<TimelineEntry>>,
    /// Consequences that the umpire has struck out, which are not brought back.
    overruled: HashMap<Group, Vec<&'a Fact>>,
    /// The forces that were in each battle or withdrawal that has been folded.
    parties: HashMap<EntryId, Vec<ForceId>>,
    /// The aftermath of the changed entry, as it was.
    old_aftermath: Vec<&'a Fact>,
    retreats: ChangedRetreats,
    /// The entries that have lapsed because a retreat or a pursuit has.
    lapsed: HashSet<EntryId>,
    acts: Vec<Act>,
}

impl Campaign {
    /// Adds to some acts all that it takes to bring their consequences into line. `target` is the
    /// entry that they amend, if any.
    pub(super) fn with_consequences(
        &self,
        acts: Vec<Act>,
        target: Option<EntryId>,
        progress: &Progress,
    ) -> Result<Vec<Act>, Refusal> {
        let revisions = self.journal.revisions(&acts)?;
        self.check_dates(&revisions)?;

        let amendment = revisions
            .first()
            .filter(|revision| Some(revision.id) == target);
        let amended_facts = || {
            amendment
                .into_iter()
                .flat_map(Revision::entries)
                .map(|entry| &entry.fact)
        };
        let aftermath_of = target.filter(|_| amended_facts().any(Fact::has_an_aftermath));
        // An observation that the umpire changes would only come back as it was.
        let affects_observations = self.state().theatre.needs_daily_run()
            && amended_facts().all(|fact| can_affect_map(fact) && !is_observation(fact));
        let affects_careers = self.state().rules.careers.is_some()
            && amended_facts().any(|fact| matches!(fact, Fact::Battle(_) | Fact::Throws(_)));
        if aftermath_of.is_none() && !affects_observations && !affects_careers {
            return Ok(acts);
        }

        let tail = self.timeline.revised_tail(&revisions);
        let last_untouched = self.timeline.steps()[..tail.from]
            .last()
            .map(TimelineEntry::key);
        let old_aftermath: Vec<&Fact> = aftermath_of
            .into_iter()
            .flat_map(|id| self.journal.consequences(id))
            .filter_map(|(_, version)| Some(&version.in_force()?.fact))
            .collect();
        let is_struck_out = tail.steps.iter().all(|step| Some(step.id) != aftermath_of);

        let mut rework = Rework {
            campaign: self,
            revisions,
            state: self.timeline.state_after(tail.from),
            in_doubt: HashMap::new(),
            overruled: self.overruled_consequences(),
            parties: HashMap::new(),
            retreats: if is_struck_out {
                ChangedRetreats::between(&old_aftermath, &[])
            } else {
                ChangedRetreats::default()
            },
            old_aftermath,
            lapsed: HashSet::new(),
            acts,
        };

        let tasks = rework.plan(tail.steps, last_untouched, aftermath_of);
        let count = tasks.len();
        for (done, (key, task)) in tasks.into_iter().enumerate() {
            progress.report(done, count)?;
            rework.carry_out(key, task)?;
        }
        Ok(rework.finish())
    }

    /// The consequences that the umpire has struck out.
    fn overruled_consequences(&self) -> HashMap<Group, Vec<&Fact>> {
        let mut overruled: HashMap<Group, Vec<&Fact>> = HashMap::new();
        for (_, version) in self.journal.entries() {
            if version.status == EntryStatus::StruckOut
                && let Some(group) = Group::of(&version.entry)
            {
                overruled
                    .entry(group)
                    .or_default()
                    .push(&version.entry.fact);
            }
        }
        overruled
    }
}

/// Whether an entry brings forces into contact.
fn is_a_meeting(entry: &Entry) -> bool {
    entry.fact.forces_meeting().next().is_some()
}

/// Checks that the units that a fact has just put into forces are still of those forces' sides.
fn require_own_units(state: &State, fact: &Fact) -> Result<(), ImpossibleFact> {
    for change in fact.map_changes() {
        let (force, units): (ForceId, &[UnitId]) = match change {
            MapChange::ForceFormed(force) => (force.id, &force.units),
            MapChange::Force {
                force,
                event: ForceEvent::UnitsJoined(units),
            } => (*force, units),
            _ => continue,
        };
        let Some(force) = state.theatre.forces.get(&force) else {
            continue;
        };

        for &unit in units {
            let side = state.side_of(Node::Unit(unit));
            if side.is_some_and(|side| side != force.side) {
                return Err(Fault::InForeignForce.of(Node::Unit(unit)));
            }
        }
    }
    Ok(())
}

fn can_affect_map(fact: &Fact) -> bool {
    !matches!(
        fact,
        Fact::Note { .. }
            | Fact::Post(_)
            | Fact::Reason { .. }
            | Fact::Payments(_)
            | Fact::Round(_)
            | Fact::RenameCampaign(_)
            | Fact::RenameColumn { .. }
            | Fact::RemoveColumn { .. }
    )
}

/// The tasks that make observations, each with its place among the steps. That is after the last
/// entry that ends a day, or after the aftermath of a fight. The fight `aftermath_of` is left out,
/// since its whole aftermath is decided again.
fn observation_tasks(
    steps: &[TimelineEntry],
    aftermath_of: Option<EntryId>,
) -> Vec<(SortKey, Task)> {
    let mut last_slot_of_day: HashMap<Date, EntryId> = HashMap::new();
    let mut last_slot_of_aftermath: HashMap<EntryId, EntryId> = HashMap::new();
    for step in steps {
        let Some(cause) = step.entry.cause else {
            continue;
        };
        if is_end_of_day(&step.entry.fact) {
            last_slot_of_day.insert(step.entry.on, step.key().slot);
        }
        if !step.entry.fact.is_a_sighting_or_verdict() {
            last_slot_of_aftermath.insert(cause, step.key().slot);
        }
    }

    let mut tasks = Vec::new();
    for step in steps {
        let entry = &step.entry;
        if let Fact::Advance { days } = entry.fact {
            // A file in format 1 splits an advance into several, of which the first is the cause of
            // all.
            let cause = entry.cause.unwrap_or(step.id);
            for days_left in 0..days {
                let date = entry.on.plus(-i32::from(days_left));
                let slot = last_slot_of_day.get(&date).copied().unwrap_or(step.id);
                let group = Group { cause, date };
                if aftermath_of.is_some() {
                    tasks.push((
                        SortKey::end_of_slot(date, step.id.min(slot)),
                        Task::MarchOnRetreats(group),
                    ));
                }
                tasks.push((
                    SortKey::end_of_slot(date, slot),
                    Task::ObserveAtEndOfDay(group),
                ));
            }
        } else if entry.fact.ends_a_contact() && Some(step.id) != aftermath_of {
            let slot = last_slot_of_aftermath
                .get(&step.id)
                .copied()
                .unwrap_or(step.key().slot);
            let task = Task::ObserveAfterFight(Group::caused_by(step));
            tasks.push((SortKey::end_of_slot(entry.on, slot), task));
        }
    }
    tasks
}

impl Rework<'_> {
    /// Lists the tasks for these steps in order, and puts in doubt the entries that the tasks will
    /// decide again.
    fn plan(
        &mut self,
        steps: Vec<TimelineEntry>,
        last_untouched: Option<SortKey>,
        aftermath_of: Option<EntryId>,
    ) -> Vec<(SortKey, Task)> {
        let mut tasks = observation_tasks(&steps, aftermath_of);
        tasks.retain(|(key, _)| Some(*key) > last_untouched);

        // For each group that a task works on, the test for which of its facts are decided again.
        let mut redone: HashMap<Group, fn(&Fact) -> bool> = HashMap::new();
        for (_, task) in &tasks {
            if let Task::ObserveAtEndOfDay(group) = task {
                redone.insert(*group, is_observation);
            } else if let Task::ObserveAfterFight(group) = task {
                redone.insert(*group, Fact::is_a_sighting_or_verdict);
            }
        }
        for step in steps.iter().filter(|step| is_a_meeting(&step.entry)) {
            redone.insert(Group::caused_by(step), |fact| {
                fact.force_events().next().is_some()
            });
        }

        for step in steps {
            let key = step.key();
            let is_in_doubt = |group: &Group| {
                Some(group.cause) == aftermath_of
                    || redone
                        .get(group)
                        .is_some_and(|is_redone| is_redone(&step.entry.fact))
            };

            if let Some(group) = Group::of(&step.entry).filter(is_in_doubt) {
                self.in_doubt.entry(group).or_default().push(step);
            } else if Some(step.id) == aftermath_of {
                tasks.push((key, Task::FoldWithAftermath(step)));
            } else if is_a_meeting(&step.entry) {
                tasks.push((key, Task::FoldMeeting(step)));
            } else {
                tasks.push((key, Task::Fold(step)));
            }
        }

        tasks.sort_by_key(|(key, _)| *key);
        tasks
    }

    /// Lets the days pass up to a task's place in the timeline, and does it.
    fn carry_out(&mut self, key: SortKey, task: Task) -> Result<(), Refusal> {
        let passed = self.state.pass_days(key.date, |_, _| {});
        debug_assert!(passed.is_ok(), "the campaign has already reached that day");

        let (group, proposal) = match task {
            Task::Fold(step) => return self.fold_if_it_stands(step),
            Task::FoldWithAftermath(step) => {
                let before = self.state.clone();
                self.fold(step.clone())?;
                let mut proposal = Proposal::scratch(&self.state);
                proposal.enter_aftermath(&before, &step.entry.fact)?;
                let facts: Vec<Fact> = proposal
                    .entries
                    .iter()
                    .map(|entry| entry.fact.clone())
                    .collect();
                self.retreats = ChangedRetreats::between(&self.old_aftermath, &facts);
                (Group::caused_by(&step), proposal)
            }
            Task::FoldMeeting(step) => {
                self.fold_if_it_stands(step.clone())?;
                let mut proposal = Proposal::scratch(&self.state);
                proposal.bring_to_contact(&step.entry.fact)?;
                (Group::caused_by(&step), proposal)
            }
            Task::MarchOnRetreats(group) => {
                let mut proposal = Proposal::scratch(&self.state);
                for force in self.retreats.still_to_march(&self.state) {
                    proposal.retreat_alone(force)?;
                }
                (group, proposal)
            }
            Task::ObserveAtEndOfDay(group) => {
                let mut proposal = Proposal::scratch(&self.state);
                proposal.occupy_places()?;
                proposal.observe_at_end_of_day()?;
                (group, proposal)
            }
            Task::ObserveAfterFight(group) => {
                let mut proposal = Proposal::scratch(&self.state);
                proposal
                    .observe_each_other(&self.parties.remove(&group.cause).unwrap_or_default())?;
                (group, proposal)
            }
        };
        self.replace_group(group, key.slot, proposal.into_facts())
    }

    /// Folds those of an entry's throws on the career tables that are still owed. The entry is
    /// corrected if some are not, and lapses if none is.
    fn fold_throws(
        &mut self,
        mut step: TimelineEntry,
        throws: &[CareerThrow],
    ) -> Result<(), Refusal> {
        let still_owed = self.state.still_owed_among(throws);
        if still_owed.is_empty() {
            self.lapsed.insert(step.id);
            return Ok(());
        }
        if still_owed.len() < throws.len() {
            Arc::make_mut(&mut step.entry).fact = Fact::Throws(still_owed);
            self.acts.push(Act::Correct {
                target: step.id,
                entry: step.entry.clone(),
            });
        }
        self.fold(step)
    }

    /// Folds a later entry, unless it belongs to a retreat or a pursuit that no longer happens.
    fn fold_if_it_stands(&mut self, step: TimelineEntry) -> Result<(), Refusal> {
        if let Fact::Throws(throws) = &step.entry.fact {
            return self.fold_throws(step.clone(), throws);
        }

        let has_lost_its_cause = step
            .entry
            .cause
            .is_some_and(|cause| self.lapsed.contains(&cause));
        let is_needless = match step.entry.fact {
            Fact::Recovered(character) => !self.state.is_out_of_action(character),
            Fact::Succession(character) => !self.state.is_lost_for_good(character),
            _ => false,
        };
        let ruling = if has_lost_its_cause || is_needless {
            Ruling::Lapses
        } else {
            self.retreats.rule_on(&self.state, &step.entry)
        };

        match ruling {
            Ruling::Stands => self.fold(step),
            Ruling::Lapses => {
                self.lapsed.insert(step.id);
                Ok(())
            }
            Ruling::CutsShort(changes) => {
                let group = Group::of(&step.entry).unwrap_or(Group::caused_by(&step));
                let slot = step.key().slot;
                self.fold(step)?;
                self.replace_group(group, slot, vec![Fact::map(changes)])
            }
        }
    }

    fn fold(&mut self, step: TimelineEntry) -> Result<(), Refusal> {
        let fact = &step.entry.fact;
        let ended = fact
            .contact_ended()
            .and_then(|id| self.state.theatre.contacts.get(&id));
        if let Some(contact) = ended {
            self.parties.insert(step.id, contact.forces.clone());
        }

        let folded = self
            .state
            .apply(fact)
            .and_then(|()| require_own_units(&self.state, fact));
        folded.map_err(|impossible| {
            self.campaign
                .refusal(FoldError::Impossible(step, impossible), &self.revisions)
        })
    }

    /// Makes these facts a group's consequences, and folds them. A fact that the group already had
    /// keeps its entry. A new one is entered after `slot`, or after the fact before it.
    fn replace_group(
        &mut self,
        group: Group,
        mut slot: EntryId,
        facts: Vec<Fact>,
    ) -> Result<(), Refusal> {
        for fact in facts {
            if self
                .overruled
                .get(&group)
                .is_some_and(|overruled| overruled.contains(&&fact))
            {
                continue;
            }

            let old_steps = self.in_doubt.entry(group).or_default();
            let step = match old_steps.iter().position(|step| step.entry.fact == fact) {
                Some(position) => old_steps.remove(position),
                None => {
                    let entry = Arc::new(Entry {
                        on: group.date,
                        fact,
                        cause: Some(group.cause),
                        after: Some(slot),
                    });
                    let id = self.campaign.journal.id_after(self.acts.len());
                    self.acts.push(Act::Enter(entry.clone()));
                    TimelineEntry { id, entry }
                }
            };
            slot = slot.max(step.key().slot);
            self.fold(step)?;
        }
        Ok(())
    }

    /// Returns all the acts, ending with a lapse for each entry that is still in doubt.
    fn finish(mut self) -> Vec<Act> {
        let mut lapsed: Vec<EntryId> = self
            .in_doubt
            .into_values()
            .flatten()
            .map(|step| step.id)
            .chain(self.lapsed)
            .collect();
        lapsed.sort();
        self.acts
            .extend(lapsed.into_iter().map(|target| Act::Lapse { target }));
        self.acts
    }
}
