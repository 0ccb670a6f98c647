//! What a result on a career table does, and how that is written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Thrower;
use crate::rules::dbm::Temper;
use crate::text::{NumberError, counted, signed, whole_number};

const MOST_DAYS_OUT: u16 = 999;

/// One effect of a result. It is stored as it is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum CareerEffect {
    /// Changes a characteristic of the user's own rules, such as Move.
    Characteristic {
        name: String,
        by: i8,
    },
    /// Changes the base morale number.
    Edna(i8),
    Trait(String),
    /// Gives a character a trait that helps him in a personal combat.
    Advantage(String),
    /// Gives a character a lasting injury.
    Injury(String),
    /// Changes what a general adds to his throw for orders in DBM.
    Pips(i8),
    Becomes(Temper),
    Reputation(i8),
    /// Keeps a character out of action for so many days.
    Out(u16),
    Captured,
    Dies,
    /// Puts so many points into the side's purse, or takes them out.
    Purse(i16),
}

/// Why some text is not an effect.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EffectError {
    #[error(
        "“{0}” is not an effect; use change, EDNA, trait, advantage, injury, PIP, becomes, \
         reputation, out, captured, dies or purse"
    )]
    Unknown(String),
    #[error("write a change as “change Move -1”")]
    Change,
    #[error("a general becomes rash, cautious or steady")]
    Temper,
    #[error(transparent)]
    Number(#[from] NumberError),
}

impl CareerEffect {
    pub fn ends_a_career(&self) -> bool {
        matches!(self, Self::Captured | Self::Dies)
    }

    pub(super) fn can_befall(&self, thrower: Thrower) -> bool {
        match self {
            Self::Purse(_) => true,
            Self::Characteristic { .. } | Self::Edna(_) | Self::Trait(_) | Self::Reputation(_) => {
                thrower != Thrower::Side
            }
            Self::Advantage(_)
            | Self::Injury(_)
            | Self::Pips(_)
            | Self::Becomes(_)
            | Self::Out(_)
            | Self::Captured
            | Self::Dies => thrower == Thrower::Character,
        }
    }
}

impl FromStr for CareerEffect {
    type Err = EffectError;

    fn from_str(text: &str) -> Result<Self, EffectError> {
        let text = text.trim();
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = rest.trim();
        let step = |number| whole_number(number, -9..=9_i8);

        Ok(match (keyword.to_lowercase().as_str(), rest) {
            ("captured", "") => Self::Captured,
            ("dies", "") => Self::Dies,
            (_, "") => return Err(EffectError::Unknown(text.to_owned())),
            ("change", _) => {
                let (name, by) = rest.rsplit_once(' ').ok_or(EffectError::Change)?;
                let by = step(by).map_err(|_| EffectError::Change)?;
                Self::Characteristic {
                    name: name.trim().to_owned(),
                    by,
                }
            }
            ("edna", _) => Self::Edna(step(rest)?),
            ("trait", _) => Self::Trait(rest.to_owned()),
            ("advantage", _) => Self::Advantage(rest.to_owned()),
            ("injury", _) => Self::Injury(rest.to_owned()),
            ("pip" | "pips", _) => Self::Pips(step(rest)?),
            ("becomes", _) => {
                let mut tempers = [Temper::Rash, Temper::Cautious, Temper::Steady].into_iter();
                let temper = tempers.find(|temper| rest.eq_ignore_ascii_case(&temper.to_string()));
                Self::Becomes(temper.ok_or(EffectError::Temper)?)
            }
            ("reputation", _) => Self::Reputation(step(rest)?),
            ("out", _) => {
                let days = rest.trim_end_matches("days").trim_end_matches("day").trim();
                Self::Out(whole_number(days, 1..=MOST_DAYS_OUT)?)
            }
            ("purse", _) => Self::Purse(whole_number(rest, -9_999..=9_999)?),
            _ => return Err(EffectError::Unknown(text.to_owned())),
        })
    }
}

impl fmt::Display for CareerEffect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Characteristic { name, by } => write!(f, "change {name} {}", signed(*by)),
            Self::Edna(by) => write!(f, "EDNA {}", signed(*by)),
            Self::Trait(name) => write!(f, "trait {name}"),
            Self::Advantage(name) => write!(f, "advantage {name}"),
            Self::Injury(name) => write!(f, "injury {name}"),
            Self::Pips(by) => write!(f, "PIP {}", signed(*by)),
            Self::Becomes(temper) => write!(f, "becomes {temper}"),
            Self::Reputation(by) => write!(f, "reputation {}", signed(*by)),
            Self::Out(days) => write!(f, "out {}", counted((*days).into(), "day")),
            Self::Captured => f.write_str("captured"),
            Self::Dies => f.write_str("dies"),
            Self::Purse(points) => write!(f, "purse {}", signed(*points)),
        }
    }
}

impl TryFrom<String> for CareerEffect {
    type Error = EffectError;

    fn try_from(text: String) -> Result<Self, EffectError> {
        text.parse()
    }
}

impl From<CareerEffect> for String {
    fn from(effect: CareerEffect) -> Self {
        effect.to_string()
    }
}
