//! Keeps a half-recorded battle and a half-edited morale board on disk, and takes them up again
//! when the campaign is next opened.

use serde::{Deserialize, Serialize};

use super::{Screen, Workspace};
use crate::store::draft_file::{DraftFile, UnreadDraft};
use crate::store::{Document, FileError};
use crate::ui::screen::battles::{Recorder, SavedRecorder};
use crate::ui::screen::rules::board::BoardEditor;

/// The files of one campaign's drafts.
pub struct Drafts {
    battle: DraftFile,
    board: DraftFile,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedBattle {
    recorder: SavedRecorder,
    /// The file of the game whose result it is, which is to be cleared away once it is recorded.
    game: Option<String>,
}

impl Drafts {
    /// `None` for a campaign that is open for reading only, whose drafts may be another window's.
    pub fn of(document: &Document) -> Option<Self> {
        let file = |kind| DraftFile::beside(document.path(), document.campaign().header().id, kind);
        let is_writable = document.read_only_reason().is_none();
        is_writable.then(|| Self {
            battle: file("battle"),
            board: file("board"),
        })
    }

    /// Why a draft could not be saved, if one could not.
    pub fn failure(&self) -> Option<&FileError> {
        self.battle.failure.as_ref().or(self.board.failure.as_ref())
    }
}

impl Workspace {
    /// Brings the drafts' files up to date with the screens.
    pub(super) fn save_drafts(&mut self) {
        let Some(drafts) = &mut self.drafts else {
            return;
        };
        // A battle's draft is its only copy on disk until the campaign has been saved with it.
        let is_saved = self.document.save_failure().is_none();

        let battle = self.battles.recorder.as_ref().map(|recorder| SavedBattle {
            recorder: recorder.saved(),
            game: self
                .games
                .unfinished
                .current_file_name()
                .filter(|_| recorder.is_from_a_game()),
        });
        if battle.is_some() || is_saved {
            drafts.battle.write_or_delete(battle);
        }
        let board = self.rules.board.as_ref().map(BoardEditor::saved);
        if board.is_some() || is_saved {
            drafts.board.write_or_delete(board);
        }
    }

    /// Whether a battle or a board is half done, and is nowhere but in the window.
    pub(super) fn has_an_unsaved_draft(&self) -> bool {
        let has_a_draft = self.battles.recorder.is_some() || self.rules.is_editing_board();
        has_a_draft
            && self
                .drafts
                .as_ref()
                .is_none_or(|drafts| drafts.failure().is_some())
    }

    /// Opens whatever was left half done. A side is not shown it, since it may hold secrets.
    pub(super) fn restore_drafts(&mut self) {
        if !self.can_referee() {
            return;
        }
        for outcome in [self.restore_board(), self.restore_battle()] {
            if let Err(error) = outcome {
                self.error = Some(error.to_string());
            }
        }
    }

    fn restore_board(&mut self) -> Result<(), UnreadDraft> {
        if let Some(drafts) = &mut self.drafts
            && self.rules.board.is_none()
            && let Some(saved) = drafts.board.load()?
        {
            let rules = self.campaign().state().rules.clone();
            self.rules.board = Some(BoardEditor::resume(rules, saved));
            self.show(Screen::Rules);
        }
        Ok(())
    }

    fn restore_battle(&mut self) -> Result<(), UnreadDraft> {
        let Some(drafts) = &mut self.drafts else {
            return Ok(());
        };
        let Some(SavedBattle { recorder, game }) = drafts.battle.load()? else {
            return Ok(());
        };
        let Some(mut recorder) = Recorder::resume(self.document.campaign(), recorder) else {
            return Ok(());
        };

        if recorder.is_from_a_game() {
            // A game that has gone was either recorded or cleared away.
            let Some(index) = game.and_then(|name| self.games.unfinished.index_of(&name)) else {
                return Ok(());
            };
            self.games.unfinished.make_current(index);
        }
        if self.is_solo() {
            recorder.offer_only_those_ticked();
        }
        self.battles.recorder = Some(recorder);
        self.show(Screen::Battles);
        self.status = "This battle is as you left it, half recorded".to_owned();
        Ok(())
    }
}
