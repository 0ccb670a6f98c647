//! Keeps a copy of a campaign in another folder for as long as its own file cannot be saved.
//!
//! The window warns before it closes on unsaved work, but some ways of quitting give it no chance
//! to, such as Cmd+Q on a Mac. The copy is then all that is left of that work.

use std::fs;
use std::path::{Path, PathBuf};

use super::format::EXTENSION;
use super::{Document, backup, files, write_new};

pub struct SpareCopy {
    folder: PathBuf,
    written: Option<WrittenCopy>,
    /// How many acts the campaign's journal had when it was last copied, or tried to be.
    acts_tried: usize,
}

struct WrittenCopy {
    path: PathBuf,
    size: u64,
}

impl SpareCopy {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self {
            folder,
            written: None,
            acts_tried: 0,
        }
    }

    /// The copy's file, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.written.as_ref().map(|copy| copy.path.as_path())
    }

    /// Copies a campaign that has unsaved work, or deletes the copy of one that is saved again.
    pub fn keep_up_with(&mut self, document: &Document) {
        // A journal only grows, so its length shows whether anything has changed.
        let acts = document.campaign().journal().acts().len();

        if document.save_failure().is_none() {
            self.delete();
        } else if acts != self.acts_tried {
            self.acts_tried = acts;
            self.delete();
            self.written = self.write(document);
        }
    }

    /// Deletes the copy, unless somebody has since worked in it.
    fn delete(&mut self) {
        if let Some(copy) = self.written.take()
            && backup::size(&copy.path) == copy.size
        {
            fs::remove_file(copy.path).ok();
        }
    }

    /// `None` if it could not be written. The user is told already that the work is not saved.
    fn write(&self, document: &Document) -> Option<WrittenCopy> {
        let stem = document.path().file_stem()?.to_string_lossy();
        let name = format!("{stem} rescued.{EXTENSION}");
        let path = files::unused_path(&self.folder.join(name));

        fs::create_dir_all(&self.folder).ok()?;
        write_new(&path, document.campaign()).ok()?;
        let size = backup::size(&path);
        Some(WrittenCopy { path, size })
    }
}
