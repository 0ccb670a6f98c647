//! The bridge game in the window: its setup dialog, and its place in the menu. `bridge_track` draws
//! it.
//!
//! A runner dashes under fire to a demolition charge, lights the fuse and tries to get clear. His
//! EDNA is both how far he moves and the number that a D10 must not exceed. In a campaign the game
//! can be a raid, which cuts a route on the map if it succeeds.

use std::cmp::Reverse;
use std::convert::Infallible;

use iced::Element;

use super::Action;
use super::GameContext;
use super::bridge_track::Track;
use super::inputs::{self, PersonWithEdnaInputs};
use super::rule_set::{GameInPlay, PlayMessage, RuleSet};
use crate::campaign::State;
use crate::campaign::theatre::Contact;
use crate::campaign::theatre::Route;
use crate::campaign::{Member, RouteId};
use crate::play::roster_link;
use crate::play::{GameSession, Playable};
use crate::rules::bridge::{Bridge, DISTANCES, MAX_RUNNERS, Runner, Setup};
use crate::rules::edna::Edna;
use crate::rules::{Inches, Who};
use crate::ui::effect::Effect;
use crate::ui::form::or_none;
use crate::ui::form::{FieldError, Fields, Input, Width};
use crate::ui::widget::scene::scene;

impl RuleSet for Bridge {
    const NAME: &str = "The bridge";
    const SET_UP_LABEL: &str = "Set up the dash…";
    const DESCRIPTION: &str = "Run the gauntlet, light the fuse and get clear: one man, a race \
        between players, or a relay.";

    type Selection = ();
    type Input = Infallible;

    fn set_up(setup: Option<Setup>, context: GameContext) -> Effect<Action> {
        setup_form(setup, None, context)
    }

    fn set_up_again(session: &GameSession<Self>, context: GameContext) -> Effect<Action> {
        setup_form(
            Some(session.game().scenario()),
            session.record().raid,
            context,
        )
    }

    /// A raid in a format 1 file has the route's name as its objective.
    fn raid_in_format_1(setup: &Setup, state: &State) -> Option<RouteId> {
        let mut routes = state.theatre.routes.values();
        routes
            .find(|route| state.theatre.route_name(route) == setup.objective)
            .map(|route| route.id)
    }

    fn of_contact(state: &State, contact: &Contact) -> Setup {
        let is_attacking = true;
        setup_in_campaign(
            state,
            state.battle_name(contact),
            roster_link::champion_of(state, contact, is_attacking, |_| true),
        )
    }

    fn picture(table: &GameInPlay<Self>) -> Element<'_, PlayMessage<Self>> {
        scene(Track { table })
    }
}

/// Asks for a setup, starting from an earlier one if there is one. `raid` is the route that the
/// form first offers to cut.
fn setup_form(
    earlier: Option<Setup>,
    raid: Option<RouteId>,
    context: GameContext,
) -> Effect<Action> {
    let roster = context.roster_on_offer();
    let state = roster.as_ref();
    let earlier = earlier.unwrap_or_else(|| Setup::with_rules(roster_link::rules(state).bridge));
    let nobody = Runner::new(Who::default(), earlier.numbers.edna);

    let raid_rules = raid
        .and(state)
        .and_then(|state| state.rules.operations.raid);
    let highest_edna = raid_rules.map_or(Edna::MAX, |rules| rules.highest_edna);
    let mut fields = Fields::default();
    let objective = fields
        .width(Width::ThreeQuarters)
        .name("Objective", &earlier.objective);
    let distance =
        fields
            .width(Width::Quarter)
            .number("Inches to run", earlier.distance.0, DISTANCES);
    let mut runners = Vec::new();
    for index in 0..MAX_RUNNERS {
        let runner = earlier.runners.get(index).unwrap_or(&nobody);
        let label = format!("Runner {}", index + 1);
        runners.push(PersonWithEdnaInputs::new(
            &mut fields,
            &label,
            &runner.who,
            runner.edna,
            highest_edna,
            state,
        ));
    }
    let order = fields
        .width(Width::Half)
        .variant("If there are several", earlier.order);
    let route = state.and_then(|state| route_input(&mut fields, state, raid));

    inputs::raid_setup_dialog::<Bridge>(fields, route, move |answers| {
        Ok(Setup {
            objective: objective.get(answers)?,
            distance: Inches(distance.get(answers)?),
            order: order.get(answers)?,
            runners: read_runners(&runners, answers)?,
            ..earlier.clone()
        })
    })
}

/// Adds a choice of the route to cut, if the map has any routes.
fn route_input(
    fields: &mut Fields,
    state: &State,
    chosen: Option<RouteId>,
) -> Option<Input<Option<RouteId>>> {
    let theatre = &state.theatre;
    if theatre.routes.is_empty() {
        return None;
    }
    let open_routes = theatre.routes.values().filter(|route| !route.is_cut);
    let options = or_none(
        "No route",
        open_routes.map(|route| (theatre.route_name(route), route.id)),
    );
    Some(fields.choice("If it succeeds, it cuts", options, &chosen))
}

/// The runners who are chosen or named. A second from the same unit is given a number.
fn read_runners(
    inputs: &[PersonWithEdnaInputs],
    answers: &Fields,
) -> Result<Vec<Runner>, FieldError> {
    let mut runners: Vec<Runner> = Vec::new();
    for input in inputs {
        let Some(who) = input.person.optional(answers)? else {
            continue;
        };
        let mut runner = Runner::new(who.clone(), input.edna(answers, &who)?);
        runner.for_condition = input.modifiers(&who, runner.edna);
        if runners.iter().any(|earlier| earlier.who == who) {
            runner.who.name = format!("{who} ({})", runners.len() + 1);
        }
        runners.push(runner);
    }
    Ok(runners)
}

/// A setup under a campaign's rules, with one runner from its roster if one is given.
fn setup_in_campaign(state: &State, objective: String, runner: Option<Who>) -> Setup {
    let mut setup = Setup {
        objective,
        ..Setup::with_rules(state.rules.bridge)
    };
    if let Some(who) = runner {
        let edna = roster_link::effective_edna(Some(state), &who).unwrap_or(setup.numbers.edna);
        setup.runners = vec![Runner::new(who, edna)];
    }
    setup
}

/// Asks for the setup of a raid to cut a route.
pub fn raid(route: RouteId, context: GameContext) -> Effect<Action> {
    let setup = context
        .state()
        .and_then(|state| Some(raid_setup(state, state.theatre.routes.get(&route)?)));
    setup_form(setup, Some(route), context)
}

/// A raid by a man from the steadiest unit of the nearest force that is an enemy of the route's
/// owner. He has further to run if the route is guarded.
fn raid_setup(state: &State, route: &Route) -> Setup {
    let raider = state.likely_raider(route);
    let runner = raider
        .into_iter()
        .flat_map(|force| state.units_of(force))
        .filter(|unit| state.can_test(Member::Unit(unit.id)))
        .min_by_key(|unit| Reverse(state.rules.effective_edna(&unit.condition)))
        .map(|unit| roster_link::to_who(state, Member::Unit(unit.id)));
    let mut setup = setup_in_campaign(state, state.theatre.route_name(route), runner);

    if let Some(rules) = state.rules.operations.raid {
        for runner in &mut setup.runners {
            runner.edna = runner.edna.min(rules.highest_edna);
        }
        if raider.is_some_and(|force| state.is_guarded_against(route, force.side)) {
            let inches = u32::from(setup.distance.0) * u32::from(rules.guarded_percent) / 100;
            let inches = u16::try_from(inches).unwrap_or(u16::MAX);
            setup.distance = Inches(inches.clamp(*DISTANCES.start(), *DISTANCES.end()));
        }
    }
    setup
}
