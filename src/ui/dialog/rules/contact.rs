//! The form for the table that settles a contact (a meeting of hostile forces) when nobody plays
//! it. Its fields depend on which kind of table the campaign has.

use std::sync::Arc;

use strum::VariantArray;

use super::{RulesForm, table_form};
use crate::rules::contact::{Country, Resolution, ThrowTable, WeightTable};
use crate::rules::operations::MapRules;
use crate::rules::rulebook::Rulebook;
use crate::ui::form::{BoundFields, Width};

pub fn resolution(rules: &Arc<Rulebook>) -> RulesForm {
    table_form(
        "Resolving a contact",
        rules,
        |rules| &mut rules.operations,
        |form| {
            match form.original.resolution.clone() {
                Resolution::ByThrow(table) => bind(form, table, throw_fields, Resolution::ByThrow),
                Resolution::ByWeight(table) => {
                    bind(form, table, weight_fields, Resolution::ByWeight)
                }
            }
            form.width(Width::Half).number(
                "Victory points for winning a contact",
                0..=99,
                |operations| &mut operations.victory_points,
            );
        },
    )
}

/// Adds the fields of one kind of table, whose answers become the campaign's table.
fn bind<Table: Clone + 'static>(
    form: &mut BoundFields<MapRules>,
    table: Table,
    add_fields: fn(&mut BoundFields<Table>),
    as_resolution: fn(Table) -> Resolution,
) {
    let read_table = BoundFields::build(form.fields, table, add_fields);
    form.on_read(move |answers, operations| {
        operations.resolution = as_resolution(read_table(answers)?);
        Ok(())
    });
}

fn throw_fields(form: &mut BoundFields<ThrowTable>) {
    form.heading("The throw", Width::Third);
    form.value("Each side throws", |table| &mut table.dice);
    form.number("For each EDNA better", 0..=9, |table| &mut table.per_edna);
    form.number("For an ambush", 0..=20, |table| &mut table.ambush);
    form.number("For a commander", 0..=9, |table| {
        &mut table.commander.present
    });
    form.number("For each of his PIPs", 0..=9, |table| {
        &mut table.commander.per_pip
    });
    form.number("Points of his EDNA to add 1", 0..=9, |table| {
        &mut table.commander.edna_step
    });

    form.heading("For defending", Width::Quarter);
    for &country in Country::VARIANTS {
        form.number(&country.to_string(), -20..=20, move |table| {
            &mut table.ground[country as usize]
        });
    }

    form.heading("For numbers", Width::Third);
    form.grid(
        |table| &mut table.odds,
        "From this % of the enemy",
        Width::Third,
        |step| &mut step.from,
        |row| {
            row.number("Attacking", 0..=99, |step| &mut step.attacking);
            row.number("Defending", 0..=99, |step| &mut step.defending);
        },
    );

    form.heading("Troops with no points are worth, in men", Width::Quarter);
    form.number("100 mounted men", 1..=9_999, |table| {
        &mut table.worth.mounted_percent
    });
    form.number("A gun or a tank", 0..=9_999, |table| &mut table.worth.count);
    form.number("A figure", 1..=9_999, |table| &mut table.worth.figure);
    form.number("An element", 1..=9_999, |table| &mut table.worth.element);

    loss_fields(form);
}

fn loss_fields(form: &mut BoundFields<ThrowTable>) {
    form.heading("Losses", Width::Third);
    form.grid(
        |table| &mut table.margins,
        "From this margin",
        Width::Third,
        |row| &mut row.from,
        |row| {
            row.number("Winner loses %", 0..=100, |row| &mut row.winner_loses);
            row.number("Loser loses %", 0..=100, |row| &mut row.loser_loses);
        },
    );

    form.heading(
        "A side takes this % of those losses, on a D6 of",
        Width::Sixth,
    );
    for face in 0..form.original.loss_die.len() {
        form.number(&(face + 1).to_string(), 0..=1_000, move |table| {
            &mut table.loss_die[face]
        });
    }
    form.width(Width::Half);
    form.number(
        "At most, as a % of the enemy’s worth",
        1..=9_999,
        |table| &mut table.loss_limit,
    );
}

fn weight_fields(form: &mut BoundFields<WeightTable>) {
    const GRADES: [&str; 4] = ["Critical success", "Success", "Failure", "Critical failure"];

    form.heading(
        "A unit counts for this % of its strength, after a",
        Width::Quarter,
    );
    for (grade, name) in GRADES.into_iter().enumerate() {
        form.number(name, 0..=1_000, move |table| &mut table.by_test[grade]);
    }
    form.heading("The defenders count for this %, in", Width::Quarter);
    for &country in Country::VARIANTS {
        form.number(&country.to_string(), 10..=1_000, move |table| {
            &mut table.defending[country as usize]
        });
    }

    form.heading("The stronger side against the weaker", Width::Quarter);
    for index in 0..form.original.bands.len() {
        form.within(
            move |table| &mut table.bands[index],
            |row| {
                row.fields.grid_row(Some(index));
                row.number("From this %", 100..=9_999, |band| &mut band.from);
                row.number("Stronger loses %", 0..=100, |band| &mut band.stronger_loses);
                row.number("Weaker loses %", 0..=100, |band| &mut band.weaker_loses);
                row.tick_box("Is a victory", |band| &mut band.decides);
            },
        );
    }
    form.fields.grid_row(None).width(Width::Half);
    form.number("Men that a gun or a tank is worth", 0..=9_999, |table| {
        &mut table.count_worth
    });
}
