//! The forms for the optional rules of the time between battles: careers, the purse and the league.

use std::sync::Arc;

use super::{RulesForm, change_command};
use crate::rules::between_battles::{LeagueRule, Pairing, PurseRule};
use crate::rules::career::{CareerTables, ShippedTables};
use crate::rules::rulebook::Rulebook;
use crate::ui::form::{FieldError, Fields, Form, Width, or_none, variants};

/// A form whose answers `edit` applies to a copy of the rules.
fn form(
    title: &str,
    rules: &Arc<Rulebook>,
    fields: Fields,
    edit: impl Fn(&Fields, &mut Rulebook) -> Result<(), FieldError> + 'static,
) -> RulesForm {
    let rules = rules.clone();
    Form::new(title, "Apply", fields, move |answers| {
        let mut edited = Rulebook::clone(&rules);
        edit(answers, &mut edited)?;
        Ok(change_command(&rules, &edited))
    })
}

/// Turns careers off, or on with one of the shipped sets of tables.
pub fn choose_careers(rules: &Arc<Rulebook>) -> RulesForm {
    let shipped = variants::<ShippedTables>().map(|(name, set)| (name, set.tables()));
    let mut options = or_none("None: no careers", shipped);
    if options.iter().all(|(_, tables)| *tables != rules.careers) {
        options.push(("Your own, as they are".to_owned(), rules.careers.clone()));
    }

    let mut fields = Fields::default();
    let tables = fields.choice("Tables", options, &rules.careers);
    form("Careers", rules, fields, move |answers, rules| {
        rules.careers = tables.get(answers)?;
        Ok(())
    })
}

/// The career tables as text, to edit, copy or paste over.
pub fn write_careers(rules: &Arc<Rulebook>) -> RulesForm {
    let present = rules
        .careers
        .clone()
        .unwrap_or_else(|| ShippedTables::Warbands.tables());
    let mut fields = Fields::default();
    let tables = fields.text_box(
        "Tables",
        &present.to_string(),
        320.0,
        str::parse::<CareerTables>,
    );
    fields.note(
        "Effects: change Move -1; EDNA +1; trait Wary; advantage Swordsman; injury Lame; PIP +1; \
         becomes rash; reputation +1; out 14 days; captured; dies; purse +10.",
    );

    let form = form("Career tables", rules, fields, move |answers, rules| {
        rules.careers = Some(tables.get(answers)?);
        Ok(())
    });
    form.widened()
}

pub fn purse(rules: &Arc<Rulebook>) -> RulesForm {
    let present = rules.purse.unwrap_or(PurseRule::FROM_PLACES);
    let mut fields = Fields::default();
    let is_on = fields.tick_box("Each side has a purse", rules.purse.is_some());
    fields.width(Width::Half);
    let weekly = fields.number(
        "Weekly, for each victory point held",
        present.weekly_for_a_point,
        0..=999,
    );
    let session = fields.number("For each session played", present.for_a_session, 0..=9_999);

    form("The purse", rules, fields, move |answers, rules| {
        let rule = PurseRule {
            weekly_for_a_point: weekly.get(answers)?,
            for_a_session: session.get(answers)?,
        };
        rules.purse = is_on.get(answers)?.then_some(rule);
        Ok(())
    })
}

pub fn league(rules: &Arc<Rulebook>) -> RulesForm {
    let present = rules.league.unwrap_or(LeagueRule::usual(Pairing::League));
    let mut fields = Fields::default();
    let chosen = rules.league.map(|rule| rule.pairing);
    let pairing = fields.choice("Play as", or_none("Neither", variants()), &chosen);
    fields.width(Width::Half);
    let win = fields.number("Points for a win", present.for_a_win, 0..=99);
    let draw = fields.number("Points for a draw", present.for_a_draw, 0..=99);

    form("League or ladder", rules, fields, move |answers, rules| {
        let for_a_win = win.get(answers)?;
        let for_a_draw = draw.get(answers)?;
        rules.league = pairing.get(answers)?.map(|pairing| LeagueRule {
            pairing,
            for_a_win,
            for_a_draw,
        });
        Ok(())
    })
}
