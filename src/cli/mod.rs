//! The command line. With no command, the program opens its window.
//!
//! Each command is a struct of arguments, whose doc comments `clap` shows as its help. Its `run`
//! method returns the text to print. To add a command, write such a struct and give it a variant of
//! `Command`.

mod autoplay;
mod campaign;
mod chart;
mod error;
mod find;
mod import;
mod journal;
mod list;
mod map;
mod map_listing;
mod odds;
mod open;
mod orders;
mod output;
mod playtest;
mod print;
mod show;
mod turn;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::text::capitalised;
use error::Error;

/// A campaign and army manager for tabletop wargamers. With no command, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The campaign to open in the window
    campaign: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a campaign, empty or from a sample
    New(campaign::New),
    /// Add an order of battle, or muster an army list
    Import(import::Import),
    /// Add places, routes and landscape to the map, from tables or GeoJSON
    Map(map::Map),
    /// Write each player’s briefing for the turn, as a web page and as text
    Turn(turn::Turn),
    /// Give the forces a text of orders
    Orders(orders::Orders),
    /// Let days pass and orders run, stopping at a contact
    Advance(campaign::Advance),
    /// Have the computer play the campaign to its end many times
    Autoplay(autoplay::Autoplay),
    /// List the units, forces and places, today or on an earlier date
    Show(show::Show),
    /// List the journal, with each entry's consequences beneath it
    Journal(journal::Journal),
    /// Strike out an entry, with all that came of it
    Strike(journal::Strike),
    /// Check that a campaign file is sound
    Check(campaign::Check),
    /// Draw a unit's morale over time
    Chart(chart::Chart),
    /// Print the roster, a briefing, a game pack, the chronicle or a deck of cards
    Print(print::Print),
    /// Price and check an army list, or print it
    List(list::List),
    /// Have the computer fight many DBM battles between two lists
    Playtest(playtest::Playtest),
    /// Work out the odds of a game
    Odds(odds::Odds),
}

/// Runs the program with the arguments that it was started with.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.command {
        None => open_window(arguments.campaign).map(|()| String::new()),
        Some(Command::New(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Map(command)) => command.run(),
        Some(Command::Turn(command)) => command.run(),
        Some(Command::Orders(command)) => command.run(),
        Some(Command::Advance(command)) => command.run(),
        Some(Command::Autoplay(command)) => command.run(),
        Some(Command::Show(command)) => command.run(),
        Some(Command::Journal(command)) => command.run(),
        Some(Command::Strike(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Chart(command)) => command.run(),
        Some(Command::Print(command)) => command.run(),
        Some(Command::List(command)) => command.run(),
        Some(Command::Playtest(command)) => command.run(),
        Some(Command::Odds(command)) => command.run(),
    };

    match result.and_then(|text| output::print_result(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::print_error(&error);
            error.exit_code()
        }
    }
}

/// Opens the window on the file that the program was started with, if any. With no console to print
/// to, it shows a failure in one of the system's message boxes.
pub fn run_without_console() -> ExitCode {
    let Err(error) = open_window(std::env::args_os().nth(1).map(PathBuf::from)) else {
        return ExitCode::SUCCESS;
    };
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Adjutant")
        .set_description(capitalised(&error.to_string()))
        .show();
    error.exit_code()
}

fn open_window(file: Option<PathBuf>) -> Result<(), Error> {
    Ok(crate::ui::run(file.map(|path| open::resolve_path(&path)))?)
}

/// The commands and their options, from which the manual pages are written.
pub fn command_line() -> clap::Command {
    Arguments::command()
}

/// All that `show` and `journal` print of a side's view, for the tests that look for leaked
/// secrets.
#[cfg(test)]
pub fn all_that_is_shown(
    view: &crate::campaign::Campaign,
    side: crate::campaign::SideId,
) -> String {
    let state = view.state();
    [
        show::as_json(state, Some(side)).unwrap(),
        show::as_text(state, Some(side)),
        journal::as_json(view).unwrap(),
    ]
    .concat()
}
