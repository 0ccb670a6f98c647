//! A DBM general's personality, which is the tenth of John Murphy's changes to the rules. It has a
//! name, and a modifier to the die that he throws each turn for PIPs, the points that he spends on
//! orders. Two house rules go beyond Murphy's: the modifier may be a bonus, and the general may be
//! rash or cautious.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Distribution, Total};
use crate::text::{capitalised, signed, whole_number};

const MODIFIERS: std::ops::RangeInclusive<i8> = -5..=2;

/// How readily a general attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Temper {
    #[default]
    Steady,
    Rash,
    Cautious,
}

impl Temper {
    /// The temper that this word is the keyword for.
    fn of_keyword(word: &str) -> Option<Self> {
        let is_keyword = |temper: &Self| word.trim().eq_ignore_ascii_case(&temper.to_string());
        [Self::Rash, Self::Cautious].into_iter().find(is_keyword)
    }
}

/// A general's personality. As text it is a name, a temper and a modifier with commas between,
/// as in `Headlong, rash, PIP −2`. Any of them may be left out, and a temper can serve as the name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Personality {
    pub name: String,
    pub temper: Temper,
    modifier: i8,
}

/// The error for a personality whose modifier is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a PIP modifier is from −5 to +2, as in “Rash, PIP -1”")]
pub struct PersonalityError;

impl Personality {
    /// Whether it has neither a name nor a modifier.
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    pub fn modifier(&self) -> i8 {
        self.modifier
    }

    /// Changes the modifier by so much, as far as its limits allow.
    pub fn change_modifier(&mut self, by: i8) {
        self.modifier = self
            .modifier
            .saturating_add(by)
            .clamp(*MODIFIERS.start(), *MODIFIERS.end());
    }

    /// Gives him another temper. The name of his personality no longer fits, and becomes the
    /// temper's.
    pub fn change_temper(&mut self, temper: Temper) {
        if temper != self.temper {
            self.name = capitalised(&temper.to_string());
            self.temper = temper;
        }
    }

    /// The name and the temper, as they are written before the modifier.
    pub fn description(&self) -> String {
        let is_temper_understood =
            Temper::of_keyword(&self.name).unwrap_or_default() == self.temper;
        if is_temper_understood {
            self.name.clone()
        } else {
            format!("{}, {}", self.name, self.temper)
        }
    }

    /// The personality that is written as this description, with a modifier.
    fn described(description: &str, modifier: i8) -> Self {
        let (name, last_part) = description
            .rsplit_once(',')
            .unwrap_or((description, description));
        match Temper::of_keyword(last_part) {
            Some(temper) => Self {
                name: name.trim().to_owned(),
                temper,
                modifier,
            },
            None => Self {
                name: description.to_owned(),
                temper: Temper::Steady,
                modifier,
            },
        }
    }

    /// The PIPs that the general gets for a throw. He always gets at least 1.
    pub fn pips_for(&self, threw: Total) -> u16 {
        threw.0.saturating_add_signed(self.modifier.into()).max(1)
    }

    /// The chance of each number of PIPs.
    pub fn pips(&self) -> Distribution<u16> {
        Dice::D6.distribution().map(|&threw| self.pips_for(threw))
    }
}

impl fmt::Display for Personality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.description().as_str(), self.modifier) {
            (name, 0) => f.write_str(name),
            ("", modifier) => write!(f, "PIP {}", signed(modifier)),
            (name, modifier) => write!(f, "{name}, PIP {}", signed(modifier)),
        }
    }
}

impl FromStr for Personality {
    type Err = PersonalityError;

    fn from_str(text: &str) -> Result<Self, PersonalityError> {
        let text = text.trim();
        let (other_words, last_word) = text.rsplit_once(' ').unwrap_or(("", text));
        let before_pip = ["PIP", "pip", "PIPs", "pips"]
            .iter()
            .find_map(|word| other_words.strip_suffix(word));
        let ends_with_modifier = last_word
            .strip_prefix(['-', '−', '+'])
            .is_some_and(|digits| digits.parse::<u8>().is_ok());

        if before_pip.is_none() && !ends_with_modifier {
            return Ok(Self::described(text, 0));
        }

        let description = before_pip
            .unwrap_or(other_words)
            .trim_end_matches([' ', ',']);
        let modifier = whole_number(last_word, MODIFIERS).map_err(|_| PersonalityError)?;
        Ok(Self::described(description, modifier))
    }
}

impl TryFrom<String> for Personality {
    type Error = PersonalityError;

    fn try_from(text: String) -> Result<Self, PersonalityError> {
        text.parse()
    }
}

impl From<Personality> for String {
    fn from(personality: Personality) -> Self {
        personality.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_modifier_piles_the_low_throws_on_one_pip() {
        let pips = "Hesitant -2".parse::<Personality>().unwrap().pips();
        assert!(
            (pips.chance(&1) - 0.5).abs() < 1e-12 && (pips.chance(&4) - 1.0 / 6.0).abs() < 1e-12
        );
        assert_eq!(pips.chance(&5), 0.0);
    }

    #[test]
    fn a_personality_reads_back_and_its_modifier_has_limits() {
        for text in [
            "Rash, PIP −1",
            "Steady",
            "PIP −3",
            "",
            "Headlong, rash",
            "Masterly, PIP +1",
        ] {
            assert_eq!(text.parse::<Personality>().unwrap().to_string(), text);
        }
        assert_eq!(
            "Brilliant, PIP +3".parse::<Personality>(),
            Err(PersonalityError)
        );
    }

    #[test]
    fn a_temper_is_a_whole_part_of_the_text_and_never_a_word_in_the_name() {
        let temper = |text: &str| text.parse::<Personality>().unwrap().temper;
        assert_eq!(temper("Rash, PIP -1"), Temper::Rash);
        assert_eq!(temper("Canny, Cautious"), Temper::Cautious);
        assert_eq!(temper("Never rash"), Temper::Steady);
    }
}
