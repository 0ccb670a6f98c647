//! Keeps work that is half done, such as a battle that is being recorded, in a file beside the
//! campaign's unfinished games. It is written after every change, so no way of quitting loses it.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::game_file::{self, Contents, Heading};
use super::{AtPath, FileError, files};
use crate::campaign::CampaignId;

/// A draft that could not be read, and has been renamed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("some unfinished work could not be taken up, and is kept as {}; {cause}", kept_as.display())]
pub struct UnreadDraft {
    kept_as: PathBuf,
    cause: FileError,
}

/// The file for one kind of draft in one campaign.
pub struct DraftFile {
    path: PathBuf,
    heading: Heading,
    /// The bytes that were last read from the file or written to it. Empty if there are none.
    saved: Vec<u8>,
    /// Why the latest draft is not in the file, if it is not.
    pub failure: Option<FileError>,
}

impl DraftFile {
    /// `kind` names the file, as in `battle.draft`.
    pub fn beside(campaign: &Path, id: CampaignId, kind: &str) -> Self {
        Self {
            path: game_file::folder_beside(campaign).join(format!("{kind}.draft")),
            heading: Heading {
                contents: Contents::Draft,
                rules: kind.to_owned(),
                campaign: Some(id),
            },
            saved: Vec::new(),
            failure: None,
        }
    }

    /// Reads the draft. One that was left by another campaign of the same file name is passed over.
    pub fn load<Draft: DeserializeOwned>(&mut self) -> Result<Option<Draft>, UnreadDraft> {
        if !self.path.exists() {
            return Ok(None);
        }
        self.read().map_err(|cause| UnreadDraft {
            kept_as: files::set_aside_unread(&self.path),
            cause,
        })
    }

    fn read<Draft: DeserializeOwned>(&mut self) -> Result<Option<Draft>, FileError> {
        let bytes = files::read(&self.path, game_file::MAX_BYTES)?;
        if game_file::heading(&bytes).at(&self.path)? != self.heading {
            return Ok(None);
        }
        let draft = game_file::body(&bytes).at(&self.path)?;
        self.saved = bytes;
        Ok(Some(draft))
    }

    /// Writes the draft if it has changed, or with `None` removes the one that was there.
    pub fn write_or_delete(&mut self, draft: Option<impl Serialize>) {
        self.failure = match draft {
            Some(draft) => self.write(&draft).err(),
            None => self.remove().err(),
        };
    }

    fn write(&mut self, draft: &impl Serialize) -> Result<(), FileError> {
        let bytes = game_file::encode(self.heading.clone(), draft).at(&self.path)?;
        if bytes != self.saved {
            fs::create_dir_all(files::folder_of(&self.path)).at(&self.path)?;
            files::replace(&self.path, &bytes)?;
            self.saved = bytes;
        }
        Ok(())
    }

    fn remove(&mut self) -> Result<(), FileError> {
        if !self.saved.is_empty() && self.path.exists() {
            fs::remove_file(&self.path).at(&self.path)?;
            // The folder goes too, unless there is anything else in it.
            fs::remove_dir(files::folder_of(&self.path)).ok();
        }
        self.saved.clear();
        Ok(())
    }
}
