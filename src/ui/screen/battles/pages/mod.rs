//! Draws the battle recorder: its toolbar and keys, and the parts that its pages share. Each page
//! has a file of its own here.

mod aftermath;
mod feats;
mod losses;
mod morale;
mod who;

use iced::keyboard::key::Named;
use iced::widget::{Column, Row, column, container, row, space};
use iced::{Center, Element, Fill, padding};

use super::line::{Cell, UnitLine};
use super::recorder::{Message, Page, Recorder, cell_id};
use crate::campaign::fact::SideResult;
use crate::campaign::{Campaign, Node};
use crate::rules::experience::BattleResult;
use crate::ui::theme;
use crate::ui::widget::Segment;
use crate::ui::widget::{
    KeyPress, bold, card, divider, number_field, one_line, primary_button, screen_layout,
    scrolling, secondary_button, segmented_choice, tick_box, toolbar, with_keys,
};

const CELL_WIDTH: f32 = 56.0;
const PAGE_BUTTON_WIDTH: f32 = 98.0;
const NAME_WIDTH: f32 = 200.0;

impl Recorder {
    pub fn view<'a>(&'a self, campaign: &'a Campaign) -> Element<'a, Message> {
        let page = match self.page {
            Page::Who => self.who_page(campaign),
            Page::Losses => self.losses_page(),
            Page::Morale => self.morale_page(),
            Page::Aftermath => self.aftermath_page(),
        };

        let view = with_keys(screen_layout(self.toolbar(), page, None), |press| {
            self.on_key(press)
        });
        if self.page == Page::Who {
            view.into()
        } else {
            view.with_grid_keys().into()
        }
    }

    fn toolbar(&self) -> Row<'_, Message> {
        let mut pages = vec![
            (Page::Who, "1  Who fought"),
            (Page::Losses, "2  Losses"),
            (Page::Morale, "3  Morale"),
        ];
        if self.has_an_aftermath() {
            pages.push((Page::Aftermath, "4  Aftermath"));
        }
        let width = PAGE_BUTTON_WIDTH * pages.len() as f32;
        let page_buttons = pages
            .into_iter()
            .map(|(page, label)| Segment::new(label, page == self.page, Message::Go(page)));

        let (title, discard_label) = match self.corrects {
            Some(_) => ("Correct a battle", "Discard"),
            None if self.is_from_a_game() => ("The result", "Back to the game"),
            None => ("Record a battle", "Discard"),
        };
        let (next_label, next) = self.main_button();

        toolbar(title)
            .push(segmented_choice(page_buttons).width(width))
            .push(space().width(Fill))
            .push(secondary_button(discard_label, Message::Discard))
            .push(primary_button(next_label, next))
    }

    /// The label and the message of the button that goes to the next page, or records the battle.
    fn main_button(&self) -> (&'static str, Message) {
        match self.page {
            Page::Who => ("Next: losses", Message::Go(Page::Losses)),
            Page::Losses if !self.lines.is_empty() => ("Next: morale", Message::Go(Page::Morale)),
            Page::Losses | Page::Morale if self.has_an_aftermath() => {
                ("Next: aftermath", Message::Go(Page::Aftermath))
            }
            _ if self.corrects.is_some() => ("Correct it", Message::Record),
            _ => ("Record it", Message::Record),
        }
    }

    /// In a grid, Enter moves down the column, and comes here only from the last cell.
    fn on_key(&self, press: &KeyPress) -> Option<Message> {
        let (_, next) = self.main_button();
        match (self.page, press.named()) {
            _ if press.is_ctrl_enter() => Some(next),
            (Page::Who | Page::Losses, Some(Named::Enter)) if !press.is_in_a_field => Some(next),
            (Page::Losses, Some(Named::Enter)) if !press.modifiers.shift() => Some(next),
            (Page::Losses, Some(Named::F5)) => self.first_sides_result(BattleResult::Victory),
            (Page::Losses, Some(Named::F6)) => self.first_sides_result(BattleResult::Draw),
            (Page::Losses, Some(Named::F7)) => self.first_sides_result(BattleResult::Defeat),
            (Page::Morale, Some(Named::Enter)) => Some(Message::NextThrow),
            (Page::Morale, _) if press.with_ctrl() == Some('r') => Some(Message::RollTheRest),
            _ => None,
        }
    }

    fn first_sides_result(&self, result: BattleResult) -> Option<Message> {
        Some(Message::Result(self.sides.first()?.side, result))
    }

    /// The battle's name and date, with a tick box if it could settle a contact on the map.
    fn caption(&self) -> Element<'_, Message> {
        let settles = self.contact().map(|_| {
            tick_box(
                "It settles the contact: the beaten fall back, and the victors hold the ground",
                self.settles,
                Message::Settles,
            )
        });
        row![
            one_line(
                bold(format!("{} · {}", self.battle_name(), self.state.date))
                    .size(theme::NAME_SIZE),
                Fill
            ),
            settles
        ]
        .align_y(Center)
        .into()
    }

    /// A unit's name, followed by its formation's if another unit in the battle has the same name.
    fn name_of(&self, line: &UnitLine) -> String {
        let name = &line.unit.profile.name;
        let namesakes = self
            .lines
            .iter()
            .filter(|other| other.unit.profile.name == *name)
            .count();
        if namesakes > 1 {
            format!("{name}, {}", self.state.name(line.unit.parent))
        } else {
            name.clone()
        }
    }

    /// One cell of the line at `index`. Its placeholder shows what is used if nothing is typed.
    fn cell(&self, index: usize, which: Cell, placeholder: impl ToString) -> Element<'_, Message> {
        let line = &self.lines[index];
        let is_wrong = line.error.as_ref().is_some_and(|error| error.cell == which);
        let typed = move |text| Message::Typed(index, which, text);
        number_field(&placeholder.to_string(), line.typed(which), is_wrong, typed)
            .id(cell_id(index, which))
            .width(CELL_WIDTH)
            .into()
    }

    /// The table of a page: a band for each side, with a row for each of its units, and any footer.
    fn grid<'a>(
        &'a self,
        headings: Row<'a, Message>,
        side_details: impl Fn(&'a SideResult) -> Row<'a, Message>,
        unit_row: impl Fn(usize, &'a UnitLine) -> Element<'a, Message>,
        footer: Option<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let inset = padding::all(4).left(12).right(16);

        let mut rows = Column::new();
        for side in &self.sides {
            let name = one_line(bold(self.state.name(Node::Side(side.side))), NAME_WIDTH);
            let band = container(row![name, side_details(side)].spacing(6).align_y(Center))
                .padding(inset)
                .width(Fill)
                .center_y(38)
                .style(theme::filled(|palette| palette.band));
            rows = rows.push(band);

            for (index, line) in self.lines.iter().enumerate() {
                if line.side.side == side.side {
                    rows = rows.push(column![
                        container(unit_row(index, line)).padding(inset),
                        divider()
                    ]);
                }
            }
        }

        let headings = headings
            .spacing(6)
            .padding(inset.top(8).bottom(8))
            .align_y(iced::Bottom);
        card(column![headings, divider(), scrolling(rows.push(footer))]).into()
    }
}
