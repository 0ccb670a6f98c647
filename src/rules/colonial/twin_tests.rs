//! Tests that experience tells in a skirmish between forces that are alike in all else.

use super::{
    Card, Computer, Cover, Deck, Kind, Melee, Order, Outcome, Scenario, Skirmish, Spot, UnitSetup,
    Volley, Weapon,
};
use crate::dice::{Roller, Total};
use crate::rules::experience::CombatDays;
use crate::rules::{CombatModifiers, Game, Inches, Need, Team, play_out};

const GREEN: CombatDays = CombatDays(0);
const SEASONED: CombatDays = CombatDays(14);

/// Three units of twelve on each side of an open table, with the same cards for both.
fn twins(kind: Kind, weapon: Weapon, days: [CombatDays; 2], attacker: Team) -> Scenario {
    let mut scenario = Scenario {
        morale: true,
        attacker,
        deck: Deck {
            name: "Even".to_owned(),
            cards: Vec::new(),
        },
        ..Scenario::default()
    };
    for team in Team::BOTH {
        for order in [Order::Move, Order::Fire] {
            scenario.deck.cards.push(Card {
                name: format!("{team:?} {order:?}"),
                team,
                order,
                count: 3,
            });
        }
        for _ in 0..3 {
            let at: Spot = scenario.free_spot(team);
            scenario.troops.push(UnitSetup {
                who: "Troop".into(),
                team,
                kind,
                weapon: Some(weapon),
                figures: 12,
                at,
                condition: Some(
                    scenario
                        .snapshot
                        .rules
                        .new_unit_condition()
                        .with_days(days[team]),
                ),
                officers: Vec::new(),
            });
        }
    }
    scenario
}

/// The share of decided games that the seasoned force wins. It takes each side and role in turn.
fn seasoned_wins(kind: Kind, weapon: Weapon, games: u32) -> f64 {
    let mut roller = Roller::seeded(1);
    let mut wins = [0_u32; 2];
    for seasoned in Team::BOTH {
        for attacker in Team::BOTH {
            let mut days = [GREEN; 2];
            days[seasoned] = SEASONED;
            let scenario = twins(kind, weapon, days, attacker);
            let start = Skirmish::new(scenario).unwrap();
            for _ in 0..games / 4 {
                let outcome = play_out(&mut start.clone(), &mut roller, &Computer, &mut drop);
                if let Outcome::Won(winner) = outcome.unwrap() {
                    wins[usize::from(winner != seasoned)] += 1;
                }
            }
        }
    }
    f64::from(wins[0]) / f64::from(wins[0] + wins[1])
}

#[test]
fn seasoned_troops_beat_their_green_twins_about_two_times_in_three() {
    for (kind, weapon) in [
        (Kind::British, Weapon::Rifle),
        (Kind::Dervish, Weapon::Spear),
    ] {
        let share = seasoned_wins(kind, weapon, 600);
        assert!((0.6..0.74).contains(&share), "{kind}: {share}");
    }
}

#[test]
fn better_troops_reach_further_and_win_a_tie_for_each_point() {
    let volley = |extra| {
        let mut volley =
            Volley::new(Weapon::Rifle, 6, Inches(12), Cover::None).reaching_further(extra);
        volley.throw(Total(11), &mut drop).unwrap();
        volley.need()
    };
    assert_eq!([volley(0), volley(1)], [Need::Ended(0), Need::Ended(6)]);

    let green = CombatModifiers {
        green: -2,
        ..CombatModifiers::default()
    };
    let mut melee =
        Melee::new((3, Kind::Zulu), (3, Kind::Zulu)).between([green, CombatModifiers::default()]);
    for _ in 0..6 {
        melee.throw(Total(4), &mut drop).unwrap();
    }
    assert_eq!(melee.need(), Need::Ended([2, 0]));
}
