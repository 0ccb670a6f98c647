//! The `map` command, which adds places, routes and landscape to a campaign from tables and
//! GeoJSON. It takes the files in any order, and imports all of them or nothing.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;

use super::error::{Error, InFile, usage};
use super::open;
use super::output::print_warning;
use crate::import::MAX_BYTES;
use crate::import::map::{self, Fault, Layout, Note, Options, Part, Preview, Role, TableKind};
use crate::import::place_finder::PlaceError;
use crate::store::files;
use crate::text::{listed, same_name, shortened};

const FAULTS_SHOWN: usize = 50;

#[derive(Args)]
pub struct Map {
    campaign: PathBuf,
    /// Tables of places and of routes, and GeoJSON, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Say what a column holds, as in km=Distance
    #[arg(long, value_name = "FIELD=HEADER")]
    column: Vec<Mapping>,
    /// Say what a word means, as in "mule path=track" or "polygons=woods"
    #[arg(long, value_name = "WORD=MEANING")]
    read: Vec<WordChoice>,
    /// Make a place of each unknown name at the end of a route
    #[arg(long)]
    add_places: bool,
    /// Do not put right a longitude and latitude that look swapped
    #[arg(long)]
    keep_coordinates: bool,
    /// Clear the map's landscape before adding that of the files
    #[arg(long)]
    replace_landscape: bool,
}

/// A `--column` argument, which gives a role to the column with some heading.
#[derive(Clone)]
struct Mapping {
    role: Role,
    heading: String,
}

impl FromStr for Mapping {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (field, heading) = text.split_once('=').ok_or("write it as FIELD=HEADER")?;
        let role = Role::named(field).ok_or(
            "the fields are name, id, longitude, latitude, x, y, northing, owner, points, base, \
             ground, from, to, days, hours, miles, km, length, days-back, going and ignore",
        )?;
        Ok(Self {
            role,
            heading: heading.to_owned(),
        })
    }
}

/// A `--read` argument, which says what a word in the files means.
#[derive(Clone)]
struct WordChoice {
    word: String,
    meaning: String,
}

impl FromStr for WordChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (word, meaning) = text.rsplit_once('=').ok_or("write it as WORD=MEANING")?;
        Ok(Self {
            word: word.to_owned(),
            meaning: meaning.to_owned(),
        })
    }
}

impl Map {
    pub fn run(self) -> Result<String, Error> {
        let mut parts = Vec::new();
        let mut paths = Vec::new();
        for path in &self.files {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            parts.extend(map::read(&files::read(path, MAX_BYTES)?, &name).in_file(path)?);
            paths.resize(parts.len(), path.as_path());
        }
        self.apply_mappings(&mut parts)?;
        self.apply_word_choices(&mut parts)?;

        let mut document = open::to_write(&self.campaign)?;
        let campaign = document.campaign();
        let options = Options {
            adds_unknown_places: self.add_places,
            keeps_coordinates: self.keep_coordinates,
            replaces_landscape: self.replace_landscape,
        };
        let preview = Preview::new(&parts, options, campaign.state(), campaign.journal().ids());

        let source_of = |part: Option<usize>| match part {
            Some(index) => source(paths[index], &parts[index]),
            None => self.campaign.display().to_string(),
        };
        if !preview.faults.is_empty() {
            let line = |fault: &Note<Fault>| {
                let advice = advice(&fault.what, fault.origin.part.map(|index| &parts[index]));
                format!("{}: {fault}{advice}", source_of(fault.origin.part))
            };
            let mut lines: Vec<String> =
                preview.faults.iter().take(FAULTS_SHOWN).map(line).collect();
            let more = if preview.faults.len() > FAULTS_SHOWN {
                "there are more; "
            } else {
                ""
            };
            if let Some(last) = lines.last_mut() {
                *last += &format!("; {more}nothing was imported");
            }
            return Err(Error::Inputs(lines));
        }
        for remark in &preview.remarks {
            print_warning(format_args!("{}: {remark}", source_of(remark.origin.part)));
        }

        let theatre = &campaign.state().theatre;
        let summary = preview.summary(theatre);
        if !preview.changes_nothing(theatre) {
            open::perform(&mut document, preview.command())?;
        }
        Ok(format!("Imported {summary}"))
    }

    /// Overrides the guessed roles of columns with those from `--column`, in each table that has
    /// the heading. A table with a column for the ends of routes is one of routes.
    fn apply_mappings(&self, parts: &mut [Part]) -> Result<(), Error> {
        let hints: Vec<&str> = self
            .column
            .iter()
            .map(|mapping| mapping.heading.as_str())
            .collect();
        let mut unused: Vec<&str> = hints.clone();
        for table in parts
            .iter_mut()
            .filter_map(Part::table_mut)
            .filter(|_| !hints.is_empty())
        {
            for kind in [TableKind::Routes, TableKind::Places] {
                let mut layout = Layout::of_kind(&table.sheet, kind, &hints);
                let mut used = Vec::new();
                for mapping in self
                    .column
                    .iter()
                    .filter(|mapping| kind.roles().contains(&mapping.role))
                {
                    if let Some(index) = layout.find(&mapping.heading) {
                        layout.assign(index, mapping.role);
                        used.push(mapping.heading.as_str());
                    }
                }

                let has_ends = layout.has(Role::From) && layout.has(Role::To);
                if !used.is_empty()
                    && (has_ends
                        || table.layout.kind != TableKind::Routes && kind == TableKind::Places)
                {
                    table.layout = layout;
                    unused.retain(|heading| !used.contains(heading));
                    break;
                }
            }
        }

        match unused.first() {
            Some(heading) => Err(usage(format!(
                "no table of that kind has a column headed “{heading}”"
            ))),
            None => Ok(()),
        }
    }

    /// Overrides the guessed meanings of words with those from `--read`.
    fn apply_word_choices(&self, parts: &mut [Part]) -> Result<(), Error> {
        for WordChoice { word, meaning } in &self.read {
            let mut is_used = false;
            for part in parts.iter_mut() {
                let mut readings = part.words().into_iter();
                let Some(reading) = readings.find(|reading| same_name(&reading.word, word)) else {
                    continue;
                };
                let chosen = reading
                    .options
                    .iter()
                    .find(|option| same_name(option.key(), meaning));
                let keys = listed(reading.options.iter().map(|option| option.key()));
                part.choose(
                    word,
                    *chosen.ok_or(usage(format!("the meanings for “{word}” are {keys}")))?,
                );
                is_used = true;
            }
            if !is_used {
                return Err(usage(format!(
                    "no going, ground or group of shapes is called “{word}”"
                )));
            }
        }
        Ok(())
    }
}

/// Names the file of a part, and its sheet if it has one.
fn source(path: &Path, part: &Part) -> String {
    match part.table().map_or("", |table| &table.sheet.name) {
        "" => path.display().to_string(),
        sheet => format!("{}, sheet “{sheet}”", path.display()),
    }
}

/// The argument that would mend a fault, if there is one.
fn advice(fault: &Fault, part: Option<&Part>) -> String {
    let table = part.and_then(Part::table);
    match fault {
        Fault::Unmapped(role) => {
            let columns = table.iter().flat_map(|table| &table.layout.columns);
            let headings = shortened(&listed(columns.map(|column| &column.heading)), 200);
            format!("; add --column {}=HEADER, from {headings}", role.key())
        }
        Fault::NoUnit(heading) => {
            format!("; add --column \"km={heading}\", or the same with miles, days or hours")
        }
        Fault::UnknownWord { word, .. } => {
            let options = match table.map(|table| table.layout.kind) {
                Some(TableKind::Routes) => map::Meaning::for_goings(),
                _ => map::Meaning::for_grounds(),
            };
            let keys = listed(options.into_iter().map(map::Meaning::key));
            format!("; add --read \"{word}=MEANING\", from {keys}")
        }
        Fault::Place(PlaceError::Unknown { .. }) => "; --add-places would add it".to_owned(),
        Fault::TooMuchLandscape => ", with --replace-landscape".to_owned(),
        _ => String::new(),
    }
}
