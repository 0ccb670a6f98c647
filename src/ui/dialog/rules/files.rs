//! The dialogs for a campaign's rules as a whole: taking newer default tables, going back to the
//! default rules, and exporting or importing a `.rules` file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{RulesForm, rules_form};
use crate::campaign::Command;
use crate::report::ReportError;
use crate::rules::rulebook::{NewerTable, RuleChange, Rulebook};
use crate::store::{AtPath, files, rules_file};
use crate::text::{capitalised, counted, listed};
use crate::ui::browse::FileRequest;
use crate::ui::effect::Effect;
use crate::ui::effect::Export;
use crate::ui::form::{Fields, Form, Input};

const FILE_TYPE_NAME: &str = "Rule sets";
const EXTENSIONS: &[&str] = &[rules_file::EXTENSION];

/// Offers to replace the campaign's rules with others, with a tick for each table that differs.
fn offer_rules(title: &str, rules: &Arc<Rulebook>, other: &Rulebook) -> Effect<Command> {
    let changes = rules.changes_to(other);
    if changes.is_empty() {
        return Effect::Status("The campaign already plays by those rules".to_owned());
    }
    let introduction = format!(
        "They differ in {}. Untick any table that you would keep as it is.",
        listed(changes.iter().map(RuleChange::subject))
    );

    let mut fields = Fields::default();
    let ticks: Vec<_> = changes
        .iter()
        .map(|change| fields.tick_box(&capitalised(change.subject()), true))
        .collect();

    tables_form(
        title,
        rules,
        fields,
        changes.into_iter().zip(ticks).collect(),
    )
    .with_introduction(introduction)
    .into()
}

/// The form that makes each change whose box is ticked.
fn tables_form(
    title: &str,
    rules: &Arc<Rulebook>,
    fields: Fields,
    changes: Vec<(RuleChange, Input<bool>)>,
) -> RulesForm {
    let present = rules.clone();
    rules_form(title, rules, fields, move |answers: &Fields| {
        let mut edited = Rulebook::clone(&present);
        for (change, is_wanted) in &changes {
            if is_wanted.get(answers)? {
                edited.apply(change.clone());
            }
        }
        Ok(edited)
    })
}

/// What the newer defaults of a table change, for a player.
fn news_of(table: &RuleChange) -> &'static str {
    match table {
        RuleChange::Board { .. } => {
            "Two snakes move, so that none is one throw from home. Markers stay where they are."
        }
        RuleChange::Pace(_) => {
            "Units recover in any quiet week, and faster at rest. A small draft costs no stage."
        }
        RuleChange::Aftermath(_) => "A heavy defeat leaves an army shaken for some weeks.",
        RuleChange::Personal(_) => {
            "Experience and morale tell in a fight, and a rescuer has helpers."
        }
        RuleChange::Colonial(_) => "Experience and morale tell in firing and in melee.",
        RuleChange::Operations(_) => {
            "A contact without a game is settled by a new table, with fewer draws and some upsets. \
             A raid is no longer a certainty."
        }
        RuleChange::Dbm(_) => {
            "Flank attacks on deep ranks are corrected. Breaking off, dismounting, shared dice, the \
             (X) grades and other finer rules are added, and experience tells in combat."
        }
        _ => "Some of its figures have changed.",
    }
}

/// Offers the newer defaults of an older campaign's tables, with a tick for each table.
pub fn newer_defaults(rules: &Arc<Rulebook>) -> Effect<Command> {
    let tables = rules.newer_tables();
    if tables.is_empty() {
        return Effect::Status("The campaign’s tables are up to date".to_owned());
    }

    let mut fields = Fields::default();
    let mut changes = Vec::new();
    for NewerTable {
        change,
        own_figures,
        lost_figures,
    } in tables
    {
        let is_wanted = fields.tick_box(&capitalised(change.subject()), lost_figures == 0);
        let mut news = news_of(&change).to_owned();
        if own_figures > 0 {
            news += &format!(" It keeps {} of your own.", counted(own_figures, "setting"));
        }
        if lost_figures > 0 {
            news += &format!(
                " It has no place for {} of your own, which you would lose.",
                counted(lost_figures, "setting")
            );
        }
        fields.note(&news);
        changes.push((change, is_wanted));
    }
    tables_form("Take the newer tables", rules, fields, changes)
        .with_introduction(
            "They apply from today on, and Undo takes them back. Untick any table that you would \
             keep as it is.",
        )
        .into()
}

/// Offers to go back to the default rules. The campaign keeps its choice among the standard paces
/// and boards.
pub fn reset(rules: &Arc<Rulebook>) -> Effect<Command> {
    offer_rules(
        "Go back to the default rules",
        rules,
        &rules.nearest_default(),
    )
}

/// Reads a `.rules` file, and offers to take up the rules in it.
pub fn import_from(path: PathBuf, rules: &Arc<Rulebook>) -> Effect<Command> {
    let read = files::read(&path, rules_file::MAX_BYTES)
        .and_then(|bytes| rules_file::decode(&bytes).at(&path));
    read.map_or_else(Effect::error, |other| {
        offer_rules("Take up these rules", rules, &other)
    })
}

/// Asks for a `.rules` file to import.
pub fn import(rules: &Arc<Rulebook>, folder: &Path) -> Effect<Command> {
    let rules = rules.clone();
    let mut fields = Fields::default();
    let path = fields.path(
        "File",
        FileRequest::open(folder, FILE_TYPE_NAME, EXTENSIONS),
    );
    let form = Form::new("Import a rule set", "Compare", fields, move |answers| {
        path.get(answers)
    });
    Effect::ask(form, move |path| import_from(path, &rules))
}

/// Asks where to save the rules. `name` is the file name to offer.
pub fn export(rules: &Arc<Rulebook>, name: &str, folder: &Path) -> Form<Export> {
    let rules = rules.clone();
    let mut fields = Fields::default();
    let path = fields.path(
        "Save as",
        FileRequest::save(folder, name, FILE_TYPE_NAME, EXTENSIONS),
    );
    Form::new("Export the rule set", "Export", fields, move |answers| {
        let rules = Rulebook::clone(&rules);
        Ok(Export::new(path.get(answers)?, |_progress| {
            rules_file::encode(rules).map_err(ReportError::new)
        }))
    })
    .with_introduction("Every table on this screen, in one file that another campaign can import.")
}
