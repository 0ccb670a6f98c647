//! Games played on screen: the choice of rules, the game in hand, and the odds.

mod bridge;
mod colonial;
mod dbm;
mod duel;
mod inputs;
mod menu;
mod odds;
mod panel;
mod personal;
mod rule_set;
mod table;
mod tally;

use std::fs;
use std::path::{Path, PathBuf};

use iced::Element;

pub use colonial::deck::inputs as deck_inputs;
pub use dbm::setup::Switches;
pub use rule_set::Parcel;

use crate::army::ArmyList;
use crate::campaign::{Campaign, ContactId, RouteId, State};
use crate::report::palette::Palette;
use crate::rules::bridge::Bridge;
use crate::rules::colonial::Skirmish;
use crate::rules::dbm::battle::Battle;
use crate::rules::dbm::ledger::Ledger;
use crate::rules::duel::Duel;
use crate::rules::personal::Combat;
use crate::rules::tally::Tally;
use crate::store::{At, Cause, FileError, files, game_file};
use crate::ui::action::{Action, Browse};
use crate::ui::form::{Fields, Form};
use rule_set::{Listed, Sitting};

const RULE_SETS: [Listed; 7] = [
    Listed::of::<Battle>(),
    Listed::of::<Ledger>(),
    Listed::of::<Skirmish>(),
    Listed::of::<Combat>(),
    Listed::of::<Duel>(),
    Listed::of::<Bridge>(),
    Listed::of::<Tally>(),
];

/// Where a game is being played.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    pub campaign: Option<&'a Campaign>,
    /// Where scenarios and printed cards go by default.
    pub folder: &'a Path,
    /// The user's own army lists.
    pub lists: &'a [(PathBuf, ArmyList)],
}

impl<'a> Venue<'a> {
    fn state(self) -> Option<&'a State> {
        self.campaign.map(Campaign::state)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Menu,
    Game,
    Odds,
    Playtest,
}

#[derive(Clone, Debug)]
pub enum Message {
    Show(Page),
    Leave,
    SetUp(usize),
    OpenScenario,
    StepBack,
    ClearAway,
    BringBack,
    Sitting(Parcel),
    Odds(odds::Message),
    Playtest(dbm::playtest::Message),
}

/// What a dialog, or another screen, asks of the games.
pub enum Request {
    /// The game in hand, or else the menu.
    Play,
    /// The menu, with the forces of this contact filled in.
    Fight(ContactId),
    Raid(RouteId),
    Odds,
    Open(PathBuf),
    Seat(Box<dyn Sitting>),
    Tell(Parcel),
    Playtested(Box<dbm::playtest::Findings>),
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Games(request)
    }
}

pub struct Games {
    pub status: String,
    page: Option<Page>,
    sitting: Option<Box<dyn Sitting>>,
    /// The last one to be cleared away or replaced, in case that was a slip.
    cleared: Option<Box<dyn Sitting>>,
    odds: Option<odds::Enquiry>,
    playtest: dbm::playtest::Page,
    contact: Option<ContactId>,
    /// Where the game in hand is kept. With none, it is only in memory.
    file: Option<PathBuf>,
    kept: Vec<u8>,
    failure: Option<String>,
}

fn read(path: &Path) -> Result<(Listed, game_file::Holds, Vec<u8>), FileError> {
    let bytes = files::read(path, game_file::MAX_BYTES)?;
    let (holds, key) = game_file::label(&bytes).at(path)?;
    let listed = RULE_SETS.into_iter().find(|listed| listed.key == key).ok_or(Cause::NotAScenario).at(path)?;
    Ok((listed, holds, bytes))
}

impl Games {
    /// Takes up any game that was left in the file.
    pub fn new(file: Option<PathBuf>) -> Self {
        let mut games = Self {
            status: String::new(),
            page: None,
            sitting: None,
            cleared: None,
            odds: None,
            playtest: Default::default(),
            contact: None,
            file,
            kept: Vec::new(),
            failure: None,
        };
        if let Some(path) = games.file.as_deref().filter(|path| path.exists()) {
            match read(path).and_then(|(listed, holds, bytes)| Ok(((listed.resume)(holds, &bytes).at(path)?, bytes))) {
                Ok((sitting, bytes)) => (games.sitting, games.kept) = (Some(sitting), bytes),
                Err(why) => {
                    let aside = files::unused(&path.with_added_extension("unread"));
                    // If it cannot be set aside, it must not be written over.
                    let kept =
                        fs::rename(path, &aside).map_or_else(|_| games.file.take().unwrap_or_default(), |()| aside);
                    games.failure = Some(format!(
                        "the half-played game could not be taken up, and is kept as {}; {why}",
                        kept.display()
                    ));
                }
            }
        }
        games
    }

    pub fn shows_a_game(&self) -> bool {
        self.page == Some(Page::Game)
    }

    pub fn is_showing(&self) -> bool {
        self.page.is_some()
    }

    fn contact<'a>(&self, venue: Venue<'a>) -> Option<&'a crate::campaign::theatre::Contact> {
        venue.state()?.contacts().find(|contact| Some(contact.id) == self.contact)
    }

    pub fn hide(&mut self) {
        (self.page, self.contact) = (None, None);
    }

    pub fn in_hand(&self) -> Option<String> {
        self.sitting.as_ref().map(|sitting| sitting.title())
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn can_step_back(&self) -> bool {
        self.page == Some(Page::Game) && self.sitting.as_ref().is_some_and(|sitting| sitting.can_step_back())
    }

    /// Its result is in the journal, so the game itself is done with.
    pub fn recorded(&mut self) {
        (self.sitting, self.cleared, self.page) = (None, None, None);
        self.keep();
    }

    pub fn refresh(&mut self) {
        self.odds.iter_mut().for_each(odds::Enquiry::redraw);
        self.playtest.redraw();
    }

    pub fn grant(&mut self, request: Request, venue: Venue) -> Action {
        match request {
            Request::Play => self.show(if self.sitting.is_some() { Page::Game } else { Page::Menu }, venue),
            Request::Fight(contact) => {
                self.show(Page::Menu, venue);
                self.contact = Some(contact);
            }
            Request::Raid(route) => {
                self.show(Page::Menu, venue);
                return bridge::raid(route, venue);
            }
            Request::Odds => self.show(Page::Odds, venue),
            Request::Playtested(findings) => {
                self.playtest.show(*findings);
                self.show(Page::Playtest, venue);
            }
            Request::Seat(sitting) => self.seat(Some(sitting)),
            Request::Tell(parcel) => return self.update(Message::Sitting(parcel), venue),
            Request::Open(path) => {
                let opened =
                    read(&path).and_then(|(listed, holds, bytes)| (listed.open)(holds, &bytes, venue).at(&path));
                return opened.unwrap_or_else(|why| Action::Complain(why.to_string()));
            }
        }
        Action::None
    }

    fn show(&mut self, page: Page, venue: Venue) {
        self.page = Some(page);
        self.odds = (page == Page::Odds).then(|| odds::Enquiry::new(venue.state()));
    }

    fn seat(&mut self, sitting: Option<Box<dyn Sitting>>) {
        self.page = Some(if sitting.is_some() { Page::Game } else { Page::Menu });
        self.cleared = std::mem::replace(&mut self.sitting, sitting);
        self.status.clear();
        self.keep();
    }

    pub fn update(&mut self, message: Message, venue: Venue) -> Action {
        match (message, &mut self.sitting) {
            (Message::Show(page), _) => self.show(page, venue),
            (Message::Leave, _) => self.hide(),
            (Message::Playtest(message), _) => return self.playtest.update(message, venue),
            (Message::SetUp(index), _) => {
                return RULE_SETS.get(index).map_or(Action::None, |listed| (listed.set_up)(self.contact(venue), venue));
            }
            (Message::OpenScenario, _) => return open_scenario(venue.folder).into(),
            (Message::ClearAway, _) => self.seat(None),
            (Message::BringBack, _) => {
                let cleared = self.cleared.take();
                self.seat(cleared);
            }
            (Message::StepBack, Some(sitting)) if self.page == Some(Page::Game) => {
                sitting.step_back();
                self.keep();
            }
            (Message::Sitting(parcel), Some(sitting)) => {
                let action = sitting.update(&parcel, venue);
                self.keep();
                return action;
            }
            (Message::Odds(message), _) => self.odds.iter_mut().for_each(|odds| odds.update(message.clone())),
            (Message::StepBack | Message::Sitting(_), _) => {}
        }
        Action::None
    }

    /// Writes the game in hand to its file, if it has changed.
    fn keep(&mut self) {
        let Some(path) = &self.file else { return };
        let kept =
            self.sitting.as_ref().map_or(Ok(Vec::new()), |sitting| sitting.stored().at(path)).and_then(|bytes| {
                if bytes.is_empty() && path.exists() {
                    fs::remove_file(path).at(path)?;
                } else if bytes != self.kept {
                    fs::create_dir_all(files::folder_of(path)).at(path).and_then(|()| files::replace(path, &bytes))?;
                }
                Ok(bytes)
            });
        self.failure = kept.map(|bytes| self.kept = bytes).err().map(|why| format!("the game is not saved. {why}"));
    }

    pub fn view<'a>(&'a self, venue: Venue<'a>, palette: &'static Palette) -> Element<'a, Message> {
        match (self.page, &self.sitting, &self.odds) {
            (Some(Page::Game), Some(sitting), _) => sitting.view(venue),
            (Some(Page::Odds), _, Some(odds)) => odds.view(palette),
            (Some(Page::Playtest), ..) => self.playtest.view(palette),
            _ => menu::view(self, venue),
        }
    }
}

fn open_scenario(folder: &Path) -> Form {
    let mut fields = Fields::default();
    let extensions = &[game_file::SCENARIO_EXTENSION, game_file::GAME_EXTENSION];
    let path = fields.path("File", Browse { kind: "Scenarios", extensions, saving: false, near: folder.join("") });
    Form::new("Open a scenario", "Open", fields, move |answers| Ok(Request::Open(path.get(answers)?).into()))
        .introduced("Anyone in it who has the name of a unit or character on the roster is played as that one.")
}
