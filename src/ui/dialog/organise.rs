//! The dialogs for adding and renaming sides and formations, for colouring sides, and for moving
//! anything on the roster.

use super::member::ParentInput;
use super::{DialogContext, PickDialog};
use crate::campaign::command::{Command, RosterCommand};
use crate::campaign::fact::{Additions, Change};
use crate::campaign::roster::{Colour, Formation, Side, SideColour};
use crate::campaign::{Node, SideId, State, story};
use crate::text::same_name;
use crate::ui::effect::Effect;
use crate::ui::form::{FieldError, Fields, Form, Input, Width};

/// The command that makes these changes. The app records no entry if there are none.
pub fn edit_command(who: Vec<Node>, changes: Vec<Change>) -> Command {
    RosterCommand::Edit { who, changes }.into()
}

/// Reads the new name of a side or formation. A side's must differ from every other side's, since
/// imports and the command line find sides by name.
fn unique_name(
    state: &State,
    group: Node,
    name: &Input<String>,
    answers: &Fields,
) -> Result<String, FieldError> {
    let typed = name.get(answers)?;
    if let Node::Side(id) = group
        && state
            .current_sides()
            .any(|other| other.id != id && same_name(&other.name, &typed))
    {
        return Err(name.error("there is a side of that name already"));
    }
    Ok(typed)
}

/// The form for a new side, filled in from `side`.
pub fn add_side(state: &State, side: Side) -> Form<Command> {
    let state = state.clone();
    let mut fields = Fields::default();
    let name = fields.name("Name", &side.name);
    Form::new("Add a side", "Add", fields, move |answers| {
        Ok(Command::from(Additions {
            sides: vec![Side::new(
                side.id,
                unique_name(&state, Node::Side(side.id), &name, answers)?,
            )],
            ..Additions::default()
        }))
    })
}

/// The form for a new formation, such as a brigade, filled in from `formation`.
pub fn add_formation(context: DialogContext, formation: Formation) -> Form<Command> {
    let mut fields = Fields::default();
    let name = fields.width(Width::Half).name("Name", &formation.name);
    let parent = ParentInput::new(
        &mut fields,
        "Part of",
        &context,
        Node::Formation(formation.id),
        formation.parent,
    );
    Form::new("Add a formation", "Add", fields, move |answers| {
        let (parent, additions) = parent.get(answers, context.ids)?;
        Ok(Command::from(Additions {
            formations: vec![Formation::new(formation.id, name.get(answers)?, parent)],
            ..additions
        }))
    })
}

/// The form for renaming a side or formation. Its field starts with `start_from`.
pub fn rename(state: &State, group: Node, start_from: &str) -> Form<Command> {
    let old_name = state.name(group).into_owned();
    let mut fields = Fields::default();
    let state = state.clone();
    let name = fields.name("Name", start_from);
    Form::new(
        format!("Rename {old_name}"),
        "Rename",
        fields,
        move |answers| {
            Ok(edit_command(
                vec![group],
                Change::renaming(&old_name, &unique_name(&state, group, &name, answers)?)
                    .into_iter()
                    .collect(),
            ))
        },
    )
}

/// Asks for the colours of all the sides.
pub fn colour_sides(state: &State) -> Effect<Command> {
    let sides: Vec<_> = state
        .current_sides()
        .map(|side| (side.id, side.colour))
        .collect();
    if sides.is_empty() {
        return Effect::error("add a side on the Roster screen first");
    }
    colours(state, sides).into()
}

/// The form for the colours of some sides, each of whose fields starts with the colour given.
pub fn colours(state: &State, sides: Vec<(SideId, Option<Colour>)>) -> Form<Command> {
    let mut fields = Fields::default();
    let mut inputs = Vec::new();
    for (side, colour) in sides {
        let usual = SideColour::Usual(state.side_index(side));
        inputs.push((
            side,
            fields.colour(&state.name(Node::Side(side)), colour, usual),
        ));
    }

    let state = state.clone();
    Form::new("The sides’ colours", "Done", fields, move |answers| {
        let mut edits = Vec::new();
        for (side, input) in &inputs {
            let colour = input.get(answers)?;
            if state
                .sides
                .get(*side)
                .is_some_and(|side| side.colour != colour)
            {
                edits.push(edit_command(
                    vec![Node::Side(*side)],
                    vec![Change::Colour(colour)],
                ));
            }
        }
        Ok(match <[Command; 1]>::try_from(edits) {
            Ok([only]) => only,
            Err(edits) => Command::Several(edits),
        })
    })
    .with_introduction("Click a colour, or type any other as # and six digits, such as #1f4e9c.")
}

/// Asks where to move these parts of the roster.
pub fn move_to(state: &State, nodes: Vec<Node>) -> Effect<Command> {
    let nodes = state.outermost(&nodes);
    let title = format!("Move {} to…", story::names(state, nodes.iter().copied()));
    let moved = nodes.clone();
    let can_hold_all = move |state: &State, parent: Node| {
        state.is_on_roster(parent)
            && moved.iter().all(|&node| parent.can_hold(node))
            && !state.lineage(parent).any(|above| moved.contains(&above))
    };
    Effect::open(PickDialog::new(title, state, can_hold_all, move |_, to| {
        RosterCommand::Move {
            who: nodes.clone(),
            to,
        }
        .into()
    }))
}
