//! Sets up a colonial skirmish from a campaign, by turning its units into units of figures on the
//! table. All are at one scale of men to a figure. Players can change their kinds and weapons
//! before play.

use crate::campaign::roster::{SkirmishType, Unit};
use crate::campaign::theatre::Contact;
use crate::campaign::{Member, Node, State};
use crate::play::roster_link;
use crate::rules::Team;
use crate::rules::colonial::{Ground, Kind, MAX_FIGURES, MAX_UNITS, Order, Scenario, UnitSetup};
use crate::text::{has_phrase, shortened};

/// The scale is chosen so that the strongest unit has no more figures than this.
const LARGEST_UNIT: u32 = 30;
/// The figures for a unit that has no men on the roster, such as a battery counted only in guns.
const GUN_CREW: u8 = 3;

#[derive(Debug, thiserror::Error)]
#[error("a skirmish has up to {MAX_UNITS} units")]
pub struct TooManyUnits;

/// The campaign's unit that a unit on the table is linked to.
fn unit_of<'a>(state: &'a State, troop: &UnitSetup) -> Option<&'a Unit> {
    state
        .units
        .get(Node::from(roster_link::linked_member(&troop.who)?).unit()?)
}

/// How many men a figure stands for.
pub fn scale(scenario: &Scenario, state: &State) -> u32 {
    let strengths = scenario
        .troops
        .iter()
        .filter_map(|troop| unit_of(state, troop))
        .map(|unit| unit.strength.0);
    strengths.max().unwrap_or(0).div_ceil(LARGEST_UNIT).max(1)
}

/// The team that a unit joins: that of its own side or an ally, if one is on the table. Otherwise
/// it is the one that suits its kind of troops, unless only the other is free.
fn team_for(scenario: &Scenario, state: &State, unit: &Unit) -> Team {
    let sides_on_table: Vec<_> = scenario
        .troops
        .iter()
        .filter_map(|troop| Some((state.side_of(unit_of(state, troop)?.parent)?, troop.team)))
        .collect();
    if let Some(own_side) = state.side_of(unit.parent) {
        for &(side, team) in &sides_on_table {
            if !state.theatre.are_hostile(own_side, side) {
                return team;
            }
        }
    }

    let suited = if unit.profile.skirmish.is_imperial() {
        Team::First
    } else {
        Team::Second
    };
    let is_taken = |team| sides_on_table.iter().any(|&(_, taken)| taken == team);
    if is_taken(suited) && !is_taken(suited.other()) {
        suited.other()
    } else {
        suited
    }
}

/// Puts on the table every unit among or under `nodes` that is fit to fight and is not there yet.
/// If there is no room for them all, it adds as many as it can and then fails.
pub fn add_units(
    scenario: &mut Scenario,
    state: &State,
    nodes: &[Node],
) -> Result<(), TooManyUnits> {
    let old_scale = scale(scenario, state);
    let old_count = scenario.troops.len();

    let mut outcome = Ok(());
    for unit in state.units_under(nodes) {
        let member = Member::Unit(unit.id);
        let is_on_table = scenario
            .troops
            .iter()
            .any(|troop| roster_link::linked_member(&troop.who) == Some(member));
        if is_on_table || !state.is_fit_to_fight(member) {
            continue;
        }
        if scenario.troops.len() >= MAX_UNITS {
            outcome = Err(TooManyUnits);
            break;
        }
        add_unit(scenario, state, unit);
    }
    if old_count == 0 {
        name_cards_after_sides(scenario);
    }

    // The units already there keep their figures, unless the scale has changed.
    let scale = scale(scenario, state);
    let first_to_size = if scale == old_scale { old_count } else { 0 };
    for troop in &mut scenario.troops[first_to_size..] {
        if let Some(unit) = unit_of(state, troop)
            && !unit.strength.is_zero()
        {
            let figures = unit.strength.share(1, scale).0;
            troop.figures = figures.clamp(1, MAX_FIGURES.into()) as u8;
        }
    }
    outcome
}

/// Adds a unit with its officers. A team's first unit gives it its name, and may choose the deck.
fn add_unit(scenario: &mut Scenario, state: &State, unit: &Unit) {
    let SkirmishType { kind, weapon } = unit.profile.skirmish;
    let team = team_for(scenario, state, unit);
    if scenario.figures(team) == 0 {
        scenario.sides[team] = state
            .path(unit.parent)
            .first()
            .map(|side| side.to_string())
            .unwrap_or_default();
        let decks = &state.rules.decks;
        if kind == Kind::Zulu
            && let Some(deck) = decks.iter().find(|deck| has_phrase(&deck.name, "zulu"))
        {
            scenario.deck = deck.clone();
        }
    }

    let mut officers: Vec<_> = state
        .serving_with(unit.id)
        .map(|character| roster_link::fighter(state, character))
        .take(UnitSetup::MAX_OFFICERS)
        .collect();
    for officer in &mut officers {
        officer.mounted |= kind == Kind::Cavalry;
    }

    let at = scenario.free_spot(team);
    scenario.troops.push(UnitSetup {
        who: roster_link::to_who(state, Member::Unit(unit.id)),
        team,
        kind,
        weapon: Some(weapon),
        figures: GUN_CREW,
        at,
        condition: Some(unit.condition.as_stored()),
        officers,
    });
}

fn name_cards_after_sides(scenario: &mut Scenario) {
    const MAX_SIDE_NAME: usize = 24;

    for card in &mut scenario.deck.cards {
        if card.order != Order::Shuffle {
            let side = shortened(&scenario.sides[card.team], MAX_SIDE_NAME);
            card.name = format!("{side} {}", card.order.title());
        }
    }
}

/// Updates a scenario with the campaign's rules, and its units' morale, as they stand today.
pub fn bring_up_to_date(scenario: &mut Scenario, state: Option<&State>) {
    if state.is_some() {
        scenario.snapshot = roster_link::rules_snapshot(state);
        for troop in &mut scenario.troops {
            troop.condition = roster_link::condition(state, &troop.who).or(troop.condition);
            for officer in &mut troop.officers {
                officer.for_condition = roster_link::personal_modifiers(state, &officer.who);
            }
        }
    }
}

/// A scenario with no units, under the campaign's rules and first deck, and with morale on.
pub fn empty_scenario(state: &State) -> Scenario {
    Scenario {
        deck: state.rules.decks.first().cloned().unwrap_or_default(),
        snapshot: roster_link::rules_snapshot(Some(state)),
        morale: true,
        ..Scenario::default()
    }
}

/// The scenario for a contact on the map, with as many of its units as a table holds. It is set out
/// on the terrain of its place, and as an ambush if it is one.
pub fn of_contact(state: &State, contact: &Contact) -> Scenario {
    let mut scenario = Scenario {
        name: state.battle_name(contact),
        ground: Ground::of_site(state.site_of(contact)),
        ..empty_scenario(state)
    };
    add_units(&mut scenario, state, &state.members_in(contact)).ok();
    let attacks = |troop: &&UnitSetup| {
        let side = unit_of(state, troop).and_then(|unit| state.side_of(unit.parent));
        side.is_some_and(|side| state.is_attacking(contact, side))
    };
    scenario.attacker = scenario
        .troops
        .iter()
        .find(attacks)
        .map_or(scenario.attacker, |troop| troop.team);

    if contact.is_ambush {
        scenario.set_out_ambush();
    } else {
        scenario.set_out_battle();
    }
    scenario
}
