//! Tests of the Roster screen.
//!
//! Most start from `small()`, in which Blue's Brigade has two green units of 120 men. Able has a
//! captain, and Baker has four guns. EDNA is the number that two dice must not exceed for a unit to
//! pass a morale test.

use super::*;
use crate::campaign::command::RosterCommand;
use crate::campaign::sample::{self, Size};

#[test]
fn the_first_unit_brings_its_side_and_faults_stand_beside_their_fields() {
    let mut window = Window::with(&empty());
    window
        .click("Add a unit")
        .type_in("Guards\tRed\tmany\n")
        .expect("“many” is not a whole number");

    // The strength is typed again, and the tabs skip to the field for guns and other equipment.
    window
        .type_in("600\t\t\t\t3 of 4 guns\n")
        .expect("Added the side Red and Guards")
        .expect("WHY IT TESTS AT 7");
    let guards = unit(window.campaign(), UnitId(1));
    assert_eq!(guards.establishment, Strength(600));
    assert_eq!(guards.counts[0].establishment, Strength(4));
}

#[test]
fn the_inspector_explains_the_number_and_takes_typed_dice() {
    let mut window = Window::with(&small());

    // A green unit tests at 7, and 21 of the 36 throws of two dice are 7 or less.
    window
        .click("Able")
        .expect("Green, 0 days")
        .expect("Steady row")
        .expect("Passes 58% of tests");

    window
        .click("Enter my dice")
        .type_in("13\n")
        .expect("2D6 cannot throw 13");

    // A 9 fails by two, which moves the marker from square 35 to 33.
    window
        .fill("dice-0", "4 5\n")
        .expect("failure: square 35 → 33")
        .expect("MORALE BOARD: SQUARE 33");
    assert_eq!(
        unit(window.campaign(), ABLE).condition.marker,
        Marker::from(33)
    );
}

#[test]
fn arrow_keys_move_extend_and_fold() {
    let mut window = Window::with(&small());
    window
        .click("Able")
        .press_with(Modifiers::SHIFT, Named::ArrowDown)
        .press_with(Modifiers::SHIFT, Named::ArrowDown);
    window.expect("2 units and 1 character").click("Rest");
    assert!(
        window
            .state()
            .current_units()
            .all(|unit| unit.condition.duty == Duty::Rest)
    );

    // The star marks the captain's row, which the left arrow folds away.
    window.press(Named::ArrowLeft);
    assert!(!window.shows("★"));
    window.press(Named::ArrowRight).expect("★");
}

#[test]
fn search_and_sort_choose_and_order_the_rows() {
    let mut window = Window::with(&small());

    // The first click on the heading sorts by name, and the second reverses the order.
    window.click("Unit").click("Unit ↑");
    assert!(window.locate("Baker").y < window.locate("Able").y);

    window.press_ctrl("f").type_in("BAK");
    assert!(window.shows("Baker") && !window.shows("Able"));
}

#[test]
fn units_are_split_merged_duplicated_moved_and_disbanded() {
    let mut window = Window::with(&small());

    // The new unit, Section, takes 30 men and one gun.
    window
        .click("Baker")
        .click("Split…")
        .type_in("Section\t30\t1\n")
        .expect("Baker split off 30 men as Section");

    // Section, which is unit 3, is merged with Able's 120 men.
    window
        .click_with(Modifiers::COMMAND, "Able")
        .click("Merge…")
        .click("Merge");
    assert_eq!(unit(window.campaign(), UnitId(3)).strength, Strength(150));

    window
        .click("Baker")
        .click("Duplicate")
        .click("Move…")
        .click("Blue")
        .expect("Baker (copy): moved to Blue");

    window.press(Named::Delete).expect("Disbanded Baker (copy)");
    assert_eq!(window.state().current_units().count(), 2);
}

#[test]
fn sides_keep_their_names_and_their_units_apart() {
    let mut window = Window::with(&small());
    window
        .click("Add side")
        .type_in("BLUE\n")
        .expect("There is a side of that name already")
        .type_in("Red\n");

    window
        .click("Add unit")
        .type_in("Foe\t\t10\n")
        .click_with(Modifiers::COMMAND, "Able")
        .click("Merge…")
        .expect("on different sides");
}

#[test]
fn an_own_column_is_added_and_filled_for_many_at_once() {
    let mut window = Window::with(&small());
    window.click("Add a column…").type_in("Points\n");
    window
        .click("Able")
        .click_with(Modifiers::COMMAND, "Baker")
        .click("Edit together…")
        .fill("Points", "45 pts\n");
    assert_eq!(
        window
            .texts()
            .iter()
            .filter(|(text, _)| text == "45 pts")
            .count(),
        2
    );
}

#[test]
fn a_character_is_added_to_the_selected_unit_and_ages_with_it() {
    let mut window = Window::with(&small());
    window
        .click("Baker")
        .click("Line")
        .click("Add character")
        .type_in("Hale\tMajor\n")
        .expect("Added Major Hale");

    // Ctrl+G advances the calendar by the days that are typed.
    window
        .press_ctrl("g")
        .type_in("8\n")
        .expect("Experienced, 8 days");
}

#[test]
fn replacements_say_what_they_will_do() {
    let mut campaign = small();
    campaign
        .perform_as_umpire(RosterCommand::Assign {
            who: vec![BRIGADE],
            duty: Duty::Line,
        })
        .unwrap();
    campaign.record(Fact::Advance { days: 44 }).unwrap();
    let mut window = Window::with(&campaign);
    window
        .click("Able")
        .expect("Will break at one failed shock.")
        .click("Replacements…")
        .type_in("120");

    // As many recruits as veterans halve the unit's combat days.
    window
        .expect("Combat days 44 → 22 (seasoned). Effective EDNA 6 → 10.")
        .click("Send");
    assert_eq!(unit(window.campaign(), ABLE).strength, Strength(240));
}

#[test]
fn only_the_rows_in_sight_are_built() {
    let campaign = sample::simulated(
        Size {
            units: 2000,
            days: 0,
        },
        1,
        date("1 May 1940"),
        Default::default(),
    )
    .unwrap();
    let mut window = Window::with(&campaign);
    let rows = |window: &mut Window| {
        window
            .texts()
            .iter()
            .filter(|(text, _)| text.starts_with("Unit "))
            .count()
    };

    // Between 15 and 21 of the 2,000 rows are built, which is about what the window holds.
    assert!((15..22).contains(&rows(&mut window)));
    window
        .point_at(Point::new(400.0, 400.0))
        .scroll(10_000.0)
        .expect("Unit 2000");
    assert!((15..22).contains(&rows(&mut window)));
    window.press(Named::Home).expect("Brigade 1");
}

#[test]
fn a_pasted_list_shows_its_formations_and_one_can_be_made_a_unit() {
    let mut window = Window::with(&empty());
    window.clipboard = "Ash Brigade (1,130)\n- Foot (610)\n- Fencibles (520)".to_owned();
    window
        .go_to(Screen::Roster)
        .press_ctrl("v")
        .expect("2 units, 1,130 men")
        .expect("Line 1, “Ash Brigade”, equals the next 2 rows");

    window.click("A unit").expect("3 units, 2,260 men");
}
