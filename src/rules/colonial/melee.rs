//! One round of hand-to-hand fighting under the colonial rules. The figures are paired off, with
//! the larger side's spare men shared among the pairings. In each pairing both sides throw a die
//! for each figure, and the lower total loses one figure. Arrays of two hold the attackers' value
//! and then the defenders'.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Armoury, Kind};
use crate::dice::{Dice, Die, Total};
use crate::rules::{CombatModifiers, Game, Need, NoChoice, Refused};

/// The dice of one pairing of figures. Each array holds the attackers' value and then the
/// defenders'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The dice that each side threw, one for each figure.
    pub dice: [Dice; 2],
    /// The total that each side threw.
    pub totals: [Total; 2],
    /// Whether the attackers or the defenders won a tie, by being the better troops.
    #[serde(default, skip_serializing_if = "crate::rules::is_default")]
    pub(crate) wins_tie: [bool; 2],
}

impl Pairing {
    /// The figures that each side loses.
    pub fn losses(&self) -> [u8; 2] {
        match self.totals[0].cmp(&self.totals[1]) {
            Ordering::Less => [1, 0],
            Ordering::Equal => [self.wins_tie[1].into(), self.wins_tie[0].into()],
            Ordering::Greater => [0, 1],
        }
    }
}

/// One round of melee. Its outcome is the attackers lost and then the defenders lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Melee {
    /// The figures that each side began the round with.
    pub(crate) figures: [u8; 2],
    /// The die that each side's figures throw.
    dice: [Die; 2],
    /// The number of pairings that have been settled.
    pub(crate) fought: u8,
    /// The attackers' total in the present pairing, once they have thrown.
    pub(crate) thrown: Option<Total>,
    lost: [u8; 2],
    /// The ties that each side has yet to win, for being the better troops.
    #[serde(default)]
    pub(crate) ties_to_win: [u8; 2],
}

impl Melee {
    /// A round under the published tables. Each side is its number of figures and its kind.
    pub fn new(attackers: (u8, Kind), defenders: (u8, Kind)) -> Self {
        Self::with_armoury(&Armoury::default(), [attackers, defenders])
    }

    /// A round under a campaign's own tables.
    pub(crate) fn with_armoury(armoury: &Armoury, sides: [(u8, Kind); 2]) -> Self {
        Self {
            figures: sides.map(|(figures, _)| figures),
            dice: sides.map(|(_, kind)| armoury.troop_dice(kind).melee.die()),
            fought: 0,
            thrown: None,
            lost: [0, 0],
            ties_to_win: [0, 0],
        }
    }

    /// The same round between troops with these modifiers. The better side wins one tie for each
    /// point of difference.
    pub(crate) fn between(self, modifiers: [CombatModifiers; 2]) -> Self {
        let lead = modifiers[0].total() - modifiers[1].total();
        Self {
            ties_to_win: [lead, -lead].map(|lead| u8::try_from(lead).unwrap_or(0)),
            ..self
        }
    }

    /// The number of pairings in the round, which is the size of the smaller side.
    pub(crate) fn pairings(&self) -> u8 {
        self.figures[0].min(self.figures[1])
    }

    /// Whether no side has lost more figures than it has had in the pairings fought so far.
    pub(crate) fn is_sound(&self) -> bool {
        self.fought <= self.pairings() && self.lost.iter().all(|&lost| lost <= self.fought)
    }

    /// Each side's dice in the present pairing. Men who do not divide evenly go one each to the
    /// first pairings.
    pub(crate) fn dice(&self) -> [Dice; 2] {
        let pairings = self.pairings().max(1);
        [0, 1].map(|side| {
            let figures = self.figures[side];
            let has_spare_man = self.fought < figures % pairings;
            Dice::new(
                figures / pairings + u8::from(has_spare_man),
                self.dice[side],
            )
        })
    }
}

impl Game for Melee {
    type Choice = NoChoice;
    type Event = Pairing;
    type Outcome = [u8; 2];

    fn need(&self) -> Need<[u8; 2]> {
        if self.fought < self.pairings() {
            Need::Throw(self.dice()[usize::from(self.thrown.is_some())])
        } else {
            Need::Ended(self.lost)
        }
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Pairing)) -> Result<(), Refused> {
        self.need().check(total)?;
        let Some(attackers) = self.thrown.take() else {
            self.thrown = Some(total);
            return Ok(());
        };

        let pairing = Pairing {
            dice: self.dice(),
            totals: [attackers, total],
            wins_tie: self.ties_to_win.map(|ties| ties > 0 && attackers == total),
        };
        if attackers == total {
            self.ties_to_win = self.ties_to_win.map(|ties| ties.saturating_sub(1));
        }
        self.lost = [0, 1].map(|side| self.lost[side] + pairing.losses()[side]);
        self.fought += 1;
        report(pairing);
        Ok(())
    }

    fn choose(&mut self, choice: NoChoice, _: &mut impl FnMut(Pairing)) -> Result<(), Refused> {
        match choice {}
    }
}
