//! The dialogs for giving a force an order, and for correcting an order that was given.

use super::place_options;
use crate::campaign::theatre::{Force, Order};
use crate::campaign::{Command, MAX_ADVANCE, PlaceId, State};
use crate::text::whole_number;
use crate::ui::effect::Effect;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, optional, or_none, text_or_empty};

/// The fields for where a march goes, and the places that it goes through.
struct MarchInputs {
    goal: Input<PlaceId>,
    through: Vec<Input<Option<PlaceId>>>,
}

impl MarchInputs {
    /// Gives `None` if the map has no places. The fields start from the places of an earlier march,
    /// which may be none.
    fn new(
        fields: &mut Fields,
        state: &State,
        goal_label: &str,
        earlier: &[PlaceId],
    ) -> Option<Self> {
        let options = place_options(state);
        let first = options.first()?.1;
        let (goal, through) = earlier.split_last().unwrap_or((&first, &[]));

        let goal = fields
            .width(Width::Third)
            .choice(goal_label, options.clone(), goal);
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
        Some(Self {
            goal,
            through: through.collect(),
        })
    }

    fn get(&self, answers: &Fields) -> Result<Order, FieldError> {
        let mut places = Vec::new();
        for place in &self.through {
            places.extend(place.get(answers)?);
        }
        places.push(self.goal.get(answers)?);
        Ok(Order::March(places))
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

/// Asks where a force is to march.
pub fn march(state: &State, force: &Force) -> Effect<Command> {
    let mut fields = Fields::default();
    let Some(march) = MarchInputs::new(&mut fields, state, "To", &[]) else {
        return Effect::error("the map has no places to march to yet");
    };

    let id = force.id;
    Form::new(
        format!("March {}", state.title_of(force)),
        "Give the order",
        fields,
        move |answers| Ok(Command::give_order(id, march.get(answers)?)),
    )
    .with_introduction("Dragging its flag to a place on the map gives the same order.")
    .into()
}

/// Asks for how many days a force is to hold, rest or lie in ambush. `order` makes that order.
pub fn stay(state: &State, force: &Force, order: fn(Option<u16>) -> Order) -> Effect<Command> {
    let mut fields = Fields::default();
    let days = days_input(&mut fields, "Days", None);
    let title = format!(
        "{}: {}",
        state.title_of(force),
        state.theatre.describe_order(&order(None)).to_lowercase()
    );

    let id = force.id;
    Form::new(title, "Give the order", fields, move |answers| {
        Ok(Command::give_order(id, order(days.get(answers)?)))
    })
    .into()
}

/// An order without its details, as an option in a drop-down list.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
enum OrderKind {
    March,
    Hold,
    Rest,
    #[strum(to_string = "Lie in ambush")]
    Ambush,
    #[strum(to_string = "Withdraw to base")]
    Withdraw,
}

/// The form for any kind of order, filled in from the one that was given.
pub fn correct(state: &State, force: &Force, given: &Order) -> Form<Command> {
    let kind = match given {
        Order::March(_) => OrderKind::March,
        Order::Hold(_) => OrderKind::Hold,
        Order::Rest(_) => OrderKind::Rest,
        Order::Ambush(_) => OrderKind::Ambush,
        Order::Withdraw => OrderKind::Withdraw,
    };
    let days = match given {
        Order::Hold(days) | Order::Rest(days) | Order::Ambush(days) => *days,
        Order::March(_) | Order::Withdraw => None,
    };
    let places = match given {
        Order::March(places) => places.as_slice(),
        _ => &[],
    };

    let mut fields = Fields::default();
    let kind = fields.width(Width::Half).variant("Order", kind);
    let days = days_input(&mut fields, "Days, to hold, rest or lie in ambush", days);
    let march = MarchInputs::new(&mut fields, state, "To, for a march", places);

    let id = force.id;
    Form::new(
        format!("The order to {}", state.title_of(force)),
        "Correct",
        fields,
        move |answers| {
            let order = match (kind.get(answers)?, &march) {
                (OrderKind::March, Some(march)) => march.get(answers)?,
                (OrderKind::March, None) => {
                    return Err(kind.error("the map had no places to march to"));
                }
                (OrderKind::Hold, _) => Order::Hold(days.get(answers)?),
                (OrderKind::Rest, _) => Order::Rest(days.get(answers)?),
                (OrderKind::Ambush, _) => Order::Ambush(days.get(answers)?),
                (OrderKind::Withdraw, _) => Order::Withdraw,
            };
            Ok(Command::give_order(id, order))
        },
    )
}
