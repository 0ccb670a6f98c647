//! An open campaign together with its file. The window and the command line make every change
//! through a [`Document`], which appends it to the file at once.
//!
//! An act is one line of the campaign's log: an entry, a correction, an undo or a redo. A torn line
//! is one that a crash cut short as it was being written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{AtPath, FileError, FileFault};
use super::format::{self, Decoded, Edits, Ending};
use super::writer::Writer;
use super::{backup, files};
use crate::campaign::{Actor, Campaign, Command, Decision, Refusal};
use crate::progress::Progress;

/// Something found on opening that does not stop the work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    #[error(
        "line {line} was cut short as it was being saved, and is left out; everything before it \
         is whole"
    )]
    Torn { line: usize },
    #[error(
        "line {line} was cut short as it was being saved, and is set aside in {}; everything \
         before it is whole",
        kept.display()
    )]
    SetAside { line: usize, kept: PathBuf },
    #[error("the backup {} holds later entries than this file does", .0.display())]
    BackupIsAhead(PathBuf),
    #[error("no backup could be taken: {0}")]
    NoBackup(FileError),
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the campaign is open for reading only")]
    ReadOnly,
}

/// A campaign that is open, and is saved as it changes.
#[derive(Debug)]
pub struct Document {
    path: PathBuf,
    campaign: Arc<Campaign>,
    /// The locked file, or the reason why it may not be written to.
    writer: Result<Writer, FileError>,
    /// How many of the campaign's acts are already in the file.
    acts_written: usize,
    /// The line that must be written before any new act, if the file is still in an older format.
    upgrade_line: Vec<u8>,
    failure: Option<FileError>,
    /// What was found on opening, to be shown to the user.
    pub notices: Vec<Notice>,
    pub began_in_format_1: bool,
}

/// Reads a campaign without locking or changing its file, and says how the file ends.
pub fn read_campaign(path: &Path) -> Result<(Campaign, Ending), FileError> {
    let bytes = files::read(path, format::MAX_BYTES)?;
    let decoded = format::decode(&bytes, Edits::AreDamage, &Progress::default()).at(path)?;
    Ok((decoded.campaign, decoded.ending))
}

/// Reads a campaign that the user has edited on purpose, so that it can be saved as a copy. The
/// checksums are ignored, but every line must still make sense.
pub fn read_with_edits(path: &Path, progress: &Progress) -> Result<Campaign, FileError> {
    let bytes = files::read(path, format::MAX_BYTES)?;
    let decoded = format::decode(&bytes, Edits::AreAccepted, progress).at(path)?;
    match decoded.ending {
        Ending::Damaged(damage) => Err(damage).at(path),
        Ending::Whole | Ending::Torn { .. } => Ok(decoded.campaign),
    }
}

/// Writes a campaign to a file that must not exist yet.
pub fn write_new(path: &Path, campaign: &Campaign) -> Result<(), FileError> {
    // A campaign goes from one player's computer to another's.
    files::require_portable_name(path).at(path)?;
    let bytes = format::encode(campaign).at(path)?;
    if bytes.len() as u64 > format::MAX_BYTES {
        return Err(FileFault::TooLarge(format::MAX_BYTES)).at(path);
    }
    files::create(path, &bytes)
}

impl Document {
    /// Saves a campaign as a new file, and opens it.
    pub fn create(path: &Path, campaign: Arc<Campaign>) -> Result<Self, FileError> {
        write_new(path, &campaign)?;
        let (writer, _) = Writer::open(path).at(path)?;
        Ok(Self::new(path, campaign, Ok(writer)))
    }

    fn new(path: &Path, campaign: Arc<Campaign>, writer: Result<Writer, FileError>) -> Self {
        let acts_written = campaign.journal().acts().len();
        Self {
            path: path.to_owned(),
            campaign,
            writer,
            acts_written,
            upgrade_line: Vec::new(),
            failure: None,
            notices: Vec::new(),
            began_in_format_1: false,
        }
    }

    /// Opens a campaign, and takes a backup. A file that is damaged, protected or in use opens for
    /// reading only.
    pub fn open(path: &Path, progress: &Progress) -> Result<Self, FileError> {
        let (writer, bytes) = match Writer::open(path).at(path) {
            Ok((writer, bytes)) => (Ok(writer), bytes),
            Err(error) => (Err(error), files::read(path, format::MAX_BYTES)?),
        };
        let Decoded {
            campaign,
            ending,
            needs_upgrade,
            began_in_format_1,
        } = format::decode(&bytes, Edits::AreDamage, progress).at(path)?;

        let mut document = Self::new(path, Arc::new(campaign), writer);
        document.began_in_format_1 = began_in_format_1;
        let sound_bytes = match ending {
            Ending::Whole => &bytes[..],
            Ending::Torn { from, line } => {
                document.set_aside_torn_line(&bytes[from..], from, line);
                &bytes[..from]
            }
            Ending::Damaged(damage) => {
                document.writer = Err(damage).at(path);
                return Ok(document);
            }
        };
        if needs_upgrade {
            document.upgrade_line = format::upgrade_line(sound_bytes).at(path)?;
        }
        if document.writer.is_ok() {
            document.back_up(sound_bytes);
        }
        Ok(document)
    }

    fn back_up(&mut self, bytes: &[u8]) {
        if let Some(longer) = backup::ahead_of(&self.path, bytes) {
            self.notices.push(Notice::BackupIsAhead(longer));
        }
        if let Err(error) = backup::take(&self.path, bytes) {
            self.notices.push(Notice::NoBackup(error));
        }
    }

    /// Moves a torn last line, which starts at the byte `offset`, to a file of its own. If that
    /// fails, the campaign becomes read-only.
    fn set_aside_torn_line(&mut self, torn: &[u8], offset: usize, line: usize) {
        let mut notice = Notice::Torn { line };
        if let Ok(writer) = &mut self.writer {
            let moved = backup::set_aside(&self.path, torn).and_then(|kept| {
                writer.cut_back(offset).at(&self.path)?;
                Ok(kept)
            });
            match moved {
                Ok(kept) => notice = Notice::SetAside { line, kept },
                Err(error) => self.writer = Err(error),
            }
        }
        self.notices.push(notice);
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn campaign(&self) -> &Arc<Campaign> {
        &self.campaign
    }

    /// Why the file may not be written to, or `None` if it may.
    pub fn read_only_reason(&self) -> Option<&FileError> {
        self.writer.as_ref().err()
    }

    /// Why the last save failed, leaving the latest work only in memory. It is cleared by the next
    /// save that succeeds.
    pub fn save_failure(&self) -> Option<&FileError> {
        self.failure.as_ref()
    }

    /// Decides a command, carries it out and saves it.
    pub fn perform(&mut self, actor: Actor, command: Command) -> Result<(), CommandError> {
        self.require_writable()?;
        let decision = self.campaign.decide(actor, command, &Progress::default())?;
        self.commit(decision)
    }

    /// Carries out a decided command, whole or not at all, and saves it with one write. The change
    /// stays in memory even if the save fails: see [`Self::failure`].
    pub fn commit(&mut self, decision: Decision) -> Result<(), CommandError> {
        self.require_writable()?;
        Arc::make_mut(&mut self.campaign).commit(decision, &Progress::default())?;
        self.save();
        Ok(())
    }

    pub fn require_writable(&self) -> Result<(), CommandError> {
        self.read_only_reason()
            .map_or(Ok(()), |_| Err(CommandError::ReadOnly))
    }

    /// Replaces the campaign with a clone of it to which further acts have been added, as by a
    /// background job, and saves those acts.
    pub fn adopt(&mut self, later: Arc<Campaign>) {
        self.campaign = later;
        self.save();
    }

    /// Appends whatever is not yet in the file.
    pub fn save(&mut self) {
        let Ok(writer) = &mut self.writer else { return };
        let lines =
            format::encode_acts(&self.campaign, self.acts_written, self.upgrade_line.clone());
        self.failure = lines
            .and_then(|lines| writer.append(&self.path, &lines))
            .at(&self.path)
            .err();
        if self.failure.is_none() {
            self.upgrade_line.clear();
            self.acts_written = self.campaign.journal().acts().len();
        }
    }
}
