//! Tests of getting a map on the Campaign screen: pasting and dropping tables, generating a
//! theatre, laying hexes, and making forces.

use super::*;
use crate::campaign::operations::tests::front;
use crate::campaign::theatre::Position;
use crate::import::map::tests::{ARMIES, GEOJSON, PLACES, ROUTES};
use crate::ui::app::Message;

fn paste<'a>(window: &'a mut Window, text: &str) -> &'a mut Window {
    window.clipboard = text.to_owned();
    window.press_ctrl("v")
}

#[test]
fn three_pastes_make_a_campaign_and_a_tick_makes_an_alliance() {
    let mut window = Window::with(&empty());
    window.clipboard = PLACES.replace("52.25,,0", "52.25,Scots,0");
    window
        .go_to(Screen::Campaign)
        .click("Paste a table")
        .expect("4 places and 3 sides")
        .click("Import")
        .expect("Drew 4 places");
    paste(&mut window, ROUTES)
        .expect("3 routes")
        .press(Named::Enter);
    paste(&mut window, ARMIES)
        .expect("in 3 forces for 3 players")
        .expect("Brook End · Bob")
        .click("Import")
        .expect("Formed 3 forces")
        .click("Allies and enemies…")
        .click("Parliament and Scots are allies")
        .click("Done");

    let theatre = &window.state().theatre;
    let counts = [
        theatre.places.len(),
        theatre.routes.len(),
        theatre.forces.len(),
        theatre.allies.len(),
    ];
    assert_eq!(counts, [4, 3, 3, 1]);

    paste(
        &mut window,
        PLACES.replace("52.25,,0", "52.25,Scots,0").as_str(),
    )
    .expect("Nothing that the map does not have")
    .click("Cancel");
    assert_eq!(
        window
            .undo()
            .undo()
            .undo()
            .undo()
            .state()
            .current_sides()
            .count(),
        0
    );
}

#[test]
fn files_that_are_dropped_together_share_one_preview() {
    let mut window = Window::with(&empty());
    let drops = [
        ("routes.csv", "From,To\nAshby,Denby\nDenby,Eye"),
        ("county.geojson", GEOJSON),
    ]
    .map(|(name, text)| {
        std::fs::write(window.path(name), text).unwrap();
        Message::Dropped(window.path(name))
    });
    window.send_at_once(drops);
    window
        .expect("line 3: no place is called “Eye”")
        .click("Make a place of each unknown name")
        .expect("4 places, 4 routes")
        .click("Import");
    assert_eq!(window.state().theatre.landscape.len(), 2);
}

#[test]
fn a_theatre_is_generated_and_the_formations_become_forces_at_their_base() {
    let mut window = Window::with(&small());
    window
        .go_to(Screen::Campaign)
        .click("Generate a theatre…")
        .type_in("7\t\t5")
        .expect("11 places and")
        .click("Use this map")
        .click("Make forces…")
        .fill("Player 1", "Ann")
        .click("Make them");

    let state = window.state();
    let force = state.theatre.forces.values().next().unwrap();
    let Position::At(place) = state.theatre.status_of(force.id).position else {
        panic!("the force is not at a place");
    };
    assert_eq!(
        (
            force.name.as_str(),
            force.player.as_str(),
            force.units.len()
        ),
        ("Brigade", "Ann", 2)
    );
    assert!(state.theatre.is_base_of(place, force.side));
    assert_eq!(state.current_sides().count(), 2);
    assert!(!window.shows("Make forces…"));
}

#[test]
fn a_hex_grid_replaces_the_map_after_a_warning() {
    let mut window = Window::with(&front());
    window
        .press_ctrl("k")
        .type_in("hex grid\n")
        .expect("This replaces the present map of 4 places")
        .type_in("99\t99")
        .expect("a map can have 2000 places")
        .fill("Hexes across", "3")
        .fill("Hexes down", "2")
        .expect("6 places and 9 routes")
        .click("Lay it");

    let places = window.state().theatre.places.values();
    let names: Vec<&str> = places.map(|place| place.name.as_str()).collect();
    assert_eq!(names, ["0101", "0102", "0201", "0202", "0301", "0302"]);
}
