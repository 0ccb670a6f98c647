//! The banners between an open campaign's screen and its status line: a failed save, a damaged or
//! read-only file, and the last error. Each has the buttons that put its trouble right.

use std::path::Path;

use iced::Element;
use iced::widget::{Column, Container, row};

use super::drafts::Drafts;
use super::{Message, Workspace};
use crate::store::{FileError, FileFault, Notice};
use crate::text::capitalised;
use crate::ui::widget::{banner, error_banner, secondary_button};

impl Workspace {
    pub(super) fn notices(&self) -> Element<'_, Message> {
        let mut banners = Vec::new();
        if let Some(error) = self.document.save_failure() {
            banners.push(failed_save_banner(error, self.spare_copy.path()));
        }
        banners.extend(
            self.document
                .read_only_reason()
                .map(|cause| self.read_only_banner(cause)),
        );
        banners.extend(self.document.notices.iter().map(notice_banner));
        if let Some(failure) = self.games.failure()
            && self.viewer.is_none()
        {
            banners.push(error_banner(failure, row![]));
        }
        if let Some(failure) = self.drafts.as_ref().and_then(Drafts::failure) {
            banners.push(error_banner(
                &format!("what is half done is not saved. {failure}"),
                row![],
            ));
        }
        banners.extend(self.past_notice());
        if let Some(error) = &self.error {
            banners.push(error_banner(
                error,
                row![secondary_button("Dismiss", Message::DismissError)],
            ));
        }

        let margin = if banners.is_empty() { 0 } else { 8 };
        Column::with_children(banners.into_iter().map(Element::from))
            .spacing(6)
            .padding(margin)
            .into()
    }

    fn read_only_banner(&self, error: &FileError) -> Container<'_, Message> {
        let mut words = format!("Open for reading only. {error}.");
        if !self.is_damaged() {
            let buttons = row![secondary_button("Save a copy…", Message::SaveCopy)];
            return banner(words, buttons, |palette| palette.warning);
        }

        let mut buttons = row![secondary_button("Restore a backup…", Message::Restore)];
        let has_a_sound_part = !self.document.campaign().journal().acts().is_empty();
        if has_a_sound_part {
            words.push_str(" The campaign is shown up to its last sound step.");
            buttons = buttons.push(secondary_button("Save a repaired copy…", Message::SaveCopy));
        } else {
            words.push_str(" Nothing after that line is shown, but it is all still in the file.");
        }
        if matches!(error.cause, FileFault::Altered { .. }) {
            buttons = buttons.push(secondary_button("Accept my edits…", Message::AcceptEdits));
        }
        banner(words, buttons, |palette| palette.warning)
    }
}

fn failed_save_banner<'a>(error: &FileError, spare_copy: Option<&Path>) -> Container<'a, Message> {
    let kept = match spare_copy {
        Some(path) => format!("meanwhile in {}", path.display()),
        None => "only while this window is open".to_owned(),
    };
    let words = format!("Not saved. {error}. Your work is kept {kept}.");
    let buttons = row![
        secondary_button("Try again", Message::SaveAgain),
        secondary_button("Save somewhere else…", Message::SaveCopy)
    ];
    banner(words, buttons, |palette| palette.danger)
}

/// Something that the user should know about the file, which was found when it was opened.
fn notice_banner<'a>(notice: &Notice) -> Container<'a, Message> {
    let words = format!("{}.", capitalised(&notice.to_string()));
    let offers_backup = matches!(notice, Notice::BackupIsAhead(_));
    let buttons = row![
        offers_backup.then(|| secondary_button("Restore a backup…", Message::Restore)),
        secondary_button("Dismiss", Message::DismissNotices)
    ];
    banner(words, buttons, |palette| palette.warning)
}
