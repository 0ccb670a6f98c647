//! Carries out the orders that concern two forces of one side: to follow, to join and to detach.

use super::marching::Progress;
use super::run::DayRun;
use crate::campaign::fact::{Activity, ForceEvent, MapChange};
use crate::campaign::theatre::{
    Detachment, Force, Leg, MAX_FORCES, Order, Position, QueuedOrder, Speed,
};
use crate::campaign::{ForceId, OrderId, Refusal};
use crate::rules::march_time::MarchTime;

impl DayRun<'_> {
    /// The index of another force, if a column is at the same spot and both are free.
    pub(super) fn stands_with(&self, index: usize, other: ForceId) -> Option<usize> {
        self.index_of(other)
            .filter(|&other| self.columns[other].is_free() && self.spot(index) == self.spot(other))
    }

    /// Where a column is. One that has only just set out is still at its place.
    fn spot(&self, index: usize) -> Position {
        match self.position(index) {
            Position::Road(leg) if leg.done == 0 => Position::At(leg.from),
            position => position,
        }
    }

    /// Acts on an order to follow or join a force, by making for where it stands, or for the place
    /// that it is marching to.
    pub(super) fn follow(
        &mut self,
        index: usize,
        queued: &QueuedOrder,
        leader: ForceId,
    ) -> Result<Progress, Refusal> {
        let beside = self.stands_with(index, leader);
        let Some(leader) = self.index_of(leader).filter(|&leader| leader != index) else {
            return Ok(self.abandon(index, queued));
        };
        if beside.is_some() && matches!(queued.order, Order::Join(_)) {
            self.merge(index, leader)?;
            return Ok(Progress::Over);
        }

        if self.columns[index].status.begins.is_none() {
            let from = self.now.eve();
            self.record(
                index,
                ForceEvent::OrderBegun {
                    order: queued.id,
                    from,
                    activity: Activity::Marches,
                },
            );
        }

        let mut speed = self.columns[index].speed();
        if beside.is_some() {
            let leaders = self.columns[leader].speed();
            speed = Speed {
                times: speed.times.slower(leaders.times),
                ..leaders
            };
        }
        let is_waiting_with_it =
            beside.is_some() && !self.columns[leader].status.position.is_marching();
        let goal = match self.halted_on_a_road(leader) {
            Some(spot) => Some(Position::Road(spot)),
            None => self.position(leader).heading().map(Position::At),
        };

        match goal.filter(|&goal| goal != self.position(index) && !is_waiting_with_it) {
            None => self.halt(index),
            Some(goal) if self.set_out_for(index, goal, speed)? => {
                self.expect_to_pass(index, goal, speed)
            }
            Some(_) => return Ok(self.abandon(index, queued)),
        }
        Ok(Progress::UnderWay)
    }

    fn halted_on_a_road(&self, index: usize) -> Option<Leg> {
        let leg = self.columns[index].status.position.leg();
        leg.filter(|leg| leg.marching.is_none())
    }

    /// Puts a column on the agenda for when it will have come to a spot on the road that it is on.
    fn expect_to_pass(&mut self, index: usize, spot: Position, speed: Speed) {
        if let Some((way, time)) = self
            .network
            .first_way(self.position(index), spot, speed.times)
            && spot.leg().is_some_and(|spot| spot.route == way.route)
        {
            let when = self.now.time.plus(time + MarchTime::MINUTE);
            self.agenda.entry(when).or_default().push(index);
        }
    }

    /// Halts a column beside its leader, if it has just come up with him on a road.
    pub(super) fn halt_beside_its_leader(&mut self, index: usize) {
        let status = &self.columns[index].status;
        if status.position.is_marching()
            && let Some(leader) = status.first_order().and_then(Order::leader)
            && let Some(spot) = self
                .index_of(leader)
                .and_then(|leader| self.halted_on_a_road(leader))
            && let Some(leg) = self.position(index).leg()
            && leg.route == spot.route
            && leg.done >= spot.facing_from(leg.from).done
        {
            self.record(index, ForceEvent::Halted(Position::Road(spot)));
        }
    }

    /// Makes one column part of another.
    fn merge(&mut self, index: usize, into: usize) -> Result<(), Refusal> {
        self.halt(index);
        self.enter_events(index)?;
        self.enter_events(into)?;
        self.wear_down_before_joining(index, into)?;

        let joining = self.columns[index].force.clone();
        let leader = self.columns[into].force.id;
        self.enter([
            ForceEvent::BrokenUp { into: Some(leader) }.of(joining.id),
            ForceEvent::UnitsJoined(joining.units.to_vec()).of(leader),
        ])?;

        self.traffic
            .shift(index, self.columns[index].status.position, Position::Away);
        self.columns[index].is_gone = true;
        self.events.is_notable = true;
        self.note_change_of_units(into)
    }

    /// Acts on an order to detach units, which become a force where their parent stands.
    pub(super) fn detach(
        &mut self,
        index: usize,
        queued: &QueuedOrder,
        detachment: &Detachment,
    ) -> Result<Progress, Refusal> {
        let parent = self.columns[index].force.clone();
        let state = self.state();
        if !state.can_detach(&parent, &detachment.units) || state.theatre.forces.len() >= MAX_FORCES
        {
            return Ok(self.abandon(index, queued));
        }

        self.halt(index);
        self.finish(index, queued);
        self.enter_events(index)?;

        let state = self.state();
        let force = Force {
            id: ForceId(state.theatre.next_id()),
            name: detachment.name.clone(),
            commander: None,
            units: detachment.units.as_slice().into(),
            ..parent
        };
        let mut events = state.start_of_detachment(self.columns[index].force.id);
        events.push(ForceEvent::StandingOrdersSet(detachment.standing));
        for (order, number) in detachment.orders.iter().zip(1..) {
            let id = OrderId(force.id.0.saturating_add(number));
            events.push(ForceEvent::OrderGiven(QueuedOrder {
                id,
                order: order.clone(),
            }));
        }

        let events = events.into_iter().map(|event| event.of(force.id));
        self.enter(
            [MapChange::ForceFormed(force.clone())]
                .into_iter()
                .chain(events),
        )?;
        self.note_change_of_units(index)?;

        let detached = self.add_column(&force);
        if let Ok([parent, detachment]) = self.columns.get_disjoint_mut([index, detached]) {
            detachment.share_the_day_of(parent);
        }
        self.act(detached)?;
        Ok(Progress::Over)
    }

    /// Brings a column's units and pace up to date. If it is on the march, it goes on at the new
    /// pace.
    fn note_change_of_units(&mut self, index: usize) -> Result<(), Refusal> {
        let force = self.state().force(self.columns[index].force.id)?.clone();
        self.columns[index].times = self.state().march_times_of(&force);
        self.columns[index].force = force;

        if self.columns[index].status.position.is_marching() {
            self.halt(index);
            self.act(index)?;
        }
        Ok(())
    }
}
