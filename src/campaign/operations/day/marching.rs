//! Has a force act on its orders: in the evening before the day, and again whenever it reaches a
//! place. What is left of the day then carries on to the next route, or the next order to march.

use super::run::DayRun;
use crate::campaign::Refusal;
use crate::campaign::fact::{Activity, ForceEvent};
use crate::campaign::theatre::{Leg, Order, Position, QueuedOrder, Speed};
use crate::dice::Dice;
use crate::rules::experience::Duty;
use crate::rules::march_time::TimeOfDay;

/// Whether an order is still being carried out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    UnderWay,
    Over,
}

impl DayRun<'_> {
    /// Works through a column's orders until it comes to one that takes time.
    pub(super) fn act(&mut self, index: usize) -> Result<(), Refusal> {
        if !self.columns[index].is_free() {
            return Ok(());
        }
        if let Some(battle) = self.columns[index].battle_site {
            if self.set_out_for(index, battle, self.columns[index].speed())? {
                return Ok(());
            }
            self.columns[index].battle_site = None;
        }

        while self.columns[index].is_free()
            && let Some(queued) = self.columns[index].status.orders.first().cloned()
        {
            let progress = match &queued.order {
                Order::Hold(_) | Order::Rest(_) | Order::Ambush(_) | Order::Screen(_) => {
                    self.stay(index, &queued)
                }
                Order::Detach(detachment) => self.detach(index, &queued, detachment)?,
                Order::Follow(leader) | Order::Join(leader) => {
                    self.follow(index, &queued, *leader)?
                }
                _ => self.march(index, &queued)?,
            };
            if progress == Progress::UnderWay {
                return Ok(());
            }
        }

        self.halt(index);
        Ok(())
    }

    /// Has a column that is on the agenda act again, unless it is already on its way.
    pub(super) fn carry_on(&mut self, index: usize) -> Result<(), Refusal> {
        self.halt_beside_its_leader(index);
        for follower in self.followers_of(index) {
            self.act_if_idle(follower)?;
        }
        self.act_if_idle(index)?;

        if !self.columns[index].status.position.is_marching() {
            self.enter_events(index)?;
        }
        Ok(())
    }

    fn act_if_idle(&mut self, index: usize) -> Result<(), Refusal> {
        if self.columns[index].status.position.is_marching() {
            return Ok(());
        }
        self.act(index)
    }

    /// Ends an order that has been carried out.
    pub(super) fn finish(&mut self, index: usize, queued: &QueuedOrder) -> Progress {
        self.record(index, ForceEvent::OrderEnded(queued.id));
        Progress::Over
    }

    /// Ends an order that cannot be carried out.
    pub(super) fn abandon(&mut self, index: usize, queued: &QueuedOrder) -> Progress {
        self.halt(index);
        self.record(index, ForceEvent::OrderAbandoned(queued.clone()));
        self.events.is_notable = true;
        Progress::Over
    }

    /// Acts on an order to stay where it is. Its days are counted from an evening.
    fn stay(&mut self, index: usize, queued: &QueuedOrder) -> Progress {
        self.halt(index);
        if !self.is_the_eve() {
            return Progress::UnderWay;
        }

        let eve = self.now.eve();
        let status = &self.columns[index].status;
        let has_run_out = match queued.order.days() {
            Some(days) => eve >= status.begins.unwrap_or(eve).plus(days),
            None => status.orders.len() > 1,
        };
        if has_run_out {
            return self.finish(index, queued);
        }

        let activity = match queued.order {
            Order::Rest(_) if self.is_supplied(index) => Activity::Rests,
            Order::Rest(_) => Activity::CannotRest,
            Order::Ambush(_) => Activity::LiesInAmbush,
            Order::Screen(_) => Activity::Screens,
            _ => Activity::Holds,
        };
        if status.begins.is_none() {
            self.record(
                index,
                ForceEvent::OrderBegun {
                    order: queued.id,
                    from: eve,
                    activity,
                },
            );
        }
        if activity == Activity::Rests {
            self.columns[index].duty = Duty::Rest;
        }
        Progress::UnderWay
    }

    /// Whether a column has an open route to a base.
    pub(super) fn is_supplied(&self, index: usize) -> bool {
        self.network.is_supplied(
            &self.state().theatre,
            self.side(index),
            self.position(index),
        )
    }

    /// Acts on an order to go to some place.
    fn march(&mut self, index: usize, queued: &QueuedOrder) -> Result<Progress, Refusal> {
        if self.columns[index].status.begins.is_none() {
            self.begin_march(index, queued);
        }
        let column = &self.columns[index];
        let begins = column.status.begins;
        let is_waiting_for_its_commander = begins.is_some_and(|begins| begins > self.now.eve());
        if is_waiting_for_its_commander || self.can_keep_going(index, column.speed()) {
            return Ok(Progress::UnderWay);
        }

        let position = self.position(index);
        let goal = match queued.order {
            Order::Withdraw => {
                self.state()
                    .nearest_base(&self.network, &self.columns[index].force, position)
            }
            Order::Scout(place) | Order::Storm(place) => Some(place),
            _ => {
                let mut places = queued.order.places().iter().copied().peekable();
                while let Some(place) = places.next_if(|&place| position == Position::At(place)) {
                    self.record(
                        index,
                        ForceEvent::WaypointPassed {
                            order: queued.id,
                            place,
                        },
                    );
                }
                places.next().or(position.place())
            }
        };

        let Some(goal) = goal.map(Position::At) else {
            return Ok(self.abandon(index, queued));
        };
        if goal == position || self.is_watching_the_enemy(index, goal) {
            if self.is_to_scout_next(index) {
                self.take_in_passing(index)?;
            }
            return Ok(self.act_at_goal(index, queued));
        }
        if self.set_out_for(index, goal, self.columns[index].speed())? {
            Ok(Progress::UnderWay)
        } else {
            Ok(self.abandon(index, queued))
        }
    }

    /// Takes up an order to move. A commander whose personality makes him slow throws to see
    /// whether he delays, except in a retreat or a pursuit.
    fn begin_march(&mut self, index: usize, queued: &QueuedOrder) {
        let state = &self.proposal.state;
        let force = &self.columns[index].force;
        let commander = state.serving_commander_of(force).filter(|_| {
            queued.order.can_be_delayed() && queued.id != QueuedOrder::own_id(force.id)
        });
        let mut activity = Activity::Marches;
        let mut days_lost = 0;

        if let Some(commander) = commander
            && let Some(delay) = state
                .rules
                .operations
                .delay(&commander.profile.personality.name)
        {
            let threw = self.dice.roll(state, force, Dice::D6);
            if threw.0 <= delay.on_up_to.into() {
                days_lost = delay.days;
            }
            activity = Activity::CommanderThrew {
                commander: commander.id,
                threw,
                days_lost,
            };
        }

        self.halt(index);
        let from = self.now.eve().plus(days_lost);
        self.record(
            index,
            ForceEvent::OrderBegun {
                order: queued.id,
                from,
                activity,
            },
        );
    }

    /// Whether a column is already marching for as long a day as it should, along an open route.
    fn can_keep_going(&self, index: usize, speed: Speed) -> bool {
        self.columns[index]
            .status
            .position
            .leg()
            .is_some_and(|leg| {
                let route = self.state().theatre.routes.get(&leg.route);
                route.is_some_and(|route| !route.is_cut)
                    && leg
                        .marching
                        .is_some_and(|marching| marching.is_forced == speed.is_forced)
            })
    }

    /// Acts on an order that has taken a column as far as it is to go. A scout stays there for the
    /// night, and then until it has another order. A storm is made in the evening.
    fn act_at_goal(&mut self, index: usize, queued: &QueuedOrder) -> Progress {
        let has_more_orders = self.columns[index].status.orders.len() > 1;
        let has_more_to_do = match queued.order {
            Order::Scout(_) => !(self.is_the_eve() && has_more_orders),
            Order::Storm(place) => self.state().is_hostile_fortress(place, self.side(index)),
            _ => false,
        };

        if has_more_to_do {
            Progress::UnderWay
        } else {
            self.finish(index, queued)
        }
    }

    /// Starts a column on the quickest way to a goal, and returns whether there is one.
    pub(super) fn set_out_for(
        &mut self,
        index: usize,
        goal: Position,
        speed: Speed,
    ) -> Result<bool, Refusal> {
        let Some((way, _)) = self
            .network
            .first_way(self.position(index), goal, speed.times)
        else {
            return Ok(false);
        };

        let is_on_that_way =
            self.position(index) == Position::Road(way) && self.can_keep_going(index, speed);
        if !is_on_that_way {
            self.set_out(index, way, speed)?;
        }
        Ok(true)
    }

    /// Starts a column along a way, as soon as it is ready and if any of its day is left.
    pub(super) fn set_out(&mut self, index: usize, way: Leg, speed: Speed) -> Result<(), Refusal> {
        let ready_at = self.columns[index].ready_at;
        if ready_at > self.now.time || self.now.time >= speed.halts_at() {
            self.halt(index);
            if ready_at > self.now.time && ready_at < speed.halts_at() {
                self.agenda.entry(ready_at).or_default().push(index);
            }
            return Ok(());
        }
        let Some(&route) = self.state().theatre.routes.get(&way.route) else {
            return Ok(());
        };

        self.take_in_passing(index)?;
        self.record(
            index,
            ForceEvent::SetOut(way.set_out(&route, speed, self.now)),
        );
        for follower in self.followers_of(index) {
            self.act_if_idle(follower)?;
        }
        Ok(())
    }

    /// Has a column take the place that it is marching through. One at which it stays the night is
    /// taken in the evening.
    fn take_in_passing(&mut self, index: usize) -> Result<(), Refusal> {
        let column = &self.columns[index];
        if let Position::At(place) = column.status.position
            && column.has_arrived
            && column.status.takes_ground()
            && self.state().can_occupy(column.force.side, place)
            && !self.is_contested(self.traffic.at(place))
        {
            let capture = self.state().capture(place, column.force.side, &[]);
            self.enter_events(index)?;
            self.enter([capture])?;
        }
        Ok(())
    }

    /// Brings a column to the end of its route, and returns whether it has now got there. A hostile
    /// fortress ends its march for the day.
    pub(super) fn arrive(&mut self, index: usize) -> bool {
        let leg = self.columns[index].status.position.leg();
        let is_there = |leg: &Leg| leg.marching.is_some() && leg.done_at(self.now) == Leg::WHOLE;
        let Some(Leg {
            from, to: place, ..
        }) = leg.filter(is_there)
        else {
            return false;
        };

        self.record(index, ForceEvent::Arrived { place, from });
        self.columns[index].has_arrived = true;
        if self.state().is_hostile_fortress(place, self.side(index)) {
            self.columns[index].ready_at = TimeOfDay::NIGHTFALL;
        }

        let column = &self.columns[index];
        let Some(queued) = column.status.orders.first().cloned() else {
            return true;
        };
        let is_its_goal = match queued.order {
            Order::Withdraw => self.state().is_thought_a_base(place, &column.force),
            _ => queued.order.places() == [place],
        };
        if is_its_goal {
            self.events.arrived.push(column.force.id);
        }
        if is_its_goal && !self.is_to_scout_next(index) {
            self.act_at_goal(index, &queued);
        }
        true
    }

    /// Whether a column's next order is to scout. It must first fight for the place that it has
    /// marched to, and take it, neither of which a scout would do.
    fn is_to_scout_next(&self, index: usize) -> bool {
        let next = self.columns[index].status.orders.get(1);
        next.is_some_and(|next| matches!(next.order, Order::Scout(_)))
    }

    /// Halts any force that was on the march when it lost its last unit.
    pub(super) fn halt_forces_with_no_men(&mut self) -> Result<(), Refusal> {
        let state = self.state().clone();
        for (&force, status) in &state.theatre.statuses {
            if status.position.is_marching() && self.index_of(force).is_none() {
                self.enter([ForceEvent::Halted(status.position.halted(state.date)).of(force)])?;
            }
        }
        Ok(())
    }
}
