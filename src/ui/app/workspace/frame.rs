//! Draws an open campaign: the current screen, with the sidebar on its left and the status line
//! below, and gives the keys that work on every screen of a campaign.

use iced::widget::{column, keyed_column, row, space};
use iced::{Element, Fill};
use strum::VariantArray;

use super::{Message, Screen, Workspace, game_context, screen_context};
use crate::report::palette::Palette;
use crate::ui::preferences::Preferences;
use crate::ui::theme::SMALL_SIZE;
use crate::ui::widget::{KeyPress, bold, coloured, divider, small, status_line, with_keys};

impl Workspace {
    pub fn view<'a>(
        &'a self,
        preferences: &'a Preferences,
        palette: &'static Palette,
    ) -> Element<'a, Message> {
        // The key keeps one screen's caret and scrolling from passing to the next.
        let screen = keyed_column([(self.screen as u8, self.current_screen(preferences, palette))]);

        let right = column![
            screen.height(Fill),
            self.notices(),
            divider(),
            self.status_line()
        ];
        // A space keeps the sidebar's place, so that the screen keeps its own state.
        let sidebar = if self.shows_games() && self.games.folds_the_sidebar() {
            space().into()
        } else {
            self.sidebar(preferences.dark)
        };
        with_keys(row![sidebar, right], on_key)
            .with_tab_order()
            .into()
    }

    fn current_screen<'a>(
        &'a self,
        preferences: &'a Preferences,
        palette: &'static Palette,
    ) -> Element<'a, Message> {
        let campaign = self.campaign();
        let context = screen_context(campaign, self.viewing_side(), &self.document, preferences);
        let is_umpire = self.viewer.is_none();

        match self.screen {
            Screen::Campaign => self.campaign_screen.view(context).map(Message::Campaign),
            Screen::Roster => self.roster.view(context).map(Message::Roster),
            Screen::Lists => self.lists.view(Some(campaign)).map(Message::Lists),
            Screen::Battles if self.shows_games() => {
                let context = game_context(&self.document, self.viewing_side(), &self.lists);
                self.games.view(context, palette).map(Message::Games)
            }
            Screen::Battles => {
                let unfinished_games = if self.can_referee() {
                    self.games.unfinished_titles()
                } else {
                    Vec::new()
                };
                self.battles
                    .view(self.campaign_for_battles(), unfinished_games)
                    .map(Message::Battles)
            }
            Screen::Morale => self.morale.view(campaign, palette).map(Message::Morale),
            Screen::Journal => self.journal.view(campaign, is_umpire).map(Message::Journal),
            Screen::Rules => self.rules.view(campaign).map(Message::Rules),
            Screen::Turn => self.turn.view(campaign).map(Message::Turn),
        }
    }

    /// The last thing done, with Undo and Redo. They are an army list's or a game's while one of
    /// those is on screen, and otherwise the campaign's.
    fn status_line(&self) -> Element<'_, Message> {
        let saved = if self.document.save_failure().is_some() {
            coloured(bold("Not saved").size(SMALL_SIZE), |palette| palette.bad)
        } else if self.document.read_only_reason().is_some() {
            small("Read only")
        } else {
            small("All changes saved")
        };

        if self.shows_a_list_file() {
            let undo = self.lists.can_undo().then_some(Message::Undo);
            let redo = self.lists.can_redo().then_some(Message::Redo);
            status_line(&self.lists.status, undo, redo, saved)
        } else if self.shows_a_game() {
            let undo = self.games.can_step_back().then_some(Message::Undo);
            status_line(&self.games.status, undo, None, saved)
        } else if !self.can_referee() {
            // A side cannot undo anything.
            status_line(&self.status, None, None, saved)
        } else {
            let journal = self.document.campaign().journal();
            let undo = journal.next_to_undo().map(|_| Message::Undo);
            let redo = journal.next_to_redo().map(|_| Message::Redo);
            status_line(&self.status, undo, redo, saved)
        }
    }
}

fn on_key(press: &KeyPress) -> Option<Message> {
    let message = match press.with_ctrl()? {
        // In a text field these would seem to undo the typing, and would undo something else.
        'z' | 'y' if press.is_in_a_field => return None,
        'z' if press.modifiers.shift() => Message::Redo,
        'z' => Message::Undo,
        'y' => Message::Redo,
        'g' => Message::Advance,
        'j' => Message::NextDay,
        'w' => Message::Close,
        'b' => Message::NewBattle,
        digit => {
            let number = digit.to_digit(10)? as usize;
            Message::Show(*Screen::VARIANTS.get(number.checked_sub(1)?)?)
        }
    };
    Some(message)
}
