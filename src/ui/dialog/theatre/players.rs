//! The forms that say who plays which force, which is a body of units that moves on the map as one.

use crate::campaign::command::{ForceCommand, ForceDetails};
use crate::campaign::theatre::Player;
use crate::campaign::{Command, Node, State};
use crate::text::shortened;
use crate::ui::form::{Fields, Form, Width};

/// The form has a field for only so many forces. Any other is given its player on the map.
const MOST_FORCES: usize = 120;

/// Asks who plays each force.
pub fn assign(state: &State) -> Form<Command> {
    let mut forces: Vec<_> = state.active_forces().take(MOST_FORCES).collect();
    forces.sort_by_key(|force| force.side);

    let mut fields = Fields::default();
    let mut inputs = Vec::new();
    for of_a_side in forces.chunk_by(|one, other| one.side == other.side) {
        let side = state.name(Node::Side(of_a_side[0].side));
        fields.heading(&side).width(Width::Third);
        for &force in of_a_side {
            inputs.push((
                force.clone(),
                fields.text(&shortened(&force.name, 30), &force.player, &side),
            ));
        }
    }

    Form::new("Who plays what", "Save", fields, move |answers| {
        let mut commands = Vec::new();
        for (force, player) in &inputs {
            let details = ForceDetails {
                player: player.get(answers)?,
                ..ForceDetails::of(force)
            };
            commands.push(Command::Force(force.id, ForceCommand::SetDetails(details)));
        }
        Ok(Command::Several(commands))
    })
    .with_introduction(
        "Type each force’s player. The forces that have none share one, who is called after their \
         side.",
    )
}

/// Asks who is to take a player's place.
pub fn hand_over(state: &State, player: &Player) -> Form<Command> {
    let mut fields = Fields::default();
    let successor = fields.name("To", "");

    let title = format!("Hand over the forces of {}", player.name);
    let state = state.clone();
    let player = player.clone();
    Form::new(title, "Hand them over", fields, move |answers| {
        Ok(state.hand_over(&player, &successor.get(answers)?))
    })
    .with_introduction(
        "Name a player of that side, or a newcomer. A newcomer is told the story so far.",
    )
}
