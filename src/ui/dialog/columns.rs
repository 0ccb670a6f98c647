//! The dialogs for the roster's columns: choosing which are shown, and adding, renaming or removing
//! a column of the user's own.

use crate::campaign::command::{Command, RosterCommand};
use crate::campaign::fact::Additions;
use crate::campaign::roster::Column;
use crate::campaign::{ColumnId, State};
use crate::text::same_name;
use crate::ui::form::{FieldError, Fields, Form, Input, Width};
use crate::ui::preferences::ShownColumns;

/// Asks which columns to show. `columns` has each one's heading, and whether it is shown now.
pub fn choose(columns: Vec<(String, bool)>) -> Form<ShownColumns> {
    let mut fields = Fields::default();
    fields.width(Width::Third);
    let ticks: Vec<_> = columns
        .into_iter()
        .map(|(heading, is_shown)| (fields.tick_box(&heading, is_shown), heading))
        .collect();
    Form::new("Columns to show", "Show", fields, move |answers| {
        ticks
            .iter()
            .map(|(tick, heading)| Ok((heading.clone(), tick.get(answers)?)))
            .collect()
    })
    .with_introduction(
        "Until you choose here, a narrow window leaves out the columns that do not fit.",
    )
}

/// Reads the name of the column `id`, which no other column may have.
fn unique_name(
    state: &State,
    id: ColumnId,
    name: &Input<String>,
    answers: &Fields,
) -> Result<String, FieldError> {
    let typed = name.get(answers)?;
    let is_taken = state
        .columns
        .iter()
        .any(|other| other.id != id && same_name(&other.name, &typed));
    if is_taken {
        Err(name.error("there is a column of that name already"))
    } else {
        Ok(typed)
    }
}

/// The form for a new column, filled in from `column`.
pub fn add(state: &State, column: Column) -> Form<Command> {
    let state = state.clone();
    let mut fields = Fields::default();
    let name = fields.name("Heading", &column.name);
    Form::new("Add a column of your own", "Add", fields, move |answers| {
        let columns = vec![Column {
            id: column.id,
            name: unique_name(&state, column.id, &name, answers)?,
        }];
        Ok(Command::from(Additions {
            columns,
            ..Additions::default()
        }))
    })
    .with_introduction(
        "For anything that your rules track: points, ammunition, the figures’ box. Fill it in \
         with Edit.",
    )
}

/// Renames or removes one of the user's own columns. It gives `None` if nothing was changed.
pub fn edit(state: &State, column: Column) -> Form<Option<RosterCommand>> {
    let state = state.clone();
    let mut fields = Fields::default();
    let name = fields.name("Heading", &column.name);
    let remove = fields.tick_box("Remove this column", false);
    Form::new(
        format!("The column {}", column.name),
        "Save",
        fields,
        move |answers| {
            let name = unique_name(&state, column.id, &name, answers)?;
            Ok(match remove.get(answers)? {
                true => Some(RosterCommand::RemoveColumn(column.id)),
                false if name == column.name => None,
                false => Some(RosterCommand::RenameColumn {
                    column: column.id,
                    name,
                }),
            })
        },
    )
}
