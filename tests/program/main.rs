//! Tests of the command line, which run the built program in a temporary folder as a script would.

#![cfg(test)]

mod campaigns;
#[cfg(unix)]
mod disks;
mod journal;
mod limits;
mod lists;
mod maps;
mod odds;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_adjutant");

/// A temporary folder in which to run the program, with no display.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the program, checks its exit code, and returns its output and its errors. Arguments are
    /// separated by spaces, and `_` stands for a space inside one.
    #[track_caller]
    fn exits(&self, code: i32, arguments: &str) -> (String, String) {
        let mut command = Command::new(PROGRAM);
        command.args(
            arguments
                .split_whitespace()
                .map(|argument| argument.replace('_', " ")),
        );
        let output = command
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();

        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{arguments}: {errors}");
        (out, errors)
    }

    /// Runs a command that must succeed, and returns its output.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        self.exits(0, arguments).0
    }

    /// Runs a command that must fail with an error that contains `expected`.
    #[track_caller]
    fn refuses(&self, arguments: &str, expected: &str) {
        let (_, errors) = self.exits(1, arguments);
        assert!(errors.contains(expected), "{errors}");
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    for arguments in [
        "odds test --edna 12",
        "odds bridge --distance 0",
        "odds melee --attackers 12 --defenders 6:british",
        "odds fire --weapon bow --range 3",
        "new a --start 01/02/1944",
        "new a --units 5",
        "advance a --days 0",
        "chart a --unit 1 --output a.gif",
        "print a roster --deck Sudan --output a.pdf",
        "print a cards --side Red --output a.pdf",
        "import a b --column might=men",
    ] {
        sandbox.exits(2, arguments);
    }
}

#[test]
fn a_campaign_cannot_have_a_name_that_windows_keeps_for_a_device() {
    let sandbox = Sandbox::new();
    for name in ["Con", "nul.campaign", "COM1.old"] {
        sandbox.refuses(
            &format!("new {name}"),
            "Windows does not allow a file of that name",
        );
    }
    sandbox.run("new Conquest");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_says_so() {
    Sandbox::new().refuses("", "there is no display");
}
