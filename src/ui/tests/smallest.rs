//! Tests that no words are squeezed out of the screens and dialogs in the smallest window that they
//! are laid out for.

use super::*;
use crate::samples::Sample;
use crate::ui::app::{Message, named_actions};
use crate::ui::geometry::SMALLEST_LAYOUT;

fn small_window_on(sample: Sample) -> Window {
    let mut window = Window::with(&sample.build(date("3 May 2030")).unwrap());
    window.size = SMALLEST_LAYOUT;
    window
}

#[test]
fn every_action_leaves_room_for_its_words() {
    // These leave the campaign, throw dice, are slow, or keep the other actions from opening.
    const PASSED_OVER: [&str; 5] = [
        "Close the campaign",
        "Next day",
        "Advance to the next event",
        "Try the plan",
        "Record a battle",
    ];

    let mut window = small_window_on(Sample::Sudan);
    let mut crushed = Vec::new();
    for action in named_actions::in_a_campaign() {
        if !PASSED_OVER.contains(&action.label.name.as_ref()) {
            let texts = window.send(Message::Run(action.target)).crushed_texts();
            crushed.extend(
                texts
                    .into_iter()
                    .map(|text| (action.label.name.clone(), text)),
            );
            window.press(Named::Escape);
        }
    }
    assert_eq!(crushed, []);
}

#[test]
fn units_have_their_names_in_the_recorder_and_beside_a_real_table() {
    let mut window = small_window_on(Sample::Sudan);
    window.click("1st Brigade").press_ctrl("b");
    assert_eq!(window.crushed_texts(), [""; 0]);
    window.click("Next: losses").click("Victory");
    assert_eq!(window.crushed_texts(), [""; 0]);
    assert_eq!(
        window
            .click("Next: morale")
            .expect("Wessex Regiment")
            .crushed_texts(),
        [""; 0]
    );

    window
        .click("Discard")
        .press_ctrl("k")
        .type_in("play: edna at\n")
        .click("1st Brigade")
        .click("Done");
    assert_eq!(window.expect("End the game").crushed_texts(), [""; 0]);
}
