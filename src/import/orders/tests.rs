//! Tests of reading orders as people type them. They use the map of `march_tests`, on which Ann
//! commands Red's I Corps and II Corps, Bob Red's III Corps, and Zoë Blue's I Corps.

use super::*;
use crate::campaign::Campaign;
use crate::campaign::command::ForceDetails;
use crate::campaign::fact::Answer;
use crate::campaign::operations::march_tests::*;
use crate::campaign::operations::tests::{BLUE, RED};

pub fn club() -> (Campaign, [ForceId; 4]) {
    let mut campaign = valley();
    let forces = [
        ("I Corps", RED, "Ann", HOME),
        ("II Corps", RED, "Ann", CROSS),
        ("III Corps", RED, "Bob", HOME),
        ("I Corps", BLUE, "Zoë", RIDGE),
    ]
    .map(|(name, side, player, place)| {
        let force = campaign.raise(name, side, place, &[(FOOT, 5_000), (HORSE, 500)]);
        let details = ForceDetails {
            name: name.to_owned(),
            player: player.to_owned(),
            commander: None,
        };
        campaign.command_force(force, ForceCommand::SetDetails(details));
        force
    });
    (campaign, forces)
}

#[track_caller]
pub fn give(campaign: &mut Campaign, text: &str) -> OrdersText {
    let orders = OrdersText::receive(campaign, text, None);
    assert_eq!(orders.faults, [], "{text}");
    campaign
        .perform_as_umpire(orders.command().unwrap())
        .unwrap();
    orders
}

/// The orders that II Corps has after this line of Ann's.
#[track_caller]
fn understood(line: &str) -> String {
    let (mut campaign, [_, second, ..]) = club();
    give(&mut campaign, &format!("Orders from Ann\n{line}"));
    campaign.orders(second).join("; ")
}

#[track_caller]
fn fault(text: &str, player: Option<&str>) -> String {
    let orders = OrdersText::read(club().0.state(), text, player);
    assert!(orders.command().is_none(), "{text}");
    orders.faults[0].to_string()
}

#[test]
fn each_kind_of_order_is_read_and_reads_back_as_it_is_described() {
    let cases = [
        ("march to Farm; hold", "March to Farm; Hold"),
        (
            "forced march to Keep via Mill, then rest 2 days",
            "Forced march to Keep by Mill; Rest for 2 days",
        ),
        (
            "march via Wood, Ridge and Farm to Keep and hold for a week.",
            "March to Keep by Wood, Ridge and Farm; Hold for 7 days",
        ),
        ("scout Abbey then withdraw", "Scout Abbey; Withdraw to base"),
        (
            "screen Mill for three days",
            "March to Mill; Screen for 3 days",
        ),
        ("hold Cross", "Hold"),
        ("go to Wood, lie in ambush", "March to Wood; Lie in ambush"),
        ("follow III Corps", "Follow III Corps"),
        ("join I Corps", "Join I Corps"),
        ("march to the guns", "March to the guns"),
        (
            "go to Wood\nII Corps: march to the guns",
            "March to Wood; March to the guns",
        ),
        (
            "if outnumbered, then fall back to Home",
            "If outnumbered, fall back to Home",
        ),
        (
            "hold; avoid battle and retire on Home",
            "Hold; Avoid battle, and fall back to Home",
        ),
        (
            "if attacked avoid battle, if victorious pursue",
            "Avoid battle; If victorious, pursue",
        ),
        (
            "if beaten fall back to Mill, and march to Ridge",
            "March to Ridge; If beaten, fall back to Mill",
        ),
    ];
    for (typed, described) in cases {
        assert_eq!(understood(&format!("II Corps: {typed}")), described);
        assert_eq!(understood(&format!("II Corps: {described}")), described);
    }
}

#[test]
fn case_accents_spacing_quotes_dividers_and_short_names_do_not_matter() {
    for line in [
        "> >  ii   CORPS :March To ábbey ,then HOLD",
        "II Corps - march to “Abb”; hold",
        "• II Corps – march to the Abbey. Hold.",
        "II: march to Ab\nthen hold",
        "II Corps will march to Abbey and hold",
        "II Corps:\n- march to Abbey\n- hold",
        "IICorps:\u{a0}march to Abbey;hold\r\n",
    ] {
        assert_eq!(understood(line), "March to Abbey; Hold", "{line}");
    }
}

#[test]
fn a_line_replaces_a_forces_orders_a_standing_order_is_added_and_other_forces_keep_theirs() {
    let (mut campaign, [first, second, ..]) = club();
    campaign
        .order(first, march(MILL))
        .order(second, march(MILL));

    give(
        &mut campaign,
        "Orders from Ann\nI Corps: if outnumbered fall back",
    );
    assert_eq!(
        campaign.orders(first),
        ["March to Mill", "If outnumbered, fall back"]
    );

    give(
        &mut campaign,
        "Orders from Ann\nI Corps: rest 2 days\nI Corps: then march to Mill",
    );
    assert_eq!(
        campaign.orders(first),
        [
            "Rest for 2 days",
            "March to Mill",
            "If outnumbered, fall back"
        ]
    );
    assert_eq!(campaign.orders(second), ["March to Mill"]);
}

#[test]
fn to_carry_on_or_to_listen_for_the_guns_keeps_the_orders_that_a_force_has() {
    let (mut campaign, [_, second, ..]) = club();
    give(
        &mut campaign,
        "II Corps: march to Mill; if beaten fall back to Home",
    );
    give(
        &mut campaign,
        "II Corps: carry on, then rest 2 days; avoid battle",
    );
    give(&mut campaign, "II Corps: march to the guns");

    assert_eq!(
        campaign.orders(second),
        [
            "March to Mill",
            "Rest for 2 days",
            "Avoid battle, and fall back to Home",
            "March to the guns"
        ]
    );
}

#[test]
fn a_march_to_a_place_that_has_been_scouted_is_kept() {
    assert_eq!(
        understood("II Corps: scout Mill; march to Mill"),
        "Scout Mill; March to Mill"
    );
}

#[test]
fn a_number_in_the_name_of_a_place_is_not_taken_for_days() {
    let (mut campaign, [_, second, ..]) = club();
    campaign.change_place(MILL, |place| place.name = "0304".to_owned());
    give(&mut campaign, "II Corps: hold 0304 for 2 days");
    assert_eq!(
        campaign.orders(second),
        ["March to 0304", "Hold for 2 days"]
    );
}

#[test]
fn an_order_that_has_strayed_or_follows_a_letter_is_not_lost() {
    assert!(fault("II Corps: march to Mill\n\nthen rest 2 days", None).starts_with("line 3:"));
    assert!(fault("To Bob: Good luck.\nIII: atack Ridge", None).starts_with("line 2:"));
}

#[test]
fn orders_for_another_campaign_or_turn_are_caught() {
    let (campaign, _) = club();
    let tomorrow = campaign.state().date.plus(1);
    let headed = |line: &str| fault(&format!("Orders from Ann\n{line}\nII Corps: hold"), None);

    assert!(headed("Campaign: Flanders").starts_with("line 2: these orders are for “Flanders”"));
    assert!(
        headed(&format!("Turn: {tomorrow}"))
            .starts_with("line 2: these orders are for the turn of")
    );
}

#[test]
fn each_players_own_words_are_kept_from_several_replies_in_one_text() {
    let (mut campaign, _) = club();
    let text = "> Orders from Ann\n> II Corps: hold\n\nOrders from Zoë\nI Corps: rest\nCheers";
    let replies = give(&mut campaign, text).replies;

    let kept: Vec<_> = replies
        .iter()
        .map(|reply| (&*reply.from.name, reply.words.trim()))
        .collect();
    assert_eq!(
        kept,
        [
            ("Ann", "Orders from Ann\nII Corps: hold"),
            ("Zoë", "Orders from Zoë\nI Corps: rest\nCheers")
        ]
    );
}

#[test]
fn chat_is_passed_over_and_said_to_be_and_a_letter_is_kept() {
    let (mut campaign, _) = club();
    let text = "Hold on, the rest will follow!\n\nOrders from zoe\nI Corps: hold\n\
                To Ann: I shall hold Ridge\nuntil noon.\n\nPS: see you Friday";
    let orders = give(&mut campaign, text);

    let passed_over: Vec<_> = orders.remarks.iter().map(|remark| remark.line).collect();
    assert_eq!(passed_over, [Some(1), Some(8)]);
    assert_eq!(
        orders.letters[0].to_string(),
        "Letter from Zoë to Ann: I shall hold Ridge until noon."
    );
}

#[test]
fn an_aside_after_a_letter_is_not_sent_on_with_it() {
    for aside in [
        "Umpire: that is a lie",
        "P.S. it is a lie",
        "Just for you: a lie",
    ] {
        let text = format!("To Bob: I offer a truce.\n{aside}");
        assert!(
            fault(&text, None).starts_with("line 2: this may not be meant for Bob"),
            "{aside}"
        );
    }
}

#[test]
fn a_line_that_is_not_understood_is_named_with_the_nearest_names() {
    let cases = [
        (
            "II Corps: march to Rigde",
            "line 1: “Rigde” is not a place on the map; the nearest names are Ridge,",
        ),
        (
            "II Corps: marhc to Ridge",
            "line 1: “marhc to Ridge” is not an order; the nearest are “march”",
        ),
        (
            "II Crops: hold",
            "line 1: “II Crops” is not a force; the nearest names are II Corps,",
        ),
        (
            "I Corps: hold",
            "line 1: “I Corps” fits more than one: Red I Corps and Blue I Corps",
        ),
        (
            "II Corps: rest 0 days",
            "line 1: “0 days” is not a number of days",
        ),
        (
            "II Corps: rest 2.5 days",
            "line 1: “2.5 days” is not a number of days",
        ),
        (
            "II Corps: march to",
            "line 1: the name of a place on the map is missing",
        ),
        (
            "II Corps: if it rains hold",
            "line 1: “if it rains hold” is not a standing order",
        ),
        ("II Corps: storm Ridge", "line 1: Ridge is not fortified"),
        (
            "II Corps: march to Keep\nvia Mill",
            "line 2: “via Mill” is not understood",
        ),
        (
            "II Corps: rest\nfor 2 days",
            "line 2: “for 2 days” is not understood",
        ),
        (
            "Please send II Corps to Ridge",
            "line 1: “Please send II Corps to Ridge” is not understood",
        ),
        ("See you Friday", "there are no orders in it"),
    ];
    for (text, start) in cases {
        let fault = fault(text, None);
        assert!(fault.starts_with(start), "{fault}");
    }
}

#[test]
fn anothers_force_is_as_unknown_as_none_and_a_numeral_is_never_taken_for_a_longer_one() {
    let unknown = |name: &str| {
        format!("line 1: “{name}” is not one of your forces; the nearest name is III Corps")
    };
    for name in ["I Corps", "II Corps", "IX Corps", "Blue I Corps"] {
        assert_eq!(fault(&format!("{name}: hold"), Some("Bob")), unknown(name));
    }
    assert_eq!(
        fault("Orders from Ann\nIII Corps: hold", Some("Bob")),
        "line 1: these orders say that they are from Ann, not Bob"
    );
}

#[test]
fn a_detachment_takes_orders_in_the_same_text() {
    let (mut campaign, [_, second, ..]) = club();
    give(
        &mut campaign,
        "II Corps: detach II Corps mounted as Light Horse, then hold\nLight Horse: scout Mill",
    );
    assert_eq!(
        campaign.orders(second),
        ["Detach Light Horse (Scout Mill)", "Hold"]
    );

    campaign.pass(1);
    let forces = &campaign.state().theatre.forces;
    let detached = forces
        .values()
        .find(|force| force.name == "Light Horse")
        .unwrap();
    assert_eq!(
        (
            detached.player.as_str(),
            campaign.whereabouts(detached.id).as_str()
        ),
        ("Ann", "at Mill")
    );
}

#[test]
fn on_the_day_of_a_battle_a_text_calls_up_a_force_chooses_a_way_out_and_pursues() {
    let (mut campaign, [_, second, third, blue]) = club();
    campaign.order(second, march(RIDGE)).pass(1);

    give(&mut campaign, "III Corps: march to the guns");
    assert_eq!(campaign.whereabouts(third), "at Ridge");
    give(
        campaign.win(RED),
        "Blue I Corps: fall back to Wood, then rest\nII Corps: pursue",
    );
    assert_eq!(campaign.orders(blue), ["Fall back to Wood", "Rest"]);
    assert_eq!(campaign.orders(second), ["March to Wood"]);
}

#[test]
fn a_text_past_the_limit_is_refused_unread() {
    assert_eq!(
        fault(&"II Corps: hold\n".repeat(20_000), None),
        "it is longer than the limit of 200 kB"
    );
}

#[test]
fn a_paste_is_taken_for_orders_only_if_it_has_their_heading_or_orders_a_force() {
    let (campaign, _) = club();
    let is_orders = |text: &str| recognise(campaign.state(), text.as_bytes()).is_some();

    assert!(is_orders("Hello\n> Orders from Nobody") && is_orders("I Corps: march to Nowhere"));
    assert!(!is_orders("Formation\tDuty\nII Corps\tRest") && !is_orders("II Corps: 4 Reg Bd(O)"));
}

#[test]
fn a_second_reply_takes_the_place_of_all_of_the_first_in_one_step() {
    let (mut campaign, [first, second, third, _]) = club();
    give(
        &mut campaign,
        "Orders from Ann\nI Corps: march to Mill\nTo Bob: Follow me.\n\
         Orders from Bob\nIII Corps: rest",
    );
    let before = campaign.state().clone();

    let again = give(
        &mut campaign,
        "Orders from Ann\nTurn: 1 June 1944\nII Corps: march to Wood",
    );
    assert_eq!(again.replaced[0].name, "Ann");
    assert_eq!(
        [first, second, third].map(|force| campaign.orders(force).concat()),
        ["", "March to Wood", "Rest"]
    );
    assert!(
        campaign
            .entries_in_force()
            .all(|entry| !format!("{entry:?}").contains("Follow me"))
    );

    campaign.perform_as_umpire(Command::Undo).unwrap();
    assert_eq!(campaign.state(), &before);
}

#[test]
fn a_standing_order_that_a_second_reply_repeats_is_kept() {
    let (mut campaign, [first, ..]) = club();
    for _ in 0..2 {
        give(
            &mut campaign,
            "Orders from Ann\nTurn: 1 June 1944\nI Corps: hold; avoid battle",
        );
    }
    assert_eq!(campaign.orders(first), ["Hold", "Avoid battle"]);
}

#[test]
fn a_reply_with_no_heading_is_not_taken_for_the_umpires_or_for_the_one_above_it() {
    let (campaign, _) = club();
    let headless = "III Corps: hold";
    assert!(
        OrdersText::receive(&campaign, headless, None)
            .only_from_players()
            .command()
            .is_none()
    );
    assert!(
        OrdersText::receive(&campaign, headless, Some("Bob"))
            .only_from_players()
            .command()
            .is_some()
    );
    assert!(joined("Orders from Ann\nI Corps: hold", headless).is_err());
}

#[test]
fn an_answer_for_a_contact_is_checked_against_the_players_own_forces() {
    let (mut campaign, _) = club();
    give(&mut campaign, "Orders from Ann\nII Corps: march to Ridge");
    campaign.pass(1);
    let read = |player, text| OrdersText::receive(&campaign, text, Some(player));

    let answers = read("Ann", "> contact: We lost.\nLosses of II Corps foot: 1,200")
        .post_in_words(campaign.state());
    assert_eq!(
        answers,
        ["Ann reports a defeat, with the loss of 1,200 from II Corps foot."]
    );
    assert_eq!(
        read("Zoë", "Contact at Ridge: withdraw").answers[0]
            .1
            .answer,
        Answer::Withdraw
    );

    for (player, text, fault) in [
        (
            "Bob",
            "Contact at Ridge: fight",
            "is not a contact that your forces are in",
        ),
        ("Ann", "Contact at Ridge: perhaps", "is not an answer"),
        ("Ann", "Losses of II Corps foot: 10", "losses need a result"),
        (
            "Ann",
            "Contact: won\nLosses of II Corps foot: 5,001",
            "5,000",
        ),
        (
            "Ann",
            "Contact: won\nLosses of III Corps foot: 1",
            "is not one of your units that is in contact",
        ),
    ] {
        let message = read(player, text).faults[0].to_string();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn one_name_on_two_sides_is_two_players_and_two_replies_from_one_are_not_merged() {
    let (mut campaign, [first, .., blues]) = club();
    campaign.give_to(blues, "Ann");
    let faults = |text: &str| OrdersText::receive(&campaign, text, None).faults;
    assert!(
        faults("Orders from Ann\nI Corps: hold")[0]
            .message
            .contains("Ann (Red) and Ann (Blue)")
    );

    let reply = |side| format!("Orders from Ann ({side})\nTurn: 1 June 1944\nI Corps: hold\n");
    assert!(
        faults(&reply("Red").repeat(2))[0]
            .message
            .contains("a second reply from Ann")
    );
    give(&mut campaign, &reply("Red"));
    give(&mut campaign, &reply("Blue"));
    assert_eq!(
        [first, blues].map(|force| campaign.orders(force).concat()),
        ["Hold", "Hold"]
    );
}

#[test]
fn a_second_line_for_one_force_is_neither_dropped_nor_taken_for_a_correction() {
    assert_eq!(
        fault(
            "Orders from Ann\nI Corps: march to Mill\nI Corps: rest",
            None
        ),
        "line 3: this force has orders on line 2 too; start these with “then” if they follow \
         those, or else delete one of the lines"
    );
}
