//! Takes in dropped files, chosen files and pasted text.
//!
//! The user need not say what a file holds. It is read first, and then the preview opens that suits
//! it: an order of battle, a map, a player's orders, an army list, or a catalogue of troops.

use std::path::{Path, PathBuf};

use iced::Task;

use super::action::Action;
use super::job::JobOutput;
use super::{App, Message};
use crate::army::Catalogue;
use crate::import::army::{Source, read_typed, shipped};
use crate::import::{map, orders};
use crate::store::game_file::{GAME_EXTENSION, SCENARIO_EXTENSION};
use crate::store::{self, files, rules_file};
use crate::ui::dialog::list::{self, import::ListImport};
use crate::ui::dialog::roster_import::RosterImport;
use crate::ui::dialog::theatre::import::MapImport;
use crate::ui::dialog::theatre::typed_orders::{TypedOrders, Writer};
use crate::ui::dialog::{self, DialogContext};
use crate::ui::effect::{Effect, ImportInput, ImportSource};
use crate::ui::screen::{games, lists};

impl App {
    /// Decides what to do with a file that was dropped on the window.
    pub(super) fn effect_of_dropping(&self, path: PathBuf) -> Effect<Action> {
        let has_extension = |extension| files::has_extension(&path, extension);
        let is_campaign = files::is_campaign(&path) || has_extension(store::EXTENSION);

        if let Some(dialog) = &self.dialog {
            if is_campaign || !dialog.accepts_dropped_files() {
                return Effect::error("close this dialog before dropping a file");
            }
            return Effect::Import(ImportSource::File(path));
        }

        if is_campaign {
            return Effect::Action(Action::OpenCampaign(path));
        }
        if let Some(workspace) = &self.workspace {
            if image::ImageFormat::from_path(&path).is_ok() {
                return dialog::theatre::map::use_picture(&path).map(Action::from);
            }
            if has_extension(rules_file::EXTENSION) {
                let rules = &workspace.campaign().state().rules;
                return dialog::rules::files::import_from(path, rules).map(Action::from);
            }
        }
        if has_extension(SCENARIO_EXTENSION) || has_extension(GAME_EXTENSION) {
            return Effect::Action(Action::Games(games::Request::Open(path)));
        }
        Effect::Import(ImportSource::File(path))
    }

    pub(super) fn import_file(&mut self, path: PathBuf) -> Task<Message> {
        self.read_for_import(ImportInput::File(path))
    }

    pub(super) fn import_text(&mut self, text: String) -> Task<Message> {
        self.read_for_import(ImportInput::Text(text))
    }

    /// Reads something on another thread, and works out what it holds.
    fn read_for_import(&mut self, input: ImportInput) -> Task<Message> {
        if let Some(effect) = self
            .dialog
            .as_ref()
            .and_then(|dialog| dialog.add_import(&input))
        {
            return self.perform(effect);
        }

        // A dialog that imports troops is not taken for a wish to import a map.
        let may_be_a_map = self.dialog.is_none();
        let map_import = self.workspace.as_ref().map(|workspace| {
            MapImport::new(
                DialogContext::today(workspace.campaign()),
                workspace.folder(),
                self.preferences.window.density(),
            )
        });
        let to_be_ordered = self
            .workspace
            .as_ref()
            .filter(|_| self.dialog.is_none())
            .map(|workspace| (workspace.campaign().clone(), workspace.viewing_side()));
        let catalogues = self.catalogues();

        self.start_job("Reading…", move |_| {
            let bytes = input.bytes()?;
            if let Some((campaign, viewer)) = to_be_ordered
                && let Some(text) = orders::recognise(campaign.state(), &bytes)
            {
                return Ok(JobOutput::Continue(Box::new(move || {
                    Effect::open(TypedOrders::new(campaign, Writer::looking(viewer), &text))
                        .map(Action::from)
                })));
            }
            if may_be_a_map && let Some(parts) = map::recognise(&bytes, &input.name()) {
                let parts = parts.map_err(|error| input.refusal(&error))?;
                let map_import =
                    map_import.ok_or("this is a map; to import it, open a campaign first")?;
                let map_import = map_import.with_parts(parts);
                return Ok(JobOutput::Continue(Box::new(|| {
                    map_import.open().map(Action::from)
                })));
            }

            let source =
                Source::recognise(&bytes, &catalogues).map_err(|error| input.refusal(&error))?;
            let path = input.path().map(Path::to_owned);
            Ok(JobOutput::ReadForImport { path, source })
        })
    }

    /// The catalogues that an imported army list may name: the user's own, and the built-in ones.
    fn catalogues(&mut self) -> Vec<Catalogue> {
        match self.lists() {
            Some((lists, _)) => lists.catalogues().to_vec(),
            None => shipped::catalogues(),
        }
    }

    /// Opens the preview that suits what was read.
    pub(super) fn import_preview(&mut self, path: Option<&Path>, source: Source) -> Effect<Action> {
        let catalogues = self.catalogues();
        let folder = path.map_or(self.home.campaigns.as_path(), files::folder_of);
        let mut list_import = ListImport::new(&catalogues, folder);

        match source {
            Source::Table(sheets) => {
                let Some(workspace) = &self.workspace else {
                    return Effect::error(
                        "this is a table with no DBM troops in it; to import it as an order of \
                         battle, open a campaign first",
                    );
                };
                let context = DialogContext::today(workspace.campaign());
                let mut roster_import = RosterImport::new(context, workspace.folder());
                roster_import.load(path, sheets);
                return Effect::open(roster_import).map(Action::from);
            }
            Source::Catalogue(text) => {
                let form = list::catalogue::form(Some(text), false);
                return Effect::ask(form, |catalogue| {
                    Effect::Action(lists::Request::Catalogue(catalogue).into())
                });
            }
            Source::Typed(text) => {
                list_import.load(path, Some(&text), read_typed(&text, &catalogues))
            }
            Source::Lists(readings) => list_import.load(path, None, readings),
        }
        Effect::open(list_import).map(|list| lists::Request::Add(list).into())
    }
}
