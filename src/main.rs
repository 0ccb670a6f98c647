//! The `adjutant` program.

fn main() -> std::process::ExitCode {
    adjutant::internals::run()
}
