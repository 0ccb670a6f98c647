//! A unit's morale at a glance, as the roster and the lists for choosing who fights show it: its
//! stage of experience, its EDNA with a word for its mood, and its recent trend.

use iced::widget::{Row, container, row};
use iced::{Center, Element, Fill};

use super::mark::{sparkline, stage_badge};
use super::text_style::{bold, coloured, muted, one_line, right_aligned};
use crate::campaign::{Campaign, Date, Member, State};
use crate::rules::experience::Condition;
use crate::rules::rulebook::Rulebook;

const TREND_DAYS: i32 = 60;
const STAGE_WIDTH: f32 = 88.0;
const MOOD_WIDTH: f32 = 84.0;

/// The effective EDNA and a word for the mood, or else that the unit is broken.
pub fn edna_and_mood<'a, Message: 'a>(
    rules: &'a Rulebook,
    condition: &Condition,
) -> Element<'a, Message> {
    if condition.is_broken() {
        return coloured(bold("Broken"), |palette| palette.bad).into();
    }
    let mood = if condition.pinned {
        "Pinned"
    } else {
        rules.mood_of(condition)
    };
    let edna = bold(rules.effective_edna(condition).to_string());
    row![right_aligned(edna, 17.0), one_line(muted(mood), Fill)]
        .spacing(5)
        .into()
}

/// A tiny chart of a member's EDNA over the weeks up to a date.
pub fn trend<'a, Message: 'a>(
    campaign: &Campaign,
    member: Member,
    until: Date,
) -> Element<'a, Message> {
    let mut days = campaign.daily_history(member, until.plus(-TREND_DAYS));
    days.retain(|day| day.date <= until);
    sparkline(&days)
}

/// A member's stage, EDNA and mood. `None` for one that has no morale.
pub fn stage_and_mood<'a, Message: 'a>(
    state: &'a State,
    member: Member,
) -> Option<Row<'a, Message>> {
    let condition = state
        .condition(member)
        .filter(|_| !state.takes_no_tests(member))?;
    let cells = row![
        container(stage_badge(state.rules.stage(condition))).width(STAGE_WIDTH),
        container(edna_and_mood(&state.rules, condition)).width(MOOD_WIDTH),
    ];
    Some(cells.spacing(8).align_y(Center))
}

/// The same in a `state`, with the trend up to then from its `campaign`.
pub fn morale_at_a_glance<'a, Message: 'a>(
    campaign: &Campaign,
    state: &'a State,
    member: Member,
) -> Option<Element<'a, Message>> {
    Some(
        stage_and_mood(state, member)?
            .push(trend(campaign, member, state.date))
            .into(),
    )
}
