//! The Roster screen: a table of every side, formation, unit and character, with an inspector for
//! the selection. Any one of those is called a node.

mod columns;
mod inspector;
mod listing;
mod operation;
mod selection;
mod table;

use iced::keyboard::key::Named;
use iced::widget::{column, row, space};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::{ScreenContext, SideOption};
use crate::campaign::Command;
use crate::campaign::{Campaign, Node};
use crate::rules::experience::Duty;
use crate::ui::effect::Effect;
use crate::ui::outline::Row;
use crate::ui::preferences::ShownColumns;
use crate::ui::widget::{
    Click, KeyPress, Scroll, drop_down, empty_state, link, primary_button, screen_layout,
    secondary_button, text_field, toolbar, with_keys,
};
use columns::Column;
use inspector::Inspection;
use listing::{Listing, RowFilter};
pub use operation::Operation;
use selection::Selection;

pub const SEARCH_FIELD: &str = "roster-search";

#[derive(Clone, Debug)]
pub enum Message {
    Search(String),
    FocusSearch,
    Side(SideOption),
    Show(RowFilter),
    Sort(Column),
    /// Fold a side or formation, or unfold it if it is folded.
    Fold(Node),
    /// Fold every formation, or with `false` unfold everything.
    FoldAll(bool),
    /// Fold the formation that the keyboard's cursor is in, or with `false` unfold it.
    FoldCurrent(bool),
    Click(Click),
    /// Move the cursor down by so many rows, or up if negative. With `extend`, select all on the
    /// way.
    Step {
        rows: isize,
        extend: bool,
    },
    SelectAll,
    SelectNone,
    ShowEverything,
    Do(Operation),
}

/// What the Roster screen asks of the app.
pub enum Action {
    Command(Box<Command>),
    /// Remember which columns the user wants to see.
    ShowColumns(ShownColumns),
    ShowMorale(Node),
    /// Show the journal, with only the entries about this part of the roster if one is given.
    ShowJournal(Option<Node>),
    /// Open the battle recorder, with these already ticked.
    RecordBattle(Vec<Node>),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

#[derive(Default)]
pub struct RosterScreen {
    listing: Listing,
    rows: Vec<Row>,
    scroll: Scroll,
    selection: Selection,
    inspection: Inspection,
}

impl RosterScreen {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let state = campaign.state();
        self.listing.forget_what_is_gone(state);
        self.rows = self.listing.rows(state);
        self.selection.keep_listed(&self.rows);
        self.inspection = Inspection::of(campaign, &self.selection.nodes());
    }

    pub fn selected(&self) -> Vec<Node> {
        self.selection.nodes()
    }

    /// Selects a node, unfolding and unfiltering as far as it takes to see it.
    pub fn reveal(&mut self, campaign: &Campaign, node: Node) {
        for above in campaign.state().lineage(node) {
            self.listing.set_folded(above, false);
        }
        if !self
            .listing
            .rows(campaign.state())
            .iter()
            .any(|row| row.node == node)
        {
            self.listing = Listing::default();
        }
        self.selection = Selection::only(node);
        self.refresh(campaign);
        if let Some(row) = self.selection.cursor_in(&self.rows) {
            self.scroll.reveal(row);
        }
    }

    pub fn update(&mut self, message: Message, context: ScreenContext) -> Effect<Action> {
        let campaign = context.campaign;
        match message {
            Message::Do(operation) => return operation.perform(self.selection.nodes(), context),
            Message::FocusSearch => return Effect::Focus(SEARCH_FIELD.into()),
            Message::Click(click)
                if click.is_double
                    && click.modifiers.is_empty()
                    && self.selection.cursor_in(&self.rows) == Some(click.row) =>
            {
                return Operation::Edit.perform(self.selection.nodes(), context);
            }
            Message::Click(click) if click.modifiers.command() => {
                self.selection.toggle(&self.rows, click.row)
            }
            Message::Click(click) => {
                self.selection
                    .go_to(&self.rows, click.row, click.modifiers.shift())
            }
            Message::Step { rows, extend } => {
                let row =
                    self.scroll
                        .step(self.selection.cursor_in(&self.rows), rows, self.rows.len());
                if let Some(row) = row {
                    self.selection.go_to(&self.rows, row, extend);
                }
            }
            Message::SelectAll => self.selection.select_all(&self.rows),
            Message::SelectNone => self.selection = Selection::default(),
            relisting => {
                self.relist(relisting, campaign);
                self.refresh(campaign);
                return Effect::None;
            }
        }
        self.inspection = Inspection::of(campaign, &self.selection.nodes());
        Effect::None
    }

    /// Handles the messages that change which rows are listed.
    fn relist(&mut self, message: Message, campaign: &Campaign) {
        let listing = &mut self.listing;
        let state = campaign.state();
        if !matches!(message, Message::Fold(_) | Message::FoldCurrent(_)) {
            self.scroll.reveal(0);
        }
        match message {
            Message::Search(search) => listing.search = search,
            Message::Side(side) => listing.side = side.value,
            Message::Show(show) => listing.show = show,
            Message::Sort(column) => listing.cycle_sort(column),
            Message::ShowEverything => *listing = Listing::default(),
            Message::Fold(node) => listing.set_folded(node, !listing.folded.contains(&node)),
            Message::FoldAll(fold) => {
                listing.folded = state
                    .formations
                    .iter()
                    .filter(|_| fold)
                    .map(|formation| Node::Formation(formation.id))
                    .collect()
            }
            Message::FoldCurrent(fold) => {
                // Folding on a unit folds its formation, as in a file tree.
                let Some(current) = self.selection.cursor() else {
                    return;
                };
                let group = state
                    .lineage(current)
                    .find(|node| node.is_group() && !(fold && listing.folded.contains(node)));
                if let Some(group) =
                    group.filter(|&group| listing.is_nested() && (fold || group == current))
                {
                    listing.set_folded(group, fold);
                    self.selection = Selection::only(group);
                }
            }
            _ => {}
        }
    }

    pub fn view<'a>(&'a self, context: ScreenContext<'a>) -> Element<'a, Message> {
        let state = context.campaign.state();
        let (sides, side) = super::side_options(state, "All sides", self.listing.side);
        let search = text_field("Search", &self.listing.search, Message::Search).id(SEARCH_FIELD);
        let toolbar = toolbar("Roster").extend([
            search.width(iced::FillPortion(3)).into(),
            drop_down(sides, side, Message::Side).into(),
            drop_down(RowFilter::VARIANTS, Some(self.listing.show), Message::Show).into(),
            space().width(Fill).into(),
            secondary_button("Import…", Message::Do(Operation::Import)).into(),
            primary_button("Add unit", Message::Do(Operation::AddUnit)).into(),
        ]);
        let view = if state.sides.iter().next().is_none() {
            let actions = row![
                primary_button("Import an order of battle", Message::Do(Operation::Import)),
                secondary_button("Add a unit", Message::Do(Operation::AddUnit))
            ];
            screen_layout(
                toolbar,
                empty_state(
                    "The roster is empty",
                    "Bring in the spreadsheet that you already have, or add the first unit by \
                     hand.",
                    actions,
                ),
                None,
            )
        } else {
            screen_layout(
                toolbar,
                column![self.table(context), self.footer()].spacing(6),
                Some(self.inspection.view(context.campaign)),
            )
        };
        with_keys(view, on_key).into()
    }

    fn footer(&self) -> Element<'_, Message> {
        let any_folded = !self.listing.folded.is_empty();
        let links = row![
            link("Add character", Message::Do(Operation::AddCharacter)),
            link("Add formation", Message::Do(Operation::AddFormation)),
            link("Add side", Message::Do(Operation::AddSide)),
            space().width(Fill),
            link(
                if any_folded { "Unfold all" } else { "Fold all" },
                Message::FoldAll(!any_folded)
            ),
            link("Columns…", Message::Do(Operation::ChooseColumns)),
            link("Export…", Message::Do(Operation::Export)),
        ];
        links.align_y(Center).into()
    }
}

fn on_key(press: &KeyPress) -> Option<Message> {
    if let Some(rows) = press.row_step() {
        return Some(Message::Step {
            rows,
            extend: press.modifiers.shift(),
        });
    }
    Some(
        match (press.with_ctrl(), press.named(), press.is_in_a_field) {
            (Some('f'), ..) => Message::FocusSearch,
            (Some('n'), ..) => Message::Do(Operation::AddUnit),
            (Some('i'), ..) => Message::Do(Operation::Import),
            (Some('d'), ..) => Message::Do(Operation::Duplicate),
            (Some('t'), ..) => Message::Do(Operation::TypeTest),
            (Some('m'), ..) => Message::Do(Operation::Move),
            (Some('l'), ..) => Message::Do(Operation::Assign(Duty::Line)),
            (Some('r'), ..) => Message::Do(Operation::Assign(Duty::Rest)),
            (Some('a'), _, false) => Message::SelectAll,
            (Some('v'), _, false) => Message::Do(Operation::Paste),
            (_, Some(Named::Enter), _) => Message::Do(Operation::Edit),
            (_, _, false) if press.is_delete() => Message::Do(Operation::Disband),
            (_, Some(Named::Escape), false) => Message::SelectNone,
            (_, Some(Named::ArrowLeft), false) => Message::FoldCurrent(true),
            (_, Some(Named::ArrowRight), false) => Message::FoldCurrent(false),
            _ => return None,
        },
    )
}
