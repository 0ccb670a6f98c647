//! The dialog that imports a map: tables of places and routes, and GeoJSON.
//!
//! It guesses what each column and word means, and draws the map as it would be. The user can
//! change any guess and add more files, and nothing is added until they confirm.

mod view;

use std::path::{Path, PathBuf};

use iced::widget::Id;

use super::draft_view::DraftView;
use crate::campaign::Command;
use crate::import::map::{
    self, Layout, Meaning, Options, Part, Preview, Role, TableKind, WordReading,
};
use crate::ui::browse::{FileRequest, typed_path};
use crate::ui::dialog::DialogContext;
use crate::ui::dialog::table_preview::{Headings, PATH_FIELD, SourceMessage};
use crate::ui::effect::{DialogContent, DialogPage, Effect, ImportInput, ImportSource, padded};

/// An import of more rows and points than this is previewed on another thread.
const MOST_WORK_WITHOUT_A_JOB: usize = 500;

#[derive(Clone, Debug)]
pub enum Message {
    Source(SourceMessage),
    /// Show the choices for the part at this index.
    Show(usize),
    /// Take the part that is shown out of the import.
    Remove,
    Kind(TableKind),
    Headings(Headings),
    /// The column at this index holds this.
    Role(usize, Role),
    /// This word means this.
    Meaning(String, Meaning),
    Options(Options),
    Confirm,
}

/// What has been read, the user's choices about it, and what it would make. Unlike the dialog, it
/// can be sent to another thread.
#[derive(Clone)]
pub struct MapImport {
    context: DialogContext,
    /// Where the file chooser starts.
    folder: PathBuf,
    parts: Vec<Part>,
    /// The index of the part whose choices are showing.
    shown: usize,
    /// The words in that part.
    words: Vec<WordReading>,
    options: Options,
    preview: Preview,
    /// The screen's dots in one pixel.
    density: f32,
}

impl MapImport {
    pub fn new(context: DialogContext, folder: &Path, density: f32) -> Self {
        Self {
            context,
            folder: folder.to_owned(),
            parts: Vec::new(),
            shown: 0,
            words: Vec::new(),
            options: Options::default(),
            preview: Preview::default(),
            density,
        }
    }

    /// Adds the parts of a file, and works out the preview, which may be slow. A file that is read
    /// again takes the place of its earlier self.
    pub fn with_parts(mut self, parts: Vec<Part>) -> Self {
        let kind = |part: &Part| part.table().map(|table| table.layout.kind);
        self.parts.retain(|old| {
            !parts
                .iter()
                .any(|new| new.name() == old.name() && kind(new) == kind(old))
        });
        self.shown = self.parts.len();
        self.parts.extend(parts);

        self.refresh();
        self
    }

    fn refresh(&mut self) {
        let DialogContext { state, ids, .. } = &self.context;
        self.preview = Preview::new(&self.parts, self.options, state, *ids);
        self.show(self.shown);
    }

    fn show(&mut self, index: usize) {
        self.shown = index.min(self.parts.len().saturating_sub(1));
        self.words = self
            .parts
            .get(self.shown)
            .map(Part::words)
            .unwrap_or_default();
    }

    /// Opens the dialog on it.
    pub fn open(self) -> Effect<Command> {
        let mut view = DraftView::new(self.density);
        self.draw_on(&mut view);
        Effect::open(MapImportDialog {
            import: self,
            path: String::new(),
            view,
            is_stale: false,
        })
    }

    fn draw_on(&self, view: &mut DraftView) {
        let state = &self.context.state;
        let Preview { map, new_sides, .. } = &self.preview;
        view.show(state, map, new_sides, state.theatre.picture.clone());
    }

    fn is_ready(&self) -> bool {
        self.preview.faults.is_empty()
            && !self.parts.is_empty()
            && !self.preview.changes_nothing(&self.context.state.theatre)
    }

    /// Makes one of the user's choices about how to read the import.
    fn choose(&mut self, choice: Message) {
        let Some(part) = self.parts.get_mut(self.shown) else {
            return;
        };
        match (choice, part.table_mut()) {
            (Message::Kind(kind), Some(table)) => table.set_kind(kind),
            (Message::Role(column, role), Some(table)) => table.layout.assign(column, role),
            (Message::Headings(headings), Some(table)) => {
                table.layout =
                    Layout::with_heading_row(&table.sheet, table.layout.kind, headings.index());
            }
            (Message::Meaning(word, meaning), _) => part.choose(&word, meaning),
            (Message::Options(options), _) => self.options = options,
            (Message::Remove, _) => drop(self.parts.remove(self.shown)),
            _ => {}
        }
    }
}

struct MapImportDialog {
    import: MapImport,
    /// The path as it is typed.
    path: String,
    view: DraftView,
    /// Whether a choice has been made that the preview does not show yet.
    is_stale: bool,
}

impl MapImportDialog {
    fn use_source(&mut self, message: SourceMessage) -> Effect<Command> {
        match message {
            SourceMessage::Path(path) => {
                self.path = path;
                Effect::None
            }
            SourceMessage::Read if self.path.trim().is_empty() => Effect::None,
            SourceMessage::Read => Effect::Import(ImportSource::File(typed_path(&self.path))),
            SourceMessage::Paste => Effect::Import(ImportSource::Clipboard),
            SourceMessage::Browse => {
                let extensions = &["csv", "tsv", "txt", "xlsx", "xls", "ods", "geojson", "json"];
                Effect::Browse(FileRequest::open(
                    &self.import.folder,
                    "Tables and GeoJSON",
                    extensions,
                ))
            }
        }
    }

    /// Works out the preview again, on another thread if that may be slow.
    fn refresh(&mut self) -> Effect<Command> {
        if self.import.parts.iter().map(Part::size).sum::<usize>() > MOST_WORK_WITHOUT_A_JOB {
            let mut import = self.import.clone();
            // If the job is cancelled, the old preview must not be taken for the new choices.
            self.is_stale = true;
            return Effect::background("Reading…", move |_| {
                import.refresh();
                Ok(|| import.open())
            });
        }

        self.import.refresh();
        self.is_stale = false;
        self.import.draw_on(&mut self.view);
        Effect::None
    }

    fn can_confirm(&self) -> bool {
        !self.is_stale && self.import.is_ready()
    }
}

impl DialogContent for MapImportDialog {
    type Message = Message;
    type Action = Command;

    fn update(&mut self, message: Message) -> Effect<Command> {
        match message {
            Message::Source(message) => self.use_source(message),
            Message::Confirm if self.can_confirm() => self.import.preview.command().into(),
            Message::Confirm => Effect::None,
            Message::Show(index) => {
                self.import.show(index);
                Effect::None
            }
            choice => {
                self.import.choose(choice);
                self.refresh()
            }
        }
    }

    fn page(&self) -> DialogPage<'_, Message> {
        let width = if self.import.parts.is_empty() {
            680.0
        } else {
            1160.0
        };
        DialogPage::new("Import a map", width, padded(self.body()))
            .main_button("Import", self.can_confirm().then_some(Message::Confirm))
    }

    fn first_field(&self) -> Option<Id> {
        self.import.parts.is_empty().then(|| PATH_FIELD.into())
    }

    fn file_chosen(&mut self, path: PathBuf) -> Effect<Command> {
        Effect::Import(ImportSource::File(path))
    }

    fn accepts_dropped_files(&self) -> bool {
        true
    }

    fn add_import(&self, input: &ImportInput) -> Option<Effect<Command>> {
        let import = self.import.clone();
        let input = input.clone();
        Some(Effect::background("Reading…", move |_| {
            let parts = map::read(&input.bytes()?, &input.name());
            let import = import.with_parts(parts.map_err(|error| input.refusal(&error))?);
            Ok(|| import.open())
        }))
    }
}
