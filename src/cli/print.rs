use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::campaign;
use super::error::{Error, InFile};
use crate::campaign::{SideId, State};
use crate::play::cast;
use crate::report::pdf::Paper;
use crate::report::{cards, papers};
use crate::rules::colonial::Scenario;
use crate::store::files;
use crate::text::{listed, same_name};

#[derive(Clone, Copy, ValueEnum)]
enum Sheet {
    /// Every unit and character; with --side, only that side's
    Roster,
    /// What one side knows
    Briefing,
    /// A colonial deck, to cut out
    Cards,
}

#[derive(Args)]
pub struct Print {
    campaign: PathBuf,
    sheet: Sheet,
    /// Whose it is
    #[arg(long, value_name = "NAME", required_if_eq("sheet", "briefing"))]
    side: Option<String>,
    /// Which deck [default: the campaign's first]
    #[arg(long, value_name = "NAME")]
    deck: Option<String>,
    /// A .pdf file
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// a4 or letter
    #[arg(long, default_value = "a4")]
    paper: Paper,
}

fn side_called(state: &State, name: &str) -> Result<SideId, String> {
    match state.standing_sides().filter(|side| same_name(&side.name, name)).collect::<Vec<_>>()[..] {
        [only] => Ok(only.id),
        [] => Err(format!(
            "there is no side called “{name}”; the sides are {}",
            listed(state.standing_sides().map(|side| &side.name))
        )),
        _ => Err(format!("several sides are called “{name}”; rename one")),
    }
}

impl Print {
    pub fn run(self) -> Result<String, Error> {
        if !self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
            return Err(Error::Usage("--output: the name must end in .pdf".to_owned()));
        }
        let campaign = campaign::read(&self.campaign)?;
        let state = campaign.state();
        let side = self.side.map(|name| side_called(state, &name)).transpose().in_file(&self.campaign)?;
        let pdf = match (self.sheet, side) {
            (Sheet::Briefing, Some(side)) => papers::briefing(&campaign, side, self.paper),
            (Sheet::Roster, Some(side)) => papers::roster(campaign.seen_by(side).state(), self.paper),
            (Sheet::Roster | Sheet::Briefing, None) => papers::roster(state, self.paper),
            (Sheet::Cards, _) => {
                let decks = &state.rules.decks;
                let deck = decks.iter().find(|deck| self.deck.as_ref().is_none_or(|name| same_name(&deck.name, name)));
                let deck = deck
                    .ok_or_else(|| format!("its decks are {}", listed(decks.iter().map(|deck| &deck.name))))
                    .in_file(&self.campaign)?;
                cards::pdf(
                    &Scenario { deck: deck.clone(), backdrop: cast::backdrop(Some(state)), ..Scenario::default() },
                    self.paper,
                )
            }
        };
        files::replace(&self.output, &pdf.in_file(&self.output)?)?;
        Ok(format!("Wrote {}", self.output.display()))
    }
}
