//! Measures how long a large campaign's chronicle takes to print, as the whole command.

use crate::child::spawn;
use crate::table::{median_time, report_figure};
use crate::{Fallible, Files, TENTH};

pub fn run(files: &Files) -> Fallible {
    let campaign = files.campaign(TENTH)?;
    let output = files.folder().join("chronicle.pdf");
    let time = median_time(3, || {
        spawn(&[&"print", &campaign, &"chronicle", &"--output", &output])
    })?;

    // Each page of a PDF is an object of this type.
    let pdf = std::fs::read(&output)?;
    let pages = memchr::memmem::find_iter(&pdf, "/Type/Page/").count() as f64;
    report_figure(
        "The chronicle of 500 units over 1,000 days, in pages",
        pages,
        None,
    );
    report_figure("That, in seconds", time.as_secs_f64(), None);
    report_figure(
        "That, in microseconds for a page",
        time.as_secs_f64() * 1e6 / pages,
        None,
    );
    Ok(())
}
