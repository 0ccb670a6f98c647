//! The dialog that takes the throws on the career tables after a battle.

use crate::campaign::roster::OwedThrow;
use crate::campaign::story::between_battles::describe_throw;
use crate::campaign::{Campaign, Command, Node, SideId, State};
use crate::dice::{Roller, Total};
use crate::rules::career::CareerEffect;
use crate::text::shortened;
use crate::ui::form::{FieldError, Fields, Form, Input, Width};

/// The most throws that are asked for at once.
const MOST_THROWS: usize = 24;

/// Asks for the throws that are owed, by one side or by all. They are filled in with the computer's
/// dice, which fall the same way each time that the dialog is opened. `None` if none is owed.
pub fn throws(campaign: &Campaign, side: Option<SideId>) -> Option<Form<Command>> {
    let state = campaign.state().clone();
    let entries = campaign.entries_in_force().len() as u64;
    let mut roller = Roller::seeded(campaign.header().id.0 ^ entries);

    let mut fields = Fields::default();
    fields.width(Width::Half);
    let mut inputs = Vec::new();

    for (owed, table) in state.throws_to_make_by(side).take(MOST_THROWS) {
        let dice = table.dice;
        let label = format!(
            "{}: {}, {dice}",
            shortened(&state.name(owed.who), 30),
            shortened(&table.name, 16)
        );
        let input = fields.parsed(&label, roller.roll(dice), "", move |text| dice.read(text));
        inputs.push((owed.clone(), input));
    }
    if inputs.is_empty() {
        return None;
    }

    let preview_inputs = inputs.clone();
    let form = Form::new(
        "After the battle",
        "Take these throws",
        fields,
        move |answers| Ok(Command::Throw(read_throws(&inputs, answers)?)),
    );
    let form = form
        .with_introduction(
            "The computer has thrown for you. To use real dice, type over its throws.",
        )
        .with_side_preview("What comes of them", move |answers| {
            Ok(describe_results(
                &state,
                &read_throws(&preview_inputs, answers)?,
            ))
        });
    Some(form)
}

fn read_throws(
    inputs: &[(OwedThrow, Input<Total>)],
    answers: &Fields,
) -> Result<Vec<(OwedThrow, Total)>, FieldError> {
    inputs
        .iter()
        .map(|(owed, input)| Ok((owed.clone(), input.get(answers)?)))
        .collect()
}

/// A line for each throw, except those of anyone whom an earlier one has killed or captured.
fn describe_results(state: &State, throws: &[(OwedThrow, Total)]) -> String {
    let mut lost: Vec<Node> = Vec::new();
    let mut lines = Vec::new();
    for result in throws
        .iter()
        .filter_map(|(owed, threw)| state.result_of(owed, *threw))
    {
        if !lost.contains(&result.who) {
            lines.push(format!(
                "{}. {}",
                state.name(result.who),
                describe_throw(&result)
            ));
        }
        if result.effects.iter().any(CareerEffect::ends_a_career) {
            lost.push(result.who);
        }
    }
    lines.join("\n")
}
