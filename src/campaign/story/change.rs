//! Puts the umpire's edits to the roster into words, as clauses such as `strength set to 400`. EDNA
//! is a unit's morale number, and its marker is its place on the morale board.

use crate::campaign::State;
use crate::campaign::fact::Change;
use crate::campaign::roster::{Absence, Count};
use crate::rules::edna::Marker;
use crate::text::shortened;

/// The most characters of a new value that are shown.
const MAX_VALUE: usize = 80;

/// Describes the changes, with commas between.
pub fn describe_all(state: &State, changes: &[Change]) -> String {
    let clauses: Vec<String> = changes
        .iter()
        .map(|change| describe(state, change))
        .collect();
    clauses.join(", ")
}

/// The clause for one change.
fn describe(state: &State, change: &Change) -> String {
    // For text, which may be empty or long.
    let describe_text = |detail: &str, now: &str| {
        if now.is_empty() {
            format!("{detail} cleared")
        } else {
            format!("{detail} now {}", shortened(now, MAX_VALUE))
        }
    };
    match change {
        Change::Name { was, now } => format!("renamed from {was} to {now}"),
        Change::Parent(parent) => format!("moved to {}", state.name(*parent)),
        Change::Colour(Some(colour)) => format!("colour now {}", colour.to_string().to_lowercase()),
        Change::Colour(None) => "colour as usual again".to_owned(),
        Change::Notes(_) => "notes changed".to_owned(),
        Change::Value { column, text } => describe_text(
            state
                .columns
                .get(*column)
                .map_or("a removed column", |column| &column.name),
            text,
        ),
        Change::Duty(duty) => duty.to_string().to_lowercase(),
        Change::Edna(edna) => format!("base EDNA set to {edna}"),
        Change::Days(days) => format!("combat days set to {days}"),
        Change::Lifetime(days) => format!("lifetime combat days set to {days}"),
        Change::Marker(Marker::On(square)) => format!("marker put on square {square}"),
        Change::Marker(Marker::Broken) => "ruled broken".to_owned(),
        Change::Nervous(true) => "nervous, from too long on alert".to_owned(),
        Change::Nervous(false) => "no longer nervous".to_owned(),
        Change::Drain(drain) => format!("drained EDNA set to {drain}"),
        Change::ShakenDays(0) => "no longer shaken".to_owned(),
        Change::ShakenDays(days) => format!("days still shaken set to {days}"),
        Change::Kind(kind) => describe_text("kind", kind),
        Change::Pace(pace) => describe_text("pace", &pace.to_string().to_lowercase()),
        Change::SkirmishType(skirmish) => {
            describe_text("type in a skirmish", &skirmish.to_string())
        }
        Change::Away(away) => describe_text("men to return", &Absence::write_all(away, state.date)),
        Change::Stragglers(men) => format!("stragglers set to {men}"),
        Change::Fighting(fighting) => describe_text("in a fight", &fighting.to_string()),
        Change::Measure(measure) => format!("counted in {measure}"),
        Change::Strength(strength) => format!("strength set to {strength}"),
        Change::Establishment(establishment) => format!("establishment set to {establishment}"),
        Change::Counts(counts) => describe_text("other counts", &Count::write_all(counts)),
        Change::Commander(commander) => {
            describe_text("commander", &state.commander_name(commander.as_ref()))
        }
        Change::Honours(honours) => describe_text("battle honours", &honours.join("; ")),
        Change::TakesNoTests(true) => "takes no morale tests".to_owned(),
        Change::TakesNoTests(false) => "takes morale tests".to_owned(),
        Change::Surrendered => "surrendered".to_owned(),
        Change::Rank(rank) => describe_text("rank", rank),
        Change::Characteristics(characteristics) => {
            describe_text("characteristics", &characteristics.join("; "))
        }
        Change::Personality(personality) => describe_text("personality", &personality.to_string()),
        Change::Weapons(weapons) => describe_text("weapons", &weapons.join("; ")),
        Change::Wounds(wounds) => describe_text("wounds", &wounds.join("; ")),
        Change::Medals(medals) => describe_text("medals", &medals.join("; ")),
        Change::Fate(fate) => fate.to_string().to_lowercase(),
    }
}
