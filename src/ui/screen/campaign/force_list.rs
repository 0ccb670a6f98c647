//! The list of forces under the campaign map. Each row has a force's name, player, strength and
//! morale, and then its orders on a timeline.

use iced::widget::{Row, column, container, row, space, text};
use iced::{Center, Element, Fill, Size, padding};

use super::operation::Operation;
use super::{CampaignScreen, ForcePlan, Message, Selected, timeline};
use crate::campaign::State;
use crate::campaign::roster::Unit;
use crate::campaign::theatre::Force;
use crate::ui::theme;
use crate::ui::widget::{
    List, bold, card, coloured, divider, link, muted, one_line, right_aligned, side_mark, small,
};

/// Lower than the rows of other lists, so that ten forces leave room for the map.
const ROW_HEIGHT: f32 = 20.0;
const HEADING_HEIGHT: f32 = 24.0;
/// The rows take at most this share of the height that they share with the map.
const SHARE_OF_THE_HEIGHT: f32 = 0.345;
const FEWEST_ROWS: usize = 4;

/// A list that is narrower than this leaves out the strengths, to keep room for the orders.
const WIDTH_FOR_ALL_COLUMNS: f32 = 640.0;
const STRENGTH_WIDTH: f32 = 50.0;

/// The widths of the columns, and the scale of the timeline that takes the rest.
#[derive(Clone, Copy)]
struct Columns {
    name: f32,
    player: f32,
    is_wide: bool,
    morale: f32,
    days_per_date: u16,
}

impl Columns {
    fn for_width(width: f32, days_per_date: u16) -> Self {
        if width >= WIDTH_FOR_ALL_COLUMNS {
            Self {
                name: 176.0,
                player: 68.0,
                is_wide: true,
                morale: 80.0,
                days_per_date,
            }
        } else {
            Self {
                name: 164.0,
                player: 62.0,
                is_wide: false,
                morale: 62.0,
                days_per_date,
            }
        }
    }
}

/// Lays out cells as one row of the list.
fn spaced(cells: Row<'_, Message>, height: f32) -> container::Container<'_, Message> {
    container(cells.spacing(8).align_y(Center))
        .padding(padding::left(8).right(12))
        .width(Fill)
        .center_y(height)
}

impl CampaignScreen {
    /// The list, for a screen that has this much `room` for it and the map together.
    pub(super) fn force_list<'a>(
        &'a self,
        state: &'a State,
        is_umpire: bool,
        room: Size,
    ) -> Element<'a, Message> {
        let columns = Columns::for_width(
            room.width,
            timeline::days_per_column(&self.plans, state.date),
        );
        let headings = self.headings(state, columns, is_umpire);
        if self.is_list_folded {
            return card(headings).into();
        }
        if self.plans.is_empty() {
            let advice = muted(
                "A force is units that march and fight together. Give it orders, and their \
                 duties follow.",
            );
            return card(column![headings, divider(), container(advice).padding(8)]).into();
        }

        let row_at = move |index: usize| self.force_row(state, &self.plans[index], columns);
        let rows = List::new(&self.scroll, self.plans.len(), row_at)
            .row_height(ROW_HEIGHT)
            .on_click(|click| {
                Message::Select(
                    self.plans
                        .get(click.row)
                        .map(|plan| Selected::Force(plan.force)),
                )
            });
        let most_rows =
            ((room.height * SHARE_OF_THE_HEIGHT / ROW_HEIGHT) as usize).max(FEWEST_ROWS);
        let rows = container(rows).height(ROW_HEIGHT * self.plans.len().min(most_rows) as f32);
        card(column![headings, divider(), rows]).into()
    }

    fn headings<'a>(
        &self,
        state: &State,
        columns: Columns,
        is_umpire: bool,
    ) -> Element<'a, Message> {
        let title = row![
            bold("Forces"),
            link(
                if self.is_list_folded { "Show" } else { "Hide" },
                Message::FoldList
            ),
            space().width(Fill),
            is_umpire.then(|| link("New force…", Message::Do(Operation::NewForce)))
        ];
        let mut cells = row![title.width(columns.name).align_y(Center)];
        if !self.is_list_folded {
            cells = cells
                .push(small("Player").width(columns.player))
                .push(
                    columns
                        .is_wide
                        .then(|| right_aligned(small("Strength"), STRENGTH_WIDTH)),
                )
                .push(small("Morale").width(columns.morale))
                .push(timeline::dates(
                    state.date,
                    columns.days_per_date,
                    columns.is_wide,
                ));
        }
        spaced(cells, HEADING_HEIGHT).into()
    }

    fn force_row<'a>(
        &self,
        state: &'a State,
        plan: &'a ForcePlan,
        columns: Columns,
    ) -> Element<'a, Message> {
        let Ok(force) = state.force(plan.force) else {
            return space().into();
        };
        let name = row![
            side_mark(state.side_colour(force.side)),
            one_line(text(&plan.title).size(theme::DETAIL_SIZE), Fill)
        ];
        let strength = small(state.strength_of(force).to_string());
        let cells = row![
            name.spacing(6).width(columns.name).align_y(Center),
            one_line(small(&force.player), columns.player),
            columns
                .is_wide
                .then(|| right_aligned(strength, STRENGTH_WIDTH)),
            morale(state, force).width(columns.morale),
            timeline::bars(state, plan, columns.days_per_date, columns.is_wide).width(Fill)
        ];

        let mut body = spaced(cells, ROW_HEIGHT);
        if self.selected == Some(Selected::Force(plan.force)) {
            body = body.style(theme::filled(|palette| palette.selected));
        }
        body.into()
    }
}

/// The EDNA and mood of the force's middle man, when all stand in order of morale. If any units
/// are broken, their number takes the place of the mood.
fn morale<'a>(state: &'a State, force: &'a Force) -> Row<'a, Message> {
    let rules = &state.rules;
    let (broken, mut steady): (Vec<&Unit>, Vec<&Unit>) = state
        .units_of(force)
        .filter(|unit| !unit.profile.takes_no_tests)
        .partition(|unit| unit.condition.is_broken());
    steady.sort_by_key(|unit| rules.effective_edna(&unit.condition));

    let men = |unit: &Unit| u64::from(unit.strength.0);
    let half = steady.iter().map(|unit| men(unit)).sum::<u64>().div_ceil(2);
    let mut counted = 0;
    let middle = steady.into_iter().find(|unit| {
        counted += men(unit);
        counted >= half
    });

    let edna = middle.map(|unit| rules.effective_edna(&unit.condition).to_string());
    let mood = match middle {
        _ if !broken.is_empty() => coloured(small(format!("{} broken", broken.len())), |palette| {
            palette.bad
        }),
        Some(unit) => small(rules.mood_of(&unit.condition)),
        None => small(""),
    };
    row![
        right_aligned(
            bold(edna.unwrap_or_default()).size(theme::DETAIL_SIZE),
            15.0
        ),
        one_line(mood, Fill)
    ]
    .spacing(5)
    .align_y(Center)
}
