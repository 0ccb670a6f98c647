//! Tests of storming and starving a fortified place.

use super::*;
use crate::campaign::command::Advance;
use crate::campaign::operations::OnContact;
use crate::rules::operations::Country;

/// Ridge is fortified, and Red's army is two hours from it.
fn before_the_walls() -> (Campaign, ForceId) {
    let mut campaign = valley();
    campaign.change_place(RIDGE, |place| place.country = Country::Fortified);
    let army = campaign.raise("Army", RED, CROSS, &[(FOOT, 10_000)]);
    (campaign, army)
}

/// Marches the army to Ridge, and puts off its contact with the garrison.
fn besiege_the_garrison(campaign: &mut Campaign, army: ForceId) {
    let contact = campaign.order(army, march(RIDGE)).pass(1).only_contact().id;
    campaign
        .perform_as_umpire(MapCommand::PutOff {
            contact,
            session: None,
        })
        .unwrap();
}

#[test]
fn an_empty_fortress_ends_the_days_march_and_is_not_taken_by_passing() {
    let (mut campaign, army) = before_the_walls();
    campaign.order(army, march(FARM)).pass(1);
    assert_eq!(campaign.whereabouts(army), "at Ridge");

    assert!(campaign.state().theatre.sieges.is_empty());

    campaign.pass(1);
    assert_eq!(
        [campaign.owner(RIDGE), campaign.owner(FARM)],
        [Some(BLUE), Some(RED)]
    );
}

#[test]
fn a_fortress_is_starved_out_in_three_weeks_with_its_garrison() {
    let (mut campaign, army) = before_the_walls();
    let garrison = campaign.raise("Garrison", BLUE, RIDGE, &[(FOOT, 800)]);
    besiege_the_garrison(&mut campaign, army);

    assert_eq!(campaign.pass(20).owner(RIDGE), Some(BLUE));
    assert_eq!(campaign.pass(1).owner(RIDGE), Some(RED));
    assert_eq!(campaign.men(garrison), 0);
    assert_eq!(campaign.state().theatre.prisoners[&RED].0, 800);
    assert_eq!(campaign.seen_by(BLUE).owner(RIDGE), Some(RED));
}

#[test]
fn a_relief_stops_the_clock() {
    let (mut campaign, army) = before_the_walls();
    campaign.raise("Garrison", BLUE, RIDGE, &[(FOOT, 800)]);
    let relief = campaign.raise("Relief", BLUE, KEEP, &[(FOOT, 8_000)]);
    besiege_the_garrison(&mut campaign, army);

    campaign
        .order(relief, Order::Hold(Some(3)))
        .order(relief, march(RIDGE));
    assert_eq!(campaign.pass(30).day(), 5);
}

#[test]
fn besiegers_who_are_attacked_fight_in_the_open_and_do_not_win_the_place_by_it() {
    let (mut campaign, army) = before_the_walls();
    let relief = campaign.raise("Relief", BLUE, KEEP, &[(FOOT, 8_000)]);
    let contact = campaign
        .order(army, march(RIDGE))
        .order(relief, march(RIDGE))
        .pass(1)
        .only_contact();

    assert_eq!(campaign.state().ground_of(&contact), "Open");
    assert_eq!(campaign.win(RED).owner(RIDGE), Some(BLUE));
}

#[test]
fn a_storm_succeeds_one_time_in_three_at_once_and_surely_after_sixteen_days() {
    let storms = |days_first: u16| {
        let (mut campaign, army) = before_the_walls();
        if days_first > 0 {
            campaign.order(army, march(RIDGE)).pass(days_first);
        }
        campaign.order(army, Order::Storm(RIDGE));

        let has_succeeded = |&seed: &u64| {
            let mut campaign = campaign.clone();
            let advance = Advance {
                span: Span::Days(1),
                on_contact: OnContact::Stop,
                seed,
            };
            campaign
                .perform_as_umpire(Command::Advance(advance))
                .unwrap();

            let step = campaign.journal().last_step();
            let status = crate::campaign::story::describe_step(campaign.state(), step.iter());
            assert!(status.contains("with a throw of"), "{status}");

            let has_succeeded = campaign.owner(RIDGE) == Some(RED);
            assert_eq!(
                campaign.men(army),
                if has_succeeded { 9_600 } else { 9_200 }
            );
            has_succeeded
        };
        (0..120).filter(has_succeeded).count()
    };

    assert!((25..=55).contains(&storms(0)));
    assert_eq!(storms(16), 120);
}
