//! The dialog in which the umpire withholds or alters what a side is told of an enemy force.

use super::side_options;
use crate::campaign::command::MapCommand;
use crate::campaign::theatre::{Force, Sighting, SightingRuling};
use crate::campaign::{Command, State};
use crate::rules::experience::Strength;
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form, Width};

const INTRODUCTION: &str = "This holds from this evening’s report until you change it, but not for \
    troops who meet face to face.";

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
enum Report {
    #[strum(to_string = "Nothing")]
    Withheld,
    #[strum(to_string = "A false number")]
    Altered,
    #[strum(to_string = "What it can see")]
    AsUsual,
}

/// Asks what one of a force's enemies is to be told of it.
pub fn ruling(state: &State, force: &Force) -> Effect<Command> {
    let mut enemies = side_options(state);
    enemies.retain(|&(_, side)| state.theatre.are_hostile(side, force.side));
    let Some(&(_, first)) = enemies.first() else {
        return Effect::error("it has no enemies");
    };
    let rough = Sighting::rough(state.strength_of(force))
        .0
        .min(Strength::MAX.0.into());

    let mut fields = Fields::default();
    let by = fields
        .width(Width::Third)
        .choice("This side", enemies, &first);
    let report = fields.variant("Is told", Report::Withheld);
    let number = fields.value("If a number, about", Strength(rough as u32));
    let id = force.id;

    Form::new(
        format!("Reports of {}", state.title_of(force)),
        "Done",
        fields,
        move |answers| {
            let ruling = match report.get(answers)? {
                Report::Withheld => Some(SightingRuling::Withheld),
                Report::Altered => Some(SightingRuling::Strength(number.get(answers)?.into())),
                Report::AsUsual => None,
            };
            Ok(MapCommand::RuleOnSighting {
                by: by.get(answers)?,
                force: id,
                ruling,
            })
        },
    )
    .with_introduction(INTRODUCTION)
    .into()
}
