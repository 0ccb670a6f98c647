//! The dialogs for journal entries: writing a note, changing an entry's date, and correcting an
//! entry in the same dialog that made it.
//!
//! An entry records one `Fact`, such as a battle or an edit to a unit.

use std::sync::Arc;

use super::morale_test::TestDialog;
use super::theatre::{order, victory};
use super::{DialogContext, campaign, character, columns, edit_several, organise, unit};
use crate::campaign::command::AmendmentKind;
use crate::campaign::fact::{Additions, Change, Entry, Fact, MapChange};
use crate::campaign::{Campaign, Command, Date, EntryId, Node, SideId, State, story};
use crate::rules::rulebook::{RuleChange, Rulebook};
use crate::ui::dialog::strength;
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form};

/// The form for a note about these parts of the roster, or about nothing in particular.
pub fn note(state: &State, about: Vec<Node>, text: &str) -> Form<Command> {
    let title = if about.is_empty() {
        "A note in the journal".to_owned()
    } else {
        format!("A note on {}", story::names(state, about.iter().copied()))
    };
    let mut fields = Fields::default();
    let note = fields.notes("Note", text);
    Form::new(title, "Add", fields, move |answers| {
        match note.get(answers)? {
            text if text.is_empty() => Err(note.error("write something")),
            text => Ok(Command::Note {
                text,
                about: about.clone(),
            }),
        }
    })
}

/// Asks for the entry's new date. It gives `None` if the date is left as it is.
pub fn redate(state: &State, target: EntryId, entry: Arc<Entry>) -> Form<Option<Command>> {
    let mut fields = Fields::default();
    let headline = story::headline(state, &entry);
    let date = fields.value::<Date>("It happened on", entry.on);
    Form::new("Change the date", "Change", fields, move |answers| {
        Ok(match date.get(answers)? {
            on if on == entry.on => None,
            on => Some(Command::amend(target, AmendmentKind::Redate(on))),
        })
    })
    .with_introduction(format!(
        "“{headline}”. Everything since is worked out again, with the same dice."
    ))
}

/// Whether a fact can be reopened in a dialog or in the battle recorder. Any other can only be
/// struck out, or given another date.
pub fn can_correct(fact: &Fact) -> bool {
    match fact {
        Fact::Add(additions) => is_from_one_form(additions),
        // No form has a field for these changes.
        Fact::Edit { changes, .. } => !changes
            .iter()
            .any(|change| matches!(change, Change::Surrendered | Change::Nervous(_))),
        Fact::Tests(tests) => tests.taken.len() <= super::morale_test::MOST_TESTERS,
        Fact::Map(_) => {
            fact.order_given()
                .is_some_and(|(_, queued)| order::can_correct(&queued.order))
                || points_awarded(fact).is_some()
        }
        Fact::Rules(change) => matches!(change, RuleChange::Aftermath(_)),
        Fact::Attrition(_)
        | Fact::Throws(_)
        | Fact::Recovered(_)
        | Fact::Succession(_)
        | Fact::Payments(_)
        | Fact::Round(_)
        | Fact::Reason { .. }
        | Fact::Muster(_)
        | Fact::Left(_)
        | Fact::Joined(_)
        | Fact::Disband(_)
        | Fact::EndInSight(_)
        | Fact::RenameColumn { .. }
        | Fact::RemoveColumn { .. } => false,
        _ => true,
    }
}

/// Whether additions are what one form adds: a side, or one other thing with perhaps a new side.
fn is_from_one_form(additions: &Additions) -> bool {
    let sides = additions.sides.len();
    let others = additions.columns.len()
        + additions.formations.len()
        + additions.units.len()
        + additions.characters.len();
    matches!((sides, others), (1, 0) | (0 | 1, 1))
}

/// The side and the victory points, if a fact is nothing but an award of points.
fn points_awarded(fact: &Fact) -> Option<(SideId, i16)> {
    match *fact.map_changes() {
        [MapChange::PointsAwarded { side, points }] => Some((side, points)),
        _ => None,
    }
}

/// Reopens an entry in the dialog that made it, on the campaign as it was then. It gives `None` for
/// an entry that no dialog made, such as a battle, which is corrected in the battle recorder.
pub fn correct(campaign: &Campaign, target: EntryId) -> Option<Effect<Command>> {
    let entry = &campaign.journal().get(target)?.entry;
    let context = DialogContext {
        state: campaign.state_before(target)?,
        ..DialogContext::today(campaign)
    };
    let state = &context.state;

    let dialog: Effect<Command> = match entry.fact.clone() {
        Fact::Advance { days } => {
            let first_day = entry.on.plus(-i32::from(days));
            campaign::advance(state, first_day, days).into()
        }
        Fact::Add(additions) => addition(context, *additions)?.into(),
        Fact::Edit { who, changes } => edit(context, who, &changes)?,
        Fact::Split(split) => {
            let unit = state.units.get(split.unit)?;
            strength::split(unit, &split.name, split.men, &split.counts).into()
        }
        Fact::Merge { into, from } => {
            let units = std::iter::once(into).chain(from).collect();
            strength::merge(state, units).into()
        }
        Fact::Replacements(drafts) => strength::replacements(state, drafts).into(),
        Fact::Tests(tests) => Effect::open(TestDialog::correcting(state, tests)),
        Fact::Map(_) if let Some((force, queued)) = entry.fact.order_given() => {
            order::correct(state, state.force(force).ok()?, &queued.order).into()
        }
        Fact::Map(_) if let Some((side, points)) = points_awarded(&entry.fact) => {
            victory::award(state, Some(side), points)?.into()
        }
        Fact::Note { text, about } => note(state, about, &text).into(),
        Fact::RenameCampaign(name) => campaign::rename(&name).into(),
        Fact::Rules(RuleChange::Aftermath(aftermath)) => {
            let rules = Rulebook {
                aftermath,
                ..Rulebook::clone(&state.rules)
            };
            super::rules::morale::aftermath(&Arc::new(rules)).into()
        }
        _ => return None,
    };
    Some(dialog.correcting(target))
}

/// The form that adds a unit, character, formation, column or side, filled in from what was added.
fn addition(mut context: DialogContext, mut additions: Additions) -> Option<Form<Command>> {
    if let Some(side) = additions.sides.first() {
        // A side that came with the first unit keeps its id, since later entries use it.
        context.ids = context.ids.with_next_side(side.id);
        context.side_added_with_entry.clone_from(&side.name);
    }

    if let Some(unit) = additions.units.pop() {
        Some(unit::form(context, unit))
    } else if let Some(character) = additions.characters.pop() {
        Some(character::form(context, character))
    } else if let Some(formation) = additions.formations.pop() {
        Some(organise::add_formation(context, formation))
    } else if let Some(column) = additions.columns.pop() {
        Some(columns::add(&context.state, column))
    } else {
        Some(organise::add_side(&context.state, additions.sides.pop()?))
    }
}

/// The dialog that makes changes of this kind, filled in with the changes that were made.
fn edit(context: DialogContext, who: Vec<Node>, changes: &[Change]) -> Option<Effect<Command>> {
    let edited = context.state.with_fact(&Fact::Edit {
        who: who.clone(),
        changes: changes.to_vec(),
    })?;

    let form = match (&who[..], changes) {
        (_, [Change::Parent(_)] | [Change::Parent(_), Change::Duty(_)]) => {
            return Some(organise::move_to(&context.state, who));
        }
        (_, [Change::Duty(_)]) | ([_, _, ..], _) => {
            edit_several::form(&context.state, who, changes)
        }
        (&[Node::Unit(id)], _) => unit::form(context, edited.units.get(id)?.clone()),
        (&[Node::Character(id)], _) => character::form(context, edited.characters.get(id)?.clone()),
        (&[Node::Side(side)], &[Change::Colour(colour)]) => {
            organise::colours(&context.state, vec![(side, colour)])
        }
        (&[group], _) => organise::rename(&context.state, group, &edited.name(group)),
        ([], _) => return None,
    };
    Some(form.into())
}
