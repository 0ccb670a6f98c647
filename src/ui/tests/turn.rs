//! Tests of the screen from which the umpire runs a turn by post.

use super::window::Window;
use crate::campaign::operations::march_tests::couriers::club_with_couriers;
use crate::campaign::operations::tests::front;
use crate::import::orders::tests::{club, give};
use crate::ui::app::Message;
use crate::ui::app::workspace::Screen;

#[test]
fn the_turn_is_previewed_saved_and_then_owed_until_the_reply_is_pasted() {
    let mut window = Window::with(&front());
    window
        .go_to(Screen::Turn)
        .expect("Not sent")
        .fill("turn-note", "It rains.")
        .fill("turn-days", "3");
    window
        .click("Preview…")
        .expect("It rains.")
        .expect("Orders from Red")
        .click("Close");

    window
        .click("Save the pages…")
        .click("Save")
        .expect("Sent, owes orders");
    let folder = format!(
        "{} turn of {}",
        window.state().name,
        window.state().date.medium()
    );
    assert!(window.path(&folder).join("Red.html").is_file());

    window
        .click("Paste his reply…")
        .type_in("Column: hold")
        .click("Give the orders")
        .expect("Replied");
    let end = window.state().date.plus(3);
    window
        .click(&format!("Advance to {}", end.short()))
        .expect("Not sent");
    assert_eq!(window.state().date, end);
}

#[test]
fn replies_that_are_dropped_together_are_taken_together() {
    let mut window = Window::with(&club().0);
    let replies = [("Ann", "I Corps"), ("Bob", "III Corps")].map(|(player, force)| {
        let path = window.path(&format!("{player}.txt"));
        std::fs::write(&path, format!("Orders from {player}\n{force}: hold")).unwrap();
        Message::Dropped(path)
    });

    window.go_to(Screen::Turn).send_at_once(replies);
    window
        .expect("From Ann and Bob.")
        .click("Give the orders")
        .expect("No reply yet from 1 player.");
}

#[test]
fn the_umpire_confirms_a_battle_that_the_players_have_reported() {
    let (mut campaign, [_, second, ..]) = club();
    give(&mut campaign, "Orders from Ann\nII Corps: march to Ridge");
    give(
        campaign.pass(1),
        "Orders from Ann\nContact at Ridge: won\nLosses of II Corps foot: 300",
    );

    let mut window = Window::with(&campaign);
    window
        .go_to(Screen::Turn)
        .expect("Ann reports a victory")
        .expect("Zoë has not answered");
    window.click("Confirm the result…");
    window
        .click("Next: morale")
        .click("Roll the rest")
        .click("Next: aftermath");
    window.click("Record it");

    let state = window.state();
    assert_eq!(state.strength_of(state.force(second).unwrap()).0, 5_200);
    assert_eq!(state.contacts().count(), 0);
}

#[test]
fn the_umpire_sees_a_rider_and_a_player_sees_only_his_own_forces() {
    let mut campaign = club_with_couriers();
    give(&mut campaign, "Orders from Ann\nTo Bob: Come south.");

    let mut window = Window::with(&campaign);
    window
        .go_to(Screen::Turn)
        .expect("A letter from Ann to Bob")
        .click("Hold a day")
        .expect("He goes on in the evening of 2 Jun.");

    window.click("Bob").click("See his map").expect("Wing");
    assert!(!window.shows("Come south") && !window.shows("The turn"));
    window.go_to(Screen::Roster).expect("Wing foot");
    assert!(!window.shows("Guard foot"));

    window.restart();
    assert!(!window.shows("The turn"));
}

#[test]
fn a_players_map_is_not_shown_while_a_battle_is_half_recorded() {
    Window::with(&front())
        .press_ctrl("b")
        .go_to(Screen::Turn)
        .click("See his map")
        .expect("discard the battle first");
}
