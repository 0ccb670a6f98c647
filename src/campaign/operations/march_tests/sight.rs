//! Tests of what a side learns of its enemies, and of places that change hands.

use super::*;
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::SightingRuling;

/// The valley, with reports that are never wrong.
fn clear_day() -> Campaign {
    let mut campaign = valley();
    campaign.change_tables(|tables| tables.sight.as_mut().unwrap().wrong_on_up_to = 0);
    campaign
}

#[test]
fn foot_see_four_hours_horse_eight_and_scouts_twelve() {
    let seen_by = |pace, order: Option<Order>| {
        let mut campaign = clear_day();
        let watcher = campaign.raise("Watcher", RED, CROSS, &[(pace, 100)]);
        campaign.raise("Two", BLUE, RIDGE, &[(FOOT, 200)]);
        campaign.raise("Six", BLUE, FARM, &[(FOOT, 600)]);
        campaign.raise("Ten", BLUE, KEEP, &[(FOOT, 1_000)]);
        if let Some(order) = order {
            campaign.order(watcher, order);
        }
        campaign.pass(1).in_sight_of(RED).len()
    };

    assert_eq!(seen_by(FOOT, None), 1);
    assert_eq!(seen_by(HORSE, None), 2);
    assert_eq!(seen_by(HORSE, Some(Order::Scout(CROSS))), 3);
}

#[test]
fn a_scout_stops_short_of_the_enemy_takes_no_ground_and_keeps_watching() {
    let mut campaign = clear_day();
    let scout = campaign.raise("Hussars", RED, HOME, &[(HORSE, 300)]);
    campaign.raise("Guard", BLUE, FARM, &[(FOOT, 4_000)]);
    campaign
        .order(scout, Order::Scout(KEEP))
        .run(Span::ToNextEvent);

    assert_eq!(campaign.day(), 1);
    assert_eq!(campaign.pass(3).day(), 4);
    assert_eq!(story::digest::due_next(campaign.state(), 9), []);
    let mut reports = campaign.headlines();
    reports.retain(|headline| headline.contains("found the enemy"));
    assert_eq!(reports.len(), 1, "{reports:#?}");
    assert!(reports[0].starts_with("Hussars passed Cross and Ridge and found the enemy at Farm"));
    assert_eq!(campaign.whereabouts(scout), "between Ridge and Farm");
    assert_eq!(campaign.owner(RIDGE), Some(BLUE));
    assert_eq!(campaign.in_sight_of(RED), ["Blue, about 4,000, at Farm"]);
}

#[test]
fn a_screen_hides_what_is_with_it_and_behind_it() {
    let mut campaign = clear_day();
    campaign.raise("Hussars", RED, CROSS, &[(HORSE, 300)]);
    let screen = campaign.raise("Screen", BLUE, RIDGE, &[(HORSE, 500)]);
    campaign.raise("Beside", BLUE, RIDGE, &[(FOOT, 2_000)]);
    campaign.raise("Behind", BLUE, FARM, &[(FOOT, 9_000)]);

    assert_eq!(campaign.clone().pass(1).in_sight_of(RED).len(), 3);
    campaign.order(screen, Order::Screen(None)).pass(1);
    assert_eq!(campaign.in_sight_of(RED), ["Blue, about 500, at Ridge"]);
}

#[test]
fn a_flank_march_and_the_places_that_it_takes_are_unknown_until_an_enemy_comes_near() {
    let mut campaign = clear_day();
    let flank = campaign.raise("Flank", RED, HOME, &[(FOOT, 5_000)]);
    let guard = campaign.raise("Guard", BLUE, FARM, &[(FOOT, 4_000)]);
    let mut idle = campaign.clone();
    campaign.order(flank, march(MILL)).pass(2);

    let shown = |campaign: &Campaign| crate::cli::all_that_is_shown(&campaign.seen_by(BLUE), BLUE);
    assert_eq!(campaign.owner(MILL), Some(RED));
    assert_eq!(shown(&campaign), shown(idle.pass(2)));

    campaign.command_force(guard, ForceCommand::Place(Position::At(ABBEY)));
    campaign
        .change_route([MILL, ABBEY], |route| route.length = MarchTime::hours(3))
        .pass(1);
    assert_eq!(campaign.seen_by(BLUE).owner(MILL), Some(RED));
    assert_eq!(campaign.seen_by(GREEN).owner(MILL), Some(BLUE));
}

#[test]
fn about_one_distant_report_in_three_is_wrong_and_holds_while_nothing_moves() {
    let mut wrong = 0;
    for thousands in 2..10 {
        for place in [RIDGE, WOOD, MILL, FARM] {
            let mut campaign = valley();
            campaign.raise("Hussars", RED, CROSS, &[(HORSE, 300)]);
            campaign.raise("Guard", BLUE, place, &[(FOOT, thousands * 1_000)]);
            let report = campaign.pass(1).in_sight_of(RED);

            assert_eq!(campaign.pass(2).in_sight_of(RED), report);
            wrong += u32::from(!report[0].contains(&format!(" {thousands},000")));
        }
    }
    assert!((5..=17).contains(&wrong), "{wrong} of 32");
}

#[test]
fn the_umpire_can_withhold_or_alter_this_evenings_report_and_the_side_cannot_tell() {
    let mut campaign = clear_day();
    campaign.raise("Hussars", RED, CROSS, &[(HORSE, 300)]);
    let mut far_away = campaign.clone();
    let force = campaign.raise("Guard", BLUE, FARM, &[(FOOT, 4_000)]);
    far_away.raise("Guard", BLUE, KEEP, &[(FOOT, 4_000)]);
    let rule = |ruling| MapCommand::RuleOnSighting {
        by: RED,
        force,
        ruling,
    };
    let shown = |campaign: &Campaign| crate::cli::all_that_is_shown(&campaign.seen_by(RED), RED);

    campaign
        .pass(1)
        .perform_as_umpire(rule(Some(SightingRuling::Withheld)))
        .unwrap();
    assert_eq!(shown(campaign.pass(1)), shown(far_away.pass(2)));

    campaign
        .perform_as_umpire(rule(Some(SightingRuling::Strength(Headcount(20_000)))))
        .unwrap();
    assert_eq!(campaign.in_sight_of(RED), ["Blue, about 20,000, at Farm"]);
    campaign.perform_as_umpire(rule(None)).unwrap();
    assert_eq!(campaign.in_sight_of(RED), ["Blue, about 4,000, at Farm"]);
}

#[test]
fn an_ally_hears_of_a_battle_and_of_who_holds_the_field_but_a_stranger_does_not() {
    for are_allied in [true, false] {
        let mut campaign = valley();
        let red = campaign.raise("First", RED, CROSS, &[(FOOT, 5_000)]);
        campaign.raise("Guard", BLUE, RIDGE, &[(FOOT, 4_000)]);
        campaign
            .record(Fact::map([MapChange::Alliance {
                sides: [BLUE, GREEN],
                are_allied,
            }]))
            .unwrap();
        let view = campaign
            .order(red, march(RIDGE))
            .pass(1)
            .win(RED)
            .seen_by(GREEN);

        assert_eq!(
            view.headlines()
                .contains(&"Ridge: victory for Red".to_owned()),
            are_allied
        );
        assert_eq!(view.owner(RIDGE) == Some(RED), are_allied);
    }
}

#[test]
fn under_the_first_releases_tables_the_next_place_is_seen_and_every_capture_is_known() {
    let mut campaign = valley();
    campaign.change_tables(|tables| tables.sight = None);
    let flank = campaign.raise("Flank", RED, CROSS, &[(FOOT, 5_000)]);
    campaign.raise("Guard", BLUE, ABBEY, &[(FOOT, 4_000)]);
    campaign.order(flank, march(MILL)).pass(1);

    assert_eq!(campaign.in_sight_of(BLUE), ["Red, about 5,000, at Mill"]);
    assert_eq!(campaign.seen_by(GREEN).owner(MILL), Some(RED));
}
