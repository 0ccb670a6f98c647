//! A league or a ladder among the sides, which is an optional rule: its results, its standings, and
//! the draw for its next round.

use std::cmp::Reverse;

use imbl::{OrdMap, Vector};

use super::fact::{Round, SideResult};
use super::{SessionId, SideId, State};
use crate::rules::between_battles::{LeagueRule, Pairing};
use crate::rules::experience::BattleResult;

/// All that has been drawn and played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct League {
    rounds: Vector<Round>,
    records: OrdMap<SideId, Record>,
    /// The fixtures that have yet to be played, oldest first.
    pub unplayed: Vector<(SessionId, [SideId; 2])>,
}

/// How a side's games have gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Record {
    pub fn points(self, rule: LeagueRule) -> u32 {
        self.won * u32::from(rule.for_a_win) + self.drawn * u32::from(rule.for_a_draw)
    }
}

impl League {
    pub(super) fn add(&mut self, round: &Round) {
        self.unplayed
            .extend(round.fixtures.iter().map(|&sides| (round.session, sides)));
        self.rounds.push_back(round.clone());
    }

    /// Counts a battle, which plays off the oldest fixture between two of its sides.
    pub(super) fn record(&mut self, results: &[SideResult]) {
        if results.len() < 2 {
            return;
        }
        for result in results {
            let record = self.records.entry(result.side).or_default();
            match result.result {
                BattleResult::Victory => record.won += 1,
                BattleResult::Draw => record.drawn += 1,
                BattleResult::Defeat => record.lost += 1,
            }
        }

        let has_fought = |side: &SideId| results.iter().any(|result| result.side == *side);
        if let Some(fixture) = self
            .unplayed
            .iter()
            .position(|(_, sides)| sides.iter().all(has_fought))
        {
            self.unplayed.remove(fixture);
        }
    }

    pub fn rounds_drawn(&self) -> usize {
        self.rounds.len()
    }

    pub fn latest_round(&self) -> Option<&Round> {
        self.rounds.last()
    }

    fn byes_of(&self, side: SideId) -> usize {
        self.rounds
            .iter()
            .filter(|round| round.byes.contains(&side))
            .count()
    }

    fn were_paired_last_time(&self, one: SideId, other: SideId) -> bool {
        let mut fixtures = self
            .latest_round()
            .into_iter()
            .flat_map(|round| &round.fixtures);
        fixtures.any(|sides| sides.contains(&one) && sides.contains(&other))
    }
}

impl State {
    /// The sides with their records, the leader first. Wins break a tie, and then fewer defeats.
    pub fn standings(&self, rule: LeagueRule) -> Vec<(SideId, Record)> {
        let record_of = |side| self.league.records.get(&side).copied().unwrap_or_default();
        let mut standings: Vec<_> = self
            .current_sides()
            .map(|side| (side.id, record_of(side.id)))
            .collect();
        standings.sort_by_key(|(_, record)| {
            (
                Reverse(record.points(rule)),
                Reverse(record.won),
                record.lost,
            )
        });
        standings
    }

    /// Pairs the sides for the next round.
    pub(super) fn draw_round(&self, rule: LeagueRule, session: SessionId) -> Round {
        let sides: Vec<SideId> = self.current_sides().map(|side| side.id).collect();
        let fixtures = match rule.pairing {
            Pairing::League => all_play_all(&sides, self.league.rounds_drawn()),
            Pairing::Ladder => self.neighbours_on_the_ladder(rule),
        };
        let is_left_out = |side: &SideId| !fixtures.as_flattened().contains(side);
        Round {
            session,
            byes: sides.into_iter().filter(is_left_out).collect(),
            fixtures,
            is_solo: false,
        }
    }

    /// Pairs each side with the next below it that it did not play last time. The bye goes to the
    /// lowest of those who have had fewest.
    fn neighbours_on_the_ladder(&self, rule: LeagueRule) -> Vec<[SideId; 2]> {
        let mut waiting: Vec<SideId> = self
            .standings(rule)
            .into_iter()
            .map(|(side, _)| side)
            .collect();
        if waiting.len() % 2 == 1 {
            let bye = waiting
                .iter()
                .copied()
                .rev()
                .min_by_key(|&side| self.league.byes_of(side));
            waiting.retain(|&side| Some(side) != bye);
        }

        let mut fixtures = Vec::new();
        while waiting.len() >= 2 {
            let higher = waiting.remove(0);
            let is_new = |&lower: &SideId| !self.league.were_paired_last_time(higher, lower);
            let lower = waiting.remove(waiting.iter().position(is_new).unwrap_or(0));
            fixtures.push([higher, lower]);
        }
        fixtures
    }
}

/// One round of a league, by the circle method. The sides sit round a table and play the one
/// opposite, and after each round all but the first move up one seat.
fn all_play_all(sides: &[SideId], round: usize) -> Vec<[SideId; 2]> {
    let mut seats: Vec<Option<SideId>> = sides.iter().copied().map(Some).collect();
    if seats.len() % 2 == 1 {
        seats.push(None);
    }
    if let [_, moving @ ..] = &mut seats[..] {
        let moves = round % moving.len();
        moving.rotate_right(moves);
    }

    let (near, far) = seats.split_at(seats.len() / 2);
    near.iter()
        .zip(far.iter().rev())
        .filter_map(|(&one, &other)| Some([one?, other?]))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn in_a_league_everyone_plays_everyone_once_before_anyone_twice() {
        for count in 2..=9_usize {
            let sides: Vec<SideId> = (1..).map(SideId).take(count).collect();
            let rounds = count - 1 + count % 2;
            let fixtures: Vec<_> = (0..rounds)
                .flat_map(|round| all_play_all(&sides, round))
                .collect();
            let pairs: BTreeSet<_> = fixtures
                .iter()
                .map(|&sides| BTreeSet::from(sides))
                .collect();

            assert_eq!([fixtures.len(), pairs.len()], [count * (count - 1) / 2; 2]);
        }
    }
}
