//! Tests of the bridge game against the published example and separately calculated odds.
//!
//! A runner dashes to a charge on a bridge, lights its fuse and tries to get clear. Each throw is
//! one ten-sided die against his EDNA, a number that wounds wear down. `after_throws` plays a list
//! of throws in order.

use super::*;
use crate::rules::edna::Edna;
use crate::rules::testing::{after_throws, assert_agrees, assert_close};
use crate::rules::{NoChoices, exact_odds};

/// A game for this many runners, who are `distance` inches from the charge and all have this EDNA.
fn bridge_game(runners: usize, order: Order, distance: u16, edna: i32) -> Bridge {
    let runners = vec![Runner::new("Reb", Edna::clamped(edna)); runners];
    Bridge::new(Setup {
        runners,
        order,
        distance: Inches(distance),
        ..Setup::default()
    })
    .unwrap()
}

#[test]
fn the_odds_are_the_reference_figures() {
    let odds = exact_odds(bridge_game(1, Order::Relay, 60, 8), &NoChoices).unwrap();
    assert_close(odds.chance(&Ending::Hero), 0.306950);
    assert_close(odds.chance(&Ending::Posthumous), 0.090730);
    assert_close(odds.chance(&Ending::Failed), 0.602320);
}

#[test]
fn the_articles_runner_makes_twenty_inches_with_a_wound() {
    let (game, events) = after_throws(bridge_game(1, Order::Relay, 60, 8), &[5, 10, 3]);

    // The 10 is two over his EDNA of 8, so it wounds him and leaves him with 6.
    assert_eq!(
        game.runs(),
        [Run {
            edna: 6,
            at: Inches(20),
            step: Some(Step::Dash)
        }]
    );
    assert_eq!(
        events
            .iter()
            .filter(|event| matches!(event, Event::Threw { wounded: true, .. }))
            .count(),
        1
    );
}

#[test]
fn a_ten_wounds_and_never_lights_the_fuse() {
    let (game, _) = after_throws(bridge_game(1, Order::Relay, 12, 11), &[1, 1, 1, 10]);
    assert_eq!(
        game.runs(),
        [Run {
            edna: 10,
            at: Inches(12),
            step: Some(Step::Fuse)
        }]
    );
}

#[test]
fn a_fuse_that_goes_out_sends_him_back_for_the_cigar() {
    let (game, _) = after_throws(bridge_game(1, Order::Relay, 12, 8), &[1, 1, 1, 1, 1, 3]);
    assert_eq!(
        game.runs(),
        [Run {
            edna: 8,
            at: Inches(12),
            step: Some(Step::Cigar)
        }]
    );
}

#[test]
fn a_lit_fuse_burns_on_when_he_dies_and_the_blast_kills_a_slow_man() {
    // These five throws take him to the charge and light the fuse.
    let lit = [1, 1, 1, 1, 1];
    for escape in [8, 5] {
        let (game, _) = after_throws(
            bridge_game(1, Order::Relay, 12, 4),
            &[&lit[..], &[escape, 4]].concat(),
        );
        assert_eq!(game.need(), Need::Ended(Ending::Posthumous));
    }

    assert_eq!(
        after_throws(
            bridge_game(1, Order::Relay, 12, 4),
            &[&lit[..], &[4, 4]].concat()
        )
        .0
        .need(),
        Need::Ended(Ending::Hero)
    );
}

#[test]
fn a_relay_fails_only_if_every_man_does() {
    assert_close(
        exact_odds(bridge_game(3, Order::Relay, 60, 8), &NoChoices)
            .unwrap()
            .chance(&Ending::Failed),
        // This is one runner's chance of failing, three times over.
        0.602320_f64.powi(3),
    );
}

#[test]
fn in_a_race_they_throw_in_turn_and_the_blast_kills_a_rival_at_the_charge() {
    let (game, events) = after_throws(
        bridge_game(2, Order::Race, 12, 8),
        &[1, 1, 1, 1, 1, 2, 1, 2, 1, 2, 4],
    );
    assert_eq!(game.need(), Need::Ended(Ending::Hero));
    assert_eq!(
        events.last(),
        Some(&Event::Fell {
            runner: 1,
            at: Inches(12)
        })
    );
}

#[test]
fn seeded_play_agrees_with_the_exact_odds() {
    assert_agrees(&bridge_game(1, Order::Relay, 60, 8), &NoChoices);
}

#[test]
fn any_course_that_is_run_in_one_turn_has_the_same_odds() {
    let hero = |inches| {
        let mut setup = Setup {
            distance: Inches(inches),
            ..Setup::default()
        };
        setup.runners[0].edna = crate::rules::edna::Edna::clamped(8);
        let odds = crate::rules::exact_odds(Bridge::new(setup).unwrap(), &crate::rules::NoChoices);
        odds.unwrap().chance(&Ending::Hero)
    };

    // Even after a 10 he runs 6 inches, and he has room to flee however near the line he is.
    assert!((hero(1) - hero(6)).abs() < 1e-9);
    assert!(hero(6) > hero(11) && hero(11) > hero(60));
}
