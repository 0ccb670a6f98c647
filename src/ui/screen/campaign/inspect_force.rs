//! The Campaign screen's inspector for a selected force: its strength, its orders with the buttons
//! that give more, the umpire's controls, and its units.

use iced::widget::{Column, button, column, row, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::after_battle::choice_button;
use super::inspect::{details, header, operation_buttons};
use super::operation::{ForceOperation, Operation};
use super::{CampaignScreen, ForcePlan, Message, Selected, Tool};
use crate::campaign::roster::{Headcount, Unit};
use crate::campaign::theatre::{Force, Order, Position, SightingRuling, Subject};
use crate::campaign::{Node, State};
use crate::text::counted;
use crate::ui::dialog::theatre::order::OrderKind;
use crate::ui::form::text_or_empty;
use crate::ui::theme;
use crate::ui::widget::{
    button_row, error_text, link, muted, one_line, right_aligned, secondary_button, section, small,
    tick_box,
};

const MOST_UNITS_SHOWN: usize = 40;

impl CampaignScreen {
    pub(super) fn inspect_force<'a>(
        &'a self,
        state: &'a State,
        force: &'a Force,
        is_umpire: bool,
    ) -> Option<Column<'a, Message>> {
        let plan = self.plans.iter().find(|plan| plan.force == force.id)?;
        let position = state.theatre.status_of(force.id).position;
        let subtitle = format!(
            "{}, {}",
            state.name(Node::Side(force.side)),
            state.theatre.whereabouts(position)
        );

        let contact_button = state.contact_of(force.id).map(|contact| {
            secondary_button(
                "In contact: see it",
                Message::Select(Some(Selected::Contact(contact.id))),
            )
        });
        let stragglers: Headcount = state.units_of(force).map(|unit| unit.stragglers).sum();
        let sight = state
            .rules
            .operations
            .sight
            .filter(|_| position != Position::Away);
        let sight = sight.map(|table| format!("{} on foot", state.range_of_sight(force, &table)));
        let siege = position
            .place()
            .and_then(|place| state.describe_siege(place));
        let details = details([
            ("Strength", state.strength_of(force).to_string()),
            (
                "Commander",
                describe_commander(state, force).unwrap_or_default(),
            ),
            ("Player", force.player.clone()),
            (
                "The computer",
                text_or_empty(state.theatre.status_of(force.id).computer),
            ),
            (
                "Stragglers",
                text_or_empty(Some(stragglers).filter(|men| !men.is_zero())),
            ),
            ("Sees as far as", sight.unwrap_or_default()),
            ("Siege", siege.unwrap_or_default()),
        ]);
        let units = state
            .units_of(force)
            .take(MOST_UNITS_SHOWN)
            .map(|unit| unit_row(state, unit));

        let page = header(&force.name, subtitle)
            .push(contact_button)
            .push(choice_button(state, force))
            .push(details)
            .push(plan.supply.as_deref().map(muted))
            .push(section("Orders", orders(state, plan)))
            .push(is_umpire.then(|| {
                section(
                    "The umpire",
                    column![
                        umpires_buttons(state, force),
                        what_enemies_know(state, force)
                    ]
                    .spacing(6),
                )
            }))
            .push(section("Units", Column::with_children(units)));
        Some(page)
    }
}

/// The commander's rank and name, with his personality in brackets if he has one.
fn describe_commander(state: &State, force: &Force) -> Option<String> {
    let commander = state.characters.get(force.commander?)?;
    match commander.profile.personality.name.as_str() {
        "" => Some(commander.title()),
        personality => Some(format!(
            "{} ({})",
            commander.title(),
            personality.to_lowercase()
        )),
    }
}

/// The force's queue of orders with the day on which each should end, and the ways to give more.
fn orders<'a>(state: &State, plan: &ForcePlan) -> Column<'a, Message> {
    let force = plan.force;
    let status = state.theatre.status_of(force);
    let for_force = move |operation| Operation::Force(force, operation);

    let queue = status.orders.iter().enumerate().map(|(index, queued)| {
        let step = plan.steps.get(index);
        let ends = step.and_then(|step| step.end_in_words());
        let wear = step.map(|step| step.wear).filter(|wear| !wear.is_none());
        let words = column![
            text(state.theatre.describe_order(&queued.order)),
            ends.map(small),
            wear.map(|wear| small(format!("Likely to lose {wear}"))),
        ];
        row![
            words.width(Fill),
            link(
                "Cancel",
                Message::Do(for_force(ForceOperation::CancelOrder(queued.id)))
            )
        ]
        .spacing(4)
        .align_y(Center)
        .into()
    });
    let standing = state
        .theatre
        .describe_standing(status.standing)
        .into_iter()
        .map(|line| text(line).into());
    let new_orders = operation_buttons(
        new_orders(state)
            .into_iter()
            .map(|(label, operation)| (label, for_force(operation))),
    );

    let mut alert_label = "On alert".to_owned();
    if let Some(since) = status.alert_since {
        let days = state.date.days_since(since).max(0) as usize;
        alert_label += &format!(", for {} now", counted(days, "day"));
    }
    let alert = tick_box(alert_label, status.is_alert, move |is_alert| {
        Message::Do(for_force(ForceOperation::SetAlert(is_alert)))
    });
    let alert_advice = small(format!(
        "In hostile country, alert spares it the worst of an ambush, but {} days running make it \
         nervous.",
        state.rules.operations.readiness.nervous_after
    ));

    let error = plan
        .error
        .as_ref()
        .map(|error| error_text(&error.to_string()));
    column![
        Column::with_children(queue).extend(standing).spacing(4),
        error,
        new_orders,
        alert,
        alert_advice
    ]
    .spacing(6)
}

/// The orders that have a button. There is one to storm only if the map has a fortress.
fn new_orders(state: &State) -> Vec<(String, ForceOperation)> {
    let has_a_fortress = state
        .theatre
        .places
        .keys()
        .any(|&place| state.is_a_fortress(place));
    let kinds = OrderKind::VARIANTS.iter().filter(|&&kind| match kind {
        OrderKind::Storm => has_a_fortress,
        OrderKind::Withdraw => false,
        _ => true,
    });

    let mut orders: Vec<_> = kinds
        .map(|&kind| (format!("{kind}…"), ForceOperation::Order(kind)))
        .collect();
    orders.extend([
        ("Detach…".to_owned(), ForceOperation::Detach),
        (
            "Withdraw".to_owned(),
            ForceOperation::GiveOrder(Order::Withdraw),
        ),
        (
            "Standing orders…".to_owned(),
            ForceOperation::StandingOrders,
        ),
    ]);
    orders
}

/// A line for each enemy that has a report of the force, or from whom the umpire hides it.
fn what_enemies_know<'a>(state: &State, force: &Force) -> Column<'a, Message> {
    let theatre = &state.theatre;
    let enemies = state
        .current_sides()
        .filter(|side| theatre.are_hostile(side.id, force.side));
    let lines = enemies.filter_map(|side| {
        let sighting = theatre.sightings.get(&(side.id, Subject::Force(force.id)));
        let report = sighting.map(|sighting| {
            let whereabouts = theatre.whereabouts(sighting.whereabouts.clone());
            format!(
                "Seen by {} on {}: about {}, {whereabouts}.",
                side.name,
                sighting.last_seen(state.date).short(),
                sighting.rough_strength
            )
        });
        match theatre.rulings.get(&(side.id, force.id)) {
            Some(SightingRuling::Withheld) => Some(format!("You hide it from {}.", side.name)),
            Some(SightingRuling::Strength(men)) => Some(format!(
                "You have it reported to {} as about {men}.",
                side.name
            )),
            None => report,
        }
    });
    Column::with_children(lines.map(|line| small(line).into())).spacing(2)
}

fn umpires_buttons<'a>(state: &State, force: &Force) -> Element<'a, Message> {
    let is_on_the_map = state.position_of(force) != Position::Away;
    let force = force.id;
    let selected = Selected::Force(force);
    let message = |operation| Message::Do(Operation::Force(force, operation));
    let take_off = is_on_the_map.then(|| message(ForceOperation::Put(Position::Away)));
    let buttons = [
        ("Change…", Message::Do(Operation::Edit(selected))),
        ("Units…", message(ForceOperation::ChooseUnits)),
        ("Split…", message(ForceOperation::Split)),
        ("Take in…", message(ForceOperation::TakeIn)),
        ("Put it on the map…", Message::Tool(Tool::Put(force))),
        ("Bring to battle…", message(ForceOperation::Attack)),
        (
            "Hide or misreport…",
            message(ForceOperation::RuleOnSighting),
        ),
        ("Who commands…", message(ForceOperation::GiveToComputer)),
        ("Break up", Message::Do(Operation::Remove(selected))),
    ];
    let buttons = buttons
        .into_iter()
        .map(|(label, message)| (label, Some(message)));
    button_row(buttons.chain([("Take off the map", take_off)]))
}

/// A unit's name, strength and morale. A click shows it in the roster.
fn unit_row<'a>(state: &State, unit: &'a Unit) -> Element<'a, Message> {
    let edna = state.rules.effective_edna(&unit.condition);
    let cells = row![
        one_line(text(&unit.profile.name).size(theme::DETAIL_SIZE), Fill),
        right_aligned(small(unit.strength.to_string()), 50.0),
        right_aligned(small(format!("EDNA {edna}")), 52.0)
    ];
    button(cells)
        .padding([2, 4])
        .style(theme::clickable_row)
        .on_press(Message::Do(Operation::ShowInRoster(Node::Unit(unit.id))))
        .into()
}
