//! Tests of counting the figures and finding the points in BattleScribe rosters.

use serde_json::{Value, json};

use crate::import::army::ImportedList;
use crate::import::army::tests::{readings, units};

/// Reads a roster of one force that holds these selections.
fn read(selections: Value) -> ImportedList {
    let force = json!({"name": "Patrol", "customName": "Reed Watch", "selections": selections});
    let roster = json!({"roster": {"name": "Raid", "forces": [force]}});
    readings(roster.to_string()).unwrap().remove(0)
}

fn selection(kind: &str, number: u32, name: &str, parts: &[Value]) -> Value {
    json!({"type": kind, "number": number, "name": name, "selections": parts})
}

/// Gives a selection a profile of its own name.
fn with_profile(mut selection: Value, kind: &str) -> Value {
    selection["profiles"] = json!([{"name": selection["name"], "typeName": kind}]);
    selection
}

fn costing(mut selection: Value, points: i32) -> Value {
    selection["costs"] = json!([{"name": "pts", "value": points}]);
    selection
}

#[test]
fn figures_bought_in_blocks_are_all_counted() {
    let spears = [selection("model", 2, "10 Marsh Spears", &[])];
    let riders = [
        selection("upgrade", 1, "5 Heron Riders", &[]),
        selection("upgrade", 1, "2 Javelins", &[]),
    ];
    let reading = read(json!([
        selection("unit", 1, "Marsh Spears", &spears),
        selection("unit", 1, "Heron Riders", &riders),
        selection("model", 1, "25 pdr gun", &[]),
    ]));
    assert_eq!(
        units(&reading.list),
        "20 Marsh Spears -; 5 Heron Riders -; 1 25 pdr gun -"
    );
    assert_eq!(reading.list.commands[0].name, "Reed Watch");
}

#[test]
fn an_upgrade_with_a_fighters_profile_is_a_figure_unless_it_is_ridden() {
    let carbines = [with_profile(
        selection("upgrade", 9, "Carbine", &[]),
        "Weapon",
    )];
    let section = [
        selection("model", 1, "Corporal", &[]),
        with_profile(selection("upgrade", 9, "Private", &carbines), "Unit"),
    ];
    let horse = [with_profile(
        selection("upgrade", 1, "Warhorse", &[]),
        "Unit",
    )];
    let reading = read(json!([
        selection("unit", 1, "Section", &section),
        with_profile(selection("upgrade", 1, "Gunner", &[]), "Operative"),
        selection("model", 1, "Scout", &horse),
        selection("upgrade", 1, "Mission", &[]),
    ]));
    assert_eq!(units(&reading.list), "10 Section -; 1 Gunner -; 1 Scout -");
    assert!(reading.notes[0].message.ends_with("left out: “Mission”"));
}

#[test]
fn a_trooper_is_known_by_the_profile_that_his_unit_holds() {
    let men = [
        selection("upgrade", 3, "Rifleman", &[]),
        selection("upgrade", 1, "Rifleman w/ mortar", &[]),
        selection("upgrade", 1, "Rifleman's badge", &[]),
    ];
    let mut squad = selection("upgrade", 1, "Squad", &men);
    squad["profiles"] = json!([{"name": "Rifleman (on skis)", "typeName": "Unit"}]);
    assert_eq!(units(&read(json!([squad])).list), "4 Squad -");
}

#[test]
fn a_hero_is_kept_apart_from_his_warband() {
    let warriors = [
        costing(selection("model", 6, "Bowman", &[]), 42),
        costing(selection("model", 4, "Axeman", &[]), 32),
    ];
    let parts = [
        costing(
            with_profile(selection("model", 1, "Reeve", &[]), "Hero"),
            60,
        ),
        selection("upgrade", 1, "Warband", &warriors),
    ];
    let list = read(json!([selection("upgrade", 1, "Reeve", &parts)])).list;
    assert_eq!(units(&list), "*1 Reeve 60; 6 Bowman 42; 4 Axeman 32");
    assert!(list.lines().all(|line| line.group == "Reeve"));
}

#[test]
fn a_discount_is_no_unit_but_counts_in_the_total() {
    let reading = read(json!([
        costing(selection("model", 5, "Lancer", &[]), 100),
        costing(selection("upgrade", 1, "Levy discount", &[]), -20),
    ]));
    assert_eq!(units(&reading.list), "5 Lancer 80");
    let lancers = reading.list.lines().next().unwrap();
    assert_eq!(lancers.note, "cost includes Levy discount (−20)");
    assert!(reading.notes[0].message.contains("is not a unit"));
}

#[test]
fn the_points_are_the_first_cost_unless_another_is_called_points() {
    for (names, cost) in [
        (["Ducats", "Glory"], 7),
        (["PL", "Point(s)"], 120),
        (["Point(s)", "CP"], 7),
    ] {
        let mut unit = selection("model", 1, "Guard", &[]);
        unit["costs"] = json!([{"name": names[0], "value": 7}, {"name": names[1], "value": 120}]);
        assert_eq!(units(&read(json!([unit])).list), format!("1 Guard {cost}"));
    }
}

#[test]
fn a_roster_of_version_1_files_its_selections_in_categories() {
    let roster = r#"<roster name="Old" points="40.0" pointsLimit="50.0"><forces><force name="Band">
        <categories><category name="Core"><selections>
            <selection name="Rat" type="model" number="10" points="40.0"/>
        </selections></category></categories></force></forces></roster>"#;
    assert_eq!(units(&readings(roster).unwrap()[0].list), "10 Rat 40");
}
