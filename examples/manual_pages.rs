//! Writes the manual pages of the program and of each of its commands, for the Debian package.
//!
//! Run it with `cargo run --example manual_pages FOLDER`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os()
        .nth(1)
        .ok_or("give the folder to write them in")?;
    std::fs::create_dir_all(&folder)?;
    clap_mangen::generate_to(adjutant::internals::command_line(), &folder)?;
    Ok(())
}
