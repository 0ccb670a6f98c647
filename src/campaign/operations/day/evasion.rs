//! Takes a force that will not fight away from the enemy that it has met. A scout that comes upon a
//! halted enemy stops short and watches. Any other force falls back, and marches until dark.

use super::run::{DayRun, Meeting};
use crate::campaign::Refusal;
use crate::campaign::fact::{Activity, ForceEvent};
use crate::campaign::operations::retreat::{Enemy, Escape};
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{Order, Position, QueuedOrder, Reaction};
use crate::rules::march_time::{MarchTime, TimeOfDay};

/// How far short of the enemy a scout stops, in its own marching time.
const SCOUTS_DISTANCE: MarchTime = MarchTime(30);

impl DayRun<'_> {
    /// Whether a column's orders are to avoid a battle with those present, and it still can.
    pub(super) fn would_avoid_battle(&self, index: usize, present: &[usize]) -> bool {
        let men = |are_enemies: bool| -> Headcount {
            let party = present
                .iter()
                .filter(|&&other| self.are_hostile(index, other) == are_enemies);
            party
                .map(|&other| self.state().strength_of(&self.columns[other].force))
                .sum()
        };

        let column = &self.columns[index];
        let is_unwilling = match column.status.reaction() {
            Reaction::Fight => false,
            Reaction::FallBackIfOutnumbered => men(true) > men(false),
            Reaction::AvoidBattle => true,
        };
        is_unwilling
            && column.is_free()
            && !column.has_evaded
            && self.now.time < TimeOfDay::NIGHTFALL
    }

    /// Takes a column out of a meeting, and returns whether it had a way out.
    pub(super) fn slip_away(&mut self, index: usize, meeting: &Meeting) -> Result<bool, Refusal> {
        let mut enemies = meeting.columns.clone();
        enemies.retain(|&other| self.are_hostile(index, other));
        let has_found_them = self.columns[index].status.is_scouting()
            && meeting.has_moved(index)
            && !enemies.iter().any(|&enemy| meeting.has_moved(enemy));

        let short_of_them = has_found_them
            .then(|| self.spot_short_of_the_enemy(index))
            .flatten();
        let escape = self.escape_for(index);
        if short_of_them.is_none() && escape.is_none() {
            return Ok(false);
        }

        self.enter_glimpses(index, &enemies)?;
        if let Some(position) = short_of_them {
            self.keep_watch(index, position);
        } else if let Some(escape) = escape {
            self.fall_back(index, escape)?;
        }
        self.enter_events(index)?;
        Ok(true)
    }

    /// Enters what a column and its enemies see of each other before it leaves.
    fn enter_glimpses(&mut self, index: usize, enemies: &[usize]) -> Result<(), Refusal> {
        let state = self.state().clone();
        for (observers, seen) in [(enemies, &[index][..]), (&[index], enemies)] {
            let forces = observers
                .iter()
                .map(|&observer| &self.columns[observer].force);
            for by in state.observers_with(forces) {
                let seen = seen
                    .iter()
                    .map(|&other| (&self.columns[other].force, self.position(other)));
                self.enter(state.news_of(&by, seen))?;
            }
        }
        Ok(())
    }

    /// The position, a little way back along the road that it came by, at which a scout stops.
    fn spot_short_of_the_enemy(&self, index: usize) -> Option<Position> {
        let column = &self.columns[index];
        let came_by = column.status.entry_road()?;
        let ways = self.network.ways_from(self.position(index));
        let (back, route) = ways.into_iter().find(|(way, _)| way.to == came_by)?;

        Some(match back.after(SCOUTS_DISTANCE, route, column.times) {
            Position::Road(leg) => Position::Road(leg.turned_about()),
            place => place,
        })
    }

    /// Stops a scout for the day, in sight of the enemy. It goes on to any other orders tomorrow.
    fn keep_watch(&mut self, index: usize, position: Position) {
        self.events.is_notable = true;
        self.record(index, ForceEvent::FoundTheEnemy(self.position(index)));
        self.record(index, ForceEvent::Halted(position));
        if let [scouting, _, ..] = &self.columns[index].status.orders[..] {
            self.record(index, ForceEvent::OrderEnded(scouting.id));
        }
        self.columns[index].ready_at = TimeOfDay::NIGHTFALL;
    }

    /// Whether a scout has an enemy standing just ahead of it, on its way to a goal.
    pub(super) fn is_watching_the_enemy(&self, index: usize, goal: Position) -> bool {
        let position = self.position(index);
        let times = self.columns[index].times;
        let Some((way, _)) = self.network.first_way(position, goal, times) else {
            return false;
        };

        let is_just_ahead = |&other: &usize| {
            let spot = self.columns[other].status.position;
            self.are_hostile(index, other)
                && !spot.is_marching()
                && !self.columns[other].status.is_in_ambush()
                && self
                    .network
                    .first_way(position, spot, times)
                    .is_some_and(|(toward, time)| {
                        toward == way && time <= SCOUTS_DISTANCE + MarchTime::MINUTE
                    })
        };
        let mut others = self
            .traffic
            .at(way.to)
            .iter()
            .chain(self.traffic.on(way.route));
        self.columns[index].status.is_scouting() && others.any(is_just_ahead)
    }

    fn escape_for(&self, index: usize) -> Option<Escape> {
        let column = &self.columns[index];
        let position = self.position(index);
        let places = position
            .places()
            .flat_map(|place| self.network.neighbours(place).chain([place]));
        let ways = self.network.ways_from(position);
        let enemies: Vec<Enemy> = places
            .flat_map(|place| self.traffic.at(place))
            .chain(ways.iter().flat_map(|(way, _)| self.traffic.on(way.route)))
            .filter(|&&other| self.are_hostile(index, other))
            .map(|&other| Enemy::of(&self.columns[other].status, self.now))
            .collect();

        let retreat = self
            .state()
            .retreat_from(&self.network, &column.force, position, &enemies);
        retreat.escape(column.status.standing.fall_back_to, column.status.came_from)
    }

    fn fall_back(&mut self, index: usize, escape: Escape) -> Result<(), Refusal> {
        let position = self.position(index);
        let order =
            QueuedOrder::of_its_own(self.columns[index].force.id, Order::FallBack(escape.places));
        let begun = ForceEvent::OrderBegun {
            order: order.id,
            from: self.now.eve(),
            activity: Activity::Marches,
        };
        self.record(index, ForceEvent::AvoidedBattle(position));
        self.record(index, ForceEvent::Retreats { position, order });
        self.record(index, begun);

        let column = &mut self.columns[index];
        column.has_evaded = true;
        column.battle_site = None;
        column.ready_at = self.now.time;
        self.events.is_notable = true;
        self.set_out(index, escape.way, self.columns[index].speed())
    }
}
