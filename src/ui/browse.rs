//! Choosing a file or a folder, either in the system's file chooser or by typing its path.
//!
//! A [`FileRequest`] describes what is wanted. A form's path field holds one, and hands it to the
//! app when the user presses Browse….

use std::path::{Path, PathBuf};

use iced::{Task, window};
use rfd::AsyncFileDialog;

use crate::store::files;

/// File extensions without their dots. The first is the usual one.
type Extensions = &'static [&'static str];

/// The kind of thing that the user is asked to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wanted {
    File,
    NewFile,
    Folder,
}

/// A request for a file or folder: what kind is wanted, and where to start looking.
#[derive(Clone, Debug)]
pub struct FileRequest {
    wanted: Wanted,
    /// What the chooser calls this type of file, such as "Campaigns".
    type_name: &'static str,
    extensions: Extensions,
    /// The path that is first offered: a folder, or a name for a new file.
    pub suggested_path: PathBuf,
}

impl FileRequest {
    /// Asks for an existing file, starting in `folder`.
    pub fn open(folder: &Path, type_name: &'static str, extensions: Extensions) -> Self {
        Self {
            wanted: Wanted::File,
            type_name,
            extensions,
            suggested_path: folder.join(""),
        }
    }

    /// Asks where to save a new file. It suggests `name` in `folder`, numbered if that is taken.
    pub fn save(
        folder: &Path,
        name: &str,
        type_name: &'static str,
        extensions: Extensions,
    ) -> Self {
        let extension = extensions.first().unwrap_or(&"");
        let path = folder.join(files::safe_file_name(name, extension));
        Self {
            wanted: Wanted::NewFile,
            type_name,
            extensions,
            suggested_path: files::unused_path(&path),
        }
    }

    /// Asks for a folder, starting at this one.
    pub fn for_folder(folder: &Path) -> Self {
        Self {
            wanted: Wanted::Folder,
            type_name: "",
            extensions: &[],
            suggested_path: folder.to_owned(),
        }
    }

    /// The folder in which the search starts.
    pub fn folder(&self) -> &Path {
        if self.suggested_path.is_dir() {
            &self.suggested_path
        } else {
            files::folder_of(&self.suggested_path)
        }
    }

    /// Adds the usual extension to the path of a new file that has none of the known ones.
    pub fn with_extension(&self, path: PathBuf) -> PathBuf {
        let is_known = self
            .extensions
            .iter()
            .any(|known| files::has_extension(&path, known));
        match self.extensions.first() {
            Some(extension) if self.wanted == Wanted::NewFile && !is_known => {
                path.with_added_extension(extension)
            }
            _ => path,
        }
    }

    /// Shows the system's file chooser over the program's window. Gives `None` if the user cancels,
    /// or if there is no chooser.
    pub fn show_chooser(self) -> Task<Option<PathBuf>> {
        let over_the_window = window::latest()
            .and_then(|id| window::run(id, |parent| AsyncFileDialog::new().set_parent(parent)));
        over_the_window.then(move |chooser| Task::future(self.clone().choose_with(chooser)))
    }

    async fn choose_with(self, chooser: AsyncFileDialog) -> Option<PathBuf> {
        let folder = std::path::absolute(self.folder()).unwrap_or_default();
        let chooser = chooser.set_directory(folder);
        let filtered = chooser.clone().add_filter(self.type_name, self.extensions);
        let name = self
            .suggested_path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let chosen = match self.wanted {
            Wanted::Folder => chooser.pick_folder().await,
            Wanted::NewFile => filtered.set_file_name(name).save_file().await,
            // A Mac's chooser merges its filters, so any filter would shut out all other files.
            Wanted::File if cfg!(target_os = "macos") => chooser.pick_file().await,
            Wanted::File => filtered.add_filter("All files", &["*"]).pick_file().await,
        };
        chosen.map(|file| file.path().to_owned())
    }
}

/// Reads a path as people type or paste it: perhaps in quotes, perhaps starting with `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text),
    }
}
