//! The forms that change a campaign's rules. Each edits one table of the `Rulebook`, and shows the
//! effect on the odds while the user types.

pub mod between_battles;
pub mod contact;
pub mod dbm;
pub mod deck;
pub mod files;
pub mod games;
pub mod map;
pub mod morale;
pub mod switches;

use std::rc::Rc;
use std::sync::Arc;

use crate::campaign::Command;
use crate::play::effect::compare_rules;
use crate::rules::rulebook::Rulebook;
use crate::text::capitalised;
use crate::ui::form::{BoundFields, FieldError, Fields, Form};

/// A form that gives the command to change the rules, or says why the new rules cannot be played.
pub type RulesForm = Form<Result<Command, String>>;

/// Makes the form for one table, filled in from the present rules.
pub type TableEditor = fn(&Arc<Rulebook>) -> RulesForm;

/// The command that records every changed table as one step, if the new rules can be played.
pub fn change_command(present: &Rulebook, edited: &Rulebook) -> Result<Command, String> {
    edited.check().map_err(|error| error.to_string())?;
    Ok(Command::ChangeRules(present.changes_to(edited)))
}

/// Says how a change of rules would move the odds, or why it would be refused.
pub fn preview(present: &Rulebook, edited: &Rulebook) -> String {
    if let Err(error) = edited.check() {
        return format!("{}.", capitalised(&error.to_string()));
    }
    if present == edited {
        return "Nothing is changed yet.".to_owned();
    }

    let changed_odds = compare_rules(present, edited);
    if changed_odds.is_empty() {
        return "The change moves none of the odds that are compared here.".to_owned();
    }
    // The old figure and the new stay on one line.
    changed_odds.join("\n").replace(" → ", "\u{a0}→\u{a0}")
}

/// Makes a rules form from some fields, and the function that reads the edited rules from them.
fn rules_form(
    title: &str,
    rules: &Arc<Rulebook>,
    fields: Fields,
    read_rules: impl Fn(&Fields) -> Result<Rulebook, FieldError> + 'static,
) -> RulesForm {
    let rules = rules.clone();
    let read_rules = Rc::new(read_rules);
    let explain = {
        let rules = rules.clone();
        let read_rules = read_rules.clone();
        move |answers: &Fields| Ok(preview(&rules, &read_rules(answers)?))
    };

    Form::new(title, "Apply", fields, move |answers| {
        Ok(change_command(&rules, &read_rules(answers)?))
    })
    .with_side_preview("Effect on the odds", explain)
}

/// Makes the form for the table that `part` picks out of the rules. `add_fields` binds a field to
/// each of the table's values.
fn table_form<Table: Clone + 'static>(
    title: &str,
    rules: &Arc<Rulebook>,
    part: impl Fn(&mut Rulebook) -> &mut Table + 'static,
    add_fields: impl FnOnce(&mut BoundFields<Table>),
) -> RulesForm {
    let mut fields = Fields::default();
    let read_rules = BoundFields::build(&mut fields, Rulebook::clone(rules), |form| {
        form.within(part, add_fields);
    });
    rules_form(title, rules, fields, read_rules)
}
