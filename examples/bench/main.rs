//! The benchmark. It measures the program's speed, mostly as ratios between two things timed in the
//! same run, and prints each against its target.
//!
//! Run it with `cargo run --release --example bench [PART]`, where `PART` is one of the names in
//! `PARTS`.

mod child;
mod chronicle;
mod commander;
mod dbm;
mod earlier;
mod frames;
mod games;
mod map;
mod opening;
mod panning;
mod table;
mod turn;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use adjutant::internals::write_simulated;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;
type Part = fn(&Files) -> Fallible;

const PARTS: [(&str, Part); 12] = [
    ("opening", opening::run),
    ("earlier", earlier::run),
    ("chronicle", chronicle::run),
    ("start", child::start),
    ("frames", frames::run),
    ("panning", panning::run),
    ("games", |_| games::run()),
    ("map", |_| map::run()),
    ("turn", |_| turn::run()),
    ("commander", |_| commander::run()),
    ("dbm", |_| dbm::speed()),
    ("general", |_| dbm::strength()),
];

/// The size of a simulated campaign.
#[derive(Clone, Copy)]
struct Size {
    units: u32,
    days: u16,
}

const SMALL: Size = Size {
    units: 50,
    days: 100,
};
/// A tenth of the large campaign.
const TENTH: Size = Size {
    units: 500,
    days: 1_000,
};
const LARGE: Size = Size {
    units: 5_000,
    days: 1_000,
};

/// Simulated campaigns, each made when it is first wanted.
struct Files(tempfile::TempDir);

impl Files {
    fn folder(&self) -> &Path {
        self.0.path()
    }

    fn campaign(&self, size: Size) -> Fallible<PathBuf> {
        let Size { units, days } = size;
        let path = self.folder().join(format!("{units} by {days}.campaign"));
        if !path.exists() {
            write_simulated(&path, units, days)?;
        }
        Ok(path)
    }
}

fn main() -> Fallible<ExitCode> {
    let wanted = std::env::args().nth(1);
    let is_wanted = |name: &str| wanted.as_ref().is_none_or(|wanted| wanted == name);
    if std::env::var_os(child::CHILD_VARIABLE).is_some() {
        return child::run();
    }
    if !PARTS.iter().any(|(name, _)| is_wanted(name)) {
        return Err(format!("the parts are {}", PARTS.map(|(name, _)| name).join(", ")).into());
    }

    let files = Files(tempfile::tempdir()?);
    table::print_headings();
    for (name, run) in PARTS {
        if is_wanted(name) {
            run(&files)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
