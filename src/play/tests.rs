//! Tests that games are set up from a campaign, can be undone and resumed, and give results that
//! the campaign can record.
//!
//! Those that need a campaign start from [`sudan`].

use super::*;
use crate::campaign::fact::{Additions, Fact};
use crate::campaign::roster::{Character, CharacterProfile, Fate, Side, Unit, UnitProfile};
use crate::campaign::tests::empty;
use crate::campaign::{Campaign, Node, Tree};
use crate::dice::Roller;
use crate::rules::bridge::{self, Bridge};
use crate::rules::colonial::{Kind, Scenario, Skirmish, Weapon};
use crate::rules::duel::{self, Duel};
use crate::rules::experience::Strength;
use crate::rules::personal::{self as rules, Combat};
use crate::rules::{Need, play_out};

/// A campaign with two British units, one of which has an officer, and two units of Dervishes.
pub fn sudan() -> Campaign {
    let mut campaign = empty();
    let mut ids = campaign.journal().ids();
    let recruit = campaign.state().rules.new_unit_condition();
    let sides = ["Desert Column", "Mahdists"].map(|name| Side::new(ids.side(), name));
    let units = [
        (0, "Sussex", 200),
        (0, "Naval Gatling", 30),
        (1, "Beja", 300),
        (1, "Baggara horse", 100),
    ]
    .map(|(side, name, men)| {
        let profile = UnitProfile {
            name: name.to_owned(),
            ..UnitProfile::default()
        }
        .with_guesses(&campaign.state().rules.operations, &sides[side].name);
        Unit::new(
            ids.unit(),
            Node::Side(sides[side].id),
            profile,
            Strength(men),
            recruit,
        )
    });

    let profile = CharacterProfile {
        name: "Fanshawe".to_owned(),
        rank: "Captain".to_owned(),
        characteristics: ["Good shot", "Agile", "Bookish"].map(String::from).into(),
        ..CharacterProfile::default()
    }
    .with_guesses();
    let characters = vec![Character::new(
        ids.character(),
        Node::Unit(units[0].id),
        profile,
        recruit,
    )];
    campaign
        .record(
            Additions {
                sides: sides.into(),
                units: units.into(),
                characters,
                ..Additions::default()
            }
            .into(),
        )
        .unwrap();
    campaign
}

/// A skirmish scenario with every unit of the campaign in it.
fn mustered(campaign: &Campaign) -> Scenario {
    let mut scenario = Scenario::default();
    colonial::muster::add_units(
        &mut scenario,
        campaign.state(),
        Tree::of(campaign.state()).sides(),
    )
    .unwrap();
    scenario
}

#[test]
fn a_table_that_cannot_hold_every_unit_is_still_to_scale() {
    let size = crate::campaign::sample::Size { units: 80, days: 0 };
    let campaign = crate::campaign::sample::simulated(
        size,
        1,
        "1 May 1884".parse().unwrap(),
        Default::default(),
    )
    .unwrap();
    let state = campaign.state();
    let mut scenario = Scenario::default();

    // A table holds at most 60 units, so 20 of the 80 are left out.
    assert!(colonial::muster::add_units(&mut scenario, state, Tree::of(state).sides()).is_err());
    assert_eq!(scenario.troops.len(), 60);
    assert!(scenario.troops.iter().any(|troop| troop.figures > 20));
}

#[test]
fn units_become_figures_at_one_scale_with_their_officers() {
    let scenario = mustered(&sudan());
    let troops: Vec<_> = scenario
        .troops
        .iter()
        .map(|troop| (troop.team, troop.kind, troop.weapon.unwrap(), troop.figures))
        .collect();

    // One figure stands for ten men.
    assert_eq!(
        troops,
        [
            (Team::First, Kind::British, Weapon::Rifle, 20),
            (Team::First, Kind::British, Weapon::Gatling, 3),
            (Team::Second, Kind::Dervish, Weapon::Spear, 30),
            (Team::Second, Kind::Cavalry, Weapon::Spear, 10)
        ]
    );

    // “Good shot” becomes a bonus to his aim, and “Bookish” means nothing in a skirmish.
    let officer = &scenario.troops[0].officers[0];
    assert_eq!(officer.aim, 1);
    assert_eq!(&officer.characteristics[..], &["Agile".to_owned()][..]);
    assert_eq!(&scenario.sides[1][..], "Mahdists");
}

#[test]
fn every_game_can_be_recorded_and_misses_nobody() {
    for seed in 0..40 {
        let mut campaign = sudan();
        let scenario = Scenario {
            morale: seed % 2 == 0,
            ..mustered(&campaign)
        };
        let mut session =
            GameSession::<Skirmish>::new(scenario, seed, Controls::default()).unwrap();
        session.play_out().unwrap();

        let battle = session.game().game_result(session.events()).to_battle(
            campaign.state(),
            "Wells".to_owned(),
            Vec::new(),
        );
        assert_eq!(battle.units.len(), 4);
        assert_eq!(battle.characters.len(), 1);
        assert_eq!(battle.sides.len(), 2);

        campaign.record(Fact::Battle(Box::new(battle))).unwrap();

        // One figure stands for ten men.
        for (unit, figures) in campaign.state().units.iter().zip(&session.game().units) {
            assert_eq!(unit.strength.0, u32::from(figures.figures) * 10);
            assert_eq!(unit.condition.marker, figures.morale.marker);
        }
    }
}

#[test]
fn a_duel_and_a_relay_reach_the_record_of_a_character_and_the_strength_of_a_unit() {
    let campaign = sudan();
    let state = campaign.state();
    let called = |name| roster_link::find_by_name(Some(campaign.state()), name);
    let mut setup = duel::Setup::default();
    setup.champions[0].who = called("fanshawe");
    setup.champions[1].who = called("Beja");
    let mut fight = GameSession::<Duel>::new(setup, 1, Controls::default()).unwrap();
    for throw in ["4", "4", "2", "2"] {
        fight.enter_throw(throw).unwrap();
    }

    let battle =
        fight
            .game()
            .game_result(fight.events())
            .to_battle(state, String::new(), Vec::new());
    assert_eq!(battle.characters[0].wounds, 1);
    assert_eq!(battle.characters[0].fate, Some(Fate::Killed));
    assert_eq!(battle.units[0].lost.dead, Strength(1));

    // Two men of the Sussex run at the lowest EDNA (the number to throw against), and each falls to
    // a 9.
    let runners = vec![bridge::Runner::new(called("Sussex"), crate::rules::edna::Edna::MIN); 2];
    let mut relay = GameSession::<Bridge>::new(
        bridge::Setup {
            runners,
            ..bridge::Setup::default()
        },
        1,
        Controls::default(),
    )
    .unwrap();
    relay.enter_throw("9 9").unwrap();
    assert_eq!(
        relay
            .game()
            .game_result(relay.events())
            .to_battle(state, String::new(), Vec::new())
            .total_lost(),
        Strength(2).into()
    );
}

/// Plays a game step by step. At each pause it checks that there is a prompt, and from time to time
/// that undoing and resuming give the same position.
fn exercise<G: Playable<Outcome: Debug> + Debug>(setup: G::Setup) {
    for seed in 0..3 {
        // Seed 1 gives the second side to the computer, and seed 2 has no dice typed.
        let controls = Controls {
            computer: [false, seed == 1],
            typing: if seed == 2 {
                DiceMode::None
            } else {
                DiceMode::Players
            },
        };
        let mut session = GameSession::<G>::new(setup.clone(), seed, controls).unwrap();
        while session.outcome().is_none() {
            let before = session.game().clone();
            assert!(before.is_sound());
            let prompt = session.game().prompt();
            assert!(!prompt.heading.is_empty());
            if matches!(before.need(), Need::Throw(_)) {
                let sum: f64 = prompt.odds.outcomes.iter().map(|(_, chance)| chance).sum();
                assert!((sum - 1.0).abs() < 1e-9, "{prompt:?}");
            }
            session.answer_automatically().unwrap();
            if session.record().steps.len() % 16 == 1 {
                let after = session.game().clone();
                session.step_back();
                assert_eq!(session.game(), &before);
                session.answer_automatically().unwrap();
                let stored = serde_json::to_string(session.record()).unwrap();
                session = GameSession::resume(serde_json::from_str(&stored).unwrap()).unwrap();
                assert_eq!(session.game(), &after);
            }
        }
        assert_eq!(session.log().count(), session.events().len());

        // The same game is played again, with no session around it.
        let mut alone = G::start(setup.clone()).unwrap();
        play_out(
            &mut alone,
            &mut Roller::seeded(seed),
            &ComputerPlayer,
            &mut drop,
        )
        .unwrap();
        assert_eq!(session.game(), &alone, "the same seed gives the same game");
    }
}

#[test]
fn every_game_steps_back_resumes_and_follows_its_seed() {
    exercise::<Skirmish>(Scenario {
        morale: true,
        ..Scenario::sudan()
    });
    exercise::<Combat>(rules::Setup {
        spears: true,
        ..rules::Setup::default()
    });
    exercise::<Duel>(duel::Setup::default());
    exercise::<Bridge>(bridge::Setup::default());
}

#[test]
fn a_refused_throw_changes_nothing_even_among_good_ones() {
    let mut session =
        GameSession::<Bridge>::new(bridge::Setup::default(), 1, Controls::default()).unwrap();

    // The three throws are one step. A ten-sided die's 0 is read as 10.
    session.enter_throw("5 0 3").unwrap();
    let before = session.game().clone();

    assert_eq!(
        session.enter_throw("4 11").unwrap_err().to_string(),
        "no die of 1D10 shows 11"
    );
    assert_eq!(session.game(), &before);
    assert_eq!(session.record().steps.len(), 1);
    assert_eq!(
        session.log().nth(1).unwrap().text,
        "The runner threw 10: runs 6″, wounded; EDNA 8 → 6; 14″ gone."
    );
}

#[test]
fn a_scenario_from_another_campaign_keeps_only_the_links_whose_names_agree() {
    let campaign = sudan();
    let mut scenario = mustered(&campaign);

    // No unit is named Berkshires, so that link is dropped. The second is linked anew to the
    // Sussex.
    scenario.troops[0].who.name = "Berkshires".to_owned();
    scenario.troops[1].who.name = "Sussex".to_owned();
    Skirmish::link_to_campaign(&mut scenario, Some(campaign.state()));

    assert_eq!(scenario.troops[0].who.link, None);
    assert_eq!(&scenario.troops[1].who, &mustered(&campaign).troops[0].who);
}
