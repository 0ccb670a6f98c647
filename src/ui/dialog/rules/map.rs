//! The forms for the rules of the campaign map: how fast forces march, how raids are set up,
//! which commanders delay, sight, sieges, pursuit, wear and couriers.

use std::sync::Arc;

use strum::VariantArray;

use super::RulesForm;
use super::table_form;
use crate::rules::operations::{Going, MapRules};
use crate::rules::rulebook::Rulebook;
use crate::rules::wear::Season;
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
                Width::Quarter,
                |gait| &mut gait.name,
                |row| {
                    row.width(Width::Quarter).bind(
                        |gait| &mut gait.words,
                        |fields, words| fields.list("Words that suggest it", &words, "All others"),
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

/// A campaign that lacks these tables is offered the usual ones.
pub fn sight_and_sieges(rules: &Arc<Rulebook>) -> RulesForm {
    let usual = MapRules::default();
    table_form(
        "Sight, sieges and pursuit",
        rules,
        |rules| &mut rules.operations,
        |form| {
            if let Some(sight) = usual.sight {
                form.heading("How far a force sees, as a march on foot", Width::Quarter);
                form.within(
                    move |operations| operations.sight.get_or_insert(sight),
                    |form| {
                        form.value("On foot", |sight| &mut sight.on_foot);
                        form.value("With any mounted", |sight| &mut sight.mounted);
                        form.value("More if scouting", |sight| &mut sight.scouting);
                        form.number("Wrong on a D6 up to", 0..=6, |sight| {
                            &mut sight.wrong_on_up_to
                        });
                    },
                );
            }

            if let Some(siege) = usual.siege {
                form.heading("A fortified place", Width::Quarter);
                form.within(
                    move |operations| operations.siege.get_or_insert(siege),
                    |form| {
                        form.number("Days to starve it", 1..=999, |siege| {
                            &mut siege.days_to_starve
                        });
                        form.number("Stormed on a D6 from", 1..=12, |siege| &mut siege.storm_on);
                        form.value("Days for each +1", |siege| &mut siege.days_for_a_breach);
                        form.number("A storm costs, in %", 0..=50, |siege| {
                            &mut siege.storm_loss_percent
                        });
                    },
                );
            }

            if let Some(pursuit) = usual.pursuit {
                form.heading("Prisoners taken in a pursuit, in %", Width::Half);
                form.within(
                    move |operations| operations.pursuit.get_or_insert(pursuit),
                    |form| {
                        form.number("With more horse than the beaten", 0..=50, |pursuit| {
                            &mut pursuit.with_more_horse_percent
                        });
                        form.number("Otherwise", 0..=50, |pursuit| {
                            &mut pursuit.otherwise_percent
                        });
                    },
                );
            }
        },
    )
}

pub fn wear(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Wear",
        rules,
        |rules| rules.operations.wear.get_or_insert_default(),
        |form| {
            form.width(Width::Whole)
                .tick_box("Forces suffer wear", |wear| &mut wear.is_on);

            form.heading("The men lost in a day, in %", Width::Third);
            form.value("On the march", |wear| &mut wear.march);
            form.value("More if forced", |wear| &mut wear.forced);
            form.value("More if hungry", |wear| &mut wear.hunger);
            form.value("More in foul weather", |wear| &mut wear.foul_weather);
            form.value("At most", |wear| &mut wear.most);

            form.heading("More in each season, in %", Width::Quarter);
            for &season in Season::VARIANTS {
                form.value(&season.to_string(), move |wear| {
                    &mut wear.seasons[season as usize].extra
                });
            }
            form.heading("The weather is foul on a D6 up to", Width::Quarter);
            for &season in Season::VARIANTS {
                form.number(
                    &format!("In {}", season.to_string().to_lowercase()),
                    0..=6,
                    move |wear| &mut wear.seasons[season as usize].foul_on_up_to,
                );
            }

            form.heading("Stragglers and supplies", Width::Half);
            form.number("Of those lost, the % who only straggle", 0..=100, |wear| {
                &mut wear.straggler_percent
            });
            form.number("The % of them back for a day’s rest", 1..=100, |wear| {
                &mut wear.rejoin_percent
            });
            form.number("Days of stores carried", 0..=250, |wear| {
                &mut wear.days_of_stores
            });
            form.number(
                "Days’ march from a base that supplies reach",
                1..=999,
                |wear| &mut wear.supply_reach_days,
            );
        },
    )
}

pub fn couriers(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Couriers",
        rules,
        |rules| &mut rules.operations.couriers,
        |form| {
            form.width(Width::Whole)
                .tick_box("News goes by courier", |couriers| &mut couriers.is_on);

            form.heading("A rider’s time, as a % of the time on foot", Width::Quarter);
            for going in Going::BY_LAND {
                form.number(&going.to_string(), 10..=1_000, move |couriers| {
                    &mut couriers.percent[going as usize]
                });
            }
            form.value("He rides by night for", |couriers| &mut couriers.by_night);

            form.heading("As he sets out, on 2D6 up to", Width::Half);
            form.number("He is lost", 0..=12, |couriers| &mut couriers.lost_on_up_to);
            form.number("He loses a day", 0..=12, |couriers| {
                &mut couriers.astray_on_up_to
            });

            form.heading("He is captured on a D6 up to", Width::Half);
            form.number("In passing the enemy", 0..=6, |couriers| {
                &mut couriers.captured_on_up_to
            });
            form.number("In passing a screen or an ambush", 0..=6, |couriers| {
                &mut couriers.captured_by_a_screen_on_up_to
            });
        },
    )
}
