//! Opens a file so that no other Adjutant can write to it, while anything can still read it: a
//! second window, a command, or a program that copies or syncs files.

use std::fs::File;
use std::path::Path;

use super::error::FileFault;

/// Takes the system's lock, which binds only those who ask for it. Some network folders have no
/// locks. There, a second writer is caught when the first finds that the file has changed.
#[cfg(not(windows))]
pub fn open_as_only_writer(path: &Path) -> Result<File, FileFault> {
    let file = File::options().read(true).write(true).open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Err(FileFault::InUse),
        _ => Ok(file),
    }
}

/// Shares the file for everything but writing. Windows' own lock would keep readers out as well.
#[cfg(windows)]
pub fn open_as_only_writer(path: &Path) -> Result<File, FileFault> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 0x1;
    const FILE_SHARE_DELETE: u32 = 0x4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let opened = File::options()
        .read(true)
        .write(true)
        .share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE)
        .open(path);
    opened.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => FileFault::InUse,
        _ => error.into(),
    })
}
