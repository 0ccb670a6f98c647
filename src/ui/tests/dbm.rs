//! Tests of DBM in the window: on a drawn field, beside a real table, and in play-tests.
//!
//! DBM is De Bellis Multitudinis, a set of rules for ancient battles. A bound is one side's turn.
//! The armies are Romans and Carthaginians, and the Punic sample opens with a contact waiting.
//! Where a test types a seed, the results that it expects follow from that seed.

use super::*;
use crate::samples::Sample;

#[test]
fn a_contact_is_fought_under_dbm_and_its_losses_reach_the_campaign() {
    let campaign = Sample::Punic.build("3 May 2030".parse().unwrap()).unwrap();
    let mut window = Window::with(&campaign);
    window
        .go_to(Screen::Campaign)
        .click("Fight it on screen…")
        .click("Draw up the armies…")
        .fill("Seed for the dice", "4\n")
        .click("Begin");

    // N selects the next group, and R orders it to rally, which is refused.
    window
        .expect("Bound 1: Consular army")
        .type_in("nr")
        .expect("It must be halted first");

    // The up arrow moves the selected group forward, and Undo takes the move back.
    window
        .press(Named::ArrowUp)
        .expect("Paullus: forward")
        .undo();
    assert!(!window.shows("Paullus: forward"));

    // The result opens with what the battle cost each army.
    window
        .click("Play it out")
        .expect(" elements")
        .expect("IN DETAIL");
    assert!(!window.shows("Unhurt"));
    window.press(Named::ArrowLeft).expect(", moved");

    // Ctrl+R rolls the dice for the remaining morale tests.
    window
        .click("Review and record")
        .click("Next: morale")
        .press_ctrl("r")
        .click("Next: aftermath")
        .click("Record it");
    assert!(
        window
            .state()
            .units
            .iter()
            .any(|unit| unit.strength < unit.establishment)
            && window.state().contacts().next().is_none()
    );
}

#[test]
fn beside_a_real_table_a_combat_sets_the_markers_and_counts_the_loss() {
    let mut window = Window::new();
    window
        .click("Play a game")
        .click("Choose the armies…")
        .fill("Seed for the dice", "1\n")
        .expect("Right wing threw");

    // A combat is set up by clicking an element of each side. The star marks a general.
    window
        .click("Paullus ★")
        .click("Gauls")
        .expect("Paullus recoiled")
        .click("Fight")
        .expect("Gauls recoiled.");
    window
        .click("Paullus ★")
        .click("Gauls")
        .expect("Markers, unless it scores more");

    // The combat is repeated until an element of Gauls is lost, which leaves 11 of the 12 standing.
    for _ in 0..20 {
        if !window.shows("Gauls destroyed.") {
            window.click("Paullus ★").click("Gauls").click("Fight");
        }
    }
    window.expect("11/12");
    window.click("End the battle").expect("A draw");
}

#[test]
fn a_playtest_charts_each_change_and_opens_any_game() {
    let mut window = Window::new();
    window
        .click("Play a game")
        .click("Play-test DBM")
        .click("New play-test…")
        .click("10 Personalities")
        .expect("compulsory");

    // The play-test is of one battle, with the tenth change to the rules switched off.
    window
        .fill("Battles", "1\n")
        .expect("Changes: 1,2,3,4,5,6,7,8,9.")
        .click("Switch each change")
        .expect("one change switched");

    // The battle's number opens it for watching.
    window
        .click("1")
        .expect("Play-test battle 1")
        .expect("Before bound 1")
        .click("›")
        .expect("Before bound 2");
    window.click("Put aside").expect("one change switched");
}

#[test]
fn watching_a_playtest_leaves_the_game_in_hand() {
    let mut window = Window::with(&small());

    // The duel is left unfinished after its first throw, a double one.
    window
        .go_to(Screen::Battles)
        .click("Play a game")
        .click("Set up a duel…")
        .click("Begin")
        .type_in("1 1\n")
        .click("Put aside");

    window
        .click("Odds")
        .click("Play a game")
        .click("Play-test DBM")
        .click("New play-test…")
        .fill("Battles", "1\n")
        .click("1");

    window
        .expect("Play-test battle 1")
        .click("Put aside")
        .click("Back")
        .click("Go on with it")
        .expect("Bondi strikes");
}

#[test]
fn the_menu_of_games_offers_a_contact_that_is_waiting() {
    let mut window = Window::with(&Sample::Punic.build("3 May 2030".parse().unwrap()).unwrap());
    window
        .go_to(Screen::Campaign)
        .click("Overview")
        .expect("The game night of 3 May 2030");
    window
        .go_to(Screen::Battles)
        .click("Play a game")
        .click("Fight this")
        .expect("the forces will be filled in");
}

#[test]
fn a_battle_folds_the_sidebar_away_and_can_fold_its_panel() {
    let mut window = Window::with(&Sample::Punic.build("3 May 2030".parse().unwrap()).unwrap());
    window
        .go_to(Screen::Campaign)
        .click("Fight it on screen…")
        .click("Draw up the armies…")
        .click("Set out")
        .click("Begin");
    assert!(!window.shows("Close campaign"));
    window.click("Show sidebar").expect("Close campaign");

    // With the panel hidden, a refusal is still told.
    window
        .click("This game")
        .expect("Copy the log")
        .click("Hide panel");
    assert!(!window.shows("Copy the log"));
    window.type_in("nr").expect("It must be halted first");

    window
        .click("Hide sidebar")
        .click("Put aside")
        .expect("Close campaign");
}

#[test]
fn moves_without_orders_are_announced_and_logged_and_regular_generals_share_dice() {
    let mut window = Window::with(&Sample::Punic.build("3 May 2030".parse().unwrap()).unwrap());
    window
        .go_to(Screen::Campaign)
        .click("Fight it on screen…")
        .click("Draw up the armies…")
        .fill("Seed for the dice", "4\n")
        .click("Begin")
        .expect("Regular generals may exchange dice");

    // The second group is sent straight ahead, and so has momentum in the side's next bound.
    window
        .type_in("nn")
        .press(Named::ArrowUp)
        .click("End moves");
    window
        .expect("these go by themselves")
        .expect("Screen, Centre (6 elements): free, by momentum");
}
