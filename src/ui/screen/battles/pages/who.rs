//! The battle recorder's first page: the battle's name and date on the left, and on the right the
//! roster, in which the umpire ticks who fought.

use iced::Element;
use iced::widget::{Column, column, responsive, row, text};

use crate::campaign::roster::Headcount;
use crate::campaign::{Campaign, Member, Node};
use crate::text::counted;
use crate::ui::picker::{self, RowDecoration};
use crate::ui::screen::battles::recorder::{Message, NAME_FIELD, Page, Recorder};
use crate::ui::widget::morale::{morale_at_a_glance, stage_and_mood};
use crate::ui::widget::{
    bold, error_text, muted, one_line, right_aligned, secondary_button, small, text_field, tick_box,
};

const FORM_WIDTH: f32 = 250.0;
/// A narrower list leaves out the trends and duties, to keep room for the names.
const WIDTH_FOR_ALL_DETAILS: f32 = 700.0;

impl Recorder {
    pub(super) fn who_page<'a>(&'a self, campaign: &'a Campaign) -> Element<'a, Message> {
        let name = text_field(&self.battle_name(), &self.name, Message::Name)
            .id(NAME_FIELD)
            .on_submit(Message::Go(Page::Losses));
        let date: Element<_> = match self.corrects {
            Some(_) => muted(format!("{}. Change it in the journal.", self.state.date)).into(),
            None => text_field(&self.state.date.to_string(), &self.date, Message::Date)
                .on_submit(Message::Go(Page::Losses))
                .into(),
        };
        let sides = self.sides.iter().map(|side| {
            let lines = self.lines.iter().filter(|line| line.side.side == side.side);
            let units = lines.clone().count();
            let strength: Headcount = lines.map(|line| line.unit.strength).sum();
            column![
                bold(self.state.name(Node::Side(side.side))),
                muted(format!("{}, {strength} strong", counted(units, "unit")))
            ]
            .into()
        });
        let form = column![
            column![small("Name of the battle"), name].spacing(3),
            column![
                small("Fought on"),
                date,
                self.date_error.as_deref().map(error_text)
            ]
            .spacing(3),
            muted(
                "Tick the units that fought, or whole formations. Their characters go with them."
            ),
            row![
                secondary_button("All in the line", Message::TickAllInTheLine),
                secondary_button("Nobody", Message::UntickAll)
            ]
            .spacing(8),
            Column::with_children(sides).spacing(10),
        ];
        let picker = responsive(move |room| {
            let has_room = room.width >= WIDTH_FOR_ALL_DETAILS;
            self.picker
                .view(&self.state, move |node| {
                    self.row_for(campaign, node, has_room)
                })
                .map(Message::Picker)
        });
        row![form.spacing(14).width(FORM_WIDTH), picker]
            .spacing(20)
            .into()
    }

    /// A node's tick box, and a unit's morale and strength. Its trend and duty need more room.
    fn row_for<'a>(&'a self, campaign: &Campaign, node: Node, has_room: bool) -> RowDecoration<'a> {
        let unit = node.unit().and_then(|id| self.state.units.get(id));
        let details = unit.map(|unit| {
            let member = Member::Unit(unit.id);
            let morale = if has_room {
                morale_at_a_glance(campaign, &self.state, member)
            } else {
                stage_and_mood(&self.state, member).map(Element::from)
            };
            let duty = has_room.then(|| one_line(muted(unit.condition.duty.to_string()), 80));
            let cells = row![
                morale,
                right_aligned(text(unit.strength.to_string()), 56.0),
                duty
            ];
            cells.spacing(12).align_y(iced::Center).into()
        });

        let tick = tick_box("", self.ticked.contains(&node), move |_| {
            picker::Message::Pick(node)
        });
        RowDecoration {
            is_chosen: false,
            before: Some(tick.spacing(0).into()),
            after: details,
        }
    }
}
