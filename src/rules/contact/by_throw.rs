//! Settles a battle by one opposed throw. Each side adds modifiers for its numbers, its morale, its
//! commander, the ground and surprise. The higher score wins, and the margin sets the losses.
//!
//! EDNA is a unit's or a man's morale rating.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::site::Country;
use super::verdict::{LossShare, Verdict};
use crate::dice::{Dice, Distribution, Total, as_notation};
use crate::rules::{Faults, Team};

/// The most rows in either of the table's lists.
const MAX_ROWS: usize = 40;

/// What troops with no points value are worth, in men on foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Worths {
    /// The percentage that mounted or motorised troops count for.
    pub mounted_percent: u16,
    /// A gun, a tank or the like.
    pub count: u16,
    pub figure: u16,
    /// A base of figures, as in DBM.
    pub element: u16,
}

/// The modifier for being the stronger side by some ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OddsStep {
    /// The step applies once a side's worth is this percentage of the enemy's.
    pub from: u16,
    pub attacking: i8,
    /// This is often less, since attackers choose where their numbers are to tell.
    pub defending: i8,
}

/// What a side's commander adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommanderRule {
    /// For having a commander at all.
    pub present: i8,
    /// For each point of his personality's PIP modifier.
    pub per_pip: i8,
    /// He adds or takes 1 for each so many whole points of EDNA from the ordinary. 0 turns it off.
    pub edna_step: u8,
}

/// The percentages of their strength that the sides lose, for some margin of victory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarginRow {
    /// The row applies from this margin. Both sides of a draw lose as the winner of margin 0 would.
    pub from: u8,
    pub winner_loses: u8,
    pub loser_loses: u8,
}

/// The table for settling a battle by an opposed throw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThrowTable {
    /// What each side throws.
    #[serde(with = "as_notation")]
    pub dice: Dice,
    pub worth: Worths,
    pub odds: Vec<OddsStep>,
    /// Added for each point by which a side's mean EDNA is the higher.
    pub per_edna: i8,
    pub commander: CommanderRule,
    /// Added for defending each kind of `Country`.
    pub ground: [i8; Country::VARIANTS.len()],
    /// Added for springing an ambush.
    pub ambush: i8,
    pub margins: Vec<MarginRow>,
    /// The percentage of its row's losses that a side takes, for each face of a D6.
    pub loss_die: [u16; 6],
    /// A side loses no more than this percentage of what the enemy is worth, so that a patrol
    /// cannot cost an army thousands.
    pub loss_limit: u16,
}

/// What the table needs to know of a commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leader {
    /// The PIP modifier of his personality.
    pub personality: i8,
    /// How far his EDNA is above an ordinary man's. It is negative if it is below.
    pub edna_above_ordinary: i32,
}

/// One side of a battle, as the table sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Party {
    /// What its troops are worth, in any measure that both sides share.
    pub worth: f64,
    /// The mean EDNA of its troops, weighted by their worth.
    pub edna: f64,
    pub leader: Option<Leader>,
    pub is_attacking: bool,
    /// The ground that it defends. Attackers have none, and nor have those who are ambushed.
    pub ground: Option<Country>,
    pub is_ambushing: bool,
}

/// What one side adds to its throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub numbers: i32,
    pub morale: i32,
    pub commander: i32,
    pub ground: i32,
    pub surprise: i32,
}

impl Modifiers {
    /// Each modifier, after its name.
    pub fn named(self) -> [(&'static str, i32); 5] {
        [
            ("numbers", self.numbers),
            ("morale", self.morale),
            ("commander", self.commander),
            ("ground", self.ground),
            ("surprise", self.surprise),
        ]
    }

    pub fn total(self) -> i32 {
        self.named().iter().map(|(_, modifier)| modifier).sum()
    }

    /// The score that a throw makes with these modifiers.
    pub fn score(self, throw: Throw) -> i32 {
        i32::from(throw.battle.0) + self.total()
    }
}

/// One side's dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    /// The total of the table's dice, which decides the battle.
    pub battle: Total,
    /// A D6, which makes its losses lighter or heavier.
    pub losses: Total,
}

impl ThrowTable {
    /// What each side adds to its throw.
    pub fn modifiers(&self, parties: &[Party; 2]) -> [Modifiers; 2] {
        Team::BOTH.map(|team| {
            let party = &parties[team];
            let enemy = &parties[team.other()];
            let edna_lead = (party.edna - enemy.edna).max(0.0);
            let both_can_fight = party.worth > 0.0 && enemy.worth > 0.0;
            Modifiers {
                numbers: self.for_numbers(party, enemy),
                morale: if both_can_fight {
                    (edna_lead * f64::from(self.per_edna)).round() as i32
                } else {
                    0
                },
                commander: party.leader.map_or(0, |leader| self.for_leader(leader)),
                ground: party
                    .ground
                    .map_or(0, |country| self.ground[country as usize].into()),
                surprise: if party.is_ambushing {
                    self.ambush.into()
                } else {
                    0
                },
            }
        })
    }

    fn for_numbers(&self, party: &Party, enemy: &Party) -> i32 {
        let is_reached = |step: &&OddsStep| {
            party.worth > enemy.worth && party.worth * 100.0 >= enemy.worth * f64::from(step.from)
        };
        match self
            .odds
            .iter()
            .filter(is_reached)
            .max_by_key(|step| step.from)
        {
            Some(step) if party.is_attacking => step.attacking.into(),
            Some(step) => step.defending.into(),
            None => 0,
        }
    }

    fn for_leader(&self, leader: Leader) -> i32 {
        let rule = self.commander;
        let for_edna = leader
            .edna_above_ordinary
            .checked_div(rule.edna_step.into());
        i32::from(rule.present)
            + i32::from(leader.personality) * i32::from(rule.per_pip)
            + for_edna.unwrap_or(0)
    }

    /// The verdict that these throws give.
    pub fn verdict(&self, parties: &[Party; 2], throws: [Throw; 2]) -> Verdict {
        let modifiers = self.modifiers(parties);
        let [first, second] = Team::BOTH.map(|team| modifiers[team].score(throws[team]));
        self.verdict_by(first - second, parties, throws.map(|throw| throw.losses))
    }

    /// The chance of each amount by which the first side's dice beat the second's.
    pub fn leads(&self) -> Distribution<i32> {
        let totals = self.dice.distribution();
        let leads = totals.iter().flat_map(|(own, own_chance)| {
            totals.iter().map(move |(other, other_chance)| {
                (
                    i32::from(own.0) - i32::from(other.0),
                    own_chance * other_chance,
                )
            })
        });
        leads.collect()
    }

    /// The chance of each verdict.
    pub fn verdicts(&self, parties: &[Party; 2]) -> Distribution<Verdict> {
        let [first, second] = self.modifiers(parties).map(Modifiers::total);
        let leads = self.leads().map(|lead| lead + first - second);

        let faces = Dice::D6.distribution();
        let mut verdicts = Vec::new();
        for (&lead, lead_chance) in leads.iter() {
            for (&own, own_chance) in faces.iter() {
                for (&other, other_chance) in faces.iter() {
                    let verdict = self.verdict_by(lead, parties, [own, other]);
                    verdicts.push((verdict, lead_chance * own_chance * other_chance));
                }
            }
        }
        verdicts.into_iter().collect()
    }

    /// The verdict if the first side's score is `lead` more than the second's.
    fn verdict_by(&self, lead: i32, parties: &[Party; 2], loss_dice: [Total; 2]) -> Verdict {
        let winner = match lead {
            1.. => Some(Team::First),
            0 => None,
            _ => Some(Team::Second),
        };
        let reached = self
            .margins
            .iter()
            .filter(|row| i32::from(row.from) <= lead.abs());
        let row = reached.max_by_key(|row| row.from);

        let lost = Team::BOTH.map(|team| {
            let percent = match row {
                Some(row) if winner == Some(team.other()) => row.loser_loses,
                Some(row) => row.winner_loses,
                None => 0,
            };
            let thrown = f64::from(percent) * f64::from(self.loss_percent(loss_dice[team])) / 100.0;
            let limited = thrown.min(self.most_lost(&parties[team], &parties[team.other()]));
            LossShare((limited * 10.0).round() as u16).min(LossShare::WHOLE)
        });
        Verdict { winner, lost }
    }

    /// The percentage of its row's losses that a side takes, if its D6 shows this.
    pub fn loss_percent(&self, die: Total) -> u16 {
        let face = usize::from(die.0.saturating_sub(1));
        self.loss_die.get(face).copied().unwrap_or(100)
    }

    /// The greatest percentage of its strength that a side can lose to this enemy.
    fn most_lost(&self, party: &Party, enemy: &Party) -> f64 {
        if party.worth > 0.0 {
            f64::from(self.loss_limit) * enemy.worth / party.worth
        } else {
            100.0
        }
    }

    pub fn check(&self, faults: &mut Faults) {
        let mut losses = self
            .margins
            .iter()
            .flat_map(|row| [row.winner_loses, row.loser_loses]);
        faults.require(
            losses.all(|percent| percent <= 100),
            format_args!("a side can lose up to 100%"),
        );
        faults.require(
            self.margins.iter().any(|row| row.from == 0),
            format_args!("the losses need a row for a margin of 0, which is a draw"),
        );
        faults.require(
            [self.odds.len(), self.margins.len()]
                .iter()
                .all(|rows| (1..=MAX_ROWS).contains(rows)),
            format_args!("the odds and the losses of a contact have 1 to {MAX_ROWS} rows"),
        );
    }
}
