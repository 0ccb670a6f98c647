//! Draws the roster table: its headings, and the cells of each row.

use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::{Row, button, column, container, responsive, row, scrollable, space, text};
use iced::{Center, Element, Fill, Length};

use super::columns::Column;
use super::{Message, RosterScreen};
use crate::campaign::roster::{Count, Headcount, Unit};
use crate::campaign::{Campaign, Member, Node, State};
use crate::rules::experience::Condition;
use crate::text::counted;
use crate::ui::outline::{self, INDENT};
use crate::ui::screen::ScreenContext;
use crate::ui::theme;
use crate::ui::widget::morale::{edna_and_mood, trend};
use crate::ui::widget::{
    List, STRENGTH_BAR_WIDTH, badge, bold, card, empty_state, heading, list_row, muted, one_line,
    right_aligned, secondary_button, shortened_to_fit, small, stage_badge, strength_bar,
};

const COLUMN_GAP: f32 = 8.0;
/// The space that keeps the days, which are set to the right, clear of the duty beside them.
const DAYS_MARGIN: f32 = 6.0;

/// The columns that there is room for, at the window's present width.
struct ColumnLayout {
    columns: Vec<Column>,
    /// Whether there is room for a bar beside each strength.
    has_bars: bool,
    table_width: f32,
}

/// In a table of more pixels than this, the user's own columns are given twice the room.
const WIDE_TABLE: f32 = 1_300.0;

impl ColumnLayout {
    /// Drops columns that the user has not asked for, and then the strength bars, until the rest
    /// fit. If they still do not, the table scrolls sideways.
    fn new(context: ScreenContext, room: f32) -> Self {
        let state = context.campaign.state();
        let optional =
            Column::optional(state).filter(|column| column.is_shown(state, context.columns));
        let mut layout = Self {
            columns: std::iter::once(Column::Name).chain(optional).collect(),
            has_bars: true,
            table_width: room,
        };
        for spare in [Column::Trend, Column::Days, Column::Pace, Column::Duty] {
            if layout.needed_width() > room && !context.columns.contains_key(spare.heading(state)) {
                layout.columns.retain(|column| *column != spare);
            }
        }
        Self {
            has_bars: layout.needed_width() <= room,
            ..layout
        }
    }

    fn width(&self, column: Column) -> f32 {
        if column == Column::Strength && !self.has_bars {
            column.width() - STRENGTH_BAR_WIDTH
        } else if matches!(column, Column::Own(_)) && self.table_width > WIDE_TABLE {
            2.0 * column.width()
        } else {
            column.width()
        }
    }

    fn needed_width(&self) -> f32 {
        self.columns
            .iter()
            .map(|&column| self.width(column) + COLUMN_GAP)
            .sum::<f32>()
            + 16.0
    }

    fn name_width(&self) -> f32 {
        Column::Name.width() + (self.table_width - self.needed_width()).max(0.0)
    }

    fn length(&self, column: Column) -> Length {
        if column == Column::Name {
            Fill
        } else {
            self.width(column).into()
        }
    }
}

impl RosterScreen {
    pub(super) fn table<'a>(&'a self, context: ScreenContext<'a>) -> Element<'a, Message> {
        if self.rows.is_empty() {
            let actions = row![secondary_button("Show everything", Message::ShowEverything)];
            return card(empty_state(
                "Nothing fits",
                "No unit or character fits the search and the filters.",
                actions,
            ))
            .into();
        }
        let state = context.campaign.state();
        let table = responsive(move |room| {
            let layout = ColumnLayout::new(context, room.width);
            let needed = layout.needed_width();
            let headings = self.headings(state, &layout);
            let rows = List::new(&self.scroll, self.rows.len(), move |index| {
                self.row(context.campaign, &layout, self.rows[index])
            });
            let table = column![headings, rows.on_click(Message::Click)]
                .width(needed.max(room.width))
                .height(room.height);
            scrollable(table)
                .direction(Direction::Horizontal(
                    Scrollbar::new().width(6).scroller_width(6).margin(3),
                ))
                .style(theme::scroll)
                .into()
        });
        card(table).into()
    }

    fn headings<'a>(&self, state: &'a State, layout: &ColumnLayout) -> Element<'a, Message> {
        let cells = layout.columns.iter().map(|&column| {
            let arrow = self
                .listing
                .sort
                .filter(|sort| sort.column == column)
                .map_or("", |sort| if sort.descending { " ↓" } else { " ↑" });
            let words = heading(format!("{}{arrow}", column.heading(state)));
            let label = if column == Column::Days {
                right_aligned(words, column.width() - DAYS_MARGIN)
            } else {
                one_line(words, Fill)
            };
            button(label)
                .padding([4, 0])
                .width(layout.length(column))
                .style(theme::link)
                .on_press(Message::Sort(column))
                .into()
        });
        list_row(Row::with_children(cells)).into()
    }

    fn row<'a>(
        &self,
        campaign: &'a Campaign,
        layout: &ColumnLayout,
        row: outline::Row,
    ) -> Element<'a, Message> {
        // A character has no kind or strength, so that room goes to what is often a long name and
        // title.
        let is_given_to_name =
            |column: &&Column| matches!(row.node, Node::Character(_)) && column.is_only_for_units();
        let extra_name_width: f32 = layout
            .columns
            .iter()
            .filter(is_given_to_name)
            .map(|&column| layout.width(column) + COLUMN_GAP)
            .sum();
        let cells = layout
            .columns
            .iter()
            .filter(|column| !is_given_to_name(column))
            .map(|&column| {
                let cell = match (column, row.node.member()) {
                    (Column::Name, _) => Some(self.name_cell(
                        campaign.state(),
                        layout.name_width() + extra_name_width,
                        row,
                    )),
                    (Column::Strength, None) => Some(strength_cell(
                        row.totals.strength,
                        row.totals.establishment,
                        layout,
                    )),
                    (Column::Strength, Some(Member::Unit(id))) => campaign
                        .state()
                        .units
                        .get(id)
                        .map(|unit| unit_strength(unit, layout)),
                    (Column::Stage, None) => Some(small(counted(row.totals.units, "unit")).into()),
                    (_, None) => None,
                    (_, Some(member)) => member_cell(campaign, column, member),
                };
                container(cell)
                    .width(layout.length(column))
                    .clip(true)
                    .into()
            });
        list_row(Row::with_children(cells))
            .selected(self.selection.contains(row.node))
            .heading(row.node.is_group())
            .into()
    }

    /// A row's name, indented by its depth. A side or formation has an arrow that folds it, and a
    /// character has a star.
    fn name_cell<'a>(
        &self,
        state: &'a State,
        width: f32,
        outline::Row { node, depth, .. }: outline::Row,
    ) -> Element<'a, Message> {
        let indent = f32::from(depth) * INDENT;
        let name = shortened_to_fit(
            &state.name(node),
            width - indent - if node.unit().is_some() { 0.0 } else { 14.0 },
        );
        let indent = space().width(indent);
        if node.is_group() {
            let arrow = text(
                if self.listing.folded.contains(&node) && self.listing.search.trim().is_empty() {
                    "►"
                } else {
                    "▼"
                },
            )
            .size(8);
            let fold = button(arrow)
                .padding([6, 4])
                .style(theme::link)
                .on_press(Message::Fold(node));
            return row![indent, fold, one_line(bold(name), Fill)]
                .spacing(1)
                .align_y(Center)
                .into();
        }
        let star = matches!(node, Node::Character(_)).then(|| small("★ ").size(9));
        let parent_name = state
            .parent(node)
            .filter(|_| !self.listing.is_nested())
            .map(|parent| one_line(small(state.name(parent)).size(10), Fill));
        row![
            indent,
            star,
            column![one_line(text(name).line_height(1.15), Fill), parent_name]
        ]
        .align_y(Center)
        .into()
    }
}

fn strength_cell<'a>(
    strength: Headcount,
    establishment: Headcount,
    layout: &ColumnLayout,
) -> Element<'a, Message> {
    if strength.is_zero() && establishment.is_zero() {
        return space().into();
    }
    // Past five figures there is no room for both numbers.
    let full =
        (establishment.0 < 10_000).then(|| one_line(muted(format!(" / {establishment}")), Fill));
    let width = if full.is_some() { 44.0 } else { 70.0 };
    let bar = layout
        .has_bars
        .then(|| strength_bar(strength, establishment));
    row![bar, right_aligned(text(strength.to_string()), width), full]
        .align_y(Center)
        .into()
}

fn unit_strength<'a>(unit: &Unit, layout: &ColumnLayout) -> Element<'a, Message> {
    if unit.strength.is_zero() && unit.establishment.is_zero() {
        return one_line(muted(Count::write_all(&unit.counts)), Fill).into();
    }
    strength_cell(unit.strength.into(), unit.establishment.into(), layout)
}

/// Why a unit or character is out of the campaign, if it is.
pub fn reason_not_serving(state: &State, member: Member) -> Option<String> {
    match member {
        _ if state.is_serving(member) => None,
        _ if !state.is_on_roster(member.into()) => Some("Disbanded".to_owned()),
        Member::Unit(id) => state.units.get(id).map(|unit| {
            if unit.away.is_empty() {
                "Destroyed"
            } else {
                "Men to return"
            }
            .to_owned()
        }),
        Member::Character(id) => state
            .characters
            .get(id)
            .map(|character| character.fate.to_string()),
    }
}

fn member_cell<'a>(
    campaign: &'a Campaign,
    column: Column,
    member: Member,
) -> Option<Element<'a, Message>> {
    let state = campaign.state();
    let condition = state.condition(member)?;
    Some(match column {
        Column::Stage if state.takes_no_tests(member) && state.is_serving(member) => return None,
        Column::Stage => status_badge(state, member, condition),
        Column::Days => right_aligned(
            text(condition.days.to_string()),
            column.width() - DAYS_MARGIN,
        )
        .into(),
        Column::Duty | Column::Edna if !state.is_serving(member) => return None,
        Column::Duty => one_line(text(condition.duty.to_string()), Fill).into(),
        Column::Edna if state.takes_no_tests(member) => one_line(muted("No tests"), Fill).into(),
        Column::Edna => edna_and_mood(&state.rules, condition),
        Column::Trend => trend(campaign, member, state.date),
        _ => one_line(text(column.text(state, member)?), Fill).into(),
    })
}

/// A badge with a unit's or character's stage of experience, or else with why it is not serving.
pub fn status_badge<'a>(state: &State, who: Member, condition: &Condition) -> Element<'a, Message> {
    reason_not_serving(state, who).map_or_else(
        || stage_badge(state.rules.stage(condition)),
        |reason| badge(reason, |palette| palette.sidebar_chosen),
    )
}
