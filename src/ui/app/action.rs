//! Everything that a screen or a dialog can ask of the app.
//!
//! Each screen has a small `Action` type of its own. The `From` impls here turn those into the
//! app's [`Action`], so this is the one file that knows what every screen asks of the others.

use std::path::PathBuf;
use std::sync::Arc;

use crate::campaign::{Campaign, Command, EntryId, Node, Viewer};
use crate::ui::dialog::campaign::NewCampaign;
use crate::ui::dialog::palette::PaletteChoice;
use crate::ui::dialog::review::Verdict;
use crate::ui::geometry::TextResize;
use crate::ui::preferences::ShownColumns;
use crate::ui::screen::battle_draft::BattleDraft;
use crate::ui::screen::{
    battles, campaign, games, journal, lists, morale, roster, rules, turn, welcome,
};

pub enum Action {
    /// Give the campaign a command. If the open dialog corrects a journal entry, the command
    /// replaces that entry.
    Command(Box<Command>),
    /// Carry on with this campaign, which holds a correction that the umpire has confirmed.
    Adopt(Arc<Campaign>),
    /// Show the campaign as this side or player knows it, or with `None` as the umpire does.
    SeeAs(Option<Viewer>),
    Go(Place),
    /// Show the army lists, and hand them this request.
    Lists(Box<lists::Request>),
    /// Put the caret in the army list editor's entry line.
    FocusListEntry,
    /// Show the games, and hand them this request.
    Games(games::Request),
    /// Remember which of the roster's columns the user wants to see.
    ShowColumns(ShownColumns),
    Window(WindowCommand),
    /// Run the action at this index among those that the Ctrl+K palette offered.
    RunFromPalette(usize),
    /// Go back to the welcome screen.
    Leave,
    OpenCampaign(PathBuf),
    /// Write a campaign to a new file, and open it.
    CreateCampaign(NewCampaign),
    /// Write the open campaign to a new file, and carry on in that with every screen as it is.
    SaveCopy(PathBuf),
}

/// A screen of an open campaign, and what to look at on it.
#[derive(Clone, Debug)]
pub enum Place {
    /// The roster, with this side, formation, unit or character selected.
    Roster(Node),
    /// The battle recorder, with these already ticked as having fought.
    NewBattle(Vec<Node>),
    /// The battle recorder, to correct this journal entry.
    CorrectBattle(EntryId),
    /// The battle recorder, on a battle that a game or the map has filled in.
    ReviewBattle(BattleDraft),
    /// The morale chart of this part of the roster.
    Morale(Node),
    /// The morale chart as it is, with this part of the roster laid over it.
    CompareMorale(Node),
    JournalEntry(EntryId),
    /// The journal, with only the entries about this part of the roster if one is given.
    Journal(Option<Node>),
    Lists,
}

/// Something that is done to the window itself, whether or not a campaign is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowCommand {
    /// Open the palette, which finds any action or unit by name.
    OpenPalette,
    ShowShortcuts,
    SwitchTheme,
    ResizeText(TextResize),
    Quit,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

impl From<lists::Request> for Action {
    fn from(request: lists::Request) -> Self {
        Self::Lists(Box::new(request))
    }
}

impl From<PaletteChoice> for Action {
    fn from(choice: PaletteChoice) -> Self {
        match choice {
            PaletteChoice::Action(index) => Self::RunFromPalette(index),
            PaletteChoice::Roster(node) => Self::Go(Place::Roster(node)),
        }
    }
}

impl From<Verdict> for Action {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accept(campaign) => Self::Adopt(campaign),
            Verdict::Rewind(command) => Self::Command(command),
        }
    }
}

impl From<welcome::Action> for Action {
    fn from(action: welcome::Action) -> Self {
        match action {
            welcome::Action::OpenCampaign(path) => Self::OpenCampaign(path),
            welcome::Action::CreateCampaign(campaign) => Self::CreateCampaign(campaign),
            welcome::Action::ShowArmyLists => Self::Go(Place::Lists),
            welcome::Action::PlayAGame => Self::Games(games::Request::Play),
        }
    }
}

impl From<campaign::Action> for Action {
    fn from(action: campaign::Action) -> Self {
        match action {
            campaign::Action::Command(command) => Self::Command(command),
            campaign::Action::ShowInRoster(node) => Self::Go(Place::Roster(node)),
            campaign::Action::RecordBattle(nodes) => Self::Go(Place::NewBattle(nodes)),
            campaign::Action::ReviewBattle(draft) => Self::Go(Place::ReviewBattle(draft)),
            campaign::Action::FightContact(id) => Self::Games(games::Request::Fight(id)),
            campaign::Action::PlayRaid(route) => Self::Games(games::Request::Raid(route)),
        }
    }
}

impl From<roster::Action> for Action {
    fn from(action: roster::Action) -> Self {
        match action {
            roster::Action::Command(command) => Self::Command(command),
            roster::Action::ShowColumns(columns) => Self::ShowColumns(columns),
            roster::Action::ShowMorale(node) => Self::Go(Place::Morale(node)),
            roster::Action::ShowJournal(about) => Self::Go(Place::Journal(about)),
            roster::Action::RecordBattle(nodes) => Self::Go(Place::NewBattle(nodes)),
        }
    }
}

impl From<lists::Action> for Action {
    fn from(action: lists::Action) -> Self {
        match action {
            lists::Action::Command(command) => Self::Command(command),
            lists::Action::Request(request) => Self::Lists(request),
            lists::Action::FocusEntry => Self::FocusListEntry,
            lists::Action::PlayOnADrawnField(setup) => {
                Self::Games(games::Request::DbmOnADrawnField(setup))
            }
            lists::Action::PlayBesideARealTable(setup) => {
                Self::Games(games::Request::DbmBesideARealTable(setup))
            }
            lists::Action::RecordBattle(nodes) => Self::Go(Place::NewBattle(nodes)),
            lists::Action::Leave => Self::Leave,
        }
    }
}

impl From<battles::Action> for Action {
    fn from(action: battles::Action) -> Self {
        match action {
            battles::Action::Command(command) => Self::Command(command),
            battles::Action::RecordNewBattle => Self::Go(Place::NewBattle(Vec::new())),
            battles::Action::CorrectBattle(entry) => Self::Go(Place::CorrectBattle(entry)),
            battles::Action::ShowGamesMenu => Self::Games(games::Request::Menu),
            battles::Action::ShowOdds => Self::Games(games::Request::Odds),
            battles::Action::ResumeGame(index) => Self::Games(games::Request::Resume(index)),
            battles::Action::ClearAwayGame(index) => Self::Games(games::Request::ClearAway(index)),
        }
    }
}

impl From<games::Action> for Action {
    fn from(action: games::Action) -> Self {
        match action {
            games::Action::Command(command) => Self::Command(command),
            games::Action::Request(request) => Self::Games(request),
            games::Action::ReviewBattle(draft) => Self::Go(Place::ReviewBattle(draft)),
        }
    }
}

impl From<morale::Action> for Action {
    fn from(action: morale::Action) -> Self {
        match action {
            morale::Action::Command(command) => Self::Command(command),
            morale::Action::Chart(node) => Self::Go(Place::Morale(node)),
            morale::Action::Compare(node) => Self::Go(Place::CompareMorale(node)),
            morale::Action::ShowInRoster(node) => Self::Go(Place::Roster(node)),
            morale::Action::ShowJournalEntry(entry) => Self::Go(Place::JournalEntry(entry)),
            morale::Action::ShowJournal(about) => Self::Go(Place::Journal(about)),
        }
    }
}

impl From<journal::Action> for Action {
    fn from(action: journal::Action) -> Self {
        match action {
            journal::Action::Command(command) => Self::Command(command),
            journal::Action::Follow(node) => Self::Go(Place::Journal(Some(node))),
            journal::Action::CorrectBattle(entry) => Self::Go(Place::CorrectBattle(entry)),
        }
    }
}

impl From<turn::Action> for Action {
    fn from(action: turn::Action) -> Self {
        match action {
            turn::Action::Command(command) => Self::Command(command),
            turn::Action::SeeAs(player) => Self::SeeAs(Some(player.into())),
            turn::Action::ReviewBattle(draft) => Self::Go(Place::ReviewBattle(draft)),
        }
    }
}

impl From<rules::Action> for Action {
    fn from(action: rules::Action) -> Self {
        match action {
            rules::Action::Command(command) => Self::Command(command),
            rules::Action::EditArmyCosts(army) => lists::Request::Costs(army).into(),
        }
    }
}
