//! Helpers for text, used throughout the program: they write numbers and lists in English, compare
//! names loosely, and read whole numbers as people type them.

use std::fmt::Display;

use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Writes a number with commas between its thousands: `134,822`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Writes a number that is not negative to one decimal place, or to none if it is whole or at least
/// 100: `7`, `7.4`, `1,250`.
pub fn decimal(number: f64) -> String {
    let tenths = (number * 10.0).round() as u64;
    if tenths.is_multiple_of(10) || tenths >= 1_000 {
        grouped(number.round() as u64)
    } else {
        format!("{number:.1}")
    }
}

/// Writes a count with its noun, adding an s for a plural: `1 unit`, `3 units`.
pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count as u64),
        if count == 1 { "" } else { "s" }
    )
}

/// Writes a number with its sign, using a true minus: `+1`, `0`, `−2`.
pub fn signed(number: impl Into<i32>) -> String {
    match number.into() {
        0 => "0".to_owned(),
        number if number > 0 => format!("+{number}"),
        number => format!("−{}", number.unsigned_abs()),
    }
}

/// Writes a chance between 0 and 1 as a whole percentage: `58%`.
pub fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

/// Writes a chance to a tenth of a percent: `58.3%`. A tiny chance is `<0.1%`, and never zero.
pub fn fine_percent(chance: f64) -> String {
    if chance > 0.0 && chance < 0.0005 {
        "<0.1%".to_owned()
    } else {
        format!("{:.1}%", chance * 100.0)
    }
}

/// Joins items as an English list: `A`, `A and B`, `A, B and C`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| {
        first.to_uppercase().chain(letters).collect()
    })
}

/// Puts text on one line, and cuts it to `limit` characters, ending with an ellipsis if it was cut.
pub fn shortened(text: &str, limit: usize) -> String {
    let is_too_long = text.chars().nth(limit).is_some();
    let kept = text.chars().take(if is_too_long {
        limit.saturating_sub(1)
    } else {
        limit
    });
    kept.map(|c| if c.is_control() { ' ' } else { c })
        .chain(is_too_long.then_some('…'))
        .collect()
}

/// Removes case and accents, to give the form in which text is compared: `Légère` becomes `legere`.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = text.nfkd().filter(|c| !is_combining_mark(*c));
    plain
        .map(|c| if c == '’' { '\'' } else { c })
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether two names are equal, ignoring case, accents and spaces at either end.
pub fn same_name(one: &str, other: &str) -> bool {
    folded(one.trim()) == folded(other.trim())
}

/// The variant of an enum that is displayed as this name.
pub fn variant_called<T: VariantArray + Copy + Display>(name: &str) -> Option<T> {
    let mut variants = T::VARIANTS.iter().copied();
    variants.find(|variant| same_name(&variant.to_string(), name))
}

/// The first of `stem 2`, `stem 3` and so on that is free.
pub fn numbered_name(stem: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut names = (2..u32::MAX).map(|number| format!("{stem} {number}"));
    names.find(|name| is_free(name)).unwrap_or_default()
}

/// Whether the text holds a phrase as whole words, ignoring case and accents. The phrase's last
/// word may also be a plural, or end in `man` or `men`: `horse` is in `light horsemen`, but not in
/// `horsewhip`.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    folded_text_has_phrase(&folded(text), phrase)
}

fn folded_text_has_phrase(text: &str, phrase: &str) -> bool {
    const ENDINGS: [&str; 7] = ["", "s", "es", "man", "men", "sman", "smen"];

    let phrase = folded(phrase.trim());
    let stands_alone = |(start, _): (usize, &str)| {
        let rest = &text[start + phrase.len()..];
        let ending = rest
            .split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default();
        !text[..start].ends_with(char::is_alphabetic) && ENDINGS.contains(&ending)
    };
    !phrase.is_empty() && text.match_indices(&phrase).any(stands_alone)
}

pub fn has_any_phrase(text: &str, phrases: &[impl AsRef<str>]) -> bool {
    let text = folded(text);
    phrases
        .iter()
        .any(|phrase| folded_text_has_phrase(&text, phrase.as_ref()))
}

/// Splits text at its semicolons into trimmed items, leaving out empty ones.
pub fn items(text: &str) -> Vec<String> {
    text.split(';')
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Why typed text is not an acceptable whole number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("a number is needed")]
    Missing,
    #[error("“{0}” is not a whole number")]
    NotWhole(String),
    #[error("{typed} is not between {least} and {most}")]
    OutOfRange {
        typed: String,
        least: String,
        most: String,
    },
}

/// Reads a whole number with any thousands marks (`1,250`, `1.250`, `1 250`), or as a
/// spreadsheet prints it (`12.0`, `1.25E+03`).
pub fn whole_number<T>(text: &str, range: std::ops::RangeInclusive<T>) -> Result<T, NumberError>
where
    T: TryFrom<i64> + Into<i64> + Copy + PartialOrd,
{
    let plain: String = text
        .trim()
        .nfkc()
        .map(|c| if c == '−' { '-' } else { c })
        .collect();
    if plain.is_empty() {
        return Err(NumberError::Missing);
    }

    let typed = shortened(text.trim(), 30);
    let value = match without_thousands_marks(&plain)
        .replace(',', ".")
        .parse::<f64>()
    {
        Ok(value) if value.is_finite() && value.fract() == 0.0 => value,
        _ => return Err(NumberError::NotWhole(typed)),
    };
    let show =
        |bound: T| u64::try_from(bound.into()).map_or_else(|_| bound.into().to_string(), grouped);

    T::try_from(value as i64)
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(|| NumberError::OutOfRange {
            typed,
            least: show(*range.start()),
            most: show(*range.end()),
        })
}

/// Removes the marks between groups of three digits, if the number is grouped in a regular way.
/// Grouping wins where either reading is possible, so `12.000` is twelve thousand.
fn without_thousands_marks(number: &str) -> String {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    for mark in [',', '.', ' ', '\'', '’'] {
        // Any comma or full stop that is not this mark starts the decimals.
        let decimals_start = number
            .find(|c| c != mark && matches!(c, ',' | '.'))
            .unwrap_or(number.len());
        let (whole, fraction) = number.split_at(decimals_start);
        let unsigned = whole.strip_prefix(['-', '+']).unwrap_or(whole);
        if let Some((lead, groups)) = unsigned.split_once(mark)
            && is_digits(lead)
            && lead.len() <= 3
            && !lead.starts_with('0')
            && groups
                .split(mark)
                .all(|group| group.len() == 3 && is_digits(group))
        {
            return whole.replace(mark, "") + fraction;
        }
    }
    number.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_however_they_are_grouped() {
        for text in [
            "1250",
            "1,250",
            "1.250",
            "1 250",
            "1\u{a0}250",
            "1’250",
            "1250.0",
            "1,250.00",
            "1.250,00",
            "1.25E+03",
            "１２５０",
        ] {
            assert_eq!(whole_number(text, 0..=9999_u32), Ok(1250), "{text}");
        }
        assert_eq!(whole_number("−2", -5..=5_i8), Ok(-2));
    }

    #[test]
    fn a_signed_number_may_have_thousands_marks() {
        assert_eq!(whole_number("-1,000", -9_999..=9_999), Ok(-1_000));
        assert_eq!(whole_number("+1.250", -9_999..=9_999), Ok(1_250));
    }

    #[test]
    fn what_is_not_a_whole_number_in_range_is_refused() {
        for text in [
            "", "12.5", "1,25", "0.250", "12 men", "NaN", "inf", "-1", "10000", "1e99", "12 34",
        ] {
            assert!(whole_number(text, 0..=9999_u32).is_err(), "{text}");
        }
    }

    #[test]
    fn phrases_read_as_english() {
        assert_eq!(grouped(134_822), "134,822");
        assert_eq!(listed(["A", "B", "C"]), "A, B and C");
        assert_eq!(shortened("Légère\ninfantry", 8), "Légère …");
        assert!(same_name("LÉGÈRE ", "legere"));
    }
}
