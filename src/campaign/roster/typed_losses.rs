//! Reads a loss as people type it: as a number, or as a percentage of those who could be lost.

use crate::rules::experience::Strength;

/// Percentages are read to a tenth.
const TENTHS_IN_THE_WHOLE: u32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a percentage is from 0% to 100%")]
pub struct BadPercentage;

/// The number that a text such as `10%` or `12.5 %` comes to, out of `whole`, to the nearest man.
/// `None` if the text is not a percentage.
pub fn percentage_of(text: &str, whole: Strength) -> Option<Result<Strength, BadPercentage>> {
    let number = text.trim().strip_suffix('%')?.trim().replace(',', ".");
    let percent = number
        .parse::<f64>()
        .ok()
        .filter(|percent| (0.0..=100.0).contains(percent));
    let tenths = percent.map(|percent| (percent * 10.0).round() as u32);
    Some(
        tenths
            .map(|tenths| whole.share(tenths, TENTHS_IN_THE_WHOLE))
            .ok_or(BadPercentage),
    )
}
