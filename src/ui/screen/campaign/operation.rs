//! The operations that the Campaign screen's buttons, keys and map gestures ask for. Each either
//! gives the campaign a command at once, or opens the dialog that will.

use std::sync::Arc;

use super::Action;
use super::Selected;
use crate::campaign::command::{Command, ForceCommand, MapCommand};
use crate::campaign::fact::Battle;
use crate::campaign::operations::{OrderError, Span, forecast_orders};
use crate::campaign::theatre::{Order, Place, Point, Position, Route, Session};
use crate::campaign::{Campaign, FormationId, RiderId};
use crate::campaign::{
    ContactId, DueId, ForceId, Node, OrderId, PlaceId, RouteId, SessionId, SideId, State,
};
use crate::ui::dialog::odds_report::OddsReport;
use crate::ui::dialog::organise;
use crate::ui::dialog::theatre::import::MapImport;
use crate::ui::dialog::theatre::order::OrderKind;
use crate::ui::dialog::theatre::resolve::ResolveDialog;
use crate::ui::dialog::theatre::rider::RiderOperation;
use crate::ui::dialog::theatre::schedule::{self, DueKind};
use crate::ui::dialog::theatre::typed_orders::{TypedOrders, Writer};
use crate::ui::dialog::theatre::{computer, fairness, force, map, order, print, sighting, victory};
use crate::ui::dialog::theatre::{generate, hexes, make_forces};
use crate::ui::dialog::{DialogContext, careers, league, purse};
use crate::ui::effect::{Effect, ImportSource};
use crate::ui::form::Form;
use crate::ui::screen::ScreenContext;
use crate::ui::screen::battle_draft::{BattleDraft, Origin};

/// How many days ahead "Try the plan" looks.
const TRIAL_DAYS: u16 = 30;
/// How many times "Try the plan" plays those days.
const TRIAL_RUNS: u32 = 200;

#[derive(Clone, Debug)]
pub enum Operation {
    NextDay,
    NextEvent,
    TryThePlan,
    TypeOrders,
    SuggestOrders,
    /// Ask which sides and players the computer is to command.
    ChooseCommanders,
    IsItFair,
    /// Make the throws that are owed on the career tables.
    Throw,
    Recruit(FormationId),
    Pay(SideId),
    NextRound,
    RecordFixture([SideId; 2]),
    PrintBriefings,
    PrintRoster,
    ExportCalendar,
    ChoosePicture,
    RemovePicture,
    ImportMap,
    /// Import the clipboard, whether it holds places, routes, an order of battle or orders.
    Paste,
    GenerateTheatre,
    LayHexGrid,
    ClearLandscape,
    MakeForces,
    NewPlace(Point),
    MovePlace(PlaceId, Point),
    NewRoute([PlaceId; 2]),
    NewSighting(Position),
    NewForce,
    NewSession,
    Schedule(DueKind),
    Reschedule(DueId),
    CancelScheduled(DueId),
    Edit(Selected),
    Remove(Selected),
    Cut(RouteId),
    Mend(RouteId),
    Raid(RouteId),
    Force(ForceId, ForceOperation),
    Contact(ContactId, ContactOperation),
    Rider(RiderId, RiderOperation),
    /// Move a session later by so many places, or earlier if negative.
    MoveSession(SessionId, isize),
    MarkPlayed(SessionId, bool),
    SetGoal,
    AwardPoints,
    SetAlliance,
    ColourSides,
    ShowInRoster(Node),
}

#[derive(Clone, Debug)]
pub enum ForceOperation {
    GiveOrder(Order),
    /// Ask for the details of an order of this kind.
    Order(OrderKind),
    Detach,
    StandingOrders,
    MarchToTheGuns,
    ChooseRetreat,
    Pursue,
    CancelOrder(OrderId),
    SetAlert(bool),
    Put(Position),
    ChooseUnits,
    Split,
    TakeIn,
    GiveToComputer,
    RuleOnSighting,
    Attack,
}

#[derive(Clone, Copy, Debug)]
pub enum ContactOperation {
    /// Play it as a game on screen.
    Fight,
    /// Type in the result of a game that was played at the table.
    Record,
    /// Have the rules decide it.
    Resolve,
    PutOff,
    /// Let the days pass until a fortress is starved out.
    Besiege,
    Withdraw(SideId),
    Odds,
    PrintGamePack,
}

impl Operation {
    /// Opens the operation's dialog, or gives its command. If what it names has gone since the
    /// screen was drawn, it does nothing.
    pub fn perform(self, context: ScreenContext) -> Result<Effect<Action>, OrderError> {
        let state = context.campaign.state();

        let effect = match self {
            Self::NextDay => Command::advance(Span::Days(1)).into(),
            Self::NextEvent => Command::advance(Span::ToNextEvent).into(),
            Self::TypeOrders => Effect::open(TypedOrders::new(
                Arc::clone(context.campaign),
                Writer::looking(context.viewer),
                "",
            ))
            .map(Action::from),
            Self::SuggestOrders => computer::suggest_orders(context.campaign).map(Action::from),
            Self::ChooseCommanders => computer::choose_commanders(state).into(),
            Self::IsItFair if context.viewer.is_some() => {
                Effect::error("only the umpire can try the whole campaign")
            }
            Self::IsItFair => fairness::ask(context.campaign, context.density).into(),
            Self::TryThePlan => try_the_plan(state.clone()),

            Self::Throw => {
                careers::throws(context.solo.unwrap_or(context.campaign), context.viewer)
                    .ok_or("no throws are owed".to_owned())
                    .into()
            }
            Self::Recruit(army) => {
                let state = context.solo.unwrap_or(context.campaign).state();
                if_possible(
                    state
                        .armies
                        .get(army)
                        .map(|army| purse::recruit(state, army)),
                )
            }
            Self::Pay(side) => purse::pay(state, side).into(),
            Self::NextRound => league::next_round(context.campaign).into(),
            Self::RecordFixture(sides) => {
                Effect::Action(Action::RecordBattle(sides.map(Node::Side).to_vec()))
            }

            Self::Rider(id, operation) => if_possible(
                operation
                    .perform(state, id)
                    .map(|effect| effect.map(Action::from)),
            ),
            Self::PrintBriefings => {
                print::briefings(Arc::clone(context.campaign), context.folder).into()
            }
            Self::PrintRoster => print::roster(state, context.folder).into(),
            Self::ExportCalendar => print::calendar(context.campaign, context.folder)
                .map_or_else(Effect::error, Effect::from),

            Self::ChoosePicture => map::choose_picture(context.folder).map(Action::from),
            Self::RemovePicture => MapCommand::SetPicture(None).into(),
            Self::ImportMap => MapImport::new(
                DialogContext::today(context.campaign),
                context.folder,
                context.density,
            )
            .open()
            .map(Action::from),
            Self::Paste => Effect::Import(ImportSource::Clipboard),
            Self::GenerateTheatre => {
                generate::theatre(DialogContext::today(context.campaign), context.density)
                    .map(Action::from)
            }
            Self::LayHexGrid => hexes::lay(state, context.density).map(Action::from),
            Self::ClearLandscape if state.theatre.landscape.is_empty() => {
                Effect::error("the map has no landscape")
            }
            Self::ClearLandscape => MapCommand::SetLandscape(Arc::default()).into(),
            Self::MakeForces => make_forces::ask(state).map(Action::from),
            Self::NewPlace(at) => map::place(state, Place::new("", at)).into(),
            Self::MovePlace(id, at) => {
                let place = state.theatre.places.get(&id);
                if_possible(place.map(|place| {
                    MapCommand::ChangePlace(Place {
                        at,
                        ..place.clone()
                    })
                }))
            }
            Self::NewRoute(ends) => {
                let mut routes = state.theatre.routes.values();
                let existing = routes.find(|route| ends.iter().all(|end| route.ends.contains(end)));
                map::route(state, existing.copied().unwrap_or(Route::between(ends))).into()
            }
            Self::NewSighting(position) => if_possible(map::sighting(state, position)),
            Self::Cut(route) => MapCommand::CutRoute {
                route,
                is_cut: true,
            }
            .into(),
            Self::Mend(route) => MapCommand::CutRoute {
                route,
                is_cut: false,
            }
            .into(),
            Self::Raid(route) => Effect::Action(Action::PlayRaid(route)),
            Self::Edit(selected) => if_possible(edit_form(state, selected)),
            Self::Remove(selected) => if_possible(removal_command(selected)),

            Self::NewForce if state.current_units().next().is_none() => {
                Effect::error("add or import some units on the Roster screen first")
            }
            Self::NewForce => force::new(context.campaign).map(Action::from),
            Self::Force(id, operation) => {
                operation.perform(context.campaign, id)?.map(Action::from)
            }
            Self::Contact(id, operation) => if_possible(operation.perform(context, id)),
            Self::ShowInRoster(node) => Effect::Action(Action::ShowInRoster(node)),

            Self::NewSession => schedule::session(state, schedule::next_session(state)).into(),
            Self::MoveSession(id, by) => if_possible(schedule::swap_command(state, id, by)),
            Self::MarkPlayed(id, is_played) => {
                let session = state.theatre.sessions.get(&id).cloned();
                if_possible(session.map(|session| {
                    MapCommand::ChangeSession(Session {
                        is_played,
                        ..session
                    })
                }))
            }
            Self::Schedule(kind) => schedule::schedule(state, kind).map(Action::from),
            Self::Reschedule(id) => {
                let due = state.theatre.scheduled.get(&id);
                if_possible(due.map(|due| schedule::reschedule(state, due).map(Action::from)))
            }
            Self::CancelScheduled(id) => MapCommand::CancelDue(id).into(),

            Self::ColourSides => organise::colour_sides(state).map(Action::from),
            Self::SetGoal => victory::goal(state).into(),
            Self::AwardPoints => victory::award(state, None, 1)
                .ok_or("add a side on the Roster screen first".to_owned())
                .into(),
            Self::SetAlliance => victory::alliance(state)
                .ok_or("an alliance needs two sides; add them on the Roster screen".to_owned())
                .into(),
        };
        Ok(effect)
    }
}

/// The effect of a command or a form, or no effect if there is none.
fn if_possible(value: Option<impl Into<Effect<Action>>>) -> Effect<Action> {
    value.map_or(Effect::None, Into::into)
}

/// Runs the present orders many times on another thread, and shows what is likely to come of them.
fn try_the_plan(state: State) -> Effect<Action> {
    Effect::background("Trying the plan…", move |progress| {
        let trial = forecast_orders(&state, TRIAL_DAYS, TRIAL_RUNS, progress)
            .map_err(|error| error.to_string())?;
        Ok(move || Effect::show(OddsReport::of_trial(&state, trial)))
    })
}

fn edit_form(state: &State, selected: Selected) -> Option<Form<Command>> {
    let theatre = &state.theatre;
    let form = match selected {
        Selected::Place(id) => map::place(state, theatre.places.get(&id)?.clone()),
        Selected::Route(id) => map::route(state, *theatre.routes.get(&id)?),
        Selected::Force(id) => force::edit(state, theatre.forces.get(&id)?),
        Selected::Session(id) => schedule::session(state, theatre.sessions.get(&id)?.clone()),
        Selected::Contact(_) | Selected::Sighting(..) | Selected::Rider(_) => return None,
    };
    Some(form)
}

fn removal_command(selected: Selected) -> Option<Command> {
    Some(match selected {
        Selected::Place(id) => MapCommand::RemovePlace(id).into(),
        Selected::Route(id) => MapCommand::RemoveRoute(id).into(),
        Selected::Force(id) => Command::Force(id, ForceCommand::BreakUp),
        Selected::Session(id) => MapCommand::RemoveSession(id).into(),
        Selected::Sighting(by, subject) => MapCommand::DropSighting { by, subject }.into(),
        Selected::Contact(_) | Selected::Rider(_) => return None,
    })
}

impl ForceOperation {
    fn perform(self, campaign: &Campaign, id: ForceId) -> Result<Effect<Command>, OrderError> {
        let state = campaign.state();
        let force = state.force(id)?;
        let give = |command| Effect::from(Command::Force(id, command));
        Ok(match self {
            Self::GiveOrder(order) => give(ForceCommand::GiveOrder(order)),
            Self::Order(kind) => order::give(state, force, kind),
            Self::Detach => order::detach(campaign, force),
            Self::StandingOrders => order::standing(state, force).into(),
            Self::MarchToTheGuns => give(ForceCommand::MarchToTheGuns),
            Self::ChooseRetreat => order::way_out(state, force),
            Self::Pursue => give(ForceCommand::Pursue),
            Self::CancelOrder(order) => give(ForceCommand::CancelOrder(order)),
            Self::SetAlert(is_alert) => give(ForceCommand::SetAlert(is_alert)),
            Self::Put(position) => give(ForceCommand::Place(position)),
            Self::ChooseUnits => force::choose_units(campaign, force),
            Self::Split => force::split(campaign, force),
            Self::RuleOnSighting => sighting::ruling(state, force),
            Self::GiveToComputer => computer::give_force(state, force).into(),
            Self::TakeIn => force::join(state, force),
            Self::Attack => force::attack(state, force),
        })
    }
}

impl ContactOperation {
    fn perform(self, context: ScreenContext, id: ContactId) -> Option<Effect<Action>> {
        let state = context.solo.unwrap_or(context.campaign).state();
        let contact = state.theatre.contacts.get(&id)?;
        Some(match self {
            Self::Fight => Effect::Action(Action::FightContact(id)),
            Self::Record => Effect::Action(Action::ReviewBattle(BattleDraft {
                battle: Box::new(state.unfought_battle(contact)),
                owes_tests: true,
                origin: Origin::Unfought,
            })),
            Self::Resolve | Self::Odds => {
                Effect::open(ResolveDialog::new(state, contact)).map(review_resolved)
            }
            Self::PutOff => schedule::put_off(state, contact.clone()).into(),
            Self::Besiege => MapCommand::PutOff {
                contact: id,
                session: None,
            }
            .into(),
            Self::Withdraw(side) => MapCommand::Withdraw { contact: id, side }.into(),
            Self::PrintGamePack => {
                print::game_packs(context.campaign, contact, context.viewer, context.folder).into()
            }
        })
    }
}

/// Takes a battle that the table has settled to the recorder. Its units owe tests only if the table
/// threw some for them after the battle.
fn review_resolved(battle: Battle) -> Action {
    Action::ReviewBattle(BattleDraft {
        owes_tests: battle.units.iter().any(|unit| !unit.tests.is_empty()),
        battle: Box::new(battle),
        origin: Origin::Resolved,
    })
}
