//! Runs one day on the campaign map, with every force's orders carried out together. A *force* is a
//! body of units that moves as one, and a *contact* is a meeting of hostile forces.
//!
//! 1. In the evening before, any couriers ride. Each force then takes up its orders, which set its
//!    units' `duties`.
//! 2. The daylight is run a minute at a time. Forces arrive at places and set out again
//!    (`marching`), cross on the `roads`, and have a `meeting` that may turn others to the `guns`.
//! 3. In the evening come `wear`, `sieges`, what was `scheduled`, the couriers' ride by day, and
//!    what each side can see.
//!
//! While the day runs, each force is followed in a `Column`. Its events are entered in the journal
//! when it stops, so that a day's march through several places is one entry.

mod column;
mod duties;
mod evasion;
mod guns;
mod marching;
mod meeting;
mod regrouping;
mod roads;
mod run;
mod scheduled;
mod sieges;
mod traffic;
mod wear;

pub use run::DayEvents;
use run::DayRun;

use super::ForceDice;
use super::journey::Ride;
use crate::campaign::fact::{AttritionCause, ContactEvent, Fact, ForceEvent, MapChange};
use crate::campaign::proposal::Proposal;
use crate::campaign::theatre::{DayAndTime, ForceStatus, Order};
use crate::campaign::{ForceId, Refusal, State};
use crate::rules::experience::Purpose;
use crate::rules::march_time::{MarchTime, TimeOfDay};

/// Whether a fact that an advance made belongs to a day's daylight or evening, and not to the
/// taking up of orders for the next day. Both have the same date. Sightings, captures and the
/// campaign's result are not counted here; see `is_observation`.
pub fn is_end_of_day(fact: &Fact) -> bool {
    // Entries in format 1 have no hour, and are told by what they hold.
    let ends_a_day = |change: &MapChange| {
        matches!(
            change,
            MapChange::Due { .. }
                | MapChange::Force {
                    event: ForceEvent::Arrived { .. },
                    ..
                }
                | MapChange::Contact {
                    event: ContactEvent::Began { .. } | ContactEvent::Joined { .. },
                    ..
                }
        )
    };

    match fact {
        Fact::Replacements(_) => true,
        Fact::Attrition(attrition) => attrition.cause != AttritionCause::Pursuit,
        Fact::Tests(tests) => matches!(tests.purpose, Purpose::Shock(_) | Purpose::Hardship(_)),
        _ => fact.time().is_some() || fact.map_changes().iter().any(ends_a_day),
    }
}

impl Proposal {
    /// Runs one day, and moves the date on.
    pub(super) fn run_day(&mut self, dice: &mut ForceDice) -> Result<DayEvents, Refusal> {
        self.send_reports()?;
        let has_news = self.ride(Ride::ByNight, dice)?;

        let mut day = DayRun::new(self, dice);
        day.events.is_notable = has_news;
        day.take_up_orders()?;
        day.enter_duties()?;

        day.proposal.pass_to(day.now.day)?;
        day.run_the_daylight()?;
        day.run_the_evening()?;
        Ok(day.events)
    }

    /// Runs the daylight of the day that has been reached for one retreating force, as if it had
    /// the map to itself. That needs no dice.
    pub fn retreat_alone(&mut self, force: ForceId) -> Result<(), Refusal> {
        let mut dice = ForceDice::seeded(0);
        let force = self.state.force(force)?.clone();
        let morning = DayAndTime::morning_after(self.state.date.plus(-1));

        let mut day = DayRun::with_no_forces(self, &mut dice, morning);
        let index = day.add_column(&force);
        day.columns[index].status.orders.truncate(1);
        day.act(index)?;
        day.run_the_daylight()
    }
}

impl DayRun<'_> {
    /// Has every force act on its orders. Those that are to join a force beside them go first, and
    /// those that are to follow go last, when they can see where their leaders are going.
    fn take_up_orders(&mut self) -> Result<(), Refusal> {
        let mut turns: Vec<usize> = (0..self.columns.len()).collect();
        turns.sort_by_key(|&index| match self.columns[index].status.first_order() {
            Some(&Order::Join(leader)) if self.stands_with(index, leader).is_some() => 0,
            Some(Order::Join(_) | Order::Follow(_)) => 2,
            _ => 1,
        });

        for index in turns {
            self.act(index)?;
        }
        self.answer_the_guns_of_earlier_days()
    }

    fn run_the_daylight(&mut self) -> Result<(), Refusal> {
        while self.now.time < TimeOfDay::NIGHTFALL {
            self.now.time = self.now.time.plus(MarchTime::MINUTE);
            self.meet_on_the_roads()?;

            let due = self.agenda.remove(&self.now.time).unwrap_or_default();
            let mut arrivals = Vec::new();
            for &index in &due {
                if self.arrive(index) {
                    arrivals.push(index);
                }
            }
            self.meet_at_their_places(&arrivals)?;

            for index in due {
                self.carry_on(index)?;
            }
        }

        for index in 0..self.columns.len() {
            self.enter_events(index)?;
        }
        Ok(())
    }

    fn run_the_evening(&mut self) -> Result<(), Refusal> {
        self.halt_forces_with_no_men()?;
        let newcomers = self.carry_out_scheduled()?;
        self.meet_at_every_place(&newcomers)?;
        self.wear_down()?;
        self.press_sieges()?;

        self.events.is_notable |= is_a_day_to_stop(&self.proposal.state);
        self.events.is_notable |= self.proposal.ride(Ride::ByDay, self.dice)?;
        self.proposal.occupy_places()?;
        self.proposal.observe_at_end_of_day()
    }
}

/// Whether a person's order for a number of days runs out today, or a session's last day has come.
pub fn is_a_day_to_stop(state: &State) -> bool {
    let has_run_out = |status: &ForceStatus| {
        let days = status.first_order().and_then(Order::days);
        status
            .begins
            .zip(days)
            .is_some_and(|(began, days)| began.plus(days) == state.date)
    };
    let mut sessions = state.theatre.sessions.values();
    state
        .theatre
        .statuses
        .values()
        .filter(|status| status.computer.is_none())
        .any(has_run_out)
        || sessions.any(|session| !session.is_played && session.span[1] == state.date)
}
