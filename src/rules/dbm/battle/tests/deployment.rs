//! Tests of the default deployment for a DBM battle.

use super::whole_games::{overlapping, shipped_battle, shipped_setup};
use super::*;
use crate::dice::Roller;
use crate::import::army::read_typed;
use crate::rules::dbm::{Feature, Kind, Terrain};

/// The distance between a side's outermost fighting elements.
fn span(battle: &Battle, team: Team) -> f32 {
    let across = || {
        battle
            .side(team)
            .map(|element| battle.elements[element].pose.front.x)
    };
    across().fold(f32::MIN, f32::max) - across().fold(f32::MAX, f32::min)
}

/// Where the elements of a typed list are drawn up, against the Romans.
fn poses_of(text: &str) -> Vec<Pose> {
    let mut setup = shipped_setup([ROMANS, ROMANS]);
    setup.armies[Team::First] = read_typed(text, &[])[0].list.to_battle_army();
    let battle = Battle::new(setup).unwrap();
    battle.poses(&battle.side(Team::First).collect::<Vec<_>>())
}

#[test]
fn a_field_decides_where_a_group_stands_and_its_name_does_not() {
    let poses = |options: &str| {
        poses_of(&format!(
            "C-in-C Reg Cv(O)\n6 Reg Bd(O)\n4 Reg Sp(O) [{options}]"
        ))
    };
    assert_eq!(poses("group Reserve"), poses("group Guard"));
    assert_eq!(
        poses("group Reserve; in reserve"),
        poses("group Guard; in reserve")
    );

    let is_behind_the_blades = |poses: Vec<Pose>| poses[7].front.y > poses[1].front.y;
    assert!(is_behind_the_blades(poses("group Guard; in reserve")));
    assert!(!is_behind_the_blades(poses("group Reserve")));
}

#[test]
fn a_commands_wing_overrules_its_name() {
    let poses = poses_of(
        "Command: Centre\nC-in-C Reg Bd(O) [group Line]\n3 Reg Bd(O) [group Line]\n2 Bg\n\
         Command: Left\nSub-general Reg Bd(O) [right wing; group Line]\n3 Reg Bd(O) [group Line]",
    );
    assert!(poses[6].front.x > poses[0].front.x);
}

#[test]
fn an_army_that_lists_no_baggage_has_the_usual_amount() {
    assert_eq!(poses_of("C-in-C Reg Cv(O)\n6 Reg Bd(O)").len(), 7 + 2);
    assert_eq!(poses_of("C-in-C Reg Cv(O)\n6 Reg Bd(O)\n1 Bg").len(), 7 + 1);
}

#[test]
fn no_horse_or_close_order_foot_start_in_bad_going() {
    for seed in 0..35 {
        let mut setup = shipped_setup([seed % 7, seed / 5]);
        setup.ground = Ground::generated(&mut Roller::seeded(seed as u64));
        let battle = Battle::new(setup).unwrap();

        for (element, profile) in battle.roster.profiles.iter().enumerate() {
            let is_misplaced = battle.rules.tables.needs_good_going(profile.troop)
                && battle.going(element).is_bad();
            assert!(!is_misplaced, "{} on field {seed}", profile.troop);
        }
    }
}

#[test]
fn mongols_are_no_narrower_than_the_pikemen_that_they_face() {
    for armies in [[MONGOLS, SCOTS], [MONGOLS, SUCCESSORS]] {
        let battle = shipped_battle(armies);
        assert!(span(&battle, Team::First) >= span(&battle, Team::Second));
    }
}

#[test]
fn a_defender_is_drawn_up_on_his_hill() {
    let mut battle = shipped_battle([CARTHAGINIANS, ROMANS]);
    let hill = [Vec2::new(2_000.0, 400.0), Vec2::new(2_700.0, 850.0)];
    battle
        .choose(
            Choice::Lay(Feature::between(Terrain::Hill, hill)),
            &mut drop,
        )
        .unwrap();
    battle.choose(Choice::DrawUp, &mut drop).unwrap();

    let is_blades_on_hill = |&element: &usize| {
        battle.roster.profiles[element].troop.kind == Kind::Blades
            && battle.ground.height(battle.elements[element].pose.front) > 0.0
    };
    assert!(battle.side(Team::Second).filter(is_blades_on_hill).count() >= 12);
}

#[test]
fn an_ambushed_army_is_caught_in_column_across_the_enemys_front() {
    for victim in 0..7 {
        let setup = Setup {
            ambushed: Some(Team::Second),
            ..shipped_setup([CARTHAGINIANS, victim])
        };
        let mut battle = Battle::new(setup).unwrap();
        assert_eq!(overlapping(&battle), None);

        let first = battle.roster.sides[Team::Second].start;
        let pose = battle.elements[first].pose;
        assert_eq!(pose.heading.steps_to(UP.into()).abs(), Heading::QUARTER);
        assert!(
            battle
                .choose(Choice::Deploy(Body::Element(first), pose), &mut drop)
                .is_err()
        );
    }
}
