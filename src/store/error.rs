//! The errors of reading and writing files. A [`FileFault`] says what went wrong, and `.at(path)`
//! on a `Result` makes it a [`FileError`], which also names the file.

use std::io;
use std::path::{Path, PathBuf};

use crate::progress::Cancelled;

/// Something wrong with a file, which the message names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: FileFault,
}

/// What is wrong with a file. Each message is written to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileFault {
    #[error("there is no such file or folder")]
    NotFound,
    #[error("this is a folder or a device, not a file")]
    NotAFile,
    #[error("permission was denied")]
    Denied,
    /// Any other error, in the operating system's or a library's own words.
    #[error("{0}")]
    System(String),
    /// The limit is in bytes.
    #[error("the file is larger than the limit of {} MB", .0 >> 20)]
    TooLarge(u64),
    #[error("a file of that name is already there; choose another name")]
    Exists,
    #[error("Windows does not allow a file of that name; choose another")]
    ReservedName,
    #[error("this is a campaign, and would be lost; choose another name")]
    WouldOverwriteCampaign,
    #[error("this is not an Adjutant campaign")]
    NotACampaign,
    #[error("this is not an Adjutant scenario")]
    NotAScenario,
    #[error("this is not an Adjutant rule set")]
    NotRules,
    #[error("this is not an Adjutant army list")]
    NotAList,
    /// A scenario can be read, but the game's rules refuse its setup.
    #[error(transparent)]
    Unplayable(crate::rules::SetupError),
    #[error("it is in format {found}, from a newer Adjutant; this one reads up to format {latest}")]
    Newer { found: u32, latest: u32 },
    /// The lines from `first` to `last` can be parsed, but do not match their checksum.
    #[error("{} damaged: it has been changed since it was saved", lines_that_are(*first, *last))]
    Altered { first: usize, last: usize },
    #[error("line {line} is damaged: {reason}")]
    Damaged { line: usize, reason: String },
    #[error("it is open in another Adjutant")]
    InUse,
    #[error("something else has changed, replaced or removed it since it was opened")]
    ChangedUnderneath,
    /// A new backup differs from what was written to it.
    #[error("the copy did not read back as it was written")]
    BadCopy,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

fn lines_that_are(first: usize, last: usize) -> String {
    if first == last {
        format!("line {first} is")
    } else {
        format!("one of lines {first} to {last} is")
    }
}

impl FileFault {
    /// Whether some of the file's own lines are spoilt, so that a repaired copy may help.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged { .. } | Self::Altered { .. })
    }
}

impl From<io::Error> for FileFault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            io::ErrorKind::AlreadyExists => Self::Exists,
            io::ErrorKind::IsADirectory => Self::NotAFile,
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::Denied,
            io::ErrorKind::StorageFull => Self::System("the disk is full".to_owned()),
            _ => Self::System(error.to_string()),
        }
    }
}

/// Adds a file's path to the error in a `Result`.
pub trait AtPath<T> {
    /// Names the file that an error is about.
    fn at(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: Into<FileFault>> AtPath<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError {
            path: path.to_owned(),
            cause: cause.into(),
        })
    }
}
