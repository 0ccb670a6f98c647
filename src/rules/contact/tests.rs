//! Tests of the tables that settle a contact, against the figures that they were fitted to.

use super::*;
use crate::dice::Total;
use crate::rules::Team;
use crate::rules::edna::Edna;
use crate::rules::operations::MapRules;

fn table() -> ThrowTable {
    match MapRules::default().resolution {
        Resolution::ByThrow(table) => table,
        Resolution::ByWeight(_) => panic!("the standard table is by throw"),
    }
}

/// Attackers and defenders of these worths, alike in all else, in the open.
fn parties(attackers: f64, defenders: f64) -> [Party; 2] {
    let party = |worth| Party {
        worth,
        edna: 8.0,
        ..Party::default()
    };
    [
        Party {
            is_attacking: true,
            ..party(attackers)
        },
        Party {
            ground: Some(Country::Open),
            ..party(defenders)
        },
    ]
}

fn chances(parties: &[Party; 2]) -> Chances {
    Chances::of(&table().verdicts(parties))
}

/// The attackers' chance of winning between equal sides, after a change to them.
fn attackers_win(change: impl Fn(&mut [Party; 2])) -> f64 {
    let mut parties = parties(1_000.0, 1_000.0);
    change(&mut parties);
    chances(&parties).wins[0]
}

#[track_caller]
fn assert_near(chance: f64, expected: f64) {
    assert!(
        (chance - expected).abs() < 0.001,
        "{chance} against {expected}"
    );
}

#[test]
fn equal_sides_have_equal_chances_and_seldom_draw() {
    let even = chances(&parties(1_000.0, 1_000.0));
    // Two throws of 2D10 tie 670 times in 10,000.
    assert_near(even.draw, 0.067);
    assert_near(even.wins[0], even.wins[1]);
    assert!((0.04..=0.12).contains(&even.median_losses.winner));
    assert!((0.14..=0.28).contains(&even.median_losses.loser));
}

#[test]
fn twice_the_numbers_win_two_battles_in_three_and_ten_times_can_still_lose() {
    assert_near(chances(&parties(2_000.0, 1_000.0)).wins[0], 0.663);
    assert_near(chances(&parties(1_000.0, 2_000.0)).wins[1], 0.663);
    assert!((0.01..0.05).contains(&chances(&parties(10_000.0, 1_000.0)).wins[1]));
}

#[test]
fn seasoned_troops_beat_green_two_times_in_three() {
    let wins = attackers_win(|[attackers, defenders]| {
        attackers.edna = 10.0;
        defenders.edna = 7.0;
    });
    assert_near(wins, 0.663);
}

#[test]
fn a_commander_tells_by_his_personality_and_his_edna() {
    let led_by = |personality, edna_above_ordinary| {
        let leader = Leader {
            personality,
            edna_above_ordinary,
        };
        attackers_win(|[attackers, _]| attackers.leader = Some(leader))
    };
    assert_near(led_by(0, -1), 0.533);
    assert_near(led_by(0, 2), 0.599);
    assert_near(led_by(-2, 0), 0.401);
}

#[test]
fn ground_helps_its_defenders_and_fortifications_help_most() {
    let on = |country| attackers_win(|[_, defenders]| defenders.ground = Some(country));
    assert_near(on(Country::Close), 0.401);
    assert_near(on(Country::Town), 0.401);
    assert_near(on(Country::Fortified), 0.278);
}

#[test]
fn an_ambush_is_worth_more_than_twice_the_numbers() {
    assert_near(
        attackers_win(|[attackers, _]| attackers.is_ambushing = true),
        0.722,
    );
}

#[test]
fn losses_follow_the_margin_and_the_loss_die_but_a_patrol_cannot_maul_an_army() {
    let throw = |battle, losses| Throw {
        battle: Total(battle),
        losses: Total(losses),
    };
    let verdict = table().verdict(&parties(1_000.0, 1_000.0), [throw(8, 6), throw(12, 1)]);
    // A margin of 4 costs the loser 20% and the winner 8%. A 6 adds half, and a 1 takes half off.
    assert_eq!(verdict.winner, Some(Team::Second));
    assert_eq!(verdict.lost, [LossShare(300), LossShare(40)]);

    let verdicts = table().verdicts(&parties(100_000.0, 200.0));
    assert_eq!(
        verdicts.chance_that(|verdict| verdict.lost[0] > LossShare(1)),
        0.0
    );
}

#[test]
fn a_stored_table_by_weight_is_read_as_one_and_lets_no_much_weaker_side_win() {
    let table = WeightTable::of_first_release();
    let stored = serde_json::to_string(&table).unwrap();
    let read: Resolution = serde_json::from_str(&stored).unwrap();
    assert_eq!(read, Resolution::ByWeight(table));

    let verdicts = table.verdicts([7_000, 1_000], [Edna::clamped(8); 2], 10, Country::Open);
    assert_eq!(Chances::of(&verdicts).wins[1], 0.0);
}
