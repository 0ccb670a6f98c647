//! Tests of correcting the past on the map. What followed by rule from the corrected entry is
//! worked out again, and later marches stand. They use the small map of `operations::tests`, and
//! the Sudan sample's battle of Hashin.

use super::allies::allies_at_wells;
use super::any_command::reversed;
use super::*;
use crate::campaign::command::{AmendmentKind, Command, ForceCommand, MapCommand, RosterCommand};
use crate::campaign::operations::tests::{
    BLUE, CAMP, COLUMN, FORD, GREEN, GUARD, HOST, PORT, RED, WELLS, front, three_sides,
};
use crate::campaign::operations::{ForceDice, Span};
use crate::campaign::story::{self, Impact};
use crate::campaign::theatre::{Goal, Order};
use crate::campaign::{ForceId, PlaceId, State};
use crate::store::tests::released;

/// This id and the two below are those of the Sudan sample.
const HASHIN: PlaceId = PlaceId(5);
const BRITISH: SideId = SideId(1);
const MAHDISTS: SideId = SideId(2);

fn battle_of(campaign: &Campaign, id: EntryId) -> Battle {
    match &campaign.journal().get(id).unwrap().entry.fact {
        Fact::Battle(battle) => Battle::clone(battle),
        fact => panic!("{fact:?}"),
    }
}

/// The Sudan sample as it is made today and as format 1 stored it, each with its battle of Hashin.
fn both_sudans() -> [(Campaign, EntryId); 2] {
    let today = crate::campaign::sample::sudan(date("1 January 2030")).unwrap();
    let is_a_battle = |(_, version): &(_, &crate::campaign::EntryVersion)| {
        matches!(version.entry.fact, Fact::Battle(_))
    };
    let hashin = today.journal().entries().find(is_a_battle).unwrap().0;
    [(today, hashin), (released::first_acts(45), EntryId(34))]
}

pub(super) fn points_won(state: &State, side: SideId) -> i32 {
    state.theatre.points.get(&side).copied().unwrap_or(0)
}

pub(super) fn prisoners(state: &State, side: SideId) -> u64 {
    state.theatre.prisoners.get(&side).map_or(0, |men| men.0)
}

pub(super) fn place_of(state: &State, force: ForceId) -> String {
    state
        .theatre
        .whereabouts(state.theatre.status_of(force).position)
}

fn force_called(state: &State, name: &str) -> ForceId {
    state
        .theatre
        .forces
        .values()
        .find(|force| force.name == name)
        .unwrap()
        .id
}

fn orders(campaign: &Campaign, force: ForceId) -> Vec<Order> {
    let queue = &campaign.state().theatre.status_of(force).orders;
    queue.iter().map(|queued| queued.order.clone()).collect()
}

#[test]
fn hashin_corrected_to_a_mahdist_victory_changes_the_place_points_and_retreat() {
    for (mut campaign, hashin) in both_sudans() {
        let before = campaign.state().clone();
        assert_eq!(points_won(&before, BRITISH), 2);
        assert_eq!(before.theatre.places[&HASHIN].owner, Some(BRITISH));

        let mut corrected = reversed(&battle_of(&campaign, hashin));
        for part in &mut corrected.units {
            let is_british = before.side_of(Node::Unit(part.unit)) == Some(BRITISH);
            part.lost.captured = Strength(if is_british { 4 } else { 0 });
        }
        campaign
            .perform_as_umpire(Command::from(corrected).in_place_of(hashin))
            .unwrap();

        let state = campaign.state();
        assert_eq!(
            [BRITISH, MAHDISTS].map(|side| points_won(state, side)),
            [0, 2]
        );

        // Each of the three British units in the battle lost four men as prisoners.
        assert_eq!(
            [BRITISH, MAHDISTS].map(|side| prisoners(state, side)),
            [0, 12]
        );
        assert_eq!(state.theatre.places[&HASHIN].owner, Some(MAHDISTS));
        assert_eq!(
            place_of(state, force_called(state, "Hill tribes")),
            "at Hashin"
        );
        assert_eq!(
            place_of(state, force_called(state, "1st Brigade")),
            "at Suakin"
        );
        let seen = campaign.seen_by(BRITISH);
        let tribes: Vec<String> = seen
            .state()
            .theatre
            .sightings
            .values()
            .map(|sighting| sighting.words(seen.state()))
            .collect();
        assert!(
            tribes.iter().any(|words| words.ends_with("at Hashin")),
            "{tribes:?}"
        );

        campaign.perform_as_umpire(Command::Undo).unwrap();
        assert_eq!(campaign.state(), &before);
    }
}

#[test]
fn hashin_struck_out_frees_the_prisoners_and_reopens_the_contact() {
    for (mut campaign, hashin) in both_sudans() {
        let before = campaign.state().clone();
        assert!(prisoners(&before, BRITISH) > 0);

        campaign
            .perform_as_umpire(Command::amend(hashin, AmendmentKind::Strike))
            .unwrap();

        let state = campaign.state();
        assert_eq!(points_won(state, BRITISH), 0);
        assert_eq!(prisoners(state, BRITISH), 0);
        assert_eq!(state.theatre.places[&HASHIN].owner, Some(MAHDISTS));
        assert_eq!(
            state.contact_parties(state.contacts().next().unwrap()),
            "1st Brigade against Hill tribes"
        );
        let fought = battle_of(&campaign, hashin).units;
        let strength = |state: &State, unit| state.units.get(unit).unwrap().strength;
        assert!(fought.iter().all(
            |part| strength(state, part.unit) >= strength(&before, part.unit) + part.lost.dead
        ));

        campaign
            .perform_as_umpire(Command::amend(hashin, AmendmentKind::Restore))
            .unwrap();
        let restored = &campaign.state().theatre;
        assert_eq!(&restored.statuses, &before.theatre.statuses);
        assert_eq!(&restored.places, &before.theatre.places);
        assert_eq!(&restored.prisoners, &before.theatre.prisoners);
        assert_eq!(&restored.points, &before.theatre.points);
    }
}

#[test]
fn a_march_that_is_struck_out_is_not_made_and_one_that_is_corrected_goes_elsewhere() {
    let mut campaign = front();
    let march = campaign
        .order(COLUMN, Order::March(vec![FORD]))
        .last_entry();
    campaign.order(COLUMN, Order::Ambush(None));

    let mut struck = campaign.clone();
    struck
        .perform_as_umpire(Command::amend(march, AmendmentKind::Strike))
        .unwrap();
    assert_eq!(orders(&struck, COLUMN), [Order::Ambush(None)]);
    assert_eq!(
        place_of(struck.run(Span::Days(3)).state(), COLUMN),
        "at Port"
    );

    campaign.run(Span::Days(1));
    campaign
        .perform_as_umpire(
            Command::give_order(COLUMN, Order::March(vec![WELLS])).in_place_of(march),
        )
        .unwrap();
    assert_eq!(
        orders(&campaign, COLUMN),
        [Order::March(vec![WELLS]), Order::Ambush(None)]
    );
    assert_eq!(
        place_of(campaign.run(Span::Days(5)).state(), COLUMN),
        "at Wells"
    );
}

#[test]
fn an_order_in_a_format_1_file_can_be_struck_out_too() {
    let mut campaign = released::first_acts(47);

    // Entry 46 is an order to force 23, and the act after it orders that force to lie in ambush.
    campaign
        .perform_as_umpire(Command::amend(EntryId(46), AmendmentKind::Strike))
        .unwrap();
    assert_eq!(orders(&campaign, ForceId(23)), [Order::Ambush(None)]);
}

#[test]
fn a_contact_does_not_revive_when_allies_who_have_parted_fall_out() {
    let mut campaign = front();
    let alliance = |are_allied| MapCommand::SetAlliance {
        sides: [RED, BLUE],
        are_allied,
    };
    campaign
        .perform_as_umpire(Command::Force(COLUMN, ForceCommand::Attack(HOST)))
        .unwrap();
    campaign.perform_as_umpire(alliance(true)).unwrap();
    campaign
        .order(COLUMN, Order::March(vec![PORT]))
        .run(Span::Days(6));

    campaign.perform_as_umpire(alliance(false)).unwrap();

    assert_eq!(campaign.state().theatre.contacts.len(), 0);
    assert_eq!(campaign.run(Span::Days(3)).state().contacts().count(), 0);
}

/// The allies' victory at Wells, and a week in which Column marches back to Port.
pub(super) fn a_week_after_wells() -> (Campaign, EntryId, Battle) {
    let (mut campaign, battle) = allies_at_wells();
    campaign.perform_as_umpire(battle.clone()).unwrap();
    let id = campaign.last_entry();
    campaign
        .order(COLUMN, Order::March(vec![PORT]))
        .run(Span::Days(7));
    (campaign, id, battle)
}

#[test]
fn a_correction_says_what_changes_and_that_a_later_march_stands() {
    let (mut campaign, id, battle) = a_week_after_wells();
    let before = campaign.state().clone();

    campaign
        .perform_as_umpire(Command::from(reversed(&battle)).in_place_of(id))
        .unwrap();

    let impact = Impact::of(&before, &campaign);
    for change in [
        "Wells is held by Blue, not Green.",
        "Host is at Wells, not at Camp.",
        "Guard is at Ford, not at Wells.",
    ] {
        assert!(
            impact.changes.iter().any(|sentence| sentence == change),
            "{change} in {impact:#?}"
        );
    }
    assert_eq!(
        impact.unaffected,
        ["Column has since marched from Wells; its position stands."]
    );
    assert_eq!(place_of(campaign.state(), COLUMN), "at Port");
}

#[test]
fn a_force_that_has_since_met_the_enemy_is_where_it_met_him() {
    let (mut campaign, battle) = allies_at_wells();
    campaign.perform_as_umpire(battle.clone()).unwrap();
    let id = campaign.last_entry();
    campaign
        .order(COLUMN, Order::March(vec![CAMP]))
        .run(Span::Days(7));
    let before = campaign.state().clone();

    campaign
        .perform_as_umpire(Command::from(reversed(&battle)).in_place_of(id))
        .unwrap();

    assert_eq!(
        [COLUMN, HOST].map(|force| place_of(campaign.state(), force)),
        ["at Camp"; 2]
    );
    let stands = Impact::of(&before, &campaign).unaffected;
    assert!(
        stands.contains(&"Host has since met the enemy at Camp; its position stands.".to_owned()),
        "{stands:?}"
    );

    campaign
        .perform_as_umpire(Command::from(battle).in_place_of(id))
        .unwrap();
    assert_eq!(campaign.state(), &before);
}

#[test]
fn correcting_and_correcting_back_gives_the_campaign_that_was() {
    let (mut campaign, id, battle) = a_week_after_wells();
    let before = campaign.state().clone();

    campaign
        .perform_as_umpire(Command::from(battle.clone()).in_place_of(id))
        .unwrap();
    assert_eq!(
        campaign.journal().last_step().len(),
        1,
        "consequences that still follow are kept"
    );

    campaign
        .perform_as_umpire(Command::from(reversed(&battle)).in_place_of(id))
        .unwrap();
    campaign
        .perform_as_umpire(Command::from(battle).in_place_of(id))
        .unwrap();
    assert_eq!(campaign.state(), &before);
}

#[test]
fn a_corrected_campaign_is_the_one_that_recording_it_rightly_would_have_given() {
    let (mut rightly, battle) = allies_at_wells();
    let mut wrongly = rightly.clone();
    rightly.perform_as_umpire(battle.clone()).unwrap();
    rightly.run(Span::Days(7));
    wrongly.perform_as_umpire(reversed(&battle)).unwrap();
    let id = wrongly.last_entry();
    wrongly.run(Span::Days(7));

    wrongly
        .perform_as_umpire(Command::from(battle).in_place_of(id))
        .unwrap();

    assert_eq!(wrongly.state().theatre, rightly.state().theatre);
    for side in [RED, BLUE, GREEN] {
        let news = |campaign: &Campaign| story::digest::news(&campaign.seen_by(side), 20);
        assert_eq!(news(&wrongly), news(&rightly));
    }
}

#[test]
fn a_victory_that_rested_on_the_mistake_is_taken_back() {
    let (mut campaign, battle) = allies_at_wells();
    campaign
        .perform_as_umpire(MapCommand::SetGoal(Goal {
            points: Some(3),
            ..Goal::default()
        }))
        .unwrap();
    campaign.perform_as_umpire(battle).unwrap();
    let id = campaign.last_entry();
    assert_eq!(
        campaign.state().theatre.verdict.as_ref().unwrap().winner,
        Some(GREEN)
    );

    campaign
        .perform_as_umpire(Command::amend(id, AmendmentKind::Strike))
        .unwrap();

    assert_eq!(campaign.state().theatre.verdict, None);
}

#[test]
fn a_consequence_that_the_umpire_struck_out_stays_out() {
    let (mut campaign, id, battle) = a_week_after_wells();
    let is_points = |fact: &Fact| story::EntryKind::of(fact) == story::EntryKind::Points;
    let points = campaign
        .journal()
        .consequences(id)
        .find(|(_, version)| is_points(&version.entry.fact))
        .unwrap()
        .0;
    campaign
        .perform_as_umpire(Command::amend(points, AmendmentKind::Strike))
        .unwrap();

    campaign
        .perform_as_umpire(
            Command::from(Battle {
                name: "The wells".to_owned(),
                ..battle
            })
            .in_place_of(id),
        )
        .unwrap();

    // Each ally won a point, and only one of the two entries was struck out.
    assert_eq!(
        [RED, GREEN]
            .map(|side| points_won(campaign.state(), side))
            .iter()
            .sum::<i32>(),
        1
    );
}

#[test]
fn a_correction_cannot_leave_a_unit_in_an_enemy_force() {
    let mut campaign = three_sides();
    let rifles = UnitId(1);
    campaign
        .perform_as_umpire(RosterCommand::Move {
            who: vec![Node::Unit(rifles)],
            to: Node::Side(GREEN),
        })
        .unwrap();
    let change_of_sides = campaign.last_entry();
    campaign
        .perform_as_umpire(Command::Force(GUARD, ForceCommand::SetUnits(vec![rifles])))
        .unwrap();

    let refusal = campaign
        .perform_as_umpire(Command::amend(change_of_sides, AmendmentKind::Strike))
        .unwrap_err()
        .to_string();

    assert!(
        refusal.contains("Rifles would be in a force of another side"),
        "{refusal}"
    );
}

#[test]
fn a_force_that_has_since_met_another_enemy_is_not_in_a_reopened_contact() {
    let mut campaign = three_sides();
    campaign
        .perform_as_umpire(Command::Force(GUARD, ForceCommand::Attack(COLUMN)))
        .unwrap();
    let contact = campaign.state().contacts().next().unwrap();
    let battle = campaign
        .state()
        .resolved_battle(contact, &mut ForceDice::seeded(27265));
    campaign.perform_as_umpire(battle).unwrap();
    let battle = campaign.last_entry();
    campaign
        .perform_as_umpire(Command::Force(HOST, ForceCommand::Attack(COLUMN)))
        .unwrap();

    campaign
        .perform_as_umpire(Command::amend(battle, AmendmentKind::Strike))
        .unwrap();

    let state = campaign.state();
    let sites: Vec<String> = state
        .contacts()
        .map(|contact| state.theatre.whereabouts(contact.site))
        .collect();
    assert_eq!(sites, ["between Port and Ford"]);
    assert_eq!(place_of(state, COLUMN), "between Port and Ford");
}
