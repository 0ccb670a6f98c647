//! Tests of playing alone in the window: against the computer on a map, and on a ladder.

use std::sync::Arc;

use super::*;
use crate::campaign::muster::NewArmy;
use crate::campaign::{Campaign, Header, SideId};
use crate::import::army::read_typed;
use crate::rules::rulebook::Rulebook;
use crate::samples::start::WayOfPlaying;

fn begin(way: WayOfPlaying) -> Campaign {
    let rules = Arc::new(way.with_its_rules(Rulebook::default()));
    let header = Header::new("Trial".to_owned(), "1 May 1100".parse().unwrap(), rules);
    way.begin(way.usual_start(), header).unwrap()
}

#[test]
fn recruits_are_bought_from_the_campaign_screen() {
    let mut window = Window::with(&begin(WayOfPlaying::Solo));
    window
        .go_to(Screen::Campaign)
        .click("Recruit…")
        .expect("Recruit for The Norman host")
        .type_in("2")
        .expect("That leaves 2.")
        .click("Buy");
    assert_eq!(window.state().purse_of(SideId(2)), 2.into());
}

#[test]
fn a_ladder_draws_a_rival_for_a_lone_warband_and_a_week_passes_between_rounds() {
    let mut campaign = begin(WayOfPlaying::Ladder);
    let list = read_typed(
        "Rules: plain points\n1 Hild [character] @ 60\n9 Spearmen @ 90",
        &[],
    )
    .remove(0)
    .list;
    campaign
        .perform_as_umpire(NewArmy::new(list, "Otters"))
        .unwrap();

    let mut window = Window::with(&campaign);
    window.go_to(Screen::Campaign);
    for _ in 0..2 {
        window
            .click("Next round…")
            .click("Draw it")
            .expect("Otters v ");
    }
    assert_eq!(window.state().current_sides().count(), 3);
    assert_eq!(window.state().date.to_string(), "8 May 1100");
    assert_eq!(window.state().purse_of(SideId(1)), 20.into());
}

#[test]
fn a_game_that_a_solo_player_sets_up_offers_none_of_the_enemys_troops() {
    let campaign = begin(WayOfPlaying::Solo);
    let narrowed = campaign.state().with_only_those_met_by(SideId(1));
    let armies = crate::play::dbm::muster::campaign_armies(&narrowed);
    assert_eq!(armies.len(), 1);

    let mut window = Window::with(&campaign);
    let as_the_english = crate::ui::app::workspace::Message::SeeAs(Some(SideId(1).into()));
    window
        .send(crate::ui::app::Message::Workspace(as_the_english))
        .go_to(Screen::Battles)
        .click("Play a game")
        .click("Choose the units…")
        .expect("Who is on the table?")
        .type_in("Milites")
        .expect("Nothing matches");
}
