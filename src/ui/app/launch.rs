//! The work of starting up: loading the fonts on a second thread, while the first opens a small
//! campaign so that it is in the very first frame.
//!
//! It must not begin until the display is connected. Once a process has a second thread, glibc
//! locks a file for each letter that is read, and Xlib reads its table of accents a letter at a
//! time. That cost 7 ms on an AMD EPYC, which was more than the earlier start saved.

use std::path::{Path, PathBuf};
use std::thread;

use iced::advanced::graphics::text::{Paragraph, font_system};
use iced::advanced::text::{self, Paragraph as _};
use iced::{Size, alignment};

use super::files::read_campaign;
use super::job::JobOutput;
use crate::progress::Progress;
use crate::store::{backup, files};
use crate::ui::theme;

/// A campaign of fewer bytes than this opens before a progress bar could be shown.
const QUICK_TO_OPEN_BYTES: u64 = 2_000_000;

/// The file that the program was started with, if any, and the campaign if it is already open.
#[derive(Default)]
pub struct Launch {
    pub(super) file: Option<PathBuf>,
    pub(super) opened: Option<JobOutput>,
}

impl Launch {
    pub fn begin(file: Option<PathBuf>) -> Self {
        // Without this thread, the first frame loads the fonts itself.
        thread::Builder::new().spawn(prepare_fonts).ok();

        let campaign = file.clone().filter(|path| is_quick_to_open(path));
        Self {
            file,
            opened: campaign.map(|path| read_campaign(path, &Progress::default())),
        }
    }
}

fn is_quick_to_open(path: &Path) -> bool {
    files::is_campaign(path) && backup::size(path) < QUICK_TO_OPEN_BYTES
}

/// Loads the fonts, and lays out a line in each. Both are slow the first time that they are done.
fn prepare_fonts() {
    if let Ok(mut system) = font_system().write() {
        for font in theme::settings().fonts {
            system.load_font(font);
        }
    }
    for font in [theme::REGULAR, theme::BOLD] {
        drop(Paragraph::with_text(text::Text {
            content: "Adjutant…",
            bounds: Size::INFINITE,
            size: theme::TEXT_SIZE.into(),
            line_height: text::LineHeight::default(),
            font,
            align_x: text::Alignment::Default,
            align_y: alignment::Vertical::Top,
            shaping: text::Shaping::Auto,
            wrapping: text::Wrapping::None,
        }));
    }
}
