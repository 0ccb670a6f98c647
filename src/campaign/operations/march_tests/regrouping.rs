//! Tests of following, joining and detaching, where the forces are on a road or have already
//! marched.

use super::*;
use crate::campaign::theatre::Detachment;
use crate::rules::operations::Country;

fn position(campaign: &Campaign, force: ForceId) -> Position {
    let state = campaign.state();
    state.theatre.status_of(force).position.halted(state.date)
}

#[test]
fn a_force_joins_another_that_has_halted_on_a_road() {
    let mut campaign = valley();
    let leader = campaign.raise("Leader", RED, CROSS, &[(FOOT, 1_000)]);
    let late = campaign.raise("Late", RED, HOME, &[(FOOT, 200)]);
    campaign.order(leader, march(ABBEY)).pass(1);
    campaign.command_force(leader, ForceCommand::ReplaceOrders(Vec::new()));

    campaign.order(late, Order::Join(leader)).pass(2);
    assert_eq!(campaign.men(leader), 1_200);
    assert_eq!(campaign.whereabouts(leader), "between Mill and Abbey");
}

#[test]
fn a_follower_keeps_up_when_its_leader_changes_to_a_forced_march() {
    let mut campaign = valley();
    campaign.change_route([HOME, CROSS], |route| route.length = MarchTime::hours(40));
    let leader = campaign.raise("Leader", RED, HOME, &[(FOOT, 1_000)]);
    let follower = campaign.raise("Follower", RED, HOME, &[(FOOT, 200)]);
    campaign
        .order(follower, Order::Follow(leader))
        .order(leader, march(CROSS))
        .pass(1);

    let forced = vec![Order::ForcedMarch(vec![CROSS])];
    campaign
        .command_force(leader, ForceCommand::ReplaceOrders(forced))
        .pass(1);
    assert_eq!(position(&campaign, follower), position(&campaign, leader));
}

#[test]
fn a_forced_march_is_paid_for_by_a_force_that_then_joins_another() {
    let mut campaign = valley();
    campaign.change_tables(|tables| tables.set_wear(true));
    campaign.change_route([HOME, CROSS], |route| route.length = MarchTime::hours(10));
    let leader = campaign.raise("Leader", RED, CROSS, &[(FOOT, 1_000)]);
    let late = campaign.raise("Late", RED, HOME, &[(FOOT, 10_000)]);

    campaign
        .order(late, Order::ForcedMarch(vec![CROSS]))
        .order(late, Order::Join(leader))
        .pass(1);
    assert!((10_800..=10_900).contains(&campaign.men(leader)));
}

#[test]
fn a_fortress_that_stops_a_force_stops_its_detachment_and_its_follower_lays_no_siege() {
    let mut campaign = valley();
    campaign.change_place(RIDGE, |place| place.country = Country::Fortified);
    let army = campaign.raise("Army", RED, CROSS, &[(FOOT, 5_000), (HORSE, 500)]);
    let train = campaign.raise("Train", RED, CROSS, &[(FOOT, 300)]);
    let detachment = Detachment {
        name: "Horse".to_owned(),
        units: vec![campaign.state().force(army).unwrap().units[1]],
        orders: vec![march(FARM)],
        standing: StandingOrders::USUAL,
    };

    campaign
        .order(train, Order::Follow(army))
        .order(army, march(RIDGE))
        .order(army, Order::Detach(Box::new(detachment)))
        .order(army, march(WOOD))
        .pass(1);
    let forces = campaign.state().theatre.forces.keys();
    let places: Vec<String> = forces.map(|&force| campaign.whereabouts(force)).collect();
    assert_eq!(places, ["at Ridge"; 3]);
    assert!(campaign.state().theatre.sieges.is_empty());
}
