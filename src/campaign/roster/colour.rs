//! The colour in which a side is shown. The user picks one by name, or types it as `#1f4e9c`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::same_name;

/// A colour that the user has picked, as its red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Colour(pub [u8; 3]);

/// How a side is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SideColour {
    /// The theme's own colour for the side at this position among all the sides.
    Usual(usize),
    Picked(Colour),
}

/// The error for text that is not a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("click a colour, or write one as # and six hexadecimal digits, such as #1f4e9c")]
pub struct ColourError;

impl Colour {
    /// The colours that are offered, which are mostly those of uniforms.
    pub const NAMED: [(&str, Self); 14] = [
        ("Red", Self([0xc0, 0x28, 0x24])),
        ("Crimson", Self([0x86, 0x1a, 0x3a])),
        ("Orange", Self([0xe0, 0x7b, 0x1a])),
        ("Yellow", Self([0xec, 0xc5, 0x31])),
        ("Khaki", Self([0xa8, 0x94, 0x5c])),
        ("Green", Self([0x2e, 0x7d, 0x3a])),
        ("Teal", Self([0x12, 0x7c, 0x80])),
        ("Sky blue", Self([0x74, 0xb0, 0xe0])),
        ("Blue", Self([0x1f, 0x4e, 0xac])),
        ("Purple", Self([0x70, 0x3c, 0x98])),
        ("Brown", Self([0x70, 0x48, 0x28])),
        ("Grey", Self([0x78, 0x80, 0x84])),
        ("Black", Self([0x22, 0x24, 0x2a])),
        ("White", Self([0xf8, 0xf8, 0xf4])),
    ];

    fn from_digits(text: &str) -> Result<Self, ColourError> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| {
                digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
            })
            .ok_or(ColourError)?;
        let number = u32::from_str_radix(digits, 16).map_err(|_| ColourError)?;
        let [_, red, green, blue] = number.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

/// A file always holds the digits, so that it does not depend on the list of names.
impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Colour {
    type Error = ColourError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::from_digits(&text)
    }
}

/// Writes the colour's name if it has one, and otherwise its digits.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, colour)| colour == self) {
            Some((name, _)) => f.pad(name),
            None => f.pad(&String::from(*self)),
        }
    }
}

impl FromStr for Colour {
    type Err = ColourError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::NAMED.iter().find(|(name, _)| same_name(name, text)) {
            Some(&(_, colour)) => Ok(colour),
            None => Self::from_digits(text.trim()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_read_by_name_or_by_its_digits() {
        assert_eq!("sky BLUE".parse(), Ok(Colour([0x74, 0xb0, 0xe0])));
        assert_eq!("#0A0b0c".parse(), Ok(Colour([10, 11, 12])));
        for text in ["", "puce", "#12345", "#+12345", "123456", "#ééé"] {
            assert_eq!(text.parse::<Colour>(), Err(ColourError), "{text}");
        }
    }

    #[test]
    fn a_colour_is_shown_by_name_and_stored_as_digits() {
        let (name, red) = Colour::NAMED[0];
        assert_eq!(red.to_string(), name);
        assert_eq!(serde_json::to_string(&red).unwrap(), "\"#c02824\"");
    }
}
