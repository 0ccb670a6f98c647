//! The forms that ask where to export a morale chart, the roster, or any PDF.

use std::path::Path;
use std::sync::Arc;

use crate::campaign::{Campaign, Member, State};
use crate::report::chart::{Format, MoraleChart};
use crate::report::pdf::Paper;
use crate::report::{ReportError, career_cards, roster};
use crate::text::shortened;
use crate::ui::browse::FileRequest;
use crate::ui::effect::Export;
use crate::ui::form::{Fields, Form};

/// Draws a chart as the bytes of a PNG or SVG file.
pub type DrawChart = Arc<dyn Fn(Format) -> Result<Vec<u8>, ReportError> + Send + Sync>;

/// The chart in the lower half of the Morale screen, which can be exported instead of the main one.
pub struct LowerChart {
    pub name: String,
    pub draw: DrawChart,
}

/// The form for exporting the Morale screen's main chart, or the one below it.
pub fn chart(main: MoraleChart, lower: Option<LowerChart>, folder: &Path) -> Form<Export> {
    let mut options = vec![(shortened(&main.title, 60), false)];
    if let Some(lower) = &lower {
        options.push((lower.name.clone(), true));
    }
    let file_name = format!("{} morale", main.title);

    let mut fields = Fields::default();
    let path = fields.path(
        "Save as",
        FileRequest::save(folder, &file_name, "Charts", &["png", "svg", "csv"]),
    );
    let wants_lower = fields.choice("Which chart", options, &false);

    let draw_main: DrawChart = Arc::new(move |format| main.export(format));
    Form::new("Export a chart", "Export", fields, move |answers| {
        let file = path.get(answers)?;
        let format = Format::of(&file).map_err(|error| path.error(error))?;

        let draw = match &lower {
            Some(lower) if wants_lower.get(answers)? => {
                if format == Format::Csv {
                    return Err(path.error("that chart is exported as .png or .svg"));
                }
                lower.draw.clone()
            }
            _ => draw_main.clone(),
        };
        Ok(Export::new(file, move |_| draw(format)))
    })
    .with_introduction("End the name in .png or .svg for a picture, or in .csv for the figures.")
}

/// The form for exporting the roster as CSV.
pub fn roster(state: &State, folder: &Path) -> Form<Export> {
    let state = state.clone();
    let mut fields = Fields::default();
    let path = fields.path(
        "Save as",
        FileRequest::save(folder, &format!("{} roster", state.name), "CSV", &["csv"]),
    );
    Form::new("Export the roster", "Export", fields, move |answers| {
        let state = state.clone();
        Ok(Export::new(path.get(answers)?, move |_| {
            roster::csv(&state)
        }))
    })
    .with_introduction(
        "Every unit and character as it stands today, as CSV. A spreadsheet opens it, and Import \
         reads it back.",
    )
}

/// Asks for a path and a paper size for the PDF that `make` gives. `name` is the file name to
/// offer.
pub fn pdf(
    title: &str,
    name: &str,
    folder: &Path,
    make: impl Fn(Paper) -> Result<Vec<u8>, ReportError> + Clone + Send + 'static,
) -> Form<Export> {
    let mut fields = Fields::default();
    let path = fields.path("Save as", FileRequest::save(folder, name, "PDF", &["pdf"]));
    let paper = fields.variant("Paper", Paper::default());
    Form::new(title, "Save the PDF", fields, move |answers| {
        let make = make.clone();
        let paper = paper.get(answers)?;
        Ok(Export::new(path.get(answers)?, move |_| make(paper)))
    })
}

/// The form for some units' and characters' cards and service records as a PDF.
pub fn careers(
    campaign: &Arc<Campaign>,
    who: Vec<Member>,
    folder: &Path,
) -> Result<Form<Export>, String> {
    const MOST_CAREERS: usize = 200;

    let name = match who[..] {
        [only] => campaign.state().name(only).into_owned(),
        _ if (1..=MOST_CAREERS).contains(&who.len()) => {
            format!("{} careers", campaign.state().name)
        }
        _ => {
            return Err(format!(
                "select from 1 to {MOST_CAREERS} on the roster first"
            ));
        }
    };
    let campaign = campaign.clone();
    Ok(pdf("Print careers", &name, folder, move |paper| {
        career_cards::pdf(&campaign, &who, paper)
    }))
}
