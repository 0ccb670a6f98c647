//! Tests of how far a force goes in a day, and of the orders that concern two forces of a side.

use super::*;
use crate::campaign::theatre::Detachment;
use crate::rules::operations::Going;

#[test]
fn what_is_left_of_a_day_carries_on_to_the_next_route_and_places_are_taken_on_the_way() {
    let mut campaign = valley();
    let foot = campaign.raise("Foot", RED, HOME, &[(FOOT, 1_000)]);
    let horse = campaign.raise("Horse", RED, HOME, &[(HORSE, 1_000)]);
    campaign
        .order(foot, march(KEEP))
        .order(horse, march(KEEP))
        .pass(1);

    assert_eq!(campaign.whereabouts(foot), "between Ridge and Farm");
    assert_eq!(campaign.whereabouts(horse), "at Keep");
    campaign.assert_told("Horse reached Ridge by way of Cross (11:00)");
    campaign.assert_told("Ridge passed to Red (11:00)");
    campaign.assert_told("Horse reached Keep (15:00)");
    campaign
        .pass(1)
        .assert_told("Foot reached Keep by way of Farm (14:00)");
}

#[test]
fn a_forced_march_goes_on_until_nightfall() {
    let mut campaign = valley();
    let force = campaign.raise("Foot", RED, HOME, &[(FOOT, 1_000)]);
    campaign
        .order(force, Order::ForcedMarch(vec![FARM]))
        .pass(1);
    campaign.assert_told("Foot reached Farm (18:00)");
}

#[test]
fn a_river_is_quicker_down_than_up_and_horse_gain_nothing_on_it() {
    let mut campaign = valley();
    campaign.change_route([HOME, CROSS], |route| {
        route.going = Going::River;
        route.length_back = Some(MarchTime::hours(7));
    });
    let force = campaign.raise("Horse", RED, HOME, &[(HORSE, 1_000)]);

    campaign
        .order(force, march(CROSS))
        .pass(1)
        .assert_told("Horse reached Cross (12:00)");
    campaign
        .order(force, march(HOME))
        .pass(1)
        .assert_told("Horse reached Home (15:00)");
}

#[test]
fn horse_that_follow_foot_keep_beside_them_and_a_force_that_joins_becomes_part_of_it() {
    let mut campaign = valley();
    let horse = campaign.raise("Horse", RED, HOME, &[(HORSE, 500)]);
    let foot = campaign.raise("Foot", RED, HOME, &[(FOOT, 1_000)]);
    let late = campaign.raise("Late", RED, MILL, &[(FOOT, 200)]);
    campaign
        .order(horse, Order::Follow(foot))
        .order(foot, march(FARM))
        .order(late, Order::Join(foot))
        .pass(1);

    let position = |force| {
        campaign
            .state()
            .theatre
            .status_of(force)
            .position
            .halted(campaign.state().date)
    };
    assert_eq!(campaign.whereabouts(foot), "between Ridge and Farm");
    assert_eq!(position(horse), position(foot));
    campaign.assert_told("Late joined Foot (12:00)");
    assert_eq!(campaign.men(foot), 1_200);
}

#[test]
fn a_detachment_is_made_on_the_way_and_goes_off_at_its_own_pace() {
    let mut campaign = valley();
    let corps = campaign.raise("Corps", RED, HOME, &[(FOOT, 1_000), (HORSE, 200)]);
    let units = campaign.state().force(corps).unwrap().units.to_vec();
    let detach = |units: &[_]| {
        Order::Detach(Box::new(Detachment {
            name: "Picket".to_owned(),
            units: units.to_vec(),
            orders: vec![march(MILL)],
            standing: StandingOrders::USUAL,
        }))
    };
    assert_eq!(
        campaign.perform_as_umpire(Command::give_order(corps, detach(&units))),
        Err(OrderError::BadDetachment("Corps".to_owned()).into())
    );

    campaign
        .order(corps, march(CROSS))
        .order(corps, detach(&units[1..]))
        .order(corps, march(RIDGE))
        .pass(1);
    campaign.assert_told("Picket reached Mill (14:00)");
    campaign.assert_told("Corps reached Ridge (14:00)");
    assert_eq!(campaign.men(corps), 1_000);
}
