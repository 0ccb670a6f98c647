//! Tests of the `odds` command, against reference figures and for the names in its JSON.

use super::Sandbox;

#[test]
fn each_command_gives_its_reference_figure_exactly() {
    let sandbox = Sandbox::new();

    // Each case is the command's arguments, the name of an outcome and the chance of that outcome.
    for (arguments, outcome, reference) in [
        ("test --edna 7", "critical_success", 9.0 / 36.0),
        ("test --edna 7", "success", 12.0 / 36.0),
        ("test --edna 7", "failure", 6.0 / 36.0),
        ("test --edna 7", "critical_failure", 9.0 / 36.0),
        ("dbm Bd Wb(O)", "first_destroyed", 6.0 / 36.0),
        (
            "dbm Spears Spears --markers 0,1",
            "second_recoiled",
            17.0 / 36.0,
        ),
        ("bridge", "posthumous", 0.090730),
        (
            "duel --edna 10 --against 8 --board none",
            "both_fall",
            0.018118,
        ),
        ("fire --weapon rifle --range 11.5 --figures 6", "0", 0.56),
        ("fire --weapon gatling --range 4", "0", 0.07),
        (
            "melee --attackers 12:dervish --defenders 6:british",
            "0-6",
            0.421044,
        ),
        (
            "personal --enemies 3 --bonus 1 --aim -1",
            "victorious",
            0.388062,
        ),
        (
            "personal --shots 6 --aim 1 --bonus 2",
            "victorious",
            0.957731,
        ),
    ] {
        let odds = sandbox.json(&format!("odds {arguments}"));
        assert_eq!(odds["exact"], true);
        assert!(
            (odds["outcomes"][outcome].as_f64().unwrap() - reference).abs() < 1e-6,
            "{arguments}: {odds}"
        );
    }
}

#[test]
fn a_duel_on_the_board_is_simulated_with_an_interval() {
    let odds = Sandbox::new().json("odds duel --edna 8 --against 8");

    // An interval is its lower end and then its upper. Those of equal men must overlap.
    let bound = |side: &str, end: usize| odds["intervals"][side][end].as_f64().unwrap();
    assert_eq!(odds["exact"], false);
    assert!(
        bound("first", 0) < bound("second", 1) && bound("second", 0) < bound("first", 1),
        "equal men: {odds}"
    );
}

#[test]
fn the_names_of_the_outcomes_never_change() {
    let sandbox = Sandbox::new();
    let dbm = "first_destroyed first_fled first_recoiled no_result second_destroyed second_fled \
         second_recoiled";
    for (arguments, names) in [
        (
            "test --edna 2",
            "critical_failure critical_success failure success",
        ),
        ("bridge --distance 12", "failed hero posthumous"),
        (
            "duel --edna 8 --against 8 --board none",
            "both_fall first second",
        ),
        ("personal --enemies 1", "killed victorious"),
        ("dbm Bd Bd", dbm),
        ("dbm LH Ps", dbm),
        ("dbm Kn El", dbm),
        ("dbm Cv Pk", dbm),
    ] {
        let odds = sandbox.json(&format!("odds {arguments}"));
        let mut keys: Vec<_> = odds["outcomes"]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect();
        keys.sort();
        assert_eq!(keys.join(" "), names, "{arguments}");
    }
}

#[test]
fn a_contact_gives_its_outcomes_and_its_median_losses() {
    let sandbox = Sandbox::new();
    let odds = |arguments: &str| sandbox.json(&format!("odds contact {arguments}"));
    let attackers_win = |arguments| odds(arguments)["outcomes"]["attacker"].as_f64().unwrap();

    let two_to_one = odds("--attackers 20,000 --defenders 10000");
    assert!((two_to_one["outcomes"]["defender"].as_f64().unwrap() - 0.278).abs() < 1e-3);
    assert!((two_to_one["outcomes"]["draw"].as_f64().unwrap() - 0.059).abs() < 1e-3);
    assert!(
        two_to_one["median_losses"]["winner"].as_f64()
            < two_to_one["median_losses"]["loser"].as_f64()
    );
    assert!((attackers_win("--attackers 900 --defenders 900 --edna 9,6") - 0.663).abs() < 1e-3);
    assert!((attackers_win("--attackers 900 --defenders 900 --ground town") - 0.401).abs() < 1e-3);
}
