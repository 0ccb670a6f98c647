use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::campaign;
use super::error::{Error, InFile};
use crate::campaign::{Member, Node, SideId, State};
use crate::play::cast;
use crate::progress::Progress;
use crate::report::chronicle::{Chronicle, Medium};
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
    /// The campaign’s story; with --side, as that side knows it; with --unit, one service record
    Chronicle,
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
    /// Whose service record: a unit’s name or id, or a character’s name
    #[arg(long, value_name = "NAME|ID")]
    unit: Option<String>,
    /// A .pdf file, or for the chronicle also .html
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
        let is_chronicle = matches!(self.sheet, Sheet::Chronicle);
        let medium = match Medium::of(&self.output, self.paper) {
            Ok(medium) if is_chronicle || medium != Medium::Html => medium,
            Err(why) if is_chronicle => return Err(Error::Usage(format!("--output: {why}"))),
            _ => return Err(Error::Usage("--output: the name must end in .pdf".to_owned())),
        };
        if self.unit.is_some() && !is_chronicle {
            return Err(Error::Usage("--unit goes with chronicle".to_owned()));
        }
        let campaign = campaign::read(&self.campaign)?;
        let state = campaign.state();
        let side = self.side.map(|name| side_called(state, &name)).transpose().in_file(&self.campaign)?;
        let pdf = match (self.sheet, side) {
            (Sheet::Briefing, Some(side)) => papers::briefing(&campaign, side, self.paper),
            (Sheet::Roster, Some(side)) => papers::roster(campaign.seen_by(side).state(), self.paper),
            (Sheet::Roster | Sheet::Briefing, None) => papers::roster(state, self.paper),
            (Sheet::Chronicle, _) => {
                let (seen, name) = (
                    side.map_or_else(|| campaign.clone(), |side| campaign.seen_by(side)),
                    side.map(|side| state.name(Node::Side(side))),
                );
                let chronicle = match &self.unit {
                    Some(wanted) => {
                        let named = cast::member(&cast::called(Some(seen.state()), wanted))
                            .filter(|member| matches!(member, Member::Character(_)));
                        let fallen = || {
                            seen.state()
                                .characters
                                .iter()
                                .find(|own| same_name(&own.title(), wanted) || same_name(&own.profile.name, wanted))
                                .map(|own| Member::Character(own.id))
                        };
                        let who = super::show::find_unit(seen.state(), wanted)
                            .map(Member::Unit)
                            .or_else(|why| named.or_else(fallen).ok_or(why));
                        Chronicle::service_record(&seen, who.in_file(&self.campaign)?)
                    }
                    None => Chronicle::of(&seen, name.as_deref(), &Progress::default()).in_file(&self.campaign)?,
                };
                chronicle.write(medium)
            }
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
