//! Decides changes to the journal itself: correcting, redating, striking out and restoring an
//! entry, and rewinding the campaign to an earlier day.
//!
//! An entry that followed from another is its *consequence*, and *lapses* when its cause is struck
//! out. An *advance* is an entry that lets days pass, and is dated the last of them. An *aftermath*
//! is what follows by rule from a battle or a withdrawal, which `consequences` works out again.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::campaign::command::{Amendment, AmendmentKind, Command};
use crate::campaign::fact::{Entry, Fact};
use crate::campaign::operations::{Span, is_end_of_day, is_observation};
use crate::campaign::timeline::TimelineEntry;
use crate::campaign::{Act, Campaign, Date, EntryId, EntryStatus, Refusal};
use crate::progress::Progress;

const ONLY_RESIZE: Refusal =
    Refusal::Invalid("an advance can only be given another number of days");

impl Campaign {
    pub(super) fn decide_amendment(
        &self,
        amendment: Amendment,
        progress: &Progress,
    ) -> Result<Vec<Act>, Refusal> {
        let target = amendment.entry;
        let acts = self.amendment_acts(amendment, progress)?;
        self.with_consequences(acts, Some(target), progress)
    }

    /// Decides the acts that take the campaign back to the end of a day, with any amendment.
    pub(super) fn decide_rewind(
        &self,
        to: Date,
        amendment: Option<Amendment>,
        progress: &Progress,
    ) -> Result<Vec<Act>, Refusal> {
        self.require_past(to)?;
        let target = amendment.as_ref().map(|amendment| amendment.entry);
        let mut acts = match amendment {
            Some(amendment) => self.amendment_acts(amendment, progress)?,
            None => Vec::new(),
        };

        let tail = self.timeline.revised_tail(&self.journal.revisions(&acts)?);
        let steps = self.timeline.steps()[..tail.from].iter().chain(&tail.steps);
        acts.extend(self.cut_back_acts(to, steps));
        if acts.is_empty() {
            return Err(Refusal::Invalid("nothing has happened since that day"));
        }
        self.with_consequences(acts, target, progress)
    }

    /// The acts that change the entry itself, and any consequences that simply go with it.
    fn amendment_acts(
        &self,
        amendment: Amendment,
        progress: &Progress,
    ) -> Result<Vec<Act>, Refusal> {
        let target = amendment.entry;
        let version = self.journal.require(target)?;
        let entry = &version.entry;

        match (amendment.kind, version.in_force()) {
            (AmendmentKind::Restore, None) => self.restore_acts(target),
            (AmendmentKind::Restore, Some(_)) => Err(Refusal::NotStruck(target)),
            (_, None) => Err(Refusal::AlreadyStruck(target)),
            (AmendmentKind::Strike, _) => {
                let lapses = self.lapse_acts(&HashSet::from([target]));
                Ok([Act::Strike { target }].into_iter().chain(lapses).collect())
            }
            (AmendmentKind::Redate(date), _) => self.redate_acts(target, entry, date),
            (AmendmentKind::Correct(command), _) => match (&entry.fact, *command) {
                (&Fact::Advance { days: old_days }, Command::Advance(advance))
                    if let Span::Days(days) = advance.span =>
                {
                    self.resize_advance_acts(target, entry, old_days, days)
                }
                (Fact::Advance { .. }, _) | (_, Command::Advance(_)) => Err(ONLY_RESIZE),
                (_, command) => self.correction_acts(target, entry, command, progress),
            },
        }
    }

    /// The act that replaces an entry's fact with what this command would have made in its place.
    fn correction_acts(
        &self,
        target: EntryId,
        old: &Entry,
        command: Command,
        progress: &Progress,
    ) -> Result<Vec<Act>, Refusal> {
        let before = self
            .state_before(target)
            .ok_or(Refusal::NoSuchEntry(target))?;
        let mut entries = self.compose(before, Some(&old.fact), command, progress)?;
        entries.retain(|entry| entry.cause.is_none());

        match <[Entry; 1]>::try_from(entries) {
            Ok([Entry { fact, .. }]) if !fact.passes_days() => {
                let entry = Arc::new(Entry { fact, ..*old });
                Ok(vec![Act::Correct { target, entry }])
            }
            _ => Err(Refusal::Invalid(
                "an entry can only be corrected to one other entry",
            )),
        }
    }

    /// The acts that move an entry, and the consequences that go with it, to another day.
    fn redate_acts(&self, target: EntryId, entry: &Entry, on: Date) -> Result<Vec<Act>, Refusal> {
        if let Some(cause) = entry.cause {
            return Err(Refusal::Consequence(cause));
        }
        if entry.fact.passes_days() {
            return Err(ONLY_RESIZE);
        }
        self.require_past(on)?;

        let moved = |target, entry: &Entry| Act::Correct {
            target,
            entry: Arc::new(Entry {
                on,
                after: None,
                ..entry.clone()
            }),
        };
        let mut acts = vec![moved(target, entry)];
        if !entry.fact.has_an_aftermath() {
            for (id, version) in self.journal.consequences(target) {
                acts.extend(version.in_force().map(|entry| moved(id, entry)));
            }
        }
        Ok(acts)
    }

    /// The acts that put an entry back in force, with the consequences that lapsed with it.
    fn restore_acts(&self, target: EntryId) -> Result<Vec<Act>, Refusal> {
        let version = self.journal.require(target)?;
        if let Some(cause) = version.entry.cause {
            let is_cause_gone = self.journal.require(cause)?.in_force().is_none();
            if is_cause_gone || version.status == EntryStatus::Lapsed {
                return Err(Refusal::Consequence(cause));
            }
        }

        let mut acts = vec![Act::Restore { target }];
        if !version.entry.fact.has_an_aftermath() {
            let consequences = self.journal.consequences(target);
            let lapsed = consequences.filter(|(_, version)| version.status == EntryStatus::Lapsed);
            acts.extend(lapsed.map(|(target, _)| Act::Restore { target }));
        }

        // The forces may have other orders now, which those days would not carry out.
        if version.entry.fact.passes_days() && self.state().theatre.needs_daily_run() {
            return Err(Refusal::DaysToPlay);
        }
        Ok(acts)
    }

    /// The acts that give an advance another number of days, from the same starting day.
    fn resize_advance_acts(
        &self,
        target: EntryId,
        entry: &Entry,
        old_days: u16,
        days: u16,
    ) -> Result<Vec<Act>, Refusal> {
        if days > old_days && self.state().theatre.needs_daily_run() {
            return Err(Refusal::OrdersToRun);
        }

        let arrival = entry.on.plus(i32::from(days) - i32::from(old_days));
        let steps = self.timeline.steps().iter();
        let consequences = steps.filter(|step| step.entry.cause == Some(target));
        let resized = Act::Correct {
            target,
            entry: Arc::new(Entry {
                on: arrival,
                fact: Fact::Advance { days },
                ..*entry
            }),
        };
        Ok([resized]
            .into_iter()
            .chain(self.cut_back_acts(arrival, consequences))
            .collect())
    }

    /// The acts that take out of force those of the `steps` that come after the end of a day, with
    /// all their consequences. An advance that runs past that day is shortened.
    fn cut_back_acts<'a>(
        &self,
        day: Date,
        steps: impl Iterator<Item = &'a TimelineEntry>,
    ) -> Vec<Act> {
        let mut acts = Vec::new();
        let mut removed = HashSet::new();

        for TimelineEntry { id, entry } in steps.filter(|step| self.comes_after(day, &step.entry)) {
            let target = *id;
            let days_kept = match entry.fact {
                Fact::Advance { days } => i32::from(days) - entry.on.days_since(day),
                _ => 0,
            };

            if let Ok(days @ 1..) = u16::try_from(days_kept) {
                let entry = Arc::new(Entry {
                    on: day,
                    fact: Fact::Advance { days },
                    ..**entry
                });
                acts.push(Act::Correct { target, entry });
            } else {
                removed.insert(target);
                acts.push(match entry.cause {
                    Some(_) => Act::Lapse { target },
                    None => Act::Strike { target },
                });
            }
        }

        acts.extend(self.lapse_acts(&removed));
        acts
    }

    /// Whether an entry comes after the end of a day. An advance dates the start of each day's
    /// march on the day before, so some entries with the day's own date do.
    fn comes_after(&self, day: Date, entry: &Entry) -> bool {
        if entry.on != day {
            return entry.on > day;
        }

        let cause = entry.cause.and_then(|cause| self.journal.get(cause));
        let came_of_an_advance = cause.is_some_and(|cause| cause.entry.fact.passes_days());
        let ends_the_day = matches!(entry.fact, Fact::Advance { .. } | Fact::Battle(_))
            || is_end_of_day(&entry.fact)
            || is_observation(&entry.fact);
        came_of_an_advance && !ends_the_day
    }

    /// The acts that lapse the consequences of these entries, and their consequences in turn.
    pub(super) fn lapse_acts(&self, causes: &HashSet<EntryId>) -> Vec<Act> {
        let mut consequences: HashMap<EntryId, Vec<EntryId>> = HashMap::new();
        for step in self.timeline.steps() {
            if let Some(cause) = step.entry.cause {
                consequences.entry(cause).or_default().push(step.id);
            }
        }

        let mut lapsed = Vec::new();
        let mut waiting: Vec<EntryId> = causes.iter().copied().collect();
        while let Some(cause) = waiting.pop() {
            for id in consequences.remove(&cause).unwrap_or_default() {
                if !causes.contains(&id) {
                    lapsed.push(id);
                    waiting.push(id);
                }
            }
        }

        lapsed.sort();
        lapsed
            .into_iter()
            .map(|target| Act::Lapse { target })
            .collect()
    }
}
