//! A league or a ladder among the sides, which is an optional rule: the rounds that have been
//! drawn, and their results. `league_draw` draws them.

use imbl::{OrdMap, Vector};
use serde::{Deserialize, Serialize};

use super::{SessionId, SideId};
use crate::rules::between_battles::LeagueRule;
use crate::rules::experience::BattleResult;

/// All that has been drawn and played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct League {
    rounds: Vector<Round>,
    records: OrdMap<SideId, Record>,
    /// The fixtures that have yet to be played, oldest first.
    pub unplayed: Vector<(SessionId, [SideId; 2])>,
}

/// Who plays whom in one session of a league.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub session: SessionId,
    pub fixtures: Vec<[SideId; 2]>,
    pub byes: Vec<SideId>,
    /// Whether it is one game, between a solo player and a rival who was made to match him.
    pub is_solo: bool,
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
    pub(super) fn record(&mut self, results: &[(SideId, BattleResult)]) {
        if results.len() < 2 {
            return;
        }
        for &(side, result) in results {
            let record = self.records.entry(side).or_default();
            match result {
                BattleResult::Victory => record.won += 1,
                BattleResult::Draw => record.drawn += 1,
                BattleResult::Defeat => record.lost += 1,
            }
        }

        let has_fought = |side: &SideId| results.iter().any(|(fought, _)| fought == side);
        if let Some(fixture) = self
            .unplayed
            .iter()
            .position(|(_, sides)| sides.iter().all(has_fought))
        {
            self.unplayed.remove(fixture);
        }
    }

    pub(super) fn cancel_fixtures_of(&mut self, session: SessionId) {
        self.unplayed
            .retain(|&(planned_for, _)| planned_for != session);
    }

    pub fn rounds_drawn(&self) -> usize {
        self.rounds.len()
    }

    pub fn latest_round(&self) -> Option<&Round> {
        self.rounds.last()
    }

    /// Whether a side was made to give a solo player one game.
    pub(super) fn is_a_solo_rival(&self, side: SideId) -> bool {
        let solo_rounds = self.rounds.iter().filter(|round| round.is_solo);
        solo_rounds
            .flat_map(|round| &round.fixtures)
            .any(|&[_, rival]| rival == side)
    }

    pub(super) fn record_of(&self, side: SideId) -> Record {
        self.records.get(&side).copied().unwrap_or_default()
    }

    pub(super) fn byes_of(&self, side: SideId) -> usize {
        self.rounds
            .iter()
            .filter(|round| round.byes.contains(&side))
            .count()
    }

    pub(super) fn were_paired_last_time(&self, one: SideId, other: SideId) -> bool {
        let mut fixtures = self
            .latest_round()
            .into_iter()
            .flat_map(|round| &round.fixtures);
        fixtures.any(|sides| sides.contains(&one) && sides.contains(&other))
    }
}
