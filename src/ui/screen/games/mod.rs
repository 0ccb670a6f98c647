//! Games that are played on screen. This shows one of several pages: the menu of rule sets, a game
//! in play, the odds calculator, or the DBM play-test.
//!
//! In a campaign these pages appear on the Battles screen, and a game's result goes on to the
//! battle recorder. They can also be used with no campaign. Any number of games may be unfinished,
//! and the one that was last played is the current game. To add a rule set, see `catalogue`.

mod bridge;
mod colonial;
mod dbm;
mod duel;
mod inputs;

mod bridge_track;
mod catalogue;
mod menu;
mod odds;
mod odds_topics;
mod open_game;
mod personal;
mod personal_picture;
mod rule_set;
mod scenario_file;

mod morale_tracker;
mod unfinished;

use std::path::{Path, PathBuf};

use iced::Element;

pub use catalogue::RULE_SETS;
pub use menu::unfinished_list;
pub use unfinished::{SavePlace, can_resume_game};

use crate::army::ArmyList;
use crate::campaign::Command;
use crate::campaign::SideId;
use crate::campaign::theatre::Contact;
use crate::campaign::{Campaign, ContactId, RouteId, State};
use crate::report::palette::Palette;
use crate::rules::dbm::Setup;
use crate::rules::dbm::battle::Battle;
use crate::rules::dbm::tabletop::TabletopBattle;
use crate::store::AtPath;
use crate::ui::any_message::AnyMessage;
use crate::ui::effect::Effect;
use crate::ui::screen::battle_draft::BattleDraft;
use open_game::OpenGame;
use rule_set::RuleSet;
use unfinished::{UnfinishedGames, read};

/// What a game can see of the world outside it.
#[derive(Clone, Copy)]
pub struct GameContext<'a> {
    /// The open campaign, or `None` for a one-off game.
    pub campaign: Option<&'a Campaign>,
    /// The side of a solo player, who must not be shown the rest of the campaign.
    pub viewer: Option<SideId>,
    /// Where scenarios and printed cards go by default.
    pub folder: &'a Path,
    /// The user's own army lists.
    pub lists: &'a [(PathBuf, ArmyList)],
}

impl<'a> GameContext<'a> {
    fn state(self) -> Option<&'a State> {
        self.campaign.map(Campaign::state)
    }

    /// The campaign with only those on its roster who may be offered for a game.
    fn roster_on_offer(self) -> Option<State> {
        let state = self.state()?;
        Some(
            self.viewer
                .map_or_else(|| state.clone(), |side| state.with_only_those_met_by(side)),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Menu,
    /// The current game, or the scenario that is being set out.
    Game,
    Odds,
    Playtest,
    /// One battle of a play-test, which is replayed.
    Watching,
}

#[derive(Clone, Debug)]
pub enum Message {
    Show(Page),
    /// Fill in the forces of this contact when a game is next set up.
    Fight(ContactId),
    /// Go back to whatever the games were opened from.
    Leave,
    /// Set up a game of the rule set at this index in [`RULE_SETS`].
    SetUp(usize),
    OpenScenario,
    /// Take back the last step of the game on screen.
    StepBack,
    /// Discard the current game.
    ClearAway,
    /// Go on with the unfinished game at this index.
    Resume(usize),
    /// Discard the unfinished game at this index.
    ClearAwayOther(usize),
    /// Restore the game that was last discarded.
    BringBack,
    /// A message for the game on screen, of a type that only that game knows.
    ForGame(AnyMessage),
    Odds(odds::Message),
    Playtest(dbm::playtest::Message),
}

/// What a dialog, or another screen, asks of the games.
pub enum Request {
    /// Show the current game, or the menu if there is none.
    Play,
    Menu,
    /// Go on with the unfinished game at this index.
    Resume(usize),
    ClearAway(usize),
    /// Show the menu, and fill in the forces of this contact in whichever game is chosen.
    Fight(ContactId),
    /// Set up a DBM battle between these armies, to be played on screen.
    DbmOnADrawnField(Box<Setup>),
    /// Set up a DBM battle between these armies, to be played with real figures.
    DbmBesideARealTable(Box<Setup>),
    /// Set up a dash to cut this route.
    Raid(RouteId),
    Odds,
    /// Open a scenario's file.
    Open(PathBuf),
    /// Make this the current game.
    Start(Box<dyn OpenGame>),
    Watch(Box<dyn OpenGame>),
    /// Pass a dialog's answer to the game that opened the dialog.
    ForGame(AnyMessage),
    /// Show the results of a play-test.
    Playtested(Box<dbm::playtest::Results>),
}

/// What the games ask of the app.
pub enum Action {
    Command(Box<Command>),
    /// Hand this to [`Games::handle_request`]. It is how the answer of a dialog comes back to the
    /// games.
    Request(Request),
    /// Open the battle recorder on a game's result.
    ReviewBattle(BattleDraft),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

impl From<Request> for Effect<Action> {
    fn from(request: Request) -> Self {
        Self::Action(Action::Request(request))
    }
}

pub struct Games {
    /// The text of the status line while a game is on screen.
    pub status: String,
    /// `None` while the games are not showing at all.
    page: Option<Page>,
    pub unfinished: UnfinishedGames,
    /// The last game to be cleared away, in case that was a slip.
    cleared: Option<Box<dyn OpenGame>>,
    odds: Option<odds::OddsCalculator>,
    playtest: dbm::playtest::PlaytestPage,
    /// The contact on the map whose forces are filled in when a game is set up.
    contact: Option<ContactId>,
    /// The play-test battle that is being replayed. It is not saved, and does not displace the
    /// current game.
    watched: Option<Box<dyn OpenGame>>,
}

impl Games {
    /// Loads any games that were left unfinished. With no place to save them, games are only in
    /// memory.
    pub fn new(place: Option<SavePlace>, state: Option<&State>) -> Self {
        Self {
            status: String::new(),
            page: None,
            unfinished: UnfinishedGames::load(place, state),
            cleared: None,
            odds: None,
            playtest: Default::default(),
            contact: None,
            watched: None,
        }
    }

    /// Saves all the unfinished games in another place, and goes on saving them there.
    pub fn copy_to(&mut self, place: SavePlace) {
        self.unfinished.copy_to(place);
    }

    /// What would be lost if the window were closed now, in words.
    pub fn unsaved(&self) -> Option<&'static str> {
        let is_at_risk = self.failure().is_some() && self.unfinished.current().is_some();
        is_at_risk.then_some("the current game is not saved")
    }

    pub fn is_watching(&self) -> bool {
        self.page == Some(Page::Watching)
    }

    fn game_on_screen(&self) -> Option<&dyn OpenGame> {
        match self.page? {
            Page::Game => self.unfinished.current(),
            Page::Watching => self.watched.as_deref(),
            _ => None,
        }
    }

    pub fn shows_a_game(&self) -> bool {
        self.game_on_screen().is_some()
    }

    /// Whether the game on screen wants the campaign's sidebar folded away.
    pub fn folds_the_sidebar(&self) -> bool {
        self.game_on_screen()
            .is_some_and(OpenGame::folds_the_sidebar)
    }

    pub fn is_showing(&self) -> bool {
        self.page.is_some()
    }

    fn contact<'a>(&self, context: GameContext<'a>) -> Option<&'a Contact> {
        context
            .state()?
            .contacts()
            .find(|contact| Some(contact.id) == self.contact)
    }

    pub fn hide(&mut self) {
        self.page = None;
        self.contact = None;
    }

    /// The titles of the unfinished games, with the one last played at the end.
    pub fn unfinished_titles(&self) -> Vec<String> {
        self.unfinished.titles()
    }

    /// Why a game's file could not be read or written, if one could not.
    pub fn failure(&self) -> Option<&str> {
        self.unfinished.failure.as_deref()
    }

    pub fn can_step_back(&self) -> bool {
        self.game_on_screen().is_some_and(OpenGame::can_step_back)
    }

    /// Clears away the current game, now that its result is in the journal. It can be brought back,
    /// in case that entry is undone.
    pub fn clear_recorded_game(&mut self) {
        self.cleared = self.unfinished.remove_current();
        self.page = None;
    }

    pub fn refresh(&mut self, state: Option<&State>) {
        if let Some(odds) = &mut self.odds {
            odds.refresh(state);
        }
        self.playtest.redraw();
    }

    pub fn handle_request(&mut self, request: Request, context: GameContext) -> Effect<Action> {
        match request {
            Request::Play => self.show(
                if self.unfinished.current().is_some() {
                    Page::Game
                } else {
                    Page::Menu
                },
                context,
            ),
            Request::Menu => self.show(Page::Menu, context),
            Request::Resume(index) => {
                self.unfinished.make_current(index);
                self.status.clear();
                self.show(Page::Game, context);
            }
            Request::ClearAway(index) => {
                self.unfinished.make_current(index);
                self.clear_away();
            }
            Request::Fight(contact) => {
                self.show(Page::Menu, context);
                self.contact = Some(contact);
            }
            Request::DbmOnADrawnField(setup) => {
                self.show(Page::Menu, context);
                return Battle::set_up(Some(*setup), context);
            }
            Request::DbmBesideARealTable(setup) => {
                self.show(Page::Menu, context);
                return TabletopBattle::set_up(Some(*setup), context);
            }
            Request::Raid(route) => {
                self.show(Page::Menu, context);
                return bridge::raid(route, context);
            }
            Request::Odds => self.show(Page::Odds, context),
            Request::Playtested(findings) => {
                self.playtest.show(*findings);
                self.show(Page::Playtest, context);
            }
            Request::Start(game) => self.start(game),
            Request::Watch(game) => {
                self.watched = Some(game);
                self.page = Some(Page::Watching);
            }
            Request::ForGame(game_message) => {
                return self.update(Message::ForGame(game_message), context);
            }
            Request::Open(path) => {
                let opened = read(&path).and_then(|(rule_set, heading, bytes)| {
                    (rule_set.open)(heading.contents, &bytes, context).at(&path)
                });
                return opened.unwrap_or_else(Effect::error);
            }
        }
        Effect::None
    }

    fn show(&mut self, page: Page, context: GameContext) {
        self.page = Some(page);
        self.odds = (page == Page::Odds).then(|| odds::OddsCalculator::new(context.state()));
    }

    /// Makes a game the current one. The other games are kept, except the draft that it was begun
    /// from.
    fn start(&mut self, game: Box<dyn OpenGame>) {
        let is_its_draft = |draft: &dyn OpenGame| {
            draft.is_a_draft() && !game.is_a_draft() && draft.title() == game.title()
        };
        if self.page == Some(Page::Game) && self.unfinished.current().is_some_and(is_its_draft) {
            self.cleared = self.unfinished.remove_current();
        }

        self.unfinished.add(game);
        self.page = Some(Page::Game);
        self.status.clear();
    }

    fn clear_away(&mut self) {
        self.cleared = self.unfinished.remove_current();
        self.page = Some(Page::Menu);
        self.status.clear();
    }

    pub fn update(&mut self, message: Message, context: GameContext) -> Effect<Action> {
        let is_watching = self.is_watching();
        let game = if is_watching {
            self.watched.as_mut()
        } else {
            self.unfinished.current_mut()
        };

        match (message, game) {
            (Message::ClearAway | Message::Leave | Message::Show(Page::Menu), _) if is_watching => {
                self.show(Page::Playtest, context)
            }
            (Message::Show(page), _) => self.show(page, context),
            (Message::Leave, _) => self.hide(),
            (Message::Playtest(message), _) => return self.playtest.update(message, context),
            (Message::SetUp(index), _) => {
                return RULE_SETS.get(index).map_or(Effect::None, |rule_set| {
                    (rule_set.set_up)(self.contact(context), context)
                });
            }
            (Message::Fight(contact), _) => self.contact = Some(contact),
            (Message::OpenScenario, _) => {
                return scenario_file::open_scenario(context.folder)
                    .map(Request::Open)
                    .into();
            }
            (Message::ClearAway, _) => self.clear_away(),
            (Message::Resume(index), _) => {
                return self.handle_request(Request::Resume(index), context);
            }
            (Message::ClearAwayOther(index), _) => {
                return self.handle_request(Request::ClearAway(index), context);
            }
            (Message::BringBack, _) => {
                if let Some(cleared) = self.cleared.take() {
                    self.start(cleared);
                }
            }
            (Message::StepBack, Some(game)) if is_watching || self.page == Some(Page::Game) => {
                game.step_back();
                self.unfinished.save();
            }
            (Message::ForGame(game_message), Some(game)) => {
                let effect = game.update(&game_message, context);
                self.unfinished.save();
                return effect;
            }
            (Message::Odds(message), _) => {
                if let Some(odds) = &mut self.odds {
                    odds.update(message);
                }
            }
            (Message::StepBack | Message::ForGame(_), _) => {}
        }
        Effect::None
    }

    pub fn view<'a>(
        &'a self,
        context: GameContext<'a>,
        palette: &'static Palette,
    ) -> Element<'a, Message> {
        match (self.page, self.game_on_screen(), &self.odds) {
            (_, Some(game), _) => game.view(context),
            (Some(Page::Odds), _, Some(odds)) => odds.view(palette),
            (Some(Page::Playtest), ..) => self.playtest.view(palette),
            _ => menu::view(self, context),
        }
    }
}
