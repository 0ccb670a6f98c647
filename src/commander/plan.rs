//! Shares the computer's forces out among his objectives.
//!
//! For each objective he tries the nearest force, the nearest two, and so on, and reckons what they
//! would gain for the time and the forces that it takes. The best such *operation* gets its forces,
//! and he begins again with the rest. A party that is on the march
//! finishes it, unless something urgent calls it away, so that he does not waver between two goals.

use super::objectives::{Objective, objectives};
use super::odds::Odds;
use super::task::{Operation, Task};
use super::troops::{Troops, together};

use super::planner::Planner;
use crate::campaign::theatre::{Reaction, Skill};
use crate::rules::experience::BreakChance;

/// The most forces in one operation.
const LARGEST_OPERATION: usize = 6;
/// A force whose mean EDNA is this far below the usual avoids any battle that he has not planned.
const DISHEARTENED: f64 = 1.2;
/// He sends out a scout when his latest sighting is older than this many stages.
const STAGES_IN_THE_DARK: f64 = 2.0;
/// A force of no more than this share of his men can be spared for that.
const SCOUTS_SHARE: f64 = 0.15;
/// A place that is no more days away than this is seen already, and needs no scout.
const LEAST_DAYS_TO_SCOUT: f64 = 0.5;

/// An objective, with the forces that can reach it.
struct Prospect {
    objective: Objective,
    /// Nearest first.
    forces: Vec<Candidate>,
    /// The best operation on it with the forces that are still free.
    best: Option<Operation>,
}

/// A force that could be sent to an objective.
#[derive(Clone, Copy)]
struct Candidate {
    /// Its index among the computer's forces.
    index: usize,
    days_away: f64,
}

impl Planner<'_> {
    /// A task for each of the forces.
    pub fn tasks_for(&self, troops: &[Troops]) -> Vec<Task> {
        let mut forecast = BreakChance::new(&self.state.rules);
        let mut tasks: Vec<Option<Task>> = troops
            .iter()
            .map(|troops| self.recovery_for(troops, &mut forecast))
            .collect();
        if let Some((index, task)) = self.scout_among(troops, &tasks) {
            tasks[index] = Some(task);
        }
        self.assign_operations(troops, &mut tasks);

        let task_for = |index: usize| {
            tasks[index]
                .clone()
                .unwrap_or_else(|| self.task_for_spare(&troops[index], troops, &tasks))
        };
        (0..troops.len()).map(task_for).collect()
    }

    fn assign_operations(&self, troops: &[Troops], tasks: &mut [Option<Task>]) {
        let odds = Odds::of(self.state);
        let mut prospects: Vec<Prospect> = objectives(
            self.state,
            self.network,
            self.intelligence,
            self.side,
            troops,
        )
        .into_iter()
        .map(|objective| Prospect::of(objective, troops))
        .collect();

        let mut under_way: Vec<Operation> = prospects
            .iter()
            .filter_map(|prospect| self.operation_under_way(prospect, troops, tasks, &odds))
            .collect();

        // Each round gives forces to the best operation, unless one under way keeps priority.
        loop {
            for prospect in &mut prospects {
                let is_out_of_date = prospect.drop_busy_forces(tasks);
                if is_out_of_date || prospect.best.is_none() {
                    prospect.best = self.best_operation(prospect, troops, &odds);
                }
            }
            prospects.retain(|prospect| prospect.best.is_some());

            prospects.sort_by(|one, other| one.merit().total_cmp(&other.merit()));
            let Some(best) = prospects.last().and_then(|prospect| prospect.best.clone()) else {
                break;
            };
            let chosen = match under_way
                .iter()
                .find(|begun| begun.keeps_priority_over(&best))
            {
                Some(begun) => begun.clone(),
                None => best,
            };
            prospects.retain(|prospect| prospect.objective.place != chosen.objective.place);
            under_way.retain(|begun| !begun.clashes_with(&chosen));
            assign(chosen, troops, tasks);
        }
        for operation in under_way {
            assign(operation, troops, tasks);
        }
    }

    /// The operation of the free forces that are marching to an objective, if they can go on with
    /// it.
    fn operation_under_way(
        &self,
        prospect: &Prospect,
        troops: &[Troops],
        tasks: &[Option<Task>],
        odds: &Odds,
    ) -> Option<Operation> {
        let place = prospect.objective.place;
        let mut party = Vec::new();
        let mut days = 0.0;
        for &Candidate { index, days_away } in &prospect.forces {
            if tasks[index].is_none() && troops[index].goal() == Some(place) {
                party.push(&troops[index]);
                days = days_away;
            }
        }

        let has_arrived = days == 0.0;
        self.evaluate_operation(prospect.objective, &party, days, odds)
            .filter(|operation| !has_arrived && operation.merit > 0.0)
    }

    /// The operation on an objective that has most merit. `None` if none has any.
    fn best_operation(
        &self,
        prospect: &Prospect,
        troops: &[Troops],
        odds: &Odds,
    ) -> Option<Operation> {
        let largest = if self.skill == Skill::Novice {
            1
        } else {
            LARGEST_OPERATION
        };
        let operations = (1..=largest.min(prospect.forces.len())).filter_map(|count| {
            let party: Vec<&Troops> = prospect.forces[..count]
                .iter()
                .map(|candidate| &troops[candidate.index])
                .collect();
            self.evaluate_operation(
                prospect.objective,
                &party,
                prospect.forces[count - 1].days_away,
                odds,
            )
        });
        operations
            .filter(|operation| operation.merit > 0.0)
            .max_by(|one, other| one.merit.total_cmp(&other.merit))
    }

    /// What a force should do on meeting the enemy, as it goes about a task.
    pub fn reaction(&self, troops: &Troops, task: &Task) -> Reaction {
        let is_in_good_heart = troops.body.edna >= self.intelligence.usual_edna - DISHEARTENED;
        match task {
            Task::Operation(operation) if operation.is_looking_for_battle() => Reaction::Fight,
            Task::Operation(operation) if operation.objective.must_be_held() => Reaction::Fight,
            Task::Operation(operation) if !operation.will_fight => Reaction::AvoidBattle,
            Task::Rest { .. } | Task::Resupply(_) | Task::Scout(_) => Reaction::AvoidBattle,
            _ if is_in_good_heart => Reaction::FallBackIfOutnumbered,
            _ => Reaction::AvoidBattle,
        }
    }

    /// Whether he has had no sight of the enemy lately.
    fn is_in_the_dark(&self) -> bool {
        self.intelligence
            .enemies
            .iter()
            .all(|enemy| enemy.age > STAGES_IN_THE_DARK)
    }

    /// The smallest free force and its task, if he has lost sight of the enemy and can spare it. He
    /// never spares one from the place on which the campaign turns.
    fn scout_among(&self, troops: &[Troops], tasks: &[Option<Task>]) -> Option<(usize, Task)> {
        let is_in_the_dark = self.is_in_the_dark();
        let decisive = self.state.theatre.goal.decisive_place();
        let is_indispensable = |troops: &Troops| {
            decisive.is_some() && troops.goal().or(troops.position.place()) == decisive
        };
        let free = (0..troops.len())
            .filter(|&index| tasks[index].is_none() && troops[index].can_fight())
            .filter(|&index| !is_indispensable(&troops[index]));
        let smallest =
            free.min_by(|&one, &other| troops[one].body.men.total_cmp(&troops[other].body.men))?;

        let scout = &troops[smallest];
        let can_be_spared = scout.body.men <= together(troops.iter()).men * SCOUTS_SHARE;
        if self.skill == Skill::Novice || !is_in_the_dark || !can_be_spared {
            return None;
        }
        let task = scout.scouting_toward().map(Task::Scout);
        Some((smallest, task.or_else(|| self.search_by(scout))?))
    }

    /// Where a force should scout: the enemy's last known place, or else the enemy's base, or else
    /// any of the enemy's places, or else one at random.
    fn search_by(&self, scout: &Troops) -> Option<Task> {
        let theatre = &self.state.theatre;
        let is_elsewhere = |place| {
            scout
                .reach
                .days_to(place)
                .is_some_and(|days| days > LEAST_DAYS_TO_SCOUT)
        };
        let unvisited = self
            .intelligence
            .enemies
            .iter()
            .filter(|enemy| enemy.chance_still_there > 0.0 && is_elsewhere(enemy.place));
        let last_seen = unvisited
            .min_by(|one, other| one.age.total_cmp(&other.age))
            .map(|enemy| enemy.place);

        let is_the_enemys =
            |place| theatre.is_hostile_ground(place, self.side) && is_elsewhere(place);
        let is_an_enemy_base = |place| {
            is_the_enemys(place)
                && theatre
                    .places
                    .get(&place)
                    .is_some_and(|place| place.is_base)
        };
        let any_place = || {
            let places = theatre
                .places
                .keys()
                .copied()
                .filter(|&place| is_elsewhere(place));
            let day = self.state.date.days_since(self.state.start).cast_unsigned();
            places.max_by(|one, other| {
                scout
                    .random_bias(one.0 + day)
                    .total_cmp(&scout.random_bias(other.0 + day))
            })
        };
        last_seen
            .or_else(|| scout.reach.nearest(is_an_enemy_base))
            .or_else(|| scout.reach.nearest(is_the_enemys))
            .or_else(any_place)
            .map(Task::Scout)
    }

    /// The task of a force that no operation needs. It goes to the nearest friend who has one, or
    /// looks for the enemy if none is known. A baggage train stays where it is.
    fn task_for_spare(&self, spare: &Troops, troops: &[Troops], tasks: &[Option<Task>]) -> Task {
        if !spare.can_fight() {
            return Task::Wait;
        }

        let supports = troops.iter().zip(tasks).filter_map(|(friend, task)| {
            let Some(Task::Operation(operation)) = task else {
                return None;
            };
            if !operation.will_fight {
                return None;
            }
            let at = operation.objective.place;
            Some((
                spare.reach.days_to(at)?,
                Task::Support {
                    friend: friend.force.id,
                    at,
                },
            ))
        });
        let nearest = supports
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, task)| task);

        let search = || {
            let present_search = spare.scouting_toward().map(Task::Scout);
            let search = present_search.or_else(|| self.search_by(spare));
            search.filter(|_| self.is_in_the_dark())
        };
        nearest.or_else(search).unwrap_or(Task::Wait)
    }
}

/// Makes an operation the task of each of its forces.
fn assign(operation: Operation, troops: &[Troops], tasks: &mut [Option<Task>]) {
    for (troops, task) in troops.iter().zip(tasks) {
        if operation.forces.contains(&troops.force.id) {
            *task = Some(Task::Operation(operation.clone()));
        }
    }
}

impl Prospect {
    fn of(objective: Objective, troops: &[Troops]) -> Self {
        let able = troops
            .iter()
            .enumerate()
            .filter(|(_, troops)| troops.can_fight());
        let mut forces: Vec<Candidate> = able
            .filter_map(|(index, troops)| {
                let days_away = troops.reach.days_to(objective.place)?;
                Some(Candidate { index, days_away })
            })
            .collect();
        forces.sort_by(|one, other| one.days_away.total_cmp(&other.days_away));
        Self {
            objective,
            forces,
            best: None,
        }
    }

    fn merit(&self) -> f64 {
        self.best.as_ref().map_or(0.0, |operation| operation.merit)
    }

    /// Leaves out the forces that now have a task, and returns whether that may change its best
    /// operation.
    fn drop_busy_forces(&mut self, tasks: &[Option<Task>]) -> bool {
        let is_busy = |candidate: &Candidate| tasks[candidate.index].is_some();
        let has_lost_a_near_one = self.forces.iter().take(LARGEST_OPERATION).any(is_busy);
        self.forces.retain(|force| !is_busy(force));
        has_lost_a_near_one
    }
}
