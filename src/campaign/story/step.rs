//! Says what a command has just done, for the status line and the labels of Undo and Redo. A step
//! is all that one command did to the journal, and a revision is what it did to one entry.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::entry::headline;
use crate::campaign::fact::{ContactEvent, Entry, Fact, ForceEvent, MapChange, Post, SiegeEvent};
use crate::campaign::{Date, EntryStatus, ForceId, Revision, State};
use crate::text::{counted, listed};

/// Says what was done to one entry: that it was entered, struck out, restored, redated or
/// corrected.
fn describe_revision(state: &State, revision: &Revision) -> String {
    let Some(after) = &revision.after else {
        return String::new();
    };

    let headline = headline(state, &after.entry);
    match (&revision.before, after.status) {
        (None, _) => headline,
        (_, EntryStatus::StruckOut | EntryStatus::Lapsed) => format!("Struck out “{headline}”"),
        (Some(before), _) if before.in_force().is_none() => {
            format!("Restored “{headline}”")
        }
        (Some(before), _)
            if before.entry.on != after.entry.on && before.entry.fact == after.entry.fact =>
        {
            format!("Dated “{headline}” {}", after.entry.on)
        }
        (Some(_), _) => format!("Corrected “{headline}”"),
    }
}

/// Says what a step did, and names any contact or victory that it ended in.
pub fn describe_step<'a>(
    state: &State,
    revisions: impl Iterator<Item = &'a Revision> + Clone,
) -> String {
    let Some(first) = revisions.clone().next() else {
        return String::new();
    };
    if let Some(day) = day_rewound_to(revisions.clone()) {
        return format!("Rewound to {day}");
    }
    if let Some(words) = describe_post(
        state,
        revisions
            .clone()
            .filter(|revision| revision.before.is_none())
            .filter_map(Revision::inserts),
    ) {
        return words;
    }
    if first.before.is_some() {
        return describe_revision(state, first);
    }

    let entries = revisions.filter_map(Revision::inserts);
    let days = |entry: &Arc<Entry>| match entry.fact {
        Fact::Advance { days } => usize::from(days),
        _ => 0,
    };
    let summary = match entries
        .clone()
        .filter(|entry| entry.fact.passes_days())
        .last()
    {
        Some(last) => format!(
            "Advanced {} to {}",
            counted(entries.clone().map(days).sum(), "day"),
            last.on
        ),
        None => describe_setting_up(state, entries.clone())
            .or_else(|| describe_many_orders(entries.clone()))
            .or_else(|| describe_sending(entries.clone()))
            .unwrap_or_else(|| describe_revision(state, first)),
    };

    let is_worth_telling = |entry: &&Arc<Entry>| {
        entry.fact.map_changes().iter().any(|change| {
            matches!(
                change,
                MapChange::Verdict(_)
                    | MapChange::Siege {
                        event: SiegeEvent::Stormed { .. } | SiegeEvent::Starved,
                        ..
                    }
                    | MapChange::Contact {
                        event: ContactEvent::Joined { .. },
                        ..
                    }
            )
        })
    };
    match entries.skip(1).filter(is_worth_telling).last() {
        Some(ending) => format!("{summary}. {}", headline(state, ending)),
        None => summary,
    }
}

/// Says how many forces a step gave orders to, if it gave them to several.
fn describe_many_orders<'a>(entries: impl Iterator<Item = &'a Arc<Entry>>) -> Option<String> {
    let ordered: BTreeSet<ForceId> = entries
        .flat_map(|entry| entry.fact.force_events())
        .filter(|(_, event)| {
            matches!(
                event,
                ForceEvent::OrderGiven(_) | ForceEvent::StandingOrdersSet(_)
            )
        })
        .map(|(force, _)| force)
        .collect();
    (ordered.len() > 1).then(|| format!("Gave orders to {}", counted(ordered.len(), "force")))
}

/// Says whose replies a step took, or who took over in it.
fn describe_post<'a>(
    state: &State,
    entries: impl Iterator<Item = &'a Arc<Entry>>,
) -> Option<String> {
    let mut senders = Vec::new();
    for entry in entries {
        match entry.fact.post() {
            Some(Post::Reply { from, .. }) => senders.push(&from.name),
            Some(Post::HandedOver { .. }) => return Some(headline(state, entry)),
            _ => {}
        }
    }
    (!senders.is_empty()).then(|| format!("Orders came from {}", listed(senders)))
}

/// Says how many players a step sent the turn to, if it sent it to several.
fn describe_sending<'a>(entries: impl Iterator<Item = &'a Arc<Entry>>) -> Option<String> {
    let count = entries
        .filter(|entry| matches!(entry.fact.post(), Some(Post::Sent { .. })))
        .count();
    (count > 1).then(|| format!("Saved the turn for {}", counted(count, "player")))
}

/// Says what a step of several entries drew on the map, or how many forces it formed. `None` if it
/// did neither.
fn describe_setting_up<'a>(
    state: &State,
    entries: impl Iterator<Item = &'a Arc<Entry>> + Clone,
) -> Option<String> {
    let holds = |entry: &Entry, is_wanted: fn(&MapChange) -> bool| {
        entry.fact.map_changes().iter().any(is_wanted)
    };
    let adds_a_place = |change: &MapChange| matches!(change, MapChange::PlaceAdded(_));
    if let Some(drawing) = entries.clone().find(|entry| holds(entry, adds_a_place)) {
        return Some(headline(state, drawing));
    }

    let forms_a_force = |change: &MapChange| matches!(change, MapChange::ForceFormed(_));
    let formed = entries
        .clone()
        .filter(|entry| holds(entry, forms_a_force))
        .count();
    let first = entries.clone().next().filter(|_| formed > 1)?;
    let forces = counted(formed, "force");
    Some(match first.fact {
        Fact::Add(_) => format!("{}. Formed {forces}", headline(state, first)),
        _ => format!("Formed {forces}"),
    })
}

/// The day that a step took the clock back to, if it did.
fn day_rewound_to<'a>(revisions: impl Iterator<Item = &'a Revision>) -> Option<Date> {
    let new_end = |revision: &Revision| {
        let removed = revision.removes()?;
        let Fact::Advance { days } = removed.fact else {
            return None;
        };
        let end = revision
            .inserts()
            .map_or(removed.on.plus(-i32::from(days)), |shortened| shortened.on);
        (end < removed.on).then_some(end)
    };
    revisions.filter_map(new_end).min()
}
