//! The timeline in the list of forces. Each order is a bar as long as the days that it should take.

use iced::widget::{Row, container, row, text};
use iced::{Element, Fill, FillPortion};

use super::{ForcePlan, Message};
use crate::campaign::operations::ItineraryStep;
use crate::campaign::theatre::{Order, Position};
use crate::campaign::{Date, State};
use crate::report::palette::{Palette, Tint};
use crate::rules::experience::Stage;
use crate::ui::theme;
use crate::ui::widget::{muted, one_line, small};

const BAR_HEIGHT: f32 = 17.0;
/// How many dates stand along the top.
const DATE_COLUMNS: u16 = 5;

/// Orders that end more days ahead than this run off the right edge.
const MOST_DAYS: i32 = 700;

/// A bar whose share of the row's width is its number of days.
fn bar<'a>(label: String, days: u16, tint: fn(&Palette) -> Tint) -> Element<'a, Message> {
    let bar = container(one_line(text(label).size(11.5), Fill))
        .padding([0, 5])
        .center_y(BAR_HEIGHT)
        .width(Fill)
        .style(theme::tinted(4.0, tint));
    container(bar)
        .padding([0, 1])
        .width(FillPortion(days))
        .into()
}

/// The colours of an order's bar. Marching and resting borrow those of two stages of experience.
fn tint_of(step: &ItineraryStep) -> fn(&Palette) -> Tint {
    match step.order {
        _ if !step.through.is_empty() => |palette| palette.stage(Stage::Experienced),
        Order::Rest(_) => |palette| palette.stage(Stage::Green),
        Order::Ambush(_) => |palette| palette.warning,
        _ => |palette| Tint {
            background: palette.band,
            ink: palette.ink,
        },
    }
}

/// One force's bars. With little room, a bar has to be twice as long to be given any words.
pub(super) fn bars<'a>(
    state: &State,
    plan: &ForcePlan,
    days_per_column: u16,
    has_room: bool,
) -> Row<'a, Message> {
    let days = days_per_column * DATE_COLUMNS;
    let theatre = &state.theatre;
    if let Some(contact) = state.contact_of(plan.force) {
        let label = format!("In contact {}", theatre.whereabouts(contact.site));
        return row![bar(label, days, |palette| palette.danger)];
    }
    if !state
        .force(plan.force)
        .is_ok_and(|force| state.has_serving_units(force))
    {
        return row![muted("Nobody is left in it").size(11.5)];
    }

    let fewest_days_for_words = if has_room {
        days_per_column
    } else {
        2 * days_per_column
    };
    let mut bars = Row::new();
    let mut days_filled = 0;
    let mut remark = String::new();
    for (index, step) in plan.steps.iter().enumerate() {
        // An order that ends on the day on which it starts still needs a bar.
        let soonest = (days_filled + 1).min(days);
        let ends_after = match step.until {
            Some(until) => until
                .days_since(state.date)
                .clamp(soonest.into(), days.into()) as u16,
            None => days,
        };
        let mut label = theatre.describe_order(&step.order);
        if let Some(arrival) = step.until.filter(|_| !step.through.is_empty()) {
            label += &format!(", {}", arrival.short());
        }

        // The words of a short bar stand after it if there is room, and are otherwise cut down or
        // left out.
        let is_short = ends_after - days_filled < days.div_ceil(2);
        if is_short && index + 1 == plan.steps.len() && days - ends_after > ends_after - days_filled
        {
            remark = std::mem::take(&mut label);
        } else if ends_after - days_filled < fewest_days_for_words {
            label.clear();
        } else if is_short && let Some(&goal) = step.through.last() {
            label = format!("→ {}", theatre.place_name(goal));
        }
        if ends_after > days_filled {
            bars = bars.push(bar(label, ends_after - days_filled, tint_of(step)));
            days_filled = ends_after;
        }
    }
    if days_filled == days {
        return bars;
    }

    let status = theatre.status_of(plan.force);
    let position = status.position;
    let remark = if plan.error.is_some() {
        "Cannot go on".to_owned()
    } else if days_filled > 0 {
        remark
    } else if position == Position::Away && !theatre.places.is_empty() {
        "Off the map".to_owned()
    } else if status.standing.marches_to_the_guns {
        format!("Listens for the guns {}", theatre.whereabouts(position))
    } else {
        format!("No orders, {}", theatre.whereabouts(position))
    };
    let remark = container(one_line(muted(remark).size(11.5), Fill)).padding([1, 6]);
    bars.push(remark.width(FillPortion(days - days_filled)))
}

/// The scale that shows the end of every order, with two days to spare.
pub(super) fn days_per_column(plans: &[ForcePlan], today: Date) -> u16 {
    let steps = plans.iter().flat_map(|plan| &plan.steps);
    let last_day = steps.filter_map(|step| step.until).max().unwrap_or(today);
    let days = last_day.days_since(today).clamp(0, MOST_DAYS) as u16;
    (days + 2).div_ceil(DATE_COLUMNS)
}

/// The dates that stand over the bars. Where there is little room, every other one is left out.
pub(super) fn dates<'a>(today: Date, days_per_column: u16, has_room: bool) -> Row<'a, Message> {
    let step: u16 = if has_room { 1 } else { 2 };
    Row::with_children((0..DATE_COLUMNS).step_by(step.into()).map(|column| {
        let date = today.plus(column * days_per_column);
        let date_before = (column > 0).then(|| date.plus(-i32::from(step * days_per_column)));
        let width = FillPortion(step.min(DATE_COLUMNS - column));
        one_line(small(date.short_after(date_before)), width).into()
    }))
}
