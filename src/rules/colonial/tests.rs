//! Tests of the colonial rules: volleys and melees against separately calculated odds, small
//! skirmishes with chosen cards and dice, and whole games played by the computer.
//!
//! The small skirmishes start from `example`, in which unit 0 is British and unit 1 is Dervish. A
//! `Spot` is in tenths of an inch.

use super::*;
use crate::dice::{Distribution, Roller, Total};
use crate::rules::personal::{self, Fighter};
use crate::rules::testing::{after_throws, assert_agrees, assert_close};
use crate::rules::{
    Game, Inches, Need, NoChoices, Player, Refused, Team, exact_odds, play_out, simulate,
};

/// The mean casualties of a volley, and the chance that there are none.
fn fire(weapon: Weapon, figures: u8, range: u16, cover: Cover) -> (f64, f64) {
    let odds: Distribution<u8> = exact_odds(
        Volley::new(weapon, figures, Inches(range), cover),
        &NoChoices,
    )
    .unwrap();
    (
        odds.iter()
            .map(|(&lost, chance)| f64::from(lost) * chance)
            .sum(),
        odds.chance(&0),
    )
}

#[test]
fn fire_gives_the_reference_figures() {
    for (weapon, figures, range, mean, none) in [
        (Weapon::Rifle, 6, 12, 2.14, 0.56),
        (Weapon::Gatling, 1, 10, 4.2, 0.37),
        (Weapon::Gatling, 1, 4, 8.0, 0.07),
        (Weapon::Breechloader, 1, 24, 2.8035, 0.5995),
    ] {
        let found = fire(weapon, figures, range, Cover::None);
        assert_close(found.0, mean);
        assert_close(found.1, none);
    }

    assert_close(fire(Weapon::Rifle, 6, 12, Cover::Soft).0, 1.426667);
    assert_close(fire(Weapon::Rifle, 6, 12, Cover::Loopholed).0, 2.14 / 6.0);
    assert_close(fire(Weapon::Spear, 9, 4, Cover::None).0, 0.5);
    assert_agrees(
        &Volley::new(Weapon::Breechloader, 1, Inches(20), Cover::Hard),
        &NoChoices,
    );
}

#[test]
fn melee_gives_the_reference_figure() {
    let melee = Melee::new((12, Kind::Dervish), (6, Kind::British));

    // The outcome is the losses of each side: no Dervishes, and all six British.
    assert_close(
        exact_odds(melee, &NoChoices).unwrap().chance(&[0, 6]),
        0.421044,
    );
    assert_agrees(&melee, &NoChoices);
}

#[test]
fn figures_pair_off_as_evenly_as_they_can() {
    let (_, pairings) = after_throws(
        Melee::new((3, Kind::British), (8, Kind::Zulu)),
        // The throws are in pairs, with the British first in each.
        &[4, 4, 5, 3, 2, 9],
    );
    assert_eq!(
        pairings
            .iter()
            .map(|pairing| pairing.dice[1].count())
            .collect::<Vec<_>>(),
        [3, 3, 2]
    );
    assert_eq!(
        pairings.iter().map(Pairing::losses).collect::<Vec<_>>(),
        [[0, 0], [0, 1], [1, 0]]
    );
}

#[test]
fn the_decks_are_the_articles() {
    assert_eq!(
        Deck::standard().iter().map(Deck::size).collect::<Vec<_>>(),
        [15, 14]
    );
}

/// A unit with no officers. The first team is British, and the second is Dervish.
fn troop(team: Team, weapon: Weapon, figures: u8, at: Spot) -> UnitSetup {
    let kind = [Kind::British, Kind::Dervish][team];
    UnitSetup {
        who: "Troop".into(),
        team,
        kind,
        weapon: Some(weapon),
        figures,
        at,
        condition: None,
        officers: Vec::new(),
    }
}

/// The article's example: twelve Dervishes eight inches from six British.
fn example() -> Scenario {
    let troops = vec![
        troop(Team::First, Weapon::Rifle, 6, Spot(300, 300)),
        troop(Team::Second, Weapon::Spear, 12, Spot(300, 190)),
    ];
    Scenario {
        troops,
        ..Scenario::default()
    }
}

/// A skirmish that a test plays step by step, with the events so far.
struct Table {
    game: Skirmish,
    events: Vec<Event>,
}

impl Table {
    fn new(scenario: Scenario) -> Self {
        Self {
            game: Skirmish::new(scenario).unwrap(),
            events: Vec::new(),
        }
    }

    /// Turns the card of this name.
    #[track_caller]
    fn turn(&mut self, name: &str) -> &mut Self {
        let card = self
            .game
            .scenario()
            .deck
            .cards
            .iter()
            .position(|card| card.name == name)
            .unwrap();
        assert_eq!(self.game.phase, Phase::TurningCard);

        // A card is drawn by a throw that counts through the pile, so this throws the card's place.
        self.throw(&[self.game.pile[..card]
            .iter()
            .map(|&left| u16::from(left))
            .sum::<u16>()
            + 1])
    }

    #[track_caller]
    fn throw(&mut self, totals: &[u16]) -> &mut Self {
        for &total in totals {
            self.game
                .throw(Total(total), &mut |event| self.events.push(event))
                .unwrap();
        }
        self
    }

    #[track_caller]
    fn choose(&mut self, choice: Choice) -> &mut Self {
        self.game
            .choose(choice, &mut |event| self.events.push(event))
            .unwrap();
        self
    }

    /// Has the Dervishes of `example` throw 8 and charge the British.
    fn charge(&mut self) -> &mut Self {
        self.turn("Dervish Movement")
            .choose(Choice::Advance(1))
            .throw(&[8])
            .choose(CHARGE)
    }
}

/// The order to charge the British unit of `example`.
const CHARGE: Choice = Choice::Charge {
    target: 0,
    measured: None,
};
/// The order for the British unit of `example` to fire on the Dervishes.
const FIRE: Choice = Choice::Fire {
    unit: 0,
    target: 1,
    measured: None,
};

#[test]
fn the_articles_charge_draws_fire_at_twelve_inches_and_pairs_two_to_one() {
    let mut table = Table::new(example());

    // The defenders throw 11 against a range of 12, and hit nobody.
    table.charge().throw(&[11]);
    let shot = Shot {
        range: Inches(12),
        cover: Cover::None,
    };
    assert!(table.events.contains(&Event::Aimed {
        modifiers: Default::default(),
        unit: 0,
        target: 1,
        shot,
        defensive: true
    }));
    assert_eq!(table.game.need(), Need::Throw("2D6".parse().unwrap()));

    // The Dervishes win each of the six pairings, by 7 to 3.
    table.throw(&[7, 3].repeat(6));
    assert_eq!(table.game.need(), Need::Ended(Outcome::Won(Team::Second)));
}

#[test]
fn a_move_cannot_outrun_its_throw_and_a_wall_takes_two_inches_of_it() {
    let mut scenario = example();
    scenario.ground.features.push(Feature {
        terrain: Terrain::Wall,
        from: Spot(0, 230),
        to: Spot(600, 230),
    });
    let mut table = Table::new(scenario);
    table
        .turn("Dervish Movement")
        .choose(Choice::Advance(1))
        .throw(&[8]);

    let before = table.game.clone();
    for choice in [
        CHARGE,
        Choice::MoveTo(Spot(300, 255)),
        Choice::MoveTo(Spot(300, 100)),
    ] {
        assert!(
            matches!(
                table.game.choose(choice, &mut drop),
                Err(Refused::Illegal(_))
            ),
            "{choice:?}"
        );
    }
    assert_eq!(table.game, before);

    // Six inches and the wall use up the whole throw of 8.
    table.choose(Choice::MoveTo(Spot(300, 250)));
}

#[test]
fn a_jammed_gatling_clears_on_fifteen_and_does_not_fire_on_that_card() {
    let mut scenario = example();
    scenario.troops[0].weapon = Some(Weapon::Gatling);
    let mut table = Table::new(scenario);

    // A throw of 4 jams the gun.
    table
        .turn("British Artillery Fire")
        .choose(FIRE)
        .throw(&[4])
        .turn("British Artillery Fire");
    assert_eq!(
        table.game.choose(FIRE, &mut drop),
        Err(Refused::Illegal("it is jammed"))
    );

    table
        .choose(Choice::Clear(0))
        .throw(&[14])
        .turn("Shuffle")
        .turn("British Artillery Fire");
    table.choose(Choice::Clear(0)).throw(&[15]);
    assert!(!table.game.units[0].jammed);
    assert_eq!(table.game.units[1].figures, 12);
    assert_eq!(&table.game.phase, &Phase::TurningCard);
}

#[test]
fn with_morale_on_a_unit_that_was_hit_tests_and_a_failure_pins_it() {
    let mut table = Table::new(Scenario {
        morale: true,
        ..example()
    });
    table
        .turn("British Infantry Fire")
        .choose(FIRE)
        .throw(&[18]);
    table
        .turn("Dervish Movement")
        .choose(Choice::Advance(1))
        .throw(&[9])
        .turn("Dervish Movement");

    assert_eq!(
        table.game.check_order(Choice::Advance(1)),
        Err(Refused::Illegal("it is pinned, and must recover first"))
    );

    table
        .choose(Choice::Recover(1))
        .throw(&[3])
        .turn("Dervish Movement")
        .choose(Choice::Advance(1));
    assert_eq!(table.game.phase, Phase::ThrowingForMove(1));
}

#[test]
fn an_officer_fights_when_his_unit_is_charged_and_his_kills_count_in_the_melee() {
    let mut scenario = example();
    scenario.troops[0].officers.push(Fighter::default());
    let mut table = Table::new(scenario);
    let shoot = Choice::Personal(personal::Choice::Shoot);

    // Two enemies set on the officer, and he shoots both, so 10 of the 12 are left for the melee.
    table
        .charge()
        .throw(&[2, 2])
        .choose(shoot)
        .throw(&[6])
        .choose(shoot)
        .throw(&[4]);

    assert_eq!(
        table.events.last(),
        Some(&Event::Engaged {
            modifiers: Default::default(),
            units: [1, 0],
            figures: [10, 6]
        })
    );
}

#[test]
fn a_unit_shares_its_figures_between_two_attackers_and_fires_on_only_the_first() {
    let mut scenario = example();
    scenario
        .troops
        .push(troop(Team::Second, Weapon::Spear, 12, Spot(380, 300)));
    let mut table = Table::new(scenario);
    table
        .charge()
        .choose(Choice::Advance(2))
        .throw(&[8])
        .choose(CHARGE)
        .throw(&[2])
        .throw(&[4, 4].repeat(3));

    let engaged = table.events.iter().filter_map(|event| {
        if let Event::Engaged { figures, .. } = event {
            Some(*figures)
        } else {
            None
        }
    });
    assert_eq!(engaged.collect::<Vec<_>>(), [[12, 3], [12, 3]]);
}

#[test]
fn beside_a_real_table_the_typed_range_and_cover_decide() {
    let mut table = Table::new(Scenario {
        play: PlayMode::Companion,
        ..example()
    });
    let measured = Some(Shot {
        range: Inches(15),
        cover: Cover::Hard,
    });
    table
        .turn("British Infantry Fire")
        .choose(Choice::Fire {
            unit: 0,
            target: 1,
            measured,
        })
        .throw(&[15, 3]);
    assert_eq!(table.game.units[1].figures, 10);
    assert_eq!(Some(table.game.shot(0, 1)), measured);
}

#[test]
fn the_card_limit_makes_a_draw_unless_a_side_has_only_to_hold_out() {
    for (holds_out, outcome) in [
        (None, Outcome::Drawn),
        (Some(Team::First), Outcome::Won(Team::First)),
    ] {
        let mut scenario = example();
        scenario.victory.card_limit = 1;
        scenario.victory.holds_out = holds_out;
        assert_eq!(
            Table::new(scenario).turn("Shuffle").game.need(),
            Need::Ended(outcome)
        );
    }
}

#[test]
fn the_computer_fires_on_the_enemy_in_the_open_and_makes_for_cover() {
    let mut scenario = example();
    scenario
        .troops
        .push(troop(Team::Second, Weapon::Spear, 12, Spot(190, 270)));
    let boulders = |from, to| Feature {
        terrain: Terrain::Boulders,
        from,
        to,
    };

    scenario.ground.features = vec![
        boulders(Spot(280, 170), Spot(320, 210)),
        boulders(Spot(320, 280), Spot(360, 320)),
    ];
    let mut table = Table::new(scenario);
    table.turn("British Infantry Fire");
    assert_eq!(
        Computer.choose(&table.game),
        Some(Choice::Fire {
            unit: 0,
            target: 2,
            measured: None
        })
    );

    table
        .choose(Choice::EndCard)
        .turn("British Movement")
        .choose(Choice::Advance(0))
        .throw(&[7]);
    table.choose(Computer.choose(&table.game).unwrap());
    assert_eq!(table.game.shot(1, 0).cover, Cover::Hard);
}

#[test]
fn in_whole_games_every_figure_is_accounted_for_and_no_units_overlap() {
    for seed in 0..120 {
        let scenario = if seed % 2 == 0 {
            Scenario::sudan()
        } else {
            Scenario::zulu()
        };
        let play = if seed % 5 == 0 {
            PlayMode::Companion
        } else {
            PlayMode::Drawn
        };

        let mut game = Skirmish::new(Scenario {
            morale: seed % 3 == 0,
            spears: true,
            play,
            ..scenario
        })
        .unwrap();
        let mut lost = [0, 0];
        let teams: Vec<Team> = game.units.iter().map(|unit| unit.team).collect();
        play_out(
            &mut game,
            &mut Roller::seeded(seed),
            &Computer,
            &mut |event| {
                if let Event::Lost {
                    unit,
                    lost: figures,
                    ..
                }
                | Event::Fled { unit, figures } = event
                {
                    lost[teams[unit]] += u32::from(figures);
                }
            },
        )
        .unwrap();

        assert_eq!(
            lost,
            Team::BOTH.map(|team| game.losses(team)),
            "seed {seed}"
        );

        let standing: Vec<Spot> = game
            .units
            .iter()
            .filter(|unit| unit.figures > 0)
            .map(|unit| unit.at)
            .collect();

        // Units may overlap by a fifth of an inch at most.
        assert!(
            standing
                .iter()
                .enumerate()
                .all(|(index, at)| standing[..index].iter().all(|other| other.gap(*at) > -0.2))
        );
    }
}

#[test]
fn either_side_can_win_the_ready_scenarios() {
    for scenario in [Scenario::sudan(), Scenario::zulu()] {
        // Each scenario is played 300 times from seed 1.
        let shares = simulate(&Skirmish::new(scenario).unwrap(), &Computer, 300, 1)
            .unwrap()
            .shares();
        assert!(
            Team::BOTH
                .iter()
                .all(|&team| shares.chance(&Outcome::Won(team)) > 0.35),
            "{shares:?}"
        );
    }
}

#[test]
fn every_fault_of_a_scenario_is_reported_at_once() {
    let mut scenario = example();
    scenario.troops[1].team = Team::First;
    scenario.troops[1].at = Spot(310, 300);
    scenario.deck.cards = Vec::new();
    assert_eq!(
        Skirmish::new(scenario).unwrap_err().to_string(),
        "it cannot be played: the deck has no card to move or fire on; there are no units on the \
         side of Dervishes; Troop stands on Troop"
    );
}

#[test]
fn a_gun_that_never_clears_stays_jammed_on_the_best_throw() {
    let mut scenario = example();
    scenario.troops[0].weapon = Some(Weapon::Gatling);
    std::sync::Arc::make_mut(&mut scenario.snapshot.rules)
        .colonial
        .weapon_rule_mut(Weapon::Gatling)
        .clears_from = None;
    let mut table = Table::new(scenario);
    table
        .turn("British Artillery Fire")
        .choose(FIRE)
        .throw(&[4])
        .turn("British Artillery Fire");
    assert!(table.choose(Choice::Clear(0)).throw(&[20]).game.units[0].jammed);
}
