//! Works out the standings of a league or a ladder, and draws its next round.

use std::cmp::Reverse;

use super::league::{Record, Round};
use super::{Node, SessionId, SideId, State};
use crate::rules::between_battles::{LeagueRule, Pairing};

impl State {
    /// The sides with their records, the leader first. Wins break a tie, and then fewer defeats.
    pub fn standings(&self, rule: LeagueRule) -> Vec<(SideId, Record)> {
        let mut standings: Vec<_> = self
            .current_sides()
            .map(|side| (side.id, self.league.record_of(side.id)))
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

    /// The sides that play round after round, which are all but a solo player's passing rivals.
    pub fn regular_sides(&self) -> impl Iterator<Item = SideId> {
        let sides = self.current_sides().map(|side| side.id);
        sides.filter(|&side| !self.league.is_a_solo_rival(side))
    }

    /// The fixtures that are still to be played, oldest first.
    pub fn fixtures_to_play(&self) -> impl Iterator<Item = [SideId; 2]> {
        let fixtures = self.league.unplayed.iter().map(|&(_, sides)| sides);
        fixtures.filter(|sides| {
            sides
                .iter()
                .all(|&side| self.is_on_roster(Node::Side(side)))
        })
    }

    /// Pairs the sides for the next round.
    pub(super) fn draw_round(&self, rule: LeagueRule, session: SessionId) -> Round {
        let sides: Vec<SideId> = self.regular_sides().collect();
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
            .filter(|&side| !self.league.is_a_solo_rival(side))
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

        // If that leaves the bottom two to meet again, they change partners with the pair above.
        let are_new = |one, other| !self.league.were_paired_last_time(one, other);
        if let [.., above, bottom] = &mut fixtures[..]
            && !are_new(bottom[0], bottom[1])
            && are_new(above[0], bottom[0])
            && are_new(above[1], bottom[1])
        {
            std::mem::swap(&mut above[1], &mut bottom[0]);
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
