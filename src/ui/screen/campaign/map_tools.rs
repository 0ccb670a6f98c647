//! The umpire's tools for making the map, which stand in two rows above it, and the advice that
//! stands on a map with nothing on it.

use std::mem::discriminant;

use iced::widget::{center, column, container, opaque, row};
use iced::{Center, Element, Fill};

use super::{CampaignScreen, Message, Operation, Tool};
use crate::campaign::State;
use crate::ui::theme::SMALL_SIZE;
use crate::ui::widget::{
    Segment, bold, card, link, muted, one_line, primary_button, secondary_button, segmented_choice,
    shortcut_label, small, title,
};

impl CampaignScreen {
    pub(super) fn map_tools<'a>(&'a self, state: &'a State) -> Element<'a, Message> {
        let tools = [
            ("Select", Tool::Select),
            ("Add places", Tool::Place),
            ("Add routes", Tool::Route(None)),
            ("Add a sighting", Tool::Sighting),
        ];
        let tools = tools.map(|(label, tool)| {
            let is_chosen = discriminant(&tool) == discriminant(&self.tool);
            Segment::new(label, is_chosen, Message::Tool(tool))
        });

        let theatre = &state.theatre;
        let offer = |label, operation| link(label, Message::Do(operation));
        let has_a_picture = theatre.picture.is_some();
        let sources = row![
            offer("Import…", Operation::ImportMap),
            offer("Generate…", Operation::GenerateTheatre),
            has_a_picture.then(|| offer("Hex grid…", Operation::LayHexGrid)),
            offer("Map picture…", Operation::ChoosePicture),
            has_a_picture.then(|| offer("Remove it", Operation::RemovePicture))
        ];
        let controls = row![segmented_choice(tools).width(380), sources].spacing(12);

        // These are offered for as long as there may be something left to set up.
        let has_many_sides = state.current_sides().nth(2).is_some();
        let are_all_enemies = has_many_sides && theatre.allies.is_empty();
        let is_about_to_start = !theatre.forces.is_empty() && state.date == state.start;
        let advice = if are_all_enemies && is_about_to_start && self.tool == Tool::Select {
            bold("Every side is the enemy of every other, until you make some of them allies.")
                .size(SMALL_SIZE)
        } else {
            small(self.tool_advice(state))
        };
        let next_steps = row![
            one_line(advice, Fill),
            self.has_units_in_no_force
                .then(|| offer("Make forces…", Operation::MakeForces).padding([0, 6])),
            has_many_sides
                .then(|| offer("Allies and enemies…", Operation::SetAlliance).padding([0, 6]))
        ];
        column![controls.align_y(Center).wrap(), next_steps.align_y(Center)]
            .spacing(5)
            .into()
    }

    /// The ways to get a map, for one that is blank.
    pub(super) fn first_steps<'a>(&self, state: &State) -> Option<Element<'a, Message>> {
        let theatre = &state.theatre;
        let is_blank =
            theatre.places.is_empty() && theatre.landscape.is_empty() && theatre.picture.is_none();
        if !is_blank || self.tool != Tool::Select {
            return None;
        }

        let advice = shortcut_label(
            "Copy a table of places from a spreadsheet, and paste it here with ^V. Then do the same \
             for the routes and the armies. Or drop the files on this window.",
        );
        let buttons = row![
            primary_button("Paste a table", Message::Do(Operation::Paste)),
            secondary_button("Import a map…", Message::Do(Operation::ImportMap)),
            secondary_button(
                "Generate a theatre…",
                Message::Do(Operation::GenerateTheatre)
            )
        ];
        let content = column![
            title("There is no map yet"),
            muted(advice).align_x(Center),
            buttons.spacing(8).wrap().align_x(Center)
        ];
        let content = container(content.spacing(12).align_x(Center))
            .padding(20)
            .max_width(470);
        Some(center(opaque(card(content))).clip(true).into())
    }
}
