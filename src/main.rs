//! The `adjutant` program.

#![cfg_attr(windows, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    // It opens no console of its own, so a command must print to the one that it was typed in.
    #[cfg(windows)]
    winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
    adjutant::internals::run()
}
