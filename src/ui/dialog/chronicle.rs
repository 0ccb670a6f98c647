//! The dialogs that save the chronicle (the campaign's whole story) or one unit's service record,
//! as a PDF or a web page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::campaign::{Campaign, Member, Node, SideId};
use crate::report::chronicle::{Chronicle, ChronicleFormat, Contents};
use crate::report::pdf::Paper;
use crate::ui::browse::FileRequest;
use crate::ui::effect::Export;
use crate::ui::form::Input;
use crate::ui::form::{FieldError, Fields, Form, Width};

const ADVICE: &str =
    "End the name in .pdf for print, or in .html for one web page that needs nothing else.";

/// The fields for where a document goes, and on what paper.
struct DestinationInputs {
    path: Input<PathBuf>,
    paper: Input<Paper>,
}

impl DestinationInputs {
    fn new(fields: &mut Fields, folder: &Path, name: &str) -> Self {
        let request = FileRequest::save(folder, name, "PDF or HTML", &["pdf", "html", "htm"]);
        Self {
            path: fields.path("Save as", request),
            paper: fields.width(Width::Half).variant("Paper", Paper::default()),
        }
    }

    /// The path, and the kind of document that its extension calls for.
    fn get(&self, answers: &Fields) -> Result<(PathBuf, ChronicleFormat), FieldError> {
        let path = self.path.get(answers)?;
        let medium = ChronicleFormat::of(&path, self.paper.get(answers)?)
            .map_err(|error| self.path.error(error))?;
        Ok((path, medium))
    }
}

/// The form for the chronicle. If a side is the `viewer`, `campaign` is already only what that side
/// knows. The umpire may choose to tell it whole, or as any side knows it.
pub fn whole(campaign: Arc<Campaign>, viewer: Option<SideId>, folder: &Path) -> Form<Export> {
    let state = campaign.state();
    let mut viewpoints = Vec::new();
    if viewer.is_none() {
        viewpoints.push(("Whole".to_owned(), None));
    }
    for side in state.current_sides() {
        if viewer.is_none_or(|viewer| viewer == side.id) {
            viewpoints.push((format!("As {} know it", side.name), Some(side.id)));
        }
    }

    let mut fields = Fields::default();
    let destination =
        DestinationInputs::new(&mut fields, folder, &format!("{} chronicle", state.name));
    let viewpoint = fields.choice("Told", viewpoints, &viewer);
    let has_battle_details = fields.tick_box(
        "Each unit’s part in each battle",
        Contents::ALL.has_battle_details,
    );
    let has_unit_histories = fields.tick_box(
        "Each unit’s history and chart",
        Contents::ALL.has_unit_histories,
    );

    Form::new("The chronicle", "Save", fields, move |answers| {
        let campaign = campaign.clone();
        let (path, medium) = destination.get(answers)?;
        let side = viewpoint.get(answers)?;
        let contents = Contents {
            has_battle_details: has_battle_details.get(answers)?,
            has_unit_histories: has_unit_histories.get(answers)?,
        };

        Ok(Export::new(path, move |progress| {
            let side_name = side.map(|side| campaign.state().name(Node::Side(side)));
            let known = match side {
                Some(side) if viewer.is_none() => &campaign.seen_by(side),
                _ => &*campaign,
            };
            let chronicle = Chronicle::of(known, side_name.as_deref(), contents, progress)?;
            chronicle.write(medium, progress)
        }))
    })
    .with_introduction(format!(
        "The story by session, with maps, battles, medals and the fallen. {ADVICE}"
    ))
}

/// The form for the history of one unit or character.
pub fn service_record(campaign: Arc<Campaign>, who: Member, folder: &Path) -> Form<Export> {
    let mut fields = Fields::default();
    let name = format!("{} service record", campaign.state().name(who));
    let destination = DestinationInputs::new(&mut fields, folder, &name);
    Form::new(name, "Save", fields, move |answers| {
        let campaign = campaign.clone();
        let (path, medium) = destination.get(answers)?;
        Ok(Export::new(path, move |progress| {
            Chronicle::service_record(&campaign, who).write(medium, progress)
        }))
    })
    .with_introduction(ADVICE)
}
