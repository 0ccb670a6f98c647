//! The read-only tables that stand beside the rules on the Rules screen.

use iced::widget::{Column, Row, column, container, row, space, text};
use iced::{Center, Fill};
use std::num::NonZeroU8;
use strum::VariantArray;

use crate::rules::experience::{BattleResult, Drift, Stage};
use crate::rules::rulebook::Rulebook;
use crate::text::{counted, signed};
use crate::ui::widget::{heading, labelled_values, muted, right_aligned, stage_badge};

fn name_value_table<'a, Message: 'a, const N: usize>(
    rows: [(&'a str, String); N],
) -> Column<'a, Message> {
    labelled_values(rows.map(|(name, value)| (text(name), text(value))))
}

/// Which of the optional rules are on.
pub fn options<'a, Message: 'a>(rules: &Rulebook) -> Column<'a, Message> {
    let on_or_off = |is_on: bool| if is_on { "On" } else { "Off" }.to_owned();
    name_value_table([
        (
            "Militia and rabble collapse",
            on_or_off(rules.options.militia_collapse),
        ),
        (
            "Green units collapse under fire",
            on_or_off(rules.options.first_fire_collapse),
        ),
        (
            "A critical failure costs a casualty",
            on_or_off(rules.options.critical_casualty),
        ),
    ])
}

/// What a day costs under the rule of wear, before the season and the weather.
pub fn wear<'a, Message: 'a>(rules: &Rulebook) -> Column<'a, Message> {
    let table = rules.operations.wear_table();
    name_value_table([
        ("A day’s march", format!("{}%", table.march)),
        ("If forced", format!("{}% more", table.forced)),
        ("If hungry", format!("{}% more", table.hunger)),
        (
            "Stores carried",
            counted(table.days_of_stores.into(), "day"),
        ),
    ])
}

/// How fast a courier rides, and what may befall him.
pub fn couriers<'a, Message: 'a>(rules: &Rulebook) -> Column<'a, Message> {
    let table = rules.operations.couriers;
    name_value_table([
        ("Time by road", format!("{}% of foot", table.percent[0])),
        ("Lost", format!("2D6 up to {}", table.lost_on_up_to)),
        ("A day late", format!("2D6 up to {}", table.astray_on_up_to)),
        (
            "Taken in passing the enemy",
            format!("D6 up to {}", table.captured_on_up_to),
        ),
    ])
}

/// The career tables that are in use, and when each is thrown on.
pub fn careers<'a, Message: 'a>(rules: &'a Rulebook) -> Column<'a, Message> {
    let Some(set) = &rules.careers else {
        return column![muted("Off")];
    };
    labelled_values(set.tables.iter().map(|table| {
        (
            text(&table.name),
            text(format!(
                "A {}, {}",
                table.thrower,
                table.occasion.in_words()
            )),
        )
    }))
}

pub fn purse<'a, Message: 'a>(rules: &Rulebook) -> Column<'a, Message> {
    let Some(rule) = rules.purse else {
        return column![muted("Off")];
    };
    name_value_table([
        (
            "Weekly, for each victory point held",
            rule.weekly_for_a_point.to_string(),
        ),
        ("For each session played", rule.for_a_session.to_string()),
    ])
}

pub fn league<'a, Message: 'a>(rules: &Rulebook) -> Column<'a, Message> {
    let Some(rule) = rules.league else {
        return column![muted("Off")];
    };
    name_value_table([
        ("Played as", rule.pairing.to_string()),
        ("A win", rule.for_a_win.to_string()),
        ("A draw", rule.for_a_draw.to_string()),
    ])
}

/// How quickly units gain combat days, and how quickly their markers drift home.
pub fn pace<'a, Message: 'a>(rules: &Rulebook) -> Column<'a, Message> {
    let days = |days: u16| counted(days.into(), "combat day");
    let drift = |drift: Drift| {
        format!(
            "{} in {}",
            counted(drift.squares.into(), "square"),
            counted(drift.every.get().into(), "day")
        )
    };
    let every = |period: Option<NonZeroU8>| {
        period.map_or("Never".to_owned(), |days| {
            format!("in {}", counted(days.get().into(), "day"))
        })
    };
    let small_draft = match rules.pace.small_draft_percent {
        0 => "None".to_owned(),
        percent => format!("up to {percent}% of a unit"),
    };
    name_value_table([
        ("A day in the line", days(rules.pace.line_days.0)),
        ("A battle", days(rules.pace.battle_days.0)),
        (
            "Rest takes off a combat day",
            every(Some(rules.pace.rest_per_day_off)),
        ),
        (
            "Quiet days take one off",
            every(rules.pace.quiet_per_day_off),
        ),
        ("A draft that costs no stage", small_draft),
        ("Drift", drift(rules.pace.drift)),
        ("Drift at rest", drift(rules.pace.drift_at_rest)),
    ])
}

/// What each result of a battle does to morale tests and to the casualties.
pub fn aftermath<'a, Message: 'a>(rules: &Rulebook) -> Column<'a, Message> {
    let table = &rules.aftermath;
    let headings = row![space().width(Fill)].extend(
        ["Tests", "Dead", "Captured", "Return"]
            .map(|label| right_aligned(heading(label), 66.0).into()),
    );
    let results = BattleResult::VARIANTS.iter().map(|&result| {
        let rule = table.rule(result);
        let shares = [
            rule.dead_percent,
            rule.captured_percent,
            100_u8
                .saturating_sub(rule.dead_percent)
                .saturating_sub(rule.captured_percent),
        ];
        let figures =
            std::iter::once(signed(rule.modifier)).chain(shares.map(|share| format!("{share}%")));
        row![text(result.to_string()).width(Fill)]
            .extend(figures.map(|words| right_aligned(text(words), 66.0).into()))
            .into()
    });
    let days = |days: u16| counted(days.into(), "day");
    let heavy = table.heavy_defeat;
    let heavy_defeat = (heavy.days > 0).then(|| {
        muted(format!(
            "A beaten side that lost {}%, or {}% in a one-sided fight, is shaken for {}. It tests \
             as green troops at best, and at {}.",
            heavy.from_percent,
            heavy.one_sided_from_percent,
            days(heavy.days.into()),
            signed(heavy.modifier)
        ))
    });
    let words = format!(
        "The wounded return in {}, the fled in {}. Losing {}% costs a second test.",
        days(table.wounded_return_in),
        days(table.fled_return_in),
        table.heavy_loss_percent
    );
    column![headings]
        .extend(results)
        .push(muted(words))
        .push(heavy_defeat)
        .spacing(7)
}

/// The combat days and the modifiers of each stage of experience, and what rest does.
pub fn stages<'a, Message: 'a>(rules: &Rulebook) -> Column<'a, Message> {
    let experience = &rules.experience;
    let lines = Stage::VARIANTS.iter().map(|&stage| {
        let rule = experience.rule(stage);
        let days = experience
            .next(stage)
            .map_or(format!("{} on", rule.from), |(_, next)| {
                format!("{}–{}", rule.from, next.0.saturating_sub(1))
            });
        let remarks = [
            (rule.caution != 0).then(|| format!("{} to fire or leave cover", signed(rule.caution))),
            rule.bolts.then(|| "breaks on a failed shock".to_owned()),
        ];
        let cells = row![
            container(stage_badge(stage)).width(92),
            right_aligned(text(days), 50.0),
            right_aligned(text(signed(rule.modifier)), 44.0),
            muted(remarks.into_iter().flatten().collect::<Vec<_>>().join("; "))
        ];
        cells.spacing(10).align_y(Center).into()
    });
    let headings: Row<_> = row![
        space().width(92),
        right_aligned(heading("Days"), 50.0),
        right_aligned(heading("EDNA"), 44.0)
    ];
    let rest = format!(
        "{} of rest take off a combat day, down to {}. From {} lifetime days a unit is \
         war-weary: {} to attack.",
        counted(rules.pace.rest_per_day_off.get().into(), "day"),
        experience.rest_floor,
        experience.weary_from,
        signed(experience.weary_modifier)
    );
    column![headings.spacing(10)]
        .extend(lines)
        .push(muted(rest))
        .spacing(10)
}
