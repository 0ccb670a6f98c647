//! The dialogs for giving a force an order, and for correcting an order that was given. Each shows,
//! as it is filled in, when the force would arrive and what that is likely to cost.

use std::rc::Rc;

use strum::VariantArray;

use super::{Options, force_options, place_options};
use crate::campaign::command::ForceCommand;
use crate::campaign::operations::{Network, OrderError};
use crate::campaign::story::plan;
use crate::campaign::theatre::{Detachment, Force, Order, Reaction, StandingOrders};
use crate::campaign::{Campaign, Command, ForceId, MAX_ADVANCE, Node, PlaceId, State, UnitId};
use crate::text::{capitalised, listed, whole_number};
use crate::ui::dialog::PickDialog;
use crate::ui::effect::Effect;
use crate::ui::form::{
    FieldError, Fields, Form, Input, ReadAnswers, Width, optional, or_none, text_or_empty,
};

/// An order without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum OrderKind {
    March,
    Hold,
    Rest,
    Scout,
    Screen,
    Ambush,
    Follow,
    Join,
    Storm,
    Withdraw,
}

impl OrderKind {
    fn of(order: &Order) -> Self {
        match order {
            Order::March(_) | Order::ForcedMarch(_) | Order::FallBack(_) | Order::Detach(_) => {
                Self::March
            }
            Order::Hold(_) => Self::Hold,
            Order::Rest(_) => Self::Rest,
            Order::Scout(_) => Self::Scout,
            Order::Screen(_) => Self::Screen,
            Order::Ambush(_) => Self::Ambush,
            Order::Follow(_) => Self::Follow,
            Order::Join(_) => Self::Join,
            Order::Storm(_) => Self::Storm,
            Order::Withdraw => Self::Withdraw,
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::March => "Dragging its flag to a place on the map gives the same order.",
            Self::Hold => "It stays where it is, in reserve.",
            Self::Rest => "It recovers, if it has an open route to a base.",
            Self::Scout => {
                "It sees farther, takes no ground, and stops short of any enemy to watch him."
            }
            Self::Screen => "The enemy cannot see past it. It gives way to a stronger force.",
            Self::Ambush => "The enemy cannot see it, and is surprised if he marches into it.",
            Self::Follow => "It goes wherever the other force goes.",
            Self::Join => "It marches to the other force, and becomes part of it.",
            Self::Storm => {
                "It assaults the walls on the first evening that it stands before them. A longer \
                 siege makes that easier."
            }
            Self::Withdraw => "It marches to the nearest base.",
        }
    }
}

/// Adds a drop-down list that starts on `chosen`, or on its first option. `None` if it has none.
fn choice_of<T: Copy + PartialEq + 'static>(
    fields: &mut Fields,
    label: &str,
    options: Options<T>,
    chosen: Option<T>,
) -> Option<Input<T>> {
    let chosen = chosen.or(options.first().map(|&(_, first)| first))?;
    Some(fields.choice(label, options, &chosen))
}

/// The fields for where a march goes, the places that it goes through, and whether it is forced.
struct MarchInputs {
    goal: Input<PlaceId>,
    through: Vec<Input<Option<PlaceId>>>,
    is_forced: Input<bool>,
}

impl MarchInputs {
    /// Gives `None` if the map has no places. The fields start from any earlier order.
    fn new(
        fields: &mut Fields,
        state: &State,
        goal_label: &str,
        earlier: Option<&Order>,
    ) -> Option<Self> {
        let options = place_options(state);
        let (goal, through) = match earlier.map_or(&[][..], Order::places) {
            [through @ .., goal] => (Some(*goal), through),
            [] => (None, &[][..]),
        };
        let goal = choice_of(
            fields.width(Width::Third),
            goal_label,
            options.clone(),
            goal,
        )?;

        let through = (0..through.len().max(2)).map(|index| {
            let label = if index == 0 {
                "First through"
            } else {
                "Then through"
            };
            fields.choice(
                label,
                or_none("The quickest way", options.clone()),
                &through.get(index).copied(),
            )
        });
        let through = through.collect();
        let is_forced = fields.width(Width::Whole).tick_box(
            "A forced march: 11 hours a day, not 8",
            earlier.is_some_and(Order::is_forced),
        );
        Some(Self {
            goal,
            through,
            is_forced,
        })
    }

    fn get(&self, answers: &Fields) -> Result<Order, FieldError> {
        let mut places = Vec::new();
        for place in &self.through {
            places.extend(place.get(answers)?);
        }
        places.push(self.goal.get(answers)?);
        Ok(if self.is_forced.get(answers)? {
            Order::ForcedMarch(places)
        } else {
            Order::March(places)
        })
    }
}

/// Adds a field for how many days an order lasts. Left empty, it lasts until further orders.
fn days_input(fields: &mut Fields, label: &str, days: Option<u16>) -> Input<Option<u16>> {
    fields.parsed(
        label,
        text_or_empty(days),
        "Until further orders",
        optional(|text| whole_number(text, 1..=MAX_ADVANCE)),
    )
}

fn leader_options(state: &State, force: &Force) -> Options<ForceId> {
    force_options(state, |other| {
        other.side == force.side && other.id != force.id && state.has_serving_units(other)
    })
}

/// Adds the fields for one kind of order, or says why the force cannot be given it.
fn order_inputs(
    fields: &mut Fields,
    state: &State,
    force: &Force,
    kind: OrderKind,
) -> Result<ReadAnswers<Order>, &'static str> {
    const NO_PLACES: &str = "the map has no places to march to yet";

    fn filling<T: 'static>(order: fn(T) -> Order, input: Input<T>) -> ReadAnswers<Order> {
        Box::new(move |answers| input.get(answers).map(order))
    }
    let leader = |fields| {
        choice_of(
            fields,
            "The other force",
            leader_options(state, force),
            None,
        )
        .ok_or("its side has no other force")
    };

    Ok(match kind {
        OrderKind::March => {
            let march = MarchInputs::new(fields, state, "To", None).ok_or(NO_PLACES)?;
            Box::new(move |answers| march.get(answers))
        }
        OrderKind::Hold => filling(Order::Hold, days_input(fields, "Days", None)),
        OrderKind::Rest => filling(Order::Rest, days_input(fields, "Days", None)),
        OrderKind::Screen => filling(Order::Screen, days_input(fields, "Days", None)),
        OrderKind::Ambush => filling(Order::Ambush, days_input(fields, "Days", None)),

        OrderKind::Scout => filling(
            Order::Scout,
            choice_of(fields, "Toward", place_options(state), None).ok_or(NO_PLACES)?,
        ),
        OrderKind::Storm => {
            let mut fortresses = place_options(state);
            fortresses.retain(|&(_, place)| state.is_hostile_fortress(place, force.side));
            filling(
                Order::Storm,
                choice_of(fields, "The fortress", fortresses, None)
                    .ok_or("the enemy holds no fortified place")?,
            )
        }
        OrderKind::Follow => filling(Order::Follow, leader(fields)?),
        OrderKind::Join => filling(Order::Join, leader(fields)?),
        OrderKind::Withdraw => Box::new(|_| Ok(Order::Withdraw)),
    })
}

/// The form that gives a force the command that its fields make, and shows what its plan would be.
fn form_with_plan(
    state: &State,
    force: &Force,
    title: &str,
    fields: Fields,
    read: impl Fn(&Fields) -> Result<ForceCommand, FieldError> + 'static,
) -> Form<Command> {
    let id = force.id;
    let title = format!("{}: {title}", state.title_of(force));
    let state = state.clone();
    let network = Network::of(&state.theatre);
    let read = Rc::new(read);
    let read_for_preview = read.clone();

    Form::new(title, "Give the order", fields, move |answers| {
        Ok(Command::Force(id, read(answers)?))
    })
    .with_preview(move |answers| {
        Ok(
            match state.after_commands(id, vec![read_for_preview(answers)?]) {
                Ok(after) => after
                    .force(id)
                    .map_or(Vec::new(), |force| plan::lines(&after, &network, force))
                    .join("\n"),
                Err(refusal) => format!("{}.", capitalised(&refusal.to_string())),
            },
        )
    })
}

/// Asks for the details of one kind of order.
pub fn give(state: &State, force: &Force, kind: OrderKind) -> Effect<Command> {
    let mut fields = Fields::default();
    match order_inputs(&mut fields, state, force, kind) {
        Ok(read) => {
            let title = kind.to_string().to_lowercase();
            form_with_plan(state, force, &title, fields, move |answers| {
                read(answers).map(ForceCommand::GiveOrder)
            })
            .with_introduction(kind.advice())
            .into()
        }
        Err(reason) => Effect::error(reason),
    }
}

/// Asks which units a force is to detach, and then for their name and first order.
pub fn detach(campaign: &Campaign, force: &Force) -> Effect<Command> {
    let state = campaign.state();
    let members: Vec<Node> = state
        .units_of(force)
        .map(|unit| Node::Unit(unit.id))
        .collect();
    if members.len() < 2 {
        return Effect::error("it has only one unit");
    }

    let title = format!("Whom does {} detach?", state.title_of(force));
    let force = force.clone();
    let ask_for_details = move |state: &State, nodes: &[Node]| {
        detachment(
            state,
            &force,
            nodes.iter().filter_map(|node| node.unit()).collect(),
        )
        .into()
    };
    let is_a_member = move |_: &State, node: Node| members.contains(&node);
    Effect::open(
        PickDialog::several(title, state, is_a_member, [], ask_for_details).with_morale(campaign),
    )
}

fn detachment(state: &State, force: &Force, units: Vec<UnitId>) -> Form<Command> {
    let usual_name = match units[..] {
        [only] => state.name(Node::Unit(only)).into_owned(),
        _ => format!("{} detachment", force.name),
    };
    let mut fields = Fields::default();
    let name = fields.width(Width::Third).name("Name", &usual_name);
    let goal = fields.choice(
        "It is to go to",
        or_none("Nowhere yet", place_options(state)),
        &None,
    );
    let is_scouting = fields.choice(
        "As",
        vec![("Scouts".to_owned(), true), ("A column".to_owned(), false)],
        &true,
    );

    form_with_plan(state, force, "detach", fields, move |answers| {
        let is_scouting = is_scouting.get(answers)?;
        let order = |place| {
            if is_scouting {
                Order::Scout(place)
            } else {
                Order::March(vec![place])
            }
        };
        Ok(ForceCommand::GiveOrder(Order::Detach(Box::new(
            Detachment {
                name: name.get(answers)?,
                units: units.clone(),
                orders: Vec::from_iter(goal.get(answers)?.map(order)),
                standing: StandingOrders::USUAL,
            },
        ))))
    })
    .with_introduction(
        "They become a force when this order’s turn comes, wherever their parent then is.",
    )
}

/// The form for a force's standing orders.
pub fn standing(state: &State, force: &Force) -> Form<Command> {
    let present = state.theatre.status_of(force.id).standing;
    let mut fields = Fields::default();
    let on_contact = fields
        .width(Width::Half)
        .variant::<Reaction>("On meeting the enemy", present.on_contact);
    let fall_back_to = fields.choice(
        "If it falls back or is beaten, it goes to",
        or_none("The way it came", place_options(state)),
        &present.fall_back_to,
    );
    let marches_to_the_guns = fields.width(Width::Whole).tick_box(
        "March to the guns: turn aside to any friend’s battle that it can reach by nightfall",
        present.marches_to_the_guns,
    );
    let pursues = fields.tick_box("Pursue after a victory", present.pursues);

    form_with_plan(state, force, "standing orders", fields, move |answers| {
        Ok(ForceCommand::SetStandingOrders(StandingOrders {
            on_contact: on_contact.get(answers)?,
            fall_back_to: fall_back_to.get(answers)?,
            marches_to_the_guns: marches_to_the_guns.get(answers)?,
            pursues: pursues.get(answers)?,
        }))
    })
    .with_introduction("These hold whatever else it is doing.")
}

/// Asks where a force that has left a battlefield today is to go.
pub fn way_out(state: &State, force: &Force) -> Effect<Command> {
    let Some(site) = state.field_left_today(force) else {
        return Effect::error(OrderError::NotRetreating(state.title_of(force)));
    };
    let network = Network::of(&state.theatre);
    let nearest = state
        .retreat_after_action(&network, force, site)
        .nearest_places();
    let mut options = place_options(state);
    options.retain(|&(_, place)| site.place() != Some(place));
    options.sort_by_key(|(_, place)| !nearest.contains(place));

    let status = state.theatre.status_of(force.id);
    let present = status
        .first_order()
        .and_then(|order| order.places().last().copied());
    let mut fields = Fields::default();
    let Some(goal) = choice_of(
        &mut fields,
        "Fall back to",
        options,
        present.or(status.position.place()),
    ) else {
        return Effect::error("the map has no other place");
    };

    let roads = listed(nearest.iter().map(|&place| state.theatre.place_name(place)));
    let introduction = format!(
        "It marches for two hours tonight, and goes on in the morning. The way is open toward \
         {roads}."
    );
    form_with_plan(state, force, "the way out", fields, move |answers| {
        goal.get(answers).map(ForceCommand::ChooseRetreat)
    })
    .with_introduction(introduction)
    .into()
}

/// Whether [`correct`] has fields for an order.
pub fn can_correct(order: &Order) -> bool {
    !matches!(order, Order::Detach(_))
}

/// The form for any kind of order, filled in from the one that was given.
pub fn correct(state: &State, force: &Force, given: &Order) -> Form<Command> {
    let mut fields = Fields::default();
    let kind = fields
        .width(Width::Half)
        .variant("Order", OrderKind::of(given));
    let days = days_input(&mut fields, "Days, for an order to stay", given.days());
    let march = MarchInputs::new(&mut fields, state, "To, for an order to move", Some(given));
    let leader = choice_of(
        &mut fields,
        "The force to follow or join",
        leader_options(state, force),
        given.leader(),
    );
    let id = force.id;

    Form::new(
        format!("The order to {}", state.title_of(force)),
        "Correct",
        fields,
        move |answers| {
            let march = march
                .as_ref()
                .ok_or_else(|| kind.error("the map had no places to march to"));
            let leader = leader
                .as_ref()
                .ok_or_else(|| kind.error("its side had no other force"));
            let order = match kind.get(answers)? {
                OrderKind::March => march?.get(answers)?,
                OrderKind::Scout => Order::Scout(march?.goal.get(answers)?),
                OrderKind::Storm => Order::Storm(march?.goal.get(answers)?),
                OrderKind::Follow => Order::Follow(leader?.get(answers)?),
                OrderKind::Join => Order::Join(leader?.get(answers)?),
                OrderKind::Hold => Order::Hold(days.get(answers)?),
                OrderKind::Rest => Order::Rest(days.get(answers)?),
                OrderKind::Screen => Order::Screen(days.get(answers)?),
                OrderKind::Ambush => Order::Ambush(days.get(answers)?),
                OrderKind::Withdraw => Order::Withdraw,
            };
            Ok(Command::give_order(id, order))
        },
    )
}
