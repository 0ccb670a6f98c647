//! What the umpire can do with a rider under the rule of couriers, and the forms that it needs.

use strum::VariantArray;

use crate::campaign::command::RiderCommand;
use crate::campaign::story::courier;
use crate::campaign::theatre::{Dispatch, Rider};
use crate::campaign::{Command, RiderId, State};
use crate::import::orders;
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum RiderOperation {
    #[strum(to_string = "Hold a day")]
    Hold,
    #[strum(to_string = "Deliver now")]
    Hasten,
    #[strum(to_string = "Alter…")]
    Alter,
    #[strum(to_string = "Capture…")]
    Capture,
    Lose,
}

impl RiderOperation {
    /// What can be done with a rider. A report has no words to alter.
    pub fn for_rider(rider: &Rider) -> impl Iterator<Item = Self> {
        let operations = Self::VARIANTS.iter().copied();
        operations.filter(|&operation| operation != Self::Alter || !rider.dispatch.is_a_report())
    }

    /// Gives the command, or opens the form that will. `None` if the rider is no longer on the
    /// road.
    pub fn perform(self, state: &State, id: RiderId) -> Option<Effect<Command>> {
        let rider = state.theatre.couriers.riders.get(&id)?;
        let command = match self {
            Self::Hold => RiderCommand::Hold(1),
            Self::Hasten => RiderCommand::Hasten,
            Self::Lose => RiderCommand::Lose,
            Self::Alter => return Some(alter(state, rider).into()),
            Self::Capture => return Some(capture(state, rider)),
        };
        Some(Command::Rider(id, command).into())
    }
}

fn alter(state: &State, rider: &Rider) -> Form<Command> {
    let mut fields = Fields::default();
    let words = fields.notes("It now reads", &courier::contents(state, rider));
    let introduction = format!(
        "This is {}. Neither end is told of the change.",
        courier::title(state, rider)
    );

    let state = state.clone();
    let rider = rider.clone();
    Form::new(
        "Alter what a rider carries",
        "Alter it",
        fields,
        move |answers| {
            let text = words.get(answers)?;
            let dispatch = match rider.dispatch.clone() {
                Dispatch::Letter { to, .. } => Dispatch::Letter { to, text },
                Dispatch::Orders { force, .. } => {
                    let ordered = state.force(force).map_err(|error| words.error(error))?;
                    let changes = orders::for_a_rider(&state, ordered, &text)
                        .map_err(|error| words.error(error))?;
                    Dispatch::Orders { force, changes }
                }
                report @ Dispatch::Report { .. } => report,
            };
            Ok(Command::Rider(rider.id, RiderCommand::Alter(dispatch)))
        },
    )
    .with_introduction(introduction)
}

fn capture(state: &State, rider: &Rider) -> Effect<Command> {
    let mut enemies = state.players();
    enemies.retain(|player| state.theatre.are_hostile(player.side, rider.from.side));
    let Some(first) = enemies.first().cloned() else {
        return Effect::error("there is no enemy to capture him");
    };

    let mut fields = Fields::default();
    let captor = fields.choice(
        "By",
        enemies
            .into_iter()
            .map(|player| (player.name.clone(), player))
            .collect(),
        &first,
    );
    let id = rider.id;
    Form::new("Capture a rider", "Capture him", fields, move |answers| {
        Ok(Command::Rider(
            id,
            RiderCommand::Capture(captor.get(answers)?),
        ))
    })
    .with_introduction(format!(
        "He carries {}. His captor reads it in his next briefing.",
        courier::title(state, rider)
    ))
    .into()
}
