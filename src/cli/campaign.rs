//! The commands `new`, `advance` and `check`, which make a campaign, move its calendar on, and
//! check its file.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use super::error::{Error, InFile, usage};
use super::open;
use super::output::warn;
use crate::campaign::command::{self, Command, RosterCommand};
use crate::campaign::operations::{OnContact, Span};
use crate::campaign::sample::{self, MAX_SIMULATED_UNIT_DAYS, MAX_SIMULATED_UNITS, Size};
use crate::campaign::{Campaign, Date, Header, MAX_ADVANCE, MAX_DAYS, Tree};
use crate::progress::Progress;
use crate::rules::edna::BoardChoice;
use crate::rules::experience::{Duty, PaceChoice};
use crate::rules::rulebook::Rulebook;
use crate::samples::Sample;
use crate::store::{self, AtPath, FileFault, Notice, backup, files};
use crate::text::counted;

/// A campaign in a line: its name, its date and its number of units.
fn outline(campaign: &Campaign) -> String {
    let state = campaign.state();
    format!(
        "{}, {}, {}",
        state.name,
        state.date,
        counted(state.current_units().count(), "unit")
    )
}

#[derive(Clone, Copy, ValueEnum)]
enum PaceName {
    /// Every day in the line ages a unit
    Daily,
    /// Only battles age a unit
    Battles,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SampleName {
    /// Fifty days in the bocage, 1944
    Normandy,
    /// A colonial war on a map, with a contact due
    Sudan,
    /// Rome against Hannibal under DBM, on the morning of Cannae
    Punic,
    /// Belgium in 1815, for six players with couriers
    Waterloo,
    /// Any size, given by --units and --days
    Simulated,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OptionalRule {
    /// Forces lose men to sickness and straggling, and carry stores
    Wear,
    /// Each player knows only what he has seen, and what riders have brought him
    Couriers,
}

#[derive(Args)]
pub struct New {
    /// The file to make, with or without .campaign; it must not exist
    campaign: PathBuf,
    /// The first day, such as 1944-07-21 or "2 August 216 BC" [default: today]
    #[arg(long, value_name = "DATE", allow_hyphen_values = true)]
    start: Option<Date>,
    /// How units age [default: daily]
    #[arg(long)]
    pace: Option<PaceName>,
    /// Optional rules to turn on
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    with: Vec<OptionalRule>,
    /// Start from a campaign already under way
    #[arg(long)]
    sample: Option<SampleName>,
    /// Units in the simulated sample
    #[arg(
        long,
        value_name = "N",
        required_if_eq("sample", "simulated"),
        value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIMULATED_UNITS))
    )]
    units: Option<u32>,
    /// Days in the simulated sample
    #[arg(
        long,
        value_name = "N",
        required_if_eq("sample", "simulated"),
        value_parser = value_parser!(u16).range(0..=i64::from(MAX_DAYS))
    )]
    days: Option<u16>,
    /// Decides the dice of the simulated sample [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl New {
    pub fn run(mut self) -> Result<String, Error> {
        // If the name as typed is already a campaign, it is left alone so as to be refused below.
        if !files::is_campaign(&self.campaign) {
            self.campaign = open::with_extension(&self.campaign);
        }
        if self.campaign.exists() {
            Err(FileFault::Exists).at(&self.campaign)?;
        }
        let campaign = self.build()?;
        store::write_new(&self.campaign, &campaign)?;
        Ok(format!(
            "Created {}: {}",
            self.campaign.display(),
            outline(&campaign)
        ))
    }

    fn build(&self) -> Result<Campaign, Error> {
        let has_simulation_options =
            self.units.is_some() || self.days.is_some() || self.seed.is_some();
        let sample = match self.sample {
            Some(SampleName::Simulated) => return self.build_simulated(),
            _ if has_simulation_options => {
                return Err(usage(
                    "--units, --days and --seed go with --sample simulated",
                ));
            }
            None => return Ok(self.build_empty()),
            Some(SampleName::Normandy) => Sample::Normandy,
            Some(SampleName::Sudan) => Sample::Sudan,
            Some(SampleName::Punic) => Sample::Punic,
            Some(SampleName::Waterloo) => Sample::Waterloo,
        };

        if self.start.is_some() || self.pace.is_some() {
            return Err(usage("this sample has its own start and pace"));
        }
        sample.build(Date::real_today()).in_file(&self.campaign)
    }

    fn build_empty(&self) -> Campaign {
        let name = self.campaign.file_stem().unwrap_or_default();
        let name = name.to_string_lossy().into_owned();
        Campaign::new(Header::new(name, self.first_day(), self.rules()))
    }

    fn build_simulated(&self) -> Result<Campaign, Error> {
        let (Some(units), Some(days)) = (self.units, self.days) else {
            return Err(usage("--sample simulated needs --units and --days"));
        };
        if u64::from(units) * u64::from(days) > MAX_SIMULATED_UNIT_DAYS {
            return Err(usage(format!(
                "--units times --days is past the limit of {MAX_SIMULATED_UNIT_DAYS}"
            )));
        }
        let seed = self.seed.unwrap_or(1);
        sample::simulated(Size { units, days }, seed, self.first_day(), self.rules())
            .in_file(&self.campaign)
    }

    fn first_day(&self) -> Date {
        self.start.unwrap_or_else(Date::real_today)
    }

    fn rules(&self) -> Rulebook {
        let pace = match self.pace {
            Some(PaceName::Battles) => PaceChoice::Battles,
            Some(PaceName::Daily) | None => PaceChoice::Daily,
        };
        let mut rules = Rulebook::new(pace, BoardChoice::Standard);
        rules
            .operations
            .set_wear(self.with.contains(&OptionalRule::Wear));
        rules.operations.couriers.is_on = self.with.contains(&OptionalRule::Couriers);
        rules
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum DutyName {
    Line,
    Reserve,
    Rest,
}

#[derive(Args)]
pub struct Advance {
    campaign: PathBuf,
    /// How many days pass
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_ADVANCE)))]
    days: u16,
    /// First put every unit on this duty
    #[arg(long)]
    duty: Option<DutyName>,
    /// Resolve contacts automatically, and do not stop at them
    #[arg(long)]
    resolve: bool,
    /// Decides the dice [default: fresh dice]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Advance {
    pub fn run(self) -> Result<String, Error> {
        let mut document = open::to_write(&self.campaign)?;
        let state = document.campaign().state();
        let duty = self.duty.map(|duty| match duty {
            DutyName::Line => Duty::Line,
            DutyName::Reserve => Duty::Reserve,
            DutyName::Rest => Duty::Rest,
        });
        let mut commands = Vec::new();
        if let Some(duty) = duty {
            let who = Tree::of(state).sides().to_vec();
            commands.push(RosterCommand::Assign { who, duty }.into());
        }
        commands.push(Command::Advance(command::Advance {
            span: Span::Days(self.days),
            on_contact: if self.resolve {
                OnContact::Resolve
            } else {
                OnContact::Stop
            },
            seed: self.seed.unwrap_or_else(rand::random),
        }));

        let mut report = open::perform(&mut document, Command::Several(commands))?;
        let state = document.campaign().state();
        for contact in state.contacts().filter(|contact| !contact.is_put_off) {
            let parties = state.contact_parties(contact);
            report += &format!(
                "\nStopped at a contact: {parties}. Settle it in the window, or advance with \
                 --resolve."
            );
        }
        Ok(report)
    }
}

#[derive(Args)]
pub struct Check {
    campaign: PathBuf,
    /// Take a file that you edited on purpose as it reads, and save it as this new file
    #[arg(long, value_name = "COPY")]
    accept: Option<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<String, Error> {
        let path = open::resolve_path(&self.campaign);
        if let Some(copy) = self.accept.as_deref().map(open::with_extension) {
            let campaign = store::read_with_edits(&path, &Progress::default())?;
            store::write_new(&copy, &campaign)?;
            return Ok(format!(
                "Created {}: {}",
                copy.display(),
                outline(&campaign)
            ));
        }

        let campaign = open::to_read(&path)?;
        let longer_backup =
            backup::fullest(&path).filter(|fullest| backup::size(fullest) > backup::size(&path));
        if let Some(backup) = longer_backup {
            warn(&path, Notice::BackupIsAhead(backup));
        }

        let lines = counted(campaign.journal().acts().len() + 1, "sound line");
        Ok(format!(
            "{}: {lines}. {}",
            path.display(),
            outline(&campaign)
        ))
    }
}
