//! One unit's fire under the colonial rules. The unit throws its weapon's dice, and hits if the
//! total is at least the range in inches. With small arms, the hits are the highest possible total
//! less the actual one, so a throw that only just reaches does most harm. A field gun throws again
//! for its hits. Men in cover then make saving throws.

use serde::{Deserialize, Serialize};

use super::{Armoury, Cover, Weapon, WeaponRule};
use crate::dice::{Dice, Die, Total};
use crate::rules::{Game, Inches, Need, NoChoice, Refused};

/// The throw that a volley is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Stage {
    /// The throw against the range.
    Aim,
    /// The throw of these dice for the number of hits.
    Casualties(Dice),
    /// A saving throw for each man who was hit.
    Saves {
        hits: u8,
    },
    Over {
        casualties: u8,
    },
}

/// Something that happened in a volley.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum Firing {
    /// The throw was under the range.
    Short(Total),
    /// The gun jammed.
    Jammed(Total),
    /// The throw reached, and the hits are thrown for next.
    Reached(Total),
    /// The throw gave this many `hits`. It is `capped` if it gave more hits than there are men
    /// firing.
    #[non_exhaustive]
    Hit {
        total: Total,
        hits: u8,
        capped: bool,
    },
    /// The saving throws: `saved` men were saved, out `of` those who were hit.
    #[non_exhaustive]
    Saved { saved: u8, of: u8 },
}

/// One unit's fire at another. Its outcome is the casualties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Volley {
    /// The dice of the weapon that is fired.
    arm: WeaponRule,
    /// Small arms score at most one hit for each figure.
    most_hits: u8,
    pub(crate) range: Inches,
    /// The inches that the firers' experience and morale add to how far their throw reaches.
    #[serde(default)]
    extra_reach: i16,
    pub(crate) cover: Cover,
    /// The highest roll of a D6 that saves a man who is hit.
    save: u8,
    stage: Stage,
}

impl Volley {
    /// A volley by this many figures, under the published tables.
    pub fn new(weapon: Weapon, figures: u8, range: Inches, cover: Cover) -> Self {
        Self::with_armoury(&Armoury::default(), weapon, figures, range, cover)
    }

    /// A volley under a campaign's own tables.
    pub(crate) fn with_armoury(
        armoury: &Armoury,
        weapon: Weapon,
        figures: u8,
        range: Inches,
        cover: Cover,
    ) -> Self {
        let most_hits = if weapon.is_artillery() {
            u8::MAX
        } else {
            figures
        };
        Self {
            arm: armoury.weapon_rule(weapon),
            most_hits,
            range,
            extra_reach: 0,
            cover,
            save: armoury.save(cover),
            stage: Stage::Aim,
        }
    }

    /// The same volley, by men whose throw reaches so many inches further.
    pub(crate) fn reaching_further(self, inches: i16) -> Self {
        Self {
            extra_reach: inches,
            ..self
        }
    }

    /// The lowest throw that reaches the target.
    pub(crate) fn throw_needed(&self) -> u16 {
        self.range
            .0
            .saturating_add_signed(self.extra_reach.saturating_neg())
    }

    pub(crate) fn is_aiming(&self) -> bool {
        self.stage == Stage::Aim
    }

    pub(crate) fn is_saving(&self) -> bool {
        matches!(self.stage, Stage::Saves { .. })
    }

    /// Scores the hits of a throw, and goes on to saving throws if the target has cover.
    fn hit(&mut self, total: Total, hits: u16) -> Firing {
        let scored = hits.min(self.most_hits.into()) as u8;
        self.stage = if scored > 0 && self.save > 0 {
            Stage::Saves { hits: scored }
        } else {
            Stage::Over { casualties: scored }
        };
        Firing::Hit {
            total,
            hits: scored,
            capped: hits > scored.into(),
        }
    }
}

impl Game for Volley {
    type Choice = NoChoice;
    type Event = Firing;
    type Outcome = u8;

    fn need(&self) -> Need<u8> {
        match self.stage {
            Stage::Aim => Need::Throw(self.arm.dice),
            Stage::Casualties(dice) => Need::Throw(dice),
            Stage::Saves { hits } => Need::Throw(Dice::new(hits, Die::Saving(self.save))),
            Stage::Over { casualties } => Need::Ended(casualties),
        }
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Firing)) -> Result<(), Refused> {
        self.need().check(total)?;

        // The volley ends without casualties unless this throw leads to more.
        let stage = std::mem::replace(&mut self.stage, Stage::Over { casualties: 0 });
        let jams = self.arm.jams_up_to.is_some_and(|limit| total <= limit);
        let firing = match (stage, self.arm.casualties) {
            (Stage::Aim, _) if jams => Firing::Jammed(total),
            (Stage::Aim, _) if total.0 < self.throw_needed() => Firing::Short(total),
            (Stage::Aim, None) => self.hit(total, self.arm.dice.range().end().0 - total.0),
            (Stage::Aim, Some(dice)) => {
                self.stage = Stage::Casualties(dice);
                Firing::Reached(total)
            }
            (Stage::Saves { hits }, _) => {
                let saved = total.0 as u8;
                self.stage = Stage::Over {
                    casualties: hits - saved,
                };
                Firing::Saved { saved, of: hits }
            }
            (Stage::Casualties(_) | Stage::Over { .. }, _) => self.hit(total, total.0),
        };
        report(firing);
        Ok(())
    }

    fn choose(&mut self, choice: NoChoice, _: &mut impl FnMut(Firing)) -> Result<(), Refused> {
        match choice {}
    }
}
