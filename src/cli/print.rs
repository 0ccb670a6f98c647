//! The `print` command, which writes a campaign's roster, a side's briefing, a game pack, the
//! chronicle or a deck of cards to a file.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::error::{Error, InFile, usage};
use super::{find, open};
use crate::campaign::theatre::Contact;
use crate::campaign::{Campaign, Knowledge, State, Viewer};
use crate::play::roster_link;
use crate::progress::Progress;
use crate::report::chronicle::{Chronicle, ChronicleFormat, Contents};
use crate::report::game_pack::game_pack;
use crate::report::pdf::Paper;
use crate::report::{cards, papers};
use crate::rules::colonial::Scenario;
use crate::store::files;
use crate::text::{listed, same_name};

#[derive(Clone, Copy, ValueEnum)]
enum Sheet {
    /// Every unit and character; with --side, only that side's
    Roster,
    /// What one side or player knows
    Briefing,
    /// The campaign’s story; with --side, as that side knows it; with --unit, one service record
    Chronicle,
    /// The first contact that is to be fought; with --side, as that side sees it
    GamePack,
    /// A colonial deck, to cut out
    Cards,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ChroniclePart {
    /// Each unit’s part in each battle
    Details,
    /// Each unit’s history and chart
    Histories,
}

#[derive(Args)]
pub struct Print {
    campaign: PathBuf,
    sheet: Sheet,
    /// Whose it is
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// Whose it is, if it is one player’s
    #[arg(long, value_name = "NAME", conflicts_with = "side")]
    player: Option<String>,
    /// Which deck [default: the campaign's first]
    #[arg(long, value_name = "NAME")]
    deck: Option<String>,
    /// Whose service record: a unit’s name or id, or a character’s name
    #[arg(long, value_name = "NAME|ID")]
    unit: Option<String>,
    /// What to leave out of the chronicle
    #[arg(
        long,
        value_name = "PARTS",
        value_delimiter = ',',
        conflicts_with = "unit"
    )]
    without: Vec<ChroniclePart>,
    /// A .pdf file, or for the chronicle also .html
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// a4 or letter
    #[arg(long, default_value = "a4")]
    paper: Paper,
}

impl Print {
    pub fn run(self) -> Result<String, Error> {
        let format = self.format()?;
        self.check_options()?;
        let campaign = open::to_read(&self.campaign)?;
        let state = campaign.state();
        let viewer = find::viewer(state, self.side.as_deref(), self.player.as_deref())
            .in_file(&self.campaign)?;

        let bytes = match (self.sheet, viewer) {
            (Sheet::Briefing, Some(viewer)) => papers::briefing(&campaign, viewer, self.paper),
            (Sheet::Roster, Some(viewer)) => {
                papers::roster(campaign.seen_by(viewer).state(), self.paper)
            }
            (Sheet::Roster | Sheet::Briefing, None) => papers::roster(state, self.paper),
            (Sheet::GamePack, viewer) => {
                let is_in_it = |contact: &&Contact| {
                    viewer.as_ref().is_none_or(|viewer| {
                        state
                            .forces_in(contact)
                            .any(|force| state.is_under(force, viewer))
                    })
                };
                let contact = state
                    .contacts()
                    .find(is_in_it)
                    .ok_or("there is no contact to be fought")
                    .in_file(&self.campaign)?;
                match viewer {
                    Some(viewer) => game_pack(
                        &campaign.seen_by(viewer.clone()),
                        contact,
                        Some(viewer.side()),
                        self.paper,
                    ),
                    None => game_pack(&campaign, contact, None, self.paper),
                }
            }
            (Sheet::Chronicle, viewer) => self
                .chronicle(&campaign, viewer)?
                .write(format, &Progress::default()),
            (Sheet::Cards, _) => cards::pdf(&self.scenario_with_deck(state)?, self.paper),
        };
        files::replace(&self.output, &bytes.in_file(&self.output)?)?;
        Ok(format!("Wrote {}", self.output.display()))
    }

    /// The format that the output's name asks for. Only the chronicle can be a web page.
    fn format(&self) -> Result<ChronicleFormat, Error> {
        match (self.sheet, ChronicleFormat::of(&self.output, self.paper)) {
            (Sheet::Chronicle, format) => {
                format.map_err(|error| usage(format!("--output: {error}")))
            }
            (_, Ok(pdf @ ChronicleFormat::Pdf(_))) => Ok(pdf),
            _ => Err(usage("--output: the name must end in .pdf")),
        }
    }

    /// Refuses an option that does not apply to the chosen sheet.
    fn check_options(&self) -> Result<(), Error> {
        let is_cards = matches!(self.sheet, Sheet::Cards);
        if self.unit.is_some() && !matches!(self.sheet, Sheet::Chronicle) {
            return Err(usage("--unit goes with chronicle"));
        }
        if !self.without.is_empty() && !matches!(self.sheet, Sheet::Chronicle) {
            return Err(usage("--without goes with chronicle"));
        }
        if self.deck.is_some() && !is_cards {
            return Err(usage("--deck goes with cards"));
        }
        let is_for_someone = self.side.is_some() || self.player.is_some();
        if is_for_someone && is_cards {
            return Err(usage("--side and --player do not go with cards"));
        }
        if !is_for_someone && matches!(self.sheet, Sheet::Briefing) {
            return Err(usage("a briefing needs --side or --player"));
        }
        Ok(())
    }

    /// The chronicle, or with `--unit` a service record, as the umpire or one side or player knows
    /// it.
    fn chronicle(&self, campaign: &Campaign, viewer: Option<Viewer>) -> Result<Chronicle, Error> {
        let state = campaign.state();
        let knowledge = viewer.clone().map(|viewer| Knowledge::of(campaign, viewer));
        let view = knowledge
            .as_ref()
            .map_or(campaign, |knowledge| knowledge.view());

        if let Some(wanted) = &self.unit {
            let member =
                find::member_known_to(state, knowledge.as_ref(), wanted).in_file(&self.campaign)?;
            return Ok(Chronicle::service_record(view, member));
        }
        let name = viewer.map(|viewer| viewer.name(state));
        let contents = Contents {
            has_battle_details: !self.without.contains(&ChroniclePart::Details),
            has_unit_histories: !self.without.contains(&ChroniclePart::Histories),
        };
        Chronicle::of(view, name.as_deref(), contents, &Progress::default()).in_file(&self.campaign)
    }

    /// An empty scenario with the campaign's rules and the chosen deck, from which cards print.
    fn scenario_with_deck(&self, state: &State) -> Result<Scenario, Error> {
        let decks = &state.rules.decks;
        let chosen = match &self.deck {
            Some(name) => decks.iter().find(|deck| same_name(&deck.name, name)),
            None => decks.first(),
        };
        let Some(deck) = chosen else {
            let names = listed(decks.iter().map(|deck| &deck.name));
            return Err(format!("its decks are {names}")).in_file(&self.campaign);
        };
        Ok(Scenario {
            deck: deck.clone(),
            snapshot: roster_link::rules_snapshot(Some(state)),
            ..Scenario::default()
        })
    }
}
