//! Turns pages that have been laid out into the bytes of a PDF, with `krilla`. Each page gets the
//! title and its number at its foot.

use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use krilla::Document;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;

use super::fonts::{Fonts, Style};
use super::page::Mark;
use super::paper::{MARGIN, Paper};
use crate::report::ReportError;
use crate::text::shortened;

const MAX_FOOTER_TITLE: usize = 70;
/// The most pages that wait for the thread that prints them.
const MOST_PAGES_WAITING: usize = 32;

/// Prints pages. If their `count` is known, each says how many there are.
pub fn print(
    title: &str,
    paper: Paper,
    mut fonts: Fonts,
    pages: impl IntoIterator<Item = Vec<Mark>>,
    count: Option<usize>,
) -> Result<Vec<u8>, ReportError> {
    let (width, height) = paper.size();
    let settings =
        PageSettings::from_wh(width, height).ok_or(ReportError::new("the page has no size"))?;
    let mut document = Document::new();
    document.set_metadata(
        Metadata::new()
            .title(title.to_owned())
            .creator("Adjutant".to_owned()),
    );

    let title = shortened(title, MAX_FOOTER_TITLE);
    let out_of = count.map_or(String::new(), |count| format!(" of {count}"));
    for (marks, number) in pages.into_iter().zip(1_usize..) {
        let footer = Mark::Text {
            x: MARGIN + 6.0,
            baseline: height - MARGIN + 8.0,
            line: fonts.line(&format!("{title} · page {number}{out_of}"), Style::Small),
            style: Style::Small,
        };
        let mut page = document.start_page_with(settings.clone());
        let mut surface = page.surface();
        for mark in marks.iter().chain([&footer]) {
            mark.draw(&mut surface, &mut fonts);
        }
        surface.finish();
        page.finish();
    }
    document
        .finish()
        .map_err(|error| ReportError::new(format!("{error:?}")))
}

/// A thread that prints a long document while its later pages are still being laid out.
pub struct BackgroundPrinting {
    pages: SyncSender<Vec<Mark>>,
    thread: JoinHandle<Result<Vec<u8>, ReportError>>,
}

impl BackgroundPrinting {
    pub fn start(title: String, paper: Paper, fonts: Fonts) -> Self {
        let (pages, waiting) = mpsc::sync_channel(MOST_PAGES_WAITING);
        Self {
            pages,
            thread: thread::spawn(move || print(&title, paper, fonts, waiting, None)),
        }
    }

    pub fn send(&self, pages: Vec<Vec<Mark>>) {
        for page in pages {
            // If the thread has stopped, `finish` says why.
            self.pages.send(page).ok();
        }
    }

    pub fn finish(self) -> Result<Vec<u8>, ReportError> {
        drop(self.pages);
        self.thread
            .join()
            .map_err(|_| ReportError::new("the printing stopped"))?
    }
}
