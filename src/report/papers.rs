//! The printed PDF sheets of a campaign: the roster, a side's briefing, and the game pack that is
//! taken to the table for one battle.
//!
//! A force is a group of units that moves on the map, and a contact is a meeting of enemy forces
//! that must be fought out. EDNA is a unit's morale rating.

use super::ReportError;
use super::pdf::{Cell, Paper, Ruling, Sheet, Style};
use super::sketch::MapSketch;
use crate::campaign::operations::Network;
use crate::campaign::roster::{Character, Count, Headcount, Unit};
use crate::campaign::story::digest;
use crate::campaign::theatre::{Contact, Force};
use crate::campaign::{Campaign, Date, Node, SideId, State, Tree};
use crate::rules::experience::BattleResult;
use crate::text::{counted, listed, signed};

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

/// What one side knows: its map, forces, sightings and news. The sheet is made from that side's
/// own view of the campaign, so it cannot give away a secret.
pub fn briefing(campaign: &Campaign, side: SideId, paper: Paper) -> Result<Vec<u8>, ReportError> {
    let view = campaign.seen_by(side);
    let state = view.state();
    let theatre = &state.theatre;
    let title = format!("Briefing for {}", state.name(Node::Side(side)));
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
    let mut in_no_force = state.units_under(&[Node::Side(side)]);
    in_no_force.retain(|unit| unit.is_serving() && theatre.force_of(unit.id).is_none());
    add_units_by_formation(&mut sheet, state, &in_no_force);

    add_dated_list(&mut sheet, "Due next", digest::due_next(state, MAX_NEWS));
    add_dated_list(&mut sheet, "News", digest::news(&view, MAX_NEWS));
    sheet.finish()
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

/// The forces in a contact, a form for their losses, and a summary of the morale rules.
pub fn game_pack(state: &State, contact: &Contact, paper: Paper) -> Result<Vec<u8>, ReportError> {
    let mut sheet = start_sheet(&state.contact_title(contact), state, paper);
    let parties = state.contact_parties(contact);
    let attackers = state.attackers(contact);
    sheet.paragraph(format!("{parties}. {attackers} attack."), Style::Body);

    for force in state.forces_in(contact) {
        let side = state.name(Node::Side(force.side));
        let strength = state.strength_of(force);
        sheet.heading(&force.name, format!("{side}, {strength} strong"));
        add_unit_table(&mut sheet, state, state.units_of(force));
    }
    add_results_form(&mut sheet, state, contact);
    add_quick_reference(&mut sheet, state);
    sheet.finish()
}

fn start_sheet(title: &str, state: &State, paper: Paper) -> Sheet {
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

fn add_unit_table<'a>(sheet: &mut Sheet, state: &State, units: impl Iterator<Item = &'a Unit>) {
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
            (14.0, Cell::Right(strength, style)),
            (9.0, Cell::Left(counts, style)),
            (23.0, Cell::Left(experience, style)),
            (6.0, Cell::Right(edna, style)),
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
fn describe_scores(state: &State) -> String {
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
    if state.contact_of(force.id).is_some() {
        sentences.push("In contact with the enemy.".to_owned());
    }
    if status.is_alert {
        sentences.push("On alert.".to_owned());
    }
    if !network.is_supplied(theatre, force.side, status.position) {
        sentences.push("Cut off from its base.".to_owned());
    }
    for step in state.itinerary(network, force, status).0 {
        let order = theatre.describe_order(&step.order);
        sentences.push(match step.until {
            Some(until) => format!("{order}, until {}.", until.short()),
            None => format!("{order}."),
        });
    }
    sheet.paragraph(sentences.join(" "), Style::Body);

    add_unit_table(sheet, state, state.units_of(force));
}

/// Adds a row for each unit, with spaces and boxes to fill in during the game.
fn add_results_form(sheet: &mut Sheet, state: &State, contact: &Contact) {
    const WIDTHS: [f32; 6] = [3.0, 1.2, 1.2, 3.0, 1.0, 1.2];
    const HEADINGS: [&str; 6] = [
        "Unit",
        "Lost",
        "Fled",
        "Marker, test by test",
        "Pinned",
        "Drained",
    ];

    sheet.heading("To fill in", "");
    let headings = HEADINGS.map(|heading| Cell::Left(heading.to_owned(), Style::Small));
    sheet.row(WIDTHS.into_iter().zip(headings), Ruling::Below);
    for unit in state
        .forces_in(contact)
        .flat_map(|force| state.units_of(force))
    {
        let cells = [
            Cell::Left(unit.profile.name.clone(), Style::Body),
            Cell::Blank,
            Cell::Blank,
            Cell::Blank,
            Cell::Boxes(3),
            Cell::Boxes(4),
        ];
        sheet.row(WIDTHS.into_iter().zip(cells), Ruling::Below);
    }
}

const THE_TEST: &str = "Throw 2D6 to fire, move, manoeuvre or recover. At or under the EDNA \
    passes, and the marker goes forward by the difference; over it fails, and the marker goes \
    back. An even throw is critical, and first moves the marker a row up or down. Off the bottom, \
    the unit breaks.";
const UNDER_FIRE: &str = "A failure pins the unit until it passes a test to recover. A critical \
    failure also drains one EDNA.";

/// Adds a summary of the morale rules, with the campaign's own snakes-and-ladders board.
fn add_quick_reference(sheet: &mut Sheet, state: &State) {
    let board = state.rules.board.plan();
    let rows = board.rows.iter().zip(0_u16..).map(|(row, index)| {
        let first = index * board.width + 1;
        let last = (index + 1) * board.width;
        format!("{} {first}–{last} ({})", row.name, signed(row.modifier))
    });
    let rows = rows.collect::<Vec<_>>().join(", ");
    let rows = format!("{rows}. The EDNAs above already hold the row that each unit starts on.");

    let jumps = |are_snakes: bool| {
        let jumps = board
            .jumps
            .iter()
            .filter(|jump| jump.is_snake() == are_snakes);
        listed(jumps.map(|jump| format!("{} → {}", jump.from, jump.to)))
    };

    let aftermath = &state.rules.aftermath;
    let heavy_loss = aftermath.heavy_loss_percent;
    let victory = signed(aftermath.rule(BattleResult::Victory).modifier);
    let defeat = signed(aftermath.rule(BattleResult::Defeat).modifier);
    let afterwards = format!(
        "Each unit tests once, and again if it lost {heavy_loss}% of its men: at {victory} in \
         victory, {defeat} in defeat."
    );

    sheet.heading("Quick reference", "");
    let topics = [
        ("The test", THE_TEST.to_owned()),
        ("Under fire", UNDER_FIRE.to_owned()),
        ("Rows", rows),
        ("Snakes", jumps(true)),
        ("Ladders", jumps(false)),
        ("Afterwards", afterwards),
    ];
    for (topic, text) in topics {
        if !text.is_empty() {
            sheet.row(
                [
                    (1.0, Cell::Left(topic.to_owned(), Style::Strong)),
                    (7.0, Cell::Left(text, Style::Body)),
                ],
                Ruling::None,
            );
        }
    }
}
