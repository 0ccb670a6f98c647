//! The state of a day while it is being run, and the ways of recording what happens in it. The
//! other files of this folder each add one part of the day's work to [`DayRun`].

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::column::Column;
use super::traffic::Traffic;
use crate::campaign::fact::{Fact, ForceEvent, MapChange, Tests};
use crate::campaign::operations::dice::ForceDice;
use crate::campaign::proposal::Proposal;
use crate::campaign::theatre::{DayAndTime, Force, Network, Order, Position};
use crate::campaign::{ContactId, ForceId, Member, Refusal, SideId, State};
use crate::dice::Dice;
use crate::rules::experience::{Purpose, Situation};
use crate::rules::march_time::TimeOfDay;

/// What happened on one day that may stop an advance.
#[derive(Default)]
pub struct DayEvents {
    /// The contacts that began.
    pub contacts: Vec<ContactId>,
    /// The forces that reached the end of a march.
    pub arrived: Vec<ForceId>,
    /// Whether there was anything else that the umpire would want to stop for.
    pub is_notable: bool,
}

impl DayEvents {
    pub fn is_an_event(&self) -> bool {
        self.is_notable || !self.arrived.is_empty() || !self.contacts.is_empty()
    }
}

/// Columns that find themselves together, each named by its index.
pub struct Meeting {
    pub site: Position,
    pub columns: Vec<usize>,
    /// Those that have just come up.
    pub movers: Vec<usize>,
}

impl Meeting {
    pub fn has_moved(&self, index: usize) -> bool {
        self.movers.contains(&index)
    }

    pub fn first(&self, fits: impl Fn(usize) -> bool) -> Option<usize> {
        self.columns.iter().copied().find(|&index| fits(index))
    }
}

/// One day as it is being run. Its methods name a force by its index in `columns`.
pub struct DayRun<'a> {
    pub proposal: &'a mut Proposal,
    pub dice: &'a mut ForceDice,
    pub network: Rc<Network>,
    pub now: DayAndTime,
    pub events: DayEvents,

    pub columns: Vec<Column>,
    indices: FxHashMap<ForceId, usize>,
    /// For each force, the columns that have an order to follow or join it.
    followers: FxHashMap<ForceId, Vec<usize>>,
    pub traffic: Traffic,
    /// The columns that are due to reach a place, or to be ready to set out, at each time.
    pub agenda: BTreeMap<TimeOfDay, Vec<usize>>,
}

impl<'a> DayRun<'a> {
    /// The day after the one that the proposal has reached, before anything has moved.
    pub fn new(proposal: &'a mut Proposal, dice: &'a mut ForceDice) -> Self {
        let state = proposal.state.clone();
        let now = DayAndTime::morning_after(state.date);
        dice.start_day(now.day);

        let mut day = Self::with_no_forces(proposal, dice, now);
        for force in state.active_forces() {
            day.add_column(force);
        }
        for contact in state.contacts() {
            for index in contact
                .forces
                .iter()
                .filter_map(|force| day.indices.get(force))
            {
                day.columns[*index].contact = Some(contact.id);
            }
        }
        day
    }

    /// A day to which columns have yet to be added.
    pub fn with_no_forces(
        proposal: &'a mut Proposal,
        dice: &'a mut ForceDice,
        now: DayAndTime,
    ) -> Self {
        Self {
            network: proposal.network(),
            proposal,
            dice,
            now,
            events: DayEvents::default(),
            columns: Vec::new(),
            indices: FxHashMap::default(),
            followers: FxHashMap::default(),
            traffic: Traffic::default(),
            agenda: BTreeMap::new(),
        }
    }

    pub fn state(&self) -> &State {
        &self.proposal.state
    }

    /// Whether orders are still being taken up, in the evening before the day.
    pub fn is_the_eve(&self) -> bool {
        self.state().date < self.now.day
    }

    /// Starts to follow a force, and returns its index.
    pub fn add_column(&mut self, force: &Force) -> usize {
        let index = self.columns.len();
        let column = Column::new(self.state(), force, self.now);

        let orders = column.status.orders.iter().map(|queued| &queued.order);
        for leader in orders.filter_map(Order::leader) {
            self.followers.entry(leader).or_default().push(index);
        }
        self.traffic
            .shift(index, Position::Away, column.status.position);
        self.indices.insert(force.id, index);
        self.columns.push(column);
        self.expect_arrival(index);
        index
    }

    /// The index of a force, if it still exists and has any men.
    pub fn index_of(&self, force: ForceId) -> Option<usize> {
        let index = self.indices.get(&force).copied();
        index.filter(|&index| !self.columns[index].is_gone)
    }

    /// The columns whose present order is to follow or join this one.
    pub fn followers_of(&self, index: usize) -> Vec<usize> {
        let leader = self.columns[index].force.id;
        let mut followers = self.followers.get(&leader).cloned().unwrap_or_default();
        followers.retain(|&follower| {
            self.columns[follower]
                .status
                .first_order()
                .and_then(Order::leader)
                == Some(leader)
        });
        followers
    }

    pub fn side(&self, index: usize) -> SideId {
        self.columns[index].force.side
    }

    pub fn are_hostile(&self, one: usize, other: usize) -> bool {
        self.state()
            .theatre
            .are_hostile(self.side(one), self.side(other))
    }

    /// Whether any of these columns are enemies.
    pub fn is_contested(&self, indices: &[usize]) -> bool {
        let sides: Vec<SideId> = indices.iter().map(|&index| self.side(index)).collect();
        self.state().theatre.any_are_hostile(&sides)
    }

    /// Where a column would be if it stopped now.
    pub fn position(&self, index: usize) -> Position {
        self.columns[index].status.position.halted_at(self.now)
    }

    /// Applies an event to a column, and keeps it to be entered in the journal.
    pub fn record(&mut self, index: usize, event: ForceEvent) {
        let column = &mut self.columns[index];
        let from = column.status.position;
        column.count_march(&self.proposal.state, self.now);
        column.status.apply(&event);
        column.last_event_at = self.now.time;

        if event.is_a_move() {
            self.traffic.shift(index, from, column.status.position);
            self.expect_arrival(index);
        }
        self.columns[index].pending_events.push(event);
    }

    /// Puts a column on the agenda, if it is to reach a place today.
    fn expect_arrival(&mut self, index: usize) {
        let leg = self.columns[index].status.position.leg();
        if let Some(arrival) = leg.and_then(|leg| leg.arrival())
            && arrival.day <= self.now.day
        {
            self.agenda.entry(arrival.time).or_default().push(index);
        }
    }

    /// Stops a column where it is, if it is marching.
    pub fn halt(&mut self, index: usize) {
        if self.columns[index].status.position.is_marching() {
            self.record(index, ForceEvent::Halted(self.position(index)));
        }
    }

    /// The fact for changes that happened at some time today, or in the evening before.
    pub fn fact_at(&self, time: TimeOfDay, changes: impl IntoIterator<Item = MapChange>) -> Fact {
        if self.is_the_eve() {
            Fact::map(changes)
        } else {
            Fact::map_at(time, changes)
        }
    }

    /// Enters changes that happen now, as one entry, unless there are none.
    pub fn enter(&mut self, changes: impl IntoIterator<Item = MapChange>) -> Result<(), Refusal> {
        let fact = self.fact_at(self.now.time, changes);
        if !fact.map_changes().is_empty() {
            self.proposal.enter(fact)?;
        }
        Ok(())
    }

    /// Enters all that a column has done since it was last entered.
    pub fn enter_events(&mut self, index: usize) -> Result<(), Refusal> {
        let events = std::mem::take(&mut self.columns[index].pending_events);
        if !events.is_empty() {
            let column = &self.columns[index];
            let changes = events.into_iter().map(|event| event.of(column.force.id));
            let fact = self.fact_at(column.last_event_at, changes);
            self.proposal.enter(fact)?;
        }
        Ok(())
    }

    /// Throws and enters a morale test for every unit of a column that can take one.
    pub fn enter_tests(
        &mut self,
        index: usize,
        purpose: Purpose,
        modifier: i8,
    ) -> Result<(), Refusal> {
        let state = &self.proposal.state;
        let force = &self.columns[index].force;
        let situation = Situation {
            modifier,
            ..state.situation(purpose)
        };

        let mut taken = Vec::new();
        for unit in state.units_of(force) {
            let threw = self.dice.roll(state, force, Dice::TWO_D6);
            taken.extend(state.resolve_test(Member::Unit(unit.id), &situation, threw));
        }

        if !taken.is_empty() {
            self.proposal.enter(Fact::Tests(Tests {
                purpose,
                under_fire: false,
                modifier,
                taken,
            }))?;
        }
        Ok(())
    }
}
