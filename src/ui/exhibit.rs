//! The window as the benchmark drives it.

use std::error::Error;
use std::path::Path;

use iced::{Element, Subscription, Theme, window};
use strum::VariantArray;

use super::action::Place;
use super::app::{App, Message};
use super::preferences::Home;
use super::screen::morale;
use super::workspace::{self, Screen, Workspace};
use crate::campaign::{Act, Node, SideId, UnitId};
use crate::internals::an_edit;
use crate::progress::Progress;
use crate::store::{Document, files};

/// The window's contents with a campaign open.
pub struct Exhibit(App);

fn home(campaign: &Path) -> Home {
    Home { preferences: None, campaigns: files::folder_of(campaign).to_owned() }
}

impl Exhibit {
    /// Opens a campaign with default preferences.
    pub fn open(campaign: &Path) -> Result<Self, Box<dyn Error>> {
        let (mut app, _) = App::new(home(campaign), None);
        app.workspace = Some(Workspace::new(Document::open(campaign, &Progress::default())?, None, &home(campaign)));
        Ok(Self(app))
    }

    /// Runs the real window until it has drawn a frame with the campaign in it.
    pub fn first_frame(campaign: &Path) -> iced::Result {
        let until_shown = |app: &App| {
            app.workspace.as_ref().map_or_else(Subscription::none, |_| window::frames().map(|_| Message::Quit))
        };
        super::open(home(campaign), Some(campaign.to_owned()), until_shown)
    }

    /// The names of the screens.
    pub fn screens() -> impl Iterator<Item = String> {
        Screen::VARIANTS.iter().map(ToString::to_string)
    }

    /// Turns to the screen of this name.
    pub fn show(&mut self, name: &str) {
        let screen = Screen::VARIANTS.iter().find(|screen| screen.to_string() == name);
        self.0.workspace.iter_mut().zip(screen).for_each(|(workspace, &screen)| workspace.show(screen));
    }

    fn send(&mut self, message: workspace::Message) {
        drop(self.0.update(Message::Workspace(message)));
    }

    /// Charts a unit.
    pub fn chart_unit(&mut self, id: u32) {
        self.send(workspace::Message::Morale(morale::Message::Show(Node::Unit(UnitId(id)).into())));
    }

    /// Charts a side.
    pub fn chart_side(&mut self, id: u32) {
        self.send(workspace::Message::Morale(morale::Message::Go(Place::Morale(Node::Side(SideId(id))))));
    }

    /// Moves the date slider to a day of the campaign, or back to today.
    pub fn look_back(&mut self, day: Option<u16>) {
        let start = self.0.workspace.as_ref().map(|workspace| workspace.campaign().state().start);
        self.send(workspace::Message::LookBack(start.zip(day).map(|(start, day)| start.plus(day))));
    }

    /// Saves an edit or its undoing, which the screen has then to catch up with.
    pub fn save_an_edit(&mut self, undo: bool) -> Result<(), Box<dyn Error>> {
        let document = &mut self.0.workspace.as_mut().ok_or("no campaign is open")?.document;
        Ok(document.act([if undo { Act::Undo } else { document.campaign().entering(an_edit()) }])?)
    }

    /// What the screen does after an act.
    pub fn catch_up(&mut self) {
        self.0.workspace.iter_mut().for_each(Workspace::acted);
    }

    /// What the window would show.
    pub fn view(&self) -> Element<'_, ()> {
        self.0.view().map(drop)
    }

    /// The theme that it would be drawn in.
    pub fn theme(&self) -> Theme {
        self.0.theme()
    }
}
