//! The printed PDF sheets of a campaign: the roster, and a side's briefing.
//!
//! A force is a group of units that moves on the map, and a contact is a meeting of enemy forces
//! that must be fought out. EDNA is a unit's morale rating.

use indexmap::IndexSet;

use super::ReportError;
use super::pdf::{Cell, Paper, Ruling, Sheet, Style};
use super::sketch::MapSketch;
use crate::campaign::fact::{Entry, Post};
use crate::campaign::operations::Network;
use crate::campaign::roster::{Character, Count, Headcount, Unit};
use crate::campaign::story::{digest, plan, post};
use crate::campaign::theatre::{Force, Player};
use crate::campaign::{Campaign, Date, Node, State, Tree, Viewer};
use crate::text::{counted, listed};

/// The most items in each of a briefing's lists of news and of what is due.
const MAX_NEWS: usize = 20;

/// Every unit by formation, and then the characters.
pub fn roster(state: &State, paper: Paper) -> Result<Vec<u8>, ReportError> {
    let mut sheet = start_sheet("Roster", state, paper);
    let units = state.units_under(Tree::of(state).sides());
    add_units_by_formation(&mut sheet, state, &units);

    let characters: Vec<_> = state
        .characters
        .iter()
        .filter(|character| !character.disbanded)
        .collect();
    if !characters.is_empty() {
        sheet.heading("Characters", "");
    }
    for character in characters {
        add_character(&mut sheet, state, character);
    }
    sheet.finish()
}

/// What a side or a player knows: his map, forces, sightings and news. The sheet is made from his
/// own view of the campaign, so it cannot give away a secret.
pub fn briefing(
    campaign: &Campaign,
    viewer: impl Into<Viewer>,
    paper: Paper,
) -> Result<Vec<u8>, ReportError> {
    let viewer = viewer.into();
    let view = campaign.seen_by(viewer.clone());
    let state = view.state();
    let theatre = &state.theatre;
    let title = format!("Briefing for {}", viewer.name(state));
    let mut sheet = start_sheet(&title, state, paper);

    if !theatre.places.is_empty() {
        sheet.map(&MapSketch::of(state));
        sheet.paragraph(describe_holdings(state), Style::Small);
    }
    sheet.paragraph(describe_scores(state), Style::Body);
    if let Some(next) = theatre.next_session() {
        sheet.paragraph(
            format!("The next session is {}, on {}.", next.name, next.night),
            Style::Body,
        );
    }

    let contacts = state.contacts().map(|contact| {
        let title = state.contact_title(contact);
        let parties = state.contact_parties(contact);
        (contact.on, format!("{title}: {parties}"))
    });
    add_dated_list(&mut sheet, "In contact", contacts.collect());

    if let Some(Viewer::Player(player)) = view.viewer() {
        let letters = letters_among(&view.entries_new_to(player), player);
        add_dated_list(&mut sheet, "Letters", letters);
    }

    let mut sightings: Vec<_> = theatre
        .sightings
        .values()
        .map(|sighting| (sighting.last_seen(state.date), sighting.words(state)))
        .collect();
    sightings.sort_by_key(|(date, _)| std::cmp::Reverse(*date));
    add_dated_list(&mut sheet, "Sightings", sightings);

    let network = Network::of(theatre);
    for force in state.active_forces() {
        add_force(&mut sheet, state, &network, force);
    }
    let mut in_no_force = state.units_under(&[Node::Side(viewer.side())]);
    in_no_force.retain(|unit| unit.is_serving() && theatre.force_of(unit.id).is_none());
    add_units_by_formation(&mut sheet, state, &in_no_force);

    add_dated_list(&mut sheet, "Due next", digest::due_next(state, MAX_NEWS));
    add_dated_list(&mut sheet, "News", digest::news(&view, MAX_NEWS));
    sheet.finish()
}

/// The letters to a player among some entries, the earliest first, each with the day when it came.
pub(super) fn letters_among(latest_first: &[&Entry], reader: &Player) -> Vec<(Date, String)> {
    let letter_in = |entry: &Entry| match entry.fact.post()? {
        Post::Letter { from, to, text } if to.is(reader) => Some(format!(
            "From {}, {}: {text}",
            post::writer(from.as_ref()),
            entry.on.short()
        )),
        Post::Arrived { heading, text, .. } => Some(format!("{heading}: {text}")),
        _ => None,
    };

    // A player who sends his orders again is likely to send his letters again.
    let letters = latest_first
        .iter()
        .rev()
        .filter_map(|entry| Some((entry.on, letter_in(entry)?)));
    IndexSet::<_>::from_iter(letters).into_iter().collect()
}

/// Says who holds which places, for a reader whose map is printed without its colours.
fn describe_holdings(state: &State) -> String {
    const MOST_NAMED: usize = 30;

    let mut sentences = vec!["Routes are marked with their hours or days on foot.".to_owned()];
    for side in state.current_sides() {
        let places = state.theatre.places.values();
        let held: Vec<_> = places
            .filter(|place| place.owner == Some(side.id))
            .map(|place| &place.name)
            .collect();
        let held = match held.len() {
            0 => continue,
            1..=MOST_NAMED => listed(held),
            count => counted(count, "place"),
        };
        sentences.push(format!("Held by {}: {held}.", side.name));
    }
    sentences.join(" ")
}

pub(super) fn start_sheet(title: &str, state: &State, paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(title, paper);
    sheet.paragraph(title, Style::Title);
    sheet.paragraph(format!("{} · {}", state.name, state.date), Style::Body);
    sheet
}

fn add_units_by_formation(sheet: &mut Sheet, state: &State, units: &[&Unit]) {
    for formation in units.chunk_by(|one, other| one.parent == other.parent) {
        let strength: Headcount = formation.iter().map(|unit| unit.strength).sum();
        sheet.heading(
            state.path(formation[0].parent).join(" · "),
            format!("{}, {strength} strong", counted(formation.len(), "unit")),
        );
        add_unit_table(sheet, state, formation.iter().copied());
    }
}

pub(super) fn add_unit_table<'a>(
    sheet: &mut Sheet,
    state: &State,
    units: impl Iterator<Item = &'a Unit>,
) {
    let headings = [
        "Unit",
        "Strength",
        "Also",
        "Experience",
        "EDNA",
        "Morale",
        "Rating",
    ];
    add_unit_row(sheet, headings.map(String::from), Style::Small);
    for unit in units {
        add_unit_row(sheet, unit_cells(state, unit), Style::Body);
    }
}

fn add_unit_row(sheet: &mut Sheet, cells: [String; 7], style: Style) {
    let [name, strength, counts, experience, edna, morale, rating] = cells;
    sheet.row(
        [
            (23.0, Cell::Left(name, style)),
            (17.0, Cell::Figure(strength, style)),
            (9.0, Cell::Left(counts, style)),
            (21.0, Cell::Left(experience, style)),
            (6.5, Cell::Figure(edna, style)),
            (18.0, Cell::Left(morale, style)),
            (20.0, Cell::Left(rating, style)),
        ],
        Ruling::Below,
    );
}

fn unit_cells(state: &State, unit: &Unit) -> [String; 7] {
    let rules = &state.rules;
    let condition = &unit.condition;

    let mut name = unit.profile.name.clone();
    if !unit.profile.kind.is_empty() {
        name += &format!("\n{}", unit.profile.kind);
    }
    for officer in state.serving_with(unit.id) {
        name += &format!("\n★ {}", officer.title());
    }
    let days = counted(condition.days.0.into(), "day");
    let morale = match condition.marker.square() {
        Some(square) => format!("{}, on {square}", rules.mood(condition.marker)),
        None => "Broken".to_owned(),
    };

    [
        name,
        format!("{} / {}", unit.strength, unit.establishment),
        Count::write_all(&unit.counts),
        format!("{}, {days}", rules.stage(condition)),
        rules.effective_edna(condition).to_string(),
        morale,
        rules.rating(condition),
    ]
}

fn add_character(sheet: &mut Sheet, state: &State, character: &Character) {
    let profile = &character.profile;
    let wounds_and_medals = [&profile.wounds[..], &profile.medals].concat().join("; ");
    let cell = |text| Cell::Left(text, Style::Body);
    sheet.row(
        [
            (3.0, cell(character.title())),
            (3.0, cell(state.name(character.parent).into_owned())),
            (1.5, cell(character.fate.to_string())),
            (4.0, cell(wounds_and_medals)),
        ],
        Ruling::Below,
    );
}

/// Adds a headed list of dated lines, unless there are none.
fn add_dated_list(sheet: &mut Sheet, title: &str, lines: Vec<(Date, String)>) {
    if !lines.is_empty() {
        sheet.heading(title, "");
    }
    for (date, text) in lines {
        sheet.row(
            [
                (1.0, Cell::Left(date.medium(), Style::Body)),
                (5.5, Cell::Left(text, Style::Body)),
            ],
            Ruling::Below,
        );
    }
}

/// Each side's victory points, and then who has won, or else what it takes to win.
pub(super) fn describe_scores(state: &State) -> String {
    let theatre = &state.theatre;
    let scores = listed(
        state
            .current_sides()
            .map(|side| format!("{} {}", side.name, theatre.victory_points(side.id))),
    );
    let outlook = match &theatre.verdict {
        Some(verdict) => format!("{}.", verdict.words(state)),
        None => digest::goals(state).join(" "),
    };
    format!("Victory points: {scores}. {outlook}")
}

/// Adds a force's position, situation, orders and units.
fn add_force(sheet: &mut Sheet, state: &State, network: &Network, force: &Force) {
    let theatre = &state.theatre;
    let status = theatre.status_of(force.id);
    let strength = state.strength_of(force);
    let whereabouts = theatre.whereabouts(status.position);
    sheet.heading(
        state.title_of(force),
        format!("{strength} strong, {whereabouts}"),
    );

    let mut sentences = Vec::new();
    if let Some(commander) = force.commander {
        let name = state.name(Node::Character(commander));
        sentences.push(format!("Led by {name}."));
    }
    if !force.player.is_empty() {
        sentences.push(format!("Played by {}.", force.player));
    }

    if status.is_alert {
        sentences.push("On alert.".to_owned());
    }
    sentences.extend(
        state
            .describe_supply(network, force)
            .map(|supply| supply + "."),
    );
    sentences.extend(plan::lines(state, network, force));
    sheet.paragraph(sentences.join(" "), Style::Body);

    add_unit_table(sheet, state, state.units_of(force));
}
