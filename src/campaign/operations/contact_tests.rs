//! Tests of what a contact takes from the roster and the map, when the table settles it.

use std::sync::Arc;

use super::tests::{BLUE, COLUMN, FORD, HOST, PORT, RED, WELLS, front};
use super::{Assessment, ForceDice, Span};
use crate::campaign::command::ForceCommand;
use crate::campaign::fact::{Battle, MapChange, PlaceDetail};
use crate::campaign::roster::Measure;
use crate::campaign::theatre::{Contact, Order};
use crate::campaign::{Campaign, RouteId, State, UnitId};
use crate::rules::contact::{Country, Modifiers, Resolution, WeightTable};
use crate::rules::experience::{BattleResult, CombatDays, Strength};

const RIFLES: UnitId = UnitId(1);
const SPEARMEN: UnitId = UnitId(3);

/// Red's Column marches on Ford, a town in which Blue's Host has this order.
fn meeting_at_ford(order: Order) -> State {
    let mut campaign = front();
    campaign
        .change_map(MapChange::PlaceChanged {
            place: FORD,
            detail: PlaceDetail::Country(Country::Town),
        })
        .place_force(HOST, FORD)
        .order(HOST, order)
        .order(COLUMN, Order::March(vec![FORD]))
        .run(Span::Days(2));
    campaign.state().clone()
}

fn contact(state: &State) -> &Contact {
    state.contacts().next().unwrap()
}

/// The worths and the modifiers of the attackers and the defenders.
fn assessed(state: &State) -> ([f64; 2], [Modifiers; 2]) {
    let Resolution::ByThrow(table) = &state.rules.operations.resolution else {
        panic!("the standard table is by throw");
    };
    let parties = Assessment::of(state, contact(state), table)
        .unwrap()
        .parties();
    (parties.map(|party| party.worth), table.modifiers(&parties))
}

fn battles(state: &State, count: usize) -> Vec<Battle> {
    let mut dice = ForceDice::seeded(1);
    (0..count)
        .map(|_| state.resolved_battle(contact(state), &mut dice))
        .collect()
}

#[test]
fn the_defenders_of_a_town_add_their_numbers_their_commander_and_the_ground() {
    let (worths, modifiers) = assessed(&meeting_at_ford(Order::Hold(None)));

    // Red's 100 hussars count as 150 men.
    assert_eq!(worths, [550.0, 870.0]);
    let defenders = Modifiers {
        numbers: 1,
        commander: 1,
        ground: 1,
        ..Modifiers::default()
    };
    assert_eq!(modifiers, [Modifiers::default(), defenders]);
}

#[test]
fn those_who_walk_into_an_ambush_are_surprised_and_have_no_ground() {
    let state = meeting_at_ford(Order::Ambush(None));
    let (_, [ambushers, column]) = assessed(&state);
    assert_eq!(
        (ambushers.surprise, column.surprise, column.ground),
        (4, 0, 0)
    );
    assert!(battles(&state, 1)[0].account[0].contains("surprise +4"));
}

#[test]
fn experience_tells_and_baggage_neither_fights_nor_falls() {
    let mut state = meeting_at_ford(Order::Hold(None));
    let spearmen = state.units.get_mut(SPEARMEN).unwrap();
    spearmen.condition = spearmen.condition.with_days(CombatDays(14));
    state
        .units
        .get_mut(RIFLES)
        .unwrap()
        .profile_mut()
        .takes_no_tests = true;

    let (worths, modifiers) = assessed(&state);
    assert_eq!((worths[0], modifiers[1].morale), (150.0, 3));
    assert!(
        battles(&state, 20)
            .iter()
            .all(|battle| battle.units[0].lost.total().is_zero())
    );
}

#[test]
fn thrown_battles_come_out_as_their_odds_say_and_small_units_lose_their_share() {
    let mut state = meeting_at_ford(Order::Hold(None));
    let rifles = state.units.get_mut(RIFLES).unwrap();
    rifles.strength = Strength(2);
    rifles.profile_mut().measure = Measure::Elements;
    let battles = battles(&state, 2_000);

    // Red is worth 650 men against 870, so Blue adds only 2: Red wins 33.7% of the time.
    let is_a_win = |battle: &&Battle| battle.sides[0].result == BattleResult::Victory;
    assert!((612..736).contains(&battles.iter().filter(is_a_win).count()));

    let lost = |unit: usize| -> f64 {
        battles
            .iter()
            .map(|battle| f64::from(battle.units[unit].lost.total().0))
            .sum()
    };
    let against_the_hussars = (lost(0) / 2.0) / (lost(1) / 100.0);
    assert!(
        (0.9..1.1).contains(&against_the_hussars),
        "{against_the_hussars}"
    );
    assert!(
        battles
            .iter()
            .all(|battle| !battle.units[2].tests.is_empty())
    );
}

#[test]
fn a_campaign_that_carries_a_table_by_weight_is_settled_by_it() {
    let mut state = meeting_at_ford(Order::Hold(None));
    Arc::make_mut(&mut state.rules).operations.resolution =
        Resolution::ByWeight(WeightTable::of_first_release());

    let battle = &battles(&state, 1)[0];
    assert!(battle.account[0].contains("Blue weighed"));
    assert!(
        battle
            .units
            .iter()
            .all(|unit| unit.in_play.len() == 1 && unit.tests.is_empty())
    );
}

#[test]
fn a_place_is_the_same_site_whoever_attacks_and_another_place_is_not() {
    let site_at = |place, attacker, defender| {
        let mut campaign = front();
        campaign
            .place_force(defender, place)
            .command_force(attacker, ForceCommand::Attack(defender));
        campaign.state().site_of(contact(campaign.state()))
    };
    assert_eq!(site_at(FORD, HOST, COLUMN), site_at(FORD, COLUMN, HOST));
    assert_ne!(site_at(FORD, HOST, COLUMN), site_at(WELLS, HOST, COLUMN));
}

#[test]
fn a_route_is_raided_by_an_enemy_of_its_owner_however_far_off() {
    let raid = |campaign: &Campaign, route| {
        let state = campaign.state();
        let route = &state.theatre.routes[&RouteId(route)];
        let side = state.likely_raider(route).unwrap().side;
        (side, state.is_guarded_against(route, side))
    };

    // Route 5 leaves Red's Port, where its Column stands, and route 7 leaves Blue's Camp.
    let mut campaign = front();
    assert_eq!(raid(&campaign, 5), (BLUE, true));
    assert_eq!(
        raid(
            campaign.place_force(HOST, FORD).place_force(COLUMN, PORT),
            7
        ),
        (RED, false)
    );
}
