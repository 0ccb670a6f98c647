//! Reads the acts (the lines of the log) of a campaign file in format 1, and converts them to the
//! current types. `store::format` calls [`convert`] when it opens such a file.
//!
//! The types here and in `roster` and `map` are format 1 as it was released, and must never change.
//! They share with current code only ids, dates, army lists and the types of `rules`, whose keys
//! are promised. The current types are imported as `live`.
//!
//! The conversion must not change either, since lines added in later formats refer to the orders
//! and causes that it gives. Format 1 differs in three ways, each handled by one module: its
//! changes to the map are `snapshots`, its entries name no `causes`, and the fields that its units
//! lack need `guesses`.

mod causes;
pub mod deployment;
mod guesses;
mod map;
mod roster;
mod snapshots;

use std::sync::Arc;

use serde::Deserialize;

use crate::campaign::fact::{self as live, Caption, MapUpdate};
use crate::campaign::{self, ColumnId, Date, EntryId, Header, LoggedAct, Node, UnitId};
use crate::rules::rulebook::RuleChange;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Act {
    Enter(Entry),
    /// An entry in the same step as the one before, which is undone with it.
    Follow(Entry),
    Correct {
        target: EntryId,
        entry: Entry,
    },
    Strike {
        target: EntryId,
    },
    Undo,
    Redo,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    on: Date,
    fact: Fact,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Fact {
    Advance {
        days: u16,
    },
    Add(roster::Additions),
    Edit {
        who: Vec<Node>,
        changes: Vec<roster::Change>,
    },
    Disband(Vec<Node>),
    Muster(Box<roster::Muster>),
    Split(roster::Split),
    Merge {
        into: UnitId,
        from: Vec<UnitId>,
    },
    Replacements(Vec<roster::Draft>),
    Tests(roster::Tests),
    Battle(roster::Battle),
    Plan(map::MapUpdate),
    EndInSight(bool),
    Rules(RuleChange),
    Note {
        text: String,
        about: Vec<Node>,
    },
    RenameCampaign(String),
    RenameColumn {
        column: ColumnId,
        was: String,
        now: String,
    },
    RemoveColumn {
        column: ColumnId,
        was: String,
    },
}

/// A format 1 act, converted as far as it can be without looking at any other line.
#[derive(Deserialize)]
#[serde(from = "Act")]
pub struct OldAct {
    kind: ActKind,
    entry: Option<OldEntry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ActKind {
    Enter,
    Follow,
    Correct(EntryId),
    Strike(EntryId),
    Undo,
    Redo,
}

struct OldEntry {
    /// The converted entry. If it is about the map, its changes are still to be worked out from
    /// `map_edits`.
    entry: live::Entry,
    map_edits: Vec<map::MapEdit>,
}

impl From<Act> for OldAct {
    fn from(act: Act) -> Self {
        let (kind, entry) = match act {
            Act::Enter(entry) => (ActKind::Enter, Some(entry)),
            Act::Follow(entry) => (ActKind::Follow, Some(entry)),
            Act::Correct { target, entry } => (ActKind::Correct(target), Some(entry)),
            Act::Strike { target } => (ActKind::Strike(target), None),
            Act::Undo => (ActKind::Undo, None),
            Act::Redo => (ActKind::Redo, None),
        };
        Self {
            kind,
            entry: entry.map(OldEntry::from),
        }
    }
}

impl From<Entry> for OldEntry {
    fn from(old: Entry) -> Self {
        let Entry { on, fact } = old;
        let mut map_edits = Vec::new();
        let fact = match fact {
            Fact::Advance { days } => live::Fact::Advance { days },
            Fact::Add(additions) => live::Fact::Add(Box::new(additions.into())),
            Fact::Edit { who, changes } => live::Fact::Edit {
                who,
                changes: convert_all(changes),
            },
            Fact::Disband(nodes) => live::Fact::Disband(nodes),
            Fact::Muster(muster) => live::Fact::Muster(Box::new((*muster).into())),
            Fact::Split(split) => live::Fact::Split(Box::new(split.into())),
            Fact::Merge { into, from } => live::Fact::Merge { into, from },
            Fact::Replacements(drafts) => live::Fact::Replacements(convert_all(drafts)),
            Fact::Tests(tests) => live::Fact::Tests(tests.into()),
            Fact::Battle(battle) => live::Fact::Battle(Box::new(battle.into())),
            Fact::Plan(plan) => {
                map_edits = plan.strokes;
                let caption = Some(Caption {
                    text: plan.what,
                    audience: plan.told.into(),
                });
                live::Fact::Map(Box::new(MapUpdate {
                    changes: Vec::new(),
                    at: None,
                    caption,
                }))
            }
            Fact::EndInSight(is_declared) => live::Fact::EndInSight(is_declared),
            Fact::Rules(change) => live::Fact::Rules(change),
            Fact::Note { text, about } => live::Fact::Note { text, about },
            Fact::RenameCampaign(name) => live::Fact::RenameCampaign(name),
            Fact::RenameColumn { column, was, now } => {
                live::Fact::RenameColumn { column, was, now }
            }
            Fact::RemoveColumn { column, was } => live::Fact::RemoveColumn { column, was },
        };
        Self {
            entry: live::Entry::new(on, fact),
            map_edits,
        }
    }
}

impl OldEntry {
    /// The sentence that format 1 stored with a change to the map.
    fn caption(&self) -> &str {
        match &self.entry.fact {
            live::Fact::Map(update) => update.caption.as_ref().map_or("", |caption| &caption.text),
            _ => "",
        }
    }

    /// Whether the entry is a force's retreat. Format 1 stores that as it does any other change of
    /// status, and only the caption, which the program composed, tells them apart.
    fn is_a_retreat(&self) -> bool {
        let [map::MapEdit::Course { status, .. }] = &self.map_edits[..] else {
            return false;
        };
        let caption = self.caption();
        status.orders.is_empty()
            && (caption.contains(" fell back to ") || caption.ends_with(" gave up its orders"))
    }
}

fn convert_all<Old: Into<New>, New>(old: Vec<Old>) -> Vec<New> {
    old.into_iter().map(Into::into).collect()
}

/// The id of the entry that the act at an index enters.
fn id_at(index: usize) -> EntryId {
    EntryId(index as u32 + 1)
}

/// Converts all the format 1 acts of a file. Each comes with whether the line before said that more
/// of its step was to come.
pub fn convert(header: &Header, lines: Vec<(OldAct, bool)>) -> Vec<LoggedAct> {
    let (mut acts, continuations): (Vec<OldAct>, Vec<bool>) = lines.into_iter().unzip();
    causes::name_causes(&mut acts);
    guesses::fill_in(&header.rules.operations, &mut acts);
    snapshots::turn_into_changes(&mut acts);

    let acts = acts.into_iter().zip(continuations);
    acts.map(|(old, continues_step)| to_logged_act(old, continues_step))
        .collect()
}

fn to_logged_act(old: OldAct, continues_step: bool) -> LoggedAct {
    let follows = match old.kind {
        ActKind::Follow => true,
        ActKind::Undo | ActKind::Redo => continues_step,
        _ => false,
    };
    let entry = old.entry.map(|old| Arc::new(old.entry));
    let act = match (old.kind, entry) {
        (ActKind::Correct(target), Some(entry)) => campaign::Act::Correct { target, entry },
        (_, Some(entry)) => campaign::Act::Enter(entry),
        (ActKind::Strike(target), None) => campaign::Act::Strike { target },
        (ActKind::Redo, None) => campaign::Act::Redo,
        (_, None) => campaign::Act::Undo,
    };
    LoggedAct {
        act,
        continues_step: follows,
    }
}

#[cfg(test)]
pub mod kinds {
    //! Lists the variants of format 1's enums, so that a test can check that it meets them all.

    use std::collections::BTreeSet;

    use serde::de::DeserializeOwned;

    /// The names of an enum's variants, taken from serde's error for an unknown one.
    pub fn of<T: DeserializeOwned>() -> BTreeSet<String> {
        let complaint = serde_json::from_str::<T>("\"?\"")
            .err()
            .unwrap()
            .to_string();
        complaint
            .split('`')
            .skip(3)
            .step_by(2)
            .map(str::to_owned)
            .collect()
    }

    pub fn of_acts_facts_changes_and_map_edits() -> [BTreeSet<String>; 4] {
        [
            of::<super::Act>(),
            of::<super::Fact>(),
            of::<super::roster::Change>(),
            of::<super::map::MapEdit>(),
        ]
    }
}
