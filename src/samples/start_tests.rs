//! Tests of the ways of playing, from a new campaign onward: solo in 1066, and a warband's ladder.

use std::sync::Arc;

use super::rival::rival_of;
use super::start::WayOfPlaying;
use crate::army::{Catalogue, TroopOption};
use crate::campaign::command::{Advance, AmendmentKind, MapCommand, OnContact, Span};
use crate::campaign::fact::{Battle, CharacterPart, Engagement, Fact, Payment, SideResult};
use crate::campaign::muster::NewArmy;
use crate::campaign::purse::Goods;
use crate::campaign::roster::{Character, Fate, OwedThrow};
use crate::campaign::theatre::{Position, Session};
use crate::campaign::{
    Actor, Campaign, Command, EntryId, Header, Node, Refusal, SessionId, SideId, State,
};
use crate::dice::{Roller, Total};
use crate::import::army::read_typed;
use crate::progress::Progress;
use crate::report::career_cards;
use crate::report::pdf::Paper;
use crate::rules::career::Feats;
use crate::rules::dbm::Halves;
use crate::rules::experience::{BattleResult, Strength};
use crate::rules::rulebook::{RuleChange, Rulebook};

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

fn throw(campaign: &mut Campaign, name: &str, table: &str, threw: u16) -> Result<(), Refusal> {
    let who = Node::Character(character(campaign.state(), name).id);
    let owed = OwedThrow {
        who,
        table: table.to_owned(),
    };
    campaign.perform_as_umpire(Command::Throw(vec![(owed, Total(threw))]))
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

fn draw_a_round(campaign: &mut Campaign) {
    let today = campaign.state().date;
    let session = Session {
        id: SessionId(0),
        name: "Round".to_owned(),
        night: today,
        span: [today, today.plus(7)],
        players: Vec::new(),
        battles: Vec::new(),
        notes: String::new(),
        is_played: false,
    };
    campaign
        .perform_as_umpire(Command::DrawRound {
            session,
            only: None,
        })
        .unwrap();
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

#[test]
fn a_warband_gains_an_advance_a_lasting_injury_and_a_death() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    let mut fight = battle(campaign.state(), [FIRST, SECOND]);
    for part in &mut fight.characters[..2] {
        part.wounds = 1;
        part.feats = Feats {
            kills: 2,
            objectives: 0,
        };
    }
    campaign.perform_as_umpire(fight).unwrap();

    throw(&mut campaign, "Hild", "Injuries", 5).unwrap();
    throw(&mut campaign, "Hild", "Advances", 6).unwrap();
    assert_eq!(
        throw(&mut campaign, "Hild", "Advances", 6),
        Err(Refusal::NoLongerThere("throw"))
    );
    throw(&mut campaign, "Wulf", "Injuries", 2).unwrap();
    assert_eq!(character(campaign.state(), "Wulf").fate, Fate::Killed);

    campaign
        .perform_as_umpire(Command::advance(Span::Days(13)))
        .unwrap();
    assert_eq!(character(campaign.state(), "Hild").fate, Fate::InHospital);
    assert!(campaign.state().throws_owed.is_empty());
    campaign
        .perform_as_umpire(Command::advance(Span::Days(1)))
        .unwrap();

    let hild = character(campaign.state(), "Hild");
    assert_eq!(hild.fate, Fate::Serving);
    assert_eq!(hild.profile.wounds, ["Wounded at The ford", "Lame"]);
    let who = Node::Character(hild.id).member().unwrap();
    assert!(
        campaign
            .state()
            .career_lines(who)
            .contains(&("Changes", "Fight +1, Move −1".to_owned()))
    );
    assert_eq!(
        character(campaign.seen_by(FIRST).state(), "Hild")
            .profile
            .career,
        hild.profile.career
    );
    assert!(
        career_cards::pdf(&campaign, &[who], Paper::default())
            .unwrap()
            .starts_with(b"%PDF")
    );
}

#[test]
fn a_warband_whose_leader_dies_is_led_by_another_of_its_heroes() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &[]);
    let otters = NewArmy::new(read_typed(WARBAND, &[]).remove(0).list, "Otters");
    campaign
        .perform_as_umpire(NewArmy {
            force_at: Some(Position::Away),
            ..otters.clone()
        })
        .unwrap();
    campaign
        .perform_as_umpire(NewArmy::new(otters.list, "Crows"))
        .unwrap();
    let mut fight = battle(campaign.state(), [FIRST, SECOND]);
    fight.characters[0].wounds = 1;
    campaign.perform_as_umpire(fight).unwrap();

    throw(&mut campaign, "Hild", "Injuries", 2).unwrap();
    let state = campaign.state();
    assert_eq!(
        state.active_forces().next().unwrap().commander,
        Some(character(state, "Wulf").id)
    );
}

#[test]
fn a_general_who_is_routed_can_die_and_has_a_successor() {
    let mut campaign = begin(WayOfPlaying::Solo);
    campaign
        .perform_as_umpire(battle(campaign.state(), [SECOND, FIRST]))
        .unwrap();
    throw(&mut campaign, "Harold", "In a rout", 2).unwrap();
    throw(&mut campaign, "Leofwine", "In a rout", 7).unwrap();

    let state = campaign.state();
    let kings_men = state.active_forces().next().unwrap();
    assert_eq!(
        kings_men.commander,
        Some(character(state, "Successor to Harold").id)
    );
    let leofwine = &character(state, "Leofwine").profile;
    assert_eq!(leofwine.personality.to_string(), "Cautious");
    assert_eq!(leofwine.career.renown(), Some("Doubted"));
}

#[test]
fn recruits_cost_the_lists_price_and_keep_within_the_purse_and_the_catalogue() {
    let mut campaign = begin(WayOfPlaying::Solo);
    let state = campaign.state().clone();
    let army = state.armies_of(FIRST).next().unwrap();
    let housecarls: Vec<Goods> = army
        .list
        .lines()
        .filter(|line| line.name == "Housecarls")
        .map(|line| Goods::MoreOf(line.id))
        .collect();
    let buy = |campaign: &mut Campaign, counts: [u16; 2]| {
        let purchases = housecarls.iter().copied().zip(counts).collect();
        campaign
            .perform_as_umpire(Command::Buy {
                army: army.formation,
                purchases,
            })
            .is_ok()
    };

    // Housecarls cost 6, the purse starts with 20, and the catalogue has room for four more.
    assert!(!buy(&mut campaign, [4, 0]));
    pay(&mut campaign, FIRST, 100);
    assert!(!buy(&mut campaign, [3, 2]));
    assert!(buy(&mut campaign, [3, 1]));

    assert_eq!(campaign.state().purse_of(FIRST), 96.into());
    let list = campaign
        .state()
        .armies_of(FIRST)
        .next()
        .unwrap()
        .establishment(campaign.state());
    assert!(list.check().is_empty());
    assert_eq!(
        list.totals().points,
        army.list.totals().points.map(|points| points + 24.into())
    );
    assert_eq!(
        campaign.seen_by(SECOND).state().purse_of(FIRST),
        Halves::ZERO
    );
}

#[test]
fn the_computer_plays_1066_to_its_end_and_spends_his_purse() {
    let mut campaign = begin(WayOfPlaying::Solo);
    assert!(campaign.state().plays_solo(FIRST));
    let capture = campaign.state().theatre.goal.capture.unwrap();
    assert_eq!(
        (
            capture.side,
            campaign.state().theatre.place_name(capture.place)
        ),
        (SECOND, "London")
    );

    let advance = Advance {
        span: Span::Days(60),
        on_contact: OnContact::Resolve,
        seed: 1,
    };
    let decision = crate::commander::decide(
        &campaign,
        Actor::Umpire,
        Command::Advance(advance),
        &Progress::default(),
    );
    campaign
        .commit(decision.unwrap(), &Progress::default())
        .unwrap();

    assert!(campaign.state().theatre.verdict.is_some());
    let payments = campaign
        .entries_in_force()
        .flat_map(|entry| match &entry.fact {
            Fact::Payments(payments) => &payments[..],
            _ => &[],
        });
    let spenders: Vec<SideId> = payments
        .filter(|payment| payment.points < Halves::ZERO)
        .map(|payment| payment.side)
        .collect();
    assert!(spenders.contains(&SECOND) && !spenders.contains(&FIRST));
}

#[test]
fn on_a_ladder_the_bye_goes_round_and_a_session_pays_once() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows", "Foxes"]);
    let mut byes = Vec::new();
    for _ in 0..3 {
        draw_a_round(&mut campaign);
        let round = campaign.state().league.latest_round().unwrap().clone();
        byes.extend(round.byes);
        campaign
            .perform_as_umpire(battle(campaign.state(), round.fixtures[0]))
            .unwrap();
    }
    byes.sort();
    assert_eq!(byes, [1, 2, 3].map(SideId));
    assert!(campaign.state().league.unplayed.is_empty());
    let standings = campaign
        .state()
        .standings(campaign.state().rules.league.unwrap());
    assert_eq!((standings[0].0, standings[0].1.won), (FIRST, 2));

    let session = campaign.state().theatre.sessions_in_order()[0].clone();
    for (is_played, purse) in [(true, 20), (false, 0), (true, 20)] {
        campaign
            .perform_as_umpire(MapCommand::ChangeSession(Session {
                is_played,
                ..session.clone()
            }))
            .unwrap();
        assert_eq!(campaign.state().purse_of(FIRST), purse.into());
    }
}

#[test]
fn a_session_is_paid_back_in_full_though_its_pay_is_spent_or_the_rule_has_changed() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    draw_a_round(&mut campaign);
    let session = campaign.state().theatre.sessions_in_order()[0].clone();
    let mark = |is_played| {
        MapCommand::ChangeSession(Session {
            is_played,
            ..session.clone()
        })
    };
    let fine = Payment {
        side: FIRST,
        points: (-15).into(),
        purpose: String::new(),
        session: None,
    };
    let mut richer = campaign.state().rules.purse.unwrap();
    richer.for_a_session = 50;

    for command in [
        mark(true).into(),
        Command::Pay(fine),
        Command::ChangeRules(vec![RuleChange::Purse(Some(richer))]),
        mark(false).into(),
    ] {
        campaign.perform_as_umpire(command).unwrap();
    }
    let purses = [FIRST, SECOND].map(|side| campaign.state().purse_of(side));
    assert_eq!(purses, [(-15).into(), Halves::ZERO]);
}

#[test]
fn a_rival_is_never_stronger_and_is_within_the_price_of_one_line() {
    let warband = with_warbands(WayOfPlaying::Ladder, &["Otters"]);
    let army = begin(WayOfPlaying::Solo);
    for (campaign, points) in [(&warband, 200.0..=240.0), (&army, 380.0..=400.0)] {
        for seed in 0..10 {
            let rival = rival_of(campaign.state(), FIRST, &mut Roller::seeded(seed)).unwrap();
            let total = rival.list.totals().points.unwrap().as_f64();
            assert!(points.contains(&total), "{total}");
        }
    }
}

/// The Otters beat the Crows, and their own leader dies of a wound. It also gives the battle's
/// entry, and the battle as it would be without the wound.
fn with_a_death() -> (Campaign, EntryId, Battle) {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    let unhurt = battle(campaign.state(), [FIRST, SECOND]);
    let mut fought = unhurt.clone();
    fought.characters[0].wounds = 1;
    let wounded = Node::Character(fought.characters[0].character);
    campaign.perform_as_umpire(fought).unwrap();
    let entry = campaign.last_entry();

    let owed = campaign.state().throws_to_make();
    let throws = owed.map(|(owed, table)| {
        let is_fatal = owed.who == wounded && owed.table == "Injuries";
        let threw = if is_fatal {
            Total(2)
        } else {
            *table.rows[0].throws.start()
        };
        (owed.clone(), threw)
    });
    campaign
        .perform_as_umpire(Command::Throw(throws.collect()))
        .unwrap();
    (campaign, entry, unhurt)
}

#[test]
fn a_throw_goes_with_the_wound_or_the_battle_that_called_for_it() {
    let dead = |campaign: &Campaign| {
        campaign
            .state()
            .characters
            .iter()
            .filter(|character| character.fate.is_final())
            .count()
    };
    let (campaign, entry, unhurt) = with_a_death();
    assert_eq!(dead(&campaign), 1);

    let mut corrected = campaign.clone();
    corrected
        .perform_as_umpire(Command::from(unhurt).in_place_of(entry))
        .unwrap();
    assert_eq!(dead(&corrected), 0);
    assert_eq!(
        corrected.state().purse_of(FIRST),
        campaign.state().purse_of(FIRST)
    );

    let mut struck = campaign;
    struck
        .perform_as_umpire(Command::amend(entry, AmendmentKind::Strike))
        .unwrap();
    assert_eq!(
        (dead(&struck), struck.state().purse_of(FIRST)),
        (0, Halves::ZERO)
    );
}

#[test]
fn removing_a_played_session_takes_back_its_pay_and_its_fixtures() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["Otters", "Crows"]);
    draw_a_round(&mut campaign);
    let session = Session {
        is_played: true,
        ..campaign.state().theatre.sessions_in_order()[0].clone()
    };
    for (command, purse) in [
        (MapCommand::ChangeSession(session.clone()), 20),
        (MapCommand::PlanSession(session.clone()), 40),
        (MapCommand::RemoveSession(session.id), 20),
    ] {
        campaign.perform_as_umpire(command).unwrap();
        assert_eq!(campaign.state().purse_of(FIRST), purse.into());
    }
    assert_eq!(campaign.state().fixtures_to_play().count(), 0);
}

#[test]
fn on_a_ladder_of_six_nobody_meets_twice_running() {
    let mut campaign = with_warbands(WayOfPlaying::Ladder, &["A", "B", "C", "D", "E", "F"]);
    let mut last_time: Vec<[SideId; 2]> = Vec::new();
    for _ in 0..6 {
        draw_a_round(&mut campaign);
        let fixtures = campaign
            .state()
            .league
            .latest_round()
            .unwrap()
            .fixtures
            .clone();
        for &[one, other] in &fixtures {
            assert!(!last_time.contains(&[one, other]) && !last_time.contains(&[other, one]));
            campaign
                .perform_as_umpire(battle(campaign.state(), [one, other]))
                .unwrap();
        }
        last_time = fixtures;
    }
}

#[test]
fn units_that_are_priced_whole_are_bought_whole_and_count_toward_the_catalogue() {
    let mut list = read_typed(WARBAND, &[]).remove(0).list;
    let bowmen = list.lines().last().unwrap().clone();
    list.commands[0].lines.pop();
    let option = TroopOption {
        line: bowmen,
        least: 0,
        most: 12,
        years: None,
        groups: Vec::new(),
    };
    list.catalogue = Some(Catalogue {
        options: vec![option],
        ..Catalogue::default()
    });

    let mut campaign = begin(WayOfPlaying::Ladder);
    campaign
        .perform_as_umpire(NewArmy::new(list, "Otters"))
        .unwrap();
    pay(&mut campaign, FIRST, 1_000);
    let buy_bowmen = |campaign: &mut Campaign, count| {
        let army = campaign.state().armies_of(FIRST).next().unwrap();
        let offer = campaign.state().offers_for(army).pop()?;
        campaign
            .perform_as_umpire(Command::Buy {
                army: army.formation,
                purchases: vec![(offer.goods, count)],
            })
            .ok()
    };

    // A unit of 4 bowmen costs 80, and the catalogue allows 12 bowmen.
    let bought = [2, 1, 1].map(|count| buy_bowmen(&mut campaign, count).is_some());
    assert_eq!(bought, [true, true, false]);
    assert_eq!(campaign.state().purse_of(FIRST), 760.into());
    assert_eq!(campaign.state().current_units().count(), 1 + 3);
}
