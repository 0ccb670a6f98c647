//! The game pack: the PDF that is taken to the table to fight one contact, which is a meeting of
//! hostile forces on the map. The umpire's has every force. A side's has its own, and only an
//! estimate of the others. EDNA is a unit's morale rating.

use std::collections::BTreeSet;

use super::ReportError;
use super::papers::{add_unit_table, start_sheet};
use super::pdf::{Cell, Paper, Ruling, Sheet, Style};
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{Contact, Force, Sighting};
use crate::campaign::{Campaign, Node, SideId, State};
use crate::rules::experience::BattleResult;
use crate::rules::march_time::TimeOfDay;
use crate::text::{listed, signed};

/// A heading, and the words beside it.
type Topic = (String, String);

/// The pack for one side of a contact, or with `None` for the umpire.
pub fn game_pack(
    campaign: &Campaign,
    contact: &Contact,
    side: Option<SideId>,
    paper: Paper,
) -> Result<Vec<u8>, ReportError> {
    let truth = campaign.state();
    let view = side.map(|side| campaign.seen_by(side));
    let state = view.as_ref().map_or(truth, |view| view.state());
    let known = state
        .theatre
        .contacts
        .get(&contact.id)
        .ok_or_else(|| ReportError("that side is not in the contact".to_owned()))?;

    let mut title = state.contact_title(known);
    if let Some(side) = side {
        title += &format!(", for {}", state.name(Node::Side(side)));
    }
    let mut sheet = start_sheet(&title, state, paper);
    let estimates = side.map_or(Vec::new(), |side| estimates(truth, contact, side));
    add_topics(
        &mut sheet,
        situation(state, known).into_iter().chain(estimates),
    );

    let could_come = state.within_reach_of(known).map(|(force, _)| force);
    for force in state.forces_in(known).chain(could_come) {
        add_force(&mut sheet, state, known, force);
    }
    add_results_form(&mut sheet, state, known);
    add_quick_reference(&mut sheet, state);
    sheet.finish()
}

fn situation(state: &State, contact: &Contact) -> Vec<Topic> {
    let mut when = contact.when();
    if contact.at.is_some() {
        when += &format!(". Night falls at {}.", TimeOfDay::NIGHTFALL);
    }
    vec![
        ("When".to_owned(), when),
        ("Ground".to_owned(), state.ground_of(contact)),
        ("Attacking".to_owned(), state.attackers(contact)),
    ]
}

/// What a side can judge of each other side on the field: the rough number of those that it sees
/// when the battle begins, and their roads. Of an ally it knows when each force comes up.
fn estimates(truth: &State, contact: &Contact, side: SideId) -> Vec<Topic> {
    let estimate = |other: SideId| {
        let is_hostile = truth.theatre.are_hostile(side, other);
        let is_there_at_the_start = |force: &Force| {
            contact
                .approach_of(force.id)
                .is_none_or(|approach| approach.when.day < truth.date)
        };
        let forces: Vec<&Force> = truth
            .forces_in(contact)
            .filter(|force| force.side == other)
            .collect();
        let name = truth.name(Node::Side(other));

        if !is_hostile {
            let each = forces.iter().map(|force| {
                format!(
                    "{name}, about {}. {}.",
                    Sighting::rough(truth.strength_of(force)),
                    truth.entry_to(contact, force)
                )
            });
            return Some(("Allies".to_owned(), each.collect::<Vec<_>>().join(" ")));
        }

        let seen = || forces.iter().filter(|force| is_there_at_the_start(force));
        seen().next()?;
        let men: Headcount = seen().map(|force| truth.strength_of(force)).sum();
        let mounted: Headcount = seen().map(|force| truth.mounted_strength_of(force)).sum();
        let roads: BTreeSet<&str> = seen()
            .filter_map(|force| truth.theatre.status_of(force.id).entry_road())
            .map(|place| truth.theatre.place_name(place))
            .collect();

        let mut words = format!("{name}, about {}", Sighting::rough(men));
        if !mounted.is_zero() {
            words += &format!(", of whom about {} are mounted", Sighting::rough(mounted));
        }
        if !roads.is_empty() && truth.is_attacking(contact, other) {
            words += &format!(", coming from {}", listed(roads));
        }
        Some(("The enemy".to_owned(), words + "."))
    };
    contact
        .sides
        .iter()
        .copied()
        .filter(|&other| other != side)
        .filter_map(estimate)
        .collect()
}

/// Adds a force's commander, its hour and road, and its units.
fn add_force(sheet: &mut Sheet, state: &State, contact: &Contact, force: &Force) {
    let side = state.name(Node::Side(force.side));
    sheet.heading(
        &force.name,
        format!("{side}, {} strong", state.strength_of(force)),
    );

    let mut sentences = Vec::new();
    if !contact.forces.contains(&force.id) {
        sentences.push("Not on the field, but could march to the guns.".to_owned());
    }
    sentences.push(format!("{}.", state.entry_to(contact, force)));
    if let Some(commander) = force.commander.and_then(|id| state.characters.get(id)) {
        let personality = &commander.profile.personality;
        let temper = if personality.is_none() {
            String::new()
        } else {
            format!(" ({personality})")
        };
        sentences.push(format!("Led by {}{temper}.", commander.title()));
    }
    if !force.player.is_empty() {
        sentences.push(format!("Played by {}.", force.player));
    }

    sheet.paragraph(sentences.join(" "), Style::Body);
    add_unit_table(sheet, state, state.units_of(force));
}

fn add_topics(sheet: &mut Sheet, topics: impl IntoIterator<Item = Topic>) {
    for (topic, text) in topics.into_iter().filter(|(_, text)| !text.is_empty()) {
        sheet.row(
            [
                (1.0, Cell::Left(topic, Style::Strong)),
                (7.0, Cell::Left(text, Style::Body)),
            ],
            Ruling::None,
        );
    }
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
    add_topics(sheet, topics.map(|(topic, text)| (topic.to_owned(), text)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::operations::Span;
    use crate::campaign::operations::tests::{BLUE, COLUMN, FORD, HOST, RED, front};
    use crate::campaign::theatre::Order;

    #[test]
    fn a_sides_pack_has_only_a_round_number_for_the_enemy() {
        let mut campaign = front();
        campaign
            .place_force(HOST, FORD)
            .order(COLUMN, Order::March(vec![FORD]))
            .run(Span::Days(2));
        let state = campaign.state();
        let contact = state.contacts().next().unwrap();

        assert_eq!(estimates(state, contact, RED)[0].1, "Blue, about 900.");
        assert_eq!(
            estimates(state, contact, BLUE)[0].1,
            "Red, about 500, of whom about 100 are mounted, coming from Port."
        );

        let pack =
            |campaign: &Campaign| game_pack(campaign, contact, Some(RED), Paper::A4).unwrap();
        let mut weaker = campaign.clone();
        weaker.set_strength(3, 860);
        assert_eq!(pack(&weaker), pack(&campaign));
        weaker.set_strength(3, 500);
        assert_ne!(pack(&weaker), pack(&campaign));
    }
}
