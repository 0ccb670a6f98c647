//! How a battle that nobody played can end, and a summary of the chances of those endings.

use serde::Serialize;

use crate::dice::Distribution;
use crate::rules::Team;

/// The share of its strength that a side loses, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LossShare(pub u16);

impl LossShare {
    pub const WHOLE: Self = Self(1_000);

    pub fn percent(percent: u8) -> Self {
        Self(u16::from(percent) * 10).min(Self::WHOLE)
    }

    /// The share as a number from 0 to 1.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE.0)
    }
}

/// Who won, and what each side lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<Team>,
    pub lost: [LossShare; 2],
}

/// The median losses in the battles that somebody wins, as shares of strength from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MedianLosses {
    pub winner: f64,
    pub loser: f64,
}

/// The chances of a battle's results, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    pub wins: [f64; 2],
    pub draw: f64,
    pub median_losses: MedianLosses,
}

impl Chances {
    pub fn of(verdicts: &Distribution<Verdict>) -> Self {
        let won_by = |winner| verdicts.chance_that(|verdict| verdict.winner == winner);
        let median_loss = |whose: fn(Team) -> Team| {
            let losses = verdicts.iter().filter_map(|(verdict, chance)| {
                Some((verdict.lost[whose(verdict.winner?)], chance))
            });
            median(&losses.collect())
        };

        Self {
            wins: Team::BOTH.map(|team| won_by(Some(team))),
            draw: won_by(None),
            median_losses: MedianLosses {
                winner: median_loss(|winner| winner),
                loser: median_loss(Team::other),
            },
        }
    }
}

/// The middle one of some losses, whose chances need not add up to 1. It is 0 if there are none.
fn median(losses: &Distribution<LossShare>) -> f64 {
    let half = losses.chance_that(|_| true) / 2.0;
    let mut so_far = 0.0;
    for (loss, chance) in losses.iter() {
        so_far += chance;
        if so_far >= half {
            return loss.fraction();
        }
    }
    0.0
}
