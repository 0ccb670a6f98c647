//! The dialogs for forming, changing, splitting and joining forces, and for bringing one to battle.
//! A force is a group of one side's units that marches and fights together.

use super::{force_options, place_options};
use crate::campaign::Campaign;
use crate::campaign::CharacterId;
use crate::campaign::command::{ForceCommand, ForceDetails, NewForce, Start};
use crate::campaign::theatre::{Force, Position};
use crate::campaign::{Command, Node, SideId, State, UnitId};
use crate::text::shortened;
use crate::ui::dialog::PickDialog;
use crate::ui::effect::Effect;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, or_none};

fn unit_ids(nodes: &[Node]) -> Vec<UnitId> {
    nodes.iter().filter_map(|node| node.unit()).collect()
}

/// The fields for a force's name, player and commander.
struct DetailInputs {
    name: Input<String>,
    player: Input<String>,
    commander: Input<Option<CharacterId>>,
}

impl DetailInputs {
    fn new(fields: &mut Fields, state: &State, side: SideId, start_from: &ForceDetails) -> Self {
        let officers = state
            .characters
            .iter()
            .filter(|character| {
                character.is_serving() && state.side_of(character.parent) == Some(side)
            })
            .map(|character| (shortened(&character.title(), 30), character.id));
        let commanders = or_none("Nobody in particular", officers);

        Self {
            name: fields.width(Width::Half).name("Name", &start_from.name),
            player: fields.text("Player", &start_from.player, ""),
            commander: fields.choice("Commander", commanders, &start_from.commander),
        }
    }

    fn get(&self, answers: &Fields) -> Result<ForceDetails, FieldError> {
        Ok(ForceDetails {
            name: self.name.get(answers)?,
            player: self.player.get(answers)?,
            commander: self.commander.get(answers)?,
        })
    }
}

/// Asks which units are in a new force, and then for its name and place.
pub fn new(campaign: &Campaign) -> Effect<Command> {
    let state = campaign.state();
    let is_in_no_force = |state: &State, node: Node| {
        node.unit()
            .is_some_and(|unit| state.is_on_roster(node) && state.theatre.force_of(unit).is_none())
    };
    if !state.all_nodes().any(|node| is_in_no_force(state, node)) {
        return Effect::error("there is no unit that is not in a force; add one, or split a force");
    }
    let title = "Which units march together?".to_owned();
    Effect::open(
        PickDialog::several(title, state, is_in_no_force, [], ask_for_details)
            .with_morale(campaign),
    )
}

/// Opens the form for a new force of these units. It offers the name of the smallest formation that
/// holds them all, and one of their side's bases to start at.
fn ask_for_details(state: &State, nodes: &[Node]) -> Effect<Command> {
    let Some(side) = nodes.first().and_then(|&node| state.side_of(node)) else {
        return Effect::error("tick the units that march together");
    };
    if nodes.iter().any(|&node| state.side_of(node) != Some(side)) {
        return Effect::error("a force is of one side; untick the others");
    }

    let holds_them_all = |&group: &Node| {
        group.is_group()
            && nodes
                .iter()
                .all(|&node| state.lineage(node).any(|above| above == group))
    };
    let formation = state.lineage(nodes[0]).find(holds_them_all);
    let name = formation.map(|formation| state.name(formation).into_owned());
    let base = state
        .theatre
        .places
        .keys()
        .copied()
        .find(|&place| state.theatre.is_base_of(place, side));

    let force = NewForce {
        details: ForceDetails {
            name: name.unwrap_or_default(),
            ..ForceDetails::default()
        },
        units: unit_ids(nodes),
        start: Start::At(base.map_or(Position::Away, Position::At)),
    };
    form_for_new(state, side, force).into()
}

/// The form for a new force's details. A detachment starts where its parent is, and any other force
/// can be put anywhere.
fn form_for_new(state: &State, side: SideId, force: NewForce) -> Form<Command> {
    let mut fields = Fields::default();
    let details = DetailInputs::new(&mut fields, state, side, &force.details);
    let place: Option<Input<_>> = match force.start {
        Start::At(position) if !state.theatre.places.is_empty() => {
            let options = or_none("Off the map, until it arrives", place_options(state));
            Some(fields.choice("Starts at", options, &position.places().next()))
        }
        _ => None,
    };

    Form::new("A new force", "Done", fields, move |answers| {
        let mut force = NewForce {
            details: details.get(answers)?,
            ..force.clone()
        };
        if let Some(place) = &place {
            force.start = Start::At(place.get(answers)?.map_or(Position::Away, Position::At));
        }
        Ok(Command::from(force))
    })
}

/// The form for a force's name, player and commander.
pub fn edit(state: &State, force: &Force) -> Form<Command> {
    let mut fields = Fields::default();
    let details = DetailInputs::new(&mut fields, state, force.side, &ForceDetails::of(force));

    let id = force.id;
    Form::new("Change the force", "Done", fields, move |answers| {
        Ok(Command::Force(
            id,
            ForceCommand::SetDetails(details.get(answers)?),
        ))
    })
}

/// Asks which of its side's units are in a force.
pub fn choose_units(campaign: &Campaign, force: &Force) -> Effect<Command> {
    let state = campaign.state();
    let Force { id, side, .. } = *force;
    let ticked: Vec<Node> = state
        .roster_units_of(force)
        .map(|unit| Node::Unit(unit.id))
        .collect();
    let is_of_its_side = move |state: &State, node: Node| {
        node.unit().is_some() && state.is_on_roster(node) && state.side_of(node) == Some(side)
    };
    let set_units = move |_: &State, nodes: &[Node]| {
        Command::Force(id, ForceCommand::SetUnits(unit_ids(nodes))).into()
    };

    let title = format!("The units of {}", state.title_of(force));
    Effect::open(
        PickDialog::several(title, state, is_of_its_side, ticked, set_units).with_morale(campaign),
    )
}

/// Asks which units leave a force, and then for the details of the force that they make.
pub fn split(campaign: &Campaign, force: &Force) -> Effect<Command> {
    let state = campaign.state();
    let members: Vec<Node> = state
        .roster_units_of(force)
        .map(|unit| Node::Unit(unit.id))
        .collect();
    let is_a_member = move |_: &State, node: Node| members.contains(&node);

    let parent = force.clone();
    let detach = move |state: &State, nodes: &[Node]| {
        let details = ForceDetails {
            name: format!("{} detachment", parent.name),
            player: parent.player.clone(),
            commander: None,
        };
        let detachment = NewForce {
            details,
            units: unit_ids(nodes),
            start: Start::DetachedFrom(parent.id),
        };
        form_for_new(state, parent.side, detachment).into()
    };
    Effect::open(
        PickDialog::several(
            format!("Who leaves {}?", state.title_of(force)),
            state,
            is_a_member,
            [],
            detach,
        )
        .with_morale(campaign),
    )
}

/// Asks which other force of its side, in the same place, a force takes in.
pub fn join(state: &State, force: &Force) -> Effect<Command> {
    let point = |id| {
        state
            .theatre
            .point(state.theatre.status_of(id).position, state.date)
    };
    let others = force_options(state, |other| {
        other.id != force.id && other.side == force.side && point(other.id) == point(force.id)
    });
    let Some(&(_, first)) = others.first() else {
        return Effect::Error(format!(
            "no other force of its side is where {} is",
            state.title_of(force)
        ));
    };
    let mut fields = Fields::default();
    let other = fields.choice("Takes in", others, &first);

    let id = force.id;
    Form::new(
        format!("{} takes in a force", state.title_of(force)),
        "Done",
        fields,
        move |answers| {
            Ok(Command::Force(
                id,
                ForceCommand::Absorb(other.get(answers)?),
            ))
        },
    )
    .into()
}

/// Asks which enemy a force attacks, for an umpire who wants a battle without a march.
pub fn attack(state: &State, force: &Force) -> Effect<Command> {
    let enemies = force_options(state, |other| {
        state.has_serving_units(other) && state.theatre.are_hostile(other.side, force.side)
    });
    let Some(&(_, first)) = enemies.first() else {
        return Effect::error("there is no hostile force to bring to battle");
    };
    let mut fields = Fields::default();
    let enemy = fields.choice("Attacks", enemies, &first);

    let id = force.id;
    Form::new(
        format!("Bring {} to battle", state.title_of(force)),
        "Make contact",
        fields,
        move |answers| {
            Ok(Command::Force(
                id,
                ForceCommand::Attack(enemy.get(answers)?),
            ))
        },
    )
    .with_introduction("It is put where the enemy is, at once, with no march.")
    .into()
}
