//! Tests of the games that are played in the window, other than DBM.
//!
//! Those that need a campaign start from `small()`, a brigade of the two units Able and Baker, or
//! from `sudan()`, which has two British and two Dervish units. It is saved as `trial.campaign`.
//! The default duel is between Huscarl and Bondi. In the battle recorder, Ctrl+R rolls the dice for
//! the remaining morale tests.

use super::*;
use crate::play::tests::sudan;
use crate::rules::colonial::Scenario;
use crate::store::game_file::{self, Contents};
use crate::ui::app::Message;
use crate::ui::app::workspace;
use crate::ui::screen::games;

/// The index of the dash for the bridge among the rule sets on the menu of games.
const BRIDGE_DASH: usize = 5;

/// Opens the menu of games, with no campaign.
fn at_the_menu() -> Window {
    let mut window = Window::new();
    window.click("Play a game");
    window
}

/// Presses Enter, which always does something sensible, until the words show.
#[track_caller]
fn go_on_until(window: &mut Window, words: &str) {
    assert!(
        (0..400).any(|_| window.shows(words) || window.press(Named::Enter).shows(words)),
        "never saw “{words}”"
    );
}

#[test]
fn a_skirmish_from_the_roster_survives_a_restart_and_is_recorded_as_one_step() {
    let mut window = Window::with(&sudan());
    window
        .go_to(Screen::Battles)
        .click("Play a game")
        .click("Set out a skirmish…")
        .click("Begin")
        .expect("there are no units");
    window
        .click("Add from the roster…")
        .click("Desert Column")
        .click("Mahdists")
        .click("Done");
    window
        .expect("A figure stands for about 10 men")
        .click("Settings…")
        .fill("Seed for the dice", "3\n")
        .click("Begin");

    // A restart in the middle of the game brings back the same screen.
    go_on_until(&mut window, "will fire on");
    let before = window.texts();
    window.restart();
    assert_eq!(window.click("trial").texts(), before);

    let entries = window.campaign().journal().acts().len();
    window
        .click("Play it out")
        .click("Review and record")
        .click("Next: morale")
        .press_ctrl("r")
        .click("Record it");
    window.expect("4 units fought").expect("Captain Fanshawe");
    assert_eq!(window.campaign().journal().acts().len(), entries + 1);
    assert!(
        window
            .state()
            .units
            .iter()
            .any(|unit| unit.strength < unit.establishment)
    );

    // The game's file is removed once its result is recorded.
    assert!(!game_file::folder_beside(&window.path("trial.campaign")).exists());

    assert_eq!(window.undo().state(), sudan().state());
}

#[test]
fn typed_dice_are_refused_if_impossible_and_can_be_stepped_back() {
    let mut window = at_the_menu();
    window
        .click("Set up a duel…")
        .click("Begin")
        .type_in("13\n")
        .expect("2D6 cannot throw 13");

    // Huscarl throws a double one, and Bondi throws 7.
    window
        .type_in("1 1\n7\n")
        .expect("Huscarl wins")
        .expect("killing Bondi");

    // Bondi's throw is taken back, and he throws 2 as well.
    window
        .undo()
        .expect("Bondi strikes")
        .type_in("2\n")
        .expect("Both fall");
    window
        .click("Finish")
        .click("Bring it back")
        .expect("Both fall");
}

#[test]
fn the_bridge_shows_its_exact_odds_and_is_played_to_the_end() {
    let mut window = at_the_menu();
    window
        .click("Set up the dash…")
        .expect("Hero 31% · Posthumous 9% · Failed 60%")
        .fill("Inches to run", "16\n");

    // Each number is one throw of the runner's ten-sided die.
    window
        .type_in("1 1 1 1 1 9\n")
        .expect("the charge goes up")
        .expect("Blew the charge");
}

#[test]
fn personal_combat_offers_its_choices_and_is_fought_to_the_end() {
    let mut window = at_the_menu();
    window
        .click("Set up a combat…")
        .fill("How many", "2\n")
        .expect("Run away")
        .expect("Be rescued by an orderly");
    go_on_until(&mut window, "Finish");
    window.expect("The officer fired");
}

#[test]
fn one_key_tests_a_unit_at_the_table_and_its_marker_reaches_the_campaign() {
    let mut window = Window::with(&small());
    window
        .go_to(Screen::Battles)
        .click("Play a game")
        .click("Choose the units…")
        .click("Brigade")
        .click("Done");

    // The down arrow selects Baker. R tests to recover, which is refused. U marks the unit as under
    // fire, and F tests whether it fires.
    window
        .press(Named::ArrowDown)
        .type_in("r")
        .expect("It is not pinned")
        .type_in("uf")
        .expect("Baker, test to fire (EDNA 8");

    window
        .click("End the game")
        .click("Review and record")
        .click("Next: morale")
        .expect("After 1 test in play")
        .click("Record it");

    let entry = window.campaign().entries_in_force().next_back().unwrap();
    let Fact::Battle(battle) = &entry.fact else {
        panic!()
    };
    assert_eq!(
        unit(window.campaign(), BAKER).condition.marker,
        battle.units[1].in_play[0].to
    );
}

#[test]
fn a_scenario_is_saved_and_opened_and_a_bad_one_is_named() {
    let mut window = at_the_menu();
    let file = window.path("drift.scenario");
    let cards = window.path("cards.pdf");
    window
        .click("Set out a skirmish…")
        .click("Zululand")
        .click("Save…")
        .type_in(&format!("{}\n", file.display()));
    window
        .click("Print cards…")
        .type_in(&format!("{}\n", cards.display()))
        .click("Clear away");
    assert!(std::fs::read(cards).unwrap().starts_with(b"%PDF"));
    window
        .send(Message::Dropped(file.clone()))
        .expect("Lieutenant Pryce")
        .expect("The Zulu deck");

    let mut scenario = Scenario::sudan();
    scenario.troops[0].figures = 0;
    std::fs::write(
        &file,
        game_file::encode(
            game_file::Heading {
                contents: Contents::Scenario,
                rules: "colonial".to_owned(),
                campaign: None,
            },
            &scenario,
        )
        .unwrap(),
    )
    .unwrap();
    window
        .send(Message::Dropped(file))
        .expect("drift.scenario: it cannot be played: A Company needs 1 to 120 figures");
}

#[test]
fn a_damaged_game_is_set_aside_and_the_campaign_opens() {
    let mut window = Window::with(&small());

    // The game's file is cut off in the middle.
    let file = game_file::format_1_file_beside(&window.path("trial.campaign"));
    std::fs::write(
        &file,
        r#"{"adjutant":"game","format":1,"rules":"duel","body":{"#,
    )
    .unwrap();

    window.restart();
    window
        .click("trial")
        .expect("could not be taken up")
        .go_to(Screen::Roster)
        .expect("Able");
    assert!(file.with_added_extension("unread").exists());
}

#[test]
fn the_odds_follow_the_typing() {
    let mut window = at_the_menu();
    window
        .click("Odds")
        .click("Fire")
        .expect("Exact. 2.14 on average");
    window
        .fill("Figures firing", "0")
        .expect("Figures firing: 0 is not between 1 and 120");
    window.click("Single combat").expect("From 20,000 games");
}

#[test]
fn any_number_of_unfinished_games_are_kept_and_listed_under_battles() {
    let mut window = Window::with(&small());
    window.go_to(Screen::Battles).click("Play a game");
    window.click("Set up a duel…").click("Begin");
    window.send(Message::Workspace(workspace::Message::Games(
        games::Message::Show(games::Page::Menu),
    )));
    window.send(Message::Workspace(workspace::Message::Games(
        games::Message::SetUp(BRIDGE_DASH),
    )));
    window.fill("Objective", "The culvert\n");

    window.restart();
    window
        .click("trial")
        .send(Message::Workspace(workspace::Message::Games(
            games::Message::Leave,
        )));

    window
        .expect("UNFINISHED GAMES")
        .expect("The culvert")
        .expect(" against ");
    // The click lands on the last row, which is the older game.
    window
        .click("Clear away")
        .expect("Huscarl against Bondi was cleared away")
        .click("Go on with it")
        .expect("Hero");
}

#[test]
fn a_new_campaign_does_not_take_up_the_games_of_a_deleted_one_of_its_name() {
    let mut window = Window::with(&small());
    window.go_to(Screen::Battles).click("Play a game");
    window.click("Set up a duel…").click("Begin");
    let path = window.path("trial.campaign");
    let format_1_game = include_str!("../../../tests/formats/1/duel.game");
    std::fs::write(game_file::format_1_file_beside(&path), format_1_game).unwrap();

    window.restart();
    std::fs::remove_file(&path).unwrap();
    crate::store::write_new(&path, &small()).unwrap();

    assert!(
        !window
            .click("trial")
            .go_to(Screen::Battles)
            .expect("No battles yet")
            .shows("UNFINISHED GAMES")
    );
}

#[test]
fn a_format_1_campaign_takes_up_its_format_1_game() {
    let mut window = Window::with(&small());
    window.restart();
    let path = window.path("trial.campaign");

    // The first 46 lines of the released file are format 1's Sudan sample.
    std::fs::write(&path, crate::store::tests::released::first_lines(46)).unwrap();
    std::fs::write(
        game_file::format_1_file_beside(&path),
        include_str!("../../../tests/formats/1/duel.game"),
    )
    .unwrap();

    window.click("trial").expect("Huscarl");
}

#[test]
fn the_odds_of_a_contact_follow_the_numbers() {
    let mut window = Window::new();
    window
        .click("Play a game")
        .click("Odds")
        .click("Contact")
        .expect("7% for the winner, and 21% for the loser")
        .fill("Attackers", "50000")
        .expect("1% for the winner");
}
