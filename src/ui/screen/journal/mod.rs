//! The Journal screen, which lists everything that has happened in plain words, latest first. From
//! here the umpire corrects an entry, changes its date, strikes it out, or rewinds to its day.

pub mod details;
mod filter;
mod view;

use super::SideOption;
use crate::campaign::command::AmendmentKind;
use crate::campaign::fact::Fact;
use crate::campaign::{Campaign, Command, EntryId, Node};
use crate::ui::dialog::{PickDialog, journal_entry};
use crate::ui::effect::Effect;
use crate::ui::widget::Scroll;
use filter::{Filter, Row, RowContent};

pub const SEARCH_FIELD: &str = "journal-search";

#[derive(Clone, Debug)]
pub enum Message {
    Search(String),
    FocusSearch,
    Side(SideOption),
    /// Ask which unit, character or formation to follow.
    ChooseUnit,
    /// The first date to list, as it is typed.
    From(String),
    /// The last date to list, as it is typed.
    Until(String),
    ShowEverything,
    Select(usize),
    /// Move the selection down by so many rows, or up if negative.
    Step(isize),
    /// Write a note in the journal.
    Note,
    Correct,
    Redate,
    Strike,
    Restore,
    Rewind,
}

/// What the Journal screen asks of the app.
pub enum Action {
    Command(Box<Command>),
    /// Show the journal afresh, with only the entries about this unit, character or formation.
    Follow(Node),
    /// Open the battle recorder on a battle that is in the journal.
    CorrectBattle(EntryId),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

#[derive(Default)]
pub struct JournalScreen {
    filter: Filter,
    rows: Vec<Row>,
    /// The index of the selected row.
    selected: Option<usize>,
    scroll: Scroll,
    /// The details of the selected entry.
    details: Vec<details::Detail>,
}

impl JournalScreen {
    pub fn refresh(&mut self, campaign: &Campaign) {
        self.filter
            .side
            .take_if(|side| !campaign.state().is_on_roster(Node::Side(*side)));
        let selected = self.selected_line();
        self.rows = self.filter.rows(campaign);
        self.select(
            campaign,
            self.rows.iter().position(|row| Some(row.line) == selected),
        );
    }

    /// Starts afresh, with only the entries about one part of the roster if one is given.
    pub fn follow(&mut self, about: Option<Node>) {
        *self = Self {
            filter: Filter {
                about,
                ..Filter::default()
            },
            ..Self::default()
        };
    }

    /// Selects an entry, and scrolls to it.
    pub fn reveal(&mut self, campaign: &Campaign, id: EntryId) {
        self.select(
            campaign,
            self.rows
                .iter()
                .position(|row| row.line == RowContent::Entry(id)),
        );
        if let Some(row) = self.selected {
            self.scroll.reveal(row);
        }
    }

    fn selected_line(&self) -> Option<RowContent> {
        self.rows.get(self.selected?).map(|row| row.line)
    }

    fn selected_entry(&self) -> Option<EntryId> {
        if let RowContent::Entry(id) = self.selected_line()? {
            Some(id)
        } else {
            None
        }
    }

    fn select(&mut self, campaign: &Campaign, index: Option<usize>) {
        self.selected = index;
        self.details = self
            .selected_entry()
            .map(|id| details::of_entry(campaign, id))
            .unwrap_or_default();
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Effect<Action> {
        let state = campaign.state();
        match message {
            Message::Search(search) => self.filter.search = search,
            Message::Side(side) => self.filter.side = side.value,
            Message::From(from) => self.filter.from = from,
            Message::Until(until) => self.filter.until = until,
            Message::ShowEverything => self.filter = Filter::default(),
            Message::FocusSearch => return Effect::Focus(SEARCH_FIELD.into()),
            Message::ChooseUnit => {
                let follow = |_: &_, node| Effect::Action(Action::Follow(node));
                return Effect::open(PickDialog::new(
                    "Follow a unit, character or formation".to_owned(),
                    state,
                    |_, _| true,
                    follow,
                ));
            }
            Message::Note => {
                return journal_entry::note(state, self.filter.about.into_iter().collect(), "")
                    .into();
            }
            Message::Select(index) => {
                self.select(campaign, Some(index));
                return Effect::None;
            }
            Message::Step(rows) => {
                self.select(
                    campaign,
                    self.scroll.step(self.selected, rows, self.rows.len()),
                );
                return Effect::None;
            }
            Message::Correct
            | Message::Redate
            | Message::Strike
            | Message::Restore
            | Message::Rewind => {
                if self.selected_entry().is_none() {
                    return Effect::error("select an entry in the journal first");
                }
                return self.revise(&message, campaign).unwrap_or_else(|| {
                    Effect::error("that cannot be done to this entry; its panel shows what can")
                });
            }
        }
        self.scroll.reveal(0);
        self.refresh(campaign);
        Effect::None
    }

    /// Starts the change that a message asks for to the selected entry. Gives `None` if that change
    /// does not apply to it.
    fn revise(&self, message: &Message, campaign: &Campaign) -> Option<Effect<Action>> {
        let target = self.selected_entry()?;
        let version = campaign.journal().get(target)?;
        let entry = version.entry.clone();
        match (message, version.in_force().is_some()) {
            (Message::Correct, true) if matches!(entry.fact, Fact::Battle(_)) => {
                Some(Effect::Action(Action::CorrectBattle(target)))
            }
            (Message::Correct, true) if journal_entry::can_correct(&entry.fact) => {
                Some(journal_entry::correct(campaign, target)?.map(Action::from))
            }
            (Message::Redate, true) => {
                Some(journal_entry::redate(campaign.state(), target, entry).into())
            }
            (Message::Strike, true) => Some(Command::amend(target, AmendmentKind::Strike).into()),
            (Message::Restore, false) => {
                Some(Command::amend(target, AmendmentKind::Restore).into())
            }
            (Message::Rewind, _) => Some(
                Command::Rewind {
                    to: entry.on,
                    amendment: None,
                }
                .into(),
            ),
            _ => None,
        }
    }
}
