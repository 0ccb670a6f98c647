//! Works out where a force's queue of orders would take it, when, and at what cost in men, if
//! nothing gets in its way. The window shows this itinerary, and a new order is refused if it
//! cannot be carried out. A force is a body of units that moves on the map as one.

use super::likely_wear::{LikelyWear, PlannedDay, wear_by_order};
use crate::campaign::fact::ForceEvent;
use crate::campaign::refusal::OrderError;
use crate::campaign::theatre::{
    DayAndTime, Detachment, Force, ForceStatus, Leg, MarchPlan, Network, Order, Position,
    QueuedOrder, Speed,
};
use crate::campaign::{Date, ForceId, OrderId, PlaceId, State, UnitId};
use crate::rules::march_time::{MarchTime, TimeOfDay};
use crate::rules::operations::MarchTimes;
use crate::rules::wear::Effort;

/// Wear is not reckoned for days that are farther ahead than this.
const MOST_DAYS_RECKONED: i32 = 1_000;

/// One order of an itinerary, with its dates.
#[derive(Clone, Debug, PartialEq)]
pub struct ItineraryStep {
    pub id: OrderId,
    pub order: Order,
    pub from: Date,
    /// The day on which it ends. `None` if it lasts until further orders.
    pub until: Option<Date>,
    /// When a march reaches its last place.
    pub arrival: Option<DayAndTime>,
    /// The places that a march reaches, in order.
    pub through: Vec<PlaceId>,
    pub wear: LikelyWear,
}

impl ItineraryStep {
    /// Says when the order should end: `16 Jun, 14:35` for a march, and `18 Jun` for any other.
    pub fn end_in_words(&self) -> Option<String> {
        let arrival = self.arrival.map(|arrival| arrival.to_string());
        arrival.or_else(|| self.until.map(Date::short))
    }
}

/// A force on its way through its orders.
struct Traveller<'a> {
    state: &'a State,
    network: &'a Network,
    force: Force,
    position: Position,
    now: DayAndTime,

    /// How far its supplies have to come. `None` if it is cut off.
    supply_line: Option<MarchTime>,
    /// How it spends each day from tomorrow on, if the campaign has the rule of wear.
    days: Vec<PlannedDay>,
}

impl State {
    /// The force with this id, or an error if it no longer exists.
    pub fn force(&self, id: ForceId) -> Result<&Force, OrderError> {
        self.theatre.forces.get(&id).ok_or(OrderError::NoSuchForce)
    }

    /// The nearest place that a force takes to be a friendly base.
    pub(super) fn nearest_base(
        &self,
        network: &Network,
        force: &Force,
        from: Position,
    ) -> Option<PlaceId> {
        let is_a_base = |place| self.is_thought_a_base(place, force);
        let nearest = network.nearest(from, self.march_times_of(force), is_a_base);
        nearest.map(|reached| reached.place)
    }

    /// Whether these are some of a force's units, each named once, but not all.
    pub fn can_detach(&self, force: &Force, units: &[UnitId]) -> bool {
        let own = || self.units_of(force).map(|unit| unit.id);
        !units.is_empty()
            && own().filter(|unit| units.contains(unit)).count() == units.len()
            && own().count() > units.len()
    }

    /// The events that start a detachment where its parent is, as alert, as well fed, and
    /// under the computer if its parent is.
    pub fn start_of_detachment(&self, parent: ForceId) -> Vec<ForceEvent> {
        let status = self.theatre.status_of(parent);
        let mut events = vec![ForceEvent::Placed {
            position: status.position.halted(self.date),
            came_from: status.came_from,
        }];

        if status.is_alert {
            events.push(ForceEvent::AlertSet(true));
            events.push(ForceEvent::AlertSince(status.alert_since));
        }
        if status.computer.is_some() {
            events.push(ForceEvent::ComputerSet(status.computer));
        }
        if status.stores_eaten > 0 {
            events.push(ForceEvent::StoresEaten(status.stores_eaten));
        }
        events
    }

    /// The steps for as many of a force's orders as can be carried out, and the reason why the next
    /// cannot.
    pub fn itinerary(
        &self,
        network: &Network,
        force: &Force,
        status: &ForceStatus,
    ) -> (Vec<ItineraryStep>, Option<OrderError>) {
        let mut traveller = Traveller {
            state: self,
            network,
            force: force.clone(),
            position: status.position,
            now: DayAndTime::morning_after(self.date),
            supply_line: None,
            days: Vec::new(),
        };

        let mut steps = Vec::new();
        let mut error = None;
        for queued in &status.orders {
            // The first order may have begun already, or be waiting on the commander's delay.
            let begins = status.begins.filter(|_| steps.is_empty());
            let step = if steps.is_empty() && status.is_keeping_watch(self.date) {
                Ok(traveller.start_of(queued, None))
            } else {
                traveller.carry_out(queued, begins)
            };
            match step {
                Ok(step) => steps.push(step),
                Err(reason) => {
                    error = Some(reason);
                    break;
                }
            }
        }

        let wear = wear_by_order(self, status.stores_eaten, &traveller.days);
        for step in &mut steps {
            step.wear = wear.get(&step.id).copied().unwrap_or_default();
        }
        (steps, error)
    }
}

impl Traveller<'_> {
    /// The evening that it is at, or will be when today's marching is done.
    fn evening(&self) -> Date {
        if self.now.time == TimeOfDay::MORNING {
            self.now.eve()
        } else {
            self.now.day
        }
    }

    /// The step for an order before it has taken the force anywhere.
    fn start_of(&self, queued: &QueuedOrder, until: Option<Date>) -> ItineraryStep {
        ItineraryStep {
            id: queued.id,
            order: queued.order.clone(),
            from: self.evening(),
            until,
            arrival: None,
            through: Vec::new(),
            wear: LikelyWear::default(),
        }
    }

    fn carry_out(
        &mut self,
        queued: &QueuedOrder,
        begins: Option<Date>,
    ) -> Result<ItineraryStep, OrderError> {
        let mut step = self.start_of(queued, Some(self.evening()));
        if begins.is_none() {
            self.position = self.position.halted_at(self.now);
        }

        match &queued.order {
            Order::Hold(days) | Order::Rest(days) | Order::Ambush(days) | Order::Screen(days) => {
                step.until = days.map(|days| begins.unwrap_or(step.from).plus(days).max(step.from));
                self.wait_until(step.until.unwrap_or(step.from), &step);
            }
            Order::Detach(detachment) => self.detach(detachment)?,
            order => {
                if let Some(begins) = begins {
                    self.wait_until(begins.max(step.from), &step);
                }
                for goal in self.goals_of(order)? {
                    self.march_to(goal, order.is_forced(), &mut step)?;
                }
                if order.is_open_ended() {
                    step.until = None;
                }
                if matches!(order, Order::Scout(_) | Order::Storm(_)) {
                    self.wait_until(self.evening(), &step);
                }
            }
        }
        Ok(step)
    }

    /// The places that an order to move is making for, in order.
    fn goals_of(&self, order: &Order) -> Result<Vec<PlaceId>, OrderError> {
        let state = self.state;
        let name = || self.state.title_of(&self.force);

        if let Some(leader) = order.leader() {
            let is_a_leader =
                |other: &&Force| other.side == self.force.side && other.id != self.force.id;
            let leader = state
                .force(leader)
                .ok()
                .filter(is_a_leader)
                .ok_or_else(|| OrderError::NotALeader(name()))?;
            return Ok(Vec::from_iter(
                state.theatre.status_of(leader.id).position.heading(),
            ));
        }
        if self.position == Position::Away {
            return Err(OrderError::OffMap(name()));
        }

        match *order {
            Order::Withdraw => {
                let base = state.nearest_base(
                    self.network,
                    &self.force,
                    self.position.halted_at(self.now),
                );
                let base = base.ok_or_else(|| OrderError::NoRoute {
                    force: name(),
                    goal: "a base".to_owned(),
                })?;
                Ok(vec![base])
            }
            Order::Storm(place) if !state.is_a_fortress(place) => Err(OrderError::NotAFortress(
                state.theatre.place_name(place).to_owned(),
            )),
            _ => Ok(order.places().to_vec()),
        }
    }

    fn detach(&mut self, detachment: &Detachment) -> Result<(), OrderError> {
        let is_nested = detachment
            .orders
            .iter()
            .any(|order| matches!(order, Order::Detach(_)));
        if is_nested || !self.state.can_detach(&self.force, &detachment.units) {
            return Err(OrderError::BadDetachment(self.state.title_of(&self.force)));
        }

        let mut detached = Traveller {
            force: Force {
                id: ForceId(0),
                name: detachment.name.clone(),
                units: detachment.units.as_slice().into(),
                ..self.force.clone()
            },
            days: Vec::new(),
            ..*self
        };
        for order in &detachment.orders {
            detached.carry_out(
                &QueuedOrder {
                    id: OrderId(0),
                    order: order.clone(),
                },
                None,
            )?;
        }

        let kept = self
            .force
            .units
            .iter()
            .filter(|unit| !detachment.units.contains(unit));
        self.force.units = kept.copied().collect();
        Ok(())
    }

    fn plan_march(&self, goal: PlaceId, speed: Speed) -> Result<MarchPlan, OrderError> {
        let place = self
            .state
            .theatre
            .places
            .get(&goal)
            .ok_or(OrderError::NoSuchPlace)?;
        let from = self.position.halted_at(self.now);
        let march = self
            .network
            .quickest_march(from, Position::At(goal), speed.times);
        march.ok_or_else(|| OrderError::NoRoute {
            force: self.state.title_of(&self.force),
            goal: place.name.clone(),
        })
    }

    fn march_to(
        &mut self,
        goal: PlaceId,
        is_forced: bool,
        step: &mut ItineraryStep,
    ) -> Result<(), OrderError> {
        let theatre = &self.state.theatre;
        let speed = Speed {
            times: self.state.march_times_of(&self.force),
            is_forced,
        };

        for way in self.plan_march(goal, speed)?.ways {
            if self.now.time >= speed.halts_at() {
                self.now = DayAndTime::morning_after(self.now.day);
            }
            let is_already_on_it = |leg: &Leg| {
                leg.halted_at(self.now) == way
                    && leg
                        .marching
                        .is_some_and(|marching| marching.is_forced == is_forced)
            };
            let route = theatre
                .routes
                .get(&way.route)
                .ok_or(OrderError::NoSuchPlace)?;
            let leg = self
                .position
                .leg()
                .filter(is_already_on_it)
                .unwrap_or(way.set_out(route, speed, self.now));
            let arrival = leg.arrival().unwrap_or(self.now);

            let effort = |marched: MarchTime| {
                if route.going.is_by_land() {
                    Effort::of(marched)
                } else {
                    Effort::Halted
                }
            };
            self.position = Position::Road(leg);
            self.spend_days(arrival.eve(), effort(speed.halts_at().0), step);
            self.now = arrival;
            self.position = Position::At(way.to);
            self.supply_line = self
                .supply_line
                .map(|behind| behind + way.time_left(route, MarchTimes::STANDARD));
            self.spend_days(arrival.day, effort(arrival.time.0), step);

            if self.state.is_a_fortress(way.to)
                && self.state.is_thought_hostile(way.to, &self.force)
            {
                self.now.time = TimeOfDay::NIGHTFALL;
            }
            step.through.push(way.to);
            step.until = Some(arrival.day);
            step.arrival = Some(arrival);
        }
        Ok(())
    }

    fn wait_until(&mut self, evening: Date, step: &ItineraryStep) {
        self.spend_days(evening, Effort::Halted, step);
        self.now = DayAndTime::morning_after(evening);
    }

    /// Notes how each day is spent from today up to `last_day`. A day on which it has marched
    /// already keeps the greater effort.
    fn spend_days(&mut self, last_day: Date, effort: Effort, step: &ItineraryStep) {
        if self.state.rules.operations.wear_in_force().is_none() || self.position == Position::Away
        {
            return;
        }

        // Its line runs back over the places that it takes on the way.
        if let Some(length) =
            self.network
                .supply_line(&self.state.theatre, self.force.side, self.position)
        {
            self.supply_line = Some(self.supply_line.map_or(length, |behind| behind.min(length)));
        }
        let day = PlannedDay {
            order: step.id,
            effort,
            supply_line: self.supply_line,
            strength: self.state.strength_of(&self.force),
        };

        let [first, last] = [self.now.day, last_day].map(|date| date.days_since(self.state.date));
        for number in first..=last.min(MOST_DAYS_RECKONED) {
            match self.days.get_mut(number.max(1) as usize - 1) {
                Some(earlier) if earlier.effort < effort => *earlier = day,
                Some(_) => {}
                None => self.days.push(day),
            }
        }
    }
}
