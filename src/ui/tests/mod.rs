//! The screens, used as a person would use them.
//!
//! Each test drives a [`Window`], which is the whole program with no display. In typed text, `\t`
//! is Tab and `\n` is Enter. Most tests start from `small()`, a campaign dated 1 June 1944 in which
//! Blue's Brigade has two units of 120 men, Able and Baker. `empty()` has no entries at all.

mod battles;
mod campaign;
mod commands;
mod dbm;
mod files;
mod games;
mod journal;
mod lists;
mod making_a_map;
mod map;
mod monkey;
mod morale;
mod mustered;
mod painting;
mod roster;
mod rules;
mod smallest;
mod solo;
mod turn;
mod window;

use iced::Point;
use iced::keyboard::Modifiers;
use iced::keyboard::key::Named;

use crate::campaign::fact::Fact;
use crate::campaign::tests::{ABLE, BAKER, BRIGADE, battle, date, empty, small, unit};
use crate::campaign::{Node, UnitId};
use crate::rules::edna::Marker;
use crate::rules::experience::{Duty, Stage, Strength};
use crate::ui::app::workspace::Screen;
use window::Window;

#[test]
fn a_first_evening_from_nothing_to_a_restart() {
    let mut window = Window::new();
    window
        .click("New campaign")
        .type_in("Saalfeld\t10 October 1806\n")
        .expect("The roster is empty");

    // Ctrl+V pastes two rows from a spreadsheet, and the name that is typed is their side's.
    window.clipboard = "Name\tFormation\tBayonets\tSabres\n\
         17e Léger\tSuchet\t2,000\t0\n9e Hussards\tTreilhard\t0\t450\n"
        .to_owned();
    window
        .press_ctrl("v")
        .expect("2 units, 2,450 men")
        .type_in("French\n");

    // Suchet's formation goes into the line, and wins a battle (Ctrl+B) in which it loses 100 men.
    window
        .click("Suchet")
        .click("Line")
        .press_ctrl("b")
        .type_in("The bridge\n")
        .click("Victory")
        .type_in("100\n");

    // The two dice of its morale test show 3 and 4.
    window
        .type_in("3 4")
        .expect("Threw 7 against 8, success")
        .click("Record it")
        .expect("The bridge: victory for French");

    // Ctrl+G advances the calendar. Thirty days in the line harden the unit.
    window.press_ctrl("g").type_in("30\n").go_to(Screen::Morale);
    let stages: Vec<Stage> = window
        .campaign()
        .daily_history(
            Node::Unit(UnitId(1)).member().unwrap(),
            date("10 October 1806"),
        )
        .iter()
        .map(|day| day.stage)
        .collect();
    assert_eq!(stages.first(), Some(&Stage::Green));
    assert_eq!(stages.last(), Some(&Stage::Hardened));

    // The point is near the left edge of the chart, on the day of the battle.
    window
        .point_at(Point::new(248.0, 300.0))
        .expect("The bridge: lost 100 men");

    let before = window.state().clone();
    window.restart();
    assert_eq!(window.click("Saalfeld").state(), &before);

    // Undo still works after a restart. It takes back the advance, and then the battle.
    window.undo().undo().expect("Undid: The bridge");
    assert_eq!(window.state().date, date("10 October 1806"));
    assert_eq!(unit(window.campaign(), UnitId(1)).strength, Strength(2000));
}

#[test]
fn every_screen_says_what_to_do_when_it_is_empty() {
    let mut window = Window::with(&empty());

    // Ctrl and a digit go to the screen that has that place in the sidebar.
    for (key, words) in [
        ("2", "The roster is empty"),
        ("3", "No army lists yet"),
        ("4", "No battles yet"),
        ("5", "No units to chart"),
        ("6", "Nothing has happened yet"),
    ] {
        window.press_ctrl(key).expect(words);
    }
}
