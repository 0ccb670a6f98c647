//! Tests of an army list's life in a campaign: it is mustered, fights, is rebuilt from its
//! survivors, and fights again.
//!
//! Lists are typed in DBM's notation, in which `7 Irr Kn(F)` is seven elements (bases of figures)
//! of irregular knights, of fast grade. Most tests start from `with_two_armies`.

use super::*;
use crate::campaign::roster::Unit;
use crate::play::GameRecord;
use crate::rules::dbm::Setup;
use crate::rules::dbm::battle::Battle;
use crate::samples::Sample;
use crate::store::game_file;

const ENGLISH: [&str; 5] = [
    "Shield wall:",
    "C-in-C Irr Bd(O) Harold",
    "6 Reg Bd(S) Huscarls",
    "8 Irr Hd(O) Peasants",
    "2 Bg",
];

const NORMANS: [&str; 4] = [
    "Centre:",
    "C-in-C Irr Kn(F) William",
    "7 Irr Kn(F) Milites",
    "4 Irr Sp(O) Sergeants",
];

/// Types a new list, and opens the form that musters it.
fn type_list(window: &mut Window, name: &str, lines: &[&str]) {
    window.press_ctrl("n").type_in(&format!("{name}\n"));
    for line in lines {
        window.type_in(line).press(Named::Enter);
    }
    window.press_ctrl("m");
}

/// Musters the English and then the Normans, each as a force of its own side.
fn with_two_armies() -> Window {
    let mut window = Window::with(&empty());
    window.go_to(Screen::Lists);

    type_list(&mut window, "English", &ENGLISH);
    window
        .expect("Make it a force, led by Harold")
        .press(Named::Enter);
    type_list(&mut window, "Normans", &NORMANS);
    window.press(Named::Enter).expect("Mustered Normans");
    window
}

fn unit_named(window: &Window, name: &str) -> Unit {
    let mut units = window.state().current_units();
    units
        .find(|unit| unit.profile.name == name)
        .unwrap()
        .clone()
}

/// The setup of the unfinished DBM battle, as it is saved beside the campaign.
fn saved_setup(window: &Window) -> Setup {
    let folder = game_file::folder_beside(&window.path("trial.campaign"));
    let files = std::fs::read_dir(folder).unwrap();
    let game = files.map(|file| file.unwrap().path()).find(|path| {
        path.extension()
            .is_some_and(|extension| extension == "game")
    });
    let bytes = std::fs::read(game.unwrap()).unwrap();
    game_file::body::<GameRecord<Battle>>(&bytes).unwrap().setup
}

/// Records a battle of both whole armies, in which five of the seven milites are killed.
fn lose_five_milites(window: &mut Window) {
    // The “r” chooses to record a battle, in the first of the form's two drop-down lists.
    window.press_ctrl("m");
    for _ in ["Pick the enemy’s troops too", "Against", "Then"] {
        window.press_with(Modifiers::SHIFT, Named::Tab);
    }
    window.type_in("r\n").type_in("Hastings\n").click("Victory");

    // The milites are on the sixth line of the recorder's grid.
    window
        .fill("battle-5-Lost", "5")
        .click("Next: morale")
        .expect("Takes no morale tests")
        .fill("battle-5-Dead", "5")
        .fill("battle-5-Tests", "0")
        .press_ctrl("r")
        .click("Record it")
        .go_to(Screen::Lists);
}

#[test]
fn a_side_is_chosen_from_a_list_and_a_lines_morale_can_be_changed() {
    let mut window = with_two_armies();
    type_list(&mut window, "Northumbrians", &["4 Irr Sp(O) Thegns"]);

    // The list of sides is just before the field that has the caret, and “e” chooses the English.
    window
        .press_with(Modifiers::SHIFT, Named::Tab)
        .type_in("e")
        .fill("Base EDNA 1", "10\n");

    let thegns = unit_named(&window, "Thegns");
    assert_eq!(window.state().path(Node::Unit(thegns.id))[0], "English");
    assert_eq!(thegns.condition.edna.get(), 10);
}

#[test]
fn two_lists_are_mustered_and_fight_and_one_is_rebuilt_and_fights_with_exactly_those_troops() {
    let mut window = with_two_armies();
    lose_five_milites(&mut window);

    // Milites cost 9 each, so five fewer take the army from 98 points to 53.
    window
        .expect("of 7")
        .expect("53")
        .expect("Establishment: 98 points");

    // Two of the lost are struck off, one is replaced, and archers are recruited.
    window
        .click("Milites")
        .press(Named::ArrowLeft)
        .press(Named::ArrowLeft)
        .expect("of 5")
        .press(Named::ArrowRight)
        .type_in("3 Irr Bw(O) Archers\n");
    let milites = unit_named(&window, "Milites");
    assert_eq!((milites.strength.0, milites.establishment.0), (3, 5));
    let archers = unit_named(&window, "Archers");
    let force = window.state().theatre.force_of(archers.id).unwrap();
    assert_eq!(force.name, "Normans");

    // Three of the four sergeants are left behind, and all the English come who are fit.
    window
        .click("Pick for a game…")
        .fill("Sergeants (up to 4)", "1")
        .expect("3 Sergeants, Centre")
        .click("Pick the enemy’s troops too")
        .click("Go on")
        .expect("Pick from English")
        .click("Go on")
        .fill("Seed for the dice", "1\n")
        .click("Begin")
        .click("Play it out")
        .click("Review and record");

    let setup = saved_setup(&window);
    let normans = setup.armies[0].commands[0].lines.iter();
    assert_eq!(
        normans
            .map(|line| (line.who.name.as_str(), line.count))
            .collect::<Vec<_>>(),
        [
            ("William’s knights", 1),
            ("Milites", 3),
            ("Sergeants", 1),
            ("Archers", 3),
            ("Baggage", 2)
        ]
    );

    window
        .click("Next: morale")
        .press_ctrl("r")
        .click("Record it");
    assert!(unit_named(&window, "Sergeants").strength >= Strength(3));
}

#[test]
fn one_button_replaces_all_of_an_armys_losses() {
    let mut window = with_two_armies();
    lose_five_milites(&mut window);

    window.click("Replace the losses");
    assert_eq!(unit_named(&window, "Milites").strength, Strength(7));
    assert!(!window.shows("Establishment"));
}

#[test]
fn a_line_with_no_group_says_so_under_one_that_has_a_group() {
    let mut window = Window::with(&empty());
    window.go_to(Screen::Lists);
    let lines = [
        "4 Reg Bd(O) [group Line]",
        "4 Reg Sp(O) [group Line]",
        "2 Bg",
    ];
    type_list(&mut window, "Romans", &lines);

    let texts = window.press(Named::Escape).expect("No group").texts();
    assert_eq!(texts.iter().filter(|(text, _)| text == "Line").count(), 2);
}

#[test]
fn an_army_is_made_a_force_at_a_place_and_one_undo_takes_both_back() {
    let campaign = Sample::Punic.build("3 May 2030".parse().unwrap()).unwrap();
    let mut window = Window::with(&campaign);
    window.go_to(Screen::Lists);
    type_list(&mut window, "Normans", &NORMANS);

    // The list of places is two stops after the field that has the caret. The “l” chooses Larinum.
    window
        .press(Named::Tab)
        .press(Named::Tab)
        .type_in("l")
        .press(Named::Enter);
    let milites = unit_named(&window, "Milites");
    let theatre = &window.state().theatre;
    let force = theatre.force_of(milites.id).unwrap();
    let place = theatre
        .status_of(force.id)
        .position
        .places()
        .next()
        .unwrap();
    assert_eq!(theatre.place_name(place), "Larinum");

    assert_eq!(window.undo().state(), campaign.state());
}

#[test]
fn a_dba_army_is_typed_checked_and_mustered() {
    let mut window = Window::with(&empty());
    window.go_to(Screen::Lists);
    type_list(
        &mut window,
        "Vikings",
        &["Rules: DBA", "General Bd", "9 Bd Hird", "1 Ps"],
    );

    window
        .expect("9 Hird · Bd")
        .press(Named::Enter)
        .expect("The army has 11 elements, where DBA has 12")
        .type_in("1 Bw\n")
        .expect("12 elements · beaten at 4 lost")
        .expect("No faults");
    assert_eq!(unit_named(&window, "Hird").profile.kind, "Bd");
}
