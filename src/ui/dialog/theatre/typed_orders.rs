//! The dialog in which orders are typed or pasted as text. Beside the text, it shows what was
//! understood, when each force would arrive, and any line that is at fault.

use iced::widget::{Column, Id, column, container, row, text, text_editor};
use iced::{Element, Fill};

use crate::campaign::{Command, ForceTitles, SideId, State};
use crate::import::orders::{LineNote, OrdersText};
use crate::text::capitalised;
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::theme;
use crate::ui::widget::{bold, error_text, muted, scrolling, section, small};

const EDITOR: &str = "typed orders";
const HEIGHT: f32 = 400.0;
const MOST_FORCES_SHOWN: usize = 100;

const EXAMPLE: &str = "Orders from Ney
II Corps: march to Quatre Bras; hold
I Corps: forced march to Frasnes via Gosselies, then rest 2 days
Reserve Cavalry: scout Nivelles
II Corps: if outnumbered fall back to Gosselies";

const ADVICE: &str = "A line for each force: its name, a colon, and its orders. These replace the \
    orders that it has. It can march, forced march, fall back, scout, screen, hold, rest, ambush, \
    storm, follow, join, detach, pursue, withdraw, avoid battle or march to the guns.";

pub struct TypedOrders {
    state: State,
    /// The side that is looking, if it is not the umpire.
    viewer: Option<SideId>,
    editor: text_editor::Content,
    /// `None` while nothing has been typed.
    orders: Option<OrdersText>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Edited(text_editor::Action),
    Give,
}

impl TypedOrders {
    pub fn new(state: &State, viewer: Option<SideId>, text: &str) -> Self {
        let mut dialog = Self {
            state: state.clone(),
            viewer,
            editor: text_editor::Content::with_text(text),
            orders: None,
        };
        dialog.read();
        dialog
    }

    fn read(&mut self) {
        let text = self.editor.text();
        self.orders = (!text.trim().is_empty()).then(|| OrdersText::read(&self.state, &text, None));

        if let Some(orders) = self.orders.as_mut().filter(|_| self.viewer.is_some()) {
            orders.replies.clear();
            orders
                .faults
                .extend(orders.letters.drain(..).map(|letter| LineNote {
                    line: Some(letter.line),
                    message: "a letter goes through the umpire".to_owned(),
                }));
        }
    }

    fn understood<'a>(&'a self, orders: &'a OrdersText) -> Element<'a, Message> {
        let titles = ForceTitles::of(&self.state);
        let faults = orders
            .faults
            .iter()
            .map(|fault| error_text(&fault.to_string()).into());
        let forces = orders
            .forces
            .iter()
            .take(MOST_FORCES_SHOWN)
            .filter_map(|orders| {
                let name = bold(titles.title(self.state.force(orders.force).ok()?));
                let plan = orders
                    .plan
                    .iter()
                    .map(|line| text(line).size(theme::DETAIL_SIZE).into());
                let no_orders = orders.plan.is_empty().then(|| muted("No orders."));
                Some(column![name, no_orders].extend(plan).spacing(2).into())
            });
        let letters = orders.letters.iter().map(|letter| {
            column![
                text(letter.to_string()).size(theme::DETAIL_SIZE),
                small("It is kept in the journal, for the umpire to deliver.")
            ]
            .into()
        });
        let remarks = orders
            .remarks
            .iter()
            .take(MOST_FORCES_SHOWN)
            .map(|remark| small(capitalised(&remark.to_string()) + ".").into());

        Column::with_children(faults)
            .extend(forces)
            .extend(letters)
            .extend(remarks)
            .spacing(10)
            .padding(iced::padding::right(14))
            .into()
    }
}

impl DialogContent for TypedOrders {
    type Message = Message;
    type Action = Command;

    fn update(&mut self, message: Message) -> Effect<Command> {
        match message {
            Message::Edited(action) => {
                let is_an_edit = action.is_edit();
                self.editor.perform(action);
                if is_an_edit {
                    self.read();
                }
                Effect::None
            }
            Message::Give => self
                .orders
                .as_ref()
                .and_then(OrdersText::command)
                .map_or(Effect::None, Effect::Action),
        }
    }

    fn page(&self) -> DialogPage<'_, Message> {
        let editor = text_editor(&self.editor)
            .id(Id::new(EDITOR))
            .placeholder(EXAMPLE)
            .on_action(Message::Edited)
            .height(Fill)
            .padding([7, 9])
            .style(theme::editor);
        let understood = match &self.orders {
            Some(orders) => self.understood(orders),
            None => muted("Type or paste the orders, as they come from mail or chat.").into(),
        };

        let panes = row![
            editor,
            container(section("What is understood", scrolling(understood))).width(Fill)
        ];
        let body = column![muted(ADVICE), panes.spacing(18).height(HEIGHT)].spacing(12);
        let can_be_given = self
            .orders
            .as_ref()
            .is_some_and(|orders| orders.faults.is_empty());
        DialogPage::new("Orders as text", 940.0, padded(body))
            .main_button("Give the orders", can_be_given.then_some(Message::Give))
    }

    fn first_field(&self) -> Option<Id> {
        Some(Id::new(EDITOR))
    }
}
