//! Tests of what the DBM computer player does in particular situations.

use super::whole_games::shipped_setup;
use super::*;
use crate::dice::Roller;
use crate::rules::Player;
use crate::rules::dbm::{Feature, Kind, Terrain};

impl Trial {
    /// Has the computer give the first side's orders for this bound, and returns them.
    fn computers_orders(&mut self) -> Vec<Order> {
        let mut orders = Vec::new();
        while let Some(Choice::Order(body, order)) = ComputerGeneral.choose(&self.battle) {
            // The distant artillery that holds the general is no part of the trial.
            let is_spare = self.battle.roster.profiles[body.anchor()].troop.kind == Kind::Artillery;
            if is_spare {
                for member in self.battle.members(body).unwrap() {
                    self.battle.elements[member].this_bound.moved = true;
                }
            } else {
                self.choose(Choice::Order(body, order));
                orders.push(order);
            }
        }
        orders
    }
}

const HORSE_ARCHERS: &str = "Reg LH(S) bow-armed + Reg LH(S) bow-armed + Reg LH(S) bow-armed";
const THREE_ABREAST: [(i16, i16); 3] = [(-80, 0), (0, 0), (80, 0)];

/// A line of seven elements across the way of `THREE_ABREAST`, so many paces up the field.
fn facing_a_line(ours: &str, theirs: &str, up: i16) -> Trial {
    let line = [theirs; 7].join("+");
    let places: Vec<_> = (-3..=3).map(|file| (file * 80, up)).collect();
    Trial::new("all", [(&[ours], &THREE_ABREAST), (&[&line], &places)])
}

#[test]
fn horse_archers_harass_bowmen_from_outside_their_range() {
    let mut trial = facing_a_line(HORSE_ARCHERS, "Reg Bw(O)", 450);
    trial.computers_orders();
    trial.end();

    assert!((201..=250).contains(&(450 - trial.paces_up(1))));
    assert!(trial.events.contains(&Event::Harassed {
        team: Team::First,
        targets: 3
    }));
    assert_eq!(trial.battle.bound, 2);
}

#[test]
fn horse_archers_withdraw_before_charging_knights() {
    let mut trial = facing_a_line(HORSE_ARCHERS, "Irr Kn(O)", 230);
    assert_eq!(trial.computers_orders(), [Order::About]);

    trial.round().computers_orders();
    assert!(trial.paces_up(1) <= -250);
}

#[test]
fn light_horse_ride_round_a_flank_and_attack_it() {
    let pikes: Side = (&["Reg Pk(O) + Reg Pk(O)"], &[(600, 600), (520, 600)]);
    let wide_of_them = THREE_ABREAST.map(|(right, up)| (right + 1_000, up));
    let mut trial = Trial::new("all", [(&[HORSE_ARCHERS], &wide_of_them), pikes]);
    let is_on_a_flank =
        |element: &Element| element.foe.is_some_and(|(_, face)| face != Face::Front);

    for _ in 0..6 {
        trial.computers_orders();
        if trial.battle.elements[..3].iter().any(is_on_a_flank) {
            return;
        }
        trial.round();
    }
    panic!("no attack in {:?}", trial.events);
}

#[test]
fn a_relieved_hastatus_is_rallied() {
    let principes = ["Reg Bd(O) principes"; 3].join("+");
    let places = [(0, -30), (-80, 0), (0, 0), (80, 0)];
    let enemy: Side = (
        &["Reg Bd(O)"; 5],
        &[(-160, 0), (-80, 0), (0, 0), (80, 0), (160, 0)],
    );
    let mut trial = Trial::new(
        "all",
        [(&["Reg Bd(O) hastati", &principes], &places), enemy],
    );
    trial.battle.elements[0].markers = 1;
    assert_eq!(trial.computers_orders(), [Order::Halt, Order::Rally]);
}

#[test]
fn a_straggler_rejoins_its_group() {
    let group = ["Reg Bd(O)"; 5].join("+");
    let places = [(0, 0), (80, 0), (160, 0), (240, 0), (350, -60)];
    let mut trial = Trial::new("all", [(&[&group], &places), (&["Reg Bd(O)"], &[(0, 700)])]);

    trial.computers_orders();

    assert!(trial.battle.are_in_touch(3, 4));
}

#[test]
fn knights_dismount_to_attack_longbows_but_not_cavalry() {
    let knights = ["Irr Kn(O)"; 3].join("+");
    assert_eq!(
        facing_a_line(&knights, "Reg Bw(S)", 700).computers_orders()[0],
        Order::Dismount
    );
    assert!(
        !facing_a_line(&knights, "Reg Cv(O)", 700)
            .computers_orders()
            .contains(&Order::Dismount)
    );
}

#[test]
fn a_rash_general_takes_an_even_fight_that_a_cautious_one_declines() {
    let charges = |personality: &str| {
        let blades = ["Reg Bd(O)"; 3].join("+");
        let theirs = THREE_ABREAST.map(|(right, _)| (right, 90));
        let mut trial = Trial::new("all", [(&[&blades], &THREE_ABREAST), (&[&blades], &theirs)]);
        trial.give_personality(personality);
        trial.computers_orders();
        trial.element(1).is_engaged()
    };
    assert!(charges("Rash") && !charges("Cautious"));
}

#[test]
fn a_defender_stays_on_his_hill() {
    let hill = Feature::between(
        Terrain::Hill,
        [Vec2::new(1_400.0, 450.0), Vec2::new(2_200.0, 900.0)],
    );
    let setup = Setup {
        ground: Ground(vec![hill]),
        bound_limit: 20,
        ..shipped_setup([ENGLISH, ROMANS])
    };
    let mut battle = Battle::new(setup).unwrap();
    let blades_on_hill = |battle: &Battle| {
        let is_on_hill = |&element: &usize| {
            battle.roster.profiles[element].troop.kind == Kind::Blades
                && battle.ground.height(battle.elements[element].pose.front) > 0.0
        };
        battle.side(Team::Second).filter(is_on_hill).count()
    };
    let at_start = blades_on_hill(&battle);

    // The first side gives no orders at all.
    let mut roller = Roller::seeded(1);
    while !matches!(battle.phase, Phase::Ended(_)) {
        match battle.need() {
            Need::Throw(dice) => battle.throw(roller.roll(dice), &mut drop),
            _ if battle.phase == Phase::Ordering && battle.active == Team::First => {
                battle.choose(Choice::EndMoves { harass: false }, &mut drop)
            }
            _ => battle.choose(ComputerGeneral.choose(&battle).unwrap(), &mut drop),
        }
        .unwrap();
    }
    assert!(at_start >= 12);
    assert_eq!(blades_on_hill(&battle), at_start);
}
