//! Finds a campaign's file from the path that the user typed, and opens it for reading or for
//! writing. Every command that works on a campaign starts here, so that all report damage in the
//! same way.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{Error, InFile};
use super::find;
use super::output::warn;
use crate::campaign::{Actor, Campaign, Command, SideId, story};
use crate::commander;
use crate::progress::Progress;
use crate::store::{
    self, Document, EXTENSION, Ending, FileError, FileFault, Notice, backup, files,
};

/// The path with `.campaign` added, unless it already ends so. `Jena v1.2` keeps its `.2`.
pub fn with_extension(path: &Path) -> PathBuf {
    if files::has_extension(path, EXTENSION) {
        path.to_owned()
    } else {
        path.with_added_extension(EXTENSION)
    }
}

/// The file that a typed path means: the path itself if it is a file, or else the same with
/// `.campaign` added.
pub fn resolve_path(path: &Path) -> PathBuf {
    let completed = with_extension(path);
    if !path.is_file() && completed.exists() {
        completed
    } else {
        path.to_owned()
    }
}

/// Reads a campaign and leaves its file alone.
pub fn to_read(path: &Path) -> Result<Campaign, Error> {
    let path = &resolve_path(path);
    let (campaign, ending) = store::read_campaign(path).map_err(with_remedies)?;
    match ending {
        Ending::Whole => {}
        Ending::Torn { line, .. } => warn(path, Notice::Torn { line }),
        Ending::Damaged(cause) => {
            return Err(with_remedies(FileError {
                path: path.clone(),
                cause,
            }));
        }
    }
    Ok(campaign)
}

/// Reads a campaign as the side or the player of this name knows it, or with no name as the umpire
/// does. It also returns the side whose view that is.
pub fn to_read_as(
    path: &Path,
    side: Option<&str>,
    player: Option<&str>,
) -> Result<(Arc<Campaign>, Option<SideId>), Error> {
    let campaign = to_read(path)?;
    match find::viewer(campaign.state(), side, player).in_file(path)? {
        Some(viewer) => Ok((campaign.seen_by(viewer.clone()), Some(viewer.side()))),
        None => Ok((Arc::new(campaign), None)),
    }
}

/// Opens a campaign to add to it.
pub fn to_write(path: &Path) -> Result<Document, Error> {
    let path = &resolve_path(path);
    let document = Document::open(path, &Progress::default()).map_err(with_remedies)?;
    for notice in &document.notices {
        warn(path, notice);
    }
    match document.read_only_reason() {
        Some(reason) => Err(with_remedies(reason.clone())),
        None => Ok(document),
    }
}

/// Adds to a report of damage what can be done about it.
fn with_remedies(error: FileError) -> Error {
    if !error.cause.is_damage() {
        return error.into();
    }

    let mut causes = vec![error.cause.to_string()];
    if let Some(fullest) = backup::fullest(&error.path) {
        causes.push(format!("its fullest backup is {}", fullest.display()));
    }
    if matches!(error.cause, FileFault::Altered { .. }) {
        causes.push(
            "if you edited it on purpose, “adjutant check” with “--accept COPY” takes it as it \
             reads"
                .to_owned(),
        );
    }
    Error::Input {
        file: error.path,
        causes,
    }
}

/// Gives a command as the umpire, saves it, and says what it did.
pub fn perform(document: &mut Document, command: Command) -> Result<String, Error> {
    let decision = commander::decide(
        document.campaign(),
        Actor::Umpire,
        command,
        &Progress::default(),
    );
    let decision = decision.in_file(document.path())?;
    document.commit(decision).in_file(document.path())?;
    if let Some(failure) = document.save_failure() {
        return Err(failure.clone().into());
    }

    let campaign = document.campaign();
    Ok(story::describe_step(
        campaign.state(),
        campaign.journal().last_step().iter(),
    ))
}
