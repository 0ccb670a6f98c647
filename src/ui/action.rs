//! What a screen or a dialog asks the root to do.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::widget::Id;

use super::command::Command;
use super::dialog::Dialog;
use super::preferences::ShownColumns;
use super::screen::games;
use super::screen::lists::Request;
use crate::campaign::fact::{Battle, Fact};
use crate::campaign::operations::{Hitch, Span};
use crate::campaign::{Act, Campaign, EntryId, Node, RouteId, SideId};
use crate::progress::Progress;
use crate::report::ReportError;

pub type Export = Box<dyn FnOnce() -> Result<Vec<u8>, ReportError> + Send>;

/// What to do with the result of some work, back on the window's thread.
pub type Sequel = Box<dyn FnOnce() -> Action + Send>;
pub type Work = Box<dyn FnOnce(&Progress) -> Result<Sequel, String> + Send>;

pub enum Action {
    None,
    /// Enter this today; or, from a dialog opened to correct an entry, in that entry's place.
    Record(Fact),
    /// Enter these as one step.
    RecordAll(Vec<Fact>),
    Advance(Span),
    Act(Act),
    /// Put words in the status line, and close any dialog.
    Say(String),
    SeeAs(Option<SideId>),
    Open(Dialog),
    /// Close the dialog.
    Dismiss,
    Go(Place),
    /// Put the caret in a field, and select its text.
    Focus(Id),
    /// Put the caret at the end of a field.
    Caret(Id),
    Complain(String),
    Browse(Browse),
    /// Import what is on the clipboard.
    Paste,
    /// Preview a file for import, whatever it holds.
    ReadFile(PathBuf),
    Copy(String),
    Lists(Box<Request>),
    Games(games::Request),
    /// Do long work off the window's thread, under this label.
    Work(&'static str, Work),
    Export(PathBuf, Export),
    ShowColumns(ShownColumns),
    Run(Command),
    /// Go back to the welcome screen.
    CloseCampaign,
    OpenCampaign(PathBuf),
    /// Write the campaign to a new file, and carry on in that.
    CreateCampaign(PathBuf, Arc<Campaign>),
}

/// A screen, and what to look at on it.
#[derive(Clone, Debug)]
pub enum Place {
    Roster(Node),
    NewBattle(Vec<Node>),
    Battle(EntryId),
    /// A result to look over before it is recorded.
    Review {
        battle: Box<Battle>,
        owes_tests: bool,
        origin: Origin,
    },
    Morale(Node),
    /// The morale chart, with this laid over it.
    Compare(Node),
    Entry(EntryId),
    Journal(Option<Node>),
    Lists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The game in hand, which may have been a raid that cut a route.
    Game(Option<RouteId>),
    Contact,
}

/// What the system's file dialog should look for.
#[derive(Clone, Debug)]
pub struct Browse {
    pub kind: &'static str,
    /// With none, it looks for a folder.
    pub extensions: &'static [&'static str],
    pub saving: bool,
    pub near: PathBuf,
}

impl Browse {
    pub fn folder(&self) -> &Path {
        if self.near.is_dir() { &self.near } else { crate::store::files::folder_of(&self.near) }
    }

    /// `None` if the user cancels, or if the system has no file dialog.
    pub async fn ask(self) -> Option<PathBuf> {
        let dialog = rfd::AsyncFileDialog::new().set_directory(self.folder());
        if self.extensions.is_empty() {
            return dialog.pick_folder().await.map(|folder| folder.path().to_owned());
        }
        let dialog = dialog.add_filter(self.kind, self.extensions);
        let chosen = if self.saving {
            dialog.set_file_name(self.near.file_name().unwrap_or_default().to_string_lossy()).save_file().await
        } else {
            dialog.add_filter("All files", &["*"]).pick_file().await
        };
        chosen.map(|file| file.path().to_owned())
    }
}

/// A path as people type or paste it: perhaps in quotes, perhaps starting with `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text),
    }
}

impl From<Fact> for Action {
    fn from(fact: Fact) -> Self {
        Self::Record(fact)
    }
}

impl From<Result<Fact, Hitch>> for Action {
    fn from(fact: Result<Fact, Hitch>) -> Self {
        fact.map_or_else(|why| Self::Complain(why.to_string()), Self::Record)
    }
}

impl Action {
    pub fn work<Then: FnOnce() -> Self + Send + 'static>(
        label: &'static str,
        work: impl FnOnce(&Progress) -> Result<Then, String> + Send + 'static,
    ) -> Self {
        Self::Work(label, Box::new(|progress| work(progress).map(|then| Box::new(then) as Sequel)))
    }
}
