//! The games that are not yet finished. Each is saved in a file of its own after every step, in a
//! folder beside the campaign's file.
//!
//! The one that was last played is the current game.

use std::fs;
use std::path::{Path, PathBuf};

use super::RULE_SETS;
use super::catalogue::RuleSetEntry;
use super::open_game::OpenGame;
use crate::campaign::{CampaignId, State};
use crate::store::game_file::{self, GAME_EXTENSION, Heading};
use crate::store::{AtPath, FileError, FileFault, files};

/// Where games are saved, and whose they are.
#[derive(Clone)]
pub struct SavePlace {
    /// The games go in a folder beside this path.
    pub beside: PathBuf,
    /// `None` for one-off games.
    pub campaign: Option<CampaignId>,
    /// Whether the campaign began in file format 1. A game in that format does not say which
    /// campaign it belongs to, so only such a campaign takes one up.
    pub may_have_format_1_game: bool,
}

struct SavedGame {
    game: Box<dyn OpenGame>,
    /// The game's file, or `None` until it is first saved.
    file: Option<PathBuf>,
    /// The bytes that are in the file, so that a game which has not changed is not written again.
    saved: Vec<u8>,
}

impl SavedGame {
    fn file_name(&self) -> Option<String> {
        Some(
            self.file
                .as_ref()?
                .file_name()?
                .to_string_lossy()
                .into_owned(),
        )
    }
}

pub struct UnfinishedGames {
    /// With `None`, the games are only in memory.
    place: Option<SavePlace>,
    /// The games, with the current one last.
    games: Vec<SavedGame>,
    /// Why the last attempt to read or write a game's file failed, if it did.
    pub failure: Option<String>,
}

/// Reads a game's or a scenario's file, and finds the rule set that it is for.
pub fn read(path: &Path) -> Result<(RuleSetEntry, Heading, Vec<u8>), FileError> {
    let bytes = files::read(path, game_file::MAX_BYTES)?;
    let heading = game_file::heading(&bytes).at(path)?;
    let rule_set = RULE_SETS
        .into_iter()
        .find(|rule_set| rule_set.key == heading.rules);
    Ok((
        rule_set.ok_or(FileFault::NotAScenario).at(path)?,
        heading,
        bytes,
    ))
}

/// Whether the bytes of a game's or a scenario's file can be taken up. Fuzzers call this.
pub fn can_resume_game(bytes: &[u8]) -> bool {
    let Ok(heading) = game_file::heading(bytes) else {
        return false;
    };
    let mut rule_sets = RULE_SETS
        .into_iter()
        .filter(|rule_set| rule_set.key == heading.rules);
    rule_sets.any(|rule_set| (rule_set.resume)(heading.contents, bytes, None).is_ok())
}

impl SavePlace {
    /// Every file that may hold one of these games, with the one last played at the end.
    fn files(&self) -> Vec<PathBuf> {
        let in_folder = fs::read_dir(game_file::folder_beside(&self.beside))
            .into_iter()
            .flatten()
            .flatten();
        let mut paths: Vec<PathBuf> = in_folder
            .map(|entry| entry.path())
            .chain([game_file::format_1_file_beside(&self.beside)])
            .filter(|path| files::has_extension(path, GAME_EXTENSION) && path.exists())
            .collect();
        paths.sort_by_key(|path| {
            fs::metadata(path)
                .and_then(|metadata| metadata.modified())
                .ok()
        });
        paths
    }

    /// Loads one game. Gives `None` if it belongs to another campaign that once had the same file
    /// name.
    fn resume(&self, path: &Path, state: Option<&State>) -> Result<Option<SavedGame>, FileError> {
        let (rule_set, heading, saved) = read(path)?;
        let is_ours = heading.campaign == self.campaign
            || (heading.campaign.is_none() && self.may_have_format_1_game);
        if !is_ours {
            return Ok(None);
        }

        let game = (rule_set.resume)(heading.contents, &saved, state).at(path)?;
        Ok(Some(SavedGame {
            game,
            file: Some(path.to_owned()),
            saved,
        }))
    }

    fn save(&self, unfinished: &mut SavedGame) -> Result<(), FileError> {
        let folder = game_file::folder_beside(&self.beside);
        let new_file = || {
            files::unused_path(&folder.join(files::safe_file_name(
                &unfinished.game.title(),
                GAME_EXTENSION,
            )))
        };
        let path = unfinished.file.clone().unwrap_or_else(new_file);
        let bytes = unfinished.game.to_bytes(self.campaign).at(&path)?;

        if bytes != unfinished.saved {
            fs::create_dir_all(files::folder_of(&path)).at(&path)?;
            files::replace(&path, &bytes)?;
            unfinished.file = Some(path);
            unfinished.saved = bytes;
        }
        Ok(())
    }
}

impl UnfinishedGames {
    /// Loads the games that were left. A file that cannot be read is renamed, so that it is kept
    /// but not tried again, and the user is told.
    pub fn load(place: Option<SavePlace>, state: Option<&State>) -> Self {
        let mut loaded = Self {
            place,
            games: Vec::new(),
            failure: None,
        };
        let Some(place) = &loaded.place else {
            return loaded;
        };

        for path in place.files() {
            match place.resume(&path, state) {
                Ok(game) => loaded.games.extend(game),
                Err(error) => {
                    let kept_as = files::set_aside_unread(&path);
                    loaded.failure = Some(format!(
                        "a half-played game could not be taken up, and is kept as {}; {error}",
                        kept_as.display()
                    ));
                }
            }
        }
        loaded
    }

    /// Saves every game afresh in another place, and leaves the old files as they are.
    pub fn copy_to(&mut self, place: SavePlace) {
        self.place = Some(place);
        for unfinished in &mut self.games {
            unfinished.file = None;
            unfinished.saved.clear();
        }
        self.save_from(0);
    }

    pub fn current(&self) -> Option<&dyn OpenGame> {
        self.games.last().map(|unfinished| &*unfinished.game)
    }

    pub fn current_mut(&mut self) -> Option<&mut Box<dyn OpenGame>> {
        self.games.last_mut().map(|unfinished| &mut unfinished.game)
    }

    /// The games' titles, with the current game's last.
    pub fn titles(&self) -> Vec<String> {
        self.games
            .iter()
            .map(|unfinished| unfinished.game.title())
            .collect()
    }

    /// Makes the game at this index the current one.
    pub fn make_current(&mut self, index: usize) {
        if index < self.games.len() {
            self.games[index..].rotate_left(1);
        }
    }

    /// The name of the current game's file, which tells it from the others after a restart.
    pub fn current_file_name(&self) -> Option<String> {
        self.games.last()?.file_name()
    }

    /// The index of the game that is saved in a file of this name.
    pub fn index_of(&self, file_name: &str) -> Option<usize> {
        self.games
            .iter()
            .position(|game| game.file_name().as_deref() == Some(file_name))
    }

    /// Adds a game, which becomes the current one, and saves it.
    pub fn add(&mut self, game: Box<dyn OpenGame>) {
        self.games.push(SavedGame {
            game,
            file: None,
            saved: Vec::new(),
        });
        self.save();
    }

    /// Takes away the current game, and deletes its file.
    pub fn remove_current(&mut self) -> Option<Box<dyn OpenGame>> {
        let SavedGame { game, file, .. } = self.games.pop()?;
        let removed = file
            .filter(|path| path.exists())
            .map(|path| fs::remove_file(&path).at(&path));
        self.failure = removed
            .and_then(Result::err)
            .map(|error| format!("the game’s file is still there. {error}"));
        Some(game)
    }

    /// Writes the current game if it has changed. After a failure, it tries all the games again.
    pub fn save(&mut self) {
        let first = if self.failure.is_some() {
            0
        } else {
            self.games.len().saturating_sub(1)
        };
        self.save_from(first);
    }

    /// Writes the games from this index on.
    fn save_from(&mut self, first: usize) {
        let Some(place) = &self.place else { return };
        let saved = self.games[first..]
            .iter_mut()
            .try_for_each(|unfinished| place.save(unfinished));
        self.failure = saved
            .err()
            .map(|error| format!("the game is not saved. {error}"));
    }
}
