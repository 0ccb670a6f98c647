//! One unit's morale over the whole campaign.

mod plot;

use iced::widget::canvas::Cache;
use iced::widget::{Row, column, container, row, space, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::Shared;
use crate::campaign::{Campaign, Member, Node, State};
use crate::report::chart::{Format, MoraleChart};
use crate::report::palette::Palette;
use crate::ui::action::{Action, Place};
use crate::ui::dialog::export;
use crate::ui::picker::{self, Dress, Picker};
use crate::ui::widget::{
    Press, action, card, clipped, empty, figure, keys, link, muted, screen, shaded, small, strong, toolbar,
};

#[derive(Clone, Debug)]
pub enum Message {
    Picker(picker::Message),
    Step(isize),
    Hover(Option<usize>),
    Export(Format),
    Go(Place),
}

#[derive(Default)]
pub struct Morale {
    subject: Option<Member>,
    picker: Option<Picker>,
    chart: Option<MoraleChart>,
    drawing: Cache,
    /// The index of the day under the pointer.
    hovered: Option<usize>,
}

impl Morale {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let state = campaign.state();
        let picker = self
            .picker
            .get_or_insert_with(|| Picker::new(state, |state: &State, node| !node.is_group() && state.holds(node)));
        picker.refresh(state);
        let fallback = || {
            state
                .standing_units()
                .max_by_key(|unit| (unit.condition.lifetime, std::cmp::Reverse(unit.id)))
                .map(|unit| Member::Unit(unit.id))
        };
        let subject = self.subject.filter(|&who| state.condition(who).is_some()).or_else(fallback);
        subject.into_iter().for_each(|who| picker.reveal(who.into()));
        self.show(campaign, subject);
    }

    pub fn follow(&mut self, who: Member) {
        self.subject = Some(who);
    }

    fn show(&mut self, campaign: &Campaign, subject: Option<Member>) {
        (self.subject, self.hovered) = (subject, None);
        self.chart = subject.map(|who| MoraleChart::new(campaign, who));
        self.drawing.clear();
    }

    pub fn update(&mut self, message: Message, shared: Shared) -> Action {
        let state = shared.campaign.state();
        let picked = match (message, &mut self.picker) {
            (Message::Picker(message), Some(picker)) => picker.update(message, state),
            (Message::Step(rows), Some(picker)) => picker.step(state, self.subject.map(Node::from), rows),
            (Message::Hover(day), _) => {
                self.hovered = day;
                None
            }
            (Message::Export(format), _) => {
                return self
                    .chart
                    .clone()
                    .map_or(Action::None, |chart| export::chart(chart, format, shared.folder).into());
            }
            (Message::Go(place), _) => return Action::Go(place),
            (_, None) => None,
        };
        picked.and_then(Node::member).into_iter().for_each(|who| self.show(shared.campaign, Some(who)));
        Action::None
    }

    pub fn view<'a>(&'a self, campaign: &'a Campaign, palette: &'static Palette) -> Element<'a, Message> {
        let state = campaign.state();
        let (Some(who), Some(chart), Some(picker)) = (self.subject, &self.chart, &self.picker) else {
            return screen(
                toolbar("Morale"),
                empty(
                    "No units to chart",
                    "Add or import units on the roster. Their morale is drawn here as the days pass.",
                    row![],
                ),
                None,
            );
        };
        let exports =
            Format::VARIANTS.iter().map(|&format| action(format!("Export {format}…"), Message::Export(format)).into());
        let toolbar = toolbar("Morale").push(space().width(Fill)).push(Row::with_children(exports).spacing(8));
        let head = column![
            row![
                clipped(strong(&chart.title).size(15), Fill),
                link("In the roster", Message::Go(Place::Roster(who.into()))),
                link("Whole history", Message::Go(Place::Journal(Some(who.into()))))
            ]
            .align_y(Center),
            clipped(muted(format!("Effective EDNA, {} · {}", chart.period(), chart.subtitle)), Fill),
        ];
        let key = row![
            strong("○"),
            small("Battle"),
            space().width(8),
            shaded(strong("×"), |palette| palette.bad),
            small("Broken"),
            space().width(Fill),
            small("Point at a day to see what happened")
        ];
        let work = column![
            head.spacing(2),
            plot::view(chart, &self.drawing, self.hovered, state, palette),
            key.spacing(5).align_y(Center)
        ];
        let side = picker.view(state, move |node| {
            let edna =
                node.member().and_then(|member| state.condition(member)).map(|condition| match condition.is_broken() {
                    true => shaded(text("Broken"), |palette| palette.bad),
                    false => text(state.rules.effective_edna(condition).to_string()),
                });
            Dress {
                is_chosen: node == who.into(),
                before: None,
                after: edna.map(|edna| figure(edna, 48.0).padding(iced::padding::right(4)).into()),
            }
        });
        let view = screen(
            toolbar,
            card(work.spacing(10).padding(14)).max_height(620),
            Some(container(side.map(Message::Picker)).padding(14).into()),
        );
        keys(view, |press: &Press| press.rows().map(Message::Step)).into()
    }
}
