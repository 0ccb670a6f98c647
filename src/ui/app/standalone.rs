//! The Army lists screen and the games, for a user who has no campaign open.
//!
//! One of the two fills the window, over a status line. There is no sidebar.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::action::Action;
use crate::report::palette::Palette;
use crate::ui::effect::Effect;
use crate::ui::preferences::UserFolders;
use crate::ui::screen::games::{self, GameContext, Games, SavePlace};
use crate::ui::screen::lists::{self, Lists};
use crate::ui::widget::{KeyPress, divider, error_banner, small, status_line, with_keys};

#[derive(Clone, Debug)]
pub enum Message {
    Lists(lists::Message),
    Games(games::Message),
}

pub struct Standalone {
    pub lists: Lists,
    pub games: Games,
    /// Why the last thing that the user asked for was not done.
    pub error: Option<String>,
    home: UserFolders,
}

fn game_context<'a>(home: &'a UserFolders, lists: &'a Lists) -> GameContext<'a> {
    GameContext {
        campaign: None,
        viewer: None,
        folder: &home.campaigns,
        lists: lists.saved(),
    }
}

impl Standalone {
    pub fn new(home: &UserFolders) -> Self {
        let save_place = SavePlace {
            beside: home.one_off_games(),
            campaign: None,
            may_have_format_1_game: true,
        };
        Self {
            lists: Lists::new(home.lists()),
            games: Games::new(Some(save_place), None),
            error: None,
            home: home.clone(),
        }
    }

    pub fn show_lists(&mut self) {
        self.games.hide();
        self.lists.refresh(None);
    }

    pub fn show_status(&mut self, status: String) {
        self.lists.status.clone_from(&status);
        self.games.status = status;
    }

    pub fn pass_to_games(&mut self, request: games::Request) -> Effect<Action> {
        let context = game_context(&self.home, &self.lists);
        self.games
            .handle_request(request, context)
            .map(Action::from)
    }

    pub fn update(&mut self, message: Message) -> Effect<Action> {
        self.error = None;
        match message {
            Message::Lists(message) => self.lists.update(message, None).map(Action::from),
            Message::Games(games::Message::Leave) if !self.games.is_watching() => {
                Effect::Action(Action::Leave)
            }
            Message::Games(message) => {
                let context = game_context(&self.home, &self.lists);
                self.games.update(message, context).map(Action::from)
            }
        }
    }

    pub fn view(&self, palette: &'static Palette) -> Element<'_, Message> {
        let screen = if self.games.is_showing() {
            let context = game_context(&self.home, &self.lists);
            self.games.view(context, palette).map(Message::Games)
        } else {
            self.lists.view(None).map(Message::Lists)
        };
        let error = self.error.as_deref().or(self.games.failure());
        let error = error.map(|error| container(error_banner(error, row![])).padding(8));

        let page = column![
            container(screen).height(Fill),
            container(error),
            divider(),
            self.status_line()
        ];
        let on_key = |press: &KeyPress| self.step_back().filter(|_| press.with_ctrl() == Some('z'));
        with_keys(page, on_key).with_tab_order().into()
    }

    /// The message that takes back the last step of the game on screen, if there is one.
    fn step_back(&self) -> Option<Message> {
        self.games
            .can_step_back()
            .then_some(Message::Games(games::Message::StepBack))
    }

    fn status_line(&self) -> Element<'_, Message> {
        let saved = match self.games.failure() {
            Some(_) => small("Not saved"),
            None => small("All changes saved"),
        };
        if self.games.is_showing() {
            return status_line(&self.games.status, self.step_back(), None, saved);
        }

        let undo = self
            .lists
            .can_undo()
            .then_some(Message::Lists(lists::Message::Undo));
        let redo = self
            .lists
            .can_redo()
            .then_some(Message::Lists(lists::Message::Redo));
        status_line(&self.lists.status, undo, redo, saved)
    }
}
