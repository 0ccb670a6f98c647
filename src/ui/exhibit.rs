use std::error::Error;
use std::path::Path;

use iced::{Element, Theme};

use super::app::App;
use super::preferences::Home;
use super::workspace::{Screen, Workspace};
use crate::progress::Progress;
use crate::store::{Document, files};

/// The window's contents with a campaign open, for the benchmark to draw.
pub struct Exhibit(App);

impl Exhibit {
    /// Opens a campaign on the roster, with default preferences.
    pub fn open(campaign: &Path) -> Result<Self, Box<dyn Error>> {
        let home = Home { preferences: None, campaigns: files::folder_of(campaign).to_owned() };
        let (mut app, _) = App::new(home.clone(), None);
        let workspace =
            app.workspace.insert(Workspace::new(Document::open(campaign, &Progress::default())?, None, &home));
        workspace.show(Screen::Roster);
        Ok(Self(app))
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
