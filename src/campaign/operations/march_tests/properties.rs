//! Property tests of marching by the hour, with routes of any length and forces under any orders.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::campaign::Revision;
use crate::campaign::command::{Advance, OnContact};
use crate::campaign::fact::{Entry, ForceEvent};
use crate::campaign::operations::Network;
use crate::campaign::tests::any_command::{CommandSeed, command_seeds};
use crate::campaign::theatre::{Force, Leg};
use crate::rules::operations::Country;

/// The valley with wear, a fortress and nine forces, after a day for each five seeds' orders.
fn melee(seeds: &[CommandSeed]) -> Campaign {
    // These are kinds of `CommandSeed`.
    const NEW_ORDERS: u8 = 48;
    const STANDING_ORDERS: u8 = 49;
    const DAY_OF_BATTLE: u8 = 50;
    const ORDER: u8 = 55;

    let mut campaign = valley();
    campaign.change_tables(|tables| tables.set_wear(true));
    campaign.change_place(ABBEY, |place| place.country = Country::Fortified);
    let starts = [(RED, HOME), (BLUE, KEEP), (GREEN, MILL)];
    for (side, place) in starts {
        for troops in [
            &[(FOOT, 3_000), (HORSE, 300)][..],
            &[(HORSE, 900)],
            &[(FOOT, 1_500)],
        ] {
            campaign.raise("Force", side, place, troops);
        }
    }

    for day in seeds.chunks(5) {
        for (&seed, kind) in
            day.iter()
                .zip([STANDING_ORDERS, DAY_OF_BATTLE, ORDER, ORDER, NEW_ORDERS])
        {
            let command = CommandSeed { kind, ..seed }.command(&campaign);
            command.and_then(|command| campaign.perform_as_umpire(command).ok());
        }
        let advance = Advance {
            span: Span::Days(1),
            on_contact: OnContact::Resolve,
            seed: 1,
        };
        campaign
            .perform_as_umpire(Command::Advance(advance))
            .unwrap();
        assert_no_enemies_stand_together(&campaign);
    }
    campaign
}

/// Checks that any enemies who ended the day at one spot have fought there, and that no force has
/// marched past the end of its route.
fn assert_no_enemies_stand_together(campaign: &Campaign) {
    let state = campaign.state();
    let status = |force: &Force| state.theatre.status_of(force.id);
    let has_fought = |force: &Force| {
        let is_of_today = |entry: &&Entry| entry.on == state.date;
        let mut today = campaign.entries_in_force().filter(is_of_today);
        today.any(|entry| entry.fact.forces_meeting().any(|(id, _)| id == force.id))
    };

    for one in state.active_forces() {
        let leg = status(one)
            .position
            .leg()
            .filter(|leg| leg.marching.is_some());
        assert!(
            leg.is_none_or(|leg| leg.done_by(state.date) < Leg::WHOLE),
            "{:#?}",
            campaign.headlines()
        );

        for other in state
            .active_forces()
            .filter(|other| state.theatre.are_hostile(one.side, other.side))
        {
            let [here, there] = [one, other].map(|force| status(force).position.halted(state.date));
            assert!(
                here != there || has_fought(one) || has_fought(other),
                "{:#?}",
                campaign.headlines()
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases / 8,
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_force_arrives_when_its_itinerary_said_however_the_days_are_run(
        minutes in prop::collection::vec(1..1_500_u32, 9),
        goals in prop::collection::vec((1..=8_u32, any::<bool>()), 1..4),
        is_mounted: bool,
    ) {
        let mut campaign = valley();
        for (route, minutes) in campaign.state().theatre.routes.clone().values().zip(minutes) {
            let route = Route {
                length: MarchTime(minutes),
                length_back: Some(MarchTime(minutes / 2 + 7)),
                ..*route
            };
            campaign.perform_as_umpire(MapCommand::ChangeRoute(route)).unwrap();
        }
        let pace = if is_mounted { HORSE } else { FOOT };
        let force = campaign.raise("Force", RED, HOME, &[(pace, 100)]);
        for (goal, is_forced) in goals {
            let order = if is_forced { Order::ForcedMarch } else { Order::March };
            campaign.order(force, order(vec![PlaceId(goal)]));
        }

        let state = campaign.state();
        let network = Network::of(&state.theatre);
        let status = state.theatre.status_of(force);
        let (steps, _) = state.itinerary(&network, state.force(force).unwrap(), status);
        let last_arrival = steps.iter().rev().find_map(|step| step.arrival);
        let expected = last_arrival.map(|arrival| (arrival.day, Some(arrival.time)));

        let mut day_by_day = campaign.clone();
        for _ in 0..40 {
            day_by_day.pass(1);
        }
        prop_assert_eq!(&campaign.pass(40).state().theatre, &day_by_day.state().theatre);

        let has_arrived = |fact: &Fact| {
            fact.force_events().any(|(_, event)| matches!(event, ForceEvent::Arrived { .. }))
        };
        let last = campaign.entries_in_force().rfind(|entry| has_arrived(&entry.fact));
        prop_assert_eq!(last.map(|entry| (entry.on, entry.fact.time())), expected);
    }

    #[test]
    fn what_was_seen_and_taken_in_a_melee_is_the_same_when_it_is_worked_out_again(
        seeds in command_seeds(120),
    ) {
        let mut campaign = melee(&seeds);
        let award = MapCommand::AwardPoints { side: RED, points: 1 };
        let first_day = campaign.state().start;

        campaign.perform_as_umpire(Command::BackDated(first_day, Box::new(award.into()))).unwrap();
        let revised = campaign.journal().last_step().iter().flat_map(Revision::entries);
        let revised = Vec::from_iter(revised.map(|entry| story::headline(campaign.state(), entry)));
        prop_assert_eq!(revised.len(), 1, "{:#?} in {:#?}", revised, campaign.headlines());
    }

    #[test]
    fn a_side_knows_its_own_forces_in_a_melee_and_believes_what_the_umpire_thinks_it_does(
        seeds in command_seeds(120),
    ) {
        let campaign = melee(&seeds);
        let truth = &campaign.state().theatre;
        let view = campaign.seen_by(RED);

        for force in truth.forces.values().filter(|force| force.side == RED) {
            prop_assert_eq!(view.whereabouts(force.id), campaign.whereabouts(force.id));
            prop_assert_eq!(view.orders(force.id), campaign.orders(force.id));
            prop_assert_eq!(view.men(force.id), campaign.men(force.id));
        }
        for &place in truth.places.keys() {
            prop_assert_eq!(view.owner(place), truth.owner_known_to(RED, place));
        }
    }
}
