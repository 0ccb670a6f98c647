use std::path::Path;

use crate::army::ArmyList;
use crate::report::army::{self, Format};
use crate::report::pdf::Paper;
use crate::ui::action::Action;
use crate::ui::dialog::export::browse;
use crate::ui::form::{Fields, Form};

pub fn form(list: ArmyList, format: Format, folder: &Path) -> Form {
    let (mut fields, is_sheet) = (Fields::default(), format == Format::Pdf);
    let extensions: &[&str] = if is_sheet { &["pdf"] } else { &["army", "txt", "csv", "pdf"] };
    let path = fields.path("Save as", browse(folder, &list.name, "Army lists", extensions));
    let paper = is_sheet.then(|| fields.variant("Paper", Paper::default()));
    let (title, verb, about) = match is_sheet {
        true => (
            "Print the army sheet",
            "Save the PDF",
            "Groups, personalities, break points and a box to tick for each element lost.",
        ),
        false => (
            "Export the list",
            "Export",
            "End the name in .army to send it whole to a friend, .txt for a forum post, or .csv for a spreadsheet. Each imports again.",
        ),
    };
    Form::new(title, verb, fields, move |answers| {
        let (list, file) = (list.clone(), path.get(answers)?);
        let (format, paper) = (
            Format::of(&file).map_err(|why| path.object(why))?,
            paper.as_ref().map_or(Ok(Paper::default()), |paper| paper.get(answers))?,
        );
        Ok(Action::Export(file, Box::new(move || army::export(&list, format, paper))))
    })
    .introduced(about)
}
