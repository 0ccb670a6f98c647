//! The `import` command, which adds an order of battle (a table of units) to a campaign, or musters
//! an army list into it. It imports the whole file or nothing.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;

use super::error::{Error, InFile};
use super::output::warn;
use super::{list, open};
use crate::campaign::muster::NewArmy;
use crate::import::army::{ImportedList, Severity, Source};
use crate::import::roster::{
    Fault, Layout, NoSuchHeading, Preview, Role, RowKind, default_side, likeliest_sheet,
    stack_armies,
};
use crate::import::{MAX_BYTES, table};
use crate::store::files;
use crate::text::{listed, same_name};

const FAULTS_SHOWN: usize = 50;

#[derive(Args)]
pub struct Import {
    campaign: PathBuf,
    /// The table or army list to import
    file: PathBuf,
    /// The side that every row joins; it is added if it is new
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// Say what a column holds, as in strength=bayonets+sabres
    #[arg(long, value_name = "FIELD=HEADER")]
    column: Vec<Mapping>,
    /// Say what a line is, as in 7=unit, 7=formation or 7=skip
    #[arg(long, value_name = "LINE=KIND")]
    row: Vec<RowChoice>,
    /// Do not read a blank side or formation as the one above it
    #[arg(long)]
    keep_blanks: bool,
    /// The sheet of a workbook to read
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Which army to muster, if a list holds several
    #[arg(long, value_name = "N")]
    army: Option<std::num::NonZeroUsize>,
}

/// A `--column` argument, which gives a role to the columns with some headings.
#[derive(Clone)]
struct Mapping {
    role: Role,
    /// One heading, or several joined by `+`.
    headings: String,
}

impl FromStr for Mapping {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (field, headings) = text.split_once('=').ok_or("write it as FIELD=HEADER")?;
        let role = Role::named(field).ok_or(
            "the fields are name, strength, establishment, side, formation, path, kind, commander, \
             edna, days, stage, quality, duty, count, own, notes, honours, place, player, ignore, \
             and the headings of an exported roster",
        )?;
        Ok(Self {
            role,
            headings: headings.to_owned(),
        })
    }
}

impl Mapping {
    /// The indexes of the columns meant. The text is first tried whole, since a heading may itself
    /// have a plus sign.
    fn columns(&self, layout: &Layout) -> Result<Vec<usize>, NoSuchHeading> {
        match layout.find(&self.headings) {
            Err(_) if self.role.allows_several_columns() => self
                .headings
                .split('+')
                .map(|heading| layout.find(heading))
                .collect(),
            whole => whole.map(|index| vec![index]),
        }
    }
}

/// A `--row` argument, which says what the row on one line is.
#[derive(Clone)]
struct RowChoice {
    line: usize,
    kind: RowKind,
}

impl FromStr for RowChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "write it as LINE=unit, LINE=formation or LINE=skip";
        let (line, kind) = text.split_once('=').ok_or(ADVICE)?;
        let kind = match kind {
            "unit" => RowKind::Unit,
            "formation" => RowKind::Formation,
            "skip" => RowKind::LeftOut,
            _ => return Err(ADVICE),
        };
        Ok(Self {
            line: line.parse().map_err(|_| ADVICE)?,
            kind,
        })
    }
}

impl Import {
    pub fn run(self) -> Result<String, Error> {
        if !self.column.is_empty() || self.sheet.is_some() {
            let bytes = files::read(&self.file, MAX_BYTES)?;
            return self.import_table(&table::read(&bytes).in_file(&self.file)?);
        }
        match list::read_source(&self.file)? {
            Source::Table(sheets) => self.import_table(&sheets),
            source => self.muster(list::choose_army(source, &self.file, self.army, "--army")?),
        }
    }

    fn side(&self) -> Option<&str> {
        self.side
            .as_deref()
            .map(str::trim)
            .filter(|side| !side.is_empty())
    }

    fn muster(&self, reading: ImportedList) -> Result<String, Error> {
        let ImportedList { list, notes } = reading;
        let (unread, others): (Vec<_>, Vec<_>) = notes
            .into_iter()
            .partition(|note| note.severity == Severity::Unread);
        if !unread.is_empty() {
            return Err(self.nothing_imported(unread.iter().map(ToString::to_string).collect()));
        }
        for note in others.iter() {
            warn(&self.file, note);
        }
        for finding in list.check().iter() {
            warn(&self.file, finding);
        }

        let mut document = open::to_write(&self.campaign)?;
        let side = self.side().map_or_else(|| list.name.clone(), str::to_owned);
        open::perform(&mut document, NewArmy::new(list, side).into())
    }

    fn import_table(&self, sheets: &[table::Sheet]) -> Result<String, Error> {
        if self.army.is_some() {
            return Err(Error::Usage(
                "--army goes with an army list, and this is read as a table".to_owned(),
            ));
        }
        let mut document = open::to_write(&self.campaign)?;
        let state = document.campaign().state();
        let ids = document.campaign().journal().ids();
        let hints: Vec<&str> = self
            .column
            .iter()
            .flat_map(|mapping| mapping.headings.split('+'))
            .collect();
        let sheet = &stack_armies(self.choose_sheet(sheets, &hints)?.clone());

        let mut layout = Layout::guess(sheet, state, &hints);
        self.apply_mappings(&mut layout).in_file(&self.file)?;
        self.apply_row_choices(sheet, &mut layout)
            .in_file(&self.file)?;
        let side = self
            .side()
            .map_or_else(|| default_side(state), str::to_owned);
        let preview = Preview::new(sheet, &layout, &side, state, ids);
        if !preview.faults.is_empty() {
            return Err(self.refusal(&preview.faults, &layout));
        }
        for remark in &preview.remarks {
            warn(&self.file, remark);
        }
        for judgement in &preview.judgements {
            let reading = match judgement.kind {
                RowKind::Unit => "read as a unit",
                RowKind::Formation => "read as a formation",
                RowKind::LeftOut => "left out",
            };
            warn(&self.file, format!("{judgement}, and is {reading}"));
        }
        let summary = preview.summary();
        let source = self
            .file
            .file_name()
            .map(|name| name.to_string_lossy().into_owned());
        open::perform(&mut document, preview.command(source))?;
        Ok(format!("Imported {summary}"))
    }

    /// The sheet named by `--sheet`, or else the one that looks most like an order of battle.
    fn choose_sheet<'a>(
        &self,
        sheets: &'a [table::Sheet],
        hints: &[&str],
    ) -> Result<&'a table::Sheet, Error> {
        let names = listed(sheets.iter().map(|sheet| format!("“{}”", sheet.name)));
        if let Some(name) = &self.sheet {
            let found = sheets.iter().find(|sheet| same_name(&sheet.name, name));
            return found
                .ok_or(format!("it has no sheet “{name}”, only {names}"))
                .in_file(&self.file);
        }

        let sheet = &sheets[likeliest_sheet(sheets, hints)];
        if sheets.len() > 1 {
            warn(
                &self.file,
                format!(
                    "of the sheets {names}, only “{}” is read; choose another with --sheet",
                    sheet.name
                ),
            );
        }
        Ok(sheet)
    }

    /// Overrides the guessed roles of columns with those from `--column` and `--side`.
    fn apply_mappings(&self, layout: &mut Layout) -> Result<(), NoSuchHeading> {
        // A mapping replaces the guesses for its role, except for counts and the user's columns.
        for mapping in &self.column {
            if !matches!(mapping.role, Role::Own | Role::Count) {
                layout.clear(mapping.role);
            }
        }
        if self.side.is_some() {
            layout.clear(Role::Side);
        }

        for mapping in &self.column {
            for index in mapping.columns(layout)? {
                layout.assign(index, mapping.role);
            }
        }
        Ok(())
    }

    /// Overrides the guessed readings of rows with those from `--row` and `--keep-blanks`.
    fn apply_row_choices(&self, sheet: &table::Sheet, layout: &mut Layout) -> Result<(), String> {
        layout.fills_blanks = !self.keep_blanks;
        // A script may add like units on purpose, and is told of them in a remark.
        layout.adds_repeats = true;
        for choice in &self.row {
            let index = sheet.rows.iter().position(|row| row.line == choice.line);
            let index = index
                .filter(|&index| index >= layout.first_row)
                .ok_or(format!(
                    "it has no row of the table on line {}",
                    choice.line
                ))?;
            layout.chosen_kinds.insert(index, choice.kind);
        }
        Ok(())
    }

    /// The error for a table with faults, with advice on any column that was not found.
    fn refusal(&self, faults: &[Fault], layout: &Layout) -> Error {
        let headings = listed(layout.columns.iter().map(|column| &column.heading));
        let causes = faults.iter().map(|fault| match fault {
            Fault::Unmapped(field) => {
                format!("{fault}; add --column {field}=HEADER, from {headings}")
            }
            _ => fault.to_string(),
        });
        self.nothing_imported(causes.collect())
    }

    fn nothing_imported(&self, mut causes: Vec<String>) -> Error {
        if causes.len() > FAULTS_SHOWN {
            let left_out = causes.len() - FAULTS_SHOWN;
            causes.truncate(FAULTS_SHOWN);
            causes.push(format!("and {left_out} more"));
        }
        if let Some(last) = causes.last_mut() {
            last.push_str("; nothing was imported");
        }
        Error::Input {
            file: self.file.clone(),
            causes,
        }
    }
}
