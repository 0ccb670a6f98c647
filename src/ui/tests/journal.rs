//! Tests of the Journal screen, and of correcting the past.
//!
//! Most start from `two_battles`, which builds on `small()`, a brigade of the two units Able and
//! Baker.

use super::*;
use crate::campaign::sample;

/// The journal's headline for the first of the two battles.
const FIRST: &str = "The ford: a draw; 1 unit fought, with losses of 10";

/// Opens the journal of a campaign in which Able, of 120 men, loses 10 on 1 June and 25 on 4 June,
/// which leaves 85. It throws 7 and 5 in its morale tests.
fn two_battles() -> Window {
    let mut campaign = small();
    campaign.record(battle(&campaign, ABLE, 10, 7)).unwrap();
    campaign.record(Fact::Advance { days: 3 }).unwrap();
    campaign.record(battle(&campaign, ABLE, 25, 5)).unwrap();
    let mut window = Window::with(&campaign);
    window.go_to(Screen::Journal);
    window
}

#[test]
fn old_losses_are_corrected_and_the_present_follows() {
    let mut window = two_battles();

    // The first battle's losses become 4, which leaves 120 − 4 − 25 men.
    window
        .click(FIRST)
        .click("Correct…")
        .type_in("4\n")
        .click("Correct it")
        .expect("Able has 91 men, not 85.")
        .expect("have since fought at The ford")
        .press(Named::Enter)
        .expect("Corrected “The ford");
    assert_eq!(unit(window.campaign(), ABLE).strength, Strength(91));
}

#[test]
fn an_impossible_correction_names_the_entry_in_the_way() {
    let mut window = two_battles();

    // Losing 100 in the first battle would leave too few men for the second. The 7 is a morale
    // throw.
    window
        .click(FIRST)
        .click("Correct…")
        .type_in("100\n")
        .type_in("7")
        .click("Correct it");
    window
        .expect("Entry 4 of 4 June 1944")
        .expect("Able would lose 25 of only 20 men");
    assert_eq!(unit(window.campaign(), ABLE).strength, Strength(85));
}

#[test]
fn an_entry_is_struck_out_restored_and_redated() {
    let mut window = two_battles();

    // Without the first battle, Able has 120 − 25 men.
    window
        .click(FIRST)
        .click("Strike out")
        .expect("Able has 95 men, not 85.")
        .press(Named::Enter);
    assert_eq!(unit(window.campaign(), ABLE).strength, Strength(95));

    // Today is 4 June, so the battle cannot be moved to the 5th.
    window
        .click("Restore")
        .press(Named::Enter)
        .click("Change date…")
        .type_in("5 June 1944\n")
        .expect("The date must be from 1 June 1944");
    window
        .fill("It happened on", "2 June 1944\n")
        .expect("Entry 2 · 2 June 1944");
}

#[test]
fn the_journal_follows_one_unit_and_a_span_of_dates() {
    let mut window = two_battles();
    window
        .click("All units…")
        .type_in("baker\n")
        .expect("Joined with 120 men");
    assert!(!window.shows("The ford: lost"));

    // Ctrl+F goes to the search box, and Tab goes on to the first date to show.
    window
        .click("Show all")
        .press_ctrl("f")
        .type_in("\t2 June 1944")
        .expect("Advanced 3 days");
    assert!(!window.shows(FIRST));
}

#[test]
fn confirming_any_correction_unchanged_leaves_the_campaign_as_it_was() {
    let mut window = Window::with(&sample::normandy().unwrap());
    let before = window.state().clone();
    let mut corrected = 0;
    window.go_to(Screen::Journal);

    // Each of the first 60 rows that can be corrected is opened, and confirmed with Ctrl+Enter.
    for _ in 0..60 {
        window.press(Named::ArrowDown);
        if window.shows("Correct…") && window.shows("Change date…") {
            let acts = window.campaign().journal().acts().len();
            window
                .click("Correct…")
                .press_with(Modifiers::COMMAND, Named::Enter);
            if window.shows("Correct it") {
                window.click("Correct it").go_to(Screen::Journal);
            }
            corrected += window.campaign().journal().acts().len() - acts;
            assert_eq!(window.state(), &before);
        }
    }

    // The test would prove nothing if few corrections had been made.
    assert!(corrected > 10, "{corrected}");
}

#[test]
fn an_edit_that_is_corrected_back_is_struck_out() {
    let mut window = Window::with(&small());
    window
        .click("Able")
        .click("Edit…")
        .fill("Name", "Abel\n")
        .go_to(Screen::Journal)
        .press(Named::ArrowDown);
    window
        .click("Correct…")
        .fill("Name", "Able\n")
        .expect("Restore");
    assert_eq!(window.state(), small().state());
}
