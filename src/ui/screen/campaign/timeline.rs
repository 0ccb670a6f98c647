//! The timeline under the campaign map. It has a row for each force, in which each order is a bar
//! as long as the days that it should take.

use iced::widget::{Row, column, container, row, space, text};
use iced::{Center, Element, Fill, FillPortion};

use super::operation::Operation;
use super::{CampaignScreen, ForcePlan, Message, Selected};
use crate::campaign::theatre::{Order, Position};
use crate::campaign::{Date, State};
use crate::report::palette::{Palette, Tint};
use crate::rules::experience::Stage;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::widget::{List, bold, card, link, list_row, muted, one_line, side_mark, small};

const NAME_WIDTH: f32 = 150.0;
const ROWS_IN_SIGHT: usize = 4;
/// How many dates stand along the top.
const DATE_COLUMNS: u16 = 7;

/// Orders that end more days ahead than this run off the right edge.
const MOST_DAYS: i32 = 700;

/// A bar whose share of the row's width is its number of days.
fn bar<'a>(label: String, days: u16, tint: fn(&Palette) -> Tint) -> Element<'a, Message> {
    let bar = container(one_line(text(label).size(11.5), Fill))
        .padding([3, 6])
        .width(Fill)
        .style(theme::tinted(4.0, tint));
    container(bar)
        .padding([0, 1])
        .width(FillPortion(days))
        .into()
}

/// The colours of an order's bar. Marching and resting borrow those of two stages of experience.
fn tint_of(order: &Order) -> fn(&Palette) -> Tint {
    match order {
        Order::March(_) | Order::Withdraw => |palette| palette.stage(Stage::Experienced),
        Order::Rest(_) => |palette| palette.stage(Stage::Green),
        Order::Ambush(_) => |palette| palette.warning,
        Order::Hold(_) => |palette| Tint {
            background: palette.band,
            ink: palette.ink,
        },
    }
}

/// One force's bars, on a timeline that is `days` long.
fn bars<'a>(state: &State, plan: &ForcePlan, days: u16) -> Row<'a, Message> {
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

    let mut bars = Row::new();
    let mut days_filled = 0;
    for step in &plan.steps {
        let ends_after = match step.until {
            Some(until) => until.days_since(state.date).clamp(0, days.into()) as u16,
            None => days,
        };
        let mut label = theatre.describe_order(&step.order);
        if let (Order::March(_) | Order::Withdraw, Some(arrival)) = (&step.order, step.until) {
            label += &format!(", {}", arrival.short());
        }
        if ends_after > days_filled {
            bars = bars.push(bar(label, ends_after - days_filled, tint_of(&step.order)));
            days_filled = ends_after;
        }
    }
    if days_filled == days {
        return bars;
    }

    let position = theatre.status_of(plan.force).position;
    let remark = if plan.error.is_some() {
        "Cannot go on".to_owned()
    } else if days_filled > 0 {
        String::new()
    } else if position == Position::Away && !theatre.places.is_empty() {
        "Off the map".to_owned()
    } else {
        format!("No orders, {}", theatre.whereabouts(position))
    };
    let remark = container(one_line(muted(remark).size(11.5), Fill)).padding([3, 7]);
    bars.push(remark.width(FillPortion(days - days_filled)))
}

impl CampaignScreen {
    pub(super) fn timeline<'a>(
        &'a self,
        state: &'a State,
        is_umpire: bool,
    ) -> Element<'a, Message> {
        let days_per_column = self.days_per_column(state.date);
        let headings = headings(state.date, days_per_column, is_umpire);

        if self.plans.is_empty() {
            let advice = muted(
                "A force is units that march and fight together. Give it orders, and their \
                 duties follow.",
            );
            return card(column![headings, container(advice).padding(10)]).into();
        }

        let row_at = move |index: usize| {
            self.force_row(state, &self.plans[index], days_per_column * DATE_COLUMNS)
        };
        let rows = List::new(&self.scroll, self.plans.len(), row_at).on_click(|click| {
            Message::Select(
                self.plans
                    .get(click.row)
                    .map(|plan| Selected::Force(plan.force)),
            )
        });
        let height = ROW_HEIGHT * self.plans.len().min(ROWS_IN_SIGHT) as f32;
        card(column![headings, container(rows).height(height)]).into()
    }

    /// The scale that shows the end of every order, with two days to spare.
    fn days_per_column(&self, today: Date) -> u16 {
        let steps = self.plans.iter().flat_map(|plan| &plan.steps);
        let last_day = steps.filter_map(|step| step.until).max().unwrap_or(today);
        let days = last_day.days_since(today).clamp(0, MOST_DAYS) as u16;
        (days + 2).div_ceil(DATE_COLUMNS)
    }

    fn force_row<'a>(&self, state: &'a State, plan: &ForcePlan, days: u16) -> Element<'a, Message> {
        let colour = state
            .force(plan.force)
            .ok()
            .map(|force| state.side_colour(force.side));
        let name = row![
            colour.map(side_mark),
            one_line(text(state.force_title(plan.force)), Fill)
        ];

        let cells = row![
            name.spacing(6).width(NAME_WIDTH).align_y(Center),
            bars(state, plan, days).width(Fill)
        ];
        list_row(cells)
            .selected(self.selected == Some(Selected::Force(plan.force)))
            .into()
    }
}

fn headings<'a>(today: Date, days_per_column: u16, is_umpire: bool) -> Element<'a, Message> {
    let title = row![
        bold("Forces"),
        space().width(Fill),
        is_umpire.then(|| link("New force…", Message::Do(Operation::NewForce)))
    ];
    let dates = (0..DATE_COLUMNS).map(|column| {
        let date = today.plus(column * days_per_column);
        let date_before = (column > 0).then(|| date.plus(-i32::from(days_per_column)));
        one_line(small(date.short_after(date_before)), Fill).into()
    });
    list_row(row![
        title.width(NAME_WIDTH).align_y(Center),
        Row::with_children(dates)
    ])
    .into()
}
