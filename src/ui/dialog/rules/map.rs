//! The forms for the rules of the campaign map: how fast forces march, how raids are set up, and
//! which commanders delay.

use std::sync::Arc;

use super::RulesForm;
use super::table_form;
use crate::rules::operations::Going;
use crate::rules::rulebook::Rulebook;
use crate::ui::form::Width;

pub fn marching(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Marching and readiness",
        rules,
        |rules| &mut rules.operations,
        |form| {
            form.heading(
                "Time on the march, as a % of a route’s length",
                Width::Whole,
            );
            form.grid(
                |operations| &mut operations.gaits,
                "Pace",
                Width::Sixth,
                |gait| &mut gait.name,
                |row| {
                    row.width(Width::Third).bind(
                        |gait| &mut gait.words,
                        |fields, words| {
                            fields.list(
                                "Words that suggest it for a new unit",
                                &words,
                                "All others",
                            )
                        },
                    );
                    for going in Going::BY_LAND {
                        row.width(Width::Sixth).number(
                            &going.to_string(),
                            10..=1_000,
                            move |gait| &mut gait.percent.0[going as usize],
                        );
                    }
                },
            );
            form.heading("Readiness", Width::Third);
            form.number("Days on alert until nervous", 1..=30, |operations| {
                &mut operations.readiness.nervous_after
            });
            form.number("Nervous, to every test", -9..=0, |operations| {
                &mut operations.readiness.nervous
            });
            form.number("Ambushed when stood down", -9..=0, |operations| {
                &mut operations.readiness.surprised
            });
            if let Some(raid) = form.original.raid {
                form.heading("Raids", Width::Half);
                form.within(
                    move |operations| operations.raid.get_or_insert(raid),
                    |form| {
                        form.value("A raider’s highest EDNA", |raid| &mut raid.highest_edna);
                        form.number("The run to a guarded route, in %", 100..=500, |raid| {
                            &mut raid.guarded_percent
                        });
                    },
                );
            }
        },
    )
}

pub fn delays(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Commanders who delay",
        rules,
        |rules| &mut rules.operations,
        |form| {
            form.grid(
                |operations| &mut operations.delays,
                "Personality",
                Width::Half,
                |delay| &mut delay.personality,
                |row| {
                    row.width(Width::Quarter)
                        .number("Waits on a D6 up to", 0..=6, |delay| &mut delay.on_up_to);
                    row.number("For so many days", 1..=30, |delay| &mut delay.days);
                },
            );
        },
    )
    .with_introduction(
        "A force’s commander throws when he takes up an order to march. Empty a name to remove \
         its row.",
    )
}
