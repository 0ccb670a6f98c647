//! Tests of the Rules screen.
//!
//! They start from `small()`, a brigade of the two green units Able and Baker, under the default
//! rules. EDNA is the number that two dice must not exceed for a unit to pass a morale test. A
//! field of a table is named by its column and its row, so “To EDNA 1” is the first stage's
//! modifier.

use super::*;
use crate::campaign::{Campaign, Header};
use crate::rules::edna::{Board, Jump, Square};
use crate::rules::experience::PaceChoice;
use crate::rules::rulebook::Rulebook;
use crate::ui::app::Message;
use crate::ui::app::workspace;
use crate::ui::screen::rules::{self, board};

/// Opens a chapter of the Rules screen.
fn on(chapter: &str) -> Window {
    let mut window = Window::with(&small());
    window.go_to(Screen::Rules).click(chapter);
    window
}

/// Sends a message straight to the editor of the morale board.
fn edit_board(window: &mut Window, message: board::Message) {
    window.send(Message::Workspace(workspace::Message::Rules(
        rules::Message::Board(message),
    )));
}

#[test]
fn the_clubs_ratings_are_edited_and_shown_in_the_roster() {
    let mut window = on("Ratings");
    window
        .fill("rating-Green", "Conscript\n")
        .expect("Changed the club’s ratings");
    window
        .go_to(Screen::Roster)
        .click("Able")
        .expect("Brigade · Confident Conscript");
}

#[test]
fn the_end_in_sight_shows_in_the_inspector() {
    let mut window = on("Experience");
    window.click("The end of the war is in sight: −1 to attack");
    window
        .go_to(Screen::Roster)
        .click("Able")
        .expect("To attack: the end in sight");
}

#[test]
fn an_edit_shows_its_effect_first_and_stages_that_overlap_are_refused() {
    let mut window = on("Experience");

    // Without their −1, green units test at 8 and not 7, so 26 throws in 36 pass and not 21.
    window
        .click("Edit the stages…")
        .fill("To EDNA 1", "0")
        .expect("Green units pass a test: 58.3%\u{a0}→\u{a0}72.2%");

    window
        .fill("From combat day 3", "7\n")
        .expect("Experienced starts on day 7, so Seasoned must start later");
    assert_eq!(window.state(), small().state());

    window
        .fill("From combat day 3", "14\n")
        .expect("Changed the stages of experience");
    assert_eq!(
        window
            .state()
            .rules
            .effective_edna(&unit(window.campaign(), ABLE).condition)
            .get(),
        8
    );
}

#[test]
fn every_form_gives_back_its_table_unchanged() {
    for chapter in ["Morale", "Experience", "DBM", "Other games", "Map"] {
        let mut window = on(chapter);
        let is_an_editor = |label: &String| {
            label.ends_with('…') && !["Edit the board…", "A new deck…"].contains(&label.as_str())
        };

        // The chapter's own buttons come after “Map”, which is the last name in the list of
        // chapters.
        let labels = window
            .texts()
            .into_iter()
            .map(|(label, _)| label)
            .skip_while(|label| label != "Map");
        let labels: Vec<String> = labels.filter(is_an_editor).collect();
        assert!(!labels.is_empty());
        for label in labels {
            // A button that is out of sight has to be scrolled to.
            if window
                .texts()
                .iter()
                .any(|(text, bounds)| *text == label && bounds.is_none())
            {
                window.point_at(Point::new(700.0, 400.0)).scroll(30.0);
            }
            window
                .click(&label)
                .expect("Nothing is changed yet")
                .click("Apply");
        }

        // The only act is the one that set up the roster, so no form recorded a change.
        assert_eq!(window.campaign().journal().acts().len(), 1);
    }
}

#[test]
fn a_new_row_of_a_dbm_table_goes_before_the_rest() {
    let mut window = on("DBM");

    // The new row says that pikes (Pk) are destroyed when they are beaten by blades (Bd).
    window
        .click("The beaten…")
        .fill("Loser 1", "Pk")
        .fill("Beaten by 1", "Bd")
        .expect("Bd(O) destroys Pk(O)");
    let rows = window
        .click("Apply")
        .state()
        .rules
        .dbm
        .tables
        .beaten
        .clone();
    assert_eq!(rows[0].loser.to_string(), "Pk".to_owned());
    assert_eq!(&rows[1..], &Rulebook::default().dbm.tables.beaten[..]);
}

#[test]
fn a_snake_is_dragged_in_and_a_loop_is_refused() {
    let mut window = on("Morale");
    let drag = |from, to: Option<u16>| board::Message::Dragged(Square(from), to.map(Square));

    // A square is free if no snake or ladder starts or ends on it. Markers start on square 35.
    let free = |square: &u16| {
        Board::standard()
            .plan()
            .jumps
            .iter()
            .all(|jump| ![jump.from.0, jump.to.0].contains(square))
    };
    let low = (1..35).find(free).unwrap();
    let high = (36..70).find(free).unwrap();
    window.click("Edit the board…");
    edit_board(&mut window, drag(high, Some(low)));
    let spare = (low + 1..35).find(free).unwrap();
    edit_board(&mut window, drag(spare, Some(high)));
    edit_board(&mut window, drag(spare, Some(low)));
    assert_eq!(
        window.expect("go round in a loop").click("Apply").state(),
        small().state()
    );
    edit_board(&mut window, drag(low, None));
    window.click("Apply").expect("Changed the morale board");
    assert_eq!(
        window.state().rules.board.plan().jumps.last(),
        Some(&Jump {
            from: Square(high),
            to: Square(low)
        })
    );
}

#[test]
fn a_new_board_moves_the_markers_and_a_rule_set_takes_it_to_another_campaign() {
    let mut window = on("Morale");
    window.click("Edit the board…");
    edit_board(
        &mut window,
        board::Message::StartFrom(crate::rules::edna::BoardChoice::ToyShop),
    );
    window
        .expect("as far from home")
        .click("Apply")
        .click("Export…")
        .click("Export")
        .expect("Exported");

    // Able's marker has moved from square 35 to the matching square of the new board.
    assert_eq!(
        unit(window.campaign(), ABLE).condition.marker,
        Marker::from(45)
    );

    let mut other = on("Morale");

    // The file's extension is recognised in capitals too.
    std::fs::rename(window.path("Trial.rules"), window.path("TRIAL.RULES")).unwrap();
    other
        .send(Message::Dropped(window.path("TRIAL.RULES")))
        .expect("They differ in the morale board")
        .click("Apply");
    assert_eq!(other.state().rules, window.state().rules);
    assert_eq!(other.undo().state(), small().state());
}

#[test]
fn a_reset_goes_back_to_the_default() {
    let mut window = on("Other games");
    window
        .click("Weapons and troops…")
        .fill("In soft cover", "5\n")
        .expect("Changed the colonial weapons");
    assert_eq!(
        *window.click("Reset…").click("Apply").state().rules,
        Rulebook::default()
    );
}

#[test]
fn a_change_is_found_by_its_chapter_and_undone_from_the_odds() {
    let mut window = on("Other games");
    window
        .press_ctrl("k")
        .type_in("dbm")
        .expect("DBM: Factors and moves")
        .press(Named::Escape)
        .press(Named::Escape);
    window
        .click("Weapons and troops…")
        .fill("In soft cover", "5\n");

    assert_ne!(window.state().rules, small().state().rules);
    window.go_to(Screen::Battles).click("Odds").click("Undo");
    assert_eq!(window.state().rules, small().state().rules);
}

#[test]
fn a_house_rule_is_named_on_the_screen_and_its_effect_in_the_journal() {
    let mut window = on("Experience");
    assert!(!window.shows("House rules are in force"));
    window
        .click("Edit the stages…")
        .fill("To EDNA 1", "0\n")
        .expect("in force for the stages of experience.");
    window
        .go_to(Screen::Journal)
        .press(Named::ArrowDown)
        .expect("Green units pass a test: 58.3% → 72.2%");
}

#[test]
fn a_half_edited_board_outlasts_the_program() {
    use crate::rules::edna::{Jump, Square};

    let mut window = on("Morale");
    window.click("Edit the board…");
    let ladder = Jump {
        from: Square(1),
        to: Square(2),
    };
    edit_board(
        &mut window,
        board::Message::Dragged(ladder.from, Some(ladder.to)),
    );

    window.restart_with("trial.campaign", |_| {}).click("Apply");
    assert!(window.state().rules.board.plan().jumps.contains(&ladder));
    assert!(!window.path("trial.campaign.games").exists());
}

#[test]
fn undo_waits_while_the_board_is_being_edited() {
    let mut window = on("Morale");
    window
        .click("Next day")
        .click("Edit the board…")
        .undo()
        .expect("Apply or discard the board first");
    assert_eq!(window.state().date, date("2 June 1944"));
}

#[test]
fn the_odds_follow_a_change_of_rules_and_its_undoing() {
    let mut window = on("Other games");
    window
        .click("Weapons and troops…")
        .fill("Throws against the range 1", "D6\n");

    // This is the average that Fire shows under the default rules.
    let usual = "2.14 on average";
    assert!(
        !window
            .go_to(Screen::Battles)
            .click("Odds")
            .click("Fire")
            .expect("on average")
            .shows(usual)
    );
    window.click("Undo").expect(usual);
}

#[test]
fn an_old_campaign_is_offered_the_newer_tables_and_can_take_some_and_undo() {
    let mut old = Rulebook::of_format_1(PaceChoice::Battles);
    old.aftermath.wounded_return_in = 30;
    let header = Header::new("Old", small().state().date, old.clone());
    let mut window = Window::with(&Campaign::new(header));

    window
        .go_to(Screen::Rules)
        .expect("Adjutant has newer defaults for")
        .expect("House rules are in force for what follows a battle.")
        .click("See what changes…")
        .expect("shaken for some weeks. It keeps 1 setting of your own.")
        .click("The morale board")
        .click("Apply")
        .expect("Adjutant has newer defaults for the morale board.");

    let rules = &window.state().rules;
    assert_eq!(rules.board, old.board);
    assert_eq!(rules.pace, PaceChoice::Battles.pace());
    assert_eq!(rules.aftermath.wounded_return_in, 30);
    assert_eq!(rules.aftermath.heavy_defeat.days, 28);
    assert_eq!(*window.click("Undo").state().rules, old);
}

#[test]
fn the_boards_editor_warns_of_a_snake_that_punishes_a_success() {
    let mut window = on("Morale");
    window.click("Edit the board…");
    edit_board(
        &mut window,
        board::Message::Dragged(Square(45), Some(Square(46))),
    );
    window.expect(
        "The snake on 46 is a trap: from home, a critical success of 6 at EDNA 6 ends below home.",
    );
}
