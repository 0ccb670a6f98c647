//! Tests that the files in `tests/formats`, which each release wrote, still open as they did. Those
//! files must never be rewritten.

use std::collections::BTreeSet;

use serde_json::Value;

use super::*;
use crate::campaign::EntryId;
use crate::play::{GameSession, LogLine, Playable};
use crate::rules::bridge::Bridge;
use crate::rules::colonial::Skirmish;
use crate::rules::dbm::Wing;
use crate::rules::dbm::battle::Battle;
use crate::rules::dbm::tabletop::TabletopBattle;
use crate::rules::duel::Duel;
use crate::rules::experience::PaceChoice;
use crate::rules::morale_tracker::MoraleTracker;
use crate::rules::personal::Combat;
use crate::rules::rulebook::{RuleChange, Rulebook};
use crate::store::format1::kinds;
use crate::store::game_file::{Contents, Heading};

pub const CAMPAIGN: &str = include_str!("../../../tests/formats/1/everything.campaign");
pub const ARMY: &str = include_str!("../../../tests/formats/1/romans.army");
pub const RULES: &str = include_str!("../../../tests/formats/1/standard.rules");

fn decoded() -> Campaign {
    first_acts(125)
}

pub fn first_lines(count: usize) -> String {
    CAMPAIGN.split_inclusive('\n').take(count).collect()
}

/// The released campaign as it was after `count` acts. After 45, it is format 1's Sudan sample.
pub fn first_acts(count: usize) -> Campaign {
    let mut text = first_lines(count + 1);
    if let Some(unfinished) = text.strip_suffix(",\"more\":true}\n") {
        text = format!("{unfinished}}}\n");
    }
    let (campaign, ending) = decode(text.as_bytes()).unwrap();
    assert_eq!(ending, Ending::Whole);
    campaign
}

fn kinds_in<'a>(values: impl IntoIterator<Item = &'a Value>) -> BTreeSet<String> {
    let kind = |value: &Value| {
        value
            .as_str()
            .map(str::to_owned)
            .or_else(|| value.as_object()?.keys().next().cloned())
    };
    values.into_iter().filter_map(kind).collect()
}

#[test]
fn the_campaign_holds_every_kind_of_entry() {
    const TABLES_SINCE_FORMAT_1: [&str; 3] = ["careers", "league", "purse"];

    let lines: Vec<Value> = CAMPAIGN
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let [acts, all_facts, changes, strokes] = kinds::of_acts_facts_changes_and_map_edits();
    let facts = || {
        lines
            .iter()
            .flat_map(|line| ["enter", "follow"].map(|act| &line["act"][act]["fact"]))
    };

    let within = |path: &'static str| {
        facts()
            .filter_map(move |fact| fact.pointer(path)?.as_array())
            .flatten()
    };
    assert_eq!(kinds_in(lines.iter().map(|line| &line["act"])), acts);
    assert_eq!(kinds_in(facts()), all_facts);
    let mut tables = kinds::of::<RuleChange>();
    tables.retain(|table| !TABLES_SINCE_FORMAT_1.contains(&table.as_ref()));
    assert_eq!(kinds_in(facts().map(|fact| &fact["rules"])), tables);
    assert_eq!(kinds_in(within("/edit/changes")), changes);
    assert_eq!(kinds_in(within("/plan/strokes")), strokes);
}

/// The rows of a CSV file, each as its cells by their headings.
pub fn rows(csv: &[u8]) -> Vec<Vec<(String, String)>> {
    let mut reader = csv::Reader::from_reader(csv);
    let headings: Vec<String> = reader
        .headers()
        .unwrap()
        .iter()
        .map(str::to_owned)
        .collect();
    let cells = |record: csv::StringRecord| {
        headings
            .iter()
            .cloned()
            .zip(record.iter().map(str::to_owned))
            .collect()
    };
    reader
        .records()
        .map(|record| cells(record.unwrap()))
        .collect()
}

#[test]
fn the_campaign_folds_to_the_same_roster_and_a_copy_of_it_is_the_same_campaign() {
    const ADDED_SINCE: [&str; 5] = [
        "Pace",
        "Men to return",
        "In a skirmish",
        "Takes morale tests",
        "In a fight",
    ];

    let campaign = decoded();
    let mut roster = rows(&crate::report::roster::csv(campaign.state()).unwrap());
    for row in &mut roster {
        row.retain(|(heading, _)| !ADDED_SINCE.contains(&heading.as_str()));
    }
    assert_eq!(
        roster,
        rows(include_bytes!("../../../tests/formats/1/everything.csv"))
    );

    let copy = written_and_read(&campaign);
    assert_eq!(copy.state(), campaign.state());
    assert_eq!(copy.journal().acts(), campaign.journal().acts());
}

#[test]
fn undoing_the_campaigns_steps_gives_each_earlier_map() {
    let mut campaign = first_acts(86);
    while campaign.last_entry().0 > 2 {
        let earlier = first_acts(campaign.last_entry().0 as usize - 1);
        campaign.perform_as_umpire(Command::Undo).unwrap();
        assert_eq!(campaign.state(), earlier.state());
    }
}

#[test]
fn the_campaigns_entries_are_given_causes_and_its_units_paces() {
    let campaign = decoded();
    let cause = |id| {
        campaign
            .journal()
            .get(EntryId(id))
            .unwrap()
            .entry
            .cause
            .map(|cause| cause.0)
    };
    assert_eq!(
        [14, 18, 31, 34, 35, 36, 40, 41].map(cause),
        [
            None,
            Some(21),
            Some(21),
            Some(21),
            Some(34),
            Some(34),
            Some(34),
            Some(21)
        ]
    );

    let sample = sample::sudan(campaign.state().date).unwrap();
    let fields = |campaign: &Campaign| {
        Vec::from_iter(
            campaign
                .state()
                .units
                .iter()
                .map(|unit| (unit.profile.pace.clone(), unit.profile.skirmish)),
        )
    };
    assert_eq!(fields(&first_acts(45)), fields(&sample));
}

/// The owners of the places, the forces and their orders, the points, and what is due.
pub fn map_in_words(campaign: &Campaign) -> String {
    let state = campaign.state();
    let theatre = &campaign.state().theatre;
    let places = theatre.places.values().map(|place| {
        format!(
            "{}, held by {:?}",
            place.name,
            place.owner.map(|side| side.0)
        )
    });

    let forces = theatre.forces.values().map(|force| {
        let status = theatre.status_of(force.id);
        let orders = Vec::from_iter(
            status
                .orders
                .iter()
                .map(|queued| theatre.describe_order(&queued.order)),
        );
        format!(
            "{} of {} {}: {orders:?}",
            force.name,
            state.strength_of(force),
            theatre.whereabouts(status.position)
        )
    });

    let sides = state.sides.iter().map(|side| {
        let prisoners = theatre.prisoners.get(&side.id).copied().unwrap_or_default();
        format!(
            "{}: {} points, {prisoners} prisoners",
            side.name,
            theatre.victory_points(side.id)
        )
    });
    let due = theatre
        .scheduled
        .values()
        .map(|due| format!("{}: {}", due.on, state.describe_scheduled(due)));

    places
        .chain(forces)
        .chain(sides)
        .chain(due)
        .map(|line| line + "\n")
        .collect()
}

#[test]
fn the_campaign_folds_to_the_same_map() {
    let map = map_in_words(&decoded());
    assert_eq!(
        map,
        include_str!("../../../tests/formats/1/everything-map.txt")
    );
}

#[test]
fn the_army_list_and_the_rule_set_open() {
    let list = list_file::decode(ARMY.as_bytes()).unwrap();
    let wings = list.commands.iter().map(|command| list.wing(command));
    assert!(wings.eq([Wing::Centre, Wing::Left, Wing::Right]));

    // Saved again, it differs only in its format and in the wings, which it now states.
    let mut saved: Value = serde_json::from_slice(&list_file::encode(&list).unwrap()).unwrap();
    saved["format"] = 1.into();
    for command in saved["list"]["commands"].as_array_mut().unwrap() {
        let general = command["lines"][0]["general"].as_object_mut().unwrap();
        assert!(general.remove("wing").is_some());
    }
    assert_eq!(saved, serde_json::from_str::<Value>(ARMY).unwrap());

    assert_eq!(
        rules_file::decode(RULES.as_bytes()).unwrap(),
        Rulebook::of_format_1(PaceChoice::Daily)
    );
}

/// Replays a saved game, and returns the last line of its log.
fn last_words<G: Playable>(file: &str) -> String {
    assert_eq!(
        game_file::heading(file.as_bytes()),
        Ok(Heading {
            contents: Contents::Game,
            rules: G::KEY.to_owned(),
            campaign: None
        })
    );
    let session = GameSession::<G>::resume(game_file::body(file.as_bytes()).unwrap()).unwrap();
    // The log in format 1 did not mention the follow-up after a DBM combat.
    let was_logged = |line: &LogLine| !line.text.contains("follow up");
    let words = session.log().rfind(was_logged).unwrap().text + "\n";

    // Saved again, it goes on from its position even if its answers can no longer be played.
    let mut saved = serde_json::to_value(session.saved()).unwrap();
    saved["steps"] = serde_json::json!([[999]]);
    let resumed = GameSession::<G>::resume(serde_json::from_value(saved).unwrap()).unwrap();
    assert!(resumed.game() == session.game() && resumed.log().eq(session.log()));
    words
}

#[test]
fn a_game_of_each_rule_set_replays_to_the_same_point() {
    let words = [
        last_words::<Skirmish>(include_str!("../../../tests/formats/1/colonial.game")),
        last_words::<Combat>(include_str!("../../../tests/formats/1/personal.game")),
        last_words::<Duel>(include_str!("../../../tests/formats/1/duel.game")),
        last_words::<Bridge>(include_str!("../../../tests/formats/1/bridge.game")),
        last_words::<MoraleTracker>(include_str!("../../../tests/formats/1/table.game")),
        last_words::<Battle>(include_str!("../../../tests/formats/1/dbm.game")),
        last_words::<TabletopBattle>(include_str!("../../../tests/formats/1/dbm_table.game")),
    ];
    assert_eq!(
        words.concat(),
        include_str!("../../../tests/formats/1/last-words.txt")
    );
}

#[test]
fn the_scenario_opens() {
    let file = include_bytes!("../../../tests/formats/1/sudan.scenario");
    assert_eq!(
        game_file::heading(file),
        Ok(Heading {
            contents: Contents::Scenario,
            rules: Skirmish::KEY.to_owned(),
            campaign: None
        })
    );
    assert_eq!(
        Skirmish::start(game_file::body(file).unwrap())
            .unwrap()
            .units
            .len(),
        11
    );
}
