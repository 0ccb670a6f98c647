//! Appends lines to a campaign's file. A [`Writer`] holds the file's lock, notices if anything else
//! changes the file, and does not return from a write until it is on the disk.

use std::fs;
use std::io::{Seek, SeekFrom};
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

use super::error::FileFault;
use super::{disk, files, format, lock};

/// An open, locked campaign file.
#[derive(Debug)]
pub struct Writer {
    handle: Handle,
    /// The offset at which the file's sound content ends, and so where the next line goes.
    end: u64,
    /// Whether the last line lacks its line break, as when an editor has saved the file.
    ends_mid_line: bool,
    /// The file's length and time after this writer last touched it.
    last_seen: Stamp,
}

#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl From<fs::Metadata> for Stamp {
    fn from(metadata: fs::Metadata) -> Self {
        Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
        }
    }
}

impl Writer {
    /// Locks the file and reads it. The system lifts the lock however the program ends.
    pub fn open(path: &Path) -> Result<(Self, Vec<u8>), FileFault> {
        files::require_file(path)?;
        let file = lock::open_as_only_writer(path)?;
        let last_seen = file.metadata()?.into();
        let bytes = files::read_open(&file, format::MAX_BYTES)?;
        let handle = Handle::from_file(file)?;

        Ok((
            Self {
                handle,
                end: bytes.len() as u64,
                ends_mid_line: !bytes.ends_with(b"\n"),
                last_seen,
            },
            bytes,
        ))
    }

    /// Truncates the file to `end` bytes, to drop a last line that a crash cut short.
    pub fn cut_back(&mut self, end: usize) -> Result<(), FileFault> {
        self.end = end as u64;
        self.ends_mid_line = false;
        self.write(b"")
    }

    /// Appends lines, unless the file at `path` has been changed, replaced or removed since it was
    /// opened.
    pub fn append(&mut self, path: &Path, lines: &[u8]) -> Result<(), FileFault> {
        let is_same_file = Handle::from_path(path).is_ok_and(|at_path| at_path == self.handle);
        if !is_same_file || Stamp::from(self.handle.as_file().metadata()?) != self.last_seen {
            return Err(FileFault::ChangedUnderneath);
        }
        let bytes = [if self.ends_mid_line { &b"\n"[..] } else { &[] }, lines].concat();
        if self.end + bytes.len() as u64 > format::MAX_BYTES {
            return Err(FileFault::TooLarge(format::MAX_BYTES));
        }
        self.write(&bytes)?;
        self.end += bytes.len() as u64;
        self.ends_mid_line = false;
        Ok(())
    }

    /// Writes at the end of the sound content, first removing whatever a failed write left after
    /// it.
    fn write(&mut self, bytes: &[u8]) -> Result<(), FileFault> {
        let mut file = self.handle.as_file();
        let trimmed = if self.last_seen.length == self.end {
            Ok(())
        } else {
            disk::testable_change(|| file.set_len(self.end))
        };
        let written = trimmed
            .and_then(|()| file.seek(SeekFrom::Start(self.end)))
            .and_then(|_| disk::write(file, bytes))
            .and_then(|()| disk::testable_change(|| file.sync_data()));
        self.last_seen = file.metadata()?.into();
        Ok(written?)
    }
}

/// Unlocks the file explicitly. Closing it would not lift the lock while a child process that is
/// being started still has a copy of the handle.
impl Drop for Writer {
    fn drop(&mut self) {
        self.handle.as_file().unlock().ok();
    }
}
