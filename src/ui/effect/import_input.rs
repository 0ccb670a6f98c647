//! A file or some pasted text that is to be imported, and has yet to be read.

use std::path::{Path, PathBuf};

use crate::import::{MAX_BYTES, ReadError};
use crate::store::files;

#[derive(Clone, Debug)]
pub enum ImportInput {
    File(PathBuf),
    Text(String),
}

impl ImportInput {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(_) => None,
        }
    }

    /// The name of the file without its folder, or `pasted cells`.
    pub fn name(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        name.map_or("pasted cells".to_owned(), |name| {
            name.to_string_lossy().into_owned()
        })
    }

    /// Reads it, which may be slow.
    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        match self {
            Self::File(path) => files::read(path, MAX_BYTES).map_err(|error| error.to_string()),
            Self::Text(text) => Ok(text.clone().into_bytes()),
        }
    }

    /// The message for an error in it.
    pub fn refusal(&self, error: &ReadError) -> String {
        match self {
            Self::File(path) => format!("{}: {error}", path.display()),
            Self::Text(_) => format!("the clipboard: {error}"),
        }
    }
}
