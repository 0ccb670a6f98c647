//! The dialog in which orders are typed or pasted as text. Beside the text, it shows what was
//! understood, when each force would arrive, and any line that is at fault.

use std::sync::Arc;

use iced::widget::{Column, Id, column, container, row, text, text_editor};
use iced::{Element, Fill};

use crate::campaign::{Campaign, Command, ForceTitles, SideId};
use crate::import::orders::{self, OrdersText};
use crate::text::{capitalised, listed};
use crate::ui::effect::{DialogContent, DialogPage, Effect, ImportInput, padded};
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

/// Whose orders the dialog takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Writer {
    /// Whoever the text says, or else the umpire.
    Anyone,
    /// The players whom the text names.
    Players,
    /// This player, whether or not the text says so.
    Player(String),
    /// The side or the player who is looking, and who can only give orders.
    Viewer,
}

impl Writer {
    /// Who types orders while this side's view is shown, or with `None` the umpire's.
    pub fn looking(side: Option<SideId>) -> Self {
        side.map_or(Self::Anyone, |_| Self::Viewer)
    }
}

pub struct TypedOrders {
    campaign: Arc<Campaign>,
    writer: Writer,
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
    pub fn new(campaign: Arc<Campaign>, writer: Writer, text: &str) -> Self {
        let mut dialog = Self {
            campaign,
            writer,
            editor: text_editor::Content::with_text(text),
            orders: None,
        };
        dialog.read();
        dialog
    }

    fn read(&mut self) {
        let text = self.editor.text();
        self.orders = (!text.trim().is_empty()).then(|| match &self.writer {
            Writer::Anyone => OrdersText::receive(&self.campaign, &text, None),
            Writer::Player(name) => OrdersText::receive(&self.campaign, &text, Some(name)),
            Writer::Players => OrdersText::receive(&self.campaign, &text, None).only_from_players(),
            Writer::Viewer => {
                OrdersText::read(self.campaign.state(), &text, None).only_for_forces()
            }
        });
    }

    fn understood<'a>(&'a self, orders: &'a OrdersText) -> Element<'a, Message> {
        let state = self.campaign.state();
        let titles = ForceTitles::of(state);
        let senders = (!orders.replies.is_empty()).then(|| {
            muted(format!(
                "From {}.",
                listed(orders.replies.iter().map(|reply| &reply.from.name))
            ))
        });
        let faults = orders
            .faults
            .iter()
            .map(|fault| error_text(&fault.to_string()).into());
        let forces = orders
            .forces
            .iter()
            .take(MOST_FORCES_SHOWN)
            .filter_map(|orders| {
                let name = bold(titles.title(state.force(orders.force).ok()?));
                let plan = orders
                    .plan
                    .iter()
                    .map(|line| text(line).size(theme::DETAIL_SIZE).into());
                let no_orders = orders.plan.is_empty().then(|| muted("No orders."));
                Some(column![name, no_orders].extend(plan).spacing(2).into())
            });
        let post = orders
            .post_in_words(state)
            .into_iter()
            .map(|line| text(line).size(theme::DETAIL_SIZE).into());
        let remarks = orders
            .remarks
            .iter()
            .take(MOST_FORCES_SHOWN)
            .map(|remark| small(capitalised(&remark.to_string()) + ".").into());

        Column::with_children(faults)
            .push(senders)
            .extend(forces)
            .extend(post)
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
            None => {
                muted("Type or paste the orders as they came, or drop their files here.").into()
            }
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
        let title = match &self.writer {
            Writer::Player(name) => format!("The reply of {name}"),
            Writer::Players => "The players’ replies".to_owned(),
            Writer::Anyone | Writer::Viewer => "Orders as text".to_owned(),
        };
        DialogPage::new(title, 940.0, padded(body))
            .main_button("Give the orders", can_be_given.then_some(Message::Give))
    }

    fn accepts_dropped_files(&self) -> bool {
        true
    }

    /// Adds another reply under those that are there.
    fn add_import(&self, input: &ImportInput) -> Option<Effect<Command>> {
        let campaign = Arc::clone(&self.campaign);
        let writer = self.writer.clone();
        let so_far = self.editor.text();
        let input = input.clone();
        Some(Effect::background("Reading…", move |_| {
            let reply = orders::text_of(&input.bytes()?).map_err(|error| input.refusal(&error))?;
            let text = orders::joined(&so_far, &reply)
                .map_err(|error| format!("{}: {error}", input.name()))?;
            Ok(move || Effect::open(Self::new(campaign, writer, &text)))
        }))
    }

    fn first_field(&self) -> Option<Id> {
        Some(Id::new(EDITOR))
    }
}
