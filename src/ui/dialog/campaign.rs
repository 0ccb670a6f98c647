//! The dialogs for a campaign as a whole: copying and renaming it, and advancing its calendar.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use strum::VariantArray;

use crate::campaign::Campaign;
use crate::campaign::Command;
use crate::campaign::operations::Span;
use crate::campaign::{Date, MAX_ADVANCE, State};
use crate::rules::experience::Duty;
use crate::store::{EXTENSION, files};
use crate::text::{counted, listed, whole_number};
use crate::ui::browse::FileRequest;
use crate::ui::form::{Fields, Form, Input};

const FILE_TYPE_NAME: &str = "Campaigns";

/// A campaign that is to be written to a new file, and then opened.
pub struct NewCampaign {
    pub path: PathBuf,
    pub campaign: Arc<Campaign>,
}

/// The request that makes the system's file chooser look for a campaign.
pub fn file_request(folder: &Path) -> FileRequest {
    FileRequest::open(folder, FILE_TYPE_NAME, &[EXTENSION])
}

/// Adds a field for a new file in a campaign's folder, named after the campaign and `suffix`.
pub fn copy_path_input(fields: &mut Fields, campaign: &Path, suffix: &str) -> Input<PathBuf> {
    let stem = campaign.file_stem().unwrap_or_default().to_string_lossy();
    let name = format!("{stem} {suffix}");
    fields.path(
        "Save as",
        FileRequest::save(
            files::folder_of(campaign),
            &name,
            FILE_TYPE_NAME,
            &[EXTENSION],
        ),
    )
}

/// Asks where to save a copy of a campaign. The name that it offers ends in `suffix`.
pub fn save_copy(campaign: &Path, suffix: &str) -> Form<PathBuf> {
    let mut fields = Fields::default();
    let path = copy_path_input(&mut fields, campaign, suffix);
    Form::new("Save a copy", "Save", fields, move |answers| {
        path.get(answers)
    })
    .with_introduction(
        "The copy holds the whole campaign, and you carry on in it. The old file is left as it is.",
    )
}

pub fn rename(name: &str) -> Form<Command> {
    let mut fields = Fields::default();
    let name = fields.name("Name", name);
    Form::new("Rename the campaign", "Rename", fields, move |answers| {
        Ok(Command::RenameCampaign(name.get(answers)?))
    })
}

/// Asks how far to advance the calendar from the day `from`. The form first offers `days`.
pub fn advance(state: &State, from: Date, days: u16) -> Form<Command> {
    let mut fields = Fields::default();
    let days = fields.parsed("Days, or the date to reach", days, "", move |text| {
        read_days(text, from)
    });
    let preview_days = days.clone();
    let activity = describe_activity(state);

    Form::new("Advance the calendar", "Advance", fields, move |answers| {
        Ok(Command::advance(Span::Days(days.get(answers)?)))
    })
    .with_preview(move |answers| {
        let until = from.plus(preview_days.get(answers)?);
        Ok(format!("From {from} to {until}{activity}."))
    })
}

/// Reads a number of days, or a date that is so many days after `from`.
fn read_days(text: &str, from: Date) -> Result<u16, String> {
    let is_a_date =
        text.contains(|letter: char| letter.is_alphabetic() || matches!(letter, '-' | '/'));
    if !is_a_date {
        return whole_number(text, 1..=MAX_ADVANCE).map_err(|error| error.to_string());
    }

    let date = text.parse::<Date>().map_err(|error| error.to_string())?;
    match u16::try_from(date.days_since(from)) {
        Ok(days @ 1..=MAX_ADVANCE) => Ok(days),
        _ => Err(format!("a date after {from}, and within ten years")),
    }
}

/// What the units will be doing while the days pass, as the end of a sentence.
fn describe_activity(state: &State) -> String {
    if !state.theatre.forces.is_empty() {
        return ", or to the first contact, with each force following its orders".to_owned();
    }

    let mut duties = Vec::new();
    for &duty in Duty::VARIANTS {
        let on_duty = state
            .units
            .iter()
            .filter(|unit| unit.is_serving() && unit.condition.duty == duty);
        let count = on_duty.count();
        if count > 0 {
            duties.push(format!(
                "{} {}",
                counted(count, "unit"),
                duty.to_string().to_lowercase()
            ));
        }
    }
    if duties.is_empty() {
        String::new()
    } else {
        format!(", with {}", listed(duties))
    }
}
