//! The commands `journal`, which lists a campaign's entries, and `strike`, which strikes one out
//! together with all that it caused.

use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::error::Error;
use super::open;
use super::output::json;
use crate::campaign::command::AmendmentKind;
use crate::campaign::story::{self, EntryKind, Impact};
use crate::campaign::{Campaign, Command, Date, EntryId};

#[derive(Args)]
pub struct Journal {
    campaign: PathBuf,
    /// List only what this side knows, under its own numbers
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// The same, for what this player knows
    #[arg(long, value_name = "NAME", conflicts_with = "side")]
    player: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    entries: Vec<EntryLine>,
}

#[derive(Serialize)]
struct EntryLine {
    id: EntryId,
    date: Date,
    kind: EntryKind,
    text: String,
    cause: Option<EntryId>,
    struck: bool,
    /// How deeply the entry is nested under its causes, for indenting.
    #[serde(skip)]
    depth: usize,
}

impl Journal {
    pub fn run(self) -> Result<String, Error> {
        let (campaign, _) =
            open::to_read_as(&self.campaign, self.side.as_deref(), self.player.as_deref())?;
        if self.json {
            as_json(&campaign)
        } else {
            Ok(as_text(&campaign))
        }
    }
}

/// Every entry, earliest first, with each one's consequences after it.
fn entry_lines(campaign: &Campaign) -> Vec<EntryLine> {
    let journal = campaign.journal();
    let all: Vec<EntryId> = journal.entries().map(|(id, _)| id).collect();

    let mut entries = Vec::new();
    for story::Nested { id, depth } in story::nested(journal, &all).into_iter().flatten() {
        let Some(version) = journal.get(id) else {
            continue;
        };
        let entry = &version.entry;
        entries.push(EntryLine {
            id,
            date: entry.on,
            kind: EntryKind::of(&entry.fact),
            text: story::headline(campaign.state(), entry),
            cause: entry.cause,
            struck: version.in_force().is_none(),
            depth,
        });
    }
    entries
}

pub(super) fn as_json(campaign: &Campaign) -> Result<String, Error> {
    json(&Listing {
        entries: entry_lines(campaign),
    })
}

fn as_text(campaign: &Campaign) -> String {
    let mut text = String::new();
    for entry in entry_lines(campaign) {
        let indent = "  ".repeat(entry.depth);
        let mark = if entry.struck { "[struck out] " } else { "" };
        let headline = entry.text.replace(char::is_control, " ");
        writeln!(
            text,
            "{:>6}  {:<14} {indent}{mark}{headline}",
            entry.id,
            entry.date.medium()
        )
        .ok();
    }
    text
}

#[derive(Args)]
pub struct Strike {
    campaign: PathBuf,
    /// The entry's id, as `journal` prints it without --side
    entry: u32,
}

impl Strike {
    pub fn run(self) -> Result<String, Error> {
        let mut document = open::to_write(&self.campaign)?;
        let before = document.campaign().state().clone();
        let command = Command::amend(EntryId(self.entry), AmendmentKind::Strike);

        let report = open::perform(&mut document, command)?;
        let impact = Impact::of(&before, document.campaign());
        Ok([vec![report], impact.changes, impact.unaffected]
            .concat()
            .join("\n"))
    }
}
