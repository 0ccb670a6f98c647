//! The `adjutant` program, which runs a command or else opens the window.

fn main() -> std::process::ExitCode {
    adjutant::internals::run()
}
