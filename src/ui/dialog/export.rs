//! Where to put a chart or a roster.

use std::path::Path;

use crate::campaign::State;
use crate::report::chart::{Format, MoraleChart};
use crate::report::roster;
use crate::store::files;
use crate::ui::action::{Action, Browse};
use crate::ui::form::{Fields, Form};

pub fn browse(folder: &Path, name: &str, kind: &'static str, extensions: &'static [&'static str]) -> Browse {
    let near = files::unused(&folder.join(files::file_name(name, extensions[0])));
    Browse { kind, extensions, saving: true, near }
}

pub fn chart(chart: MoraleChart, format: Format, folder: &Path) -> Form {
    let extensions: &[&str] = match format {
        Format::Png => &["png", "svg", "csv"],
        Format::Svg => &["svg", "png", "csv"],
        Format::Csv => &["csv", "png", "svg"],
    };
    let mut fields = Fields::default();
    let path = fields.path("Save as", browse(folder, &format!("{} morale", chart.title), "Charts", extensions));
    Form::new(format!("Export the chart of {}", chart.title), "Export", fields, move |answers| {
        let (chart, file) = (chart.clone(), path.get(answers)?);
        let format = Format::of(&file).map_err(|why| path.object(why))?;
        Ok(Action::Export(file, Box::new(move || chart.export(format))))
    })
}

pub fn roster(state: &State, folder: &Path) -> Form {
    let (state, mut fields) = (state.clone(), Fields::default());
    let path = fields.path("Save as", browse(folder, &format!("{} roster", state.name), "CSV", &["csv"]));
    Form::new("Export the roster", "Export", fields, move |answers| {
        let state = state.clone();
        Ok(Action::Export(path.get(answers)?, Box::new(move || roster::csv(&state))))
    })
    .introduced(
        "Every unit and character as it stands today, as CSV. A spreadsheet opens it, and Import reads it back.",
    )
}
