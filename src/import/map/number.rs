//! Reads the decimal numbers in a column, which may have a decimal point or a decimal comma, and
//! the degrees of longitude and latitude.

use unicode_normalization::UnicodeNormalization;

use crate::text::shortened;

/// The most characters of a cell that a message quotes.
pub const MAX_QUOTED: usize = 30;

/// The mark between a number's whole part and its decimals. The other of the two marks thousands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DecimalMark {
    #[default]
    Point,
    Comma,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("“{0}” is not a number")]
    NotANumber(String),
    #[error("“{0}” is not from −{1} to {1}")]
    OutOfRange(String, u32),
}

/// Puts a cell's digits and minus signs in their plain forms.
fn plain(cell: &str) -> String {
    cell.nfkc()
        .map(|c| if "−–".contains(c) { '-' } else { c })
        .collect()
}

/// Splits a cell such as `14 km` into its number and whatever follows.
pub fn number_and_unit(cell: &str) -> (&str, &str) {
    let is_a_unit = |&(at, c): &(usize, char)| {
        let is_an_exponent = "eE".contains(c)
            && cell[at + 1..]
                .starts_with(|next: char| next.is_ascii_digit() || "+-".contains(next));
        c.is_alphabetic() && !is_an_exponent
    };
    let end = cell
        .char_indices()
        .find(is_a_unit)
        .map_or(cell.len(), |(at, _)| at);
    (cell[..end].trim(), &cell[end..])
}

/// Whether a mark in a number could be parting thousands, as in `1,250` but not `0,250` or `1,25`.
fn could_mark_thousands(number: &str, mark: char) -> bool {
    let whole = number
        .split(|c| c != mark && ".,".contains(c))
        .next()
        .unwrap_or_default();
    let mut groups = whole.trim_start_matches(['-', '+']).split(mark);
    let lead = groups.next().unwrap_or_default();
    let is_grouped = whole.contains(mark) && groups.all(|group| group.len() == 3);
    is_grouped && (1..=3).contains(&lead.len()) && !lead.starts_with('0')
}

impl DecimalMark {
    /// The mark that a column uses. `None` if its commas could be read either way.
    pub fn of(cells: &[&str]) -> Option<Self> {
        let numbers: Vec<String> = cells
            .iter()
            .map(|cell| plain(number_and_unit(cell).0))
            .collect();
        let with = |mark: char| numbers.iter().filter(move |number| number.contains(mark));

        if with(',').any(|number| !could_mark_thousands(number, ',')) {
            Some(Self::Comma)
        } else if with(',').next().is_none() || with('.').next().is_some() {
            Some(Self::Point)
        } else {
            None
        }
    }

    pub fn read(self, cell: &str) -> Result<f64, NumberError> {
        let (decimals, thousands) = match self {
            Self::Point => ('.', ','),
            Self::Comma => (',', '.'),
        };

        let mut number = plain(cell);
        for mark in [thousands, ' ', '\'', '’'] {
            if could_mark_thousands(&number, mark) {
                number = number.replace(mark, "");
            }
        }
        let number = number.replace(decimals, ".").parse().ok();
        number
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| NumberError::NotANumber(shortened(cell, MAX_QUOTED)))
    }
}

/// Refuses a number that is farther from zero than a limit.
pub fn within(number: f64, limit: u32, cell: &str) -> Result<f64, NumberError> {
    if number.abs() <= f64::from(limit) {
        Ok(number)
    } else {
        Err(NumberError::OutOfRange(shortened(cell, MAX_QUOTED), limit))
    }
}

/// Reads `4.45`, `-4,45`, `4.45° W` or `4°27′ W`. `letters` are the compass points that the cell
/// may name: the positive one, and then the negative.
pub fn degrees(cell: &str, letters: [char; 2], limit: u32) -> Result<f64, NumberError> {
    let not_a_number = || NumberError::NotANumber(shortened(cell, MAX_QUOTED));
    let text = plain(&cell.replace('º', "°"))
        .replace(',', ".")
        .to_uppercase();
    let unlettered = text.trim_matches(letters).trim();
    let is_negative = unlettered.starts_with('-') || text.trim_matches(letters[1]) != text;

    let parts = unlettered
        .trim_start_matches('-')
        .split(|c| "°′'’\"” ".contains(c));
    let parts: Vec<f64> = parts
        .filter(|part| !part.is_empty())
        .map(|part| part.parse().map_err(|_| not_a_number()))
        .collect::<Result<_, _>>()?;
    let size = match parts[..] {
        [degrees] => degrees,
        [degrees, ref rest @ ..]
            if rest.len() <= 2
                && degrees.fract() == 0.0
                && rest.iter().all(|part| (0.0..60.0).contains(part)) =>
        {
            degrees + rest[0] / 60.0 + rest.get(1).unwrap_or(&0.0) / 3_600.0
        }
        _ => return Err(not_a_number()),
    };
    within(if is_negative { -size } else { size }, limit, cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_column(cells: &[&str]) -> Option<Vec<f64>> {
        let mark = DecimalMark::of(cells)?;
        cells.iter().map(|cell| mark.read(cell).ok()).collect()
    }

    #[test]
    fn a_column_shows_what_its_commas_mean() {
        assert_eq!(read_column(&["1,818", "0,5"]), Some(vec![1.818, 0.5]));
        assert_eq!(read_column(&["1,250", "12.5"]), Some(vec![1250.0, 12.5]));
        assert_eq!(
            read_column(&["1.250,5", "1 250"]),
            Some(vec![1250.5, 1250.0])
        );
        assert_eq!(read_column(&["1.250", "1.5E+01"]), Some(vec![1.25, 15.0]));
        assert_eq!(read_column(&["1,250", "900"]), None);
        assert_eq!(read_column(&["NaN"]), None);
    }

    #[test]
    fn degrees_are_read_as_atlases_write_them() {
        let longitude = |cell| degrees(cell, ['E', 'W'], 180).ok();
        for cell in ["-4.5", "−4,5", "4.5° W", "W 4.5", "4°30′W", "4° 30' 0\" w"] {
            assert_eq!(longitude(cell), Some(-4.5), "{cell}");
        }
        for cell in ["", "4.5 N", "181", "4.5 50.2", "4°75′", "NaN", "inf"] {
            assert_eq!(longitude(cell), None, "{cell}");
        }
    }
}
