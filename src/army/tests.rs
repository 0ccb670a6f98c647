//! Tests of the prices, checks and edits of army lists. Lists are written in the notation that
//! users type.
//!
//! `typed` reads a list from that notation. `8 Irr Ps(O)` is eight elements (bases of figures) of
//! irregular psiloi, of ordinary grade. EE stands for element equivalents, in which light troops
//! count a half. The prices are DBM 3.2's, from `resources/rules/dbm`, unless a list names another
//! edition.

use super::*;
use crate::import::army::shipped;
use crate::import::army::tests::typed;
use crate::rules::dbm::{Post, Wing};

/// The total points of the list that is typed in `text`.
fn points(text: &str) -> f64 {
    typed(text).totals().points.unwrap().as_f64()
}

#[test]
fn published_arithmetic_comes_out() {
    // Each case is a line of a list, its points and its element equivalents.
    for (text, points, equivalents) in [
        ("8 Irr Ps(O)", 16.0, 4.0),
        // The front rank costs 4 × 7, and the rear rank 4 × (5 − 2).
        ("4+4 Reg Bw(X)/(O)", 40.0, 8.0),
        ("2 Reg Gal(F)", 4.0, 0.0),
        // The element costs 9, and an irregular ally general adds 5.
        ("Ally-general Irr Kn(F)", 14.0, 1.0),
    ] {
        let totals = typed(text).totals();
        assert_eq!(totals.points.unwrap().as_f64(), points, "{text}");
        assert_eq!(totals.equivalents.as_f64(), equivalents, "{text}");
    }
}

#[test]
fn every_adjustment_is_priced() {
    // Each line's points are its count × (the element's cost + the adjustment).
    let cases = [
        ("2 Irr Cv(O) [chariot]", 12.0),
        ("2 Irr Bw(O) [mounted infantry]", 10.0),
        ("3 TF [camp]", 3.0),
        ("1 PF [gate tower]", 5.0),
        ("2 Bg", 0.0),
        ("3 Reg Pk(F) @ 4.5", 13.5),
    ];
    assert_eq!(
        cases.map(|(text, _)| points(text)),
        cases.map(|(_, points)| points)
    );

    // The list's own costs replace the edition's, and hastati are a manipular line: 4 × (7 + 1).
    assert_eq!(
        points("Cost: Manipular line = 1\nCost: Reg Bd(O) = 7\n4 Reg Bd(O) Hastati"),
        32.0
    );
}

#[test]
fn later_editions_change_troops_and_regular_generals() {
    let by_edition = |text: &str| {
        ["3.2", "3.3", "3.4"].map(|edition| points(&format!("Rules: DBM {edition}\n{text}")))
    };

    // Some troops change in price from one edition to the next.
    assert_eq!(by_edition("1 Irr El(I)\n2 Reg Bw(S)"), [28.0, 29.0, 28.0]);

    // The elements cost 8 each, the C-in-C adds 20 and the ally 10. From 3.3, an army whose only
    // other general is an ally pays 10 less.
    assert_eq!(
        by_edition("C-in-C Reg Cv(O)\nAlly-general Reg Cv(O)"),
        [46.0, 36.0, 36.0]
    );

    // Each general costs 8 + 20. In 3.4, each of just two regular generals costs 5 less.
    assert_eq!(
        by_edition("C-in-C Reg Cv(O)\nSub-general Reg Cv(O)"),
        [56.0, 56.0, 46.0]
    );
}

#[test]
fn break_points_round_up_to_the_next_half() {
    let list = typed("C-in-C Reg Cv(O)\n15 Reg Bd(O)\n5 Reg Ps(S)\n2 Bg");
    let command = list.command_totals(&list.commands[0]);
    let army = list.totals();

    // Psiloi count a half and baggage nothing, so there are 1 + 15 + 2½ EE. A command breaks at a
    // third of that, which is 6.17.
    assert_eq!(list.summary(command), "21 elements · 18½ EE · breaks at 6½");

    // An army breaks at a half, which is 9.25.
    assert_eq!(army.break_point.as_f64(), 9.5);
}

#[test]
fn the_shipped_lists_are_faultless_and_near_their_limit() {
    let lists = shipped::lists();
    assert_eq!(lists.len(), 9);
    assert_eq!(shipped::catalogues().len(), 9);

    // Every shipped list is made for a game of 400 points.
    for list in lists {
        assert_eq!(
            list.check()
                .iter()
                .map(Finding::to_string)
                .collect::<Vec<_>>(),
            [""; 0],
            "{}",
            list.name
        );
        let points = list.totals().points.unwrap().as_f64();
        assert!(
            list.catalogue.is_some() && (395.0..=400.0).contains(&points),
            "{}: {points}",
            list.name
        );
    }
}

#[test]
fn every_fault_is_shown_at_once_and_the_remedies_mend_them_all() {
    let mut list = typed(
        "Year: 50 BC\nCatalogue: Polybian Romans\n\
         Sub-general Reg Cv(O) [personality Inert, PIP -4]\n\
         Group: Screen\n30 Reg Bd(O) Hastati\n\
         Group:\n2 Irr Kn(F)",
    );
    let faults: Vec<String> = list
        .check()
        .into_iter()
        .map(|finding| finding.fault)
        .collect();

    for words in [
        "no C-in-C",
        "not 50 BC",
        "outside the range",
        "cannot be in Screen",
        "does not offer Irr Kn(F)",
        "Hastati: 30 taken",
        "Triarii: 0 taken",
    ] {
        assert!(
            faults.iter().any(|fault| fault.contains(words)),
            "{words}: {faults:#?}"
        );
    }

    // Each pass applies the first remedy on offer, and checks the list afresh.
    for _ in 0..faults.len() {
        list = list
            .check()
            .into_iter()
            .find_map(|finding| finding.mended)
            .unwrap_or(list);
    }
    assert_eq!(list.check(), []);
}

#[test]
fn a_double_base_is_counted_and_moved_as_one() {
    // A double base is a front element fixed to a rear one, and is listed as two lines.
    let mut list = typed("Left:\n3+3 Reg Bw(X)/(O)\nRight:\n2 Reg Cv(O)");
    let front = list.commands[0].lines[0].id;
    let right = list.commands[1].id;

    // Both ranks grow to five. Two bases then go to the right command, as a group named Archers.
    list.set_count(front, 5);
    list.transfer(front, 2, right, "Archers");

    let counts: Vec<Vec<u16>> = list
        .commands
        .iter()
        .map(|command| command.lines.iter().map(|line| line.count).collect())
        .collect();
    assert_eq!(counts, vec![vec![3, 3], vec![2, 2, 2]]);

    // A PIP is a movement point. The cavalry need one, and the archers one for both ranks.
    assert_eq!(list.commands[1].pips_to_move(), 2);
}

#[test]
fn a_list_is_trimmed_to_any_limit_and_keeps_its_generals() {
    /// How far below its limit a trimmed list may end, since only whole elements are left out.
    const MOST_POINTS_UNSPENT: i32 = 6;
    let count_generals =
        |list: &ArmyList| list.lines().filter(|line| line.general.is_some()).count();

    // Each of the shipped lists, of about 400 points, is given a different limit.
    for (full, limit) in shipped::lists()
        .into_iter()
        .zip([150, 200, 250, 300, 350, 175, 325])
    {
        let mut list = ArmyList {
            limit: f64::from(limit).try_into().ok(),
            ..full
        };

        let generals = count_generals(&list);
        assert!(generals > 0, "{}", list.name);

        list.fit_to_limit();

        let points = list.totals().points.unwrap().as_f64();
        assert!(
            (f64::from(limit - MOST_POINTS_UNSPENT)..=f64::from(limit)).contains(&points),
            "{}: {points}",
            list.name
        );

        assert_eq!(count_generals(&list), generals, "{}", list.name);
        assert!(
            list.lines()
                .all(|line| line.general.is_none() || line.count == 1)
        );
    }
}

#[test]
fn two_lists_are_compared_by_type() {
    let rows = typed("4 Reg Bd(O) Hastati\n4 Reg Bd(O) Principes")
        .compare(&typed("6 Reg Bd(O)\n2 Irr El(O)"));

    // Each row has a troop type, and its count in the first list and in the second.
    assert_eq!(
        rows.iter()
            .map(|row| (row.troops.as_str(), row.counts))
            .collect::<Vec<_>>(),
        [("Irr El(O)", [0, 2]), ("Reg Bd(O)", [8, 6])]
    );
}

#[test]
fn a_dba_army_is_twelve_elements_with_one_general_and_no_prices() {
    let list = typed("Rules: DBA\nGeneral Kn\n2 Cv\n4 Bd\n3 Sp\n2 Ps");
    assert_eq!(list.check(), []);
    assert_eq!(list.totals().points, None);
    assert_eq!(
        list.summary(list.totals()),
        "12 elements · beaten at 4 lost"
    );

    let text = crate::report::army::text(&list);
    assert!(text.contains("\n4 Bd\n"), "{text}");
    assert_eq!(typed(&text), list);

    let findings = typed("Rules: DBA\n4 Bd\n3 Sp").check();
    assert_eq!(
        findings.iter().map(Finding::to_string).collect::<Vec<_>>(),
        [
            "The army has 7 elements, where DBA has 12. Add 5 elements.",
            "Command 1 has no general. Add one, such as “General Cv”."
        ]
    );
}

#[test]
fn a_name_fills_in_a_wing_once_and_a_post_belongs_to_the_whole_group() {
    let text = "Command: Right wing\nC-in-C Reg Cv(O) [group Guard]\n4 Reg Cv(O) [group Guard]";
    let mut list = typed(text);
    list.commands[0].name = "Left wing".to_owned();
    assert_eq!(list.wing(&list.commands[0]), Wing::Right);

    let posts = |list: &ArmyList| {
        let command = &list.commands[0];
        Vec::from_iter(command.lines.iter().map(|line| list.post(command, line)))
    };
    assert_eq!(posts(&list), [Some(Post::Flank); 2]);
    list.set_post(list.commands[0].lines[1].id, Some(Post::Reserve));
    assert_eq!(posts(&list), [Some(Post::Reserve); 2]);

    // Both fields survive being written out and read back.
    let read_back = typed(&crate::report::army::text(&list));
    assert_eq!(read_back.commands, list.commands);
}
