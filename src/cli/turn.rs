//! The `turn` command, which writes each player's briefing as a web page and as text.

use std::path::PathBuf;

use clap::Args;

use super::error::{Error, InFile};
use super::open;
use crate::campaign::Date;
use crate::campaign::fact::CoverNote;
use crate::report::turn;
use crate::store::files;
use crate::text::listed;

#[derive(Args)]
pub struct Turn {
    campaign: PathBuf,
    /// The folder for the files, which is made if it is not there
    #[arg(long, value_name = "FOLDER")]
    output: PathBuf,
    /// The umpire’s note to every player
    #[arg(long, value_name = "TEXT", default_value = "")]
    note: String,
    /// The real date by which orders are due
    #[arg(long, value_name = "DATE")]
    deadline: Option<Date>,
}

impl Turn {
    pub fn run(self) -> Result<String, Error> {
        let mut briefings = turn::briefings(&open::to_read(&self.campaign)?);
        if briefings.is_empty() {
            return Err("there are no players, since there are no forces").in_file(&self.campaign);
        }
        for briefing in &mut briefings {
            briefing.cover = CoverNote {
                note: self.note.clone(),
                deadline: self.deadline,
                ..CoverNote::default()
            };
        }

        let written = turn::files(&briefings).in_file(&self.campaign)?;
        files::replace_in_folder(&self.output, &written)?;
        let players = listed(briefings.iter().map(|briefing| &briefing.player.name));
        Ok(format!(
            "Wrote a page and a text for {players} in {}",
            self.output.display()
        ))
    }
}
