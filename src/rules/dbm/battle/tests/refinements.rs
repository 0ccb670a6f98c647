//! Tests of DBM's finer rules, which a set of tables may leave out.

use super::whole_games::{overlapping, shipped_battle};
use super::*;
use crate::rules::dbm::{CombatPair, Combatant, Morale, Spirit, Terrain};

/// The second side faces down the field, so its left flank is on the right.
const RIGHT_HAND_FLANK: Face = Face::Left;

fn attack(trial: &mut Trial, element: usize, foe: usize, face: Face) {
    let target = trial.foe(foe);
    trial.choose(Choice::Order(
        Body::Element(element),
        Order::Engage { target, face },
    ));
}

/// Cavalry who have just charged the flank of a file of four pikes.
fn pikes_hit_in_flank(changes: &str) -> Trial {
    let pikes: Side = (
        &["Reg Pk(O) + Reg Pk(O) + Reg Pk(O) + Reg Pk(O)"],
        &[(0, 100), (0, 130), (0, 160), (0, 190)],
    );
    let mut trial = Trial::new(changes, [(&["Reg Cv(O)"], &[(150, 100)]), pikes]);
    attack(&mut trial, 0, 0, RIGHT_HAND_FLANK);
    trial.end();
    trial
}

#[test]
fn a_deep_file_turns_to_face_at_once_without_change_seven_and_after_a_tie_with_it() {
    let turned = pikes_hit_in_flank("none");
    assert_eq!(turned.net_factors(), [3, 4 + 2]);
    assert_eq!(overlapping(&turned.battle), None);

    let mut tied = pikes_hit_in_flank("7");
    tied.throw(&[1, 4]);
    assert_eq!(tied.battle.frontal_foe(tied.foe(0)), Some(0));
    assert_eq!(overlapping(&tied.battle), None);
}

#[test]
fn ranks_with_no_room_to_turn_step_back() {
    let pikes = ["Reg Pk(O)"; 5];
    let places = [(0, 100), (0, 130), (0, 160), (0, 190), (-80, 100)];
    let mut trial = Trial::new("none", [(&["Reg Cv(O)"], &[(150, 100)]), (&pikes, &places)]);
    attack(&mut trial, 0, 0, RIGHT_HAND_FLANK);
    trial.end();

    assert_eq!(trial.net_factors(), [3, 4 + 1]);
    assert_eq!(trial.paces_up(trial.foe(2)), 180);
    assert_eq!(overlapping(&trial.battle), None);
}

#[test]
fn an_attack_on_a_supporting_rank_counts_against_the_front_rank() {
    let spears: Side = (&["Reg Sp(O) + Reg Sp(O)"], &[(0, 0), (0, 30)]);
    let mut trial = Trial::new(
        "7",
        [(&["Reg Bd(O)", "Reg Cv(O)"], &[(0, 0), (150, 150)]), spears],
    );
    attack(&mut trial, 1, 1, Face::Rear);

    // The spears keep their support, take −1, and are destroyed though only just beaten.
    assert_eq!(trial.end().net_factors(), [5, 4 + 1 - 1]);
    assert_eq!(
        trial.throw(&[3, 3]).fates(),
        [Fate::Stands, Fate::Destroyed]
    );

    // If they hold, the supporting rank has no combat of its own.
    let mut trial = Trial::new(
        "7",
        [(&["Reg Bd(O)", "Reg Cv(O)"], &[(0, 0), (150, 150)]), spears],
    );
    attack(&mut trial, 1, 1, Face::Rear);
    assert_eq!(trial.end().throw(&[3, 4]).battle.bound, 2);
}

#[test]
fn only_faster_troops_break_off() {
    let mut riders = duel("all", "Reg LH(O)", "Reg Bd(O)", 0);
    riders.choose(Choice::Order(Body::Element(0), Order::BreakOff));
    assert_eq!(riders.paces_up(0), -250);
    assert!(!riders.element(0).is_engaged());

    let equals = duel("all", "Reg Bd(O)", "Reg Bd(O)", 0);
    assert_eq!(
        equals.battle.plan(Body::Element(0), Order::BreakOff).err(),
        Some(Refused::Illegal("it is no faster than its enemy"))
    );
}

#[test]
fn enemies_whose_sides_touch_overlap_though_both_are_fighting() {
    let line: Side = (&["Reg Bd(O)", "Reg Bd(O)"], &[(0, 0), (80, 30)]);
    assert_eq!(Trial::new("none", [line, line]).end().net_factors(), [5, 4]);

    let level: Side = (&["Reg Bd(O)", "Reg Bd(O)"], &[(0, 0), (80, 0)]);
    assert_eq!(
        Trial::new("none", [level, level]).end().net_factors(),
        [5, 5]
    );
}

#[test]
fn a_flanker_recoils_when_the_friend_at_the_front_loses() {
    let attackers: Side = (&["Reg Bd(O)", "Reg Cv(O)"], &[(0, 0), (150, 40)]);
    let mut trial = Trial::new("none", [attackers, (&["Reg Sp(O)"], &[(0, 0)])]);
    attack(&mut trial, 1, 0, RIGHT_HAND_FLANK);
    trial.end().throw(&[2, 5]);

    assert_eq!(trial.fates(), [Fate::Recoils, Fate::Stands]);
    assert!(
        trial
            .events
            .contains(&Event::FlankerRecoiled { element: 1 })
    );
    assert!(!trial.element(1).is_engaged());
}

#[test]
fn recoiling_elephants_destroy_the_friends_behind_them() {
    let elephants: Side = (&["Irr El(O)", "Reg Ax(O)"], &[(0, 0), (0, -100)]);
    let mut trial = Trial::new("none", [elephants, (&["Reg Bd(O)"], &[(0, 0)])]);
    trial.end().throw(&[2, 4]);

    assert_eq!(trial.element(1).presence, Presence::Destroyed);
    assert_eq!(trial.paces_up(0), -80);
}

#[test]
fn regular_generals_exchange_dice_until_they_give_an_order() {
    let mut romans = shipped_battle([ROMANS, SCOTS]);
    romans.choose(Choice::Begin, &mut drop).unwrap();
    let (mut romans, _) = after_throws(romans, &[1, 3, 6]);

    // The right wing's general takes 2 from whichever die he has.
    romans
        .choose(Choice::ExchangeDice([0, 2]), &mut drop)
        .unwrap();
    let pips = romans.commands[Team::First].iter().map(|state| state.pips);
    assert!(pips.eq([6, 2, 1]));

    romans
        .choose(Choice::Order(Body::Element(0), Order::Halt), &mut drop)
        .unwrap();
    assert!(
        romans
            .choose(Choice::ExchangeDice([0, 1]), &mut drop)
            .is_err()
    );

    let mut scots = shipped_battle([SCOTS, ROMANS]);
    scots.choose(Choice::Begin, &mut drop).unwrap();
    let (mut scots, _) = after_throws(scots, &[1, 3, 6]);
    assert!(
        scots
            .choose(Choice::ExchangeDice([0, 2]), &mut drop)
            .is_err()
    );
}

#[test]
fn knights_dismount_as_blades_free_at_first_and_then_for_an_extra_pip() {
    let knights: Side = (&["Reg Kn(O) + Reg Kn(O)"], &[(0, 0), (0, -60)]);
    let start = || Trial::new("all", [knights, (&["Reg Bd(O)"], &[(0, 600)])]);

    let mut trial = start();
    assert_eq!(trial.cost(0, Order::Dismount), Ok(0));
    trial.order(0, Order::Dismount);
    assert_eq!(
        trial.battle.roster.profiles[1].troop.to_string(),
        "Reg Bd(O)"
    );
    assert_eq!(trial.paces_up(1), -30);
    assert_eq!(trial.order(0, Order::AHEAD).paces_up(0), 100);

    assert_eq!(start().round().cost(0, Order::Dismount), Ok(2));
    assert!(
        duel("all", "Reg Kn(O) chariot", "Reg Bd(O)", 600)
            .cost(0, Order::Dismount)
            .is_err()
    );
}

#[test]
fn an_order_costs_more_when_a_wood_hides_a_distant_general() {
    // The general stands 900 paces back and 440 to the left.
    let mut trial = duel("all", "Reg Bd(O)", "Reg Bd(O)", 600);
    assert_eq!(trial.cost(0, Order::AHEAD), Ok(1));
    trial.lay(Terrain::Wood, [(-500, -600), (100, -300)]);
    assert_eq!(trial.cost(0, Order::AHEAD), Ok(2));
}

#[test]
fn the_grade_exception_depends_on_the_enemy() {
    let adjustment_when_behind = |foe: &str| {
        let pair =
            CombatPair(["Reg Kn(X)", foe].map(|troop| Combatant::of(troop.parse().unwrap())));
        pair.resolve(&Rules::default(), [0, 0], [Total(3), Total(4)])
            .adjustments[0]
    };
    assert_eq!(adjustment_when_behind("Reg Bw(O)"), 1);
    assert_eq!(adjustment_when_behind("Reg Bd(O)"), -1);
}

#[test]
fn inferior_knights_support_any_grade_that_they_are_double_based_with() {
    let factor = |group: &str| {
        let mut trial = Trial::new(
            "none",
            [(&[group], &[(0, 0), (0, -60)]), (&["Reg Bd(O)"], &[(0, 0)])],
        );
        trial.end().net_factors()[0]
    };
    assert_eq!(factor("Reg Kn(S) + Reg Kn(I) rear rank"), 4);
    assert_eq!(factor("Reg Kn(I) + Reg Kn(I)"), 3);
}

#[test]
fn a_rash_general_charges_cheaply_and_a_cautious_one_halts_cheaply() {
    let costs = |personality: &str| {
        let mut trial = duel("all", "Reg Bd(O)", "Reg Bd(O)", 50);
        trial.give_personality(personality);
        [Order::AHEAD, Order::Halt].map(|order| trial.cost(0, order).unwrap())
    };
    assert_eq!(costs("Steady"), [1, 1]);
    assert_eq!(costs("Rash"), [0, 2]);
    assert_eq!(costs("Canny, cautious"), [2, 0]);
}

#[test]
fn experience_changes_only_the_throws_that_its_row_names() {
    let total = |experience, die| {
        let blades = Combatant::of("Reg Bd(O)".parse().unwrap());
        let morale = Morale {
            experience,
            is_shaken: false,
        };
        let pair = CombatPair([Combatant { morale, ..blades }, blades]);
        pair.resolve(&Rules::default(), [5, 5], [Total(die), Total(3)])
            .totals[0]
    };
    assert_eq!([1, 6].map(|die| total(None, die)), [6, 11]);
    assert_eq!(
        [1, 6].map(|die| total(Some(Spirit::Seasoned), die)),
        [7, 11]
    );
    assert_eq!([1, 6].map(|die| total(Some(Spirit::Green), die)), [6, 10]);
}

#[test]
fn impetuous_spears_are_previewed_and_logged_as_one_move() {
    let fyrd: Side = (&["Irr Sp(O) + Irr Sp(O)"], &[(0, 0), (80, 0)]);
    let mut trial = Trial::new("all", [fyrd, (&["Reg Bd(O)"], &[(0, 600)])]);
    let preview = trial.battle.preview_unordered_moves();
    assert_eq!(
        preview,
        [0, 1].map(|element| UnorderedMove {
            element,
            cause: Cause::Impetuous,
            to: Some(pose(80 * element as i16, 100, UP)),
        })
    );

    trial.end();
    let is_their_advance = |event: &&Event| {
        matches!(
            event,
            Event::Moved {
                count: 2,
                cause: Cause::Impetuous,
                paces: 100,
                ..
            }
        )
    };
    assert_eq!(trial.events.iter().filter(is_their_advance).count(), 1);
}

#[test]
fn knights_do_not_dismount_in_a_pursuit() {
    let mut trial = duel("3", "Reg Kn(O)", "Ax(O)", 0);
    trial.end().throw(&[6, 1]);

    assert!(matches!(trial.battle.phase, Phase::Pursuing { .. }));
    assert!(trial.cost(0, Order::Dismount).is_err());
}

#[test]
fn a_rank_that_has_an_enemy_of_its_own_is_not_turned_away_from_him() {
    let spears: Side = (&["Reg Sp(O) + Reg Sp(O)"], &[(0, 100), (0, 130)]);
    let cavalry: Side = (&["Reg Cv(O)", "Reg Cv(O)"], &[(150, 100), (0, 280)]);
    let mut trial = Trial::new("none", [cavalry, spears]);
    let [front, rear] = [trial.foe(0), trial.foe(1)];
    let [flanker, rear_attacker] = [0, 1];
    trial.battle.elements[rear_attacker].pose.heading = trial.battle.elements[front].pose.heading;
    attack(&mut trial, rear_attacker, 1, Face::Rear);
    trial.battle.turn_to_face(front, flanker, &mut drop);

    assert_eq!(
        trial.battle.elements[rear_attacker].foe,
        Some((rear as _, Face::Rear))
    );
}

#[test]
fn a_rank_in_bad_going_gives_no_support_and_so_fights_for_itself() {
    let spears: Side = (&["Reg Sp(O) + Reg Sp(O)"], &[(0, 0), (0, 30)]);
    let mut trial = Trial::new("7", [(&["Reg Bd(O)"], &[(0, 0)]), spears]);
    let [front, rear] = [trial.foe(0), trial.foe(1)];
    assert_eq!(trial.battle.rank_that_fights_for(rear), front);

    trial.lay(Terrain::Wood, [(-300, -300), (300, 300)]);
    assert_eq!(trial.battle.rank_that_fights_for(rear), rear);
}
