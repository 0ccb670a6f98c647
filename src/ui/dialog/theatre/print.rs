//! The dialogs that save the campaign's papers: each side's briefing, the roster, the game packs
//! for a contact, and a calendar of the game nights.

use std::path::Path;
use std::path::PathBuf;
use std::sync::Arc;

use crate::campaign::theatre::Contact;
use crate::campaign::{Campaign, Node, SideId, State, Viewer};
use crate::progress::Progress;
use crate::report::calendar::NoSessions;
use crate::report::game_pack::game_pack;
use crate::report::pdf::Paper;
use crate::report::{ReportError, calendar, papers};
use crate::store::files;
use crate::text::listed;
use crate::ui::browse::FileRequest;
use crate::ui::dialog::export::pdf;
use crate::ui::effect::Effect;
use crate::ui::effect::Export;
use crate::ui::form::{Fields, Form};

/// The form for the roster as a PDF.
pub fn roster(state: &State, folder: &Path) -> Form<Export> {
    let snapshot = state.clone();
    pdf(
        "Print the roster",
        &format!("{} roster", state.name),
        folder,
        move |paper| papers::roster(&snapshot, paper),
    )
}

/// Makes one PDF, on paper of some size.
type MakePdf = Arc<dyn Fn(Paper) -> Result<Vec<u8>, ReportError> + Send + Sync>;

/// Several PDFs that the user has asked to have saved in one folder, each with its name.
pub struct Papers {
    papers: Vec<(String, MakePdf)>,
    folder: PathBuf,
    paper: Paper,
}

fn papers_form(title: &str, papers: Vec<(String, MakePdf)>, folder: &Path) -> Form<Papers> {
    let mut fields = Fields::default();
    let folder = fields.path("Folder", FileRequest::for_folder(folder));
    let paper = fields.variant("Paper", Paper::default());

    Form::new(title, "Save the PDFs", fields, move |answers| {
        Ok(Papers {
            papers: papers.clone(),
            folder: folder.get(answers)?,
            paper: paper.get(answers)?,
        })
    })
}

/// Asks where to save the PDFs that are taken to the table to fight a contact: one for each side,
/// and one for the umpire. If a side is looking, it gets only its own.
pub fn game_packs(
    campaign: &Arc<Campaign>,
    contact: &Contact,
    viewer: Option<SideId>,
    folder: &Path,
) -> Form<Papers> {
    let state = campaign.state();
    let readers = contact.sides.iter().copied().map(Some).chain([None]);
    let packs = readers
        .filter(|&reader| viewer.is_none() || viewer == reader)
        .map(|reader| {
            let whose = reader.map_or("the umpire".into(), |side| state.name(Node::Side(side)));
            let name = format!("{} game pack for {whose}", state.battle_name(contact));
            let campaign = campaign.clone();
            let contact = contact.clone();
            let make: MakePdf =
                Arc::new(move |paper| game_pack(&campaign, &contact, reader, paper));
            (name, make)
        });

    papers_form("Print the game packs", packs.collect(), folder).with_introduction(
        "A PDF for each side, with the ground, its own troops, when and where they come on, and \
         only an estimate of the enemy. The umpire’s has everyone.",
    )
}

/// Asks where to save a briefing for each side or, under the rule of couriers, for each player. If
/// the campaign is somebody's view, there is only his.
pub fn briefings(campaign: Arc<Campaign>, folder: &Path) -> Form<Papers> {
    let state = campaign.state();
    let readers: Vec<Viewer> = match campaign.viewer() {
        Some(viewer) => vec![viewer.clone()],
        None if state.has_couriers() => state.players().into_iter().map(Viewer::Player).collect(),
        None => state.current_sides().map(|side| side.id.into()).collect(),
    };

    let briefings = readers.iter().cloned().map(|reader| {
        let name = format!("{} briefing, {}", reader.name(state), state.date.medium());
        let campaign = campaign.clone();
        let make: MakePdf =
            Arc::new(move |paper| papers::briefing(&campaign, reader.clone(), paper));
        (name, make)
    });
    papers_form("Print the briefings", briefings.collect(), folder).with_introduction(format!(
        "A PDF for {}, with only what its reader knows: the map, forces, orders and sightings.",
        listed(readers.iter().map(|reader| reader.name(state)))
    ))
}

impl Papers {
    /// Writes the PDFs, never over an existing file, and gives their file names.
    fn write(&self, progress: &Progress) -> Result<Vec<String>, String> {
        let mut file_names = Vec::new();

        for (name, make) in &self.papers {
            progress
                .report(file_names.len(), self.papers.len())
                .map_err(|error| error.to_string())?;
            let path = files::unused_path(&self.folder.join(files::safe_file_name(name, "pdf")));
            let pdf = make(self.paper).map_err(|error| format!("{}: {error}", path.display()))?;
            files::create(&path, &pdf).map_err(|error| error.to_string())?;

            let file_name = path.file_name().unwrap_or_default();
            file_names.push(file_name.to_string_lossy().into_owned());
        }
        Ok(file_names)
    }
}

impl<Action: 'static> From<Papers> for Effect<Action> {
    fn from(papers: Papers) -> Self {
        Self::background("Writing the PDFs…", move |progress| {
            let file_names = listed(papers.write(progress)?);
            let status = format!("Saved {file_names} in {}", papers.folder.display());
            Ok(|| Self::Status(status))
        })
    }
}

/// The form for exporting the sessions' dates.
pub fn calendar(campaign: &Campaign, folder: &Path) -> Result<Form<Export>, NoSessions> {
    let bytes = calendar::ics(campaign)?;
    let mut fields = Fields::default();
    let path = fields.path(
        "Save as",
        FileRequest::save(folder, &campaign.state().name, "iCalendar", &["ics"]),
    );
    let form = Form::new("Export the game nights", "Export", fields, move |answers| {
        let bytes = bytes.clone();
        Ok(Export::new(path.get(answers)?, move |_| Ok(bytes)))
    });
    Ok(form.with_introduction(
        "An iCalendar file to send to the players. Your notes and planned battles are left out.",
    ))
}
