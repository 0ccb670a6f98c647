//! Tests of the optional rule of wear.

use super::*;
use crate::campaign::operations::Network;
use crate::campaign::{Member, UnitId};
use crate::rules::experience::Purpose;

/// An army of 100,000 at Home, from which Cross is so many days' march.
fn long_road(days: u32) -> (Campaign, ForceId) {
    let mut campaign = valley();
    campaign.change_tables(|tables| tables.set_wear(true));
    campaign.change_route([HOME, CROSS], |route| route.length = MarchTime::days(days));
    let army = campaign.raise("Army", RED, HOME, &[(FOOT, 100_000)]);
    (campaign, army)
}

fn hardships(campaign: &Campaign) -> usize {
    let is_a_hardship = |fact: &Fact| match fact {
        Fact::Tests(tests) => matches!(tests.purpose, Purpose::Hardship(_)),
        _ => false,
    };
    campaign
        .entries_in_force()
        .filter(|entry| is_a_hardship(&entry.fact))
        .count()
}

fn likely_loss(campaign: &Campaign, force: ForceId) -> f64 {
    let state = campaign.state();
    let network = Network::of(&state.theatre);
    let (steps, _) = state.itinerary(
        &network,
        state.force(force).unwrap(),
        state.theatre.status_of(force),
    );
    steps.iter().map(|step| step.wear.men).sum()
}

#[test]
fn without_the_rule_a_march_costs_nothing() {
    let (mut campaign, army) = long_road(30);
    campaign.change_tables(|tables| tables.set_wear(false));
    assert_eq!(
        campaign
            .order(army, Order::ForcedMarch(vec![CROSS]))
            .pass(30)
            .men(army),
        100_000
    );
    assert_eq!(hardships(&campaign), 0);
}

#[test]
fn a_days_march_costs_under_half_a_per_cent_and_a_forced_one_over_one_with_a_test() {
    let (mut campaign, army) = long_road(5);
    let mut forced = campaign.clone();

    assert_eq!(campaign.clone().pass(3).men(army), 100_000);
    assert!((99_500..=99_800).contains(&campaign.order(army, march(CROSS)).pass(1).men(army)));
    assert_eq!(hardships(&campaign), 0);

    assert!(
        (98_000..=99_000).contains(
            &forced
                .order(army, Order::ForcedMarch(vec![CROSS]))
                .pass(1)
                .men(army)
        )
    );
    assert_eq!(hardships(&forced), 1);
    let record = forced.moments(Member::Unit(UnitId(1)));
    let lines: Vec<String> = record
        .iter()
        .map(|moment| story::describe_moment(&forced, moment))
        .collect();
    assert!(
        lines.iter().any(|line| line.contains("to a forced march")),
        "{lines:?}"
    );
}

#[test]
fn a_force_that_is_cut_off_eats_four_days_of_stores_and_then_goes_hungry() {
    let (mut campaign, army) = long_road(1);
    campaign.place_force(army, FARM);

    assert_eq!(campaign.pass(4).men(army), 100_000);
    assert!((98_000..=99_000).contains(&campaign.pass(1).men(army)));
    assert_eq!(hardships(&campaign), 1);

    campaign.place_force(army, HOME).pass(1);
    assert_eq!(campaign.state().theatre.status_of(army).stores_eaten, 0);
}

#[test]
fn stragglers_come_back_at_rest_and_the_sick_do_not() {
    let (mut campaign, army) = long_road(10);
    let lost = 100_000 - campaign.order(army, march(CROSS)).pass(15).men(army);
    let still_lost = 100_000 - campaign.order(army, Order::Rest(None)).pass(40).men(army);
    assert!(
        (39..=41).contains(&(still_lost * 100 / lost)),
        "{still_lost} of {lost}"
    );
}

/// Clausewitz reckons that Napoleon's centre lost 95,000 of 301,000 men in 52 days.
#[test]
fn an_advance_like_that_of_1812_loses_a_quarter_to_two_fifths_as_its_itinerary_foretold() {
    let mut campaign = valley();
    campaign.change_tables(|tables| tables.set_wear(true));
    let stages = [HOME, CROSS, MILL, ABBEY, KEEP];
    for ends in stages.windows(2) {
        campaign.change_route([ends[0], ends[1]], |route| {
            route.length = MarchTime::days(13)
        });
    }
    campaign.change_route([CROSS, RIDGE], |route| route.is_cut = true);
    campaign.change_route([CROSS, WOOD], |route| route.is_cut = true);
    campaign.change_place(KEEP, |place| place.is_base = false);
    let army = campaign.raise("Centre", RED, HOME, &[(FOOT, 301_000)]);

    let foretold = likely_loss(campaign.order(army, march(KEEP)), army);
    let lost = (301_000 - campaign.pass(52).men(army)) as f64;
    assert!((0.25..=0.40).contains(&(lost / 301_000.0)), "{lost}");
    assert!(
        (foretold / lost - 1.0).abs() < 0.03,
        "{foretold} against {lost}"
    );
}
