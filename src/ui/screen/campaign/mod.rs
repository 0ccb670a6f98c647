//! The Campaign screen: the map, a list of the forces and their orders, and an inspector for what
//! is selected.
//!
//! A force is a group of units that marches and fights together. When hostile forces meet they are
//! in contact, and the clock waits until the umpire settles that. A session is one of the club's
//! game nights.

mod after_battle;
mod between_battles;
mod force_list;
mod inspect;
mod inspect_contact;
mod inspect_force;
mod links;
mod map;
mod map_tools;
mod operation;
mod overview;
mod timeline;
mod view;

use super::ScreenContext;
use crate::campaign::operations::{ItineraryStep, Network, OrderError};
use crate::campaign::story::digest;
use crate::campaign::theatre::{Route, Session, Subject};
use crate::campaign::{
    Campaign, ContactId, Date, ForceId, PlaceId, RouteId, SessionId, SideId, State,
};
use crate::campaign::{Command, RiderId};
use crate::campaign::{ForceTitles, Node};
use crate::ui::effect::Effect;
use crate::ui::screen::battle_draft::BattleDraft;
use crate::ui::widget::Scroll;
use crate::ui::widget::map_drawing::MapDrawing;

pub use operation::{ContactOperation, ForceOperation, Operation};

/// How many past events, and how many coming ones, the overview lists.
const LINES_OF_NEWS: usize = 6;

/// The most characters of a force's name in the list of forces.
const LISTED_NAME_LENGTH: usize = 40;
const SELECT_A_FORCE: &str = "select a force first, on the map or in the list under it";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selected {
    Place(PlaceId),
    Route(RouteId),
    Force(ForceId),
    Contact(ContactId),
    /// What this side has seen, or been told, of something.
    Sighting(SideId, Subject),
    Session(SessionId),
    Rider(RiderId),
}

/// What a click on the map does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    /// Add a place.
    Place,
    /// Add a route. This holds the place that it starts from, once that has been clicked.
    Route(Option<PlaceId>),
    /// Add a report of the enemy.
    Sighting,
    /// Put this force where the click is, without a march.
    Put(ForceId),
}

#[derive(Clone, Debug)]
pub enum Message {
    Select(Option<Selected>),
    Tool(Tool),
    /// Show all the places, however the map has been zoomed.
    FitMap,
    /// Put the list of forces away, or bring it back.
    FoldList,
    /// Move the selection down by so many forces, or up if negative.
    Step(isize),
    Do(Operation),
    /// Do this to whichever force is selected.
    DoToSelectedForce(ForceOperation),
    /// Do this to the selected contact, or else to the first that is waiting.
    DoToSelectedContact(ContactOperation),
    /// Start placing the selected force with the pointer.
    PutSelectedForce,
    EditSelected,
    RemoveSelected,
    CutOrMendSelectedRoute,
    RaidSelectedRoute,
    /// Mark the selected session as played, or as not played if it is marked already.
    MarkSelectedSession,
}

/// What the Campaign screen asks of the app.
pub enum Action {
    Command(Box<Command>),
    ShowInRoster(Node),
    /// Open the battle recorder on a contact's battle.
    ReviewBattle(BattleDraft),
    /// Open the battle recorder, with these ticked.
    RecordBattle(Vec<Node>),
    /// Choose rules to play a contact on screen.
    FightContact(ContactId),
    /// Play a raid to cut a route.
    PlayRaid(RouteId),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

/// How a force's orders would play out, for the timeline, the map and the inspector.
struct ForcePlan {
    force: ForceId,
    /// Its name, with its side if another side has a force of that name.
    title: String,
    /// Each order with its way and its last day.
    steps: Vec<ItineraryStep>,
    /// Why the orders after the last step cannot be carried out, if they cannot.
    error: Option<OrderError>,
    /// How it stands for supplies, if that is worth saying.
    supply: Option<String>,
}

#[derive(Default)]
pub struct CampaignScreen {
    selected: Option<Selected>,
    tool: Tool,
    drawing: MapDrawing,
    plans: Vec<ForcePlan>,
    scroll: Scroll,
    /// Whether the list of forces is put away, to leave more room for the map.
    is_list_folded: bool,
    /// The latest events, in words.
    news: Vec<(Date, String)>,
    /// The next things that are due to happen, in words.
    due: Vec<(Date, String)>,
    /// The contact that the screen last selected by itself, so that it does that only once.
    announced_contact: Option<ContactId>,
    /// Whether Make forces has anything to make them of.
    has_units_in_no_force: bool,
}

impl CampaignScreen {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let state = campaign.state();
        let theatre = &campaign.state().theatre;
        let network = Network::of(theatre);
        let titles = ForceTitles::of(state);
        let plans = theatre.forces.values().map(|force| {
            let status = theatre.status_of(force.id);
            let (steps, error) = state.itinerary(&network, force, status);
            ForcePlan {
                force: force.id,
                title: titles.short_title(force, LISTED_NAME_LENGTH),
                steps,
                error,
                supply: state.describe_supply(&network, force),
            }
        });
        self.plans = plans.collect();
        self.drawing.refresh(
            state,
            self.plans.iter().map(|plan| (plan.force, &plan.steps[..])),
        );
        self.news = digest::news(campaign, LINES_OF_NEWS);
        self.due = digest::due_next(state, LINES_OF_NEWS);
        self.has_units_in_no_force = state.units_in_no_force().next().is_some();

        let waiting = state
            .contacts()
            .find(|contact| !contact.is_put_off)
            .map(|contact| contact.id);
        if waiting != self.announced_contact {
            self.announced_contact = waiting;
            self.selected = waiting.map(Selected::Contact);
        }
        self.selected = self.selected.filter(|&selected| exists(state, selected));
        if matches!(self.tool, Tool::Put(_) | Tool::Sighting) {
            self.tool = Tool::Select;
        } else if let Tool::Route(from) = &mut self.tool {
            from.take_if(|place| !theatre.places.contains_key(place));
        }
        self.drawing.set_highlight(self.highlight());
    }

    pub fn update(&mut self, message: Message, context: ScreenContext) -> Effect<Action> {
        let effect = self.act_on(message, context);
        self.drawing.set_highlight(self.highlight());
        effect
    }

    fn act_on(&mut self, message: Message, context: ScreenContext) -> Effect<Action> {
        match message {
            Message::Select(selected) => {
                self.selected = selected;
                if let Some(row) = self.selected_row() {
                    self.scroll.reveal(row);
                }
                self.tool = Tool::Select;
            }
            Message::Tool(tool) => self.tool = tool,
            Message::FitMap => self.drawing.fit(),
            Message::FoldList => self.is_list_folded = !self.is_list_folded,
            Message::Step(rows) => {
                self.selected = self
                    .scroll
                    .step(self.selected_row(), rows, self.plans.len())
                    .map(|row| Selected::Force(self.plans[row].force));
            }
            Message::DoToSelectedForce(operation) => {
                return match self.selected {
                    Some(Selected::Force(force)) => {
                        self.update(Message::Do(Operation::Force(force, operation)), context)
                    }
                    _ => Effect::error(SELECT_A_FORCE),
                };
            }
            Message::PutSelectedForce => match self.selected {
                Some(Selected::Force(force)) => self.tool = Tool::Put(force),
                _ => return Effect::error(SELECT_A_FORCE),
            },
            Message::DoToSelectedContact(operation) => {
                return match self.contact_in_question(context.campaign.state()) {
                    Some(contact) => {
                        self.update(Message::Do(Operation::Contact(contact, operation)), context)
                    }
                    None => Effect::error("no forces are in contact"),
                };
            }
            Message::EditSelected => return self.do_to_selected(Operation::Edit, context),
            Message::RemoveSelected => return self.do_to_selected(Operation::Remove, context),
            Message::CutOrMendSelectedRoute | Message::RaidSelectedRoute => {
                let Some(route) = self.selected_route(context.campaign.state()) else {
                    return Effect::error("select a route on the map first");
                };
                let operation = match message {
                    Message::RaidSelectedRoute => Operation::Raid(route.id),
                    _ if route.is_cut => Operation::Mend(route.id),
                    _ => Operation::Cut(route.id),
                };
                return self.update(Message::Do(operation), context);
            }
            Message::MarkSelectedSession => {
                let Some(session) = self.selected_session(context.campaign.state()) else {
                    return Effect::error("select a session in the overview first");
                };
                return self.update(
                    Message::Do(Operation::MarkPlayed(session.id, !session.is_played)),
                    context,
                );
            }
            Message::Do(operation) => {
                if matches!(self.tool, Tool::Route(_)) {
                    self.tool = Tool::Route(None);
                }
                return operation.perform(context).unwrap_or_else(Effect::error);
            }
        }
        Effect::None
    }

    /// The selected force's row in the list of forces.
    fn selected_row(&self) -> Option<usize> {
        self.plans
            .iter()
            .position(|plan| self.selected == Some(Selected::Force(plan.force)))
    }

    fn do_to_selected(
        &mut self,
        operation: fn(Selected) -> Operation,
        context: ScreenContext,
    ) -> Effect<Action> {
        match self.selected {
            Some(selected) => self.update(Message::Do(operation(selected)), context),
            None => Effect::error("select a place, route, force or session first"),
        }
    }

    fn selected_route<'a>(&self, state: &'a State) -> Option<&'a Route> {
        match self.selected? {
            Selected::Route(id) => state.theatre.routes.get(&id),
            _ => None,
        }
    }

    fn selected_session<'a>(&self, state: &'a State) -> Option<&'a Session> {
        match self.selected? {
            Selected::Session(id) => state.theatre.sessions.get(&id),
            _ => None,
        }
    }

    /// The selected contact, or else the first that is waiting to be fought.
    fn contact_in_question(&self, state: &State) -> Option<ContactId> {
        match self.selected {
            Some(Selected::Contact(contact)) => Some(contact),
            _ => state.contacts().next().map(|contact| contact.id),
        }
    }
}

fn exists(state: &State, selected: Selected) -> bool {
    let theatre = &state.theatre;
    match selected {
        Selected::Place(id) => theatre.places.contains_key(&id),
        Selected::Route(id) => theatre.routes.contains_key(&id),
        Selected::Force(id) => theatre.forces.contains_key(&id),
        Selected::Contact(id) => state.contacts().any(|contact| contact.id == id),
        Selected::Sighting(side, subject) => theatre.sightings.contains_key(&(side, subject)),
        Selected::Session(id) => theatre.sessions.contains_key(&id),
        Selected::Rider(id) => theatre.couriers.riders.contains_key(&id),
    }
}
