//! The `adjutant-window` program, which only opens the window. It is the one to double-click on
//! Windows, where `adjutant` has to bring a console with it so that shells wait for its commands.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    adjutant::internals::run_without_console()
}
