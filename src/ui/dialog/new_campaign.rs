//! The New campaign dialog.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::campaign::NewCampaign;
use crate::campaign::{Date, Header};
use crate::rules::edna::BoardChoice;
use crate::rules::experience::PaceChoice;
use crate::rules::rulebook::Rulebook;
use crate::samples::start::{StartingPoint, WayOfPlaying};
use crate::store::{EXTENSION, files};
use crate::ui::browse::FileRequest;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, optional, or_none, variants};

/// The fields of the New campaign form.
#[derive(Clone)]
struct NewCampaignInputs {
    name: Input<String>,
    first_day: Input<Option<Date>>,
    way: Input<WayOfPlaying>,
    /// `None` leaves this, and the pace, to the way of playing.
    start: Input<Option<StartingPoint>>,
    pace: Input<Option<PaceChoice>>,
    board: Input<BoardChoice>,
    /// Either a folder or the file's whole path.
    location: Input<PathBuf>,
    /// The folder that is first offered, which may not exist yet.
    default_folder: PathBuf,
}

impl NewCampaignInputs {
    fn new(fields: &mut Fields, folder: &Path) -> Self {
        let date_examples = "14 October 1806, or 2 August 216 BC";
        let paces = or_none("Whatever suits the choices above", variants());
        Self {
            name: fields.width(Width::Half).name("Name", ""),
            first_day: fields.parsed("First day", "", date_examples, optional(str::parse)),
            way: fields
                .width(Width::Whole)
                .variant("How will you play?", WayOfPlaying::default()),
            start: fields.choice(
                "Start from",
                or_none("Whatever suits the way of playing", StartingPoint::all()),
                &None,
            ),
            pace: fields.choice("Pace", paces, &None),
            board: fields.variant("Morale board", BoardChoice::default()),
            location: fields.path(
                "Folder, or the file’s whole path",
                FileRequest::for_folder(folder),
            ),
            default_folder: folder.to_owned(),
        }
    }

    fn pace(&self, answers: &Fields) -> Result<PaceChoice, FieldError> {
        let usual = self.way.get(answers)?.pace(self.start(answers)?);
        Ok(self.pace.get(answers)?.unwrap_or(usual))
    }

    fn start(&self, answers: &Fields) -> Result<StartingPoint, FieldError> {
        Ok(self
            .start
            .get(answers)?
            .unwrap_or(self.way.get(answers)?.usual_start()))
    }

    fn first_day(&self, answers: &Fields) -> Result<Date, FieldError> {
        match (
            self.start(answers)?.first_day(),
            self.first_day.get(answers)?,
        ) {
            (Some(fixed), Some(typed)) if fixed != typed => Err(self
                .first_day
                .error(format!("that campaign begins on {fixed}; leave this empty"))),
            (Some(day), _) | (None, Some(day)) => Ok(day),
            (None, None) => Err(self.first_day.error("give a day, such as 14 October 1806")),
        }
    }

    fn path(&self, answers: &Fields) -> Result<PathBuf, FieldError> {
        let location = self.location.get(answers)?;
        if location.is_dir() || location == self.default_folder {
            Ok(location.join(files::safe_file_name(&self.name.get(answers)?, EXTENSION)))
        } else if files::has_extension(&location, EXTENSION) {
            Ok(location)
        } else {
            Ok(location.with_added_extension(EXTENSION))
        }
    }

    fn get(&self, answers: &Fields) -> Result<NewCampaign, FieldError> {
        let way = self.way.get(answers)?;
        let rules =
            way.with_its_rules(Rulebook::new(self.pace(answers)?, self.board.get(answers)?));
        let header = Header::new(
            self.name.get(answers)?,
            self.first_day(answers)?,
            Arc::new(rules),
        );
        let campaign = way
            .begin(self.start(answers)?, header)
            .map_err(|error| self.start.error(error))?;

        Ok(NewCampaign {
            path: self.path(answers)?,
            campaign: Arc::new(campaign),
        })
    }

    /// Says what the chosen pace is for, and where the file will be.
    fn preview(&self, answers: &Fields) -> Result<String, FieldError> {
        let advice = match self.pace(answers)? {
            PaceChoice::Daily => "The daily pace suits continuous fighting.",
            PaceChoice::Battles => "The pace by battle suits ancient and colonial wars.",
        };
        let advice = format!("{} {advice}", self.way.get(answers)?.description());
        match self.path(answers) {
            Ok(path) => Ok(format!(
                "{advice} Every change is saved at once to {}.",
                path.display()
            )),
            Err(_) => Ok(advice),
        }
    }
}

/// Asks for a new campaign's name, first day, way of playing and rules. Its file goes in `folder`
/// by default.
pub fn form(folder: &Path) -> Form<NewCampaign> {
    let mut fields = Fields::default();
    let inputs = NewCampaignInputs::new(&mut fields, folder);
    let preview_inputs = inputs.clone();

    Form::new("New campaign", "Create", fields, move |answers| {
        inputs.get(answers)
    })
    .with_preview(move |answers| preview_inputs.preview(answers))
}
