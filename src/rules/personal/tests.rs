//! Tests of personal combat: shooting, rounds of fighting, rescues and medals.

use super::*;
use crate::rules::testing::{after_throws, assert_agrees, assert_close};
use crate::rules::{Game, Need, Refused, exact_odds};

/// A combat of one fighter against this many enemies. With `None`, their number is thrown for.
fn alone(fighter: Fighter, enemies: Option<u8>) -> Combat {
    Combat::new(Setup {
        fighters: vec![fighter],
        enemies,
        ..Setup::default()
    })
    .unwrap()
}

fn armed_with(firearm: Firearm) -> Fighter {
    Fighter {
        firearm,
        ..Fighter::default()
    }
}

/// Makes a choice, throws these totals for it, and returns the events of the throws.
fn play(combat: &mut Combat, choice: Choice, totals: &[u16]) -> Vec<Event> {
    combat.choose(choice, &mut drop).unwrap();
    let events;
    (*combat, events) = after_throws(combat.clone(), totals);
    events
}

/// Fights one round, in which the fighter throws `die` and his enemy `foe`, and returns its effect.
fn effect(combat: &mut Combat, choice: Choice, die: u16, foe: u16) -> Effect {
    match play(combat, choice, &[die, foe])[0] {
        Event::Fought { effect, .. } => effect,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_odds_are_the_reference_figures_and_play_agrees() {
    let victorious = |combat: &Combat| {
        exact_odds(combat.clone(), &Gallant)
            .unwrap()
            .chance(&Ending::Victorious)
    };
    assert_close(
        victorious(&alone(
            Fighter {
                bonus: 1,
                ..armed_with(Firearm::None)
            },
            Some(3),
        )),
        0.388062,
    );
    assert_close(
        victorious(&alone(
            Fighter {
                bonus: 2,
                aim: 1,
                ..armed_with(Firearm::Revolver)
            },
            None,
        )),
        0.957731,
    );
    assert_agrees(
        &Combat::new(Setup {
            spears: true,
            ..Setup::default()
        })
        .unwrap(),
        &Gallant,
    );
}

#[test]
fn each_margin_has_the_articles_result() {
    use Effect::*;

    // Each pair is the fighter's die and then his enemy's.
    let results = [
        (6, 1),
        (4, 1),
        (3, 1),
        (2, 1),
        (1, 1),
        (1, 2),
        (1, 3),
        (1, 4),
        (1, 5),
        (1, 6),
    ]
    .map(|(die, foe)| {
        effect(
            &mut alone(armed_with(Firearm::None), Some(2)),
            Choice::Fight,
            die,
            foe,
        )
    });

    assert_eq!(
        results,
        [
            EnemyKilled,
            EnemyKilled,
            EnemyWounded,
            EnemyFallsBack,
            Nothing,
            Disarmed,
            SlightWound,
            Wound,
            Killed,
            Killed
        ]
    );
}

#[test]
fn charging_lasts_a_round_and_so_does_being_unhorsed_but_the_horse_is_gone() {
    let characteristics = ["Agile", "Huge", "Good swordsman"].map(String::from).into();
    let mut combat = alone(
        Fighter {
            mounted: true,
            charging: true,
            characteristics,
            ..armed_with(Firearm::None)
        },
        Some(2),
    );

    assert_eq!(combat.modifiers(Choice::Fight).total(), 4);
    assert_eq!(effect(&mut combat, Choice::Fight, 1, 6), Effect::Unhorsed);
    assert_eq!(combat.modifiers(Choice::Fight).total(), 0);
    effect(&mut combat, Choice::Fight, 3, 3);
    assert_eq!(combat.modifiers(Choice::Fight).total(), 2);
}

#[test]
fn wounds_add_up_unless_only_the_worst_counts() {
    for (worst_wound_only, total) in [(false, -3), (true, -2)] {
        let table = PersonalRules {
            worst_wound_only,
            ..PersonalRules::default()
        };
        let mut combat = Combat::new(Setup {
            enemies: Some(2),
            ..Setup::with_rules(table)
        })
        .unwrap();
        effect(&mut combat, Choice::Fight, 1, 3);
        effect(&mut combat, Choice::Fight, 1, 3);
        assert_eq!(combat.modifiers(Choice::Fight).total(), total);
    }
}

#[test]
fn once_the_enemy_closes_he_fires_once_a_round() {
    let mut combat = alone(armed_with(Firearm::Revolver), Some(3));
    play(&mut combat, Choice::Shoot, &[1]);
    play(&mut combat, Choice::Shoot, &[4]);
    effect(&mut combat, Choice::Fight, 3, 3);
    play(&mut combat, Choice::Shoot, &[1]);
    assert!(matches!(
        combat.choose(Choice::Shoot, &mut drop),
        Err(Refused::Illegal(_))
    ));

    // Only the 4 hit, and three of the revolver's six shots are left.
    assert_eq!(combat.enemies, 2);
    assert_eq!(combat.standing[0].shots, 3);
}

#[test]
fn a_shotgun_throws_four_dice_and_is_clubbed_or_dropped_for_the_sword() {
    let mut combat = alone(armed_with(Firearm::Shotgun), Some(4));
    play(&mut combat, Choice::Shoot, &[6, 1, 4, 3]);

    // The 6 and the 4 hit.
    assert_eq!(combat.enemies, 2);
    assert_eq!(
        [Choice::Club, Choice::Fight].map(|choice| combat.modifiers(choice).total()),
        [-1, -2]
    );

    effect(&mut combat, Choice::Fight, 5, 3);
    assert_eq!(combat.modifiers(Choice::Fight).total(), 0);
    assert_eq!(
        combat.choices().collect::<Vec<_>>(),
        [Choice::Fight, Choice::RunAway, Choice::Spear]
    );
}

#[test]
fn a_man_who_runs_cannot_score_and_earns_nothing() {
    let mut combat = alone(armed_with(Firearm::Revolver), Some(6));
    let mut deeds = Deeds::default();
    for _ in 0..5 {
        for event in play(&mut combat, Choice::Shoot, &[6]).iter() {
            deeds.record(0, event);
        }
    }

    let table = PersonalRules::default();
    assert_eq!(
        table.award(&deeds, false).unwrap().name,
        "Mentioned in despatches"
    );

    for event in play(&mut combat, Choice::RunAway, &[6, 1]).iter() {
        deeds.record(0, event);
    }
    assert_eq!(combat.need(), Need::Ended(Ending::RanAway));
    assert_eq!(combat.enemies, 1);
    assert_eq!(table.award(&deeds, true), None);
}

#[test]
fn a_rescue_takes_one_kill_or_two_wounded() {
    for shots in [&[6][..], &[4, 5]] {
        let mut combat = alone(armed_with(Firearm::Revolver), Some(6));
        play(&mut combat, Choice::Rescue(None), &[]);
        for &shot in shots {
            play(&mut combat, Choice::Shoot, &[shot]);
        }

        // Half of 5, rounded up, is three helpers.
        let mut events = Vec::new();
        combat
            .throw(Total(5), &mut |event| events.push(event))
            .unwrap();
        assert!(events.contains(&Event::Saved {
            fighter: 0,
            ward: None,
            helpers: 3
        }));
        assert_eq!(combat.need(), Need::Ended(Ending::Victorious));
    }
}

#[test]
fn a_rescuer_takes_over_and_if_he_dies_the_character_is_on_his_own_again() {
    let mut combat = Combat::new(Setup {
        enemies: Some(3),
        ..Setup::default()
    })
    .unwrap();
    play(&mut combat, Choice::BeRescued(1), &[]);
    let mut saved = combat.clone();
    effect(&mut saved, Choice::Fight, 6, 1);
    saved.throw(Total(1), &mut drop).unwrap();
    assert_eq!(saved.need(), Need::Ended(Ending::Rescued));

    effect(&mut combat, Choice::Fight, 1, 6);
    assert_eq!(combat.fighter, 0);
    assert_eq!(combat.need(), Need::Choice);
    assert!(combat.choose(Choice::BeRescued(1), &mut drop).is_err());
}

#[test]
fn a_spear_hits_on_a_six_for_a_slight_wound() {
    let mut combat = alone(armed_with(Firearm::None), Some(1));
    play(&mut combat, Choice::Spear, &[5]);
    play(&mut combat, Choice::Spear, &[6]);
    assert_eq!(combat.standing[0].hurt, 1);
}

#[test]
fn a_correspondent_turns_a_mention_into_a_medal() {
    let table = PersonalRules::default();
    let deeds = Deeds {
        cut_down: 1,
        rescues: 1,
        ..Deeds::default()
    };
    let awards = [false, true].map(|watched| table.award(&deeds, watched).unwrap().name.as_str());
    assert_eq!(
        awards,
        ["Mentioned in despatches", "Distinguished Service Order"]
    );
    assert_eq!(table.merit(&Deeds::default(), true), 0);
}
