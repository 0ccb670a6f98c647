//! Tests of opening, saving and recovering campaign files in the window.
//!
//! Most start from `small()`, a campaign named Trial that is dated 1 June 1944 and has the units
//! Able and Baker. `Window::with` saves it as `trial.campaign` in a temporary folder, and the
//! welcome screen lists it as “trial”.

use std::fs;

use super::*;
use crate::ui::app::Message;

#[test]
fn the_sample_opens_from_the_welcome_screen_and_is_remembered() {
    let mut window = Window::new();
    window
        .click("Normandy")
        .expect("27 July 1944")
        .click("Close campaign")
        .expect("RECENT")
        .expect("Bocage Summer");
}

#[test]
fn a_typed_path_that_is_wrong_says_why() {
    let mut window = Window::new();
    let path = window.path("nowhere.campaign").display().to_string();
    window
        .fill("campaign-path", &format!("{path}\n"))
        .expect("nowhere.campaign: there is no such file or folder");
}

#[test]
fn a_dropped_table_with_a_bad_row_imports_nothing() {
    let mut window = Window::with(&small());
    fs::write(window.path("more.csv"), "Name,Men\nCharlie,100\nDog,lots\n").unwrap();
    window
        .send(Message::Dropped(window.path("more.csv")))
        .expect("Line 3: Men: “lots” is not a whole number");
    assert_eq!(
        window.click("Import").press(Named::Enter).state(),
        small().state()
    );
}

#[test]
fn the_chart_and_the_roster_are_exported_beside_the_campaign() {
    let mut window = Window::with(&small());
    window
        .click("Export…")
        .click("Export")
        .go_to(Screen::Morale)
        .click("Export chart…")
        .click("Export")
        .expect("Exported");
    assert!(
        fs::read_to_string(window.path("Trial roster.csv"))
            .unwrap()
            .contains("Baker,Blue,Brigade")
    );
    assert!(
        fs::read(window.path("Able morale.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn an_export_replaces_a_file_only_when_asked_twice() {
    let mut window = Window::with(&small());
    let path = window.path("mine.csv");
    fs::write(&path, "my own").unwrap();
    window
        .click("Export…")
        .type_in(&format!("{}\n", path.display()))
        .expect("is already there");

    // Cancelling forgets the first request, so the warning is given again.
    window
        .click("Cancel")
        .click("Export…")
        .type_in(&format!("{}\n", path.display()))
        .expect("is already there");
    assert_eq!(fs::read_to_string(&path).unwrap(), "my own");

    window.click("Export").expect("Exported");
}

#[test]
fn a_failed_save_stays_on_screen_until_the_work_is_saved_elsewhere() {
    let mut window = Window::with(&small());

    // Saving fails once something else has overwritten the file.
    fs::write(window.path("trial.campaign"), "another program’s work").unwrap();
    window
        .click("Next day")
        .go_to(Screen::Journal)
        .click("Next day")
        .expect("Not saved. ")
        .click("Close campaign")
        .expect("not saved, and leaving");

    // Meanwhile there is a spare copy, in case the program is ended without a warning.
    let spare = window.path("Adjutant/trial rescued.campaign");
    let (rescued, _) = crate::store::read_campaign(&spare).unwrap();
    assert_eq!(rescued.state().date, date("3 June 1944"));

    window
        .click("Save somewhere else…")
        .click("Save")
        .expect("All changes saved");
    assert!(!spare.exists());

    // The copy has both of the days that could not be saved.
    assert_eq!(
        crate::store::read_campaign(&window.path("trial copy.campaign"))
            .unwrap()
            .0
            .state()
            .date,
        date("3 June 1944")
    );
}

#[test]
fn a_damaged_file_is_read_only_and_offers_a_repaired_copy() {
    let mut window = Window::with(&small());
    window
        .click("Next day")
        .click("Next day")
        .click("Close campaign");

    // Line 1 is the header and line 2 is the roster, so the first advance is on line 3.
    let text = fs::read_to_string(window.path("trial.campaign")).unwrap();
    fs::write(
        window.path("trial.campaign"),
        text.replacen("advance", "adv@nce", 1),
    )
    .unwrap();

    window
        .click("trial")
        .expect("line 3 is damaged")
        .click("Next day")
        .expect("The campaign is open for reading only");

    window
        .click("Save a repaired copy…")
        .click("Save")
        .click("Next day")
        .expect("All changes saved");
}

#[test]
fn a_ten_year_advance_of_many_units_is_saved() {
    let size = crate::campaign::sample::Size {
        units: 600,
        days: 0,
    };
    let mut window = Window::with(
        &crate::campaign::sample::simulated(size, 1, date("1 May 1940"), Default::default())
            .unwrap(),
    );

    // Ctrl+G advances the calendar, here to a typed date.
    window
        .press_ctrl("g")
        .type_in("1 May 1950\n")
        .expect("Advanced 3,652 days");

    assert_eq!(
        crate::store::read_campaign(&window.path("trial.campaign"))
            .unwrap()
            .0
            .state(),
        window.state()
    );
}

#[test]
fn a_backup_is_restored_as_a_new_file() {
    let mut window = Window::with(&small());
    window
        .click("Next day")
        .click("Backups…")
        .click("Restore")
        .expect("All changes saved");

    // The restored campaign is as it was when it was opened, and the original keeps its extra day.
    assert_eq!(window.state(), small().state());
    assert_eq!(
        crate::store::read_campaign(&window.path("trial.campaign"))
            .unwrap()
            .0
            .state()
            .date,
        date("2 June 1944")
    );
}

#[test]
fn a_campaign_that_will_not_open_offers_its_backup() {
    let mut window = Window::with(&small());
    window.click("Close campaign");

    fs::write(window.path("trial.campaign"), "").unwrap();
    window
        .click("trial")
        .expect("this is not an Adjutant campaign")
        .click("Restore");
    assert_eq!(window.state(), small().state());
}

#[test]
fn a_copy_takes_the_game_in_hand_with_it() {
    let mut window = Window::with(&small());

    // The duel is left unfinished after its first throw, a double one. It is Bondi's turn.
    window
        .go_to(Screen::Battles)
        .click("Play a game")
        .click("Set up a duel…")
        .click("Begin")
        .type_in("1 1\n");

    // Overwriting the file makes the next save fail.
    fs::write(window.path("trial.campaign"), "another program’s work").unwrap();
    window
        .click("Next day")
        .click("Save somewhere else…")
        .click("Save")
        .expect("Bondi strikes")
        .restart();
    window.click("trial copy").expect("Bondi strikes");
}

#[test]
fn a_small_campaign_is_in_the_first_frame_and_a_missing_one_is_named() {
    let mut window = Window::with(&small());
    window.restart_with("trial.campaign", |window| {
        assert!(window.shows("Day 1 of the campaign"))
    });
    window
        .restart_with("lost.campaign", |_| {})
        .expect("lost.campaign: there is no such file or folder");
}

#[test]
fn a_file_that_was_edited_on_purpose_is_accepted_as_a_copy() {
    let mut window = Window::with(&small());
    window.restart();
    let path = window.path("trial.campaign");
    let edited = std::fs::read_to_string(&path)
        .unwrap()
        .replace("Able", "Abel");
    std::fs::write(&path, &edited).unwrap();

    window
        .click("trial")
        .expect("line 2 is damaged: it has been changed since it was saved");
    window
        .click("Accept my edits…")
        .click("Save the copy")
        .go_to(Screen::Roster)
        .expect("Abel")
        .expect("All changes saved");

    assert_eq!(std::fs::read_to_string(path).unwrap(), edited);
}

#[test]
fn a_league_in_format_2_opens_with_its_half_recorded_battle_and_half_edited_board() {
    let saved = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/2");
    let mut window = Window::new();
    std::fs::create_dir(window.path("league.campaign.games")).unwrap();
    for name in [
        "league.campaign",
        "league.campaign.games/battle.draft",
        "league.campaign.games/board.draft",
    ] {
        std::fs::copy(saved.join(name), window.path(name)).unwrap();
    }

    window
        .restart_with("league.campaign", |_| {})
        .expect("Heavy losses: two tests");
    window.go_to(Screen::Rules).expect("The morale board");
    window.go_to(Screen::Campaign).expect("W1 D0 L0");
}
