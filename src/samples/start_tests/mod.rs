//! Tests of the ways of playing, from a new campaign onward. This file holds what they share.

mod careers;
mod league;
mod purse;
mod solo;

use std::sync::Arc;

use crate::army::{Catalogue, TroopOption};
use crate::campaign::command::{AmendmentKind, MapCommand, Span};
use crate::campaign::fact::{Battle, CharacterPart, Engagement, Fact, Payment, SideResult};
use crate::campaign::muster::NewArmy;
use crate::campaign::purse::Goods;
use crate::campaign::roster::{Character, Fate, OwedThrow};
use crate::campaign::theatre::{Position, Session};
use crate::campaign::{
    Campaign, Command, EntryId, Header, Node, Refusal, SessionId, SideId, State,
};
use crate::dice::{Roller, Total};
use crate::import::army::read_typed;
use crate::report::career_cards;
use crate::report::pdf::Paper;
use crate::rules::career::Feats;
use crate::rules::dbm::Halves;
use crate::rules::experience::{BattleResult, Strength};
use crate::rules::rulebook::{RuleChange, Rulebook};
use crate::samples::rival::rival_of;
use crate::samples::start::WayOfPlaying;

const FIRST: SideId = SideId(1);
const SECOND: SideId = SideId(2);
const WARBAND: &str = "Army: The Otters\nRules: plain points\n\
    1 Hild [character] @ 60\n1 Wulf [character] @ 40\n4 Spearmen @ 60\n4 Bowmen @ 80";

pub fn begin(way: WayOfPlaying) -> Campaign {
    let rules = Arc::new(way.with_its_rules(Rulebook::default()));
    way.begin(
        way.usual_start(),
        Header::new("Trial".to_owned(), "1 May 1100".parse().unwrap(), rules),
    )
    .unwrap()
}

fn character<'a>(state: &'a State, name: &str) -> &'a Character {
    state
        .characters
        .iter()
        .find(|character| character.is_called(name))
        .unwrap()
}

fn with_warbands(way: WayOfPlaying, names: &[&str]) -> Campaign {
    let mut campaign = begin(way);
    for &name in names {
        let list = read_typed(WARBAND, &[]).remove(0).list;
        campaign
            .perform_as_umpire(NewArmy::new(list, name))
            .unwrap();
    }
    campaign
}

/// A battle that `sides[0]` wins, and in which the loser's units each lose half their strength.
fn battle(state: &State, sides: [SideId; 2]) -> Battle {
    let results = sides
        .into_iter()
        .zip([BattleResult::Victory, BattleResult::Defeat]);
    let sides: Vec<SideResult> = results
        .map(|(side, result)| SideResult {
            side,
            result,
            attacking: false,
        })
        .collect();
    let result_of = |node| {
        sides
            .iter()
            .find(|side| Some(side.side) == state.side_of(node))
            .map(|side| side.result)
    };

    let units = state.current_units().filter_map(|unit| {
        let result = result_of(unit.parent)?;
        let lost = if result == BattleResult::Defeat {
            unit.strength.0 / 2
        } else {
            0
        };
        Some(Engagement::proposed(state, unit.id, result, Strength(lost)))
    });
    let characters = state
        .characters
        .iter()
        .filter(|character| character.is_serving() && result_of(character.parent).is_some());
    Battle {
        units: units.collect(),
        characters: characters
            .map(|character| CharacterPart::unhurt(state, character.id))
            .collect(),
        sides: sides.clone(),
        ..Battle::named(state, "The ford".to_owned())
    }
}

fn pay(campaign: &mut Campaign, side: SideId, points: i16) {
    let payment = Payment {
        side,
        points: points.into(),
        purpose: "a grant".to_owned(),
        session: None,
    };
    campaign.perform_as_umpire(Command::Pay(payment)).unwrap();
}

#[test]
fn a_roster_only_meets_none_of_the_rules_for_between_battles() {
    let mut campaign = with_warbands(WayOfPlaying::Roster, &["Otters", "Crows"]);
    campaign
        .perform_as_umpire(battle(campaign.state(), [FIRST, SECOND]))
        .unwrap();

    assert_eq!(*campaign.state().rules, Rulebook::default());
    assert!(campaign.state().throws_owed.is_empty());
    assert!(
        character(campaign.state(), "Hild")
            .profile
            .career
            .is_blank()
    );
}
