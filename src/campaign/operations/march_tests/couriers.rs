//! Tests of the rule of couriers. Ann, at Home, and Bob, at Abbey, play for Red. Ann also has an
//! Outpost at Mill. Zoë plays for Blue, at Farm.
//!
//! Riders here go at the pace of foot, and only where a test says so does anything befall them.
//! They cover 3 hours of road by night and 8 by day. Home to Mill is 8 hours, and Home to Abbey 14.

use super::*;
use crate::campaign::command::{Advance, OnContact, RiderCommand};
use crate::campaign::operations::OrderError;
use crate::campaign::tests::battle_command;
use crate::campaign::theatre::{Dispatch, Goal, OrderChange, Player};
use crate::campaign::{Actor, RiderId};
use crate::import::orders::tests::give;
use crate::progress::Progress;
use crate::report::chronicle::{Chronicle, ChronicleFormat, Contents};
use crate::report::turn::Briefing;
use crate::rules::couriers::CourierRules;

const SAFE_AND_SLOW: CourierRules = CourierRules {
    is_on: true,
    percent: [100; 3],
    by_night: MarchTime::hours(3),
    lost_on_up_to: 0,
    astray_on_up_to: 0,
    captured_on_up_to: 0,
    captured_by_a_screen_on_up_to: 0,
};

/// The campaign, and the forces Guard, Outpost, Wing and Host.
fn apart(table: CourierRules) -> (Campaign, [ForceId; 4]) {
    let mut campaign = valley();
    campaign.change_tables(|tables| tables.couriers = table);
    let forces = [
        ("Guard", RED, "Ann", HOME),
        ("Outpost", RED, "Ann", MILL),
        ("Wing", RED, "Bob", ABBEY),
        ("Host", BLUE, "Zoë", FARM),
    ]
    .map(|(name, side, player, place)| {
        let force = campaign.raise(name, side, place, &[(FOOT, 5_000)]);
        campaign.give_to(force, player);
        force
    });
    (campaign, forces)
}

pub fn club_with_couriers() -> Campaign {
    apart(SAFE_AND_SLOW).0
}

impl Campaign {
    fn player(&self, name: &str) -> Player {
        self.state()
            .players()
            .into_iter()
            .find(|player| player.name == name)
            .unwrap()
    }

    fn told_to(&self, name: &str) -> String {
        Briefing::of(self, self.player(name)).text_parts().concat()
    }

    /// The one rider who has a letter or orders.
    fn only_rider(&self) -> RiderId {
        let mut riders = self.state().theatre.couriers.riders.values();
        riders
            .find(|rider| !rider.dispatch.is_a_report())
            .unwrap()
            .id
    }

    fn rule_on_the_rider(&mut self, command: RiderCommand) -> &mut Self {
        self.perform_as_umpire(Command::Rider(self.only_rider(), command))
            .unwrap();
        self
    }
}

#[test]
fn orders_to_a_distant_force_are_acted_on_as_late_as_the_briefing_says() {
    let (mut campaign, [guard, outpost, ..]) = apart(SAFE_AND_SLOW);
    assert!(
        campaign
            .told_to("Ann")
            .contains("it should act on them 1 day late")
    );

    give(
        &mut campaign,
        "Orders from Ann\nGuard: rest\nOutpost: march to Cross; avoid battle",
    );
    assert_eq!(campaign.orders(guard), ["Rest"]);
    assert!(campaign.orders(outpost).is_empty());
    assert!(
        campaign
            .told_to("Ann")
            .contains("not yet received: March to Cross; Avoid battle.")
    );

    campaign.pass(1);
    assert_eq!(campaign.orders(outpost), ["March to Cross", "Avoid battle"]);
    assert_eq!(
        campaign.state().theatre.status_of(outpost).position,
        Position::At(MILL)
    );
    assert_eq!(
        campaign.pass(1).state().theatre.status_of(outpost).position,
        Position::At(CROSS)
    );
}

#[test]
fn orders_that_arrive_in_the_night_lose_no_time() {
    let (mut campaign, [_, outpost, ..]) = apart(CourierRules {
        percent: [30; 3],
        ..SAFE_AND_SLOW
    });
    give(&mut campaign, "Orders from Ann\nOutpost: march to Cross");
    assert_eq!(
        campaign.pass(1).state().theatre.status_of(outpost).position,
        Position::At(CROSS)
    );
}

#[test]
fn a_player_cannot_tell_a_lost_order_from_a_slow_one_until_a_later_one_arrives() {
    let (mut slow, [_, outpost, ..]) = apart(SAFE_AND_SLOW);
    give(&mut slow, "Orders from Ann\nOutpost: march to Cross");
    let mut lost = slow.clone();
    slow.rule_on_the_rider(RiderCommand::Hold(9)).pass(2);
    lost.rule_on_the_rider(RiderCommand::Lose).pass(2);
    assert_eq!(slow.told_to("Ann"), lost.told_to("Ann"));

    for campaign in [&mut slow, &mut lost] {
        give(campaign, "Orders from Ann\nOutpost: hold");
        assert_eq!(campaign.pass(12).orders(outpost), ["Hold"]);
        assert!(!campaign.told_to("Ann").contains("not yet received"));
    }
}

#[test]
fn a_letter_takes_its_time_and_a_day_more_if_the_rider_goes_astray() {
    for (astray_on_up_to, days) in [(0, 2), (12, 3)] {
        let (mut campaign, _) = apart(CourierRules {
            astray_on_up_to,
            ..SAFE_AND_SLOW
        });
        give(&mut campaign, "Orders from Ann\nTo Bob: Come south.");
        assert!(
            !campaign
                .pass(days - 1)
                .told_to("Bob")
                .contains("Come south")
        );
        assert!(
            campaign
                .pass(1)
                .told_to("Bob")
                .contains("From Ann, written 1 Jun: Come south.")
        );
    }
}

#[test]
fn a_rider_who_passes_the_enemy_can_be_captured_and_read() {
    let (mut campaign, [.., host]) = apart(CourierRules {
        captured_on_up_to: 6,
        ..SAFE_AND_SLOW
    });
    campaign.place_force(host, CROSS);
    give(&mut campaign, "Orders from Ann\nTo Bob: Attack at dawn.");

    campaign
        .pass(3)
        .assert_told("Zoë captured a letter from Ann to Bob at Cross");
    assert!(
        campaign
            .told_to("Zoë")
            .contains("Captured: a letter from Ann to Bob, written 1 Jun: Attack at dawn.")
    );
    assert!(
        campaign
            .told_to("Zoë")
            .contains("Red, about 5,000, at Abbey")
    );
    assert!(!campaign.told_to("Bob").contains("dawn"));
    assert!(!campaign.told_to("Ann").contains("aptured"));
}

#[test]
fn by_the_usual_table_one_letter_in_36_is_lost_and_five_are_late() {
    let (mut campaign, _) = apart(CourierRules {
        is_on: true,
        ..CourierRules::default()
    });
    give(&mut campaign, "Orders from Ann\nTo Bob: Come south.");

    let runs = (0..720).map(|seed| {
        let mut campaign = campaign.clone();
        campaign
            .perform_as_umpire(Command::Advance(Advance {
                span: Span::Days(1),
                on_contact: OnContact::Stop,
                seed,
            }))
            .unwrap();
        campaign.headlines().concat()
    });
    let runs: Vec<String> = runs.collect();
    let count = |words| runs.iter().filter(|told| told.contains(words)).count();
    assert!((10..=32).contains(&count("letter from Ann to Bob was lost")));
    assert!((75..=125).contains(&count("letter from Ann to Bob went astray")));
}

#[test]
fn a_friend_is_shown_where_he_was_last_heard_of_and_his_news_comes_with_his_report() {
    let (mut campaign, [_, _, wing, _]) = apart(SAFE_AND_SLOW);
    give(&mut campaign, "Orders from Bob\nWing: march to Keep");
    campaign.pass(1);
    let unit = campaign.state().force(wing).unwrap().units[0];
    campaign
        .perform_as_umpire(battle_command(&campaign, unit, 10, 7))
        .unwrap();

    let news = [
        "Wing (Bob), about 5,000, at Keep",
        "Keep passed to Red",
        "The ford",
    ];
    assert!(
        campaign
            .told_to("Ann")
            .contains("Yesterday: Wing (Bob), about 5,000, at Abbey")
    );
    assert!(
        news.iter()
            .all(|words| !campaign.told_to("Ann").contains(words))
    );
    assert_eq!(campaign.seen_by(RED).owner(KEEP), Some(RED));

    campaign.pass(5);
    assert!(
        news.iter()
            .all(|words| campaign.told_to("Ann").contains(words)),
        "{}",
        campaign.told_to("Ann")
    );
}

#[test]
fn the_umpire_can_alter_and_hasten_a_rider_and_the_writer_is_not_told_of_the_change() {
    let (mut campaign, [_, outpost, ..]) = apart(SAFE_AND_SLOW);
    give(&mut campaign, "Orders from Ann\nOutpost: march to Cross");
    let changes = vec![OrderChange::Add(march(ABBEY))];
    campaign.rule_on_the_rider(RiderCommand::Alter(Dispatch::Orders {
        force: outpost,
        changes,
    }));
    assert!(
        campaign
            .told_to("Ann")
            .contains("not yet received: March to Cross")
    );

    assert_eq!(
        campaign
            .rule_on_the_rider(RiderCommand::Hasten)
            .orders(outpost),
        ["March to Abbey"]
    );
}

#[test]
fn a_newcomer_gets_the_knowledge_and_the_letters_of_the_player_before_him() {
    let (mut campaign, _) = apart(SAFE_AND_SLOW);
    give(
        &mut campaign,
        "Orders from Ann\nTo Bob: First.\nOrders from Bob\nWing: march to Keep",
    );
    give(campaign.pass(3), "Orders from Ann\nTo Bob: Second.");
    campaign
        .perform_as_umpire(campaign.state().hand_over(&campaign.player("Bob"), "Cy"))
        .unwrap();

    let told = campaign.pass(2).told_to("Cy");
    for words in [
        "First.",
        "Second.",
        "Wing reached Keep",
        "Cy took over from Bob",
        "Guard (Ann)",
    ] {
        assert!(told.contains(words), "{words} in {told}");
    }
    assert!(campaign.told_to("Ann").contains("Wing (Cy)"));
}

#[test]
fn a_friends_force_is_refused_in_the_same_words_as_one_that_does_not_exist() {
    let (mut campaign, [_, outpost, wing, _]) = apart(SAFE_AND_SLOW);
    let ann = Actor::Player(campaign.player("Ann"));
    for force in [wing, ForceId(999)] {
        assert_eq!(
            campaign.perform(ann.clone(), Command::give_order(force, march(HOME))),
            Err(OrderError::NotYours.into())
        );
    }

    campaign
        .perform(ann, Command::give_order(outpost, march(HOME)))
        .unwrap();
    campaign.assert_told("A rider left with an order from Ann to Outpost: March to Home.");
}

#[test]
fn turning_the_rule_off_delivers_what_is_on_the_road_and_shows_a_player_his_whole_side() {
    let (mut campaign, _) = apart(SAFE_AND_SLOW);
    give(&mut campaign, "Orders from Ann\nTo Bob: Come south.");
    campaign.rule_on_the_rider(RiderCommand::Hold(9)).pass(1);

    let told = campaign
        .change_tables(|tables| tables.couriers.is_on = false)
        .pass(1)
        .told_to("Bob");
    assert!(
        told.contains("Come south.") && told.contains("Guard: 5,000 strong, at Home (Ann)"),
        "{told}"
    );
    assert!(!told.contains("last heard of"));
}

#[test]
fn once_the_campaign_has_ended_the_chronicle_sets_each_belief_beside_the_truth() {
    let (mut campaign, _) = apart(SAFE_AND_SLOW);
    let last_day = Some(campaign.state().date.plus(2));
    campaign
        .perform_as_umpire(MapCommand::SetGoal(Goal {
            last_day,
            ..Goal::default()
        }))
        .unwrap();
    give(&mut campaign, "Orders from Bob\nWing: march to Keep");
    let chronicle = |campaign: &Campaign| {
        let chronicle = Chronicle::of(campaign, None, Contents::ALL, &Progress::default()).unwrap();
        String::from_utf8(
            chronicle
                .write(ChronicleFormat::Html, &Progress::default())
                .unwrap(),
        )
        .unwrap()
    };

    let mistake = "Believed about 5,000, at Abbey, as of 1 Jun. It was 5,000 strong, at Keep.";
    assert!(!chronicle(campaign.pass(1)).contains(mistake));
    assert!(chronicle(campaign.pass(1)).contains(mistake));
    assert!(!chronicle(&campaign.seen_by(campaign.player("Ann"))).contains("commanders believed"));
}

#[test]
fn a_later_order_overrides_only_an_earlier_one_of_its_own_kind() {
    let (mut campaign, [_, outpost, ..]) = apart(SAFE_AND_SLOW);
    give(
        &mut campaign,
        "Orders from Ann\nOutpost: hold Mill; avoid battle",
    );
    campaign.rule_on_the_rider(RiderCommand::Hold(3)).pass(1);

    give(&mut campaign, "Orders from Ann\nOutpost: if met fight");
    campaign.pass(1).place_force(outpost, CROSS);
    assert_eq!(campaign.pass(5).orders(outpost), ["Hold"]);
    assert_eq!(
        campaign.state().theatre.status_of(outpost).position,
        Position::At(MILL)
    );
}

#[test]
fn a_force_that_has_joined_another_leaves_every_friends_map_and_its_player_stays_with_his_men() {
    let (mut campaign, [guard, outpost, ..]) = apart(SAFE_AND_SLOW);
    let reserve = campaign.raise("Reserve", RED, HOME, &[(FOOT, 900)]);
    let third = campaign.raise("Rear", RED, KEEP, &[(FOOT, 900)]);
    campaign
        .give_to(reserve, "Ann")
        .give_to(third, "Cy")
        .pass(1);

    campaign.order(guard, Order::Join(reserve)).pass(8);
    assert!(
        ["Bob", "Cy"]
            .iter()
            .all(|name| !campaign.told_to(name).contains("Guard (Ann)"))
    );
    assert!(
        campaign
            .state()
            .needs_a_rider(campaign.state().force(outpost).unwrap())
    );
}

#[test]
fn a_letter_that_is_hastened_before_its_readers_reply_is_in_his_next_briefing() {
    let (mut campaign, _) = apart(SAFE_AND_SLOW);
    give(&mut campaign, "Orders from Ann\nTo Bob: Come south.");
    give(
        campaign.rule_on_the_rider(RiderCommand::Hasten),
        "Orders from Bob\nWing: hold",
    );
    assert!(campaign.pass(1).told_to("Bob").contains("Come south."));
}
