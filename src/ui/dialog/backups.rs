//! The dialogs for going back to a backup, and for accepting a campaign file that was edited by
//! hand. Either makes a new file, so that nothing is written over.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::campaign::NewCampaign;
use super::campaign::copy_path_input;
use crate::store::{self, backup, files};
use crate::text::{capitalised, grouped};
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form};

/// How a backup is listed: its file name, which has its date, and its size.
fn backup_label(backup: &Path) -> String {
    let name = backup.file_stem().unwrap_or_default().to_string_lossy();
    let kilobytes = backup::size(backup).div_ceil(1_000);
    let name = capitalised(&name.replacen(" of ", ", taken ", 1));
    format!("{name}, {} kB", grouped(kilobytes))
}

/// Asks which backup to restore, and gives the campaign in it. `open_error` is why the campaign's
/// own file would not open, if that is the reason for asking.
pub fn restore(campaign: &Path, open_error: Option<String>) -> Effect<NewCampaign> {
    let backups = labelled_backups(campaign);
    let latest = || backups.first().map(|(_, path)| path.clone());
    let Some(fullest) = backup::fullest(campaign).or_else(latest) else {
        let no_backup =
            "there is no backup yet; one is taken each time that the campaign is opened";
        return Effect::Error(open_error.unwrap_or(no_backup.to_owned()));
    };

    let mut fields = Fields::default();
    let backup = fields.choice("Backup", backups, &fullest);
    let copy = copy_path_input(&mut fields, campaign, "restored");
    let open_error = open_error.map_or(String::new(), |error| format!("{error}. "));

    let form = Form::new("Restore a backup", "Restore", fields, move |answers| {
        Ok(Restoration {
            backup: backup.get(answers)?,
            copy: copy.get(answers)?,
        })
    })
    .with_introduction(format!(
        "{open_error}The backup becomes a new campaign, and you carry on in that. No file is \
         changed or removed."
    ));
    Effect::ask(form, read_backup)
}

/// The backup that the user chose, and the new file that it is to become.
struct Restoration {
    backup: PathBuf,
    copy: PathBuf,
}

/// A campaign's backups, latest first, as the options of a choice.
fn labelled_backups(campaign: &Path) -> Vec<(String, PathBuf)> {
    let id = files::campaign_id(campaign);
    let labelled = |path: PathBuf| {
        let mut label = backup_label(&path);
        if id.is_some() && files::campaign_id(&path) != id {
            label.push_str(", of an earlier campaign of this name");
        }
        (label, path)
    };
    backup::all(campaign)
        .into_iter()
        .rev()
        .map(labelled)
        .collect()
}

fn read_backup(Restoration { backup, copy }: Restoration) -> Effect<NewCampaign> {
    Effect::background("Reading the backup…", move |_| {
        let (restored, ending) =
            store::read_campaign(&backup).map_err(|error| error.to_string())?;
        if let store::Ending::Damaged(damage) = ending {
            return Err(format!("{}: {damage}", backup.display()));
        }
        Ok(|| {
            Effect::Action(NewCampaign {
                path: copy,
                campaign: Arc::new(restored),
            })
        })
    })
}

/// Offers to read a file whose checksums do not match as it stands, and gives the campaign in it.
pub fn accept_edits(campaign: &Path) -> Effect<NewCampaign> {
    let mut fields = Fields::default();
    let copy = copy_path_input(&mut fields, campaign, "edited");
    let form = Form::new(
        "Accept your edits",
        "Save the copy",
        fields,
        move |answers| copy.get(answers),
    )
    .with_introduction(
        "If you changed the file on purpose, it can be taken as it now reads. It is saved as \
             a copy, and you carry on in that. If you did not, restore a backup instead.",
    );

    let edited_file = campaign.to_owned();
    Effect::ask(form, move |copy| {
        let edited_file = edited_file.clone();
        Effect::background("Reading the campaign…", move |progress| {
            let edited = store::read_with_edits(&edited_file, progress)
                .map_err(|error| error.to_string())?;
            Ok(|| {
                Effect::Action(NewCampaign {
                    path: copy,
                    campaign: Arc::new(edited),
                })
            })
        })
    })
}
