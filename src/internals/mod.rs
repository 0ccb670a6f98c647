//! The entry points that this package's own program, benchmark and fuzzers need. They are public
//! only because those are separate crates. They are not part of the library's interface, and may
//! change at any time.

mod club;
pub mod commanders;
mod generals;
mod maps;
mod readers;
mod scale;
mod side_view;
mod skirmish;

pub use crate::campaign::sample::Manoeuvres;
pub use crate::cli::{command_line, run, run_without_console};
pub use crate::ui::{BenchmarkWindow, WINDOW_SIZE, settings};
pub use club::Club;
pub use generals::{Rival, armies, army_match, mirror_match, seasoned_against_green};
pub use maps::BenchmarkMap;
pub use readers::Reader;

pub use scale::{OpenCampaign, parse_only, write_simulated};
pub use side_view::SideView;
pub use skirmish::EightASide;
