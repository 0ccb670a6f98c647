//! How much of the window is painted again. Each patch costs as much as the background behind it.
//!
//! They start from the Normandy and Punic samples. Screens are named by the digit that goes to them
//! with Ctrl: 1 is Campaign, 2 is Roster, 5 is Morale, 6 is Journal and 7 is Rules.

use super::*;
use crate::samples::Sample;

/// Opens the Normandy sample on a screen, with the pointer over the screen's main part.
fn on(screen: &str) -> Window {
    let mut window = Window::with(&Sample::Normandy.build(date("3 May 2030")).unwrap());
    window.press_ctrl(screen).point_at(Point::new(400.0, 250.0));
    window
}

#[test]
fn a_scrolled_screen_is_one_patch() {
    for screen in ["2", "6", "7"] {
        assert_eq!(
            on(screen).repainted_by(|window| window.scroll(1.0)).len(),
            1,
            "screen {screen}"
        );
    }
}

#[test]
fn a_hover_over_the_map_is_one_patch_and_leaves_the_sidebar() {
    let patches = on("1").repainted_by(|window| window.point_at(Point::new(420.0, 250.0)));

    // The sidebar is 184 pixels wide.
    assert!(
        matches!(patches[..], [patch] if patch.x > 184.0),
        "{patches:?}"
    );
}

#[test]
fn a_hover_over_the_chart_leaves_the_rest_of_the_screen() {
    let mut window = on("5");
    let elsewhere =
        ["Next day", "Chronicle…", "stays in the line"].map(|label| window.locate(label));
    let patches = window.repainted_by(|window| window.point_at(Point::new(420.0, 250.0)));
    assert!(!patches.is_empty());
    assert!(
        patches
            .iter()
            .all(|patch| elsewhere.iter().all(|&point| !patch.contains(point))),
        "{patches:?}"
    );
}

#[test]
fn a_screen_left_alone_asks_for_no_redraw() {
    let mut window = Window::with(&Sample::Punic.build(date("3 May 2030")).unwrap());
    for screen in 1..=7 {
        // A caret blinks, so take it out of any field.
        window
            .press_ctrl(&screen.to_string())
            .click_at(Point::new(90.0, 600.0));
        assert!(window.is_at_rest(), "screen {screen}");
    }
}

#[test]
fn a_hover_over_the_dbm_field_repaints_no_more_than_its_caption() {
    let mut window = Window::new();
    window
        .click("Play a game")
        .click("Draw up the armies…")
        .fill("Seed for the dice", "1\n");

    let mut captions = 0;
    for y in (100..700).step_by(20) {
        let patches = window.repainted_by(|window| window.point_at(Point::new(480.0, y as f32)));
        // The first move also takes the pointer off whatever it was over.
        if y > 100 {
            assert!(
                patches.iter().all(|patch| patch.height < 100.0),
                "{patches:?}"
            );
            captions += patches.len();
        }
    }
    assert!(captions > 0);
}
