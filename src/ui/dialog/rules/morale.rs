//! The forms for the rules of morale and experience.
//!
//! A unit's EDNA is the number that its morale tests must not exceed. It changes as the unit's
//! combat days take it through the stages from green to exhausted.

use std::num::NonZeroU8;
use std::ops::RangeInclusive;
use std::sync::Arc;

use strum::VariantArray;

use super::RulesForm;
use super::table_form;
use crate::rules::experience::{BattleResult, HeavyDefeat, PaceChoice, Stage};
use crate::rules::rulebook::Rulebook;
use crate::text::{NumberError, whole_number};
use crate::ui::form::or_none;
use crate::ui::form::{Fields, Input, Width, optional, text_or_empty};

const MODIFIERS: RangeInclusive<i8> = -9..=9;
/// The most days for which the wounded or the fled can be away: ten years.
const LONGEST_ABSENCE: u16 = 3_660;

/// The form for the optional rules on critical failures.
pub fn options(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "The optional rules",
        rules,
        |rules| &mut rules.options,
        |form| {
            form.heading("On a critical failure", Width::Whole);
            form.tick_box("Militia and rabble drop a row for each point", |options| {
                &mut options.militia_collapse
            });
            form.tick_box("So do green units under fire", |options| {
                &mut options.first_fire_collapse
            });
            form.tick_box("A unit under fire takes a casualty", |options| {
                &mut options.critical_casualty
            });
        },
    )
}

/// The form for when each stage of experience begins and what it does, and for rest and weariness.
pub fn stages(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Stages of experience",
        rules,
        |rules| &mut rules.experience,
        |form| {
            for (index, stage) in Stage::VARIANTS.iter().enumerate() {
                form.within(
                    move |experience| &mut experience.stages[index],
                    |row| {
                        row.fields
                            .grid_row(Some(index))
                            .width(Width::Sixth)
                            .caption(&stage.to_string());
                        row.value("From combat day", |stage_rule| &mut stage_rule.from);
                        row.number("To EDNA", MODIFIERS, |stage_rule| &mut stage_rule.modifier);
                        row.number("Caution", MODIFIERS, |stage_rule| &mut stage_rule.caution);
                        row.tick_box("Raw", |stage_rule| &mut stage_rule.raw)
                            .tick_box("Bolts", |stage_rule| &mut stage_rule.bolts);
                    },
                );
            }
            form.fields.grid_row(None);
            form.heading("Rest and weariness", Width::Third);
            form.value("Rest takes days off down to", |experience| {
                &mut experience.rest_floor
            });
            form.number("Days of rest to rally", 1..=99, |experience| {
                &mut experience.rest_to_rally
            });
            form.value("War-weary from lifetime day", |experience| {
                &mut experience.weary_from
            });
            form.number("War-weary, to attack", MODIFIERS, |experience| {
                &mut experience.weary_modifier
            });
            form.number("The end in sight, to attack", MODIFIERS, |experience| {
                &mut experience.end_in_sight_modifier
            });
            form.heading("Base EDNA", Width::Third);
            form.value("Of an ordinary unit", |experience| {
                &mut experience.ordinary_edna
            });
            form.value("Of militia, at most", |experience| {
                &mut experience.militia_edna
            });
        },
    )
    .with_introduction(
        "Caution is added to tests to fire or leave cover. Raw troops count as first under fire. \
         Those who bolt break on failing a shock test.",
    )
}

/// Adds a field for a number of days, which is at least one.
fn days_input(fields: &mut Fields, label: &str, days: NonZeroU8) -> Input<NonZeroU8> {
    fields.parsed(label, days, "", read_days)
}

fn read_days(text: &str) -> Result<NonZeroU8, NumberError> {
    whole_number(text, 1..=u8::MAX).map(|days| NonZeroU8::new(days).unwrap_or(NonZeroU8::MIN))
}

/// The form for how quickly units gain combat days, and how quickly their markers drift home.
pub fn pace(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "The campaign’s pace",
        rules,
        |rules| &mut rules.pace,
        |form| {
            let presets = PaceChoice::VARIANTS
                .iter()
                .map(|choice| (choice.to_string(), choice.pace()));
            let preset = form
                .fields
                .choice("Pace", or_none("The numbers below", presets), &None);
            form.heading("Combat days", Width::Third);
            form.number("For a day in the line", 0..=99, |pace| {
                &mut pace.line_days.0
            });
            form.number("For a battle", 0..=99, |pace| &mut pace.battle_days.0);
            form.bind(
                |pace| &mut pace.rest_per_day_off,
                |fields, days| days_input(fields, "Days of rest to take one off", days),
            );
            form.width(Width::Half).bind(
                |pace| &mut pace.quiet_per_day_off,
                |fields, days| {
                    let label = "Other quiet days to take one off";
                    fields.parsed(label, text_or_empty(days), "Never", optional(read_days))
                },
            );
            form.number("A draft of this % costs no stage", 0..=50, |pace| {
                &mut pace.small_draft_percent
            });
            form.heading("Drift toward the home square", Width::Quarter);
            form.number("Squares", 0..=99, |pace| &mut pace.drift.squares);
            form.bind(
                |pace| &mut pace.drift.every,
                |fields, days| days_input(fields, "In so many days", days),
            );
            form.number("Squares at rest", 0..=99, |pace| {
                &mut pace.drift_at_rest.squares
            });
            form.bind(
                |pace| &mut pace.drift_at_rest.every,
                |fields, days| days_input(fields, "In so many days of rest", days),
            );
            form.on_read(move |answers, pace| {
                if let Some(preset) = preset.get(answers)? {
                    *pace = preset;
                }
                Ok(())
            });
        },
    )
}

/// The form for what a battle's result does to morale tests and to the casualties.
pub fn aftermath(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "After a battle",
        rules,
        |rules| &mut rules.aftermath,
        |form| {
            for (index, &result) in BattleResult::VARIANTS.iter().enumerate() {
                form.within(
                    move |aftermath| aftermath.rule_mut(result),
                    |row| {
                        row.fields
                            .grid_row(Some(index))
                            .width(Width::Quarter)
                            .caption(&result.to_string());
                        row.number("Added to tests", MODIFIERS, |result_rule| {
                            &mut result_rule.modifier
                        });
                        row.number("% dead", 0..=100, |result_rule| {
                            &mut result_rule.dead_percent
                        });
                        row.number("% captured", 0..=100, |result_rule| {
                            &mut result_rule.captured_percent
                        });
                    },
                );
            }
            form.fields.grid_row(None).width(Width::Third);
            form.number(
                "Days until the wounded return",
                0..=LONGEST_ABSENCE,
                |aftermath| &mut aftermath.wounded_return_in,
            );
            form.number(
                "Days until the fled return",
                0..=LONGEST_ABSENCE,
                |aftermath| &mut aftermath.fled_return_in,
            );
            form.number("% lost for a second test", 1..=100, |aftermath| {
                &mut aftermath.heavy_loss_percent
            });
            form.within(
                |aftermath| &mut aftermath.heavy_defeat,
                |form| {
                    form.heading("A heavy defeat", Width::Quarter);
                    form.number("% of the side lost", 0..=100, |rule| &mut rule.from_percent);
                    form.number("Or % if one-sided", 0..=100, |rule| {
                        &mut rule.one_sided_from_percent
                    });
                    form.number("Days shaken", 0..=u8::MAX, |rule| &mut rule.days);
                    form.number("To EDNA", -9..=0, |rule| &mut rule.modifier);
                    form.fields.note(&format!(
                        "A defeat is one-sided if the beaten lose {} times the victors’ share. \
                         With 0 days, nobody is shaken.",
                        HeavyDefeat::ONE_SIDED
                    ));
                },
            );
        },
    )
    .with_introduction("Casualties who are neither dead nor captured are wounded, and return.")
}
