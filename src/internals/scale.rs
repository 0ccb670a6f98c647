//! Makes a large campaign's file, and offers the operations on it that the benchmark times:
//! parsing, opening, editing, undoing and forecasting.

use std::error::Error;
use std::path::Path;

use crate::campaign::fact::Fact;
use crate::campaign::review::{Forecast, ForecastSettings, Quantity};
use crate::campaign::sample::{self, Size, an_edit};
use crate::campaign::{Act, Campaign, Command, Node};
use crate::progress::Progress;
use crate::rules::rulebook::Rulebook;
use crate::store::{self, Document};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// Writes a simulated campaign, the same on every run.
pub fn write_simulated(path: &Path, units: u32, days: u16) -> Fallible {
    let campaign = sample::simulated(
        Size { units, days },
        1,
        "1 May 1940".parse()?,
        Rulebook::default(),
    )?;
    Ok(store::write_new(path, &campaign)?)
}

/// Parses each line of a campaign's file on one thread, and does nothing more. This is the baseline
/// against which opening is measured.
pub fn parse_only(path: &Path) -> Fallible<impl Sized + use<>> {
    #[derive(serde::Deserialize)]
    struct Line {
        act: Act,
    }
    let bytes = std::fs::read(path)?;
    let ends: Vec<usize> = memchr::memchr_iter(b'\n', &bytes).collect();
    let lines = ends.windows(2).map(|ends| &bytes[ends[0]..ends[1]]);
    Ok(lines
        .map(|line| serde_json::from_slice(line).map(|Line { act }| act))
        .collect::<Result<Vec<_>, _>>()?)
}

/// A campaign that has been opened, and is now only in memory.
pub struct OpenCampaign(Campaign);

impl OpenCampaign {
    /// Opens a campaign as the window does: its file is locked, read, replayed and backed up.
    pub fn new(path: &Path) -> Fallible<Self> {
        Ok(Self(Campaign::clone(
            Document::open(path, &Progress::default())?.campaign(),
        )))
    }

    /// How many times a unit has been in a battle.
    pub fn engagements(&self) -> usize {
        let facts = self
            .0
            .journal()
            .entries()
            .map(|(_, version)| &version.entry.fact);
        facts
            .filter(|fact| matches!(fact, Fact::Battle(_)))
            .map(|fact| fact.nodes().count())
            .sum()
    }

    /// Carries out a command, and encodes its lines without writing them to the disk.
    fn perform(&mut self, command: Command) -> Fallible {
        let written = self.0.journal().acts().len();
        self.0.perform_as_umpire(command)?;
        std::hint::black_box(store::encode_acts(&self.0, written, Vec::new())?);
        Ok(())
    }

    /// Changes one unit.
    pub fn edit(&mut self) -> Fallible {
        self.perform(an_edit())
    }

    /// Undoes the last act.
    pub fn undo(&mut self) -> Fallible {
        self.perform(Command::Undo)
    }

    /// Renames the first battle, so that everything after it must be replayed.
    pub fn correct_the_first_battle(&mut self) -> Fallible {
        let first =
            self.0
                .journal()
                .entries()
                .find_map(|(id, version)| match &version.entry.fact {
                    Fact::Battle(battle) => Some((id, battle.clone())),
                    _ => None,
                });
        let (id, mut battle) = first.ok_or("there is no battle")?;
        battle.name.push('!');
        self.perform(Command::RecordBattle(battle).in_place_of(id))
    }

    /// Forecasts one unit's morale under all three plans, and returns the number of trials of each.
    pub fn forecast(&self) -> Fallible<usize> {
        let state = self.0.state();
        let unit = state
            .current_units()
            .find(|unit| !unit.condition.is_broken())
            .ok_or("all are broken")?;
        Ok(Forecast::of(
            state,
            Node::Unit(unit.id).into(),
            Quantity::Edna,
            ForecastSettings::usual_for(state),
        )
        .ok_or("no forecast")?
        .trials)
    }
}
