//! Prints some units' and characters' careers as a PDF: a card for each to take to the table, and
//! then each one's whole service record.

use super::ReportError;
use super::pdf::{Paper, Sheet, Style};
use crate::campaign::{Campaign, Member, State, story};
use crate::text::shortened;

/// The longest name that fits at the top of a card, and the longest line beneath it.
const MAX_NAME_LENGTH: usize = 44;
const MAX_LINE_LENGTH: usize = 90;

pub fn pdf(campaign: &Campaign, who: &[Member], paper: Paper) -> Result<Vec<u8>, ReportError> {
    let state = campaign.state();
    let mut sheet = Sheet::new(&format!("{}: careers", state.name), paper);
    sheet.cards(who.iter().map(|&member| card(state, member)));

    for &member in who {
        sheet.heading(state.name(member), "Service record");
        for moment in campaign.moments(member) {
            let words = story::describe_moment(campaign, &moment);
            sheet.paragraph(format!("{}: {words}", moment.date), Style::Body);
        }
    }
    sheet.finish()
}

fn card(state: &State, who: Member) -> Vec<(String, Style)> {
    let mut lines = details(state, who).unwrap_or_default();
    lines.extend(state.career_lines(who));

    let mut face = vec![(shortened(&state.name(who), MAX_NAME_LENGTH), Style::Heading)];
    for (label, value) in lines.into_iter().filter(|(_, value)| !value.is_empty()) {
        face.push((
            shortened(&format!("{label}: {value}"), MAX_LINE_LENGTH),
            Style::Body,
        ));
    }
    face
}

fn details(state: &State, who: Member) -> Option<Vec<(&'static str, String)>> {
    let condition = state.condition(who)?;
    let morale = format!(
        "{}, EDNA {}",
        state.rules.stage(condition),
        state.rules.effective_edna(condition)
    );

    Some(match who {
        Member::Unit(id) => {
            let unit = state.units.get(id)?;
            vec![
                ("Strength", unit.profile.measure.of(unit.strength)),
                ("Morale", morale),
                ("Honours", unit.profile.honours.join(", ")),
            ]
        }
        Member::Character(id) => {
            let character = state.characters.get(id)?;
            vec![
                ("Fate", character.fate.to_string()),
                ("Morale", morale),
                ("Personality", character.profile.personality.to_string()),
                ("Wounds", character.profile.wounds.join(", ")),
                ("Medals", character.profile.medals.join(", ")),
            ]
        }
    })
}
