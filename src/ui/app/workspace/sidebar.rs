//! The dark column at the left of an open campaign: its name and date, a button for each screen,
//! the clock, and the choice of whose view is shown.

use iced::widget::{Button, Column, Text, button, column, container, row, space, text};
use iced::{Center, Element, Fill, padding};
use strum::VariantArray;

use super::{Message, Screen, Workspace};
use crate::campaign::{State, Viewer};
use crate::text::shortened;
use crate::ui::app::action::WindowCommand;
use crate::ui::theme::{self, SMALL_SIZE};
use crate::ui::widget::{COMMAND_KEY, MenuOption, bold, coloured, drop_down};

const WIDTH: f32 = 184.0;
type ViewerOption = MenuOption<Option<Viewer>>;

/// The text size of the headings and of the shortcuts.
const TINY_SIZE: f32 = 10.5;

impl Workspace {
    pub(super) fn sidebar(&self, is_dark: bool) -> Element<'_, Message> {
        let state = self.campaign().state();
        let (viewers, viewer) = self.viewer_options();

        let screens = Screen::VARIANTS
            .iter()
            .filter(|&&screen| self.offers(screen))
            .map(|&screen| {
                let key = screen.number().to_string();
                let is_current = screen == self.screen;
                let name = screen.to_string();
                let label = if is_current { bold(name) } else { text(name) };
                labelled_entry(label, &key, Message::Show(screen))
                    .style(theme::sidebar(is_current))
                    .into()
            });
        let other_theme = if is_dark { "Light" } else { "Dark" };
        let small_entries = row![
            small_entry("Keys", Message::Window(WindowCommand::ShowShortcuts)),
            self.viewer
                .is_none()
                .then(|| small_entry("Backups…", Message::Restore)),
            small_entry(other_theme, Message::Window(WindowCommand::SwitchTheme))
        ];

        let sidebar = column![
            name_and_date(state),
            Column::with_children(screens).spacing(2),
            container(text("TIME").size(TINY_SIZE)).padding(padding::all(10).top(12).bottom(2)),
            entry("Next day", "J", Message::NextDay),
            entry("Advance…", "G", Message::Advance),
            self.date_slider(),
            container(text("SEEN BY").size(TINY_SIZE)).padding(padding::all(10).top(12).bottom(4)),
            drop_down(viewers, viewer, |viewer| Message::SeeAs(viewer.value)).width(Fill),
            space().height(Fill),
            entry("Find…", "K", Message::Window(WindowCommand::OpenPalette)),
            small_entries,
            entry("Close campaign", "", Message::Close),
        ];
        container(sidebar.spacing(2).padding(10))
            .width(WIDTH)
            .height(Fill)
            .style(theme::tinted(0.0, |palette| palette.sidebar))
            .into()
    }
}

impl Workspace {
    /// Whether the sidebar has a button for a screen. Only an umpire with forces has a turn to run.
    fn offers(&self, screen: Screen) -> bool {
        let has_a_turn =
            || self.viewer.is_none() && !self.present().state().theatre.forces.is_empty();
        screen != Screen::Turn || screen == self.screen || has_a_turn()
    }

    /// The umpire, and then each side with its players, and the one among them who is looking.
    fn viewer_options(&self) -> (Vec<ViewerOption>, Option<ViewerOption>) {
        let state = self.document.campaign().state();
        let option = |viewer: Viewer, indent: &str| {
            let label = format!("{indent}{}", shortened(&viewer.name(state), 16));
            MenuOption::new(Some(viewer), label)
        };

        let players = state.players();
        let mut options = vec![MenuOption::new(None, "The umpire".to_owned())];
        for side in state.current_sides() {
            options.push(option(side.id.into(), ""));
            let its_players = players.iter().filter(|player| player.side == side.id);

            // A side's only player knows just what it does, and may have no other name.
            if its_players.clone().any(|player| player.name != side.name) {
                options.extend(its_players.map(|player| option(player.clone().into(), "    ")));
            }
        }
        let chosen = self
            .viewer
            .clone()
            .map(|viewer| option(viewer, ""))
            .or(options.first().cloned());
        (options, chosen)
    }
}

fn name_and_date<'a>(state: &State) -> Column<'a, Message> {
    let name = bold(shortened(&state.name, 50))
        .size(theme::NAME_SIZE)
        .wrapping(text::Wrapping::WordOrGlyph);
    let day = state.date.days_since(state.start) + 1;

    column![
        coloured(name, |palette| palette.sidebar_chosen.ink),
        text(state.date.to_string()),
        text(format!("Day {day} of the campaign")).size(SMALL_SIZE)
    ]
    .spacing(2)
    .padding(padding::all(10).bottom(10))
}

/// A full-width button. `key` is pressed with Ctrl to do the same, or is empty if none is.
fn entry<'a>(label: &str, key: &str, on_press: Message) -> Button<'a, Message> {
    labelled_entry(text(label.to_owned()), key, on_press)
}

fn labelled_entry<'a>(label: Text<'a>, key: &str, on_press: Message) -> Button<'a, Message> {
    let is_current = false;
    let shortcut = (!key.is_empty()).then(|| text(format!("{COMMAND_KEY}{key}")).size(TINY_SIZE));

    button(row![label.width(Fill), shortcut].align_y(Center))
        .padding([5, 10])
        .width(Fill)
        .style(theme::sidebar(is_current))
        .on_press(on_press)
}

fn small_entry(label: &str, on_press: Message) -> Button<'_, Message> {
    button(text(label).size(SMALL_SIZE))
        .padding(padding::all(6).left(10))
        .style(theme::sidebar(false))
        .on_press(on_press)
}
