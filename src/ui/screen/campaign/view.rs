//! Lays out the Campaign screen, with its toolbar and the umpire's map tools, and gives its keys.

use iced::keyboard::key::Named;
use iced::widget::{Row, column, container, responsive, row, space, stack};
use iced::{Element, Fill};

use super::between_battles::{is_league_in_front, league};
use super::map::Map;
use super::{CampaignScreen, Message, Operation, Tool};
use crate::campaign::State;
use crate::report::sketch::KEY_WIDTH;
use crate::ui::screen::ScreenContext;
use crate::ui::widget::scene::scene;
use crate::ui::widget::{
    KeyPress, banner, card, edge_to_edge_layout, inspector, link, painting, primary_button,
    scrolling, secondary_button, toolbar, with_keys,
};

const LEAGUE_WIDTH: f32 = 560.0;

impl CampaignScreen {
    pub fn view<'a>(&'a self, context: ScreenContext<'a>) -> Element<'a, Message> {
        let state = context.campaign.state();
        let is_umpire = context.viewer.is_none();

        let winner = state.theatre.verdict.as_ref().map(|verdict| {
            banner(format!("{}.", verdict.words(state)), row![], |palette| {
                palette.warning
            })
        });
        let map_and_list = responsive(move |size| {
            column![
                self.map_with_its_key(context),
                self.force_list(state, is_umpire, size)
            ]
            .spacing(6)
            .into()
        });
        let work_area = match league(context).filter(|_| is_league_in_front(state)) {
            Some(league) => column![
                winner,
                card(scrolling(league.padding(14))).max_width(LEAGUE_WIDTH)
            ],
            None => column![
                winner,
                is_umpire.then(|| self.map_tools(state)),
                map_and_list
            ],
        };

        let panel = self
            .selected
            .and_then(|selected| self.inspect(selected, context))
            .unwrap_or_else(|| self.overview(context));

        let view = edge_to_edge_layout(
            campaign_toolbar(context),
            work_area.spacing(4).padding([8, 10]),
            Some(inspector(panel)),
        );
        with_keys(view, move |press| on_key(press, context)).into()
    }

    fn map_with_its_key<'a>(&'a self, context: ScreenContext<'a>) -> Element<'a, Message> {
        let is_umpire = context.viewer.is_none();
        let map = scene(Map {
            screen: self,
            state: context.campaign.state(),
            is_umpire,
            density: context.density,
        });
        let key = painting(context.density, |size, palette| {
            self.drawing.key(size, palette)
        });
        let links = row![
            link("Fit", Message::FitMap),
            space().width(Fill),
            is_umpire.then(|| link("Colours…", Message::Do(Operation::ColourSides)))
        ];
        let first_steps = self
            .first_steps(context.campaign.state())
            .filter(|_| is_umpire);
        let map = stack![map].push(first_steps);
        let margin = column![key, container(links).padding(3)].width(KEY_WIDTH);
        card(container(row![map, margin]).id("map"))
            .height(Fill)
            .into()
    }

    /// Says how to use the tool that is chosen.
    pub(super) fn tool_advice(&self, state: &State) -> String {
        let theatre = &state.theatre;
        match self.tool {
            Tool::Select if theatre.places.is_empty() && theatre.picture.is_some() => {
                "Lay a hex grid over the picture, or add places to it.".to_owned()
            }
            Tool::Select if theatre.places.is_empty() => {
                "Make a map, or play without one.".to_owned()
            }
            Tool::Select if theatre.routes.is_empty() => {
                "Next, paste a table of routes, or press Add routes.".to_owned()
            }
            Tool::Select if state.units.slot_count() == 0 => {
                "Next, paste the armies: a table of units with a Place column.".to_owned()
            }
            Tool::Select => "Drag a flag to a place to march there. The wheel zooms.".to_owned(),
            Tool::Place => "Click where each place is.".to_owned(),
            Tool::Route(None) => {
                "Click the place at one end, and then the place at the other.".to_owned()
            }
            Tool::Route(Some(from)) => format!("From {} to where?", theatre.place_name(from)),
            Tool::Sighting => "Click the place or route where the enemy is said to be.".to_owned(),
            Tool::Put(force) => format!(
                "Click a place or a route, to put {} there.",
                state.force_title(force)
            ),
        }
    }
}

fn campaign_toolbar<'a>(context: ScreenContext) -> Row<'a, Message> {
    let state = context.campaign.state();
    let can_referee = context.can_referee();
    let (first_label, first_operation) = match context.viewer {
        None => ("Briefings…", Operation::PrintBriefings),
        Some(_) if can_referee => ("Suggest orders…", Operation::SuggestOrders),
        Some(_) => ("Briefing…", Operation::PrintBriefings),
    };
    let has_forces = !state.theatre.forces.is_empty();

    // A league with no map has no orders to give, and goes on a round at a time.
    if is_league_in_front(state) {
        let next_round = context
            .viewer
            .is_none()
            .then(|| primary_button("Next round…", Message::Do(Operation::NextRound)));
        return toolbar("Campaign")
            .push(space().width(Fill))
            .push(secondary_button(
                "Print the roster…",
                Message::Do(Operation::PrintRoster),
            ))
            .push(next_round);
    }

    toolbar("Campaign")
        .push(space().width(Fill))
        .push(secondary_button(first_label, Message::Do(first_operation)))
        .push(secondary_button(
            "Type orders…",
            has_forces.then_some(Message::Do(Operation::TypeOrders)),
        ))
        .push(secondary_button(
            "Try the plan",
            has_forces.then_some(Message::Do(Operation::TryThePlan)),
        ))
        .push(can_referee.then(|| secondary_button("Next day", Message::Do(Operation::NextDay))))
        .push(
            can_referee.then(|| {
                primary_button("Advance to next event", Message::Do(Operation::NextEvent))
            }),
        )
}

fn on_key(press: &KeyPress, context: ScreenContext) -> Option<Message> {
    let is_umpire = context.viewer.is_none();
    match (press.named(), press.with_ctrl()) {
        (Some(Named::Escape), _) => Some(Message::Select(None)),
        _ if press.is_ctrl_enter() && context.can_referee() => {
            Some(Message::Do(Operation::NextEvent))
        }
        (_, Some('t')) => Some(Message::Do(Operation::TypeOrders)),
        (_, Some('p')) => Some(Message::Do(Operation::PrintBriefings)),
        (_, Some('v')) if is_umpire => Some(Message::Do(Operation::Paste)),
        (_, Some('n')) if is_umpire => Some(Message::Do(Operation::NewForce)),
        _ => press.row_step().map(Message::Step),
    }
}
