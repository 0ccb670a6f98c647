//! Gives each unit its *duty* for the coming day, such as marching or resting, from what its force
//! is doing. A force that has been on alert for too long in hostile country becomes *nervous*, and
//! tests its morale.

use std::collections::BTreeMap;

use super::run::DayRun;
use crate::campaign::fact::{Change, Fact, ForceEvent};
use crate::campaign::roster::Unit;
use crate::campaign::theatre::{Force, Position};
use crate::campaign::{Node, Refusal, State};
use crate::rules::experience::{Duty, Purpose};

/// What a unit or character is to do today.
#[derive(Clone, Copy, Default)]
struct Posting {
    /// Its duty. `None` leaves it on the duty that it has.
    duty: Option<Duty>,
    is_nervous: bool,
}

impl DayRun<'_> {
    /// Enters what each force has set about, and the duties that follow from it.
    pub(super) fn enter_duties(&mut self) -> Result<(), Refusal> {
        let mut postings = BTreeMap::new();
        let mut nervous = Vec::new();

        for index in 0..self.columns.len() {
            if self.columns[index].is_gone {
                continue;
            }
            let posting = Posting {
                duty: self.duty(index),
                is_nervous: self.update_alert(index),
            };
            self.enter_events(index)?;
            self.add_postings(
                self.state(),
                &self.columns[index].force,
                posting,
                &mut postings,
            );
            if posting.is_nervous {
                nervous.push(index);
            }
        }

        self.enter_postings(&self.state().clone(), &postings)?;
        for index in nervous {
            self.enter_tests(index, Purpose::Morale, 0)?;
        }
        Ok(())
    }

    /// A column's duty. `None` for one that is off the map with no orders.
    fn duty(&self, index: usize) -> Option<Duty> {
        let column = &self.columns[index];
        match column.status.position {
            _ if column.contact.is_some() => Some(Duty::Line),
            position if position.is_marching() => Some(Duty::March),
            Position::Away if column.status.orders.is_empty() => None,
            _ => Some(column.duty),
        }
    }

    /// Keeps track of how long a column has been on alert in hostile country, and returns whether
    /// it is nervous today.
    fn update_alert(&mut self, index: usize) -> bool {
        let eve = self.now.eve();
        let status = &self.columns[index].status;
        let is_strained = status.is_alert && self.is_in_hostile_country(index);
        let since = is_strained.then(|| status.alert_since.unwrap_or(eve));
        if since != status.alert_since {
            self.record(index, ForceEvent::AlertSince(since));
        }

        let nervous_after = self.state().rules.operations.readiness.nervous_after;
        since.is_some_and(|since| eve.days_since(since) >= nervous_after.into())
    }

    /// Whether a column is at or next to a place that it takes to be the enemy's. Off the map, it
    /// always is.
    fn is_in_hostile_country(&self, index: usize) -> bool {
        let is_hostile = |place| {
            self.state()
                .is_thought_hostile(place, &self.columns[index].force)
        };
        match self.position(index) {
            Position::Away => true,
            Position::At(place) => {
                is_hostile(place) || self.network.neighbours(place).any(is_hostile)
            }
            Position::Road(leg) => is_hostile(leg.from) || is_hostile(leg.to),
        }
    }

    /// Gives a force's posting to its units and its commander. While it stands in reserve, any
    /// units that the umpire has sent to rest go on resting.
    fn add_postings(
        &self,
        state: &State,
        force: &Force,
        posting: Posting,
        postings: &mut BTreeMap<Node, Posting>,
    ) {
        let is_resting = |unit: &Unit| unit.condition.duty == Duty::Rest;
        let position = state.theatre.status_of(force.id).position;
        let some_may_rest = posting.duty == Some(Duty::Reserve)
            && state.units_of(force).any(is_resting)
            && !state.units_of(force).all(is_resting)
            && self
                .network
                .is_supplied(&state.theatre, force.side, position);

        for unit in state.units_of(force) {
            let goes_on_resting = some_may_rest && is_resting(unit);
            let duty = posting.duty.filter(|_| !goes_on_resting);
            postings.insert(Node::Unit(unit.id), Posting { duty, ..posting });
        }

        let commander = force.commander.map(Node::Character);
        if let Some(commander) = commander.filter(|&node| state.side_of(node) == Some(force.side)) {
            postings.insert(commander, posting);
        }
    }

    /// Enters the postings that change anything. Characters go with their units, and a unit that
    /// has left its force stops being nervous.
    fn enter_postings(
        &mut self,
        state: &State,
        postings: &BTreeMap<Node, Posting>,
    ) -> Result<(), Refusal> {
        let units = state
            .current_units()
            .map(|unit| (Node::Unit(unit.id), unit.parent, &unit.condition));
        let characters = state
            .characters
            .iter()
            .filter(|character| character.is_serving())
            .map(|character| {
                (
                    Node::Character(character.id),
                    character.parent,
                    &character.condition,
                )
            });
        let mut by_duty: BTreeMap<Duty, Vec<Node>> = BTreeMap::new();
        let mut by_nerves: BTreeMap<bool, Vec<Node>> = BTreeMap::new();

        for (node, parent, condition) in units.chain(characters) {
            let posting = postings.get(&node).or(postings.get(&parent));
            let posting = posting.copied().unwrap_or_default();
            if let Some(duty) = posting.duty.filter(|&duty| duty != condition.duty) {
                by_duty.entry(duty).or_default().push(node);
            }
            if posting.is_nervous != condition.nervous {
                by_nerves.entry(posting.is_nervous).or_default().push(node);
            }
        }

        for (duty, who) in by_duty {
            let changes = vec![Change::Duty(duty)];
            self.proposal.enter(Fact::Edit { who, changes })?;
        }
        for (is_nervous, who) in by_nerves {
            let changes = vec![Change::Nervous(is_nervous)];
            self.proposal.enter(Fact::Edit { who, changes })?;
        }
        Ok(())
    }
}
