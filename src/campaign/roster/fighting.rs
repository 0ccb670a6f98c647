//! How a unit or a character fights in the games that are played on screen. Each is a field that
//! the user can see and change, and the games read only that field. Its first value comes from
//! `guess`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::rules::colonial::{Kind, Weapon};
use crate::rules::personal::Firearm;
use crate::text::variant_called;
use crate::text::{items, same_name};

/// What a unit is in a colonial skirmish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkirmishType {
    pub kind: Kind,
    pub weapon: Weapon,
}

impl Default for SkirmishType {
    fn default() -> Self {
        Self {
            kind: Kind::British,
            weapon: Weapon::Rifle,
        }
    }
}

impl SkirmishType {
    /// Whether such troops belong on the regulars' side of a skirmish. Both sides have cavalry, and
    /// those with modern firearms are taken to be regulars.
    pub fn is_imperial(self) -> bool {
        match self.kind {
            Kind::Cavalry => matches!(self.weapon, Weapon::Rifle | Weapon::Pistol),
            kind => kind == Kind::British,
        }
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for SkirmishType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.kind, self.weapon)
    }
}

impl FromStr for SkirmishType {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = match &items(text)[..] {
            [kind, weapon] => Kind::called(kind).zip(variant_called(weapon)),
            _ => None,
        };
        let (kind, weapon) = read.ok_or("write a kind and a weapon, such as “Dervish; Spear”")?;
        Ok(Self { kind, weapon })
    }
}

/// What a character brings to a personal combat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fighting {
    pub firearm: Firearm,
    pub aim: Aim,
    pub is_mounted: bool,
    /// The characteristics that help him in a fight. Only their number matters to the rules.
    pub advantages: Vec<String>,
}

/// How well a character shoots.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    #[default]
    #[strum(to_string = "Ordinary shot")]
    Ordinary,
    #[strum(to_string = "Good shot")]
    Good,
    #[strum(to_string = "Poor shot")]
    Poor,
}

impl Aim {
    /// What is added to each of his shooting dice.
    pub fn modifier(self) -> i8 {
        match self {
            Self::Ordinary => 0,
            Self::Good => 1,
            Self::Poor => -1,
        }
    }
}

const MOUNTED: &str = "Mounted";
const ON_FOOT: &str = "On foot";

impl Fighting {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Fighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mount = if self.is_mounted { MOUNTED } else { ON_FOOT };
        write!(f, "{}; {}; {mount}", self.firearm, self.aim)?;
        for advantage in &self.advantages {
            write!(f, "; {advantage}")?;
        }
        Ok(())
    }
}

impl FromStr for Fighting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HOW: &str = "write it as “Revolver; Good shot; On foot”, and then whatever helps him";

        let items = items(text);
        let [firearm, aim, mount, advantages @ ..] = &items[..] else {
            return Err(HOW);
        };
        if !same_name(mount, MOUNTED) && !same_name(mount, ON_FOOT) {
            return Err(HOW);
        }

        Ok(Self {
            firearm: variant_called(firearm).ok_or(HOW)?,
            aim: variant_called(aim).ok_or(HOW)?,
            is_mounted: same_name(mount, MOUNTED),
            advantages: advantages.to_vec(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::roster::{CharacterProfile, UnitProfile};
    use crate::rules::operations::MapRules;

    fn guessed(kind: &str, name: &str, groups: &str) -> String {
        let unit = UnitProfile {
            name: name.to_owned(),
            kind: kind.to_owned(),
            ..UnitProfile::default()
        };
        unit.with_guesses(&MapRules::default(), groups)
            .skirmish
            .to_string()
    }

    #[test]
    fn a_units_type_is_guessed_from_whole_words_and_its_kind_before_its_name() {
        assert_eq!(
            guessed("Infantry", "Burgundy Regiment", ""),
            "Regulars; Rifle"
        );
        assert_eq!(
            guessed("Infantry", "Spearhead Battery", ""),
            "Regulars; Rifle"
        );
        assert_eq!(guessed("", "Limpid Shakespeareans", ""), "Regulars; Rifle");
        assert_eq!(guessed("Riflemen", "1st", "Mahdists"), "Dervish; Firearm");
        assert_eq!(guessed("Hussars", "10th", "British"), "Cavalry; Pistol");
    }

    #[test]
    fn european_foot_are_regulars_and_a_sheet_may_still_call_them_british() {
        assert_eq!(guessed("Infantry", "Zouaves", "French"), "Regulars; Rifle");
        assert_eq!("british; rifle".parse(), Ok(SkirmishType::default()));
    }

    #[test]
    fn a_characters_fighting_reads_back_from_its_own_words() {
        let character = CharacterProfile {
            weapons: items("Shotgun; Horsewhip"),
            characteristics: items("Crack shot; Good swordsman; Headstrong; Quick-tempered"),
            ..CharacterProfile::default()
        };

        let fighting = Fighting::guess(&character);

        assert_eq!(
            fighting.to_string(),
            "Shotgun; Good shot; On foot; Good swordsman"
        );
        assert_eq!(fighting.to_string().parse(), Ok(fighting));
    }
}
