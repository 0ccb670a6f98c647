//! The past of each unit and character. Only the moments at which something touched it are
//! kept; the days between are worked out again when they are asked for.

use std::sync::Arc;

use super::fact::{Engagement, Fact};
use super::register::MAX_ID;
use super::roster::Unit;
use super::{Date, Id, Member, Node, State};
use crate::rules::edna::Edna;
use crate::rules::experience::{Condition, Stage, Strength};
use crate::rules::rulebook::{RuleChange, Rulebook};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Dawn,
    Entry,
    /// Absent men came back.
    Return,
}

/// A member just after something happened to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub date: Date,
    pub cause: Cause,
    /// The place in the timeline of its entry, or of the one that the clock was running on to.
    pub step: u32,
    pub condition: Condition,
    pub strength: Strength,
    pub serving: bool,
}

/// A member at the end of a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day {
    pub date: Date,
    pub condition: Condition,
    pub strength: Strength,
    pub stage: Stage,
    pub edna: Edna,
}

#[derive(Clone, Debug)]
struct Edition {
    /// The number of steps that precede it.
    after: usize,
    from: Date,
    rules: Arc<Rulebook>,
}

#[derive(Clone, Debug)]
pub struct History {
    tracks: Vec<Vec<Point>>,
    /// The track of each point since `settled` steps, in the order recorded, so that the latest are quick to take back.
    order: Vec<u32>,
    settled: usize,
    first_rules: Arc<Rulebook>,
    editions: Vec<Edition>,
}

fn track_index(member: Member) -> usize {
    match member {
        Member::Unit(id) => id.index() * 2,
        Member::Character(id) => id.index() * 2 + 1,
    }
}

fn unit_point(unit: &Unit, date: Date, cause: Cause, step: usize) -> Point {
    Point {
        date,
        cause,
        step: step as u32,
        condition: unit.condition,
        strength: unit.strength,
        serving: unit.is_serving(),
    }
}

impl History {
    pub(super) fn new(origin: &State) -> Self {
        Self {
            tracks: Vec::new(),
            order: Vec::new(),
            settled: 0,
            first_rules: origin.rules.clone(),
            editions: Vec::new(),
        }
    }

    /// Makes room for all that these facts will record. Tracks that grew side by side would take twice the memory.
    pub(super) fn reserve<'a>(&mut self, facts: impl Iterator<Item = &'a Fact>) {
        let mut counts: Vec<usize> = Vec::new();
        let mut count = |member, points| {
            let index = track_index(member).min(2 * MAX_ID + 1);
            counts.resize(counts.len().max(index + 1), 0);
            counts[index] += points;
        };
        for fact in facts {
            fact.nodes().filter_map(Node::member).for_each(|member| count(member, 1));
            let Fact::Battle(battle) = fact else { continue };
            for Engagement { unit, lost, .. } in &battle.units {
                count(Member::Unit(*unit), [lost.wounded, lost.fled].iter().filter(|men| !men.is_none()).count());
            }
        }
        self.tracks.resize_with(self.tracks.len().max(counts.len()), Vec::new);
        self.tracks.iter_mut().zip(counts).for_each(|(track, points)| track.reserve_exact(points));
    }

    pub(super) fn record_return(&mut self, step: usize, unit: &Unit, date: Date) {
        self.record(Member::Unit(unit.id), unit_point(unit, date, Cause::Return, step));
    }

    pub(super) fn record_fact(&mut self, step: usize, fact: &Fact, after: &State) {
        let (date, cause) = (after.date, Cause::Entry);
        let is_a_new_board = matches!(fact, Fact::Rules(RuleChange::Board { .. }));
        let everyone =
            is_a_new_board.then(|| after.all_nodes().filter(|&node| after.holds(node))).into_iter().flatten();
        for member in fact.nodes().chain(everyone).filter_map(Node::member) {
            let point = match member {
                Member::Unit(id) => after.units.get(id).map(|unit| unit_point(unit, date, cause, step)),
                Member::Character(id) => after.characters.get(id).map(|character| {
                    let serving = character.is_serving();
                    let strength = Strength(serving.into());
                    Point { date, cause, step: step as u32, condition: character.condition, strength, serving }
                }),
            };
            point.into_iter().for_each(|point| self.record(member, point));
        }
        if matches!(fact, Fact::Rules(_)) {
            self.editions.push(Edition { after: step, from: date, rules: after.rules.clone() });
        }
    }

    fn record(&mut self, member: Member, point: Point) {
        let index = track_index(member);
        if self.tracks.len() <= index {
            self.tracks.resize_with(index + 1, Vec::new);
        }
        self.tracks[index].push(point);
        self.order.push(index as u32);
    }

    /// The first `steps` steps will seldom be taken back.
    pub(super) fn settle(&mut self, steps: usize) {
        self.order.clear();
        self.settled = steps;
    }

    /// Forgets all but the first `steps` steps.
    pub(super) fn truncate(&mut self, steps: usize) {
        let is_later = |point: &mut Point| point.step as usize >= steps;
        while self.order.pop_if(|index| self.tracks[*index as usize].pop_if(is_later).is_some()).is_some() {}
        if steps < self.settled {
            self.tracks.iter_mut().for_each(|track| while track.pop_if(is_later).is_some() {});
            self.settle(steps);
        }
        self.editions.retain(|edition| edition.after < steps);
    }

    /// The rules in force at the end of a day.
    pub fn rules_on(&self, date: Date) -> &Rulebook {
        self.editions.iter().rfind(|edition| edition.from <= date).map_or(&self.first_rules, |edition| &edition.rules)
    }

    /// Every dawn and every happening up to the end of `until`, starting at `from` or earlier.
    pub(super) fn points(&self, member: Member, from: Date, until: Date) -> impl Iterator<Item = Point> {
        let track = self.tracks.get(track_index(member)).map_or(&[][..], Vec::as_slice);
        let start = track.partition_point(|point| point.date < from).saturating_sub(1);
        let mut recorded = track[start..].iter().copied().peekable();
        let first = recorded.next().filter(|point| point.date <= until);
        std::iter::successors(first, move |last| {
            recorded.next_if(|next| next.date == last.date).or_else(|| {
                let mut dawn = Point { date: last.date.plus(1), cause: Cause::Dawn, ..*last };
                if dawn.serving {
                    dawn.condition.end_day(self.rules_on(last.date));
                }
                (last.date < until).then_some(dawn)
            })
        })
    }

    fn day(&self, Point { date, condition, strength, .. }: Point) -> Day {
        let rules = self.rules_on(date);
        Day { date, condition, strength, stage: rules.stage(&condition), edna: rules.effective_edna(&condition) }
    }

    /// It works out only the days since the last thing to touch the member before each date.
    pub(super) fn sampled(&self, member: Member, dates: &[Date]) -> impl Iterator<Item = Option<Day>> {
        let (mut track, mut last) = (self.tracks.get(track_index(member)).map_or(&[][..], Vec::as_slice), None);
        dates.iter().map(move |&date| {
            let (passed, later) = track.split_at(track.iter().take_while(|point| point.date <= date).count());
            (track, last) = (later, passed.last().copied().or(last));
            let point: &mut Point = last.as_mut().filter(|point| point.serving || point.date == date)?;
            for day in 0..date.days_since(point.date) {
                point.condition.end_day(if self.editions.is_empty() {
                    &self.first_rules
                } else {
                    self.rules_on(point.date.plus(day))
                });
            }
            point.date = date;
            Some(self.day(*point))
        })
    }

    /// One for each day on which the member was on the roster, until it last served.
    pub(super) fn days(&self, member: Member, from: Date, until: Date) -> Vec<Day> {
        let mut days: Vec<Day> = Vec::new();
        let mut served = 0;
        for point in self.points(member, from, until).filter(|point| point.date >= from) {
            days.pop_if(|day| day.date == point.date);
            days.push(self.day(point));
            if point.serving || point.cause != Cause::Dawn {
                served = days.len();
            }
        }
        days.truncate(served);
        days
    }
}
