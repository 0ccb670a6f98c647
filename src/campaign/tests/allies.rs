//! Tests of battles between more than two sides: allies share a result, and divide the points, the
//! prisoners and the place. They use the small map of `operations::tests`.
//!
//! There, Red has the force Column, Blue has Host, and Green has Guard.

use super::past::{place_of, points_won, prisoners};
use super::*;
use crate::campaign::command::{Command, ForceCommand, MapCommand};
use crate::campaign::fact::Share;
use crate::campaign::operations::tests::{
    BLUE, COLUMN, GREEN, GUARD, HOST, RED, WELLS, three_sides,
};
use crate::campaign::operations::{ForceDice, Span};
use crate::campaign::theatre::{Order, Position};

/// Red and Green, who are allies, are in contact with Blue at Wells.
pub fn allies_in_contact() -> Campaign {
    let mut campaign = three_sides();
    campaign
        .perform_as_umpire(MapCommand::SetAlliance {
            sides: [RED, GREEN],
            are_allied: true,
        })
        .unwrap();
    campaign
        .perform_as_umpire(Command::Force(
            HOST,
            ForceCommand::Place(Position::At(WELLS)),
        ))
        .unwrap();

    campaign
        .order(COLUMN, Order::March(vec![WELLS]))
        .order(GUARD, Order::Hold(Some(2)))
        .order(GUARD, Order::March(vec![WELLS]));
    campaign.run(Span::Days(9));
    campaign
}

/// Red's 500 and Green's 1,500 attack Blue at Wells, and take 40 prisoners.
pub(super) fn allies_at_wells() -> (Campaign, Battle) {
    let campaign = allies_in_contact();

    let state = campaign.state();
    let mut battle = state.unfought_battle(state.contacts().next().unwrap());
    for side in &mut battle.sides {
        side.result = if side.side == BLUE {
            BattleResult::Defeat
        } else {
            BattleResult::Victory
        };
    }

    // Unit 3 is Blue's Spearmen.
    let spearmen = battle
        .units
        .iter_mut()
        .find(|part| part.unit == UnitId(3))
        .unwrap();
    spearmen.lost.captured = Strength(40);
    (campaign, battle)
}

#[test]
fn allies_share_the_spoils_by_strength_unless_the_umpire_rules_otherwise() {
    let (campaign, battle) = allies_at_wells();
    assert_eq!(
        campaign
            .state()
            .contact_parties(campaign.state().contacts().next().unwrap()),
        "Column and Guard against Host"
    );

    // The spoils are the prisoners and the points of Red and Green, and the owner of Wells.
    let spoils = |battle: Battle| {
        let mut campaign = campaign.clone();
        campaign.perform_as_umpire(battle).unwrap();
        let state = campaign.state();
        assert_eq!(
            [COLUMN, GUARD, HOST].map(|force| place_of(state, force)),
            ["at Wells", "at Wells", "between Wells and Camp"]
        );

        let sides = [RED, GREEN];
        (
            sides.map(|side| prisoners(state, side)),
            sides.map(|side| points_won(state, side)),
            state.theatre.places[&WELLS].owner,
        )
    };

    // The 40 prisoners are divided as 500 to 1,500, and the stronger ally holds the place.
    assert_eq!(spoils(battle.clone()), ([10, 30], [1, 1], Some(GREEN)));

    let mut ruled = battle;
    let settlement = ruled.settles.as_mut().unwrap();
    settlement.shares = vec![
        Share {
            side: RED,
            weight: 0,
        },
        Share {
            side: GREEN,
            weight: 100,
        },
    ];
    settlement.holder = Some(RED);
    assert_eq!(spoils(ruled), ([0, 40], [0, 2], Some(RED)));
}

#[test]
fn allies_cannot_have_different_results_nor_enemies_both_win() {
    let (mut campaign, battle) = allies_at_wells();
    let with = |side: SideId, result| {
        let mut battle = battle.clone();
        battle
            .sides
            .iter_mut()
            .find(|entry| entry.side == side)
            .unwrap()
            .result = result;
        battle
    };

    assert!(matches!(
        campaign.perform_as_umpire(with(GREEN, BattleResult::Draw)),
        Err(Refusal::AlliesDiffer(..))
    ));
    assert!(matches!(
        campaign.perform_as_umpire(with(BLUE, BattleResult::Victory)),
        Err(Refusal::EnemiesBothWin(..))
    ));
}

#[test]
fn the_table_gives_three_enemies_at_most_one_victor() {
    let mut campaign = three_sides();
    for attacker in [COLUMN, GUARD] {
        campaign
            .perform_as_umpire(Command::Force(attacker, ForceCommand::Attack(HOST)))
            .unwrap();
    }

    let state = campaign.state();
    for seed in 0..50 {
        let battle = state.resolved_battle(
            state.contacts().next().unwrap(),
            &mut ForceDice::seeded(seed),
        );
        assert!(
            battle
                .sides
                .iter()
                .filter(|side| side.result == BattleResult::Victory)
                .count()
                <= 1
        );
    }
}
