//! Tests of the battle recorder.
//!
//! They start from `small()`, in which Blue's Brigade has two units of 120 men. Able has a captain,
//! and Baker has four guns.

use super::*;
use crate::campaign::SideId;
use crate::campaign::tests::CAPTAIN;
use crate::ui::app::{Message, workspace};
use crate::ui::preferences::Preferences;

/// Opens the recorder on its page of losses, for a battle named The mill in which both units
/// fought. The caret is in Able's casualties.
fn at_the_losses() -> Window {
    let mut window = Window::with(&small());
    window
        .go_to(Screen::Battles)
        .click("Record a battle")
        .type_in("The mill")
        .click("Brigade")
        .click("Next: losses");
    window
}

#[test]
fn a_battle_is_typed_down_the_grid_and_is_one_step_to_undo() {
    let mut window = at_the_losses();

    // The captain is wounded once, and Able loses 20 men. Baker loses 40, with 5 fled, and a gun.
    window
        .fill("wounds-0", "1")
        .click("Defeat")
        .type_in("20\n40\t5\t1")
        .expect("Heavy losses: two tests")
        .press(Named::Enter);

    // The dice are typed for Able's one test and Baker's two. Then 12 of Able's casualties are
    // ruled to be wounded who will return.
    window
        .type_in("5\n3\n")
        .type_in("5")
        .fill("battle-0-Returning", "12")
        .press_with(Modifiers::COMMAND, Named::Enter);
    window.expect("Lost 20 men (3 dead, 5 captured, 12 wounded)");

    let baker = unit(window.campaign(), BAKER);
    assert_eq!(baker.strength, Strength(75));
    assert_eq!(baker.counts[0].strength, Strength(3));
    assert_eq!(baker.condition.marker, Marker::from(39));
    assert_eq!(
        window
            .state()
            .characters
            .get(CAPTAIN)
            .unwrap()
            .profile
            .wounds,
        ["Wounded at The mill"]
    );

    assert_eq!(window.click("Undo").state(), small().state());
}

#[test]
fn impossible_losses_and_missing_dice_hold_the_battle_back() {
    let mut window = at_the_losses();
    window
        .type_in("121")
        .click("Next: morale")
        .expect("121 is more than the 120 it has");

    window
        .type_in("12")
        .click("Next: morale")
        .expect("Choose Victory, Draw or Defeat for Blue");

    window
        .click("Draw")
        .click("Next: morale")
        .click("Record it")
        .expect("Able has a test to take");

    window
        .click("Roll the rest")
        .click("Record it")
        .expect("The mill: a draw; 2 units fought, with losses of 12");
}

#[test]
fn a_battle_can_be_recorded_on_an_earlier_day() {
    let mut campaign = small();
    campaign.record(Fact::Advance { days: 20 }).unwrap();

    // It is now 21 June. Ctrl+B records a battle for the selected unit, which is dated 3 June.
    let mut window = Window::with(&campaign);
    window
        .click("Baker")
        .press_ctrl("b")
        .type_in("Forgotten\t3 June 1944\n")
        .click("Draw")
        .type_in("20\n")
        .type_in("7")
        .click("Record it");

    // Baker lost 20 of its 120 men. The 11 who were wounded came back after 14 days.
    assert_eq!(
        unit(window.campaign(), BAKER).strength,
        Strength(111),
        "the wounded are already back"
    );
}

#[test]
fn a_half_recorded_battle_outlasts_other_screens_and_any_way_of_quitting() {
    let mut window = at_the_losses();

    // Able loses 33 of its 120 men, which leaves 87.
    window
        .type_in("33")
        .go_to(Screen::Roster)
        .go_to(Screen::Battles)
        .expect("87");

    // Baker's losses are typed too, and then the program is killed.
    window.click("Defeat").type_in("10%");
    window
        .restart_with("trial.campaign", |_| {})
        .expect("This battle is as you left it")
        .expect("87")
        .expect("108");
    window
        .press_with(Modifiers::COMMAND, Named::Enter)
        .press_ctrl("r")
        .click("Record it")
        .expect("The mill: defeat for Blue");
    assert_eq!(unit(window.campaign(), BAKER).strength, Strength(108));

    window.restart_with("trial.campaign", |_| {});
    assert!(!window.shows("half recorded") && !window.path("trial.campaign.games").exists());
}

#[test]
fn a_draft_that_is_damaged_is_set_aside_and_one_that_cannot_be_saved_is_not_left_unawares() {
    let mut window = at_the_losses();
    let folder = window.path("trial.campaign.games");
    std::fs::write(folder.join("battle.draft"), "{").unwrap();
    window
        .restart_with("trial.campaign", |_| {})
        .expect("could not be taken up");
    assert!(folder.join("battle.draft.unread").exists());

    // A file is in the folder's way. The first request to quit gives a warning.
    std::fs::remove_dir_all(&folder).unwrap();
    std::fs::write(&folder, "").unwrap();
    window.press_ctrl("b").expect("half done is not saved");
    assert!(!window.send(Message::Quit).has_quit);
    assert!(window.send(Message::Quit).has_quit);
}

#[test]
fn a_side_is_not_shown_the_umpires_draft_and_does_not_lose_it() {
    let mut window = at_the_losses();
    let blue = Some(SideId(1).into());
    window
        .type_in("33")
        .send(Message::Workspace(workspace::Message::Close));

    // The preferences say that the campaign was last seen by Blue.
    let mut preferences = Preferences::default();
    preferences.set_viewer(&window.path("trial.campaign"), blue);
    std::fs::write(
        window.path("preferences.json"),
        serde_json::to_vec(&preferences).unwrap(),
    )
    .unwrap();
    window
        .restart_with("trial.campaign", |_| {})
        .go_to(Screen::Battles);
    assert!(!window.shows("The mill"));

    let as_umpire = workspace::Message::SeeAs(None);
    window.send(Message::Workspace(as_umpire)).expect("87");
}

#[test]
fn losses_outlast_their_unit_being_unticked() {
    let mut window = at_the_losses();
    window
        // Able loses 33 of its 120 men. It still has 87 after it is unticked and ticked again.
        .type_in("33")
        .click("1  Who fought")
        .click("Nobody")
        .click("Brigade")
        .click("Next: losses")
        .expect("87");
}

#[test]
fn a_heavy_defeat_is_shown_before_it_is_recorded_and_can_be_overruled() {
    let mut window = at_the_losses();
    window
        .click("Defeat")
        .type_in("20\n20")
        .click("Next: morale")
        .type_in("5\n5")
        .expect("Shaken by a heavy defeat for 28 days; in all, EDNA 7 → 6")
        .fill("battle-1-Shaken", "0")
        .press_with(Modifiers::COMMAND, Named::Enter)
        .expect("shaken by the defeat for 28 days");

    let days = [ABLE, BAKER].map(|id| unit(window.campaign(), id).condition.shaken_days);
    assert_eq!(days, [28, 0]);
}
