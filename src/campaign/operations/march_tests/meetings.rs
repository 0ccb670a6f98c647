//! Tests of what comes of meeting the enemy: the hour, marching to the guns, standing orders, and
//! the retreat and pursuit after a battle.

use super::*;
use crate::campaign::command::AmendmentKind;
use crate::campaign::theatre::Leg;

/// Red's First attacks Blue's Guard at Ridge at ten. Red's Second is at Home, six hours away.
pub fn attack_on_the_ridge() -> (Campaign, [ForceId; 3]) {
    let mut campaign = valley();
    let first = campaign.raise("First", RED, CROSS, &[(FOOT, 5_000), (HORSE, 1_000)]);
    let second = campaign.raise("Second", RED, HOME, &[(FOOT, 5_000)]);
    let guard = campaign.raise("Guard", BLUE, RIDGE, &[(FOOT, 4_000)]);
    campaign.order(first, march(RIDGE));
    (campaign, [first, second, guard])
}

fn entry(campaign: &Campaign, force: ForceId) -> String {
    campaign.state().entry_to(
        &campaign.only_contact(),
        campaign.state().force(force).unwrap(),
    )
}

#[test]
fn a_contact_has_an_hour_and_lists_who_could_come_up_by_nightfall() {
    let (mut campaign, [_, second, _]) = attack_on_the_ridge();
    let far = campaign.raise("Far", BLUE, ABBEY, &[(FOOT, 1_000)]);
    let near = campaign.raise("Near", BLUE, KEEP, &[(HORSE, 1_000)]);
    campaign
        .pass(1)
        .assert_told("Contact at Ridge: Red and Blue (10:00)");

    assert_eq!(entry(&campaign, near), "By 14:00 from Farm");
    assert_eq!(entry(&campaign, second), "By 16:00 from Cross");
    let view = campaign.seen_by(RED);
    assert_eq!(
        view.only_contact().approaches,
        [campaign.only_contact().approach_of(second).unwrap()]
    );

    assert_eq!(
        campaign.perform_as_umpire(Command::Force(far, ForceCommand::MarchToTheGuns)),
        Err(OrderError::OutOfReach("Far".to_owned()).into())
    );
    campaign.command_force(second, ForceCommand::MarchToTheGuns);
    assert_eq!(entry(&campaign, second), "Comes up at 16:00 from Cross");
    assert_eq!(campaign.whereabouts(second), "at Ridge");
}

#[test]
fn a_force_with_orders_to_march_to_the_guns_turns_aside_and_arrives_in_the_afternoon() {
    let (mut campaign, [_, second, _]) = attack_on_the_ridge();
    campaign.stand(
        second,
        StandingOrders {
            marches_to_the_guns: true,
            ..StandingOrders::USUAL
        },
    );
    campaign.order(second, march(MILL)).pass(1);
    assert_eq!(entry(&campaign, second), "Comes up at 14:00 from Cross");
}

#[test]
fn the_guns_are_reached_on_a_road_too() {
    let mut campaign = valley();
    let red = campaign.raise("Red", RED, RIDGE, &[(FOOT, 1_000)]);
    let blue = campaign.raise("Blue", BLUE, FARM, &[(FOOT, 1_000)]);
    let help = campaign.raise("Help", BLUE, KEEP, &[(FOOT, 1_000)]);
    campaign.stand(
        help,
        StandingOrders {
            marches_to_the_guns: true,
            ..StandingOrders::USUAL
        },
    );
    campaign
        .order(red, march(FARM))
        .order(blue, march(RIDGE))
        .pass(1);

    campaign.assert_told("Contact between Ridge and Farm: Red and Blue (10:00)");
    assert_eq!(entry(&campaign, help), "Comes up at 16:00 from Farm");
}

#[test]
fn a_force_falls_back_only_if_it_is_outnumbered_and_goes_where_it_was_told() {
    let standing = StandingOrders {
        on_contact: Reaction::FallBackIfOutnumbered,
        fall_back_to: Some(KEEP),
        ..StandingOrders::USUAL
    };
    let (mut campaign, [first, _, guard]) = attack_on_the_ridge();
    let mut stronger = campaign.stand(guard, standing).clone();

    campaign.pass(1);
    assert_eq!(campaign.state().contacts().count(), 0);
    assert_eq!(campaign.whereabouts(guard), "at Keep");
    assert_eq!(campaign.whereabouts(first), "at Ridge");
    assert_eq!(campaign.owner(RIDGE), Some(RED));
    campaign.assert_told(
        "Guard would not give battle at Ridge and began to fall back toward Keep by Farm (10:00)",
    );

    stronger.set_strength(4, 6_000);
    assert_eq!(stronger.pass(1).only_contact().site, Position::At(RIDGE));
}

#[test]
fn foot_that_avoid_battle_are_ridden_down_and_retreat_away_from_the_horse() {
    let mut campaign = valley();
    let horse = campaign.raise("Horse", RED, CROSS, &[(HORSE, 3_000)]);
    let foot = campaign.raise("Foot", BLUE, RIDGE, &[(FOOT, 1_000)]);
    campaign.stand(
        foot,
        StandingOrders {
            on_contact: Reaction::AvoidBattle,
            ..StandingOrders::USUAL
        },
    );
    campaign.order(horse, march(FARM)).pass(1);

    // The foot leave at nine with an hour's start, and the horse go twice as fast.
    campaign.assert_told("Contact between Ridge and Farm: Red and Blue (11:00)");
    assert_eq!(campaign.win(RED).whereabouts(foot), "at Farm");
}

#[test]
fn nobody_slips_out_of_an_ambush() {
    let (mut campaign, [first, _, guard]) = attack_on_the_ridge();
    campaign.stand(
        first,
        StandingOrders {
            on_contact: Reaction::AvoidBattle,
            ..StandingOrders::USUAL
        },
    );
    assert!(
        campaign
            .order(guard, Order::Ambush(None))
            .pass(1)
            .only_contact()
            .is_ambush
    );
}

#[test]
fn the_beaten_are_two_hours_off_by_nightfall_and_may_choose_another_way_that_day() {
    let (mut campaign, [_, _, guard]) = attack_on_the_ridge();
    campaign.pass(1).win(RED);
    assert_eq!(campaign.whereabouts(guard), "between Ridge and Farm");
    assert_eq!(campaign.orders(guard), ["Fall back to Farm"]);

    let choose = |place| Command::Force(guard, ForceCommand::ChooseRetreat(place));
    campaign.perform_as_umpire(choose(WOOD)).unwrap();
    assert_eq!(campaign.whereabouts(guard), "between Ridge and Wood");
    assert_eq!(campaign.in_sight_of(RED).len(), 1);
    assert!(campaign.in_sight_of(RED)[0].ends_with("between Ridge and Wood"));

    campaign.pass(1).assert_told("Guard reached Wood (09:00)");
    assert_eq!(
        campaign.perform_as_umpire(choose(FARM)),
        Err(OrderError::NotRetreating("Guard".to_owned()).into())
    );
}

#[test]
fn a_pursuit_by_more_horse_takes_eight_in_a_hundred_once_and_follows_the_beaten() {
    let (mut campaign, [first, _, guard]) = attack_on_the_ridge();
    let mut as_ordered = campaign.clone();
    campaign.pass(1).win(RED);
    let before = campaign.men(guard);
    let prisoners = |campaign: &Campaign| {
        campaign
            .state()
            .theatre
            .prisoners
            .get(&RED)
            .map_or(0, |men| men.0)
    };
    let held = prisoners(&campaign);

    campaign.command_force(first, ForceCommand::Pursue);
    assert_eq!(before - campaign.men(guard), (before * 8 + 50) / 100);
    assert_eq!(prisoners(&campaign) - held, before - campaign.men(guard));
    assert_eq!(campaign.orders(first), ["March to Farm"]);
    assert_eq!(
        campaign.perform_as_umpire(Command::Force(first, ForceCommand::Pursue)),
        Err(Refusal::from(OrderError::NobodyToPursue(
            "First".to_owned()
        )))
    );

    as_ordered
        .stand(
            first,
            StandingOrders {
                pursues: true,
                ..StandingOrders::USUAL
            },
        )
        .pass(1)
        .win(RED);
    assert_eq!(as_ordered.men(guard), campaign.men(guard));
}

#[test]
fn a_chosen_retreat_and_a_pursuit_go_with_their_battle_when_it_is_struck_out_days_later() {
    let (mut campaign, [first, _, guard]) = attack_on_the_ridge();
    let before = campaign.pass(1).state().clone();
    let battle = campaign.win(RED).last_entry();
    campaign.command_force(guard, ForceCommand::ChooseRetreat(KEEP));
    campaign.command_force(first, ForceCommand::Pursue).pass(3);
    assert_eq!(
        [first, guard].map(|force| campaign.whereabouts(force)),
        ["at Farm", "at Keep"]
    );

    campaign
        .perform_as_umpire(Command::amend(battle, AmendmentKind::Strike))
        .unwrap();
    assert_eq!(campaign.state().theatre, before.theatre);
    assert_eq!(campaign.men(guard), 4_000);
}

#[test]
fn a_pursuer_follows_a_way_out_that_is_chosen_after_he_has_set_off() {
    let (mut campaign, [first, _, guard]) = attack_on_the_ridge();
    campaign
        .pass(1)
        .win(RED)
        .command_force(first, ForceCommand::Pursue);
    campaign.command_force(guard, ForceCommand::ChooseRetreat(WOOD));
    assert_eq!(campaign.orders(first), ["March to Wood"]);
}

#[test]
fn a_force_does_not_fall_back_through_the_enemy_whatever_its_standing_orders() {
    let mut campaign = valley();
    let raiders = campaign.raise("Raiders", RED, CROSS, &[(FOOT, 500)]);
    campaign.raise("Guard", BLUE, RIDGE, &[(FOOT, 4_000)]);
    let standing = StandingOrders {
        on_contact: Reaction::FallBackIfOutnumbered,
        fall_back_to: Some(FARM),
        ..StandingOrders::USUAL
    };

    campaign
        .stand(raiders, standing)
        .order(raiders, march(FARM));
    assert_eq!(campaign.pass(1).whereabouts(raiders), "at Cross");
}

#[test]
fn a_force_that_its_friends_leave_outnumbered_falls_back_too() {
    let (mut campaign, [_, _, guard]) = attack_on_the_ridge();
    let main_body = campaign.raise("Main body", BLUE, RIDGE, &[(FOOT, 5_000)]);
    let reacting = |on_contact| StandingOrders {
        on_contact,
        ..StandingOrders::USUAL
    };

    campaign
        .stand(guard, reacting(Reaction::FallBackIfOutnumbered))
        .stand(main_body, reacting(Reaction::AvoidBattle))
        .pass(1);
    assert_eq!(campaign.state().contacts().count(), 0);
}

#[test]
fn a_force_fights_for_the_place_that_it_marches_to_and_takes_it_before_it_scouts() {
    let (mut campaign, [first, _, guard]) = attack_on_the_ridge();
    let mut unopposed = campaign.order(first, Order::Scout(WOOD)).clone();
    assert_eq!(campaign.pass(1).only_contact().site, Position::At(RIDGE));

    unopposed
        .command_force(guard, ForceCommand::Place(Position::At(KEEP)))
        .pass(1);
    assert_eq!(
        [RIDGE, WOOD].map(|place| unopposed.owner(place)),
        [Some(RED), Some(BLUE)]
    );
}

#[test]
fn nobody_is_called_to_the_guns_through_an_enemy() {
    let (mut campaign, [_, second, _]) = attack_on_the_ridge();
    let raiders = campaign.raise("Raiders", BLUE, MILL, &[(FOOT, 500)]);
    campaign.change_route([CROSS, MILL], |route| route.length = MarchTime::hours(1));

    campaign.order(raiders, march(CROSS)).pass(1);
    assert_eq!(campaign.only_contact().site, Position::At(RIDGE));
    assert!(campaign.state().battle_within_reach(second).is_none());
}

#[test]
fn the_beaten_avoid_a_road_that_the_enemy_is_on() {
    let (mut campaign, [_, _, guard]) = attack_on_the_ridge();
    let mut routes = campaign.state().theatre.routes.values();
    let road = *routes.find(|route| route.ends == [RIDGE, FARM]).unwrap();
    let spot = Leg {
        done: Leg::WHOLE / 4,
        ..Leg::leaving(RIDGE, &road)
    };
    let picket = campaign.raise("Picket", RED, HOME, &[(FOOT, 500)]);
    campaign.command_force(picket, ForceCommand::Place(Position::Road(spot)));

    campaign.pass(1).win(RED);
    assert_eq!(campaign.whereabouts(guard), "between Ridge and Wood");
}

#[test]
fn a_pursuer_takes_no_more_than_half_its_own_number_from_all_the_beaten_together() {
    let mut campaign = valley();
    let horse = campaign.raise("Horse", RED, CROSS, &[(HORSE, 100)]);
    let beaten =
        ["One", "Two", "Three"].map(|name| campaign.raise(name, BLUE, RIDGE, &[(FOOT, 2_000)]));
    campaign.order(horse, march(RIDGE)).pass(1).win(RED);
    let men = |campaign: &Campaign| beaten.map(|force| campaign.men(force)).iter().sum::<u64>();

    let before = men(&campaign);
    let taken = before - men(campaign.command_force(horse, ForceCommand::Pursue));
    assert!((1..=campaign.men(horse) / 2).contains(&taken), "{taken}");
}

#[test]
fn a_place_that_its_defenders_withdraw_from_is_taken_even_by_a_force_that_marches_on() {
    let mut campaign = valley();
    let column = campaign.raise("Column", RED, CROSS, &[(FOOT, 900)]);
    campaign.raise("Picket", BLUE, RIDGE, &[(FOOT, 100)]);
    let contact = campaign
        .order(column, march(FARM))
        .pass(1)
        .only_contact()
        .id;

    campaign
        .perform_as_umpire(MapCommand::Withdraw {
            contact,
            side: BLUE,
        })
        .unwrap();
    assert_eq!(campaign.owner(RIDGE), Some(RED));
    assert_eq!(campaign.seen_by(BLUE).owner(RIDGE), Some(RED));
}
