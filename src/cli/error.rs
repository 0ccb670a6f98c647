//! The ways in which a command can fail, and the exit code for each: 2 for bad usage, and 1 for
//! anything else.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::rules::OddsError;
use crate::store::FileError;
use crate::ui::WindowError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The arguments do not make sense together.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    File(#[from] FileError),
    /// Something is wrong with what a file holds. It is printed as a line for each cause.
    #[error("{}", lines_about(file, causes))]
    Input { file: PathBuf, causes: Vec<String> },
    /// Something is wrong with several files that are read together. Each line names its own.
    #[error("{}", .0.join("\n"))]
    Inputs(Vec<String>),
    #[error(transparent)]
    Odds(#[from] OddsError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("the output could not be written: {0}")]
    Output(std::io::Error),
}

fn lines_about(file: &Path, causes: &[String]) -> String {
    causes
        .iter()
        .map(|cause| format!("{}: {cause}\n", file.display()))
        .collect()
}

impl Error {
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

pub fn usage(message: impl Into<String>) -> Error {
    Error::Usage(message.into())
}

/// Turns any error into one about a file.
pub trait InFile<T> {
    /// Names the file that an error is about.
    fn in_file(self, file: &Path) -> Result<T, Error>;
}

impl<T, E: Display> InFile<T> for Result<T, E> {
    fn in_file(self, file: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Input {
            file: file.to_owned(),
            causes: vec![cause.to_string()],
        })
    }
}
