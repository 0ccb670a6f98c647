//! Tests of reading the Campaign screen: the map's flags, the list of forces, and the sides'
//! colours.

use super::*;
use crate::campaign::command::ForceCommand;
use crate::campaign::operations::tests::{BLUE, RED, front};
use crate::campaign::roster::{Colour, SideColour};
use crate::campaign::sample::crowded;
use crate::campaign::theatre::Position;
use crate::campaign::{Campaign, Command};
use crate::report::sketch::{Bounds, FIT_MARGIN, KEY_WIDTH, Layout, MapSketch};
use glam::Vec2;

fn on_the_map(campaign: &Campaign) -> Window {
    let mut window = Window::with(campaign);
    window
        .go_to(Screen::Campaign)
        .point_at(Point::new(400.0, 300.0));
    window
}

/// Where the first flag and the second place are in the window, while the map is fitted.
fn first_flag_and_second_place(window: &mut Window) -> (Point, Point) {
    let map = window.bounds_of("map");
    let size = Vec2::new(map.width - KEY_WIDTH, map.height);
    let sketch = MapSketch::of(window.state());
    let scale = ((size - 2.0 * FIT_MARGIN) / sketch.focus().size()).min_element();
    let view = Bounds::centred(sketch.focus().centre() * scale, size);

    let layout = Layout::of(&sketch, scale, view.expanded(-2.0), None);
    let in_window = |at: Vec2| Point::new(map.x + at.x - view.min.x, map.y + at.y - view.min.y);
    (
        in_window(layout.flags[0].area.centre()),
        in_window(sketch.places[1].at * scale),
    )
}

#[test]
fn ten_forces_are_listed_at_once_with_their_morale() {
    let mut window = on_the_map(&crowded(17, 14, 1, date("1 May 1815")).unwrap());
    let rows_in_sight = |window: &mut Window| {
        let texts = window.texts().into_iter();
        texts
            .filter(|(text, bounds)| {
                text.starts_with("Brigade")
                    && bounds.is_some_and(|bounds| bounds.x < 300.0 && bounds.height > 12.0)
            })
            .count()
    };
    assert!(rows_in_sight(&mut window) >= 10);

    let state = window.state().clone();
    let mood = state
        .rules
        .mood_of(&state.current_units().next().unwrap().condition);
    window.expect("Player").expect(mood).click("Hide");
    assert_eq!(rows_in_sight(&mut window), 0);
}

#[test]
fn a_colour_is_picked_on_either_screen_and_is_known_to_every_side() {
    let mut window = on_the_map(&front());
    window
        .click("Colours…")
        .fill("Red", "puce\n")
        .expect("six hexadecimal digits");
    window.fill("Red", "#102030\n").expect("colour now #102030");
    window
        .go_to(Screen::Roster)
        .click("Blue")
        .click("Colour…")
        .fill("Blue", "white\n");

    window.restart();
    window.click("trial");
    let picked = [Colour([0x10, 0x20, 0x30]), "White".parse().unwrap()].map(SideColour::Picked);
    let view = window.campaign().seen_by(RED);
    assert_eq!(
        [RED, BLUE].map(|side| view.state().side_colour(side)),
        picked
    );
    assert_eq!(
        window.undo().state().side_colour(BLUE),
        SideColour::Usual(1)
    );
}

#[test]
fn a_gathered_flag_selects_each_of_its_forces_in_turn_and_marches_the_selected_one() {
    let mut campaign = crowded(3, 30, 2, date("1 May 1815")).unwrap();
    let theatre = campaign.state().theatre.clone();
    let places: Vec<_> = theatre.places.keys().copied().collect();
    let side = theatre.forces.values().next_back().unwrap().side;
    for force in theatre.forces.values() {
        let position = if force.side == side {
            Position::At(places[0])
        } else {
            Position::Away
        };
        campaign
            .perform_as_umpire(Command::Force(force.id, ForceCommand::Place(position)))
            .unwrap();
    }
    let second = theatre
        .forces
        .values()
        .filter(|force| force.side == side)
        .nth(1)
        .unwrap();

    let mut window = on_the_map(&campaign);
    let (flag, goal) = first_flag_and_second_place(&mut window);
    window.click_at(flag).click_at(flag).drag(flag, goal);
    window.expect(&format!(
        "Ordered {}: March to {}",
        second.name,
        theatre.place_name(places[1])
    ));
}
