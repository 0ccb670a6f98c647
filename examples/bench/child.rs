//! What needs a process of its own: opening, memory, a start from nothing, and whole commands.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, ExitCode};

use adjutant::internals::{Exhibit, Opened, parse_only};

use crate::table::{in_turn, once, report};
use crate::{Fallible, Files};

/// Set in the environment of a process that the benchmark starts.
pub const MARK: &str = "ADJUTANT_BENCH_CHILD";

/// Runs the benchmark again with these arguments, and gives what it prints.
pub fn spawn(arguments: &[&dyn AsRef<OsStr>]) -> Fallible<String> {
    let output = Command::new(std::env::current_exe()?).args(arguments).env(MARK, "1").output()?;
    if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err(String::from_utf8(output.stderr)?.into())
    }
}

fn resident() -> Fallible<usize> {
    Ok(memory_stats::memory_stats().ok_or("the system does not tell its memory")?.physical_mem)
}

/// With any other arguments it is the program itself.
pub fn run() -> Fallible<ExitCode> {
    match std::env::args().skip(1).collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["memory-of", campaign] => {
            let (before, _opened) = (resident()?, Opened::new(Path::new(campaign))?);
            print!("{}", resident()? - before);
        }
        ["time-to-parse", campaign] => print!("{}", once(|| parse_only(Path::new(campaign)))?.as_nanos()),
        ["time-to-open", campaign] => print!("{}", once(|| Opened::new(Path::new(campaign)))?.as_nanos()),
        ["empty-window"] => Exhibit::empty_frame()?,
        ["first-frame", campaign] => Exhibit::first_frame(Path::new(campaign))?,
        _ => return Ok(adjutant::internals::run()),
    }
    Ok(ExitCode::SUCCESS)
}

pub fn start(files: &Files) -> Fallible {
    if let Err(why) = spawn(&[&"empty-window"]) {
        println!("The start to a first frame needs a display, and was not measured: {why}");
        return Ok(());
    }
    let sample = files.folder().join("sudan.campaign");
    spawn(&[&"new", &sample, &"--sample", &"sudan"])?;
    let times = in_turn(21, |which| {
        once(|| if which == 0 { spawn(&[&"empty-window"]) } else { spawn(&[&"first-frame", &sample]) })
    })?;
    report("Start to first frame: an empty iced window, and a sample", times, 1.5);
    Ok(())
}
