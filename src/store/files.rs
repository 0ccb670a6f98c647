//! Reads and writes whole files safely, and makes names for them. A file is written under a
//! temporary name, flushed to the disk and then renamed, so that none is ever left half written.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use sanitize_filename::{
    Options, OptionsForCheck, is_sanitized_with_options, sanitize_with_options,
};
use tempfile::NamedTempFile;

use super::error::{AtPath, FileError, FileFault};
use super::lines::without_byte_order_mark;
use super::{disk, format};
use crate::campaign::CampaignId;
use crate::text::numbered_name;

/// Reads a whole file. One of more than `limit` bytes is refused before any of it is read.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    require_file(path).at(path)?;
    read_open(&File::open(path).at(path)?, limit).at(path)
}

/// Whether a file starts with these bytes. It is compared a piece at a time, so as not to hold a
/// second copy of a large campaign.
pub(super) fn starts_with(path: &Path, bytes: &[u8]) -> bool {
    let mut piece = vec![0; 1 << 16];
    require_file(path).is_ok()
        && File::open(path).is_ok_and(|mut file| {
            bytes.chunks(piece.len()).all(|wanted| {
                let piece = &mut piece[..wanted.len()];
                file.read_exact(piece).is_ok() && piece == wanted
            })
        })
}

/// Refuses anything but an ordinary file. Opening a pipe or a device could wait for ever.
pub(super) fn require_file(path: &Path) -> Result<(), FileFault> {
    if fs::metadata(path)?.is_file() {
        Ok(())
    } else {
        Err(FileFault::NotAFile)
    }
}

pub(super) fn read_open(file: &File, limit: u64) -> Result<Vec<u8>, FileFault> {
    let length = file.metadata()?.len();
    if length > limit {
        return Err(FileFault::TooLarge(limit));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let file = write_temporary(path, bytes).at(path)?;
    disk::testable_change(|| Ok(file.persist_noclobber(path)?)).at(path)?;
    sync_folder(path);
    Ok(())
}

/// Writes texts in a folder, which is made if need be. Each is given with its file's name, and
/// takes the place of any file that has it.
pub fn replace_in_folder(folder: &Path, texts: &[(String, String)]) -> Result<(), FileError> {
    fs::create_dir_all(folder).at(folder)?;
    for (name, text) in texts {
        replace(&folder.join(name), text.as_bytes())?;
    }
    Ok(())
}

/// Writes a file in place of any that is there, unless that is a campaign.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if path.exists() {
        require_file(path).at(path)?;
    }
    if is_campaign(path) {
        return Err(FileFault::WouldOverwriteCampaign).at(path);
    }
    let file = write_temporary(path, bytes).at(path)?;
    disk::testable_change(|| Ok(file.persist(path)?)).at(path)?;
    sync_folder(path);
    Ok(())
}

/// Whether a file is a campaign, judged by its first line and not by its name.
pub fn is_campaign(path: &Path) -> bool {
    let mut start = Vec::new();
    require_file(path).is_ok()
        && File::open(path)
            .and_then(|file| file.take(format::HEADER_BYTES).read_to_end(&mut start))
            .is_ok()
        && format::is_campaign(&start)
}

/// The id in a campaign's file, if its header can be read.
pub fn campaign_id(path: &Path) -> Option<CampaignId> {
    require_file(path).ok()?;
    let mut file = BufReader::new(File::open(path).ok()?.take(format::HEADER_BYTES));

    // The header is the first line that is not blank.
    let mut start = Vec::new();
    while without_byte_order_mark(&start).trim_ascii().is_empty()
        && file.read_until(b'\n', &mut start).ok()? > 0
    {}
    // The id of a format 1 campaign also depends on the start of the next line.
    file.take(2 * format::FIRST_ACT_BYTES as u64)
        .read_to_end(&mut start)
        .ok()?;
    format::id_of(&start)
}

/// The path if nothing is there, or else the first of `name 2`, `name 3` and so on that is free.
pub fn unused_path(path: &Path) -> PathBuf {
    if !path.exists() {
        return path.to_owned();
    }

    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path
        .extension()
        .map(|extension| format!(".{}", extension.to_string_lossy()))
        .unwrap_or_default();
    let named = |stem: &str| path.with_file_name(format!("{stem}{extension}"));
    named(&numbered_name(&stem, |stem| !named(stem).exists()))
}

/// Renames a file that cannot be read, so that it is kept but not tried again. Returns where it is.
pub fn set_aside_unread(path: &Path) -> PathBuf {
    let aside = unused_path(&path.with_added_extension("unread"));
    if fs::rename(path, &aside).is_ok() {
        aside
    } else {
        path.to_owned()
    }
}

/// Makes a file name that every system accepts from a name that the user gave to something.
pub fn safe_file_name(name: &str, extension: &str) -> String {
    const MAX_STEM_LENGTH: usize = 60;

    let short: String = name.chars().take(MAX_STEM_LENGTH).collect();
    let options = Options {
        windows: false,
        truncate: true,
        replacement: " ",
    };
    let stem = sanitize_with_options(short, options);
    let stem = stem.trim_matches([' ', '.']);

    if stem.is_empty() {
        format!("Untitled.{extension}")
    } else if is_reserved_by_windows(stem) {
        format!("_{stem}.{extension}")
    } else {
        format!("{stem}.{extension}")
    }
}

/// Whether a name is one that Windows keeps for a device, as it does `Con` and `Nul.campaign`.
fn is_reserved_by_windows(name: &str) -> bool {
    let is_allowed = |windows| {
        is_sanitized_with_options(
            name,
            OptionsForCheck {
                windows,
                truncate: true,
            },
        )
    };
    is_allowed(false) && !is_allowed(true)
}

/// Refuses a path that could not be opened on Windows.
pub(super) fn require_portable_name(path: &Path) -> Result<(), FileFault> {
    if is_reserved_by_windows(&path.file_name().unwrap_or_default().to_string_lossy()) {
        return Err(FileFault::ReservedName);
    }
    Ok(())
}

/// Whether a path has this extension, in upper or lower case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The folder that holds a file. For a bare file name it is `.`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Writes bytes to a temporary file in the same folder as `path`, and flushes it to the disk.
fn write_temporary(path: &Path, bytes: &[u8]) -> Result<NamedTempFile, FileFault> {
    if cfg!(windows) {
        require_portable_name(path)?;
    }

    // `File::create_new` gives ordinary permissions, where a temporary file's are private.
    let file = disk::testable_change(|| {
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))
    })?;
    disk::write(file.as_file(), bytes)?;
    disk::testable_change(|| file.as_file().sync_all())?;
    Ok(file)
}

/// Makes a new name durable. Windows cannot open a folder for this, and does not need to.
fn sync_folder(path: &Path) {
    disk::testable_change(|| File::open(folder_of(path))?.sync_all()).ok();
}
