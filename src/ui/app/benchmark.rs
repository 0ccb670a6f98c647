//! Drives the window's contents from a program, so that the benchmark can time each screen.

use std::cell::Cell;
use std::error::Error;
use std::path::Path;

use iced::widget::{button, canvas, stack};
use iced::{Element, Event, Rectangle, Renderer, Theme, mouse};
use strum::VariantArray;

use super::workspace::{self, Screen, Workspace};
use super::{App, Launch, Message, window};
use crate::campaign::sample::an_edit;
use crate::campaign::{Actor, Command, Node, SideId, UnitId};
use crate::progress::Progress;
use crate::store::{Document, files};
use crate::ui::WINDOW_SIZE;
use crate::ui::preferences::UserFolders;
use crate::ui::screen::{campaign, morale};

/// The app with a campaign open, which the benchmark works on without a real window.
pub struct BenchmarkWindow(App);

/// An invisible canvas that prints a line and ends the process once a frame with it in has been
/// shown. The first event after it is drawn is the sign of that.
struct ExitWhenDrawn;

impl<Message> canvas::Program<Message> for ExitWhenDrawn {
    type State = Cell<bool>;

    fn update(
        &self,
        is_drawn: &mut Cell<bool>,
        _: &Event,
        _: Rectangle,
        _: mouse::Cursor,
    ) -> Option<canvas::Action<Message>> {
        if is_drawn.get() {
            println!("shown");
            std::process::exit(0);
        }
        Some(canvas::Action::request_redraw())
    }

    fn draw(
        &self,
        is_drawn: &Cell<bool>,
        _: &Renderer,
        _: &Theme,
        _: Rectangle,
        _: mouse::Cursor,
    ) -> Vec<canvas::Geometry> {
        is_drawn.set(true);
        Vec::new()
    }
}

/// The user's folders for a benchmark: the campaign's own folder, and no saved preferences.
fn home(campaign: &Path) -> UserFolders {
    UserFolders {
        preferences_file: None,
        campaigns: files::folder_of(campaign).to_owned(),
    }
}

impl BenchmarkWindow {
    /// Opens a campaign with default preferences.
    pub fn open(campaign: &Path) -> Result<Self, Box<dyn Error>> {
        let (mut app, _) = App::new(home(campaign), Launch::default());
        app.workspace = Some(Workspace::new(
            Document::open(campaign, &Progress::default())?,
            None,
            &home(campaign),
        ));
        Ok(Self(app))
    }

    /// Runs the real window, and ends the process once it has shown a frame with the campaign in
    /// it.
    pub fn first_frame(campaign: &Path) -> iced::Result {
        window::open(home(campaign), Some(campaign.to_owned()), |app| {
            stack![
                app.view(),
                app.workspace.is_some().then(|| canvas(ExitWhenDrawn))
            ]
            .into()
        })
    }

    /// Runs an empty window until its first frame, to measure what the toolkit alone costs.
    pub fn empty_frame() -> iced::Result {
        fn view((): &()) -> Element<'_, ()> {
            canvas(ExitWhenDrawn).into()
        }
        iced::application(|| (), |(): &mut (), ()| (), view)
            .window_size(WINDOW_SIZE)
            .run()
    }

    /// Runs a window with one button until its first frame, to measure what the renderer costs to
    /// start.
    pub fn button_frame() -> iced::Result {
        fn view((): &()) -> Element<'_, ()> {
            stack![button("Adjutant").on_press(()), canvas(ExitWhenDrawn)].into()
        }
        iced::application(|| (), |(): &mut (), ()| (), view)
            .window_size(WINDOW_SIZE)
            .run()
    }

    /// The names of the screens.
    pub fn screens() -> impl Iterator<Item = String> {
        Screen::VARIANTS.iter().map(ToString::to_string)
    }

    /// Turns to the screen of this name.
    pub fn show(&mut self, name: &str) {
        let screen = Screen::VARIANTS
            .iter()
            .find(|screen| screen.to_string() == name);
        if let Some(workspace) = &mut self.0.workspace
            && let Some(&screen) = screen
        {
            workspace.show(screen);
        }
    }

    fn send(&mut self, message: workspace::Message) {
        drop(self.0.update(Message::Workspace(message)));
    }

    /// Shows the whole of the map.
    pub fn fit_the_map(&mut self) {
        self.send(workspace::Message::Campaign(campaign::Message::FitMap));
    }

    /// Charts a unit.
    pub fn chart_unit(&mut self, id: u32) {
        self.send(workspace::Message::Morale(morale::Message::Show(
            Node::Unit(UnitId(id)).into(),
        )));
    }

    /// Charts a side.
    pub fn chart_side(&mut self, id: u32) {
        let chart = morale::Action::Chart(Node::Side(SideId(id)));
        self.send(workspace::Message::Morale(morale::Message::Act(chart)));
    }

    /// Moves the date slider to a day of the campaign, or back to today.
    pub fn look_back(&mut self, day: Option<u16>) {
        let Some(workspace) = &self.0.workspace else {
            return;
        };
        let start = workspace.campaign().state().start;
        self.send(workspace::Message::LookBack(day.map(|day| start.plus(day))));
    }

    /// Saves a small edit to a unit, or undoes it, without refreshing the screen.
    pub fn save_an_edit(&mut self, undo: bool) -> Result<(), Box<dyn Error>> {
        let document = &mut self
            .0
            .workspace
            .as_mut()
            .ok_or("no campaign is open")?
            .document;
        Ok(document.perform(Actor::Umpire, if undo { Command::Undo } else { an_edit() })?)
    }

    /// Brings the screen up to date with the campaign, as the app does after every command.
    pub fn catch_up(&mut self) {
        if let Some(workspace) = &mut self.0.workspace {
            workspace.show_latest_step();
        }
    }

    /// What the window would show.
    pub fn view(&self) -> Element<'_, ()> {
        self.0.view().map(drop)
    }

    /// The theme that the window would be drawn in.
    pub fn theme(&self) -> Theme {
        self.0.theme()
    }
}
