//! The chronicle: a campaign's story as a document to read or print. It has a chapter for each
//! session of play, then the medals, the fallen, and each unit's history. A service record is the
//! history of one unit or character alone.
//!
//! This file composes the text from the campaign's journal. `html` and `pdf` lay it out.

mod beliefs;
mod days;
mod document;
mod html;
mod pdf;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use super::ReportError;
use super::chart::{MoraleChart, Query};
use super::pdf::Paper;
use crate::campaign::fact::{Battle, CharacterPart, Entry, Fact};
use crate::campaign::roster::{Character, Fate, Headcount};
use crate::campaign::story::{self, digest};
use crate::campaign::{Campaign, Date, Member, Node, SideId, State, Tree};
use crate::progress::Progress;
use crate::text::{capitalised, counted, listed};
use document::{Block, Document, Row};

/// The days in a chapter that no session covers, unless that would make too many chapters.
const DAYS_PER_CHAPTER: i32 = 14;
const MAX_CHAPTERS: i32 = 50;
/// The progress bar is shared by composing the chapters, composing the histories, and writing.
const STAGES: usize = 3;

/// The long parts of a chronicle, either of which can be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents {
    /// Whether each battle has a row for every unit in it, as well as its result.
    pub has_battle_details: bool,
    pub has_unit_histories: bool,
}

impl Contents {
    pub const ALL: Self = Self {
        has_battle_details: true,
        has_unit_histories: true,
    };
}

/// A kind of file that a chronicle can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChronicleFormat {
    Pdf(Paper),
    Html,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file’s name must end in .pdf or .html")]
pub struct UnknownChronicleFormat;

impl ChronicleFormat {
    /// The format that a path's extension asks for. `paper` matters only to a PDF.
    pub fn of(path: &Path, paper: Paper) -> Result<Self, UnknownChronicleFormat> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            "pdf" => Ok(Self::Pdf(paper)),
            "html" | "htm" => Ok(Self::Html),
            _ => Err(UnknownChronicleFormat),
        }
    }
}

/// A composed chronicle or service record, ready to be written.
pub struct Chronicle(Document);

impl Chronicle {
    /// Composes a campaign's chronicle. For one side's chronicle, pass the campaign as that side
    /// knows it, and the side's name.
    pub fn of(
        campaign: &Campaign,
        side: Option<&str>,
        contents: Contents,
        progress: &Progress,
    ) -> Result<Self, ReportError> {
        let state = campaign.state();
        let mut document = Document::new(format!("The chronicle of {}", state.name));
        document.add_paragraph(introduction(state, side));
        if !state.theatre.places.is_empty() {
            document
                .blocks
                .push(Block::Days(Box::new(campaign.clone())));
        }

        let entries: Vec<&Entry> = campaign.entries_in_force().collect();
        let chapters = chapters(state);
        let mut remaining = &entries[..];
        for (index, chapter) in chapters.iter().enumerate() {
            progress.part(0, STAGES).report(index, chapters.len())?;
            let end = remaining.partition_point(|entry| entry.on <= chapter.last_day);
            add_chapter(
                &mut document,
                campaign,
                chapter,
                &remaining[..end],
                contents,
            );
            document.require_within_limit()?;
            remaining = &remaining[end..];
        }

        beliefs::add_chapter(&mut document, campaign);
        add_honours(&mut document, state);
        add_fallen(&mut document, state, &entries);
        if contents.has_unit_histories {
            add_unit_histories(&mut document, campaign, &progress.part(1, STAGES))?;
        }
        Ok(Self(document))
    }

    /// Composes the history of one unit or character.
    pub fn service_record(campaign: &Campaign, member: Member) -> Self {
        let state = campaign.state();
        let mut document = Document::new(format!("The service record of {}", state.name(member)));
        document.add_paragraph(format!("{}, to {}.", state.name, state.date));
        add_history(&mut document, campaign, member);
        Self(document)
    }

    pub fn write(
        &self,
        format: ChronicleFormat,
        progress: &Progress,
    ) -> Result<Vec<u8>, ReportError> {
        let progress = &progress.part(2, STAGES);
        match format {
            ChronicleFormat::Pdf(paper) => pdf::write(&self.0, paper, progress),
            ChronicleFormat::Html => html::write(&self.0, progress).map(String::into_bytes),
        }
    }
}

fn introduction(state: &State, side: Option<&str>) -> String {
    let sides = listed(state.current_sides().map(|side| &side.name));
    let mut text = format!("{} to {}. {sides}.", state.start, state.date);
    if let Some(verdict) = &state.theatre.verdict {
        text += &format!(" {}.", verdict.words(state));
    }
    if let Some(side) = side {
        text += &format!(" As known to {side}.");
    }
    text
}

struct Chapter {
    title: String,
    last_day: Date,
}

/// Divides the campaign so far into chapters: one for each session, and then even spans of days.
fn chapters(state: &State) -> Vec<Chapter> {
    let mut sessions = state.theatre.sessions_in_order();
    sessions.retain(|session| session.span[0] <= state.date);
    sessions.sort_by_key(|session| session.span[1]);

    let mut chapters = Vec::new();
    let mut last_day = state.start.plus(-1);
    for session in sessions {
        let title = if session.is_played {
            format!("{}, played on {}", session.name, session.night)
        } else {
            session.name.clone()
        };
        last_day = session.span[1].min(state.date);
        chapters.push(Chapter { title, last_day });
    }

    let step = DAYS_PER_CHAPTER.max(state.date.days_since(state.start) / MAX_CHAPTERS + 1);
    while last_day < state.date || chapters.is_empty() {
        // A few days left over make no chapter of their own.
        let is_last = state.date.days_since(last_day) < step + step / 2;
        last_day = if is_last {
            state.date
        } else {
            last_day.plus(step)
        };
        chapters.push(Chapter {
            title: format!("To {last_day}"),
            last_day,
        });
    }
    chapters
}

/// Adds a chapter: a summary, the map on its last day, its news, and its battles.
fn add_chapter(
    document: &mut Document,
    campaign: &Campaign,
    chapter: &Chapter,
    entries: &[&Entry],
    contents: Contents,
) {
    let state = campaign.state();
    let mut battles = Vec::new();
    let mut news = Vec::new();
    for &entry in entries {
        match &entry.fact {
            Fact::Battle(battle) => battles.push((entry, battle)),
            fact if is_worth_telling(fact) => {
                news.push(Row::new(entry.on.medium(), story::headline(state, entry)))
            }
            _ => {}
        }
    }

    document.add_chapter(&chapter.title);
    if battles.is_empty() {
        document.add_paragraph("No battle was fought.");
    } else {
        let fought = counted(battles.len(), "battle");
        let lost: Headcount = battles.iter().map(|(_, battle)| battle.total_lost()).sum();
        document.add_paragraph(format!("{fought}, in which {lost} were lost."));
    }
    if let Ok(then) = campaign.state_on(chapter.last_day)
        && !then.theatre.places.is_empty()
    {
        document.add_map(&then);
    }
    document.add_table(news);

    for (entry, battle) in battles {
        document.add_heading(battle.name.clone(), entry.on.to_string());
        document.add_paragraph(format!(
            "{}.",
            capitalised(&story::battle_result(state, battle))
        ));
        if contents.has_battle_details {
            add_battle_details(document, state, entry, battle);
        }
    }
}

fn is_worth_telling(fact: &Fact) -> bool {
    digest::is_news(fact)
        || matches!(
            fact,
            Fact::Tests(_) | Fact::Replacements(_) | Fact::Rules(_)
        )
}

/// Adds a row for each unit and character in a battle. Unhurt characters share a row.
fn add_battle_details(document: &mut Document, state: &State, entry: &Entry, battle: &Battle) {
    let is_unhurt = |member: Member| {
        battle.characters.iter().any(|part| {
            member == Member::Character(part.character)
                && *part
                    == CharacterPart {
                        days: part.days,
                        ..CharacterPart::unhurt(state, part.character)
                    }
        })
    };
    let mut rows = Vec::new();
    let mut unhurt = Vec::new();
    for (member, details) in story::details(state, entry) {
        if is_unhurt(member) {
            unhurt.push(state.name(member));
        } else {
            rows.push(Row::new(state.name(member), details));
        }
    }
    if !unhurt.is_empty() {
        rows.push(Row::new("Unhurt", listed(unhurt)));
    }
    document.add_table(rows);
}

fn character_row(state: &State, character: &Character, text: &str) -> Row {
    let formation = state.name(character.parent);
    Row::new(character.title(), format!("{formation}: {text}"))
}

fn add_honours(document: &mut Document, state: &State) {
    let mut rows = Vec::new();
    for character in state.characters.iter() {
        let medals = &character.profile.medals;
        if !medals.is_empty() {
            rows.push(character_row(state, character, &medals.join("; ")));
        }
    }
    for unit in state.units.iter() {
        let honours = &unit.profile.honours;
        if !honours.is_empty() {
            rows.push(Row::new(&unit.profile.name, honours.join("; ")));
        }
    }

    document.add_chapter("Medals and battle honours");
    if rows.is_empty() {
        document.add_paragraph("None has been won.");
    }
    document.add_table(rows);
}

fn add_fallen(document: &mut Document, state: &State, entries: &[&Entry]) {
    let mut rows = Vec::new();
    for character in state.characters.iter() {
        if matches!(character.fate, Fate::Killed | Fate::Missing) {
            let fate = character.fate.to_string().to_lowercase();
            rows.push(character_row(state, character, &fate));
        }
    }
    for unit in state.units.iter() {
        if !unit.disbanded && unit.is_destroyed() {
            rows.push(Row::new(&unit.profile.name, "Destroyed"));
        }
    }

    document.add_chapter("The roll of the fallen");
    if rows.is_empty() {
        document.add_paragraph("No character or whole unit has been lost.");
    }
    document.add_table(rows);
    document.add_table(
        dead_by_side(state, entries)
            .into_iter()
            .map(|(side, dead)| {
                Row::new(
                    state.name(Node::Side(side)),
                    format!("{dead} dead of the rank and file"),
                )
            }),
    );
}

/// Counts the dead for the side that they were on when they fell. A side with none is left out.
fn dead_by_side(state: &State, entries: &[&Entry]) -> BTreeMap<SideId, Headcount> {
    let mut dead: BTreeMap<SideId, Headcount> = BTreeMap::new();
    for entry in entries {
        let Fact::Battle(battle) = &entry.fact else {
            continue;
        };
        for part in battle.units.iter().filter(|part| !part.lost.dead.is_zero()) {
            if let Some(side) = state.side_on(Node::Unit(part.unit), entry.on) {
                *dead.entry(side).or_default() += part.lost.dead;
            }
        }
    }
    dead
}

fn add_unit_histories(
    document: &mut Document,
    campaign: &Campaign,
    progress: &Progress,
) -> Result<(), ReportError> {
    let state = campaign.state();
    let units = state.units_under(Tree::of(state).sides());

    document.add_chapter("Unit histories");
    for (index, unit) in units.iter().enumerate() {
        progress.report(index, units.len())?;
        add_history(document, campaign, Member::Unit(unit.id));
        document.require_within_limit()?;
    }
    Ok(())
}

/// Adds a unit's or character's present state, a chart of its morale, and its eventful days.
fn add_history(document: &mut Document, campaign: &Campaign, member: Member) {
    let state = campaign.state();
    let Some(summary) = describe_member(state, member) else {
        return;
    };
    let formations = state
        .parent(member.into())
        .map(|parent| state.path(parent).join(" · "))
        .unwrap_or_default();
    document.add_heading(state.name(member).into_owned(), formations);
    document.add_paragraph(summary);

    // The chart does not draw its notes' words, so they are moved to the table.
    let mut chart = MoraleChart::new(campaign, Query::of(state, member.into()));
    let days: Vec<Row> = chart
        .notes
        .iter_mut()
        .map(|(date, notes)| Row::new(date.medium(), std::mem::take(&mut notes.lines).join(". ")))
        .collect();
    document.blocks.push(Block::Chart(Box::new(chart)));
    document.add_table(days);
}

/// A unit's strength or a character's fate, then its morale, then its honours, medals and wounds.
fn describe_member(state: &State, member: Member) -> Option<String> {
    let rules = &state.rules;
    let condition = state.condition(member)?;
    let morale = format!(
        "{} after {}; {}, at EDNA {}",
        rules.stage(condition),
        counted(condition.days.0.into(), "combat day"),
        rules.mood(condition.marker).to_lowercase(),
        rules.effective_edna(condition)
    );

    let mut sentences = Vec::new();
    match member {
        Member::Unit(id) => {
            let unit = state.units.get(id)?;
            let strength = unit.profile.measure.of(unit.strength);
            sentences.push(format!("{strength} of {}", unit.establishment));
            sentences.push(morale);
            for honour in &unit.profile.honours {
                sentences.push(format!("Battle honour: {honour}"));
            }
        }
        Member::Character(id) => {
            let character = state.characters.get(id)?;
            sentences.push(character.fate.to_string());
            sentences.push(morale);
            sentences.extend_from_slice(&character.profile.medals);
            sentences.extend_from_slice(&character.profile.wounds);
        }
    }
    Some(sentences.join(". ") + ". ")
}
