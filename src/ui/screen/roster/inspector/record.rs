//! The Record section of the roster's inspector: all that is written down about one unit or
//! character.

use iced::Element;
use iced::widget::{column, text};

use super::Message;
use crate::campaign::roster::{Character, Commander, Count, Unit};
use crate::campaign::{Member, State};
use crate::text::counted;
use crate::ui::widget::{labelled_values, muted};

/// The rows of the record, each a label and its value, and then the notes.
type Record<'a> = (Vec<(&'a str, String)>, &'a str);

pub fn view(state: &State, who: Member) -> Element<'_, Message> {
    let record = match who {
        Member::Unit(id) => state.units.get(id).map(|unit| of_unit(state, unit)),
        Member::Character(id) => state.characters.get(id).map(of_character),
    };
    let (mut lines, notes) = record.unwrap_or_default();
    lines.extend(state.career_lines(who));
    if let Some(condition) = state.condition(who) {
        if state.is_serving(who)
            && let Some((stage, begins_at)) =
                state.rules.experience.next(state.rules.stage(condition))
        {
            let days_to_go = begins_at.0.saturating_sub(condition.days.0);
            lines.push((
                "Next stage",
                format!("{stage} in {}", counted(days_to_go.into(), "combat day")),
            ));
        }
        lines.push(("Lifetime combat days", condition.lifetime.to_string()));
    }
    lines.extend(state.columns.iter().filter_map(|column| {
        Some((
            column.name.as_str(),
            state.values(who)?.get(&column.id)?.clone(),
        ))
    }));
    let lines = lines
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(label, value)| (muted(label), text(value)));
    column![
        labelled_values(lines),
        (!notes.is_empty()).then(|| text(notes).wrapping(text::Wrapping::WordOrGlyph))
    ]
    .spacing(8)
    .into()
}

fn of_unit<'a>(state: &State, unit: &'a Unit) -> Record<'a> {
    let profile = &unit.profile;
    let mut commander = state
        .commander_name(profile.commander.as_ref())
        .into_owned();
    if let Some(Commander::Character(id)) = profile.commander
        && let Some(character) = state.characters.get(id)
    {
        let about = if character.is_serving() {
            character.profile.personality.to_string()
        } else {
            character.fate.to_string()
        };
        if !about.is_empty() {
            commander += &format!(" ({})", about.to_lowercase());
        }
    }
    let mut away = unit.away.clone();
    away.sort_by_key(|absence| absence.back);
    let lines = vec![
        ("Kind", profile.kind.clone()),
        ("Pace", profile.pace.to_string()),
        (
            "Strength",
            format!(
                "{} of {}",
                unit.strength,
                profile.measure.of(unit.establishment)
            ),
        ),
        ("Other counts", Count::write_all(&unit.counts)),
        (
            "To return",
            away.iter()
                .map(|absence| format!("{} on {}", absence.men, absence.back.short()))
                .collect::<Vec<_>>()
                .join("\n"),
        ),
        ("Commander", commander),
        ("Battle honours", profile.honours.join("\n")),
    ];
    (lines, &profile.notes)
}

fn of_character(character: &Character) -> Record<'_> {
    let profile = &character.profile;
    let lines = vec![
        ("Fate", character.fate.to_string()),
        ("Personality", profile.personality.to_string()),
        ("Characteristics", profile.characteristics.join("\n")),
        ("Weapons", profile.weapons.join("\n")),
        ("Wounds", profile.wounds.join("\n")),
        ("Medals", profile.medals.join("\n")),
    ];
    (lines, &profile.notes)
}
