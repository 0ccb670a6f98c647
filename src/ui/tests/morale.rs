//! Tests of the Morale screen.
//!
//! They start from the Normandy sample, or from `small()`, a brigade of the two units Able and
//! Baker.

use super::*;
use crate::campaign::review::{ForecastSettings, needing_attention};
use crate::campaign::sample::normandy;

#[test]
fn the_screen_opens_on_the_unit_nearest_to_breaking_and_rests_it_in_one_click() {
    let mut window = Window::with(&normandy().unwrap());
    let settings = ForecastSettings::usual_for(window.state());
    let worst = needing_attention(window.state(), settings)[0].unit;
    window
        .go_to(Screen::Morale)
        .expect("WHY IT TESTS AT")
        .expect("stays in the line")
        .expect("10,000 trials");

    // `click` would take the last “Rest it”, but the unit nearest to breaking has the first.
    let first = window
        .texts()
        .into_iter()
        .find(|(text, _)| text == "Rest it")
        .unwrap()
        .1
        .unwrap();
    window.click_at(first.center());
    assert_eq!(unit(window.campaign(), worst).condition.duty, Duty::Rest);
}

#[test]
fn the_past_is_shown_as_it_stood_and_takes_no_entry() {
    let mut campaign = small();
    campaign.record(Fact::Advance { days: 9 }).unwrap();

    // Able loses 23 of its 120 men on the tenth day, so it has 97 today and had 120 before.
    campaign.record(battle(&campaign, ABLE, 23, 7)).unwrap();
    let mut window = Window::with(&campaign);

    // The slider is 17 pixels below its caption.
    let slider = window.locate("Drag to look back") + iced::Vector::new(0.0, 17.0);
    assert!(
        window
            .expect("97")
            .click_at(slider)
            .expect("As it stood on")
            .texts()
            .iter()
            .all(|(text, _)| text != "97")
    );

    window
        .click("Next day")
        .expect("The past is for reading only")
        .click("Back to today")
        .expect("97");
    assert_eq!(window.state(), campaign.state());
}

#[test]
fn the_chronicle_is_saved_from_the_window() {
    let mut window = Window::with(&small());
    window
        .go_to(Screen::Morale)
        .click("Chronicle…")
        .fill("Save as", "story.html\n")
        .expect("Exported");
    assert!(
        std::fs::read_to_string(window.path("story.html"))
            .unwrap()
            .contains("Baker")
    );
}
