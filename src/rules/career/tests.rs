//! Tests of career tables, and of reading them as people type them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use super::*;

const INJURIES: &str = "Table: Injuries\nFor: character\nWhen: wounded\nDice: D6\n";

fn fault_in(text: &str) -> String {
    text.parse::<CareerTables>().unwrap_err().to_string()
}

#[test]
fn the_shipped_tables_read_back_from_their_own_words() {
    for shipped in ShippedTables::VARIANTS {
        let set = shipped.tables();
        assert!(set.tables.len() >= 4, "{shipped}");
        assert_eq!(set.to_string().parse(), Ok(set));
    }
}

#[test]
fn tables_pasted_from_a_mail_read_as_clean_ones() {
    let clean = format!("{INJURIES}1-2 Lamed: change Move -1; out 7 days\n3-6 Unhurt");
    let pasted = "\u{feff}table : Injuries\r\n for: Character\r\nWHEN: wounded\r\nDice: 1d6\r\n\r\n\
        1–2\tLamed:Change Move −1;OUT 7;\r\n3–6 Unhurt \r\n";
    assert_eq!(pasted.parse(), Ok(clean.parse::<CareerTables>().unwrap()));
}

#[test]
fn a_fault_is_told_with_its_line() {
    let with_rows = |rows| fault_in(&format!("{INJURIES}{rows}"));
    assert_eq!(
        with_rows("1-5 Unhurt"),
        "line 1: this table has 0 rows for a throw of 6, and needs one"
    );
    assert_eq!(
        with_rows("1-4 Hurt\n4-6 Unhurt"),
        "line 1: this table has 2 rows for a throw of 4, and needs one"
    );
    assert_eq!(
        with_rows("1-7 Unhurt"),
        "line 5: this table’s dice cannot throw 7"
    );
    assert!(with_rows("1-6 Lamed: Move -1").starts_with("line 5: “Move -1” is not an effect"));
    assert_eq!(
        fault_in(&(INJURIES.replace("character", "unit") + "1-6 Dead: dies")),
        "line 5: “dies” cannot happen to a unit"
    );
}

#[test]
fn experience_adds_up_and_earns_each_advance_once() {
    let set: CareerTables = "Experience: battle 1, victory 2, kill 3, honour 10\nAdvances at: 4, 9"
        .parse()
        .unwrap();
    let feats = Feats {
        kills: 2,
        objectives: 5,
    };
    assert_eq!(set.experience_for(feats, true, false), 9);
    assert_eq!(
        [3, 4, 8, 9, 99].map(|total| set.advances_for(total)),
        [0, 1, 1, 2, 2]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1066),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_read_from_damaged_tables_can_be_stored(
        at in 0..1_500_usize,
        typed in "[-:; 0-9a-z–é\n]{0,4}",
    ) {
        let mut letters: Vec<char> = ShippedTables::Warbands.tables().to_string().chars().collect();
        let at = at % letters.len();
        letters.splice(at..=at, typed.chars());

        if let Ok(set) = String::from_iter(letters).parse::<CareerTables>() {
            prop_assert_eq!(set.to_string().parse(), Ok(set));
        }
    }
}

#[test]
fn effects_may_be_divided_by_commas() {
    let read = |effects| {
        format!("{INJURIES}1-6 Lamed: {effects}")
            .parse::<CareerTables>()
            .unwrap()
    };
    assert_eq!(
        read("injury Lame, out 14 days"),
        read("injury Lame; out 14 days")
    );
}
