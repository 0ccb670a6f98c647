//! Settles a contact (a meeting of hostile forces) by an opposed throw. It throws each side's dice,
//! deals the losses out to the units, has them take their morale tests as after any battle, and
//! writes down how the result was reached.

use super::ForceDice;
use super::assessment::{Assessment, Contender};
use crate::campaign::State;
use crate::campaign::fact::{Battle, Engagement};
use crate::campaign::roster::{CountChange, Unit};

use crate::dice::{Dice, Roller, Total};
use crate::rules::Team;
use crate::rules::contact::{LossShare, Throw, ThrowTable, Verdict};
use crate::rules::experience::{BattleResult, Strength};
use crate::text::{fine_percent, signed};

/// How a battle went for some allies.
#[derive(Clone, Copy)]
struct Fortune {
    result: BattleResult,
    lost: LossShare,
    is_attacking: bool,
}

/// Throws for an assessed contact, and fills in the results, losses and tests of its battle.
pub fn fight(
    state: &State,
    table: &ThrowTable,
    assessment: &Assessment,
    dice: &mut ForceDice,
    battle: &mut Battle,
) {
    let throws = assessment.principals.each_ref().map(|contender| {
        let force = contender.forces.first();
        let mut roll = |thrown| force.map_or(Total(0), |force| dice.roll(state, force, thrown));
        Throw {
            battle: roll(table.dice),
            losses: roll(Dice::D6),
        }
    });
    let verdict = table.verdict(&assessment.parties(), throws);
    battle.account = account(table, assessment, throws, verdict);

    let loser = verdict.winner.map_or(Team::Second, Team::other);
    let principals = assessment.principals.iter().zip(Team::BOTH);
    let others = assessment.others.iter().map(|contender| (contender, loser));

    let mut engagements = Vec::new();
    for (contender, fares_as) in principals.chain(others) {
        let fortune = fortune_of(contender, fares_as, verdict);
        for entry in &mut battle.sides {
            if contender.sides.contains(&entry.side) {
                entry.result = fortune.result;
            }
        }
        for force in &contender.forces {
            for unit in state.units_of(force) {
                engagements.push(engagement(
                    state,
                    unit,
                    fortune,
                    dice.stream_of(state, force),
                ));
            }
        }
    }
    engagements.sort_by_key(|engagement| engagement.unit);
    battle.units = engagements.into();
}

fn fortune_of(contender: &Contender, team: Team, verdict: Verdict) -> Fortune {
    Fortune {
        result: match verdict.winner {
            None => BattleResult::Draw,
            Some(winner) if winner == team => BattleResult::Victory,
            Some(_) => BattleResult::Defeat,
        },
        lost: verdict.lost[team],
        is_attacking: contender.party.is_attacking,
    }
}

/// A unit's part in the battle. Baggage takes no part, and so loses nothing.
fn engagement(state: &State, unit: &Unit, fortune: Fortune, roller: &mut Roller) -> Engagement {
    let share = if unit.profile.takes_no_tests {
        LossShare(0)
    } else {
        fortune.lost
    };
    let mut lose = |strength: Strength| {
        strength.thrown_share(share.0.into(), LossShare::WHOLE.0.into(), roller)
    };

    let casualties = lose(unit.strength);
    let counts = unit.counts.iter().map(|count| CountChange {
        name: count.name.clone(),
        number: lose(count.strength),
    });
    let mut engagement = Engagement {
        counts: counts.filter(|change| !change.number.is_zero()).collect(),
        ..Engagement::thrown(state, unit.id, fortune.result, casualties, roller)
    };
    engagement.roll_tests(state, unit, fortune.is_attacking, roller);
    engagement
}

/// The battle's log: each side's throw with its modifiers, and then the losses.
fn account(
    table: &ThrowTable,
    assessment: &Assessment,
    throws: [Throw; 2],
    verdict: Verdict,
) -> Vec<String> {
    let modifiers = table.modifiers(&assessment.parties());
    let scores = Team::BOTH.map(|team| modifiers[team].score(throws[team]));
    let name = |team: Team| &assessment.principals[team].name;

    let mut lines = Vec::new();
    for team in Team::BOTH {
        let mut line = format!(
            "{} threw {} on {}",
            name(team),
            throws[team].battle,
            table.dice
        );
        for (reason, modifier) in modifiers[team].named() {
            if modifier != 0 {
                line += &format!(", {reason} {}", signed(modifier));
            }
        }
        lines.push(format!("{line}: a score of {}.", scores[team]));
    }

    let result = match verdict.winner {
        Some(winner) => format!("{} won by {}", name(winner), scores[0].abs_diff(scores[1])),
        None => "It was a draw".to_owned(),
    };
    let [first, second] = Team::BOTH.map(|team| {
        let lost = fine_percent(verdict.lost[team].fraction());
        format!(
            "{} lost {lost} (loss die {})",
            name(team),
            throws[team].losses
        )
    });
    lines.push(format!("{result}. {first}, and {second}."));
    lines
}
