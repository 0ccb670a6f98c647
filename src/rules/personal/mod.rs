//! Personal combat: a character against a handful of enemies, who come at him one at a time. He may
//! shoot, or fight a round in which he and the enemy each throw a D6 and the difference decides the
//! [`Effect`]. Comrades may rescue him, or be rescued. Make a [`Combat`] from a [`Setup`], and let
//! [`Gallant`] play it or make each [`Choice`] yourself.

mod combat;
mod computer;
mod medals;
mod setup;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub(crate) use combat::Awaiting;
pub use combat::Combat;
pub use computer::Gallant;
pub(crate) use medals::Deeds;
pub(crate) use setup::{Award, BONUS_RANGE, MAX_ENEMIES, MAX_SHOTS, PersonalRules};
pub use setup::{Fighter, Firearm, Setup};

use crate::dice::Total;
use crate::rules::CombatModifiers;

/// What the character does next. Comrades are named by their index in [`Setup::fighters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Choice {
    /// He fires one revolver shot, or one barrel of a shotgun.
    Shoot,
    /// A round with the sword. A man with a shotgun must draw it first.
    Fight,
    /// A round with the butt of his shotgun.
    Club,
    /// A round in which only the enemy can score, and then he is gone.
    RunAway,
    /// He fights on to save this comrade, or a stranger if it is `None`.
    Rescue(Option<usize>),
    /// This comrade takes his place.
    BeRescued(usize),
    /// The umpire throws a spear at him.
    Spear,
}

/// How the combat ended for one who took part.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, Serialize, Deserialize,
)]
#[non_exhaustive]
pub enum Ending {
    /// No enemy is left.
    Victorious,
    /// A comrade got him away.
    Rescued,
    /// He ran away, and earns no medal.
    #[strum(to_string = "Ran away")]
    RanAway,
    /// He is dead.
    Killed,
}

/// The result of a shot, a round of fighting or a thrown spear.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, Serialize, Deserialize,
)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name says it")]
pub enum Effect {
    #[strum(to_string = "Enemy killed")]
    EnemyKilled,
    #[strum(to_string = "Enemy wounded")]
    EnemyWounded,
    #[strum(to_string = "Enemy falls back")]
    EnemyFallsBack,
    #[strum(to_string = "No effect")]
    Nothing,
    Disarmed,
    #[strum(to_string = "Horse killed")]
    Unhorsed,
    #[strum(to_string = "Slightly wounded")]
    SlightWound,
    #[strum(to_string = "Wounded")]
    Wound,
    Killed,
}

/// Everything that is added to the character's die in a round of fighting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers {
    characteristics: i8,
    mounted: i8,
    charging: i8,
    umpire: i8,
    wounds: i8,
    /// For having been disarmed or unhorsed in the last round.
    off_guard: i8,
    /// For swinging a shotgun instead of a sword.
    clubbing: i8,
    /// For putting down a shotgun to draw his sword.
    drawing: i8,
    /// For his experience and morale in a campaign.
    #[serde(default, skip_serializing_if = "CombatModifiers::is_none")]
    condition: CombatModifiers,
}

impl Modifiers {
    /// Each modifier that is not 0, with the words for its cause.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, i8)> {
        let named = [
            ("characteristics", self.characteristics),
            ("mounted", self.mounted),
            ("charging", self.charging),
            ("the umpire", self.umpire),
            ("wounds", self.wounds),
            ("off his guard", self.off_guard),
            ("clubbing", self.clubbing),
            ("drawing his sword", self.drawing),
        ];
        let others = named.into_iter().filter(|(_, modifier)| *modifier != 0);
        self.condition.iter().chain(others)
    }

    /// The sum of the modifiers.
    pub fn total(&self) -> i32 {
        self.iter().map(|(_, modifier)| i32::from(modifier)).sum()
    }
}

/// Something that happened to a fighter, who is named by his index in [`Setup::fighters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum Event {
    /// Enemies attack him. `total` is the die that decided how many, if one was thrown.
    #[non_exhaustive]
    Beset {
        fighter: usize,
        enemies: u8,
        total: Option<Total>,
    },
    /// He threw one die of a shot.
    #[non_exhaustive]
    Shot {
        fighter: usize,
        total: Total,
        effect: Effect,
    },
    /// He fought a round. `own` is his die, and `foe` is the enemy's.
    #[non_exhaustive]
    Fought {
        fighter: usize,
        own: Total,
        modifiers: Modifiers,
        foe: Total,
        effect: Effect,
    },
    /// A die was thrown before a round, to see whether a `spear` is thrown at him.
    #[non_exhaustive]
    Watched { total: Total, spear: bool },
    /// A spear was thrown at him.
    #[non_exhaustive]
    Spear {
        fighter: usize,
        total: Total,
        effect: Effect,
    },
    /// He goes to the help of `ward`, a comrade, or of a stranger if that is `None`.
    #[non_exhaustive]
    Rescuing { fighter: usize, ward: Option<usize> },
    /// The enemy have fled, and he carries off `ward`, the man he came to help. `helpers` is the
    /// number of men who lend a hand, or 0 if the tables do not throw for them.
    #[non_exhaustive]
    Saved {
        fighter: usize,
        ward: Option<usize>,
        #[serde(default)]
        helpers: u8,
    },
    /// The combat is over for him.
    #[non_exhaustive]
    Ended { fighter: usize, ending: Ending },
}
