//! Tests of the computer commander. Most use the map of `march_tests`, on which every place is
//! worth a point, Red holds Home and Cross, and Blue holds the rest.

use std::collections::BTreeMap;

use super::autoplay::{Autoplay, Method};
use super::{decide, suggest};
use crate::campaign::command::{
    Advance, ForceCommand, ForceDetails, MapCommand, OnContact, RosterCommand, Span,
};
use crate::campaign::fact::{Additions, Change, Fact};
use crate::campaign::operations::march_tests::*;
use crate::campaign::operations::tests::{BLUE, RED};
use crate::campaign::roster::{Character, CharacterProfile};
use crate::campaign::sample::mirrored;
use crate::campaign::theatre::{Capture, Goal, Order, Reaction, Skill};
use crate::campaign::{Actor, Campaign, Command, ForceId, Node, SideId, story};
use crate::internals::commanders::share_won;
use crate::progress::Progress;
use crate::rules::edna::Marker;
use crate::samples::start::WayOfPlaying;

fn give_to_the_computer(campaign: &mut Campaign, side: SideId) {
    for force in campaign
        .state()
        .clone()
        .active_forces()
        .filter(|force| force.side == side)
    {
        campaign.command_force(force.id, ForceCommand::SetComputer(Some(Skill::Expert)));
    }
}

/// Lets days pass, with the computer giving his orders and every contact resolved.
pub fn advance(campaign: &mut Campaign, days: u16) {
    let advance = Advance {
        span: Span::Days(days),
        on_contact: OnContact::Resolve,
        seed: 1,
    };
    let decision = decide(
        campaign,
        Actor::Umpire,
        Command::Advance(advance),
        &Progress::default(),
    );
    campaign
        .commit(decision.unwrap(), &Progress::default())
        .unwrap();
}

fn reasons_of_red(campaign: &Campaign) -> Vec<String> {
    suggest(campaign, &RED.into())
        .into_iter()
        .map(|advice| advice.reason)
        .collect()
}

fn reasons_in(campaign: &Campaign) -> Vec<String> {
    let entries = campaign
        .entries_in_force()
        .filter(|entry| matches!(entry.fact, Fact::Reason { .. }));
    entries
        .map(|entry| story::headline(campaign.state(), entry))
        .collect()
}

/// Red's forces at Cross, after a day of watching Blue's at Ridge, which is the only place of
/// value.
fn facing(red: &[u32], blue: u32) -> (Campaign, Vec<ForceId>) {
    let mut campaign = valley();
    for place in [HOME, CROSS, RIDGE, FARM, KEEP, WOOD, MILL, ABBEY] {
        campaign.change_place(place, |place| {
            place.points = if place.id == RIDGE { 5 } else { 0 };
            place.is_base = false;
        });
    }
    let forces = red
        .iter()
        .zip(["First", "Second"])
        .map(|(&men, name)| campaign.raise(name, RED, CROSS, &[(FOOT, men)]))
        .collect();
    campaign.raise("Host", BLUE, RIDGE, &[(FOOT, blue)]);
    campaign
        .change_tables(|tables| tables.sight.as_mut().unwrap().wrong_on_up_to = 0)
        .pass(2);
    (campaign, forces)
}

#[test]
fn his_orders_do_not_depend_on_what_he_has_not_seen() {
    let mut plain = valley();
    plain.raise("Column", RED, HOME, &[(FOOT, 1_000)]);
    let mut with_a_secret = plain.clone();
    with_a_secret.raise("Host", BLUE, FARM, &[(FOOT, 9_000)]);

    let plans = [plain.pass(1), with_a_secret.pass(1)]
        .map(|campaign| format!("{:?}", suggest(campaign, &RED.into())));
    assert_eq!(plans[0], plans[1]);
    assert!(plans[0].contains("March"));
}

#[test]
fn he_attacks_with_two_forces_an_enemy_whom_neither_would_attack_alone() {
    assert!(!reasons_of_red(&facing(&[2_000], 2_000).0)[0].contains("marches on Ridge"));

    let reasons = reasons_of_red(&facing(&[2_000, 2_000], 2_000).0);
    assert!(
        reasons[0].starts_with(
            "First marches on Ridge with Second, which is worth 5 points. It expects about 2,000"
        ),
        "{reasons:?}"
    );
}

#[test]
fn a_rash_commander_attacks_at_odds_that_a_cautious_one_declines() {
    for (personality, attacks) in [("Rash", true), ("Cautious", false)] {
        let (mut campaign, forces) = facing(&[2_300], 2_000);
        let id = campaign.journal().ids().character();
        let profile = CharacterProfile {
            personality: personality.parse().unwrap(),
            ..CharacterProfile::default()
        };
        let commander = Character::new(
            id,
            Node::Side(RED),
            profile,
            campaign.state().rules.new_unit_condition(),
        );
        campaign
            .perform_as_umpire(Additions {
                characters: vec![commander],
                ..Additions::default()
            })
            .unwrap();
        let details = ForceDetails {
            name: "First".to_owned(),
            commander: Some(id),
            ..ForceDetails::default()
        };
        campaign.command_force(forces[0], ForceCommand::SetDetails(details));

        assert_eq!(
            reasons_of_red(&campaign)[0].contains("marches on Ridge"),
            attacks
        );
    }
}

#[test]
fn he_does_not_leave_the_place_on_which_the_campaign_turns() {
    let mut campaign = valley();
    campaign.raise("Garrison", RED, HOME, &[(FOOT, 1_000)]);
    let capture = Some(Capture {
        side: BLUE,
        place: HOME,
    });
    campaign
        .perform_as_umpire(MapCommand::SetGoal(Goal {
            capture,
            ..Goal::default()
        }))
        .unwrap();

    let reason = &reasons_of_red(&campaign)[0];
    assert!(
        reason.contains("Home, on which the campaign turns"),
        "{reason}"
    );

    // Nor does the garrison slip away when a much larger enemy comes.
    give_to_the_computer(&mut campaign, RED);
    advance(&mut campaign, 1);
    let state = campaign.state();
    let garrison = state.active_forces().next().unwrap();
    assert_eq!(
        state.theatre.status_of(garrison.id).standing.on_contact,
        Reaction::Fight
    );
}

#[test]
fn he_does_not_send_the_baggage_to_scout() {
    let mut campaign = valley();
    campaign.raise("Column", RED, HOME, &[(FOOT, 5_000)]);
    let train = campaign.raise("Train", RED, HOME, &[(FOOT, 100)]);
    let who = vec![Node::Unit(campaign.state().force(train).unwrap().units[0])];
    let changes = vec![Change::TakesNoTests(true)];
    campaign
        .perform_as_umpire(RosterCommand::Edit { who, changes })
        .unwrap();

    give_to_the_computer(&mut campaign, RED);
    advance(&mut campaign, 2);
    let state = campaign.state();
    assert_eq!(
        state.position_of(state.force(train).unwrap()).place(),
        Some(HOME)
    );
}

#[test]
fn he_rests_a_force_that_is_about_to_break() {
    let (mut campaign, forces) = facing(&[9_000], 100);
    let who = vec![Node::Unit(
        campaign.state().force(forces[0]).unwrap().units[0],
    )];
    campaign
        .perform_as_umpire(RosterCommand::Edit {
            who,
            changes: vec![Change::Marker(Marker::from(1))],
        })
        .unwrap();

    give_to_the_computer(&mut campaign, RED);
    advance(&mut campaign, 1);
    assert!(matches!(
        campaign
            .state()
            .theatre
            .status_of(forces[0])
            .orders
            .last()
            .unwrap()
            .order,
        Order::Rest(None)
    ));
}

#[test]
fn he_keeps_to_his_goal_and_his_days_are_one_step_to_undo() {
    let mut campaign = valley();
    campaign.raise("Column", RED, HOME, &[(FOOT, 1_000)]);
    campaign
        .change_place(KEEP, |place| place.points = 40)
        .change_place(ABBEY, |place| place.points = 40);
    give_to_the_computer(&mut campaign, RED);
    let before = campaign.state().clone();

    advance(&mut campaign, 2);
    assert_eq!(reasons_in(&campaign).len(), 1);
    campaign.perform_as_umpire(Command::Undo).unwrap();
    assert_eq!(campaign.state(), &before);
}

#[test]
fn his_reasons_are_hidden_from_his_enemy_until_the_campaign_has_ended() {
    let mut campaign = mirrored(2, "1 May 1815".parse().unwrap()).unwrap();
    let last_day = Some(campaign.state().date.plus(3));
    campaign
        .perform_as_umpire(MapCommand::SetGoal(Goal {
            last_day,
            ..Goal::default()
        }))
        .unwrap();
    give_to_the_computer(&mut campaign, BLUE);
    assert!(campaign.state().plays_solo(RED) && !campaign.state().plays_solo(BLUE));

    advance(&mut campaign, 2);
    assert!(reasons_in(&campaign.seen_by(RED)).is_empty());
    advance(&mut campaign, 1);
    assert!(reasons_in(&campaign).len() >= 3);
    assert_eq!(
        reasons_in(&campaign.seen_by(RED)).len(),
        reasons_in(&campaign).len()
    );
}

#[test]
fn under_couriers_he_plays_each_player_from_that_players_own_knowledge() {
    let mut campaign = couriers::club_with_couriers();
    give_to_the_computer(&mut campaign, RED);
    advance(&mut campaign, 1);

    let mut headlines = campaign
        .entries_in_force()
        .map(|entry| story::headline(campaign.state(), entry));
    assert!(
        headlines.any(|line| line.starts_with("A rider left with an order from Ann to Outpost"))
    );
}

#[test]
fn the_results_depend_on_the_seed_and_not_on_the_threads() {
    let campaign = mirrored(2, "1 May 1815".parse().unwrap()).unwrap();
    let play = |seed, threads| {
        let autoplay = Autoplay {
            days: 15,
            runs: 6,
            seed,
            methods: Default::default(),
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| autoplay.run(&campaign, &Progress::default()))
            .unwrap()
    };

    assert_eq!(play(1, 1), play(1, 3));
    assert_ne!(play(1, 1), play(2, 1));
}

#[test]
fn he_beats_an_idle_enemy_and_one_who_rushes() {
    for enemy in [Method::Idle, Method::Rush] {
        assert!(
            share_won(Skill::Expert, enemy, 1..5, 1).unwrap() >= 0.75,
            "{enemy:?}"
        );
    }
}

#[test]
fn he_does_not_turn_back_to_a_goal_that_he_has_just_given_up() {
    const DAYS_REMEMBERED: usize = 3;

    let mut campaign = crate::samples::start_tests::begin(WayOfPlaying::Solo);
    let mut goals: BTreeMap<ForceId, Vec<_>> = BTreeMap::new();
    for _ in 0..40 {
        if campaign.state().theatre.verdict.is_some() {
            break;
        }
        advance(&mut campaign, 1);
        let state = campaign.state();
        for force in state.active_forces() {
            let mut orders = state.theatre.status_of(force.id).orders.iter().rev();
            let goal = orders.find_map(|queued| queued.order.places().last().copied());
            goals.entry(force.id).or_default().push(goal);
        }
    }

    let days = goals
        .values()
        .flat_map(|goals| goals.windows(DAYS_REMEMBERED + 1));
    let turns_back = days.filter(|days| {
        let [Some(first), Some(second), later @ ..] = days else {
            return false;
        };
        first != second && later.contains(&Some(*first))
    });
    assert!(turns_back.count() <= 1, "{goals:?}");
}
