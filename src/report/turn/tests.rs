//! Tests of what a player is told, on the map of `march_tests`. Ann and Bob play for Red, and Zoë
//! for Blue.

use super::text::LONGEST_PART;
use super::*;
use crate::campaign::command::Command;
use crate::campaign::fact::{CoverNote, Post};
use crate::campaign::operations::march_tests::MILL;
use crate::campaign::theatre::Player;
use crate::campaign::{Date, TurnStatus};
use crate::import::orders::tests::{club, give};
use crate::internals::Club;

fn briefing_of(campaign: &Campaign, name: &str) -> Briefing {
    let mut all = briefings(campaign).into_iter();
    all.find(|briefing| briefing.player.name == name).unwrap()
}

fn text_of(campaign: &Campaign, name: &str) -> String {
    briefing_of(campaign, name).text_parts().join("\n")
}

fn player(campaign: &Campaign, name: &str) -> Player {
    briefing_of(campaign, name).player
}

fn send(campaign: &mut Campaign, name: &str, deadline: Option<Date>) {
    let cover = CoverNote {
        deadline,
        ..CoverNote::default()
    };
    let to = player(campaign, name);
    campaign
        .perform_as_umpire(Command::Post(Post::Sent { to, cover }))
        .unwrap();
}

#[test]
fn a_player_owes_his_orders_from_when_he_is_sent_the_turn_until_he_replies() {
    let (mut campaign, _) = club();
    let ann = player(&campaign, "Ann");
    let deadline = "14 January 2027".parse().ok();
    assert_eq!(campaign.turn_status(&ann), TurnStatus::NotSent);

    send(&mut campaign, "Ann", deadline);
    give(&mut campaign, "Orders from Bob\nIII Corps: hold");
    assert_eq!(campaign.turn_status(&ann), TurnStatus::Owed(deadline));

    let nothing_but_the_heading = briefing_of(&campaign, "Ann").heading_of_orders();
    give(&mut campaign, &nothing_but_the_heading);
    assert_eq!(campaign.turn_status(&ann), TurnStatus::Replied);
    assert_eq!(campaign.pass(1).turn_status(&ann), TurnStatus::NotSent);
}

#[test]
fn a_letter_reaches_its_reader_alone_and_once_and_a_newcomer_is_told_all_the_news() {
    let (mut campaign, _) = club();
    send(&mut campaign, "Bob", None);
    give(
        &mut campaign,
        "Orders from Ann\nII Corps: march to Mill\nTo Bob: Meet me at the mill.",
    );
    campaign.pass(1);

    assert!(text_of(&campaign, "Bob").contains("From Ann"));
    assert!(text_of(&campaign, "Bob").contains("Mill passed to Red"));
    assert!(text_of(&campaign, "Ann").contains("II Corps reached Mill"));
    assert!(!text_of(&campaign, "Ann").contains("Meet me"));
    assert!(
        !briefing_of(&campaign, "Zoë")
            .page()
            .unwrap()
            .contains("Meet me")
    );

    send(&mut campaign, "Bob", None);
    campaign.pass(1);
    assert!(!text_of(&campaign, "Bob").contains("Meet me"));
    assert!(!text_of(&campaign, "Bob").contains("Mill passed to Red"));

    let hand_over = campaign.state().hand_over(&player(&campaign, "Bob"), "Cy");
    campaign.perform_as_umpire(hand_over).unwrap();
    assert!(text_of(&campaign, "Cy").contains("Mill passed to Red"));
    assert!(text_of(&campaign, "Cy").contains("III CORPS: 5,500 STRONG"));
}

#[test]
fn a_letter_that_comes_in_before_its_readers_own_reply_is_still_delivered() {
    let (mut campaign, _) = club();
    give(
        &mut campaign,
        "Orders from Ann\nTo Bob: Wait for me.\n\nOrders from Bob\nIII Corps: hold",
    );
    assert!(text_of(campaign.pass(1), "Bob").contains("Wait for me."));
}

#[test]
fn a_player_in_contact_is_asked_whether_he_fights_and_is_then_told_his_losses() {
    let (mut campaign, _) = club();
    give(&mut campaign, "Orders from Ann\nII Corps: march to Ridge");
    campaign.pass(1);
    assert!(text_of(&campaign, "Ann").contains("Will you fight? Answer “Contact at Ridge: fight”"));
    assert!(!text_of(&campaign, "Bob").contains("Will you fight?"));

    give(
        &mut campaign,
        "Orders from Ann\nContact at Ridge: won\nLosses of II Corps foot: 300",
    );
    let contact = campaign.state().contacts().next().unwrap();
    campaign
        .perform_as_umpire(campaign.reported_battle(contact).unwrap())
        .unwrap();

    assert_eq!(
        campaign.turn_status(&player(&campaign, "Ann")),
        TurnStatus::NotSent
    );
    assert!(text_of(&campaign, "Ann").contains("Lost 300 since last time."));

    // Once she has been sent that briefing, the next does not count those men again.
    send(&mut campaign, "Ann", None);
    assert!(!text_of(campaign.pass(1), "Ann").contains("Lost 300"));
}

#[test]
fn a_page_of_a_map_of_677_places_is_under_500_kilobytes() {
    let largest = Club::of_twelve()
        .unwrap()
        .with_couriers()
        .unwrap()
        .write_the_turn()
        .unwrap();
    assert!(largest < 500_000, "{largest}");
}

#[test]
fn a_long_briefing_is_cut_into_parts_for_a_chat_and_loses_nothing() {
    let mut briefing = briefing_of(&club().0, "Ann");
    briefing.cover.note = format!("{}\n{}", "🐎".repeat(3_000), "charge ".repeat(900));

    let parts = briefing.text_parts();
    assert!(
        parts
            .iter()
            .all(|part| part.encode_utf16().count() <= LONGEST_PART)
    );
    assert_eq!(parts.concat().matches('🐎').count(), 3_000);
    assert_eq!(parts.concat().matches("charge").count(), 900);
}

#[test]
fn names_and_letters_stay_text_on_a_page() {
    const MARKUP: &str = "</script><img src=x>\"";
    let (mut campaign, _) = club();
    campaign.change_place(MILL, |place| place.name = MARKUP.to_owned());
    give(&mut campaign, &format!("Orders from Zoë\nTo Ann: {MARKUP}"));

    let page = briefing_of(campaign.pass(1), "Ann").page().unwrap();
    assert!(page.contains("From Zoë") && !page.contains("<img"));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn players_whose_names_give_the_same_file_each_get_their_own() {
    let (mut campaign, _) = club();
    let hand_over = campaign.state().hand_over(&player(&campaign, "Zoë"), "ann");
    campaign.perform_as_umpire(hand_over).unwrap();

    let files = files(&briefings(&campaign)).unwrap();
    let pages: Vec<&str> = files
        .iter()
        .step_by(2)
        .map(|(name, _)| name.as_str())
        .collect();
    assert_eq!(pages, ["Ann.html", "Bob.html", "2 ann.html"]);
}
