//! The forms for the tables of DBM, the rules for ancient and medieval battles. Distances in them
//! are in paces.

use std::ops::RangeInclusive;
use std::sync::Arc;

use strum::VariantArray;

use super::RulesForm;
use super::switches::ChangeSwitches;
use super::table_form;
use crate::rules::dbm::{Going, OutcomeRow, Refinement, Spirit, Tables, TroopSet};
use crate::rules::rulebook::Rulebook;
use crate::text::capitalised;
use crate::ui::form::{BoundFields, Width};
use crate::ui::form::{Fields, Input};

/// The range of anything that is added to a combat die.
const FACTORS: RangeInclusive<i8> = -9..=9;
const FACES: RangeInclusive<u8> = 1..=6;
const PACES: RangeInclusive<u16> = 0..=Tables::LONGEST_MOVE;
const HOW_ROWS_READ: &str = "The first row that fits counts. Write troops as Wb, Irr Kn(S/O), \
    mounted, foot or any; empty them to remove a row.";

/// Makes a form for some of DBM's tables, with advice on how their rows are read.
fn dbm_form(
    title: &str,
    rules: &Arc<Rulebook>,
    add_fields: impl FnOnce(&mut BoundFields<Tables>),
) -> RulesForm {
    table_form(title, rules, |rules| &mut rules.dbm.tables, add_fields)
        .with_introduction(HOW_ROWS_READ)
}

/// The form for switching John Murphy's ten changes to DBM on and off.
pub fn changes(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "The changes to DBM",
        rules,
        |rules| &mut rules.dbm,
        |form| {
            let switches = ChangeSwitches::new(form.fields, form.original.clone());
            form.on_read(move |answers, dbm| {
                *dbm = switches.get(answers)?;
                Ok(())
            });
        },
    )
}

/// The form for each troop type's combat factors, moves and base depth.
pub fn factors(rules: &Arc<Rulebook>) -> RulesForm {
    dbm_form("DBM factors and moves", rules, |form| {
        form.grid(
            |tables| &mut tables.types,
            "Troops",
            Width::Quarter,
            |row| &mut row.troops,
            |row| {
                row.width(Width::Twelfth)
                    .number("v foot", FACTORS, |type_row| &mut type_row.factors[0]);
                row.width(Width::Sixth)
                    .number("v mounted", FACTORS, |type_row| &mut type_row.factors[1]);
                for &going in Going::VARIANTS {
                    row.width(Width::Twelfth)
                        .number(&going.to_string(), PACES, move |type_row| {
                            &mut type_row.moves[going as usize]
                        });
                }
                row.width(Width::Sixth)
                    .number("Depth in paces", Tables::DEPTHS, |type_row| {
                        &mut type_row.depth
                    });
            },
        );
    })
}

/// The form for the combat modifiers, the distances, and the shooting ranges.
pub fn modifiers(rules: &Arc<Rulebook>) -> RulesForm {
    dbm_form("DBM modifiers and distances", rules, |form| {
        form.heading("Added in combat", Width::Quarter).within(
            |tables| &mut tables.modifiers,
            |part| {
                part.number("General", FACTORS, |modifiers| &mut modifiers.general)
                    .number("Uphill", FACTORS, |modifiers| &mut modifiers.uphill);
                part.number("Each overlap or flank", FACTORS, |modifiers| {
                    &mut modifiers.overlap
                });
                part.number("Bad going", FACTORS, |modifiers| &mut modifiers.bad_going);
                part.number("Demoralised", FACTORS, |modifiers| {
                    &mut modifiers.demoralised
                });
                part.number("Skirmishing", FACTORS, |modifiers| {
                    &mut modifiers.skirmishing
                });
                part.number("Artillery’s shooting factor", FACTORS, |modifiers| {
                    &mut modifiers.artillery_shooting
                });
            },
        );
        form.heading("Paces", Width::Third).within(
            |tables| &mut tables.distances,
            |part| {
                part.number("Added to a fast move", PACES, |distances| {
                    &mut distances.fast
                });
                part.number("No marching this near the enemy", PACES, |distances| {
                    &mut distances.march
                });
                part.number("Command range", 0..=9_999, |distances| {
                    &mut distances.command
                });
                part.number("Command range, out of sight", 0..=9_999, |distances| {
                    &mut distances.command_unseen
                });
                part.number("Least move to break off", PACES, |distances| {
                    &mut distances.breaking_off
                });
                part.number("Harassing fire", PACES, |distances| {
                    &mut distances.harassing
                });
                part.number("Lure of baggage and routers", PACES, |distances| {
                    &mut distances.temptation
                });
                part.number("Flight through friends", PACES, |distances| {
                    &mut distances.flight_through
                });
            },
        );
        form.heading("Kinds of troops", Width::Whole);
        form.value("Impetuous", |tables| &mut tables.impetuous)
            .value("In close order", |tables| &mut tables.close_order);
        form.grid(
            |tables| &mut tables.ranges,
            "Shooters",
            Width::ThreeQuarters,
            |row| &mut row.troops,
            |row| {
                row.width(Width::Quarter)
                    .number("Range in paces", PACES, |range_row| &mut range_row.paces);
            },
        );
    })
}

/// The form for the finer rules that can be left out, for dismounting, and for the grade (X).
pub fn refinements(rules: &Arc<Rulebook>) -> RulesForm {
    dbm_form("DBM’s finer rules", rules, |form| {
        form.width(Width::Whole);
        for &refinement in Refinement::VARIANTS {
            let is_played = form.original.refinements.contains(&refinement);
            let is_ticked = form.fields.tick_box(&refinement.to_string(), is_played);
            form.on_read(move |answers, tables| {
                tables.refinements.remove(&refinement);
                tables
                    .refinements
                    .extend(is_ticked.get(answers)?.then_some(refinement));
                Ok(())
            });
        }
        form.value("May dismount, to fight as blades", |tables| {
            &mut tables.dismounting
        });

        // Tables without these rows get them with the newer tables.
        if !form.original.exceptions.is_empty() {
            form.grid(
                |tables| &mut tables.exceptions,
                "Troops graded (X)",
                Width::FiveTwelfths,
                |row| &mut row.troops,
                |row| {
                    row.width(Width::Third)
                        .value("Against", |exception| &mut exception.against);
                    row.width(Width::Quarter)
                        .variant("Count as", |exception| &mut exception.counts_as);
                },
            );
        }
    })
}

/// The form for what a campaign's experience and morale add to a combat die.
pub fn spirit(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Experience and morale in DBM",
        rules,
        |rules| &mut rules.dbm.tables,
        |form| {
            for (index, &spirit) in Spirit::VARIANTS.iter().enumerate() {
                form.fields.grid_row(Some(index)).width(Width::Quarter);
                form.fields.caption(&capitalised(&spirit.to_string()));
                form.within(
                    move |tables| tables.spirit_row_mut(spirit),
                    |row| {
                        row.number("On a throw from", FACES, |row| &mut row.lowest);
                        row.number("To", FACES, |row| &mut row.highest);
                        row.number("Add", FACTORS, |row| &mut row.modifier);
                    },
                );
            }
            form.fields.grid_row(None);
        },
    )
    .with_introduction(
        "Each changes some throws of the troops’ own combat die. A change to \
         every throw would decide almost any battle.",
    )
}

/// The form for which troops fight better with which ranks behind them.
pub fn support(rules: &Arc<Rulebook>) -> RulesForm {
    dbm_form("DBM rear support", rules, |form| {
        form.grid(
            |tables| &mut tables.support,
            "In front",
            Width::Sixth,
            |row| &mut row.front,
            |row| {
                row.value("Behind", |support_row| &mut support_row.behind);
                row.width(Width::Third).bind(
                    |support_row| &mut support_row.against,
                    |fields, enemies| troop_sets_input(fields, &enemies),
                );
                row.width(Width::Twelfth)
                    .tick_box("Graded", |support_row| &mut support_row.same_grade);
                row.tick_box("Bows", |support_row| &mut support_row.needs_bows)
                    .tick_box("Double", |support_row| &mut support_row.double_based)
                    .tick_box("Dies", |support_row| &mut support_row.dies);
            },
        );
    })
    .with_introduction(format!(
        "{HOW_ROWS_READ} Graded ranks must be of one grade, Bows must be bow-armed, a Double \
         must be the rear of a double base, and a second rank that Dies is lost with the first."
    ))
}

/// Adds a field for the enemies that each rear rank helps against, with semicolons between ranks.
fn troop_sets_input(fields: &mut Fields, enemies: &[TroopSet]) -> Input<Vec<TroopSet>> {
    let texts: Vec<String> = enemies.iter().map(ToString::to_string).collect();
    let label = "+1 against; 3rd rank; 4th rank";
    fields.parsed(label, texts.join("; "), "", |text| {
        text.split(';').map(str::parse::<TroopSet>).collect()
    })
}

/// Makes the form for one of the two tables that say what happens to the loser of a combat.
fn outcomes(
    title: &str,
    rules: &Arc<Rulebook>,
    rows: fn(&mut Tables) -> &mut Vec<OutcomeRow>,
) -> RulesForm {
    dbm_form(title, rules, |form| {
        form.grid(
            rows,
            "Loser",
            Width::Quarter,
            |row| &mut row.loser,
            |row| {
                row.value("Beaten by", |outcome_row| &mut outcome_row.by)
                    .variant("When", |outcome_row| &mut outcome_row.when)
                    .variant("It", |outcome_row| &mut outcome_row.fate);
            },
        );
    })
}

/// The form for what happens to an element that scores less than its enemy, but more than half.
pub fn beaten(rules: &Arc<Rulebook>) -> RulesForm {
    outcomes("DBM: the beaten recoil, unless", rules, |tables| {
        &mut tables.beaten
    })
}

/// The form for what happens to an element that scores half of its enemy's total, or less.
pub fn doubled(rules: &Arc<Rulebook>) -> RulesForm {
    outcomes("DBM: the doubled are destroyed, unless", rules, |tables| {
        &mut tables.doubled
    })
}
