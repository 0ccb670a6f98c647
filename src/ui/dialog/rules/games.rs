//! The forms for the tables of three small games: the colonial skirmish, personal combat, and the
//! bridge.

use std::ops::RangeInclusive;
use std::sync::Arc;

use strum::VariantArray;

use super::RulesForm;
use super::deck::DeckInputs;
use super::table_form;
use crate::dice::{Dice, Total};
use crate::rules::bridge::{DISTANCES, WIDEST_BLAST};
use crate::rules::colonial::{Kind, Weapon, WeaponRule};
use crate::rules::personal::{BONUS_RANGE, MAX_SHOTS};
use crate::rules::rulebook::Rulebook;
use crate::rules::{CombatModifiers, Team};
use crate::text::whole_number;
use crate::ui::form::BoundFields;
use crate::ui::form::text_or_empty;
use crate::ui::form::{Fields, Input, Width, optional};

/// Adds a field for a dice total at which something happens. Left empty, it never does.
fn total_input(fields: &mut Fields, label: &str, total: Option<Total>) -> Input<Option<Total>> {
    let read = |text: &str| whole_number(text, 1..=200).map(Total);
    fields.parsed(label, text_or_empty(total), "Never", optional(read))
}

/// The form for the colonial skirmish's weapons, troop types, cover and distances.
pub fn weapons(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Colonial weapons and troops",
        rules,
        |rules| &mut rules.colonial,
        |form| {
            for (index, &weapon) in Weapon::VARIANTS.iter().enumerate() {
                form.fields
                    .grid_row(Some(index))
                    .width(Width::Sixth)
                    .caption(&weapon.to_string());
                form.within(
                    move |armoury| armoury.weapon_rule_mut(weapon),
                    weapon_fields,
                );
            }
            for (index, &kind) in Kind::VARIANTS.iter().enumerate() {
                form.fields
                    .grid_row(Some(index))
                    .width(Width::Sixth)
                    .caption(&kind.to_string());
                form.width(Width::FiveTwelfths);
                form.value("Move", move |armoury| {
                    &mut armoury.troop_dice_mut(kind).moves
                });
                form.value("Melee die", move |armoury| {
                    &mut armoury.troop_dice_mut(kind).melee
                });
            }
            form.fields.grid_row(None);

            form.heading("The highest D6 that saves a man", Width::Third);
            form.number("In soft cover", 0..=6, |armoury| &mut armoury.saves.soft);
            form.number("In hard cover", 0..=6, |armoury| &mut armoury.saves.hard);
            form.number("Behind loopholes", 0..=6, |armoury| {
                &mut armoury.saves.loopholed
            });

            form.heading("Inches", Width::Half);
            form.number("To cross a wall", 0..=20, |armoury| {
                &mut armoury.wall_costs.0
            });
            form.number("Defensive fire, less the charge", 0..=99, |armoury| {
                &mut armoury.defensive_range.0
            });

            form.heading(
                "With morale on: inches added to a throw’s reach",
                Width::Sixth,
            );
            form.within(|armoury| &mut armoury.firing, condition_fields);
            form.heading(
                "With morale on: ties won in a round, for each point better",
                Width::Sixth,
            );
            form.within(|armoury| &mut armoury.melee, condition_fields);
        },
    )
}

/// Adds a row of fields for what experience and morale add in a fight.
fn condition_fields(row: &mut BoundFields<CombatModifiers>) {
    const RANGE: RangeInclusive<i8> = -CombatModifiers::LIMIT..=CombatModifiers::LIMIT;

    row.number("Green", RANGE, |table| &mut table.green);
    row.number("Experienced", RANGE, |table| &mut table.experienced);
    row.number("Seasoned", RANGE, |table| &mut table.seasoned);
    row.number("Hardened", RANGE, |table| &mut table.hardened);
    row.number("Exhausted", RANGE, |table| &mut table.exhausted);
    row.number("Shaken", -CombatModifiers::LIMIT..=0, |table| {
        &mut table.morale
    });
}

/// Adds the fields in one weapon's row.
fn weapon_fields(row: &mut BoundFields<WeaponRule>) {
    row.width(Width::Quarter);
    row.value("Throws against the range", |arm| &mut arm.dice);
    row.bind(
        |arm| &mut arm.casualties,
        |fields, dice| {
            fields.parsed(
                "Hits",
                text_or_empty(dice),
                "What it falls short",
                optional(str::parse::<Dice>),
            )
        },
    );

    row.width(Width::Sixth);
    row.bind(
        |arm| &mut arm.jams_up_to,
        |fields, total| total_input(fields, "Jams up to", total),
    );
    row.bind(
        |arm| &mut arm.clears_from,
        |fields, total| total_input(fields, "Clears from", total),
    );
}

/// The form for the colonial deck at this index. An index past the last deck adds a new one.
pub fn deck(rules: &Arc<Rulebook>, index: usize) -> RulesForm {
    table_form(
        "A colonial deck",
        rules,
        |rules| &mut rules.decks,
        |form| {
            let sides = [
                ("First side".to_owned(), Team::First),
                ("Second side".to_owned(), Team::Second),
            ];
            let original = form.original.get(index).cloned().unwrap_or_default();
            let inputs = DeckInputs::new(form.fields, &original, &sides);

            form.on_read(move |answers, decks| {
                let edited = inputs.get(answers)?;
                match decks.get_mut(index) {
                    Some(deck) => *deck = edited,
                    None => decks.push(edited),
                }
                Ok(())
            });
        },
    )
}

/// The form for personal combat: shooting, sword play, and the merit that earns a medal.
pub fn personal(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Personal combat",
        rules,
        |rules| &mut rules.personal,
        |form| {
            form.heading("Shooting", Width::Quarter);
            form.number("Revolver: shots", 0..=MAX_SHOTS, |gallantry| {
                &mut gallantry.revolver.shots
            });
            form.number("Revolver: dice", 1..=6, |gallantry| {
                &mut gallantry.revolver.dice
            });
            form.number("Shotgun: shots", 0..=MAX_SHOTS, |gallantry| {
                &mut gallantry.shotgun.shots
            });
            form.number("Shotgun: dice", 1..=6, |gallantry| {
                &mut gallantry.shotgun.dice
            });
            form.number("A shot wounds from", 1..=7, |gallantry| {
                &mut gallantry.shot_wounds_from
            });
            form.number("A shot kills from", 1..=7, |gallantry| {
                &mut gallantry.shot_kills_from
            });
            form.number("A spear comes up to", 0..=6, |gallantry| {
                &mut gallantry.spear_comes_up_to
            });
            form.number("A spear hits from", 1..=7, |gallantry| {
                &mut gallantry.spear_hits_from
            });
            form.heading("Added to a round", Width::Quarter);
            form.number("With a clubbed gun", BONUS_RANGE, |gallantry| {
                &mut gallantry.club
            });
            form.number("Drawing the sword", BONUS_RANGE, |gallantry| {
                &mut gallantry.drawing
            });
            form.number("Disarmed", BONUS_RANGE, |gallantry| &mut gallantry.disarmed);
            form.width(Width::Whole)
                .tick_box("Only the worst wound counts", |gallantry| {
                    &mut gallantry.worst_wound_only
                });
            form.tick_box("A rescuer has 1 to 3 helpers", |gallantry| {
                &mut gallantry.rescuer_has_helpers
            });
            form.heading("Added to a round in a campaign", Width::Sixth);
            form.within(|gallantry| &mut gallantry.for_condition, condition_fields);
            form.heading("Merit", Width::Sixth);
            form.number("Enemy shot", 0..=20, |gallantry| &mut gallantry.merit.shot);
            form.number("Cut down", 0..=20, |gallantry| {
                &mut gallantry.merit.cut_down
            });
            form.number("Wound taken", 0..=20, |gallantry| {
                &mut gallantry.merit.wound
            });
            form.number("Rescue", 0..=20, |gallantry| &mut gallantry.merit.rescue);
            form.width(Width::Third)
                .number("Seen by a correspondent", 0..=20, |gallantry| {
                    &mut gallantry.merit.correspondent
                });
            form.grid(
                |gallantry| &mut gallantry.awards,
                "Award",
                Width::ThreeQuarters,
                |award| &mut award.name,
                |row| {
                    row.width(Width::Quarter)
                        .number("From this merit", 1..=99, |award| &mut award.from);
                },
            );
        },
    )
}

/// The form for the bridge, in which a man runs under fire to light a charge.
pub fn bridge(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "The bridge",
        rules,
        |rules| &mut rules.bridge,
        |form| {
            form.width(Width::Half)
                .value("The runner’s EDNA", |numbers| &mut numbers.edna);
            form.number("Inches to run", DISTANCES, |numbers| {
                &mut numbers.distance.0
            });
            form.number(
                "Inches to be clear of the blast",
                0..=WIDEST_BLAST,
                |numbers| &mut numbers.clear.0,
            );
            form.number("The charge blows on a D10 from", 1..=10, |numbers| {
                &mut numbers.blows_from.0
            });
        },
    )
}
