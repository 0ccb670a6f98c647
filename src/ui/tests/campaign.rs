//! Tests of the Campaign screen: the map, orders, contacts and what each side sees.
//!
//! Most start from `front()`, a map on which Port, Ford, Wells and Camp lie in a line, two days
//! apart. Red's force Column (Rifles and Hussars) is at Port, and Blue's force Host (Spearmen) is
//! at Camp. Tests that need no map start from `small()`. In the battle recorder, Ctrl+R rolls the
//! dice for the remaining morale tests.

use super::*;
use crate::campaign::operations::Span;
use crate::campaign::operations::march_tests::meetings::attack_on_the_ridge;
use crate::campaign::operations::march_tests::{FOOT, HOME, HORSE, KEEP, valley};
use crate::campaign::operations::tests::{BLUE, CAMP, COLUMN, HOST, PORT, RED, WELLS, front};
use crate::campaign::tests::allies::allies_in_contact;
use crate::campaign::theatre::Order;
use crate::campaign::{Campaign, Member};
use crate::report::papers;
use crate::report::pdf::Paper;
use crate::ui::any_message::AnyMessage;
use crate::ui::app::Message;
use crate::ui::app::workspace;
use crate::ui::dialog::review;
use crate::ui::effect::DialogMessage;

/// Marches Column and Host towards each other until they meet, between Ford and Wells.
fn in_contact() -> Window {
    let mut campaign = front();
    campaign
        .order(COLUMN, Order::March(vec![CAMP]))
        .order(HOST, Order::March(vec![PORT]));
    let mut window = Window::with(&campaign);
    window
        .go_to(Screen::Campaign)
        .click("Advance to next event")
        .expect("Advanced 3 days")
        .expect("Contact between Ford and Wells");
    window
}

#[test]
fn a_contact_stops_the_clock_until_it_is_settled_and_its_aftermath_is_one_step() {
    let mut window = in_contact();
    window.click("Next day").expect("is waiting: fight it");

    // The typed numbers are the casualties of the three units that fought.
    let before = window.state().clone();
    window
        .click("Record a game from the table…")
        .click("Defeat")
        .type_in("10\n0\n200\n")
        .press_ctrl("r")
        .click("Next: aftermath")
        .click("Record it");
    window
        .expect("Red gained 2 victory points")
        .expect("Host falls back to Wells.");

    assert_eq!(window.state().contacts().count(), 0);
    assert_eq!(window.undo().state(), &before);
}

#[test]
fn a_contact_can_be_resolved_put_off_or_fought_with_the_forces_filled_in() {
    let mut window = in_contact();
    window
        .click("The odds")
        .expect("Each side throws 2D10")
        .expect("Worth 870 men")
        .click("Cancel");

    // The contact is first resolved automatically.
    window
        .click("Resolve it automatically…")
        .click("Throw the dice")
        .expect("a score of")
        .click("Next: morale")
        .click("Next: aftermath")
        .expect("is over")
        .click("Record it");
    assert_eq!(window.state().contacts().count(), 0);

    // That is undone, and the contact is put off, so that the calendar can move on.
    window
        .undo()
        .click("Put it off to a session…")
        .click("Put it off")
        .click("Next day")
        .expect("WAITING TO BE FOUGHT");

    // Then it is fought on screen as a skirmish.
    window
        .click("Contact between Ford and Wells")
        .click("Fight it on screen…")
        .click("Set out a skirmish…")
        .expect("Spearmen")
        .click("Begin");
    window
        .click("Play it out")
        .click("Review and record")
        .click("Next: morale")
        .press_ctrl("r")
        .click("Next: aftermath")
        .click("Record it");
    assert_eq!(window.state().contacts().count(), 0);
}

#[test]
fn a_force_is_formed_and_ordered_and_a_session_is_planned_with_no_map() {
    let mut window = Window::with(&small());

    // The force is named Vanguard, and its player is Ann.
    window
        .go_to(Screen::Campaign)
        .click("New force…")
        .click("Brigade")
        .click("Done")
        .type_in("Vanguard\tAnn\n");
    window
        .click("Vanguard")
        .click("March…")
        .expect("no places to march to")
        .click("Rest…")
        .type_in("3\n")
        .expect("Rest for 3 days");
    window
        .click("Advance to next event")
        .expect("Advanced 3 days");
    assert_eq!(unit(window.campaign(), ABLE).condition.duty, Duty::Rest);

    let file = window.path("nights.ics");
    window
        .click("Overview")
        .click("Plan a session…")
        .type_in("The ford, at last\t14 January 2031\t\t\tAnn\tA secret raid\n");
    window
        .click("Export the dates…")
        .type_in(&format!("{}\n", file.display()));

    // The calendar file has the session's date and name, but not its secret.
    let calendar = std::fs::read_to_string(file).unwrap();
    assert!(
        calendar.contains("DTSTART;VALUE=DATE:20310114")
            && calendar.contains("The ford\\, at last")
            && !calendar.contains("secret"),
        "{calendar}"
    );
}

#[test]
fn places_and_routes_are_drawn_by_clicking_over_a_picture() {
    let mut window = Window::with(&small());
    std::fs::write(
        window.path("map.png"),
        crate::import::picture::tests::png(300, 200),
    )
    .unwrap();

    // These are two points on the picture, in the window's pixels.
    let one = Point::new(400.0, 300.0);
    let other = Point::new(700.0, 400.0);
    let file = window.path("map.png");
    window
        .go_to(Screen::Campaign)
        .send(Message::Dropped(file))
        .expect("Laid a picture")
        .click("Add places");
    window
        .click_at(one)
        .type_in("Berber\n")
        .click_at(other)
        .type_in("Suakin\n")
        .click("Add routes");

    // The route between the two places takes nine days.
    window
        .click_at(one)
        .click_at(other)
        .type_in("9\n")
        .expect("Added the route Berber to Suakin");

    let before = window.state().clone();
    window.restart();
    assert_eq!(window.click("trial").state(), &before);
}

/// Builds `front()` and fights a battle on it. Things that Red cannot see are named `secret`, and
/// `days` changes the length of a hold order of Blue's and the date of a scheduled event.
fn with_secret(secret: &str, days: u16) -> Campaign {
    use crate::campaign::fact::{Change, DueEvent, MapChange};
    use crate::campaign::theatre::{Audience, Force, ScheduledAction, ScheduledEvent, Session};
    let mut campaign = front();
    let state = campaign.state().clone();
    let rename = |node: Node| Fact::Edit {
        who: vec![node],
        changes: Change::renaming(&state.name(node), secret)
            .into_iter()
            .collect(),
    };
    let host = Force {
        name: secret.to_owned(),
        player: secret.to_owned(),
        ..state.force(HOST).unwrap().clone()
    };
    let event = ScheduledEvent {
        id: crate::campaign::DueId(40),
        on: state.date.plus(days + 20),
        action: ScheduledAction::Event {
            text: secret.to_owned(),
            told: Audience::All,
            cuts: None,
        },
    };
    let session = Session {
        night: state.date,
        battles: vec![secret.to_owned()],
        notes: secret.to_owned(),
        ..crate::ui::dialog::theatre::schedule::next_session(&state)
    };

    // Unit 3 is Blue's Spearmen, character 1 is their Emir, and unit 1 is Red's Rifles.
    let facts = vec![
        rename(Node::Unit(UnitId(3))),
        rename(Node::Character(crate::campaign::CharacterId(1))),
        Fact::Note {
            text: secret.to_owned(),
            about: vec![Node::Unit(UnitId(1))],
        },
        Fact::map(state.force(HOST).unwrap().changes_to(&host)),
        Fact::map([MapChange::Due {
            due: event,
            event: DueEvent::Planned,
        }]),
        Fact::map([MapChange::SessionPlanned(session)]),
    ];
    for fact in facts {
        campaign.record(fact).unwrap();
    }

    campaign
        .order(HOST, Order::Hold(Some(days + 20)))
        .order(HOST, Order::March(vec![WELLS]))
        .order(COLUMN, Order::March(vec![CAMP]))
        .run(Span::Days(9));

    let contact = campaign.state().contacts().next().unwrap().clone();
    let mut battle = campaign.state().resolved_battle(
        &contact,
        &mut crate::campaign::operations::ForceDice::seeded(2),
    );
    battle.account.push(secret.to_owned());
    campaign.perform_as_umpire(battle).unwrap();
    campaign
}

#[test]
fn what_a_side_cannot_know_changes_not_one_byte_of_its_view_or_its_briefing() {
    let one = with_secret("Zebra", 1);
    let other = with_secret("Quagga", 2);
    let seen = |campaign: &Campaign| format!("{:?}", campaign.seen_by(RED).journal().acts());
    assert_eq!(seen(&one), seen(&other));
    assert!(papers::briefing(&one, RED, Paper::A4) == papers::briefing(&other, RED, Paper::A4));
    assert!(papers::briefing(&one, BLUE, Paper::A4) != papers::briefing(&other, BLUE, Paper::A4));

    let own_unit = Member::Unit(UnitId(1));
    assert_eq!(
        one.seen_by(RED).daily_history(own_unit, one.state().start),
        one.daily_history(own_unit, one.state().start),
        "its own units are as they are"
    );
}

#[test]
fn a_sides_view_covers_every_screen_survives_a_restart_and_allows_only_its_orders() {
    let mut window = Window::with(&with_secret("Zebra", 1));
    window
        .expect("Zebra")
        .send(Message::Workspace(workspace::Message::SeeAs(Some(
            RED.into(),
        ))));
    window.restart();
    window.click("trial");

    // Ctrl+1 to Ctrl+7 go through all the screens.
    for screen in ["1", "2", "3", "4", "5", "6", "7"] {
        assert!(
            !window.press_ctrl(screen).shows("Zebra") && !window.shows("Host"),
            "screen {screen}"
        );
    }

    let acts = window.campaign().journal().acts().len();
    window
        .undo()
        .expect("Only the umpire can")
        .go_to(Screen::Roster)
        .click("Rifles")
        .click("Rest")
        .expect("Only the umpire can");
    window
        .go_to(Screen::Campaign)
        .click("Column")
        .click("Hold…")
        .type_in("2\n")
        .expect("Ordered Column: Hold for 2 days");

    assert_eq!(window.campaign().journal().acts().len(), acts + 1);
}

/// Red and Green, who are allies, are in contact with Blue at Wells.
fn three_sides_in_contact() -> Window {
    let mut window = Window::with(&allies_in_contact());
    window.go_to(Screen::Campaign);
    window
}

/// Records the allies' victory with the spoils ruled, and lets a week pass.
fn a_week_after_the_allies_won() -> Window {
    let mut window = three_sides_in_contact();
    window
        .click("Record a game from the table…")
        .click("Next: morale")
        .expect("Choose Victory, Draw or Defeat for Red, Blue and Green");
    window
        .click("Victory")
        .click("Next: morale")
        .press_ctrl("r")
        .click("Next: aftermath");
    window
        .expect("Victory for Red and Green")
        .expect("Host began to fall back toward Camp")
        .expect("Wells passed to Green");

    // Red's share of the spoils is raised to 80, which gives it the points and the place.
    window
        .fill("share-1", "80")
        .expect("Red gained 2 victory points")
        .expect("Wells passed to Red");

    // Ctrl+G advances the calendar by the days that are typed.
    window.click("Record it").press_ctrl("g").type_in("7\n");
    window
}

#[test]
fn a_correction_is_looked_over_before_it_is_made_and_is_one_step_to_undo() {
    let mut window = a_week_after_the_allies_won();
    let before = window.state().clone();
    window
        .go_to(Screen::Battles)
        .click("Correct…")
        .click("Defeat")
        .click("Next: morale")
        .press_ctrl("r")
        .click("Next: aftermath");

    window
        .click("Correct it")
        .expect("Wells is held by Blue, not Red.")
        .expect("Column is at Ford, not at Wells.");
    assert_eq!(window.click("Cancel").state(), &before);

    window.click("Correct it").press(Named::Enter);
    assert_eq!(window.state().theatre.places[&WELLS].owner, Some(BLUE));
    assert_eq!(window.undo().state(), &before);
}

#[test]
fn the_journal_offers_to_rewind_in_place_of_a_strike() {
    let mut window = a_week_after_the_allies_won();
    let day = window.state().date.plus(-7);
    window
        .go_to(Screen::Journal)
        .press_ctrl("f")
        .type_in("Wells: victory")
        .press(Named::ArrowDown)
        .click("Strike out");
    window.expect("The contact at Wells is waiting to be settled.");

    window.send(Message::Dialog(DialogMessage::Content(AnyMessage::new(
        review::Message::Rewind,
    ))));
    window
        .expect("Rewind to 5 June 1944?")
        .press(Named::Enter)
        .expect("Rewound to 5 June 1944");

    assert_eq!(window.state().date, day);
    assert_eq!(window.state().contacts().count(), 1);
}

#[test]
fn a_past_order_is_corrected_from_the_journal() {
    let mut campaign = front();
    let mut window = Window::with(campaign.order(COLUMN, Order::Hold(Some(2))));
    window
        .go_to(Screen::Journal)
        .press(Named::ArrowDown)
        .click("Correct…")
        .type_in("5\n");
    window
        .expect("The orders of Column are: Hold for 5 days.")
        .press(Named::Enter);
    assert_eq!(
        window.state().theatre.status_of(COLUMN).first_order(),
        Some(&Order::Hold(Some(5)))
    );
}

#[test]
fn keys_pressed_during_a_job_are_acted_on_when_it_is_done() {
    let mut window = Window::with(&front());
    let next_day = || Message::Workspace(workspace::Message::NextDay);
    window.send_at_once([next_day(), next_day(), next_day()]);
    assert_eq!(window.state().date, window.state().start.plus(3));
}

#[test]
fn a_side_cannot_save_or_restore_the_umpires_file() {
    let mut window = Window::with(&front());
    window.send(Message::Workspace(workspace::Message::SeeAs(Some(
        RED.into(),
    ))));
    for message in [
        workspace::Message::SaveCopy,
        workspace::Message::Restore,
        workspace::Message::AcceptEdits,
    ] {
        window
            .send(Message::Workspace(message))
            .expect("Only the umpire can do that");
    }
    assert!(!window.shows("Backups…"));
}

#[test]
fn a_raid_cuts_the_route_that_was_chosen_whatever_it_is_called() {
    use crate::ui::screen::campaign::{Message as OnMap, Operation};

    // Route 6 runs from Ford to Wells.
    let route = crate::campaign::RouteId(6);
    let has_cut_it = |seed: u8| {
        let mut window = Window::with(&front());
        window.send(Message::Workspace(workspace::Message::Campaign(OnMap::Do(
            Operation::Raid(route),
        ))));
        window
            .fill("Objective", "The culvert")
            .fill("Seed for the dice", &format!("{seed}\n"))
            .click("Play it out");
        window.shows("Cut the route")
            && window.click("Cut the route").state().theatre.routes[&route].is_cut
    };

    // A raid often fails, so seeds are tried until one succeeds.
    assert!((1..20).any(has_cut_it));
}

#[test]
fn a_raid_by_seasoned_troops_on_a_guarded_route_is_no_certainty() {
    use crate::campaign::fact::{Change, Fact};
    use crate::campaign::{Node, RouteId, UnitId};
    use crate::rules::edna::Edna;
    use crate::ui::screen::campaign::{Message as OnMap, Operation};

    // Route 5 leaves Red's Port, where its Column stands. Unit 3 is Blue's Spearmen.
    let mut campaign = front();
    let who = vec![Node::Unit(UnitId(3))];
    let changes = vec![Change::Edna(Edna::MAX)];
    campaign.record(Fact::Edit { who, changes }).unwrap();

    let raid = OnMap::Do(Operation::Raid(RouteId(5)));
    Window::with(&campaign)
        .send(Message::Workspace(workspace::Message::Campaign(raid)))
        .expect("Failed 30%")
        .click("Begin")
        .expect("Spearmen");
}

#[test]
fn typed_orders_are_shown_before_they_are_given_and_so_is_a_bad_line() {
    let mut window = Window::with(&front());
    window
        .go_to(Screen::Campaign)
        .click("Type orders…")
        .type_in("Column: march to Wels");
    window.expect("the nearest names are Wells");

    window
        .press(Named::Backspace)
        .type_in("ls")
        .expect("March to Wells: arrives 5 Jun, 16:00, through Ford.");
    assert_eq!(
        window.click("Give the orders").campaign().orders(COLUMN),
        ["March to Wells"]
    );
}

#[test]
fn a_force_is_called_to_the_guns_and_after_the_battle_the_victor_pursues() {
    let (mut campaign, [first, second, _]) = attack_on_the_ridge();
    let mut window = Window::with(campaign.pass(1));
    window
        .go_to(Screen::Campaign)
        .expect("at 10:00")
        .expect("By 16:00 from Cross")
        .click("Call it up");
    assert_eq!(
        window
            .expect("Comes up at 16:00")
            .campaign()
            .whereabouts(second),
        "at Ridge"
    );

    let mut window = Window::with(campaign.win(RED));
    window
        .go_to(Screen::Campaign)
        .click("Choose its way out…")
        .expect("open toward Farm and Wood")
        .click("Cancel");
    assert_eq!(
        window.click("Pursue").campaign().orders(first),
        ["March to Farm"]
    );
}

#[test]
fn a_side_detaches_its_own_unit_although_its_view_numbers_units_afresh() {
    let mut campaign = valley();
    campaign.raise("Guard", BLUE, KEEP, &[(FOOT, 100), (FOOT, 100)]);
    campaign.raise("Corps", RED, HOME, &[(FOOT, 900), (HORSE, 70)]);
    let mut window = Window::with(&campaign);
    window
        .go_to(Screen::Campaign)
        .send(Message::Workspace(workspace::Message::SeeAs(Some(
            RED.into(),
        ))));
    window
        .click("Type orders…")
        .type_in("Corps: detach Corps mounted as Picket")
        .click("Give the orders");

    let mut campaign = Campaign::clone(window.campaign());
    let state = campaign.pass(1).state();
    let picket = state
        .theatre
        .forces
        .values()
        .find(|force| force.name == "Picket")
        .unwrap();
    assert_eq!(state.strength_of(picket).0, 70);
}
