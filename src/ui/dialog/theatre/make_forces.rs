//! The dialog that makes a force of each formation on the roster whose units are in none.

use super::place_options;
use crate::campaign::command::{NewForce, Start};
use crate::campaign::theatre::Position;
use crate::campaign::{Command, Node, PlaceId, State};
use crate::text::{counted, shortened};
use crate::ui::effect::Effect;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, or_none};

/// The most forces that are offered at one time.
const MOST_ROWS: usize = 40;

/// The fields for one suggested force.
struct ForceRow {
    suggested: NewForce,
    is_wanted: Input<bool>,
    name: Input<String>,
    player: Input<String>,
    place: Input<Option<PlaceId>>,
}

impl ForceRow {
    fn new(fields: &mut Fields, state: &State, suggested: NewForce) -> Self {
        let side = suggested
            .units
            .first()
            .and_then(|&unit| state.side_of(Node::Unit(unit)));
        let side = side
            .map(|side| state.name(Node::Side(side)))
            .unwrap_or_default();
        let start = match suggested.start {
            Start::At(position) => position.places().next(),
            _ => None,
        };

        let is_wanted = fields.width(Width::Twelfth).tick_box("Make", true);
        fields.width(Width::Quarter).caption(&format!(
            "{}, {}",
            shortened(&side, 18),
            counted(suggested.units.len(), "unit")
        ));
        Self {
            is_wanted,
            name: fields.name("Name", &suggested.details.name),
            player: fields
                .width(Width::Sixth)
                .text("Player", &suggested.details.player, ""),
            place: fields.width(Width::Quarter).choice(
                "Starts at",
                or_none("Off the map", place_options(state)),
                &start,
            ),
            suggested,
        }
    }

    fn get(&self, answers: &Fields) -> Result<Option<Command>, FieldError> {
        let mut force = self.suggested.clone();
        force.details.name = self.name.get(answers)?;
        force.details.player = self.player.get(answers)?;
        force.start = Start::At(
            self.place
                .get(answers)?
                .map_or(Position::Away, Position::At),
        );
        Ok(self.is_wanted.get(answers)?.then(|| force.into()))
    }
}

pub fn ask(state: &State) -> Effect<Command> {
    if state.current_units().next().is_none() {
        return Effect::error("add or import some units on the Roster screen first");
    }
    let suggested = state.suggested_forces();
    if suggested.is_empty() {
        return Effect::error("every unit is in a force already");
    }

    let mut introduction =
        "Each outermost formation becomes a force, of those of its units that are in none yet."
            .to_owned();
    if suggested.len() > MOST_ROWS {
        introduction += &format!(" These are the first {MOST_ROWS} of {}.", suggested.len());
    }

    let mut fields = Fields::default();
    let mut rows = Vec::new();
    for (index, force) in suggested.into_iter().take(MOST_ROWS).enumerate() {
        rows.push(ForceRow::new(fields.grid_row(Some(index)), state, force));
    }

    Form::new("Make forces", "Make them", fields, move |answers| {
        let forces = rows.iter().filter_map(|row| row.get(answers).transpose());
        Ok(Command::Several(forces.collect::<Result<_, _>>()?))
    })
    .with_introduction(introduction)
    .widened()
    .into()
}
