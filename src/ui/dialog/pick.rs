//! A dialog for choosing from the roster: either one thing with a click, or several with ticks.
//!
//! A node is anything on the roster: a side, a formation, a unit or a character.

use std::collections::HashSet;

use iced::widget::Id;

use crate::campaign::{Campaign, Node, State, Tree};
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::picker::{self, Picker, RowDecoration};
use crate::ui::widget::morale::morale_at_a_glance;
use crate::ui::widget::tick_box;

#[derive(Clone, Debug)]
pub enum Message {
    Picker(picker::Message),
    Done,
}

/// Says what to do with the chosen nodes.
type OnChosen<Action> = Box<dyn Fn(&State, &[Node]) -> Effect<Action>>;

pub struct PickDialog<Action> {
    title: String,
    state: State,
    /// The campaign, in a dialog that shows each unit's morale and its trend.
    campaign: Option<Campaign>,
    picker: Picker,
    /// The ticked nodes. It is `None` in a dialog without ticks, where the first click decides.
    ticked: Option<HashSet<Node>>,
    on_chosen: OnChosen<Action>,
}

impl<Action: 'static> PickDialog<Action> {
    /// Asks for one node. The list shows those that `is_offered` allows, and whatever holds them.
    pub fn new(
        title: String,
        state: &State,
        is_offered: impl Fn(&State, Node) -> bool + 'static,
        on_chosen: impl Fn(&State, Node) -> Effect<Action> + 'static,
    ) -> Self {
        let on_first = move |state: &State, nodes: &[Node]| match nodes.first() {
            Some(&node) => on_chosen(state, node),
            None => Effect::None,
        };
        Self {
            ticked: None,
            ..Self::several(title, state, is_offered, [], on_first)
        }
    }

    /// Asks for any number of nodes. Ticking a formation ticks everything in it. `on_chosen` gets
    /// the ticked nodes that `is_offered` allows, in the roster's order.
    pub fn several(
        title: String,
        state: &State,
        is_offered: impl Fn(&State, Node) -> bool + 'static,
        ticked_at_first: impl IntoIterator<Item = Node>,
        on_chosen: impl Fn(&State, &[Node]) -> Effect<Action> + 'static,
    ) -> Self {
        let ticked =
            with_whole_formations(state, ticked_at_first.into_iter().collect(), &is_offered);
        Self {
            title,
            state: state.clone(),
            campaign: None,
            picker: Picker::new(state, is_offered),
            ticked: Some(ticked),
            on_chosen: Box::new(on_chosen),
        }
    }

    /// Shows each unit's morale and its trend, for a choice of who is to fight.
    pub fn with_morale(self, campaign: &Campaign) -> Self {
        Self {
            campaign: Some(campaign.clone()),
            ..self
        }
    }

    fn click(&mut self, node: Node) -> Effect<Action> {
        let Some(ticked) = &mut self.ticked else {
            return (self.on_chosen)(&self.state, &[node]);
        };

        let contents = Tree::of(&self.state).under(&[node]);
        if ticked.contains(&node) {
            // The formations above it are no longer wholly ticked either.
            for unticked in contents.into_iter().chain(self.state.lineage(node)) {
                ticked.remove(&unticked);
            }
        } else {
            ticked.extend(contents);
        }
        Effect::None
    }

    fn confirm(&self) -> Effect<Action> {
        let mut nodes = Tree::of(&self.state).in_order();
        nodes.retain(|&node| self.is_ticked(node) && self.picker.offers(&self.state, node));
        if nodes.is_empty() {
            return Effect::error("tick at least one");
        }
        (self.on_chosen)(&self.state, &nodes)
    }

    fn is_ticked(&self, node: Node) -> bool {
        self.ticked
            .as_ref()
            .is_some_and(|ticked| ticked.contains(&node))
    }
}

/// Adds to some ticked nodes each formation or side in which all that is offered is ticked. One
/// that is itself offered is left as it is, since ticking it would choose it.
fn with_whole_formations(
    state: &State,
    mut ticked: HashSet<Node>,
    is_offered: impl Fn(&State, Node) -> bool,
) -> HashSet<Node> {
    let mut unticked = Tree::of(state).in_order();
    unticked.retain(|&node| is_offered(state, node) && !ticked.contains(&node));
    let not_whole: HashSet<Node> = unticked
        .into_iter()
        .flat_map(|node| state.lineage(node))
        .collect();

    let above = ticked.iter().flat_map(|&node| state.lineage(node));
    let whole: Vec<Node> = above.filter(|node| !not_whole.contains(node)).collect();
    ticked.extend(whole);
    ticked
}

impl<Action: 'static> DialogContent for PickDialog<Action> {
    type Message = Message;
    type Action = Action;

    fn update(&mut self, message: Message) -> Effect<Action> {
        match message {
            Message::Picker(message) => match self.picker.update(message, &self.state) {
                Some(node) => self.click(node),
                None => Effect::None,
            },
            Message::Done => self.confirm(),
        }
    }

    fn page(&self) -> DialogPage<'_, Message> {
        let has_ticks = self.ticked.is_some();
        let list = self.picker.view(&self.state, move |node| {
            let tick_box = tick_box("", self.is_ticked(node), move |_| {
                picker::Message::Pick(node)
            });
            let morale = |(campaign, member)| morale_at_a_glance(campaign, &self.state, member);
            RowDecoration {
                before: has_ticks.then(|| tick_box.spacing(0).into()),
                after: self.campaign.as_ref().zip(node.member()).and_then(morale),
                ..RowDecoration::default()
            }
        });

        let body = padded(list.map(Message::Picker)).height(460);
        let width = if self.campaign.is_some() {
            700.0
        } else {
            480.0
        };
        let page = DialogPage::new(&self.title, width, body);
        if has_ticks {
            page.main_button("Done", Some(Message::Done))
        } else {
            page
        }
    }

    fn first_field(&self) -> Option<Id> {
        Some(picker::SEARCH_FIELD.into())
    }
}
